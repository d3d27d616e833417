//! From a federate's settings to an open link.

pub(crate) mod address;
mod configuration;
mod launch;
mod route;

use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};
use std::{env, io, thread};

pub use address::DEFAULT_PORT;
use address::{Address, Endpoint};
pub use configuration::{AdditionalSettingsResult, Configuration, ConfigurationResult};
use route::Identity;
pub(crate) use route::{Resumed, Route};
use rustix::event::PollFlags;

use crate::link::channel::Channel;
use crate::link::frame::malformed;
use crate::link::handshake::{Greeting, Listener, ServerId};
use crate::link::ring::Ring;
use crate::link::socket;
use crate::security::{Credentials, Denial, Tunnel};
use crate::server::{InProcess, RuntimeDirectory, runtime_directory};
use crate::{Edition, Error, ErrorKind, Result};

const DEFAULT_CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// An open link to a server.
pub(crate) struct Link {
    pub channel: Channel,
    /// Under `inproc`, frames go straight to the executive and only its answers use the channel.
    pub in_process: Option<InProcess>,
    /// Under TLS, the channel leads here.
    pub tunnel: Option<Tunnel>,
    /// At a port: the way back there, and the lifeline.
    pub line: Option<(Route, Option<TcpStream>)>,
    /// The address, for messages.
    pub address: String,
}

impl Link {
    fn new(channel: Channel) -> Link {
        Link { channel, in_process: None, tunnel: None, line: None, address: "this process".to_owned() }
    }
}

pub(crate) fn open(configuration: &Configuration, edition: Edition) -> Result<(Link, ConfigurationResult)> {
    let kind = |error: &io::Error| {
        Denial::within(error).map_or(ErrorKind::ConnectionFailed, |it| it.at_connect(edition))
    };
    if let Some((server, caller)) = &configuration.server {
        let credentials = configuration.credentials.clone().unwrap_or_else(Credentials::none);
        let (channel, _) =
            server.attach(caller, credentials).map_err(|error| Error::new(kind(&error), describe(&error)))?;
        let link = Link::new(channel);
        let result = ConfigurationResult::new(&link);
        return Ok((link, result));
    }
    let imposed = env::var("PARTITA_ADDRESS").ok().filter(|_| !configuration.is_inspector);
    let choice = configuration.choose(imposed.as_deref(), edition)?;
    let address = &choice.address;
    let link = dial(address, configuration).map_err(|error| {
        let is_absent = configuration.is_inspector && error.kind() == io::ErrorKind::NotConnected;
        let kind = if is_absent { ErrorKind::NotConnected } else { kind(&error) };
        Error::new(kind, format!("cannot connect to {address}: {}", describe(&error)))
    })?;
    let result = choice.result(&link);
    Ok((link, result))
}

pub(crate) fn describe(error: &io::Error) -> String {
    Denial::within(error).map_or_else(|| error.to_string(), |denial| format!("the server refused: {denial}"))
}

fn dial(address: &Address, configuration: &Configuration) -> io::Result<Link> {
    let deadline = Instant::now() + seconds_setting("PARTITA_CONNECT_TIMEOUT", DEFAULT_CONNECT_TIMEOUT)?;
    let credentials = &match &configuration.credentials {
        Some(credentials) if !credentials.is_none() => credentials.clone(),
        _ => Credentials::from_environment()?,
    };
    let link = match address {
        Address::InProcess => {
            let (channel, in_process) = InProcess::attach()?;
            Link { in_process: Some(in_process), ..Link::new(channel) }
        }
        Address::Local => Link::new(local(credentials, !configuration.is_inspector, deadline)?),
        Address::Tls(endpoint) => {
            let identity =
                Identity { host: endpoint.host.clone(), trust_roots: configuration.trust_roots.clone() };
            route::open(tcp(&resolve(endpoint)?, deadline)?, Some(identity), credentials, deadline)?
        }
        Address::Tcp(endpoint) => enter_in_clear(tcp(&resolve(endpoint)?, deadline)?, credentials, deadline)?,
        Address::Server(endpoint) => {
            let candidates = resolve(endpoint)?;
            let here = || candidates.iter().all(|candidate| socket::is_this_host(candidate.ip()));
            match tcp(&candidates, deadline) {
                Ok(stream) => best_link(stream, credentials, deadline)?,
                Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                    // Every vendor's stock setting: whatever listens there, and `local` if nothing does.
                    if endpoint.port != DEFAULT_PORT || !here() {
                        return Err(error);
                    }
                    return dial(&Address::Local, configuration);
                }
                Err(error) => return Err(error),
            }
        }
    };
    Ok(Link { address: address.to_string(), ..link })
}

fn seconds_setting(name: &str, default: Duration) -> io::Result<Duration> {
    let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else { return Ok(default) };
    match value.to_str().and_then(|value| value.parse::<u32>().ok()) {
        Some(seconds) => Ok(Duration::from_secs(seconds.into())),
        None => Err(io::Error::other(format!("{name} is {value:?}, which is not a whole number of seconds"))),
    }
}

fn resolve(endpoint: &Endpoint) -> io::Result<Vec<SocketAddr>> {
    Ok((endpoint.host.as_str(), endpoint.port).to_socket_addrs()?.collect())
}

