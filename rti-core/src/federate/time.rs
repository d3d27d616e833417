//! Time management as one federate sees it (clause 8).

use super::inbox::Inbox;
use super::{Member, Outbox, Step};
use crate::protocol::temporal::{AdvanceKind, Mode};
use crate::protocol::wire::Uplink;
use crate::protocol::*;

impl Member {
    pub(super) fn time_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        let (kind, time) = match *call {
            Call::TimeAdvanceRequest { ref time } => (AdvanceKind::Time, time),
            Call::TimeAdvanceRequestAvailable { ref time } => (AdvanceKind::TimeAvailable, time),
            Call::NextMessageRequest { ref time } => (AdvanceKind::NextMessage, time),
            Call::NextMessageRequestAvailable { ref time } => (AdvanceKind::NextMessageAvailable, time),
            Call::FlushQueueRequest { ref time } => (AdvanceKind::FlushQueue, time),
            Call::QueryLogicalTime {} => return Step::done(self.temporal.time.clone()),
            Call::QueryLookahead {} => return Step::done(self.temporal.lookahead()?),
            Call::QueryGalt {} | Call::QueryLits {} => return Ok(Step::Ask),
            Call::Retract { .. } => return self.temporal.require_regulating().map(|_| Step::Ask),
            Call::ChangeAttributeOrderType { object, ref attributes, order } => {
                let (_, slots) = self.owned_slots(object, attributes)?;
                self.edit_carriage(object, |carriage| carriage.set_order(&slots, order));
                return Step::done(());
            }
            Call::ChangeInteractionOrderType { class, order } => {
                self.require_sendable(class)?;
                self.declarations.interaction_orders.insert(class, order);
                return Step::done(());
            }
            Call::EnableTimeRegulationAt { .. } if self.edition != Edition::Hla13 => {
                return Err(error!(RtiInternalError, "only HLA 1.3 has {}", call.name()));
            }
            _ if self.temporal.apply(&self.timeline, call)? => {
                self.expire_deletions(outbox);
                return Ok(Step::Ask);
            }
            _ => return self.declare(call),
        };
        let time = self.timeline.admit(time)?;
        self.temporal.request_advance(kind, time.clone())?;
        outbox.notice(&Uplink::Advance(kind, time));
        Step::done(())
    }

    pub(super) fn admit_time(&mut self, callback: &Callback, outbox: &mut Outbox) -> Option<bool> {
        match callback {
            Callback::TimeAdvanceGrant { time } | Callback::FlushQueueGrant { time, .. } => {
                self.temporal.grant(self.timeline.admit(time).ok()?);
                if let Callback::FlushQueueGrant { optimistic_time, .. } = callback {
                    self.temporal.optimistic_time = self.timeline.admit(optimistic_time).ok();
                }
                self.expire_deletions(outbox);
            }
            Callback::RequestRetraction { retraction } => drop(self.removals.retract(retraction.0)),
            Callback::TimeRegulationEnabled { time } => {
                self.temporal.enable_regulation(self.timeline.admit(time).ok()?);
                self.expire_deletions(outbox);
            }
            Callback::TimeConstrainedEnabled { .. } => self.temporal.constraint = Mode::Enabled,
            _ => return None,
        }
        Some(true)
    }

    /// The executive's LITS does not count the messages that it has already passed on. Those are in
    /// timestamp order, since the next advance is not requested until all have come up.
    pub(super) fn least_incoming(&self, lits: Option<Time>, inbox: &mut Inbox) -> Option<Time> {
        inbox.sweep();
        let ordered = inbox.messages().filter(|message| message.header.in_timestamp_order != 0);
        let times = ordered.filter_map(|message| message.time(&message.extra().ok()?).ok()?);
        times.take(1).chain(lits).filter_map(|time| self.timeline.admit(&time).ok()).min()
    }

    #[inline]
    pub(super) fn expire_deletions(&mut self, outbox: &mut Outbox) {
        while let Some(object) = self.deletions.pop_due(&self.temporal.time, self.temporal.is_regulating()) {
            self.forget(object);
        }
        while let Some(object) = self.removals.pop_due(&self.temporal.time, self.temporal.is_constrained()) {
            self.undiscover(object, outbox);
        }
    }
}
