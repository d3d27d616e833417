//! The state of a federation execution, by names. As JSON, these are what the tools print.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::protocol::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FederationStatus {
    pub name: String,
    pub time_implementation: String,
    pub modules: Vec<String>,
    /// Without those of the management object model.
    pub objects: u64,
    pub federates: Vec<FederateStatus>,
    pub synchronization_points: Vec<PointStatus>,
    /// The label of the save that is scheduled or under way.
    pub save: Option<String>,
    pub restore: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FederateStatus {
    pub name: String,
    pub handle: FederateHandle,
    #[serde(rename = "type")]
    pub federate_type: String,
    pub edition: String,
    pub host: String,
    pub regulating: bool,
    pub constrained: bool,
    pub time: Moment,
    pub lookahead: Option<Moment>,
    pub request: Option<AdvanceRequest>,
    /// Since its latest request, or else since its latest grant or its join.
    pub seconds_in_state: f64,
    /// Another federate waits for it to ask to advance.
    pub holds_back: bool,
    /// The regulating federates that it waits for, and that have not asked to advance themselves.
    pub held_back_by: Vec<String>,
    /// In its timestamp-order queue.
    pub queued_messages: u64,
    /// Sent to it and not known to be consumed. A federate reports that in steps.
    pub backlog_bytes: u64,
    /// False if it has left a probe unanswered for [`PATIENCE_SECONDS`].
    pub responding: bool,
    /// As of its latest answer to a probe.
    pub activity: Option<Activity>,
}

/// How long a federate may take to answer a probe, or to take a callback, before that is remarked on.
pub const PATIENCE_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AdvanceRequest {
    /// The API's method, such as `nextMessageRequest`.
    pub service: String,
    pub time: Moment,
}

/// What only the federate itself knows. The counts run from its join.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    pub updates_sent: u64,
    pub reflections_received: u64,
    pub interactions_sent: u64,
    pub interactions_received: u64,
    /// Those that an evoke would deliver.
    pub waiting_callbacks: u64,
    /// Receive-order messages that are kept until it asks to advance.
    pub held_messages: u64,
    pub stall: Option<Stall>,
}

/// Callbacks are not getting on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stall {
    pub cause: StallCause,
    /// Since a probe first found it so, and therefore a lower bound.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StallCause {
    NotEvoking,
    WithinCallback,
    CallbacksDisabled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PointStatus {
    pub label: String,
    pub achieved: Vec<String>,
    pub awaited: Vec<String>,
}

/// One reason why something waits, or does not arrive.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// The federates that would have to act.
    pub culprits: Vec<String>,
    /// The federates that wait, or go without.
    pub affected: Vec<String>,
    /// How long it has lasted, where that is known.
    pub seconds: Option<f64>,
    pub text: String,
}

/// In the order in which findings are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Time,
    SynchronizationPoint,
    Save,
    Restore,
    Ownership,
    BackPressure,
    NotResponding,
    NotEvoking,
    HeldMessages,
    Regions,
    NoPublisher,
    NoInstance,
    NoSubscriber,
}

/// Who declares an interest in one class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassUse {
    /// Fully qualified.
    pub name: String,
    /// Those registered at this very class. Absent for an interaction class.
    pub instances: Option<u64>,
    /// The updates or interactions that the joined federates have sent at this very class.
    pub sent: u64,
    pub publishers: Vec<Declarant>,
    pub subscribers: Vec<Declarant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declarant {
    pub federate: String,
    pub attributes: Vec<String>,
    /// The number of its subscription regions.
    pub regions: u64,
    pub directed: bool,
}

/// An object instance as one federate knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Acquaintance {
    pub federate: String,
    pub known_class: String,
    pub owns: Vec<AttributeHandle>,
    pub in_scope: Vec<AttributeHandle>,
}

/// A logical time or a lookahead. In JSON it is a number, or a custom time type's own description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Moment {
    Integer(i64),
    Float(f64),
    Custom(String),
}

impl Moment {
    /// As text, unless it is of a custom type.
    pub fn number(&self) -> Option<String> {
        (!matches!(self, Self::Custom(_))).then(|| self.to_string())
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !serializer.is_human_readable() => Self::serialize(self, serializer),
            Self::Integer(value) => serializer.serialize_i64(*value),
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Custom(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

macro_rules! moment_from {
    ($($type:ident),*) => {$(
        impl From<&$type> for Moment {
            fn from(value: &$type) -> Self {
                match *value {
                    $type::Integer(number) => Self::Integer(number),
                    $type::Float(number) => Self::Float(number),
                    $type::Custom(_) => Self::Custom(value.to_string()),
                }
            }
        }
    )*};
}
moment_from!(Time, Interval);

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Custom(text) => f.write_str(text),
        }
    }
}

/// A length of wall-clock time in words, as findings give it.
pub fn span(seconds: f64) -> String {
    match seconds as u64 {
        0 => format!("{seconds:.1} s"),
        whole @ ..120 => format!("{whole} s"),
        whole @ ..7200 => format!("{} min", whole / 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}

/// `a, b and c`. The end of a long list is only counted.
pub fn enumeration<T: AsRef<str>>(items: &[T]) -> String {
    const SHOWN: usize = 8;
    let mut words: Vec<&str> = items.iter().take(SHOWN + 1).map(T::as_ref).collect();
    let rest = format!("{} more", items.len().saturating_sub(SHOWN));
    if items.len() > SHOWN + 1 {
        words[SHOWN] = &rest;
    }
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

/// `1 callback`, `2 callbacks`.
pub fn quantity(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_and_lists_read_as_prose() {
        assert_eq!([0.24, 31.9, 600.0, 25_500.0].map(span), ["0.2 s", "31 s", "10 min", "7 h 5 min"]);
        let letters = |count| enumeration(&Vec::from_iter(('a'..).take(count).map(String::from)));
        assert_eq!([0, 1, 2, 3].map(letters), ["", "a", "a and b", "a, b and c"]);
        assert_eq!(
            [9, 10].map(letters),
            ["a, b, c, d, e, f, g, h and i", "a, b, c, d, e, f, g, h and 2 more"]
        );
    }
}
