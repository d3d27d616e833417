//! Where a scenario is played: a federation of its own, and the federates in it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use super::*;
use crate::drivers::Driver;
use crate::site::{Lease, Link, Site};

const TEST_FOM: &str = include_str!("../../fom/Exercise.xml");

pub struct Stage {
    site: Arc<Site>,
    federation: String,
    directory: TempDir,
    created: Cell<bool>,
    /// The switches that the test FOM was last asked to have on.
    switches: RefCell<Vec<String>>,
    cast: Rc<Cast>,
    lease: Lease,
}

pub(super) struct Cast {
    pub edition: Edition,
    pub lenient: bool,
    /// The time implementation of the federation that was created last.
    pub time_implementation: RefCell<String>,
    pub federates: RefCell<Vec<Federate>>,
    pub reached: RefCell<Reached>,
}

/// What a scenario exercised.
#[derive(Clone, Debug, Default)]
pub struct Reached {
    /// Those that succeeded.
    pub services: BTreeSet<&'static str>,
    pub callbacks: BTreeSet<&'static str>,
    /// Services, with an exception that they raised.
    pub exceptions: BTreeSet<(&'static str, String)>,
}

impl Reached {
    pub(super) fn note(&mut self, request: &Request, outcome: &Outcome) {
        let Some(service) = request.service() else { return };
        match outcome {
            Outcome::Raised(exception) => self.exceptions.insert((service, exception.name.clone())),
            _ => self.services.insert(service),
        };
    }
}

impl Stage {
    pub fn new(site: Arc<Site>) -> std::io::Result<Self> {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let federation =
            format!("exercise-{}-{}", std::process::id(), SERIAL.fetch_add(1, Ordering::Relaxed));
        let directory = tempfile::tempdir()?;
        let (edition, lenient) = (site.target.driver.edition, site.target.link == Link::Given);
        let cast = Rc::new(Cast {
            edition,
            lenient,
            time_implementation: RefCell::default(),
            federates: RefCell::default(),
            reached: RefCell::default(),
        });
        let lease = Lease::new(site.clone());
        Ok(Self {
            site,
            lease,
            federation,
            directory,
            created: Cell::new(false),
            switches: RefCell::default(),
            cast,
        })
    }

    /// A federation name that is this scenario's alone. Other scenarios' federations may exist beside it.
    pub fn federation(&self) -> &str {
        &self.federation
    }

    /// The edition of the API under test.
    pub fn edition(&self) -> Edition {
        self.site.target.driver.edition
    }

    /// The local settings designator that reaches the RTI under test.
    pub fn settings(&self) -> String {
        self.site.settings()
    }

    /// A directory that is this scenario's alone.
    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    /// A federate that has an ambassador, and has not connected.
    #[track_caller]
    pub fn unconnected(&self, name: &str) -> Federate {
        self.unconnected_with(name, &[])
    }

    /// The same, in a new process with these environment variables. Needs [`Need::OwnProcess`].
    #[track_caller]
    pub fn unconnected_with(&self, name: &str, environment: &[(&str, &str)]) -> Federate {
        self.seat(name, self.site.target.driver, environment)
    }

    /// A joined federate of any edition, through the same kind of API.
    #[track_caller]
    pub fn joined_as(&self, name: &str, edition: Edition) -> Federate {
        let target = &self.site.target;
        let Some(driver) = target.driver.sibling(edition) else { skip("the API has only one edition") };
        if edition != self.edition() && target.link == Link::Inproc {
            skip("it needs a process for each federate");
        }
        if let Err(error) = driver.command(&target.installation) {
            skip(error.to_string());
        }
        let federate = self.seat(name, driver, &[]);
        federate.connect(&self.settings(), false);
        self.join(&federate);
        federate
    }

    #[track_caller]
    fn seat(&self, name: &str, driver: &Driver, environment: &[(&str, &str)]) -> Federate {
        let seat = match self.lease.seat(driver, environment) {
            Ok(seat) => seat,
            Err(error) => panic!("{name}: {error:#}"),
        };
        let federate = Federate::new(name, seat, driver.edition, self.site.target.patience, &self.cast);
        self.cast.federates.borrow_mut().push(federate.clone());
        federate
    }

    /// A federate that has connected with `HLA_EVOKED`.
    #[track_caller]
    pub fn connected(&self, name: &str) -> Federate {
        let federate = self.unconnected(name);
        federate.connect(&self.settings(), false);
        federate
    }

    /// A federate that has connected with `HLA_EVOKED` and joined.
    #[track_caller]
    pub fn joined(&self, name: &str) -> Federate {
        let federate = self.connected(name);
        self.join(&federate);
        federate
    }

