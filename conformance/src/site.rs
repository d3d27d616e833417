//! An RTI under test, with the driver processes that reach it.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use partita_core::protocol::Edition;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, PidfdFlags, Signal, kill_process, pidfd_open};
use tempfile::TempDir;

use crate::protocol::{Event, Request};

pub struct Site {
    pub edition: Edition,
    pub driver: Vec<String>,
    pub server: Mutex<Option<Child>>,
    pub directory: TempDir,
    pub idle: Mutex<Vec<Arc<Mutex<Child>>>>,
}

impl Site {
    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn settings(&self) -> String {
        "local".into()
    }

    pub fn patience(&self) -> Duration {
        Duration::from_secs(20)
    }

    pub fn save_directory(&self) -> PathBuf {
        self.directory.path().join("saves")
    }

    pub fn start_server(&self) -> Result<()> {
        *self.server.lock() = Some(Command::new("partita").arg("serve").spawn()?);
        Ok(())
    }

    pub fn stop_server(&self) {
        if let Some(mut server) = self.server.lock().take() {
            _ = server.kill();
            _ = server.wait();
        }
    }

    pub fn seat(self: &Arc<Self>, environment: &[(&str, &str)]) -> Result<Seat> {
        let mut command = Command::new(&self.driver[0]);
        command.args(&self.driver[1..]).envs(environment.iter().copied()).stdin(Stdio::piped());
        let mut process = command.spawn()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        writeln!(process.stdin.as_ref().context("no input")?, "{}", listener.local_addr()?.port())?;
        _ = process.try_wait();
        let (stream, _) = listener.accept()?;
        let (sender, events) = channel();
        let lines = BufReader::new(stream.try_clone()?).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Seat { site: Arc::downgrade(self), process: Arc::new(Mutex::new(process)), stream, events })
    }
}

/// One ambassador in a driver's process.
pub struct Seat {
    site: Weak<Site>,
    process: Arc<Mutex<Child>>,
    stream: TcpStream,
    events: Receiver<String>,
}

impl Seat {
    pub fn send(&mut self, request: &Request) -> Result<()> {
        let mut line = serde_json::to_vec(request)?;
        line.push(b'\n');
        self.stream.write_all(&line).context("the driver has ended")
    }

    pub fn receive(&mut self, timeout: Duration) -> Result<Option<Event>> {
        match self.events.recv_timeout(timeout) {
            Ok(line) => serde_json::from_str(&line).with_context(|| format!("the driver said {line}")),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the driver has ended"),
        }
    }

    /// Has the ambassador destroyed. Returns whether that was done in time.
    pub fn close(&mut self, patience: Duration) -> bool {
        _ = self.stream.shutdown(Shutdown::Write);
        let deadline = Instant::now() + patience;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        if let Some(site) = self.site.upgrade() {
            site.idle.lock().push(self.process.clone());
        }
        Instant::now() < deadline
    }

    pub fn exit(&mut self, patience: Duration) -> Result<()> {
        let mut process = self.process.lock();
        let end = pidfd_open(Pid::from_child(&process), PidfdFlags::empty())?;
        process.stdin = None;
        poll(&mut [PollFd::new(&end, PollFlags::IN)], Some(&Timespec::try_from(patience)?))?;
        let status = process.try_wait()?.context("the process did not end")?;
        ensure!(status.success(), "the process ended with {status}");
        Ok(())
    }

    pub fn kill(&mut self) {
        _ = self.process.lock().kill();
    }

    pub fn pause(&mut self) {
        _ = kill_process(Pid::from_child(&self.process.lock()), Signal::STOP);
    }

    pub fn resume(&mut self) {
        _ = kill_process(Pid::from_child(&self.process.lock()), Signal::CONT);
    }
}
