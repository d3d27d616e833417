//! A ring of bytes with one writer and one reader, and the bell by which either sleeps.
//!
//! Positions only grow. Each end keeps its own privately, checks those of its peer, and copies bytes out before
//! looking at them, so nothing that a peer writes to the memory can make this end misbehave.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::time::Duration;

use crossbeam::utils::CachePadded;

use super::memory::{self, AtomicU32, AtomicU64, Bytes, CAPACITY, fence};

/// Space is given back in steps, which spares the writer's cache. A full pipe always holds a whole step.
pub(crate) const RELEASE_STEP: u64 = (CAPACITY as u64).div_ceil(32);

/// What a sleeper wants to be woken for.
pub(crate) const DATA: u32 = 1;
pub(crate) const SPACE: u32 = 2;

#[repr(C, align(4096))]
pub(crate) struct Pipe {
    pub written: CachePadded<AtomicU64>,
    pub read: CachePadded<AtomicU64>,
    pub bytes: Bytes,
}

impl Pipe {
    /// About how many bytes it holds, for one who is neither of its ends.
    pub fn waiting(&self) -> u64 {
        let read = self.read.load(Acquire);
        self.written.load(Acquire).wrapping_sub(read).min(CAPACITY as u64)
    }
}

#[derive(Default)]
pub(crate) struct Writer {
    written: u64,
    published: u64,
    read: u64,
}

impl Writer {
    /// Goes on where an earlier writer last published.
    pub fn succeed(pipe: &Pipe) -> io::Result<Writer> {
        let (read, written) = (pipe.read.load(Acquire), pipe.written.load(Acquire));
        let is_sound = written.wrapping_sub(read) <= CAPACITY as u64;
        is_sound.then_some(Writer { written, published: written, read }).ok_or_else(corrupt)
    }

    /// The free bytes. The reader's position is fetched only if fewer than `wanted` are known to be free.
    #[inline]
    pub fn room(&mut self, pipe: &Pipe, wanted: usize) -> io::Result<usize> {
        if self.known_room() < wanted {
            // Acquire: the reader has finished copying out whatever it released.
            let read = pipe.read.load(Acquire);
            if !(self.read..=self.written).contains(&read) {
                return Err(corrupt());
            }
            self.read = read;
        }
        Ok(self.known_room())
    }

    #[inline]
    fn known_room(&self) -> usize {
        CAPACITY - self.written.wrapping_sub(self.read) as usize
    }

    /// Copies in as much as is known to fit, and says how much. The reader sees it after [`Writer::publish`].
    #[inline]
    pub fn write(&mut self, pipe: &Pipe, bytes: &[u8]) -> usize {
        let count = self.known_room().min(bytes.len());
        pipe.bytes.write(self.written, &bytes[..count]);
        self.written = self.written.wrapping_add(count as u64);
        count
    }

    /// Shows the reader what was written. False if that was nothing.
    #[inline]
    pub fn publish(&mut self, pipe: &Pipe) -> bool {
        let is_new = self.published != self.written;
        if is_new {
            self.published = self.written;
            pipe.written.store(self.written, Release);
        }
        is_new
    }

    /// The reader's position when it was last fetched.
    #[inline]
    pub fn seen(&self) -> u64 {
        self.read
    }
}

#[derive(Default)]
pub(crate) struct Reader {
    read: u64,
    released: u64,
    written: u64,
}

impl Reader {
    /// The bytes that can be read. The writer's position is fetched only if fewer than `wanted` are known.
    #[inline]
    pub fn available(&mut self, pipe: &Pipe, wanted: usize) -> io::Result<usize> {
        if self.known_bytes() < wanted {
            // Acquire: the bytes before this position are in place.
            let written = pipe.written.load(Acquire);
            if !(self.written..=self.released.saturating_add(CAPACITY as u64)).contains(&written) {
                return Err(corrupt());
            }
            self.written = written;
        }
        Ok(self.known_bytes())
    }

    #[inline]
    pub fn known_bytes(&self) -> usize {
        (self.written - self.read) as usize
    }

    /// Moves past bytes that are known to be there, and gives the position to copy them from.
    #[inline]
    pub fn advance(&mut self, count: usize) -> u64 {
        assert!(count <= self.known_bytes());
        self.read += count as u64;
        self.read - count as u64
    }

    /// Passes over whatever the pipe claims to hold.
    pub fn skip_all(&mut self, pipe: &Pipe) {
        let written = pipe.written.load(Acquire);
        *self = Reader { read: written, released: written, written };
    }

    /// Gives back the space of what was read. False if that is too little yet.
    #[inline]
    pub fn release(&mut self, pipe: &Pipe) -> bool {
        let is_due = self.read - self.released >= RELEASE_STEP;
        if is_due {
            self.released = self.read;
            pipe.read.store(self.read, Release);
        }
        is_due
    }

    #[inline]
    pub fn position(&self) -> u64 {
        self.read
    }
}

/// What one sleeper wants to be woken for, or zero while it is awake.
#[repr(transparent)]
pub(crate) struct Bell(pub CachePadded<AtomicU32>);

impl Bell {
    /// Asks to be woken. The caller must look for news once more before it sleeps.
    #[inline]
    pub fn doze(&self, wants: u32) {
        self.0.swap(wants, Relaxed);
        // With the fence in `awaits`: either the sleeper sees the news, or its maker sees this request.
        fence(SeqCst);
    }

    /// Sleeps, unless it has been rung since [`Bell::doze`]. It may return early.
    pub fn sleep(&self, wants: u32, timeout: Option<Duration>) {
        memory::wait(&self.0, wants, timeout);
    }

    /// Withdraws the request of [`Bell::doze`].
    #[inline]
    pub fn rise(&self) {
        self.0.store(0, Relaxed);
    }

    /// Follows making news. True if the sleeper wants it, and the caller must [ring](Bell::ring).
    #[inline]
    #[must_use]
    pub fn awaits(&self, news: u32) -> bool {
        fence(SeqCst);
        self.0.load(Relaxed) & news != 0
    }

    /// The same for a sleeper that is woken some other way, which also shows it the caller's death.
    #[inline]
    #[must_use]
    pub fn claim(&self, news: u32) -> bool {
        self.awaits(news) && self.0.swap(0, Release) != 0
    }

    /// Wakes one that is in [`Bell::sleep`], and withdraws its request in the same step. A waker that was killed
    /// or paused between the two would leave a sleeper that nobody else wakes.
    pub fn ring(&self) {
        memory::clear_and_wake(&self.0);
    }
}

#[cold]
pub(crate) fn corrupt() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the positions in the shared-memory ring are corrupt")
}
