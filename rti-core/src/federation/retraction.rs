//! Retracting messages (8.21).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::queue::Stamp;
use super::{Federation, Out};
use crate::protocol::temporal::Temporal;
use crate::protocol::wire::Downlink;
use crate::protocol::*;

pub(super) type Receivers = SmallVec<[FederateHandle; 4]>;

/// How many long lists of receivers a sender keeps for its next messages.
const SPARE_LISTS: usize = 1024;

/// The timestamp-order messages of one sender that may still be retractable, by serial number.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SentMessages {
    messages: Vec<Sent>,
    last_serial: u64,
    /// How many were left after the expired ones were last dropped.
    live: usize,
    #[serde(skip)]
    spare_lists: Vec<Receivers>,
    /// In HLA 1.3, the sender's lookahead is no bar: an event can be retracted until the sender's time reaches it.
    ignores_lookahead: bool,
}

#[derive(Serialize, Deserialize)]
struct Sent {
    serial: u64,
    stamp: Stamp,
    receivers: Receivers,
    /// It stays until the expired ones are dropped, so that a retraction moves no others.
    is_retracted: bool,
}

impl SentMessages {
    pub fn new(edition: Edition) -> Self {
        Self { ignores_lookahead: edition == Edition::Hla13, ..Self::default() }
    }

    /// The passels of one update share a serial number.
    #[inline]
    pub fn take_serial(&mut self, serial: u64) -> Result<(), Violation> {
        if serial != self.last_serial && serial != self.last_serial + 1 {
            return Err(Violation::Unexpected("a retraction handle out of sequence"));
        }
        self.last_serial = serial;
        Ok(())
    }

    /// Notes the passel that has the latest serial number.
    #[inline]
    pub fn record(&mut self, stamp: Stamp, receivers: Receivers, sender: &Temporal) {
        let ignores_lookahead = self.ignores_lookahead;
        let has_passed =
            |time: &Time| if ignores_lookahead { *time <= sender.time } else { sender.has_passed(time) };
        let mut recycle = |mut list: Receivers| {
            if list.spilled() && self.spare_lists.len() < SPARE_LISTS {
                list.clear();
                self.spare_lists.push(list);
            }
        };
        if self.messages.len() > 2 * self.live + 16 {
            let expired =
                self.messages.extract_if(.., |sent| sent.is_retracted || has_passed(&sent.stamp.time));
            expired.for_each(|sent| recycle(sent.receivers));
            self.live = self.messages.len();
        }
        if has_passed(&stamp.time) {
            recycle(receivers);
        } else {
            self.messages.push(Sent { serial: self.last_serial, stamp, receivers, is_retracted: false });
        }
    }

    /// An empty list, for [`Self::record`].
    #[inline]
    pub fn spare_receivers(&mut self) -> Receivers {
        self.spare_lists.pop().unwrap_or_default()
    }

    /// The place of the first of a message's passels, or of the next message.
    fn position(&self, serial: u64) -> usize {
        self.messages.partition_point(|sent| sent.serial < serial)
    }

    pub fn is_retractable(&self, serial: u64, sender: &Temporal) -> bool {
        sender.send_bound().is_some_and(|bound| self.stands_after(serial, &bound.time))
    }

    fn stands_after(&self, serial: u64, time: &Time) -> bool {
        let sent = self.messages.get(self.position(serial));
        sent.is_some_and(|sent| sent.serial == serial && !sent.is_retracted && sent.stamp.time > *time)
    }

    /// Adds a receiver to a message that is retractable.
    pub fn add_receiver(&mut self, serial: u64, receiver: FederateHandle) {
        let position = self.position(serial);
        if let Some(sent) = self.messages.get_mut(position).filter(|sent| !sent.receivers.contains(&receiver))
        {
            sent.receivers.push(receiver);
        }
    }

    /// Returns each of a message's passels with its receivers.
    fn retract(&mut self, serial: u64) -> Vec<(Stamp, Receivers)> {
        let range = self.position(serial)..self.position(serial + 1);
        let take = |sent: &mut Sent| {
            sent.is_retracted = true;
            (sent.stamp.clone(), std::mem::take(&mut sent.receivers))
        };
        self.messages[range].iter_mut().map(take).collect()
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
        // A removal that has been delivered in its time cannot be undone.
        let is_late = member.sent.ignores_lookahead
            && !member.deletions.contains(serial)
            && member.sent.stands_after(serial, &member.temporal.time);
        ensure!(
            is_late || member.sent.is_retractable(serial, &member.temporal),
            MessageCanNoLongerBeRetracted,
            "message {retraction} was retracted already, or is not later than the federate's time plus its lookahead"
        );
        let (passels, deleted) = (member.sent.retract(serial), member.deletions.retract(serial));
        let mut passed_on = Map::<_, u32>::default();
        for (stamp, receivers) in passels {
            for receiver in receivers {
                let Some(member) = self.members.get_mut(&receiver) else { continue };
                if !member.queue.remove(&stamp) {
                    *passed_on.entry(member.connection).or_default() += 1;
                }
            }
        }
        for (connection, passels) in passed_on {
            out.notice(connection, &Downlink::Retract(retraction, passels));
        }
        self.show(out, |_| inspection::Event::Retracted { retraction });
        if let Some(object) = deleted {
            self.reconstitute(object, retraction, out);
        }
        self.time_has_changed = true;
        Ok(())
    }
}
