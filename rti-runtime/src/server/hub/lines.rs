//! Opens, suspends and resumes [lines](crate::link::line), and takes in their datagrams.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::unix::SourceFd;
use mio::{Interest, Token};
use tracing::{debug, info};

use super::{Hub, Requests};
use crate::link::channel::{self, Channel};
use crate::link::datagrams::{self, DATAGRAM_BYTES, Datagrams};
use crate::link::frame::malformed;
use crate::link::handshake::Greeting;
use crate::link::line::{self, Proof, Purpose, Terms};
use crate::link::ring::Side;
use crate::security::{Caller, Pass};
use crate::server::clients::id;
use crate::server::line::{Lifeline, Line};

/// Lower tokens are the connections' own. A line's number also has its index in these bits.
pub(super) const FIRST_LIFELINE: usize = 1 << 22;
const DATAGRAMS: usize = 2 * FIRST_LIFELINE;
/// A flood of datagrams must not keep the connections from being read.
const DATAGRAMS_IN_A_ROW: usize = 1024;
/// How many lines' ends are remembered, for federates that come back too late.
const EPITAPHS: usize = 256;

#[derive(Default)]
pub(in crate::server) struct Lines {
    pub resume_window: Duration,
    pub keep_alive: Duration,
    sockets: Vec<Arc<UdpSocket>>,
    /// A socket may have datagrams.
    pub has_datagrams: bool,
    /// No broken line expires before this.
    pub expiry: Option<Instant>,
    epitaphs: VecDeque<(Terms, String)>,
}

/// A connection to a port, at the end of its handshake.
pub(in crate::server) struct Arrival {
    pub caller: Caller,
    pub from: SocketAddr,
    /// The UDP socket beside that port, unless the connection is under TLS.
    pub datagrams: Option<Arc<UdpSocket>>,
}

fn watch(registry: &mio::Registry, socket: impl AsFd, token: usize, interest: Interest) -> io::Result<()> {
    registry.register(&mut SourceFd(&socket.as_fd().as_raw_fd()), Token(token), interest)
}

impl Hub {
    pub fn receive_datagrams_at(&mut self, socket: Arc<UdpSocket>) -> io::Result<()> {
        watch(&self.registry, &socket, DATAGRAMS, Interest::READABLE)?;
        self.lines.sockets.push(socket);
        Ok(())
    }

    pub fn open_line(
        &mut self,
        socket: OwnedFd,
        arrival: Arrival,
        pass: Option<Box<Pass>>,
    ) -> io::Result<()> {
        let Arrival { caller, from, datagrams } = arrival;
        let mut secret = [0; 16];
        rustix::rand::getrandom(&mut secret, rustix::rand::GetRandomFlags::empty())?;
        let key = self.connect(Channel::new(socket, None), caller.host.clone(), pass)?;
        let terms = Terms {
            line: key.serial * FIRST_LIFELINE as u64 + key.index as u64,
            secret,
            resume_window: self.lines.resume_window,
            keep_alive: self.lines.keep_alive,
            has_datagrams: datagrams.is_some(),
        };
        let datagrams = datagrams.map(|socket| Datagrams::new(socket, None, &terms, Side::Server));
        let (host, lifeline) = (from.ip().to_canonical(), Lifeline::Absent);
        let Some(client) = self.clients.get(key.index) else { return Ok(()) };
        client.line = Some(Box::new(Line { terms, caller, host, lifeline, datagrams, outage: None }));
        client.fault = Greeting::Admitted(terms).send(&client.channel.socket, None).err();
        Ok(())
    }

    fn line(&mut self, index: usize) -> Option<&mut Line> {
        self.clients.get(index)?.line.as_deref_mut()
    }

