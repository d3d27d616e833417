//! Builds, tests and installs Partita: `cargo xtask help`.

mod abi;
mod bench;
mod conformance;
mod cxx;
mod demo;
mod ecosystem;
mod edition;
mod exports;
mod files;
mod fuzz;
mod hla13;
mod java;
mod lint;
mod make;
mod memory;
mod shared;
mod simulate;
mod soak;
mod stage;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Profile;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and installs Partita")]
enum Task {
    /// Build everything, and run a small time-managed federation of C++ federates
    Demo {
        /// Build without optimization
        #[arg(long)]
        dev: bool,
    },
    /// Build the installed layout in target/stage/release
    Stage {
        /// Build without optimization, in target/stage/dev
        #[arg(long)]
        dev: bool,
    },
    /// Build, and copy the programs, libraries and headers to a directory
    Install {
        #[arg(long, value_name = "DIR")]
        prefix: PathBuf,
    },
    /// Run the tests
    Test {
        /// The suites to run; by default, all
        suites: Vec<test::Suite>,
    },
    /// Time each feature through each interface, and draw a chart
    Bench(bench::Options),
    /// Play random federations on the core, and check its promises
    Simulate {
        /// Show that the simulator catches each of the planted faults
        #[arg(long, conflicts_with = "arguments")]
        planted: bool,
        /// For the simulator: --count N, --seed N, --trace, --counts
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run real servers and federates through faults, at full length
    Soak {
        /// The trials to run; by default, all
        trials: Vec<soak::Trial>,
    },
    /// Fuzz what Partita parses; needs cargo-fuzz, and clang for the C++ encoders
    Fuzz {
        /// The targets to run; by default, all
        targets: Vec<String>,
        /// How long each target runs
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Run the conformance suite
    Conformance {
        /// Rewrite the tables of docs/conformance.md
        #[arg(long)]
        update: bool,
    },
    /// Check the format of all code, and lint it
    Lint {
        /// The tools to run; by default, all
        tools: Vec<lint::Tool>,
    },
    /// Check against the reference data in ../shared, or in $PARTITA_SHARED
    CheckShared {
        /// The checks to run; by default, all
        checks: Vec<shared::Check>,
    },
    /// Run the example web page and the console in headless Chromium, which is `chromium` or $CHROMIUM
    CheckBrowser,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let invoked_in = workspace::enter()?;
    match task {
        Task::Demo { dev } => demo::run(if dev { Profile::Dev } else { Profile::Release }),
        Task::Stage { dev } => stage::build(if dev { Profile::Dev } else { Profile::Release }).map(drop),
        Task::Install { prefix } => stage::install(&invoked_in.join(prefix)),
        Task::Test { suites } => workspace::run_steps(&suites, test::run),
        Task::Simulate { planted: true, .. } => simulate::plant_faults(),
        Task::Simulate { arguments, .. } => simulate::run(&arguments),
        Task::Bench(options) => bench::run(&options, &invoked_in),
        Task::Soak { trials } => workspace::run_steps(&trials, soak::run),
        Task::Fuzz { targets, seconds } => fuzz::run(&targets, seconds),
        Task::Conformance { update } => conformance::run(update),
        Task::Lint { tools } => workspace::run_steps(&tools, lint::run),
        Task::CheckShared { checks } => workspace::run_steps(&checks, shared::run),
        Task::CheckBrowser => {
            let arguments =
                ["test", "--package", "partita-fedpro", "--features", "browser", "--test", "browser"];
            test::run_isolated(workspace::cargo().args(arguments))?;
            let arguments = ["test", "--workspace", "--test", "serve", "--", "--ignored", "browser::"];
            test::run_isolated(workspace::cargo().args(arguments))
        }
    }
}
