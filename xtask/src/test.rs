//! `cargo xtask test`: everything that needs no data from outside the repository.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::edition::{ABIS, Abi, EDITIONS, old_string_abis};
use crate::make::Makefile;
use crate::workspace::{self, Profile};
use crate::{cxx, demo, exports, files, stage};

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// The tests of every Rust package
    Rust,
    /// The C++ headers compile without a warning under each C++ standard
    Headers,
    /// The programs in ffi-c/tests
    C,
    /// The programs in ffi-cxx/tests, for each edition
    Cxx,
    /// The examples, and what they print
    Examples,
    /// `partita doctor` and `partita run` put the real libraries in a vendor's place
    Swap,
    /// CMake, pkg-config and builds for other vendors find the libraries
    Ecosystem,
    /// The tests in java-binding/tests, for each edition
    Java,
    /// The conformance suite, through every API on `local`, and through a few on the other links
    Conformance,
    /// The benchmark's workloads, briefly and with their checks
    Bench,
}

pub fn run(suite: Suite) -> Result<()> {
    match suite {
        Suite::Rust => run_isolated(workspace::cargo().args(["test", "--workspace", "--no-fail-fast"])),
        Suite::Headers => compile_headers(),
        Suite::C => run_c_programs().and_then(|()| exports::check()),
        Suite::Conformance => {
            crate::conformance::test().and_then(|()| crate::conformance::test_federate_protocol())
        }
        Suite::Java => crate::java::test(),
        Suite::Cxx => run_cxx_programs(),
        Suite::Examples => demo::test(),
        Suite::Ecosystem => crate::ecosystem::test(),
        Suite::Bench => crate::bench::test(),
        Suite::Swap => {
            let arguments = ["test", "--workspace", "--test", "tools", "--", "--ignored", "swap::"];
            run_isolated(workspace::cargo().args(arguments).env("PARTITA_STAGE", stage::build(Profile::Dev)?))
        }
    }
}

/// Runs a test with a default server of its own, whatever the user's settings.
pub fn run_isolated(command: &mut Command) -> Result<()> {
    let runtime_dir = tempfile::tempdir()?;
    workspace::run(isolate(command, runtime_dir.path()))
}

/// Gives a command the default server of that directory, and none of the user's settings.
pub fn isolate<'a>(command: &'a mut Command, runtime_dir: &Path) -> &'a mut Command {
    for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PARTITA_")) {
        if !command.get_envs().any(|(set, _)| set == name) {
            command.env_remove(name);
        }
    }
    command.env("PARTITA_SAVE_DIR", runtime_dir.join("saves"));
    command.env("PARTITA_RUNTIME_DIR", runtime_dir).env_remove("LD_LIBRARY_PATH")
}

/// Each entry is one program: a `.cpp` file, or a folder of them. Those of the older editions are in the folder
/// that has the name of their headers.
pub fn cxx_programs(abi: &Abi) -> Result<Vec<PathBuf>> {
    let is_older = abi.year < 2010;
    let mut programs = files::list(Path::new("ffi-cxx/tests").join(if is_older { abi.headers } else { "" }))?;
    programs.retain(|path| path.is_dir() || files::has_extension(path, &["cpp"]));
    programs.retain(|path| !ABIS.iter().any(|abi| path.ends_with(abi.headers)));
    Ok(programs)
}

fn compile_headers() -> Result<()> {
    let output = format!("{}/headers", Profile::Dev.native_output());
    let mut makefile = Makefile::new(&output);
    for abi in ABIS {
        let root = Path::new("include").join(abi.headers);
        let mut text = String::new();
        // Those of HLA 1.3 that end in .h need its namespace.
        let is_usable = |header: &PathBuf| abi.has_namespace() || files::has_extension(header, &["hh"]);
        for header in files::walk(&root)?.into_iter().filter(is_usable) {
            text += &format!("#include <{}>\n", header.strip_prefix(&root)?.display());
        }
        let unit = format!("{output}/{}.cpp", abi.name);
        files::write(&unit, &text)?;
        for standard in abi.standards {
            let flags = format!(
                "-std={standard} -Wall -Wextra -Wpedantic -Wshadow -Werror -I{} {}",
                root.display(),
                abi.defines
            );
            let object = format!("{output}/{}-{standard}.o", abi.name);
            makefile.compile(&object, &unit, &format!("{} {flags} -c", cxx::compiler()), "")?;
        }
    }
    makefile.run()
}

