//! The HLA 4 Federate Protocol (IEEE 1516.1-2025): a server for federates in any language, from any vendor.
//!
//! Each client is an [`Ambassador`](partita::Ambassador) in the server's process, so this crate decides nothing
//! about HLA. It translates messages, and keeps sessions alive across broken connections.
//!
//! ```
//! use partita::server::{Server, ServerOptions};
//! use partita_fedpro::{Gateway, Options};
//!
//! let server = Server::bind(ServerOptions::default())?.spawn()?;
//! let gateway = Gateway::open(&["127.0.0.1:0".parse().unwrap()], Options::default(), server.handle())?;
//! println!("clients connect to {}", gateway.addresses()[0]);
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod client;
pub mod frame;
mod gateway;
mod history;
mod modules;
pub mod schema;
mod session;
mod transport;

pub use gateway::{Gateway, Options};
pub use modules::MAX_UNPACKED_BYTES;
pub use transport::Origin;

pub const DEFAULT_PORT: u16 = 15164;
/// Where clients look for TLS. Every port serves it, if the server has a certificate.
pub const DEFAULT_TLS_PORT: u16 = 15165;
