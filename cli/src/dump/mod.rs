//! `partita dump`.

mod lines;

use std::io::{self, BufWriter, IsTerminal};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use clap::ValueHint;
use indicatif::ProgressBar;
use partita::inspection::{Event, Pace};

use self::lines::Printer;
use crate::interrupt::Interrupt;
use crate::recording::Recording;
use crate::target::{Target, plain};
use crate::terminal;

pub const EXAMPLES: &str = "\
Each line is one event, with its values decoded by the FOM's data types. A live federation is never held up: if
the output falls far behind, a line says how many messages were skipped.

Examples:
  partita dump morning.mcap
  partita dump Airfield --class Aircraft             live, until Control-C
  partita dump morning.mcap | jq 'select(.event == \"interaction\") | .values'";

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording or, if there is no such file, a federation execution [default: the only one]
    #[arg(value_hint = ValueHint::FilePath)]
    source: Option<String>,

    /// Take the source for a federation execution, even if a file has that name
    #[arg(long)]
    live: bool,

    /// Print only what concerns this object or interaction class, or its subclasses; may be repeated
    #[arg(long, value_name = "NAME")]
    class: Vec<String>,

    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { source, live, class, target } = arguments;
    let mut printer = Printer::new(BufWriter::with_capacity(1 << 16, io::stdout().lock()), class);
    let is_file =
        |name: &&str| !live && (name.contains('/') || name.ends_with(".mcap") || Path::new(name).is_file());
    if let Some(path) = source.as_deref().filter(is_file) {
        // On one terminal, the bar would tear the lines.
        let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { terminal::byte_bar() };
        let print = |at, event: Event<'_>| printer.print(at, event).map(|()| true);
        let ending = Recording::open(path.as_ref())?.read(&progress, print)?;
        progress.finish_and_clear();
        printer.finish()?;
        return ending.report();
    }
    let found = target.inspect_one(source.as_deref());
    let (inspector, federation) = match &source {
        Some(name) if !live => found.with_context(|| format!("{name:?} is not a file"))?,
        _ => found?,
    };
    let interrupt = Interrupt::catch()?;
    let mut tap = inspector.tap(&federation, Pace::Skip).map_err(plain)?;
    let mut patience = Duration::ZERO;
    while !interrupt.has_come() {
        let Some(event) = tap.next(patience).map_err(plain)? else {
            printer.flush()?;
            patience = Duration::from_millis(100);
            continue;
        };
        patience = Duration::ZERO;
        let is_last = matches!(event, Event::Destroyed);
        printer.print(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), event)?;
        if is_last {
            break;
        }
    }
    printer.finish()
}
