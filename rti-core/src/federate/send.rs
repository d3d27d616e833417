//! Sending messages: updates, interactions and deletions (6.10, 6.12, 6.14, 9.12).

use smallvec::SmallVec;

use super::member::Target;
use super::objects::Object;
use super::{Member, Outbox, Step, check_size};
use crate::model::{Attribute, Fdd, Slots};
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::message::{Header, Kind};
use crate::protocol::*;

/// What the values of one passel have in common (6.1.11). Their regions are compared apart.
#[derive(Clone, Copy, PartialEq)]
struct Passel {
    in_timestamp_order: bool,
    transportation: TransportationTypeHandle,
}

impl Member {
    #[inline]
    pub(super) fn update(
        &mut self,
        object: ObjectInstanceHandle,
        values: &Values<AttributeHandle>,
        tag: &[u8],
        time: Option<&Time>,
        outbox: &mut Outbox,
    ) -> Result<Step> {
        let (fdd, known) = (&*self.fdd, self.known(object)?);
        let may_order = time.is_some() && self.temporal.is_regulating();
        // Each passel, with the slot of its first attribute.
        let mut passels = SmallVec::<[(Passel, u32); 4]>::new();
        let find = |passels: &[(Passel, u32)], passel, slot| {
            passels.iter().position(|&(other, first)| other == passel && known.shares_regions(first, slot))
        };
        for (handle, _) in values.iter() {
            let attribute = owned_attribute(fdd, object, known, handle)?;
            let passel = known.passel(attribute, may_order);
            if find(&passels, passel, attribute.slot).is_none() {
                passels.push((passel, attribute.slot));
            }
        }
        let is_ordered = passels.iter().any(|(passel, _)| passel.in_timestamp_order);
        let time = self.admit_send(time, is_ordered, tag.len() + values.packed_size())?;
        if let Some((time, end)) = time.as_ref().filter(|_| is_ordered).zip(self.deletions.time_of(object)) {
            let name = known.name(object);
            ensure!(
                time <= end,
                InvalidLogicalTime,
                "the timestamp is {time}, but {name} is deleted at {end}"
            );
        }
        for (index, &(passel, _)) in passels.iter().enumerate() {
            let belongs = |&(handle, _): &(AttributeHandle, &[u8])| {
                let position = |it: &Attribute| find(&passels, known.passel(it, may_order), it.slot);
                fdd.attribute(handle).and_then(position) == Some(index)
            };
            let header = self.header(Kind::Update, passel).about(object, InteractionClassHandle(0));
            if passels.len() == 1 {
                outbox.message(header, time.as_ref(), None, tag, values);
            } else {
                outbox
                    .frame(|out| header.write(out, time.as_ref(), None, tag, values.iter().filter(belongs)));
            }
        }
        let (class, was_updated) = (known.registered_class, known.is_updated.replace(true));
        self.tally.updates += 1;
        if !was_updated {
            self.tally.updated.add(mom::INSTANCES, class);
        }
        for (index, (passel, _)) in passels.iter().enumerate() {
            if passels[..index].iter().all(|(other, _)| other.transportation != passel.transportation) {
                self.tally.updates_sent.add(passel.transportation, class);
            }
        }
        Step::done(self.count_sent(is_ordered))
    }

    #[inline]
    pub(super) fn interact(
        &mut self,
        class: InteractionClassHandle,
        target: Target,
        values: &Values<ParameterHandle>,
        tag: &[u8],
        time: Option<&Time>,
        outbox: &mut Outbox,
    ) -> Result<Step> {
        let (fdd, declarations) = (&*self.fdd, &self.declarations);
        let defined = fdd.defined_interaction(class)?;
        if let Some((parameter, _)) =
            values.iter().find(|&(parameter, _)| !fdd.has_parameter(class, parameter))
        {
            // HLA 1.3 lists its exceptions in this order.
            if self.edition == Edition::Hla13 {
                declarations.require_published_interaction(fdd, class)?;
            }
            return Err(fdd.undefined_parameter(class, parameter));
        }
        let (mut kind, mut object, mut regions) = (Kind::Interaction, ObjectInstanceHandle(0), None);
        if let Target::Object(target) = target {
            let known_class = self.known(target)?.class;
            ensure!(
                fdd.object_lineage(known_class)
                    .any(|at| declarations.published_directed.contains(&(at, class))),
                InteractionClassNotPublished,
                "{} is not published as a directed interaction of {}",
                defined.name,
                fdd.class_name(known_class)
            );
            (kind, object) = (Kind::Directed, target);
        } else {
            declarations.require_published_interaction(fdd, class)?;
        }
        if let Target::Regions(handles) = target {
            declarations.regions.check(fdd, handles, &defined.dimensions, &defined.name)?;
            let handles: Set<_> = handles.iter().copied().collect();
            regions = Some(
                handles.into_iter().map(|handle| ConveyedRegion { handle, ranges: Vec::new() }).collect(),
            );
        }
        let order = *declarations.interaction_orders.get(&class).unwrap_or(&defined.order);
        let passel = Passel {
            in_timestamp_order: order == OrderType::TimeStamp
                && time.is_some()
                && self.temporal.is_regulating(),
            transportation: *declarations
                .interaction_transportations
                .get(&class)
                .unwrap_or(&defined.transportation),
        };
        let time = self.admit_send(time, passel.in_timestamp_order, tag.len() + values.packed_size())?;
        let header = self.header(kind, passel).about(object, class);
        outbox.message(header, time.as_ref(), regions, tag, values);
        let tally = &mut self.tally;
        let sent =
            if kind == Kind::Directed { &mut tally.directed_sent } else { &mut tally.interactions_sent };
        sent.add(passel.transportation, class);
        Step::done(self.count_sent(passel.in_timestamp_order))
    }

