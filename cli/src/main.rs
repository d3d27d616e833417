//! The `partita` program: the server and the tools.

mod completions;
mod fedpro;
mod passwd;
mod security;
mod serve;
mod terminal;
mod time_library;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Partita, a Run-Time Infrastructure for the High Level Architecture (IEEE 1516).
#[derive(Parser)]
#[command(name = "partita", version, after_help = "`partita COMMAND --help` has examples.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a server. Federates on one host need none: theirs starts by itself.
    #[command(after_help = serve::EXAMPLES)]
    Serve(Box<serve::Arguments>),
    /// Keep the password file of `partita serve --passwords`.
    #[command(after_help = passwd::EXAMPLES)]
    Passwd(passwd::Arguments),
    /// Print the script that completes these commands in a shell.
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Arguments),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Serve(arguments) => serve::run(*arguments),
            Self::Passwd(arguments) => passwd::run(arguments),
            Self::Completions(arguments) => completions::run(arguments, Arguments::command()),
        }
    }
}

fn main() -> ExitCode {
    let Err(error) = Arguments::parse().command.run() else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::note(format_args!("{error:#}"));
    ExitCode::FAILURE
}
