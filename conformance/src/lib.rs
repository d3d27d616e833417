//! A conformance suite for any HLA Run-Time Infrastructure.
//!
//! [`scenarios`] are written once against the [`frame`]. The [`runner`] plays them at a [`site`], through
//! one of the [`drivers`].

pub mod catalogue;
pub mod drivers;
pub mod frame;
pub mod page;
pub mod protocol;
pub mod report;
pub mod runner;
pub mod scenarios;
pub mod site;
