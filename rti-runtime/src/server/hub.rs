//! Hands frames to the executive, in an order that respects what federates on this host have already done.

mod lines;

use std::os::fd::AsRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;
use std::{io, mem};

pub(super) use lines::Arrival;
use lines::{FIRST_LIFELINE, Lines};
use mio::event::Event;
use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use partita_core::federation::{Executive, ExecutiveOptions, Peer};
use partita_core::protocol::is_request;
use tracing::{debug, warn};

use super::client::Client;
use super::clients::{Clients, id};
use crate::link::channel::{self, Channel};
use crate::link::frame::{self, Frame, Inbox, Signal, WINDOW_BYTES, malformed};
use crate::link::ring;
use crate::security::Pass;

/// What one connection may hand in before the others have their turn.
const TURN_BYTES: usize = 64 << 10;
const INTERNAL_ERROR: &str = "the server had an internal error";

/// What to do on meeting a request.
#[derive(Clone, Copy, PartialEq)]
enum Requests {
    Park,
    ServeOne,
    ServeAll,
}

/// Names a connection for good: its index may be given to another once it is closed.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    index: usize,
    serial: u64,
}

pub(super) struct Hub {
    executive: Executive,
    pub clients: Clients,
    pub lines: Lines,
    pub max_connections: usize,
    registry: Registry,
    connections_made: u64,
    tcp_clients: usize,
    /// The clients whose request was parked, and those whose request this turn serves.
    parked: Vec<usize>,
    due: Vec<usize>,
    /// The executive has had input since it last settled.
    unsettled: bool,
    deadline: Option<Instant>,
    is_shut: bool,
}

impl Hub {
    pub fn new(registry: Registry, options: ExecutiveOptions, backlog_limit: u64) -> Hub {
        Hub {
            executive: Executive::new(options),
            clients: Clients::new(backlog_limit),
            lines: Lines::default(),
            max_connections: usize::MAX,
            registry,
            connections_made: 0,
            tcp_clients: 0,
            parked: Vec::new(),
            due: Vec::new(),
            unsettled: false,
            deadline: None,
            is_shut: false,
        }
    }

    pub fn keep_reports_in(&mut self, directory: Option<std::path::PathBuf>) {
        self.clients.report_directory = directory;
    }

    /// Whether it takes another connection.
    pub fn check_room(&self) -> io::Result<()> {
        let limit = self.max_connections.min(FIRST_LIFELINE);
        if self.is_shut {
            Err(io::Error::other("the server has stopped"))
        } else if self.clients.vacancy() >= limit {
            Err(io::Error::other(format!(
                "it has reached its limit of {limit} connections (--max-connections)"
            )))
        } else {
            Ok(())
        }
    }

    pub fn connect(&mut self, channel: Channel, host: String, pass: Option<Box<Pass>>) -> io::Result<Key> {
        self.check_room()?;
        self.connections_made += 1;
        let (index, serial) = (self.clients.vacancy(), self.connections_made);
        let mut client = Client::new(channel, host.clone(), serial);
        client.pass = pass;
        let interest =
            if client.is_tcp() { Interest::READABLE | Interest::WRITABLE } else { Interest::READABLE };
        self.registry.register(&mut SourceFd(&client.channel.socket.as_raw_fd()), Token(index), interest)?;
        debug!(connection = index, host, tcp = client.is_tcp(), "connected");
        self.tcp_clients += usize::from(client.is_tcp());
        self.clients.insert(index, client);
        self.executive.connect(id(index), Peer { host });
        Ok(Key { index, serial })
    }

    pub fn note(&mut self, event: &Event) {
        if event.token().0 >= FIRST_LIFELINE {
            self.note_line(event.token());
        } else if let Some(client) = self.clients.get(event.token().0) {
            client.readable |= event.is_readable();
            client.writable |= event.is_writable();
            client.hung_up |= event.is_read_closed() || event.is_error();
        }
    }

    /// Reads every connection once. `earlier` is a recent time, and the result is the present one.
    ///
    /// A request waits one turn, in which everything that the other connections had written is handled. So a
    /// one-way call that has returned in one federate is seen by a later query or subscription of another.
    pub fn turn(&mut self, earlier: Instant) -> Instant {
        // A federate that asks without reading the answers waits until it has.
        let (clients, limit) = (&self.clients.slots, self.clients.limit);
        let may_ask =
            |index: &mut usize| clients[*index].as_ref().is_some_and(|client| may_ask(client, limit));
        self.due.extend(self.parked.extract_if(.., may_ask));
        self.unsettled |= self.deadline.is_some_and(|deadline| earlier >= deadline);
        let is_thorough = !self.due.is_empty();
        if self.lines.has_datagrams {
            self.read_datagrams();
        }
        for index in 0..self.clients.slots.len() {
            if self.clients.get(index).is_some_and(|client| client.has_news()) {
                self.pump(index, is_thorough, Requests::Park);
            }
        }
        if self.lines.expiry.is_some() {
            self.expire_lines(Instant::now());
        }
        self.settle();
        while let Some(index) = (!self.due.is_empty()).then(|| self.due.remove(0)) {
            self.pump(index, false, Requests::ServeOne);
            self.settle();
        }
        self.clients.flush();
        Instant::now()
    }

