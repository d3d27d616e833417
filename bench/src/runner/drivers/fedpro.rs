//! A Federate Protocol client on one thread. It pipelines the calls whose results it does not need, reads every
//! response, and answers every callback.

use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use partita::{Call, CallbackModel, Reply, Timeline};
use partita_fedpro::client::Client;
use partita_fedpro::frame::Kind;
use partita_fedpro::schema::{self, Connect, Context, Response};
use rustix::event::{PollFd, PollFlags, poll};

use super::{Listener, Port};

const MOST_UNSENT_BYTES: usize = 32 << 10;
const MOST_UNANSWERED_CALLS: usize = 2048;

pub struct Session {
    client: Client<TcpStream>,
    listener: Arc<Listener>,
    unanswered: usize,
    /// To the last call that was answered.
    reply: Reply,
}

impl Port for Session {
    fn open(address: &str, _: CallbackModel, listener: Arc<Listener>) -> Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        let mut session = Self { client: Client::open(stream)?, listener, unanswered: 1, reply: Reply::None };
        session.client.post(Kind::Call, |out| Connect::default().write(out));
        session.await_answers(0)?;
        Ok(session)
    }

    fn close(mut self) -> Result<()> {
        self.client.post(Kind::Call, schema::write_disconnect);
        self.client.post(Kind::Terminate, |_| {});
        self.client.flush()?;
        while self.client.receive()?.header.kind != Kind::Terminated {}
        Ok(())
    }

    fn invoke(&mut self, call: &Call) -> Result<Reply> {
        self.post(call, true)?;
        self.await_answers(0)?;
        Ok(std::mem::replace(&mut self.reply, Reply::None))
    }

    #[inline]
    fn post(&mut self, call: &Call, is_in_burst: bool) -> Result<()> {
        let mut is_written = false;
        self.client.post(Kind::Call, |out| is_written = schema::write_call(call, out));
        ensure!(is_written, "the protocol has no message for {}", call.name());
        self.unanswered += 1;
        if !is_in_burst || self.client.outbox.len() >= MOST_UNSENT_BYTES {
            self.client.flush()?;
        }
        if self.unanswered >= MOST_UNANSWERED_CALLS {
            self.await_answers(MOST_UNANSWERED_CALLS / 2)?;
        }
        Ok(())
    }

    fn evoke(&mut self, minimum: Duration, maximum: Option<Duration>) -> Result<()> {
        let start = Instant::now();
        loop {
            if !self.client.has_frame() {
                self.client.flush()?;
                let wait = minimum.saturating_sub(start.elapsed()).try_into()?;
                if maximum.is_some_and(|maximum| start.elapsed() > maximum)
                    || poll(&mut [PollFd::new(&self.client.stream, PollFlags::IN)], Some(&wait))? == 0
                {
                    return Ok(());
                }
            }
            if self.take_frame()? == Kind::Callback && maximum.is_none() {
                return Ok(());
            }
        }
    }
}

impl Session {
    fn await_answers(&mut self, left: usize) -> Result<()> {
        while self.unanswered > left {
            if !self.client.has_frame() {
                self.client.flush()?;
            }
            self.take_frame()?;
        }
        Ok(())
    }

    #[inline]
    fn take_frame(&mut self) -> Result<Kind> {
        let (frame, context) = (self.client.receive()?, Context::for_client(Timeline::FLOAT));
        let (kind, number) = (frame.header.kind, frame.header.number);
        match kind {
            Kind::CallResponse => {
                self.unanswered -= 1;
                match Response::read(frame.numbers::<1>()?.1, &context)? {
                    Response::Failed(exception) => bail!("{}: {}", exception.name, exception.details),
                    Response::Connected(_) => {}
                    Response::Returned(reply, _) => self.reply = reply,
                }
            }
            Kind::Callback => {
                self.listener.hear(&schema::read_callback(frame.payload, &context)?);
                self.client.answer(number);
            }
            _ => bail!("the server sent a {kind:?} frame"),
        }
        Ok(kind)
    }
}
