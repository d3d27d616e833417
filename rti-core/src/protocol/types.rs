//! The arguments of services and callbacks.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Time;
use crate::model::{
    AttributeHandle, DimensionHandle, OrderType, ResignAction, Switches, TransportationTypeHandle, handle,
};

/// Borrowed or owned text.
pub type Text<'a> = Cow<'a, str>;
/// A user-supplied tag.
pub type Tag<'a> = Cow<'a, [u8]>;
/// A borrowed or owned list. Where the standard has a set, repeats are ignored.
pub type List<'a, T> = Cow<'a, [T]>;

handle! {
    /// A joined federate. A handle is not given out twice in one execution.
    FederateHandle(u32)
}
handle! {
    /// An object instance. It fits 31 bits.
    ObjectInstanceHandle(u32)
}
handle! {
    /// A region.
    RegionHandle(u64)
}
handle! {
    /// A message that was sent in timestamp order.
    MessageRetractionHandle(u64)
}

/// A routing space of HLA 1.3 goes by the handle of its first dimension.
pub type SpaceHandle = DimensionHandle;

/// Region and retraction handles are their federate's handle above a serial number of this size.
const SERIAL_BITS: u32 = 40;

impl FederateHandle {
    /// Stands for the RTI as the producer of the management object model's data.
    pub const RTI: Self = Self(0x7fff_ffff);
    pub(crate) const LAST: Self = Self((1 << (64 - SERIAL_BITS)) - 1);
}

impl ObjectInstanceHandle {
    pub(crate) const END: u32 = 1 << 31;
    const NAME_PREFIX: &str = "HLAobject";

    /// The name of an object instance that was registered without one.
    pub(crate) fn generated_name(self) -> String {
        format!("{}{}", Self::NAME_PREFIX, self.0)
    }

    pub(crate) fn from_generated_name(name: &str) -> Option<Self> {
        let digits = name.strip_prefix(Self::NAME_PREFIX).filter(|digits| !digits.starts_with(['0', '+']))?;
        digits.parse().ok().map(Self)
    }
}

macro_rules! numbered_by_federate {
    ($($name:ident),*) => {$(
        impl $name {
            pub(crate) fn new(federate: FederateHandle, serial: u64) -> Self {
                Self(u64::from(federate.0) << SERIAL_BITS | serial)
            }

            /// The federate that made it.
            pub fn federate(self) -> FederateHandle {
                FederateHandle((self.0 >> SERIAL_BITS) as u32)
            }

            /// Its number among those that its federate made, from 1.
            pub fn serial(self) -> u64 {
                self.0 & ((1 << SERIAL_BITS) - 1)
            }
        }
    )*};
}
numbered_by_federate!(RegionHandle, MessageRetractionHandle);

/// The range `lower..upper` of one dimension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RangeBounds {
    pub lower: u64,
    pub upper: u64,
}

impl From<std::ops::Range<u64>> for RangeBounds {
    fn from(range: std::ops::Range<u64>) -> Self {
        Self { lower: range.start, upper: range.end }
    }
}

/// Pairs each of some attributes with each of some regions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttributeRegions {
    pub attributes: Vec<AttributeHandle>,
    pub regions: Vec<RegionHandle>,
}

/// A region that a message was sent with. During the callback, its handle works with
/// `getDimensionHandleSet` and `getRangeBounds`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConveyedRegion {
    pub handle: RegionHandle,
    pub ranges: Vec<(DimensionHandle, RangeBounds)>,
}

/// How a reflection, an interaction or a removal was sent and received.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt<'a> {
    /// Absent only before HLA 4, while the Convey Producing Federate switch is off.
    pub producer: Option<FederateHandle>,
    pub transportation: TransportationTypeHandle,
    pub sent_order: OrderType,
    pub received_order: OrderType,
    /// Present if the sender gave a timestamp.
    pub time: Option<Time>,
    /// Present if the message was sent in timestamp order.
    pub retraction: Option<MessageRetractionHandle>,
    /// Present if the Convey Region Designator Sets switch is on and the data has dimensions.
    /// Empty stands for the default region.
    pub regions: Option<List<'a, ConveyedRegion>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FederationExecutionInformation {
    pub name: String,
    pub time_implementation: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FederationExecutionMember {
    pub name: String,
    pub federate_type: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FederateSaveStatus {
    pub federate: FederateHandle,
    pub status: SaveStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FederateRestoreStatus {
    pub pre_restore: FederateHandle,
    pub post_restore: FederateHandle,
    pub status: RestoreStatus,
}

/// Declares enumerations whose numbers, from 0, are those of the standard's APIs.
macro_rules! enumerations {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(strum::FromRepr, strum::VariantArray)]
        #[repr(u32)]
        pub enum $name { $($variant),* }
    )*};
}

