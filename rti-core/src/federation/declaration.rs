//! What follows from a change of publication or subscription (clause 5).

use super::{Federation, Out};
use crate::model::Slots;
use crate::protocol::declarations::Change;
use crate::protocol::*;

impl Federation {
    pub(super) fn declared(&mut self, federate: FederateHandle, change: Change, out: &mut Out) {
        match change {
            Change::Published(class) => {
                self.advise_registration(class, out);
                for handle in self.objects.instances_of(&self.fdd, class) {
                    self.reconcile(handle, out);
                }
            }
            Change::Unpublished(class, slots) => {
                self.advise_registration(class, out);
                self.divest_class(federate, class, &slots, out);
            }
            Change::Subscription(class) => {
                self.reaches.forget_subscriber(federate);
                self.advise_registration(class, out);
                for handle in self.objects.instances_of(&self.fdd, class) {
                    self.refresh(handle, Some(federate), out);
                }
            }
            Change::SubscriptionRegions(regions) => {
                let specifications = &self.members[&federate].declarations.regions;
                let ranges = regions.iter().filter_map(|&region| specifications.ranges(region).ok());
                self.refresh_regions(self.associations_near(ranges), Some(federate), out);
            }
            Change::Interaction(class) => {
                self.routes.clear();
                self.advise_interactions(class, out);
            }
            Change::Unobservable => {}
        }
    }

    /// A federate owns only what it publishes at the known class (7.1.1).
    fn divest_class(
        &mut self,
        federate: FederateHandle,
        class: ObjectClassHandle,
        slots: &Slots,
        out: &mut Out,
    ) {
        for handle in self.objects.instances_of(&self.fdd, class) {
            let object = &mut self.objects.all[&handle];
            let Some(known) = object.known_by(federate).filter(|known| known.class == class) else {
                continue;
            };
            let owned = &known.owned & slots;
            object.cancel_acquisitions(federate, slots);
            if !owned.is_empty() {
                self.abandon(federate, handle, &owned, &[]);
                self.refresh(handle, None, out);
            }
        }
    }
}
