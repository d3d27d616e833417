//! The Federate Protocol's options of `partita serve`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use partita::server::ServerHandle;
use partita_fedpro::{DEFAULT_PORT, DEFAULT_TLS_PORT, Gateway, Options, Origin};
use rustls::ServerConfig;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Federate Protocol")]
pub struct Arguments {
    /// Serve TCP, TLS and WebSocket clients here; may be repeated [default, without --listen: 127.0.0.1:15164]
    #[arg(long, value_name = "HOST:PORT", value_parser = crate::serve::resolve)]
    fedpro: Vec<SocketAddr>,

    /// Look here for the FOM modules that a client only names
    #[arg(long, value_name = "DIR")]
    fom_dir: Option<PathBuf>,

    /// Admit web pages from this origin, such as http://localhost:8000; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    /// How long a silent client keeps its connection; 0 for ever
    #[arg(long, value_name = "SECONDS")]
    #[arg(default_value_t = Options::default().silence_timeout.unwrap_or_default().as_secs() as u32)]
    fedpro_timeout: u32,

    /// How long a client whose connection broke stays joined, and may resume
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().resume_window.as_secs() as u32)]
    fedpro_resume_window: u32,
}

impl Arguments {
    pub fn names_a_port(&self) -> bool {
        !self.fedpro.is_empty()
    }

    /// A bare server, one that was given no port at all, opens the default ones.
    pub fn open(
        self,
        server: ServerHandle,
        tls: Option<Arc<ServerConfig>>,
        is_bare: bool,
    ) -> Result<Gateway> {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let options = Options {
            fom_directory: self.fom_dir,
            allowed_origins: self.allow_origin,
            silence_timeout: (self.fedpro_timeout > 0).then(|| seconds(self.fedpro_timeout)),
            resume_window: seconds(self.fedpro_resume_window),
            tls,
            ..Options::default()
        };
        let ports = [DEFAULT_PORT].into_iter().chain(options.tls.is_some().then_some(DEFAULT_TLS_PORT));
        let defaults = ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
        let addresses = if is_bare { defaults.collect() } else { self.fedpro };
        Ok(Gateway::open(&addresses, options, server)?)
    }
}
