//! Plays seeded random federations on the production core, while checkers that share no code with
//! it watch its promises. A failure prints its seed, and `--seed N --trace` plays that one again.

mod callbacks;
mod calls;
mod choose;
mod fom;
mod play;
mod view;
mod world;

use std::collections::HashMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::Parser;
use partita_core::protocol::{Call, Callback};
use strum::VariantNames;

/// A federation takes milliseconds.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// The first federation's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many federations to play
    #[arg(long, default_value_t = 100_000)]
    count: u64,
    /// Play only one, and print every call and callback
    #[arg(long)]
    trace: bool,
    /// Print how often each service succeeded and each callback was delivered
    #[arg(long)]
    counts: bool,
}

#[derive(Default)]
pub struct Counts {
    calls: u64,
    lane_messages: u64,
    successes: HashMap<&'static str, u64>,
    deliveries: HashMap<&'static str, u64>,
}

impl Counts {
    fn succeeded(&mut self, call: &Call) {
        *self.successes.entry(call.name()).or_default() += 1;
    }

    fn delivered(&mut self, callback: &Callback) {
        *self.deliveries.entry(callback.name()).or_default() += 1;
    }

    fn successes(&self, service: &str) -> u64 {
        self.successes.get(service).copied().unwrap_or(0)
    }

    /// Every service and callback, with its count.
    fn rows(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let callbacks =
            Callback::VARIANTS.iter().map(|&name| (name, self.deliveries.get(name).copied().unwrap_or(0)));
        Call::VARIANTS
            .iter()
            .filter(|name| !Call::is_only_in_hla13(name))
            .map(|&name| (name, self.successes(name)))
            .chain(callbacks)
            .chain([("(a message on a lane)", self.lane_messages)])
    }
}

/// Returns the seed of the first federation that fails.
fn simulate(seeds: Range<u64>, traces: bool) -> Result<Counts, u64> {
    let mut counts = Counts::default();
    let (progress, watched) = mpsc::channel();
    thread::spawn(move || watch(&watched));
    for seed in seeds {
        progress.send(seed).expect("the watcher outlives the run");
        let mut world = world::World::new(seed, &mut counts, traces);
        panic::catch_unwind(AssertUnwindSafe(|| world.play())).or(Err(seed))?;
        counts.calls += u64::from(world.calls);
    }
    Ok(counts)
}

/// A federation that never ends is a failure too.
fn watch(seeds: &Receiver<u64>) {
    let mut playing = 0;
    loop {
        match seeds.recv_timeout(PATIENCE) {
            Ok(seed) => playing = seed,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                eprintln!("seed {playing} failed to end within {PATIENCE:?}");
                process::exit(1);
            }
        }
    }
}

fn main() -> ExitCode {
    let Arguments { seed, count, trace, counts: prints_counts } = Arguments::parse();
    let count = if trace { 1 } else { count };
    match simulate(seed..seed.saturating_add(count), trace) {
        Ok(counts) => {
            counts.rows().filter(|_| prints_counts).for_each(|(name, count)| println!("{count:>12} {name}"));
            let (rarest, least) = counts.rows().min_by_key(|&(_, count)| count).unwrap_or_default();
            println!(
                "{count} federations passed, with {} calls; {rarest} was rarest, {least} times",
                counts.calls
            );
            ExitCode::SUCCESS
        }
        Err(seed) => {
            eprintln!("seed {seed} failed; see it with: cargo xtask simulate --seed {seed} --trace");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn random_federations_keep_the_promises_and_reach_every_service_and_callback() {
    let counts = simulate(0..400, false).unwrap_or_else(|seed| panic!("seed {seed} failed"));
    let missing: Vec<_> = counts.rows().filter(|&(_, count)| count == 0).collect();
    assert_eq!(missing, []);
}
