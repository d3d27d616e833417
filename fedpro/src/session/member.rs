//! Performs a client's calls, on an ambassador of its own.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use partita::{Ambassador, Call, CallbackModel, Edition, Error, ErrorKind, Reply, Result};
use tracing::warn;

use super::Session;
use super::courier::{Batch, Courier};
use crate::frame::Violation;
use crate::modules::Opener;
use crate::schema::{self, Connected, Context, Exception, Request};

/// The line with which Pitch's adapters for IEEE 1516.1-2010 start their settings.
const SETTING_2010: &str = "API.version=IEEE 1516-2010";

pub(super) struct Member {
    rti: Option<Arc<Ambassador>>,
    batch: Arc<Mutex<Batch>>,
    edition: Edition,
    /// Empty until the federate has joined.
    time_implementation: String,
    /// Pitch's Java and C++ adapters for 2010 spell two exceptions differently.
    looks_like_java: bool,
}

impl Member {
    pub fn new() -> Self {
        Self {
            rti: None,
            batch: Arc::default(),
            edition: Edition::Ieee2025,
            time_implementation: String::new(),
            looks_like_java: false,
        }
    }

    /// Appends the `CallResponse` to `out`, even for a message that ends the session.
    #[inline]
    pub fn perform(
        &mut self,
        session: &Arc<Session>,
        message: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<(), Violation> {
        let outcome = Request::parse(message).and_then(|request| match request.service {
            service if service.is_connect() => {
                self.connect(session, &request).map(|connected| service.write_connected(&connected, out))
            }
            service if service.is_disconnect() => {
                self.disconnect(session).map(|()| service.write_reply(&Reply::None, "", out))
            }
            service => self
                .call(session, &request)
                .map(|reply| service.write_reply(&reply, &self.time_implementation, out)),
        });
        outcome.or_else(|error| self.fail(&error, out))
    }

    #[cold]
    fn fail(&self, error: &Error, out: &mut Vec<u8>) -> Result<(), Violation> {
        let violation = (error.kind() == ErrorKind::CouldNotDecode)
            .then(|| Violation::Undecodable(error.message().into()));
        let name = match error.kind() {
            ErrorKind::CouldNotDecode => ErrorKind::RtiInternalError.name(self.edition),
            ErrorKind::InvalidFom if self.edition == Edition::Ieee2010 && self.looks_like_java => {
                "ErrorReadingFOM"
            }
            kind @ (ErrorKind::CouldNotOpenFom | ErrorKind::ErrorReadingFom) if self.looks_like_java => {
                kind.name(Edition::Ieee2025)
            }
            kind => kind.name(self.edition),
        };
        let details = violation.as_ref().map_or_else(|| error.message().into(), |it| it.to_string().into());
        schema::write_exception(&Exception { name: name.into(), details }, out);
        violation.map_or(Ok(()), Err)
    }

    fn connect(&mut self, session: &Arc<Session>, request: &Request) -> Result<Connected> {
        if self.rti.as_ref().is_some_and(|rti| rti.is_connected()) {
            return Err(Error::new(ErrorKind::AlreadyConnected, "the federate is already connected"));
        }
        let context = Context::for_client("");
        let connect = request.connect(&context)?;
        let settings = connect.configuration.unwrap_or_default().settings;
        let is_2010 = settings.split(['\n', ',']).any(|setting| setting.trim() == SETTING_2010);
        self.edition = if is_2010 { Edition::Ieee2010 } else { Edition::Ieee2025 };

        let credentials = connect.credentials.map(|credentials| partita::Credentials {
            kind: credentials.kind.into(),
            data: credentials.data.into(),
        });
        let rti = Arc::new(Ambassador::new(self.edition));
        let (courier, handler) = Courier::new(session.clone(), rti.clone());
        let configuration = session.peer.configuration(&session.gateway.server, credentials);
        rti.connect(handler, CallbackModel::Evoked, configuration)
            .inspect_err(|error| warn!(reason = error.message(), "refused to connect {}", session.peer))?;
        session.adopt(Some(rti.clone()));
        self.batch = courier.batch.clone();
        if let Err(error) = courier.start() {
            session.adopt(None);
            return Err(Error::new(
                ErrorKind::ConnectionFailed,
                format!("the server is out of threads: {error}"),
            ));
        }
        self.rti = Some(rti);
        Ok(Connected {
            settings_applied: is_2010,
            message: format!("connected to Partita {}", partita::VERSION),
        })
    }

    fn disconnect(&mut self, session: &Session) -> Result<()> {
        self.rti.iter().try_for_each(|rti| rti.disconnect())?;
        self.rti = None;
        session.adopt(None);
        Ok(())
    }

    #[inline]
    fn call(&mut self, session: &Session, request: &Request) -> Result<Reply> {
        // Nothing is unpacked or opened for a client that has not been admitted.
        let Some(rti) = &self.rti else {
            return Err(Error::new(ErrorKind::NotConnected, "the federate is not connected"));
        };
        let opener = Opener::new(session.gateway.options.fom_directory.as_deref());
        let open = |source: schema::Source| opener.open(source);
        let context = Context::new(&self.time_implementation, &open);
        let call = request.call(&context);
        self.looks_like_java |= opener.looks_like_java();
        let call = call?;

        let is_sending = may_wait_for_others(&call);
        if !is_sending {
            self.post_earlier_callbacks(session, rti, !is_one_way(&call));
        }
        session.is_sending.store(is_sending, Ordering::Relaxed);
        let reply = rti.call(&call)?;
        let is_join = matches!(call, Call::JoinFederationExecution { .. });
        if is_join || matches!(call, Call::ResignFederationExecution { .. }) {
            session.is_joined.store(is_join, Ordering::Relaxed);
            session.resignations.fetch_add(u64::from(!is_join), Ordering::Relaxed);
            drop(call);
            self.time_implementation =
                if is_join { rti.get_time_implementation_name()? } else { String::new() };
        }
        Ok(reply)
    }

    /// A client takes a response as a sign that it has the callbacks which were issued before its call.
    fn post_earlier_callbacks(&self, session: &Session, rti: &Arc<Ambassador>, asks_server: bool) {
        // A lost connection shows in the call itself.
        let _ = rti.evoke_earlier_callbacks(asks_server);
        let (mut batch, mut exchange) = (self.batch.lock(), session.exchange.lock());
        let is_joined = session.is_joined.load(Ordering::Relaxed);
        exchange.response_bytes += batch.post(session, rti, &mut exchange, is_joined);
    }
}

/// The other calls of the steady path. Their responses say nothing of the federation, and wait for no round trip.
fn is_one_way(call: &Call) -> bool {
    matches!(
        call,
        Call::RegisterObjectInstance { .. }
            | Call::TimeAdvanceRequest { .. }
            | Call::TimeAdvanceRequestAvailable { .. }
            | Call::NextMessageRequest { .. }
            | Call::NextMessageRequestAvailable { .. }
            | Call::FlushQueueRequest { .. }
    )
}

/// The calls that a slow receiver can hold up.
#[inline]
fn may_wait_for_others(call: &Call) -> bool {
    matches!(
        call,
        Call::UpdateAttributeValues { .. }
            | Call::SendInteraction { .. }
            | Call::SendInteractionWithRegions { .. }
            | Call::SendDirectedInteraction { .. }
            | Call::DeleteObjectInstance { .. }
    )
}
