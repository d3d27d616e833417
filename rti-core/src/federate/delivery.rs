//! Turning the next frame into a callback. Subscriptions, known objects and ownership are checked
//! again here, because the federate may have changed them since the frame was sent.

use std::borrow::Cow;

use super::checkpoint::Phase;
use super::inbox::needs_no_membership;
use super::mom::is_state_update;
use super::{Federate, Member, Outbox};
use crate::protocol::message::{Kind, Message};
use crate::protocol::*;

/// One callback, which can be invoked with no access to the [`Federate`]. Use it again, so that its
/// buffers are.
#[derive(Default)]
pub struct Delivery {
    frame: Vec<u8>,
    /// For the frame with some values left out.
    spare: Vec<u8>,
    content: Content,
}

enum Content {
    Plain(Callback<'static>),
    /// The frame's message, with the class as which an interaction is received.
    Message(InteractionClassHandle, Receipt<'static>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Plain(Callback::ReportFederationExecutions { executions: List::default() })
    }
}

impl Delivery {
    /// What [`Federate::next_callback`] last put here.
    #[inline]
    pub fn callback(&self) -> Cow<'_, Callback<'_>> {
        let (class, receipt) = match &self.content {
            Content::Plain(callback) => return Cow::Borrowed(callback),
            Content::Message(class, receipt) => (*class, receipt.clone()),
        };
        let message = Message::parse(&self.frame).expect("the frame was parsed when it came up");
        let (object, tag) = (message.header.object(), Cow::Borrowed(message.tag));
        Cow::Owned(match message.kind {
            Kind::Update => {
                Callback::ReflectAttributeValues { object, values: message.values(), tag, receipt }
            }
            Kind::Interaction => {
                Callback::ReceiveInteraction { class, values: message.values(), tag, receipt }
            }
            Kind::Directed => {
                Callback::ReceiveDirectedInteraction { class, object, values: message.values(), tag, receipt }
            }
            Kind::Delete => Callback::RemoveObjectInstance { object, tag, receipt },
        })
    }
}

impl Federate {
    /// Whether a frame has come up. It may yet turn out to need no callback.
    #[inline]
    pub fn has_callback(&self) -> bool {
        self.inbox.has_next(self.takes_messages())
    }

    /// Applies the next callback's effects and puts it in `delivery`, unless there is none.
    #[inline]
    pub fn next_callback(&mut self, delivery: &mut Delivery) -> bool {
        self.inbox.sweep();
        while let Some(frame) = self.next_frame() {
            if !self.takes_messages() && is_in_receive_order(&frame) && !self.reflects_anyway(&frame) {
                self.inbox.hold(frame);
                continue;
            }
            self.inbox.recycle(std::mem::replace(&mut delivery.frame, frame));
            match self.prepare(delivery) {
                Ok(Some(content)) => {
                    delivery.content = content;
                    if self.is_reported() {
                        self.report_callback(delivery);
                    }
                    self.adapt(delivery);
                    return true;
                }
                Ok(None) => {}
                Err(violation) => self.connection_lost(&format!("the server sent {violation}")),
            }
        }
        false
    }

    /// Puts a delivery in the terms of an edition before 2010.
    #[inline]
    pub(super) fn adapt(&self, delivery: &mut Delivery) {
        match &mut delivery.content {
            _ if self.edition >= Edition::Ieee2010 => {}
            Content::Plain(callback) => self.adapt_callback(callback),
            Content::Message(_, receipt) => self.adapt_receipt(receipt),
        }
    }

    #[inline]
    fn next_frame(&mut self) -> Option<Vec<u8>> {
        if !self.is_active() {
            self.inbox.suspend();
        }
        self.inbox.pop(self.takes_messages())
    }

    #[inline]
    fn is_active(&self) -> bool {
        self.member.as_ref().is_none_or(|member| member.progress.phase == Phase::Active)
    }

    /// Whether only a save or a restore is in the way of a message that need not wait for those.
    fn reflects_anyway(&self, frame: &[u8]) -> bool {
        self.member.as_ref().is_some_and(|member| member.temporal.takes_messages()) && is_state_update(frame)
    }

    #[inline]
    pub(super) fn takes_messages(&self) -> bool {
        self.is_active() && self.member.as_ref().is_none_or(|member| member.temporal.takes_messages())
    }

