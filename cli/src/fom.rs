//! `partita fom`.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Subcommand, ValueEnum, ValueHint};
use partita::model::{self, Conversion, Edition, Finding, Module, ObjectModel, Severity};

use crate::output;
use crate::terminal::{self, Failed, count, printable};

pub const EXAMPLES: &str = "\
A file may be HLA 1.3 FED, or the XML of 1516-2000, 2010 or 2025.

Examples:
  partita fom check base.xml ships.xml                  what is wrong with these modules together
  partita fom check base.xml ships.xml --som radar.xml  and whether this SOM fits them
  partita fom merge base.xml ships.xml -o fleet.xml     one module that holds both
  partita fom convert harbour.fed --to 2025 -o harbour.xml";

const CHECK_EXAMPLES: &str = "\
The status is 1 if the RTI would refuse the modules, or a name that the SOM uses. Warnings leave it at 0.

Examples:
  partita fom check RPR-*.xml
  partita fom check base.xml ships.xml --som radar.xml";

const MERGE_EXAMPLES: &str = "\
Examples:
  partita fom merge RPR-*.xml -o rpr.xml
  partita fom merge base.xml ships.xml --to 2025 > fleet.xml";

const CONVERT_EXAMPLES: &str = "\
Examples:
  partita fom convert harbour.fed --to 2010 -o harbour.xml
  partita fom convert RPR-*.xml --to 2025 -o hla4/   module by module, into a directory
  partita fom convert RPR-*.xml --to 2025 -o rpr.xml  as one module";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the problems of some modules, taken together.
    #[command(after_help = CHECK_EXAMPLES)]
    Check {
        #[command(flatten)]
        files: Files,

        /// Also check that this SOM fits; repeat it for a SOM of several modules
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        som: Vec<String>,
    },
    /// Make one module of several, with their descriptions.
    #[command(after_help = MERGE_EXAMPLES)]
    Merge {
        #[command(flatten)]
        files: Files,

        /// The format to write [default: the newest among the files, and at least 2010]
        #[arg(long, value_name = "YEAR")]
        to: Option<Format>,

        #[command(flatten)]
        destination: Destination,
    },
    /// Rewrite modules in the 2010 or the 2025 format.
    #[command(after_help = CONVERT_EXAMPLES)]
    Convert {
        #[command(flatten)]
        files: Files,

        /// The format to write
        #[arg(long, value_name = "YEAR", default_value = "2025")]
        to: Format,

        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(clap::Args)]
struct Files {
    /// FOM modules or FED files
    #[arg(required = true, value_hint = ValueHint::FilePath)]
    files: Vec<String>,

    /// A MIM of your own, on which the modules build
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    mim: Option<String>,
}

#[derive(clap::Args)]
struct Destination {
    /// Write here [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Replace a file that exists
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(name = "2010", alias = "1516-2010", alias = "1516e")]
    Evolved,
    #[value(name = "2025", alias = "1516-2025", alias = "hla4")]
    Hla4,
}

impl From<Format> for Edition {
    fn from(format: Format) -> Self {
        match format {
            Format::Evolved => Self::Ieee2010,
            Format::Hla4 => Self::Ieee2025,
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Command::Check { files, som } => check(files.read()?, &read(&som)?),
        Command::Merge { files, to, destination } => {
            let set = files.read()?;
            let edition = to.map_or_else(|| model::newest_format(set.all()), Edition::from);
            merge(set, edition, &destination)
        }
        Command::Convert { files, to, destination } => {
            let set = files.read()?;
            let is_directory =
                |path: &&Path| path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
            match destination.output.as_deref().filter(is_directory) {
                Some(directory) => convert_each(set, to.into(), directory, destination.force),
                None if set.all().count() > 1 => merge(set, to.into(), &destination),
                None => {
                    let converted = convert_parts(&set, to.into())?;
                    destination.write(&converted.modules[0].content)
                }
            }
        }
    }
}

/// What one call would load.
struct Set {
    mim: Option<Module>,
    modules: Vec<Module>,
}

impl Set {
    fn all(&self) -> impl Iterator<Item = &Module> {
        self.mim.iter().chain(&self.modules)
    }

