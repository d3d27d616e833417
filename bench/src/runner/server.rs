//! Starts a fresh server on loopback for each run, so that its memory and CPU time are that run's.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::interfaces::Link;

const ANY_PORT: &str = "127.0.0.1:0";

/// Ends with its owner.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.spawn().with_context(|| format!("cannot start {command:?}"))?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Server {
    pub process: Process,
    pub address: String,
}

impl Server {
    pub fn partita(prefix: &Path, link: Link, directory: &Path) -> Result<Self> {
        let mut command = Command::new(prefix.join("bin/partita"));
        command.args(["serve", "--log", "error", "--save-dir"]).arg(directory);
        command.args([if link == Link::Fedpro { "--fedpro" } else { "--listen" }, ANY_PORT]);
        if link == Link::Tls {
            let issued = rcgen::generate_simple_self_signed(["127.0.0.1".into()])?;
            let (certificate, key) = (directory.join("cert.pem"), directory.join("key.pem"));
            fs::write(&certificate, issued.cert.pem())?;
            fs::write(&key, issued.signing_key.serialize_pem())?;
            command.arg("--tls-cert").arg(certificate).arg("--tls-key").arg(key);
        }
        let mut process =
            Process::start(command.env("PARTITA_RUNTIME_DIR", directory).stdout(Stdio::piped()))?;
        let mut banner = String::new();
        BufReader::new(process.0.stdout.take().context("no output")?).read_line(&mut banner)?;
        let mut words = banner.split_whitespace().map(|word| word.trim_start_matches("tcp://"));
        let port: SocketAddr =
            words.find_map(|word| word.parse().ok()).context("the server did not start")?;
        let address = match link {
            Link::Local => "local".to_owned(),
            Link::Tcp => format!("tcp://{port}"),
            Link::Tls => format!("tls://{port}"),
            Link::Fedpro => port.to_string(),
        };
        Ok(Self { process, address })
    }

    pub fn openrti(prefix: &Path) -> Result<Self> {
        let port = TcpListener::bind(ANY_PORT)?.local_addr()?;
        let mut command = Command::new(prefix.join("bin/rtinode"));
        command.arg("-i").arg(port.to_string()).env("LD_LIBRARY_PATH", prefix.join("lib"));
        let mut process = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
        while TcpStream::connect(port).is_err() {
            ensure!(process.0.try_wait()?.is_none(), "rtinode did not start");
            thread::sleep(Duration::from_millis(2));
        }
        Ok(Self { process, address: format!("rti://{port}") })
    }

    /// Gives a federate what it needs beside the address.
    pub fn prepare(&self, federate: &mut Command, link: Link, directory: &Path) {
        federate.env("PARTITA_RUNTIME_DIR", directory).env("PARTITA_ADDRESS", &self.address);
        if link == Link::Tls {
            federate.env("PARTITA_TLS_CA", directory.join("cert.pem"));
        }
    }
}