    #[inline]
    fn prepare(&mut self, delivery: &mut Delivery) -> Result<Option<Content>, Violation> {
        let [kind @ ..wire::FIRST_MESSAGE, rest @ ..] = delivery.frame.as_slice() else {
            return self
                .member
                .as_mut()
                .map_or(Ok(None), |member| member.admit_message(delivery, &mut self.outbox, false));
        };
        let (registered_class, mut callback) = match *kind {
            wire::NOTICE => {
                let change = wire::decode(rest)?;
                self.member.iter_mut().for_each(|member| member.set_ownership(change));
                return Ok(None);
            }
            wire::FORGOTTEN => {
                let object = wire::decode(rest)?;
                self.member.iter_mut().for_each(|member| member.finish_forgetting(object));
                return Ok(None);
            }
            wire::PROMOTED => wire::decode(rest).map(|(class, callback)| (Some(class), callback))?,
            _ => (None, wire::decode(rest)?),
        };
        let is_wanted = match &mut self.member {
            _ if needs_no_membership(&callback) => true,
            Some(member) => member.admit(&mut callback, *kind == wire::DECLINED, &mut self.outbox),
            None => false,
        };
        if let (Some(class), Callback::DiscoverObjectInstance { object, .. }) = (registered_class, &callback)
            && let Some(known) = self.member.as_mut().and_then(|member| member.objects.get_mut(object))
        {
            known.registered_class = class;
        }
        if matches!(callback, Callback::ConnectionLost { .. }) {
            self.leave();
        }
        if self.is_active() {
            self.inbox.resume();
        }
        Ok(is_wanted.then_some(Content::Plain(callback)))
    }
}

fn is_in_receive_order(frame: &[u8]) -> bool {
    Message::parse(frame).is_ok_and(|message| message.header.in_timestamp_order == 0)
}

impl Member {
    /// Whether a copy of a message's frame makes a callback.
    #[inline]
    pub(super) fn admit_copy(&mut self, frame: &[u8], delivery: &mut Delivery, outbox: &mut Outbox) -> bool {
        frame.clone_into(&mut delivery.frame);
        self.admit_message(delivery, outbox, true)
            .ok()
            .flatten()
            .map(|content| delivery.content = content)
            .is_some()
    }

    #[inline]
    fn admit_message(
        &mut self,
        delivery: &mut Delivery,
        outbox: &mut Outbox,
        is_preview: bool,
    ) -> Result<Option<Content>, Violation> {
        let Delivery { frame, spare, .. } = delivery;
        let message = Message::parse(frame)?;
        let (fdd, header) = (&*self.fdd, message.header);
        let (mut class, mut producer) = (header.class(), header.producer());
        let (mut kept, mut dropped, mut has_dimensions) = (0, 0, false);
        let conveys = self.switches.convey_region_designator_sets;
        let mut sift = |keep: &dyn Fn(u32) -> bool| {
            message.check_values(|handle| {
                *(if keep(handle) { &mut kept } else { &mut dropped }) += 1;
                true
            })?;
            if dropped > 0 {
                spare.clear();
                message.write_with(spare, keep);
            }
            Ok::<_, Violation>(kept)
        };
        match message.kind {
            Kind::Update => {
                let Some(known) = self.objects.get(&header.object()) else { return Ok(None) };
                let subscribed = self.declarations.subscribed_slots(known.class);
                let slot = |handle| fdd.slot(known.class, AttributeHandle(handle));
                if sift(&|handle| slot(handle).is_some_and(|slot| subscribed.contains(slot)))? == 0 {
                    return Ok(None);
                }
                let dimensions = |attribute| fdd.attribute_dimensions(known.class, attribute);
                has_dimensions = conveys && message.values().iter().any(|(it, _)| !dimensions(it).is_empty());
            }
            Kind::Interaction | Kind::Directed => {
                let received = match message.kind {
                    Kind::Directed => self.objects.get(&header.object()).and_then(|target| {
                        self.declarations.directed_class(fdd, class, target.class, !target.owned.is_empty())
                    }),
                    _ => self.declarations.received_class(fdd, class),
                };
                let Some(received) = received else { return Ok(None) };
                if received != class {
                    sift(&|handle| fdd.has_parameter(received, ParameterHandle(handle)))?;
                }
                has_dimensions = message.kind == Kind::Interaction
                    && conveys
                    && fdd.interaction_class(class).is_some_and(|sent| !sent.dimensions.is_empty());
                class = received;
            }
            Kind::Delete => {
                let Some(removed) = self.objects.get(&header.object()) else { return Ok(None) };
                producer = removed.registrar;
                self.remove(&message, outbox)?;
            }
        }
        let receipt = self.receipt(&message, producer, has_dimensions)?;
        if !is_preview {
            self.count_received(&message);
        }
        if dropped > 0 {
            std::mem::swap(frame, spare);
        }
        Ok(Some(Content::Message(class, receipt)))
    }

