//! Memory that the federates of a run share, so that an RTI needs no service beyond the one being timed.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use memmap2::MmapRaw;
use rustix::time::{ClockId, clock_gettime};

use crate::workloads::MOST_ROLES;

const FILE: &str = "board";

/// A number on a cache line of its own.
#[repr(C, align(128))]
pub struct Slot(AtomicU64);

impl Slot {
    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Acquire)
    }

    #[inline]
    pub fn set(&self, value: u64) {
        self.0.store(value, Ordering::Release);
    }

    /// Returns the new value.
    pub fn increment(&self) -> u64 {
        self.0.fetch_add(1, Ordering::AcqRel) + 1
    }
}

#[repr(C)]
pub struct Board {
    /// The last round whose federation exists.
    pub created: Slot,
    pub arrivals: Slot,
    /// The last round whose measurement is over.
    pub over: Slot,
    /// Which round is the last, once that is decided.
    pub last_round: Slot,
    /// A reading of [`nanoseconds`] for another role.
    pub mark: Slot,
    pub progress: [Slot; MOST_ROLES],
}

impl Board {
    pub fn create(directory: &Path) -> Result<()> {
        Ok(File::create(directory.join(FILE))?.set_len(size_of::<Self>() as u64)?)
    }

    pub fn open(directory: &Path) -> Result<&'static Self> {
        let file = File::options().read(true).write(true).open(directory.join(FILE))?;
        let memory = Box::leak(Box::new(MmapRaw::map_raw(&file)?));
        // SAFETY: `create` gave the file this size, a page is aligned, and any bits are valid atomics.
        Ok(unsafe { &*memory.as_ptr().cast() })
    }
}

/// A clock that is the same in every process.
#[inline]
pub fn nanoseconds() -> u64 {
    let now = clock_gettime(ClockId::Monotonic);
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}
