//! `cargo xtask check-shared`: checks against reference data that is not ours to keep in the repository.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::{abi, test, workspace};

#[derive(Clone, Copy, ValueEnum)]
pub enum Check {
    /// Real object models load with the expected results
    Models,
    /// They are checked and converted, and an RPR FOM exercise is recorded and replayed
    Tools,
    /// The C++ libraries and headers have the standard ABI
    Abi,
    /// The jar has the standard Java APIs
    JavaApi,
    /// The Federate Protocol's messages are the standard's
    Fedpro,
}

pub fn run(check: Check) -> Result<()> {
    let shared = directory()?;
    match check {
        Check::Abi => abi::check(&shared.join("abi")),
        Check::JavaApi => crate::java::check_api(&shared),
        Check::Fedpro => {
            let arguments =
                ["test", "--package", "partita-fedpro", "--features", "shared", "--lib", "reference"];
            test::run_isolated(workspace::cargo().args(arguments).env("PARTITA_SHARED", shared))
        }
        Check::Models => {
            let arguments = ["test", "--package", "partita-core", "--features", "shared"];
            test::run_isolated(workspace::cargo().args(arguments).env("PARTITA_SHARED", shared))
        }
        Check::Tools => {
            let arguments = ["test", "--workspace", "--test", "tools", "--", "--ignored", "shared::"];
            test::run_isolated(workspace::cargo().args(arguments).env("PARTITA_SHARED", shared))
        }
    }
}

pub fn directory() -> Result<PathBuf> {
    let path = env::var_os("PARTITA_SHARED").map_or_else(|| "../shared".into(), PathBuf::from);
    fs::canonicalize(&path).with_context(|| format!("no reference data at {}", path.display()))
}
