//! The ownership requests that wait for an answer, for an inspector.

use crate::federation::Federation;
use crate::model::Slots;
use crate::protocol::inspection::{Finding, FindingKind, quantity};
use crate::protocol::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pending {
    Release { acquirer: FederateHandle, owner: FederateHandle },
    Confirmation { acquirer: FederateHandle, owner: FederateHandle },
    Assumption { owner: FederateHandle },
}

impl Federation {
    /// One finding stands for all the requests between the same federates.
    pub(in crate::federation) fn add_unanswered_requests(&self, findings: &mut Vec<Finding>) {
        let mut pending = Map::<Pending, (ObjectInstanceHandle, Slots, Set<FederateHandle>, u64)>::default();
        for (&handle, object) in &self.objects.all {
            let Some(transfers) = &object.transfers else { continue };
            let mut note = |key, slots: Slots, asked: &mut dyn Iterator<Item = FederateHandle>| {
                if !slots.is_empty() {
                    let (_, _, culprits, count) =
                        pending.entry(key).or_insert((handle, slots, Set::default(), 0));
                    culprits.extend(asked);
                    *count += 1;
                }
            };
            let (negotiated, wanted) = (transfers.negotiated(), transfers.wanted());
            for acquirer in Set::from_iter(transfers.acquisitions.iter().map(|it| it.federate)) {
                for known in object.owners() {
                    let (owner, slots) = (known.federate, &object.wanted_by(acquirer) & &known.owned);
                    note(
                        Pending::Release { acquirer, owner },
                        &slots - &negotiated,
                        &mut [owner].into_iter(),
                    );
                    note(
                        Pending::Confirmation { acquirer, owner },
                        &slots & &negotiated,
                        &mut [owner].into_iter(),
                    );
                }
            }
            for offer in transfers.offers.iter().filter(|offer| offer.is_negotiated) {
                let asked = &mut offer
                    .offered
                    .iter()
                    .filter(|(_, it)| it.intersects(&offer.slots))
                    .map(|(&it, _)| it);
                note(Pending::Assumption { owner: offer.divester }, &offer.slots - &wanted, asked);
            }
        }
        for (key, (handle, slots, culprits, count)) in pending {
            let object = &self.objects.all[&handle];
            let mut what =
                format!("{} of {}", self.fdd.attribute_names(object.class, &slots), object.name(handle));
            if count > 1 {
                what += &format!(" (and attributes of {})", quantity(count - 1, "other object"));
            }
            let culprits = Vec::from_iter(culprits.into_iter().map(|federate| self.name_of(federate)));
            let names = inspection::enumeration(&culprits);
            let (waiter, verb, cause) = match key {
                Pending::Release { acquirer, .. } => {
                    (acquirer, "acquire", format!("{names} has not answered the request to release"))
                }
                Pending::Confirmation { acquirer, .. } => {
                    (acquirer, "acquire", format!("{names} has not confirmed its divestiture"))
                }
                Pending::Assumption { owner } if culprits.is_empty() => {
                    (owner, "divest", "no other federate both knows the object and publishes that".to_owned())
                }
                Pending::Assumption { owner } => {
                    (owner, "divest", format!("the offer to {names} has not been taken up"))
                }
            };
            let waiter = self.name_of(waiter);
            let text = format!("{waiter} waits to {verb} {what}: {cause}");
            findings.push(Finding::new(FindingKind::Ownership, culprits, vec![waiter], text));
        }
    }
}
