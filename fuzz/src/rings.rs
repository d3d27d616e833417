//! Shared memory, with a peer that writes any bytes and any positions: the rings to the server, and the lanes.

pub use partita::fuzzing::{memory_samples as seeds, use_memory as run};
