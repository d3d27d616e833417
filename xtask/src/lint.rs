//! `cargo xtask lint`: formats and lints, for tests and examples too.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::edition::{ABIS, EDITIONS};
use crate::make::Makefile;
use crate::{cxx, files, test, workspace};

#[derive(Clone, Copy, ValueEnum)]
pub enum Tool {
    Rustfmt,
    Clippy,
    ClangFormat,
    ClangTidy,
    Javac,
    Tsc,
}

pub fn run(tool: Tool) -> Result<()> {
    match tool {
        Tool::Rustfmt => workspace::run(workspace::cargo().args(["fmt", "--all", "--check"])),
        Tool::Clippy => {
            let scope = ["--workspace", "--all-targets", "--all-features"];
            workspace::run(workspace::cargo().arg("clippy").args(scope).args(["--", "-D", "warnings"]))
        }
        Tool::ClangFormat => workspace::run(
            Command::new("clang-format")
                .args(["--dry-run", "--Werror"])
                .args(sources(&["c", "cpp", "h", "hh", "hpp", "java"])?),
        ),
        Tool::ClangTidy => tidy(),
        Tool::Javac => crate::java::lint(),
        Tool::Tsc => workspace::run(Command::new("tsc").args(["--project", "tsconfig.json"])),
    }
}

/// Every file in the repository that has one of these extensions.
fn sources(extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in files::list(".")? {
        let name = entry.strip_prefix(".")?;
        if name != "target" && !name.to_string_lossy().starts_with('.') {
            sources.extend(files::walk(name)?);
        }
    }
    sources.retain(|path| files::has_extension(path, extensions));
    Ok(sources)
}

/// Most of clang-tidy's time goes into the system's headers, so sources are read in as few units as they allow.
fn tidy() -> Result<()> {
    const OUTPUT: &str = "target/native/tidy";
    let sources = sources(&["c", "cpp", "h", "hh", "hpp"])?;
    let names: Vec<_> = sources.iter().map(|path| path.display().to_string()).collect();
    let inputs: Vec<_> = names.iter().map(String::as_str).chain([".clang-tidy"]).collect();
    let mut makefile = Makefile::new(OUTPUT);
    let mut check = |source: &str, flags: &str| {
        let stamp = format!("{OUTPUT}/{}.passed", source.replace('/', "-"));
        let tidy = "clang-tidy --quiet --config-file=.clang-tidy";
        makefile.rule(
            &stamp,
            &inputs,
            &format!("{tidy} {source} -- {flags} -fno-caret-diagnostics && touch {stamp}"),
        )
    };

    // ABIs of one edition differ too little for each to be read.
    let mut years = std::collections::HashSet::new();
    for abi in ABIS.iter().filter(|abi| years.insert(abi.year)) {
        let library = abi.parts.iter().flat_map(|part| part.sources).map(|source| cxx::source_folder(source));
        let mut units = vec![library.collect(), vec![crate::conformance::driver_of(abi)]];
        units.extend(test::cxx_programs(abi)?.into_iter().map(|program| vec![program]));
        for (index, paths) in units.iter().enumerate() {
            let unit = format!("{OUTPUT}/{}-{index}.cpp", abi.name);
            cxx::write_unit(&unit, paths)?;
            check(&unit, &format!("{} {} -I.", cxx::LANGUAGE, abi.flags()))?;
        }
    }
    // The conformance suite's bridge includes headers that its build script writes.
    workspace::run(workspace::cargo().args(["check", "--package", "partita-conformance"]))?;
    let generated = workspace::cargo_target()?.join("cxxbridge");
    check(
        "conformance/cxx/bridge.cpp",
        &format!("{} -Iconformance/cxx -isystem '{}'", cxx::LANGUAGE, generated.display()),
    )?;
    crate::bench::sources()?.iter().try_for_each(|(source, flags)| check(source, flags))?;
    let is_checked =
        |path: &PathBuf| ["bench", "conformance", "ffi-cxx"].iter().any(|it| path.starts_with(it));
    for (path, name) in sources.iter().zip(&names).filter(|(path, _)| !is_checked(path)) {
        if files::has_extension(path, &["c"]) {
            check(name, "-std=c11 -Wall -Wextra -Iinclude")?;
        } else if files::has_extension(path, &["cpp"]) {
            check(name, &format!("{} {}", cxx::LANGUAGE, EDITIONS[0].flags()))?;
        }
    }
    makefile.run()
}
