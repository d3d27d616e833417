//! Listening sockets, and visitors: connections that have not finished their handshake.

use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use tracing::{debug, info, warn};

use super::hub::{Arrival, Hub};
use super::local::{Claim, RuntimeDirectory};
use super::port::Port;
use super::reserve::Reserve;
use super::{ServerHandle, WAKER};
use crate::link::channel::Channel;
use crate::link::handshake::{Greeting, Listener, ServerId};
use crate::link::ring::Ring;
use crate::link::socket;
use crate::security::{Caller, Denial, Pass, tls};
use crate::{Credentials, Operation};

/// Lower tokens are the hub's. The doors have the next few, and visitors the rest.
const FIRST_DOOR: usize = 1 << 24;
const FIRST_VISITOR: usize = 1 << 25;
pub(super) const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Past this, the oldest visitor makes room.
const MAX_VISITORS: usize = 4096;
const LISTEN_BACKLOG: i32 = 4096;

enum Door {
    Tcp(Port),
    /// Where a federate that came to a port moves to shared memory.
    Nearby(UnixListener),
    Local(UnixListener),
}

enum Stream {
    Tcp(TcpStream),
    Unix {
        stream: UnixStream,
        is_local: bool,
    },
    /// The plain end of a tunnel.
    Tls(UnixStream, Caller),
}

impl AsFd for Stream {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self {
            Stream::Tcp(stream) => stream.as_fd(),
            Stream::Unix { stream, .. } | Stream::Tls(stream, _) => stream.as_fd(),
        }
    }
}

impl From<Stream> for OwnedFd {
    fn from(stream: Stream) -> OwnedFd {
        match stream {
            Stream::Tcp(stream) => stream.into(),
            Stream::Unix { stream, .. } | Stream::Tls(stream, _) => stream.into(),
        }
    }
}

/// Where a connection to a port comes from, and that port's UDP socket.
type Origin = (SocketAddr, Option<Arc<UdpSocket>>);

struct Visitor {
    stream: Stream,
    host: String,
    origin: Option<Origin>,
    /// Known once it has asked to connect or to resume.
    caller: Option<Caller>,
    listener: Listener,
    arrived: Instant,
    /// It came over TCP, and has sent nothing yet.
    may_offer_tls: bool,
    /// Present while the authorizer decides.
    pass: Option<Box<Pass>>,
}

pub(super) struct Doors {
    registry: Registry,
    server: ServerHandle,
    id: ServerId,
    /// The server started by itself, and makes way for one that stays.
    is_on_demand: bool,
    doors: Vec<Door>,
    claim: Option<Claim>,
    /// By token, and so oldest first.
    visitors: BTreeMap<usize, Visitor>,
    next_visitor: usize,
    /// Accepting failed, as it does with no descriptor left, and no event will say when to try again.
    must_retry: bool,
    reserve: Reserve,
}

impl Doors {
    pub fn open(
        registry: Registry,
        server: ServerHandle,
        ports: Vec<Port>,
        is_on_demand: bool,
    ) -> io::Result<Doors> {
        let mut id = [0; 16];
        rustix::rand::getrandom(&mut id, rustix::rand::GetRandomFlags::empty())?;
        let mut doors = Doors {
            registry,
            server,
            id: ServerId(id),
            is_on_demand,
            doors: Vec::new(),
            claim: None,
            visitors: BTreeMap::new(),
            next_visitor: FIRST_VISITOR,
            must_retry: false,
            reserve: Reserve::default(),
        };
        doors.reserve.refill();
        ports.into_iter().try_for_each(|port| doors.add(Door::Tcp(port)))?;
        if !doors.doors.is_empty() {
            doors.add(Door::Nearby(UnixListener::bind_addr(&doors.id.address()?)?))?;
        }
        Ok(doors)
    }