    /// An object instance whose removal was flushed stays known until the time of its deletion.
    fn remove(&mut self, message: &Message, outbox: &mut Outbox) -> Result<(), Violation> {
        let header = message.header;
        let is_flushed = header.in_timestamp_order != 0 && self.temporal.is_flushing();
        match message.time(&message.extra()?)?.zip(header.retraction()).filter(|_| is_flushed) {
            Some((time, retraction)) => {
                self.removals.add(header.object(), self.timeline.admit(&time)?, retraction.0);
                self.expire_deletions(outbox);
            }
            None => drop(self.forget(header.object())),
        }
        Ok(())
    }

    /// Counts a delivered message for the management object model.
    #[inline]
    pub(super) fn count_received(&mut self, message: &Message) {
        let (tally, header) = (&mut self.tally, message.header);
        match message.kind {
            Kind::Update => {
                let Some(known) = self.objects.get(&header.object()) else { return };
                tally.reflections_received.add(header.transportation(), known.registered_class);
                if !known.is_reflected.replace(true) {
                    tally.reflected.add(mom::INSTANCES, known.registered_class);
                }
            }
            Kind::Interaction => tally.interactions_received.add(header.transportation(), header.class()),
            Kind::Directed => tally.directed_received.add(header.transportation(), header.class()),
            Kind::Delete => tally.removed += 1,
        }
    }

    #[inline]
    fn receipt(
        &mut self,
        message: &Message,
        producer: FederateHandle,
        has_dimensions: bool,
    ) -> Result<Receipt<'static>, Violation> {
        let (header, extra) = (message.header, message.extra()?);
        let order = |is_timestamp| if is_timestamp { OrderType::TimeStamp } else { OrderType::Receive };
        let is_ordered = header.in_timestamp_order != 0 && self.temporal.is_constrained();
        // HLA 1.3 tells the order by whether there is a timestamp.
        let is_stamped = is_ordered || self.edition != Edition::Hla13;
        let time = message.time(&extra)?.filter(|_| is_stamped);
        let regions = has_dimensions.then(|| extra.regions.unwrap_or_default());
        self.conveyed.clear();
        self.conveyed.extend(regions.iter().flatten().cloned());
        Ok(Receipt {
            producer: self.conveyed_producer(producer),
            transportation: header.transportation(),
            sent_order: order(header.serial != 0),
            received_order: order(is_ordered),
            time,
            retraction: header.retraction().filter(|_| is_stamped),
            regions: regions.map(Cow::Owned),
        })
    }

    #[inline]
    pub(super) fn conveyed_producer(&self, producer: FederateHandle) -> Option<FederateHandle> {
        (self.edition == Edition::Ieee2025 || self.switches.convey_producing_federate).then_some(producer)
    }

    /// Applies a callback, trimmed to what still holds. False if nothing of it does.
    fn admit(&mut self, callback: &mut Callback, is_declined: bool, outbox: &mut Outbox) -> bool {
        self.admit_checkpoint(callback);
        let declarations = &self.declarations;
        match callback {
            Callback::AnnounceSynchronizationPoint { label, .. } => {
                self.announced.insert(label.to_string());
                true
            }
            Callback::StartRegistrationForObjectClass { class }
            | Callback::StopRegistrationForObjectClass { class } => {
                self.switches.object_class_relevance_advisory && declarations.published.contains_key(class)
            }
            Callback::TurnInteractionsOn { class } | Callback::TurnInteractionsOff { class } => {
                self.switches.interaction_relevance_advisory
                    && declarations.published_interactions.contains(class)
            }
            Callback::RequestDivestitureConfirmation { .. } if self.edition == Edition::Hla13 => {
                let holds = self.admit_ownership(callback, is_declined) == Some(true);
                if holds {
                    self.divest_as_notified(callback, outbox);
                }
                holds
            }
            _ => self
                .admit_time(callback, outbox)
                .or_else(|| self.admit_object(callback, outbox))
                .or_else(|| self.admit_ownership(callback, is_declined))
                .unwrap_or(true),
        }
    }
}
