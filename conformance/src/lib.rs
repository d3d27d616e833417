//! A conformance suite for any HLA Run-Time Infrastructure.
//!
//! [`scenarios`] are written once against the [`frame`], which plays them through a driver for each API.

pub mod frame;
pub mod protocol;
pub mod scenarios;
pub mod site;