    fn load(&self) -> Result<ObjectModel> {
        Ok(ObjectModel::create(model::newest_format(self.all()), self.mim.as_ref(), &self.modules)?)
    }
}

impl Files {
    fn read(&self) -> Result<Set> {
        Ok(Set { mim: read(self.mim.as_slice())?.pop(), modules: read(&self.files)? })
    }
}

impl Destination {
    fn write(&self, xml: &[u8]) -> Result<()> {
        match &self.output {
            Some(path) => output::write(path, xml, self.force),
            None => Ok(io::stdout().write_all(xml)?),
        }
    }
}

fn read(designators: &[String]) -> Result<Vec<Module>> {
    partita::read_modules(designators).map_err(|error| anyhow!("{}", error.message()))
}

fn check(set: Set, som: &[Module]) -> Result<()> {
    let findings = model::review(set.mim.as_ref(), &set.modules, som)?;
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let verdict = match (errors, som.is_empty()) {
        (0, true) => "the RTI would load this model",
        (0, false) => "the RTI would load this model, and the SOM fits it",
        (_, true) => "the RTI would refuse this model",
        (_, false) => "the SOM's federate would not work with this model",
    };
    let mut out = BufWriter::new(anstream::stdout().lock());
    let printed = findings.iter().try_for_each(|finding| print(&mut out, finding)).and_then(|()| {
        writeln!(
            out,
            "{}, {}: {verdict}",
            count(errors, "error"),
            count(findings.len() - errors, "warning")
        )?;
        out.flush()
    });
    ensure!(errors == 0, Failed);
    Ok(printed?)
}

fn print(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    use terminal::{BAD, DIM, DOUBTFUL, STRONG};
    let Finding { severity, passage, message, earlier, hint } = finding;
    let (style, label) = if *severity == Severity::Error { (BAD, "error") } else { (DOUBTFUL, "warning") };
    let (file, line) = (printable(&passage.designator), passage.line);
    writeln!(out, "{STRONG}{file}:{line}:{STRONG:#} {style}{label}:{style:#} {}", printable(message))?;
    writeln!(out, "{DIM}{line:>7} |{DIM:#} {}", printable(passage.text.replace('\t', " ")))?;
    if let Some(earlier) = earlier {
        writeln!(out, "{DIM}earlier |{DIM:#} {}", printable(earlier.text.replace('\t', " ")))?;
    }
    writeln!(out, "   hint: {}\n", printable(hint))
}

fn merge(set: Set, edition: Edition, destination: &Destination) -> Result<()> {
    set.load()?;
    let Conversion { xml, left_out } = model::convert(&Vec::from_iter(set.all().cloned()), edition)?;
    let merged = Module { designator: "the result".into(), content: xml.into() };
    ObjectModel::create(edition, None, slice::from_ref(&merged))
        .context("the merged module would not load")?;
    destination.write(&merged.content)?;
    tell(&left_out);
    Ok(())
}

/// Converts each module by itself. One may rest on modules that are not in the set.
fn convert_parts(set: &Set, edition: Edition) -> Result<Set> {
    let mut left_out = BTreeSet::new();
    let mut convert = |module: &Module| -> Result<Module> {
        let mut conversion = model::convert(slice::from_ref(module), edition)?;
        left_out.append(&mut conversion.left_out);
        Ok(Module { designator: module.designator.clone(), content: conversion.xml.into() })
    };
    let converted = Set {
        mim: set.mim.as_ref().map(&mut convert).transpose()?,
        modules: set.modules.iter().map(convert).collect::<Result<_>>()?,
    };
    match (set.load(), converted.load()) {
        (Err(error), _) => {
            terminal::note(format_args!("converted, but as given this does not load: {error}"))
        }
        (Ok(_), Err(error)) => {
            bail!(
                "converted one by one, the modules would not load together, so name one output file: {error}"
            )
        }
        (Ok(_), Ok(_)) => {}
    }
    tell(&left_out);
    Ok(converted)
}

fn convert_each(set: Set, edition: Edition, directory: &Path, force: bool) -> Result<()> {
    let mut paths = Vec::new();
    for module in set.all() {
        let name = Path::new(&module.designator).file_name().unwrap_or_default();
        let path = directory.join(name).with_extension("xml");
        ensure!(!paths.contains(&path), "two of the files would become {path:?}");
        output::check_free(&path, force)?;
        paths.push(path);
    }
    let converted = convert_parts(&set, edition)?;
    std::fs::create_dir_all(directory).with_context(|| format!("cannot make {directory:?}"))?;
    converted.all().zip(paths).try_for_each(|(module, path)| output::write(&path, &module.content, force))
}

fn tell(left_out: &BTreeSet<&str>) {
    left_out.iter().for_each(|what| terminal::note(format_args!("left out: {what}")));
}
