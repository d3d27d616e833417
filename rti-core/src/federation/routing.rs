//! Passing updates, interactions and deletions on to those who should get them (6.10 to 6.15).

use std::sync::Arc;
use std::time::Duration;

use super::deletion::Deletion;
use super::host::Traffic;
use super::objects::Known;
use super::overlap::{overlaps, realized};
use super::queue::{Queued, Spares, Stamp};
use super::regions::specification;
use super::retraction::Receivers;
use super::{Federation, Member, Out};
use crate::model::{Fdd, Slots};
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::message::{Header, Kind, Message};
use crate::protocol::regions::Ranges;
use crate::protocol::*;

/// How large a buffer may stay after the message that needed it.
const KEPT_BYTES: usize = 1 << 20;

/// For each interaction class that has been sent, its subscribers.
#[derive(Default)]
pub(super) struct Routes(Map<InteractionClassHandle, Vec<Route>>);

struct Route {
    /// The subscriber's place among the members.
    index: usize,
    /// It subscribes only with regions.
    is_regional: bool,
}

impl Routes {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Memory that one message leaves for the next.
#[derive(Default)]
pub(super) struct Buffers {
    pub spares: Spares,
    /// A message's version for one receiver.
    version: Vec<u8>,
    /// Its update regions as they are now, if it was sent in timestamp order.
    regions: Vec<Ranges>,
}

/// One message on its way to its receivers.
struct Post<'a> {
    message: &'a Message<'a>,
    time: Option<Time>,
    traffic: Traffic,
    /// Present if it was sent in timestamp order.
    stamp: Option<Stamp>,
    /// The copy that timestamp-order queues share.
    shared: Option<Arc<Queued>>,
    receivers: Receivers,
}

/// What one receiver gets of a message.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    Whole,
    /// What [`Post::version`] last wrote.
    Own,
}

impl Post<'_> {
    /// Sends or queues the message, or a version of it for this receiver alone.
    #[inline]
    fn to(
        &mut self,
        (receiver, member): (FederateHandle, &mut Member),
        version: Version,
        buffers: &mut Buffers,
        out: &mut Out,
    ) {
        let frame = if version == Version::Own { &buffers.version } else { self.message.frame };
        let Some(stamp) = &self.stamp else { return out.send(member.connection, frame, self.traffic) };
        self.receivers.push(receiver);
        if !member.temporal.is_constrained() {
            return out.send(member.connection, frame, self.traffic);
        }
        if !out.host.withhold(member.connection, member.queue.bytes(), self.traffic) {
            return;
        }
        let mut copy = || buffers.spares.make(stamp, frame, &buffers.regions);
        member.queue.insert(match version {
            Version::Whole => self.shared.get_or_insert_with(copy).clone(),
            Version::Own => copy(),
        });
    }

    #[inline]
    fn is_queued_for(&self, member: &Member) -> bool {
        self.stamp.is_some() && member.temporal.is_constrained()
    }

    /// The message with some of its values, and with the regions that it is conveyed with.
    fn version(
        &self,
        regions: Option<Vec<ConveyedRegion>>,
        keep: impl Fn(u32) -> bool,
        buffers: &mut Buffers,
    ) -> Version {
        let (message, values) = (self.message, self.message.values::<u32>());
        let kept = values.iter().filter(|&(handle, _)| keep(handle));
        buffers.version.clear();
        buffers.version.shrink_to(message.frame.len().max(KEPT_BYTES));
        message.header.write(&mut buffers.version, self.time.as_ref(), regions, message.tag, kept);
        Version::Own
    }
}

