//! Builds the installed layout. It is relocatable, so installing is copying.

use std::path::{self, Path, PathBuf};

use anyhow::Result;

use crate::edition::{ABIS, old_string_abis};
use crate::workspace::{self, Profile};
use crate::{cxx, files, java};

/// A package, the file that cargo makes of it, and that file's place in the layout.
const PRODUCTS: &[(&str, &str, &str)] = &[
    ("partita-c", "libpartita_c.so", "lib/libpartita.so.1"),
    ("partita-cli", "partita", "bin/partita"),
    ("partita-conformance", "partita-conformance", "bin/partita-conformance"),
];

/// Brings the layout up to date, and returns its absolute path. Unoptimized, it lacks the libraries for old
/// strings, which the tasks that need them add.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let stage = build_rust(profile)?;
    for header in files::walk("include")?.iter().filter(|path| files::has_extension(path, &["h", "hh"])) {
        files::copy(header, stage.join(header))?;
    }
    for notice in ["LICENSE", "NOTICE"] {
        files::copy(notice, stage.join("share/doc/partita").join(notice))?;
    }
    let twins = if profile == Profile::Release { old_string_abis() } else { Vec::new() };
    cxx::build(profile, &format!("{}/lib", profile.stage()), &[ABIS, &twins].concat())?;
    crate::conformance::build_drivers(profile)?;
    java::build(profile, &stage)?;
    crate::ecosystem::add_to(&stage)?;
    Ok(stage)
}

/// The part of it that cargo makes.
pub fn build_rust(profile: Profile) -> Result<PathBuf> {
    let stage = path::absolute(profile.stage())?;
    build_packages(profile, &[])?;
    for (_, product, place) in PRODUCTS {
        files::copy(profile.cargo_output()?.join(product), stage.join(place))?;
    }
    files::link("libpartita.so.1", stage.join("lib/libpartita.so"))?;
    Ok(stage)
}

/// Builds `others` along with the layout's packages, so that their dependencies have the same features.
pub fn build_packages(profile: Profile, others: &[&str]) -> Result<()> {
    let packages = PRODUCTS.iter().map(|(package, ..)| package).chain(&[java::PACKAGE]).chain(others);
    let packages = packages.flat_map(|package| ["--package", package]);
    let release = (profile == Profile::Release).then_some("--release");
    workspace::run(workspace::cargo().arg("build").args(release).args(packages))
}

pub fn install(prefix: &Path) -> Result<()> {
    files::copy_tree(build(Profile::Release)?, prefix)?;
    eprintln!("Installed in {}", prefix.display());
    Ok(())
}
