//! Ownership transfer (clause 7). A service records what a federate wants, and
//! [`Federation::reconcile`] draws the consequences.

mod unanswered;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::host::Traffic;
use super::objects::Object;
use super::{Federation, Out, unserved};
use crate::model::Slots;
use crate::protocol::*;

/// The requests under way for one object instance, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Transfers {
    acquisitions: Vec<Acquisition>,
    offers: Vec<Offer>,
}

#[derive(Serialize, Deserialize)]
struct Acquisition {
    federate: FederateHandle,
    slots: Slots,
    tag: Vec<u8>,
    if_available: bool,
    /// The slots whose present owner has been asked to release them.
    requested: Slots,
}

/// Attributes that need a new owner: abandoned ones, or those of a negotiated divestiture.
#[derive(Serialize, Deserialize)]
struct Offer {
    divester: FederateHandle,
    slots: Slots,
    tag: Vec<u8>,
    is_negotiated: bool,
    /// The slots that the divester has been asked to confirm.
    confirming: Slots,
    /// What each federate has been offered.
    offered: BTreeMap<FederateHandle, Slots>,
}

fn union<'a>(sets: impl Iterator<Item = &'a Slots>) -> Slots {
    sets.fold(Slots::EMPTY, |all, slots| &all | slots)
}

impl Transfers {
    fn wanted(&self) -> Slots {
        union(self.acquisitions.iter().map(|acquisition| &acquisition.slots))
    }

    fn negotiated(&self) -> Slots {
        union(self.offers.iter().filter(|offer| offer.is_negotiated).map(|offer| &offer.slots))
    }

    fn end_offers(&mut self, slots: &Slots) {
        self.offers.iter_mut().for_each(|offer| offer.slots -= slots);
    }
}

impl Object {
    pub fn wanted_by(&self, federate: FederateHandle) -> Slots {
        let acquisitions = self.transfers.iter().flat_map(|transfers| &transfers.acquisitions);
        union(acquisitions.filter(|it| it.federate == federate).map(|acquisition| &acquisition.slots))
    }

    pub fn cancel_acquisitions(&mut self, federate: FederateHandle, slots: &Slots) {
        let acquisitions = self.transfers.iter_mut().flat_map(|transfers| &mut transfers.acquisitions);
        acquisitions.filter(|it| it.federate == federate).for_each(|acquisition| acquisition.slots -= slots);
    }

    /// Ends what a federate wants, and what it has been offered.
    pub fn withdraw(&mut self, federate: FederateHandle) {
        if let Some(transfers) = &mut self.transfers {
            transfers.acquisitions.retain(|acquisition| acquisition.federate != federate);
            transfers.offers.iter_mut().for_each(|offer| drop(offer.offered.remove(&federate)));
        }
    }

    fn transfers(&mut self) -> &mut Transfers {
        self.transfers.get_or_insert_default()
    }

    fn offer(&mut self, divester: FederateHandle, slots: Slots, tag: &[u8], is_negotiated: bool) {
        let transfers = self.transfers();
        transfers.end_offers(&slots);
        let (tag, offered) = (tag.to_vec(), BTreeMap::new());
        transfers.offers.push(Offer {
            divester,
            slots,
            tag,
            is_negotiated,
            confirming: Slots::EMPTY,
            offered,
        });
    }
}

