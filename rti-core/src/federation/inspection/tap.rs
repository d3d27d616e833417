//! Copies of what federates send, for recorders and viewers.

use std::mem;

use crate::federation::Federation;
use crate::federation::host::{ConnectionId, Out, Traffic};
use crate::federation::objects::Object;
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::inspection::{EVENT, Event, Pace};
use crate::protocol::message::{Kind, Message};
use crate::protocol::*;

/// A tap that may skip does so while more than this waits for it.
const SKIP_BYTES: u64 = 32 << 20;

pub(in crate::federation) struct Tap {
    connection: ConnectionId,
    pace: Pace,
    skipped: u64,
}

impl Tap {
    fn send(&mut self, frame: &[u8], may_skip: bool, out: &mut Out) {
        if self.pace == Pace::Hold {
            return out.send(self.connection, frame, Traffic::Reliable);
        }
        if may_skip && out.host.backlog(self.connection) > SKIP_BYTES {
            self.skipped += 1;
            return;
        }
        if self.skipped > 0 {
            let skipped = encode(Event::Skipped { messages: mem::take(&mut self.skipped) });
            out.send(self.connection, &skipped, Traffic::Control);
        }
        out.send(self.connection, frame, Traffic::Control);
    }
}

fn encode(event: Event) -> Vec<u8> {
    let mut frame = Vec::new();
    wire::encode(&mut frame, wire::INSPECTION, &(EVENT, event));
    frame
}

impl Federation {
    /// Whether a tap must see every message.
    #[inline]
    pub(in crate::federation) fn is_watched(&self) -> bool {
        !self.taps.is_empty()
    }

    pub(super) fn open_tap(&mut self, connection: ConnectionId, pace: Pace, out: &mut Out) {
        self.close_tap(connection, out);
        self.withdraw_routes(out);
        let mut tap = Tap { connection, pace, skipped: 0 };
        self.overview().for_each(|event| tap.send(&encode(event), false, out));
        self.taps.push(tap);
    }

    pub(in crate::federation) fn close_tap(&mut self, connection: ConnectionId, out: &mut Out) {
        // Senders that were refused a route ask again.
        if self.taps.extract_if(.., |tap| tap.connection == connection).count() > 0 {
            self.withdraw_routes(out);
        }
    }

    pub(super) fn is_tapped_by(&self, connection: ConnectionId) -> bool {
        self.taps.iter().any(|tap| tap.connection == connection)
    }

    /// Those of the management object model are not shown.
    pub(super) fn shown_object(&self, handle: ObjectInstanceHandle) -> Option<&Object> {
        self.objects.all.get(&handle).filter(|object| object.registrar != FederateHandle::RTI)
    }

    fn overview(&self) -> impl Iterator<Item = Event<'static>> {
        let mut objects = Vec::from_iter(self.objects.all.keys().copied());
        objects.sort_unstable();
        let federates = self.members.keys().map(|&federate| self.joined(federate));
        let objects = objects.into_iter().filter_map(|object| self.registered(object));
        [self.model_event()].into_iter().chain(federates).chain(objects)
    }

    pub(in crate::federation) fn model_event(&self) -> Event<'static> {
        Event::Model { model: self.model.clone(), time_implementation: self.timeline.name().to_owned() }
    }

    pub(in crate::federation) fn joined(&self, federate: FederateHandle) -> Event<'static> {
        let member = &self.members[&federate];
        Event::Joined { federate, name: member.name.to_string(), federate_type: member.federate_type.clone() }
    }

    pub(in crate::federation) fn registered(&self, handle: ObjectInstanceHandle) -> Option<Event<'static>> {
        let object = self.shown_object(handle)?;
        let (class, name) = (object.class, object.name(handle).into_owned());
        Some(Event::Registered { object: handle, class, name, federate: object.registrar })
    }

    /// For an object instance that is about to be removed.
    pub(in crate::federation) fn removed(&self, object: ObjectInstanceHandle) -> Option<Event<'static>> {
        self.shown_object(object).map(|_| Event::Removed { object })
    }

    /// Tells the taps, if there are any.
    #[inline]
    pub(in crate::federation) fn show<E>(&mut self, out: &mut Out, event: impl FnOnce(&Self) -> E)
    where
        E: Into<Option<Event<'static>>>,
    {
        if self.is_watched()
            && let Some(event) = event(self).into()
        {
            let frame = encode(event);
            self.taps.iter_mut().for_each(|tap| tap.send(&frame, false, out));
        }
    }

    pub(in crate::federation) fn show_restored(&mut self, taps: Vec<Tap>, out: &mut Out) {
        for mut tap in taps {
            tap.send(&encode(Event::Restored), false, out);
            self.open_tap(tap.connection, tap.pace, out);
        }
    }

    /// Shows as much of a message as its sender may send, with the ranges of its regions.
    #[inline(never)]
    pub(in crate::federation) fn show_message(&mut self, message: &Message, out: &mut Out) -> Option<()> {
        let (fdd, header, extra) = (&*self.fdd, message.header, message.extra().ok()?);
        let object = self.shown_object(header.object());
        let owner = object.and_then(|object| object.known_by(header.producer()));
        let owned_slot = |attribute| {
            fdd.slot(object?.class, AttributeHandle(attribute))
                .filter(|&it| owner.is_some_and(|owner| owner.owned.contains(it)))
        };
        let counts = |handle| match message.kind {
            Kind::Update => owned_slot(handle).is_some(),
            _ => fdd.has_parameter(header.class(), ParameterHandle(handle)),
        };
        let values = message.values::<u32>();
        let regions = match message.kind {
            Kind::Update => {
                let first = values.iter().find_map(|(attribute, _)| owned_slot(attribute))?;
                owner.filter(|it| it.carriage.is_some()).map(|owner| self.update_regions(owner, first))
            }
            Kind::Interaction => {
                let available = &fdd.interaction_class(header.class())?.dimensions;
                match &extra.regions {
                    // That reaches nobody, and would read as the default region.
                    Some(regions) if regions.is_empty() => return None,
                    Some(regions) => Some(self.realize(regions.iter().map(|it| it.handle), available)),
                    None => None,
                }
            }
            Kind::Directed => object.and(fdd.interaction_class(header.class())).map(|_| None)?,
            Kind::Delete => owner?.owned.contains(FIRST_SLOT).then_some(None)?,
        };
        let (mut version, regions) = (Vec::new(), regions.filter(|regions| !regions.is_empty()));
        if regions.is_some() || message.check_values(counts).is_err() {
            let kept = values.iter().filter(|&(handle, _)| counts(handle));
            header.write(&mut version, message.time(&extra).ok()?.as_ref(), regions, message.tag, kept);
        }
        let frame = if version.is_empty() { message.frame } else { &version };
        self.taps.iter_mut().for_each(|tap| tap.send(frame, message.kind != Kind::Delete, out));
        Some(())
    }
}
