//! Object instances: who knows them, and their registration and end (clause 6).

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::advisories::Advice;
use super::deletion::Deletion;
use super::host::Traffic;
use super::ownership::Transfers;
use super::{Federation, Out, unserved};
use crate::model::{Fdd, Slots};
use crate::protocol::regions::Carriage;
use crate::protocol::subscription::Subscription;
use crate::protocol::wire::Answer;
use crate::protocol::*;

/// A federate's leases of object instance handles double in size between these.
const LEASE_SIZES: Range<u32> = 64..1 << 16;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Objects {
    pub all: instances::Instances<Object>,
    /// By registered class.
    by_class: Map<ObjectClassHandle, BTreeSet<ObjectInstanceHandle>>,
    last_handle: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Object {
    /// The registered class.
    pub class: ObjectClassHandle,
    pub registrar: FederateHandle,
    /// Absent if it is generated from the handle.
    name: Option<Box<str>>,
    pub known: SmallVec<[Known; 2]>,
    pub transfers: Option<Box<Transfers>>,
    pub advice: Option<Box<Advice>>,
    pub deletions: Vec<Deletion>,
}

/// An object instance as one federate knows it. Every owner knows it.
#[derive(Serialize, Deserialize)]
pub(super) struct Known {
    pub federate: FederateHandle,
    pub class: ObjectClassHandle,
    pub owned: Slots,
    /// What is in scope for it, and so where updates go.
    pub scope: Slots,
    pub carriage: Option<Box<Carriage>>,
}

impl Known {
    pub fn new(federate: FederateHandle, class: ObjectClassHandle) -> Self {
        Self { federate, class, owned: Slots::EMPTY, scope: Slots::EMPTY, carriage: None }
    }
}

impl Object {
    pub fn name(&self, handle: ObjectInstanceHandle) -> Cow<'_, str> {
        self.name.as_deref().map_or_else(|| handle.generated_name().into(), Cow::Borrowed)
    }

    #[inline]
    pub fn known_by(&self, federate: FederateHandle) -> Option<&Known> {
        self.known.iter().find(|known| known.federate == federate)
    }

    pub fn known_by_mut(&mut self, federate: FederateHandle) -> Option<&mut Known> {
        self.known.iter_mut().find(|known| known.federate == federate)
    }

    #[inline]
    pub fn owned_by(&self, federate: FederateHandle) -> &Slots {
        static NONE: Slots = Slots::EMPTY;
        self.known_by(federate).map_or(&NONE, |known| &known.owned)
    }

    pub fn owners(&self) -> impl Iterator<Item = &Known> {
        self.known.iter().filter(|known| !known.owned.is_empty())
    }

    pub fn unowned(&self, slots: &Slots) -> Slots {
        self.owners().fold(slots.clone(), |rest, owner| &rest - &owner.owned)
    }
}

/// A class, and then all that are below it.
pub(super) fn family<'a, C: Copy + 'a>(class: C, children: impl Fn(C) -> Option<&'a Vec<C>>) -> Vec<C> {
    let (mut classes, mut visited) = (vec![class], 0);
    while let Some(&class) = classes.get(visited) {
        classes.extend(children(class).into_iter().flatten());
        visited += 1;
    }
    classes
}

impl Objects {
    /// The instances of a class and of its subclasses.
    pub fn instances_of(&self, fdd: &Fdd, class: ObjectClassHandle) -> Vec<ObjectInstanceHandle> {
        let classes = family(class, |class| Some(&fdd.object_class(class)?.children));
        let mut instances = Vec::from_iter(classes.into_iter().flat_map(|class| self.instances_at(class)));
        instances.sort();
        instances
    }

    /// Those registered at this very class.
    pub fn instances_at(&self, class: ObjectClassHandle) -> impl Iterator<Item = ObjectInstanceHandle> {
        self.by_class.get(&class).into_iter().flatten().copied()
    }

    pub fn count_at(&self, class: ObjectClassHandle) -> usize {
        self.by_class.get(&class).map_or(0, |instances| instances.len())
    }

    pub fn take_handle(&mut self) -> Result<ObjectInstanceHandle> {
        self.take_handles(1).map(|handles| ObjectInstanceHandle(handles.start))
    }

    fn take_handles(&mut self, count: u32) -> Result<Range<u32>> {
        let start = self.last_handle + 1;
        ensure!(
            start < ObjectInstanceHandle::END,
            RtiInternalError,
            "the object instance handles are used up"
        );
        let end = (start + count).min(ObjectInstanceHandle::END);
        self.last_handle = end - 1;
        Ok(start..end)
    }
}

impl Federation {
    /// Some attributes of an object instance, unless it has gone or the federate no longer knows it.
    pub(super) fn slots_known_by(
        &self,
        federate: FederateHandle,
        object: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
    ) -> Result<Option<Slots>> {
        let known = self.objects.all.get(&object).and_then(|object| object.known_by(federate));
        known.map(|known| self.fdd.defined_slots(known.class, attributes)).transpose()
    }

