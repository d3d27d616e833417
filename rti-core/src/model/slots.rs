//! Sets of one class's attributes, as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A set of attribute slots. Up to 128 slots take no allocation.
///
/// An attribute's slot is the same in every class that has it, so sets from one line of
/// inheritance combine directly. The last word is never zero, so equal sets compare equal.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slots(SmallVec<[u64; 2]>);

impl Slots {
    pub const EMPTY: Self = Self(SmallVec::new_const());

    pub fn one(slot: u32) -> Self {
        Self::from_iter([slot])
    }

    #[inline]
    pub fn insert(&mut self, slot: u32) {
        let word = slot as usize / 64;
        while self.0.len() <= word {
            self.0.push(0);
        }
        self.0[word] |= 1 << (slot % 64);
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(word) = self.0.get_mut(slot as usize / 64) {
            *word &= !(1 << (slot % 64));
            self.trim();
        }
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.word(slot as usize / 64) >> (slot % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.len() <= other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    /// The slots, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.0).flat_map(|(index, &word)| {
            let rest = |word: u64| (word != 0).then_some(word);
            std::iter::successors(rest(word), move |word| rest(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros())
        })
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }
}

impl Clone for Slots {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl FromIterator<u32> for Slots {
    fn from_iter<I: IntoIterator<Item = u32>>(slots: I) -> Self {
        let mut set = Self::default();
        slots.into_iter().for_each(|slot| set.insert(slot));
        set
    }
}

impl BitOrAssign<&Slots> for Slots {
    fn bitor_assign(&mut self, other: &Slots) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }
}

impl SubAssign<&Slots> for Slots {
    fn sub_assign(&mut self, other: &Slots) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= !b);
        self.trim();
    }
}

impl BitOr for &Slots {
    type Output = Slots;
    fn bitor(self, other: Self) -> Slots {
        let mut union = self.clone();
        union |= other;
        union
    }
}

impl Sub for &Slots {
    type Output = Slots;
    fn sub(self, other: Self) -> Slots {
        let mut rest = self.clone();
        rest -= other;
        rest
    }
}

impl BitAnd for &Slots {
    type Output = Slots;
    fn bitand(self, other: Self) -> Slots {
        let mut common = self.clone();
        common.0.iter_mut().enumerate().for_each(|(index, word)| *word &= other.word(index));
        common.trim();
        common
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Slots;

    fn slots<'a>(set: impl IntoIterator<Item = &'a u32>) -> Slots {
        set.into_iter().copied().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1516), ..ProptestConfig::default() })]
        #[test]
        fn behaves_as_a_set(a in btree_set(0..200u32, 0..40), b in btree_set(0..200u32, 0..40)) {
            let (x, y) = (slots(&a), slots(&b));
            prop_assert_eq!(&x.iter().collect::<BTreeSet<_>>(), &a);
            prop_assert_eq!(&x | &y, slots(a.union(&b)));
            prop_assert_eq!(&x & &y, slots(a.intersection(&b)));
            prop_assert_eq!(&x - &y, slots(a.difference(&b)));
            prop_assert_eq!(x.intersects(&y), !a.is_disjoint(&b));
            prop_assert_eq!(x.is_subset(&y), a.is_subset(&b));
            prop_assert!((&x & &y).is_subset(&y));
        }
    }
}
