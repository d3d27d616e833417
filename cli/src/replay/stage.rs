//! Sending each message as it was sent: with its order type, transportation and regions.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use partita::inspection::{Sent, Subject};
use partita::model::Fdd;
use partita::{
    AttributeHandle, AttributeRegions, Callback, ConveyedRegion, Error, ErrorKind, InteractionClassHandle,
    IntoOwned, ObjectClassHandle, ObjectInstanceHandle, OrderType, RegionHandle, Tag, Time,
    TransportationTypeHandle, Values,
};
use rustc_hash::FxHashMap;

use super::member::Member;
use super::survey::{Survey, is_management};
use crate::recording::Translation;
use crate::terminal;

/// Its object instances and regions have their recorded handles, and all else the live model's.
pub struct Message<'a> {
    pub subject: Subject,
    values: Values<'a, u32>,
    tag: Tag<'a>,
    pub time: Option<Time>,
    pub is_ordered: bool,
    transportation: TransportationTypeHandle,
    regions: Vec<ConveyedRegion>,
}

pub struct Stage {
    pub member: Member,
    pub sent: u64,
    fdd: Arc<Fdd>,
    objects: FxHashMap<ObjectInstanceHandle, Object>,
    interactions: FxHashMap<InteractionClassHandle, Carriage>,
    /// The live counterpart of each recorded region, with its present ranges.
    regions: FxHashMap<RegionHandle, ConveyedRegion>,
}

struct Object {
    live: ObjectInstanceHandle,
    /// No deletion has been admitted.
    is_alive: bool,
    is_deleted: bool,
    /// A later object instance takes its name.
    is_name_reused: bool,
    /// Of its messages in timestamp order.
    latest: Option<Time>,
    carriages: FxHashMap<AttributeHandle, Carriage>,
}

/// How an attribute or an interaction class is sent now.
struct Carriage {
    order: OrderType,
    transportation: TransportationTypeHandle,
    regions: Vec<RegionHandle>,
}

impl Stage {
    pub fn new(member: Member, fdd: Arc<Fdd>) -> Self {
        let (objects, interactions, regions) = Default::default();
        Self { member, sent: 0, fdd, objects, interactions, regions }
    }

    /// Does all that may be refused, before anything is sent.
    pub fn prepare(&mut self, survey: &Survey, live: &Translation) -> Result<()> {
        if let Some((_, first)) = survey.floors.first() {
            self.member.regulate(first)?;
        }
        let names = Vec::from_iter(survey.names.keys().filter(|name| !is_generated(name)).cloned());
        if !names.is_empty() {
            let mut left = names.len();
            self.member.rti.reserve_multiple_object_instance_names(names)?;
            self.member.await_callback(|callback| match callback {
                Callback::MultipleObjectInstanceNameReservationFailed { names } => {
                    bail!(
                        "the name {:?} is in use in the federation execution",
                        names.first().map_or("", String::as_str)
                    )
                }
                Callback::MultipleObjectInstanceNameReservationSucceeded { names } => {
                    left = left.saturating_sub(names.len());
                    Ok((left == 0).then_some(()))
                }
                _ => Ok(None),
            })?;
        }
        let (rti, publications) = (&self.member.rti, &survey.publications);
        for (&class, attributes) in &publications.attributes {
            let attributes = attributes.iter().chain([&AttributeHandle::PRIVILEGE_TO_DELETE]);
            let attributes =
                attributes.map(|&attribute| live.attributes.get(attribute)).collect::<Result<Vec<_>>>()?;
            rti.publish_object_class_attributes(live.object_classes.get(class)?, attributes)?;
        }
        for &class in &publications.interactions {
            rti.publish_interaction_class(live.interaction_classes.get(class)?)?;
        }
        for &(target, class) in &publications.directed {
            let (target, class) = (live.object_classes.get(target)?, live.interaction_classes.get(class)?);
            rti.publish_object_class_directed_interactions(target, &[class])?;
        }
        Ok(())
    }

    pub fn register(
        &mut self,
        recorded: ObjectInstanceHandle,
        class: ObjectClassHandle,
        name: String,
        is_name_reused: bool,
    ) -> Result<()> {
        let mut has_told = false;
        let live = loop {
            match self
                .member
                .rti
                .register_object_instance(class, Some(name.clone()).filter(|it| !is_generated(it)))
            {
                // A timestamped deletion frees the name only when everyone has reached its time.
                Err(error) if error.kind() == ErrorKind::ObjectInstanceNameInUse => {
                    if !std::mem::replace(&mut has_told, true) {
                        terminal::note(format_args!("waiting for everyone to see the deletion of {name}"));
                    }
                    self.member.pause(Duration::from_millis(10))?;
                }
                registered => break registered?,
            }
        };
        let carriages = FxHashMap::default();
        let object =
            Object { live, is_alive: true, is_deleted: false, is_name_reused, latest: None, carriages };
        self.objects.insert(recorded, object);
        Ok(())
    }

