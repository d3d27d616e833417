//! Memory that another process shares, and sleeping on a word of it.

use std::cell::UnsafeCell;
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::os::fd::OwnedFd;
pub(crate) use std::sync::atomic::{AtomicU32, AtomicU64, fence};
use std::time::Duration;

use memmap2::{MmapOptions, MmapRaw};
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::thread::futex;

/// The bytes of one pipe.
pub(crate) const CAPACITY: usize = 1 << 20;

/// # Safety
///
/// The type must be valid with any bits, and consist of atomics and [`Bytes`] alone.
pub(crate) unsafe trait Shareable: Sync {}

/// Zeroed memory of a size that nobody can change.
pub(crate) fn create(size: usize) -> io::Result<OwnedFd> {
    let memory = rustix::fs::memfd_create("partita", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
    rustix::fs::ftruncate(&memory, size as u64)?;
    rustix::fs::fcntl_add_seals(&memory, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
    Ok(memory)
}

/// A `T` in such memory.
pub(crate) struct Mapped<T>(MmapRaw, PhantomData<T>);

impl<T: Shareable> Mapped<T> {
    /// Memory that could shrink is refused, since touching it could raise `SIGBUS`.
    pub fn new(memory: &OwnedFd, offset: usize) -> io::Result<Self> {
        let sealed = rustix::fs::fcntl_get_seals(memory)?.contains(SealFlags::SHRINK);
        if !sealed || rustix::fs::fstat(memory)?.st_size < (offset + size_of::<T>()) as i64 {
            return Err(io::Error::other("the shared memory is not sealed at the expected size"));
        }
        let map = MmapOptions::new().offset(offset as u64).len(size_of::<T>()).map_raw(memory)?;
        assert!(map.as_ptr().cast::<T>().is_aligned());
        Ok(Mapped(map, PhantomData))
    }
}

impl<T: Shareable> Deref for Mapped<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the mapping is aligned, has the size of a `T` and cannot shrink, and a `Shareable` type is
        // valid whatever another process writes.
        unsafe { &*self.0.as_ptr().cast() }
    }
}

/// A circle of bytes. They are only ever copied, so a peer that breaks the protocol can do no more than
/// garble them.
#[repr(transparent)]
pub(crate) struct Bytes(UnsafeCell<[u8; CAPACITY]>);

// SAFETY: no reference to the bytes is ever made, and a pipe's positions keep its two ends apart.
unsafe impl Sync for Bytes {}

impl Bytes {
    #[inline]
    pub fn write(&self, position: u64, bytes: &[u8]) {
        let (circle, (offset, first)) = (self.0.get().cast::<u8>(), split(position, bytes.len()));
        // SAFETY: both pieces of `split` lie inside the circle.
        unsafe {
            circle.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), first);
            if first < bytes.len() {
                circle.copy_from_nonoverlapping(bytes.as_ptr().add(first), bytes.len() - first);
            }
        }
    }

    #[inline]
    pub fn read(&self, position: u64, into: &mut [u8]) {
        // SAFETY: the slice has room for its own length.
        unsafe { self.copy_out(position, into.len(), into.as_mut_ptr()) }
    }

    #[inline]
    pub fn append_to(&self, position: u64, count: usize, into: &mut Vec<u8>) {
        into.reserve(count);
        // SAFETY: this fills the `count` bytes just reserved.
        unsafe {
            self.copy_out(position, count, into.as_mut_ptr().add(into.len()));
            into.set_len(into.len() + count);
        }
    }

    /// # Safety
    ///
    /// `into` must have room for `count` bytes.
    #[inline]
    unsafe fn copy_out(&self, position: u64, count: usize, into: *mut u8) {
        let (circle, (offset, first)) = (self.0.get().cast::<u8>(), split(position, count));
        // SAFETY: both pieces of `split` lie inside the circle, and together they are `count` bytes.
        unsafe {
            into.copy_from_nonoverlapping(circle.add(offset), first);
            if first < count {
                into.add(first).copy_from_nonoverlapping(circle, count - first);
            }
        }
    }
}

/// Where `count` bytes at `position` begin, and how many of them come before the wrap.
#[inline]
fn split(position: u64, count: usize) -> (usize, usize) {
    assert!(count <= CAPACITY);
    let offset = position as usize % CAPACITY;
    (offset, count.min(CAPACITY - offset))
}

/// Sleeps if the word has this value. It may return early.
pub(crate) fn wait(word: &AtomicU32, value: u32, timeout: Option<Duration>) {
    let timeout = timeout.and_then(|timeout| timeout.try_into().ok());
    // Every failure (woken already, interrupted, timed out) sends the caller to look again.
    let _ = futex::wait(word, futex::Flags::empty(), value, timeout.as_ref());
}

/// Zeroes the word and wakes its sleeper, in one system call.
pub(crate) fn clear_and_wake(word: &AtomicU32) {
    // The comparison, which would wake a second one, never holds. It fails only for an address that is not mapped.
    let (set, less) = (futex::WakeOp::Set, futex::WakeOpCmp::Lt);
    let _ = futex::wake_op(word, futex::Flags::empty(), 1, 0, word, set, less, 0, 0);
}
