//! A map for a great many object instances.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::ObjectInstanceHandle;

/// Handles are given out in sequence, and are mostly used in that sequence. Neighbours share a cache line of
/// this map's table, so a table that has outgrown the cache costs little more.
pub(crate) type Instances<T> = IndexMap<ObjectInstanceHandle, T, BuildHasherDefault<NeighbourHasher>>;

const NEIGHBOURS: u32 = 8;
/// The table finds a place by the low bits of a hash, and tells entries apart by those from here up.
const TAG_SHIFT: u32 = 57;

#[derive(Default)]
pub(crate) struct NeighbourHasher(u32);

impl Hasher for NeighbourHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |handle, &byte| handle << 8 | u32::from(byte));
    }

    #[inline]
    fn write_u32(&mut self, handle: u32) {
        self.0 = handle;
    }

    #[inline]
    fn finish(&self) -> u64 {
        let (line, place) = (self.0 / NEIGHBOURS, u64::from(self.0 % NEIGHBOURS));
        FxBuildHasher.hash_one(line) ^ place ^ place << TAG_SHIFT
    }
}
