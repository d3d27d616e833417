//! A federate's shared memory: a pipe in each direction between it and the server, and the lanes that lead to it.

use std::io;
use std::mem::offset_of;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::Ordering::Acquire;
use std::time::Duration;

use crossbeam::utils::CachePadded;

use super::lane::{self, Porch};
pub(crate) use super::memory::CAPACITY;
use super::memory::{self, AtomicU32, AtomicU64, Mapped, Shareable};
use super::pipe::{Bell, DATA, Pipe, Reader, SPACE, Writer};

/// How many federates can send to one directly. A lane takes no memory until it is used.
pub(crate) const INLETS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Federate = 0,
    Server = 1,
}

impl Side {
    fn peer(self) -> Side {
        match self {
            Side::Federate => Side::Server,
            Side::Server => Side::Federate,
        }
    }
}

#[repr(C)]
pub(crate) struct Segment {
    /// By the side that writes. A frame that is longer than a pipe streams through.
    pipes: [Pipe; 2],
    server_bell: Bell,
    /// From the server: the federate's routes hold while this stays the same.
    pub route_epoch: CachePadded<AtomicU64>,
    /// From the server: the bytes from the federate whose effects it has queued for everyone.
    pub handled: CachePadded<AtomicU64>,
    /// From the server: how many of the lanes have ever been opened.
    pub open_lanes: CachePadded<AtomicU32>,
    pub porch: Porch,
    pub lanes: [Pipe; INLETS],
}

// SAFETY: it consists of atomics and `Bytes`.
unsafe impl Shareable for Segment {}
// SAFETY: likewise.
unsafe impl Shareable for Porch {}
// SAFETY: likewise.
unsafe impl Shareable for Pipe {}

impl Segment {
    /// Maps the two parts of another federate's segment that a sender on one of its lanes needs.
    pub fn map_lane(memory: &OwnedFd, index: usize) -> io::Result<(Mapped<Porch>, Mapped<Pipe>)> {
        let lane = offset_of!(Segment, lanes) + index * size_of::<Pipe>();
        Ok((Mapped::new(memory, offset_of!(Segment, porch))?, Mapped::new(memory, lane)?))
    }

    #[inline]
    fn pipe(&self, writer: Side) -> &Pipe {
        &self.pipes[writer as usize]
    }

    #[inline]
    fn bell(&self, sleeper: Side) -> &Bell {
        match sleeper {
            Side::Federate => &self.porch.bell,
            Side::Server => &self.server_bell,
        }
    }
}

/// One end of the pair of pipes.
pub(crate) struct Ring {
    pub segment: Arc<Mapped<Segment>>,
    /// The server keeps it, for those who come to send to the federate directly.
    pub memory: Option<Arc<OwnedFd>>,
    side: Side,
    writer: Writer,
    reader: Reader,
}

impl Ring {
    /// Makes a segment: the server's end, and the descriptor to pass to the federate.
    pub fn create() -> io::Result<(Ring, Arc<OwnedFd>)> {
        let memory = Arc::new(memory::create(size_of::<Segment>())?);
        Ok((Ring { memory: Some(memory.clone()), ..Ring::map(&memory, Side::Server)? }, memory))
    }

    /// The federate's end.
    pub fn open(memory: &OwnedFd) -> io::Result<Ring> {
        Ring::map(memory, Side::Federate)
    }

    fn map(memory: &OwnedFd, side: Side) -> io::Result<Ring> {
        let segment = Arc::new(Mapped::new(memory, 0)?);
        Ok(Ring { segment, memory: None, side, writer: Writer::default(), reader: Reader::default() })
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The free bytes. The peer's position is fetched only if fewer than `wanted` are known to be free.
    #[inline]
    pub fn room(&mut self, wanted: usize) -> io::Result<usize> {
        self.writer.room(self.segment.pipe(self.side), wanted)
    }

    /// Copies in as much as fits, and says how much. The peer sees it after [`Ring::publish`].
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room(bytes.len())?;
        Ok(self.writer.write(self.segment.pipe(self.side), bytes))
    }

