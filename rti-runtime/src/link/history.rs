//! One direction of a stream, kept until the peer has it, so that a broken connection loses and repeats nothing.
//!
//! The native protocol and the Federate Protocol both resume with it. A position counts bytes from the stream's
//! start. Bytes stay where they were first written, and what was appended in one piece is in one chunk.

use std::collections::VecDeque;
use std::mem;
use std::ops::Deref;
use std::sync::Arc;

/// Room for four updates of 64 KiB.
const CHUNK_BYTES: usize = 260 << 10;
/// A shorter buffer is copied rather than adopted.
const ADOPTION_BYTES: usize = 32 << 10;
/// The most that emptied chunks may hold while they wait to be used again.
const SPARE_BYTES: usize = 12 << 20;

/// The peer claims a position that is no longer held, or was never sent.
#[derive(Debug, PartialEq, Eq)]
pub struct NotHeld;

enum Chunk {
    Own(Vec<u8>),
    Shared(Arc<Vec<u8>>),
}

impl Deref for Chunk {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        match self {
            Chunk::Own(bytes) => bytes,
            Chunk::Shared(bytes) => bytes,
        }
    }
}

/// The stream from the oldest chunk that is not acknowledged: `kept`, then `waiting`, then `tail`.
#[derive(Default)]
pub struct History {
    /// Wholly sent.
    kept: VecDeque<Chunk>,
    waiting: VecDeque<Chunk>,
    /// The chunk that is appended to.
    tail: Vec<u8>,
    /// How much of the first chunk after `kept` has been sent.
    offset: usize,
    start: u64,
    sent: u64,
    /// The most that had been sent before a rewind.
    furthest: u64,
    tail_start: u64,
    spare: Vec<Vec<u8>>,
    spare_bytes: usize,
}

impl History {
    /// The position after the last byte.
    #[inline]
    pub fn end(&self) -> u64 {
        self.tail_start + self.tail.len() as u64
    }

    /// The position of the first unsent byte.
    #[inline]
    pub fn sent(&self) -> u64 {
        self.sent
    }

    #[inline]
    pub fn is_sent(&self) -> bool {
        self.sent == self.end()
    }

    /// The buffer to which about this many bytes are to be appended.
    #[inline]
    pub fn room(&mut self, bytes: usize) -> &mut Vec<u8> {
        if self.tail.capacity() - self.tail.len() < bytes {
            self.make_room(bytes);
        }
        &mut self.tail
    }

    fn make_room(&mut self, bytes: usize) {
        let is_full = self.tail.len() + bytes > CHUNK_BYTES;
        if is_full {
            self.close_tail();
        }
        if self.tail.capacity() == 0 {
            self.tail = self.take_spare();
        }
        // A stream that has never filled a chunk grows gradually.
        if is_full { self.tail.reserve_exact(bytes.max(CHUNK_BYTES)) } else { self.tail.reserve(bytes) }
    }

    /// Moves the content of `buffer` to the end, without copying it if it is long.
    #[inline]
    pub fn adopt(&mut self, buffer: &mut Vec<u8>) {
        if buffer.len() < ADOPTION_BYTES {
            return self.room(buffer.len()).append(buffer);
        }
        let chunk = Chunk::Own(mem::replace(buffer, self.take_spare()));
        self.close_tail();
        self.enqueue(chunk);
    }

    /// Appends bytes that other streams hold too. There is at least one.
    pub fn share(&mut self, bytes: Arc<Vec<u8>>) {
        self.close_tail();
        self.enqueue(Chunk::Shared(bytes));
    }

    fn close_tail(&mut self) {
        if !self.tail.is_empty() {
            let chunk = Chunk::Own(mem::take(&mut self.tail));
            self.enqueue(chunk);
        }
    }

    fn enqueue(&mut self, chunk: Chunk) {
        self.tail_start += chunk.len() as u64;
        self.waiting.push_back(chunk);
        self.advance(0);
    }

    /// The next bytes to send, to the end of their chunk. Empty if all are sent.
    #[inline]
    pub fn unsent(&self) -> &[u8] {
        &self.waiting.front().map_or(&self.tail, |chunk| chunk)[self.offset..]
    }

