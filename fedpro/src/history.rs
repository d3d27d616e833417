//! Numbered frames that are kept until the peer has them, so that a broken connection loses and repeats nothing.
//!
//! Frames are opaque here, and nothing in this module depends on the Federate Protocol.

use std::collections::VecDeque;

/// A buffer that a burst has stretched past this is given back once it is mostly unused.
const ROOMY_BYTES: usize = 4 << 20;

/// What becomes of a frame when the connection breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnResume {
    Repeat,
    /// It made sense only on its own connection.
    Forget,
}

/// The peer lacks a frame that is no longer held.
#[derive(Debug, PartialEq, Eq)]
pub struct TooShort;

struct Entry {
    number: u64,
    length: usize,
    on_resume: OnResume,
}

/// The frames of one direction, numbered from 1: those sent but not acknowledged, then those not yet sent.
pub struct History {
    bytes: Vec<u8>,
    entries: VecDeque<Entry>,
    /// Where the first entry starts in `bytes`.
    held: usize,
    /// Where the first unsent byte is.
    sent: usize,
    last: u64,
    /// The newest frame that was let go, and would have had to be repeated.
    released: u64,
    limit: usize,
}

impl History {
    /// An unacknowledged frame is let go once `limit` bytes have been sent after it. Unsent frames never are,
    /// so bounding them is up to the caller.
    pub fn new(limit: usize) -> Self {
        Self { bytes: Vec::new(), entries: VecDeque::new(), held: 0, sent: 0, last: 0, released: 0, limit }
    }

    /// The newest frame's number, or 0.
    pub fn last(&self) -> u64 {
        self.last
    }

    /// Uses up a number, for a frame that is sent some other way.
    pub fn skip(&mut self) -> u64 {
        self.last += 1;
        self.last
    }

    /// Has `write` append the frame of the next number, and returns its length.
    #[inline]
    pub fn push(&mut self, on_resume: OnResume, write: impl FnOnce(u64, &mut Vec<u8>)) -> usize {
        let (number, start) = (self.skip(), self.bytes.len());
        write(number, &mut self.bytes);
        let length = self.bytes.len() - start;
        self.entries.push_back(Entry { number, length, on_resume });
        length
    }

    #[inline]
    pub fn unsent(&self) -> &[u8] {
        &self.bytes[self.sent..]
    }

    /// Notes that the connection has taken this much of [`unsent`](Self::unsent).
    pub fn advance(&mut self, bytes: usize) {
        self.sent += bytes;
        let limit = self.limit;
        self.release(|_, sent_after| sent_after >= limit);
    }

    /// Lets go of the frames up to this number. An older number than before changes nothing.
    #[inline]
    pub fn acknowledge(&mut self, number: u64) {
        self.release(|entry, _| entry.number <= number);
    }

    /// Starts over on a new connection, with the frames after the last that the peer received.
    pub fn rewind(&mut self, received: u64) -> Result<(), TooShort> {
        if received < self.released {
            return Err(TooShort);
        }
        let (mut from, mut to) = (self.held, 0);
        self.entries.retain(|entry| {
            let repeats = entry.on_resume == OnResume::Repeat;
            let is_kept = repeats && entry.number > received;
            if is_kept {
                self.bytes.copy_within(from..from + entry.length, to);
                to += entry.length;
            } else if repeats {
                self.released = entry.number;
            }
            from += entry.length;
            is_kept
        });
        self.bytes.truncate(to);
        (self.held, self.sent) = (0, 0);
        Ok(())
    }

    /// Drops wholly sent frames from the front while `is_due`, which is told how much was sent after each.
    #[inline]
    fn release(&mut self, is_due: impl Fn(&Entry, usize) -> bool) {
        while let Some(entry) = self.entries.front()
            && let Some(sent_after) = self.sent.checked_sub(self.held + entry.length)
            && is_due(entry, sent_after)
        {
            self.held += entry.length;
            if entry.on_resume == OnResume::Repeat {
                self.released = entry.number;
            }
            self.entries.pop_front();
        }
        // Moving no more than was freed keeps the cost for each byte constant.
        if self.held > self.bytes.len() / 2 {
            self.compact();
        }
    }

    fn compact(&mut self) {
        self.bytes.drain(..self.held);
        (self.held, self.sent) = (0, self.sent - self.held);
        if self.bytes.capacity() > ROOMY_BYTES.max(8 * self.bytes.len()) {
            self.bytes.shrink_to(ROOMY_BYTES / 2);
            self.entries.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A frame is its number, twice.
    fn push(history: &mut History, on_resume: OnResume) {
        history.push(on_resume, |number, out| out.extend([number as u8; 2]));
    }

    #[test]
    fn a_new_connection_gets_what_the_peer_lacks_and_nothing_that_was_for_the_old_one() {
        let mut history = History::new(100);
        for on_resume in [OnResume::Repeat, OnResume::Repeat, OnResume::Forget, OnResume::Repeat] {
            push(&mut history, on_resume);
        }
        history.advance(7);
        assert_eq!(history.rewind(1), Ok(()));
        push(&mut history, OnResume::Repeat);
        assert_eq!(history.unsent(), [2, 2, 4, 4, 5, 5]);
        assert_eq!(history.rewind(0), Err(TooShort));
    }

    #[test]
    fn a_peer_that_never_acknowledges_costs_a_bounded_amount() {
        let mut history = History::new(10);
        for _ in 0..100 {
            push(&mut history, OnResume::Repeat);
            history.advance(2);
            assert!(history.bytes.len() <= 22);
        }
        assert_eq!(history.rewind(94), Err(TooShort));
        assert_eq!(history.rewind(95), Ok(()));
        assert_eq!(history.unsent().len(), 10);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_repeatable_frame_arrives_once_and_in_order(steps in prop::collection::vec((0..6, 0..9usize), 0..200)) {
            let mut history = History::new(1000);
            let (mut expected, mut arrived, mut in_flight) = (Vec::new(), Vec::new(), Vec::new());
            let finish = [(5, 0), (2, 1000), (3, 1000)];
            for (step, amount) in steps.into_iter().chain(finish) {
                let received = u64::from(arrived.last().copied().unwrap_or(0));
                match step {
                    0 => {
                        push(&mut history, OnResume::Repeat);
                        expected.push(history.last() as u8);
                    }
                    1 => push(&mut history, OnResume::Forget),
                    2 => {
                        let amount = amount.min(history.unsent().len());
                        in_flight.extend_from_slice(&history.unsent()[..amount]);
                        history.advance(amount);
                    }
                    3 => {
                        let frames = in_flight.drain(..2 * amount.min(in_flight.len() / 2)).step_by(2);
                        arrived.extend(frames.filter(|number| expected.contains(number)));
                    }
                    4 => history.acknowledge(received.saturating_sub(amount as u64)),
                    _ => {
                        in_flight.clear();
                        prop_assert_eq!(history.rewind(received), Ok(()));
                    }
                }
            }
            prop_assert_eq!(arrived, expected);
        }
    }
}
