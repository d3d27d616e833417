//! Runs the JDK's tools on expanded templates.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::definitions::Definitions;
use super::template::split_types;
use crate::{files, workspace};

/// From `JAVA_HOME`, or else from `PATH`.
pub fn tool(name: &str) -> Command {
    Command::new(env::var_os("JAVA_HOME").map_or(name.into(), |home| Path::new(&home).join("bin").join(name)))
}

pub fn is_installed() -> bool {
    tool("javac")
        .arg("-version")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|it| it.success())
}

/// Sources that are compiled together, in a directory of their own.
pub struct Unit {
    directory: PathBuf,
}

impl Unit {
    /// Expands the Java files in these folders, and compiles them unless that has been done. `library` is what
    /// they are compiled against.
    pub fn compile(name: &str, folders: &[&str], library: Option<&Unit>) -> Result<Self> {
        let unit = Self { directory: std::path::absolute("target/java")?.join(name) };
        let sources = expand(folders)?;
        let mut everything: String = sources.values().map(String::as_str).collect();
        everything += &library.map(|library| files::read(library.stamp())).transpose()?.unwrap_or_default();
        if files::read(unit.stamp()).is_ok_and(|compiled| compiled == everything) {
            return Ok(unit);
        }
        if unit.directory.exists() {
            fs::remove_dir_all(&unit.directory)?;
        }
        fs::create_dir_all(unit.classes())?;
        sources.iter().try_for_each(|(path, text)| files::write(unit.sources().join(path), text))?;

        let mut javac = tool("javac");
        // JDK 8 has no `--release`, and later ones call release 8 obsolete.
        if !tool("javac").arg("-version").output()?.stderr.starts_with(b"javac 1.8") {
            javac.args(["--release", "8"]);
        }
        javac.args(["-Xlint:all,-options", "-Werror", "-proc:none", "-encoding", "UTF-8", "-g"]);
        javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
        javac.arg("-cp").arg(library.unwrap_or(&unit).classes()).arg("-d").arg(unit.classes());
        let status = javac.current_dir(unit.sources()).args(sources.keys()).status()?;
        ensure!(status.success(), "javac failed on the sources in {}", unit.sources().display());
        files::write(unit.stamp(), &everything)?;
        Ok(unit)
    }

    pub fn sources(&self) -> PathBuf {
        self.directory.join("sources")
    }

    pub fn classes(&self) -> PathBuf {
        self.directory.join("classes")
    }

    /// Changes whenever the classes do.
    pub fn stamp(&self) -> PathBuf {
        self.directory.join("compiled")
    }
}

/// The text of each source file, by its path in the package tree.
fn expand(folders: &[&str]) -> Result<BTreeMap<String, String>> {
    let editions = Definitions::read_all()?;
    let mut sources = BTreeMap::new();
    for path in folders.iter().map(files::walk).collect::<Result<Vec<_>>>()?.concat() {
        if !files::has_extension(&path, &["java"]) {
            continue;
        }
        let (text, file) = (files::read(&path)?, path.file_name().unwrap_or_default().display());
        if let Some(years) = text.lines().find_map(|line| line.strip_prefix("// #editions ")) {
            let text = text.replacen("// #editions ", "// ", 1);
            for edition in editions.iter().filter(|edition| years.contains(edition.year())) {
                let types = edition.scope().expand(&text).and_then(|expanded| split_types(&expanded));
                sources.extend(types.with_context(|| format!("in {}", path.display()))?);
            }
        } else {
            let package = text.lines().find_map(|line| line.strip_prefix("package ")).unwrap_or_default();
            sources.insert(format!("{}{file}", package.replace(['.', ';'], "/")), text);
        }
    }
    Ok(sources)
}

/// Packs the directories' contents, unless the jar is newer than all of `inputs`.
pub fn pack(
    jar: &Path,
    manifest: &str,
    directories: &[PathBuf],
    inputs: &[PathBuf],
    compress: bool,
) -> Result<()> {
    if is_newer(jar, inputs)? {
        return Ok(());
    }
    let scratch = tempfile::tempdir_in("target/java")?;
    let (fresh, manifest_file) = (scratch.path().join("fresh.jar"), scratch.path().join("manifest"));
    fs::write(&manifest_file, manifest)?;
    let mut command = tool("jar");
    command.arg(if compress { "cfm" } else { "cfm0" }).args([&fresh, &manifest_file]);
    for directory in directories {
        command.arg("-C").arg(directory).arg(".");
    }
    workspace::run(&mut command)?;
    files::copy(fresh, jar)
}

pub fn is_newer(product: &Path, inputs: &[PathBuf]) -> Result<bool> {
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified());
    let Ok(made) = modified(product) else { return Ok(false) };
    Ok(inputs.iter().map(|input| modified(input)).collect::<Result<Vec<_>, _>>()?.iter().all(|&it| it < made))
}
