//! Each edition's names for the exceptions.

use crate::protocol::{Edition, ErrorKind};

const INTERNAL: &str = "RTIinternalError";

impl ErrorKind {
    /// The name of the exception that an edition raises for this.
    pub fn name(self, edition: Edition) -> &'static str {
        match edition {
            Edition::Hla13 => self.name_in_hla13(),
            Edition::Ieee2000 => self.name_in_2000(),
            Edition::Ieee2010 => self.name_in_2010(),
            Edition::Ieee2025 => self.into(),
        }
    }

    fn name_in_2010(self) -> &'static str {
        match self {
            Self::CouldNotOpenFom => "CouldNotOpenFDD",
            Self::ErrorReadingFom | Self::InvalidFom => "ErrorReadingFDD",
            Self::InconsistentFom => "InconsistentFDD",
            Self::InvalidMim => "ErrorReadingMIM",
            Self::InvalidTransportationTypeHandle => "InvalidTransportationType",
            Self::InvalidCredentials => "ConnectionFailed",
            Self::InvalidObjectInstanceHandle => "ObjectInstanceNotKnown",
            Self::Unauthorized | Self::ReportServiceInvocationsAreSubscribed => INTERNAL,
            _ => self.into(),
        }
    }

    fn name_in_2000(self) -> &'static str {
        match self {
            Self::InconsistentFom => "ErrorReadingFDD",
            Self::NotConnected => "FederateNotExecutionMember",
            Self::FederateHandleNotKnown => "InvalidFederateHandle",
            Self::AlreadyConnected
            | Self::AttributeAlreadyBeingChanged
            | Self::CallNotAllowedFromWithinCallback
            | Self::ConnectionFailed
            | Self::CouldNotOpenMim
            | Self::DesignatorIsHlaStandardMim
            | Self::ErrorReadingMim
            | Self::FederateIsExecutionMember
            | Self::FederateNameAlreadyInUse
            | Self::InteractionClassAlreadyBeingChanged
            | Self::InvalidCredentials
            | Self::InvalidLocalSettingsDesignator
            | Self::InvalidMim
            | Self::InvalidResignAction
            | Self::InvalidUpdateRateDesignator
            | Self::NameSetWasEmpty
            | Self::RestoreNotInProgress
            | Self::SaveNotInProgress
            | Self::UnsupportedCallbackModel => INTERNAL,
            _ => self.name_in_2010(),
        }
    }

    fn name_in_hla13(self) -> &'static str {
        match self {
            Self::CallNotAllowedFromWithinCallback => "ConcurrentAccessAttempted",
            Self::CouldNotOpenFom => "CouldNotOpenFED",
            Self::ErrorReadingFom | Self::InconsistentFom | Self::InvalidFom => "ErrorReadingFED",
            Self::FederateHasNotBegunSave => "SaveNotInitiated",
            Self::FederateServiceInvocationsAreBeingReportedViaMom => "FederateLoggingServiceCalls",
            Self::IllegalTimeArithmetic | Self::InvalidLogicalTime => "InvalidFederationTime",
            Self::InTimeAdvancingState => "TimeAdvanceAlreadyInProgress",
            Self::InvalidAttributeHandle => "AttributeNotDefined",
            Self::InvalidDimensionHandle | Self::RegionDoesNotContainSpecifiedDimension => {
                "DimensionNotDefined"
            }
            Self::InvalidInteractionClassHandle => "InteractionClassNotDefined",
            Self::InvalidLogicalTimeInterval => "InvalidLookahead",
            Self::InvalidMessageRetractionHandle | Self::MessageCanNoLongerBeRetracted => {
                "InvalidRetractionHandle"
            }
            Self::InvalidObjectClassHandle => "ObjectClassNotDefined",
            Self::InvalidObjectInstanceHandle | Self::ObjectInstanceNotKnown => "ObjectNotKnown",
            Self::InvalidOrderName | Self::InvalidTransportationName => "NameNotFound",
            Self::InvalidOrderType => "InvalidOrderingHandle",
            Self::InvalidParameterHandle => "InteractionParameterNotDefined",
            Self::InvalidRangeBound => "InvalidExtents",
            Self::InvalidRegion | Self::RegionNotCreatedByThisFederate => "RegionNotKnown",
            Self::InvalidResignAction => "InvalidResignAction",
            Self::InvalidTransportationTypeHandle => "InvalidTransportationHandle",
            Self::LogicalTimeAlreadyPassed => "FederationTimeAlreadyPassed",
            Self::NoAcquisitionPending => "FederateWasNotAskedToReleaseAttribute",
            Self::ObjectInstanceNameInUse | Self::ObjectInstanceNameNotReserved => "ObjectAlreadyRegistered",
            Self::RegionInUseForUpdateOrSubscription => "RegionInUse",
            Self::RequestForTimeConstrainedPending => "EnableTimeConstrainedPending",
            Self::RequestForTimeRegulationPending => "EnableTimeRegulationPending",
            Self::SynchronizationPointLabelNotAnnounced => "SynchronizationPointLabelWasNotAnnounced",
            Self::TimeConstrainedIsNotEnabled => "TimeConstrainedWasNotEnabled",
            Self::TimeRegulationIsNotEnabled => "TimeRegulationWasNotEnabled",
            Self::AttributeRelevanceAdvisorySwitchIsOff
            | Self::AttributeRelevanceAdvisorySwitchIsOn
            | Self::AttributeScopeAdvisorySwitchIsOff
            | Self::AttributeScopeAdvisorySwitchIsOn
            | Self::CouldNotCreateLogicalTimeFactory
            | Self::CouldNotDecode
            | Self::CouldNotEncode
            | Self::FederateHandleNotKnown
            | Self::FederateUnableToUseTime
            | Self::IllegalName
            | Self::InteractionRelevanceAdvisorySwitchIsOff
            | Self::InteractionRelevanceAdvisorySwitchIsOn
            | Self::InvalidFederateHandle
            | Self::InvalidServiceGroup
            | Self::ObjectClassRelevanceAdvisorySwitchIsOff
            | Self::ObjectClassRelevanceAdvisorySwitchIsOn => INTERNAL,
            _ => self.name_in_2000(),
        }
    }
}
