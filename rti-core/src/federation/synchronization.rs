//! Synchronization points (4.11 to 4.15).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Federation, Out};
use crate::protocol::*;

#[derive(Serialize, Deserialize)]
pub(super) struct Point {
    tag: Vec<u8>,
    /// It was registered for all, so those who join later take part.
    is_open: bool,
    pub waiting: BTreeSet<FederateHandle>,
    pub achieved: BTreeSet<FederateHandle>,
    failed: BTreeSet<FederateHandle>,
}

impl Federation {
    pub(super) fn register_point(
        &mut self,
        caller: FederateHandle,
        label: &str,
        tag: &[u8],
        federates: &[FederateHandle],
        out: &mut Out,
    ) -> Result<()> {
        // Before 2010 the service has no such exception, and fails by its callback.
        if self.members[&caller].edition >= Edition::Ieee2010 {
            federates.iter().try_for_each(|&federate| self.check_federate_handle(federate))?;
        }
        let failure = if self.points.contains_key(label) {
            Some(SynchronizationPointFailureReason::LabelNotUnique)
        } else {
            let all_joined = federates.iter().all(|federate| self.members.contains_key(federate));
            (!all_joined).then_some(SynchronizationPointFailureReason::SetMemberNotJoined)
        };
        if let Some(reason) = failure {
            self.tell(
                caller,
                out,
                &Callback::SynchronizationPointRegistrationFailed { label: label.into(), reason },
            );
            return Ok(());
        }
        self.tell(caller, out, &Callback::SynchronizationPointRegistrationSucceeded { label: label.into() });
        let is_open = federates.is_empty();
        let waiting: BTreeSet<_> = if is_open {
            self.members.keys().copied().collect()
        } else {
            federates.iter().copied().collect()
        };
        let announcement = Callback::AnnounceSynchronizationPoint { label: label.into(), tag: tag.into() };
        waiting.iter().for_each(|&federate| self.tell(federate, out, &announcement));
        let point =
            Point { tag: tag.into(), is_open, waiting, achieved: BTreeSet::new(), failed: BTreeSet::new() };
        self.points.insert(label.to_owned(), point);
        Ok(())
    }

    pub(super) fn announce_open_points(&mut self, joiner: FederateHandle, out: &mut Out) {
        for (label, point) in self.points.iter_mut().filter(|(_, point)| point.is_open) {
            point.waiting.insert(joiner);
            let announcement =
                Callback::AnnounceSynchronizationPoint { label: label.into(), tag: (&point.tag).into() };
            self.members[&joiner].tell(out, &announcement);
        }
    }

    pub(super) fn achieve_point(
        &mut self,
        caller: FederateHandle,
        label: &str,
        successfully: bool,
        out: &mut Out,
    ) {
        let Some(point) = self.points.get_mut(label).filter(|point| point.waiting.contains(&caller)) else {
            return;
        };
        point.waiting.remove(&caller);
        point.achieved.insert(caller);
        if !successfully {
            point.failed.insert(caller);
        }
        self.complete_point(label, out);
    }

    pub(super) fn leave_points(&mut self, federate: FederateHandle, out: &mut Out) {
        for point in self.points.values_mut() {
            point.waiting.remove(&federate);
            point.achieved.remove(&federate);
        }
        for label in self.points.keys().cloned().collect::<Vec<_>>() {
            self.complete_point(&label, out);
        }
    }

    fn complete_point(&mut self, label: &str, out: &mut Out) {
        if self.points[label].waiting.is_empty()
            && let Some(point) = self.points.remove(label)
        {
            let failed = point.failed.into_iter().collect();
            let synchronized = Callback::FederationSynchronized { label: label.into(), failed };
            point.achieved.into_iter().for_each(|federate| self.tell(federate, out, &synchronized));
        }
    }
}
