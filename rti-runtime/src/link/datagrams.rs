//! Best-effort messages over UDP, each of which keeps its place in the connection's stream.
//!
//! ```text
//! | line, u64 | number, u64 | fence, u64 | settled, u64 | flags, u8 | frames | HMAC-SHA256 of all that |
//! ```
//!
//! A datagram is taken in once the stream has been handled as far as its fence, where the stream ended when it was
//! sent. Before the stream's next frame comes a [`Signal::Datagram`], after which it is too late. So a datagram
//! may be lost, but never changes places with anything.
//!
//! Datagrams are used only while the peer answers, and only a window of them is unanswered at a time. Everything
//! else goes in the stream, so a burst overflows no socket and a blocked path costs at most a second of messages.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, mem};

use partita_core::protocol::is_best_effort;
use ring::hmac;

use super::frame::{self, Frame, PREFIX_BYTES, Signal, malformed};
use super::history::History;
use super::line::{Proof, Terms, take};
use super::ring::Side;

/// It fits the smallest packet that every IPv6 path carries.
pub(crate) const DATAGRAM_BYTES: usize = 1232;
const HEAD_BYTES: usize = 33;
const PAYLOAD_BYTES: usize = DATAGRAM_BYTES - HEAD_BYTES - size_of::<Proof>();
/// This many fit a socket's default buffer.
const WINDOW: u64 = 64;
/// A datagram asks for an answer if the last one is older than this.
const ASK_INTERVAL: Duration = Duration::from_millis(200);
/// How long an answer may take, and how often a path that is not in use is probed.
const PATIENCE: Duration = Duration::from_secs(1);
/// An older answer proves nothing, since a NAT may have forgotten the path.
const ANSWER_LIFETIME: Duration = Duration::from_secs(15);
/// The stream repeats datagrams as recent as this, since it may overtake them in a network card's queues.
const OVERTAKING: Duration = Duration::from_millis(1);

const ASKS: u8 = 1;
const ANSWERS: u8 = 2;
const FROM_SERVER: u8 = 4;

/// One end of a line's datagrams.
pub(crate) struct Datagrams {
    socket: Arc<UdpSocket>,
    /// The server learns it from the federate's datagrams.
    peer: Option<SocketAddr>,
    line: u64,
    key: hmac::Key,
    own_flags: u8,

    /// Frames for the next datagram.
    pending: Vec<u8>,
    /// The numbers of the last datagram that was sent, that the peer has settled, and that the stream has told of.
    sent: u64,
    acknowledged: u64,
    marked: u64,
    /// The latest datagrams as signals, and when the first of them was sent.
    recent: (Vec<u8>, Instant),
    answered_at: Option<Instant>,
    /// When the oldest question that is still open was asked.
    asked_at: Option<Instant>,
    probed_at: Option<Instant>,
    /// A message has been offered. Until then the federate spends no system call on its socket.
    pub is_in_use: bool,

    /// By number, the fence and the frames of datagrams that have arrived and wait for their turn.
    early: BTreeMap<u64, (u64, Vec<u8>)>,
    /// The numbers of the last datagram that has arrived, that the stream has told of, that was taken in or given
    /// up, and that the peer has been told of.
    arrived: u64,
    due: u64,
    settled: u64,
    reported: u64,
    is_asked: bool,
}

/// The line that a datagram claims to belong to.
pub(crate) fn line_of(mut datagram: &[u8]) -> Option<u64> {
    take(&mut datagram).map(u64::from_le_bytes)
}

/// The messages of a datagram.
pub(crate) fn messages(mut frames: &[u8]) -> impl Iterator<Item = io::Result<&[u8]>> {
    std::iter::from_fn(move || match frame::first(frames) {
        _ if frames.is_empty() => None,
        Ok(Some((Frame::Message(message), length))) if is_best_effort(message) => {
            frames = &frames[length..];
            Some(Ok(message))
        }
        _ => {
            frames = &[];
            Some(Err(malformed("a datagram holds something other than best-effort messages")))
        }
    })
}

