//! An RTI under test, with the driver processes that reach it.

mod process;
mod seat;
mod server;

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use process::Process;
pub use seat::Seat;
use server::Server;
use tempfile::TempDir;

use crate::drivers::{Driver, Installation};

/// How federates reach the RTI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Link {
    /// Shared memory, to a server of the suite's own
    Local,
    /// TCP, to a server of the suite's own
    Tcp,
    /// No server: a scenario's federates are threads of one process
    Inproc,
    /// The Federate Protocol over TCP, to a server of the suite's own
    Fedpro,
    /// Whatever the user's settings reach.
    #[value(skip)]
    Given,
}

/// What scenarios are played on.
#[derive(Clone)]
pub struct Target {
    pub driver: &'static Driver,
    pub link: Link,
    /// The local settings designator, under [`Link::Given`].
    pub settings: String,
    pub installation: Installation,
    /// How long a call or a callback may take.
    pub patience: Duration,
}

impl Target {
    pub fn name(&self) -> String {
        match clap::ValueEnum::to_possible_value(&self.link) {
            Some(link) => format!("{}/{}", self.driver.name, link.get_name()),
            None => self.driver.name.into(),
        }
    }

    pub fn has_server(&self) -> bool {
        !matches!(self.link, Link::Inproc | Link::Given)
    }
}

pub struct Site {
    pub target: Target,
    idle: Mutex<Vec<Arc<Process>>>,
    server: Mutex<Option<Server>>,
    directory: TempDir,
}

impl Site {
    pub fn open(target: Target) -> Result<Arc<Self>> {
        let directory = tempfile::tempdir()?;
        let site = Self { target, idle: Mutex::default(), server: Mutex::default(), directory };
        if site.target.has_server() {
            site.start_server()?;
        }
        Ok(Arc::new(site))
    }

    pub fn settings(&self) -> String {
        match self.target.link {
            Link::Local => "local".into(),
            Link::Inproc => "inproc".into(),
            Link::Given => self.target.settings.clone(),
            // With the server stopped, a port on which nothing can listen.
            Link::Tcp => self.server.lock().as_ref().map_or("tcp://127.0.0.1:0".into(), Server::address),
            Link::Fedpro => self.server.lock().as_ref().map_or("127.0.0.1:0".into(), Server::fedpro_address),
        }
    }

    pub fn save_directory(&self) -> PathBuf {
        self.directory.path().join("saves")
    }

    pub fn start_server(&self) -> Result<()> {
        let mut command = Command::new(self.target.installation.server());
        self.isolate(&mut command);
        *self.server.lock() = Some(Server::start(command)?);
        Ok(())
    }

    pub fn stop_server(&self) {
        *self.server.lock() = None;
    }

    fn start_driver(
        &self,
        driver: &Driver,
        environment: &[(&str, &str)],
        usual: bool,
    ) -> Result<Arc<Process>> {
        let mut command = driver.command(&self.target.installation)?;
        if self.target.link != Link::Given {
            self.isolate(&mut command);
        }
        // HLA 1.3 has no other way to be given settings.
        if driver.edition == partita::Edition::Hla13 {
            command.env("PARTITA_ADDRESS", self.settings());
        }
        command.envs(environment.iter().copied());
        Process::start(command, usual).map(Arc::new)
    }

    /// Keeps the user's settings, server and saves out of the run.
    fn isolate(&self, command: &mut Command) {
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PARTITA_"))
        {
            command.env_remove(name);
        }
        command.env("PARTITA_RUNTIME_DIR", self.directory.path().join("run"));
        command.env("PARTITA_CACHE_DIR", self.directory.path().join("cache"));
        command.env("PARTITA_REPORT_DIR", self.directory.path().join("reports"));
        command.env("PARTITA_SAVE_DIR", self.save_directory());
    }
}

/// The processes that one scenario uses. They end with it, unless they are released.
pub struct Lease {
    processes: RefCell<Vec<Arc<Process>>>,
    site: Arc<Site>,
}

impl Lease {
    pub fn new(site: Arc<Site>) -> Self {
        Self { site, processes: RefCell::default() }
    }

    /// Makes an ambassador.
    pub fn seat(&self, driver: &Driver, environment: &[(&str, &str)]) -> Result<Seat> {
        let mut processes = self.processes.borrow_mut();
        if processes.is_empty() || self.site.target.link != Link::Inproc {
            let usual = environment.is_empty() && driver.name == self.site.target.driver.name;
            let idle = if usual { self.site.idle.lock().pop() } else { None };
            processes.push(idle.map_or_else(|| self.site.start_driver(driver, environment, usual), Ok)?);
        }
        Seat::take(processes[processes.len() - 1].clone(), self.site.target.patience)
    }

    /// Hands the processes that hold no ambassador to later scenarios.
    pub fn release(&self) {
        let reusable = self.processes.take().into_iter().filter(|process| process.recycle());
        self.site.idle.lock().extend(reusable);
    }

    pub fn output(&self) -> String {
        self.processes.borrow().iter().map(|process| process.output()).collect()
    }
}
