//! The connections as the executive sees them, and the flow control between them.
//!
//! A federate sends data only while it has credit. It is granted more as its frames are handled, unless it has
//! sent reliably to a federate that is too far behind. So the server never stops reading, control messages never
//! wait, and a send that cannot go on fails before it has changed anything.

use std::io;
use std::time::{Duration, Instant};

use partita_core::federation::{ConnectionId, Host, Traffic};

use super::client::Client;
use crate::link::frame::{MAX_FRAME_BYTES, Signal, WINDOW_BYTES, malformed};

const MIN_BACKLOG_LIMIT: u64 = 1 << 20;
/// A held federate may pass its credit by one message, and by what its other calls send.
const OVERDRAFT_BYTES: u64 = MAX_FRAME_BYTES as u64 + (64 << 20);
/// A stalled federate says so every second.
const STALL_LIFETIME: Duration = Duration::from_millis(2500);

/// `sender` gets no credit until `receiver` has caught up.
#[derive(Clone, Copy, PartialEq)]
struct Hold {
    sender: usize,
    receiver: usize,
}

pub(super) struct Clients {
    /// A connection's index is also its [`ConnectionId`] and its token.
    pub slots: Vec<Option<Client>>,
    /// Whose frame the executive is handling.
    pub sender: Option<usize>,
    pub limit: u64,
    /// The origin of the executive's clock.
    pub started: Instant,
    pub report_directory: Option<std::path::PathBuf>,
    dirty: Vec<usize>,
    holds: Vec<Hold>,
    scratch: Vec<u8>,
}

impl Host for Clients {
    #[inline]
    fn send(&mut self, to: ConnectionId, frame: &[u8], class: Traffic) {
        let receiver = to.0 as usize;
        let Some(Some(client)) = self.slots.get_mut(receiver) else { return };
        if client.hung_up {
            return;
        }
        if client.outstanding() > self.limit {
            match (class, self.sender) {
                (Traffic::BestEffort, _) => return,
                (Traffic::Reliable, Some(sender)) if sender != receiver => {
                    let hold = Hold { sender, receiver };
                    if !self.holds.contains(&hold) {
                        self.holds.push(hold);
                    }
                }
                _ => {}
            }
        }
        client.push_frame(frame, matches!(class, Traffic::Urgent));
        if !std::mem::replace(&mut client.dirty, true) {
            self.dirty.push(receiver);
        }
    }

    fn warn(&mut self, message: &str) {
        tracing::warn!("{message}");
    }

    fn create_report_file(&mut self) -> Result<String, String> {
        super::reports::create(self.report_directory.as_ref().ok_or("PARTITA_REPORT_DIR is not set")?)
    }

    fn append_report(&mut self, file: &str, text: &str) -> Result<(), String> {
        super::reports::append(file, text)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Clients {
    pub fn new(limit: u64) -> Clients {
        Clients {
            slots: Vec::new(),
            sender: None,
            limit: limit.max(MIN_BACKLOG_LIMIT),
            started: Instant::now(),
            report_directory: None,
            dirty: Vec::new(),
            holds: Vec::new(),
            scratch: Vec::new(),
        }
    }

    #[inline]
    pub fn get(&mut self, index: usize) -> Option<&mut Client> {
        self.slots.get_mut(index)?.as_mut()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Client> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Client> {
        self.slots.iter_mut().flatten()
    }

    /// The index that the next client will have.
    pub fn vacancy(&self) -> usize {
        self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len())
    }

    pub fn insert(&mut self, index: usize, client: Client) {
        self.slots.resize_with(self.slots.len().max(index + 1), || None);
        self.slots[index] = Some(client);
    }

    pub fn remove(&mut self, index: usize) -> Option<Client> {
        let client = self.slots.get_mut(index)?.take();
        while self.slots.last().is_some_and(Option::is_none) {
            self.slots.pop();
        }
        self.holds.retain(|hold| hold.sender != index);
        self.release(index);
        client
    }

    pub fn signal(&mut self, index: usize, signal: &Signal) {
        let Some(Some(client)) = self.slots.get_mut(index) else { return };
        client.push_signal(signal, &mut self.scratch);
        if !std::mem::replace(&mut client.dirty, true) {
            self.dirty.push(index);
        }
    }

    /// Flushes every client that was sent to. True if one now needs the attention of a sleeping server.
    #[inline]
    pub fn flush(&mut self) -> bool {
        let mut needs_attention = false;
        for index in self.dirty.drain(..) {
            if let Some(Some(client)) = self.slots.get_mut(index) {
                client.dirty = false;
                client.flush();
                needs_attention |= client.has_unwatched_backlog();
            }
        }
        needs_attention
    }

    /// Counts bytes that were handled, and grants credit for them.
    #[inline]
    pub fn account(&mut self, index: usize, bytes: usize) -> io::Result<()> {
        let Some(client) = self.get(index) else { return Ok(()) };
        client.received += bytes as u64;
        let (received, credit) = (client.received, client.credit);
        if received + WINDOW_BYTES - credit >= WINDOW_BYTES / 4
            && !self.grant(index)
            && received > credit + OVERDRAFT_BYTES
        {
            return Err(malformed("it went on sending without credit"));
        }
        Ok(())
    }

    /// False if the client is held.
    fn grant(&mut self, index: usize) -> bool {
        if self.holds.iter().any(|hold| hold.sender == index) {
            return false;
        }
        if let Some(client) = self.get(index) {
            let credit = client.received + WINDOW_BYTES;
            (client.credit, client.stalled) = (credit, None);
            self.signal(index, &Signal::Credit(credit));
        }
        true
    }

    pub fn note_consumption(&mut self, index: usize, consumed: u64) -> io::Result<()> {
        let limit = self.limit;
        let Some(client) = self.get(index) else { return Ok(()) };
        if !(client.consumed..=client.written()).contains(&consumed) {
            return Err(malformed("it claims to have consumed what was never sent"));
        }
        (client.consumed, client.stalled) = (consumed, None);
        if client.outstanding() <= limit {
            self.release(index);
        }
        Ok(())
    }

    fn release(&mut self, receiver: usize) {
        while let Some(position) = self.holds.iter().position(|hold| hold.receiver == receiver) {
            let sender = self.holds.swap_remove(position).sender;
            self.grant(sender);
        }
    }

    /// Notes that a send of this client's waits. If that closes a circle, the receiver that it waits for.
    pub fn note_stall(&mut self, index: usize, now: Instant) -> Option<usize> {
        self.get(index)?.stalled = Some(now);
        let is_stalled = |index: usize| {
            self.slots[index]
                .as_ref()
                .and_then(|client| client.stalled)
                .is_some_and(|at| now - at < STALL_LIFETIME)
        };
        let awaited =
            |sender| self.holds.iter().filter(move |hold| hold.sender == sender).map(|hold| hold.receiver);
        let mut seen = vec![false; self.slots.len()];
        let culprit = awaited(index).find(|&first| {
            let mut trail = vec![first];
            while let Some(next) = trail.pop() {
                if next == index {
                    return true;
                }
                if is_stalled(next) && !std::mem::replace(&mut seen[next], true) {
                    trail.extend(awaited(next));
                }
            }
            false
        })?;
        // Its send is about to fail, which opens the circle for the others.
        self.get(index)?.stalled = None;
        Some(culprit)
    }
}
