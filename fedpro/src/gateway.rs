//! The listening ports, the start of each connection, and the table of sessions.

use std::collections::HashMap;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, io};

use parking_lot::Mutex;
use partita::server::{Caller, ServerHandle};
use partita::{Configuration, Credentials};
use rustix::event::PollFlags;
use tracing::{debug, info, warn};

use crate::Origin;
use crate::frame::{Frame, Header, Kind, Number, VERSION, Violation, status};
use crate::session::{MAX_OPENING_FRAME_BYTES, Session};
use crate::transport::{self, Inbox, Stream, invalid};

/// The pause after a failure to accept, such as having no descriptor left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Object models are read on a connection's thread, and nest deeply.
const STACK_BYTES: usize = 8 << 20;

pub struct Options {
    /// Where the modules that a client only names are looked up. Nothing else is opened for a client.
    pub fom_directory: Option<PathBuf>,
    /// The web pages that may connect.
    pub allowed_origins: Vec<Origin>,
    /// With it, every port also serves TLS and secure WebSocket.
    pub tls: Option<Arc<rustls::ServerConfig>>,
    /// How long a client may take to open a session and, if it has to prove who it is, to connect.
    pub handshake_timeout: Duration,
    /// After this long without a sign of life, a connection counts as broken.
    pub silence_timeout: Option<Duration>,
    /// How long a session waits for a new connection, with its federate still joined.
    pub resume_window: Duration,
    /// Twice as many connections may be open, counting those in a handshake.
    pub max_sessions: usize,
}

impl Default for Options {
    /// The timers are those of Pitch's clients.
    fn default() -> Self {
        Self {
            fom_directory: None,
            allowed_origins: Vec::new(),
            tls: None,
            handshake_timeout: Duration::from_secs(10),
            silence_timeout: Some(Duration::from_secs(180)),
            resume_window: Duration::from_secs(600),
            max_sessions: 2048,
        }
    }
}

/// The Federate Protocol's way into a server. Dropping it closes the ports and ends every session.
pub struct Gateway {
    shared: Arc<Shared>,
    addresses: Vec<SocketAddr>,
    doors: Vec<(Arc<TcpListener>, JoinHandle<()>)>,
}

pub(crate) struct Shared {
    pub options: Options,
    pub server: ServerHandle,
    sessions: Mutex<HashMap<u64, Arc<Session>>>,
    connections: AtomicUsize,
    is_closed: AtomicBool,
}

/// Who is at the other end of a connection.
pub(crate) struct Peer {
    address: SocketAddr,
    is_secure: bool,
    caller: Caller,
    is_trusted: bool,
}

impl Peer {
    /// Whether it needs no credentials.
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    /// How the peer's ambassador connects. The server decides then whether to admit it.
    pub fn configuration(&self, server: &ServerHandle, credentials: Option<Credentials>) -> Configuration {
        let server = Some((server.clone(), self.caller.clone()));
        Configuration { credentials, server, ..Configuration::default() }
    }

    /// A session may move to another address, but not to a connection that is less safe than its first.
    fn may_succeed(&self, first: &Self) -> bool {
        self.is_secure >= first.is_secure && self.caller.is_as_safe_as(&first.caller)
    }
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the Federate Protocol client at {}", self.address)
    }
}

