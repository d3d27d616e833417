//! What the drivers in this program share: the conversation with the runner.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;

use anyhow::Result;
use parking_lot::Mutex;
use partita::{Callback, Edition, Reply};

use crate::protocol::{Event, Exception, HandleKind, Outcome, Request};

/// One ambassador. Dropping it destroys the ambassador.
pub trait Api: Send + Sync {
    /// `Repeat`, `OnAnotherThread`, `Within`, `TrapFloatingPoint` and `Footprint` never come here.
    fn perform(&self, request: &Request) -> Outcome;
}

/// Takes an ambassador's callbacks.
#[derive(Clone)]
pub struct Sink(Arc<Session>);

struct Session {
    output: Mutex<TcpStream>,
    api: OnceLock<Weak<dyn Api>>,
    within: Mutex<Option<(String, Vec<Request>)>>,
}

/// Serves a federate for each line of the standard input, until that ends.
pub fn host(make: impl Fn(Sink) -> Result<Arc<dyn Api>> + Send + Sync + 'static) -> Result<()> {
    let make = Arc::new(make);
    for line in std::io::stdin().lines() {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, line?.parse::<u16>()?))?;
        let make = make.clone();
        thread::spawn(move || {
            if let Err(error) = converse(&stream, &*make) {
                eprintln!("{error:#}");
            }
            _ = stream.shutdown(Shutdown::Both);
        });
    }
    Ok(())
}

fn converse(stream: &TcpStream, make: &dyn Fn(Sink) -> Result<Arc<dyn Api>>) -> Result<()> {
    stream.set_nodelay(true)?;
    let output = Mutex::new(stream.try_clone()?);
    let session = Arc::new(Session { output, api: OnceLock::new(), within: Mutex::default() });
    let api = make(Sink(session.clone()))?;
    session.api.get_or_init(|| Arc::downgrade(&api));
    for line in BufReader::new(stream).lines() {
        session.send(&Event::Done(session.perform(&*api, &serde_json::from_str(&line?)?)));
    }
    Ok(())
}

impl Sink {
    pub fn invoked(&self, callback: Callback<'static>) {
        let session = &self.0;
        let within = session.within.lock().take_if(|(name, _)| name == callback.name());
        session.send(&Event::Callback(callback));
        if let Some((_, requests)) = within
            && let Some(api) = session.api.get().and_then(Weak::upgrade)
        {
            let outcomes = requests.iter().map(|request| session.perform(&*api, request)).collect();
            drop(api);
            session.send(&Event::Nested(outcomes));
        }
    }
}

impl Session {
    fn perform(&self, api: &dyn Api, request: &Request) -> Outcome {
        let mut outcome = Outcome::Returned(Reply::None);
        match request {
            Request::Repeat { count, request } => {
                for _ in 0..*count {
                    outcome = self.perform(api, request);
                    if !matches!(outcome, Outcome::Returned(_)) {
                        break;
                    }
                }
            }
            Request::OnAnotherThread(request) => thread::scope(|scope| {
                scope.spawn(|| outcome = self.perform(api, request));
            }),
            Request::Within { callback, requests } => {
                *self.within.lock() = Some((callback.clone(), requests.clone()));
            }
            Request::TrapFloatingPoint { enabled } => outcome = guest::trap(*enabled),
            Request::Footprint {} => outcome = Outcome::Returned(Reply::Text(guest::footprint())),
            _ => outcome = api.perform(request),
        }
        outcome
    }

    fn send(&self, event: &Event) {
        let mut line = serde_json::to_vec(event).expect("events are JSON");
        line.push(b'\n');
        // A runner that has gone also closes the input, which ends the conversation.
        _ = self.output.lock().write_all(&line);
    }
}

/// The outcome of a call to Partita's own API.
pub fn outcome(result: partita::Result<impl Into<Reply>>, edition: Edition) -> Outcome {
    match result {
        Ok(reply) => Outcome::Returned(reply.into()),
        Err(error) => Outcome::Raised(Exception {
            name: error.kind().name(edition).into(),
            message: error.message().into(),
        }),
    }
}

/// Answers what an API whose handles are plain numbers does not take itself.
pub(super) fn without_api(request: &Request) -> Outcome {
    let width = |kind| if matches!(kind, HandleKind::Region | HandleKind::MessageRetraction) { 8 } else { 4 };
    match request {
        Request::EncodeHandle { kind, handle } => {
            Outcome::Bytes(handle.to_be_bytes()[8 - width(*kind)..].into())
        }
        Request::DecodeHandle { kind, bytes } if bytes.len() == width(*kind) => Outcome::Returned(
            Reply::Number(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))),
        ),
        Request::OutOfRange(_) => Outcome::Unsupported("the API's types admit no invalid enumerator".into()),
        Request::CutConnection { .. } => Outcome::Unsupported("the API has no sessions".into()),
        _ => Outcome::Unsupported("the API has no encoders".into()),
    }
}

/// The state of the process that a library must leave alone.
mod guest {
    use std::ffi::c_int;

    use super::*;

    /// `FE_INVALID`, `FE_DIVBYZERO` and `FE_OVERFLOW`.
    const FAULTS: c_int = if cfg!(target_arch = "x86_64") { 0b1101 } else { 0b111 };

    #[link(name = "m")]
    unsafe extern "C" {
        safe fn feclearexcept(exceptions: c_int) -> c_int;
        safe fn feenableexcept(exceptions: c_int) -> c_int;
        safe fn fedisableexcept(exceptions: c_int) -> c_int;
        safe fn fegetexcept() -> c_int;
        safe fn fegetround() -> c_int;
    }

    pub fn trap(enabled: bool) -> Outcome {
        feclearexcept(FAULTS);
        match if enabled { feenableexcept(FAULTS) } else { fedisableexcept(FAULTS) } {
            -1 => Outcome::Unsupported("this processor has no floating-point traps".into()),
            _ => Outcome::Returned(Reply::None),
        }
    }

    pub fn footprint() -> String {
        let read = |name| std::fs::read_to_string(format!("/proc/thread-self/{name}")).unwrap_or_default();
        let (status, jvm) = (read("status"), read("maps").contains("libjvm"));
        let wanted =
            |line: &&str| ["Threads", "SigBlk", "SigIgn", "SigCgt"].iter().any(|key| line.starts_with(key));
        let status = Vec::from_iter(status.lines().filter(wanted)).join("\n");
        format!("{status}\nTraps:\t{}\nRounding:\t{}\nJVM:\t{jvm}", fegetexcept(), fegetround())
    }
}