impl Federation {
    #[inline]
    pub(super) fn route(
        &mut self,
        sender: FederateHandle,
        message: &Message,
        out: &mut Out,
    ) -> Result<(), Violation> {
        let (header, extra) = (message.header, message.extra()?);
        if header.producer() != sender || header.in_timestamp_order != 0 {
            return Err(Violation::Unexpected("a header that only the executive may write"));
        }
        let transportation = self.fdd.transportation(header.transportation()).ok_or(Violation::Malformed)?;
        let traffic = if transportation.reliable { Traffic::Reliable } else { Traffic::BestEffort };
        let time = message.time(&extra)?.map(|time| self.timeline.admit(&time)).transpose()?;
        let stamp = (header.serial != 0)
            .then(|| self.stamp(sender, header.serial.get(), time.as_ref()))
            .transpose()?;
        if self.is_watched() {
            self.show_message(message, out);
        }
        let mut post = Post { message, time, traffic, stamp, shared: None, receivers: Receivers::new() };
        if post.stamp.is_some() {
            post.receivers = self.members[&sender].sent.spare_receivers();
            self.buffers.regions.clear();
        }
        match message.kind {
            Kind::Update => self.route_update(&mut post, out)?,
            Kind::Interaction => self.route_interaction(&mut post, extra.regions, out)?,
            Kind::Directed => self.route_directed(&mut post, out)?,
            Kind::Delete => self.route_deletion(&mut post, out),
        }
        if let Some(stamp) = post.stamp {
            let Member { sent, temporal, .. } = &mut self.members[&sender];
            sent.record(stamp, post.receivers, temporal);
            self.time_has_changed = true;
        }
        if message.kind == Kind::Interaction && self.mom.subscribes_to(header.class()) {
            self.withdraw_routes(out);
            self.hear(sender, message, out);
        }
        Ok(())
    }

    #[inline]
    fn route_update(&mut self, post: &mut Post, out: &mut Out) -> Result<(), Violation> {
        let (fdd, message, handle) = (&*self.fdd, post.message, post.message.header.object());
        // The object may have been deleted, or taken from the sender, while this was on its way.
        let Some(object) = self.objects.all.get(&handle) else { return Ok(()) };
        let Some(sender) = object.known_by(message.header.producer()) else { return Ok(()) };
        let slot = |attribute| fdd.slot(object.class, AttributeHandle(attribute));
        let mut sent = Slots::EMPTY;
        message.check_values(|attribute| slot(attribute).map(|slot| sent.insert(slot)).is_some())?;
        let is_owner = sent.is_subset(&sender.owned);
        if let Some(carriage) = sender.carriage.as_ref().filter(|_| post.stamp.is_some()) {
            let regions = sent.iter().take(1).flat_map(|slot| carriage.regions_of(slot));
            copy_ranges(&self.members, regions, &mut self.buffers.regions);
        }

        for known in object.known.iter().filter(|known| known.federate != sender.federate) {
            let delays = self.switches.delay_subscription_evaluation;
            if !delays && !sent.intersects(&known.scope) {
                continue;
            }
            let Some(member) = self.members.get_mut(&known.federate) else { continue };
            let conveys = member.switches.convey_region_designator_sets && sender.carriage.is_some();
            if is_owner && !conveys && post.traffic == Traffic::Reliable && sent.is_subset(&known.scope) {
                post.to((known.federate, member), Version::Whole, &mut self.buffers, out);
                continue;
            }
            let mut slots = &sent & &known.scope;
            if delays && post.is_queued_for(member) {
                slots = sent.clone();
            } else if delays {
                slots |= &(&sent - member.declarations.subscribed_slots(known.class));
            }
            let mut slots = &slots & &sender.owned;
            if post.traffic == Traffic::BestEffort {
                member.reduce_rate(fdd, (handle, known.class), &mut slots, out);
            }
            let Some(first) = slots.iter().next() else { continue };
            let regions =
                conveys.then(|| self.update_regions(sender, first)).filter(|regions| !regions.is_empty());
            let keep = |attribute| slot(attribute).is_some_and(|slot| slots.contains(slot));
            let is_whole = regions.is_none() && slots == sent;
            let version =
                if is_whole { Version::Whole } else { post.version(regions, keep, &mut self.buffers) };
            post.to((known.federate, &mut self.members[&known.federate]), version, &mut self.buffers, out);
        }
        Ok(())
    }

    /// The realizations of the regions with which an owner updates one attribute.
    pub(super) fn update_regions(&self, owner: &Known, slot: u32) -> Vec<ConveyedRegion> {
        let attribute = self.fdd.object_class(owner.class).and_then(|class| class.attribute_at(slot));
        let available = self.fdd.attribute_dimensions(owner.class, attribute.unwrap_or_default());
        self.realize(owner.carriage.iter().flat_map(|carriage| carriage.regions_of(slot)), &available)
    }

