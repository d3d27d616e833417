//! `cargo xtask demo`: builds the examples and runs the airfield federation.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::edition::EDITIONS;
use crate::make::Makefile;
use crate::workspace::Profile;
use crate::{cxx, stage, test};

const FOM: &str = "examples/airfield/Airfield.xml";

/// Each federate's program, and its arguments after the FOM.
const FEDERATES: &[(&str, &[&str])] =
    &[("tower", &["2"]), ("aircraft", &["Alpha", "20"]), ("aircraft", &["Bravo", "15"])];

pub fn run(profile: Profile) -> Result<()> {
    let programs = build(profile)?;
    eprintln!("\nA tower and two aircraft: three C++ federates in step, with no server to start.\n");
    fly(&programs, || Ok(Stdio::inherit()))?;
    eprintln!("\nThe sources are in examples/airfield, and the libraries in {}/lib.", profile.stage());
    Ok(())
}

/// Runs every example, and checks what it prints.
pub fn test() -> Result<()> {
    check(&build(Profile::Dev)?)
}

/// The same, for the programs in a directory.
pub fn check(programs: &str) -> Result<()> {
    let log = tempfile::NamedTempFile::new()?;
    let output = || Ok(File::options().append(true).open(&log)?.into());
    fly(programs, output)?;
    test::run_isolated(Command::new(format!("{programs}/minimal")).arg(FOM).stdout(output()?))?;

    let printed = fs::read_to_string(&log)?;
    let mut lines = printed.lines();
    for expected in [
        "minute  1  Tower  sees Alpha at 15 km, 750 m; Bravo at 10 km, 500 m",
        "minute  1  Tower  clears Bravo to land",
        "minute  2  Alpha  holding",
        "minute  4  Bravo  landed",
        "minute  5  Tower  clears Alpha to land",
        "minute  8  Alpha  landed",
        "minute  9  Tower  the sky is empty",
        "minute 3: 0 km",
    ] {
        ensure!(lines.any(|line| line == expected), "{expected:?} is missing or out of order in:\n{printed}");
    }
    Ok(())
}

/// Returns the directory of the programs.
fn build(profile: Profile) -> Result<String> {
    stage::build(profile)?;
    let (stage, directory) = (profile.stage(), format!("{}/examples", profile.native_output()));
    let up = "../".repeat(Path::new(&directory).components().count());
    let link = format!("-L{stage}/lib -Wl,--enable-new-dtags,-rpath,'$ORIGIN/{up}{stage}/lib'");
    let mut makefile = Makefile::new(&directory);
    let edition = &EDITIONS[0];
    for name in ["tower", "aircraft"] {
        makefile.compile(
            &format!("{directory}/{name}"),
            &format!("examples/airfield/{name}.cpp"),
            &format!("{} -std=c++14 -Wall -Wextra -I{stage}/include/{}", cxx::compiler(), edition.namespace),
            &format!("{link} {}", edition.libraries()),
        )?;
    }
    makefile.compile(
        &format!("{directory}/minimal"),
        "examples/minimal.c",
        &format!("{} -xc -std=c99 -Wall -Wextra -Wpedantic -I{stage}/include", cxx::compiler()),
        &format!("{link} -lpartita"),
    )?;
    makefile.run()?;
    Ok(directory)
}

/// A federate that is left waiting for the others gives up by itself.
fn fly(programs: &str, output: impl Fn() -> Result<Stdio>) -> Result<()> {
    let runtime_dir = tempfile::tempdir()?;
    let mut federates = Vec::new();
    for (program, arguments) in FEDERATES {
        let mut command = Command::new(format!("{programs}/{program}"));
        test::isolate(command.arg(FOM).args(*arguments).stdout(output()?), runtime_dir.path());
        federates.push(command.spawn().with_context(|| format!("could not start {program}"))?);
    }
    let statuses = federates.iter_mut().map(|federate| federate.wait()).collect::<Result<Vec<_>, _>>()?;
    ensure!(statuses.iter().all(|status| status.success()), "a federate failed");
    Ok(())
}