    fn add(&mut self, door: Door) -> io::Result<()> {
        let socket = match &door {
            Door::Tcp(port) => port.listener.as_fd(),
            Door::Nearby(listener) | Door::Local(listener) => listener.as_fd(),
        };
        rustix::net::listen(socket, LISTEN_BACKLOG)?;
        rustix::io::ioctl_fionbio(socket, true)?;
        let token = Token(FIRST_DOOR + self.doors.len());
        self.registry.register(&mut SourceFd(&socket.as_raw_fd()), token, Interest::READABLE)?;
        self.doors.push(door);
        Ok(())
    }

    pub fn claim_local(&mut self, directory: RuntimeDirectory) -> io::Result<bool> {
        let Some((claim, listener)) = directory.claim(!self.is_on_demand)? else { return Ok(false) };
        self.add(Door::Local(listener))?;
        self.claim = Some(claim);
        Ok(true)
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        let address = |door: &Door| match door {
            Door::Tcp(port) => port.listener.local_addr().ok(),
            Door::Nearby(_) | Door::Local(_) => None,
        };
        self.doors.iter().filter_map(address).collect()
    }

    pub fn owns(token: Token) -> bool {
        token.0 >= FIRST_DOOR && token != WAKER
    }

    pub fn answer(&mut self, Token(token): Token, hub: &mut Hub) {
        if token < FIRST_VISITOR {
            return self.accept_all(token - FIRST_DOOR, hub);
        }
        let Some(mut visitor) = self.visitors.remove(&token) else { return };
        if visitor.may_offer_tls
            && let Stream::Tcp(stream) = &visitor.stream
        {
            let Some(offers_tls) = tls::is_offered(stream) else {
                return drop(self.visitors.insert(token, visitor));
            };
            visitor.may_offer_tls = false;
            if offers_tls {
                match self.start_tls(stream, Token(token)) {
                    Ok(tunnel) => visitor.stream = tunnel,
                    Err(error) => return refuse(&visitor.stream, &visitor.host, &error),
                }
            }
        }
        match self.converse(&mut visitor, hub) {
            Ok(None) => drop(self.visitors.insert(token, visitor)),
            Ok(Some(wish)) => self.admit(visitor, &wish, hub),
            Err(error) => refuse(&visitor.stream, &visitor.host, &error),
        }
    }

    fn start_tls(&self, stream: &TcpStream, token: Token) -> io::Result<Stream> {
        let no_certificate = || io::Error::other("it speaks TLS, and the server has no certificate");
        let config = self.server.0.tls.clone().ok_or_else(no_certificate)?;
        let caller = self.server.identify(stream)?.over_tls();
        self.registry.deregister(&mut SourceFd(&stream.as_raw_fd()))?;
        let plain = tls::accept(stream.try_clone()?, config, caller.host.clone())?;
        self.registry.register(&mut SourceFd(&plain.as_raw_fd()), token, Interest::READABLE)?;
        Ok(Stream::Tls(plain, caller))
    }

    /// Goes on with the visitors about whom the authorizer has decided.
    pub fn follow_verdicts(&mut self, hub: &mut Hub) {
        let is_decided = |visitor: &Visitor| visitor.pass.as_ref().is_some_and(|pass| !pass.is_waiting());
        let decided = self.visitors.iter().filter(|(_, visitor)| is_decided(visitor));
        for token in Vec::from_iter(decided.map(|(&token, _)| token)) {
            self.answer(Token(token), hub);
        }
    }

    fn accept_all(&mut self, door: usize, hub: &mut Hub) {
        self.reserve.refill();
        loop {
            let accepted = match &self.doors[door] {
                Door::Tcp(Port { listener, datagrams }) => listener
                    .accept()
                    .map(|(stream, peer)| (Stream::Tcp(stream), Some((peer, datagrams.clone())))),
                door @ (Door::Nearby(listener) | Door::Local(listener)) => {
                    let is_local = matches!(door, Door::Local(_));
                    listener.accept().map(|(stream, _)| (Stream::Unix { stream, is_local }, None))
                }
            };
            match accepted.and_then(|(stream, origin)| self.greet(stream, origin)) {
                Ok(token) => self.answer(token, hub),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(error)
                    if error.kind() == io::ErrorKind::ConnectionAborted || self.reserve.relieve(&error) => {}
                Err(error) => {
                    warn!("cannot accept a connection: {error}");
                    self.must_retry = true;
                    return;
                }
            }
        }
    }

