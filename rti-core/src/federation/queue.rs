//! Messages in timestamp order, and one federate's queue of them (8.1.7).

use std::cmp::Ordering;
use std::collections::{BTreeSet, VecDeque};
use std::hint::black_box;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::protocol::Time;
use crate::protocol::message::mark_in_timestamp_order;
use crate::protocol::regions::Ranges;

/// About what it costs to keep a message, besides its own bytes.
const ENTRY_BYTES: usize = 160;
/// So many messages are kept in a sorted list, which allocates nothing once it has grown.
const SHORT_QUEUE: usize = 256;
/// The most that the spare messages may hold, so that a burst does not stay in memory.
const SPARE_BYTES: usize = 4 << 20;

/// A message's place in timestamp order. Ties go by the sender's name, so that every run agrees.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub time: Time,
    /// The start of the sender's name, which settles most ties in one comparison.
    initials: u128,
    sender: Arc<str>,
    sequence: u64,
}

impl Stamp {
    #[inline]
    pub fn new(time: Time, sender: Arc<str>, sequence: u64) -> Self {
        let mut initials = [0; 16];
        initials.iter_mut().zip(sender.bytes()).for_each(|(initial, byte)| *initial = byte);
        Self { time, initials: u128::from_be_bytes(initials), sender, sequence }
    }
}

/// One version of a message, which the queues of all its receivers share.
#[derive(Serialize, Deserialize)]
pub(super) struct Queued {
    pub stamp: Stamp,
    #[serde(with = "serde_bytes")]
    pub frame: Vec<u8>,
    /// Its update regions as they were when it was sent. Empty for the default region.
    pub regions: Vec<Ranges>,
}

impl Queued {
    #[inline]
    fn cost(&self) -> usize {
        self.frame.len() + self.regions.len() * size_of::<Ranges>() + ENTRY_BYTES
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.frame.capacity() + self.regions.capacity() * size_of::<Ranges>() + ENTRY_BYTES
    }
}

/// Messages that every receiver has had, for their memory.
#[derive(Default)]
pub(super) struct Spares {
    messages: Vec<Arc<Queued>>,
    bytes: usize,
}

impl Spares {
    #[inline]
    pub fn make(&mut self, stamp: &Stamp, frame: &[u8], regions: &[Ranges]) -> Arc<Queued> {
        let spare = self.messages.pop().inspect(|spare| self.bytes -= spare.capacity());
        // A small message may wait long, and must not hold much more than it is charged for.
        let needed = frame.len() + size_of_val(regions) + ENTRY_BYTES;
        let mut message = spare.filter(|spare| spare.capacity() <= 4 * needed + 1024).unwrap_or_else(|| {
            Arc::new(Queued { stamp: stamp.clone(), frame: Vec::new(), regions: Vec::new() })
        });
        let queued = Arc::get_mut(&mut message).expect("a spare is not shared");
        queued.stamp.clone_from(stamp);
        frame.clone_into(&mut queued.frame);
        regions.clone_into(&mut queued.regions);
        mark_in_timestamp_order(&mut queued.frame);
        message
    }

    #[inline]
    pub fn recycle(&mut self, message: Arc<Queued>) {
        if Arc::strong_count(&message) == 1 && self.bytes + message.capacity() <= SPARE_BYTES {
            self.bytes += message.capacity();
            self.messages.push(message);
        }
    }
}

/// It repeats the time, so that searching a long queue does not visit the messages.
struct Entry(Time, Arc<Queued>);

impl Entry {
    #[inline]
    fn new(message: Arc<Queued>) -> Self {
        Self(message.stamp.time.clone(), message)
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (&self.1.stamp, &other.1.stamp);
        self.0.cmp(&other.0).then_with(|| ours.initials.cmp(&theirs.initials)).then_with(|| ours.cmp(theirs))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}

/// The messages that one constrained federate has yet to be given.
#[derive(Default)]
pub(super) struct Queue {
    /// The first messages, in order. It is empty only if the whole queue is.
    near: VecDeque<Entry>,
    /// All later than those.
    far: BTreeSet<Entry>,
    /// More of those, not yet sorted. Sorting many at once costs less than finding a place for each.
    unsorted: Vec<Entry>,
    bytes: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.near.len() + self.far.len() + self.unsorted.len()
    }

