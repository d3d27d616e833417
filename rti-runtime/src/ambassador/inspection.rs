//! Looking into a server from outside its federations.
//!
//! ```
//! use partita::inspection::Inspector;
//! use partita::server::{Server, ServerOptions};
//!
//! let server = Server::bind(ServerOptions::default())?.spawn()?;
//! let mut inspector = Inspector::connect(server.handle())?;
//! for federation in inspector.federations()? {
//!     inspector.waits(&federation)?.iter().for_each(|finding| println!("{}", finding.text));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

pub use partita_core::protocol::inspection::*;
use serde::de::DeserializeOwned;

use super::waiting::{Deadline, wait_for};
use super::{Ambassador, CallbackModel};
use crate::model::ObjectModel;
use crate::{Callback, Configuration, Edition, ObjectInstanceHandle, ResignAction, Result};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// A connection that never joins. It is admitted as a federate would be, and may inspect the
/// federation executions that it could join.
pub struct Inspector {
    link: Ambassador,
    frame: Vec<u8>,
    opened: HashSet<String>,
}

/// Everything that the federates of one federation execution send.
pub struct Tap {
    inspector: Inspector,
    federation: String,
    /// Inquiries whose answers are still to come among the events.
    unanswered: usize,
}

impl Inspector {
    /// It starts no server: where there is none at `local`, the error is `NotConnected`.
    /// `PARTITA_ADDRESS` has no effect.
    pub fn connect(configuration: impl Into<Configuration>) -> Result<Self> {
        let link = Ambassador::with_trace(Edition::Ieee2025, None);
        let configuration = Configuration { is_inspector: true, ..configuration.into() };
        link.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Evoked, configuration)?;
        Ok(Self { link, frame: Vec::new(), opened: HashSet::new() })
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    pub fn federations(&mut self) -> Result<Vec<String>> {
        self.inquire(Inquiry::List)
    }

    /// Brings each federate's [`Activity`] up to date, which the other answers draw on. It waits up to
    /// [`PATIENCE_SECONDS`] for a federate that has just stopped responding.
    pub fn probe(&mut self, federation: &str) -> Result<()> {
        self.ask::<()>(federation, Question::Probe)?;
        let mut pause = Duration::from_micros(500);
        while self.ask(federation, Question::AwaitsPulses)? {
            thread::sleep(pause);
            pause = (2 * pause).min(Duration::from_millis(50));
        }
        Ok(())
    }

    pub fn status(&mut self, federation: &str) -> Result<FederationStatus> {
        self.ask(federation, Question::Status)
    }

    /// Who waits for whom. It takes two [probes](Self::probe), [`PATIENCE_SECONDS`] apart, to find a stall.
    pub fn waits(&mut self, federation: &str) -> Result<Vec<Finding>> {
        self.ask(federation, Question::Waits)
    }

    /// Why data does not arrive. That may be what the federates mean.
    pub fn gaps(&mut self, federation: &str) -> Result<Vec<Finding>> {
        self.ask(federation, Question::Gaps)
    }

    pub fn classes(&mut self, federation: &str) -> Result<Vec<ClassUse>> {
        self.ask(federation, Question::Classes)
    }

    pub fn model(&mut self, federation: &str) -> Result<ObjectModel> {
        self.ask(federation, Question::Model)
    }

    pub fn acquaintances(
        &mut self,
        federation: &str,
        object: ObjectInstanceHandle,
    ) -> Result<Vec<Acquaintance>> {
        self.ask(federation, Question::Object(object))
    }

    /// Resigns a federate as if it were lost, by its automatic resign directive unless `action` is given.
    pub fn resign(&mut self, federation: &str, federate: &str, action: Option<ResignAction>) -> Result<()> {
        self.ask(federation, Question::Resign(federate.to_owned(), action))
    }

    /// Has the owners of an object instance get `provideAttributeValueUpdate`.
    pub fn request_values(&mut self, federation: &str, object: ObjectInstanceHandle) -> Result<()> {
        self.ask(federation, Question::RequestValues(Some(object)))
    }

    pub fn tap(mut self, federation: &str, pace: Pace) -> Result<Tap> {
        self.ask::<()>(federation, Question::Tap(pace))?;
        Ok(Tap { inspector: self, federation: federation.to_owned(), unanswered: 0 })
    }

    /// Asks for leave to inspect, as the first question about a federation execution does by itself.
    pub fn open(&mut self, federation: &str) -> Result<()> {
        if !self.opened.contains(federation) {
            self.inquire::<()>(Inquiry::Open(federation.to_owned()))?;
            self.opened.insert(federation.to_owned());
        }
        Ok(())
    }

    fn ask<T: DeserializeOwned>(&mut self, federation: &str, question: Question) -> Result<T> {
        self.open(federation)?;
        self.inquire(Inquiry::About(federation.to_owned(), question))
    }

    fn inquire<T: DeserializeOwned>(&mut self, inquiry: Inquiry) -> Result<T> {
        self.send(inquiry)?;
        if !self.receive(ANSWER_TIMEOUT)? {
            // A late answer would be taken for the next one.
            self.link.abandon();
            return Err(error!(
                NotConnected,
                "the server did not answer within {} s",
                ANSWER_TIMEOUT.as_secs()
            ));
        }
        read_answer(&self.frame)
    }

    fn send(&mut self, inquiry: Inquiry) -> Result<()> {
        let mut state = self.link.shared.state.lock();
        let serial = state.serial;
        let connection = state.live(serial)?;
        connection.federate.inquire(inquiry);
        connection.flush_for_wait();
        Ok(())
    }

    /// False at the timeout. What arrived before the connection was lost comes before that error.
    #[inline]
    fn receive(&mut self, timeout: Duration) -> Result<bool> {
        let mut state = self.link.shared.state.lock();
        let serial = state.serial;
        let outcome = wait_for(&mut state, serial, &mut Deadline::After(timeout), |connection, _| {
            match connection.federate.next_inspection(&mut self.frame) {
                true => Some(Ok(true)),
                false => connection.check().err().map(Err),
            }
        });
        outcome.unwrap_or(Ok(false))
    }
}

impl Tap {
    /// `None` if nothing comes within `timeout`.
    #[inline]
    pub fn next(&mut self, timeout: Duration) -> Result<Option<Event<'_>>> {
        while self.inspector.receive(timeout)? {
            if !is_answer(&self.inspector.frame) {
                return Event::read(&self.inspector.frame).map(Some);
            }
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        Ok(None)
    }

    /// Has the owners of every object instance get `provideAttributeValueUpdate`.
    pub fn request_values(&mut self) -> Result<()> {
        self.send(Inquiry::About(self.federation.clone(), Question::RequestValues(None)))
    }

    /// Marks the present among the events, however far behind the tap is.
    pub fn mark(&mut self) -> Result<()> {
        self.send(Inquiry::List)
    }

    /// Whether [`Self::next`] has given every event before the latest mark.
    pub fn is_past_mark(&self) -> bool {
        self.unanswered == 0
    }

    fn send(&mut self, inquiry: Inquiry) -> Result<()> {
        self.unanswered += 1;
        self.inspector.send(inquiry)
    }
}
