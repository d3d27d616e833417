//! A direct lane: a pipe from one federate to another, whose records the receiver merges with the server's frames.
//!
//! ```text
//! | stamp, u64 | ticket, u32 | length, u32 | that many bytes |
//! ```
//!
//! The stamp is how many bytes the server had queued for the receiver, and the record stands at that place among
//! them. Tickets, from one counter of the receiver's, order the records of different lanes. Nobody waits for a
//! missing ticket, so a sender that is killed or paused in the middle of a record blocks nobody.

use std::sync::atomic::Ordering::{Acquire, Relaxed};

use crossbeam::utils::CachePadded;

use super::memory::{AtomicU32, AtomicU64};
use super::pipe::{Bell, Pipe, Reader};

pub(crate) const HEAD_BYTES: usize = 16;
/// In place of [`Porch::queued`]: the lanes are not to be used for now.
pub(crate) const SHUT: u64 = u64::MAX;

/// What a federate shares with those who send to it directly.
#[repr(C, align(4096))]
pub(crate) struct Porch {
    pub bell: Bell,
    pub tickets: CachePadded<AtomicU32>,
    /// From the server: the bytes that it has queued for the federate.
    pub queued: CachePadded<AtomicU64>,
    /// From the server: the number of the lanes that lead here, or zero once the federate has gone.
    pub lane: CachePadded<AtomicU64>,
}

impl Porch {
    /// `None` while the lanes are shut. A place need not be used.
    #[inline]
    pub fn take_place(&self) -> Option<Place> {
        let stamp = self.queued.load(Acquire);
        (stamp != SHUT).then(|| Place { stamp, ticket: self.tickets.fetch_add(1, Relaxed) })
    }
}

/// Where a record stands among all that its receiver gets.
pub(crate) struct Place {
    stamp: u64,
    ticket: u32,
}

impl Place {
    #[inline]
    pub fn head(&self, length: usize) -> [u8; HEAD_BYTES] {
        (u128::from(self.stamp) | u128::from(self.ticket) << 64 | (length as u128) << 96).to_le_bytes()
    }
}

#[derive(Clone, Copy)]
struct Head {
    stamp: u64,
    ticket: u32,
    length: usize,
}

#[derive(Default)]
struct Inlet {
    reader: Reader,
    /// That of the next record, if it has been read.
    head: Option<Head>,
}

impl Inlet {
    /// True if it has found the next record. An error if the lane is corrupt.
    #[inline]
    fn look(&mut self, pipe: &Pipe) -> Result<bool, ()> {
        if self.head.is_some() {
            return Ok(false);
        }
        let rest = match self.reader.available(pipe, 1).map_err(drop)? {
            0 => return Ok(false),
            bytes => bytes.checked_sub(HEAD_BYTES).ok_or(())?,
        };
        let mut head = [0; HEAD_BYTES];
        pipe.bytes.read(self.reader.advance(HEAD_BYTES), &mut head);
        let head = u128::from_le_bytes(head);
        let head = Head { stamp: head as u64, ticket: (head >> 64) as u32, length: (head >> 96) as usize };
        // Records are published whole.
        self.head = Some(Some(head).filter(|head| head.length <= rest).ok_or(())?);
        Ok(true)
    }
}

/// What [`Inlets::next`] found, with the index of its lane.
#[derive(Debug, PartialEq)]
pub(crate) enum Found {
    Record(usize),
    Corruption(usize),
}

/// The receiver's end of its lanes.
#[derive(Default)]
pub(crate) struct Inlets(Vec<Inlet>);

impl Inlets {
    /// The record that comes before the server's frame at `position`, if there is one. Call it after reading that
    /// frame, and then whatever its cause had sent earlier is found.
    #[inline]
    pub fn next(&mut self, pipes: &[Pipe], open: &AtomicU32, position: u64) -> Option<Found> {
        // The lanes are looked at one by one, so a record that is found may be the effect of one that has since
        // come to a lane that was empty.
        let mut has_found = true;
        while std::mem::take(&mut has_found) {
            let count = (open.load(Acquire) as usize).min(pipes.len());
            if count > self.0.len() {
                self.0.resize_with(count, Inlet::default);
            }
            for (index, (inlet, pipe)) in self.0.iter_mut().zip(pipes).enumerate() {
                let Ok(is_new) = inlet.look(pipe) else {
                    inlet.reader.skip_all(pipe);
                    return Some(Found::Corruption(index));
                };
                has_found |= is_new;
            }
        }
        let heads = self.0.iter().enumerate().filter_map(|(index, inlet)| Some((index, inlet.head?)));
        let is_earlier = |one: Head, other: Head| (one.ticket.wrapping_sub(other.ticket) as i32) < 0;
        let (index, head) =
            heads.reduce(|first, next| if is_earlier(next.1, first.1) { next } else { first })?;
        (head.stamp <= position).then_some(Found::Record(index))
    }

    /// Appends the frame of the record that was found, and gives its stamp.
    #[inline]
    pub fn take(&mut self, pipes: &[Pipe], index: usize, into: &mut Vec<u8>) -> u64 {
        let inlet = &mut self.0[index];
        let head = inlet.head.take().expect("a record was found there");
        pipes[index].bytes.append_to(inlet.reader.advance(head.length), head.length, into);
        head.stamp
    }

    #[inline]
    pub fn release(&mut self, pipes: &[Pipe]) {
        for (inlet, pipe) in self.0.iter_mut().zip(pipes) {
            inlet.reader.release(pipe);
        }
    }

    /// What [`total_written`] is while there is no news. `None` if the next record waits for the server's frames.
    #[inline]
    pub fn total_read(&self) -> Option<u64> {
        let add = |sum: u64, it: &Inlet| it.head.is_none().then(|| sum.wrapping_add(it.reader.position()));
        self.0.iter().try_fold(0, add)
    }
}

#[inline]
pub(crate) fn total_written(pipes: &[Pipe], open: &AtomicU32) -> u64 {
    let pipes = pipes.iter().take(open.load(Acquire) as usize);
    pipes.fold(0, |sum, pipe| sum.wrapping_add(pipe.written.load(Acquire)))
}
