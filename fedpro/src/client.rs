//! The client's side of a session, frame by frame, over a blocking stream. It is for tests and tools: a Rust
//! federate is better served by [`partita::Ambassador`].

use std::io::{self, Read, Write};

use crate::frame::{Frame, Header, Kind, Number, VERSION, status};
use crate::schema::CALLBACK_SUCCEEDED;
use crate::transport::{Inbox, invalid};

pub struct Client<S> {
    pub stream: S,
    pub session: u64,
    /// The number of the next frame.
    pub next: Number,
    /// The server's latest response or callback.
    pub received: Number,
    /// Frames that wait for [`flush`](Self::flush).
    pub outbox: Vec<u8>,
    inbox: Inbox,
}

impl<S: Read + Write> Client<S> {
    /// A client that has said nothing yet.
    pub fn new(stream: S) -> Self {
        let (outbox, inbox) = Default::default();
        Self { stream, session: 0, next: Number(0), received: Number::NONE, outbox, inbox }
    }

    /// Opens a new session.
    pub fn open(stream: S) -> io::Result<Self> {
        let mut client = Self::new(stream);
        client.post(Kind::NewSession, |out| out.extend(VERSION.to_be_bytes()));
        client.flush()?;
        let frame = client.receive()?;
        match (frame.header.kind, frame.numbers().map_err(invalid)?) {
            (Kind::NewSessionStatus, ([status::OK], _)) => client.session = frame.header.session,
            (kind, ([status], _)) => {
                return Err(invalid(format_args!("the server answered {kind:?} {status}")));
            }
        }
        Ok(client)
    }

    /// The same session on another stream: for a resume, or so that a second thread can read.
    pub fn on<T: Read + Write>(&self, stream: T) -> Client<T> {
        Client { session: self.session, next: self.next, received: self.received, ..Client::new(stream) }
    }

    /// Queues a frame, and returns its number.
    #[inline]
    pub fn post(&mut self, kind: Kind, payload: impl FnOnce(&mut Vec<u8>)) -> Number {
        let number = self.next;
        self.next = Number::of(u64::from(number.0) + 1);
        Header { number, session: self.session, received: self.received, kind }
            .write(&mut self.outbox, payload);
        number
    }

    /// Queues the answer that the callback of this number succeeded.
    #[inline]
    pub fn answer(&mut self, callback: Number) {
        self.post(Kind::CallbackResponse, |out| {
            out.extend_from_slice(&callback.0.to_be_bytes());
            out.extend_from_slice(&CALLBACK_SUCCEEDED);
        });
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(&self.outbox)?;
        self.outbox.clear();
        self.stream.flush()
    }

    /// Whether [`receive`](Self::receive) would return without reading.
    #[inline]
    pub fn has_frame(&self) -> bool {
        Frame::claimed_length(self.inbox.unread()).is_some_and(|length| length <= self.inbox.unread().len())
    }

    /// Waits for the next frame. The end of the stream is an error.
    #[inline]
    pub fn receive(&mut self) -> io::Result<Frame<'_>> {
        while !self.has_frame() {
            self.inbox.fill(&mut self.stream)?;
        }
        let length = Frame::claimed_length(self.inbox.unread()).unwrap_or_default();
        let frame = Frame::first(self.inbox.consume(length), usize::MAX).map_err(invalid)?;
        let frame = frame.ok_or_else(|| invalid("a frame is shorter than its length field"))?;
        if matches!(frame.header.kind, Kind::CallResponse | Kind::Callback) {
            self.received = frame.header.number;
        }
        Ok(frame)
    }
}
