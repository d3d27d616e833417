//! Opens and closes the direct lanes between federates on this host, and tells their senders what they must know.

use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};

use partita_core::protocol::Lane;

use super::client::Client;
use super::clients::Clients;
use crate::link::frame::malformed;
use crate::link::pipe::Pipe;
use crate::link::ring::{INLETS, Segment};
use crate::link::{descriptor, lane};

/// How many federates one can send to directly.
const OUTLETS: usize = 16;

/// Who writes to one of a receiver's lanes.
#[derive(Clone, Copy, PartialEq)]
enum Inlet {
    Free,
    /// A connection's index.
    From(usize),
    /// Its sender was cut off, and may not have noticed yet.
    Retired,
}

/// One connection's part in lanes.
#[derive(Default)]
pub(super) struct Lanes {
    epoch: u64,
    /// It has asked for a route, and so needs to know how far the server has got with its frames.
    pub is_sender: bool,
    /// The bytes on the lanes to it, when they were last counted.
    pub waiting: u64,
    outlets: usize,
    inlets: Vec<Inlet>,
}

impl Client {
    /// Its shared memory, if it may use lanes. Their two ends can write to each other's memory, so only the server's
    /// own user may, whose processes can do that anyway.
    fn lane_memory(&self) -> Option<&Segment> {
        let peer = rustix::net::sockopt::socket_peercred(&self.channel.socket).ok()?;
        self.segment().filter(|_| peer.uid == rustix::process::geteuid())
    }

    #[inline]
    fn segment(&self) -> Option<&Segment> {
        self.channel.ring.as_ref().map(|ring| &**ring.segment)
    }

    /// Makes messages on its lanes come after all that has been queued for it. Once it is halfway to the backlog
    /// limit they come through the server, which can hold their senders back.
    #[inline]
    pub fn post_queued(&self, limit: u64) {
        if let Some(segment) = self.segment().filter(|_| !self.lanes.inlets.is_empty()) {
            let queued = if self.outstanding() > limit / 2 { lane::SHUT } else { self.queued };
            segment.porch.queued.store(queued, Release);
        }
    }

    /// Brings up to date what waits for it on its lanes.
    #[inline]
    pub fn count_lanes(&mut self) {
        if let Some(segment) = self.segment().filter(|_| !self.lanes.inlets.is_empty()) {
            self.lanes.waiting = segment.lanes[..self.lanes.inlets.len()].iter().map(Pipe::waiting).sum();
        }
    }

    /// Lets it use lanes again. Every receiver's [`Client::post_queued`] must come first.
    #[inline]
    pub fn post_handled(&self) {
        if let Some(segment) = self.segment() {
            segment.handled.store(self.received, Release);
        }
    }
}

impl Clients {
    pub fn lend_epoch(&mut self, sender: usize) -> Option<u64> {
        let client = self.get(sender)?;
        client.lanes.is_sender = client.lanes.is_sender || client.lane_memory().is_some();
        client.lanes.is_sender.then_some(client.lanes.epoch)
    }

    pub fn raise_epoch(&mut self, sender: usize) {
        if let Some(client) = self.get(sender) {
            raise_epoch(client);
        }
    }

    pub fn lane_between(&mut self, sender: usize, receiver: usize) -> Option<Lane> {
        let [Some(from), Some(to)] = self.slots.get_disjoint_mut([sender, receiver]).ok()? else {
            return None;
        };
        let inlets = &to.lanes.inlets;
        if !inlets.contains(&Inlet::From(sender)) {
            let index = inlets.iter().position(|&inlet| inlet == Inlet::Free).unwrap_or(inlets.len());
            let segment = to.lane_memory().filter(|_| index < INLETS && from.lanes.outlets < OUTLETS)?;
            let count = inlets.len().max(index + 1);
            segment.porch.lane.store(to.serial, Release);
            segment.open_lanes.store(count as u32, Release);
            // The lane's index stands among the doorbells.
            let memory = to.channel.ring.as_ref()?.memory.as_ref();
            descriptor::send(&from.channel.socket, &[index as u8], memory).ok()?;
            to.lanes.inlets.resize(count, Inlet::Free);
            to.lanes.inlets[index] = Inlet::From(sender);
            to.post_queued(self.limit);
            from.lanes.outlets += 1;
        }
        Some(Lane(to.serial))
    }

    /// Ends the lanes from and to a connection that has been taken out.
    pub fn close_lanes(&mut self, index: usize, client: &mut Client) {
        raise_epoch(client);
        client.segment().inspect(|segment| segment.porch.lane.store(0, Relaxed));
        for inlet in &client.lanes.inlets {
            if let Inlet::From(sender) = *inlet
                && let Some(sender) = self.get(sender)
            {
                sender.lanes.outlets -= 1;
                // It lets go of the memory when it hears this.
                sender.channel.ring_doorbell();
            }
        }
        if client.lanes.outlets > 0 {
            let inlets = self.iter_mut().flat_map(|receiver| &mut receiver.lanes.inlets);
            for inlet in inlets.filter(|inlet| **inlet == Inlet::From(index)) {
                *inlet = if client.hung_up { Inlet::Free } else { Inlet::Retired };
            }
        }
    }

    /// Cuts off the sender on a lane whose receiver has found it corrupt.
    pub fn note_broken_lane(&mut self, receiver: usize, lane: u64) {
        let inlet = self.get(receiver).and_then(|client| client.lanes.inlets.get(lane as usize).copied());
        if let Some(Inlet::From(sender)) = inlet
            && let Some(sender) = self.get(sender)
        {
            sender.fault = Some(malformed("it wrote something malformed on a direct lane"));
        }
    }
}

fn raise_epoch(client: &mut Client) {
    client.lanes.epoch += 1;
    client.segment().inspect(|segment| segment.route_epoch.store(client.lanes.epoch, SeqCst));
}

#[cfg(test)]
mod tests;