    pub(super) fn realize(
        &self,
        regions: impl Iterator<Item = RegionHandle>,
        available: &[DimensionHandle],
    ) -> Vec<ConveyedRegion> {
        let realize = |handle| {
            let ranges = self.ranges(handle)?;
            let range =
                |&dimension: &DimensionHandle| Some((dimension, realized(&self.fdd, ranges, dimension)?));
            Some(ConveyedRegion { handle, ranges: available.iter().filter_map(range).collect() })
        };
        regions.filter_map(realize).collect()
    }

    #[inline]
    fn route_interaction(
        &mut self,
        post: &mut Post,
        regions: Option<Vec<ConveyedRegion>>,
        out: &mut Out,
    ) -> Result<(), Violation> {
        let (class, sender) = (post.message.header.class(), post.message.header.producer());
        post.message.check_values(|parameter| self.fdd.has_parameter(class, ParameterHandle(parameter)))?;
        if let Some(member) = self.members.get(&sender) {
            member.declarations.require_published_interaction(&self.fdd, class)?;
            regions
                .iter()
                .flatten()
                .try_for_each(|region| member.declarations.regions.ranges(region.handle).map(drop))?;
        }
        match &regions {
            Some(regions) if regions.is_empty() => return Ok(()),
            Some(regions) if post.stamp.is_some() => {
                let regions = regions.iter().map(|region| region.handle);
                copy_ranges(&self.members, regions, &mut self.buffers.regions);
            }
            _ => {}
        }
        let routes = match self.routes.0.get_index_of(&class) {
            Some(routes) => routes,
            None => self.routes.0.insert_full(class, self.find_routes(class)).0,
        };
        for route in 0..self.routes.0[routes].len() {
            let Route { index, is_regional } = self.routes.0[routes][route];
            let mut version = Version::Whole;
            if regions.is_some() || is_regional {
                let member = &self.members[index];
                let is_delayed = self.switches.delay_subscription_evaluation && post.is_queued_for(member);
                let reaches = |update| self.interaction_reaches(class, update, member);
                let overlaps = match &regions {
                    Some(regions) => regions.iter().any(|region| reaches(self.ranges(region.handle))),
                    None => reaches(None),
                };
                if !overlaps && !is_delayed {
                    continue;
                }
                if let Some(regions) =
                    regions.as_ref().filter(|_| member.switches.convey_region_designator_sets)
                {
                    let available = &self.fdd.defined_interaction(class)?.dimensions;
                    let conveyed = self.realize(regions.iter().map(|region| region.handle), available);
                    version = post.version(Some(conveyed), |_| true, &mut self.buffers);
                }
            }
            if let Some((&receiver, member)) =
                self.members.get_index_mut(index).filter(|(it, _)| **it != sender)
            {
                post.to((receiver, member), version, &mut self.buffers, out);
            }
        }
        Ok(())
    }

    fn find_routes(&self, class: InteractionClassHandle) -> Vec<Route> {
        let route =
            |(index, member): (usize, &Member)| match member.declarations.received_class(&self.fdd, class) {
                Some(received) => {
                    let is_regional =
                        member.declarations.subscribed_interactions[&received].default.slots.is_empty();
                    Some(Route { index, is_regional })
                }
                None => {
                    self.switches.delay_subscription_evaluation.then_some(Route { index, is_regional: false })
                }
            };
        self.members.values().enumerate().filter_map(route).collect()
    }

    /// Whether an interaction that is sent with one region, or with the default region, reaches a member.
    pub(super) fn interaction_reaches(
        &self,
        sent: InteractionClassHandle,
        update: Option<&Ranges>,
        member: &Member,
    ) -> bool {
        let (fdd, declarations) = (&*self.fdd, &member.declarations);
        // Without a subscription, its evaluation is being delayed.
        let Some(received) = declarations.received_class(fdd, sent) else { return true };
        let available = fdd.interaction_class(sent).map_or(&[][..], |class| &class.dimensions);
        let test = |update: Option<&Ranges>, region: Option<&Ranges>, slots: Slots| {
            let is_default = update.is_none() && region.is_some_and(|ranges| !ranges.is_empty());
            if is_default || overlaps(fdd, update, region, available) { slots } else { Slots::EMPTY }
        };
        let (whole, subscription) =
            (Slots::one(FIRST_SLOT), &declarations.subscribed_interactions[&received]);
        !self.matches(update, &whole, subscription, false, &test).is_empty()
    }

