//! Builds and tests the jar. Without a JDK, each step says so and does nothing.

mod definitions;
mod jdk;
mod template;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::workspace::{self, Profile};
use crate::{files, stage, test};
use definitions::Definitions;
use jdk::Unit;

/// The native half, which goes into the jar.
pub const PACKAGE: &str = "partita-java";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARY: &str = "libpartita_java.so";
const JAR: &str = "share/java/partita.jar";

/// Adds `share/java` to the layout, once cargo has built the native library and the program.
pub fn build(profile: Profile, stage: &Path) -> Result<()> {
    if !has_jdk() {
        return Ok(());
    }
    let library = library()?;
    let resources = PathBuf::from(format!("target/java/resources-{}", profile.name()));
    write_services(&resources)?;
    write_natives(profile, &resources)?;
    for notice in ["LICENSE", "NOTICE"] {
        files::copy(notice, resources.join("META-INF").join(notice))?;
    }
    let pom = files::read("java-binding/pom.xml")?.replace("${revision}", VERSION);
    files::write(resources.join("META-INF/maven/partita/partita/pom.xml"), &pom)?;
    files::write(stage.join("share/java/partita.pom"), &pom)?;

    let manifest = format!(
        "Implementation-Title: Partita\nImplementation-Version: {VERSION}\nAutomatic-Module-Name: partita\n"
    );
    let inputs = [files::walk(&resources)?, vec![library.stamp()]].concat();
    let contents = [library.classes(), resources];
    jdk::pack(&stage.join(JAR), &manifest, &contents, &inputs, profile == Profile::Release)?;
    jdk::pack(
        &stage.join("share/java/partita-sources.jar"),
        "",
        &[library.sources()],
        &[library.stamp()],
        true,
    )?;
    let driver = driver()?;
    jdk::pack(
        &stage.join("lib/partita-conformance/java.jar"),
        "",
        &[driver.classes()],
        &[driver.stamp()],
        true,
    )
}

/// Runs the tests in `java-binding/tests` for each edition.
pub fn test() -> Result<()> {
    if !has_jdk() {
        return Ok(());
    }
    let stage = stage::build(Profile::Dev)?;
    let exchange = [test::build_cxx_program("java-binding/tests/exchange.cpp")?];
    for edition in Definitions::read_all()? {
        run_tests(&stage, &edition.scope().substitute("partita.tests.$edition$.AllTests")?, &exchange)?;
    }
    Ok(())
}

/// Holds the jar against each edition's table.
pub fn check_api(shared: &Path) -> Result<()> {
    let stage = stage::build(Profile::Dev)?;
    let editions = ["java-hla13", "java-1516-2000", "java-1516e", "java-1516-2025"];
    let tables = editions.map(|edition| shared.join("abi").join(edition).join("api.tsv"));
    run_tests(&stage, "partita.tests.ApiCheck", &tables)
}

/// Every compilation has all of javac's warnings as errors, so this compiles everything.
pub fn lint() -> Result<()> {
    if has_jdk() { driver().and(tests()).and(bench_classes()).map(drop) } else { Ok(()) }
}

/// The benchmark's driver.
pub fn bench_classes() -> Result<PathBuf> {
    Ok(Unit::compile("bench", &["bench/drivers"], Some(&library()?))?.classes())
}

pub fn has_jdk() -> bool {
    let found = jdk::is_installed();
    if !found {
        eprintln!("Leaving out Java: there is no javac in JAVA_HOME or on PATH");
    }
    found
}

fn library() -> Result<Unit> {
    Unit::compile("library", &["java-binding/api", "java-binding/common", "java-binding/edition"], None)
}

fn driver() -> Result<Unit> {
    Unit::compile("driver", &["conformance/java"], Some(&library()?))
}

fn tests() -> Result<Unit> {
    Unit::compile("tests", &["java-binding/tests", "examples/java"], Some(&library()?))
}

fn run_tests(stage: &Path, main: &str, arguments: &[PathBuf]) -> Result<()> {
    let cache = tempfile::tempdir()?;
    let mut java = jdk::tool("java");
    java.args(["-ea", "-Xcheck:jni", "-cp"]).arg(env::join_paths([stage.join(JAR), tests()?.classes()])?);
    java.env("PARTITA_CACHE_DIR", cache.path());
    test::run_isolated(java.arg(main).args(arguments))
}

/// The files through which `ServiceLoader` finds the factories.
fn write_services(resources: &Path) -> Result<()> {
    for edition in Definitions::read_all()?.iter().filter(|edition| edition.year() >= "2010") {
        let scope = edition.scope();
        for (service, providers) in [
            ("hla.$edition$.RtiFactory", "partita.$edition$.PartitaRtiFactory"),
            (
                "$TimePackage$.LogicalTimeFactory",
                "// #each times\npartita.$edition$.$Kind$TimeFactory\n// #end",
            ),
        ] {
            let file = resources.join("META-INF/services").join(scope.substitute(service)?);
            files::write(file, &scope.expand(providers)?)?;
        }
    }
    Ok(())
}

/// The library and the program, with their sizes and the name of the directory into which they are unpacked.
fn write_natives(profile: Profile, resources: &Path) -> Result<()> {
    let directory = resources.join(format!("META-INF/native/{}-{}", env::consts::OS, env::consts::ARCH));
    let (mut natives, mut contents) = (Vec::new(), String::new());
    for name in [LIBRARY, "partita"] {
        let native = directory.join(name);
        files::copy(profile.cargo_output()?.join(name), &native)?;
        contents += &format!("{name}={}\n", fs::metadata(&native)?.len());
        natives.push(native);
    }
    let index = directory.join("contents.properties");
    if !jdk::is_newer(&index, &natives)? {
        let sums = workspace::output(Command::new("sha256sum").args(&natives))?;
        let build: Option<String> = sums.lines().map(|sum| sum.get(..8)).collect();
        fs::write(index, format!("{contents}build={VERSION}-{}\n", build.context("sha256sum gave no sum")?))?;
    }
    Ok(())
}
