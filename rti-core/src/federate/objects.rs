//! The object instances that a federate knows, and their names (clause 6).

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ownership::Requests;
use super::{Member, Outbox, Step};
use crate::model::{Fdd, Slots};
use crate::protocol::regions::Carriage;
use crate::protocol::wire::Uplink;
use crate::protocol::*;

#[derive(Serialize, Deserialize)]
pub(super) struct Object {
    /// The known class.
    pub class: ObjectClassHandle,
    pub registered_class: ObjectClassHandle,
    pub registrar: FederateHandle,
    /// Absent if it is generated from the handle.
    name: Option<Arc<str>>,
    pub owned: Slots,
    pub carriage: Option<Box<Carriage>>,
    pub requests: Option<Box<Requests>>,
    /// The MOM has counted it as updated, and as reflected.
    pub is_updated: Cell<bool>,
    pub is_reflected: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Reservation {
    /// Granted, but its callback has not been invoked yet.
    Unannounced,
    Fresh,
    /// Only the executive knows whether the object instance that took the name still exists.
    Used,
}

impl Object {
    fn new(class: ObjectClassHandle, registrar: FederateHandle, name: Option<&str>, owned: Slots) -> Self {
        Self {
            class,
            registered_class: class,
            registrar,
            name: name.map(Arc::from),
            owned,
            carriage: None,
            requests: None,
            is_updated: Cell::new(false),
            is_reflected: Cell::new(false),
        }
    }

    pub fn name(&self, handle: ObjectInstanceHandle) -> Cow<'_, str> {
        self.name.as_deref().map_or_else(|| handle.generated_name().into(), Cow::Borrowed)
    }

    /// Names some of its attributes, for a message.
    pub fn describe(&self, fdd: &Fdd, handle: ObjectInstanceHandle, slots: &Slots) -> String {
        format!("{} of {}", fdd.attribute_names(self.class, slots), self.name(handle))
    }

    #[cold]
    pub fn not_owned(&self, fdd: &Fdd, handle: ObjectInstanceHandle, slots: &Slots) -> Error {
        error!(AttributeNotOwned, "the federate does not own {}", self.describe(fdd, handle, slots))
    }
}

impl Member {
    #[inline]
    pub(super) fn known(&self, object: ObjectInstanceHandle) -> Result<&Object> {
        self.objects.get(&object).ok_or_else(|| {
            error!(ObjectInstanceNotKnown, "the federate knows no object instance with the handle {object}")
        })
    }

    pub(super) fn known_slots(
        &self,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
    ) -> Result<(&Object, Slots)> {
        let known = self.known(object)?;
        Ok((known, self.fdd.defined_slots(known.class, attributes)?))
    }

    pub(super) fn owned_slots(
        &self,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
    ) -> Result<(&Object, Slots)> {
        let (known, slots) = self.known_slots(object, attributes)?;
        if slots.is_subset(&known.owned) {
            Ok((known, slots))
        } else {
            Err(known.not_owned(&self.fdd, object, &(&slots - &known.owned)))
        }
    }

    pub(super) fn edit_carriage(&mut self, object: ObjectInstanceHandle, change: impl FnOnce(&mut Carriage)) {
        if let Some(known) = self.objects.get_mut(&object) {
            self.declarations.regions.edit(object, &mut known.carriage, change);
        }
    }

