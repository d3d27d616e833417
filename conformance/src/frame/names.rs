//! Handles by name, and their encodings.

use super::*;
use crate::protocol::HandleKind;

/// A number that no RTI gives to a handle in a small federation. Zero is the API's invalid handle.
pub const UNKNOWN: u32 = 7_654_321;

pub trait Handle: Copy {
    const KIND: HandleKind;

    fn number(self) -> u64;
    fn numbered(number: u64) -> Self;
}

macro_rules! handles {
    ($($type:ident $kind:ident),*) => {$(
        impl Handle for $type {
            const KIND: HandleKind = HandleKind::$kind;

            fn number(self) -> u64 {
                self.0.into()
            }

            fn numbered(number: u64) -> Self {
                Self(number as _)
            }
        }
    )*};
}

handles! {
    FederateHandle Federate, ObjectClassHandle ObjectClass, AttributeHandle Attribute,
    InteractionClassHandle InteractionClass, ParameterHandle Parameter, DimensionHandle Dimension,
    ObjectInstanceHandle ObjectInstance, RegionHandle Region, MessageRetractionHandle MessageRetraction
}

impl Federate {
    /// An object class, named from below `HLAobjectRoot`.
    #[track_caller]
    pub fn class(&self, name: &str) -> ObjectClassHandle {
        self.get_object_class_handle(format!("HLAobjectRoot.{name}"))
    }

    #[track_caller]
    pub fn attribute(&self, class: &str, name: &str) -> AttributeHandle {
        self.get_attribute_handle(self.class(class), name)
    }

    #[track_caller]
    pub fn attributes<const N: usize>(&self, class: &str, names: [&str; N]) -> [AttributeHandle; N] {
        let class = self.class(class);
        names.map(|name| self.get_attribute_handle(class, name))
    }

    /// An interaction class, named from below `HLAinteractionRoot`.
    #[track_caller]
    pub fn interaction(&self, name: &str) -> InteractionClassHandle {
        self.get_interaction_class_handle(format!("HLAinteractionRoot.{name}"))
    }

    #[track_caller]
    pub fn parameter(&self, class: &str, name: &str) -> ParameterHandle {
        self.get_parameter_handle(self.interaction(class), name)
    }

    #[track_caller]
    pub fn dimension(&self, name: &str) -> DimensionHandle {
        self.get_dimension_handle(name)
    }

    #[track_caller]
    pub fn reliable(&self) -> TransportationTypeHandle {
        self.get_transportation_type_handle("HLAreliable")
    }

    #[track_caller]
    pub fn best_effort(&self) -> TransportationTypeHandle {
        self.get_transportation_type_handle("HLAbestEffort")
    }

    /// The bytes that the API encodes a handle as.
    #[track_caller]
    pub fn encode<H: Handle>(&self, handle: H) -> Vec<u8> {
        match self.perform(Request::EncodeHandle { kind: H::KIND, handle: handle.number() }) {
            Outcome::Bytes(bytes) => bytes,
            other => panic!("{}: encoding a handle gave {other:?}", self.name()),
        }
    }

    #[track_caller]
    pub fn decode<H: Handle>(&self, bytes: &[u8]) -> H {
        H::numbered(self.invoke(Request::DecodeHandle { kind: H::KIND, bytes: bytes.into() }))
    }
}
