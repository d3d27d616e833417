//! The frames between a federate and the executive. A frame's first byte is its kind. Messages
//! have the fixed layout of [`message`](super::message); the rest is postcard.

use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::*;
use crate::model::{Fdd, Switches, handle};

/// Raised whenever a frame changes. Both ends of a link must have the same.
pub const VERSION: u16 = 1;

/// The largest frame, and so about the most that one update or interaction can carry.
pub const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// A [`Request`] after its [`Ticket`], or the [`Answer`] to it likewise.
pub(crate) const EXCHANGE: u8 = 0;
/// An [`Uplink`] or a [`Downlink`].
pub(crate) const NOTICE: u8 = 1;
/// A [`Callback`].
pub(crate) const CALLBACK: u8 = 2;
/// The same, where it turns down an acquisition that was made only if available.
pub(crate) const DECLINED: u8 = 3;
/// A discovery at a superclass, after the registered class, by which the MOM counts.
pub(crate) const PROMOTED: u8 = 4;
/// An object instance that the executive has forgotten for the federate, as it asked.
pub(crate) const FORGOTTEN: u8 = 5;
/// An answer or an event for an inspector.
pub(crate) const INSPECTION: u8 = 7;
/// The lowest of the [`message::Kind`](super::message::Kind)s.
pub(crate) const FIRST_MESSAGE: u8 = 8;

handle! {
    /// Names a call that waits for the executive's answer.
    Ticket(u32)
}

/// Whether the federate that sent this frame waits for an answer.
pub fn is_request(frame: &[u8]) -> bool {
    frame.first() == Some(&EXCHANGE)
}

/// What a federate asks.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request<'a> {
    /// A call that has passed the federate's own checks.
    Call(Edition, Call<'a>),
    /// The same, for the save or the restore that the federate counts by this number.
    Checkpoint(u32, Call<'a>),
    /// From an inspector, which is answered by an [`INSPECTION`] frame.
    Inquire(inspection::Inquiry),
    /// New ranges for regions.
    Commit(Vec<(RegionHandle, regions::Ranges)>),
    /// Asks for nothing. Once it is answered, the federate has the latest FDD.
    CatchUp,
    /// A creation or a join, with the time implementation that suits an older federate's time class.
    InTime(Edition, Call<'a>, String),
}

/// The executive's answer to a request that succeeded.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Reply(Reply),
    Joined(Box<Joined>),
    /// The names that the federate now holds.
    Reserved(Vec<String>),
    /// A new object instance, and handles that the federate may give out by itself if it had none.
    Registered(ObjectInstanceHandle, Option<Range<u32>>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Joined {
    pub handle: FederateHandle,
    pub name: String,
    pub time_implementation: String,
    /// The name that an older creator gave for its own time class, if the joiner is an older one too.
    pub time_class: Option<String>,
    pub fdd: Arc<Fdd>,
    pub switches: Switches,
    /// No module sets the Convey Producing Federate switch.
    pub leaves_producer_open: bool,
}

/// What a federate tells without waiting.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Uplink<'a> {
    Register {
        object: ObjectInstanceHandle,
        class: ObjectClassHandle,
        name: Option<Text<'a>>,
        pairs: List<'a, AttributeRegions>,
    },
    Advance(temporal::AdvanceKind, Time),
    /// The federate is traced. Answered by [`Downlink::Names`], and again whenever those change.
    WantNames,
    /// Answers [`Downlink::Probe`].
    Pulse(Box<inspection::Pulse>),
    /// The federate no longer wanted this object instance when its discovery came up.
    Undiscovered(ObjectInstanceHandle),
    /// The federate lacks the time type of the federation that has just taken it in.
    CannotJoin,
    /// The federate's part of the save with this number, unless it is too large.
    Snapshot(u32, Option<ByteBuf>),
    Mom(mom::Account),
    /// A call or a commit that cannot fail, and whose answer the federate does not need.
    Unanswered(Request<'a>),
    /// Has no answer if the messages about this must go through the executive.
    WantRoute(lanes::Subject),
}

/// What takes effect at a federate on arrival, whether or not it evokes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Downlink {
    /// A federate joined with modules that added to the FDD.
    Fdd(Arc<Fdd>),
    /// A message was retracted, of which the executive had already passed on this many passels.
    Retract(MessageRetractionHandle, u32),
    Names(Box<inspection::Names>),
    /// An inspector wants to know how the federate fares.
    Probe,
    /// Asks for the federate's part of a save.
    SendSnapshot,
    /// Replaces the federate's state with a saved one.
    TakeSnapshot(ByteBuf),
    Mom(mom::Directive),
    /// Holds while the route epoch is this one.
    Route(u64, lanes::Subject, lanes::Route),
}

/// Appends a kind and a value.
#[inline]
pub(crate) fn encode(out: &mut Vec<u8>, kind: u8, value: &impl Serialize) {
    out.push(kind);
    append(out, value);
}

#[inline]
pub(crate) fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, out).expect("every frame has a known length, and a vector takes any");
}

#[inline]
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Violation> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Violation::Malformed),
    }
}
