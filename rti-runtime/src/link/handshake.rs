//! The greetings that open a connection. Their layout is the same in every version:
//!
//! ```text
//! | "PARTITA\0" | link version, u16 | protocol version, u16 | kind, u16 | length, u16 | body |
//! ```
//!
//! Numbers are little-endian. The federate asks and the server answers, until it welcomes or refuses.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::SocketAddr;

use rustix::io::Errno;

use super::channel::closed;
use super::descriptor;
use super::frame::malformed;
use super::line::{Proof, Terms, take};
use crate::security::{Credentials, Denial};

const MAGIC: &[u8; 8] = b"PARTITA\0";
const HEAD_BYTES: usize = 16;
/// Raised when framing, signals or the ring's layout change.
const LINK_VERSION: u16 = 2;
const VERSION: [u16; 2] = [LINK_VERSION, partita_core::protocol::VERSION];

/// Names one run of a server, and with it the socket through which federates on its host move to shared memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ServerId(pub [u8; 16]);

impl ServerId {
    /// An abstract address, which exists only in the server's own network namespace.
    pub fn address(self) -> io::Result<SocketAddr> {
        SocketAddr::from_abstract_name(format!("partita-{:032x}", u128::from_le_bytes(self.0)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Greeting {
    /// Asks for a connection. The body is empty, or the length of the credentials' type, the type and the data.
    Connect(Credentials),
    /// Asks for the server's identity.
    Locate,
    /// Asks a server that started by itself, and has no connection, to leave.
    MakeWay,
    /// Asks to go on with a line, by a federate that has read this much of it.
    Resume {
        line: u64,
        proof: Proof,
        received: u64,
    },
    /// Makes the connection a line's lifeline, and is not answered. `from` is the federate's end as it sees it.
    Lifeline {
        line: u64,
        proof: Proof,
        from: String,
    },
    /// Over a Unix socket, the shared memory comes with it.
    Welcome,
    /// The welcome at a port.
    Admitted(Terms),
    /// The server has read this much of the line.
    Resumed(u64),
    Located(ServerId),
    Refused(Denial),
}

impl Greeting {
    fn encode(&self) -> Vec<u8> {
        let shown;
        let (kind, body): (u16, &[u8]) = match self {
            Greeting::Resume { line, proof, received } => {
                (16, &[&line.to_le_bytes()[..], proof, &received.to_le_bytes()].concat())
            }
            Greeting::Lifeline { line, proof, from } => {
                (17, &[&line.to_le_bytes()[..], proof, from.as_bytes()].concat())
            }
            Greeting::Admitted(terms) => (18, &terms.encode()),
            Greeting::Resumed(received) => (19, &received.to_le_bytes()),
            Greeting::Connect(credentials) if credentials.is_none() => (1, &[]),
            Greeting::Connect(Credentials { kind, data }) => {
                shown = [&(kind.len() as u16).to_le_bytes(), kind.as_bytes(), data].concat();
                (1, &shown)
            }
            Greeting::Locate => (2, &[]),
            Greeting::MakeWay => (3, &[]),
            Greeting::Welcome => (4, &[]),
            Greeting::Located(id) => (5, &id.0),
            Greeting::Refused(Denial::Failed(reason)) => (6, shortened(reason)),
            Greeting::Refused(Denial::Unauthorized(reason)) => (7, shortened(reason)),
            Greeting::Refused(Denial::InvalidCredentials(reason)) => (8, shortened(reason)),
        };
        let numbers = [VERSION[0], VERSION[1], kind, body.len() as u16].map(u16::to_le_bytes);
        [MAGIC, numbers.as_flattened(), body].concat()
    }

    fn decode(kind: u16, body: &[u8]) -> Option<Greeting> {
        let reason = || String::from_utf8_lossy(body).into_owned();
        Some(match kind {
            1 if body.is_empty() => Greeting::Connect(Credentials::none()),
            1 => {
                let (length, rest) = body.split_first_chunk()?;
                let (kind, data) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
                Greeting::Connect(Credentials { kind: str::from_utf8(kind).ok()?.into(), data: data.into() })
            }
            2 => Greeting::Locate,
            3 => Greeting::MakeWay,
            4 => Greeting::Welcome,
            5 => Greeting::Located(ServerId(body.try_into().ok()?)),
            6 => Greeting::Refused(Denial::Failed(reason())),
            7 => Greeting::Refused(Denial::Unauthorized(reason())),
            8 => Greeting::Refused(Denial::InvalidCredentials(reason())),
            16 | 17 => {
                let mut rest = body;
                let (line, proof) = (u64::from_le_bytes(take(&mut rest)?), take(&mut rest)?);
                match kind {
                    16 => {
                        Greeting::Resume { line, proof, received: u64::from_le_bytes(rest.try_into().ok()?) }
                    }
                    _ => Greeting::Lifeline { line, proof, from: str::from_utf8(rest).ok()?.into() },
                }
            }
            18 => Greeting::Admitted(Terms::decode(body)?),
            19 => Greeting::Resumed(u64::from_le_bytes(body.try_into().ok()?)),
            _ => return None,
        })
    }

    /// Sends it at once: a greeting always fits in a new socket's buffer.
    pub fn send(&self, socket: impl AsFd, memory: Option<BorrowedFd>) -> io::Result<()> {
        let bytes = self.encode();
        let sent = descriptor::send(socket, &bytes, memory)?;
        if sent == bytes.len() { Ok(()) } else { Err(io::ErrorKind::WriteZero.into()) }
    }
}

fn shortened(reason: &str) -> &[u8] {
    &reason.as_bytes()[..reason.floor_char_boundary(4096)]
}

/// Gathers one greeting, and reads no byte past it.
#[derive(Default)]
pub(crate) struct Listener {
    bytes: Vec<u8>,
    /// A descriptor that came with the greeting.
    pub memory: Option<OwnedFd>,
}

impl Listener {
    /// Reads what has arrived, without blocking. An error of kind `InvalidData` is about the peer, and starts
    /// with a verb.
    pub fn hear(&mut self, socket: impl AsFd) -> io::Result<Option<Greeting>> {
        loop {
            let missing = self.missing()?;
            if missing == 0 {
                let greeting = Greeting::decode(self.number(2), &self.bytes[HEAD_BYTES..]);
                self.bytes.clear();
                return greeting.map(Some).ok_or_else(|| malformed("sent a malformed greeting"));
            }
            let mut piece = vec![0; missing];
            match descriptor::receive(&socket, &mut piece) {
                Ok((0, _)) => return Err(closed()),
                Ok((count, memory)) => {
                    self.bytes.extend_from_slice(&piece[..count]);
                    self.memory = memory.or(self.memory.take());
                }
                Err(Errno::AGAIN) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn missing(&self) -> io::Result<usize> {
        if self.bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) {
            return Err(malformed("does not speak Partita's protocol"));
        }
        if self.bytes.len() < HEAD_BYTES {
            return Ok(HEAD_BYTES - self.bytes.len());
        }
        let ([link, protocol], [own_link, own_protocol]) = ([self.number(0), self.number(1)], VERSION);
        if [link, protocol] != VERSION {
            return Err(malformed(format!(
                "is an incompatible version of Partita: its protocol is {link}.{protocol}, and that of this \
                 version ({}) is {own_link}.{own_protocol}",
                crate::VERSION
            )));
        }
        Ok(HEAD_BYTES + usize::from(self.number(3)) - self.bytes.len())
    }

    fn number(&self, index: usize) -> u16 {
        let at = MAGIC.len() + 2 * index;
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }
}
