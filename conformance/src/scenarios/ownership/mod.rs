//! Ownership management (clause 7).

pub mod acquisition;
pub mod divestiture;
pub mod preconditions;
