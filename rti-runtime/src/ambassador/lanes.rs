//! A federate's ends of its direct lanes, on which messages in receive order skip the server.

use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::time::Instant;

use partita_core::federate::{Federate, Outcome, Parcel};
use partita_core::protocol::Lane;

use crate::link::frame::Signal;
use crate::link::lane::{Found, HEAD_BYTES, Inlets, Place, Porch};
use crate::link::memory::{CAPACITY, Mapped};
use crate::link::patience::Patience;
use crate::link::pipe::{DATA, Pipe, Writer};
use crate::link::ring::{INLETS, Segment};
use crate::{Call, Result};

/// See [`Federate::use_lanes`].
const MOST_PATIENCE: u16 = 4096;
/// A longer message streams through the server.
const MAX_RECORD_BYTES: usize = CAPACITY / 2;
/// A stream that has fallen back on the server waits for it to catch up after this many bytes, to get back.
const DETOUR_BYTES: usize = 64 << 10;
/// With more than this queued, the lanes are left to fill. Their senders then go through the server, which buffers
/// and holds them back.
const MAX_QUEUED_BYTES: usize = 128 << 10;

struct Outlet {
    lane: Lane,
    porch: Mapped<Porch>,
    pipe: Mapped<Pipe>,
    writer: Writer,
    /// For the message in hand, if that takes this lane.
    place: Option<Place>,
}

pub(super) struct Lanes {
    segment: Arc<Mapped<Segment>>,
    outlets: Vec<Outlet>,
    /// The bytes that have gone through the server in a row, though they had a route.
    detour: usize,
    patience: Patience,
    inlets: Inlets,
    /// A record with a lower stamp was meant for a membership that has ended.
    joined_at: u64,
}

impl Lanes {
    pub fn new(segment: Arc<Mapped<Segment>>, federate: &mut Federate) -> Lanes {
        federate.use_lanes(MOST_PATIENCE);
        let (patience, inlets) = Default::default();
        Lanes { segment, outlets: Vec::new(), detour: 0, patience, inlets, joined_at: 0 }
    }

    /// Takes up a lane in a receiver's memory. If that fails, its messages go through the server.
    pub fn accept(&mut self, memory: &OwnedFd, index: usize) {
        if index < INLETS
            && let Ok((porch, pipe)) = Segment::map_lane(memory, index)
            && let Ok(writer) = Writer::succeed(&pipe)
        {
            let lane = Lane(porch.lane.load(Acquire));
            self.outlets.push(Outlet { lane, porch, pipe, writer, place: None });
        }
    }

    /// Lets go of the memory of receivers that have gone.
    pub fn tidy(&mut self) {
        self.outlets.retain(|outlet| outlet.porch.lane.load(Relaxed) != 0);
    }

    /// Invokes a service, and sends its message on lanes if it can. `written` bytes have gone to the server.
    #[inline]
    pub fn call(&mut self, federate: &mut Federate, call: &Call, written: u64) -> Result<Outcome> {
        let epoch = self.segment.route_epoch.load(Acquire);
        let detour = std::mem::take(&mut self.detour);
        federate
            .call_with_lanes(call, epoch, |lanes, parcel| self.carry(lanes, parcel, (epoch, written, detour)))
    }

    #[inline]
    fn carry(
        &mut self,
        lanes: &[Lane],
        parcel: &Parcel,
        (epoch, written, detour): (u64, u64, usize),
    ) -> bool {
        let size = HEAD_BYTES + parcel.length;
        if size > MAX_RECORD_BYTES {
            return false;
        }
        // The message may not overtake what this federate has sent through the server (promise 2).
        let is_through = || self.segment.handled.load(Acquire) == written;
        if !is_through() {
            if detour + size < DETOUR_BYTES {
                self.detour = detour + size;
                return false;
            }
            if !self.patience.poll(Instant::now(), None, is_through) {
                return false;
            }
        }
        let mut found = 0;
        for Outlet { lane, porch, pipe, writer, place } in &mut self.outlets {
            *place = None;
            if lanes.contains(lane) {
                let mut has_room = || writer.room(pipe, size).is_ok_and(|room| room >= size);
                if !has_room() && !self.patience.poll(Instant::now(), None, has_room) {
                    return false;
                }
                *place = porch.take_place();
                found += usize::from(place.is_some());
            }
        }
        // Read after the stamps, so that those are from before whatever withdrew the route.
        if found < lanes.len() || self.segment.route_epoch.load(Acquire) != epoch {
            return false;
        }
        for Outlet { pipe, writer, place, .. } in &mut self.outlets {
            if let Some(place) = place {
                writer.write(pipe, &place.head(parcel.length));
                parcel.write(|piece| _ = writer.write(pipe, piece));
            }
        }
        // All can see it before one of them is woken, and answers.
        for outlet in &mut self.outlets {
            outlet.writer.publish(&outlet.pipe);
        }
        for outlet in self.outlets.iter().filter(|it| it.place.is_some() && it.porch.bell.awaits(DATA)) {
            outlet.porch.bell.ring();
        }
        true
    }

    /// Gives the federate the message that comes before the server's frame at `position`, if there is one.
    #[inline]
    pub fn receive(&mut self, federate: &mut Federate, position: u64) -> bool {
        if !federate.is_joined() {
            self.joined_at = position + 1;
        }
        let Segment { lanes, open_lanes, .. } = &**self.segment;
        let broken = match self.inlets.next(lanes, open_lanes, position) {
            None => return false,
            Some(Found::Corruption(index)) => index,
            Some(Found::Record(index)) => {
                let mut frame = federate.buffer();
                let stamp = self.inlets.take(lanes, index, &mut frame);
                if stamp < self.joined_at || federate.receive_from_lane(frame).is_ok() {
                    return true;
                }
                index
            }
        };
        Signal::BrokenLane(broken as u64).encode(federate.outbound());
        true
    }

    #[inline]
    pub fn release(&mut self, federate: &Federate) {
        if federate.queued_bytes() <= MAX_QUEUED_BYTES {
            self.inlets.release(&self.segment.lanes);
        }
    }

    #[inline]
    pub fn total_read(&self) -> Option<u64> {
        self.inlets.total_read()
    }
}