    pub fn is_alive(&self, object: ObjectInstanceHandle) -> bool {
        self.objects.get(&object).is_some_and(|object| object.is_alive)
    }

    /// Each message comes here first, in the recorded order. A replay may run ahead of a constrained federate as
    /// the recorded senders did not, and a deletion in receive order would then overtake the object's
    /// timestamped updates, so it gets the last one's timestamp.
    pub fn admit(&mut self, message: &mut Message<'_>) {
        let Some(object) = message.object().and_then(|object| self.objects.get_mut(&object)) else { return };
        if message.is_ordered && message.time > object.latest {
            object.latest.clone_from(&message.time);
        }
        if let Subject::Delete(_) = message.subject {
            object.is_alive = false;
            if !message.is_ordered && !object.is_name_reused && object.latest.is_some() {
                (message.is_ordered, message.time) =
                    (true, object.latest.clone().max(self.member.time.clone()));
            }
        }
    }

    pub fn send(&mut self, message: Message<'_>) -> Result<()> {
        self.sent += u64::from(self.try_send(message)?);
        Ok(())
    }

    /// Deletes the object instances that are left, and resigns.
    pub fn leave(mut self) -> Result<()> {
        let mut left =
            Vec::from_iter(self.objects.iter().filter(|(_, it)| !it.is_deleted).map(|(&handle, _)| handle));
        left.sort_unstable();
        let deleted = left.into_iter().try_for_each(|object| {
            let mut deletion = Message::deletion(object);
            self.objects.entry(object).and_modify(|object| object.is_name_reused = false);
            self.admit(&mut deletion);
            self.try_send(deletion).map(drop)
        });
        deleted.and(self.member.leave())
    }

    /// False for a message that is not replayed, or whose object instance is gone.
    fn try_send(&mut self, message: Message<'_>) -> Result<bool> {
        let regions = message.regions.iter().map(|region| self.region(region)).collect::<Result<Vec<_>>>()?;
        let (tag, time) = (&*message.tag, message.time.clone());
        let live = |object| self.objects.get(&object).map(|object| object.live);
        let outcome = match message.subject {
            Subject::Update(recorded) | Subject::Delete(recorded) => {
                let Some(object) = live(recorded) else { return Ok(false) };
                let values: Vec<(AttributeHandle, _)> = pairs(&message.values);
                let is_deletion = message.subject == Subject::Delete(recorded);
                let privilege = is_deletion.then_some(AttributeHandle::PRIVILEGE_TO_DELETE);
                let mut attributes = values.iter().map(|(attribute, _)| *attribute).chain(privilege);
                let carried =
                    attributes.try_for_each(|it| self.carry_attribute(recorded, it, &message, &regions));
                self.objects.entry(recorded).and_modify(|object| object.is_deleted |= is_deletion);
                carried.and_then(|()| match is_deletion {
                    true => Ok(self.member.rti.delete_object_instance(object, tag, time)?),
                    false => Ok(self.member.rti.update_attribute_values(object, &values[..], tag, time)?),
                })
            }
            Subject::Interaction(class) if is_management(&self.fdd, class) => return Ok(false),
            Subject::Interaction(class) => {
                self.carry_interaction(class, &message)?;
                let (rti, values) = (&self.member.rti, pairs(&message.values));
                Ok(match regions.is_empty() {
                    true => rti.send_interaction(class, &values[..], tag, time)?,
                    false => rti.send_interaction_with_regions(class, &values[..], regions, tag, time)?,
                })
            }
            Subject::Directed(class, recorded) => {
                let Some(object) = live(recorded) else { return Ok(false) };
                self.carry_interaction(class, &message)?;
                let values = pairs(&message.values);
                self.member
                    .rti
                    .send_directed_interaction(class, object, &values[..], tag, time)
                    .map_err(Into::into)
            }
        };
        // One recorded federate may have sent it while another's deletion was on its way.
        let is_late = |error: &anyhow::Error| match (message.subject, error.downcast_ref().map(Error::kind)) {
            (_, Some(ErrorKind::ObjectInstanceNotKnown)) => true,
            (Subject::Update(object), Some(ErrorKind::InvalidLogicalTime)) => {
                self.objects[&object].is_deleted
            }
            _ => false,
        };
        match outcome {
            Err(error) if is_late(&error) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    fn carry_attribute(
        &mut self,
        recorded: ObjectInstanceHandle,
        attribute: AttributeHandle,
        message: &Message<'_>,
        regions: &[RegionHandle],
    ) -> Result<()> {
        let (Some(object), Some(row)) = (self.objects.get_mut(&recorded), self.fdd.attribute(attribute))
        else {
            return Ok(());
        };
        let (live, attributes) = (object.live, [attribute]);
        let carriage =
            object.carriages.entry(attribute).or_insert(Carriage::new(row.order, row.transportation));
        if let Some(order) = carriage.change_order(message) {
            self.member.rti.change_attribute_order_type(live, &attributes, order)?;
        }
        if let Subject::Delete(_) = message.subject {
            return Ok(());
        }
        if let Some(transportation) = carriage.change_transportation(message) {
            self.member.rti.request_attribute_transportation_type_change(
                live,
                &attributes,
                transportation,
            )?;
            self.member.await_named("ConfirmAttributeTransportationTypeChange")?;
        }
        if carriage.regions != regions {
            let missing_from = |these: &[RegionHandle], others: &[RegionHandle]| {
                let regions = Vec::from_iter(these.iter().filter(|region| !others.contains(region)).copied());
                (!regions.is_empty())
                    .then(|| vec![AttributeRegions { attributes: attributes.into(), regions }])
            };
            if let Some(new) = missing_from(regions, &carriage.regions) {
                self.member.rti.associate_regions_for_updates(live, new)?;
            }
            if let Some(old) = missing_from(&carriage.regions, regions) {
                self.member.rti.unassociate_regions_for_updates(live, old)?;
            }
            carriage.regions = regions.into();
        }
        Ok(())
    }

    fn carry_interaction(&mut self, class: InteractionClassHandle, message: &Message<'_>) -> Result<()> {
        let Some(row) = self.fdd.interaction_class(class) else { return Ok(()) };
        let carriage = self.interactions.entry(class).or_insert(Carriage::new(row.order, row.transportation));
        if let Some(order) = carriage.change_order(message) {
            self.member.rti.change_interaction_order_type(class, order)?;
        }
        if let Some(transportation) = carriage.change_transportation(message) {
            self.member.rti.request_interaction_transportation_type_change(class, transportation)?;
            self.member.await_named("ConfirmInteractionTransportationTypeChange")?;
        }
        Ok(())
    }

    /// The live region, with the ranges that the recorded one has now.
    fn region(&mut self, recorded: &ConveyedRegion) -> Result<RegionHandle> {
        let rti = &self.member.rti;
        let dimensions = |region: &ConveyedRegion| Vec::from_iter(region.ranges.iter().map(|range| range.0));
        let live = match self.regions.entry(recorded.handle) {
            Entry::Occupied(live) if dimensions(live.get()) == dimensions(recorded) => live.into_mut(),
            entry => {
                let new =
                    ConveyedRegion { handle: rti.create_region(dimensions(recorded))?, ranges: Vec::new() };
                entry.insert_entry(new).into_mut()
            }
        };
        if live.ranges != recorded.ranges {
            for &(dimension, bounds) in &recorded.ranges {
                rti.set_range_bounds(live.handle, dimension, bounds)?;
            }
            rti.commit_region_modifications(&[live.handle])?;
            live.ranges.clone_from(&recorded.ranges);
        }
        Ok(live.handle)
    }
}

/// Only the RTI gives such names.
fn is_generated(name: &str) -> bool {
    name.starts_with("HLA")
}

fn pairs<'a, H: From<u32>>(values: &'a Values<'_, u32>) -> Vec<(H, &'a [u8])> {
    values.iter().map(|(handle, value)| (handle.into(), value)).collect()
}

impl Carriage {
    fn new(order: OrderType, transportation: TransportationTypeHandle) -> Self {
        Self { order, transportation, regions: Vec::new() }
    }

