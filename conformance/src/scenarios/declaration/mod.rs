//! Declaration management (clause 5).

pub mod advisories;
pub mod publication;
pub mod subscription;
