//! The frames of a session. All numbers are big-endian.
//!
//! ```text
//! | length with this header, u32 | number, u32 | session, u64 | last HLA frame received, u32 | kind, u32 | payload |
//! ```

use std::fmt;

use partita::MAX_MESSAGE_BYTES;

pub const HEADER_BYTES: usize = 24;
/// The longest frame that a connected federate may send.
pub const MAX_FRAME_BYTES: usize = MAX_MESSAGE_BYTES;
pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum Kind {
    NewSession = 1,
    NewSessionStatus = 2,
    Heartbeat = 3,
    HeartbeatResponse = 4,
    Terminate = 5,
    Terminated = 6,
    Resume = 10,
    ResumeStatus = 11,
    Call = 20,
    CallResponse = 21,
    Callback = 22,
    CallbackResponse = 23,
}

/// The answers to a request for a new session, and to a request to resume one.
pub mod status {
    pub const OK: u32 = 0;
    pub const UNSUPPORTED_VERSION: u32 = 1;
    pub const OUT_OF_RESOURCES: u32 = 2;
    pub const INVALID_SESSION: u32 = 1;
    pub const HISTORY_TOO_SHORT: u32 = 2;
    pub const OTHER: u32 = 99;
}

/// A sequence number. It has 31 bits, and wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number(pub u32);

impl Number {
    pub const NONE: Self = Self(1 << 31);
    const MASK: u32 = (1 << 31) - 1;

    /// The number of the frame with this count.
    #[inline]
    pub fn of(count: u64) -> Self {
        Self(count as u32 & Self::MASK)
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self.0 <= Self::MASK
    }

    /// Whether it comes after `earlier`, the short way round. Every number comes after none.
    #[inline]
    pub fn follows(self, earlier: Self) -> bool {
        !earlier.is_some() || (1..1 << 30).contains(&(self.0.wrapping_sub(earlier.0) & Self::MASK))
    }

