//! `partita record`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

use anyhow::{Context, Result};
use partita::ErrorKind;
use partita::inspection::{Event, Inspector, Pace, Tap};

use crate::interrupt::Interrupt;
use crate::output;
use crate::recording::Recorder;
use crate::target::{Absent, Target, plain};
use crate::terminal::{self, count};

pub const EXAMPLES: &str = "\
The recorder does not join, and loses nothing: senders wait if it falls far behind. It ends at Control-C, or
when the federation execution is destroyed.

Examples:
  partita record Airfield -o morning.mcap
  partita record Airfield -o morning.mcap --request-values   also what was sent only once, before now
  partita record Airfield --wait --duration 600              ten minutes, from when it is created";

/// The most that a crash loses.
const FLUSH_PERIOD: Duration = Duration::from_millis(250);
/// After a signal, what is on its way to the server is still awaited: until the tap is quiet, and at most this long.
const LAST_CALL: Duration = Duration::from_secs(1);
const QUIET: Duration = Duration::from_millis(100);
/// At the end, for a server that has fallen silent.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// The federation execution [default: the only one]
    federation: Option<String>,

    /// The MCAP file to write [default: the federation's name and the time]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace a file that exists
    #[arg(long, requires = "output")]
    force: bool,

    /// End after this long
    #[arg(long, value_name = "SECONDS", value_parser = terminal::seconds)]
    duration: Option<Duration>,

    /// Wait for the server and the federation execution to exist
    #[arg(long)]
    wait: bool,

    /// Begin by asking every object instance's owners for its values
    #[arg(long)]
    request_values: bool,

    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if let Some(path) = &arguments.output {
        output::check_free(path, arguments.force)?;
    }
    let (inspector, federation) = find(&arguments)?;
    let path = arguments.output.unwrap_or_else(|| default_path(&federation));
    let interrupt = Interrupt::catch()?;
    let mut tap = inspector.tap(&federation, Pace::Hold).map_err(plain)?;
    if arguments.request_values {
        tap.request_values().map_err(plain)?;
    }
    let cannot_write = || format!("cannot write {path:?}");
    let file = output::open(&path, &[], arguments.force)?;
    let mut recorder = Recorder::new(file, &federation).with_context(cannot_write)?;
    terminal::note(format_args!("recording {federation} in {path:?}; Control-C ends it"));

    let mut messages = 0;
    let end = arguments.duration.and_then(|duration| Instant::now().checked_add(duration));
    let loss = copy(&mut tap, &mut recorder, &interrupt, end, &mut messages).with_context(cannot_write)?;
    drop(tap);
    recorder.finish().with_context(cannot_write)?;
    conclude(&path, messages, loss)
}

fn find(arguments: &Arguments) -> Result<(Inspector, String)> {
    let mut has_told = false;
    loop {
        match arguments.target.inspect_one(arguments.federation.as_deref()) {
            Err(error) if arguments.wait && error.is::<Absent>() => {
                if !mem::replace(&mut has_told, true) {
                    terminal::note(format_args!("waiting, since {error}"));
                }
                thread::sleep(Duration::from_millis(20));
            }
            found => return found,
        }
    }
}

fn default_path(federation: &str) -> PathBuf {
    let name: String =
        federation.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    format!("{name}-{}.mcap", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()).into()
}

/// Fails if the file does. If the tap does, that is the result.
fn copy(
    tap: &mut Tap,
    recorder: &mut Recorder,
    interrupt: &Interrupt,
    mut end: Option<Instant>,
    messages: &mut u64,
) -> Result<Option<partita::Error>> {
    let progress = terminal::counter("messages");
    let (mut flushed, mut heard) = (Instant::now(), Instant::now());
    let (mut is_ending, mut is_marked) = (false, false);
    loop {
        let is_quiet = match tap.next(QUIET) {
            Err(error) => return Ok(Some(error)),
            Ok(None) => true,
            Ok(Some(Event::Destroyed)) => return recorder.write(Event::Destroyed).map(|()| None),
            Ok(Some(event)) => {
                *messages += u64::from(matches!(event, Event::Message(_)));
                recorder.write(event)?;
                false
            }
        };
        let now = Instant::now();
        if now - flushed >= FLUSH_PERIOD {
            recorder.flush()?;
            progress.set_position(*messages);
            flushed = now;
        }
        if !(is_quiet && is_marked) {
            heard = now;
        }
        if is_marked {
            if tap.is_past_mark() {
                return Ok(None);
            }
            if now - heard >= PATIENCE {
                return Ok(Some(partita::Error::new(ErrorKind::NotConnected, "the server does not answer")));
            }
        } else if (is_ending && is_quiet) || end.is_some_and(|end| now >= end) {
            // The recorder may be far behind, and what was sent before the end belongs in the file.
            is_marked = true;
            if let Err(error) = tap.mark() {
                return Ok(Some(error));
            }
        } else if !is_ending && interrupt.has_come() {
            (is_ending, end) = (true, Some(now + LAST_CALL));
        }
    }
}

fn conclude(path: &Path, messages: u64, loss: Option<partita::Error>) -> Result<()> {
    let result = format!("{path:?} holds {}", count(messages, "message"));
    match loss {
        Some(error) => Err(plain(error).context(format!("{result}, and ends early"))),
        None => {
            terminal::note(result);
            Ok(())
        }
    }
}
