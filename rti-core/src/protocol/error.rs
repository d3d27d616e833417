//! The standard's exceptions, and the faults of a peer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::{Edition, ModelError, ModelErrorKind};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Makes an [`Error`] from a kind and a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::protocol::Error::new($crate::protocol::ErrorKind::$kind, format!($($message)*))
    };
}
pub(crate) use error;

/// Returns an [`Error`] unless a precondition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)*) => {
        if !$condition {
            return Err($crate::protocol::error!($($error)*));
        }
    };
}
pub(crate) use ensure;

/// Why a service failed: the standard's exception, and a message that names what was wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind().name(Edition::Ieee2025), self.message())
    }
}

impl std::error::Error for Error {}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        let kind = match error.kind {
            ModelErrorKind::ErrorReadingFom => ErrorKind::ErrorReadingFom,
            ModelErrorKind::InvalidFom => ErrorKind::InvalidFom,
            ModelErrorKind::InconsistentFom => ErrorKind::InconsistentFom,
            ModelErrorKind::ErrorReadingMim => ErrorKind::ErrorReadingMim,
            ModelErrorKind::InvalidMim => ErrorKind::InvalidMim,
        };
        Self::new(kind, error.message)
    }
}

/// A frame that no correct peer sends. It ends that one connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
    /// The bytes are not a frame.
    Malformed,
    /// The frame makes no sense in the connection's state.
    Unexpected(&'static str),
    /// The frame breaks a precondition that its sender must check.
    Unchecked(Error),
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("a malformed frame"),
            Self::Unexpected(what) => write!(f, "an unexpected frame: {what}"),
            Self::Unchecked(error) => write!(f, "a frame that breaks a precondition: {error}"),
        }
    }
}

impl std::error::Error for Violation {}

impl From<Error> for Violation {
    fn from(error: Error) -> Self {
        Self::Unchecked(error)
    }
}

