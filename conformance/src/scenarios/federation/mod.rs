//! Federation management (clause 4), but for save and restore.

pub mod connection;
pub mod execution;
pub mod loss;
pub mod modules;
pub mod resignation;
pub mod synchronization;
