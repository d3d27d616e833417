//! Holds the C++ libraries and headers against tables of the standard ABI, one folder of tables for each edition.

mod declaration;
mod headers;
mod libraries;
mod probe;
mod table;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::edition::EDITIONS;
use crate::make::Makefile;
use crate::workspace::{self, Profile};
use crate::{cxx, files, stage};

/// The C++ is built for release, because link-time optimization could lose a symbol. Any build of the C library
/// shows whether all symbols resolve, so that one is the cheaper.
pub fn check(reference: &Path) -> Result<()> {
    let output = format!("{}/abi", Profile::Release.native_output());
    let lib = format!("{output}/lib");
    cxx::build(Profile::Release, &lib)?;
    let lib = Path::new(&lib);
    files::copy(stage::build(Profile::Dev)?.join("lib/libpartita.so.1"), lib.join("libpartita.so.1"))?;

    let mut makefile = Makefile::new(&output);
    let mut faults = Vec::new();
    let mut probes = Vec::new();
    for edition in &EDITIONS {
        let tables = reference.join(edition.tables);
        let output = format!("{output}/{}", edition.namespace);
        libraries::check_names(edition, reference, &mut faults)?;
        libraries::check_contents(edition, &tables, lib, &mut faults)?;
        headers::check(edition, &tables, &output, &mut makefile, &mut faults)?;

        let (source, probe) = (format!("{output}/probe.cpp"), format!("{output}/probe"));
        files::write(&source, &probe::source(edition, &tables)?)?;
        makefile.compile(&probe, &source, &probe::compiler(edition), "")?;
        probes.push(probe);
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    makefile.run()?;
    probes.iter().try_for_each(|probe| workspace::run(&mut Command::new(probe)))?;
    ensure!(faults.is_empty(), "{} differences from the standard ABI", faults.len());
    Ok(())
}
