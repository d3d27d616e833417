//! Opens a [line](crate::link::line) at a port, and finds the way back there when its connection breaks.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, UdpSocket};
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use socket2::{Domain, SockRef, Socket, Type};

use super::{Link, ask, seconds_setting, unexpected_answer};
use crate::link::channel::Channel;
use crate::link::datagrams::Datagrams;
use crate::link::handshake::Greeting;
use crate::link::line::{Purpose, Terms};
use crate::link::ring::Side;
use crate::link::socket;
use crate::security::{Credentials, Tunnel, tls};

/// A new attempt starts afresh, where the kernel would wait longer and longer.
const CONNECT_ATTEMPT: Duration = Duration::from_millis(1500);

/// Whom the server must prove to be.
#[derive(Clone)]
pub(super) struct Identity {
    pub host: String,
    pub trust_roots: Option<PathBuf>,
}

/// The way to a line's server.
#[derive(Clone)]
pub(crate) struct Route {
    server: SocketAddr,
    identity: Option<Identity>,
    pub terms: Terms,
}

/// A line's new connection.
pub(crate) struct Resumed {
    pub socket: OwnedFd,
    pub tunnel: Option<Tunnel>,
    pub lifeline: Option<TcpStream>,
    /// How much of the federate's stream the server has.
    pub received: u64,
}

/// Enters the server at the other end of `stream`, over TLS if it has an identity to prove.
pub(super) fn open(
    stream: TcpStream,
    identity: Option<Identity>,
    credentials: &Credentials,
    deadline: Instant,
) -> io::Result<Link> {
    credentials.check_size().map_err(io::Error::other)?;
    let (server, tuner) = (stream.peer_addr()?, stream.try_clone()?);
    let (socket, tunnel) = secure(stream, identity.as_ref(), deadline)?;
    let (Greeting::Admitted(mut terms), _) = ask(&socket, &Greeting::Connect(credentials.clone()), deadline)?
    else {
        return Err(unexpected_answer());
    };
    terms.keep_alive = seconds_setting("PARTITA_KEEP_ALIVE", terms.keep_alive)?;
    // Until now it had the default.
    SockRef::from(&tuner).set_keepalive(false)?;
    socket::tune(&tuner, terms.keep_alive)?;
    drop(tuner);
    let route = Route { server, identity, terms };
    let lifeline = route.lifeline(deadline)?;
    Ok(Link { tunnel, line: Some((route, lifeline)), ..Link::new(Channel::new(socket, None)) })
}

fn secure(
    stream: TcpStream,
    identity: Option<&Identity>,
    deadline: Instant,
) -> io::Result<(OwnedFd, Option<Tunnel>)> {
    let Some(Identity { host, trust_roots }) = identity else { return Ok((stream.into(), None)) };
    let (plain, tunnel) = tls::connect(stream, host, trust_roots.as_deref(), deadline)?;
    Ok((plain.into(), Some(tunnel)))
}

impl Route {
    /// One attempt, by a federate that has this much of the server's stream.
    pub fn resume(&self, received: u64, deadline: Instant) -> io::Result<Resumed> {
        let stream = self.connect(deadline.min(Instant::now() + CONNECT_ATTEMPT))?;
        let (socket, tunnel) = secure(stream, self.identity.as_ref(), deadline)?;
        let (line, proof) = (self.terms.line, self.terms.proof(Purpose::Resume));
        let (Greeting::Resumed(received), _) =
            ask(&socket, &Greeting::Resume { line, proof, received }, deadline)?
        else {
            return Err(unexpected_answer());
        };
        Ok(Resumed { socket, tunnel, lifeline: self.lifeline(deadline)?, received })
    }

    /// `None` if the port takes no second connection. The server does not answer on it.
    fn lifeline(&self, deadline: Instant) -> io::Result<Option<TcpStream>> {
        let (line, proof) = (self.terms.line, self.terms.proof(Purpose::Lifeline));
        let greet = |stream: TcpStream| {
            Greeting::Lifeline { line, proof, from: socket::endpoint_name(stream.local_addr()?) }
                .send(&stream, None)
                .map(|()| Some(stream))
        };
        self.connect(deadline).and_then(greet).or_else(|error| match error.kind() {
            ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => Ok(None),
            _ => Err(error),
        })
    }

    fn connect(&self, deadline: Instant) -> io::Result<TcpStream> {
        socket::connect(
            &self.server,
            deadline.saturating_duration_since(Instant::now()),
            self.terms.keep_alive,
        )
    }

    /// `None` if the server offers none, or this host allows none.
    pub fn datagrams(&self) -> Option<Datagrams> {
        if !self.terms.has_datagrams || self.identity.is_some() {
            return None;
        }
        let socket = Socket::new(Domain::for_address(self.server), Type::DGRAM, None).ok()?;
        socket.connect(&self.server.into()).and_then(|()| socket.set_nonblocking(true)).ok()?;
        let mut datagrams =
            Datagrams::new(UdpSocket::from(socket).into(), Some(self.server), &self.terms, Side::Federate);
        datagrams.probe();
        Some(datagrams)
    }
}
