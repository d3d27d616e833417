//! Some slots for each of any number of regions.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::RegionHandle;
use crate::model::Slots;

/// Many regions share few sets of slots, so it answers for all the regions by looking at those sets.
#[derive(Clone, Debug, Default)]
pub(crate) struct RegionSlots {
    /// None is empty.
    by_region: BTreeMap<RegionHandle, Slots>,
    /// Each different set, with the number of its regions.
    sets: SmallVec<[(Slots, usize); 1]>,
}

impl RegionSlots {
    pub fn len(&self) -> usize {
        self.by_region.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&RegionHandle, &Slots)> {
        self.by_region.iter()
    }

    pub fn get(&self, region: RegionHandle) -> &Slots {
        static NONE: Slots = Slots::EMPTY;
        self.by_region.get(&region).unwrap_or(&NONE)
    }

    pub fn set(&mut self, region: RegionHandle, slots: Slots) {
        let old = if slots.is_empty() {
            self.by_region.remove(&region)
        } else {
            match self.sets.iter_mut().find(|(set, _)| *set == slots) {
                Some((_, count)) => *count += 1,
                None => self.sets.push((slots.clone(), 1)),
            }
            self.by_region.insert(region, slots)
        };
        if let Some(old) = old {
            self.sets.retain(|(set, count)| {
                *count -= usize::from(*set == old);
                *count > 0
            });
        }
    }

    /// The slots that have any region.
    pub fn union(&self) -> Slots {
        self.sets.iter().fold(Slots::EMPTY, |union, (set, _)| &union | set)
    }

    /// Whether two slots have the same regions.
    #[inline]
    pub fn are_alike(&self, slot: u32, other: u32) -> bool {
        self.sets.iter().all(|(set, _)| set.contains(slot) == set.contains(other))
    }
}

impl FromIterator<(RegionHandle, Slots)> for RegionSlots {
    fn from_iter<I: IntoIterator<Item = (RegionHandle, Slots)>>(pairs: I) -> Self {
        let mut all = Self::default();
        pairs.into_iter().for_each(|(region, slots)| all.set(region, slots));
        all
    }
}

impl Serialize for RegionSlots {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.by_region.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RegionSlots {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(BTreeMap::deserialize(deserializer)?.into_iter().collect())
    }
}