    fn pump(&mut self, index: usize, is_thorough: bool, requests: Requests) {
        let Some(client) = self.clients.get(index) else { return };
        if client.backlog() > 0 {
            client.flush();
        }
        if let Some(fault) = client.fault.take() {
            return self.close(index, &fault);
        }
        if client.parked && requests == Requests::Park {
            return;
        }
        client.parked = false;
        let quota = match (is_thorough, client.is_tcp()) {
            (false, _) => TURN_BYTES,
            (true, false) => ring::CAPACITY + TURN_BYTES,
            (true, true) => 2 * WINDOW_BYTES as usize,
        };
        let mut inbox = mem::take(&mut client.inbox);
        let outcome = self.read(index, &mut inbox, quota, requests).and_then(|()| self.take_datagrams(index));
        match (outcome, self.clients.get(index)) {
            (Ok(()), Some(client)) => client.inbox = inbox,
            (Ok(()), None) => {}
            (Err(error), _) => self.close(index, &error),
        }
    }

    fn read(
        &mut self,
        index: usize,
        inbox: &mut Inbox,
        mut quota: usize,
        requests: Requests,
    ) -> io::Result<()> {
        let mut requests = requests;
        // A request that is being served is in the inbox already.
        let mut must_read = requests == Requests::Park;
        loop {
            let mut is_last = true;
            if must_read {
                let Some(client) = self.clients.get(index) else { return Ok(()) };
                let intake = match client.channel.read(inbox) {
                    Ok(intake) if intake.bytes > 0 || !client.hung_up => intake,
                    outcome => return self.suspend(index, outcome.err().unwrap_or_else(channel::closed)),
                };
                if client.is_tcp() {
                    client.readable = !intake.drained;
                }
                quota = quota.saturating_sub(intake.bytes);
                is_last = quota == 0 || (intake.drained && !client.hung_up);
            }
            let (handled, is_parked) = self.handle(index, inbox.unread(), &mut requests)?;
            inbox.consume(handled);
            if is_parked && let Some(client) = self.clients.get(index) {
                client.parked = true;
                self.parked.push(index);
                if let Some(pass) = &mut client.pass
                    && let Some((Frame::Message(request), _)) = frame::first(inbox.unread())?
                {
                    pass.preview(request);
                }
            }
            if is_parked || is_last {
                return Ok(());
            }
            must_read = true;
        }
    }

    /// Handles the whole frames of `bytes`: how many bytes that was, and whether it stopped at a request.
    #[inline]
    fn handle(&mut self, index: usize, bytes: &[u8], requests: &mut Requests) -> io::Result<(usize, bool)> {
        let (handled, is_parked) = self.hand_in(index, bytes, requests)?;
        self.clients.account(index, handled)?;
        Ok((handled, is_parked))
    }

