// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_FederateAmbassador_h
#define RTI_FederateAmbassador_h

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

namespace rti1516e {

class LogicalTime;

// The callbacks. A federate that wants only some of them derives from NullFederateAmbassador.
class RTI_EXPORT FederateAmbassador {
 public:
  virtual ~FederateAmbassador() = 0;

  // Federation management (clause 4)
  virtual void connectionLost(const std::wstring& faultDescription) = 0;
  virtual void reportFederationExecutions(
      const FederationExecutionInformationVector& theFederationExecutionInformationList) = 0;
  virtual void synchronizationPointRegistrationSucceeded(const std::wstring& label) = 0;
  virtual void synchronizationPointRegistrationFailed(const std::wstring& label,
                                                      SynchronizationPointFailureReason reason) = 0;
  virtual void announceSynchronizationPoint(const std::wstring& label,
                                            const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void federationSynchronized(const std::wstring& label,
                                      const FederateHandleSet& failedToSyncSet) = 0;
  virtual void initiateFederateSave(const std::wstring& label) = 0;
  virtual void initiateFederateSave(const std::wstring& label, const LogicalTime& theTime) = 0;
  virtual void federationSaved() = 0;
  virtual void federationNotSaved(SaveFailureReason theSaveFailureReason) = 0;
  virtual void federationSaveStatusResponse(
      const FederateHandleSaveStatusPairVector& theFederateStatusVector) = 0;
  virtual void requestFederationRestoreSucceeded(const std::wstring& label) = 0;
  virtual void requestFederationRestoreFailed(const std::wstring& label) = 0;
  virtual void federationRestoreBegun() = 0;
  virtual void initiateFederateRestore(const std::wstring& label, const std::wstring& federateName,
                                       FederateHandle handle) = 0;
  virtual void federationRestored() = 0;
  virtual void federationNotRestored(RestoreFailureReason theRestoreFailureReason) = 0;
  virtual void federationRestoreStatusResponse(
      const FederateRestoreStatusVector& theFederateRestoreStatusVector) = 0;

  // Declaration management (clause 5)
  virtual void startRegistrationForObjectClass(ObjectClassHandle theClass) = 0;
  virtual void stopRegistrationForObjectClass(ObjectClassHandle theClass) = 0;
  virtual void turnInteractionsOn(InteractionClassHandle theHandle) = 0;
  virtual void turnInteractionsOff(InteractionClassHandle theHandle) = 0;

  // Object management (clause 6)
  virtual void objectInstanceNameReservationSucceeded(const std::wstring& theObjectInstanceName) = 0;
  virtual void objectInstanceNameReservationFailed(const std::wstring& theObjectInstanceName) = 0;
  virtual void multipleObjectInstanceNameReservationSucceeded(
      const std::set<std::wstring>& theObjectInstanceNames) = 0;
  virtual void multipleObjectInstanceNameReservationFailed(
      const std::set<std::wstring>& theObjectInstanceNames) = 0;
  virtual void discoverObjectInstance(ObjectInstanceHandle theObject, ObjectClassHandle theObjectClass,
                                      const std::wstring& theObjectInstanceName) = 0;
  virtual void discoverObjectInstance(ObjectInstanceHandle theObject, ObjectClassHandle theObjectClass,
                                      const std::wstring& theObjectInstanceName,
                                      FederateHandle producingFederate) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle theObject,
                                      const AttributeHandleValueMap& theAttributeValues,
                                      const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                      TransportationType theType, SupplementalReflectInfo theReflectInfo) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle theObject,
                                      const AttributeHandleValueMap& theAttributeValues,
                                      const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                      TransportationType theType, const LogicalTime& theTime,
                                      OrderType receivedOrder, SupplementalReflectInfo theReflectInfo) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle theObject,
                                      const AttributeHandleValueMap& theAttributeValues,
                                      const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                      TransportationType theType, const LogicalTime& theTime,
                                      OrderType receivedOrder, MessageRetractionHandle theHandle,
                                      SupplementalReflectInfo theReflectInfo) = 0;
  virtual void receiveInteraction(InteractionClassHandle theInteraction,
                                  const ParameterHandleValueMap& theParameterValues,
                                  const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                  TransportationType theType, SupplementalReceiveInfo theReceiveInfo) = 0;
  virtual void receiveInteraction(InteractionClassHandle theInteraction,
                                  const ParameterHandleValueMap& theParameterValues,
                                  const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                  TransportationType theType, const LogicalTime& theTime,
                                  OrderType receivedOrder, SupplementalReceiveInfo theReceiveInfo) = 0;
  virtual void receiveInteraction(InteractionClassHandle theInteraction,
                                  const ParameterHandleValueMap& theParameterValues,
                                  const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                  TransportationType theType, const LogicalTime& theTime,
                                  OrderType receivedOrder, MessageRetractionHandle theHandle,
                                  SupplementalReceiveInfo theReceiveInfo) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle theObject,
                                    const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                    SupplementalRemoveInfo theRemoveInfo) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle theObject,
                                    const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                    const LogicalTime& theTime, OrderType receivedOrder,
                                    SupplementalRemoveInfo theRemoveInfo) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle theObject,
                                    const VariableLengthData& theUserSuppliedTag, OrderType sentOrder,
                                    const LogicalTime& theTime, OrderType receivedOrder,
                                    MessageRetractionHandle theHandle,
                                    SupplementalRemoveInfo theRemoveInfo) = 0;
  virtual void attributesInScope(ObjectInstanceHandle theObject, const AttributeHandleSet& theAttributes) = 0;
  virtual void attributesOutOfScope(ObjectInstanceHandle theObject,
                                    const AttributeHandleSet& theAttributes) = 0;
  virtual void provideAttributeValueUpdate(ObjectInstanceHandle theObject,
                                           const AttributeHandleSet& theAttributes,
                                           const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void turnUpdatesOnForObjectInstance(ObjectInstanceHandle theObject,
                                              const AttributeHandleSet& theAttributes) = 0;
  virtual void turnUpdatesOnForObjectInstance(ObjectInstanceHandle theObject,
                                              const AttributeHandleSet& theAttributes,
                                              const std::wstring& updateRateDesignator) = 0;
  virtual void turnUpdatesOffForObjectInstance(ObjectInstanceHandle theObject,
                                               const AttributeHandleSet& theAttributes) = 0;
  virtual void confirmAttributeTransportationTypeChange(ObjectInstanceHandle theObject,
                                                        AttributeHandleSet theAttributes,
                                                        TransportationType theTransportation) = 0;
  virtual void reportAttributeTransportationType(ObjectInstanceHandle theObject, AttributeHandle theAttribute,
                                                 TransportationType theTransportation) = 0;
  virtual void confirmInteractionTransportationTypeChange(InteractionClassHandle theInteraction,
                                                          TransportationType theTransportation) = 0;
  virtual void reportInteractionTransportationType(FederateHandle federateHandle,
                                                   InteractionClassHandle theInteraction,
                                                   TransportationType theTransportation) = 0;

  // Ownership management (clause 7)
  virtual void requestAttributeOwnershipAssumption(ObjectInstanceHandle theObject,
                                                   const AttributeHandleSet& offeredAttributes,
                                                   const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void requestDivestitureConfirmation(ObjectInstanceHandle theObject,
                                              const AttributeHandleSet& releasedAttributes) = 0;
  virtual void attributeOwnershipAcquisitionNotification(ObjectInstanceHandle theObject,
                                                         const AttributeHandleSet& securedAttributes,
                                                         const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void attributeOwnershipUnavailable(ObjectInstanceHandle theObject,
                                             const AttributeHandleSet& theAttributes) = 0;
  virtual void requestAttributeOwnershipRelease(ObjectInstanceHandle theObject,
                                                const AttributeHandleSet& candidateAttributes,
                                                const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void confirmAttributeOwnershipAcquisitionCancellation(ObjectInstanceHandle theObject,
                                                                const AttributeHandleSet& theAttributes) = 0;
  virtual void informAttributeOwnership(ObjectInstanceHandle theObject, AttributeHandle theAttribute,
                                        FederateHandle theOwner) = 0;
  virtual void attributeIsNotOwned(ObjectInstanceHandle theObject, AttributeHandle theAttribute) = 0;
  virtual void attributeIsOwnedByRTI(ObjectInstanceHandle theObject, AttributeHandle theAttribute) = 0;

  // Time management (clause 8)
  virtual void timeRegulationEnabled(const LogicalTime& theFederateTime) = 0;
  virtual void timeConstrainedEnabled(const LogicalTime& theFederateTime) = 0;
  virtual void timeAdvanceGrant(const LogicalTime& theTime) = 0;
  virtual void requestRetraction(MessageRetractionHandle theHandle) = 0;

 protected:
  FederateAmbassador();
};

}  // namespace rti1516e

#endif  // RTI_FederateAmbassador_h
