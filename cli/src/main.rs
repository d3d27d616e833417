//! The `partita` program: the server and the tools.

mod completions;
mod console;
mod doctor;
mod dump;
mod fedpro;
mod fom;
mod interrupt;
mod output;
mod passwd;
mod record;
mod recording;
mod replay;
mod resign;
mod run;
mod security;
mod serve;
mod status;
mod swap;
mod target;
mod terminal;
mod time_library;
mod why;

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
    /// Run a program that was built for another RTI on Partita.
    #[command(after_help = run::EXAMPLES)]
    Run(run::Arguments),
    /// Say what a program was built for, and how to swap its RTI.
    #[command(after_help = doctor::EXAMPLES)]
    Doctor(doctor::Arguments),
    /// Show the federations and their federates.
    #[command(after_help = status::EXAMPLES)]
    Status(status::Arguments),
    /// Explain who holds up time, a synchronization point, a save or ownership, and why data does not arrive.
    #[command(after_help = why::EXAMPLES)]
    Why(why::Arguments),
    /// Remove a hung federate from its federation.
    #[command(after_help = resign::EXAMPLES)]
    Resign(resign::Arguments),
    /// Watch a server in a web browser.
    #[command(after_help = console::EXAMPLES)]
    Console(console::Arguments),
    /// Keep the password file of `partita serve --passwords`.
    #[command(after_help = passwd::EXAMPLES)]
    Passwd(passwd::Arguments),
    /// Record all that the federates of a federation send, in an MCAP file.
    #[command(after_help = record::EXAMPLES)]
    Record(record::Arguments),
    /// Send a recording's objects and interactions again.
    #[command(after_help = replay::EXAMPLES)]
    Replay(replay::Arguments),
    /// Print a recording or a live federation as JSON Lines, with the values decoded.
    #[command(after_help = dump::EXAMPLES)]
    Dump(dump::Arguments),
    /// Check, merge and convert object models.
    #[command(after_help = fom::EXAMPLES)]
    Fom(fom::Arguments),
    /// Print the script that completes these commands in a shell.
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Arguments),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Serve(arguments) => serve::run(*arguments),
            Self::Run(arguments) => run::run(arguments),
            Self::Doctor(arguments) => doctor::run(arguments),
            Self::Status(arguments) => status::run(arguments),
            Self::Why(arguments) => why::run(arguments),
            Self::Resign(arguments) => resign::run(arguments),
            Self::Console(arguments) => console::run(arguments),
            Self::Passwd(arguments) => passwd::run(arguments),
            Self::Record(arguments) => record::run(arguments),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Dump(arguments) => dump::run(arguments),
            Self::Fom(arguments) => fom::run(arguments),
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
    if !error.is::<terminal::Failed>() {
        terminal::note(format_args!("{error:#}"));
    }
    ExitCode::FAILURE
}
