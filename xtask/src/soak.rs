//! `cargo xtask soak`: the long trials of docs/reliability.md. `cargo xtask test` runs short ones.

use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::workspace::{self, Profile};
use crate::{memory, test};

#[derive(Clone, Copy, ValueEnum)]
pub enum Trial {
    /// Run 8 hosts, in network namespaces, through loss, delay, a partition, cuts and a host that vanishes
    Hosts,
    /// Flood federates, and send 256 MiB, under a memory cap
    Pressure,
    /// Kill 1,000 federates at random moments
    Kills,
    /// Kill the server 100 times while it saves
    ServerKills,
    /// Stop a federate on each link for 5 minutes
    Pause,
    /// Call all services for 30 minutes, with joins and resignations throughout
    Endurance,
    /// Run the C++ tests and the conformance suite under ASan and UBSan
    Sanitizers,
    /// Run the C++ tests under valgrind
    Valgrind,
}

pub fn run(trial: Trial) -> Result<()> {
    match trial {
        Trial::Hosts => full("hosts"),
        Trial::Pressure => full("pressure"),
        Trial::Kills => full("kills"),
        Trial::ServerKills => full("server-kills"),
        Trial::Pause => full("pause"),
        Trial::Endurance => full("endurance"),
        Trial::Sanitizers => memory::sanitize(),
        Trial::Valgrind => memory::valgrind(),
    }
}

fn full(trial: &str) -> Result<()> {
    let packages = ["--package", "partita-cli", "--package", "partita-soak"];
    workspace::run(workspace::cargo().args(["build", "--release"]).args(packages))?;
    test::run_isolated(Command::new(Profile::Release.cargo_output()?.join("partita-soak")).arg(trial))
}