    /// A federate that has connected with `HLA_IMMEDIATE` and joined.
    #[track_caller]
    pub fn joined_immediate(&self, name: &str) -> Federate {
        let federate = self.unconnected(name);
        federate.connect(&self.settings(), true);
        self.join(&federate);
        federate
    }

    /// Joined federates named `a`, `b`, `c` and so on.
    #[track_caller]
    pub fn federates<const N: usize>(&self) -> [Federate; N] {
        let first = self.cast.federates.borrow().len();
        std::array::from_fn(|index| self.joined(&char::from(b'a' + (first + index) as u8).to_string()))
    }

    /// Joins a connected federate under its name, with the type `tester`. Unless [`Self::create`] came
    /// first, the first to join creates the federation, from the test FOM and with `HLAinteger64Time`.
    #[track_caller]
    pub fn join(&self, federate: &Federate) -> FederateHandle {
        if !self.created.replace(true) {
            federate.create_federation_execution(self.federation(), [self.fom()], None, Timeline::INTEGER);
        }
        let handle = federate.join_federation_execution(federate.name(), "tester", self.federation(), []);
        // HLA 1.3 takes no switch from the FOM.
        if federate.edition() == Edition::Hla13 {
            use Switch::*;
            for switch in [
                ObjectClassRelevanceAdvisory,
                AttributeRelevanceAdvisory,
                AttributeScopeAdvisory,
                InteractionRelevanceAdvisory,
            ] {
                let is_on =
                    self.switches.borrow().iter().any(|on| on.eq_ignore_ascii_case(&format!("{switch:?}")));
                federate.set_switch(switch, is_on);
            }
        }
        handle
    }

    /// Creates the federation from other modules or with another time implementation.
    #[track_caller]
    pub fn create(&self, modules: impl Into<Vec<Module>>, time_implementation: &str) {
        let creator = self.connected("creator");
        creator.create_federation_execution(self.federation(), modules.into(), None, time_implementation);
        self.cast.federates.borrow_mut().pop();
        creator.disconnect();
        creator.drop_ambassador();
        self.created.set(true);
    }

    /// The test FOM, `fom/Exercise.xml`. All of its switches are off.
    pub fn fom(&self) -> Module {
        self.file("Exercise.xml", TEST_FOM)
    }

    /// The test FOM with some switches on, named as in the file.
    #[track_caller]
    pub fn fom_with(&self, switches: &[&str]) -> Module {
        self.switches.replace(switches.iter().map(|switch| switch.to_string()).collect());
        let mut text = TEST_FOM.to_owned();
        for switch in switches {
            let off = format!("<{switch} isEnabled=\"false\"");
            assert!(text.contains(&off), "the test FOM has no switch {switch}");
            text = text.replace(&off, &format!("<{switch} isEnabled=\"true\""));
        }
        self.file("ExerciseWithSwitches.xml", text)
    }

    /// Writes a 2010 module whose `objectModel` element holds these tables.
    pub fn module(&self, name: &str, tables: &str) -> Module {
        let text = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <objectModel xmlns=\"http://standards.ieee.org/IEEE1516-2010\">\n\
             <modelIdentification><name>{name}</name><type>FOM</type></modelIdentification>\n\
             {tables}\n</objectModel>\n"
        );
        self.file(&format!("{name}.xml"), text)
    }

    /// Writes a module byte for byte.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> Module {
        let path = self.directory().join(name);
        std::fs::write(&path, content).expect("the scenario's directory is writable");
        module(path.to_string_lossy())
    }

    /// Returns once the RTI has had all that any federate sent. No callback is evoked.
    #[track_caller]
    pub fn settle(&self) {
        self.cast.federates.borrow().iter().for_each(Federate::round_trip);
    }

    /// Kills the server, and with it the federation. Needs [`Need::OwnServer`].
    pub fn stop_server(&self) {
        self.site.stop_server();
        self.created.set(false);
    }

    /// Kills the server and starts another, which finds its saves. Needs [`Need::OwnServer`].
    #[track_caller]
    pub fn restart_server(&self) {
        self.stop_server();
        if let Err(error) = self.site.start_server() {
            panic!("{error:#}");
        }
    }

    /// Where the server keeps its saves.
    pub fn save_directory(&self) -> std::path::PathBuf {
        self.site.save_directory()
    }

    /// Has every federate leave, after a scenario that passed.
    pub fn clear(&self) {
        self.cast.federates.borrow().iter().for_each(|federate| federate.leave(self.federation()));
        self.lease.release();
    }

    /// What the drivers' processes have printed.
    pub fn output(&self) -> String {
        self.lease.output()
    }

    pub fn reached(&self) -> Reached {
        self.cast.reached.take()
    }
}
