//! Holds the built libpartita against the C ABI's baseline.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::workspace::{self, Profile};

/// It exports the baseline's functions and nothing else, under its versioned name.
pub fn check() -> Result<()> {
    let library = format!("{}/lib/libpartita.so", Profile::Dev.stage());
    let symbols = workspace::output(Command::new("nm").args(["--dynamic", "--defined-only", &library]))?;
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.rsplit(' ').next()).collect();

    let baseline = fs::read_to_string("ffi-c/abi.txt")?;
    let functions =
        baseline.lines().filter(|fact| !fact.starts_with("struct ") && !fact.starts_with("typedef "));
    let declared = functions.filter_map(|fact| fact.split_once('(')?.0.rsplit([' ', '*']).next()).collect();
    let differences: Vec<_> = exported.symmetric_difference(&declared).collect();
    ensure!(differences.is_empty(), "{library} and ffi-c/abi.txt differ in {differences:?}");

    let headers = workspace::output(Command::new("objdump").args(["--private-headers", &library]))?;
    let named = headers.lines().any(|line| line.split_whitespace().eq(["SONAME", "libpartita.so.1"]));
    ensure!(named, "the SONAME of {library} is not libpartita.so.1");
    Ok(())
}
