//! The connections as the executive sees them, and the flow control between them.
//!
//! A federate sends data only while it has credit. It is granted more as its frames are handled, unless it has
//! sent reliably to a federate that is too far behind. So the server never stops reading, control messages never
//! wait, and a send that cannot go on fails before it has changed anything.

use std::io;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use partita_core::federation::{ConnectionId, Executive, Host, Traffic};
use partita_core::protocol::{Lane, is_message, is_request};
use rustix::time::{ClockId, clock_gettime};

use super::client::Client;
use crate::Operation;
use crate::link::frame::{MAX_FRAME_BYTES, Signal, WINDOW_BYTES, malformed};

const MIN_BACKLOG_LIMIT: u64 = 1 << 20;
/// A whole time step may be in a timestamp-order queue, so that may be this many times as long as a backlog.
const WITHHELD_LIMIT_FACTOR: u64 = 4;
/// A held federate may pass its credit by one message, and by what its other calls send.
const OVERDRAFT_BYTES: u64 = MAX_FRAME_BYTES as u64 + (64 << 20);
/// Past the limit, this many times as much again may come for a federate from sources that cannot be made to wait.
const EXCESS_FACTOR: u64 = 2;
const MIN_EXCESS_BYTES: u64 = 16 << 20;
/// A frame this long is held once for all its receivers.
const SHARED_BYTES: usize = 4 << 20;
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
    /// Senders on lanes, whose frames have been handled since the last flush.
    heard: Vec<usize>,
    holds: Vec<Hold>,
    scratch: Vec<u8>,
    /// The latest frame that was long enough to share.
    shared: Weak<Vec<u8>>,
}

impl Host for Clients {
    #[inline]
    fn send(&mut self, to: ConnectionId, frame: &[u8], class: Traffic) {
        let receiver = to.0 as usize;
        let Some(Some(client)) = self.slots.get_mut(receiver) else { return };
        if client.hung_up && client.line.is_none() {
            return;
        }
        if !client.dirty {
            client.count_lanes();
        }
        if client.outstanding() > self.limit {
            if !push_back(&mut self.holds, self.sender, receiver, class) {
                return;
            }
            let has_other_sender = self.sender.is_some_and(|sender| sender != receiver);
            add_excess(client, unchecked_bytes(frame, class, has_other_sender), self.limit);
        }
        if frame.len() >= SHARED_BYTES {
            client.push_shared(share(&mut self.shared, frame), matches!(class, Traffic::Urgent));
        } else if class != Traffic::BestEffort || !client.offer_datagram(frame) {
            client.push_frame(frame, matches!(class, Traffic::Urgent));
        }
        if !std::mem::replace(&mut client.dirty, true) {
            self.dirty.push(receiver);
        }
    }

    fn route_epoch(&mut self, sender: ConnectionId) -> Option<u64> {
        self.lend_epoch(sender.0 as usize)
    }

    fn raise_route_epoch(&mut self, sender: ConnectionId) {
        self.raise_epoch(sender.0 as usize);
    }

    fn open_lane(&mut self, sender: ConnectionId, receiver: ConnectionId) -> Option<Lane> {
        self.lane_between(sender.0 as usize, receiver.0 as usize)
    }

    fn authorize(&mut self, from: ConnectionId, operation: &Operation) -> crate::Result<()> {
        match self.get(from.0 as usize) {
            Some(Client { pass: Some(pass), host, .. }) => pass.authorize(operation, host),
            _ => Ok(()),
        }
    }

    #[inline]
    fn coarse_now(&self) -> Duration {
        clock_gettime(ClockId::MonotonicCoarse).try_into().unwrap_or_default()
    }

    fn backlog(&self, connection: ConnectionId) -> u64 {
        self.slots.get(connection.0 as usize).and_then(Option::as_ref).map_or(0, Client::outstanding)
    }

    fn awaited_by(&self, sender: ConnectionId) -> Vec<ConnectionId> {
        Clients::awaited_by(self, sender.0 as usize).map(id).collect()
    }