    /// The index of the line with this number, for someone who proves that it is theirs.
    fn find_line(&mut self, number: u64, purpose: Purpose, proof: &Proof) -> io::Result<usize> {
        let (index, is_it) =
            (index_of(number), |terms: &Terms| terms.line == number && terms.accepts(purpose, proof));
        if self.line(index).is_some_and(|line| is_it(&line.terms)) {
            return Ok(index);
        }
        let epitaph = self.lines.epitaphs.iter().find(|(terms, _)| is_it(terms));
        Err(io::Error::other(epitaph.map_or("it has no such connection", |(_, reason)| reason).to_owned()))
    }

    /// Moves a line to a new connection, whether or not the old one is known to be broken.
    pub fn resume_line(
        &mut self,
        socket: impl AsFd,
        arrival: Arrival,
        (number, proof, received): (u64, &Proof, u64),
    ) -> io::Result<()> {
        let index = self.find_line(number, Purpose::Resume, proof)?;
        if self.line(index).is_some_and(|line| !arrival.caller.is_as_safe_as(&line.caller)) {
            return Err(io::Error::other("the connection to resume began on a safer one"));
        }
        let channel = Channel::new(socket.as_fd().try_clone_to_owned()?, None);
        let Some(client) = self.clients.get(index) else { return Ok(()) };
        client.rewind(received).map_err(|_| malformed("it resumed at an impossible position"))?;
        let former = std::mem::replace(&mut client.channel, channel);
        self.registry.deregister(&mut SourceFd(&former.socket.as_raw_fd())).ok();
        (client.readable, client.writable, client.hung_up) = (true, true, false);
        if let Some(line) = &mut client.line {
            (line.host, line.outage) = (arrival.from.ip().to_canonical(), None);
            if !matches!(line.lifeline, Lifeline::Absent) {
                line.lifeline = Lifeline::Cut;
            }
        }
        let (socket, read) = (&client.channel.socket, client.received + client.inbox.unread().len() as u64);
        let outcome = watch(&self.registry, socket, index, Interest::READABLE | Interest::WRITABLE)
            .and_then(|()| Greeting::Resumed(read).send(socket, None));
        match outcome {
            Ok(()) => {
                info!(federate = self.executive.federate_name(id(index)), from = %arrival.from, "resumed")
            }
            Err(error) => drop(self.suspend(index, error)),
        }
        Ok(())
    }

    pub fn attach_lifeline(
        &mut self,
        socket: OwnedFd,
        is_direct: bool,
        (number, proof): (u64, &Proof),
    ) -> io::Result<()> {
        let index = self.find_line(number, Purpose::Lifeline, proof)?;
        watch(&self.registry, &socket, FIRST_LIFELINE + index, Interest::READABLE)?;
        if let Some(line) = self.line(index) {
            line.lifeline = Lifeline::Open { socket, is_direct };
        }
        Ok(())
    }

    /// Follows an event of a lifeline or a UDP socket.
    pub(super) fn note_line(&mut self, Token(token): Token) {
        if token == DATAGRAMS {
            return self.lines.has_datagrams = true;
        }
        let index = token - FIRST_LIFELINE;
        let Some(line) = self.line(index) else { return };
        let Lifeline::Open { socket, is_direct } = &line.lifeline else { return };
        match line::is_open(socket) {
            Ok(true) => {}
            Ok(false) => {
                line.lifeline = Lifeline::Closed { is_direct: *is_direct };
                self.schedule_expiry(index);
            }
            Err(error) => {
                line.lifeline = Lifeline::Cut;
                drop(self.suspend(index, error));
            }
        }
    }

    /// A connection has failed. A line waits to be resumed, and for any other link the error comes back.
    #[cold]
    pub(super) fn suspend(&mut self, index: usize, cause: io::Error) -> io::Result<()> {
        let Some(client) = self.clients.get(index) else { return Err(cause) };
        let Some(line) = &mut client.line else { return Err(cause) };
        (client.readable, client.writable, client.hung_up) = (false, false, false);
        if line.outage.is_none() {
            line.outage = Some((Instant::now(), cause.to_string()));
            let socket = &client.channel.socket;
            // It may be shut already.
            let _ = rustix::net::shutdown(socket, rustix::net::Shutdown::Both);
            self.registry.deregister(&mut SourceFd(&socket.as_raw_fd())).ok();
            debug!(connection = index, "the connection broke: {cause}");
            self.schedule_expiry(index);
        }
        Ok(())
    }