impl Datagrams {
    /// The socket does not block.
    pub fn new(socket: Arc<UdpSocket>, peer: Option<SocketAddr>, terms: &Terms, side: Side) -> Datagrams {
        Datagrams {
            socket,
            peer,
            line: terms.line,
            key: terms.key(),
            own_flags: if side == Side::Server { FROM_SERVER } else { 0 },
            pending: Vec::new(),
            sent: 0,
            acknowledged: 0,
            marked: 0,
            recent: (Vec::new(), Instant::now()),
            answered_at: None,
            asked_at: None,
            probed_at: None,
            is_in_use: false,
            early: BTreeMap::new(),
            arrived: 0,
            due: 0,
            settled: 0,
            reported: 0,
            is_asked: false,
        }
    }

    pub fn socket(&self) -> &Arc<UdpSocket> {
        &self.socket
    }

    #[inline]
    pub fn may_carry(message: &[u8]) -> bool {
        PREFIX_BYTES + message.len() <= PAYLOAD_BYTES && is_best_effort(message)
    }

    /// Takes a message that it [may carry](Self::may_carry), if the way is open. [`Self::dispatch`] sends it.
    #[inline]
    pub fn offer(&mut self, message: &[u8], stream: &mut History) -> bool {
        if self.pending.len() + PREFIX_BYTES + message.len() > PAYLOAD_BYTES {
            self.dispatch(stream);
        }
        if self.pending.is_empty() && !self.is_open(stream) {
            return false;
        }
        self.pending.extend_from_slice(&(message.len() as u32).to_le_bytes());
        self.pending.extend_from_slice(message);
        true
    }

    /// Whether another datagram may be sent. If not, it probes now and then.
    fn is_open(&mut self, stream: &mut History) -> bool {
        let now = Instant::now();
        let is_working = is_within(self.answered_at, ANSWER_LIFETIME, now)
            && (self.asked_at.is_none() || is_within(self.asked_at, PATIENCE, now));
        let is_open = is_working && self.sent - self.acknowledged < WINDOW;
        if !mem::replace(&mut self.is_in_use, true) || !(is_open || is_within(self.probed_at, PATIENCE, now))
        {
            self.probed_at = Some(now);
            self.probe();
            // Only a datagram from the federate opens a way through a NAT.
            if self.own_flags == FROM_SERVER {
                Signal::Knock.encode(stream.room(PREFIX_BYTES + 1));
            }
        }
        is_open
    }

    /// Sends what was offered.
    #[inline]
    pub fn dispatch(&mut self, stream: &History) {
        if !self.pending.is_empty() {
            self.send_pending(stream.end());
        }
    }

    fn send_pending(&mut self, fence: u64) {
        let (now, mut frames) = (Instant::now(), mem::take(&mut self.pending));
        self.sent += 1;
        let flags = if is_within(self.answered_at, ASK_INTERVAL, now) { 0 } else { ASKS };
        self.transmit(flags, fence, &frames);
        let (recent, since) = &mut self.recent;
        if recent.is_empty() || now - *since >= OVERTAKING {
            recent.clear();
            *since = now;
        }
        Signal::Datagram(self.sent, &frames).encode(recent);
        frames.clear();
        self.pending = frames;
    }

    /// Must precede every frame that is appended to the stream.
    #[inline]
    pub fn make_way(&mut self, stream: &mut History) {
        if self.marked < self.sent {
            self.marked = self.sent;
            let (recent, since) = &mut self.recent;
            if since.elapsed() >= 2 * OVERTAKING {
                recent.clear();
                Signal::Datagram(self.sent, &[]).encode(recent);
            }
            stream.room(recent.len()).append(recent);
        }
        // They would arrive no sooner in a datagram.
        if !self.pending.is_empty() {
            stream.adopt(&mut self.pending);
        }
    }

    pub fn probe(&mut self) {
        self.transmit(ASKS, 0, &[]);
    }

