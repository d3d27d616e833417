//! A client's session, with a thread that reads it.

use std::collections::{HashMap, VecDeque};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle, ThreadId};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use parking_lot::{Condvar, Mutex, MutexGuard};
use partita::{Callback, IntoOwned, Reply};
use partita_fedpro::client::Client;
use partita_fedpro::frame::{Frame, Header, Kind, Number, status};
use partita_fedpro::schema::{self, Context, Response};

use crate::drivers::Sink;
use crate::protocol::{Exception, Outcome};

pub struct Session {
    address: String,
    writer: Mutex<Writer>,
    state: Mutex<State>,
    changed: Condvar,
    reader: Mutex<Option<JoinHandle<()>>>,
}

struct Writer {
    client: Client<TcpStream>,
    /// The frames that a resume may have to repeat.
    held: VecDeque<(Number, Vec<u8>)>,
}

#[derive(Default)]
struct State {
    time_implementation: String,
    responses: HashMap<u32, Outcome>,
    callbacks: VecDeque<(Number, Callback<'static>)>,
    /// The latest frame of the server's, and the latest of ours that it has.
    acknowledgements: Option<(Number, Number)>,
    is_enabled: bool,
    delivering: Option<ThreadId>,
    /// A cut is due, and whether its resume request is to have a sequence number.
    cut: Option<bool>,
    is_lost: bool,
    is_closed: bool,
}

fn dial(address: &str) -> Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

impl Session {
    pub fn open(address: &str) -> Result<Arc<Self>> {
        let client = Client::open(dial(address)?)?;
        let reader = client.on(client.stream.try_clone()?);
        let (state, changed, thread) = Default::default();
        let writer = Mutex::new(Writer { client, held: VecDeque::new() });
        let session = Arc::new(Self { address: address.into(), writer, state, changed, reader: thread });
        let shared = session.clone();
        *session.reader.lock() = Some(thread::spawn(move || shared.read(reader)));
        Ok(session)
    }

    /// Makes a call, and waits for its response.
    pub fn exchange(&self, request: impl FnOnce(&mut Vec<u8>)) -> Outcome {
        let number = self.send(|client| _ = client.post(Kind::Call, request));
        let mut state = self.state.lock();
        self.changed
            .wait_while(&mut state, |state| !state.is_lost && !state.responses.contains_key(&number.0));
        let lost = Exception { name: "NotConnected".into(), message: "the session was lost".into() };
        state.responses.remove(&number.0).unwrap_or(Outcome::Raised(lost))
    }

    fn send(&self, post: impl FnOnce(&mut Client<TcpStream>)) -> Number {
        let Writer { client, held } = &mut *self.writer.lock();
        if let Some((received, acknowledged)) = self.state.lock().acknowledgements {
            client.received = received;
            while held.pop_front_if(|(number, _)| !number.follows(acknowledged)).is_some() {}
        }
        let number = client.next;
        post(client);
        held.push_back((number, client.outbox.clone()));
        // The reading thread notices a broken connection too.
        if client.flush().is_err() {
            client.outbox.clear();
        }
        number
    }

    /// Runs one callback, if one comes by the deadline.
    pub fn deliver(&self, sink: &Sink, thread: ThreadId, deadline: Option<Instant>) -> bool {
        let mut state = self.state.lock();
        let is_idle = |state: &mut State| !state.is_closed && !state.has_callback();
        match deadline {
            Some(deadline) => _ = self.changed.wait_while_until(&mut state, is_idle, deadline),
            None => self.changed.wait_while(&mut state, is_idle),
        }
        let is_ready = state.has_callback() && !state.is_closed;
        let Some((number, callback)) = state.callbacks.pop_front_if(|_| is_ready) else { return false };
        state.delivering = Some(thread);
        MutexGuard::unlocked(&mut state, || {
            sink.invoked(callback);
            self.send(|client| client.answer(number));
        });
        state.delivering = None;
        self.changed.notify_all();
        true
    }

    /// Drops the callbacks that a federate did not evoke before it resigned.
    pub fn forget_federation(&self) {
        self.state.lock().callbacks.retain(|(_, callback)| schema::outlives_membership(callback));
    }

    pub fn has_callback(&self) -> bool {
        self.state.lock().has_callback()
    }

    pub fn is_within_callback(&self, thread: ThreadId) -> bool {
        self.state.lock().delivering == Some(thread)
    }