impl Gateway {
    /// Listens on the addresses, and serves clients on threads of its own.
    pub fn open(addresses: &[SocketAddr], mut options: Options, server: ServerHandle) -> io::Result<Self> {
        if let Some(directory) = &mut options.fom_directory {
            *directory = directory.read_dir().and_then(|_| directory.canonicalize()).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot use the FOM directory {directory:?}: {error}"))
            })?;
        }
        let (sessions, connections, is_closed) = Default::default();
        let shared = Arc::new(Shared { options, server, sessions, connections, is_closed });
        let mut gateway = Self { shared, addresses: Vec::new(), doors: Vec::new() };
        for address in addresses {
            let listener = Arc::new(TcpListener::bind(address).map_err(|error| {
                io::Error::new(
                    error.kind(),
                    format!("cannot serve the Federate Protocol on {address}: {error}"),
                )
            })?);
            // The standard library's queue of 128 is too short for a federation that starts all at once.
            rustix::net::listen(&listener, 1024)?;
            gateway.addresses.push(listener.local_addr()?);
            let (shared, door) = (gateway.shared.clone(), listener.clone());
            let thread =
                thread::Builder::new().name("fedpro-door".into()).spawn(move || shared.answer(&door))?;
            gateway.doors.push((listener, thread));
        }
        Ok(gateway)
    }

    /// The addresses, with the ports that the system chose for port 0.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        for (listener, thread) in self.doors.drain(..) {
            // Shutting a listener down fails the `accept` that waits on it.
            if rustix::net::shutdown(&listener, rustix::net::Shutdown::Both).is_ok() {
                let _ = thread.join();
            }
        }
        let sessions = std::mem::take(&mut *self.shared.sessions.lock());
        sessions.values().for_each(|session| session.dismiss("the server is stopping"));
    }
}

impl Shared {
    pub fn forget(&self, id: u64) {
        self.sessions.lock().remove(&id);
    }

    fn answer(self: &Arc<Self>, listener: &TcpListener) {
        while !self.is_closed.load(Ordering::SeqCst) {
            match listener.accept() {
                Ok((socket, address)) => self.start(socket, address),
                Err(_) if self.is_closed.load(Ordering::SeqCst) => {}
                Err(error) => {
                    warn!("cannot accept a Federate Protocol client: {error}");
                    thread::sleep(ACCEPT_PAUSE);
                }
            }
        }
    }

    fn start(self: &Arc<Self>, socket: TcpStream, address: SocketAddr) {
        let (shared, limit) = (self.clone(), self.options.max_sessions.saturating_mul(2));
        let attend = move || {
            shared.attend(socket.into(), address);
            shared.connections.fetch_sub(1, Ordering::Relaxed);
        };
        let started = match self.connections.fetch_add(1, Ordering::Relaxed) {
            open if open >= limit => Err(io::Error::other(format!("{limit} connections are open already"))),
            _ => thread::Builder::new().name("fedpro-client".into()).stack_size(STACK_BYTES).spawn(attend),
        };
        if let Err(error) = started {
            self.connections.fetch_sub(1, Ordering::Relaxed);
            warn!("refused the Federate Protocol client at {address}: {error}");
        }
    }

