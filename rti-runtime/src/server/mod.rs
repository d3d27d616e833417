//! The server: one thread that carries frames between the links and the executive.
//!
//! ```
//! use partita::server::{Server, ServerOptions};
//!
//! let options = ServerOptions { listen: vec!["127.0.0.1:0".parse().unwrap()], ..ServerOptions::default() };
//! let server = Server::bind(options)?;
//! println!("federates connect to {}", server.addresses()[0]);
//! let running = server.spawn()?;
//! // Dropping it stops the server.
//! drop(running);
//! # Ok::<(), std::io::Error>(())
//! ```

mod client;
mod clients;
mod detach;
mod doors;
mod hub;
mod inproc;
mod lanes;
mod line;
mod local;
mod port;
mod reports;
mod reserve;
mod saves;

use std::net::{SocketAddr, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{fmt, io};

pub use detach::{detach, log_to_runtime_directory};
use doors::Doors;
use hub::Hub;
pub(crate) use inproc::InProcess;
pub(crate) use local::RuntimeDirectory;
pub use local::runtime_directory;
use mio::{Events, Poll, Token, Waker};
use parking_lot::{Mutex, MutexGuard};
pub use partita_core::federation::{ExecutiveOptions, Limits};
use port::Port;
pub use saves::{SaveDirectory, file_name};
use tracing::info;

use crate::link::channel::Channel;
use crate::link::patience::Patience;
use crate::link::ring::Ring;
use crate::link::socket;
use crate::security::Gate;
pub use crate::security::tls::crypto_provider;
pub use crate::security::{Authorizer, Caller, Denial, is_this_user};
use crate::{Credentials, Operation, guest};

/// A server that is busy with shared memory still looks at its sockets this often.
const SOCKET_INTERVAL: Duration = Duration::from_micros(100);
/// The pace of housekeeping, while there is any to do.
const TICK: Duration = Duration::from_millis(500);
const WAKER: Token = Token(usize::MAX);

pub struct ServerOptions {
    /// TCP addresses to listen on; none by default.
    pub listen: Vec<SocketAddr>,
    /// Admits anyone who can reach the server. Otherwise only this user, on this host. With an authorizer, it
    /// only lets credentials arrive without TLS.
    pub trusted_network: bool,
    /// Decides for every connection to a port, this user's too.
    pub authorizer: Option<Arc<dyn Authorizer>>,
    /// With it, every port also serves TLS.
    pub tls: Option<Arc<rustls::ServerConfig>>,
    /// Makes [`Server::run`] return after this long with no connection.
    pub idle_exit: Option<Duration>,
    /// The bytes that may wait for one federate before its senders are held up. At least 1 MiB.
    pub backlog_limit: u64,
    /// How long a host may be silent before its connections count as broken. Zero means for ever.
    pub keep_alive: Duration,
    /// How long a federate may take to resume a broken connection, and stays joined meanwhile.
    pub resume_window: Duration,
    /// Whether each port also takes best-effort messages over UDP.
    pub udp: bool,
    /// The most federates that may be connected at once.
    pub max_connections: usize,
    /// Where service report files go: `PARTITA_REPORT_DIR`, or `partita/reports` in the user's data directory.
    pub report_directory: Option<PathBuf>,
    pub executive: ExecutiveOptions,
}

impl Default for ServerOptions {
    fn default() -> Self {
        ServerOptions {
            listen: Vec::new(),
            trusted_network: false,
            authorizer: None,
            tls: None,
            idle_exit: None,
            backlog_limit: 128 << 20,
            keep_alive: socket::DEFAULT_KEEP_ALIVE,
            resume_window: Duration::from_secs(10),
            udp: true,
            max_connections: 16_384,
            report_directory: saves::data_directory("PARTITA_REPORT_DIR", "reports"),
            executive: ExecutiveOptions {
                store: SaveDirectory::from_environment().map(|directory| Arc::new(directory) as _),
                time_library: Some(Arc::new(crate::time_library::Added)),
                limits: Limits::default(),
            },
        }
    }
}

/// Dropping it closes every connection, and tells each federate.
pub struct Server {
    handle: ServerHandle,
    poll: Poll,
    events: Events,
    doors: Doors,
    idle_exit: Option<Duration>,
    /// `None` if other threads run the executive too, so that polling would only be in their way.
    patience: Option<Patience>,
}

/// Reaches a server from other threads. It converts into a [`Configuration`](crate::Configuration), for an
/// ambassador in the server's own process.
#[derive(Clone)]
pub struct ServerHandle(Arc<Shared>);

struct Shared {
    hub: Mutex<Hub>,
    waker: Arc<Waker>,
    stop: AtomicBool,
    gate: Gate,
    tls: Option<Arc<rustls::ServerConfig>>,
    keep_alive: Duration,
}

/// A server on a thread of its own. Dropping it stops the server, and waits for that.
pub struct RunningServer {
    handle: ServerHandle,
    addresses: Vec<SocketAddr>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Opens the ports. Federates that connect are answered once it runs.
    pub fn bind(options: ServerOptions) -> io::Result<Server> {
        let ServerOptions {
            listen,
            trusted_network,
            authorizer,
            tls,
            idle_exit,
            backlog_limit,
            keep_alive,
            resume_window,
            udp,
            max_connections,
            report_directory,
            executive,
        } = options;
        let poll = Poll::new()?;
        let mut hub = Hub::new(poll.registry().try_clone()?, executive, backlog_limit);
        hub.keep_reports_in(report_directory);
        (hub.lines.keep_alive, hub.lines.resume_window) = (keep_alive, resume_window);
        hub.max_connections = max_connections;
        let open = |&address| {
            let port = Port::open(address, &listen, udp).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
            })?;
            port.datagrams
                .iter()
                .try_for_each(|socket| hub.receive_datagrams_at(socket.clone()))
                .map(|()| port)
        };
        let ports = listen.iter().map(open).collect::<io::Result<_>>()?;
        let hub = Mutex::new(hub);
        let waker = Arc::new(Waker::new(poll.registry(), WAKER)?);
        let gate = Gate::new(trusted_network, authorizer, &waker)?;
        let shared = Shared { hub, waker, stop: AtomicBool::new(false), gate, tls, keep_alive };
        let handle = ServerHandle(Arc::new(shared));
        let doors = Doors::open(poll.registry().try_clone()?, handle.clone(), ports, idle_exit.is_some())?;
        let (events, patience) = (Events::with_capacity(256), Some(Patience::default()));
        Ok(Server { handle, poll, events, doors, idle_exit, patience })
    }

    /// Makes this the `local` server of a [runtime directory](runtime_directory). False if another server is.
    /// One that started by itself and has no connection makes way for one that stays.
    pub fn claim_local(&mut self, directory: &Path) -> io::Result<bool> {
        self.doors.claim_local(RuntimeDirectory::open(directory)?)
    }

    /// The TCP addresses, with the ports that the system chose for port 0.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.doors.addresses()
    }

    pub fn handle(&self) -> ServerHandle {
        self.handle.clone()
    }

    /// Serves until it is stopped, or has been idle for [`ServerOptions::idle_exit`].
    pub fn run(mut self) -> io::Result<()> {
        self.serve()
    }

    pub fn spawn(self) -> io::Result<RunningServer> {
        let (handle, addresses) = (self.handle(), self.addresses());
        let run = || self.run().unwrap_or_else(|error| tracing::error!("the server failed: {error}"));
        Ok(RunningServer { handle, addresses, thread: Some(guest::spawn("partita-server", run)?) })
    }

    fn serve(&mut self) -> io::Result<()> {
        let shared = self.handle.0.clone();
        let mut hub = shared.hub.lock();
        let mut now = Instant::now();
        let (mut polled, mut next_tick, mut last_used) = (now, now + TICK, now);
        while !shared.stop.load(Ordering::Acquire) {
            let was_used = !hub.is_empty();
            for event in &self.events {
                if Doors::owns(event.token()) {
                    self.doors.answer(event.token(), &mut hub);
                } else if event.token() == WAKER {
                    self.doors.follow_verdicts(&mut hub);
                } else {
                    hub.note(event);
                }
            }
            self.events.clear();
            now = hub.turn(now);
            if was_used {
                last_used = now;
            }
            if now >= next_tick {
                next_tick = now + TICK;
                hub.tidy();
                self.doors.tidy(now, &mut hub);
                if hub.is_empty() && self.has_reason_to_leave(now - last_used) {
                    break;
                }
            }

            // Requests wait for what the other connections have written, which only a poll shows for sockets.
            if hub.has_requests() || hub.has_tcp() || now - polled >= SOCKET_INTERVAL {
                polled = now;
                poll(&mut self.poll, &mut self.events, Some(Duration::ZERO))?;
            }
            let has_chores = hub.needs_tidying()
                || self.doors.needs_tidying()
                || (hub.is_empty() && self.idle_exit.is_some());
            let deadline = hub.deadline().into_iter().chain(has_chores.then_some(next_tick)).min();
            if !self.has_news_soon(&hub, now, deadline) {
                self.sleep(&mut hub, deadline)?;
                now = Instant::now();
                polled = now;
            }
            MutexGuard::bump(&mut hub);
        }
        Ok(())
    }

    fn has_news_soon(&mut self, hub: &Hub, now: Instant, deadline: Option<Instant>) -> bool {
        if !self.events.is_empty() || hub.has_news() {
            return true;
        }
        let Server { poll: sockets, events, patience: Some(patience), .. } = self else { return false };
        let mut has_events = || poll(sockets, events, Some(Duration::ZERO)).is_ok() && !events.is_empty();
        !hub.is_empty() && patience.poll(now, deadline, || hub.has_news() || (hub.has_tcp() && has_events()))
    }

    fn sleep(&mut self, hub: &mut MutexGuard<Hub>, deadline: Option<Instant>) -> io::Result<()> {
        hub.doze();
        if !hub.has_news() {
            let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            MutexGuard::unlocked(hub, || poll(&mut self.poll, &mut self.events, timeout))?;
        }
        hub.rise();
        Ok(())
    }

    fn has_reason_to_leave(&self, idle: Duration) -> bool {
        match self.idle_exit {
            Some(_) if self.doors.has_visitors() => return false,
            Some(limit) if idle >= limit => info!("leaving: no connection for {} s", limit.as_secs()),
            Some(_) if self.doors.has_lost_local() => info!("leaving: the runtime directory was removed"),
            _ => return false,
        }
        true
    }
}

