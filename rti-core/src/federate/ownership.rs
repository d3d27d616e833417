//! Ownership as one federate sees it (clause 7).

use serde::{Deserialize, Serialize};

use super::objects::Object;
use super::{Member, Step};
use crate::model::Slots;
use crate::protocol::wire::Request;
use crate::protocol::*;

/// What the federate has asked for one object instance, and not yet been told the end of.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Requests {
    divesting: Slots,
    /// Divesting, and asked to confirm it.
    confirmable: Slots,
    /// Asked to release them, which only HLA 1.3 needs to know.
    releasable: Slots,
    acquiring: Slots,
    /// Acquiring if available.
    willing: Slots,
    cancelling: Slots,
    /// Changing the transportation type.
    pub changing: Slots,
}

static NO_REQUESTS: Requests = Requests {
    divesting: Slots::EMPTY,
    confirmable: Slots::EMPTY,
    releasable: Slots::EMPTY,
    acquiring: Slots::EMPTY,
    willing: Slots::EMPTY,
    cancelling: Slots::EMPTY,
    changing: Slots::EMPTY,
};

impl Requests {
    /// What the federate may yet be given.
    pub fn wanted(&self) -> Slots {
        &self.pending() | &self.willing
    }

    fn stop_divesting(&mut self, slots: &Slots) {
        self.divesting -= slots;
        self.confirmable -= slots;
    }

    fn pending(&self) -> Slots {
        &self.acquiring | &self.cancelling
    }
}

impl Object {
    pub fn requests(&self) -> &Requests {
        self.requests.as_deref().unwrap_or(&NO_REQUESTS)
    }
}

impl Member {
    pub(super) fn edit_requests(&mut self, object: ObjectInstanceHandle, change: impl FnOnce(&mut Requests)) {
        if let Some(known) = self.objects.get_mut(&object) {
            change(known.requests.get_or_insert_default());
            known.requests.take_if(|requests| **requests == NO_REQUESTS);
        }
    }

    /// Fails with `kind` if there are any `offending` slots.
    fn refuse(
        &self,
        kind: ErrorKind,
        what: &str,
        object: ObjectInstanceHandle,
        offending: Slots,
    ) -> Result<()> {
        if offending.is_empty() {
            return Ok(());
        }
        let attributes = self.known(object)?.describe(&self.fdd, object, &offending);
        Err(Error::new(kind, format!("the federate {what} {attributes}")))
    }

    pub(super) fn ownership_service(&mut self, call: &Call) -> Result<Step> {
        use ErrorKind::*;
        match *call {
            Call::UnconditionalAttributeOwnershipDivestiture { object, ref attributes, .. } => {
                let (_, slots) = self.owned_slots(object, attributes)?;
                self.divest(object, &slots);
            }
            Call::NegotiatedAttributeOwnershipDivestiture { object, ref attributes, .. } => {
                let (known, slots) = self.owned_slots(object, attributes)?;
                let repeated = &slots & &known.requests().divesting;
                self.refuse(AttributeAlreadyBeingDivested, "is already divesting", object, repeated)?;
                self.edit_requests(object, |requests| requests.divesting |= &slots);
            }
            Call::ConfirmDivestiture { object, ref attributes, .. } => {
                let unasked =
                    &self.divesting_slots(object, attributes)? - &self.known(object)?.requests().confirmable;
                self.refuse(
                    AttributeDivestitureWasNotRequested,
                    "was not asked to confirm for",
                    object,
                    unasked,
                )?;
            }
            Call::CancelNegotiatedAttributeOwnershipDivestiture { object, ref attributes } => {
                let slots = self.divesting_slots(object, attributes)?;
                self.edit_requests(object, |requests| requests.stop_divesting(&slots));
            }
            Call::AttributeOwnershipReleaseDenied { object, ref attributes, .. }
            | Call::AttributeOwnershipDivestitureIfWanted { object, ref attributes, .. } => {
                self.owned_slots(object, attributes)?;
            }
            Call::AttributeOwnershipAcquisition { object, ref attributes, ref tag } => {
                return self.acquire(object, attributes, tag, false);
            }
            Call::AttributeOwnershipAcquisitionIfAvailable { object, ref attributes, ref tag } => {
                return self.acquire(object, attributes, tag, true);
            }
            Call::CancelAttributeOwnershipAcquisition { object, ref attributes } => {
                let (known, slots) = self.known_slots(object, attributes)?;
                self.refuse(AttributeAlreadyOwned, "already owns", object, &slots & &known.owned)?;
                let unasked = &slots - &known.requests().acquiring;
                self.refuse(AttributeAcquisitionWasNotRequested, "is not acquiring", object, unasked)?;
                self.edit_requests(object, |requests| {
                    requests.acquiring -= &slots;
                    requests.cancelling |= &slots;
                });
            }
            Call::QueryAttributeOwnership { object, ref attributes } => {
                self.known_slots(object, attributes)?;
            }
            Call::IsAttributeOwnedByFederate { object, attribute } => {
                let (known, slots) = self.known_slots(object, &[attribute])?;
                return Step::done(slots.is_subset(&known.owned));
            }
            _ => return self.declare(call),
        }
        Ok(Step::Ask)
    }

