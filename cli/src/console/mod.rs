//! The web console: `partita console`, and `partita serve --http`.

mod admission;
mod feed;
mod http;
mod metrics;
mod model;
mod routes;
mod values;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use partita::inspection::Inspector;
use partita::server::ServerHandle;
use partita::{Configuration, ErrorKind};
use rustls::ServerConfig;

use self::feed::Feeds;
use crate::serve::resolve;
use crate::target::{Target, plain};
use crate::terminal;

pub const EXAMPLES: &str = "\
Examples:
  partita console                        this user's server, at http://127.0.0.1:8990
  partita console --address sim.example --http 127.0.0.1:9000";

const DEFAULT_ADDRESS: &str = "127.0.0.1:8990";

#[derive(clap::Args)]
pub struct Arguments {
    /// Serve the page here, to this user only. Port 0 picks a free one
    #[arg(long, alias = "listen", value_name = "HOST:PORT", value_parser = resolve, default_value = DEFAULT_ADDRESS)]
    http: SocketAddr,

    #[command(flatten)]
    target: Target,
}

/// The console's options of `partita serve`.
#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Web console")]
pub struct ServeArguments {
    /// Serve the console, /metrics and /healthz [default place: 127.0.0.1:8990]
    #[arg(long, value_name = "HOST:PORT", value_parser = resolve, conflicts_with = "on_demand")]
    #[arg(num_args = 0..=1, default_missing_value = DEFAULT_ADDRESS)]
    http: Option<SocketAddr>,

    /// Answer to this host name too, besides localhost and the port's own address; may be repeated
    #[arg(long, value_name = "NAME", requires = "http")]
    http_host: Vec<String>,
}

/// The server that the console shows.
enum Source {
    /// The one in this process, whose rule of admission then holds for each browser.
    Own { server: ServerHandle, takes_passwords_in_clear: bool },
    /// One at an address. The console enters with its user's credentials, and so admits only that user.
    Other(String),
}

struct Console {
    source: Source,
    hosts: Vec<String>,
    tls: Option<Arc<ServerConfig>>,
    feeds: Feeds,
}

pub fn run(Arguments { http, target }: Arguments) -> Result<()> {
    match Inspector::connect(target.address()) {
        Ok(_) => {}
        // The default server comes and goes with its federates.
        Err(error) if error.kind() == ErrorKind::NotConnected => {
            terminal::note("no local server is running yet; it starts with the first federate");
        }
        Err(error) => return Err(plain(error)),
    }
    let (listener, source) = (bind(http)?, Source::Other(target.address().to_owned()));
    writeln!(io::stdout(), "Partita's console is at http://{}", listener.local_addr()?)?;
    http::serve(&listener, Console { source, hosts: Vec::new(), tls: None, feeds: Feeds::default() })
}

impl ServeArguments {
    /// Serves on a thread of its own, if that was asked for, and says where.
    pub fn open(
        self,
        server: ServerHandle,
        tls: Option<Arc<ServerConfig>>,
        trusted_network: bool,
    ) -> Result<Option<SocketAddr>> {
        let Some(listener) = self.http.map(bind).transpose()? else { return Ok(None) };
        let (address, source) =
            (listener.local_addr()?, Source::Own { server, takes_passwords_in_clear: trusted_network });
        let console = Console { source, hosts: self.http_host, tls, feeds: Feeds::default() };
        thread::Builder::new().name("console-door".into()).spawn(move || http::serve(&listener, console))?;
        Ok(Some(address))
    }
}

fn bind(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).with_context(|| format!("cannot serve the console on {address}"))
}

impl Source {
    /// How the console connects on its own behalf.
    fn configuration(&self) -> Configuration {
        match self {
            Self::Own { server, .. } => server.clone().into(),
            Self::Other(address) => address.into(),
        }
    }
}