    pub(super) fn object_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        let fdd = &*self.fdd;
        match *call {
            Call::RegisterObjectInstance { class, ref name } => {
                return self.register(class, name, &[], outbox);
            }
            Call::ReserveObjectInstanceName { .. } | Call::ReserveMultipleObjectInstanceNames { .. } => {}
            Call::ReleaseObjectInstanceName { ref name } => self.release_names(&[name])?,
            Call::ReleaseMultipleObjectInstanceNames { ref names } => self.release_names(names)?,
            Call::LocalDeleteObjectInstance { object } => self.delete_locally(object)?,
            Call::RequestInstanceAttributeValueUpdate { object, ref attributes, .. } => {
                self.known_slots(object, attributes)?;
            }
            Call::RequestClassAttributeValueUpdate { class, ref attributes, .. } => {
                fdd.defined_slots(class, attributes)?;
            }
            Call::RequestAttributeTransportationTypeChange { object, ref attributes, transportation } => {
                let (known, slots) = self.owned_slots(object, attributes)?;
                fdd.transportation_name(transportation)?;
                let changing = &slots & &known.requests().changing;
                ensure!(
                    changing.is_empty(),
                    AttributeAlreadyBeingChanged,
                    "a change is pending for {}",
                    known.describe(fdd, object, &changing)
                );
                // Before 2010 no callback confirms the change, which holds at once.
                if self.edition < Edition::Ieee2010 {
                    self.edit_carriage(object, |carriage| {
                        carriage.set_transportation(&slots, transportation)
                    });
                } else {
                    self.edit_requests(object, |requests| requests.changing |= &slots);
                }
            }
            Call::QueryAttributeTransportationType { object, attribute } => {
                self.known_slots(object, &[attribute])?;
            }
            Call::RequestInteractionTransportationTypeChange { class, transportation } => {
                self.require_sendable(class)?;
                fdd.transportation_name(transportation)?;
                if self.edition < Edition::Ieee2010 {
                    self.declarations.interaction_transportations.insert(class, transportation);
                    return Ok(Step::Ask);
                }
                ensure!(
                    self.changing_interactions.insert(class),
                    InteractionClassAlreadyBeingChanged,
                    "a change is pending for {}",
                    fdd.interaction_name(class)
                );
            }
            Call::QueryInteractionTransportationType { class, .. } => {
                fdd.defined_interaction(class)?;
            }
            _ => return self.declare(call),
        }
        Ok(Step::Ask)
    }

    /// Checks that an interaction class is published, as itself or as a directed interaction.
    pub(super) fn require_sendable(&self, class: InteractionClassHandle) -> Result<()> {
        if self.declarations.published_directed.iter().any(|&(_, directed)| directed == class) {
            return Ok(());
        }
        self.declarations.require_published_interaction(&self.fdd, class)
    }

    pub(super) fn register(
        &mut self,
        class: ObjectClassHandle,
        name: &Option<String>,
        pairs: &[AttributeRegions],
        outbox: &mut Outbox,
    ) -> Result<Step> {
        let name = name.as_deref();
        let (owned, regions) = self.declarations.registration(&self.fdd, class, pairs)?;
        let is_free = name.is_none_or(|name| self.reservations.get(name) == Some(&Reservation::Fresh));
        if !is_free || self.lease.is_empty() {
            return Ok(Step::Ask);
        }
        let object = ObjectInstanceHandle(self.lease.start);
        self.lease.start += 1;
        outbox.notice(&Uplink::Register {
            object,
            class,
            name: name.map(Cow::Borrowed),
            pairs: pairs.into(),
        });
        self.add_registered(object, Object::new(class, self.handle, name, owned), &regions);
        Step::done(object)
    }

    pub(super) fn finish_registration(
        &mut self,
        call: &Call,
        object: ObjectInstanceHandle,
        lease: Option<Range<u32>>,
    ) -> Result<Reply> {
        let (class, name, pairs) = match call {
            Call::RegisterObjectInstance { class, name } => (*class, name, &[][..]),
            Call::RegisterObjectInstanceWithRegions { class, pairs, name } => (*class, name, &**pairs),
            _ => return Err(error!(RtiInternalError, "{} was answered as a registration", call.name())),
        };
        if let Some(lease) = lease {
            self.lease = lease;
        }
        // Another thread may have unpublished since, and the executive has then divested likewise.
        let owned = self.declarations.published_slots(class).clone();
        let regions = self.declarations.regions.resolve(&self.fdd, class, pairs, false).unwrap_or_default();
        self.add_registered(object, Object::new(class, self.handle, name.as_deref(), owned), &regions);
        Ok(object.into())
    }

    fn add_registered(
        &mut self,
        handle: ObjectInstanceHandle,
        mut object: Object,
        regions: &[(RegionHandle, Slots)],
    ) {
        self.declarations.adopt((handle, object.class), &mut object.carriage, &object.owned, regions);
        if let Some(name) = object.name.as_deref().filter(|_| self.edition != Edition::Hla13) {
            self.reservations.insert(name.to_owned(), Reservation::Used);
        }
        self.tally.registered += 1;
        self.learn(handle, object);
    }

    fn learn(&mut self, handle: ObjectInstanceHandle, object: Object) {
        if let Some(name) = &object.name {
            self.names.insert(name.clone(), handle);
        }
        self.objects.insert(handle, object);
    }

    pub(super) fn forget(&mut self, handle: ObjectInstanceHandle) -> Option<Object> {
        let object = self.objects.swap_remove(&handle)?;
        // A successor may have taken the name while this removal was held.
        if let Some(name) = object.name.as_ref().filter(|&name| self.names.get(name) == Some(&handle)) {
            self.names.swap_remove(name);
        }
        self.removals.forget(handle);
        self.declarations.regions.detach(handle, object.carriage.as_deref());
        Some(object)
    }

    fn delete_locally(&mut self, object: ObjectInstanceHandle) -> Result<()> {
        let (fdd, known) = (&*self.fdd, self.known(object)?);
        let wanted = known.requests().wanted();
        ensure!(
            wanted.is_empty(),
            OwnershipAcquisitionPending,
            "acquiring {}",
            known.describe(fdd, object, &wanted)
        );
        ensure!(
            known.owned.is_empty(),
            FederateOwnsAttributes,
            "the federate owns {}",
            known.describe(fdd, object, &known.owned)
        );
        self.forget(object);
        self.forgetting.insert(object);
        Ok(())
    }

    pub(super) fn undiscover(&mut self, object: ObjectInstanceHandle, outbox: &mut Outbox) {
        self.forget(object);
        self.forgetting.insert(object);
        outbox.notice(&Uplink::Undiscovered(object));
    }

    pub(super) fn finish_forgetting(&mut self, object: ObjectInstanceHandle) {
        self.forgetting.swap_remove(&object);
    }

    fn release_names(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        for name in names.iter().map(AsRef::as_ref) {
            ensure!(
                self.reservations.get(name).is_some_and(|&it| it != Reservation::Unannounced),
                ObjectInstanceNameNotReserved,
                "{name:?} is not reserved"
            );
        }
        for name in names {
            self.reservations.swap_remove(name.as_ref());
        }
        Ok(())
    }

    pub(super) fn admit_object(&mut self, callback: &mut Callback, outbox: &mut Outbox) -> Option<bool> {
        Some(match callback {
            Callback::ObjectInstanceNameReservationSucceeded { name } => {
                self.note_reserved(name);
                true
            }
            Callback::MultipleObjectInstanceNameReservationSucceeded { names } => {
                names.iter().for_each(|name| self.note_reserved(name));
                true
            }
            Callback::DiscoverObjectInstance { object, .. }
                if self.objects.contains_key(object) || self.forgetting.contains(object) =>
            {
                false
            }
            Callback::DiscoverObjectInstance { object, class, name, producer } => {
                if !self.declarations.subscribed.contains_key(class) {
                    self.undiscover(*object, outbox);
                    return Some(false);
                }
                let is_generated = ObjectInstanceHandle::from_generated_name(name) == Some(*object);
                let registrar = producer.unwrap_or(FederateHandle::RTI);
                self.learn(
                    *object,
                    Object::new(*class, registrar, (!is_generated).then_some(name), Slots::EMPTY),
                );
                self.tally.discovered += 1;
                *producer = self.conveyed_producer(registrar);
                true
            }
            Callback::AttributesInScope { object, .. } | Callback::AttributesOutOfScope { object, .. } => {
                self.switches.attribute_scope_advisory && self.objects.contains_key(object)
            }
            Callback::ProvideAttributeValueUpdate { object, attributes, .. } => {
                self.trim(*object, attributes, |_, known| known.owned.clone()).is_some()
            }
            Callback::TurnUpdatesOnForObjectInstance { object, attributes, .. }
            | Callback::TurnUpdatesOffForObjectInstance { object, attributes } => {
                self.switches.attribute_relevance_advisory
                    && self.trim(*object, attributes, |_, known| known.owned.clone()).is_some()
            }
            Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation } => {
                let changed = self.trim(*object, attributes, |_, known| known.requests().changing.clone());
                changed.is_some_and(|slots| {
                    self.edit_requests(*object, |requests| requests.changing -= &slots);
                    self.edit_carriage(*object, |carriage| {
                        carriage.set_transportation(&slots, *transportation)
                    });
                    true
                })
            }
            Callback::ReportAttributeTransportationType { object, .. } => self.objects.contains_key(object),
            Callback::ConfirmInteractionTransportationTypeChange { .. }
                if self.edition < Edition::Ieee2010 =>
            {
                false
            }
            Callback::ConfirmInteractionTransportationTypeChange { class, transportation } => {
                self.declarations.interaction_transportations.insert(*class, *transportation);
                self.changing_interactions.remove(class)
            }
            _ => return None,
        })
    }

    pub(super) fn finish_reservation(&mut self, names: Vec<String>) {
        for name in names {
            self.reservations.entry(name).or_insert(Reservation::Unannounced);
        }
    }

    fn note_reserved(&mut self, name: &str) {
        if let Some(reservation @ Reservation::Unannounced) = self.reservations.get_mut(name) {
            *reservation = Reservation::Fresh;
        }
    }

    /// Trims a callback's attributes to some of a known object's slots. `None` if none is left.
    pub(super) fn trim(
        &self,
        object: ObjectInstanceHandle,
        attributes: &mut List<AttributeHandle>,
        relevant: impl FnOnce(&Self, &Object) -> Slots,
    ) -> Option<Slots> {
        let known = self.objects.get(&object)?;
        let slots = &self.fdd.slots_of(known.class, attributes) & &relevant(self, known);
        if slots.len() != attributes.len() {
            *attributes = self.fdd.attributes_of(known.class, &slots).into();
        }
        (!slots.is_empty()).then_some(slots)
    }
}
