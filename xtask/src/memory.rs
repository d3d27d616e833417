//! The C++ layer under ASan and UBSan, and under valgrind.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::edition::{ABIS, Abi};
use crate::test::{self, Programs};
use crate::workspace::{self, Profile};
use crate::{conformance, cxx, stage};

pub const SANITIZERS: &str = "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all";

/// The other binary interfaces of an edition have the same sources.
fn one_for_each_edition() -> Vec<Abi> {
    let mut abis = ABIS.to_vec();
    abis.dedup_by_key(|abi| abi.year);
    abis
}

/// The test programs, and then the conformance suite, which reaches every service and callback.
pub fn sanitize() -> Result<()> {
    let (profile, abis) = (Profile::Sanitized, one_for_each_edition());
    let stage = stage::build_rust(profile)?;
    cxx::build(profile, &format!("{}/lib", profile.stage()), &abis)?;
    // The programs that are Rust load the C++ libraries later, and ASan must come first.
    let find =
        |name| workspace::output(Command::new(cxx::compiler()).arg(format!("-print-file-name={name}")));
    let runtimes = format!("{}:{}", find("libasan.so")?.trim(), find("libubsan.so")?.trim());
    let sanitized = |program: &Path, options: &str| {
        let mut command = Command::new(program);
        // Each vendor's file name is a whole library, and some tests load several. A cancelled thread leaves
        // its stack poisoned, and ASan would trip over that as it removes its own signal stack.
        command.env("ASAN_OPTIONS", format!("detect_odr_violation=0:use_sigaltstack=0:{options}"));
        command.env("LD_PRELOAD", &runtimes);
        command
    };
    run_programs(profile, &abis, |program| sanitized(program, "detect_leaks=1"))?;

    conformance::build_drivers(profile)?;
    let mut suite = sanitized(&stage.join("bin/partita-conformance"), "detect_leaks=0");
    let drivers = abis.iter().map(|abi| format!("--driver=cxx-{}", abi.name.replace('.', "")));
    test::run_isolated(suite.args(drivers).args(["--link=local", "--patience=120"]))
}

/// The libraries as they are installed.
pub fn valgrind() -> Result<()> {
    stage::build(Profile::Release)?;
    run_programs(Profile::Release, &one_for_each_edition(), |program| {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=1", "--fair-sched=yes", "--leak-check=full"]);
        // Some tests have an allocator of their own in front of the C library's.
        valgrind.arg("--soname-synonyms=somalloc=nouserintercepts");
        valgrind.args(["--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"]).arg(program);
        valgrind
    })
}

fn run_programs(profile: Profile, abis: &[Abi], command: impl Fn(&Path) -> Command) -> Result<()> {
    let (stage, mut failed) = (path::absolute(profile.stage())?, Vec::new());
    for abi in abis {
        let mut programs = Programs::with_profile("cxx-tests", profile);
        test::cxx_programs(abi)?.iter().try_for_each(|path| programs.add_cxx(abi, path))?;
        for program in programs.build()? {
            eprintln!("Running {program}");
            let (mut command, runtime_dir) = (command(Path::new(program)), tempfile::tempdir()?);
            command.env("PARTITA_STAGE", &stage).env("TEST_IS_BEING_CHECKED", "1");
            // Under ASan, `dlopen` no longer looks in its caller's run path.
            test::isolate(&mut command, runtime_dir.path())
                .env("LD_LIBRARY_PATH", abi.directory(&format!("{}/lib", stage.display())));
            failed.extend(workspace::run(&mut command).err().map(|_| program.clone()));
        }
    }
    ensure!(failed.is_empty(), "not clean: {}", failed.join(", "));
    Ok(())
}