    /// Attribute Ownership Release Response, of HLA 1.3, answers a request.
    pub(super) fn check_release_response(
        &self,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
    ) -> Result<()> {
        let (known, slots) = self.owned_slots(object, attributes)?;
        let unasked = &slots - &known.requests().releasable;
        self.refuse(
            ErrorKind::FederateWasNotAskedToReleaseAttribute,
            "was not asked to release",
            object,
            unasked,
        )
    }

    fn divesting_slots(&self, object: ObjectInstanceHandle, attributes: &[AttributeHandle]) -> Result<Slots> {
        let (known, slots) = self.owned_slots(object, attributes)?;
        let unasked = &slots - &known.requests().divesting;
        self.refuse(ErrorKind::AttributeDivestitureWasNotRequested, "is not divesting", object, unasked)?;
        Ok(slots)
    }

    fn acquire(
        &mut self,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
        tag: &[u8],
        if_available: bool,
    ) -> Result<Step> {
        use ErrorKind::*;
        let (known, slots) = self.known_slots(object, attributes)?;
        let published = self.declarations.require_published(&self.fdd, known.class)?;
        self.refuse(AttributeNotPublished, "does not publish", object, &slots - published)?;
        self.refuse(FederateOwnsAttributes, "already owns", object, &slots & &known.owned)?;
        let requests = known.requests();
        if if_available {
            self.refuse(
                AttributeAlreadyBeingAcquired,
                "is already acquiring",
                object,
                &slots & &requests.pending(),
            )?;
        }
        // A repeated request changes nothing, and its first answer may be on the way.
        let new = if if_available { &slots - &requests.willing } else { &slots - &requests.pending() };
        let (attributes, tag) = (self.fdd.attributes_of(known.class, &new).into(), tag.to_vec().into());
        self.edit_requests(object, |requests| {
            requests.willing -= &new;
            *(if if_available { &mut requests.willing } else { &mut requests.acquiring }) |= &new;
        });
        let call = if if_available {
            Call::AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag }
        } else {
            Call::AttributeOwnershipAcquisition { object, attributes, tag }
        };
        Ok(Step::Request(Request::Call(self.edition, call).into()))
    }

    pub(super) fn divest(&mut self, object: ObjectInstanceHandle, slots: &Slots) {
        let Some(known) = self.objects.get_mut(&object) else { return };
        let slots = slots & &known.owned;
        known.owned -= &slots;
        if known.carriage.is_some() {
            self.declarations.regions.edit(object, &mut known.carriage, |carriage| carriage.forget(&slots));
        }
        if known.requests.is_some() {
            self.edit_requests(object, |requests| {
                requests.stop_divesting(&slots);
                requests.changing -= &slots;
                requests.releasable -= &slots;
            });
        }
    }

    pub(super) fn divest_attributes(&mut self, object: ObjectInstanceHandle, attributes: &[AttributeHandle]) {
        if let Ok((_, slots)) = self.known_slots(object, attributes) {
            self.divest(object, &slots);
        }
    }

    /// A confirmation that found nobody acquiring goes back to waiting for one (7.6).
    pub(super) fn await_confirmation_request(
        &mut self,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
    ) {
        if let Ok((_, slots)) = self.known_slots(object, attributes) {
            self.edit_requests(object, |requests| requests.confirmable -= &slots);
        }
    }

    pub(super) fn divest_class(&mut self, class: ObjectClassHandle, slots: &Slots) {
        let affected =
            self.objects.iter().filter(|(_, known)| known.class == class && known.owned.intersects(slots));
        for object in affected.map(|(&object, _)| object).collect::<Vec<_>>() {
            self.divest(object, slots);
        }
    }

    /// What is being acquired stays published (7.1.1).
    pub(super) fn check_unpublishing(
        &self,
        class: ObjectClassHandle,
        attributes: Option<&[AttributeHandle]>,
    ) -> Result<()> {
        let withdrawn = self.declarations.withdrawn_by(&self.fdd, class, attributes)?;
        self.check_withdrawal(class, &withdrawn)
    }

    pub(super) fn check_withdrawal(&self, class: ObjectClassHandle, withdrawn: &Slots) -> Result<()> {
        if withdrawn.is_empty() {
            return Ok(());
        }
        self.refuse_acquisitions(|known| {
            if known.class == class { &known.requests().wanted() & withdrawn } else { Slots::EMPTY }
        })
    }

    /// The executive checks what the federate owns, since a notification may be on its way.
    pub(super) fn check_resignation(&self, action: ResignAction) -> Result<()> {
        if action.cancels() { Ok(()) } else { self.refuse_acquisitions(|known| known.requests().wanted()) }
    }

    fn refuse_acquisitions(&self, offending: impl Fn(&Object) -> Slots) -> Result<()> {
        self.objects.iter().filter(|(_, known)| known.requests.is_some()).try_for_each(|(&object, known)| {
            self.refuse(ErrorKind::OwnershipAcquisitionPending, "is acquiring", object, offending(known))
        })
    }

    pub(super) fn admit_ownership(&mut self, callback: &mut Callback, is_declined: bool) -> Option<bool> {
        let acquirable =
            |member: &Self, known: &Object| member.declarations.published_slots(known.class) - &known.owned;
        let admitted = match callback {
            Callback::RequestAttributeOwnershipAssumption { object, attributes, .. } => {
                self.trim(*object, attributes, |member, known| {
                    &acquirable(member, known) - &known.requests().wanted()
                })
            }
            Callback::RequestDivestitureConfirmation { object, attributes, .. } => self
                .trim(*object, attributes, |_, known| known.requests().divesting.clone())
                .inspect(|slots| self.edit_requests(*object, |requests| requests.confirmable |= slots)),
            Callback::RequestAttributeOwnershipRelease { object, attributes, .. } => {
                self.trim(*object, attributes, |_, known| known.owned.clone()).inspect(|slots| {
                    if self.edition == Edition::Hla13 {
                        self.edit_requests(*object, |requests| requests.releasable |= slots);
                    }
                })
            }
            Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } => self
                .trim(*object, attributes, acquirable)
                .inspect(|slots| self.take_ownership(*object, slots)),
            Callback::AttributeOwnershipUnavailable { object, attributes, .. } if is_declined => self
                .trim(*object, attributes, |_, known| known.requests().willing.clone())
                .inspect(|slots| self.edit_requests(*object, |requests| requests.willing -= slots)),
            Callback::AttributeOwnershipUnavailable { object, attributes, .. } => {
                self.trim(*object, attributes, |_, known| known.requests().pending()).inspect(|slots| {
                    self.edit_requests(*object, |requests| {
                        requests.acquiring -= slots;
                        requests.cancelling -= slots;
                    });
                })
            }
            Callback::ConfirmAttributeOwnershipAcquisitionCancellation { object, attributes } => self
                .trim(*object, attributes, |_, known| known.requests().cancelling.clone())
                .inspect(|slots| self.edit_requests(*object, |requests| requests.cancelling -= slots)),
            Callback::InformAttributeOwnership { object, .. }
            | Callback::AttributeIsNotOwned { object, .. }
            | Callback::AttributeIsOwnedByRti { object, .. } => {
                return Some(self.objects.contains_key(object));
            }
            _ => return None,
        };
        Some(admitted.is_some())
    }

    pub(super) fn take_ownership(&mut self, object: ObjectInstanceHandle, slots: &Slots) {
        self.edit_requests(object, |requests| {
            requests.acquiring -= slots;
            requests.willing -= slots;
            requests.cancelling -= slots;
        });
        if let Some(known) = self.objects.get_mut(&object) {
            known.owned |= slots;
            self.declarations.adopt((object, known.class), &mut known.carriage, slots, &[]);
        }
    }
}
