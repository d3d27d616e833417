//! The federate's end of a [line](crate::link::line).

use std::io::{self, ErrorKind};
use std::mem;
use std::net::{Shutdown, TcpStream, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Connection, blame};
use crate::ambassador::lookout::{Lookout, Post};
use crate::connect::{Resumed, Route};
use crate::link::channel::Channel;
use crate::link::datagrams::{self, DATAGRAM_BYTES, Datagrams};
use crate::link::frame::{self, Frame, Signal, malformed};
use crate::link::history::History;
use crate::link::line;

/// A federate with this much in its queue answers no datagram. The server then uses the stream, where its limit holds.
const DATAGRAM_QUEUE_BYTES: usize = 1 << 20;
/// A flood of datagrams must not keep the stream from being read.
const DATAGRAMS_IN_A_ROW: usize = 256;
/// A lifeline that fails this early was turned away, as by a proxy that expects TLS.
const LIFELINE_TRIAL: Duration = Duration::from_secs(1);

pub(super) struct Line {
    route: Route,
    history: History,
    /// With the time at which it was opened.
    lifeline: Option<(Arc<TcpStream>, Instant)>,
    datagrams: Option<Datagrams>,
    /// Waiting threads watch the socket for datagrams too.
    is_listening: bool,
    /// When and why the connection broke, until the line is resumed.
    outage: Option<(Instant, String)>,
}

/// What it takes to resume a line.
pub(in crate::ambassador) struct Outage {
    pub route: Route,
    pub since: Instant,
    pub cause: String,
    /// How much of the server's stream has been read.
    pub received: u64,
}

impl Line {
    pub fn new((route, lifeline): (Route, Option<TcpStream>)) -> Box<Line> {
        let (datagrams, lifeline) = (route.datagrams(), lifeline.map(|it| (it.into(), Instant::now())));
        Box::new(Line {
            route,
            history: History::default(),
            lifeline,
            datagrams,
            is_listening: false,
            outage: None,
        })
    }

    /// The socket to watch for datagrams.
    pub fn datagram_socket(&self) -> Option<Arc<UdpSocket>> {
        Some(self.datagrams.as_ref().filter(|_| self.is_listening)?.socket().clone())
    }

    /// Moves whole frames to the stream or to datagrams.
    #[inline]
    fn enqueue(&mut self, frames: &mut Vec<u8>) {
        let history = &mut self.history;
        let Some(datagrams) = &mut self.datagrams else { return history.adopt(frames) };
        // The frames from `start` to `end` are for the stream.
        let (mut start, mut end) = (0, 0);
        while let Ok(Some((frame, length))) = frame::first(&frames[end..]) {
            if let Frame::Message(message) = frame
                && Datagrams::may_carry(message)
                && self.outage.is_none()
            {
                history.room(end - start).extend_from_slice(&frames[start..end]);
                start = if datagrams.offer(message, history) { end + length } else { end };
            }
            if start <= end {
                datagrams.make_way(history);
            }
            end += length;
        }
        frames.drain(..start);
        history.adopt(frames);
        datagrams.dispatch(history);
    }

