//! What the runner and a driver say to each other: one JSON value on each line, in serde's default form.
//! `docs/conformance-drivers.md` describes it for those who write a driver.

use partita::{Call, Callback, Reply};
use serde::{Deserialize, Serialize};

/// From the runner. Each is answered by one [`Event::Done`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Connect {
        settings: String,
        immediate: bool,
    },
    Disconnect {},
    EvokeCallback {
        seconds: f64,
    },
    EvokeMultipleCallbacks {
        minimum: f64,
        maximum: f64,
    },
    EnableCallbacks {},
    DisableCallbacks {},
    /// A module's designator is a path or a URL, and its content is empty.
    Call(Call<'static>),
    /// Returns [`Outcome::Bytes`].
    EncodeHandle {
        kind: HandleKind,
        handle: u64,
    },
    /// Returns [`Reply::Number`].
    DecodeHandle {
        kind: HandleKind,
        bytes: Vec<u8>,
    },
    /// Performs a request with a number that is no enumerator for its enumeration or callback model.
    OutOfRange(Box<Request>),
    /// Performs a request up to `count` times. The outcome is that of the first failure, or the last.
    Repeat {
        count: u32,
        request: Box<Request>,
    },
    /// Performs a request on a new thread.
    OnAnotherThread(Box<Request>),
    /// Performs requests within the next callback of that name, then sends [`Event::Nested`].
    Within {
        callback: String,
        requests: Vec<Request>,
    },
    /// Returns the element's encoding as [`Outcome::Bytes`], after decoding any bytes into it.
    Encode {
        element: Element,
        decoding: Option<Vec<u8>>,
    },
    /// Turns this thread's traps for invalid operations, overflow and division by zero on or off.
    TrapFloatingPoint {
        enabled: bool,
    },
    /// Returns, as [`Reply::Text`], what a library should leave alone in the process and this thread.
    Footprint {},
    /// Has a Federate Protocol client lose the next frame that arrives, and its socket with it, and then resume.
    /// `numbered` says whether the resume request continues the sequence numbers, or has none.
    CutConnection {
        numbered: bool,
    },
}

/// From the driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Done(Outcome),
    Callback(Callback<'static>),
    Nested(Vec<Outcome>),
}

/// How a request ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Returned(Reply),
    Bytes(Vec<u8>),
    Raised(Exception),
    /// The API has no way to make the request. The scenario is skipped, with this reason.
    Unsupported(String),
}

/// An exception, under the name that the driver's edition gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exception {
    pub name: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HandleKind {
    Federate,
    ObjectClass,
    Attribute,
    InteractionClass,
    Parameter,
    Dimension,
    ObjectInstance,
    Region,
    MessageRetraction,
}

/// A data element of IEEE 1516.2. An array has at least one element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Element {
    Octet(u8),
    Integer32Be(i32),
    Float64Be(f64),
    UnicodeString(String),
    FixedRecord(Vec<Element>),
    FixedArray(Vec<Element>),
    VariableArray(Vec<Element>),
}

impl Request {
    /// The service that this invokes, if any.
    pub fn service(&self) -> Option<&'static str> {
        match self {
            Self::Connect { .. } => Some("Connect"),
            Self::Disconnect {} => Some("Disconnect"),
            Self::EvokeCallback { .. } => Some("EvokeCallback"),
            Self::EvokeMultipleCallbacks { .. } => Some("EvokeMultipleCallbacks"),
            Self::EnableCallbacks {} => Some("EnableCallbacks"),
            Self::DisableCallbacks {} => Some("DisableCallbacks"),
            Self::Call(call) => Some(call.name()),
            Self::OutOfRange(request) | Self::Repeat { request, .. } | Self::OnAnotherThread(request) => {
                request.service()
            }
            _ => None,
        }
    }
}