/// The standard's exceptions. The numbers are part of the C ABI: add at the end.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::FromRepr,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[repr(u32)]
pub enum ErrorKind {
    #[strum(serialize = "RTIinternalError")]
    RtiInternalError = 1,
    AlreadyConnected = 2,
    AsynchronousDeliveryAlreadyDisabled = 3,
    AsynchronousDeliveryAlreadyEnabled = 4,
    AttributeAcquisitionWasNotRequested = 5,
    AttributeAlreadyBeingAcquired = 6,
    AttributeAlreadyBeingChanged = 7,
    AttributeAlreadyBeingDivested = 8,
    AttributeAlreadyOwned = 9,
    AttributeDivestitureWasNotRequested = 10,
    AttributeNotDefined = 11,
    AttributeNotOwned = 12,
    AttributeNotPublished = 13,
    AttributeRelevanceAdvisorySwitchIsOff = 14,
    AttributeRelevanceAdvisorySwitchIsOn = 15,
    AttributeScopeAdvisorySwitchIsOff = 16,
    AttributeScopeAdvisorySwitchIsOn = 17,
    CallNotAllowedFromWithinCallback = 18,
    ConnectionFailed = 19,
    CouldNotCreateLogicalTimeFactory = 20,
    CouldNotDecode = 21,
    CouldNotEncode = 22,
    #[strum(serialize = "CouldNotOpenFOM")]
    CouldNotOpenFom = 23,
    #[strum(serialize = "CouldNotOpenMIM")]
    CouldNotOpenMim = 24,
    DeletePrivilegeNotHeld = 25,
    #[strum(serialize = "DesignatorIsHLAstandardMIM")]
    DesignatorIsHlaStandardMim = 26,
    #[strum(serialize = "ErrorReadingFOM")]
    ErrorReadingFom = 27,
    #[strum(serialize = "ErrorReadingMIM")]
    ErrorReadingMim = 28,
    FederateAlreadyExecutionMember = 29,
    FederateHandleNotKnown = 30,
    FederateHasNotBegunSave = 31,
    FederateInternalError = 32,
    FederateIsExecutionMember = 33,
    FederateNameAlreadyInUse = 34,
    FederateNotExecutionMember = 35,
    FederateOwnsAttributes = 36,
    #[strum(serialize = "FederateServiceInvocationsAreBeingReportedViaMOM")]
    FederateServiceInvocationsAreBeingReportedViaMom = 37,
    FederateUnableToUseTime = 38,
    FederatesCurrentlyJoined = 39,
    FederationExecutionAlreadyExists = 40,
    FederationExecutionDoesNotExist = 41,
    IllegalName = 42,
    IllegalTimeArithmetic = 43,
    InTimeAdvancingState = 44,
    #[strum(serialize = "InconsistentFOM")]
    InconsistentFom = 45,
    InteractionClassAlreadyBeingChanged = 46,
    InteractionClassNotDefined = 47,
    InteractionClassNotPublished = 48,
    InteractionParameterNotDefined = 49,
    InteractionRelevanceAdvisorySwitchIsOff = 50,
    InteractionRelevanceAdvisorySwitchIsOn = 51,
    InvalidAttributeHandle = 52,
    InvalidCredentials = 53,
    InvalidDimensionHandle = 54,
    #[strum(serialize = "InvalidFOM")]
    InvalidFom = 55,
    InvalidFederateHandle = 56,
    InvalidInteractionClassHandle = 57,
    InvalidLocalSettingsDesignator = 58,
    InvalidLogicalTime = 59,
    InvalidLogicalTimeInterval = 60,
    InvalidLookahead = 61,
    #[strum(serialize = "InvalidMIM")]
    InvalidMim = 62,
    InvalidMessageRetractionHandle = 63,
    InvalidObjectClassHandle = 64,
    InvalidObjectInstanceHandle = 65,
    InvalidOrderName = 66,
    InvalidOrderType = 67,
    InvalidParameterHandle = 68,
    InvalidRangeBound = 69,
    InvalidRegion = 70,
    InvalidRegionContext = 71,
    InvalidResignAction = 72,
    InvalidServiceGroup = 73,
    InvalidTransportationName = 74,
    InvalidTransportationTypeHandle = 75,
    InvalidUpdateRateDesignator = 76,
    LogicalTimeAlreadyPassed = 77,
    MessageCanNoLongerBeRetracted = 78,
    NameNotFound = 79,
    NameSetWasEmpty = 80,
    NoAcquisitionPending = 81,
    NotConnected = 82,
    ObjectClassNotDefined = 83,
    ObjectClassNotPublished = 84,
    ObjectClassRelevanceAdvisorySwitchIsOff = 85,
    ObjectClassRelevanceAdvisorySwitchIsOn = 86,
    ObjectInstanceNameInUse = 87,
    ObjectInstanceNameNotReserved = 88,
    ObjectInstanceNotKnown = 89,
    OwnershipAcquisitionPending = 90,
    RegionDoesNotContainSpecifiedDimension = 91,
    RegionInUseForUpdateOrSubscription = 92,
    RegionNotCreatedByThisFederate = 93,
    ReportServiceInvocationsAreSubscribed = 94,
    RequestForTimeConstrainedPending = 95,
    RequestForTimeRegulationPending = 96,
    RestoreInProgress = 97,
    RestoreNotInProgress = 98,
    RestoreNotRequested = 99,
    SaveInProgress = 100,
    SaveNotInProgress = 101,
    SaveNotInitiated = 102,
    SynchronizationPointLabelNotAnnounced = 103,
    TimeConstrainedAlreadyEnabled = 104,
    TimeConstrainedIsNotEnabled = 105,
    TimeRegulationAlreadyEnabled = 106,
    TimeRegulationIsNotEnabled = 107,
    Unauthorized = 108,
    UnsupportedCallbackModel = 109,
    FederateWasNotAskedToReleaseAttribute = 110,
    InteractionClassNotSubscribed = 111,
    ObjectClassNotSubscribed = 112,
    SpaceNotDefined = 113,
}
