//! `partita completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

pub const EXAMPLES: &str = "\
Examples:
  source <(partita completions bash)                                  for this shell, or in ~/.bashrc
  partita completions zsh > ~/.zfunc/_partita                         with ~/.zfunc in fpath
  partita completions fish > ~/.config/fish/completions/partita.fish";

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: Arguments, mut program: clap::Command) -> Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "partita", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
