//! `cargo xtask bench`: builds the benchmark's drivers, and starts its runner.

#[path = "../../bench/src/runner/options.rs"]
mod options;

use std::path::{self, Path};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
pub use options::Options;

use crate::make::Makefile;
use crate::workspace::Profile;
use crate::{cxx, files, java, shared, stage, test};

pub const PACKAGE: &str = "partita-bench";
const LIBRARY: &str = "libpartita_bench.so";
const HEADERS: &str = "target/native/bench";

/// An API that a driver in C or C++ is built for.
struct Api {
    name: &'static str,
    source: &'static str,
    flags: &'static str,
    /// Below the installation's prefix.
    include: &'static str,
    lib: &'static str,
    libraries: &'static str,
}

const fn ieee(
    name: &'static str,
    flags: &'static str,
    include: &'static str,
    libraries: &'static str,
) -> Api {
    Api { name, source: "bench/drivers/ieee1516.cpp", flags, include, lib: "lib", libraries }
}

const CPP_2010: Api =
    ieee("cpp-2010", "-std=c++14 -DEDITION=2010", "include/rti1516e", "-lrti1516e -lfedtime1516e");
const CPP_2000: Api =
    ieee("cpp-2000", "-std=c++14 -DEDITION=2000", "include/rti1516", "-lrti1516 -lfedtime1516");
const CPP_13: Api = Api {
    source: "bench/drivers/hla13.cpp",
    ..ieee("cpp-13", "-std=c++14", "include/hla13", "-lRTI-NG -lFedTime")
};

const OURS: [Api; 5] = [
    CPP_2010,
    ieee(
        "cpp-2025",
        "-std=c++14 -DEDITION=2025",
        "include/rti1516_2025",
        "-lrti1516_2025 -lfedtime1516_2025",
    ),
    CPP_2000,
    CPP_13,
    Api { source: "bench/drivers/c.c", ..ieee("c", "-xc -std=c11", "include", "-lpartita") },
];
const OPENRTI: [Api; 3] = [
    Api { name: "openrti-2010", ..CPP_2010 },
    Api { name: "openrti-2000", ..CPP_2000 },
    Api { name: "openrti-13", include: "include/RTI13", ..CPP_13 },
];

pub fn run(options: &Options, invoked_in: &Path) -> Result<()> {
    let partita = match &options.prefix {
        Some(prefix) => invoked_in.join(prefix),
        None => stage::build(Profile::Release)?,
    };
    let peer = options.peer.as_ref().map(|peer| invoked_in.join(peer));
    let mut runner = build(Profile::Release, &partita, peer.as_deref())?;
    if let Ok(shared) = shared::directory() {
        runner.arg("--models").arg(shared.join("foms"));
    }
    test::run_isolated(runner.args(env::args_os().skip(2)).current_dir(invoked_in))
}

/// Runs the workloads briefly, for their checks. Together, those in `FEW` give every kind of order.
pub fn test() -> Result<()> {
    const FEW: [&str; 9] =
        ["immediate", "directed", "tso", "nmr", "ownership", "save", "regions", "mom", "encoders"];
    let stage = stage::build(Profile::Dev)?;
    let others = "c,cpp-2010,cpp-2025,fedpro";
    let java = if java::has_jdk() { "java-2025" } else { "rust" };
    for (interfaces, workloads) in
        [("rust", &[][..]), (others, &FEW), (java, &["tso", "encoders"]), ("tls", &["ping"])]
    {
        let mut runner = build(Profile::Dev, &stage, None)?;
        runner.args(["--size", "small", "--seconds", "0.005", "--interface", interfaces]).args(workloads);
        test::run_isolated(runner.stdout(std::process::Stdio::null()))?;
    }
    Ok(())
}

/// Each source with the flags that it is read with, for the linter.
pub fn sources() -> Result<Vec<(String, String)>> {
    write_header()?;
    let source = |api: &Api| {
        // The linter keeps one note for each source's path.
        let unit = format!("{HEADERS}/{}.cpp", api.name);
        files::write(&unit, &format!("#include \"{}\"\n", api.source))?;
        Ok((unit, format!("{} -I.", flags(api, Path::new(".")))))
    };
    OURS.iter().filter(|api| Path::new(api.include).exists()).map(source).collect()
}

/// Returns the runner's command.
fn build(profile: Profile, partita: &Path, peer: Option<&Path>) -> Result<Command> {
    stage::build_packages(profile, &[PACKAGE])?;
    let directory = format!("{}/bench", profile.native_output());
    files::copy(profile.cargo_output()?.join(LIBRARY), format!("{directory}/{LIBRARY}"))?;
    write_header()?;

    let mut makefile = Makefile::new(&directory);
    let optimization = if profile == Profile::Release { "-O2" } else { "" };
    // A link keeps each prefix's own name out of the makefile.
    for (name, prefix, apis) in [("partita", Some(partita), &OURS[..]), ("peer", peer, &OPENRTI)] {
        let Some(prefix) = prefix else { continue };
        let link = Path::new(&directory).join(name);
        files::link(fs::canonicalize(prefix)?, &link)?;
        for api in apis.iter().filter(|api| link.join(api.include).exists()) {
            let search = format!("-Wl,--disable-new-dtags,-rpath,'$ORIGIN:$ORIGIN/{name}/{}'", api.lib);
            let lib = link.join(api.lib).display().to_string();
            makefile.compile(
                &format!("{directory}/{}", api.name),
                api.source,
                &format!("{} {optimization} {}", cxx::compiler(), flags(api, &link)),
                &format!(
                    "-L{directory} -L{lib} {search},-rpath-link,{lib} -lpartita_bench {}",
                    api.libraries
                ),
            )?;
        }
    }
    makefile.run()?;
    if java::has_jdk() {
        files::link(java::bench_classes()?, format!("{directory}/java"))?;
    }

    let mut runner = Command::new(profile.cargo_output()?.join(PACKAGE));
    runner.args(["run", "--partita"]).arg(partita).arg("--drivers").arg(path::absolute(directory)?);
    Ok(runner)
}

fn flags(api: &Api, prefix: &Path) -> String {
    format!("{} -Wall -Wextra -I{HEADERS} -isystem {}", api.flags, prefix.join(api.include).display())
}

fn write_header() -> Result<()> {
    let mut config =
        cbindgen::Config { language: cbindgen::Language::C, cpp_compat: true, ..Default::default() };
    config.enumeration.prefix_with_name = true;
    config.after_includes = Some("typedef struct Role Role;".into());
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("bench/workloads/src/order.rs")
        .with_src("bench/src/library/lib.rs")
        .generate()?
        .write(&mut text);
    files::write(format!("{HEADERS}/orders.h"), &String::from_utf8(text)?)
}
