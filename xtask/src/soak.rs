//! `cargo xtask soak`: the long trials of docs/reliability.md. `cargo xtask test` runs short ones.

use anyhow::Result;
use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Trial {}

pub fn run(trial: Trial) -> Result<()> {
    match trial {}
}
