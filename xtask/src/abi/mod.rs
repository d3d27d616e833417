//! Holds the C++ libraries and headers against tables of the standard ABI, one folder of tables for each edition.

mod declaration;
mod headers;
mod libraries;
mod probe;
mod table;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::edition::{ABIS, old_string_abis};
use crate::make::Makefile;
use crate::workspace::{self, Profile};
use crate::{cxx, files, stage};

/// The C++ is built for release, because link-time optimization could lose a symbol. That is the same with old
/// strings, and any build of the C library shows whether all symbols resolve, so those are the cheaper builds.
pub fn check(reference: &Path) -> Result<()> {
    let output = format!("{}/abi", Profile::Release.native_output());
    let (lib, stage, twins) = (format!("{output}/lib"), stage::build(Profile::Dev)?, old_string_abis());
    cxx::build(Profile::Release, &lib, ABIS)?;
    cxx::build(Profile::Dev, &lib, &twins)?;
    files::copy(stage.join("lib/libpartita.so.1"), format!("{lib}/libpartita.so.1"))?;

    let mut makefile = Makefile::new(&output);
    let mut faults = Vec::new();
    let mut probes = Vec::new();
    for abi in &twins {
        libraries::check_contents(abi, &reference.join(abi.tables), &lib, &mut faults)?;
    }
    for abi in ABIS {
        let tables = reference.join(abi.tables);
        let output = format!("{output}/{}", abi.name);
        libraries::check_names(abi, reference, &mut faults)?;
        libraries::check_contents(abi, &tables, &lib, &mut faults)?;
        headers::check(abi, &tables, &output, &mut makefile, &mut faults)?;

        let (source, probe) = (format!("{output}/probe.cpp"), format!("{output}/probe"));
        files::write(&source, &probe::source(abi, &tables)?)?;
        makefile.compile(&probe, &source, &probe::compiler(abi), "")?;
        probes.push(probe);
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    makefile.run()?;
    probes.iter().try_for_each(|probe| workspace::run(&mut Command::new(probe)))?;
    ensure!(faults.is_empty(), "{} differences from the standard ABI", faults.len());
    Ok(())
}
