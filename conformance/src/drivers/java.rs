//! Starts the Java driver, whose sources are in `conformance/java`.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use partita::Edition;

use super::{Installation, require};

/// The class path of another vendor's RTI, to use in place of `partita.jar`.
const CLASS_PATH_VARIABLE: &str = "PARTITA_CONFORMANCE_CLASSPATH";

pub fn command(installation: &Installation, edition: Edition) -> Result<Command> {
    let driver = installation.prefix.join("lib/partita-conformance/java.jar");
    require(&driver)?;
    let mut class_path = env::var_os(CLASS_PATH_VARIABLE)
        .unwrap_or_else(|| installation.prefix.join("share/java/partita.jar").into());
    class_path.extend([":".as_ref(), driver.as_os_str()]);
    let package = if edition == Edition::Ieee2025 { "rti1516_2025" } else { "rti1516e" };

    let java = env::var_os("JAVA_HOME").map_or("java".into(), |home| Path::new(&home).join("bin/java"));
    let mut command = Command::new(java);
    // A driver is short-lived, so starting quickly matters most.
    command.args(["-ea", "-Xcheck:jni", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]);
    command.arg("-cp").arg(class_path).arg(format!("partita.conformance.{package}.Driver"));
    Ok(command)
}
