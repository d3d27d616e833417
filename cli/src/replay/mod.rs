//! `partita replay`: one federate sends again what all the recorded ones sent.
//!
//! `survey` reads the recording once beforehand, `schedule` decides when each message goes, `stage` sends it as
//! it was sent, and `member` is the federate.

mod member;
mod schedule;
mod stage;
mod survey;

use std::env;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use self::member::{Interrupted, Member};
use self::schedule::{Clock, Schedule};
use self::stage::Stage;
use self::survey::Survey;
use crate::recording::{Recording, Translation};
use crate::target::{Target, plain};
use crate::terminal::{self, count};

pub const EXAMPLES: &str = "\
The federation execution is created if need be, from the FOM in the recording.

Examples:
  partita replay morning.mcap --wait                       at the recorded pace, once someone subscribes
  partita replay morning.mcap --speed 10 --federation Review
  partita replay morning.mcap --logical-time               in timestamp order, in step with the other federates";

#[derive(clap::Args)]
pub struct Arguments {
    /// The recording
    file: PathBuf,

    /// The federation execution to join [default: the recorded one's name]
    #[arg(long, short, value_name = "NAME")]
    federation: Option<String>,

    /// How many times faster than it was recorded, or max [default: 1]. With --logical-time, units of logical time
    /// a second [default: max]
    #[arg(long, value_name = "FACTOR", value_parser = speed)]
    speed: Option<f64>,

    /// Go by the timestamps and the other federates' time, and not by the clock
    #[arg(long)]
    logical_time: bool,

    /// Start only after a federate has subscribed to something in the recording, and this much later [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = terminal::seconds)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    wait: Option<Duration>,

    #[command(flatten)]
    target: Target,
}

fn speed(text: &str) -> Result<f64> {
    let speed = if text == "max" { Some(f64::INFINITY) } else { text.trim_end_matches('x').parse().ok() };
    speed.filter(|speed| *speed > 0.0).context("it must be a number above 0, or max")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (path, address) = (&arguments.file, arguments.target.address());
    if env::var_os("PARTITA_ADDRESS").is_some_and(|imposed| imposed != address) {
        // The variable beats a federate's own address, but --address must beat the variable.
        let mut again = Command::new(env::current_exe()?);
        return Err(again.args(env::args_os().skip(1)).env("PARTITA_ADDRESS", address).exec().into());
    }
    let mut recording = Recording::open(path)?;
    ensure!(path.is_file(), "{path:?} is not a plain file, and a replay reads it twice");
    let (survey, ending) = Survey::of(&mut recording)?;
    if arguments.logical_time && survey.floors.is_empty() {
        bail!("{path:?} has no message in timestamp order, so it has no logical time to go by");
    }
    let federation = arguments.federation.clone().or(recording.federation.take()).unwrap_or_default();
    let member = Member::join(address, &federation, &recording, &survey)?;
    let model = arguments.target.inspect()?.model(&federation).map_err(plain)?;
    let mut stage = Stage::new(member, model.fdd().clone());

    let played =
        stage.prepare(&survey, &Translation::between(survey.model.fdd(), model.fdd())).and_then(|()| {
            if let Some(delay) = arguments.wait {
                terminal::note(format_args!("waiting for a subscriber in {federation}"));
                stage.member.await_subscriber(delay)?;
            }
            let clock = match arguments.logical_time {
                true => Clock::Logical(arguments.speed.unwrap_or(f64::INFINITY)),
                false => Clock::Recorded(arguments.speed.unwrap_or(1.0)),
            };
            Schedule::new(&survey, clock, &mut stage).play(Recording::open(path)?.in_terms_of(model))
        });
    let played = played.or_else(|error| if error.is::<Interrupted>() { Ok(()) } else { Err(error) });
    let sent = stage.sent;
    let left = stage.leave();
    played.and(left).map_err(|error| error.downcast().map_or_else(|error| error, plain))?;

    let rest = match survey.ends_at_restore {
        true => ", up to where the recorded federation was restored",
        false => "",
    };
    terminal::note(format_args!(
        "replayed {sent} of {} in {federation}{rest}",
        count(survey.messages, "message")
    ));
    ending.report()
}
