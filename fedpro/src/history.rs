//! The protocol's frame numbers, on the [history](partita::history) with which native connections resume too.

use std::collections::VecDeque;

use partita::history::{History, NotHeld};

/// What becomes of a frame when the connection breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnResume {
    Repeat,
    /// It made sense only on its own connection.
    Forget,
}

struct Entry {
    number: u64,
    /// The position after it.
    end: u64,
    on_resume: OnResume,
}

/// The frames of one direction, numbered from 1: those sent but not acknowledged, then those not yet sent.
pub struct Frames {
    history: History,
    entries: VecDeque<Entry>,
    /// The position of the first entry.
    start: u64,
    last: u64,
    /// The newest frame that was let go, and would have had to be repeated.
    released: u64,
    limit: u64,
}

impl Frames {
    /// An unacknowledged frame is let go once `limit` bytes have been sent after it. Unsent frames never are,
    /// so bounding them is up to the caller.
    pub fn new(limit: u64) -> Self {
        Self { history: History::default(), entries: VecDeque::new(), start: 0, last: 0, released: 0, limit }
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

    /// Has `write` append the frame of the next number, which is at most `bytes` long.
    #[inline]
    pub fn push(&mut self, on_resume: OnResume, bytes: usize, write: impl FnOnce(u64, &mut Vec<u8>)) {
        let number = self.skip();
        write(number, self.history.room(bytes));
        self.entries.push_back(Entry { number, end: self.history.end(), on_resume });
    }

    /// The next bytes to send, to the end of a frame. Empty if all are sent.
    #[inline]
    pub fn unsent(&self) -> &[u8] {
        self.history.unsent()
    }

    /// Notes that the connection has taken this much of [`unsent`](Self::unsent).
    pub fn advance(&mut self, bytes: usize) {
        self.history.advance(bytes);
        let (sent, limit) = (self.history.sent(), self.limit);
        self.release(|entry| sent - entry.end >= limit);
    }

    /// Lets go of the frames up to this number. An older number than before changes nothing.
    #[inline]
    pub fn acknowledge(&mut self, number: u64) {
        self.release(|entry| entry.number <= number);
    }

    /// Starts over on a new connection, with the frames after the last that the peer received.
    pub fn rewind(&mut self, received: u64) -> Result<(), NotHeld> {
        if received < self.released {
            return Err(NotHeld);
        }
        self.history.rewind(self.start)?;
        let (mut former, kept) = (std::mem::take(&mut self.history), &mut self.history);
        self.entries.retain_mut(|entry| {
            let (length, repeats) =
                ((entry.end - former.sent()) as usize, entry.on_resume == OnResume::Repeat);
            let is_kept = repeats && entry.number > received;
            if is_kept {
                kept.room(length).extend_from_slice(&former.unsent()[..length]);
                entry.end = kept.end();
            } else if repeats {
                self.released = entry.number;
            }
            former.advance(length);
            is_kept
        });
        self.start = 0;
        Ok(())
    }

    /// Drops wholly sent frames from the front while `is_due`.
    #[inline]
    fn release(&mut self, is_due: impl Fn(&Entry) -> bool) {
        let sent = self.history.sent();
        while let Some(entry) = self.entries.pop_front_if(|entry| entry.end <= sent && is_due(entry)) {
            self.start = entry.end;
            if entry.on_resume == OnResume::Repeat {
                self.released = entry.number;
            }
        }
        self.history.acknowledge(self.start);
        if self.entries.is_empty() {
            self.history.tidy();
            self.entries.shrink_to(1 << 16);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A frame is its number, twice.
    fn push(history: &mut Frames, on_resume: OnResume) {
        history.push(on_resume, 2, |number, out| out.extend([number as u8; 2]));
    }

    #[test]
    fn a_new_connection_gets_what_the_peer_lacks_and_nothing_that_was_for_the_old_one() {
        let mut history = Frames::new(100);
        for on_resume in [OnResume::Repeat, OnResume::Repeat, OnResume::Forget, OnResume::Repeat] {
            push(&mut history, on_resume);
        }
        history.advance(7);
        assert_eq!(history.rewind(1), Ok(()));
        push(&mut history, OnResume::Repeat);
        assert_eq!(history.unsent(), [2, 2, 4, 4, 5, 5]);
        assert_eq!(history.rewind(0), Err(NotHeld));
    }

    #[test]
    fn a_peer_that_never_acknowledges_costs_a_bounded_amount() {
        let mut history = Frames::new(10);
        for _ in 0..100 {
            push(&mut history, OnResume::Repeat);
            history.advance(2);
            assert!(history.entries.len() <= 5);
        }
        assert_eq!(history.rewind(94), Err(NotHeld));
        assert_eq!(history.rewind(95), Ok(()));
        assert_eq!(history.unsent().len(), 10);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_repeatable_frame_arrives_once_and_in_order(steps in prop::collection::vec((0..6, 0..9usize), 0..200)) {
            let mut history = Frames::new(1000);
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
