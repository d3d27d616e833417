//! Recordings: what a tap saw, in an MCAP file. `docs/recordings.md` describes the format.

mod format;
mod names;
mod reader;
mod writer;

pub use names::Translation;
pub use reader::{Ending, Recording};
pub use writer::Recorder;
