//! The server's end of one connection.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use super::lanes::Lanes;
use super::line::Line;
use crate::link::channel::{self, Channel};
use crate::link::datagrams::Datagrams;
use crate::link::frame::{Inbox, PREFIX_BYTES, Signal, WINDOW_BYTES};
use crate::link::history::{History, NotHeld};
use crate::link::ring::{Mark, Watch};
use crate::security::Pass;

pub(super) struct Client {
    pub channel: Channel,
    pub host: String,
    pub serial: u64,
    /// Present if the authorizer decides what it may create, destroy and join.
    pub pass: Option<Box<Pass>>,
    /// Present if it came through a port.
    pub line: Option<Box<Line>>,
    /// Datagrams have arrived since its last turn.
    pub has_datagrams: bool,
    watch: Option<Watch>,
    pub lanes: Lanes,
    pub inbox: Inbox,
    /// The socket may have bytes: frames over TCP, and otherwise doorbells.
    pub readable: bool,
    /// The federate has closed its end. What it wrote before still counts.
    pub hung_up: bool,
    /// The first frame of the inbox is a request that waits for the next turn.
    pub parked: bool,
    /// Why the connection must be closed.
    pub fault: Option<io::Error>,

    /// What did not fit in the ring, or is not yet written to the socket. For a line, also what the federate has
    /// not acknowledged.
    backlog: History,
    /// The socket may have room.
    pub writable: bool,
    /// It is on the list of clients to flush.
    pub dirty: bool,
    /// The sleeping server will be woken when the ring has room.
    dozes_for_space: bool,
    /// Bytes ever queued, and how many of them had been written at the latest flush.
    pub queued: u64,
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
    /// The bytes that have come for it since it passed the limit, and whose source could not be made to wait.
    pub excess: u64,
}

impl Client {
    pub fn new(channel: Channel, host: String, serial: u64) -> Client {
        Client {
            watch: channel.ring.as_ref().map(|ring| ring.watch()),
            channel,
            host,
            serial,
            pass: None,
            line: None,
            has_datagrams: false,
            lanes: Lanes::default(),
            inbox: Inbox::default(),
            readable: false,
            hung_up: false,
            parked: false,
            fault: None,
            backlog: History::default(),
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
            excess: 0,
        }
    }

    #[inline]
    pub fn is_tcp(&self) -> bool {
        self.channel.ring.is_none()
    }

    /// The bytes on their way to the federate's program: here, in the link, or in the federate's own queue.
    #[inline]
    pub fn outstanding(&self) -> u64 {
        self.queued + self.lanes.waiting - self.consumed
    }

    #[inline]
    pub fn backlog(&self) -> u64 {
        self.backlog.end() - self.backlog.sent()
    }

    /// The bytes that have left the server.
    pub fn written(&self) -> u64 {
        self.queued - self.backlog()
    }

    #[inline]
    pub fn push_frame(&mut self, frame: &[u8], is_urgent: bool) {
        self.push([&(frame.len() as u32).to_le_bytes(), frame], PREFIX_BYTES + frame.len());
        self.note_urgency(is_urgent);
    }

    /// The same for a frame that other clients may hold too.
    pub fn push_shared(&mut self, frame: Arc<Vec<u8>>, is_urgent: bool) {
        self.push([&(frame.len() as u32).to_le_bytes()], PREFIX_BYTES);
        self.queued += frame.len() as u64;
        self.backlog.share(frame);
        self.note_urgency(is_urgent);
    }

    #[inline]
    fn note_urgency(&mut self, is_urgent: bool) {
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
        self.with_datagrams(Datagrams::make_way);
        self.queued += length as u64;
        // A ring that is corrupt takes nothing here, and the flush reports it.
        if let Some(ring) = &mut self.channel.ring
            && self.backlog.is_sent()
            && ring.write_whole(parts, length)
        {
            return;
        }
        let room = self.backlog.room(length);
        parts.into_iter().for_each(|part| room.extend_from_slice(part));
    }

    /// Writes as much as fits, and wakes the federate if it sleeps.
    #[inline]
    pub fn flush(&mut self) {
        self.with_datagrams(|datagrams, stream| datagrams.dispatch(stream));
        while self.writable && !self.backlog.is_sent() {
            let piece = self.backlog.unsent();
            let length = piece.len();
            match self.channel.write(piece) {
                Ok(count) => {
                    self.backlog.advance(count);
                    if count < length {
                        self.writable = !self.is_tcp();
                        break;
                    }
                }
                Err(error) => {
                    self.writable = false;
                    // A socket is still read to its end, where the failure shows again.
                    if !self.is_tcp() {
                        self.fault = Some(error);
                    }
                }
            }
        }
        if self.line.is_none() {
            self.backlog.acknowledge(self.backlog.sent());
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
        Some((self.watch.as_ref()?, self.channel.ring.as_ref()?.mark(!self.backlog.is_sent())))
    }

    /// Whether reading or writing could get anywhere.
    #[inline]
    pub fn has_news(&self) -> bool {
        self.hung_up
            || self.fault.is_some()
            || match self.mark() {
                Some((watch, mark)) if self.parked => watch.has_space(mark),
                Some((watch, mark)) => watch.has_news(mark),
                None => {
                    ((self.readable || self.has_datagrams) && !self.parked)
                        || (self.writable && !self.backlog.is_sent())
                }
            }
    }

    pub fn doze(&mut self) {
        self.dozes_for_space = !self.backlog.is_sent();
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
        !self.backlog.is_sent() && !std::mem::replace(&mut self.dozes_for_space, true)
    }

    pub fn is_roomy(&self) -> bool {
        self.backlog.is_roomy()
    }

    pub fn tidy(&mut self) {
        self.backlog.tidy();
    }

    /// Says why the connection is being closed, if that fits.
    pub fn take_leave(&mut self, reason: &str) {
        self.push_signal(&Signal::Closing(reason), &mut Vec::new());
        self.flush();
        if !self.is_tcp() && !self.backlog.is_sent() {
            // The federate may be gone already.
            let _ = channel::send(&self.channel.socket, reason.as_bytes());
        }
    }
}

/// What only a line does.
impl Client {
    pub fn acknowledge(&mut self, position: u64) {
        self.backlog.acknowledge(position);
    }

    pub fn rewind(&mut self, position: u64) -> Result<(), NotHeld> {
        self.backlog.rewind(position)
    }

    /// True if a datagram will carry the frame.
    #[inline]
    pub fn offer_datagram(&mut self, frame: &[u8]) -> bool {
        self.line.as_ref().is_some_and(|line| line.outage.is_none())
            && Datagrams::may_carry(frame)
            && self.with_datagrams(|datagrams, stream| datagrams.offer(frame, stream)) == Some(true)
    }

    /// Nothing is sent to an address that the connection does not come from.
    pub fn accept_datagram(&mut self, datagram: &[u8], from: SocketAddr) {
        if self.line.as_ref().is_some_and(|line| line.host == from.ip().to_canonical()) {
            let accepted = self.with_datagrams(|datagrams, _| datagrams.accept(datagram, Some(from)));
            self.has_datagrams |= accepted.flatten().is_some();
        }
    }

    #[inline]
    fn with_datagrams<T>(&mut self, work: impl FnOnce(&mut Datagrams, &mut History) -> T) -> Option<T> {
        let outcome = work(self.line.as_mut()?.datagrams.as_mut()?, &mut self.backlog);
        self.queued = self.backlog.end();
        Some(outcome)
    }
}
