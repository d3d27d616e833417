//! A federate's answer to a probe, and an inspector's use of a connection that never joins.

use std::collections::BTreeMap;

use super::Federate;
use crate::protocol::inspection::{Activity, Inquiry, Pulse, Stall};
use crate::protocol::mom::Counts;
use crate::protocol::wire::{Request, Uplink};
use crate::protocol::*;

impl Federate {
    /// Whether the executive waits for [`Self::answer_probe`].
    pub fn is_probed(&self) -> bool {
        self.is_probed
    }

    /// The receive-order messages that are kept until the federate asks to advance.
    pub fn held_messages(&self) -> usize {
        if self.takes_messages() { 0 } else { self.inbox.held() }
    }

    pub fn answer_probe(&mut self, stall: Option<Stall>) {
        self.is_probed = false;
        let Some(member) = &self.member else { return };
        let (tally, held) = (&member.tally, self.held_messages());
        let activity = Activity {
            updates_sent: tally.updates_sent.total(),
            reflections_received: tally.reflections_received.total(),
            interactions_sent: tally.interactions_sent.total() + tally.directed_sent.total(),
            interactions_received: tally.interactions_received.total() + tally.directed_received.total(),
            waiting_callbacks: (self.inbox.len() - held) as u64,
            held_messages: held as u64,
            stall,
        };
        let by_class = |counts: &[&Counts]| {
            let mut totals = BTreeMap::new();
            for (transportation, _) in member.fdd.transportations() {
                for (class, count) in counts.iter().flat_map(|counts| counts.by_class(transportation)) {
                    *totals.entry(class).or_default() += count;
                }
            }
            Vec::from_iter(totals)
        };
        let pulse = Pulse {
            activity,
            updates_sent: by_class(&[&tally.updates_sent]),
            interactions_sent: by_class(&[&tally.interactions_sent, &tally.directed_sent]),
        };
        self.outbox.notice(&Uplink::Pulse(pulse.into()));
    }

    /// The answer comes through [`Self::next_inspection`].
    pub fn inquire(&mut self, inquiry: Inquiry) {
        self.outbox.request(Ticket::default(), &Request::Inquire(inquiry));
    }

    /// Replaces `frame` with the next answer or event, unless none has arrived.
    #[inline]
    pub fn next_inspection(&mut self, frame: &mut Vec<u8>) -> bool {
        // The callback that tells of a lost connection is last, and is not for an inspector.
        let next = self.inbox.pop(true).filter(|next| next.first() != Some(&wire::CALLBACK));
        next.map(|next| self.inbox.recycle(std::mem::replace(frame, next))).is_some()
    }
}
