//! The server's end of one connection.

use std::collections::VecDeque;
use std::io;
use std::time::Instant;

use crate::link::channel::Channel;
use crate::link::frame::{Inbox, PREFIX_BYTES, ROOMY_BYTES, Signal, WINDOW_BYTES};
use crate::link::ring::{Mark, Watch};
use crate::security::Pass;

pub(super) struct Client {
    pub channel: Channel,
    pub host: String,
    pub serial: u64,
    /// Present if the authorizer decides what it may create, destroy and join.
    pub pass: Option<Box<Pass>>,
    watch: Option<Watch>,
    pub inbox: Inbox,
    /// The socket may have bytes: frames over TCP, and otherwise doorbells.
    pub readable: bool,
    /// The federate has closed its end. What it wrote before still counts.
    pub hung_up: bool,
    /// The first frame of the inbox is a request that waits for the next turn.
    pub parked: bool,
    /// Why the connection must be closed.
    pub fault: Option<io::Error>,

    /// What did not fit in the ring, or is not yet written to the socket.
    backlog: VecDeque<u8>,
    /// The socket may have room.
    pub writable: bool,
    /// It is on the list of clients to flush.
    pub dirty: bool,
    /// The sleeping server will be woken when the ring has room.
    dozes_for_space: bool,
    /// Bytes ever queued, and how many of them had been written at the latest flush.
    queued: u64,
    flushed: u64,
    /// Where the latest urgent frame ends, and whether it came since the latest flush.
    urgent_end: u64,
    newly_urgent: bool,

    /// Totals for flow control; see [`Signal`].
    pub received: u64,
    pub credit: u64,
    pub consumed: u64,
    /// When it last said that a send waits, if it has had no credit since.
    pub stalled: Option<Instant>,
    /// It was taking callbacks when it said so, or has consumed something since.
    pub takes_callbacks: bool,
}

impl Client {
    pub fn new(channel: Channel, host: String, serial: u64) -> Client {
        Client {
            watch: channel.ring.as_ref().map(|ring| ring.watch()),
            channel,
            host,
            serial,
            pass: None,
            inbox: Inbox::default(),
            readable: false,
            hung_up: false,
            parked: false,
            fault: None,
            backlog: VecDeque::new(),
            writable: true,
            dirty: false,
            dozes_for_space: false,
            queued: 0,
            flushed: 0,
            urgent_end: 0,
            newly_urgent: false,
            received: 0,
            credit: WINDOW_BYTES,
            consumed: 0,
            stalled: None,
            takes_callbacks: true,
        }
    }

    #[inline]
    pub fn is_tcp(&self) -> bool {
        self.channel.ring.is_none()
    }

    /// The bytes on their way to the federate's program: here, in the link, or in the federate's own queue.
    #[inline]
    pub fn outstanding(&self) -> u64 {
        self.queued - self.consumed
    }

    #[inline]
    pub fn backlog(&self) -> u64 {
        self.backlog.len() as u64
    }

    /// The bytes that have left the server.
    pub fn written(&self) -> u64 {
        self.queued - self.backlog()
    }

    #[inline]
    pub fn push_frame(&mut self, frame: &[u8], is_urgent: bool) {
        self.push([&(frame.len() as u32).to_le_bytes(), frame], PREFIX_BYTES + frame.len());
        if is_urgent {
            (self.urgent_end, self.newly_urgent) = (self.queued, true);
        }
    }

    pub fn push_signal(&mut self, signal: &Signal, scratch: &mut Vec<u8>) {
        scratch.clear();
        signal.encode(scratch);
        self.push([scratch], scratch.len());
    }

    #[inline]
    fn push<const N: usize>(&mut self, parts: [&[u8]; N], length: usize) {
        self.queued += length as u64;
        // A ring that is corrupt takes nothing here, and the flush reports it.
        if let Some(ring) = &mut self.channel.ring
            && self.backlog.is_empty()
            && ring.write_whole(parts, length)
        {
            return;
        }
        parts.into_iter().for_each(|part| self.backlog.extend(part));
    }

    /// Writes as much as fits, and wakes the federate if it sleeps.
    #[inline]
    pub fn flush(&mut self) {
        while self.writable && !self.backlog.is_empty() {
            let piece = self.backlog.as_slices().0;
            let length = piece.len();
            match self.channel.write(piece) {
                Ok(count) => {
                    self.backlog.drain(..count);
                    if count < length {
                        self.writable = !self.is_tcp();
                        break;
                    }
                }
                Err(error) => {
                    self.backlog.clear();
                    // A socket is still read to its end, where the failure shows again.
                    if !self.is_tcp() {
                        self.fault = Some(error);
                    }
                }
            }
        }
        if self.backlog.is_empty() {
            // Back to the start of the buffer, which is in the cache.
            self.backlog.clear();
        }
        self.channel.publish();

        // The federate's attendant empties the ring at each doorbell, until the urgent frame is through.
        let is_moving = self.flushed < self.urgent_end && self.flushed < self.written();
        if (std::mem::take(&mut self.newly_urgent) || is_moving) && !self.is_tcp() {
            self.channel.ring_doorbell();
        }
        self.flushed = self.written();
    }

    #[inline]
    fn mark(&self) -> Option<(&Watch, Mark)> {
        Some((self.watch.as_ref()?, self.channel.ring.as_ref()?.mark(!self.backlog.is_empty())))
    }

    /// Whether reading or writing could get anywhere.
    #[inline]
    pub fn has_news(&self) -> bool {
        self.hung_up
            || self.fault.is_some()
            || match self.mark() {
                Some((watch, mark)) if self.parked => watch.has_space(mark),
                Some((watch, mark)) => watch.has_news(mark),
                None => (self.readable && !self.parked) || (self.writable && !self.backlog.is_empty()),
            }
    }

    pub fn doze(&mut self) {
        self.dozes_for_space = !self.backlog.is_empty();
        if let Some((watch, mark)) = self.mark() {
            watch.doze(mark);
        }
    }

    pub fn rise(&self) {
        if let Some(watch) = &self.watch {
            watch.rise();
        }
    }

    /// Whether a backlog has formed that the sleeping server has not been told of. It is taken as told.
    #[inline]
    pub fn has_unwatched_backlog(&mut self) -> bool {
        !self.backlog.is_empty() && !std::mem::replace(&mut self.dozes_for_space, true)
    }

    pub fn is_roomy(&self) -> bool {
        self.backlog.capacity() > ROOMY_BYTES && self.backlog.is_empty()
    }

    pub fn tidy(&mut self) {
        if self.is_roomy() {
            self.backlog.shrink_to_fit();
        }
    }
}
