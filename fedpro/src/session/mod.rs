//! One client, from its first frame to its last, across any number of connections.
//!
//! Each connection's thread reads frames and performs the calls, in order. A [`courier`] brings the callbacks.
//! Either of them writes. Locks are taken in the order of [`Session`]'s fields, with the courier's batch after
//! the member.

mod courier;
mod exchange;
mod member;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use exchange::Exchange;
use member::Member;
use parking_lot::{Condvar, Mutex, MutexGuard};
use partita::{Ambassador, Callback};
use rustix::event::PollFlags;
use tracing::{debug, info, warn};

use crate::frame::{Frame, Header, Kind, MAX_FRAME_BYTES, Number, Violation, status};
use crate::gateway::{Peer, Shared};
use crate::schema::{self, Context};
use crate::transport::{self, Inbox, LINGER, Stream};

/// The longest frame from a client that has not connected.
pub(crate) const MAX_OPENING_FRAME_BYTES: usize = 1 << 20;
/// How often a connection whose calls wait behind a former connection's looks whether it is still the current one.
const TURN_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Session {
    /// It is the only proof of identity in a resume request, so it stays out of the log.
    id: u64,
    pub peer: Peer,
    gateway: Arc<Shared>,
    /// Held for the whole of a call.
    member: Mutex<Member>,
    exchange: Mutex<Exchange>,
    /// The member's ambassador, for threads that cannot wait for a call to return.
    rti: Mutex<Option<Arc<Ambassador>>>,
    /// Signals a new connection, or the end.
    changed: Condvar,
    /// When a stranger that has not connected is dismissed.
    probation: Mutex<Option<Instant>>,
    is_joined: AtomicBool,
    resignations: AtomicU64,
    is_sending: AtomicBool,
}

/// Why a connection is no longer served.
enum Stop {
    /// By another connection, or because the session has ended.
    Replaced,
    Broken(io::Error),
    Terminated,
    Violation(Violation),
}

impl From<Violation> for Stop {
    fn from(violation: Violation) -> Self {
        Self::Violation(violation)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidData => Violation::Transport(error.to_string()).into(),
            _ => Self::Broken(error),
        }
    }
}

impl Session {
    pub fn new(id: u64, peer: Peer, gateway: Arc<Shared>, stream: Stream, request: Header) -> Arc<Self> {
        let mut exchange = Exchange::new(id, stream, request);
        exchange.post(Kind::NewSessionStatus, Some(status::OK), &[]);
        let probation = (!peer.is_trusted()).then(|| Instant::now() + gateway.options.handshake_timeout);
        Arc::new(Self {
            id,
            peer,
            gateway,
            member: Mutex::new(Member::new()),
            exchange: Mutex::new(exchange),
            rti: Mutex::default(),
            changed: Condvar::new(),
            probation: Mutex::new(probation),
            is_joined: AtomicBool::new(false),
            resignations: AtomicU64::new(0),
            is_sending: AtomicBool::new(false),
        })
    }

    /// Moves the session to a new connection, and returns that one's generation. Otherwise the stream comes back,
    /// with the status and the reason.
    pub fn resume(
        &self,
        mut stream: Stream,
        request: Header,
        marks: [Number; 2],
    ) -> Result<u64, (Stream, u32, String)> {
        let mut exchange = self.exchange.lock();
        if exchange.has_ended {
            return Err((stream, status::INVALID_SESSION, "the session has ended".into()));
        }
        match exchange.rewind(request, marks) {
            Ok(answer) => {
                // It fits a new socket. If that is broken already, reading it will show.
                let _ = stream.send(&answer);
                exchange.replace_stream(stream);
                self.changed.notify_all();
                Ok(exchange.generation)
            }
            Err((status, reason)) => {
                drop(exchange);
                self.end(None);
                self.exchange.lock().hang_up();
                Err((stream, status, reason))
            }
        }
    }

