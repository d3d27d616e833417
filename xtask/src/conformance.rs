//! Builds the conformance suite's C++ driver, and runs the suite.

use std::process::Command;

use anyhow::Result;

use crate::edition::EDITIONS;
use crate::make::Makefile;
use crate::workspace::Profile;
use crate::{cxx, stage, test};

pub const DRIVER: &str = "conformance/cxx/driver";

/// The driver is C++14, and does little enough work to go unoptimized.
pub fn build_drivers(profile: Profile) -> Result<()> {
    let output = format!("{}/conformance", profile.native_output());
    let (mut makefile, unit) = (Makefile::new(&output), format!("{output}/driver.cpp"));
    cxx::write_unit(&unit, &[DRIVER.into()])?;
    for edition in &EDITIONS {
        let flags = "-std=c++14 -Wall -Wextra -shared -fPIC -fvisibility=hidden -I.";
        let target = format!("{}/lib/partita-conformance/cxx-{}.so", profile.stage(), edition.year);
        makefile.compile(&target, &unit, &format!("{} {flags} {}", cxx::compiler(), edition.flags()), "")?;
    }
    makefile.run()
}

/// With `update`, it rewrites the generated part of the page. Otherwise a stale page fails the run.
pub fn run(update: bool) -> Result<()> {
    let program = stage::build(Profile::Dev)?.join("bin/partita-conformance");
    let mut command = Command::new(program);
    command.args(["--coverage", "--page", "docs/conformance.md", "--junit", "target/conformance.xml"]);
    if update {
        // These two skip nothing, so they reach all that the rest do.
        command.args(["--update", "--driver", "cxx-2010,cxx-2025", "--link", "local"]);
    }
    test::run_isolated(&mut command)
}
