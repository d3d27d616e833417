//! `cargo xtask fuzz`: the targets in `fuzz/`, one after another.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::edition::EDITIONS;
use crate::make::Makefile;
use crate::{cxx, workspace};

/// The one target that is C++, and so not cargo-fuzz's.
const ENCODERS: &str = "encoders";

pub fn run(chosen: &[String], seconds: u32) -> Result<()> {
    let listed = workspace::output(workspace::cargo().args(["fuzz", "list"]))?;
    let known: Vec<&str> = listed.lines().chain([ENCODERS]).collect();
    for target in chosen {
        ensure!(
            known.contains(&target.as_str()),
            "{target:?} is not one of the targets: {}",
            known.join(", ")
        );
    }
    for target in known.into_iter().filter(|target| chosen.is_empty() || chosen.iter().any(|it| it == target))
    {
        eprintln!("== {target}");
        let mut fuzzer = if target == ENCODERS { encoders()? } else { cargo_fuzz(target) };
        workspace::run(fuzzer.arg(format!("-max_total_time={seconds}")).arg("-print_final_stats=1"))?;
    }
    Ok(())
}

/// The parsers are safe Rust, so a sanitizer would only slow them. Overflow checks and assertions are on.
fn cargo_fuzz(target: &str) -> Command {
    let mut cargo = workspace::cargo();
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1").env("CARGO_PROFILE_RELEASE_LTO", "off");
    cargo.args(["fuzz", "run", "--sanitizer=none", "--codegen-units=16", target, "--"]);
    cargo
}

fn encoders() -> Result<Command> {
    const OUTPUT: &str = "target/native/fuzz";
    let (unit, program) = (format!("{OUTPUT}/{ENCODERS}.cpp"), format!("{OUTPUT}/{ENCODERS}"));
    let sources = ["value", "time", "encoding"].map(cxx::source_folder);
    cxx::write_unit(&unit, &[&sources[..], &["fuzz/cxx".into()]].concat())?;
    let edition = EDITIONS.iter().max_by_key(|edition| edition.year).expect("there are editions");
    let compiler = format!(
        "clang++ {} {} -I. -O1 -g1 -fsized-deallocation -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all",
        cxx::LANGUAGE,
        edition.flags()
    );
    let mut makefile = Makefile::new(OUTPUT);
    makefile.compile(&program, &unit, &compiler, "")?;
    makefile.run()?;
    let [corpus, artifacts] = ["corpus", "artifacts"].map(|folder| format!("fuzz/{folder}/{ENCODERS}/"));
    fs::create_dir_all(&corpus).and(fs::create_dir_all(&artifacts))?;
    let mut fuzzer = Command::new(program);
    fuzzer.arg(corpus).arg(format!("-artifact_prefix={artifacts}"));
    Ok(fuzzer)
}