    fn schedule_expiry(&mut self, index: usize) {
        let expiry = self.line(index).and_then(|line| line.expiry());
        self.lines.expiry = self.lines.expiry.into_iter().chain(expiry).min();
    }

    /// Closes the broken lines that have waited long enough.
    #[cold]
    pub(super) fn expire_lines(&mut self, now: Instant) {
        if self.lines.expiry.take_if(|expiry| now >= *expiry).is_none() {
            return;
        }
        for index in 0..self.clients.slots.len() {
            match self.line(index).filter(|line| line.expiry().is_some_and(|expiry| now >= expiry)) {
                None => self.schedule_expiry(index),
                Some(line) if line.was_closed() => self.close(index, &channel::closed()),
                Some(Line { outage, terms, .. }) => {
                    let cause = outage.take().map(|(_, cause)| cause).unwrap_or_default();
                    let window = terms.resume_window.as_secs();
                    let reason = format!("{cause}, and was not resumed within the window of {window} s");
                    self.close(index, &io::Error::other(reason));
                }
            }
        }
    }

    /// Remembers why a line is being closed.
    pub(super) fn write_epitaph(&mut self, index: usize, reason: &str) {
        let Some(terms) = self.line(index).map(|line| line.terms) else { return };
        self.lines.epitaphs.truncate(EPITAPHS - 1);
        self.lines.epitaphs.push_front((terms, reason.to_owned()));
    }
}

/// Datagrams.
impl Hub {
    /// Sorts what has arrived by line. Each is taken in at its connection's next turn.
    pub(super) fn read_datagrams(&mut self) {
        let mut buffer = [0; DATAGRAM_BYTES];
        self.lines.has_datagrams = false;
        for socket in &self.lines.sockets {
            let mut sort = || match socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    let number = datagrams::line_of(&buffer[..length]);
                    let client = number.and_then(|number| self.clients.get(index_of(number)));
                    client.into_iter().for_each(|client| client.accept_datagram(&buffer[..length], from));
                    true
                }
                Err(error) => error.kind() != ErrorKind::WouldBlock,
            };
            self.lines.has_datagrams |= (0..DATAGRAMS_IN_A_ROW).all(|_| sort());
        }
    }

    fn datagrams(&mut self, index: usize) -> Option<&mut Datagrams> {
        self.line(index)?.datagrams.as_mut()
    }

    /// Follows a [`Signal::Datagram`](crate::link::frame::Signal::Datagram).
    pub(super) fn settle_datagrams(&mut self, index: usize, number: u64, frames: &[u8]) -> io::Result<()> {
        let Some(datagrams) = self.datagrams(index) else { return Ok(()) };
        let must_read = datagrams.lacks(number);
        datagrams.mark(number, frames.to_vec());
        if must_read {
            self.read_datagrams();
        }
        let outcome = self.take_datagrams(index);
        self.clients.sender = Some(index);
        outcome
    }

    /// Hands the executive the datagrams whose turn has come.
    #[inline]
    pub(super) fn take_datagrams(&mut self, index: usize) -> io::Result<()> {
        let Some(client) = self.clients.get(index) else { return Ok(()) };
        let position = client.received;
        if client.line.is_none() {
            return Ok(());
        }
        client.has_datagrams = false;
        while let Some(frames) = self.datagrams(index).and_then(|datagrams| datagrams.next(position)) {
            datagrams::messages(&frames).try_for_each(|message| message.map(drop))?;
            self.hand_in(index, &frames, &mut Requests::Park)?;
        }
        self.datagrams(index).map(Datagrams::answer);
        Ok(())
    }
}

fn index_of(line: u64) -> usize {
    (line % FIRST_LIFELINE as u64) as usize
}
