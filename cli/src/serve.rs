//! `partita serve`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{path, thread};

use anyhow::{Context, Result, bail};
use partita::DEFAULT_PORT;
use partita::server::{self, SaveDirectory, Server, ServerHandle, ServerOptions};
use rustix::process::{Resource, Rlimit};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use tracing::level_filters::LevelFilter;
use tracing::{info, warn};

use crate::{console, fedpro, security};

pub const EXAMPLES: &str = "\
Examples:
  partita serve                                          this user's server, also on ports 8989 and 15164
  partita serve --http                                   the same, with the console on port 8990
  partita serve --listen 0.0.0.0:8989 --trusted-network  for federates on other hosts
  partita serve --listen 0.0.0.0:8989 --passwords passwords.json --tls-cert cert.pem --tls-key key.pem";

#[derive(clap::Args)]
pub struct Arguments {
    /// Listen here; may be repeated. Port 0 picks a free one [default, without --fedpro: 127.0.0.1:8989]
    #[arg(long, value_name = "HOST:PORT", value_parser = resolve)]
    listen: Vec<SocketAddr>,

    /// Admit anyone who can reach a port, and not only this user on this host. With an authorizer, only let
    /// credentials arrive without TLS
    #[arg(long)]
    trusted_network: bool,

    /// Leave the address `local` to another server
    #[arg(long)]
    no_local: bool,

    /// How much may wait for one federate before its senders are held up
    #[arg(long, value_name = "MIB", env = "PARTITA_BACKLOG_LIMIT", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = (ServerOptions::default().backlog_limit >> 20) as u32)]
    backlog_limit: u32,

    /// How long a host may be silent before its connections count as broken; 0 for ever
    #[arg(long, value_name = "SECONDS", env = "PARTITA_KEEP_ALIVE")]
    #[arg(default_value_t = ServerOptions::default().keep_alive.as_secs() as u32)]
    keep_alive: u32,

    /// How long a federate may take to resume a broken connection; 0 for not at all
    #[arg(long, value_name = "SECONDS", env = "PARTITA_RESUME_WINDOW")]
    #[arg(default_value_t = ServerOptions::default().resume_window.as_secs() as u32)]
    resume_window: u32,

    /// Open no UDP port, and carry best-effort messages over TCP
    #[arg(long)]
    no_udp: bool,

    /// The most federates that may be connected at once
    #[arg(long, value_name = "COUNT", env = "PARTITA_MAX_CONNECTIONS")]
    #[arg(default_value_t = ServerOptions::default().max_connections)]
    max_connections: usize,

    /// Keep federation saves here [default: ~/.local/share/partita/saves] [env: PARTITA_SAVE_DIR]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,

    /// Load a libfedtime with time types of your own; may be repeated
    #[arg(long, value_name = "PATH", conflicts_with = "on_demand")]
    time_library: Vec<PathBuf>,

    /// What to log on standard error: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", env = "PARTITA_LOG", default_value = "info")]
    log: LevelFilter,

    /// Start the `local` server in the background, as the library does
    #[arg(long, hide = true, conflicts_with_all = ["listen", "no_local", "trusted_network"])]
    on_demand: bool,

    /// How long a server that was started on demand stays with no connection
    #[arg(long, hide = true, value_name = "SECONDS", env = "PARTITA_IDLE_EXIT", default_value_t = 30)]
    idle_exit: u32,

    #[command(flatten)]
    fedpro: fedpro::Arguments,

    #[command(flatten)]
    console: console::ServeArguments,

    #[command(flatten)]
    security: security::Arguments,
}

