//! The ways in which a federate reaches an RTI.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use partita_workloads::model::Format::{self, *};
use partita_workloads::workloads::Feature::{self, *};
use partita_workloads::workloads::Workload;

use crate::Places;
use crate::options::Options;

/// The interface with which the others are compared.
pub const BASELINE: &str = "cpp-2010";
/// The JIT compiler needs this many times the measured time.
const JAVA_WARM_UP: f64 = 12.0;

pub struct Interface {
    pub name: &'static str,
    driver: Driver,
    pub link: Link,
    pub format: Format,
    lacks: &'static [Feature],
    /// If it is OpenRTI's, the interface of Partita's that has the same API.
    pub rival: Option<&'static str>,
}

#[derive(Clone, Copy)]
enum Driver {
    /// A task of this program.
    Task(&'static str),
    /// A file among the drivers.
    Program(&'static str),
    /// The package of an edition's driver.
    Java(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Local,
    Tcp,
    Tls,
    Fedpro,
}

const fn ours(name: &'static str, driver: Driver, format: Format, lacks: &'static [Feature]) -> Interface {
    Interface { name, driver, link: Link::Local, format, lacks, rival: None }
}

const fn openrti(name: &'static str, rival: &'static str, format: Format) -> Interface {
    let lacks = if matches!(format, Ieee2010) { OPENRTI_LACKS.split_at(2).1 } else { OPENRTI_LACKS };
    Interface { link: Link::Tcp, rival: Some(rival), ..ours(name, Driver::Program(name), format, lacks) }
}

/// The first two are in its 1516e API.
const OPENRTI_LACKS: &[Feature] = &[
    Modules,
    Encoders,
    Variants,
    Immediate,
    UpdateRates,
    Directed,
    Regions,
    RegionSets,
    Ownership,
    Saves,
    Mom,
];

#[rustfmt::skip]
pub const INTERFACES: &[Interface] = {
    use Driver::*;
    &[
        ours(BASELINE, Program(BASELINE), Ieee2010, &[Directed]),
        ours("cpp-2025", Program("cpp-2025"), Ieee2025, &[]),
        ours("cpp-2000", Program("cpp-2000"), Ieee2000, &[Modules, Encoders, Immediate, UpdateRates, Directed]),
        ours("cpp-13", Program("cpp-13"), Fed, &[Modules, Encoders, Immediate, UpdateRates, Directed, RegionSets]),
        ours("c", Program("c"), Ieee2025, &[Encoders]),
        ours("rust", Task("rust"), Ieee2025, &[Encoders]),
        ours("java-2010", Java("rti1516e"), Ieee2010, &[Directed]),
        ours("java-2025", Java("rti1516_2025"), Ieee2025, &[]),
        Interface { link: Link::Tcp, ..ours("tcp", Program(BASELINE), Ieee2010, &[Directed, Encoders]) },
        Interface { link: Link::Tls, ..ours("tls", Program("cpp-2025"), Ieee2025, &[Encoders]) },
        Interface { link: Link::Fedpro, ..ours("fedpro", Task("fedpro"), Ieee2025, &[Encoders, Immediate]) },
        openrti("openrti-2010", BASELINE, Ieee2010),
        openrti("openrti-2000", "cpp-2000", Ieee2000),
        openrti("openrti-13", "cpp-13", Fed),
    ]
};

pub fn named(name: &str) -> Result<&'static Interface> {
    INTERFACES.iter().find(|interface| interface.name == name).with_context(|| {
        format!("{name:?} is not among {}", Vec::from_iter(INTERFACES.iter().map(|it| it.name)).join(", "))
    })
}

impl Interface {
    pub fn has(&self, workload: &Workload) -> bool {
        let lacks = |feature| self.lacks.contains(&feature);
        workload.needs.is_none_or(|feature| !(lacks(feature) || (feature == Variants && lacks(Encoders))))
    }

    pub fn is_available(&self, places: &Places, options: &Options) -> bool {
        let is_built = match self.driver {
            Driver::Task(_) => true,
            Driver::Program(name) => places.drivers.join(name).exists(),
            Driver::Java(_) => places.drivers.join("java").exists(),
        };
        is_built && (self.rival.is_none() || options.peer.is_some())
    }

    pub fn is_java(&self) -> bool {
        matches!(self.driver, Driver::Java(_))
    }

    pub fn warm_up(&self, seconds: f64) -> f64 {
        seconds * if self.is_java() { JAVA_WARM_UP } else { 0.25 }
    }

    /// A process for each role. Java has two at most, since each JVM must compile the same code anew.
    pub fn commands(&self, places: &Places, directory: &Path, roles: usize) -> Result<Vec<Command>> {
        let processes = if self.is_java() { roles.min(2) } else { roles };
        let command = |process| {
            let mut command = self.program(places)?;
            command.arg(directory).args((process..roles).step_by(processes).map(|role| role.to_string()));
            Ok(command)
        };
        (0..processes).map(command).collect()
    }

    fn program(&self, places: &Places) -> Result<Command> {
        let (program, arguments) = match self.driver {
            Driver::Task(name) => (env::current_exe()?, vec![name.into()]),
            Driver::Program(name) => (places.drivers.join(name), vec![]),
            Driver::Java(package) => {
                let java =
                    env::var_os("JAVA_HOME").map_or("java".into(), |it| Path::new(&it).join("bin/java"));
                let jar = places.partita.join("share/java/partita.jar");
                let class_path = env::join_paths([jar, places.drivers.join("java")])?;
                let mut library_path = std::ffi::OsString::from("-Djava.library.path=");
                library_path.push(&places.drivers);
                (java, vec![library_path, "-cp".into(), class_path, format!("bench.{package}.Driver").into()])
            }
        };
        let mut command = Command::new(program);
        command.args(arguments).env("PARTITA_CACHE_DIR", places.drivers.join("cache"));
        Ok(command)
    }
}