    /// Notes that the connection has taken this many bytes.
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.sent += bytes as u64;
        self.offset += bytes;
        while let Some(chunk) = self.waiting.pop_front_if(|chunk| chunk.len() <= self.offset) {
            self.offset -= chunk.len();
            self.kept.push_back(chunk);
        }
    }

    /// Lets go of what the peer has received. An older position than before changes nothing.
    #[inline]
    pub fn acknowledge(&mut self, position: u64) {
        let position = position.min(self.sent);
        while let Some(chunk) = self.kept.pop_front_if(|chunk| self.start + chunk.len() as u64 <= position) {
            self.start += chunk.len() as u64;
            self.recycle(chunk);
        }
        if position == self.end() {
            // Back to the start of the buffer, which is in the cache.
            self.tail.clear();
            (self.start, self.tail_start, self.offset) = (position, position, 0);
        }
    }

    /// Starts over on a new connection, after what the peer has received. A failure changes nothing.
    pub fn rewind(&mut self, received: u64) -> Result<(), NotHeld> {
        // An attempt that the peer has given up may arrive after a later one, and rewind too far.
        let furthest = self.furthest.max(self.sent);
        if !(self.start..=furthest).contains(&received) {
            return Err(NotHeld);
        }
        self.furthest = furthest;
        self.kept.append(&mut self.waiting);
        mem::swap(&mut self.kept, &mut self.waiting);
        (self.sent, self.offset) = (self.start, 0);
        self.advance((received - self.start) as usize);
        self.acknowledge(received);
        Ok(())
    }

    fn take_spare(&mut self) -> Vec<u8> {
        let buffer = self.spare.pop().unwrap_or_default();
        self.spare_bytes -= buffer.capacity();
        buffer
    }

    fn recycle(&mut self, chunk: Chunk) {
        if let Chunk::Own(mut buffer) = chunk
            && self.spare_bytes + buffer.capacity() <= SPARE_BYTES
        {
            buffer.clear();
            self.spare_bytes += buffer.capacity();
            self.spare.push(buffer);
        }
    }

    /// Whether a burst that is over has left buffers for [`tidy`](Self::tidy) to give back.
    pub fn is_roomy(&self) -> bool {
        self.spare_bytes > 4 * CHUNK_BYTES && self.is_sent()
    }

    pub fn tidy(&mut self) {
        if self.is_roomy() {
            (self.spare, self.spare_bytes) = (Vec::new(), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_what_was_sent_and_is_still_held_can_be_resumed_from() {
        let mut history = History::default();
        history.room(4).extend(b"abcd");
        history.advance(4);
        history.acknowledge(4);
        history.room(4).extend(b"efgh");
        history.advance(3);
        assert_eq!([history.rewind(3), history.rewind(8)], [Err(NotHeld), Err(NotHeld)]);
        assert_eq!(history.unsent(), b"h");
        assert_eq!(history.rewind(5), Ok(()));
        assert_eq!(history.unsent(), b"fgh");
    }

    #[test]
    fn a_stale_resumption_does_not_spoil_the_next() {
        let mut history = History::default();
        history.room(8).extend(b"abcdefgh");
        history.advance(6);
        assert_eq!([2, 7, 6].map(|received| history.rewind(received)), [Ok(()), Err(NotHeld), Ok(())]);
        assert_eq!(history.unsent(), b"gh");
    }

    #[test]
    fn what_is_acknowledged_is_let_go() {
        let (mut history, long) = (History::default(), Arc::new(vec![0; 1 << 20]));
        history.share(long.clone());
        for _ in 0..1000 {
            history.room(10_000).extend_from_slice(&[0; 10_000]);
            history.advance((history.end() - history.sent()) as usize);
            history.acknowledge(history.sent() - 1);
            assert!(history.kept.len() + history.spare.len() <= 2);
        }
        assert_eq!(Arc::strong_count(&long), 1);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default()
        })]

        #[test]
        fn every_byte_arrives_once_and_in_order(steps in prop::collection::vec((0..7, 1..600usize), 0..80)) {
            let mut history = History::default();
            let (mut expected, mut arrived, mut in_flight) = (Vec::new(), Vec::new(), Vec::new());
            let finish = [(6, 0), (3, 10_000), (4, 10_000)];
            for (number, (step, root)) in steps.into_iter().chain(finish).enumerate() {
                let mut amount = root * root;
                match step {
                    0..3 => {
                        let mut piece = vec![number as u8; amount];
                        expected.extend_from_slice(&piece);
                        match step {
                            0 => history.room(amount).append(&mut piece),
                            1 => history.adopt(&mut piece),
                            _ => history.share(piece.into()),
                        }
                    }
                    3 => while let count @ 1.. = amount.min(history.unsent().len()) {
                        in_flight.extend_from_slice(&history.unsent()[..count]);
                        history.advance(count);
                        amount -= count;
                    },
                    4 => {
                        let rest = in_flight.split_off(amount.min(in_flight.len()));
                        arrived.append(&mut mem::replace(&mut in_flight, rest));
                    }
                    5 => history.acknowledge(arrived.len().saturating_sub(root % 2 * amount) as u64),
                    _ => {
                        in_flight.clear();
                        prop_assert_eq!(history.rewind(arrived.len() as u64), Ok(()));
                    }
                }
            }
            prop_assert!(history.is_sent() && arrived == expected);
        }
    }
}
