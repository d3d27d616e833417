//! A native connection's bytes: its greetings, its framing and its signals.

pub use partita::fuzzing::{link_samples as seeds, read_link as run};