    /// The memory that it holds.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn next_timestamp(&self) -> Option<&Time> {
        self.near.front().map(|entry| &entry.0)
    }

    /// The message must not be here already.
    #[inline]
    pub fn insert(&mut self, message: Arc<Queued>) {
        self.bytes += message.cost();
        let entry = Entry::new(message);
        if self.near.back().is_some_and(|last| entry < *last) {
            self.near.insert(self.near.partition_point(|other| *other < entry), entry);
        } else if self.near.len() == self.len() {
            self.near.push_back(entry);
        } else {
            self.unsorted.push(entry);
        }
        if self.near.len() > SHORT_QUEUE {
            self.unsorted.extend(self.near.pop_back());
        }
    }

    /// Returns whether the message was there.
    pub fn remove(&mut self, stamp: &Stamp) -> bool {
        let probe = Entry::new(Arc::new(Queued { stamp: stamp.clone(), frame: vec![], regions: vec![] }));
        self.sort();
        let entry = match self.near.binary_search(&probe) {
            Ok(index) => self.near.remove(index),
            Err(_) => self.far.take(&probe),
        };
        entry.map(|entry| self.account_for(entry)).is_some()
    }

    /// Takes the first message, if its timestamp is due.
    #[inline]
    pub fn pop_if(&mut self, is_due: impl Fn(&Time) -> bool) -> Option<Arc<Queued>> {
        self.near.pop_front_if(|first| is_due(&first.0)).map(|entry| self.account_for(entry))
    }

    #[inline]
    fn account_for(&mut self, Entry(_, taken): Entry) -> Arc<Queued> {
        if self.near.is_empty() && self.len() > 0 {
            self.refill();
        }
        self.bytes -= taken.cost();
        taken
    }

    #[cold]
    fn refill(&mut self) {
        self.sort();
        self.near.extend(std::iter::from_fn(|| self.far.pop_first()).take(SHORT_QUEUE / 2));
        // They lie anywhere in memory. Touching them in one go lets the processor fetch many at a time.
        let ends = |Entry(_, it): &Entry| [it.frame.first(), it.frame.last()].map(|end| end.copied());
        self.near.iter().for_each(|entry| _ = black_box((ends(entry), Arc::strong_count(&entry.1))));
    }

    fn sort(&mut self) {
        let unsorted = std::mem::take(&mut self.unsorted);
        if unsorted.len() > self.far.len() {
            self.far.append(&mut unsorted.into_iter().collect());
        } else {
            self.far.extend(unsorted);
        }
    }
}

impl Serialize for Queue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.near.iter().chain(&self.far).chain(&self.unsorted).map(|entry| &entry.1))
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Queue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut queue = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|message| queue.insert(message));
        Ok(queue)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const NAMES: [&str; 5] = ["a", "a\0", "ab", "a name that is long, 1", "a name that is long, 2"];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1516), cases: 8, ..ProptestConfig::default() })]
        #[test]
        fn behaves_as_a_sorted_set(steps in vec((0..8, 0..60i64, 0..NAMES.len(), 0..4u64), 2000)) {
            let (mut queue, mut model) = (Queue::default(), BTreeSet::new());
            let key = |it: Arc<Queued>| (it.stamp.time.clone(), it.stamp.sender.to_string(), it.stamp.sequence);
            for (action, time, name, sequence) in steps {
                let stamp = Stamp::new(Time::Integer(time), NAMES[name].into(), sequence);
                let message = Arc::new(Queued { stamp: stamp.clone(), frame: vec![], regions: vec![] });
                match action {
                    0 => prop_assert_eq!(queue.pop_if(|_| true).map(key), model.pop_first()),
                    1 => prop_assert_eq!(queue.remove(&stamp), model.remove(&key(message))),
                    _ if model.insert(key(message.clone())) => queue.insert(message),
                    _ => {}
                }
                prop_assert_eq!((queue.len(), queue.bytes()), (model.len(), model.len() * ENTRY_BYTES));
            }
            prop_assert!(queue.len() > SHORT_QUEUE);
            let rest = std::iter::from_fn(|| queue.pop_if(|_| true).map(key));
            prop_assert_eq!(Vec::from_iter(rest), Vec::from_iter(model));
        }
    }
}
