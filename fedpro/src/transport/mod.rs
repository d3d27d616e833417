//! Frames over TCP, TLS, WebSocket or secure WebSocket. The first byte that a client sends tells which.

mod origin;
mod pipe;

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use origin::Origin;
use pipe::Pipe;
use rustix::event::{PollFd, PollFlags};
use rustls::ServerConnection;
use tungstenite::handshake::server::{Request, Response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::Options;
use crate::frame::Frame;

/// A TLS handshake record. Neither it nor the `G` of `GET` can start a frame that opens a session.
const TLS_FIRST_BYTE: u8 = 0x16;
const BATCH_BYTES: usize = 128 << 10;
/// A buffer that one huge frame has stretched past this is given back.
const ROOMY_BYTES: usize = 8 << 20;
/// Pongs queue up for a client that pings and does not read.
const MAX_UNREAD_PONGS: u32 = 1000;
/// How long closing waits for the client to read the last frames.
pub(crate) const LINGER: Duration = Duration::from_secs(2);

/// A connection. Only accepting and closing it wait. An error of the kind `InvalidData` is the client's fault.
pub(crate) struct Stream {
    pub socket: Arc<TcpStream>,
    carrier: Carrier,
}

enum Carrier {
    Bytes(Pipe),
    Messages { web: Box<WebSocket<Pipe>>, unread_pongs: u32 },
}

/// Bytes that have been read and not yet handled. It grows with what arrives, not with what a header claims.
#[derive(Default)]
pub(crate) struct Inbox {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
}

impl Inbox {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    pub fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        &self.bytes[self.start - count..self.start]
    }

    fn room(&mut self, count: usize) -> &mut [u8] {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            if self.bytes.len() > ROOMY_BYTES {
                self.bytes.truncate(self.end);
                self.bytes.shrink_to_fit();
            }
        }
        if self.bytes.len() < self.end + count {
            self.bytes.resize(self.end + count, 0);
        }
        &mut self.bytes[self.end..self.end + count]
    }

    /// Reads once. The end of the stream is an error.
    pub fn fill(&mut self, source: &mut impl Read) -> io::Result<usize> {
        // A client that says little is given little.
        let size = self.bytes.len().clamp(1 << 10, BATCH_BYTES).max((2 * self.end).min(BATCH_BYTES));
        let count = source.read(self.room(size))?;
        self.end += count;
        if count == 0 { Err(closed()) } else { Ok(count) }
    }

    fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.end += bytes.len();
    }
}

impl Stream {
    /// Runs the handshakes of TLS and WebSocket, as far as the client uses them.
    pub fn accept(socket: Arc<TcpStream>, options: &Options, deadline: Instant) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let mut first = [0];
        patiently(&socket, deadline, || socket.peek(&mut first))?;
        let tls = match (first, &options.tls) {
            ([TLS_FIRST_BYTE], Some(config)) => {
                Some(ServerConnection::new(config.clone()).map_err(io::Error::other)?)
            }
            ([TLS_FIRST_BYTE], None) => {
                return Err(invalid("it wants TLS, and the server has no certificate"));
            }
            _ => None,
        };
        let mut pipe = Pipe::new(socket.clone(), tls);
        let carrier = match patiently(&socket, deadline, || pipe.peek())? {
            b'G' => {
                Carrier::Messages { web: upgrade(pipe, &socket, options, deadline)?.into(), unread_pongs: 0 }
            }
            _ => Carrier::Bytes(pipe),
        };
        Ok(Self { socket, carrier })
    }

    pub fn is_secure(&self) -> bool {
        match &self.carrier {
            Carrier::Bytes(pipe) => pipe.is_secure(),
            Carrier::Messages { web, .. } => web.get_ref().is_secure(),
        }
    }

    pub fn name(&self) -> &'static str {
        match (&self.carrier, self.is_secure()) {
            (Carrier::Bytes(_), false) => "TCP",
            (Carrier::Bytes(_), true) => "TLS",
            (Carrier::Messages { .. }, false) => "WebSocket",
            (Carrier::Messages { .. }, true) => "secure WebSocket",
        }
    }

    /// Reads a batch, with `limit` on a WebSocket message. False if only the socket can have more.
    pub fn receive(&mut self, inbox: &mut Inbox, limit: usize) -> io::Result<bool> {
        let outcome = match &mut self.carrier {
            Carrier::Bytes(pipe) => inbox.fill(pipe).map(|_| pipe.is_secure()),
            Carrier::Messages { web, unread_pongs } => receive_messages(web, unread_pongs, inbox, limit),
        };
        unless_blocked(outcome).map(Option::unwrap_or_default)
    }

    /// Takes as much of some frames as it can. Returns how much, and whether all of it has reached the socket.
    pub fn send(&mut self, frames: &[u8]) -> io::Result<(usize, bool)> {
        let mut rest = frames;
        let outcome = match &mut self.carrier {
            Carrier::Bytes(pipe) => send_bytes(pipe, &mut rest),
            Carrier::Messages { web, .. } => send_messages(web, &mut rest).map_err(from_web),
        };
        Ok((frames.len() - rest.len(), unless_blocked(outcome)?.is_some()))
    }

    /// Closing with input unread would reset the connection, and the client could lose our last frames.
    pub fn close(mut self) {
        match &mut self.carrier {
            Carrier::Bytes(pipe) => pipe.close(),
            Carrier::Messages { web, .. } => {
                // The client may be gone already.
                let _ = web.close(None);
                web.get_mut().close();
            }
        }
        drain(&self.socket);
    }
}

