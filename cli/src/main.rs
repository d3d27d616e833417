//! The `partita` program: the server and the tools.

mod fedpro;
mod passwd;
mod security;
mod serve;
mod time_library;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Partita, a Run-Time Infrastructure for the High Level Architecture (IEEE 1516).
#[derive(Parser)]
#[command(name = "partita", version)]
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
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(arguments) => serve::run(*arguments),
        Command::Passwd(arguments) => passwd::run(arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("partita: {error:#}");
            ExitCode::FAILURE
        }
    }
}
