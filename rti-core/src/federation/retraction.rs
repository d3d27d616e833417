//! Retracting messages (8.21).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::time::Stamp;
use super::{Federation, Out};
use crate::protocol::temporal::Temporal;
use crate::protocol::wire::Downlink;
use crate::protocol::*;

/// The timestamp-order messages of one sender that may still be retractable, by serial number.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SentMessages {
    messages: Vec<Sent>,
    last_serial: u64,
    /// How many were left after the expired ones were last dropped.
    live: usize,
}

#[derive(Serialize, Deserialize)]
struct Sent {
    serial: u64,
    stamp: Stamp,
    receivers: SmallVec<[FederateHandle; 4]>,
}

impl SentMessages {
    /// The passels of one update share a serial number.
    #[inline]
    pub fn record(
        &mut self,
        serial: u64,
        stamp: Stamp,
        receivers: SmallVec<[FederateHandle; 4]>,
        sender: &Temporal,
    ) -> Result<(), Violation> {
        if serial != self.last_serial && serial != self.last_serial + 1 {
            return Err(Violation::Unexpected("a retraction handle out of sequence"));
        }
        self.last_serial = serial;
        if self.messages.len() > 2 * self.live + 16 {
            self.messages.retain(|sent| !sender.has_passed(&sent.stamp.time));
            self.live = self.messages.len();
        }
        if !sender.has_passed(&stamp.time) {
            self.messages.push(Sent { serial, stamp, receivers });
        }
        Ok(())
    }

    /// A federate that regulates anew makes a new promise, which says nothing of these.
    pub fn expire_all(&mut self) {
        (self.messages, self.live) = (Vec::new(), 0);
    }
}

impl Federation {
    pub(super) fn retract(
        &mut self,
        caller: FederateHandle,
        retraction: MessageRetractionHandle,
        out: &mut Out,
    ) -> Result<()> {
        let (member, serial) = (&mut self.members[&caller], retraction.serial());
        ensure!(
            retraction.federate() == caller && (1..=member.sent.last_serial).contains(&serial),
            InvalidMessageRetractionHandle,
            "this federate sent no message with the retraction handle {retraction}"
        );
        let messages = &mut member.sent.messages;
        let range = messages.partition_point(|it| it.serial < serial)
            ..messages.partition_point(|it| it.serial <= serial);
        let time = messages[range.clone()].first().map(|sent| &sent.stamp.time);
        ensure!(
            time.zip(member.temporal.send_bound()).is_some_and(|(time, bound)| *time > bound.time),
            MessageCanNoLongerBeRetracted,
            "message {retraction} was retracted already, or is not later than the federate's time plus its lookahead"
        );
        let (passels, deleted) =
            (messages.drain(range).collect::<Vec<_>>(), member.deletions.retract(serial));
        let mut told = Set::default();
        for Sent { stamp, receivers, .. } in passels {
            for receiver in receivers {
                let Some(member) = self.members.get_mut(&receiver) else { continue };
                if member.queue.remove(&stamp).is_none() && told.insert(receiver) {
                    out.notice(member.connection, &Downlink::Retract(retraction));
                }
            }
        }
        if let Some((handle, object)) =
            deleted.and_then(|handle| Some((handle, self.objects.all.get_mut(&handle)?)))
        {
            object.deletions -= 1;
            self.refresh(handle, None, out);
        }
        self.time_has_changed = true;
        Ok(())
    }
}
