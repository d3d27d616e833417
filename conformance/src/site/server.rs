//! A `partita serve` of the suite's own, on ports that the system picks.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Sender, channel};

use anyhow::{Context, Result};
use rustix::process::{Signal, set_parent_process_death_signal};

use super::process::Owned;

pub struct Server {
    _process: Owned,
    /// The kernel kills the server when the thread that started it ends. That thread waits on this.
    _lifeline: Sender<()>,
    address: String,
    fedpro_address: String,
}

impl Server {
    pub fn start(mut command: Command) -> Result<Self> {
        command.args(["serve", "--listen", "127.0.0.1:0"]);
        // A client that was killed is resigned when this window ends.
        command.args(["--fedpro", "127.0.0.1:0", "--fedpro-resume-window", "2"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        // SAFETY: the closure makes one system call, and allocates nothing.
        unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
        let ((started, start), (lifeline, dropped)) = (channel(), channel());
        std::thread::spawn(move || {
            _ = started.send(command.spawn().with_context(|| format!("cannot start {command:?}")));
            _ = dropped.recv();
        });
        let mut process = Owned(start.recv()??);

        let mut lines = BufReader::new(process.0.stdout.take().context("the server has no output")?).lines();
        let address = (&mut lines).map_while(Result::ok).find_map(|line| {
            let word = line.split_whitespace().find(|word| word.starts_with("tcp://"))?;
            let fedpro = line.split_once("Federate Protocol on ")?.1.split_whitespace().next()?;
            Some((word.trim_end_matches([',', '.', ';']).to_owned(), fedpro.to_owned()))
        });
        let (address, fedpro_address) = address.context("the server ended before it gave its address")?;
        std::thread::spawn(move || lines.map_while(Result::ok).count());
        Ok(Self { _process: process, _lifeline: lifeline, address, fedpro_address })
    }

    pub fn address(&self) -> String {
        self.address.clone()
    }

    pub fn fedpro_address(&self) -> String {
        self.fedpro_address.clone()
    }
}