    /// Whether an answer may have arrived that sending depends on.
    pub fn expects_answer(&self) -> bool {
        self.asked_at.is_some_and(|asked| asked.elapsed() < PATIENCE)
            || self.sent - self.acknowledged >= WINDOW / 2
    }

    fn transmit(&mut self, flags: u8, fence: u64, frames: &[u8]) {
        let Some(peer) = self.peer else { return };
        if flags & ASKS != 0 {
            self.asked_at.get_or_insert_with(Instant::now);
        }
        let (mut datagram, end) = ([0; DATAGRAM_BYTES], HEAD_BYTES + frames.len());
        let numbers = [self.line, self.sent, fence, self.reported].map(u64::to_le_bytes);
        datagram[..HEAD_BYTES - 1].copy_from_slice(numbers.as_flattened());
        datagram[HEAD_BYTES - 1] = flags | self.own_flags;
        datagram[HEAD_BYTES..end].copy_from_slice(frames);
        let (proof, length) = (hmac::sign(&self.key, &datagram[..end]), end + size_of::<Proof>());
        datagram[end..length].copy_from_slice(proof.as_ref());
        // One that cannot be sent is lost like any other.
        let _ = self.socket.send_to(&datagram[..length], peer);
    }
}

/// Receiving.
impl Datagrams {
    /// Notes a datagram that has arrived. One that is not the peer's is ignored.
    pub fn accept(&mut self, datagram: &[u8], from: Option<SocketAddr>) -> Option<()> {
        let (mut rest, proof): (_, &Proof) = datagram.split_last_chunk()?;
        hmac::verify(&self.key, rest, proof).ok()?;
        let mut field = || take(&mut rest).map(u64::from_le_bytes);
        let (_line, number, fence, settled) = (field()?, field()?, field()?, field()?);
        let (flags, frames) =
            rest.split_first().filter(|(flags, _)| *flags & FROM_SERVER != self.own_flags)?;
        self.peer = from.or(self.peer);
        self.acknowledged = self.acknowledged.max(settled.min(self.sent));
        self.is_asked |= flags & ASKS != 0;
        if flags & ANSWERS != 0 {
            (self.answered_at, self.asked_at) = (Some(Instant::now()), None);
        }
        // Every datagram that may be unsettled has room.
        if !frames.is_empty() && number > self.settled && self.early.len() < WINDOW as usize {
            self.arrived = self.arrived.max(number);
            self.early.insert(number, (fence, frames.to_vec()));
        }
        Some(())
    }

    /// Whether the socket must be read before [`mark`](Self::mark).
    pub fn lacks(&self, number: u64) -> bool {
        number > self.arrived.max(self.settled)
    }

    /// Notes a [`Signal::Datagram`]. The datagrams up to it must be taken before the stream's next frame.
    pub fn mark(&mut self, number: u64, frames: Vec<u8>) {
        self.due = number;
        if !frames.is_empty() && number > self.settled {
            self.early.insert(number, (0, frames));
        }
    }

    /// The frames of the next datagram, if its turn has come with the stream handled this far.
    #[inline]
    pub fn next(&mut self, position: u64) -> Option<Vec<u8>> {
        match self.early.first_entry() {
            Some(first) if *first.key() <= self.due || first.get().0 <= position => {
                self.settled = *first.key();
                Some(first.remove().1)
            }
            _ => {
                self.settled = self.settled.max(self.due);
                None
            }
        }
    }

    /// Tells the peer what has been settled, if it has asked or will soon need to know.
    #[inline]
    pub fn answer(&mut self) {
        if mem::take(&mut self.is_asked) || self.settled - self.reported >= WINDOW / 4 {
            self.reported = self.settled;
            let asks =
                if is_within(self.answered_at, ANSWER_LIFETIME / 2, Instant::now()) { 0 } else { ASKS };
            self.transmit(ANSWERS | asks, 0, &[]);
        }
    }
}

fn is_within(moment: Option<Instant>, span: Duration, now: Instant) -> bool {
    moment.is_some_and(|moment| now - moment < span)
}