/// Tries each address in turn, with an equal share of the time that is left.
fn tcp(candidates: &[SocketAddr], deadline: Instant) -> io::Result<TcpStream> {
    let keep_alive = seconds_setting("PARTITA_KEEP_ALIVE", socket::DEFAULT_KEEP_ALIVE)?;
    let mut failure = io::Error::other("the host has no address");
    for (index, candidate) in candidates.iter().enumerate() {
        let share = deadline.saturating_duration_since(Instant::now()) / (candidates.len() - index) as u32;
        match socket::connect(candidate, share, keep_alive) {
            Ok(stream) => return Ok(stream),
            // A refusal shows that the host is there, which says more than an address family that is off.
            Err(_) if failure.kind() == io::ErrorKind::ConnectionRefused => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// Moves to shared memory if the server is on this host, and otherwise stays on TCP.
fn best_link(stream: TcpStream, credentials: &Credentials, deadline: Instant) -> io::Result<Link> {
    if socket::is_this_host(stream.peer_addr()?.ip()) {
        let (Greeting::Located(id), _) = ask(&stream, &Greeting::Locate, deadline)? else {
            return Err(unexpected_answer());
        };
        if let Some(nearby) = nearby(id, &stream) {
            return enter(nearby.into(), credentials, deadline).map(Link::new);
        }
    }
    enter_in_clear(stream, credentials, deadline)
}

/// Credentials stay behind unless the server is on loopback. One that trusts its network needs none.
fn enter_in_clear(stream: TcpStream, credentials: &Credentials, deadline: Instant) -> io::Result<Link> {
    let shown = credentials.in_clear_to(stream.peer_addr()?.ip());
    route::open(stream, None, &shown, deadline).map_err(|error| match Denial::within(&error) {
        Some(denial) if shown != *credentials => io::Error::other(Denial::Unauthorized(format!(
            "{denial} (credentials leave this host only for a tls:// address)"
        ))),
        _ => error,
    })
}

/// The server's Unix socket. A server in a container has none here, and anyone could bind its name.
fn nearby(id: ServerId, stream: &TcpStream) -> Option<UnixStream> {
    let nearby = UnixStream::connect_addr(&id.address().ok()?).ok()?;
    let user = socket::unix_peer_user(&nearby).ok()?;
    (user == socket::this_user() || Some(user) == socket::tcp_peer_user(stream)).then_some(nearby)
}

/// Connects to this user's default server, and starts it if none runs.
fn local(credentials: &Credentials, may_start: bool, deadline: Instant) -> io::Result<Channel> {
    use io::ErrorKind::{BrokenPipe, ConnectionRefused, ConnectionReset, NotFound, UnexpectedEof};

    let directory = RuntimeDirectory::open(&runtime_directory())?;
    let mut pause = Duration::ZERO;
    loop {
        let error = match directory.connect().and_then(|stream| enter(stream.into(), credentials, deadline)) {
            Ok(channel) => return Ok(channel),
            Err(error) if Denial::within(&error).is_some() => return Err(error),
            Err(error) => error,
        };
        // The last three come from a server that left just as we arrived.
        let absent = matches!(
            error.kind(),
            NotFound | ConnectionRefused | ConnectionReset | BrokenPipe | UnexpectedEof
        );
        if absent && !may_start {
            let cause = format!("no server is running (the runtime directory is {:?})", directory.path());
            return Err(io::Error::new(io::ErrorKind::NotConnected, cause));
        }
        if !absent || Instant::now() >= deadline {
            return Err(io::Error::other(format!(
                "{error} (the runtime directory is {:?})",
                directory.path()
            )));
        }
        thread::sleep(pause);
        pause = (2 * pause).clamp(Duration::from_millis(1), Duration::from_millis(200));
        launch::start_server(directory.path())?;
    }
}

/// Enters through a Unix socket.
fn enter(socket: OwnedFd, credentials: &Credentials, deadline: Instant) -> io::Result<Channel> {
    credentials.check_size().map_err(io::Error::other)?;
    match ask(&socket, &Greeting::Connect(credentials.clone()), deadline)? {
        (Greeting::Welcome, Some(memory)) => Ok(Channel::new(socket, Some(Ring::open(&memory)?))),
        (Greeting::Welcome, None) => {
            Err(io::Error::other("this process has no descriptor left for shared memory"))
        }
        _ => Err(unexpected_answer()),
    }
}

/// Sends a greeting and waits for the answer. A refusal is an error.
pub(crate) fn ask(
    socket: impl AsFd,
    question: &Greeting,
    deadline: Instant,
) -> io::Result<(Greeting, Option<OwnedFd>)> {
    crate::fork::close_in_children(&socket);
    question.send(&socket, None)?;
    let mut listener = Listener::default();
    while socket::wait(&socket, PollFlags::IN, deadline) {
        match listener.hear(&socket) {
            Ok(None) => {}
            Ok(Some(Greeting::Refused(denial))) => return Err(io::Error::other(denial)),
            Ok(Some(answer)) => return Ok((answer, listener.memory)),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(malformed(format!("the program there {error}")));
            }
            Err(error) => {
                return Err(io::Error::new(error.kind(), format!("no Partita server answered: {error}")));
            }
        }
    }
    Err(io::Error::new(
        io::ErrorKind::TimedOut,
        "something listens there, but no Partita server answered in time",
    ))
}

fn unexpected_answer() -> io::Error {
    malformed("the server gave an unexpected answer")
}
