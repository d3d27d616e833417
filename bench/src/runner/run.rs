//! One workload, at one size, through one interface.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use partita_workloads::Plan;
use partita_workloads::model::Format;
use partita_workloads::workloads::{MOST_ROLES, Source, Workload};

use crate::Places;
use crate::interfaces::Interface;
use crate::options::Options;
use crate::results::Figure;
use crate::server::{Process, Server};

const POLLING: Duration = Duration::from_millis(20);
const PATIENCE_SECONDS: f64 = 60.0;
/// OpenRTI's declarations take effect some time after the call.
const OPENRTI_SETTLING_SECONDS: f64 = 0.05;

/// The first figure is the headline. There are none if the workload's model is not here.
pub fn run(
    places: &Places,
    options: &Options,
    workload: &Workload,
    size: usize,
    interface: &Interface,
) -> Result<Option<Vec<Figure>>> {
    let roles = (workload.roles)(size);
    ensure!(roles <= MOST_ROLES, "there may be {MOST_ROLES} federates at most");
    let scratch = tempfile::tempdir()?;
    let directory = scratch.path();
    let modules = match ((workload.model)(size), &places.models) {
        (Source::Generated(model), _) => {
            let path =
                directory.join(if interface.format == Format::Fed { "bench.fed" } else { "bench.xml" });
            fs::write(&path, model.write(interface.format))?;
            vec![path]
        }
        (Source::Published(set), Some(models)) => published(models, set(interface.format))?,
        (Source::Published(_), None) => return Ok(None),
    };

    let peer = options.peer.as_ref().filter(|_| interface.rival.is_some());
    let server = match peer {
        Some(prefix) => Server::openrti(prefix)?,
        None => Server::partita(&places.partita, interface.link, directory)?,
    };
    // Before 1516e there is no connect service, and OpenRTI takes the address from the federation's name.
    let is_addressed = peer.is_some() && interface.format < Format::Ieee2010;
    Plan {
        workload: workload.name.to_owned(),
        size,
        roles,
        address: server.address.clone(),
        federation: if is_addressed { format!("{}/bench", server.address) } else { "bench".to_owned() },
        modules,
        format: interface.format,
        server: server.process.0.id(),
        seconds: options.seconds,
        warm_up: interface.warm_up(options.seconds),
        settling: if peer.is_some() { OPENRTI_SETTLING_SECONDS } else { 0.0 },
        resigns: peer.is_none(),
    }
    .write(directory)?;

    let [output, errors] = ["output", "errors"].map(|name| directory.join(name));
    let append = |path| File::options().create(true).append(true).open(path);
    let mut federates = Vec::new();
    for mut command in interface.commands(places, directory, roles)? {
        server.prepare(&mut command, interface.link, directory);
        federates.push(Process::start(command.stdout(append(&output)?).stderr(append(&errors)?))?);
    }
    wait(federates, PATIENCE_SECONDS + 50.0 * options.seconds).with_context(|| {
        let errors = fs::read_to_string(&errors).unwrap_or_default();
        Vec::from_iter(errors.lines().take(5)).join("\n")
    })?;

    let mut figures: Vec<Figure> = Vec::new();
    for line in fs::read_to_string(output)?.lines() {
        let figure = Figure::parse(&format!("{} {} {size} {line}", workload.name, interface.name))?;
        match figures.iter_mut().find(|other| other.name == figure.name) {
            Some(other) if figure.speed() > other.speed() => *other = figure,
            Some(_) => {}
            None => figures.push(figure),
        }
    }
    ensure!(!figures.is_empty(), "it gave no figure");
    Ok(Some(figures))
}

/// A set's modules, from the reference data's manifest.
fn published(models: &Path, set: &str) -> Result<Vec<PathBuf>> {
    let manifest = fs::read_to_string(models.join("manifest.tsv"))?;
    let row =
        manifest.lines().find_map(|line| line.strip_prefix(set)?.strip_prefix('\t')?.split('\t').next());
    Ok(row
        .with_context(|| format!("there is no model {set}"))?
        .split(',')
        .map(|it| models.join(it))
        .collect())
}

/// It counts polls and not the time, so that a suspended run can go on.
fn wait(mut federates: Vec<Process>, seconds: f64) -> Result<()> {
    for _ in 0..(seconds / POLLING.as_secs_f64()) as u64 {
        thread::sleep(POLLING);
        for index in (0..federates.len()).rev() {
            if let Some(status) = federates[index].0.try_wait()? {
                ensure!(status.success(), "a federate ended with {status}");
                federates.swap_remove(index);
            }
        }
        if federates.is_empty() {
            return Ok(());
        }
    }
    bail!("it did not end within {seconds} s")
}
