//! Stands in for shared memory and the futex, on loom's types.

use std::time::Duration;

use loom::cell::UnsafeCell;
pub use loom::sync::atomic::{AtomicU32, AtomicU64, fence};
use loom::sync::{Condvar, Mutex};

/// Two records of a lane, so that it soon wraps and fills.
pub const CAPACITY: usize = 36;

/// Loom fails a test in which a byte is read and written with nothing to order the two.
pub struct Bytes([UnsafeCell<u8>; CAPACITY]);

// SAFETY: loom checks every access.
unsafe impl Sync for Bytes {}

impl Bytes {
    pub fn new() -> Bytes {
        Bytes(std::array::from_fn(|_| UnsafeCell::new(0)))
    }

    fn cells(&self, position: u64) -> impl Iterator<Item = &UnsafeCell<u8>> {
        self.0.iter().cycle().skip(position as usize)
    }

    pub fn write(&self, position: u64, bytes: &[u8]) {
        for (&byte, cell) in bytes.iter().zip(self.cells(position)) {
            // SAFETY: loom checks every access.
            cell.with_mut(|at| unsafe { *at = byte });
        }
    }

    pub fn read(&self, position: u64, into: &mut [u8]) {
        for (byte, cell) in into.iter_mut().zip(self.cells(position)) {
            // SAFETY: loom checks every access.
            *byte = cell.with(|at| unsafe { *at });
        }
    }

    pub fn append_to(&self, position: u64, count: usize, into: &mut Vec<u8>) {
        let start = into.len();
        into.resize(start + count, 0);
        self.read(position, &mut into[start..]);
    }
}

loom::lazy_static! {
    /// One queue serves all words, since a wait may return early.
    static ref FUTEX: (Mutex<()>, Condvar) = (Mutex::new(()), Condvar::new());
}

/// Never times out, so a lost wake is a deadlock.
pub fn wait(word: &AtomicU32, value: u32, _: Option<Duration>) {
    let guard = FUTEX.0.lock().unwrap();
    if word.fetch_add(0, std::sync::atomic::Ordering::Relaxed) == value {
        drop(FUTEX.1.wait(guard));
    }
}

pub fn clear_and_wake(word: &AtomicU32) {
    let _guard = FUTEX.0.lock().unwrap();
    word.swap(0, std::sync::atomic::Ordering::Relaxed);
    FUTEX.1.notify_all();
}
