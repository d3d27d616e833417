//! Hands commands to `make`, which runs those that are out of date, in parallel.

use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::Result;

use crate::{files, workspace};

/// Paths must be relative to the workspace, and free of spaces.
pub struct Makefile {
    directory: String,
    text: String,
}

impl Makefile {
    /// `directory` is for this makefile's own use.
    pub fn new(directory: &str) -> Self {
        Self { directory: directory.to_owned(), text: ".DELETE_ON_ERROR:\nall:\n".to_owned() }
    }

    /// Adds a shell command that makes `target`. It runs again when it or an input changes.
    pub fn rule(&mut self, target: &str, inputs: &[&str], command: &str) -> Result<()> {
        let record = self.note_on(target, "command");
        files::write(&record, command)?;
        let (inputs, command) = (inputs.join(" "), command.replace('$', "$$"));
        self.text +=
            &format!("all: {target}\n{target}: {record} {inputs}\n\t@mkdir -p $(@D)\n\t@{command}\n");
        Ok(())
    }

    /// Adds a compiler's command, which also runs again when a header changes.
    pub fn compile(&mut self, target: &str, source: &str, compiler: &str, libraries: &str) -> Result<()> {
        let headers = self.note_on(target, "d");
        self.text += &format!("-include {headers}\n");
        self.rule(
            target,
            &[source],
            &format!("{compiler} -MMD -MP -MF {headers} {source} -o {target} {libraries}"),
        )
    }

    pub fn run(&self) -> Result<()> {
        let path = Path::new(&self.directory).join("Makefile");
        files::write(&path, &self.text)?;
        let jobs = thread::available_parallelism()?;
        let mut make = Command::new("make");
        make.args([
            "--silent",
            "--no-builtin-rules",
            "--keep-going",
            "--output-sync",
            &format!("--jobs={jobs}"),
        ]);
        workspace::run(make.arg("--file").arg(path).env_remove("MAKEFLAGS"))
    }

    fn note_on(&self, target: &str, extension: &str) -> String {
        format!("{}/rules/{}.{extension}", self.directory, target.replace('/', "-"))
    }
}
