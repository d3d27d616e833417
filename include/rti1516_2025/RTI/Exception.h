// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <iosfwd>
#include <string>

namespace rti1516_2025 {

// The base of every exception of the API.
class RTI_EXPORT Exception {
 public:
  Exception();
  Exception(const Exception& rhs);
  virtual ~Exception();

  virtual std::wstring what() const = 0;
  virtual std::wstring name() const = 0;
  Exception& operator=(const Exception& rhs);
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const Exception& value);

// clang-format off
#define PARTITA_EXCEPTIONS(X) \
  X(AlreadyConnected) \
  X(AsynchronousDeliveryAlreadyDisabled) \
  X(AsynchronousDeliveryAlreadyEnabled) \
  X(AttributeAcquisitionWasNotRequested) \
  X(AttributeAlreadyBeingAcquired) \
  X(AttributeAlreadyBeingChanged) \
  X(AttributeAlreadyBeingDivested) \
  X(AttributeAlreadyOwned) \
  X(AttributeDivestitureWasNotRequested) \
  X(AttributeNotDefined) \
  X(AttributeNotOwned) \
  X(AttributeNotPublished) \
  X(AttributeRelevanceAdvisorySwitchIsOff) \
  X(AttributeRelevanceAdvisorySwitchIsOn) \
  X(AttributeScopeAdvisorySwitchIsOff) \
  X(AttributeScopeAdvisorySwitchIsOn) \
  X(CallNotAllowedFromWithinCallback) \
  X(ConnectionFailed) \
  X(CouldNotCreateLogicalTimeFactory) \
  X(CouldNotDecode) \
  X(CouldNotEncode) \
  X(CouldNotOpenFOM) \
  X(CouldNotOpenMIM) \
  X(DeletePrivilegeNotHeld) \
  X(DesignatorIsHLAstandardMIM) \
  X(ErrorReadingFOM) \
  X(ErrorReadingMIM) \
  X(FederateAlreadyExecutionMember) \
  X(FederateHandleNotKnown) \
  X(FederateHasNotBegunSave) \
  X(FederateInternalError) \
  X(FederateIsExecutionMember) \
  X(FederateNameAlreadyInUse) \
  X(FederateNotExecutionMember) \
  X(FederateOwnsAttributes) \
  X(FederatesCurrentlyJoined) \
  X(FederateServiceInvocationsAreBeingReportedViaMOM) \
  X(FederateUnableToUseTime) \
  X(FederationExecutionAlreadyExists) \
  X(FederationExecutionDoesNotExist) \
  X(IllegalName) \
  X(IllegalTimeArithmetic) \
  X(InconsistentFOM) \
  X(InteractionClassAlreadyBeingChanged) \
  X(InteractionClassNotDefined) \
  X(InteractionClassNotPublished) \
  X(InteractionParameterNotDefined) \
  X(InteractionRelevanceAdvisorySwitchIsOff) \
  X(InteractionRelevanceAdvisorySwitchIsOn) \
  X(InternalError) \
  X(InTimeAdvancingState) \
  X(InvalidAttributeHandle) \
  X(InvalidCredentials) \
  X(InvalidDimensionHandle) \
  X(InvalidFederateHandle) \
  X(InvalidFOM) \
  X(InvalidInteractionClassHandle) \
  X(InvalidLogicalTime) \
  X(InvalidLogicalTimeInterval) \
  X(InvalidLookahead) \
  X(InvalidMessageRetractionHandle) \
  X(InvalidMIM) \
  X(InvalidObjectClassHandle) \
  X(InvalidObjectInstanceHandle) \
  X(InvalidOrderName) \
  X(InvalidOrderType) \
  X(InvalidParameterHandle) \
  X(InvalidRangeBound) \
  X(InvalidRegion) \
  X(InvalidRegionContext) \
  X(InvalidResignAction) \
  X(InvalidServiceGroup) \
  X(InvalidTransportationName) \
  X(InvalidTransportationTypeHandle) \
  X(InvalidUpdateRateDesignator) \
  X(LogicalTimeAlreadyPassed) \
  X(MessageCanNoLongerBeRetracted) \
  X(NameNotFound) \
  X(NameSetWasEmpty) \
  X(NoAcquisitionPending) \
  X(NotConnected) \
  X(ObjectClassNotDefined) \
  X(ObjectClassNotPublished) \
  X(ObjectClassRelevanceAdvisorySwitchIsOff) \
  X(ObjectClassRelevanceAdvisorySwitchIsOn) \
  X(ObjectInstanceNameInUse) \
  X(ObjectInstanceNameNotReserved) \
  X(ObjectInstanceNotKnown) \
  X(OwnershipAcquisitionPending) \
  X(RegionDoesNotContainSpecifiedDimension) \
  X(RegionInUseForUpdateOrSubscription) \
  X(RegionNotCreatedByThisFederate) \
  X(ReportServiceInvocationsAreSubscribed) \
  X(RequestForTimeConstrainedPending) \
  X(RequestForTimeRegulationPending) \
  X(RestoreInProgress) \
  X(RestoreNotInProgress) \
  X(RestoreNotRequested) \
  X(RTIinternalError) \
  X(SaveInProgress) \
  X(SaveNotInitiated) \
  X(SaveNotInProgress) \
  X(SynchronizationPointLabelNotAnnounced) \
  X(TimeConstrainedAlreadyEnabled) \
  X(TimeConstrainedIsNotEnabled) \
  X(TimeRegulationAlreadyEnabled) \
  X(TimeRegulationIsNotEnabled) \
  X(Unauthorized) \
  X(UnsupportedCallbackModel)
// clang-format on

#define RTI_EXCEPTION(Name)                     \
  class RTI_EXPORT Name : public Exception {    \
   public:                                      \
    explicit Name(const std::wstring& message); \
    std::wstring what() const override;         \
    std::wstring name() const override;         \
                                                \
   private:                                     \
    std::wstring _msg;                          \
  };

PARTITA_EXCEPTIONS(RTI_EXCEPTION)
#undef RTI_EXCEPTION

}  // namespace rti1516_2025
