//! Frames on a channel, and the few signals that the two ends of a link exchange for themselves.
//!
//! ```text
//! | length, u32 little-endian | that many bytes |
//! ```
//!
//! The top bit of the length marks a signal: a kind byte, then its fields. Any other frame belongs
//! to the core, and is opaque here.

use std::io;

pub(crate) const PREFIX_BYTES: usize = 4;
/// The core's largest message, and room for what the executive adds to it.
pub(crate) const MAX_FRAME_BYTES: usize = partita_core::protocol::MAX_MESSAGE_BYTES + (1 << 20);
const SIGNAL_BIT: u32 = 1 << 31;
/// A buffer that one huge message has stretched past this is given back.
pub(crate) const ROOMY_BYTES: usize = 8 << 20;

/// How far a federate may send ahead of what the server has accepted.
pub(crate) const WINDOW_BYTES: u64 = 4 << 20;
/// How often a federate reports what its program has consumed.
pub(crate) const REPORT_STEP_BYTES: u64 = 256 << 10;

/// Byte counts run from the start of the connection, and include prefixes and signals.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Signal<'a> {
    /// From the federate: this many bytes have been received and are no longer queued.
    Consumed(u64),
    /// From the federate, once a second: a send waits for credit.
    Stalled { takes_callbacks: bool },
    /// From the federate: the lane with this index held something malformed.
    BrokenLane(u64),
    /// From the server: data may be sent until this many bytes are.
    Credit(u64),
    /// From the server: the stalled send must fail, for this reason.
    Deadlock(&'a str),
    /// The connection is being closed on purpose. The server says why.
    Closing(&'a str),
    /// From the federate: it has read this many bytes, which the server need not keep for a resumption.
    Received(u64),
    /// The server repeats it once it has handled what came before, here and on this host's other connections.
    Echo(u64),
    /// The [datagrams](super::datagrams) up to this number come before the next frame. It may repeat that one's.
    Datagram(u64, &'a [u8]),
    /// From the server: it has messages for datagrams. The federate must listen, and show it the way with one.
    Knock,
}

impl<'a> Signal<'a> {
    pub fn encode(&self, into: &mut Vec<u8>) {
        let mut put = |kind: u8, body: &[u8]| {
            into.extend_from_slice(&((1 + body.len() as u32) | SIGNAL_BIT).to_le_bytes());
            into.push(kind);
            into.extend_from_slice(body);
        };
        match self {
            Signal::Consumed(bytes) => put(1, &bytes.to_le_bytes()),
            Signal::Stalled { takes_callbacks } => put(2, &[u8::from(*takes_callbacks)]),
            Signal::BrokenLane(index) => put(6, &index.to_le_bytes()),
            Signal::Credit(bytes) => put(3, &bytes.to_le_bytes()),
            Signal::Deadlock(reason) => put(4, reason.as_bytes()),
            Signal::Closing(reason) => put(5, reason.as_bytes()),
            Signal::Received(bytes) => put(16, &bytes.to_le_bytes()),
            Signal::Echo(number) => put(17, &number.to_le_bytes()),
            Signal::Datagram(number, frames) => put(18, &[&number.to_le_bytes(), *frames].concat()),
            Signal::Knock => put(19, &[]),
        }
    }

    fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (kind, body) = bytes.split_first()?;
        Some(match kind {
            1 => Signal::Consumed(u64::from_le_bytes(body.try_into().ok()?)),
            2 if body.len() == 1 => Signal::Stalled { takes_callbacks: body[0] != 0 },
            3 => Signal::Credit(u64::from_le_bytes(body.try_into().ok()?)),
            4 => Signal::Deadlock(str::from_utf8(body).ok()?),
            5 => Signal::Closing(str::from_utf8(body).ok()?),
            16 => Signal::Received(u64::from_le_bytes(body.try_into().ok()?)),
            17 => Signal::Echo(u64::from_le_bytes(body.try_into().ok()?)),
            18 => Signal::Datagram(u64::from_le_bytes(*body.first_chunk()?), &body[8..]),
            19 if body.is_empty() => Signal::Knock,
            6 => Signal::BrokenLane(u64::from_le_bytes(body.try_into().ok()?)),
            _ => return None,
        })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Frame<'a> {
    Message(&'a [u8]),
    Signal(Signal<'a>),
}

/// The first frame of `bytes` and its length with the prefix, if all of it is there.
#[inline]
pub(crate) fn first(bytes: &[u8]) -> io::Result<Option<(Frame<'_>, usize)>> {
    let Some((prefix, rest)) = bytes.split_first_chunk() else { return Ok(None) };
    let prefix = u32::from_le_bytes(*prefix);
    let length = (prefix & !SIGNAL_BIT) as usize;
    if length > MAX_FRAME_BYTES {
        return Err(malformed(format!("a frame of {length} bytes is over the limit of {MAX_FRAME_BYTES}")));
    }
    let Some(body) = rest.get(..length) else { return Ok(None) };
    let frame = if prefix & SIGNAL_BIT == 0 {
        Frame::Message(body)
    } else {
        Frame::Signal(Signal::decode(body).ok_or_else(|| malformed("a link signal is malformed"))?)
    };
    Ok(Some((frame, PREFIX_BYTES + length)))
}

#[cold]
pub(crate) fn malformed(what: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.into())
}

/// Bytes that have been read and not yet handled. It grows with what arrives, never with what a prefix claims.
#[derive(Default)]
pub(crate) struct Inbox {
    bytes: Vec<u8>,
    start: usize,
}

impl Inbox {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
        if self.bytes.capacity() > ROOMY_BYTES && count > self.unread().len() {
            self.buffer();
        }
    }

    /// Takes out the first frame, of this length with its prefix, as a buffer that holds the rest of it.
    #[cold]
    pub fn take_huge(&mut self, length: usize) -> Vec<u8> {
        let rest = self.bytes.split_off(self.start + length);
        let mut frame = std::mem::replace(&mut self.bytes, rest);
        frame.drain(..std::mem::take(&mut self.start) + PREFIX_BYTES);
        frame
    }

    /// How many more bytes would complete the first frame, if its prefix is here and some are lacking.
    #[inline]
    pub fn missing(&self) -> Option<usize> {
        let (prefix, rest) = self.unread().split_first_chunk()?;
        ((u32::from_le_bytes(*prefix) & !SIGNAL_BIT) as usize)
            .checked_sub(rest.len())
            .filter(|&count| count > 0)
    }

    /// If the first frame is a message that lacks at least `least` bytes: what there is of it, and how many.
    #[inline]
    pub fn long_message(&self, least: usize) -> Option<(&[u8], usize)> {
        let missing = self.missing().filter(|&missing| missing >= least)?;
        let (prefix, start) = self.unread().split_first_chunk()?;
        (u32::from_le_bytes(*prefix) & SIGNAL_BIT == 0).then_some((start, missing))
    }

    /// The buffer to append to.
    #[inline]
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        if self.start > 0 {
            self.bytes.drain(..self.start);
            self.start = 0;
            if self.bytes.capacity() > ROOMY_BYTES {
                self.bytes.shrink_to_fit();
            }
        }
        &mut self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signals_make_the_round_trip_and_wait_for_their_last_byte() {
        let signals = [
            Signal::Consumed(7),
            Signal::Stalled { takes_callbacks: true },
            Signal::Credit(u64::MAX),
            Signal::Deadlock("é"),
            Signal::Closing(""),
            Signal::Received(8),
            Signal::Echo(9),
            Signal::Datagram(10, b"frames"),
            Signal::Knock,
        ];
        for signal in signals {
            let mut bytes = Vec::new();
            signal.encode(&mut bytes);
            assert!((0..bytes.len()).all(|end| first(&bytes[..end]).unwrap().is_none()));
            assert_eq!(first(&bytes).unwrap(), Some((Frame::Signal(signal), bytes.len())));
        }
    }

    #[test]
    fn malformed_frames_are_refused() {
        assert!(first(&(MAX_FRAME_BYTES as u32 + 1).to_le_bytes()).is_err());
        assert!(first(&[0, 0, 0, 0x80]).is_err());
        assert!(first(&[1, 0, 0, 0x80, 99]).is_err());
        assert!(first(&[2, 0, 0, 0x80, 1, 0]).is_err());
    }

    #[test]
    fn the_inbox_keeps_a_partial_frame() {
        let mut inbox = Inbox::default();
        inbox.buffer().extend([1, 0, 0, 0, b'a', 3, 0, 0, 0, b'b']);
        assert_eq!(first(inbox.unread()).unwrap(), Some((Frame::Message(b"a"), 5)));
        inbox.consume(5);
        assert_eq!(inbox.missing(), Some(2));
        inbox.buffer().extend(b"cd");
        assert_eq!(first(inbox.unread()).unwrap(), Some((Frame::Message(b"bcd"), 7)));
    }
}
