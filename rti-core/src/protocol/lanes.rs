//! What a federate and the executive say about direct lanes, on which a message in receive order
//! goes from its sender to its receivers without the executive.

use serde::{Deserialize, Serialize};

use super::message::{Kind, Message};
use super::*;
use crate::model::{Slots, handle};

handle! {
    /// Names the lane to one receiver. The host chooses the number, and never gives it to another.
    Lane(u64)
}

/// What messages that share a route are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Subject {
    Object(ObjectInstanceHandle),
    Class(InteractionClassHandle),
}

impl Subject {
    /// `None` for a message that only the executive can route.
    #[inline]
    pub fn of(message: &Message) -> Option<Self> {
        let header = message.header;
        if header.serial != 0 || header.in_timestamp_order != 0 || message.has_extra() {
            return None;
        }
        match message.kind {
            Kind::Update => Some(Self::Object(header.object())),
            Kind::Interaction => Some(Self::Class(header.class())),
            Kind::Directed | Kind::Delete => None,
        }
    }
}

/// Where the executive would send one federate's messages about a subject.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Route<Receiver = Lane> {
    /// The registered class of an object instance.
    pub class: ObjectClassHandle,
    /// What the sender owns of it.
    pub owned: Slots,
    /// Each with what is in scope there.
    pub receivers: Vec<(Receiver, Slots)>,
}