    /// The inverse of [`of`](Self::of) for a frame up to the count `last`, with 0 for none.
    #[inline]
    pub fn count(self, last: u64) -> Option<u64> {
        match self {
            Self::NONE => Some(0),
            _ if !self.is_some() || self.follows(Self::of(last)) => None,
            _ => last.checked_sub((Self::of(last).0.wrapping_sub(self.0) & Self::MASK).into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub number: Number,
    pub session: u64,
    pub received: Number,
    pub kind: Kind,
}

impl Header {
    #[inline]
    pub fn write(self, out: &mut Vec<u8>, payload: impl FnOnce(&mut Vec<u8>)) {
        let (start, mut header) = (out.len(), [0; HEADER_BYTES]);
        header[4..8].copy_from_slice(&self.number.0.to_be_bytes());
        header[8..16].copy_from_slice(&self.session.to_be_bytes());
        header[16..20].copy_from_slice(&self.received.0.to_be_bytes());
        header[20..].copy_from_slice(&(self.kind as u32).to_be_bytes());
        out.extend_from_slice(&header);
        payload(out);
        let length = (out.len() - start) as u32;
        out[start..start + 4].copy_from_slice(&length.to_be_bytes());
    }

    /// A frame whose payload is some numbers.
    pub fn with(self, numbers: &[u32]) -> Vec<u8> {
        let mut frame = Vec::new();
        self.write(&mut frame, |out| out.extend(numbers.iter().flat_map(|number| number.to_be_bytes())));
        frame
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    pub header: Header,
    pub payload: &'a [u8],
}

impl<'a> Frame<'a> {
    /// The first frame of `bytes`, if all of it is there. A bad header is refused without waiting for more.
    #[inline]
    pub fn first(bytes: &'a [u8], limit: usize) -> Result<Option<Self>, Violation> {
        let Some(length) = Self::claimed_length(bytes) else { return Ok(None) };
        if !(HEADER_BYTES..=limit).contains(&length) {
            return Err(Violation::Length { length, limit });
        }
        let Some(header) = bytes.first_chunk::<HEADER_BYTES>() else { return Ok(None) };
        let word = |index: usize| u32::from_be_bytes(header.as_chunks().0[index]);
        let header = Header {
            number: Number(word(1)),
            session: u64::from(word(2)) << 32 | u64::from(word(3)),
            received: Number(word(4)),
            kind: Kind::from_repr(word(5)).ok_or(Violation::UnknownKind(word(5)))?,
        };
        Ok(bytes.get(HEADER_BYTES..length).map(|payload| Self { header, payload }))
    }

    #[inline]
    pub fn claimed_length(bytes: &[u8]) -> Option<usize> {
        bytes.first_chunk().map(|length| u32::from_be_bytes(*length) as usize)
    }

    #[inline]
    pub fn length(&self) -> usize {
        HEADER_BYTES + self.payload.len()
    }

    /// The numbers that the payload starts with, and what follows them.
    #[inline]
    pub fn numbers<const N: usize>(&self) -> Result<([u32; N], &'a [u8]), Violation> {
        let (head, rest) =
            self.payload.split_at_checked(4 * N).ok_or(Violation::CutShort(self.header.kind))?;
        Ok((std::array::from_fn(|index| u32::from_be_bytes(head.as_chunks().0[index])), rest))
    }
}

/// What no correct client sends. It ends that client's session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
    Length {
        length: usize,
        limit: usize,
    },
    UnknownKind(u32),
    OutOfPlace(Kind),
    CutShort(Kind),
    WrongSession,
    InvalidNumber(Number),
    RepeatedCall {
        number: Number,
        last: Number,
    },
    NeverSent(Number),
    Undecodable(String),
    /// A breach of TLS or of WebSocket.
    Transport(String),
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { length, limit } => {
                write!(f, "a frame of {length} bytes, outside the limits of {HEADER_BYTES} to {limit}")
            }
            Self::UnknownKind(kind) => write!(f, "a frame of the unknown type {kind}"),
            Self::OutOfPlace(kind) => write!(f, "a {kind:?} frame, which is out of place"),
            Self::CutShort(kind) => write!(f, "a {kind:?} frame whose payload is too short"),
            Self::WrongSession => f.write_str("a frame with another session's id"),
            Self::InvalidNumber(number) => write!(f, "the invalid sequence number {:#x}", number.0),
            Self::RepeatedCall { number, last } => {
                write!(f, "a call with the sequence number {}, after one with {}", number.0, last.0)
            }
            Self::NeverSent(number) => {
                write!(f, "an acknowledgement of sequence number {}, which was never sent", number.0)
            }
            Self::Undecodable(why) => write!(f, "a message that cannot be decoded: {why}"),
            Self::Transport(why) => write!(f, "bad data: {why}"),
        }
    }
}

impl std::error::Error for Violation {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_wrap_at_31_bits() {
        let top = (1 << 31) - 1;
        assert_eq!([top, top + 1, top + 2].map(Number::of), [0x7fff_ffff, 0, 1].map(Number));
        assert!(Number(0).follows(Number(0x7fff_ffff)) && !Number(0x7fff_ffff).follows(Number(0)));
        assert!(Number(0).follows(Number::NONE) && !Number(5).follows(Number(5)));
        assert_eq!(Number(0x7fff_fffe).count(top + 3), Some(top - 1));
        assert_eq!(Number(1).count(top + 3), Some(top + 2));
        assert_eq!(Number(3).count(top + 3), None);
        assert_eq!([Number::NONE, Number(0), Number(7)].map(|number| number.count(7)), [0, 0, 7].map(Some));
        assert_eq!([8, 0x7fff_ffff, 0x8000_0001].map(|number| Number(number).count(7)), [None; 3]);
    }

    #[test]
    fn a_frame_waits_for_its_last_byte() {
        let header =
            Header { number: Number(3), session: 1 << 40 | 9, received: Number::NONE, kind: Kind::Resume };
        let bytes = header.with(&[6, 1]);
        assert!((0..bytes.len()).all(|end| Frame::first(&bytes[..end], 100) == Ok(None)));
        let frame = Frame::first(&bytes, 100).unwrap().unwrap();
        assert_eq!((frame.header, frame.numbers()), (header, Ok(([6, 1], &[][..]))));
        assert_eq!(frame.numbers::<3>(), Err(Violation::CutShort(Kind::Resume)));
        assert_eq!(Frame::first(&bytes[..4], 31), Err(Violation::Length { length: 32, limit: 31 }));
    }
}
