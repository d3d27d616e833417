//! Where things are, and how to run a tool. Every task runs in the workspace's root, and most paths are
//! relative to it, so that the root's own name never reaches a makefile.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
    /// As `Dev`, with the C++ under ASan and UBSan.
    Sanitized,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Sanitized => "sanitized",
        }
    }

    /// Where cargo puts what it builds with this profile.
    pub fn cargo_output(self) -> Result<PathBuf> {
        Ok(cargo_target()?.join(if self == Self::Release { "release" } else { "debug" }))
    }

    /// The installed layout.
    pub fn stage(self) -> String {
        format!("target/stage/{}", self.name())
    }

    /// Where the C and C++ compilers' products go.
    pub fn native_output(self) -> String {
        format!("target/native/{}", self.name())
    }
}

/// Moves to the workspace's root, and returns the directory that the user was in.
pub fn enter() -> Result<PathBuf> {
    let invoked_in = env::current_dir()?;
    let manifest_dir = env::var_os("CARGO_MANIFEST_DIR").context("run this program as `cargo xtask`")?;
    env::set_current_dir(Path::new(&manifest_dir).join(".."))?;
    Ok(invoked_in)
}

/// Cargo's target directory, however it was configured: this program is `debug/xtask` in it.
pub fn cargo_target() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target directory")?.to_owned())
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| could_not_start(command))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}

/// Runs a command and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| could_not_start(command))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

fn could_not_start(command: &Command) -> String {
    format!("could not start {}; is it installed?", command.get_program().display())
}

/// Runs the chosen steps, or all if none was chosen. One that fails does not keep the others from running.
pub fn run_steps<Step: ValueEnum + Copy>(chosen: &[Step], run: fn(Step) -> Result<()>) -> Result<()> {
    let steps = if chosen.is_empty() { Step::value_variants() } else { chosen };
    let mut failed = Vec::new();
    for &step in steps {
        let name = step.to_possible_value().context("a step has no name")?.get_name().to_owned();
        eprintln!("== {name}");
        let start = Instant::now();
        match run(step) {
            Ok(()) => eprintln!("== {name} passed in {} s", start.elapsed().as_secs()),
            Err(error) => {
                eprintln!("== {name} failed: {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
