//! The driver for the Federate Protocol. Callback models and evoking are the client's business there, so they
//! are this driver's.

mod session;

use std::sync::Arc;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use partita::{
    Call, Edition, Error, ErrorKind, Interval, Module, Reply, Time, Timeline, read_module, seconds,
};
use partita_fedpro::schema::{self, Configuration, Connect};
use session::Session;

use super::host::without_api;
use super::{Api, Installation, Sink, host, outcome};
use crate::protocol::{Outcome, Request};

pub fn serve(_: &Installation, edition: Edition) -> anyhow::Result<()> {
    host(move |sink| {
        let (session, callback_thread) = Default::default();
        Ok(Arc::new(FedproApi { edition, sink, session, callback_thread, is_enabled: Mutex::new(true) }))
    })
}

struct FedproApi {
    edition: Edition,
    sink: Sink,
    session: Mutex<Option<Arc<Session>>>,
    /// Present under `HLA_IMMEDIATE`.
    callback_thread: Mutex<Option<thread::JoinHandle<()>>>,
    is_enabled: Mutex<bool>,
}

impl Api for FedproApi {
    fn perform(&self, request: &Request) -> Outcome {
        let is_reentrant = match request {
            Request::Call(call) => {
                !matches!(call, Call::JoinFederationExecution { .. } | Call::ResignFederationExecution { .. })
            }
            Request::Connect { .. } | Request::Disconnect {} => false,
            _ => !matches!(request, Request::EvokeCallback { .. } | Request::EvokeMultipleCallbacks { .. }),
        };
        let session = self.session.lock().clone();
        if !is_reentrant && session.as_ref().is_some_and(|session| session.is_within_callback(this_thread()))
        {
            return self.raise(ErrorKind::CallNotAllowedFromWithinCallback, "a callback is running");
        }
        match (request, session) {
            (Request::Connect { settings, immediate }, session) => {
                self.connect(session, settings, *immediate)
            }
            (Request::Disconnect {}, session) => self.disconnect(session),
            (Request::EvokeCallback { seconds }, session) => self.evoke(session, *seconds, None),
            (Request::EvokeMultipleCallbacks { minimum, maximum }, session) => {
                self.evoke(session, *minimum, Some(*maximum))
            }
            (Request::EnableCallbacks {} | Request::DisableCallbacks {}, session) => {
                // Only the server knows whether a save or a restore stands in the way.
                let probe = session.as_ref().map(|session| call_on(session, Call::QueryLogicalTime {}));
                if let Some(Outcome::Raised(it)) = probe
                    && it.name.ends_with("InProgress")
                {
                    return Outcome::Raised(it);
                }
                let is_enabled = matches!(request, Request::EnableCallbacks {});
                *self.is_enabled.lock() = is_enabled;
                session.iter().for_each(|session| session.enable_callbacks(is_enabled));
                Outcome::Returned(Reply::None)
            }
            (Request::Call(call), Some(session)) if !session.is_lost() => call_on(&session, call.clone()),
            (Request::CutConnection { numbered }, Some(session)) => {
                session.cut_at_next_frame(*numbered);
                Outcome::Returned(Reply::None)
            }
            (Request::Call(_), _) => self.raise(ErrorKind::NotConnected, "there is no session"),
            (other, _) => without_api(other),
        }
    }
}

impl FedproApi {
    fn raise(&self, kind: ErrorKind, message: impl Into<String>) -> Outcome {
        outcome(Err::<(), _>(Error::new(kind, message)), self.edition)
    }

    fn connect(&self, session: Option<Arc<Session>>, address: &str, is_immediate: bool) -> Outcome {
        let settings = if self.edition == Edition::Ieee2025 { "" } else { "API.version=IEEE 1516-2010" };
        let configuration = Configuration { settings: settings.into(), ..Configuration::default() };
        let connect = Connect { configuration: Some(configuration), credentials: None };
        if let Some(session) = session.filter(|session| !session.is_lost()) {
            return session.exchange(|out| connect.write(out));
        }
        self.close();
        let session = match Session::open(address) {
            Ok(session) => session,
            Err(error) => return self.raise(ErrorKind::ConnectionFailed, format!("{address}: {error}")),
        };
        let outcome = session.exchange(|out| connect.write(out));
        session.enable_callbacks(*self.is_enabled.lock());
        *self.session.lock() = Some(session.clone());
        if !matches!(outcome, Outcome::Returned(_)) {
            self.close();
        } else if is_immediate {
            let sink = self.sink.clone();
            let deliver = move || while session.deliver(&sink, this_thread(), None) {};
            *self.callback_thread.lock() = Some(thread::spawn(deliver));
        }
        outcome
    }

