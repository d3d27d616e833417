//! Short forms for the steps that many scenarios share. Importing this imports the frame too.

mod objects;
mod tables;
mod time;

pub use objects::Notice::*;
pub use objects::{Handles, shared_unit};
pub use tables::*;
pub use time::*;

pub use crate::frame::*;

pub const NO_CLASS: ObjectClassHandle = ObjectClassHandle(UNKNOWN);
pub const NO_ATTRIBUTE: AttributeHandle = AttributeHandle(UNKNOWN);
pub const NO_INTERACTION: InteractionClassHandle = InteractionClassHandle(UNKNOWN);
pub const NO_PARAMETER: ParameterHandle = ParameterHandle(UNKNOWN);
pub const NO_OBJECT: ObjectInstanceHandle = ObjectInstanceHandle(UNKNOWN);
pub const NO_DIMENSION: DimensionHandle = DimensionHandle(UNKNOWN);
pub const NO_TRANSPORTATION: TransportationTypeHandle = TransportationTypeHandle(UNKNOWN);

impl Federate {
    /// Returns once the RTI has had all that any federate sent, and this one's calls have taken effect.
    #[track_caller]
    pub fn settle(&self) {
        self.round_trip();
        self.peers().iter().for_each(Federate::round_trip);
    }

    /// Each request must raise this exception.
    #[track_caller]
    pub fn refuses(&self, kind: ErrorKind, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            self.fails(kind).invoke::<()>(request);
        }
    }

    /// The next callback confirms a change of transportation type. Before 2010 none does.
    #[track_caller]
    pub fn transportation_changes(&self) {
        if self.edition() >= Edition::Ieee2010 {
            next!(
                self,
                ConfirmAttributeTransportationTypeChange { .. }
                    | ConfirmInteractionTransportationTypeChange { .. }
            );
        }
    }

    /// Resigns in the way that always succeeds.
    #[track_caller]
    pub fn resign(&self) {
        self.resign_federation_execution(ResignAction::CancelThenDeleteThenDivest);
        self.settle();
    }
}
