//! `partita-conformance`: runs the suite on Partita, or on any vendor's C++ library.

use std::fs::{self, File};
use std::io::{BufWriter, Write, stdout};
use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use partita_conformance::catalogue::{EDITIONS, unreached};
use partita_conformance::drivers::{DRIVERS, Driver, Installation, Program, compile, year};
use partita_conformance::page;
use partita_conformance::report::{self, Run, Tally};
use partita_conformance::runner::{self, Case, Verdict};
use partita_conformance::site::{Link, Target};

/// A conformance suite for any HLA RTI. With no options, it tests the Partita that it was installed with,
/// through every API and on every link.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Groups, field cases, or parts of scenarios' names [default: all]
    filters: Vec<String>,
    /// Test the C++ libraries in this directory, of any vendor. Start that RTI's server first
    #[arg(long, value_name = "DIR")]
    library_dir: Option<PathBuf>,
    /// Connect with this local settings designator, and start no server
    #[arg(long, value_name = "TEXT")]
    settings: Option<String>,
    /// First compile the C++ driver against these headers: the directory that holds RTI/
    #[arg(long, value_name = "DIR", requires = "library_dir")]
    include_dir: Option<PathBuf>,
    /// The APIs to go through, such as cxx-2010 [default: all that are installed]
    #[arg(long = "driver", value_name = "NAME", value_delimiter = ',', value_parser = Driver::named)]
    drivers: Vec<&'static Driver>,
    /// The links to Partita [default: all, but only local for Java]
    #[arg(long = "link", value_name = "LINK", value_delimiter = ',', conflicts_with_all = ["settings", "library_dir"])]
    links: Vec<Link>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many scenarios to play at a time
    #[arg(long, short, value_name = "N", default_value = "4")]
    jobs: NonZero<usize>,
    /// How long a call or a callback may take
    #[arg(long, value_name = "SECONDS", default_value = "20")]
    patience: NonZero<u16>,
    /// Fail unless every service, callback and exception was reached by a scenario that passed
    #[arg(long)]
    coverage: bool,
    /// Print a line for every scenario
    #[arg(long, short)]
    verbose: bool,
    /// List the scenarios with their clauses, and play none
    #[arg(long)]
    list: bool,
    /// Fail if this page is not what the run gives.
    #[arg(long, hide = true)]
    page: Option<PathBuf>,
    /// Rewrite the page instead.
    #[arg(long, hide = true, requires = "page")]
    update: bool,
    /// Be that driver.
    #[arg(long, hide = true, value_parser = Driver::named)]
    drive: Option<&'static Driver>,
    #[arg(long, hide = true)]
    cxx_drivers: Option<PathBuf>,
}