    fn greet(&mut self, stream: Stream, origin: Option<Origin>) -> io::Result<Token> {
        let host = origin.as_ref().map_or_else(this_host, |(peer, _)| peer.ip().to_canonical().to_string());
        let token = Token(self.next_visitor);
        self.next_visitor += 1;
        self.registry.register(&mut SourceFd(&stream.as_fd().as_raw_fd()), token, Interest::READABLE)?;
        if self.visitors.len() >= MAX_VISITORS {
            self.visitors.pop_first();
        }
        let (listener, arrived) = (Listener::default(), Instant::now());
        let may_offer_tls = matches!(stream, Stream::Tcp(_));
        let visitor =
            Visitor { stream, host, origin, caller: None, listener, arrived, may_offer_tls, pass: None };
        self.visitors.insert(token.0, visitor);
        Ok(token)
    }

    /// Answers what the visitor has said so far. Returns its last greeting, once that is for the hub to grant.
    fn converse(&mut self, visitor: &mut Visitor, hub: &Hub) -> io::Result<Option<Greeting>> {
        let connect = || Some(Greeting::Connect(Credentials::none()));
        let about_visitor = |error: io::Error| match error.kind() {
            io::ErrorKind::InvalidData => io::Error::other(format!("the program that connected {error}")),
            _ => error,
        };
        let mut has_located = false;
        while let Some(greeting) = visitor.listener.hear(&visitor.stream).map_err(about_visitor)? {
            match (greeting, &visitor.stream) {
                (Greeting::Connect(credentials), _) if visitor.pass.is_none() => {
                    self.reserve.check_room_for_a_federate()?;
                    let caller = visitor.caller.insert(self.identify(visitor)?);
                    visitor.pass =
                        self.server.0.gate.screen(caller, credentials).map_err(io::Error::other)?;
                    if visitor.pass.is_none() {
                        return Ok(connect());
                    }
                }
                (wish @ Greeting::Resume { .. }, Stream::Tcp(_) | Stream::Tls(..)) => {
                    visitor.caller = Some(self.identify(visitor)?);
                    return Ok(Some(wish));
                }
                (wish @ Greeting::Lifeline { .. }, Stream::Tcp(stream)) => {
                    return socket::tune(stream, self.server.0.keep_alive).map(|()| Some(wish));
                }
                (Greeting::Locate, stream) if !std::mem::replace(&mut has_located, true) => {
                    self.reserve.check_room_for_a_federate()?;
                    Greeting::Located(self.id).send(stream, None)?;
                }
                (Greeting::MakeWay, Stream::Unix { stream, .. })
                    if socket::unix_peer_user(stream)? == socket::this_user() =>
                {
                    if !self.is_on_demand || !hub.is_empty() {
                        return Err(io::Error::new(io::ErrorKind::ResourceBusy, "it is in use"));
                    }
                    info!("leaving: another server takes over");
                    self.server.stop();
                    Greeting::Welcome.send(stream, None)?;
                }
                _ => return Err(io::Error::other("the greeting was unexpected")),
            }
        }
        let Some(pass) = visitor.pass.as_mut().filter(|pass| !pass.is_waiting()) else { return Ok(None) };
        pass.verdict(&Operation::Rti, Instant::now()).map(|()| connect()).map_err(io::Error::other)
    }

