//! A federate in a process of its own, which does one thing until it is killed.

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use partita::Callback;
use partita_soak::{FEDERATION, fdd};

use crate::player::{ECHO, PLAIN, Player, TIMED, unless_saving};
use crate::process::{Process, until};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Activity {
    /// It is ready before it has connected.
    Join,
    Write,
    /// Its messages are longer than a ring, and than a socket's buffer.
    WriteLong,
    Transfer,
    Save,
    Advance,
    /// It answers each message.
    Echo,
}

#[derive(Args)]
pub struct Orders {
    address: String,
    name: String,
    activity: Activity,
}

/// It prints a line when it is ready.
pub fn start(address: &str, name: &str, activity: Activity) -> Result<Process> {
    let activity = activity.to_possible_value().context("an activity has no name")?;
    Process::start(Command::new(env::current_exe()?).args(["victim", address, name, activity.get_name()]))
}

pub fn run(Orders { address, name, activity }: &Orders) -> Result<()> {
    fdd();
    if *activity == Activity::Join {
        println!("ready");
    }
    let mut me = Player::connect(address, 0)?;
    me.join(FEDERATION, name)?;
    me.hears_all = *activity == Activity::Echo;
    me.keep_time()?;
    until("it knows the residents' objects", || me.attend().map(|_| me.objects.len() >= 3))?;
    if *activity != Activity::Join {
        println!("ready");
    }
    loop {
        let mut wait = Duration::from_millis(1);
        match activity {
            Activity::Join => {}
            Activity::Write => {
                (0..20).try_for_each(|_| me.send(PLAIN, 64))?;
                wait = Duration::ZERO;
            }
            Activity::WriteLong => me.send(PLAIN, 5 << 20)?,
            Activity::Transfer => me.objects.keys().try_for_each(|&it| me.covet(it, "Position").map(drop))?,
            Activity::Save => drop(unless_saving(me.rti.request_federation_save("victim's", None))?),
            Activity::Advance => me.send(TIMED, 64)?,
            Activity::Echo => wait = Duration::from_secs(1),
        }
        for callback in me.attend_for(wait)? {
            if *activity == Activity::Echo
                && matches!(callback, Callback::ReceiveInteraction { tag, .. } if tag == PLAIN)
            {
                me.send(ECHO, 8)?;
            }
        }
    }
}
