//! Handles for what an object model declares. Zero is never valid.

use serde::{Deserialize, Serialize};

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($number:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub $number);

        impl From<$number> for $name {
            fn from(number: $number) -> Self {
                Self(number)
            }
        }

        impl From<$name> for $number {
            fn from(handle: $name) -> Self {
                handle.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(crate) use handle;

handle! {
    /// An object class.
    ObjectClassHandle(u32)
}
handle! {
    /// An attribute. It is unique in the execution, and the same in every class that inherits it.
    AttributeHandle(u32)
}
handle! {
    /// An interaction class.
    InteractionClassHandle(u32)
}
handle! {
    /// A parameter. It is unique in the execution, and the same in every class that inherits it.
    ParameterHandle(u32)
}
handle! {
    /// A dimension.
    DimensionHandle(u32)
}
handle! {
    /// A transportation type.
    TransportationTypeHandle(u32)
}

impl ObjectClassHandle {
    /// `HLAobjectRoot`.
    pub const ROOT: Self = Self(1);
}

impl InteractionClassHandle {
    /// `HLAinteractionRoot`.
    pub const ROOT: Self = Self(1);
}

impl AttributeHandle {
    /// `HLAprivilegeToDeleteObject`, which has slot 0.
    pub const PRIVILEGE_TO_DELETE: Self = Self(1);
}

impl TransportationTypeHandle {
    /// `HLAreliable`.
    pub const RELIABLE: Self = Self(1);
    /// `HLAbestEffort`.
    pub const BEST_EFFORT: Self = Self(2);
}

/// The order in which a message is sent or received.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum OrderType {
    #[default]
    Receive = 1,
    TimeStamp = 2,
}

/// What becomes of a federate's objects and attributes when it resigns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ResignAction {
    UnconditionallyDivestAttributes = 0,
    DeleteObjects = 1,
    CancelPendingOwnershipAcquisitions = 2,
    DeleteObjectsThenDivest = 3,
    #[default]
    CancelThenDeleteThenDivest = 4,
    NoAction = 5,
}
