//! An object instance between the sending of a timestamped deletion and its time (6.14, 8.21).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::objects::Object;
use super::queue::Queued;
use super::{Federation, Out};
use crate::model::Slots;
use crate::protocol::*;

#[derive(Serialize, Deserialize)]
pub(super) struct Deletion {
    retraction: MessageRetractionHandle,
    /// For those who discover the object instance after it was sent.
    removal: Arc<Queued>,
    /// What those who have had the removal owned. A retraction gives it back.
    former_owners: Vec<(FederateHandle, Slots)>,
}

impl Deletion {
    pub fn new(retraction: MessageRetractionHandle, removal: Arc<Queued>) -> Self {
        Self { retraction, removal, former_owners: Vec::new() }
    }
}

impl Object {
    #[inline]
    pub fn is_doomed(&self) -> bool {
        !self.deletions.is_empty()
    }

    pub fn note_former_owner(&mut self, federate: FederateHandle, slots: &Slots) {
        for deletion in self.deletions.iter_mut().filter(|_| !slots.is_empty()) {
            deletion.former_owners.push((federate, slots.clone()));
        }
    }
}

impl Federation {
    /// Whether a federate that discovers an object instance now would get its removals in timestamp
    /// order. While a message can be retracted it could still be sent, so queuing it breaks no grant.
    pub(super) fn can_remove_in_time(&self, object: &Object, federate: FederateHandle) -> bool {
        object.deletions.iter().all(|Deletion { retraction, .. }| {
            let sender = self.members.get(&retraction.federate());
            retraction.federate() != federate
                && self.members[&federate].temporal.is_constrained()
                && sender
                    .is_some_and(|sender| sender.sent.is_retractable(retraction.serial(), &sender.temporal))
        })
    }

    /// Follows a discovery that [`Self::can_remove_in_time`] allowed.
    pub(super) fn queue_removals(&mut self, object: ObjectInstanceHandle, federate: FederateHandle) {
        for Deletion { retraction, removal, .. } in &self.objects.all[&object].deletions {
            // It may be there from an earlier discovery.
            self.members[&federate].queue.remove(&removal.stamp);
            self.members[&federate].queue.insert(removal.clone());
            self.members[&retraction.federate()].sent.add_receiver(retraction.serial(), federate);
            self.time_has_changed = true;
        }
    }

    /// Undoes a deletion. Those who had the removal discover the object instance again.
    pub(super) fn reconstitute(
        &mut self,
        handle: ObjectInstanceHandle,
        retraction: MessageRetractionHandle,
        out: &mut Out,
    ) {
        let Some(object) = self.objects.all.get_mut(&handle) else { return };
        let Some(index) = object.deletions.iter().position(|it| it.retraction == retraction) else { return };
        let Deletion { former_owners, .. } = object.deletions.remove(index);
        // Each is made to know it first, since a refresh would offer its attributes to others.
        for (federate, slots) in former_owners {
            let Some(index) = self.members.get_index_of(&federate) else { continue };
            self.refresh_scope(handle, index, out);
            let object = &self.objects.all[&handle];
            let Some(known) = object.known_by(federate) else { continue };
            let slots =
                &object.unowned(&slots) & self.members[index].declarations.published_slots(known.class);
            if !slots.is_empty() {
                self.give(federate, handle, &slots, &[], out);
            }
        }
        self.refresh(handle, None, out);
    }
}
