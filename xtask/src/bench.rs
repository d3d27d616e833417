//! `cargo xtask bench`: times ownership, regions, save and restore on the release build.

use std::process::Command;

use anyhow::Result;

use crate::edition::EDITIONS;
use crate::make::Makefile;
use crate::workspace::Profile;
use crate::{cxx, stage, test};

pub fn run(scale: f64) -> Result<()> {
    let (stage, edition) = (stage::build(Profile::Release)?, &EDITIONS[0]);
    let directory = format!("{}/bench", Profile::Release.native_output());
    let (mut makefile, program) = (Makefile::new(&directory), format!("{directory}/services"));
    let lib = stage.join("lib").display().to_string();
    makefile.compile(
        &program,
        "bench/services.cpp",
        &format!("{} -O2 {} {}", cxx::compiler(), cxx::LANGUAGE, edition.flags()),
        &format!("-L'{lib}' -Wl,-rpath,'{lib}' {}", edition.libraries()),
    )?;
    makefile.run()?;
    test::run_isolated(Command::new(program).arg("bench/services.xml").arg(scale.to_string()))
}