    /// Writes as much as fits. True if something is left that only waits for room.
    #[inline]
    fn write(&mut self, channel: &mut Channel) -> io::Result<bool> {
        while self.outage.is_none() && !self.history.is_sent() {
            let length = self.history.unsent().len();
            let count = channel.write(self.history.unsent())?;
            self.history.advance(count);
            if count < length {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The stream.
impl Connection {
    /// While the line is broken, what is sent waits in its history.
    #[inline]
    pub(super) fn flush_line(&mut self) {
        if self.datagrams().is_some_and(|datagrams| datagrams.expects_answer()) && self.read_datagrams() {
            self.announce();
        }
        let Some(line) = &mut self.line else { return };
        line.enqueue(self.federate.outbound());
        self.written = line.history.end();
        let must_listen = !line.is_listening && line.datagrams.as_ref().is_some_and(|it| it.is_in_use);
        match line.write(&mut self.link.channel) {
            Ok(true) => self.was_full = true,
            Ok(false) if mem::take(&mut self.was_full) => self.announce(),
            Ok(false) => {}
            Err(error) => self.fail(error),
        }
        if must_listen {
            self.listen_for_datagrams();
        }
    }

    /// The server has handled the stream this far.
    pub(super) fn acknowledge(&mut self, position: u64) {
        self.line.iter_mut().for_each(|line| line.history.acknowledge(position));
    }

    /// Grows whenever the link takes or gives bytes.
    pub(in crate::ambassador) fn progress(&self) -> u64 {
        self.line.as_ref().map_or(self.written, |line| line.history.sent()) + self.reads
    }

    /// Tells the server that the end of the connection is no accident.
    pub(super) fn say_goodbye(&mut self) {
        if self.is_broken() {
            self.lose(&crate::link::channel::closed());
        } else if self.line.is_some() {
            Signal::Closing("").encode(self.federate.outbound());
        }
    }
}

/// Breaking and resuming.
impl Connection {
    #[inline]
    pub(in crate::ambassador) fn is_broken(&self) -> bool {
        self.line.as_ref().is_some_and(|line| line.outage.is_some())
    }

    /// The socket has failed. A line waits for the attendant to resume it, and for any other link the error comes back.
    #[cold]
    pub(super) fn suspend(&mut self, cause: io::Error) -> io::Result<()> {
        match self.line.as_mut().filter(|line| !line.route.terms.resume_window.is_zero()) {
            Some(line) => drop(line.outage.get_or_insert_with(|| (Instant::now(), cause.to_string()))),
            None => return Err(cause),
        }
        self.was_full = false;
        self.wake_everyone();
        Ok(())
    }

    pub(in crate::ambassador) fn outage(&self) -> Option<Outage> {
        let line = self.line.as_ref()?;
        let ((since, cause), received) =
            (line.outage.clone()?, self.received + self.inbox.unread().len() as u64);
        Some(Outage { route: line.route.clone(), since, cause, received })
    }

    /// Only now are the old sockets closed, so that until then the server can still tell if this process ends.
    pub(in crate::ambassador) fn resume(&mut self, resumed: Resumed) -> io::Result<()> {
        let Some(line) = &mut self.line else { return Ok(()) };
        line.history
            .rewind(resumed.received)
            .map_err(|_| malformed("it resumed at an impossible position"))?;
        let channel = Channel::new(resumed.socket, None);
        let post = Post::new(&channel, line.datagram_socket())?;
        (self.link.channel, self.link.tunnel) = (channel, resumed.tunnel);
        (line.lifeline, line.outage) = (resumed.lifeline.map(|it| (it.into(), Instant::now())), None);
        self.move_lookout(post);
        self.flush();
        Ok(())
    }

    /// Has every waiting thread look again, at other sockets.
    fn move_lookout(&mut self, post: Post) {
        self.wake_everyone();
        self.post = Arc::new(post);
        self.lookout = Some(Lookout::new(self.post.clone()));
    }

    pub(in crate::ambassador) fn lifeline(&self) -> Option<Arc<TcpStream>> {
        Some(self.line.as_ref()?.lifeline.as_ref()?.0.clone())
    }

    pub(in crate::ambassador) fn check_lifeline(&mut self) {
        let Some(line) = &mut self.line else { return };
        let Some((lifeline, opened)) = line.lifeline.take() else { return };
        match line::is_open(&lifeline) {
            Ok(true) => line.lifeline = Some((lifeline, opened)),
            Err(error) if error.kind() != ErrorKind::ConnectionReset || opened.elapsed() > LIFELINE_TRIAL => {
                self.fail(error);
            }
            _ => {}
        }
    }

    /// The server then waits for no resumption.
    pub(super) fn close_lifeline(&self) {
        // It may be shut already.
        let _ = self.lifeline().map(|lifeline| lifeline.shutdown(Shutdown::Both));
    }
}

/// Receiving datagrams.
impl Connection {
    #[inline]
    pub(super) fn datagrams(&mut self) -> Option<&mut Datagrams> {
        self.line.as_mut()?.datagrams.as_mut()
    }

    pub(in crate::ambassador) fn datagram_socket(&self) -> Option<Arc<UdpSocket>> {
        self.line.as_ref()?.datagram_socket()
    }

    #[cold]
    fn listen_for_datagrams(&mut self) {
        let Some(line) = self.line.as_mut().filter(|line| !line.is_listening) else { return };
        line.is_listening = true;
        match Post::new(&self.link.channel, line.datagram_socket()) {
            Ok(post) => self.move_lookout(post),
            // With no descriptor left, the attendant alone watches.
            Err(_) => self.wake_everyone(),
        }
    }

    /// True if any had arrived.
    pub(super) fn read_datagrams(&mut self) -> bool {
        let Some(Line { datagrams: Some(datagrams), is_listening, .. }) = self.line.as_deref_mut() else {
            return false;
        };
        if !*is_listening && !datagrams.expects_answer() {
            return false;
        }
        let mut found = false;
        for _ in 0..DATAGRAMS_IN_A_ROW {
            let mut buffer = [mem::MaybeUninit::uninit(); DATAGRAM_BYTES];
            match rustix::net::recv(datagrams.socket(), &mut buffer, rustix::net::RecvFlags::DONTWAIT) {
                Ok(((datagram, _), _)) => found |= datagrams.accept(datagram, None).is_some(),
                Err(rustix::io::Errno::AGAIN) => break,
                // Such as a report that an earlier datagram was refused.
                Err(_) => {}
            }
        }
        if found {
            self.note_read();
        }
        found
    }

    /// Takes in the datagrams whose turn has come. False if there were none.
    #[inline]
    pub(super) fn take_datagrams(&mut self, may_read: bool) -> io::Result<bool> {
        if may_read {
            self.read_datagrams();
        }
        let Some(datagrams) = self.line.as_mut().and_then(|line| line.datagrams.as_mut()) else {
            return Ok(false);
        };
        let mut found = false;
        while let Some(frames) = datagrams.next(self.received) {
            for message in datagrams::messages(&frames) {
                let mut buffer = self.federate.buffer();
                buffer.extend_from_slice(message?);
                self.federate.receive(buffer).map_err(blame)?;
            }
            (found, self.news) = (true, true);
        }
        if self.federate.queued_bytes() < DATAGRAM_QUEUE_BYTES {
            datagrams.answer();
        }
        Ok(found)
    }

    /// Follows a [`Signal::Datagram`].
    pub(super) fn settle_datagrams(&mut self, number: u64, frames: Vec<u8>) -> io::Result<()> {
        let Some(datagrams) = self.datagrams() else { return Ok(()) };
        let must_read = datagrams.lacks(number);
        datagrams.mark(number, frames);
        self.take_datagrams(must_read).map(drop)
    }

    /// Follows a [`Signal::Knock`].
    pub(super) fn open_to_datagrams(&mut self) -> io::Result<()> {
        self.listen_for_datagrams();
        self.take_datagrams(true)?;
        let has_room = self.federate.queued_bytes() < DATAGRAM_QUEUE_BYTES;
        self.datagrams().filter(|_| has_room).map(Datagrams::probe);
        Ok(())
    }
}