fn poll(sockets: &mut Poll, events: &mut Events, timeout: Option<Duration>) -> io::Result<()> {
    match sockets.poll(events, timeout) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
        outcome => outcome,
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The doors first, so that a federate that is told and connects again finds them shut.
        self.doors.shut();
        self.handle.0.hub.lock().shut_down();
    }
}

impl ServerHandle {
    /// Makes [`Server::run`] return soon.
    pub fn stop(&self) {
        self.0.stop.store(true, Ordering::Release);
        self.wake();
    }

    fn wake(&self) {
        // It fails only if the waker has been signalled more often than can be counted.
        let _ = self.0.waker.wake();
    }

    /// Applies the server's socket options to a connection that was accepted elsewhere, and says whose it is.
    /// The rule of admission is applied when an ambassador connects [on its behalf](crate::Configuration::server).
    pub fn identify(&self, stream: &TcpStream) -> io::Result<Caller> {
        socket::tune(stream, self.0.keep_alive)?;
        self.0.gate.identify(stream)
    }

    pub fn has_authorizer(&self) -> bool {
        self.0.gate.has_authorizer()
    }

    /// Whether the caller needs no credentials.
    pub fn trusts(&self, caller: &Caller) -> bool {
        self.0.gate.trusts(caller)
    }

    /// Opens a link from within this process: the federate's end, and the connection's key.
    pub(crate) fn attach(
        &self,
        caller: &Caller,
        credentials: Credentials,
    ) -> io::Result<(Channel, hub::Key)> {
        let mut pass = self.0.gate.screen(caller, credentials).map_err(io::Error::other)?;
        if let Some(pass) = &mut pass {
            pass.verdict(&Operation::Rti, Instant::now() + doors::HANDSHAKE_TIMEOUT)
                .map_err(io::Error::other)?;
        }
        let (near, far) = UnixStream::pair()?;
        let (ring, memory) = Ring::create()?;
        let channel = Channel::new(near.into(), Some(Ring::open(&memory)?));
        let key =
            self.0.hub.lock().connect(Channel::new(far.into(), Some(ring)), caller.host.clone(), pass)?;
        self.wake();
        Ok((channel, key))
    }
}

impl fmt::Debug for ServerHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("ServerHandle").finish_non_exhaustive()
    }
}

impl RunningServer {
    pub fn handle(&self) -> ServerHandle {
        self.handle.clone()
    }

    /// As [`Server::addresses`].
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        self.handle.stop();
        // A panic there has been printed already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
