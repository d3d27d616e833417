//! The routes that the executive has lent to this federate, by which a message skips it. They hold
//! while the route epoch, which the host keeps, stays as it was.

use smallvec::SmallVec;

use super::Federate;
use crate::model::Slots;
use crate::protocol::lanes::{Route, Subject};
use crate::protocol::message::Message;
use crate::protocol::wire::Uplink;
use crate::protocol::*;

/// Past this many subjects the table starts again, which bounds its memory.
const MAX_SUBJECTS: usize = 1 << 16;
const LEAST_PATIENCE: u16 = 4;
/// A route that serves fewer messages than this costs more than it saves.
const WORTHWHILE_MESSAGES: u64 = 16;

#[derive(Default)]
pub(super) struct Routes {
    epoch: u64,
    subjects: Map<Subject, Standing>,
    /// A route is asked for at this many messages about its subject. Zero where there are no lanes.
    patience: u16,
    most_patience: u16,
    /// Both since the table was last cleared.
    asked: u64,
    served: u64,
}

enum Standing {
    Counted(u16),
    Asked,
    Routed(Box<Route>),
}

impl Routes {
    pub fn lend(&mut self, epoch: u64, subject: Subject, route: Route) {
        if let Some(standing) = self.subjects.get_mut(&subject).filter(|_| epoch == self.epoch) {
            *standing = Standing::Routed(route.into());
        }
    }

    #[cold]
    pub fn clear(&mut self) {
        if self.asked > 0 {
            let was_wasted = self.served < self.asked * WORTHWHILE_MESSAGES;
            let patience = if was_wasted { self.patience.saturating_mul(2) } else { self.patience / 2 };
            self.patience = patience.max(LEAST_PATIENCE).min(self.most_patience);
        }
        (self.asked, self.served) = (0, 0);
        self.subjects.clear();
    }
}

impl Federate {
    /// Lets the federate ask for routes. While those keep being withdrawn it asks later and later, but
    /// never after more than `most_patience` messages about one subject.
    pub fn use_lanes(&mut self, most_patience: u16) {
        self.routes.most_patience = most_patience;
        self.routes.patience = LEAST_PATIENCE.min(most_patience);
    }

    /// If [`outbound`](Self::outbound) holds just one message, and its route is known: the lanes that
    /// lead to all its receivers. The host may then send it on those instead, provided that the
    /// executive has handled every earlier frame.
    #[inline]
    pub fn lanes_for_outbound(&mut self, epoch: u64) -> Option<SmallVec<[Lane; 4]>> {
        let (length, frame) = self.outbox.0.split_first_chunk()?;
        if u32::from_le_bytes(*length) as usize != frame.len() || self.routes.patience == 0 {
            return None;
        }
        let message = Message::parse(frame).ok()?;
        let (subject, routes) = (Subject::of(&message)?, &mut self.routes);
        if routes.epoch != epoch || routes.subjects.len() > MAX_SUBJECTS {
            routes.epoch = epoch;
            routes.clear();
        }
        let standing = routes.subjects.entry(subject).or_insert(Standing::Counted(0));
        let route = match standing {
            Standing::Routed(route) => route,
            Standing::Counted(count) => {
                *count += 1;
                if *count >= routes.patience {
                    (*standing, routes.asked) = (Standing::Asked, routes.asked + 1);
                    self.outbox.notice(&Uplink::WantRoute(subject));
                }
                return None;
            }
            Standing::Asked => return None,
        };
        let mut sent = Slots::EMPTY;
        if let Subject::Object(_) = subject {
            let fdd = &self.member.as_ref()?.fdd;
            for (attribute, _) in message.values().iter() {
                sent.insert(fdd.slot(route.class, attribute)?);
            }
        }
        let mut lanes = SmallVec::new();
        for (lane, scope) in &route.receivers {
            if sent.is_subset(scope) {
                lanes.push(*lane);
            } else if sent.intersects(scope) {
                // This receiver needs a version of its own.
                return None;
            }
        }
        routes.served += 1;
        sent.is_subset(&route.owned).then_some(lanes)
    }

    /// Takes one frame from a lane. The executive has not checked it, and a violation is its sender's.
    #[inline]
    pub fn receive_from_lane(&mut self, frame: Vec<u8>) -> Result<(), Violation> {
        let Some(member) = &self.member else { return Ok(()) };
        let message = Message::parse(&frame)?;
        Subject::of(&message).ok_or(Violation::Unexpected("a message that no lane carries"))?;
        member.fdd.transportation(message.header.transportation()).ok_or(Violation::Malformed)?;
        message.check_values(|_| true)?;
        if let Some(time) = message.time(&Default::default())? {
            member.timeline.admit(&time)?;
        }
        self.inbox.push(frame);
        Ok(())
    }
}
