//! Object models: reading the four file formats into one model, and merging modules.

mod handle;
mod slots;

pub(crate) use handle::handle;
pub use handle::*;
pub use slots::Slots;
