//! Version 1 of the format. Every later release must read it, so these types share nothing with the wire's, and
//! a change to them needs a new [`VERSION`].

use partita::model::Edition;
use partita::{CustomValue, Time};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use super::names::Names;

pub const VERSION: u32 = 1;

/// The name of the metadata record, which comes first, and its keys.
pub const METADATA: &str = "partita";
pub const VERSION_KEY: &str = "version";
pub const FEDERATION_KEY: &str = "federation";

/// The channel of [`Notice`]s. Every other has the [`Message`]s of one class.
pub const NOTICE_TOPIC: &str = "federation";
pub const NOTICE_ENCODING: &str = "json";
pub const MESSAGE_ENCODING: &str = "partita-message";

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Notice {
    /// The attachments since the last one are the modules that it adds; the very first may be the MIM.
    Model {
        edition: Year,
        has_own_mim: bool,
        time_implementation: String,
        names: Names,
    },
    Joined {
        federate: u32,
        name: String,
        federate_type: String,
    },
    Resigned {
        federate: u32,
    },
    Registered {
        object: u32,
        class: u32,
        name: String,
        federate: u32,
    },
    Removed {
        object: u32,
    },
    Retracted {
        retraction: u64,
    },
    Restored,
    Skipped {
        messages: u64,
    },
    Destroyed,
}

#[derive(Serialize, Deserialize)]
pub enum Year {
    #[serde(rename = "1.3")]
    Hla13,
    #[serde(rename = "2000")]
    Ieee2000,
    #[serde(rename = "2010")]
    Ieee2010,
    #[serde(rename = "2025")]
    Ieee2025,
}

/// In postcard's encoding.
#[derive(Serialize, Deserialize)]
pub struct Message<'a> {
    pub subject: Subject,
    pub sender: u32,
    pub transportation: u32,
    pub time: Option<Timestamp>,
    /// Present if it was sent in timestamp order.
    pub retraction: Option<u64>,
    pub regions: Vec<Region>,
    #[serde(borrow)]
    pub tag: &'a Bytes,
    #[serde(borrow)]
    pub values: Vec<(u32, &'a Bytes)>,
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    Update { object: u32 },
    Interaction { class: u32 },
    Directed { class: u32, object: u32 },
    Delete { object: u32 },
}

#[derive(Serialize, Deserialize)]
pub enum Timestamp {
    Integer(i64),
    Float(f64),
    Custom(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
pub struct Region {
    pub handle: u64,
    /// Each dimension, with its lower and upper bound.
    pub ranges: Vec<(u32, u64, u64)>,
}

impl From<Edition> for Year {
    fn from(edition: Edition) -> Self {
        match edition {
            Edition::Hla13 => Self::Hla13,
            Edition::Ieee2000 => Self::Ieee2000,
            Edition::Ieee2010 => Self::Ieee2010,
            Edition::Ieee2025 => Self::Ieee2025,
        }
    }
}

impl From<Year> for Edition {
    fn from(year: Year) -> Self {
        match year {
            Year::Hla13 => Self::Hla13,
            Year::Ieee2000 => Self::Ieee2000,
            Year::Ieee2010 => Self::Ieee2010,
            Year::Ieee2025 => Self::Ieee2025,
        }
    }
}

impl From<&Time> for Timestamp {
    fn from(time: &Time) -> Self {
        match time {
            Time::Integer(time) => Self::Integer(*time),
            Time::Float(time) => Self::Float(*time),
            Time::Custom(time) => Self::Custom(time.bytes().into()),
        }
    }
}

impl From<Timestamp> for Time {
    fn from(time: Timestamp) -> Self {
        match time {
            Timestamp::Integer(time) => Self::Integer(time),
            Timestamp::Float(time) => Self::Float(time),
            Timestamp::Custom(bytes) => Self::Custom(CustomValue::new(bytes)),
        }
    }
}
