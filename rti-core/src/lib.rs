//! The High Level Architecture itself, with no socket, thread, clock or file.
//!
//! Each module imports only those before it: [`model`], [`protocol`], [`federate`], [`federation`].
#![forbid(unsafe_code)]

pub mod federate;
pub mod federation;
pub mod model;
pub mod protocol;