enumerations! {
    ServiceGroup { Federation, Declaration, Object, Ownership, Time, DataDistribution, Support }
    SynchronizationPointFailureReason { LabelNotUnique, SetMemberNotJoined }
    SaveStatus { NoSaveInProgress, InstructedToSave, Saving, WaitingForFederationToSave }
    SaveFailureReason {
        RtiUnableToSave,
        FederateReportedFailure,
        FederateResigned,
        RtiDetectedFailure,
        SaveTimeCannotBeHonored,
        Aborted,
    }
    RestoreStatus {
        NoRestoreInProgress,
        RequestPending,
        WaitingForRestoreToBegin,
        PreparedToRestore,
        Restoring,
        WaitingForFederationToRestore,
    }
    RestoreFailureReason {
        RtiUnableToRestore,
        FederateReportedFailure,
        FederateResigned,
        RtiDetectedFailure,
        Aborted,
    }
    /// Those from `AutoProvide` on belong to the federation, and `setSwitch` refuses them.
    Switch {
        ObjectClassRelevanceAdvisory,
        AttributeRelevanceAdvisory,
        AttributeScopeAdvisory,
        InteractionRelevanceAdvisory,
        ConveyRegionDesignatorSets,
        ConveyProducingFederate,
        ServiceReporting,
        ExceptionReporting,
        SendServiceReportsToFile,
        AutoProvide,
        DelaySubscriptionEvaluation,
        AdvisoriesUseKnownClass,
        AllowRelaxedDdm,
        NonRegulatedGrant,
    }
}

impl ResignAction {
    pub(crate) fn cancels(self) -> bool {
        matches!(self, Self::CancelPendingOwnershipAcquisitions | Self::CancelThenDeleteThenDivest)
    }

    pub(crate) fn deletes(self) -> bool {
        matches!(self, Self::DeleteObjects | Self::DeleteObjectsThenDivest | Self::CancelThenDeleteThenDivest)
    }

    pub(crate) fn divests(self) -> bool {
        matches!(
            self,
            Self::UnconditionallyDivestAttributes
                | Self::DeleteObjectsThenDivest
                | Self::CancelThenDeleteThenDivest
        )
    }
}

impl Switch {
    pub(crate) fn belongs_to_federation(self) -> bool {
        self >= Self::AutoProvide
    }

    pub(crate) fn of(self, switches: &mut Switches) -> &mut bool {
        match self {
            Self::ObjectClassRelevanceAdvisory => &mut switches.object_class_relevance_advisory,
            Self::AttributeRelevanceAdvisory => &mut switches.attribute_relevance_advisory,
            Self::AttributeScopeAdvisory => &mut switches.attribute_scope_advisory,
            Self::InteractionRelevanceAdvisory => &mut switches.interaction_relevance_advisory,
            Self::ConveyRegionDesignatorSets => &mut switches.convey_region_designator_sets,
            Self::ConveyProducingFederate => &mut switches.convey_producing_federate,
            Self::ServiceReporting => &mut switches.service_reporting,
            Self::ExceptionReporting => &mut switches.exception_reporting,
            Self::SendServiceReportsToFile => &mut switches.send_service_reports_to_file,
            Self::AutoProvide => &mut switches.auto_provide,
            Self::DelaySubscriptionEvaluation => &mut switches.delay_subscription_evaluation,
            Self::AdvisoriesUseKnownClass => &mut switches.advisories_use_known_class,
            Self::AllowRelaxedDdm => &mut switches.allow_relaxed_ddm,
            Self::NonRegulatedGrant => &mut switches.non_regulated_grant,
        }
    }
}