/// Prints a line. A reader that has had enough is no reason to leave processes behind.
macro_rules! say {
    ($($text:tt)*) => { _ = writeln!(stdout(), $($text)*) };
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(options: &Options) -> Result<bool> {
    let mut installation = Installation::around_this_program()?;
    installation.libraries = path::absolute(options.library_dir.as_ref().unwrap_or(&installation.libraries))?;
    installation.cxx_drivers = options.cxx_drivers.clone().unwrap_or(installation.cxx_drivers);
    if let Some(driver) = options.drive {
        let Program::BuiltIn { serve, .. } = driver.program else {
            bail!("{} is another program", driver.name)
        };
        return serve(&installation, driver.edition).map(|()| true);
    }
    let cases = Case::select(&options.filters)?;
    if options.list {
        cases.iter().for_each(|case| say!("{}\t{}", case.name(), case.basis()));
        return Ok(true);
    }

    let drivers = drivers(options, &installation)?;
    let build = tempfile::tempdir()?;
    if let Some(headers) = &options.include_dir {
        let [driver] = drivers[..] else { bail!("headers are of one edition: name its --driver") };
        compile(headers, driver.edition, build.path())?;
        installation.cxx_drivers = build.path().into();
    }
    let create =
        |path: &PathBuf| File::create(path).with_context(|| format!("cannot write {}", path.display()));
    let junit = options.junit.as_ref().map(create).transpose()?;

    let targets = targets(options, &drivers, &installation)?;
    let runs = targets.iter().map(|target| play(options, target, &cases)).collect::<Result<Vec<_>>>()?;
    if let Some(file) = junit {
        report::junit(&runs, BufWriter::new(file))?;
    }
    say!("{}", report::table(&runs).trim_end());
    let covered = !options.coverage || check_coverage(&runs);
    let tally = Tally::of(runs.iter().flat_map(|run| &run.records));
    let fresh = options.page.as_ref().map_or(Ok(true), |page| keep_page(page, &runs, options.update))?;
    say!("{tally}");
    Ok(tally.failed == 0 && covered && fresh)
}

fn keep_page(path: &Path, runs: &[Run], update: bool) -> Result<bool> {
    let old = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let new = page::update(&old, runs)?;
    if update {
        fs::write(path, &new)?;
    } else if new != old {
        say!("{} is stale: run `cargo xtask conformance --update`", path.display());
    }
    Ok(update || new == old)
}

/// Those that were named, which must be available, or else all that are.
fn drivers(options: &Options, installation: &Installation) -> Result<Vec<&'static Driver>> {
    let named = !options.drivers.is_empty();
    let suits = |driver: &&Driver| options.library_dir.is_none() || driver.is_cxx();
    let mut drivers = Vec::new();
    for driver in if named { options.drivers.clone() } else { DRIVERS.iter().filter(suits).collect() } {
        ensure!(suits(&driver), "--library-dir is for the C++ drivers, not {}", driver.name);
        match driver.command(installation) {
            Ok(_) => drivers.push(driver),
            Err(error) if named => return Err(error.context(format!("cannot use {}", driver.name))),
            Err(error) => say!("{} is left out: {error:#}", driver.name),
        }
    }
    Ok(drivers)
}

fn targets(
    options: &Options,
    drivers: &[&'static Driver],
    installation: &Installation,
) -> Result<Vec<Target>> {
    let given = options.settings.is_some() || options.library_dir.is_some();
    let mut targets = Vec::new();
    for &driver in drivers {
        let links = match driver.program {
            _ if given => &[Link::Given],
            // It is slow to start, and reaches the links through the same runtime as the rest.
            Program::Other(_) if options.links.is_empty() => &driver.links[..1],
            _ => driver.links,
        };
        for &link in links.iter().filter(|link| options.links.is_empty() || options.links.contains(link)) {
            targets.push(Target {
                driver,
                link,
                settings: options.settings.clone().unwrap_or_default(),
                installation: installation.clone(),
                patience: Duration::from_secs(options.patience.get().into()),
            });
        }
    }
    ensure!(!targets.is_empty(), "there is nothing to test");
    Ok(targets)
}

fn play(options: &Options, target: &Target, cases: &[Case]) -> Result<Run> {
    let (name, start) = (target.name(), Instant::now());
    let cases = Vec::from_iter(cases.iter().copied().filter(|case| case.applies_to(target)));
    let records = runner::run(target, &cases, options.jobs.get(), |record| {
        if options.verbose || matches!(record.verdict, Verdict::Failed(_)) {
            say!("{}", report::describe(&name, record));
        }
    })?;
    say!("{name}: {} in {:.1} s", Tally::of(&records), start.elapsed().as_secs_f64());
    Ok(Run { target: name, edition: target.driver.edition, records })
}

fn check_coverage(runs: &[Run]) -> bool {
    let mut covered = true;
    for edition in EDITIONS.into_iter().filter(|&edition| runs.iter().any(|run| run.edition == edition)) {
        let records = runs.iter().filter(|run| run.edition == edition).flat_map(|run| &run.records);
        let missing = unreached(edition, &Vec::from_iter(records.map(|record| &record.reached)));
        missing.iter().for_each(|item| say!("not reached in {}: {item}", year(edition)));
        if missing.is_empty() {
            say!("every service, callback and exception of {} was reached", year(edition));
        }
        covered &= missing.is_empty();
    }
    covered
}
