//! The ambassador, the links and the server, together in one process.

mod back_pressure;
mod bad_peers;
mod callbacks;
mod datagrams;
mod limits;
mod links;
mod relay;
mod resuming;
mod security;
mod support;