fn run_c_programs() -> Result<()> {
    let mut programs = Programs::new("c-tests");
    for source in files::list("ffi-c/tests")?.iter().filter(|path| files::has_extension(path, &["c"])) {
        let compiler = format!("{} -xc -std=c11 -Wall -Wextra -Wpedantic -Iinclude", cxx::compiler());
        programs.add(stem(source)?, &source.display().to_string(), &compiler, ("", "-lpartita"))?;
    }
    programs.run()
}

fn run_cxx_programs() -> Result<()> {
    let mut programs = Programs::new("cxx-tests");
    for abi in ABIS {
        for path in cxx_programs(abi)? {
            programs.add_cxx(abi, &path)?;
        }
    }
    // With old strings, the programs that replace libfedtime are enough: they pass strings in both directions.
    let twins = old_string_abis();
    cxx::build(Profile::Dev, &format!("{}/lib", Profile::Dev.stage()), &twins)?;
    for abi in &twins {
        for path in cxx_programs(abi)?.iter().filter(|path| path.to_string_lossy().contains("time")) {
            programs.add_cxx(abi, path)?;
        }
    }
    programs.run()
}

/// Builds a C++ program for each edition, and returns the path that they have before `-YEAR`.
pub fn build_cxx_program(source: &str) -> Result<PathBuf> {
    let name = stem(Path::new(source))?;
    let mut programs = Programs::new(name);
    for edition in &EDITIONS {
        let compiler = format!("{} {} {}", cxx::compiler(), cxx::LANGUAGE, edition.flags());
        programs.add(&format!("{name}-{}", edition.year), source, &compiler, ("", &edition.libraries()))?;
    }
    programs.makefile.run()?;
    Ok(Path::new(&programs.directory).join(name))
}

fn stem(path: &Path) -> Result<&str> {
    path.file_stem().and_then(|stem| stem.to_str()).with_context(|| format!("bad name: {}", path.display()))
}

/// Test programs that link against the stage. Each passes by exiting with zero.
pub struct Programs {
    profile: Profile,
    directory: String,
    makefile: Makefile,
    paths: Vec<String>,
}

impl Programs {
    fn new(name: &str) -> Self {
        Self::with_profile(name, Profile::Dev)
    }

    pub fn with_profile(name: &str, profile: Profile) -> Self {
        let directory = format!("{}/{name}", profile.native_output());
        Self { profile, makefile: Makefile::new(&directory), directory, paths: Vec::new() }
    }

    pub fn add_cxx(&mut self, abi: &Abi, path: &Path) -> Result<()> {
        let name = format!("{}-{}", stem(path)?, abi.label());
        let unit = format!("{}/{name}.cpp", self.directory);
        cxx::write_unit(&unit, &[path.to_owned()])?;
        let mut compiler = format!("{} {} {} -I.", cxx::compiler(), cxx::LANGUAGE, abi.flags());
        if self.profile == Profile::Sanitized {
            compiler = format!("{compiler} {}", crate::memory::SANITIZERS);
        }
        self.add(&name, &unit, &compiler, (abi.folder, &abi.libraries()))?;
        // A program's own libfedtime and libauthorizer are also built beside it, for a server to load.
        for part in ["fedtime", "authorizer"] {
            let source = path.join(format!("{part}.cpp"));
            if source.exists() {
                let library = format!("{}/{name}-{part}.so", self.directory);
                let compiler = format!("{compiler} -shared -fPIC");
                self.makefile.compile(&library, &source.display().to_string(), &compiler, "")?;
            }
        }
        Ok(())
    }

    /// The libraries are in that folder below `lib/`.
    fn add(
        &mut self,
        name: &str,
        source: &str,
        compiler: &str,
        (folder, libraries): (&str, &str),
    ) -> Result<()> {
        let path = format!("{}/{name}", self.directory);
        let lib = format!("{}/lib/{folder}", self.profile.stage());
        let up = "../".repeat(Path::new(&self.directory).components().count());
        let libraries = format!("-L{lib} -Wl,-rpath,'$ORIGIN/{up}{lib}',-rpath-link,{lib} {libraries} -ldl");
        self.makefile.compile(&path, source, &format!("{compiler} -g1 -pthread"), &libraries)?;
        self.paths.push(path);
        Ok(())
    }

    /// Gives their paths. The libraries must be there already.
    pub fn build(&self) -> Result<&[String]> {
        self.makefile.run().map(|()| &self.paths[..])
    }

    fn run(&self) -> Result<()> {
        let stage = stage::build(self.profile)?;
        self.build()?.iter().try_for_each(|path| {
            eprintln!("Running {path}");
            run_isolated(Command::new(path).env("PARTITA_STAGE", &stage))
        })
    }
}
