//! What an inspector asks of the executive, and what it is told. An inspector is connected but never
//! joined, so no federate can see it.

mod event;
mod report;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::event::{Event, Sent, Subject};
pub use self::report::*;
use super::*;

/// An authorizer is asked whether an inspector may join with this federate type, since a joined
/// federate could see and do as much.
pub const FEDERATE_TYPE: &str = "inspector";

/// The second byte of an inspection frame.
pub(crate) const ANSWER: u8 = 0;
pub(crate) const EVENT: u8 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Inquiry {
    /// Answered by the names of the federation executions.
    List,
    /// Asks for leave to inspect the federation execution of this name.
    Open(String),
    About(String, Question),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    /// Asks each federate for its [`Pulse`], unless it still owes one.
    Probe,
    /// Answered by whether any pulse is still worth waiting for.
    AwaitsPulses,
    /// Answered by a [`FederationStatus`].
    Status,
    /// Answered by the [`Finding`]s in which somebody waits.
    Waits,
    /// Answered by the other findings, which take more work.
    Gaps,
    /// Answered by a list of [`ClassUse`]s.
    Classes,
    /// Answered by the object model.
    Model,
    /// Answered by a list of [`Acquaintance`]s.
    Object(ObjectInstanceHandle),
    /// Resigns a federate, by its automatic resign directive unless an action is given.
    Resign(String, Option<ResignAction>),
    /// [`Event`]s follow the answer.
    Tap(Pace),
    /// Asks the owners of one object instance, or of all, to provide their values.
    RequestValues(Option<ObjectInstanceHandle>),
}

/// What happens when a tap falls behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// Nothing is lost: past the server's backlog limit, senders wait as for a slow subscriber.
    Hold,
    /// Nobody ever waits: updates and interactions are left out, and [`Event::Skipped`] counts them.
    Skip,
}

/// Whether a frame answers an inquiry.
pub fn is_answer(frame: &[u8]) -> bool {
    frame.starts_with(&[wire::INSPECTION, ANSWER])
}

pub fn read_answer<T: DeserializeOwned>(frame: &[u8]) -> Result<T> {
    let answer = frame.strip_prefix(&[wire::INSPECTION, ANSWER]).ok_or(Violation::Malformed);
    answer.and_then(wire::decode).map_err(blame)?
}

fn blame(violation: Violation) -> Error {
    error!(RtiInternalError, "the server sent {violation}")
}

/// What a federate says of itself when it is probed. It answers whether or not its program evokes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pulse {
    pub activity: Activity,
    /// By registered class, and by sent class.
    pub updates_sent: Vec<(u32, u64)>,
    pub interactions_sent: Vec<(u32, u64)>,
}

/// What a trace needs beyond the FDD.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Names {
    /// Absent if it has not changed.
    pub model: Option<crate::model::ObjectModel>,
    pub federates: Vec<(FederateHandle, String)>,
}

/// A class's name as people write it, without the root.
pub(crate) fn short(class: &str) -> &str {
    class.split_once('.').map_or(class, |(_, rest)| rest)
}
