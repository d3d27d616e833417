//! A session's numbered frames in both directions, over whichever connection it has now.

use std::net::{Shutdown, TcpStream};
use std::sync::Arc;

use crate::frame::{HEADER_BYTES, Header, Kind, Number, Violation, status};
use crate::history::{Frames, OnResume};
use crate::transport::Stream;

/// How much is kept of what the client has not acknowledged. It is far more than sockets can have in flight.
const HISTORY_BYTES: u64 = 64 << 20;
/// No more calls are read while a client leaves this much of their responses unread.
const UNREAD_RESPONSE_BYTES: usize = 16 << 20;

pub(super) struct Exchange {
    id: u64,
    pub stream: Option<Stream>,
    /// Counts connections, so that a thread can tell that its own has been replaced.
    pub generation: u64,
    pub has_ended: bool,
    history: Frames,
    /// The connection has not taken everything, or has not passed it all to its socket.
    pub is_congested: bool,
    is_writable: bool,
    /// The responses since the connection last caught up, and the callbacks that had to go before them.
    pub response_bytes: usize,

    /// The client's latest call or callback response.
    received: Number,
    last_call: Number,
    /// The client's latest frame of any kind.
    last_seen: Number,
    /// The numbers that its resume requests have used up since then, in order. No client holds those.
    spent: Vec<Number>,
    /// The client resumed, and has sent no new call since.
    is_replaying: bool,
    /// MAK's client derives its numbers from ours, so they can step back. It alone opens a session by
    /// acknowledging a frame.
    counts_its_own_frames: bool,
}

impl Exchange {
    pub fn new(id: u64, stream: Stream, opening: Header) -> Self {
        Self {
            id,
            stream: Some(stream),
            generation: 0,
            has_ended: false,
            history: Frames::new(HISTORY_BYTES),
            is_congested: false,
            is_writable: true,
            response_bytes: 0,
            received: Number::NONE,
            last_call: Number::NONE,
            last_seen: opening.number,
            spent: Vec::new(),
            is_replaying: false,
            counts_its_own_frames: opening.received == Number::NONE,
        }
    }

    /// Checks a frame's header, and counts the frame as received. False for a call that was made already.
    #[inline]
    pub fn admit(&mut self, header: Header) -> Result<bool, Violation> {
        let Header { number, session, received, kind } = header;
        if session != self.id {
            return Err(Violation::WrongSession);
        }
        if !number.is_some() {
            return Err(Violation::InvalidNumber(number));
        }
        self.history.acknowledge(self.count(received)?);
        if kind == Kind::Call {
            // Gaps are allowed: control frames are not repeated after a resume.
            if self.counts_its_own_frames && !number.follows(self.last_call) {
                let repeated = Violation::RepeatedCall { number, last: self.last_call };
                return if self.is_replaying { Ok(false) } else { Err(repeated) };
            }
            (self.last_call, self.is_replaying) = (number, false);
        }
        if matches!(kind, Kind::Call | Kind::CallbackResponse) {
            self.received = number;
        }
        if number.follows(self.last_seen) {
            self.last_seen = number;
        }
        Ok(true)
    }

    #[inline]
    fn count(&self, acknowledged: Number) -> Result<u64, Violation> {
        acknowledged.count(self.history.last()).ok_or(Violation::NeverSent(acknowledged))
    }

    /// Queues a frame. Its payload may start with one number, such as that of the frame that it answers.
    #[inline]
    pub fn post(&mut self, kind: Kind, first: Option<u32>, rest: &[u8]) {
        let is_hla = matches!(kind, Kind::CallResponse | Kind::Callback);
        let (session, received) = (self.id, self.received);
        let length = HEADER_BYTES + size_of::<u32>() + rest.len();
        self.history.push(if is_hla { OnResume::Repeat } else { OnResume::Forget }, length, |count, out| {
            Header { number: Number::of(count), session, received, kind }.write(out, |out| {
                first.iter().for_each(|number| out.extend_from_slice(&number.to_be_bytes()));
                out.extend_from_slice(rest);
            });
        });
        if kind != Kind::Callback {
            self.response_bytes += length;
        }
    }

    /// Writes what the socket takes. If that fails, the reading thread finds out once it has read what is left.
    pub fn flush(&mut self) {
        let Some(stream) = self.stream.as_mut().filter(|_| self.is_writable) else { return };
        let outcome = loop {
            match stream.send(self.history.unsent()).inspect(|&(taken, _)| self.history.advance(taken)) {
                Ok((_, true)) if !self.history.unsent().is_empty() => {}
                outcome => break outcome,
            }
        };
        match outcome {
            Ok((_, is_flushed)) => {
                self.is_congested = !is_flushed;
                if is_flushed {
                    self.response_bytes = 0;
                }
            }
            Err(_) => {
                (self.is_writable, self.is_congested) = (false, false);
                // It fails only if the connection is down already.
                let _ = stream.socket.shutdown(Shutdown::Both);
            }
        }
    }

    /// The socket, unless there is none that could be written to.
    pub fn outlet(&self) -> Option<Arc<TcpStream>> {
        self.stream.as_ref().filter(|_| self.is_writable).map(|stream| stream.socket.clone())
    }

    pub fn wants_input(&self) -> bool {
        !self.is_congested || self.response_bytes < UNREAD_RESPONSE_BYTES
    }

    /// Drops the connection, and wakes whoever waits on it.
    pub fn hang_up(&mut self) {
        if let Some(stream) = self.stream.take() {
            // It fails only if the connection is down already.
            let _ = stream.socket.shutdown(Shutdown::Both);
        }
    }

    /// Prepares to go on from where a resume request says that the client is. Returns the status frame.
    pub fn rewind(
        &mut self,
        request: Header,
        [received, oldest_held]: [Number; 2],
    ) -> Result<Vec<u8>, (u32, String)> {
        let received = self.count(received).map_err(|violation| (status::OTHER, violation.to_string()))?;
        self.spent.retain(|number| number.follows(self.last_seen));
        let after = |number: Number| Number::of(u64::from(number.0) + 1);
        let skip = |wanted, &spent| if wanted == spent { after(wanted) } else { wanted };
        let wanted = self.spent.iter().fold(after(self.last_seen), skip);
        self.spent.extend(Some(request.number).filter(|number| number.is_some()));
        if oldest_held.is_some() && oldest_held.follows(wanted) {
            return Err((
                status::HISTORY_TOO_SHORT,
                format!("the client no longer holds its frame {}", wanted.0),
            ));
        }
        self.history.rewind(received).map_err(|_| {
            (status::HISTORY_TOO_SHORT, format!("the server no longer holds all frames after {received}"))
        })?;
        // Clients differ on whether these two frames have numbers, so the answer does as the request did.
        let number = if request.number.is_some() { Number::of(self.history.skip()) } else { Number::NONE };
        let header = Header { number, session: self.id, received: self.received, kind: Kind::ResumeStatus };
        Ok(header.with(&[status::OK, self.received.0]))
    }

    /// Follows [`rewind`](Self::rewind).
    pub fn replace_stream(&mut self, stream: Stream) {
        self.hang_up();
        self.stream = Some(stream);
        self.generation += 1;
        (self.is_writable, self.is_replaying) = (true, true);
    }
}