    fn identify(&self, visitor: &Visitor) -> io::Result<Caller> {
        Ok(match &visitor.stream {
            Stream::Tcp(stream) => self.server.identify(stream)?,
            Stream::Unix { stream, is_local } => {
                Caller::nearby(visitor.host.clone(), socket::unix_peer_user(stream).ok(), *is_local)
            }
            Stream::Tls(_, caller) => caller.clone(),
        })
    }

    fn admit(&self, visitor: Visitor, wish: &Greeting, hub: &mut Hub) {
        let Visitor { stream, host, origin, caller, pass, .. } = visitor;
        if let Err(error) = self.registry.deregister(&mut SourceFd(&stream.as_fd().as_raw_fd())) {
            return refuse(&stream, &host, &error);
        }
        let peer = origin.as_ref().map(|&(peer, _)| socket::endpoint_name(peer));
        let arrival = caller.zip(origin).map(|(caller, (from, datagrams))| Arrival {
            caller,
            from,
            datagrams: datagrams.filter(|_| matches!(stream, Stream::Tcp(_))),
        });
        let outcome = match (wish, arrival) {
            (Greeting::Lifeline { line, proof, from }, _) => {
                // Its line may have ended already.
                return hub
                    .attach_lifeline(stream.into(), peer.as_ref() == Some(from), (*line, proof))
                    .unwrap_or_else(|error| debug!(host, "closed a lifeline: {error}"));
            }
            (Greeting::Resume { line, proof, received }, Some(arrival)) => {
                return hub
                    .resume_line(&stream, arrival, (*line, proof, *received))
                    .unwrap_or_else(|error| refuse(&stream, &host, &error));
            }
            _ if let Err(error) = hub.check_room() => return refuse(&stream, &host, &error),
            (_, Some(arrival)) => hub.open_line(stream.into(), arrival, pass),
            (_, None) => {
                let welcome = |(ring, memory): (Ring, Arc<OwnedFd>)| {
                    Greeting::Welcome.send(&stream, Some(memory.as_fd())).map(|()| ring)
                };
                match Ring::create().and_then(welcome) {
                    Ok(ring) => hub.connect(Channel::new(stream.into(), Some(ring)), host, pass).map(drop),
                    Err(error) => return refuse(&stream, &host, &error),
                }
            }
        };
        if let Err(error) = outcome {
            warn!("cannot serve a connection: {error}");
        }
    }

    pub fn has_visitors(&self) -> bool {
        !self.visitors.is_empty()
    }

    pub fn has_lost_local(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| !claim.is_in_place())
    }

    pub fn needs_tidying(&self) -> bool {
        self.has_visitors() || self.must_retry
    }

    pub fn tidy(&mut self, now: Instant, hub: &mut Hub) {
        let is_late = |_: &usize, visitor: &mut Visitor| now - visitor.arrived >= HANDSHAKE_TIMEOUT;
        for (_, visitor) in self.visitors.extract_if(.., is_late) {
            info!(host = visitor.host, "closed a connection whose handshake did not end in time");
        }
        if std::mem::take(&mut self.must_retry) {
            (0..self.doors.len()).for_each(|door| self.accept_all(door, hub));
        }
    }

    pub fn shut(&mut self) {
        self.doors.clear();
        self.claim = None;
        self.visitors.clear();
    }
}

fn refuse(stream: &Stream, host: &str, error: &io::Error) {
    use io::ErrorKind::{BrokenPipe, ConnectionReset, ResourceBusy, UnexpectedEof};

    match error.kind() {
        // Federates that move to shared memory hang up here, and so do health checks.
        UnexpectedEof | ConnectionReset | BrokenPipe | ResourceBusy => {
            debug!(host, "a visitor left: {error}")
        }
        _ => warn!(host, reason = error.to_string(), "refused a connection"),
    }
    let denial = Denial::within(error).cloned().unwrap_or_else(|| Denial::Failed(error.to_string()));
    // The visitor may be gone already.
    let _ = Greeting::Refused(denial).send(stream, None);
}

pub(super) fn this_host() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}