/// Discards input until the client closes, or [`LINGER`] has passed.
pub(crate) fn drain(mut socket: &TcpStream) {
    let deadline = Instant::now() + LINGER;
    while wait(socket, PollFlags::IN, Some(deadline))
        && !matches!(unless_blocked(socket.read(&mut [0; 4096])), Ok(Some(0)) | Err(_))
    {}
}

fn upgrade(
    pipe: Pipe,
    socket: &TcpStream,
    options: &Options,
    deadline: Instant,
) -> io::Result<WebSocket<Pipe>> {
    let is_secure = pipe.is_secure();
    let check = |request: &Request, response: Response| {
        origin::check(request.headers(), &options.allowed_origins, is_secure).map(|()| response).map_err(
            |reason| {
                let refusal =
                    Response::builder().status(StatusCode::FORBIDDEN).header("Content-Type", "text/plain");
                let refusal = refusal.header("X-Content-Type-Options", "nosniff");
                refusal.body(Some(reason)).expect("the headers are valid")
            },
        )
    };
    let config = WebSocketConfig::default().read_buffer_size(32 << 10).write_buffer_size(2 * BATCH_BYTES);
    let mut attempt = tungstenite::accept_hdr_with_config(pipe, check, Some(config));
    loop {
        attempt = match attempt {
            Ok(web) => return Ok(web),
            Err(HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                return Err(invalid(String::from_utf8_lossy(&refusal.into_body().unwrap_or_default())));
            }
            Err(HandshakeError::Failure(error)) => return Err(from_web(error)),
            Err(HandshakeError::Interrupted(midway)) if wait(socket, PollFlags::IN, Some(deadline)) => {
                midway.handshake()
            }
            Err(HandshakeError::Interrupted(_)) => return Err(stalled()),
        };
    }
}

fn receive_messages(
    web: &mut WebSocket<Pipe>,
    pongs: &mut u32,
    inbox: &mut Inbox,
    limit: usize,
) -> io::Result<bool> {
    web.set_config(|config| (config.max_message_size, config.max_frame_size) = (Some(limit), Some(limit)));
    // A frame may raise the limit for those behind it, so under a low limit each is handled before the next.
    let batch = if limit < crate::frame::MAX_FRAME_BYTES { 1 } else { BATCH_BYTES };
    let mut taken = 0;
    while taken < batch {
        let message = web.read().map_err(from_web)?;
        taken += message.len().max(1);
        match message {
            Message::Binary(bytes) => inbox.push(&bytes),
            Message::Text(_) => return Err(invalid("a WebSocket text message, where frames are binary")),
            Message::Close(_) => {
                // This echoes the close, if the client is still there to hear it.
                let _ = web.flush();
                return Err(closed());
            }
            Message::Ping(_) => {
                *pongs = if web.flush().is_ok() { 0 } else { *pongs + 1 };
                if *pongs > MAX_UNREAD_PONGS {
                    return Err(invalid("WebSocket pings whose answers are not read"));
                }
            }
            Message::Pong(_) | Message::Frame(_) => {}
        }
    }
    Ok(true)
}

fn send_bytes(pipe: &mut Pipe, rest: &mut &[u8]) -> io::Result<()> {
    while !rest.is_empty() {
        *rest = &rest[pipe.write(rest)?..];
    }
    pipe.flush()
}

/// One message for each frame: some clients can read nothing else.
fn send_messages(web: &mut WebSocket<Pipe>, rest: &mut &[u8]) -> tungstenite::Result<()> {
    loop {
        web.flush()?;
        if rest.is_empty() {
            return Ok(());
        }
        let stop = rest.len().saturating_sub(BATCH_BYTES);
        while rest.len() > stop {
            let frame = Frame::claimed_length(rest).and_then(|length| rest.split_off(..length));
            // A message that does not fit the socket is kept by tungstenite, so it counts as taken.
            web.write(Message::binary(frame.expect("frames are whole").to_vec()))?;
        }
    }
}

/// Waits for one of `events`, or for the socket to fail. False once the deadline has passed.
pub(crate) fn wait(socket: &TcpStream, events: PollFlags, deadline: Option<Instant>) -> bool {
    loop {
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left == Some(Duration::ZERO) {
            return false;
        }
        let timeout = left.and_then(|left| left.try_into().ok());
        match rustix::event::poll(&mut [PollFd::new(socket, events)], timeout.as_ref()) {
            Ok(0) | Err(rustix::io::Errno::INTR) => {}
            _ => return true,
        }
    }
}

/// Repeats a step of a handshake until it no longer would block. What it writes fits a new socket's buffer.
fn patiently<T>(
    socket: &TcpStream,
    deadline: Instant,
    mut step: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    loop {
        match unless_blocked(step())? {
            Some(value) => return Ok(value),
            None if wait(socket, PollFlags::IN, Some(deadline)) => {}
            None => return Err(stalled()),
        }
    }
}

fn unless_blocked<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn from_web(error: tungstenite::Error) -> io::Error {
    use tungstenite::Error::{AlreadyClosed, ConnectionClosed, Io, Protocol};
    use tungstenite::error::ProtocolError::{ResetWithoutClosingHandshake, SendAfterClosing};

    match error {
        Io(error) => error,
        ConnectionClosed | AlreadyClosed | Protocol(ResetWithoutClosingHandshake | SendAfterClosing) => {
            closed()
        }
        error => invalid(error.to_string()),
    }
}

pub(crate) fn invalid(why: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why.to_string())
}

pub(crate) fn stalled() -> io::Error {
    io::Error::new(ErrorKind::TimedOut, "it stalled in the handshake")
}

fn closed() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the connection was closed")
}