    fn excuse(&mut self, receiver: ConnectionId) {
        self.release(receiver.0 as usize);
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

    #[inline]
    fn withhold(&mut self, to: ConnectionId, queued: usize, class: Traffic) -> bool {
        let receiver = to.0 as usize;
        !self.is_behind(receiver, queued) || push_back(&mut self.holds, self.sender, receiver, class)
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
            heard: Vec::new(),
            holds: Vec::new(),
            scratch: Vec::new(),
            shared: Weak::new(),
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
        let mut client = self.slots.get_mut(index)?.take()?;
        self.close_lanes(index, &mut client);
        while self.slots.last().is_some_and(Option::is_none) {
            self.slots.pop();
        }
        // A sender that leaves is never made to wait for what it sent on credit, and the next one has new credit.
        let owed = (client.received + WINDOW_BYTES - client.credit).min(WINDOW_BYTES);
        for Hold { receiver, .. } in self.holds.extract_if(.., |hold| hold.sender == index) {
            let receiver = self.slots.get_mut(receiver).and_then(Option::as_mut);
            receiver.into_iter().for_each(|receiver| add_excess(receiver, owed, self.limit));
        }
        self.release(index);
        Some(client)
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
        // First for all, so that what one federate sends in answer cannot overtake its cause at another.
        for client in self.dirty.iter().filter_map(|&index| self.slots.get(index)?.as_ref()) {
            client.post_queued(self.limit);
        }
        self.heard
            .drain(..)
            .filter_map(|index| self.slots.get(index)?.as_ref())
            .for_each(Client::post_handled);
        let mut needs_attention = false;
        for index in self.dirty.drain(..) {
            if let Some(Some(client)) = self.slots.get_mut(index) {
                client.dirty = false;
                client.flush();
                needs_attention |= client.has_unwatched_backlog() || client.fault.is_some();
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
        if client.lanes.is_sender && self.heard.last() != Some(&index) {
            self.heard.push(index);
        }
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

    pub fn note_consumption(&mut self, index: usize, consumed: u64, executive: &Executive) -> io::Result<()> {
        let Some(Some(client)) = self.slots.get_mut(index) else { return Ok(()) };
        if !(client.consumed..=client.written()).contains(&consumed) {
            return Err(malformed("it claims to have consumed what was never sent"));
        }
        (client.consumed, client.takes_callbacks) = (consumed, true);
        // So a line's history is never longer than what counts against the limit.
        client.acknowledge(consumed);
        if client.outstanding() <= self.limit {
            client.excess = 0;
        }
        self.review(index, executive);
        Ok(())
    }

    /// Lets a receiver's senders go on, if it has caught up.
    fn review(&mut self, receiver: usize, executive: &Executive) {
        self.get(receiver).map(Client::count_lanes);
        if !self.is_behind(receiver, executive.withheld_bytes(id(receiver))) {
            self.release(receiver);
        }
    }

    fn is_behind(&self, receiver: usize, withheld: usize) -> bool {
        let client = self.slots.get(receiver).and_then(Option::as_ref);
        self.is_too_long(withheld) || client.is_some_and(|client| client.outstanding() > self.limit)
    }

    fn is_too_long(&self, withheld: usize) -> bool {
        withheld as u64 / WITHHELD_LIMIT_FACTOR > self.limit
    }

    fn release(&mut self, receiver: usize) {
        while let Some(position) = self.holds.iter().position(|hold| hold.receiver == receiver) {
            let sender = self.holds.swap_remove(position).sender;
            self.grant(sender);
        }
    }

    fn awaited_by(&self, sender: usize) -> impl Iterator<Item = usize> {
        self.holds.iter().filter(move |hold| hold.sender == sender).map(|hold| hold.receiver)
    }

    /// Notes that a send of this client's waits, and has it fail if that closes a circle.
    pub fn note_stall(&mut self, index: usize, takes_callbacks: bool, executive: &Executive) {
        // A timestamp-order queue can shrink with nothing being consumed, as by retraction.
        for receiver in self.awaited_by(index).collect::<Vec<_>>() {
            self.review(receiver, executive);
        }
        let is_held = self.awaited_by(index).next().is_some();
        let Some(client) = self.get(index) else { return };
        (client.stalled, client.takes_callbacks) = (is_held.then(Instant::now), takes_callbacks);
        let Some(receiver) = self.find_circle(index, executive) else { return };

        let name = executive.federate_name(id(receiver)).unwrap_or_default();
        let reason = if self.is_too_long(executive.withheld_bytes(id(receiver))) {
            format!(
                "nothing was sent: over {} MiB of timestamp-order messages wait for federate {name:?}, which cannot \
                 take them while this federate waits to send; advance time between sends",
                (WITHHELD_LIMIT_FACTOR * self.limit) >> 20
            )
        } else {
            format!(
                "nothing was sent: over {} MiB wait for federate {name:?}, which is itself waiting to send, in a \
                 circle that leads back to this federate; evoke callbacks between sends",
                self.limit >> 20
            )
        };
        tracing::warn!(connection = index, "{reason}");
        self.signal(index, &Signal::Deadlock(&reason));
        // Its send is about to fail, which opens the circle for the others.
        self.slots[index].iter_mut().for_each(|client| client.stalled = None);
    }

    /// A receiver that this sender waits for, and that cannot catch up until this sender goes on.
    fn find_circle(&self, index: usize, executive: &Executive) -> Option<usize> {
        let is_fresh = |client: &Client| client.stalled.is_some_and(|at| at.elapsed() < STALL_LIFETIME);
        let stalled = || {
            let clients =
                self.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)));
            clients.filter(|(_, client)| is_fresh(client))
        };
        // The stalled senders that keep a receiver from catching up: itself, or those that hold back its time.
        let blockers = |receiver: usize| {
            let waits_for_time = self.is_too_long(executive.withheld_bytes(id(receiver)));
            stalled().filter(move |&(other, client)| match other == receiver {
                true => !client.takes_callbacks,
                false => waits_for_time && executive.is_held_back_by(id(receiver), id(other)),
            })
        };
        let mut seen = vec![false; self.slots.len()];
        self.awaited_by(index).find(|&first| {
            let mut receivers = vec![first];
            while let Some(receiver) = receivers.pop() {
                for (blocker, _) in blockers(receiver) {
                    if blocker == index {
                        return true;
                    }
                    if !std::mem::replace(&mut seen[blocker], true) {
                        receivers.extend(self.awaited_by(blocker));
                    }
                }
            }
            false
        })
    }
}

/// Deals with a frame for a receiver that is too far behind. False if it is to be dropped.
#[cold]
fn push_back(holds: &mut Vec<Hold>, sender: Option<usize>, receiver: usize, class: Traffic) -> bool {
    let hold = sender.filter(|&sender| sender != receiver).map(|sender| Hold { sender, receiver });
    holds.extend(hold.filter(|hold| class == Traffic::Reliable && !holds.contains(hold)));
    class != Traffic::BestEffort
}

/// How much of a frame counts as excess, because nothing keeps more like it from coming.
#[cold]
fn unchecked_bytes(frame: &[u8], class: Traffic, has_other_sender: bool) -> u64 {
    match class {
        // An answer, and a message that leaves a timestamp-order queue, follow the federate's own request.
        Traffic::Control if is_request(frame) || is_message(frame) => 0,
        Traffic::Reliable if has_other_sender => 0,
        // A long one is the federate's part of a restore, and the next restore waits for the federate.
        Traffic::Urgent => (frame.len() as u64).min(WINDOW_BYTES),
        _ => frame.len() as u64,
    }
}

#[cold]
fn add_excess(client: &mut Client, bytes: u64, limit: u64) {
    let allowance = (EXCESS_FACTOR * limit).max(MIN_EXCESS_BYTES);
    client.excess += bytes;
    if client.excess > allowance && client.fault.is_none() {
        client.fault = Some(io::Error::other(format!(
            "the federate takes no callbacks: past the backlog limit of {} MiB, another {} MiB came for it that \
             nobody could be made to hold back",
            limit >> 20,
            allowance >> 20
        )));
    }
}

#[cold]
fn share(latest: &mut Weak<Vec<u8>>, frame: &[u8]) -> Arc<Vec<u8>> {
    let copy = latest.upgrade().filter(|copy| **copy == frame).unwrap_or_else(|| frame.to_vec().into());
    *latest = Arc::downgrade(&copy);
    copy
}

#[inline]
pub(super) fn id(index: usize) -> ConnectionId {
    ConnectionId(index as u32)
}
