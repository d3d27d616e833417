//! The ambassador, the links and the server, together in one process.

mod back_pressure;
mod bad_peers;
mod callbacks;
mod links;
mod security;
mod support;
