//! What services return.

use serde::{Deserialize, Serialize};

use super::*;

macro_rules! define_reply {
    ($($variant:ident($type:ty),)*) => {
        /// A service's returned argument. It converts to and from the type in the service's row.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Reply {
            None,
            $($variant($type),)*
        }

        $(
            impl From<$type> for Reply {
                #[inline]
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl TryFrom<Reply> for $type {
                type Error = Error;

                #[inline]
                fn try_from(reply: Reply) -> Result<Self> {
                    match reply {
                        Reply::$variant(value) => Ok(value),
                        other => Err(other.unexpected()),
                    }
                }
            }
        )*
    };
}

/// Passes the table of replies to a macro.
macro_rules! for_each_reply {
    ($with:ident) => {
        $with! {
            Bool(bool),
            Number(u64),
            Rate(f64),
            Text(String),
            Federate(FederateHandle),
            ObjectClass(ObjectClassHandle),
            Attribute(AttributeHandle),
            Attributes(Vec<AttributeHandle>),
            InteractionClass(InteractionClassHandle),
            Parameter(ParameterHandle),
            Dimension(DimensionHandle),
            Dimensions(Vec<DimensionHandle>),
            Transportation(TransportationTypeHandle),
            Object(ObjectInstanceHandle),
            Region(RegionHandle),
            Retraction(Option<MessageRetractionHandle>),
            Bounds(RangeBounds),
            Order(OrderType),
            ResignAction(ResignAction),
            Time(Time),
            TimeQuery(Option<Time>),
            Interval(Interval),
            Ranges(Vec<RangeBounds>),
        }
    };
}
pub(crate) use for_each_reply;

for_each_reply!(define_reply);

impl Reply {
    fn unexpected(self) -> Error {
        error!(RtiInternalError, "the service returned {self:?}, which is of the wrong type")
    }
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::None
    }
}

impl TryFrom<Reply> for () {
    type Error = Error;

    #[inline]
    fn try_from(reply: Reply) -> Result<()> {
        match reply {
            Reply::None => Ok(()),
            other => Err(other.unexpected()),
        }
    }
}
