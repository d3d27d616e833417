//! Eight hosts keep time together over a network that loses, delays, splits and cuts. Then one vanishes, and the
//! process of another is killed.

pub mod federate;
mod network;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Result, bail, ensure};
use network::{LOSS_PER_MILLE, PORT, SERVER_V4, SERVER_V6};
use rustix::process::Signal;

use crate::Plan;
use crate::process::{Process, note_progress, until};

const HOSTS: usize = 8;
const ON_IPV6: [usize; 3] = [2, 4, 7];
const BEHIND_NAT: [usize; 5] = [3, 4, 5, 6, 8];
const WITHOUT_UDP: [usize; 1] = [5];
const WITH_TLS: [usize; 2] = [6, 7];
const SPLIT_OFF: [usize; 4] = [1, 4, 5, 6];
/// The host that vanishes, and the one whose process is killed.
const LEAVERS: [usize; 2] = [8, 3];

struct Host {
    number: usize,
    process: Process,
    log: PathBuf,
}

/// What a host last reported.
#[derive(Default)]
struct Report {
    time: u64,
    chats: u64,
    objects: u64,
}

impl Host {
    fn start(number: usize, directory: &Path) -> Result<Host> {
        let scheme = if WITH_TLS.contains(&number) { "tls://" } else { "" };
        let server = if ON_IPV6.contains(&number) { format!("[{SERVER_V6}]") } else { SERVER_V4.to_owned() };
        let (log, mut command) =
            (directory.join(format!("{number}.log")), network::command_on(&format!("host{number}")));
        command.arg(env::current_exe()?).args([
            "host",
            &number.to_string(),
            &format!("{scheme}{server}:{PORT}"),
        ]);
        command.env("PARTITA_TLS_CA", directory.join("cert.pem")).stderr(File::create(&log)?);
        Ok(Host { number, process: Process::start(&mut command)?, log })
    }

    fn last_line(&self) -> Result<String> {
        let log = fs::read_to_string(&self.log)?;
        let whole = log.rsplit_once('\n').map_or("", |(whole, _)| whole);
        Ok(whole
            .lines()
            .find(|line| !line.starts_with("step "))
            .or(whole.lines().last())
            .unwrap_or("")
            .to_owned())
    }

    fn report(&mut self) -> Result<Report> {
        let line = self.last_line()?;
        match Vec::from_iter(line.split_whitespace())[..] {
            ["step", time, chats, objects] => {
                self.process.check_alive()?;
                Ok(Report { time: time.parse()?, chats: chats.parse()?, objects: objects.parse()? })
            }
            [] => self.process.check_alive().map(|()| Report::default()),
            _ => bail!("host {}: {line}", self.number),
        }
    }
}

/// Waits until the condition holds for every host.
fn all(hosts: &mut [Host], what: &str, holds: impl Fn(&Report) -> bool) -> Result<()> {
    until(what, || {
        thread::sleep(Duration::from_millis(25));
        hosts.iter_mut().try_fold(true, |all, host| Ok(holds(&host.report()?) && all))
    })
}

fn advance(hosts: &mut [Host], steps: u32) -> Result<()> {
    // A step at a time, since each has a deadline.
    let start = hosts[0].report()?.time + 1;
    (start..=start + u64::from(steps)).try_for_each(|time| all(hosts, "time advances", |it| it.time >= time))
}

