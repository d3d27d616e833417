//! `partita run`.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::ValueHint;

use crate::swap::{self, Installation, Kind, Plan};
use crate::terminal::{self, count};

pub const EXAMPLES: &str = "\
The program takes this command's place, so its signals and its exit status are its own.

Examples:
  partita run -- ./radar --site north
  PARTITA_ADDRESS=tcp://sim:8989 partita run -- ./radar       whatever server its own settings name
  partita run --libraries /opt/partita/lib/hla13-openrti -- ./start.sh   for a script, name the ABI's folder";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    installation: Installation,

    /// A program that was built for another RTI, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "BINARY", value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (name, rest) = arguments.command.split_first().context("name a program")?;
    let (program, lib) = (swap::find_program(name.as_ref())?, arguments.installation.directory()?);
    let plan = match swap::kind_of(&program)? {
        Kind::Script => Plan { otherwise: "is a script", ..Plan::default() },
        _ => Plan::new(&program, &lib)?,
    };
    let mut folders = plan.folders().into_iter().map(Plan::listable).collect::<Result<Vec<_>>>()?;
    if plan.apis.is_empty() {
        // It may start a federate, or load a library that is one.
        terminal::note(format_args!(
            "{} {}; {} goes first in LD_LIBRARY_PATH",
            program.display(),
            plan.otherwise,
            lib.display()
        ));
        folders.push(Plan::listable(&lib)?);
    }
    if let Some(obstacle) = plan.obstacles.first() {
        bail!("cannot run {program:?} on Partita: {obstacle}");
    }
    plan.doubts.iter().for_each(terminal::note);
    if let Some(first) = plan.lacking.first() {
        let number = count(plan.lacking.len(), "symbol");
        terminal::note(format_args!(
            "Partita lacks {number} of this program's, such as {first}; `partita doctor` lists them"
        ));
    }
    let links = plan.links();
    if !links.0.is_empty() {
        folders.push(links.make()?);
    }
    let listable = |file: &Path| {
        Ok(Plan::listable(file.parent().unwrap_or(file))?.join(file.file_name().unwrap_or_default()))
    };
    let preloads = plan.preloads().into_iter().map(listable).collect::<Result<Vec<_>>>()?;

    let mut command = Command::new(&program);
    command
        .arg0(name)
        .args(rest)
        .env("LD_LIBRARY_PATH", join(folders.into_iter().chain(inherited("LD_LIBRARY_PATH"))));
    if !preloads.is_empty() {
        // What the user preloads, such as a sanitizer, may need to come first.
        command.env("LD_PRELOAD", join(inherited("LD_PRELOAD").into_iter().chain(preloads)));
    }
    Err(command.exec()).with_context(|| format!("cannot run {program:?}"))
}

/// An empty entry would mean the working directory.
fn inherited(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|list| !list.is_empty()).map(PathBuf::from)
}

fn join(paths: impl Iterator<Item = PathBuf>) -> OsString {
    Vec::from_iter(paths.map(PathBuf::into_os_string)).join(":".as_ref())
}
