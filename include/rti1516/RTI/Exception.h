// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_Exception_h
#define RTI_Exception_h

#include <RTI/SpecificConfig.h>

#include <iosfwd>
#include <string>

namespace rti1516 {

// The base of every exception of the API.
class RTI_EXPORT Exception {
 public:
  Exception();
  Exception(const Exception& rhs);
  virtual ~Exception();

  virtual std::wstring what() const = 0;
  Exception& operator=(const Exception& rhs);
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const Exception& value);

// clang-format off
#define PARTITA_EXCEPTIONS(X) \
  X(AsynchronousDeliveryAlreadyDisabled) \
  X(AsynchronousDeliveryAlreadyEnabled) \
  X(AttributeAcquisitionWasNotCanceled) \
  X(AttributeAcquisitionWasNotRequested) \
  X(AttributeAlreadyBeingAcquired) \
  X(AttributeAlreadyBeingDivested) \
  X(AttributeAlreadyOwned) \
  X(AttributeDivestitureWasNotRequested) \
  X(AttributeNotDefined) \
  X(AttributeNotOwned) \
  X(AttributeNotPublished) \
  X(AttributeNotRecognized) \
  X(AttributeNotSubscribed) \
  X(AttributeRelevanceAdvisorySwitchIsOff) \
  X(AttributeRelevanceAdvisorySwitchIsOn) \
  X(AttributeScopeAdvisorySwitchIsOff) \
  X(AttributeScopeAdvisorySwitchIsOn) \
  X(BadInitializationParameter) \
  X(CouldNotCreateLogicalTimeFactory) \
  X(CouldNotDecode) \
  X(CouldNotDiscover) \
  X(CouldNotEncode) \
  X(CouldNotInitiateRestore) \
  X(CouldNotOpenFDD) \
  X(DeletePrivilegeNotHeld) \
  X(ErrorReadingFDD) \
  X(FederateAlreadyExecutionMember) \
  X(FederateHasNotBegunSave) \
  X(FederateInternalError) \
  X(FederateNotExecutionMember) \
  X(FederateOwnsAttributes) \
  X(FederatesCurrentlyJoined) \
  X(FederateServiceInvocationsAreBeingReportedViaMOM) \
  X(FederateUnableToUseTime) \
  X(FederationExecutionAlreadyExists) \
  X(FederationExecutionDoesNotExist) \
  X(IllegalName) \
  X(IllegalTimeArithmetic) \
  X(InteractionClassNotDefined) \
  X(InteractionClassNotPublished) \
  X(InteractionClassNotRecognized) \
  X(InteractionClassNotSubscribed) \
  X(InteractionParameterNotDefined) \
  X(InteractionParameterNotRecognized) \
  X(InteractionRelevanceAdvisorySwitchIsOff) \
  X(InteractionRelevanceAdvisorySwitchIsOn) \
  X(InternalError) \
  X(InTimeAdvancingState) \
  X(InvalidAttributeHandle) \
  X(InvalidDimensionHandle) \
  X(InvalidFederateHandle) \
  X(InvalidInteractionClassHandle) \
  X(InvalidLogicalTime) \
  X(InvalidLogicalTimeInterval) \
  X(InvalidLookahead) \
  X(InvalidObjectClassHandle) \
  X(InvalidOrderName) \
  X(InvalidOrderType) \
  X(InvalidParameterHandle) \
  X(InvalidRangeBound) \
  X(InvalidRegion) \
  X(InvalidRegionContext) \
  X(InvalidRetractionHandle) \
  X(InvalidServiceGroup) \
  X(InvalidTransportationName) \
  X(InvalidTransportationType) \
  X(JoinedFederateIsNotInTimeAdvancingState) \
  X(LogicalTimeAlreadyPassed) \
  X(MessageCanNoLongerBeRetracted) \
  X(NameNotFound) \
  X(NoAcquisitionPending) \
  X(NoRequestToEnableTimeConstrainedWasPending) \
  X(NoRequestToEnableTimeRegulationWasPending) \
  X(ObjectClassNotDefined) \
  X(ObjectClassNotKnown) \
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
  X(RequestForTimeConstrainedPending) \
  X(RequestForTimeRegulationPending) \
  X(RestoreInProgress) \
  X(RestoreNotRequested) \
  X(RTIinternalError) \
  X(SaveInProgress) \
  X(SaveNotInitiated) \
  X(SpecifiedSaveLabelDoesNotExist) \
  X(SynchronizationPointLabelNotAnnounced) \
  X(TimeConstrainedAlreadyEnabled) \
  X(TimeConstrainedIsNotEnabled) \
  X(TimeRegulationAlreadyEnabled) \
  X(TimeRegulationIsNotEnabled) \
  X(UnableToPerformSave) \
  X(UnknownName)
// clang-format on

#define RTI_EXCEPTION(Name)                  \
  class RTI_EXPORT Name : public Exception { \
   public:                                   \
    Name(const std::wstring& message);       \
    virtual std::wstring what() const;       \
                                             \
   private:                                  \
    std::wstring _msg;                       \
  };

PARTITA_EXCEPTIONS(RTI_EXCEPTION)
#undef RTI_EXCEPTION

}  // namespace rti1516

#endif  // RTI_Exception_h