pub fn run(plan: &Plan) -> Result<()> {
    network::isolate()?;
    network::build(HOSTS, &BEHIND_NAT, &WITHOUT_UDP, plan.seed)?;
    let directory = partita::server::runtime_directory();
    let seconds = |quick, full| Duration::from_secs(plan.size(quick, full).into());
    // The partition outlasts keep-alive, so the connections really break.
    let (keep_alive, partition, window) = (seconds(3, 6), seconds(4, 20), seconds(9, 30));
    let _server = start_server(&directory, keep_alive, window)?;
    let count_in_log = |words: &[&str]| -> Result<usize> {
        let log = fs::read_to_string(directory.join("server.log"))?;
        Ok(log.lines().filter(|line| words.iter().all(|word| line.contains(word))).count())
    };
    let resumptions = |number: usize| count_in_log(&[" resumed federate=", &format!("host{number}")]);
    let steps = plan.size(4, 100);

    let mut hosts = (1..=HOSTS).map(|number| Host::start(number, &directory)).collect::<Result<Vec<_>>>()?;
    advance(&mut hosts, steps)?;
    LOSS_PER_MILLE.store(20, Ordering::Relaxed);
    advance(&mut hosts, steps)?;

    network::partition(&SPLIT_OFF)?;
    thread::sleep(partition);
    note_progress();
    network::partition(&[])?;
    let healed = Instant::now();
    advance(&mut hosts, 1)?;
    println!("time advanced {:.1?} after a partition of {partition:?} had ended", healed.elapsed());
    advance(&mut hosts, steps)?;
    for number in SPLIT_OFF {
        ensure!(resumptions(number)? > 0, "the partition did not break the connection of host {number}");
    }

    // At a host's end, and then everyone's at the server's.
    for number in [2, 7, 0] {
        let witness = number.max(1);
        let before = resumptions(witness)?;
        network::cut(number)?;
        until("a cut connection is resumed", || Ok(resumptions(witness)? > before))?;
        advance(&mut hosts, steps / 2)?;
    }
    for host in &mut hosts {
        let (number, Report { time, chats, .. }, datagrams) =
            (host.number, host.report()?, network::datagrams(host.number)?);
        println!(
            "host {number}: {time} steps, {} resumptions, {chats} best-effort messages, datagrams out and in {datagrams:?}",
            resumptions(number)?
        );
        let has_udp = !WITH_TLS.contains(&number) && !WITHOUT_UDP.contains(&number);
        ensure!(chats > 0 && datagrams.iter().all(|&count| (count > 0) == has_udp), "it used the wrong way");
    }

    LOSS_PER_MILLE.store(0, Ordering::Relaxed);
    advance(&mut hosts, 1)?;
    let vanished = hosts.remove(LEAVERS[0] - 1);
    network::partition(&[vanished.number])?;
    let taken = await_resignation(&mut hosts)?;
    println!(
        "a host that vanished was resigned after {taken:.1?}; the stated time is {:?}",
        keep_alive + window
    );
    ensure!(plan.quick || taken <= keep_alive + window + Duration::from_secs(1), "that is too late");
    ensure!(
        count_in_log(&["lost a federate", "host8", "not resumed within the window"])? == 1,
        "but not for that"
    );
    until("it is told", || Ok(vanished.last_line()?.contains("not resumed within the window")))?;

    hosts.remove(LEAVERS[1] - 1).process.signal(Signal::KILL)?;
    println!(
        "a process that was killed behind NAT was resigned after {:.1?}",
        await_resignation(&mut hosts)?
    );
    ensure!(
        count_in_log(&["lost a federate", "host3", "reason=\"the connection was closed\""])? == 1,
        "not at once"
    );
    advance(&mut hosts, steps)
}

/// How long it takes until the hosts know of no object but their own.
fn await_resignation(hosts: &mut [Host]) -> Result<Duration> {
    let (start, count) = (Instant::now(), hosts.len() as u64);
    all(hosts, "a federate is resigned", |report| report.objects == count).map(|()| start.elapsed())
}

fn start_server(directory: &Path, keep_alive: Duration, window: Duration) -> Result<Process> {
    let issued = rcgen::generate_simple_self_signed([SERVER_V4.into(), SERVER_V6.into()])?;
    fs::write(directory.join("cert.pem"), issued.cert.pem())?;
    fs::write(directory.join("key.pem"), issued.signing_key.serialize_pem())?;
    let options = format!(
        "serve --listen [::]:{PORT} --trusted-network --no-local --tls-cert cert.pem --tls-key key.pem --log info \
         --keep-alive {} --resume-window {}",
        keep_alive.as_secs(),
        window.as_secs()
    );
    let mut command = network::command_on("host0");
    command.env("NO_COLOR", "1");
    command.arg(env::current_exe()?.with_file_name("partita")).args(options.split_whitespace());
    let mut server =
        Process::start(command.current_dir(directory).stderr(File::create(directory.join("server.log"))?))?;
    server.read_line().map(|_| server)
}