    fn attend(self: &Arc<Self>, socket: Arc<TcpStream>, address: SocketAddr) {
        match self.greet(socket.clone(), address) {
            Ok(Some((session, generation, inbox))) => {
                drop(socket);
                if panic::catch_unwind(AssertUnwindSafe(|| session.serve(generation, inbox))).is_err() {
                    session.dismiss("the server failed while it served this federate");
                }
            }
            Ok(None) => {}
            // Health checks do this.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                debug!("{address} left in the handshake")
            }
            Err(error) => {
                warn!("refused the Federate Protocol client at {address}: {error}");
                if socket.shutdown(Shutdown::Write).is_ok() {
                    transport::drain(&socket);
                }
            }
        }
    }

    /// Takes a connection as far as a session, new or resumed. `None` if the client was told that there is none.
    fn greet(
        self: &Arc<Self>,
        socket: Arc<TcpStream>,
        address: SocketAddr,
    ) -> io::Result<Option<(Arc<Session>, u64, Inbox)>> {
        let deadline = Instant::now() + self.options.handshake_timeout;
        let caller = self.server.identify(&socket)?;
        let mut stream = Stream::accept(socket, &self.options, deadline)?;
        let caller = if stream.is_secure() { caller.over_tls() } else { caller };
        let peer =
            Peer { address, is_secure: stream.is_secure(), is_trusted: self.server.trusts(&caller), caller };
        let mut inbox = Inbox::default();
        let (request, opening) = read_opening(&mut stream, &mut inbox, deadline)?;
        let (kind, outcome) = match opening {
            Opening::New { version } => (Kind::NewSessionStatus, self.begin(peer, stream, request, version)),
            Opening::Resume(marks) => (Kind::ResumeStatus, self.resume(&peer, stream, request, marks)),
        };
        let (mut stream, status, reason) = match outcome {
            Ok((session, generation)) => return Ok(Some((session, generation, inbox))),
            Err(refusal) => refusal,
        };
        warn!("refused the Federate Protocol client at {address}: {reason}");
        let refusal = match kind {
            Kind::ResumeStatus => {
                Header { kind, received: Number::NONE, ..request }.with(&[status, Number::NONE.0])
            }
            _ => Header { kind, number: Number(1), session: 0, received: Number::NONE }.with(&[status]),
        };
        stream.send(&refusal)?;
        stream.close();
        Ok(None)
    }

    fn begin(self: &Arc<Self>, peer: Peer, stream: Stream, request: Header, version: u32) -> Welcome {
        if version != VERSION {
            let reason = format!("it speaks version {version}, and the server {VERSION}");
            return Err((stream, status::UNSUPPORTED_VERSION, reason));
        }
        let mut sessions = self.sessions.lock();
        if sessions.len() >= self.options.max_sessions || self.is_closed.load(Ordering::SeqCst) {
            return Err((
                stream,
                status::OUT_OF_RESOURCES,
                format!("{} sessions are open already", sessions.len()),
            ));
        }
        let id = loop {
            match random() {
                Ok(id) if id == 0 || sessions.contains_key(&id) => {}
                Ok(id) => break id,
                Err(error) => {
                    return Err((stream, status::OTHER, format!("no random number is to be had: {error}")));
                }
            }
        };
        info!("{peer} opened a session over {}", stream.name());
        let session = Session::new(id, peer, self.clone(), stream, request);
        sessions.insert(id, session.clone());
        Ok((session, 0))
    }

    fn resume(&self, peer: &Peer, stream: Stream, request: Header, marks: [Number; 2]) -> Welcome {
        let session = self.sessions.lock().get(&request.session).cloned();
        match session {
            Some(session) if peer.may_succeed(&session.peer) => {
                let generation = session.resume(stream, request, marks)?;
                info!("{} resumed its session from {}", session.peer, peer.address);
                Ok((session, generation))
            }
            Some(_) => {
                Err((stream, status::INVALID_SESSION, "its session began on a safer connection".into()))
            }
            None => Err((
                stream,
                status::INVALID_SESSION,
                "it asked to resume a session that does not exist".into(),
            )),
        }
    }
}

/// A session and its connection's generation, or the stream with a status and a reason.
type Welcome = Result<(Arc<Session>, u64), (Stream, u32, String)>;

enum Opening {
    New {
        version: u32,
    },
    /// The last of our frames that the client received, and the oldest of its own that it holds.
    Resume([Number; 2]),
}

fn read_opening(stream: &mut Stream, inbox: &mut Inbox, deadline: Instant) -> io::Result<(Header, Opening)> {
    let refuse = |violation: Violation| invalid(format_args!("it sent {violation}"));
    let mut may_have_input = true;
    loop {
        if let Some(frame) = Frame::first(inbox.unread(), MAX_OPENING_FRAME_BYTES).map_err(refuse)? {
            let (header, length) = (frame.header, frame.length());
            let opening = match header.kind {
                _ if header.number.0 > Number::NONE.0 => Err(Violation::InvalidNumber(header.number)),
                Kind::NewSession => frame.numbers().map(|([version], _)| Opening::New { version }),
                Kind::Resume => frame.numbers().map(|(marks, _)| Opening::Resume(marks.map(Number))),
                kind => Err(Violation::OutOfPlace(kind)),
            };
            inbox.consume(length);
            return Ok((header, opening.map_err(refuse)?));
        }
        if Instant::now() >= deadline
            || !(may_have_input || transport::wait(&stream.socket, PollFlags::IN, Some(deadline)))
        {
            return Err(transport::stalled());
        }
        may_have_input = stream.receive(inbox, MAX_OPENING_FRAME_BYTES)?;
    }
}

fn random() -> io::Result<u64> {
    let mut bytes = [0; 8];
    rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty())?;
    Ok(u64::from_ne_bytes(bytes))
}