pub fn resolve(address: &str) -> io::Result<SocketAddr> {
    // Where a name has both kinds of address, IPv4 is the one that every federate can reach.
    address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::Error::other("no address"))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let directory = path::absolute(server::runtime_directory())?;
    // Relative paths must be resolved before the working directory is left.
    let mut defaults = ServerOptions::default();
    if let Some(saves) = arguments.save_dir {
        defaults.executive.store = Some(Arc::new(SaveDirectory::new(saves)?));
    }
    if arguments.on_demand {
        // SAFETY: the program has started no thread and opened no file yet.
        unsafe { server::detach() }.context("cannot detach")?;
    }
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(arguments.log)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    raise_descriptor_limit();
    arguments.time_library.iter().try_for_each(|path| crate::time_library::load(path))?;
    let (tls, authorizer) = (arguments.security.tls()?, arguments.security.authorizer()?);
    let refusal = match (&authorizer, &tls) {
        _ if arguments.trusted_network => None,
        (None, _) => {
            Some("other hosts and other users will be refused; --passwords or --trusted-network admits them")
        }
        (Some(_), None) => {
            Some("other hosts will be refused, since their credentials need TLS; see --tls-cert")
        }
        (Some(_), Some(_)) => None,
    };

    let is_bare = arguments.listen.is_empty() && !arguments.fedpro.names_a_port() && !arguments.on_demand;
    let mut server = Server::bind(ServerOptions {
        listen: if is_bare { vec![(Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()] } else { arguments.listen },
        trusted_network: arguments.trusted_network,
        authorizer,
        tls: tls.clone(),
        idle_exit: arguments.on_demand.then(|| Duration::from_secs(arguments.idle_exit.into())),
        backlog_limit: u64::from(arguments.backlog_limit) << 20,
        keep_alive: Duration::from_secs(arguments.keep_alive.into()),
        resume_window: Duration::from_secs(arguments.resume_window.into()),
        udp: !arguments.no_udp,
        max_connections: arguments.max_connections,
        ..defaults
    })?;
    stop_on_signals(server.handle())?;
    let console = arguments.console.open(server.handle(), tls.clone(), arguments.trusted_network)?;
    let gateway = arguments.fedpro.open(server.handle(), tls, is_bare)?;

    let mut addresses: Vec<String> =
        server.addresses().iter().map(|address| format!("tcp://{address}")).collect();
    match (!arguments.no_local).then(|| server.claim_local(&directory)) {
        None => {}
        Some(Ok(true)) => addresses.push("local".to_owned()),
        Some(Ok(false)) if arguments.on_demand => return Ok(()),
        Some(Ok(false)) if is_bare => bail!(
            "another server is the local one in {directory:?}, and is in use; stop its federates first, or pass \
             --no-local"
        ),
        Some(Ok(false)) => warn!("another server is the local one in {directory:?}, and stays so"),
        Some(Err(error)) if arguments.on_demand => return Err(error.into()),
        Some(Err(error)) => warn!("not serving the address local: {error}"),
    }
    let ports = [&server.addresses(), gateway.addresses(), console.as_slice()].concat();
    if let Some(refusal) = refusal.filter(|_| ports.iter().any(|address| !address.ip().is_loopback())) {
        warn!("{refusal}");
    }

    addresses.extend(gateway.addresses().iter().map(|address| format!("the Federate Protocol on {address}")));
    addresses.extend(console.map(|address| format!("the console on http://{address}")));
    let banner = format!("Partita {} serves {}", partita::VERSION, addresses.join(" and "));
    if arguments.on_demand {
        server::log_to_runtime_directory(&directory)?;
        info!(pid = std::process::id(), "{banner}");
    } else {
        // A server is of use even if nobody reads its output.
        let _ = writeln!(io::stdout(), "{banner}");
    }
    Ok(server.run()?)
}

/// Each federate takes a descriptor, and the usual soft limit is only 1,024.
fn raise_descriptor_limit() {
    let maximum = rustix::process::getrlimit(Resource::Nofile).maximum;
    // The old limit serves if this is refused.
    let _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}

fn stop_on_signals(server: ServerHandle) -> io::Result<()> {
    // Once this is caught, a write past `ulimit -f` fails as on a full disk.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::Builder::new()
        .name("signals".into())
        .spawn(move || signals.forever().for_each(|_| server.stop()))?;
    Ok(())
}
