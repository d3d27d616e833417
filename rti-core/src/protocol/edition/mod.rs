//! What the older editions call things, and how they hold time.

mod exceptions;
mod time_class;

pub(crate) use time_class::Quantity;
pub use time_class::{TimeClass, TimeEncoding};
