//! The scenarios, in groups. None assumes a handle's value.

mod ambassador;
mod encoding;
mod sweeps;

use crate::frame::Scenario;

/// Each group's name, with some of its scenarios. A name may come more than once.
pub const GROUPS: &[(&str, &[Scenario])] = &[
    ("ambassador", ambassador::SCENARIOS),
    ("encoding", encoding::SCENARIOS),
    ("sweeps", sweeps::SCENARIOS),
];
