//! `cargo xtask simulate`: long runs of the simulator, and the proof that it catches faults.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::{files, workspace};

/// A wrong line for the core, in place of a right one.
struct Fault {
    name: &'static str,
    file: &'static str,
    right: &'static str,
    wrong: &'static str,
}

const FAULTS: [Fault; 6] = [
    Fault {
        name: "lanes: routes outlast a subscription",
        file: "federation/executive.rs",
        right: "federation.withdraw_routes_for(&request, out);",
        wrong: "",
    },
    Fault {
        name: "time: a time advance request is granted at GALT itself",
        file: "federation/time.rs",
        right: "guarantee <= galt)",
        wrong: "guarantee.time <= galt.time)",
    },
    Fault {
        name: "ownership: an abandoned attribute is not given to the federate that waits for it",
        file: "federation/ownership.rs",
        right: "self.award(handle, &[], out);",
        wrong: "",
    },
    Fault {
        name: "regions: a subscription region that moves is matched only at its old place",
        file: "federation/regions.rs",
        right: "places.extend([old, ranges]);",
        wrong: "places.push(old);",
    },
    Fault {
        name: "save: the messages that came during the save are left out",
        file: "federate/inbox.rs",
        right: "self.suspended.iter().chain(&self.queue)",
        wrong: "self.suspended.iter().take(0).chain(&self.queue)",
    },
    Fault {
        name: "resignation: a federate that leaves is still awaited at synchronization points",
        file: "federation/membership.rs",
        right: "self.leave_points(federate, out);",
        wrong: "",
    },
];

/// A fault must show within this many federations.
const PATIENCE: &str = "2000";

pub fn run(arguments: &[String]) -> Result<()> {
    let run = ["run", "--quiet", "--profile", "simulate", "--package", "partita-simulator", "--"];
    workspace::run(workspace::cargo().args(run).args(arguments))
}

/// Plants each fault in a copy of the sources, and expects the simulator to fail on it.
pub fn plant_faults() -> Result<()> {
    let copy = Path::new("target/planted");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let (head, members) = manifest.split_once("members = [").context("the workspace has no members")?;
    let (_, tail) = members.split_once(']').context("the list of members has no end")?;
    files::write(copy.join("Cargo.toml"), &format!("{head}members = [\"rti-core/simulator\"]{tail}"))?;
    for path in files::walk("rti-core")?.into_iter().chain(["Cargo.lock".into()]) {
        fs::create_dir_all(copy.join(&path).parent().context("a file has a parent")?)?;
        fs::copy(&path, copy.join(&path))?;
    }
    for fault in &FAULTS {
        let (source, path) = (fault.source(Path::new(""))?, copy.join("rti-core/src").join(fault.file));
        fs::write(&path, source.replace(fault.right, fault.wrong))?;
        let mut cargo = workspace::cargo();
        let run = cargo.current_dir(copy).args(["run", "--quiet", "--", "--count", PATIENCE]).output()?;
        fs::write(&path, source)?;
        let log = String::from_utf8_lossy(&run.stderr);
        let seed = log.lines().find_map(|line| line.strip_prefix("seed ")?.split(' ').next());
        let seed = seed.with_context(|| format!("not caught: {}\n{log}", fault.name))?;
        let complaint = log.lines().skip_while(|line| !line.contains("panicked")).nth(1).unwrap_or_default();
        println!("{}\n  caught at seed {seed}: {complaint}", fault.name);
    }
    Ok(())
}

impl Fault {
    fn source(&self, root: &Path) -> Result<String> {
        let source = fs::read_to_string(root.join("rti-core/src").join(self.file))?;
        ensure!(source.matches(self.right).count() == 1, "{} must have `{}` once", self.file, self.right);
        Ok(source)
    }
}

#[test]
fn every_fault_has_its_place() {
    FAULTS.iter().for_each(|fault| drop(fault.source(Path::new("..")).unwrap()));
}
