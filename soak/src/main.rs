//! The trials of docs/reliability.md. Each starts servers of its own, in a temporary directory, and on
//! loopback or in network namespaces of its own.

mod endurance;
mod gauge;
mod hosts;
mod kills;
mod pause;
mod player;
mod pressure;
mod process;
mod server_kills;
mod victim;

use std::env;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser};

#[derive(Parser)]
#[command(about)]
enum Trial {
    /// Run 8 hosts through loss, delay, a 20-second partition, cuts and a host that vanishes
    Hosts(Plan),
    /// Flood a federate that never evokes, flood two with each other, and send 256 MiB, under a memory cap
    Pressure(Plan),
    #[command(hide = true)]
    Host { number: usize, address: String },
    /// Kill 1,000 federates at random moments
    Kills(Plan),
    /// Stop a federate on each link for 5 minutes
    Pause(Plan),
    /// Kill the server 100 times while it saves
    ServerKills(Plan),
    /// Call all services for 30 minutes, with joins and resignations throughout
    Endurance(Plan),
    #[command(hide = true)]
    Victim(victim::Orders),
}

#[derive(Args)]
struct Plan {
    /// Take seconds, and leave times and memory unjudged
    #[arg(long)]
    quick: bool,
    /// Decides the random choices, though not how the processes interleave
    #[arg(long, default_value_t = 1516)]
    seed: u64,
    /// Milliseconds to rest after each kill, and after each 20 calls
    #[arg(long, default_value_t = 0)]
    rest: u64,
}

impl Plan {
    fn size(&self, quick: u32, full: u32) -> u32 {
        if self.quick { quick } else { full }
    }

    fn rest(&self) {
        std::thread::sleep(Duration::from_millis(self.rest));
    }
}

fn main() -> Result<()> {
    let (run, plan): (fn(&Plan) -> Result<()>, _) = match Trial::parse() {
        Trial::Host { number, address } => return hosts::federate::run(number, &address),
        Trial::Hosts(plan) => (hosts::run, plan),
        Trial::Pressure(plan) => (pressure::run, plan),
        Trial::Victim(orders) => return victim::run(&orders),
        Trial::Kills(plan) => (kills::run, plan),
        Trial::Pause(plan) => (pause::run, plan),
        Trial::ServerKills(plan) => (server_kills::run, plan),
        Trial::Endurance(plan) => (endurance::run, plan),
    };
    let directory = tempfile::tempdir()?;
    // SAFETY: the program has one thread so far.
    unsafe {
        env::remove_var("PARTITA_ADDRESS");
        for name in ["PARTITA_RUNTIME_DIR", "PARTITA_SAVE_DIR", "PARTITA_REPORT_DIR"] {
            env::set_var(name, directory.path());
        }
    }
    process::start_watchdog();
    run(&plan)
}
