//! What a tap sees, in the executive's order.

use serde::{Deserialize, Serialize};

use super::{EVENT, blame};
use crate::model::ObjectModel;
use crate::protocol::message::{Kind, Message};
use crate::protocol::*;

/// A tap begins with the model, the joined federates and the existing object instances. The
/// management object model's instances and reports are not shown.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event<'a> {
    /// It comes again whenever a join extends the model, or settles the time implementation.
    Model {
        model: ObjectModel,
        time_implementation: String,
    },
    Joined {
        federate: FederateHandle,
        name: String,
        federate_type: String,
    },
    Resigned {
        federate: FederateHandle,
    },
    Registered {
        object: ObjectInstanceHandle,
        class: ObjectClassHandle,
        name: String,
        federate: FederateHandle,
    },
    /// The object instance is gone: its deletion has taken effect everywhere, or nobody knows it.
    Removed {
        object: ObjectInstanceHandle,
    },
    Retracted {
        retraction: MessageRetractionHandle,
    },
    /// A saved state has replaced the federates and object instances, which are listed again.
    Restored,
    /// Updates and interactions that were left out, since the tap was behind.
    Skipped {
        messages: u64,
    },
    /// The last event.
    Destroyed,
    /// It travels as the frame that its sender wrote.
    #[serde(skip)]
    Message(Sent<'a>),
}

/// An update, an interaction or a deletion, as it was sent, whether or not anyone subscribes.
#[derive(Debug)]
pub struct Sent<'a> {
    pub subject: Subject,
    pub sender: FederateHandle,
    /// By attribute handle or parameter handle.
    pub values: Values<'a, u32>,
    pub tag: &'a [u8],
    pub time: Option<Time>,
    /// Present if it was sent in timestamp order.
    pub retraction: Option<MessageRetractionHandle>,
    pub transportation: TransportationTypeHandle,
    /// Empty for the default region.
    pub regions: Vec<ConveyedRegion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Update(ObjectInstanceHandle),
    Interaction(InteractionClassHandle),
    Directed(InteractionClassHandle, ObjectInstanceHandle),
    Delete(ObjectInstanceHandle),
}

impl<'a> Event<'a> {
    #[inline]
    pub fn read(frame: &'a [u8]) -> Result<Self> {
        match frame {
            [wire::INSPECTION, EVENT, rest @ ..] => wire::decode(rest).map_err(blame),
            _ => Sent::read(frame).map(Self::Message).map_err(blame),
        }
    }
}

impl<'a> Sent<'a> {
    #[inline]
    fn read(frame: &'a [u8]) -> Result<Self, Violation> {
        let message = Message::parse(frame)?;
        let (header, extra) = (message.header, message.extra()?);
        Ok(Self {
            subject: match message.kind {
                Kind::Update => Subject::Update(header.object()),
                Kind::Interaction => Subject::Interaction(header.class()),
                Kind::Directed => Subject::Directed(header.class(), header.object()),
                Kind::Delete => Subject::Delete(header.object()),
            },
            sender: header.producer(),
            values: message.values(),
            tag: message.tag,
            time: message.time(&extra)?,
            retraction: header.retraction(),
            transportation: header.transportation(),
            regions: extra.regions.unwrap_or_default(),
        })
    }
}