    /// The order type, if it must change. Without a timestamp it makes no difference.
    fn change_order(&mut self, message: &Message<'_>) -> Option<OrderType> {
        let order = if message.is_ordered { OrderType::TimeStamp } else { OrderType::Receive };
        (message.time.is_some() && std::mem::replace(&mut self.order, order) != order).then_some(order)
    }

    fn change_transportation(&mut self, message: &Message<'_>) -> Option<TransportationTypeHandle> {
        let new = message.transportation;
        (std::mem::replace(&mut self.transportation, new) != new).then_some(new)
    }
}

impl Message<'_> {
    pub fn deletion(object: ObjectInstanceHandle) -> Self {
        Self {
            subject: Subject::Delete(object),
            values: Values::default(),
            tag: Tag::default(),
            time: None,
            is_ordered: false,
            transportation: TransportationTypeHandle::RELIABLE,
            regions: Vec::new(),
        }
    }

    pub fn object(&self) -> Option<ObjectInstanceHandle> {
        match self.subject {
            Subject::Update(object) | Subject::Directed(_, object) | Subject::Delete(object) => Some(object),
            Subject::Interaction(_) => None,
        }
    }

    pub fn into_owned(self) -> Message<'static> {
        let Self { subject, values, tag, time, is_ordered, transportation, regions } = self;
        let (values, tag) = (values.into_owned(), Cow::Owned(tag.into()));
        Message { subject, values, tag, time, is_ordered, transportation, regions }
    }
}

impl<'a> From<Sent<'a>> for Message<'a> {
    fn from(sent: Sent<'a>) -> Self {
        let Sent { subject, values, tag, time, retraction, transportation, regions, .. } = sent;
        Self {
            subject,
            values,
            tag: tag.into(),
            time,
            is_ordered: retraction.is_some(),
            transportation,
            regions,
        }
    }
}
