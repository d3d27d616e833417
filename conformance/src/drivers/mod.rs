//! The drivers: one program for each API. `docs/conformance-drivers.md` says how to write one.

mod c;
mod cxx;
mod fedpro;
mod host;
mod java;
mod rust;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
pub use cxx::{LIBRARY_VARIABLE, compile};
pub use host::{Api, Sink, host, outcome};
use partita::Edition::{self, Hla13, Ieee2000, Ieee2010, Ieee2025};

use crate::site::Link;

pub struct Driver {
    pub name: &'static str,
    pub edition: Edition,
    pub links: &'static [Link],
    pub program: Program,
}

pub enum Program {
    /// Part of this program. `prepare` checks what `serve` will need, and may add to the command.
    BuiltIn {
        prepare: fn(&Installation, Edition, &mut Command) -> Result<()>,
        serve: fn(&Installation, Edition) -> Result<()>,
    },
    /// Another program. An error says why it is not available.
    Other(fn(&Installation, Edition) -> Result<Command>),
}

const NATIVE: &[Link] = &[Link::Local, Link::Tcp, Link::Inproc];
const RUST: Program = Program::BuiltIn { prepare: |_, _, _| Ok(()), serve: rust::serve };
const C: Program = Program::BuiltIn { prepare: c::prepare, serve: c::serve };
const CXX: Program = Program::BuiltIn { prepare: cxx::prepare, serve: cxx::serve };
const JAVA: Program = Program::Other(java::command);
const FEDPRO: Program = Program::BuiltIn { prepare: |_, _, _| Ok(()), serve: fedpro::serve };

pub const DRIVERS: &[Driver] = &[
    // These two only take part in federations of several editions.
    Driver { name: "rust-13", edition: Hla13, links: &[], program: RUST },
    Driver { name: "rust-2000", edition: Ieee2000, links: &[], program: RUST },
    Driver { name: "rust-2010", edition: Ieee2010, links: NATIVE, program: RUST },
    Driver { name: "rust-2025", edition: Ieee2025, links: NATIVE, program: RUST },
    Driver { name: "c-2010", edition: Ieee2010, links: NATIVE, program: C },
    Driver { name: "c-2025", edition: Ieee2025, links: NATIVE, program: C },
    Driver { name: "cxx-13", edition: Hla13, links: NATIVE, program: CXX },
    Driver { name: "cxx-2000", edition: Ieee2000, links: NATIVE, program: CXX },
    Driver { name: "cxx-2010", edition: Ieee2010, links: NATIVE, program: CXX },
    Driver { name: "cxx-2025", edition: Ieee2025, links: NATIVE, program: CXX },
    Driver { name: "java-2010", edition: Ieee2010, links: NATIVE, program: JAVA },
    Driver { name: "java-2025", edition: Ieee2025, links: NATIVE, program: JAVA },
    Driver { name: "fedpro-2010", edition: Ieee2010, links: &[Link::Fedpro], program: FEDPRO },
    Driver { name: "fedpro-2025", edition: Ieee2025, links: &[Link::Fedpro], program: FEDPRO },
];

impl Driver {
    pub fn named(name: &str) -> Result<&'static Self> {
        DRIVERS.iter().find(|driver| driver.name == name).with_context(|| {
            format!("the drivers are {}", Vec::from_iter(DRIVERS.iter().map(|driver| driver.name)).join(", "))
        })
    }

    /// The driver for the same API in an edition.
    pub fn sibling(&self, edition: Edition) -> Option<&'static Self> {
        let api = |driver: &Self| driver.name.trim_end_matches(char::is_numeric);
        DRIVERS.iter().find(|other| api(other) == api(self) && other.edition == edition)
    }

    pub fn is_cxx(&self) -> bool {
        self.name.starts_with("cxx")
    }

    pub fn is_java(&self) -> bool {
        self.name.starts_with("java")
    }

    pub fn command(&self, installation: &Installation) -> Result<Command> {
        match self.program {
            Program::Other(command) => command(installation, self.edition),
            Program::BuiltIn { prepare, .. } => {
                let mut command = Command::new(&installation.program);
                command.args(["--drive", self.name]).arg("--library-dir").arg(&installation.libraries);
                command.arg("--cxx-drivers").arg(&installation.cxx_drivers);
                prepare(installation, self.edition, &mut command)?;
                Ok(command)
            }
        }
    }
}

/// Where the things under test are.
#[derive(Clone)]
pub struct Installation {
    /// This program.
    pub program: PathBuf,
    /// The directory above this program's.
    pub prefix: PathBuf,
    /// The RTI's libraries, which may be another vendor's.
    pub libraries: PathBuf,
    /// The builds of the C++ driver.
    pub cxx_drivers: PathBuf,
}

impl Installation {
    pub fn around_this_program() -> Result<Self> {
        let program = std::env::current_exe()?;
        let prefix = program.ancestors().nth(2).context("this program is not in a bin directory")?.to_owned();
        let (libraries, cxx_drivers) = (prefix.join("lib"), prefix.join("lib/partita-conformance"));
        Ok(Self { program, prefix, libraries, cxx_drivers })
    }

    pub fn server(&self) -> PathBuf {
        self.program.with_file_name("partita")
    }
}

pub fn year(edition: Edition) -> u16 {
    match edition {
        Hla13 => 1998,
        Ieee2000 => 2000,
        Ieee2010 => 2010,
        Ieee2025 => 2025,
    }
}

pub fn require(path: &Path) -> Result<()> {
    ensure!(path.exists(), "{} is missing", path.display());
    Ok(())
}
