//! Runs the workloads through the interfaces, and reports. `cargo xtask bench` builds and starts it.

mod chart;
mod drivers;
mod interfaces;
mod options;
mod results;
mod run;
mod server;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use partita_workloads::workloads::{self, WORKLOADS, Workload};

use interfaces::{INTERFACES, Interface};
use options::Options;
use results::Results;

#[derive(Parser)]
enum Task {
    Run {
        #[command(flatten)]
        places: Places,
        #[command(flatten)]
        options: Options,
    },
    /// Be the driver of the Rust API.
    Rust { directory: PathBuf, role: usize },
    /// Be the driver of the Federate Protocol.
    Fedpro { directory: PathBuf, role: usize },
}

#[derive(clap::Args)]
struct Places {
    /// Partita's installed layout.
    #[arg(long)]
    partita: PathBuf,
    /// The drivers that are other programs. The results go here too.
    #[arg(long)]
    drivers: PathBuf,
    /// The reference data's object models.
    #[arg(long)]
    models: Option<PathBuf>,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Run { places, options } => run_all(&places, &options),
        Task::Rust { directory, role } => drivers::rust(&directory, role),
        Task::Fedpro { directory, role } => drivers::fedpro(&directory, role),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_all(places: &Places, options: &Options) -> Result<()> {
    ensure!(options.seconds > 0.0 && options.seconds <= 60.0, "--seconds must be above 0, and at most 60");
    let workloads = match &options.workloads[..] {
        [] => WORKLOADS.iter().collect(),
        names => names.iter().map(|name| workloads::named(name)).collect::<Result<Vec<_>>>()?,
    };
    let interfaces = choose_interfaces(places, options)?;
    let table = places.drivers.join("results.tsv");
    let mut results =
        if options.keep && table.exists() { Results::read(&table)? } else { Results::default() };
    let mut failures = Vec::new();
    for workload in workloads {
        for size in sizes(workload, &options.size)? {
            let applies = |interface: &&&Interface| {
                interface.has(workload) && (interface.rival.is_none() || size < workload.sizes[2])
            };
            for interface in interfaces.iter().filter(applies) {
                let case =
                    format!("{} of {size} {} through {}", workload.name, workload.measure, interface.name);
                let runs =
                    (0..options.runs.get()).map(|_| run::run(places, options, workload, size, interface));
                match runs.collect::<Result<Option<Vec<_>>>>().map(|runs| runs.map(results::medians)) {
                    Ok(None) => eprintln!("{case}: left out, for want of the reference data"),
                    Ok(Some(figures)) => {
                        eprintln!("{case}: {}", figures[0]);
                        results.add(figures);
                        results.write(&table)?;
                    }
                    Err(error) => {
                        eprintln!("{case} failed: {error:#}");
                        failures.extend(interface.rival.is_none().then_some(case));
                    }
                }
            }
        }
    }
    print!("\n{}", results.report());
    let chart = places.drivers.join("chart.svg");
    fs::write(&chart, chart::draw(&results))?;
    eprintln!("\nWrote {} and {}", table.display(), chart.display());
    ensure!(failures.is_empty(), "failed: {}", failures.join("; "));
    Ok(())
}

/// With a peer, each interface brings its rival.
fn choose_interfaces(places: &Places, options: &Options) -> Result<Vec<&'static Interface>> {
    for name in &options.interface {
        let interface = interfaces::named(name)?;
        ensure!(interface.is_available(places, options), "{name} has no driver here");
    }
    let is_chosen =
        |name: &str| options.interface.is_empty() || options.interface.iter().any(|it| it == name);
    let chosen = INTERFACES.iter().filter(|it| is_chosen(it.name) || it.rival.is_some_and(is_chosen));
    Ok(chosen.filter(|interface| interface.is_available(places, options)).collect())
}

fn sizes(workload: &Workload, names: &[String]) -> Result<Vec<usize>> {
    let size = |name: &String| match ["small", "usual", "large"].iter().position(|it| it == name) {
        Some(index) => Ok(workload.sizes[index]),
        None => name
            .parse()
            .ok()
            .filter(|&size| size >= workload.sizes[0])
            .with_context(|| format!("a size is small, usual, large, or at least {}", workload.sizes[0])),
    };
    let mut sizes = names.iter().map(size).collect::<Result<Vec<_>>>()?;
    sizes.dedup();
    Ok(sizes)
}
