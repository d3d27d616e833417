//! `partita why`.

use std::io::Write;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use partita::inspection::{Finding, Inspector, PATIENCE_SECONDS};
use serde::Serialize;

use crate::target::{Target, plain};
use crate::terminal::{self, STRONG, printable};

pub const EXAMPLES: &str = "\
Examples:
  partita why Airfield
  partita why Airfield --address sim.example --json";

#[derive(clap::Args)]
pub struct Arguments {
    /// The federation execution; may be left out if the server has only one
    federation: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    target: Target,
}

#[derive(Serialize)]
struct Report {
    federation: String,
    findings: Vec<Finding>,
}

pub fn run(Arguments { federation, json, target }: Arguments) -> Result<()> {
    let (mut inspector, federation) = target.inspect_one(federation.as_deref())?;
    let waits = find_waits(&mut inspector, &federation).map_err(plain)?;
    let gaps = inspector.gaps(&federation).map_err(plain)?;
    let mut out = anstream::stdout().lock();
    if json {
        let report = Report { federation, findings: [waits, gaps].concat() };
        return Ok(writeln!(out, "{}", terminal::json(&report)?)?);
    }
    if waits.is_empty() {
        writeln!(out, "Nothing is waiting in {}.", printable(&federation))?;
    }
    waits.iter().try_for_each(|finding| writeln!(out, "{}", printable(&finding.text)))?;
    if !gaps.is_empty() {
        writeln!(out, "\n{STRONG}Data that does not arrive:{STRONG:#}")?;
    }
    Ok(gaps.iter().try_for_each(|finding| writeln!(out, "{}", printable(&finding.text)))?)
}

fn find_waits(inspector: &mut Inspector, federation: &str) -> partita::Result<Vec<Finding>> {
    inspector.probe(federation)?;
    // Only a second look tells a federate that takes no callbacks from one that is between two.
    let federates = inspector.status(federation)?.federates;
    if federates.iter().filter_map(|it| it.activity.as_ref()?.stall).any(|it| it.seconds < PATIENCE_SECONDS) {
        thread::sleep(Duration::from_secs_f64(PATIENCE_SECONDS));
        inspector.probe(federation)?;
    }
    inspector.waits(federation)
}