    pub fn enable_callbacks(&self, is_enabled: bool) {
        self.state.lock().is_enabled = is_enabled;
        self.changed.notify_all();
    }

    pub fn is_lost(&self) -> bool {
        self.state.lock().is_lost
    }

    pub fn time_implementation(&self) -> String {
        self.state.lock().time_implementation.clone()
    }

    pub fn cut_at_next_frame(&self, is_numbered: bool) {
        self.state.lock().cut = Some(is_numbered);
    }

    pub fn terminate(&self) {
        let mut state = self.state.lock();
        (state.is_closed, state.cut) = (true, None);
        self.changed.notify_all();
        drop(state);
        self.send(|client| _ = client.post(Kind::Terminate, |_| {}));
        _ = self.reader.lock().take().map(JoinHandle::join);
    }

    fn read(&self, mut client: Client<TcpStream>) {
        let outcome = self.read_until_terminated(&mut client);
        _ = client.stream.shutdown(Shutdown::Both);
        let mut state = self.state.lock();
        if let (Err(error), false) = (outcome, state.is_lost) {
            let description = format!("lost the server at {}: {error}", self.address).into();
            state.callbacks.push_back((Number::NONE, Callback::ConnectionLost { description }));
        }
        state.is_lost = true;
        self.changed.notify_all();
    }

    fn read_until_terminated(&self, client: &mut Client<TcpStream>) -> Result<()> {
        loop {
            let received = client.received;
            let frame = client.receive()?;
            let mut state = self.state.lock();
            if let Some(is_numbered) = state.cut.take() {
                drop(state);
                // This frame, and all that came with it, are lost.
                client.stream.shutdown(Shutdown::Both)?;
                *client = self.resume(received, is_numbered)?;
            } else if frame.header.kind == Kind::Terminated {
                return Ok(());
            } else {
                ensure!(frame.header.number.follows(received), "frame {:?} came again", frame.header.number);
                state.take_in(frame)?;
                self.changed.notify_all();
            }
        }
    }

    fn resume(&self, received: Number, is_numbered: bool) -> Result<Client<TcpStream>> {
        let Writer { client, held } = &mut *self.writer.lock();
        *client = client.on(dial(&self.address)?);
        let oldest = held.front().map_or(Number::NONE, |&(number, _)| number);
        if is_numbered {
            client.post(Kind::Resume, |out| {
                out.extend([received, oldest].map(|it| it.0.to_be_bytes()).concat())
            });
        } else {
            let header =
                Header { number: Number::NONE, session: client.session, received, kind: Kind::Resume };
            client.outbox = header.with(&[received.0, oldest.0]);
        }
        client.flush()?;

        let mut reader = client.on(client.stream.try_clone()?);
        let answer = reader.receive()?;
        let ([status, last], _) = answer.numbers()?;
        ensure!((answer.header.kind, status) == (Kind::ResumeStatus, status::OK), "resuming gave {answer:?}");
        let missing = held.iter().filter(|(number, _)| number.follows(Number(last)));
        client.outbox.extend(missing.flat_map(|(_, frame)| frame));
        client.flush()?;
        reader.received = received;
        Ok(reader)
    }
}

impl State {
    fn has_callback(&self) -> bool {
        self.is_enabled && self.delivering.is_none() && !self.callbacks.is_empty()
    }

    fn take_in(&mut self, frame: Frame) -> Result<()> {
        let Header { number, received, kind, .. } = frame.header;
        self.acknowledgements = Some((number, received));
        let implementation = self.time_implementation.clone();
        let context = Context::for_client(&implementation);
        match kind {
            Kind::CallResponse => {
                let ([call], message) = frame.numbers()?;
                let outcome = match Response::read(message, &context)? {
                    Response::Failed(it) => {
                        Outcome::Raised(Exception { name: it.name.into(), message: it.details.into() })
                    }
                    Response::Connected(_) => Outcome::Returned(Reply::None),
                    Response::Returned(reply, joined) => {
                        self.time_implementation = joined.unwrap_or_else(|| implementation.clone());
                        Outcome::Returned(reply)
                    }
                };
                self.responses.insert(call, outcome);
            }
            Kind::Callback => {
                let callback = schema::read_callback(frame.payload, &context)?.into_owned();
                self.is_lost |= matches!(callback, Callback::ConnectionLost { .. });
                self.callbacks.push_back((number, callback));
            }
            _ => bail!("the server sent a {kind:?} frame"),
        }
        Ok(())
    }
}
