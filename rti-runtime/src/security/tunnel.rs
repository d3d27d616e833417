//! A thread between a TLS connection and a plain socket, so that the rest of a link knows nothing of TLS.
//!
//! It holds about one batch each way, and takes no more until that is passed on.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{RecvFlags, SendFlags};
use rustls::Connection;
use tracing::warn;

use crate::guest;
use crate::link::{channel, socket};

const BATCH_BYTES: usize = 64 << 10;
/// How long the last bytes may take to leave, once the plain socket is closed.
const LINGER: Duration = Duration::from_secs(2);

/// Dropping it cuts the connection, and waits for the thread.
pub(crate) struct Tunnel {
    sockets: Arc<Sockets>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

struct Sockets {
    outer: TcpStream,
    inner: UnixStream,
}

impl Sockets {
    fn cut(&self) {
        // Either may be shut already.
        let _ = (self.outer.shutdown(Shutdown::Both), self.inner.shutdown(Shutdown::Both));
    }
}

impl Tunnel {
    pub(super) fn open(outer: TcpStream, tls: Connection) -> io::Result<(UnixStream, Tunnel)> {
        let (plain, pump) = Pump::new(outer, tls)?;
        let sockets = pump.sockets.clone();
        Ok((plain, Tunnel { sockets, thread: Some(guest::spawn("partita-tls", || pump.run())?) }))
    }

    /// For a server, which waits for nobody. The thread ends soon after the plain socket is closed.
    pub(super) fn open_detached(outer: TcpStream, tls: Connection, host: String) -> io::Result<UnixStream> {
        let (plain, pump) = Pump::new(outer, tls)?;
        let run = move || pump.run().unwrap_or_else(|error| warn!(host, "TLS failed: {error}"));
        guest::spawn("partita-tls", run)?;
        Ok(plain)
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        self.sockets.cut();
        // Whatever ended it, the link has seen as the end of the plain socket.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A socket that never blocks and raises no `SIGPIPE`. A broken connection shows only as the end of what is
/// read, so that all that arrived before is still delivered.
pub(super) struct Wire<'a>(pub &'a TcpStream);

impl Read for Wire<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        receive(self.0, into).ok_or(ErrorKind::WouldBlock.into())
    }
}

impl Write for Wire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match retry_on_intr(|| rustix::net::send(self.0, bytes, SendFlags::DONTWAIT | SendFlags::NOSIGNAL)) {
            Err(Errno::AGAIN) => Err(ErrorKind::WouldBlock.into()),
            sent => Ok(sent.unwrap_or(bytes.len())),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `None` if nothing has arrived, and zero at the end.
fn receive(socket: impl AsFd, into: &mut [u8]) -> Option<usize> {
    match retry_on_intr(|| rustix::net::recv(&socket, &mut *into, RecvFlags::DONTWAIT)) {
        Err(Errno::AGAIN) => None,
        received => Some(received.map_or(0, |(count, _)| count)),
    }
}

/// What one direction did, or waits for.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Moved,
    Outer(PollFlags),
    Inner(PollFlags),
    /// It waits for the other direction.
    Idle,
    Ended,
}

struct Pump {
    sockets: Arc<Sockets>,
    tls: Connection,
    batch: Vec<u8>,
    inner_has_ended: bool,
    /// Set once nobody has the plain socket.
    deadline: Option<Instant>,
}

impl Pump {
    fn new(outer: TcpStream, mut tls: Connection) -> io::Result<(UnixStream, Pump)> {
        let (plain, inner) = UnixStream::pair()?;
        tls.set_buffer_limit(None);
        let sockets = Arc::new(Sockets { outer, inner });
        Ok((
            plain,
            Pump { sockets, tls, batch: vec![0; BATCH_BYTES], inner_has_ended: false, deadline: None },
        ))
    }

    fn run(mut self) -> io::Result<()> {
        let (mut inward, mut outward) = (Step::Moved, Step::Moved);
        while self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            if inward != Step::Ended {
                inward = self.inward()?;
            }
            if outward != Step::Ended {
                outward = self.outward()?;
            }
            match [inward, outward] {
                [Step::Ended, Step::Ended | Step::Idle] => break,
                [Step::Moved, _] | [_, Step::Moved] => {}
                steps => self.wait(steps),
            }
        }
        Ok(())
    }

    fn inward(&mut self) -> io::Result<Step> {
        let mut reader = self.tls.reader();
        match reader.fill_buf() {
            Ok(bytes) if !bytes.is_empty() => {
                let count = channel::send(&self.sockets.inner, bytes).unwrap_or_else(|_| {
                    self.deadline.get_or_insert_with(|| Instant::now() + LINGER);
                    bytes.len()
                });
                reader.consume(count);
                Ok(if count == 0 { Step::Inner(PollFlags::OUT) } else { Step::Moved })
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.decrypt(),
            // Frames carry their length, so a stream that is cut short needs no other treatment than its end.
            _ => {
                let _ = self.sockets.inner.shutdown(Shutdown::Write);
                Ok(Step::Ended)
            }
        }
    }

    fn decrypt(&mut self) -> io::Result<Step> {
        let wire = &mut Wire(&self.sockets.outer);
        match self.tls.read_tls(wire) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(Step::Outer(PollFlags::IN)),
            read => read?,
        };
        if let Err(error) = self.tls.process_new_packets() {
            // The alert, if it fits.
            let _ = self.tls.write_tls(wire);
            return Err(io::Error::other(error));
        }
        Ok(Step::Moved)
    }

    fn outward(&mut self) -> io::Result<Step> {
        if self.tls.wants_write() {
            let written = self.tls.write_tls(&mut Wire(&self.sockets.outer));
            return Ok(if written.is_ok() { Step::Moved } else { Step::Outer(PollFlags::OUT) });
        }
        if self.tls.is_handshaking() {
            return Ok(Step::Idle);
        }
        if self.inner_has_ended {
            let _ = self.sockets.outer.shutdown(Shutdown::Write);
            return Ok(Step::Ended);
        }
        match receive(&self.sockets.inner, &mut self.batch) {
            None => return Ok(Step::Inner(PollFlags::IN)),
            Some(0) => {
                self.inner_has_ended = true;
                self.tls.send_close_notify();
            }
            Some(count) => self.tls.writer().write_all(&self.batch[..count])?,
        }
        Ok(Step::Moved)
    }

    fn wait(&mut self, steps: [Step; 2]) {
        let (mut outer, mut inner) = (PollFlags::empty(), PollFlags::empty());
        for step in steps {
            match step {
                Step::Outer(events) => outer |= events,
                Step::Inner(events) => inner |= events,
                _ => {}
            }
        }
        // A socket that has hung up is always ready, so it is watched only while that is news.
        let mut both = [PollFd::new(&self.sockets.inner, inner), PollFd::new(&self.sockets.outer, outer)];
        let first = usize::from(self.deadline.is_some() && inner.is_empty());
        let watched = &mut both[first..2 - usize::from(outer.is_empty())];
        socket::poll(
            watched,
            self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
        );
        if both[0].revents().contains(PollFlags::HUP) {
            let linger = if self.tls.is_handshaking() { Duration::ZERO } else { LINGER };
            self.deadline.get_or_insert_with(|| Instant::now() + linger);
        }
    }
}

impl Drop for Pump {
    fn drop(&mut self) {
        self.sockets.cut();
    }
}