    /// Copies in all the parts, whose lengths add up to `length`, or else nothing.
    #[inline]
    pub fn write_whole<const N: usize>(&mut self, parts: [&[u8]; N], length: usize) -> bool {
        let fits = self.room(length).is_ok_and(|room| room >= length);
        for part in parts.into_iter().filter(|_| fits) {
            self.writer.write(self.segment.pipe(self.side), part);
        }
        fits
    }

    /// Shows the peer what was written. True if the peer sleeps, and the caller must wake it.
    #[inline]
    #[must_use]
    pub fn publish(&mut self) -> bool {
        self.writer.publish(self.segment.pipe(self.side)) && self.must_wake_peer(DATA)
    }

    /// Appends at most `limit` bytes to `into`, and says how many.
    #[inline]
    pub fn read(&mut self, into: &mut Vec<u8>, limit: usize) -> io::Result<usize> {
        let pipe = self.segment.pipe(self.side.peer());
        let count = limit.min(self.reader.available(pipe, limit)?);
        if count > 0 {
            pipe.bytes.append_to(self.reader.advance(count), count, into);
        }
        Ok(count)
    }

    /// Gives back the space of what was read. True if the peer sleeps for it, and the caller must wake it.
    #[inline]
    #[must_use]
    pub fn release(&mut self) -> bool {
        self.reader.release(self.segment.pipe(self.side.peer())) && self.must_wake_peer(SPACE)
    }

    #[inline]
    fn must_wake_peer(&self, news: u32) -> bool {
        match self.side {
            Side::Server => self.segment.bell(Side::Federate).awaits(news),
            Side::Federate => self.segment.bell(Side::Server).claim(news),
        }
    }

    /// Wakes a federate that sleeps in [`Watch::sleep`].
    pub fn wake_peer(&self) {
        self.segment.bell(self.side.peer()).ring();
    }

    /// What this end has seen so far: anything past it is news.
    #[inline]
    pub fn mark(&self, wants_space: bool) -> Mark {
        Mark { read: self.reader.position(), peer_read: wants_space.then(|| self.writer.seen()), lanes: None }
    }

    pub fn watch(&self) -> Watch {
        Watch { segment: self.segment.clone(), side: self.side }
    }
}

/// A moment in the life of a [`Ring`], to wait from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    read: u64,
    peer_read: Option<u64>,
    /// See [`Inlets::total_read`](lane::Inlets::total_read).
    pub lanes: Option<u64>,
}

impl Mark {
    fn wants(self) -> u32 {
        if self.peer_read.is_some() { DATA | SPACE } else { DATA }
    }
}

/// Waits for news on a ring, while another thread may be using the [`Ring`] itself.
#[derive(Clone)]
pub(crate) struct Watch {
    segment: Arc<Mapped<Segment>>,
    side: Side,
}

impl Watch {
    #[inline]
    fn bell(&self) -> &Bell {
        self.segment.bell(self.side)
    }

    #[inline]
    pub fn has_news(&self, mark: Mark) -> bool {
        let segment = &**self.segment;
        segment.pipe(self.side.peer()).written.load(Acquire) != mark.read
            || mark.lanes.is_some_and(|seen| lane::total_written(&segment.lanes, &segment.open_lanes) != seen)
            || self.has_space(mark)
    }

    /// Whether space that was wanted has been given back.
    #[inline]
    pub fn has_space(&self, mark: Mark) -> bool {
        mark.peer_read.is_some_and(|seen| self.segment.pipe(self.side).read.load(Acquire) != seen)
    }

    /// Asks to be woken. The caller must look for news once more before it sleeps.
    pub fn doze(&self, mark: Mark) {
        self.bell().doze(mark.wants());
    }

    /// Sleeps, unless it has been woken since [`Watch::doze`]. It may return early.
    pub fn sleep(&self, mark: Mark, timeout: Option<Duration>) {
        self.bell().sleep(mark.wants(), timeout);
    }

    /// Withdraws the request of [`Watch::doze`].
    pub fn rise(&self) {
        self.bell().rise();
    }

    /// Wakes this side's own sleeper.
    pub fn rouse(&self) {
        if self.bell().awaits(DATA) {
            self.bell().ring();
        }
    }
}

#[cfg(test)]
mod tests;
