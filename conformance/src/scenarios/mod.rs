//! The scenarios, in groups. None assumes a handle's value.

mod ambassador;
mod declaration;
mod distribution;
mod editions;
mod encoding;
mod federation;
mod hla13;
mod hla4;
mod mom;
mod object;
mod ownership;
mod promises;
mod saving;
mod sessions;
mod shorthand;
mod streams;
mod support;
mod sweeps;
mod time;

use crate::frame::Scenario;

/// The groups of which nothing applies to an earlier edition.
pub const SINCE_2010: [&str; 3] = ["mom", "sessions", "encoding"];

/// Each group's name, with some of its scenarios. A name may come more than once.
pub const GROUPS: &[(&str, &[Scenario])] = &[
    ("federation", federation::connection::SCENARIOS),
    ("federation", federation::execution::SCENARIOS),
    ("federation", federation::modules::SCENARIOS),
    ("federation", federation::resignation::SCENARIOS),
    ("federation", federation::loss::SCENARIOS),
    ("federation", federation::synchronization::SCENARIOS),
    ("saving", saving::save::SCENARIOS),
    ("saving", saving::restore::SCENARIOS),
    ("saving", saving::state::SCENARIOS),
    ("saving", saving::storage::SCENARIOS),
    ("declaration", declaration::publication::SCENARIOS),
    ("declaration", declaration::subscription::SCENARIOS),
    ("declaration", declaration::advisories::SCENARIOS),
    ("object", object::names::SCENARIOS),
    ("object", object::instances::SCENARIOS),
    ("object", object::messages::SCENARIOS),
    ("object", object::advisories::SCENARIOS),
    ("object", object::transportation::SCENARIOS),
    ("ownership", ownership::divestiture::SCENARIOS),
    ("ownership", ownership::acquisition::SCENARIOS),
    ("ownership", ownership::preconditions::SCENARIOS),
    ("time", time::roles::SCENARIOS),
    ("time", time::advance::SCENARIOS),
    ("time", time::lookahead::SCENARIOS),
    ("time", time::delivery::SCENARIOS),
    ("time", time::retraction::SCENARIOS),
    ("time", time::representation::SCENARIOS),
    ("distribution", distribution::regions::SCENARIOS),
    ("distribution", distribution::interactions::SCENARIOS),
    ("distribution", distribution::objects::SCENARIOS),
    ("support", support::SCENARIOS),
    ("hla13", hla13::rules::SCENARIOS),
    ("hla13", hla13::regions::SCENARIOS),
    ("hla4", hla4::services::SCENARIOS),
    ("hla4", hla4::directed::SCENARIOS),
    ("hla4", hla4::switches::SCENARIOS),
    ("hla4", hla4::models::SCENARIOS),
    ("hla4", hla4::editions::SCENARIOS),
    ("mom", mom::attributes::SCENARIOS),
    ("mom", mom::requests::SCENARIOS),
    ("mom", mom::services::SCENARIOS),
    ("mom", mom::reporting::SCENARIOS),
    ("mom", mom::editions::SCENARIOS),
    ("editions", editions::older::SCENARIOS),
    ("editions", editions::mixed::SCENARIOS),
    ("editions", editions::manager::SCENARIOS),
    ("promises", promises::SCENARIOS),
    ("promises", streams::SCENARIOS),
    ("sessions", sessions::SCENARIOS),
    ("ambassador", ambassador::SCENARIOS),
    ("encoding", encoding::SCENARIOS),
    ("sweeps", sweeps::SCENARIOS),
];
