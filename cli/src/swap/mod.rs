//! What a compiled federate needs, and how it gets that from Partita. Nothing here runs the program.
//!
//! `elf` reads one file, `loader` finds the files that would be loaded, `dialect` says what their names and
//! symbols mean, and `plan` works out the swap.

mod dialect;
mod elf;
mod links;
mod loader;
mod plan;

use std::path::{self, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
pub use dialect::Strings;
pub use elf::{Kind, kind_of};
pub use loader::{Route, find_program};
pub use plan::{Library, Plan, Source};

#[derive(clap::Args)]
#[group(skip)]
pub struct Installation {
    /// Where Partita's libraries are [default: the lib beside this program's bin]
    #[arg(long, value_name = "DIR")]
    pub libraries: Option<PathBuf>,
}

impl Installation {
    pub fn directory(&self) -> Result<PathBuf> {
        let beside =
            || Ok::<_, io::Error>(env::current_exe()?.ancestors().nth(2).unwrap_or("/".as_ref()).join("lib"));
        self.libraries.as_ref().map_or_else(beside, path::absolute).context("cannot find Partita's libraries")
    }
}
