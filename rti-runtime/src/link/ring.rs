//! Two byte rings, one for each direction, in a sealed memfd.
//!
//! ```text
//! | header, 4 KiB | federate to server, 1 MiB | server to federate, 1 MiB |
//! ```
//!
//! Positions only grow. Each end keeps its own positions privately, checks those of its peer, and copies bytes
//! out before looking at them, so nothing that a peer writes to the segment can make this end misbehave.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use crossbeam::utils::CachePadded;
use memmap2::MmapRaw;
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::thread::futex;

/// The bytes in each direction. A longer frame streams through.
pub(crate) const CAPACITY: usize = 1 << 20;
const HEADER_BYTES: usize = 4096;
const SEGMENT_BYTES: usize = HEADER_BYTES + 2 * CAPACITY;
/// Space is given back in steps, which keeps a fence off most reads. A full ring always holds a whole step.
const RELEASE_STEP: u64 = CAPACITY as u64 / 8;

/// What a sleeper wants to be woken for.
const WANTS_DATA: u32 = 1;
const WANTS_SPACE: u32 = 2;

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

/// What one side tells the other.
#[repr(C)]
struct Board {
    written: CachePadded<AtomicU64>,
    read: CachePadded<AtomicU64>,
    asleep: CachePadded<AtomicU32>,
}

const _: () = assert!(2 * size_of::<Board>() <= HEADER_BYTES);

struct Segment(MmapRaw);

impl Segment {
    #[inline]
    fn board(&self, side: Side) -> &Board {
        // SAFETY: the mapping is page-aligned, cannot shrink, and starts with room for two boards, whose
        // fields are atomics that are valid with any bits.
        unsafe { &*self.0.as_ptr().cast::<Board>().add(side as usize) }
    }

    /// The start of the bytes that `writer` writes.
    #[inline]
    fn bytes(&self, writer: Side) -> *mut u8 {
        self.0.as_mut_ptr().wrapping_add(HEADER_BYTES + writer as usize * CAPACITY)
    }
}

/// One end of the pair of rings.
pub(crate) struct Ring {
    segment: Arc<Segment>,
    side: Side,
    written: u64,
    published: u64,
    peer_read: u64,
    read: u64,
    released: u64,
    peer_written: u64,
}

impl Ring {
    /// Makes a segment: the server's end, and the descriptor to pass to the federate.
    pub fn create() -> io::Result<(Ring, OwnedFd)> {
        let memory = rustix::fs::memfd_create("partita", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        rustix::fs::ftruncate(&memory, SEGMENT_BYTES as u64)?;
        rustix::fs::fcntl_add_seals(&memory, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok((Ring::map(&memory, Side::Server)?, memory))
    }

    /// The federate's end. A segment that could shrink is refused, since touching it could raise `SIGBUS`.
    pub fn open(memory: &OwnedFd) -> io::Result<Ring> {
        let sealed = rustix::fs::fcntl_get_seals(memory)?.contains(SealFlags::SHRINK);
        if !sealed || rustix::fs::fstat(memory)?.st_size != SEGMENT_BYTES as i64 {
            return Err(io::Error::other("the shared memory is not sealed at the expected size"));
        }
        Ring::map(memory, Side::Federate)
    }

    fn map(memory: &OwnedFd, side: Side) -> io::Result<Ring> {
        let segment = Arc::new(Segment(MmapRaw::map_raw(memory)?));
        Ok(Ring {
            segment,
            side,
            written: 0,
            published: 0,
            peer_read: 0,
            read: 0,
            released: 0,
            peer_written: 0,
        })
    }

    pub fn side(&self) -> Side {
        self.side
    }

    #[inline]
    fn own(&self) -> &Board {
        self.segment.board(self.side)
    }

    #[inline]
    fn peer(&self) -> &Board {
        self.segment.board(self.side.peer())
    }

    /// The free bytes. The peer's position is fetched only if fewer than `wanted` are known to be free.
    #[inline]
    pub fn room(&mut self, wanted: usize) -> io::Result<usize> {
        if CAPACITY - ((self.written - self.peer_read) as usize) < wanted {
            // Acquire: the peer has finished copying out whatever it released.
            let read = self.peer().read.load(Acquire);
            if !(self.peer_read..=self.written).contains(&read) {
                return Err(corrupt());
            }
            self.peer_read = read;
        }
        Ok(CAPACITY - (self.written - self.peer_read) as usize)
    }

    /// Copies in as much as fits, and says how much. The peer sees it after [`Ring::publish`].
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.room(bytes.len())?.min(bytes.len());
        let (offset, first) = split(self.written, count);
        let ring = self.segment.bytes(self.side);
        // SAFETY: `count` is at most `CAPACITY`, so both pieces of `split` lie inside this direction's bytes.
        unsafe {
            ring.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), first);
            if first < count {
                ring.copy_from_nonoverlapping(bytes.as_ptr().add(first), count - first);
            }
        }
        self.written += count as u64;
        Ok(count)
    }

    /// Copies in all the parts, whose lengths add up to `length`, or else nothing.
    #[inline]
    pub fn write_whole<const N: usize>(&mut self, parts: [&[u8]; N], length: usize) -> bool {
        self.room(length).is_ok_and(|room| room >= length)
            && parts.into_iter().all(|part| self.write(part).is_ok())
    }

    /// Shows the peer what was written. True if the peer sleeps, and the caller must wake it.
    #[inline]
    #[must_use]
    pub fn publish(&mut self) -> bool {
        if self.published == self.written {
            return false;
        }
        self.published = self.written;
        // SeqCst here and in `Watch::doze`: either the sleeper sees this position, or we see its flag.
        self.own().written.store(self.written, SeqCst);
        claim_wake(&self.peer().asleep, WANTS_DATA)
    }

    /// Appends at most `limit` bytes to `into`, and says how many.
    #[inline]
    pub fn read(&mut self, into: &mut Vec<u8>, limit: usize) -> io::Result<usize> {
        if ((self.peer_written - self.read) as usize) < limit {
            // Acquire: the bytes before this position are in place.
            let written = self.peer().written.load(Acquire);
            if !(self.peer_written..=self.released + CAPACITY as u64).contains(&written) {
                return Err(corrupt());
            }
            self.peer_written = written;
        }
        let count = limit.min((self.peer_written - self.read) as usize);
        if count == 0 {
            return Ok(0);
        }
        let (offset, first) = split(self.read, count);
        let ring = self.segment.bytes(self.side.peer());
        into.reserve(count);
        // SAFETY: `count` is at most `CAPACITY`, so both pieces of `split` lie inside this direction's bytes,
        // and they fill the `count` bytes just reserved.
        unsafe {
            let end = into.as_mut_ptr().add(into.len());
            end.copy_from_nonoverlapping(ring.add(offset), first);
            if first < count {
                end.add(first).copy_from_nonoverlapping(ring, count - first);
            }
            into.set_len(into.len() + count);
        }
        self.read += count as u64;
        Ok(count)
    }

    /// Gives back the space of what was read. True if the peer sleeps for it, and the caller must wake it.
    #[inline]
    #[must_use]
    pub fn release(&mut self) -> bool {
        if self.read - self.released < RELEASE_STEP {
            return false;
        }
        self.released = self.read;
        self.own().read.store(self.read, SeqCst);
        claim_wake(&self.peer().asleep, WANTS_SPACE)
    }

    /// Wakes a federate that sleeps in [`Watch::sleep`].
    pub fn wake_peer(&self) {
        wake(&self.peer().asleep);
    }

    /// What this end has seen so far: anything past it is news.
    #[inline]
    pub fn mark(&self, wants_space: bool) -> Mark {
        Mark { read: self.read, peer_read: wants_space.then_some(self.peer_read) }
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
}