    pub(super) fn delete(
        &mut self,
        object: ObjectInstanceHandle,
        tag: &[u8],
        time: Option<&Time>,
        outbox: &mut Outbox,
    ) -> Result<Step> {
        let known = self.known(object)?;
        ensure!(
            known.owned.contains(FIRST_SLOT),
            DeletePrivilegeNotHeld,
            "the federate does not own HLAprivilegeToDeleteObject of {}",
            known.name(object)
        );
        let privilege = owned_attribute(&self.fdd, object, known, AttributeHandle::PRIVILEGE_TO_DELETE)?;
        let passel = Passel {
            transportation: TransportationTypeHandle::RELIABLE,
            ..known.passel(privilege, time.is_some() && self.temporal.is_regulating())
        };
        let time = self.admit_send(time, passel.in_timestamp_order, tag.len())?;
        let header = self.header(Kind::Delete, passel).about(object, InteractionClassHandle(0));
        outbox.frame(|out| header.write(out, time.as_ref(), None, tag, std::iter::empty::<(u32, &[u8])>()));
        self.tally.deleted += 1;
        let retraction = self.count_sent(passel.in_timestamp_order);
        match retraction.zip(time) {
            Some((retraction, time)) => self.deletions.add(object, time, retraction.serial()),
            None => drop(self.forget(object)),
        }
        self.expire_deletions(outbox);
        Step::done(retraction)
    }

    #[inline]
    fn admit_send(&self, time: Option<&Time>, is_ordered: bool, bytes: usize) -> Result<Option<Time>> {
        check_size(bytes)?;
        let Some(time) = time else { return Ok(None) };
        let time = self.timeline.admit(time)?;
        if is_ordered {
            self.temporal.check_timestamp(&time)?;
        }
        Ok(Some(time))
    }

    #[inline]
    fn header(&self, kind: Kind, passel: Passel) -> Header {
        let mut header = Header::new(kind, self.handle, passel.transportation);
        if passel.in_timestamp_order {
            header.serial = (self.last_retraction + 1).into();
        }
        header
    }

    #[inline]
    fn count_sent(&mut self, is_ordered: bool) -> Option<MessageRetractionHandle> {
        self.last_retraction += u64::from(is_ordered);
        is_ordered.then(|| MessageRetractionHandle::new(self.handle, self.last_retraction))
    }
}

#[inline]
fn owned_attribute<'f>(
    fdd: &'f Fdd,
    object: ObjectInstanceHandle,
    known: &Object,
    handle: AttributeHandle,
) -> Result<&'f Attribute> {
    let slot = fdd.defined_slot(known.class, handle)?;
    let attribute = fdd.attribute(handle).filter(|_| known.owned.contains(slot));
    attribute.ok_or_else(|| known.not_owned(fdd, object, &Slots::one(slot)))
}

impl Object {
    #[inline]
    fn passel(&self, attribute: &Attribute, may_order: bool) -> Passel {
        let (mut order, mut transportation) = (attribute.order, attribute.transportation);
        if let Some(carriage) = &self.carriage {
            order = *carriage.orders.get(&attribute.slot).unwrap_or(&order);
            transportation = *carriage.transportations.get(&attribute.slot).unwrap_or(&transportation);
        }
        Passel { in_timestamp_order: may_order && order == OrderType::TimeStamp, transportation }
    }

    #[inline]
    fn shares_regions(&self, slot: u32, other: u32) -> bool {
        self.carriage.as_ref().is_none_or(|carriage| carriage.regions.are_alike(slot, other))
    }
}