    fn route_directed(&mut self, post: &mut Post, out: &mut Out) -> Result<(), Violation> {
        let (fdd, header) = (&*self.fdd, post.message.header);
        fdd.defined_interaction(header.class())?;
        post.message
            .check_values(|parameter| fdd.has_parameter(header.class(), ParameterHandle(parameter)))?;
        let Some(object) = self.objects.all.get(&header.object()) else { return Ok(()) };
        for known in object.known.iter().filter(|known| known.federate != header.producer()) {
            let Some(member) = self.members.get_mut(&known.federate) else { continue };
            let received =
                member.declarations.directed_class(fdd, header.class(), known.class, !known.owned.is_empty());
            if received.is_some() || self.switches.delay_subscription_evaluation {
                post.to((known.federate, member), Version::Whole, &mut self.buffers, out);
            }
        }
        Ok(())
    }

    fn route_deletion(&mut self, post: &mut Post, out: &mut Out) {
        let (handle, sender) = (post.message.header.object(), post.message.header.producer());
        let Some(object) = self.objects.all.get_mut(&handle) else { return };
        if !object.owned_by(sender).contains(FIRST_SLOT) {
            return;
        }
        post.traffic = Traffic::Reliable;
        let mut removed = Vec::new();
        for known in object.known.iter().filter(|known| known.federate != sender) {
            let Some(member) = self.members.get_mut(&known.federate) else { continue };
            post.to((known.federate, member), Version::Whole, &mut self.buffers, out);
            if post.stamp.is_some() && !member.temporal.is_constrained() {
                removed.push(known.federate);
            }
        }
        let Some((stamp, retraction)) = post.stamp.as_ref().zip(post.message.header.retraction()) else {
            return self.remove_object(handle, out);
        };
        // The others know it until the removal leaves their queue, and the sender until its time.
        object
            .deletions
            .push(Deletion::new(retraction, self.buffers.spares.make(stamp, post.message.frame, &[])));
        self.members[&sender].deletions.add(handle, stamp.time.clone(), retraction.serial());
        self.withdraw_routes_of(handle, out);
        removed.into_iter().for_each(|federate| self.forget(federate, handle, out));
        if let Some(index) = self.members.get_index_of(&sender) {
            self.expire_deletions(index, out);
        }
    }

    /// Deletes an object instance in the name of the federate that may.
    pub(super) fn delete_for(&mut self, owner: FederateHandle, object: ObjectInstanceHandle, out: &mut Out) {
        let header = Header::new(Kind::Delete, owner, TransportationTypeHandle::RELIABLE);
        let mut frame = Vec::new();
        let no_values = std::iter::empty::<(u32, &[u8])>();
        header.about(object, InteractionClassHandle(0)).write(&mut frame, None, None, &[], no_values);
        let routed = Message::parse(&frame).and_then(|message| self.route(owner, &message, out));
        debug_assert_eq!(routed, Ok(()));
    }
}

fn copy_ranges(
    members: &Map<FederateHandle, Member>,
    regions: impl Iterator<Item = RegionHandle>,
    copies: &mut Vec<Ranges>,
) {
    copies.extend(regions.filter_map(|region| specification(members, region)).map(|it| it.ranges.clone()));
}

impl Member {
    /// Takes out the slots that were reflected too recently for their update rate (6.1.12).
    fn reduce_rate(
        &mut self,
        fdd: &Fdd,
        (object, class): (ObjectInstanceHandle, ObjectClassHandle),
        slots: &mut Slots,
        out: &Out,
    ) {
        let Some(subscription) = self.declarations.subscribed.get(&class) else { return };
        for (&slot, rate) in &subscription.rates {
            // A rate of zero, or one too low for a period, reduces nothing.
            let rate = fdd.update_rate(rate).filter(|&rate| rate > 1e-9 && slots.contains(slot));
            let Some(period) = rate.and_then(|rate| Duration::try_from_secs_f64(1.0 / rate).ok()) else {
                continue;
            };
            let (now, next) =
                (out.host.now(), self.throttled.entry(object).or_default().entry(slot).or_default());
            if now < *next { slots.remove(slot) } else { *next = now + period }
        }
    }
}
