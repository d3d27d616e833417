//! As much of HTTP/1.1 as the console needs: requests with no body, on a thread for each connection.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use rustls::{ServerConnection, StreamOwned};
use tracing::{debug, warn};

use super::Console;
use super::admission::Visitor;

const MAX_CONNECTIONS: usize = 256;
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
/// For each request to arrive, and for each response to leave.
const TIMEOUT: Duration = Duration::from_secs(15);
/// After a failure to accept, such as having no descriptor left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Values and object models nest deeply.
const STACK_BYTES: usize = 8 << 20;
const TLS_HANDSHAKE: u8 = 22;

/// The page loads only its own files, and no other site may frame it or read an answer.
const POLICY: &str = "Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    query: &'a str,
    headers: &'a [httparse::Header<'a>],
}

impl Request<'_> {
    /// One that is not text reads as empty, so that it does not pass for absent.
    pub fn header(&self, name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(header.value).unwrap_or_default())
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into())
    }
}

pub struct Response {
    status: &'static str,
    content_type: &'static str,
    body: String,
}

impl Response {
    pub const BAD_REQUEST: &str = "400 Bad Request";
    pub const UNAUTHORIZED: &str = "401 Unauthorized";
    pub const FORBIDDEN: &str = "403 Forbidden";
    pub const NOT_FOUND: &str = "404 Not Found";
    pub const METHOD_NOT_ALLOWED: &str = "405 Method Not Allowed";
    pub const UNAVAILABLE: &str = "503 Service Unavailable";

    pub fn ok(content_type: &'static str, body: impl Into<String>) -> Self {
        Self { status: "200 OK", content_type, body: body.into() }
    }

    pub fn failure(status: &'static str, cause: impl std::fmt::Display) -> Self {
        Self { status, content_type: "text/plain", body: format!("{}\n", crate::terminal::printable(cause)) }
    }

    fn write(&self, stream: &mut impl Write, has_body: bool, is_last: bool) -> io::Result<()> {
        let Self { status, content_type, body } = self;
        let particular = match *status {
            Self::UNAUTHORIZED => "WWW-Authenticate: Basic realm=\"Partita\", charset=\"UTF-8\"\r\n",
            Self::METHOD_NOT_ALLOWED => "Allow: GET, HEAD\r\n",
            _ => "",
        };
        let text = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\nContent-Length: {}\r\n{POLICY}{particular}{}\r\n{}",
            body.len(),
            if is_last { "Connection: close\r\n" } else { "" },
            if has_body { body } else { "" },
        );
        stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
    }
}

pub fn serve(listener: &TcpListener, console: Console) -> ! {
    let console = Arc::new(console);
    loop {
        let started = listener.accept().and_then(|(socket, peer)| {
            if Arc::strong_count(&console) > MAX_CONNECTIONS {
                return Err(io::Error::other(format!("{MAX_CONNECTIONS} connections are open already")));
            }
            let console = console.clone();
            let attend = move || {
                attend(&console, &socket)
                    .unwrap_or_else(|error| debug!("the console's visitor at {peer} left: {error}"))
            };
            thread::Builder::new().name("console".into()).stack_size(STACK_BYTES).spawn(attend)
        });
        if let Err(error) = started {
            warn!("the console cannot take a connection: {error}");
            thread::sleep(ACCEPT_PAUSE);
        }
    }
}

fn attend(console: &Console, socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.set_write_timeout(Some(TIMEOUT))?;
    let mut first = [0];
    socket.peek(&mut first)?;
    let (tls, timed) =
        (console.tls.clone().filter(|_| first == [TLS_HANDSHAKE]), Timed { socket, deadline: None });
    let visitor = Visitor::new(console, socket, tls.is_some())?;
    match tls {
        Some(tls) => converse(
            StreamOwned::new(ServerConnection::new(tls).map_err(io::Error::other)?, timed),
            visitor,
            |it| &mut it.sock,
        ),
        None => converse(timed, visitor, |it| it),
    }
}

fn converse<'a, S: Read + Write>(
    mut stream: S,
    mut visitor: Visitor,
    timed: fn(&mut S) -> &mut Timed<'a>,
) -> io::Result<()> {
    let mut head = Vec::new();
    loop {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        let length = match parsed.parse(&head) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if head.len() < MAX_HEAD_BYTES => {
                let mut bytes = [0; 4096];
                match stream.read(&mut bytes)? {
                    0 => return Ok(()),
                    count => head.extend_from_slice(&bytes[..count]),
                }
                continue;
            }
            Ok(httparse::Status::Partial) => {
                let cause = format!("the request is over {} KiB", MAX_HEAD_BYTES >> 10);
                return Response::failure(Response::BAD_REQUEST, cause).write(&mut stream, true, true);
            }
            Err(error) => {
                let cause = format!("this port serves Partita's console, over HTTP: {error}");
                return Response::failure(Response::BAD_REQUEST, cause).write(&mut stream, true, true);
            }
        };
        let target = parsed.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let request =
            Request { method: parsed.method.unwrap_or_default(), path, query, headers: parsed.headers };
        let response = super::routes::respond(&mut visitor, &request).unwrap_or_else(|failure| failure);
        // A body is never read, and so must not be taken for the next request.
        let is_last = parsed.version == Some(0)
            || request.header("Connection").is_some_and(|it| it.eq_ignore_ascii_case("close"))
            || request.header("Content-Length").is_some_and(|it| it != "0")
            || request.header("Transfer-Encoding").is_some()
            || response.status == Response::FORBIDDEN;
        response.write(&mut stream, request.method != "HEAD", is_last)?;
        if is_last {
            return Ok(());
        }
        head.drain(..length);
        timed(&mut stream).deadline = None;
    }
}

/// A socket on which a request that trickles in runs out of time like one that never comes.
struct Timed<'a> {
    socket: &'a TcpStream,
    deadline: Option<Instant>,
}

impl Read for Timed<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if *self.deadline.get_or_insert_with(|| Instant::now() + TIMEOUT) < Instant::now() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.socket.read(bytes)
    }
}

impl Write for Timed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
