//! What both ends of a connection share: a byte channel, frames on it, the handshake and the wait policy.

pub(crate) mod channel;
pub(crate) mod datagrams;
pub(crate) mod descriptor;
pub(crate) mod frame;
pub(crate) mod handshake;
pub mod history;
pub(crate) mod lane;
pub(crate) mod line;
pub(crate) mod memory;
pub(crate) mod patience;
pub(crate) mod pipe;
pub(crate) mod ring;
pub(crate) mod socket;
