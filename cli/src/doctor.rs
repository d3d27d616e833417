//! `partita doctor`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueHint;
use partita::Edition;

use crate::swap::{self, Installation, Library, Plan, Route, Source, Strings};
use crate::terminal::{BAD, DOUBTFUL, Failed, STRONG, count, printable};

pub const EXAMPLES: &str = "\
The program is read, and never run. The status is 1 if something stands in the way of the swap.

Examples:
  partita doctor ./radar
  partita doctor plugins/libhla_bridge.so   a library that some other program loads";

#[derive(clap::Args)]
pub struct Arguments {
    /// A program or a library that was built for any RTI
    #[arg(value_hint = ValueHint::FilePath)]
    binary: PathBuf,

    #[command(flatten)]
    installation: Installation,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { binary, installation } = arguments;
    let path = if binary.exists() {
        Path::new(".").join(&binary).components().collect()
    } else {
        swap::find_program(&binary)?
    };
    let plan = Plan::new(&path, &installation.directory()?)?;
    if plan.apis.is_empty() {
        bail!("{path:?} {}", plan.otherwise);
    }
    let out = &mut anstream::stdout().lock();
    let printed = facts(out, &path, &plan)
        .and_then(|()| problems(out, &plan))
        .and_then(|()| swap(out, &path, &plan, &installation));
    ensure!(plan.obstacles.is_empty() && plan.doubts.is_empty() && plan.lacking.is_empty(), Failed);
    Ok(printed?)
}

fn facts(out: &mut impl Write, path: &Path, plan: &Plan) -> io::Result<()> {
    writeln!(out, "{STRONG}{}{STRONG:#}", printable(path.display()))?;
    for api in &plan.apis {
        let edition = match api.edition {
            Edition::Hla13 => "HLA 1.3",
            Edition::Ieee2000 => "IEEE 1516-2000",
            Edition::Ieee2010 => "IEEE 1516-2010 (HLA Evolved)",
            Edition::Ieee2025 => "IEEE 1516-2025 (HLA 4)",
        };
        let strings = match api.strings {
            Some(Strings::New) => "new (libstdc++, C++11)",
            Some(Strings::Old) => "old (libstdc++, _GLIBCXX_USE_CXX11_ABI=0)",
            Some(Strings::Libcxx) => "libc++",
            None if api.edition == Edition::Hla13 => "either, since this edition passes no C++ string",
            None => "no symbol shows it; the new one is assumed",
        };
        writeln!(
            out,
            "  Edition     {edition}{}",
            api.variant.map_or(String::new(), |it| format!(", in {it}"))
        )?;
        writeln!(out, "  Vendor      {}\n  String ABI  {strings}", api.vendor)?;
    }
    writeln!(out, "\n{STRONG}Libraries{STRONG:#}")?;
    for Library { name, found, source } in &plan.libraries {
        let now = found.as_ref().map_or("not found".into(), |(path, route)| {
            let route = match route {
                Route::Path => "its whole path",
                Route::Rpath => "RPATH",
                Route::LibraryPath => "LD_LIBRARY_PATH",
                Route::Runpath => "RUNPATH",
                Route::System => "the system's directories",
            };
            format!("{}, through {route}", path.display())
        });
        let then = match source {
            Source::Partita(path) => path.display().to_string(),
            Source::Own(_) => {
                "the same: it is not beside the vendor's RTI, so it is taken to be your own".into()
            }
            Source::StandIn(_) => {
                "a stand-in: the old vendor's link line left it behind, and it is never called".into()
            }
            Source::Unchanged => "the same".into(),
        };
        writeln!(
            out,
            "  {}\n    now      {}\n    swapped  {}",
            printable(name.display()),
            printable(now),
            printable(then)
        )?;
    }
    Ok(())
}

fn problems(out: &mut impl Write, plan: &Plan) -> io::Result<()> {
    writeln!(out)?;
    let pinned = plan.libraries.iter().filter(|it| it.is_pinned() && matches!(it.source, Source::Partita(_)));
    for Library { name, found, .. } in pinned {
        let cause = if matches!(found, Some((_, Route::Rpath))) { "An RPATH" } else { "Its whole path" };
        let name = printable(name.display());
        writeln!(
            out,
            "{DOUBTFUL}{cause} pins the old {name}{DOUBTFUL:#}, whatever LD_LIBRARY_PATH says. LD_PRELOAD beats it."
        )?;
    }
    for problem in plan.obstacles.iter().chain(&plan.doubts) {
        writeln!(out, "{BAD}Problem:{BAD:#} {}.", printable(problem))?;
    }
    if !plan.lacking.is_empty() {
        let number = count(plan.lacking.len(), "symbol");
        writeln!(
            out,
            "{BAD}Problem:{BAD:#} Partita lacks {number}, outside the standard API (a vendor's extension):"
        )?;
        plan.lacking.iter().try_for_each(|symbol| writeln!(out, "  {}", printable(symbol)))?;
        writeln!(
            out,
            "The program stops when it loads, or at the first call of one. Build it again without them."
        )?;
    } else if plan.obstacles.is_empty() {
        writeln!(out, "Partita has every symbol that it needs.")?;
    }
    Ok(())
}

fn swap(out: &mut impl Write, path: &Path, plan: &Plan, installation: &Installation) -> io::Result<()> {
    if !plan.obstacles.is_empty() {
        return Ok(());
    }
    let program = if plan.is_for_program { quoted([path]) } else { "PROGRAM".into() };
    writeln!(out, "\n{STRONG}To swap{STRONG:#}")?;
    if plan.is_for_program {
        let option = installation
            .libraries
            .as_deref()
            .map_or(String::new(), |lib| format!(" --libraries {}", quoted([lib])));
        writeln!(out, "  partita run{option} -- {program}\nor by hand:")?;
    }
    let (links, preloads, mut folders) = (plan.links().0, plan.preloads(), plan.folders());
    if !links.is_empty() {
        writeln!(out, "  mkdir -p stand-ins")?;
        folders.push("stand-ins".as_ref());
    }
    for (name, target) in links {
        writeln!(out, "  ln -sf {} {}", quoted([&*target]), quoted([&*Path::new("stand-ins").join(name)]))?;
    }
    let preload =
        if preloads.is_empty() { String::new() } else { format!(" LD_PRELOAD={}", quoted(preloads)) };
    let rest = "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}";
    let rest = if std::env::var_os("LD_LIBRARY_PATH").is_some() { rest } else { "" };
    writeln!(out, "  LD_LIBRARY_PATH={}{rest}{preload} {program}", quoted(folders))
}

/// Paths between colons, as one word for a shell.
fn quoted<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    let word = Vec::from_iter(paths.into_iter().map(|path| printable(path.display()).to_string())).join(":");
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c));
    if is_plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
