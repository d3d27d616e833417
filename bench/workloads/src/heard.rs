//! Counts and checks a federate's callbacks.

use anyhow::{Result, ensure};
use strum::EnumCount;

use crate::board::{Board, nanoseconds};
use crate::order::Event;

const SEQUENCE_BITS: u32 = 48;
/// How often a receiver shows its progress, in messages.
pub const PROGRESS_STEP: u64 = 16;

#[inline]
pub fn stamp(sender: usize, sequence: u64) -> u64 {
    (sender as u64) << SEQUENCE_BITS | sequence
}

/// What a workload expects of each message.
#[derive(Clone, Copy, Default)]
pub struct Expectation {
    /// Each sender's sequence numbers come one by one, from 1.
    pub is_consecutive: bool,
    pub is_in_timestamp_order: bool,
    /// The size of its values, by its sequence number.
    pub bytes: Option<fn(usize, u64) -> u64>,
    /// The first argument of `bytes`.
    pub size: usize,
    /// The number of messages goes on the board.
    pub shows_progress: bool,
    /// It is answered within its callback.
    pub is_answered: bool,
}

pub struct Heard {
    board: &'static Board,
    role: usize,
    sequences: Vec<u64>,
    counts: [u64; Event::COUNT],
    pub expectation: Expectation,
    pub message_time: f64,
    pub granted: f64,
    /// The checksum and size of the last encoding.
    pub encoding: (u64, u64),
    /// When role 0 got each message that it answered.
    pub arrivals: Vec<u64>,
}

impl Heard {
    pub fn new(board: &'static Board, role: usize, roles: usize) -> Self {
        Self {
            board,
            role,
            sequences: vec![0; roles],
            counts: Default::default(),
            expectation: Expectation::default(),
            message_time: 0.0,
            granted: 0.0,
            encoding: (0, 0),
            arrivals: Vec::new(),
        }
    }

    #[inline]
    pub fn count(&self, event: Event) -> u64 {
        self.counts[event as usize]
    }

    #[inline]
    pub fn hear(&mut self, event: Event, stamp: u64, bytes: u64, time: f64) -> Result<u64> {
        self.counts[event as usize] += 1;
        match event {
            Event::Message => return self.message(stamp, bytes, time),
            Event::Grant => self.granted = time,
            Event::Encoding => self.encoding = (stamp, bytes),
            _ => {}
        }
        Ok(0)
    }

    #[inline]
    fn message(&mut self, stamp: u64, bytes: u64, time: f64) -> Result<u64> {
        let (expected, count) = (&self.expectation, self.count(Event::Message));
        let (sender, sequence) = ((stamp >> SEQUENCE_BITS) as usize, stamp & ((1 << SEQUENCE_BITS) - 1));
        if expected.is_consecutive {
            ensure!(
                sender != self.role && sender < self.sequences.len(),
                "a message has the stamp {stamp:#x}"
            );
            let last = std::mem::replace(&mut self.sequences[sender], sequence);
            ensure!(sequence == last + 1, "message {sequence} of role {sender} came after {last}");
        }
        if let Some(right) = expected.bytes.map(|bytes| bytes(expected.size, sequence)) {
            ensure!(bytes == right, "message {sequence} has {bytes} bytes, not {right}");
        }
        if expected.is_in_timestamp_order {
            let (last, granted) = (self.message_time, self.granted);
            ensure!(time >= last && time > granted, "a message at {time} came after {last} and {granted}");
            self.message_time = time;
        }
        if expected.shows_progress && count % PROGRESS_STEP == 0 {
            self.board.progress[self.role].set(count);
        }
        if !expected.is_answered {
            return Ok(0);
        }
        if self.role == 0 {
            self.arrivals.push(nanoseconds());
        }
        Ok(self::stamp(self.role, sequence + u64::from(self.role == 0)))
    }
}
