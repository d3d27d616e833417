//! Object management (clause 6).

pub mod advisories;
pub mod instances;
pub mod messages;
pub mod names;
pub mod transportation;
