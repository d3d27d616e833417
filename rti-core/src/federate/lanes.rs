//! The routes that the executive has lent to this federate, by which a message skips it. They hold
//! while the route epoch, which the host keeps, stays as it was.

use smallvec::SmallVec;

use super::{Federate, Outbox, Outcome};
use crate::model::Slots;
use crate::protocol::lanes::{Route, Subject};
use crate::protocol::message::{Header, Message};
use crate::protocol::wire::Uplink;
use crate::protocol::*;

/// Past this many subjects the table starts again, which bounds its memory.
const MAX_SUBJECTS: usize = 1 << 16;
const LEAST_PATIENCE: u16 = 4;
/// A route that serves fewer messages than this costs more than it saves.
const WORTHWHILE_MESSAGES: u64 = 16;

/// Values this long go from the caller's memory straight to the lanes.
const LONG_BYTES: usize = 4 << 10;

/// A message on its way to the lanes.
pub struct Parcel<'a> {
    pub length: usize,
    start: &'a [u8],
    rest: Option<&'a Pieces<'a>>,
}

type Pieces<'a> = dyn Fn(&mut dyn FnMut(&[u8])) + 'a;

impl Parcel<'_> {
    /// Gives out its frame, piece by piece.
    #[inline]
    pub fn write(&self, mut write: impl FnMut(&[u8])) {
        write(self.start);
        self.rest.inspect(|rest| rest(&mut write));
    }
}

/// Whether a call's long values are left out of its frame until it is known where that goes.
#[derive(Default, PartialEq)]
pub(super) enum Omission {
    #[default]
    None,
    /// Only these very values: an older edition may send a translation of them.
    Wanted(usize),
    /// They belong at this place in the outbox.
    Made(usize),
}

#[inline]
fn identity<H: Copy + From<u32> + Into<u32>>(values: &Values<H>) -> usize {
    values.iter().next().map_or(0, |(_, value)| value.as_ptr().addr())
}

impl Outbox {
    /// Appends a message that has all of a call's values.
    #[inline]
    pub(super) fn message<H: Copy + From<u32> + Into<u32>>(
        &mut self,
        header: Header,
        time: Option<&Time>,
        regions: Option<Vec<ConveyedRegion>>,
        tag: &[u8],
        values: &Values<H>,
    ) {
        let omits = self.1 != Omission::None && self.1 == Omission::Wanted(identity(values));
        let start = self.0.len();
        self.frame(|out| header.write(out, time, regions, tag, values.iter().take_while(|_| !omits)));
        if omits {
            let length = self.0.len() - start - size_of::<u32>() + values.packed_size();
            self.0[start..][..size_of::<u32>()].copy_from_slice(&(length as u32).to_le_bytes());
            self.1 = Omission::Made(self.0.len());
        }
    }
}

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

    /// As [`call`](Self::call), but a message whose route is known at this `epoch` is offered to `carry`, with
    /// the lanes that lead to all its receivers. That may take it only if the executive has handled every
    /// earlier frame. If it does not, the message is [`outbound`](Self::outbound) as usual.
    #[inline]
    pub fn call_with_lanes(
        &mut self,
        call: &Call,
        epoch: u64,
        carry: impl FnOnce(&[Lane], &Parcel) -> bool,
    ) -> Result<Outcome> {
        match call {
            _ if !self.outbox.0.is_empty() || self.routes.patience == 0 => self.call(call),
            Call::UpdateAttributeValues { values, .. } => self.send_with_lanes(call, values, epoch, carry),
            Call::SendInteraction { values, .. } => self.send_with_lanes(call, values, epoch, carry),
            _ => self.call(call),
        }
    }

    #[inline]
    fn send_with_lanes<H: Copy + From<u32> + Into<u32>>(
        &mut self,
        call: &Call,
        values: &Values<H>,
        epoch: u64,
        carry: impl FnOnce(&[Lane], &Parcel) -> bool,
    ) -> Result<Outcome> {
        let size = values.packed_size();
        self.outbox.1 = if size < LONG_BYTES { Omission::None } else { Omission::Wanted(identity(values)) };
        let outcome = self.call(call);
        let omitted_at = match std::mem::take(&mut self.outbox.1) {
            Omission::Made(at) => Some(at),
            _ => None,
        };
        let write_values = |write: &mut dyn FnMut(&[u8])| values.write_packed(write);
        let omitted = omitted_at.map_or(0, |_| size);
        let handles = values.iter().map(|(handle, _)| handle.into());
        if let Some(lanes) = self.lanes_for_outbound(epoch, omitted, handles) {
            let start = &self.outbox.0[size_of::<u32>()..];
            let rest = omitted_at.map(|_| &write_values as _);
            if carry(&lanes, &Parcel { length: start.len() + omitted, start, rest }) {
                self.outbox.0.clear();
                return outcome;
            }
        }
        if let Some(at) = omitted_at {
            let later = self.outbox.0.split_off(at);
            write_values(&mut |piece| self.outbox.0.extend_from_slice(piece));
            self.outbox.0.extend(later);
        }
        outcome
    }

    /// `None` unless the outbox holds just one message, less its `omitted` bytes, and its route is known.
    #[inline]
    fn lanes_for_outbound(
        &mut self,
        epoch: u64,
        omitted: usize,
        handles: impl Iterator<Item = u32>,
    ) -> Option<SmallVec<[Lane; 4]>> {
        let (length, frame) = self.outbox.0.split_first_chunk()?;
        if u32::from_le_bytes(*length) as usize != frame.len() + omitted {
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
            for handle in handles {
                sent.insert(fdd.slot(route.class, AttributeHandle(handle))?);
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
