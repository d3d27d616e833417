//! The editions before 2010: what both have in place of the later services, and federations that mix all four.

pub mod manager;
pub mod mixed;
pub mod older;