    fn disconnect(&self, session: Option<Arc<Session>>) -> Outcome {
        let outcome = match session {
            Some(session) if !session.is_lost() => session.exchange(schema::write_disconnect),
            _ => Outcome::Returned(Reply::None),
        };
        if matches!(outcome, Outcome::Returned(_)) {
            self.close();
        }
        outcome
    }

    fn close(&self) {
        let (session, thread) = (self.session.lock().take(), self.callback_thread.lock().take());
        session.iter().for_each(|session| session.terminate());
        if let Some(thread) = thread.filter(|thread| thread.thread().id() != this_thread()) {
            _ = thread.join();
        }
    }

    /// With no `maximum`, it delivers one callback at most.
    fn evoke(&self, session: Option<Arc<Session>>, minimum: f64, maximum: Option<f64>) -> Outcome {
        let after = |wait| Instant::now() + seconds(wait).min(Duration::from_secs(1 << 30));
        let (wait, end) = (after(minimum), maximum.map(|maximum| after(maximum).max(after(minimum))));
        let Some(session) = session.filter(|_| self.callback_thread.lock().is_none()) else {
            thread::sleep(seconds(minimum));
            return Outcome::Returned(false.into());
        };
        while session.deliver(&self.sink, this_thread(), Some(wait))
            && end.is_some_and(|end| Instant::now() < end)
        {}
        Outcome::Returned(session.has_callback().into())
    }
}

impl Drop for FedproApi {
    fn drop(&mut self) {
        self.close();
    }
}

fn this_thread() -> ThreadId {
    thread::current().id()
}

fn call_on(session: &Session, mut call: Call) -> Outcome {
    let implementation = session.time_implementation();
    if !implementation.is_empty() && has_foreign_time(&call, implementation == Timeline::INTEGER) {
        return Outcome::Unsupported("in the protocol a time is bytes, of no type".into());
    }
    // As other clients do, it leaves a module that it cannot read to the server.
    let load =
        |module: &mut Module| *module = read_module(&module.designator).unwrap_or_else(|_| module.clone());
    match &mut call {
        Call::CreateFederationExecution { modules, mim, .. } => {
            modules.to_mut().iter_mut().chain(mim).for_each(load)
        }
        Call::JoinFederationExecution { modules, .. } => modules.to_mut().iter_mut().for_each(load),
        // The protocol gives the name with the result of joining. Any other call shows whether that still holds.
        Call::GetTimeImplementationName {} => {
            return match call_on(session, Call::GetOrderType { name: "Receive".into() }) {
                Outcome::Returned(_) => Outcome::Returned(implementation.into()),
                failure => failure,
            };
        }
        _ => {}
    }
    let mut message = Vec::new();
    if !schema::write_call(&call, &mut message) {
        return Outcome::Unsupported(format!("the protocol has no message for {}", call.name()));
    }
    let outcome = session.exchange(|out| out.extend(message));
    if let (Call::ResignFederationExecution { .. }, Outcome::Returned(_)) = (call, &outcome) {
        session.forget_federation();
    }
    outcome
}

fn has_foreign_time(call: &Call, is_integer: bool) -> bool {
    use Call::*;

    match call {
        EnableTimeRegulation { lookahead } | ModifyLookahead { lookahead } => {
            matches!(lookahead, Interval::Integer(_)) != is_integer
        }
        TimeAdvanceRequest { time }
        | TimeAdvanceRequestAvailable { time }
        | NextMessageRequest { time }
        | NextMessageRequestAvailable { time }
        | FlushQueueRequest { time }
        | RequestFederationSave { time: Some(time), .. }
        | UpdateAttributeValues { time: Some(time), .. }
        | SendInteraction { time: Some(time), .. }
        | SendInteractionWithRegions { time: Some(time), .. }
        | SendDirectedInteraction { time: Some(time), .. }
        | DeleteObjectInstance { time: Some(time), .. } => matches!(time, Time::Integer(_)) != is_integer,
        _ => false,
    }
}
