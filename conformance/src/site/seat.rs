//! The connection to one ambassador in a driver's process.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::process::Process;
use crate::protocol::{Event, Request};

pub struct Seat {
    pub process: Arc<Process>,
    stream: TcpStream,
    /// A thread reads all the time, so that a driver never waits to report a callback.
    lines: Receiver<String>,
    open: bool,
}

impl Seat {
    pub(super) fn take(process: Arc<Process>, patience: Duration) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        process.ambassadors.fetch_add(1, Relaxed);
        process.invite(listener.local_addr()?.port())?;
        ensure!(process.wait_for(&listener, patience)?, "the driver did not connect");
        let (stream, _) = listener.accept()?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(patience))?;
        let (sender, lines) = channel();
        let input = BufReader::new(stream.try_clone()?);
        std::thread::spawn(move || {
            input.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { process, stream, lines, open: true })
    }

    pub fn send(&mut self, request: &Request) -> Result<()> {
        let mut line = serde_json::to_vec(request)?;
        line.push(b'\n');
        self.stream.write_all(&line).context("the driver has ended")
    }

    pub fn receive(&mut self, timeout: Duration) -> Result<Option<Event>> {
        match self.lines.recv_timeout(timeout) {
            Ok(line) => serde_json::from_str(&line).with_context(|| format!("the driver said {line:.500}")),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the driver has ended"),
        }
    }

    /// Has the ambassador destroyed. Returns whether that was done in time.
    pub fn close(&mut self, patience: Duration) -> bool {
        _ = self.stream.shutdown(Shutdown::Write);
        let deadline = Instant::now() + patience;
        while self.open {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => {
                    self.process.ambassadors.fetch_sub(1, Relaxed);
                    self.open = false;
                }
            }
        }
        true
    }
}