    /// Serves one connection, and if that breaks waits for the next to take over.
    pub fn serve(self: &Arc<Self>, generation: u64, inbox: Inbox) {
        let peer = &self.peer;
        let Err(stop) = self.converse(generation, inbox);
        match stop {
            Stop::Replaced => {}
            Stop::Broken(error) => self.await_resume(generation, &error),
            Stop::Terminated => {
                info!("{peer} ended its session");
                self.end(None);
                self.exchange.lock().post(Kind::Terminated, None, &[]);
                self.close(true);
            }
            Stop::Violation(violation) => {
                warn!("ended the session of {peer}: it sent {violation}");
                self.end(Some(&format!("the server ended the session: the client sent {violation}")));
                self.close(false);
            }
        }
    }

    fn converse(
        self: &Arc<Self>,
        generation: u64,
        mut inbox: Inbox,
    ) -> Result<std::convert::Infallible, Stop> {
        let (mut response, mut limit) = (Vec::new(), self.frame_limit());
        let (mut may_have_input, mut failure) = (true, None);
        loop {
            while let Some(frame) = Frame::first(inbox.unread(), limit)? {
                self.handle(generation, frame, &mut response)?;
                inbox.consume(frame.length());
                if limit < MAX_FRAME_BYTES {
                    limit = self.frame_limit();
                }
            }
            // What arrived before the connection broke has had its effect.
            if let Some(error) = failure {
                return Err(Stop::from(error));
            }
            let deadline = self.deadline()?;
            let mut exchange = self.current(generation)?;
            exchange.flush();
            if !may_have_input || !exchange.wants_input() {
                let mut events = PollFlags::empty();
                events.set(PollFlags::IN, exchange.wants_input());
                events.set(PollFlags::OUT, exchange.is_congested);
                let socket = exchange.stream.as_ref().ok_or(Stop::Replaced)?.socket.clone();
                drop(exchange);
                if !transport::wait(&socket, events, deadline) {
                    return Err(Stop::Broken(io::Error::other("the client fell silent")));
                }
                exchange = self.current(generation)?;
            }
            if exchange.wants_input() {
                let received = exchange.stream.as_mut().ok_or(Stop::Replaced)?.receive(&mut inbox, limit);
                may_have_input = matches!(received, Ok(true));
                failure = received.err();
            }
        }
    }

    #[inline]
    fn handle(self: &Arc<Self>, generation: u64, frame: Frame, response: &mut Vec<u8>) -> Result<(), Stop> {
        let Frame { header, payload } = frame;
        match header.kind {
            Kind::Call => {
                // A call counts as received only when nothing can overtake it any more.
                let mut member = self.turn(generation)?;
                if self.current(generation)?.admit(header)? {
                    response.clear();
                    let outcome = member.perform(self, payload, response);
                    self.exchange.lock().post(Kind::CallResponse, Some(header.number.0), response);
                    self.is_sending.store(false, Ordering::Relaxed);
                    outcome?;
                }
            }
            Kind::CallbackResponse => {
                self.current(generation)?.admit(header)?;
                // MAK's client sends no payload. Nothing waits for the answer, so a failure is only logged.
                if let Some(message) =
                    payload.get(4..).filter(|&message| message != schema::CALLBACK_SUCCEEDED)
                {
                    self.note_callback_response(message)?;
                }
            }
            Kind::Heartbeat => {
                let mut exchange = self.current(generation)?;
                exchange.admit(header)?;
                exchange.post(Kind::HeartbeatResponse, Some(header.number.0), &[]);
            }
            Kind::Terminate => {
                let _turn = self.turn(generation)?;
                self.current(generation)?.admit(header)?;
                return Err(Stop::Terminated);
            }
            kind => return Err(Violation::OutOfPlace(kind).into()),
        }
        Ok(())
    }

    #[cold]
    fn note_callback_response(&self, message: &[u8]) -> Result<(), Violation> {
        let context = Context::for_client("");
        let failure = schema::read_callback_failure(message, &context)
            .map_err(|error| Violation::Undecodable(error.message().into()))?;
        if let Some(exception) = failure {
            debug!("a callback failed at {}: {:?}: {:?}", self.peer, exception.name, exception.details);
        }
        Ok(())
    }

