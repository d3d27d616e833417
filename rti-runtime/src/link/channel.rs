//! A stream of bytes in each direction that never blocks: a TCP socket, or rings beside a Unix socket.
//!
//! Beside rings, the socket carries only doorbell bytes and offers of lanes, and tells of the peer's death.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;

use rustix::buffer::spare_capacity;
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{RecvFlags, SendFlags};

use super::descriptor;
use super::frame::{Inbox, ROOMY_BYTES};
use super::ring::{Ring, Side};

/// Small frames leave the ring in batches that stay in the first-level cache.
const RING_BATCH_BYTES: usize = 8 << 10;
const SOCKET_BATCH_BYTES: usize = 128 << 10;

pub(crate) struct Channel {
    pub socket: Arc<OwnedFd>,
    pub ring: Option<Ring>,
}

/// What [`Channel::read`] found.
#[derive(Clone, Copy)]
pub(crate) struct Intake {
    pub bytes: usize,
    /// Nothing more was there at that moment.
    pub drained: bool,
}

impl Channel {
    pub fn new(socket: OwnedFd, ring: Option<Ring>) -> Channel {
        Channel { socket: Arc::new(socket), ring }
    }

    /// Writes as much as fits, and says how much. Follow it with [`Channel::publish`].
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.ring {
            Some(ring) => ring.write(bytes),
            None => send(&self.socket, bytes),
        }
    }

    #[inline]
    pub fn publish(&mut self) {
        if self.ring.as_mut().is_some_and(Ring::publish) {
            self.wake_peer();
        }
    }

    /// Reads one batch. The end of a TCP stream is an error.
    #[inline]
    pub fn read(&mut self, inbox: &mut Inbox) -> io::Result<Intake> {
        // Reading exactly the rest of a frame leaves nothing to move to the front afterwards.
        let limit = inbox.missing().unwrap_or(RING_BATCH_BYTES);
        let buffer = inbox.buffer();
        // Doubling would take up to twice the memory that a huge frame needs.
        if buffer.len() > ROOMY_BYTES / 2 && buffer.capacity() - buffer.len() < ROOMY_BYTES / 4 {
            buffer.reserve_exact(limit.min(buffer.len()) + 2 * SOCKET_BATCH_BYTES);
        }
        self.read_into(buffer, limit)
    }

    /// Appends one batch. Only a ring keeps to `limit`.
    #[inline]
    pub fn read_into(&mut self, buffer: &mut Vec<u8>, limit: usize) -> io::Result<Intake> {
        let Some(ring) = &mut self.ring else { return receive(&self.socket, buffer) };
        let bytes = ring.read(buffer, limit)?;
        if ring.release() {
            self.wake_peer();
        }
        Ok(Intake { bytes, drained: bytes < limit })
    }

    /// A federate sleeps on a futex. The server has many links to wait for, so it sleeps on their sockets.
    fn wake_peer(&self) {
        match &self.ring {
            Some(ring) if ring.side() == Side::Server => ring.wake_peer(),
            _ => self.ring_doorbell(),
        }
    }

    pub fn ring_doorbell(&self) {
        // A full socket has rung already, and a closed one is noticed where it is read.
        let _ = send(&self.socket, &[0]);
    }
}

/// Takes the doorbells that have rung for a federate. An error once the server has closed the socket, or has said
/// there why it will, as it does if the ring is full. It stops at the offer of a lane: the receiver's memory,
/// and the lane's index there.
pub(crate) fn answer_doorbell(socket: impl AsFd) -> io::Result<Option<(OwnedFd, usize)>> {
    let mut bytes = [0; 4096];
    let (count, memory) = hear(socket, &mut bytes)?;
    match String::from_utf8_lossy(&bytes[..count]).trim_matches(char::is_control) {
        "" => Ok(memory.map(|memory| (memory, bytes[count - 1].into()))),
        reason => Err(io::Error::other(reason)),
    }
}

/// Discards what has arrived on the socket, such as doorbells. An error once the peer has closed it.
pub(crate) fn discard(socket: impl AsFd) -> io::Result<()> {
    hear(socket, &mut [0; 4096]).map(drop)
}

fn hear(socket: impl AsFd, into: &mut [u8]) -> io::Result<(usize, Option<OwnedFd>)> {
    match descriptor::receive(socket, into) {
        Ok((0, _)) => Err(closed()),
        Err(Errno::AGAIN) => Ok((0, None)),
        heard => heard.map_err(failed),
    }
}

pub(crate) fn send(socket: impl AsFd, bytes: &[u8]) -> io::Result<usize> {
    match retry_on_intr(|| rustix::net::send(&socket, bytes, SendFlags::DONTWAIT | SendFlags::NOSIGNAL)) {
        Err(Errno::AGAIN) => Ok(0),
        sent => sent.map_err(failed),
    }
}

fn receive(socket: impl AsFd, into: &mut Vec<u8>) -> io::Result<Intake> {
    into.reserve(SOCKET_BATCH_BYTES);
    match retry_on_intr(|| rustix::net::recv(&socket, spare_capacity(into), RecvFlags::DONTWAIT)) {
        Ok((0, _)) => Err(closed()),
        Ok((bytes, _)) => Ok(Intake { bytes, drained: into.len() < into.capacity() }),
        Err(Errno::AGAIN) => Ok(Intake { bytes: 0, drained: true }),
        Err(error) => Err(failed(error)),
    }
}

/// A process that ends with bytes unread resets its sockets, which means no more than closing them.
fn failed(error: Errno) -> io::Error {
    if matches!(error, Errno::CONNRESET | Errno::PIPE) { closed() } else { error.into() }
}

pub(crate) fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the connection was closed")
}