    pub(super) fn attributes(&self, object: &Object, slots: &Slots) -> List<'static, AttributeHandle> {
        self.fdd.attributes_of(object.class, slots).into()
    }

    pub(super) fn edit_carriage(
        &mut self,
        federate: FederateHandle,
        object: ObjectInstanceHandle,
        change: impl FnOnce(&mut Carriage),
    ) {
        self.reaches.forget_object(object);
        let known = self.objects.all.get_mut(&object).and_then(|object| object.known_by_mut(federate));
        if let Some((known, member)) = known.zip(self.members.get_mut(&federate)) {
            member.declarations.regions.edit(object, &mut known.carriage, change);
        }
    }

    pub(super) fn object_service(
        &mut self,
        caller: FederateHandle,
        call: &Call,
        out: &mut Out,
    ) -> Result<()> {
        match *call {
            Call::ReleaseObjectInstanceName { ref name } => self.names.release(caller, name),
            Call::ReleaseMultipleObjectInstanceNames { ref names } => {
                names.iter().for_each(|name| self.names.release(caller, name));
            }
            Call::LocalDeleteObjectInstance { object } => self.delete_locally(caller, object, out),
            Call::RequestInstanceAttributeValueUpdate { object, ref attributes, ref tag } => {
                if let Some(slots) = self.slots_known_by(caller, object, attributes)? {
                    self.solicit(caller, object, &slots, tag, out);
                }
            }
            Call::RequestClassAttributeValueUpdate { class, ref attributes, ref tag } => {
                let slots = self.fdd.defined_slots(class, attributes)?;
                for object in self.objects.instances_of(&self.fdd, class) {
                    self.solicit(caller, object, &slots, tag, out);
                }
            }
            Call::RequestAttributeTransportationTypeChange { object, ref attributes, transportation } => {
                self.fdd.transportation_name(transportation)?;
                let Some(slots) = self.slots_known_by(caller, object, attributes)? else { return Ok(()) };
                let slots = &slots & self.objects.all[&object].owned_by(caller);
                self.edit_carriage(caller, object, |carriage| {
                    carriage.set_transportation(&slots, transportation)
                });
                let attributes = attributes.clone();
                let confirmation =
                    Callback::ConfirmAttributeTransportationTypeChange { object, attributes, transportation };
                self.tell(caller, out, &confirmation);
            }
            Call::QueryAttributeTransportationType { object, attribute } => {
                if self.slots_known_by(caller, object, &[attribute])?.is_some()
                    && let Some(transportation) = self.transportation_of(object, attribute)
                {
                    let report =
                        Callback::ReportAttributeTransportationType { object, attribute, transportation };
                    self.tell(caller, out, &report);
                }
            }
            Call::RequestInteractionTransportationTypeChange { class, transportation } => {
                self.fdd.defined_interaction(class)?;
                self.fdd.transportation_name(transportation)?;
                self.members[&caller].declarations.interaction_transportations.insert(class, transportation);
                self.tell(
                    caller,
                    out,
                    &Callback::ConfirmInteractionTransportationTypeChange { class, transportation },
                );
            }
            Call::QueryInteractionTransportationType { federate, class } => {
                let sender = self.members.get(&federate);
                let chosen =
                    sender.and_then(|sender| sender.declarations.interaction_transportations.get(&class));
                let transportation = *chosen.unwrap_or(&self.fdd.defined_interaction(class)?.transportation);
                self.tell(
                    caller,
                    out,
                    &Callback::ReportInteractionTransportationType { federate, class, transportation },
                );
            }
            _ => return Err(unserved(call)),
        }
        Ok(())
    }

    fn transportation_of(
        &self,
        object: ObjectInstanceHandle,
        attribute: AttributeHandle,
    ) -> Option<TransportationTypeHandle> {
        let attribute = self.fdd.attribute(attribute)?;
        let owner = self.objects.all[&object].owners().find(|owner| owner.owned.contains(attribute.slot));
        let chosen = owner.and_then(|owner| owner.carriage.as_ref()?.transportations.get(&attribute.slot));
        Some(*chosen.unwrap_or(&attribute.transportation))
    }

    /// Asks the owners of some attributes, other than the requester, for their values (6.20).
    pub(super) fn solicit(
        &mut self,
        requester: FederateHandle,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        tag: &[u8],
        out: &mut Out,
    ) {
        let object = &self.objects.all[&handle];
        for owner in
            object.owners().filter(|owner| owner.federate != requester && owner.owned.intersects(slots))
        {
            let attributes = self.attributes(object, &(slots & &owner.owned));
            let request =
                Callback::ProvideAttributeValueUpdate { object: handle, attributes, tag: tag.into() };
            self.tell(owner.federate, out, &request);
        }
        if object.owned_by(FederateHandle::RTI).intersects(slots) {
            self.provide(handle, slots, out);
        }
    }

    /// The same, for what a subscription would have in scope (9.13).
    pub(super) fn solicit_within(
        &mut self,
        requester: FederateHandle,
        class: ObjectClassHandle,
        within: &Subscription,
        tag: &[u8],
        out: &mut Out,
    ) {
        for object in self.objects.instances_of(&self.fdd, class) {
            let slots = self.scope_within(&self.objects.all[&object], requester, within, false, |_| None);
            self.solicit(requester, object, &slots, tag, out);
        }
    }

    /// A registration that the federate could not make by itself.
    pub(super) fn register(
        &mut self,
        caller: FederateHandle,
        class: ObjectClassHandle,
        name: &Option<String>,
        pairs: &[AttributeRegions],
        out: &mut Out,
    ) -> Result<Answer> {
        let registration = self.check_registration(caller, class, name.as_deref(), pairs)?;
        let member = &mut self.members[&caller];
        let lease_size = (member.lease_size * 2).clamp(LEASE_SIZES.start, LEASE_SIZES.end);
        let needs_lease = member.lease.is_empty();
        let handles = self.objects.take_handles(if needs_lease { lease_size } else { 1 })?;
        let (object, lease) = (ObjectInstanceHandle(handles.start), handles.start + 1..handles.end);
        if needs_lease {
            (member.lease, member.lease_size) = (lease.clone(), lease_size);
        }
        self.add_object(caller, object, class, name.as_deref(), registration, out);
        Ok(Answer::Registered(object, needs_lease.then_some(lease)))
    }

    pub(super) fn register_leased(
        &mut self,
        sender: FederateHandle,
        object: ObjectInstanceHandle,
        class: ObjectClassHandle,
        name: Option<&str>,
        pairs: &[AttributeRegions],
        out: &mut Out,
    ) -> Result<(), Violation> {
        let registration = self.check_registration(sender, class, name, pairs)?;
        if self.members[&sender].lease.next() != Some(object.0) {
            return Err(Violation::Unexpected("an object instance handle that was not leased"));
        }
        self.add_object(sender, object, class, name, registration, out);
        Ok(())
    }

    fn check_registration(
        &self,
        registrar: FederateHandle,
        class: ObjectClassHandle,
        name: Option<&str>,
        pairs: &[AttributeRegions],
    ) -> Result<(Slots, Vec<(RegionHandle, Slots)>)> {
        let registration = self.members[&registrar].declarations.registration(&self.fdd, class, pairs)?;
        name.map_or(Ok(()), |name| self.names.check(registrar, self.members[&registrar].edition, name))?;
        Ok(registration)
    }

    pub(super) fn add_object(
        &mut self,
        registrar: FederateHandle,
        handle: ObjectInstanceHandle,
        class: ObjectClassHandle,
        name: Option<&str>,
        (owned, regions): (Slots, Vec<(RegionHandle, Slots)>),
        out: &mut Out,
    ) {
        let mut known = Known { owned, ..Known::new(registrar, class) };
        if let Some(member) = self.members.get_mut(&registrar) {
            member.declarations.adopt((handle, class), &mut known.carriage, &known.owned, &regions);
        }
        if let Some(name) = name {
            self.names.set_in_use(name, true);
        }
        let name = name.map(Box::from);
        let object = Object {
            class,
            registrar,
            name,
            known: smallvec![known],
            transfers: None,
            advice: None,
            deletions: Vec::new(),
        };
        self.objects.all.insert(handle, object);
        self.objects.by_class.entry(class).or_default().insert(handle);
        self.show(out, |it| it.registered(handle));
        self.refresh(handle, None, out);
    }

    pub(super) fn delete_locally(
        &mut self,
        federate: FederateHandle,
        object: ObjectInstanceHandle,
        out: &mut Out,
    ) {
        out.encode(self.members[&federate].connection, Traffic::Control, wire::FORGOTTEN, &object);
        self.forget(federate, object, out);
    }

    /// Ends a federate's knowledge of an object instance, and with it what it owns and wants there.
    /// If it still subscribes, it discovers the object instance again (6.16).
    pub(super) fn forget(&mut self, federate: FederateHandle, handle: ObjectInstanceHandle, out: &mut Out) {
        let Some(object) = self.objects.all.get_mut(&handle) else { return };
        let Some(index) = object.known.iter().position(|known| known.federate == federate) else { return };
        // Nobody could ever discover an orphan (6.1.6).
        if object.known.len() == 1 {
            return self.remove_object(handle, out);
        }
        object.withdraw(federate);
        let owned = object.known[index].owned.clone();
        object.note_former_owner(federate, &owned);
        self.abandon(federate, handle, &owned, &[]);
        let known = self.objects.all[&handle].known.remove(index);
        self.detach(handle, &known);
        self.refresh(handle, None, out);
    }

    pub(super) fn remove_object(&mut self, handle: ObjectInstanceHandle, out: &mut Out) {
        self.show(out, |it| it.removed(handle));
        let Some(object) = self.objects.all.swap_remove(&handle) else { return };
        self.objects.by_class[&object.class].remove(&handle);
        if let Some(name) = &object.name {
            self.names.set_in_use(name, false);
        }
        object.known.iter().for_each(|known| self.detach(handle, known));
    }

    fn detach(&mut self, handle: ObjectInstanceHandle, known: &Known) {
        self.reaches.forget_object(handle);
        if let Some(member) = self.members.get_mut(&known.federate) {
            member.declarations.regions.detach(handle, known.carriage.as_deref());
            member.throttled.swap_remove(&handle);
        }
    }
}
