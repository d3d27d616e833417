//! A line is a link through a port. It outlives its TCP connection, and has two helpers beside that:
//!
//! - The lifeline is a second connection that stays idle. With nothing unacknowledged on it, keep-alive always
//!   runs, and the kernel answers for a paused process. With nothing unread on it, a process that ends closes it in
//!   order, which tells a death from a cut.
//! - [Datagrams](super::datagrams) carry best-effort messages.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use ring::hmac;
use rustix::io::{Errno, retry_on_intr};
use rustix::net::RecvFlags;

pub(crate) type Proof = [u8; 32];

/// What a proof is good for. A lifeline's travels in the clear, even beside TLS.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Resume = 1,
    Lifeline,
}

/// What the server grants a federate that it admits at a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub line: u64,
    pub secret: [u8; 16],
    pub resume_window: Duration,
    pub keep_alive: Duration,
    pub has_datagrams: bool,
}

impl Terms {
    pub fn key(&self) -> hmac::Key {
        hmac::Key::new(hmac::HMAC_SHA256, &self.secret)
    }

    pub fn proof(&self, purpose: Purpose) -> Proof {
        let mut proof = Proof::default();
        proof.copy_from_slice(hmac::sign(&self.key(), &[purpose as u8]).as_ref());
        proof
    }

    pub fn accepts(&self, purpose: Purpose, proof: &Proof) -> bool {
        hmac::verify(&self.key(), &[purpose as u8], proof).is_ok()
    }

    pub fn encode(&self) -> Vec<u8> {
        let milliseconds = |span: Duration| span.as_millis().min(u32::MAX.into()) as u32;
        let spans = [self.resume_window, self.keep_alive].map(|span| milliseconds(span).to_le_bytes());
        [&self.line.to_le_bytes(), &self.secret[..], spans.as_flattened(), &[self.has_datagrams.into()]]
            .concat()
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Terms> {
        let span = |bytes: &mut &[u8]| Some(Duration::from_millis(u32::from_le_bytes(take(bytes)?).into()));
        Some(Terms {
            line: u64::from_le_bytes(take(&mut bytes)?),
            secret: take(&mut bytes)?,
            resume_window: span(&mut bytes)?,
            keep_alive: span(&mut bytes)?,
            has_datagrams: bytes == [1],
        })
    }
}

/// Takes a field off the front.
pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (field, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*field)
}

/// Whether a lifeline is still open. An error if it was reset, or its peer's host stopped answering.
pub(crate) fn is_open(lifeline: impl AsFd) -> io::Result<bool> {
    match retry_on_intr(|| rustix::net::recv(&lifeline, &mut [0; 64], RecvFlags::DONTWAIT)) {
        Err(Errno::AGAIN) => Ok(true),
        // Only something that is not Partita, such as a proxy that expects TLS, has anything to say on it.
        Ok(_) => Ok(false),
        Err(error) => Err(error.into()),
    }
}