    /// A former connection's last call may still be waiting for a slow receiver.
    #[inline]
    fn turn(&self, generation: u64) -> Result<MutexGuard<'_, Member>, Stop> {
        loop {
            match self.member.try_lock_for(TURN_PATIENCE) {
                Some(member) => return Ok(member),
                None => self.current(generation)?.flush(),
            }
        }
    }

    #[inline]
    fn current(&self, generation: u64) -> Result<MutexGuard<'_, Exchange>, Stop> {
        let exchange = self.exchange.lock();
        if exchange.generation == generation && !exchange.has_ended {
            Ok(exchange)
        } else {
            Err(Stop::Replaced)
        }
    }

    fn frame_limit(&self) -> usize {
        if self.rti.lock().is_some() { MAX_FRAME_BYTES } else { MAX_OPENING_FRAME_BYTES }
    }

    /// When to stop waiting for the client, from now.
    fn deadline(&self) -> Result<Option<Instant>, Stop> {
        let now = Instant::now();
        match *self.probation.lock() {
            Some(end) if now >= end => Err(Stop::Broken(transport::stalled())),
            Some(end) => Ok(Some(end)),
            None => Ok(self.gateway.options.silence_timeout.and_then(|timeout| now.checked_add(timeout))),
        }
    }

    fn await_resume(&self, generation: u64, error: &io::Error) {
        let Ok(mut exchange) = self.current(generation) else { return };
        exchange.hang_up();
        let peer = &self.peer;
        if self.probation.lock().is_some() {
            warn!("ended the session of {peer}, which never connected: {error}");
        } else {
            let window = self.gateway.options.resume_window;
            info!("lost {peer}: {error}; it may resume for {} s", window.as_secs());
            self.changed.wait_while_for(
                &mut exchange,
                |it| it.generation == generation && !it.has_ended,
                window,
            );
            if exchange.generation != generation || exchange.has_ended {
                return;
            }
            warn!("ended the session of {peer}: it did not resume in time");
        }
        exchange.has_ended = true;
        drop(exchange);
        self.end(None);
    }

    fn adopt(&self, rti: Option<Arc<Ambassador>>) {
        if rti.is_some() {
            *self.probation.lock() = None;
        }
        self.is_joined.store(false, Ordering::Relaxed);
        // A session that ended while it connected must not keep the new ambassador.
        let exchange = self.exchange.lock();
        let former = if exchange.has_ended { rti } else { std::mem::replace(&mut *self.rti.lock(), rti) };
        drop(exchange);
        former.iter().for_each(|rti| rti.abandon());
    }

    fn is_served_by(&self, rti: &Arc<Ambassador>) -> bool {
        self.rti.lock().as_ref().is_some_and(|current| Arc::ptr_eq(current, rti))
    }

    /// Makes the session impossible to resume, and resigns its federate by the automatic resign directive. The
    /// only way to tell the client why is a callback.
    fn end(&self, reason: Option<&str>) {
        let mut exchange = self.exchange.lock();
        let rti = self.rti.lock().take();
        if let Some(reason) = reason.filter(|_| rti.as_ref().is_some_and(|rti| rti.is_connected())) {
            let mut callback = Vec::new();
            schema::write_callback(&Callback::ConnectionLost { description: reason.into() }, &mut callback);
            exchange.post(Kind::Callback, None, &callback);
        }
        exchange.has_ended = true;
        self.changed.notify_all();
        drop(exchange);
        self.gateway.forget(self.id);
        rti.iter().for_each(|rti| rti.abandon());
    }

    /// Sends the last frames. After a termination it is for the client to close first.
    fn close(&self, waits_for_client: bool) {
        let deadline = Some(Instant::now() + LINGER);
        let mut exchange = self.exchange.lock();
        exchange.flush();
        while let Some(socket) = exchange.outlet().filter(|_| exchange.is_congested)
            && MutexGuard::unlocked(&mut exchange, || transport::wait(&socket, PollFlags::OUT, deadline))
        {
            exchange.flush();
        }
        let Some(stream) = exchange.stream.take() else { return };
        drop(exchange);
        if waits_for_client {
            transport::wait(&stream.socket, PollFlags::IN, deadline);
        }
        stream.close();
    }

    /// Ends the session without waiting for the client.
    pub fn dismiss(&self, reason: &str) {
        self.end(Some(reason));
        let mut exchange = self.exchange.lock();
        exchange.flush();
        exchange.hang_up();
    }
}