/// Waits for news on a ring, while another thread may be using the [`Ring`] itself.
#[derive(Clone)]
pub(crate) struct Watch {
    segment: Arc<Segment>,
    side: Side,
}

impl Watch {
    fn asleep(&self) -> &AtomicU32 {
        &self.segment.board(self.side).asleep
    }

    #[inline]
    pub fn has_news(&self, mark: Mark) -> bool {
        self.segment.board(self.side.peer()).written.load(SeqCst) != mark.read || self.has_space(mark)
    }

    /// Whether space that was wanted has been given back.
    #[inline]
    pub fn has_space(&self, mark: Mark) -> bool {
        mark.peer_read.is_some_and(|seen| self.segment.board(self.side.peer()).read.load(SeqCst) != seen)
    }

    /// Asks to be woken. The caller must look for news once more before it sleeps.
    pub fn doze(&self, mark: Mark) {
        self.asleep().store(wants(mark), SeqCst);
    }

    /// Sleeps, unless someone has claimed the wake since [`Watch::doze`]. It may return early.
    pub fn sleep(&self, mark: Mark, timeout: Option<Duration>) {
        let timeout = timeout.and_then(|timeout| timeout.try_into().ok());
        // Every failure (woken already, interrupted, timed out) sends the caller to look again.
        let _ = futex::wait(self.asleep(), futex::Flags::empty(), wants(mark), timeout.as_ref());
    }

    /// Withdraws the request of [`Watch::doze`].
    pub fn rise(&self) {
        self.asleep().store(0, Relaxed);
    }

    /// Wakes this side's own sleeper.
    pub fn rouse(&self) {
        if claim_wake(self.asleep(), WANTS_DATA) {
            wake(self.asleep());
        }
    }
}

fn wants(mark: Mark) -> u32 {
    if mark.peer_read.is_some() { WANTS_DATA | WANTS_SPACE } else { WANTS_DATA }
}

#[inline]
fn claim_wake(asleep: &AtomicU32, reason: u32) -> bool {
    asleep.load(SeqCst) & reason != 0 && asleep.swap(0, SeqCst) != 0
}

fn wake(asleep: &AtomicU32) {
    // It fails only for an address that is not mapped.
    let _ = futex::wake(asleep, futex::Flags::empty(), 1);
}

/// Where `count` bytes at `position` begin, and how many of them come before the wrap.
#[inline]
fn split(position: u64, count: usize) -> (usize, usize) {
    let offset = position as usize % CAPACITY;
    (offset, count.min(CAPACITY - offset))
}

#[cold]
fn corrupt() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the positions in the shared-memory ring are corrupt")
}

#[cfg(test)]
mod tests;
