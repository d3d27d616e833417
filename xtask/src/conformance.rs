//! Builds the conformance suite's C++ driver, and runs the suite.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::edition::{Abi, IEEE_2000, IEEE_2010, IEEE_2025};
use crate::make::Makefile;
use crate::workspace::Profile;
use crate::{cxx, hla13, stage, test};

/// The folder of the driver's sources.
pub fn driver_of(abi: &Abi) -> PathBuf {
    if abi.year < 2000 { "conformance/cxx/hla13" } else { "conformance/cxx/driver" }.into()
}

/// The driver is C++14, and does little enough work to go unoptimized.
pub fn build_drivers(profile: Profile) -> Result<()> {
    let output = format!("{}/conformance", profile.native_output());
    let mut makefile = Makefile::new(&output);
    for abi in &[hla13::NG, IEEE_2000, IEEE_2010, IEEE_2025] {
        let unit = format!("{output}/driver-{}.cpp", abi.name);
        cxx::write_unit(&unit, &[driver_of(abi)])?;
        let flags = "-std=c++14 -Wall -Wextra -shared -fPIC -fvisibility=hidden -I.";
        let target = format!("{}/lib/partita-conformance/cxx-{}.so", profile.stage(), abi.year);
        makefile.compile(&target, &unit, &format!("{} {flags} {}", cxx::compiler(), abi.flags()), "")?;
    }
    makefile.run()
}

/// With `update`, it rewrites the generated part of the page. Otherwise a stale page fails the run.
pub fn run(update: bool) -> Result<()> {
    // These alone reach every service, callback and exception.
    play(if update {
        &["--update", "--driver", "cxx-13,cxx-2000,cxx-2010,cxx-2025", "--link", "local"]
    } else {
        &[]
    })
}

/// Through every API on `local`. The other links lie below the language layers, so a few drivers do for those.
pub fn test() -> Result<()> {
    let apis = "rust-2010,rust-2025,c-2010,c-2025,cxx-13,cxx-2000,cxx-2010,cxx-2025,java-2010,java-2025";
    play(&["--driver", apis, "--link", "local"])?;
    let program = stage::build(Profile::Dev)?.join("bin/partita-conformance");
    test::run_isolated(Command::new(&program).args(["--driver", "cxx-2025", "--link", "tcp,inproc"]))?;
    test::run_isolated(Command::new(program).args(["--driver", "cxx-13,cxx-2010", "--link", "inproc"]))
}

fn play(arguments: &[&str]) -> Result<()> {
    let program = stage::build(Profile::Dev)?.join("bin/partita-conformance");
    let mut command = Command::new(program);
    command.args(["--coverage", "--page", "docs/conformance.md", "--junit", "target/conformance.xml"]);
    test::run_isolated(command.args(arguments))
}

/// The server tells the two editions' clients apart only when they connect and in its exceptions, so the older one
/// plays the groups that are about those.
pub fn test_federate_protocol() -> Result<()> {
    let program = stage::build(Profile::Dev)?.join("bin/partita-conformance");
    test::run_isolated(Command::new(&program).args(["--driver", "fedpro-2025"]))?;
    test::run_isolated(Command::new(program).args([
        "--driver",
        "fedpro-2010",
        "federation",
        "sessions",
        "sweeps",
    ]))
}
