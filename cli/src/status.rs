//! `partita status`.

use std::io::{self, Write};

use anstyle::Style;
use anyhow::Result;
use partita::inspection::{FederateStatus, FederationStatus, Inspector, enumeration, quantity, span};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::target::{Target, is_out_of_sight, plain};
use crate::terminal::{self, BAD, DIM, STRONG, printable};

pub const EXAMPLES: &str = "\
Examples:
  partita status                                  every federation of this user's server
  partita status Airfield --address sim.example
  partita status --json | jq '.federations[].federates[] | {name, time}'";

const HEADINGS: [&str; 9] =
    ["FEDERATE", "TYPE", "HOST", "ROLE", "TIME", "LOOKAHEAD", "SENT", "RECEIVED", "STATE"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Show only this federation execution
    federation: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    target: Target,
}

#[derive(Serialize)]
struct Report<'a> {
    address: &'a str,
    federations: Vec<FederationStatus>,
}

pub fn run(Arguments { federation, json, target }: Arguments) -> Result<()> {
    let federations = match federation {
        Some(name) => {
            let (mut inspector, name) = target.inspect_one(Some(&name))?;
            inspector.probe(&name).and_then(|()| inspector.status(&name)).map(|status| vec![status])
        }
        None => survey(&mut target.inspect()?),
    };
    let (federations, mut out) = (federations.map_err(plain)?, anstream::stdout().lock());
    if json {
        let report = Report { address: target.address(), federations };
        return Ok(writeln!(out, "{}", terminal::json(&report)?)?);
    }
    if federations.is_empty() {
        writeln!(out, "The server at {} has no federation execution to show.", printable(target.address()))?;
    }
    for (index, federation) in federations.iter().enumerate() {
        write!(out, "{}", if index == 0 { "" } else { "\n" })?;
        print(&mut out, federation)?;
    }
    Ok(())
}

/// The status of every federation execution that the inspector may see.
pub fn survey(inspector: &mut Inspector) -> partita::Result<Vec<FederationStatus>> {
    let names = inspector.federations()?;
    let statuses = names.iter().map(|name| inspector.probe(name).and_then(|()| inspector.status(name)));
    statuses.filter(|status| !status.as_ref().is_err_and(is_out_of_sight)).collect()
}

fn print(out: &mut impl Write, federation: &FederationStatus) -> io::Result<()> {
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}: {}, {}, {}",
        printable(&federation.name),
        quantity(federation.federates.len() as u64, "federate"),
        quantity(federation.objects, "object"),
        printable(&federation.time_implementation),
    )?;
    if !federation.federates.is_empty() {
        print_federates(out, &federation.federates)?;
    }
    for point in &federation.synchronization_points {
        writeln!(out, "  The point {:?} waits for {}.", point.label, printable(enumeration(&point.awaited)))?;
    }
    for (what, label) in [("save", &federation.save), ("restore", &federation.restore)] {
        label.iter().try_for_each(|label| writeln!(out, "  The {what} {label:?} is under way."))?;
    }
    Ok(())
}

fn print_federates(out: &mut impl Write, federates: &[FederateStatus]) -> io::Result<()> {
    let mut rows = vec![(DIM, HEADINGS.map(String::from))];
    for federate in federates {
        let style = if federate.holds_back || !federate.responding { BAD } else { Style::new() };
        rows.push((style, cells(federate).map(|it| printable(it).to_string())));
    }
    let width = |column: usize| rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or_default();
    let widths = Vec::from_iter((0..HEADINGS.len()).map(width));
    for (style, cells) in &rows {
        let padded = cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())));
        writeln!(out, "{style}{}{style:#}", String::from_iter(padded).trim_end())?;
    }
    Ok(())
}

fn cells(federate: &FederateStatus) -> [String; HEADINGS.len()] {
    let role = match (federate.regulating, federate.constrained) {
        (true, true) => "both",
        (true, false) => "regulating",
        (false, true) => "constrained",
        (false, false) => "-",
    };
    let (activity, lasted) = (federate.activity.as_ref(), span(federate.seconds_in_state));
    let mut state = Vec::from_iter((!federate.responding).then(|| "not responding".to_owned()));
    match &federate.request {
        Some(request) if federate.held_back_by.is_empty() => {
            state.push(format!("waits for {} ({lasted})", request.time))
        }
        Some(request) => {
            state.push(format!(
                "waits for {} ({lasted}) behind {}",
                request.time,
                enumeration(&federate.held_back_by)
            ));
        }
        None if federate.holds_back => state.push(format!("holds back time ({lasted})")),
        None => {}
    }
    let waiting = activity.map(|it| it.waiting_callbacks).filter(|&count| count > 0);
    state.extend(waiting.map(|count| format!("{} waiting", quantity(count, "callback"))));
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    [
        federate.name.clone(),
        federate.federate_type.clone(),
        federate.host.clone(),
        role.to_owned(),
        federate.time.to_string(),
        or_dash(federate.lookahead.as_ref().map(ToString::to_string)),
        or_dash(activity.map(|it| it.updates_sent.saturating_add(it.interactions_sent).to_string())),
        or_dash(
            activity.map(|it| it.reflections_received.saturating_add(it.interactions_received).to_string()),
        ),
        if state.is_empty() { "running".to_owned() } else { state.join(", ") },
    ]
}