impl Federation {
    pub(super) fn ownership_service(
        &mut self,
        caller: FederateHandle,
        call: &Call,
        out: &mut Out,
    ) -> Result<Reply> {
        use Call::*;
        let (handle, attributes, tag) = match call {
            UnconditionalAttributeOwnershipDivestiture { object, attributes, tag }
            | NegotiatedAttributeOwnershipDivestiture { object, attributes, tag }
            | ConfirmDivestiture { object, attributes, tag }
            | AttributeOwnershipAcquisition { object, attributes, tag }
            | AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag }
            | AttributeOwnershipReleaseDenied { object, attributes, tag }
            | AttributeOwnershipDivestitureIfWanted { object, attributes, tag } => {
                (*object, attributes, &**tag)
            }
            CancelNegotiatedAttributeOwnershipDivestiture { object, attributes }
            | CancelAttributeOwnershipAcquisition { object, attributes }
            | QueryAttributeOwnership { object, attributes } => (*object, attributes, &[][..]),
            _ => return Err(unserved(call)),
        };
        let is_if_wanted = matches!(call, AttributeOwnershipDivestitureIfWanted { .. });
        let mut reply = if is_if_wanted { Reply::Attributes(Vec::new()) } else { Reply::None };
        let Some(slots) = self.slots_known_by(caller, handle, attributes)? else { return Ok(reply) };
        let object = &mut self.objects.all[&handle];
        let owned = &slots & object.owned_by(caller);
        match call {
            UnconditionalAttributeOwnershipDivestiture { .. } => self.abandon(caller, handle, &owned, tag),
            NegotiatedAttributeOwnershipDivestiture { .. } => object.offer(caller, owned, tag, true),
            CancelNegotiatedAttributeOwnershipDivestiture { .. } => object.transfers().end_offers(&owned),
            ConfirmDivestiture { .. } => self.confirm_divestiture(caller, handle, &owned, tag, out)?,
            AttributeOwnershipDivestitureIfWanted { .. } => {
                let wanted = &owned & &object.transfers().wanted();
                reply = self.fdd.attributes_of(object.class, &wanted).into();
                self.disown(caller, handle, &wanted);
                self.award(handle, tag, out);
            }
            AttributeOwnershipReleaseDenied { .. } => self.deny(handle, &owned, tag, out),
            // In HLA 1.3 they are owned from the transfer on, not from its notification.
            CancelAttributeOwnershipAcquisition { .. }
                if self.members[&caller].edition == Edition::Hla13 && !owned.is_empty() && owned == slots =>
            {
                let (names, name) = (self.fdd.attribute_names(object.class, &owned), object.name(handle));
                return Err(error!(AttributeAlreadyOwned, "the federate has been given {names} of {name}"));
            }
            CancelAttributeOwnershipAcquisition { .. } => {
                self.cancel_acquisition(caller, handle, &slots, out)
            }
            QueryAttributeOwnership { .. } => self.report_owners(caller, handle, &slots, out),
            _ => {
                let known_class = object.known_by(caller).map(|known| known.class).unwrap_or_default();
                let slots =
                    &(&slots - &owned) & self.members[&caller].declarations.published_slots(known_class);
                object.cancel_acquisitions(caller, &slots);
                let if_available = matches!(call, AttributeOwnershipAcquisitionIfAvailable { .. });
                object.transfers().acquisitions.push(Acquisition {
                    federate: caller,
                    slots,
                    tag: tag.to_vec(),
                    if_available,
                    requested: Slots::EMPTY,
                });
                // What nobody owns has no divester to supply a tag, so the acquirer gets its own back.
                self.award(handle, tag, out);
            }
        }
        self.refresh(handle, None, out);
        Ok(reply)
    }

    /// Leaves attributes unowned, to be offered to others (7.2). The caller refreshes the object.
    pub(super) fn abandon(
        &mut self,
        owner: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        tag: &[u8],
    ) {
        if !slots.is_empty() {
            self.disown(owner, handle, slots);
            self.objects.all[&handle].offer(owner, slots.clone(), tag, false);
        }
    }

    pub(super) fn disown(&mut self, owner: FederateHandle, handle: ObjectInstanceHandle, slots: &Slots) {
        let object = &mut self.objects.all[&handle];
        object.reset_advice(slots);
        if let Some(transfers) = &mut object.transfers {
            transfers.end_offers(slots);
            transfers.acquisitions.iter_mut().for_each(|acquisition| acquisition.requested -= slots);
        }
        let Some(known) = object.known_by_mut(owner) else { return };
        known.owned -= slots;
        if known.carriage.is_some() {
            self.edit_carriage(owner, handle, |carriage| carriage.forget(slots));
        }
    }

    /// Makes a federate the owner of unowned attributes, and tells it (7.7).
    pub(super) fn give(
        &mut self,
        federate: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        tag: &[u8],
        out: &mut Out,
    ) {
        self.assign(federate, handle, slots);
        let (attributes, tag) = (self.attributes(&self.objects.all[&handle], slots), tag.into());
        self.tell(
            federate,
            out,
            &Callback::AttributeOwnershipAcquisitionNotification { object: handle, attributes, tag },
        );
    }

    /// The same, without telling it.
    pub(super) fn assign(&mut self, federate: FederateHandle, handle: ObjectInstanceHandle, slots: &Slots) {
        let object = &mut self.objects.all[&handle];
        object.cancel_acquisitions(federate, slots);
        object.transfers().end_offers(slots);
        let Some((known, member)) = object.known_by_mut(federate).zip(self.members.get_mut(&federate)) else {
            return;
        };
        known.owned |= slots;
        member.declarations.adopt((handle, known.class), &mut known.carriage, slots, &[]);
    }

    fn confirm_divestiture(
        &mut self,
        caller: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        tag: &[u8],
        out: &mut Out,
    ) -> Result<()> {
        let object = &mut self.objects.all[&handle];
        let unwanted = slots - &object.transfers().wanted();
        if unwanted.is_empty() {
            self.disown(caller, handle, slots);
            self.award(handle, tag, out);
            return Ok(());
        }
        object.transfers().offers.iter_mut().for_each(|offer| offer.confirming -= slots);
        let names = self.fdd.attribute_names(object.class, &unwanted);
        let error =
            error!(NoAcquisitionPending, "nobody is acquiring {names} of {} any more", object.name(handle));
        self.reconcile(handle, out);
        Err(error)
    }

    fn deny(&mut self, handle: ObjectInstanceHandle, slots: &Slots, tag: &[u8], out: &mut Out) {
        let mut transfers = std::mem::take(self.objects.all[&handle].transfers());
        for acquisition in &mut transfers.acquisitions {
            self.turn_down(handle, acquisition, slots, tag, out);
        }
        *self.objects.all[&handle].transfers() = transfers;
    }

    fn turn_down(
        &self,
        handle: ObjectInstanceHandle,
        acquisition: &mut Acquisition,
        slots: &Slots,
        tag: &[u8],
        out: &mut Out,
    ) {
        let refused = &acquisition.slots & slots;
        acquisition.slots -= slots;
        if let Some(member) = self.members.get(&acquisition.federate).filter(|_| !refused.is_empty()) {
            let attributes = self.attributes(&self.objects.all[&handle], &refused);
            let unavailable =
                Callback::AttributeOwnershipUnavailable { object: handle, attributes, tag: tag.into() };
            let kind = if acquisition.if_available { wire::DECLINED } else { wire::CALLBACK };
            out.encode(member.connection, Traffic::Control, kind, &unavailable);
        }
    }

    /// What has already been granted or denied needs no confirmation (7.15).
    fn cancel_acquisition(
        &mut self,
        caller: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        out: &mut Out,
    ) {
        let object = &mut self.objects.all[&handle];
        let cancelled = &object.wanted_by(caller) & slots;
        object.cancel_acquisitions(caller, slots);
        if !cancelled.is_empty() {
            let attributes = self.fdd.attributes_of(object.class, &cancelled).into();
            self.tell(
                caller,
                out,
                &Callback::ConfirmAttributeOwnershipAcquisitionCancellation { object: handle, attributes },
            );
        }
    }

    fn report_owners(
        &self,
        caller: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        out: &mut Out,
    ) {
        let (object, member) = (&self.objects.all[&handle], &self.members[&caller]);
        let owned = object.owners().map(|owner| (Some(owner.federate), &owner.owned & slots));
        for (owner, slots) in owned.chain([(None, object.unowned(slots))]) {
            let attributes = self.attributes(object, &slots);
            let at_once = if member.edition < Edition::Ieee2025 { 1 } else { usize::MAX };
            for attributes in attributes.chunks(at_once).map(List::Borrowed) {
                let report = match owner {
                    None => Callback::AttributeIsNotOwned { object: handle, attributes },
                    Some(FederateHandle::RTI) => {
                        Callback::AttributeIsOwnedByRti { object: handle, attributes }
                    }
                    Some(owner) => Callback::InformAttributeOwnership { object: handle, attributes, owner },
                };
                member.tell(out, &report);
            }
        }
    }

    /// Gives each unowned attribute to its oldest acquirer. One that asked only if available comes last.
    fn award(&mut self, handle: ObjectInstanceHandle, tag: &[u8], out: &mut Out) {
        for if_available in [false, true] {
            for index in 0..self.objects.all[&handle].transfers().acquisitions.len() {
                let object = &self.objects.all[&handle];
                let Some(acquisition) = object.transfers.as_ref().map(|it| &it.acquisitions[index]) else {
                    break;
                };
                let (federate, slots) = (acquisition.federate, object.unowned(&acquisition.slots));
                if acquisition.if_available == if_available && !slots.is_empty() {
                    self.give(federate, handle, &slots, tag, out);
                }
            }
        }
    }

    /// Sends whatever the requests under way call for and has not been sent yet.
    pub(super) fn reconcile(&mut self, handle: ObjectInstanceHandle, out: &mut Out) {
        if self.objects.all.get(&handle).is_none_or(|object| object.transfers.is_none()) {
            return;
        }
        self.award(handle, &[], out);
        let Some(mut transfers) = self.objects.all[&handle].transfers.take() else { return };
        let negotiated = transfers.negotiated();
        for acquisition in &mut transfers.acquisitions {
            let kept = &acquisition.slots - &negotiated;
            if acquisition.if_available {
                self.turn_down(handle, acquisition, &kept, &[], out);
            } else {
                self.request_release(handle, acquisition, &kept, out);
            }
        }
        transfers.acquisitions.retain(|acquisition| !acquisition.slots.is_empty());
        transfers.offers.retain(|offer| !offer.slots.is_empty());
        let wanted = transfers.wanted();
        for offer in &mut transfers.offers {
            self.request_confirmation(handle, offer, &transfers.acquisitions, out);
            self.request_assumption(handle, offer, &wanted, out);
        }
        if !transfers.acquisitions.is_empty() || !transfers.offers.is_empty() {
            self.objects.all[&handle].transfers = Some(transfers);
        }
    }

    fn request_release(
        &self,
        handle: ObjectInstanceHandle,
        acquisition: &mut Acquisition,
        slots: &Slots,
        out: &mut Out,
    ) {
        let (object, new) = (&self.objects.all[&handle], slots - &acquisition.requested);
        acquisition.requested |= &new;
        for owner in object.owners().filter(|owner| owner.owned.intersects(&new)) {
            if owner.federate == FederateHandle::RTI {
                self.turn_down(handle, acquisition, &owner.owned, &[], out);
                continue;
            }
            let (attributes, tag) =
                (self.attributes(object, &(&new & &owner.owned)), (&acquisition.tag).into());
            self.tell(
                owner.federate,
                out,
                &Callback::RequestAttributeOwnershipRelease { object: handle, attributes, tag },
            );
        }
    }

    fn request_confirmation(
        &self,
        handle: ObjectInstanceHandle,
        offer: &mut Offer,
        acquisitions: &[Acquisition],
        out: &mut Out,
    ) {
        for acquisition in acquisitions.iter().filter(|_| offer.is_negotiated) {
            let new = &(&offer.slots & &acquisition.slots) - &offer.confirming;
            if !new.is_empty() {
                offer.confirming |= &new;
                let (attributes, tag) =
                    (self.attributes(&self.objects.all[&handle], &new), (&acquisition.tag).into());
                self.tell(
                    offer.divester,
                    out,
                    &Callback::RequestDivestitureConfirmation { object: handle, attributes, tag },
                );
            }
        }
    }

    /// Offers each attribute once to each federate that could own it, while nobody wants it (7.4).
    fn request_assumption(
        &self,
        handle: ObjectInstanceHandle,
        offer: &mut Offer,
        wanted: &Slots,
        out: &mut Out,
    ) {
        let (object, open) = (&self.objects.all[&handle], &offer.slots - wanted);
        for known in
            object.known.iter().filter(|known| known.federate != offer.divester && !object.is_doomed())
        {
            let Some(member) = self.members.get(&known.federate) else { continue };
            let mut new = &open & member.declarations.published_slots(known.class);
            offer.offered.get(&known.federate).inspect(|offered| new -= offered);
            if !new.is_empty() {
                *offer.offered.entry(known.federate).or_default() |= &new;
                let (attributes, tag) = (self.attributes(object, &new), (&offer.tag).into());
                member.tell(
                    out,
                    &Callback::RequestAttributeOwnershipAssumption { object: handle, attributes, tag },
                );
            }
        }
    }
}