    /// The same, for bytes that need not be the stream's.
    #[inline]
    fn hand_in(&mut self, index: usize, bytes: &[u8], requests: &mut Requests) -> io::Result<(usize, bool)> {
        self.clients.sender = Some(index);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut rest = bytes;
            while let Some((frame, length)) = frame::first(rest)? {
                let asks = match frame {
                    Frame::Message(message) => is_request(message),
                    Frame::Signal(ref signal) => matches!(signal, Signal::Echo(_)),
                };
                match (asks, *requests) {
                    (true, Requests::Park) => return Ok((bytes.len() - rest.len(), true)),
                    (true, Requests::ServeOne) => *requests = Requests::Park,
                    _ => {}
                }
                match frame {
                    Frame::Message(message) => {
                        self.unsettled = true;
                        let received = self.executive.receive(id(index), message, &mut self.clients);
                        received.map_err(|violation| malformed(format!("it received {violation}")))?;
                    }
                    Frame::Signal(signal) => self.obey(index, signal)?,
                }
                rest = &rest[length..];
            }
            Ok((bytes.len() - rest.len(), false))
        }));
        self.clients.sender = None;
        outcome.unwrap_or_else(|_| {
            self.recover();
            Err(io::Error::other(INTERNAL_ERROR))
        })
    }

    fn obey(&mut self, index: usize, signal: Signal) -> io::Result<()> {
        match signal {
            Signal::Consumed(bytes) => self.clients.note_consumption(index, bytes, &self.executive)?,
            Signal::Stalled { takes_callbacks } => {
                self.clients.note_stall(index, takes_callbacks, &self.executive)
            }
            Signal::Received(bytes) => {
                self.clients.get(index).into_iter().for_each(|it| it.acknowledge(bytes))
            }
            Signal::Echo(_) => self.clients.signal(index, &signal),
            Signal::Datagram(number, frames) => self.settle_datagrams(index, number, frames)?,
            Signal::Closing(_) => return Err(channel::closed()),
            Signal::BrokenLane(lane) => self.clients.note_broken_lane(index, lane),
            _ => return Err(malformed("it received a server's signal")),
        }
        Ok(())
    }

    /// Handles frames on the thread of a federate in this process. True if the server's thread must be woken.
    pub fn take(&mut self, Key { index, serial }: Key, bytes: &[u8]) -> (io::Result<()>, bool) {
        if self.clients.get(index).is_none_or(|client| client.serial != serial) {
            return (Err(channel::closed()), false);
        }
        let deadline = self.deadline;
        let outcome = self.handle(index, bytes, &mut Requests::ServeAll).map(drop);
        if let Err(error) = &outcome {
            self.close(index, error);
        }
        self.settle();
        let needs_attention = self.clients.flush();
        (outcome, needs_attention || self.deadline.is_some_and(|new| deadline.is_none_or(|old| new < old)))
    }

    #[inline]
    fn settle(&mut self) {
        while mem::take(&mut self.unsettled) {
            let next = self.guard(|executive, clients| executive.settle(clients));
            self.deadline = next.flatten().and_then(|next| self.clients.started.checked_add(next));
        }
    }

    #[inline]
    fn guard<T>(&mut self, work: impl FnOnce(&mut Executive, &mut Clients) -> T) -> Option<T> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&mut self.executive, &mut self.clients)));
        outcome.map_err(|_| self.recover()).ok()
    }

    /// After a panic, ends the federation execution that it happened in. The others may still have to settle.
    #[cold]
    fn recover(&mut self) {
        let Some((federation, connections)) = self.executive.recover() else { return };
        tracing::error!(federation, "ended a federation execution after an internal error");
        let cause =
            io::Error::other(format!("{INTERNAL_ERROR}, and ended the federation execution {federation:?}"));
        connections.into_iter().for_each(|connection| self.close(connection.0 as usize, &cause));
        self.unsettled = true;
    }

    fn close(&mut self, index: usize, cause: &io::Error) {
        let reason = cause.to_string();
        self.write_epitaph(index, &reason);
        let was_closed_by_peer = cause.kind() == io::ErrorKind::UnexpectedEof;
        let Some(client) = self.dismiss(index, (!was_closed_by_peer).then_some(&reason)) else { return };
        match self.executive.federate_name(id(index)) {
            None if was_closed_by_peer => debug!(connection = index, "disconnected"),
            None => warn!(connection = index, host = client.host, reason, "closed a connection"),
            Some(federate) => warn!(federate, host = client.host, reason, "lost a federate"),
        }
        self.guard(|executive, clients| executive.disconnect(id(index), &reason, clients));
        self.unsettled = true;
    }

    /// Takes a client out, and tells it why if that fits. Its socket closes when it is dropped.
    fn dismiss(&mut self, index: usize, reason: Option<&str>) -> Option<Client> {
        if let Some(reason) = reason {
            self.clients.get(index)?.take_leave(reason);
        }
        let client = self.clients.remove(index)?;
        self.tcp_clients -= usize::from(client.is_tcp());
        self.parked.retain(|&other| other != index);
        self.due.retain(|&other| other != index);
        // Closing the descriptor does the same, unless a forked child shares it.
        let _ = self.registry.deregister(&mut SourceFd(&client.channel.socket.as_raw_fd()));
        Some(client)
    }

    pub fn shut_down(&mut self) {
        self.is_shut = true;
        for index in 0..self.clients.slots.len() {
            self.dismiss(index, Some("it was stopped"));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.clients.slots.is_empty()
    }

    pub fn has_tcp(&self) -> bool {
        self.tcp_clients > 0
    }

    #[inline]
    pub fn has_requests(&self) -> bool {
        let may_ask = |client: &Client| may_ask(client, self.clients.limit);
        self.parked.iter().any(|&index| self.clients.slots[index].as_ref().is_some_and(may_ask))
    }

    /// Whether a turn would get anything done.
    #[inline]
    pub fn has_news(&self) -> bool {
        self.clients.iter().any(Client::has_news) || self.has_requests() || self.lines.has_datagrams
    }

    /// When the executive next wants to run, or a broken line expires.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline.into_iter().chain(self.lines.expiry).min()
    }

    /// Asks every federate on shared memory to ring when it has written.
    pub fn doze(&mut self) {
        for client in self.clients.iter_mut() {
            if !client.is_tcp() && mem::take(&mut client.readable) {
                client.hung_up |= channel::discard(&client.channel.socket).is_err();
            }
            client.doze();
        }
    }

    pub fn rise(&self) {
        self.clients.iter().for_each(Client::rise);
    }

    pub fn needs_tidying(&self) -> bool {
        self.clients.iter().any(Client::is_roomy)
    }

    pub fn tidy(&mut self) {
        self.clients.iter_mut().for_each(Client::tidy);
    }
}

#[inline]
fn may_ask(client: &Client, limit: u64) -> bool {
    client.hung_up || (client.backlog() <= limit && !client.pass.as_deref().is_some_and(Pass::is_waiting))
}

#[cfg(test)]
mod tests;
