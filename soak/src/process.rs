//! The processes of a trial, none of which outlives it.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal};

/// Long enough that only a fault reaches it.
const PATIENCE: Duration = Duration::from_secs(60);

static HAS_MOVED: AtomicBool = AtomicBool::new(false);

/// Ends a trial that hangs in a call.
pub fn start_watchdog() {
    thread::spawn(|| {
        loop {
            thread::sleep(2 * PATIENCE);
            if !HAS_MOVED.swap(false, Ordering::Relaxed) {
                eprintln!("Error: the trial hangs");
                std::process::exit(1);
            }
        }
    });
}

pub fn note_progress() {
    HAS_MOVED.store(true, Ordering::Relaxed);
}

/// Tries until the condition holds.
pub fn until(what: &str, mut holds: impl FnMut() -> Result<bool>) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while !holds().with_context(|| format!("while waiting until {what}"))? {
        ensure!(Instant::now() < deadline, "waited in vain until {what}");
        note_progress();
        thread::sleep(Duration::from_micros(500));
    }
    Ok(())
}

/// Killed when dropped.
pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let bind = || Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: the child makes one system call.
        let mut child = unsafe { command.pre_exec(bind) }
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command:?}"))?;
        Ok(Self { output: BufReader::new(child.stdout.take().context("it has no output")?), child })
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn read_line(&mut self) -> Result<String> {
        Ok((&mut self.output).lines().next().context("a process ended before it was ready")??)
    }

    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(rustix::process::kill_process(self.id(), signal)?)
    }

    pub fn check_alive(&mut self) -> Result<()> {
        let status = self.child.try_wait()?;
        ensure!(status.is_none(), "a process ended by itself: {status:?}");
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// `partita serve`, from beside this program.
pub struct Server {
    pub process: Process,
    /// `local`, and TCP.
    pub addresses: [String; 2],
}

impl Server {
    pub fn start() -> Result<Self> {
        Self::start_with(&[])
    }

    pub fn start_with(options: &[&str]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?.with_file_name("partita"));
        let mut process = Process::start(
            command.args(["serve", "--listen", "127.0.0.1:0", "--log", "error"]).args(options),
        )?;
        let banner = process.read_line()?;
        let tcp = banner.split_whitespace().find(|word| word.starts_with("tcp://"));
        let tcp = tcp
            .filter(|_| banner.contains("local"))
            .with_context(|| format!("the server said {banner:?}"))?;
        Ok(Self { addresses: ["local".into(), tcp.into()], process })
    }
}
