//! The scenarios, in groups. None assumes a handle's value.

mod ambassador;

use crate::frame::Scenario;

/// Each group's name, with some of its scenarios. A name may come more than once.
pub const GROUPS: &[(&str, &[Scenario])] = &[("ambassador", ambassador::SCENARIOS)];
