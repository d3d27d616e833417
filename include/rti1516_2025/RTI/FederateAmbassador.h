// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

namespace rti1516_2025 {

class LogicalTime;

// The callbacks. A federate that wants only some of them derives from NullFederateAmbassador.
class RTI_EXPORT FederateAmbassador {
 public:
  virtual ~FederateAmbassador() = 0;

  // Federation management (clause 4)
  virtual void connectionLost(const std::wstring& faultDescription) = 0;
  virtual void reportFederationExecutions(const FederationExecutionInformationVector& report) = 0;
  virtual void reportFederationExecutionMembers(const std::wstring& federationName,
                                                const FederationExecutionMemberInformationVector& report) = 0;
  virtual void reportFederationExecutionDoesNotExist(const std::wstring& federationName) = 0;
  virtual void federateResigned(const std::wstring& reasonForResignDescription) = 0;
  virtual void synchronizationPointRegistrationSucceeded(const std::wstring& synchronizationPointLabel) = 0;
  virtual void synchronizationPointRegistrationFailed(const std::wstring& synchronizationPointLabel,
                                                      SynchronizationPointFailureReason reason) = 0;
  virtual void announceSynchronizationPoint(const std::wstring& synchronizationPointLabel,
                                            const VariableLengthData& userSuppliedTag) = 0;
  virtual void federationSynchronized(const std::wstring& synchronizationPointLabel,
                                      const FederateHandleSet& failedToSyncSet) = 0;
  virtual void initiateFederateSave(const std::wstring& label) = 0;
  virtual void initiateFederateSave(const std::wstring& label, const LogicalTime& time) = 0;
  virtual void federationSaved() = 0;
  virtual void federationNotSaved(SaveFailureReason reason) = 0;
  virtual void federationSaveStatusResponse(const FederateHandleSaveStatusPairVector& response) = 0;
  virtual void requestFederationRestoreSucceeded(const std::wstring& label) = 0;
  virtual void requestFederationRestoreFailed(const std::wstring& label) = 0;
  virtual void federationRestoreBegun() = 0;
  virtual void initiateFederateRestore(const std::wstring& label, const std::wstring& federateName,
                                       const FederateHandle& postRestoreFederateHandle) = 0;
  virtual void federationRestored() = 0;
  virtual void federationNotRestored(RestoreFailureReason reason) = 0;
  virtual void federationRestoreStatusResponse(const FederateRestoreStatusVector& response) = 0;

  // Declaration management (clause 5)
  virtual void startRegistrationForObjectClass(const ObjectClassHandle& objectClass) = 0;
  virtual void stopRegistrationForObjectClass(const ObjectClassHandle& objectClass) = 0;
  virtual void turnInteractionsOn(const InteractionClassHandle& interactionClass) = 0;
  virtual void turnInteractionsOff(const InteractionClassHandle& interactionClass) = 0;

  // Object management (clause 6)
  virtual void objectInstanceNameReservationSucceeded(const std::wstring& objectInstanceName) = 0;
  virtual void objectInstanceNameReservationFailed(const std::wstring& objectInstanceName) = 0;
  virtual void multipleObjectInstanceNameReservationSucceeded(
      const std::set<std::wstring>& objectInstanceNames) = 0;
  virtual void multipleObjectInstanceNameReservationFailed(
      const std::set<std::wstring>& objectInstanceNames) = 0;
  virtual void discoverObjectInstance(const ObjectInstanceHandle& objectInstance,
                                      const ObjectClassHandle& objectClass,
                                      const std::wstring& objectInstanceName,
                                      const FederateHandle& producingFederate) = 0;
  virtual void reflectAttributeValues(const ObjectInstanceHandle& objectInstance,
                                      const AttributeHandleValueMap& attributeValues,
                                      const VariableLengthData& userSuppliedTag,
                                      const TransportationTypeHandle& transportationType,
                                      const FederateHandle& producingFederate,
                                      const RegionHandleSet* optionalSentRegions) = 0;
  virtual void reflectAttributeValues(const ObjectInstanceHandle& objectInstance,
                                      const AttributeHandleValueMap& attributeValues,
                                      const VariableLengthData& userSuppliedTag,
                                      const TransportationTypeHandle& transportationType,
                                      const FederateHandle& producingFederate,
                                      const RegionHandleSet* optionalSentRegions, const LogicalTime& time,
                                      OrderType sentOrderType, OrderType receivedOrderType,
                                      const MessageRetractionHandle* optionalRetraction) = 0;
  virtual void receiveInteraction(const InteractionClassHandle& interactionClass,
                                  const ParameterHandleValueMap& parameterValues,
                                  const VariableLengthData& userSuppliedTag,
                                  const TransportationTypeHandle& transportationType,
                                  const FederateHandle& producingFederate,
                                  const RegionHandleSet* optionalSentRegions) = 0;
  virtual void receiveInteraction(const InteractionClassHandle& interactionClass,
                                  const ParameterHandleValueMap& parameterValues,
                                  const VariableLengthData& userSuppliedTag,
                                  const TransportationTypeHandle& transportationType,
                                  const FederateHandle& producingFederate,
                                  const RegionHandleSet* optionalSentRegions, const LogicalTime& time,
                                  OrderType sentOrderType, OrderType receivedOrderType,
                                  const MessageRetractionHandle* optionalRetraction) = 0;
  virtual void receiveDirectedInteraction(const InteractionClassHandle& interactionClass,
                                          const ObjectInstanceHandle& objectInstance,
                                          const ParameterHandleValueMap& parameterValues,
                                          const VariableLengthData& userSuppliedTag,
                                          const TransportationTypeHandle& transportationType,
                                          const FederateHandle& producingFederate) = 0;
  virtual void receiveDirectedInteraction(const InteractionClassHandle& interactionClass,
                                          const ObjectInstanceHandle& objectInstance,
                                          const ParameterHandleValueMap& parameterValues,
                                          const VariableLengthData& userSuppliedTag,
                                          const TransportationTypeHandle& transportationType,
                                          const FederateHandle& producingFederate, const LogicalTime& time,
                                          OrderType sentOrderType, OrderType receivedOrderType,
                                          const MessageRetractionHandle* optionalRetraction) = 0;
  virtual void removeObjectInstance(const ObjectInstanceHandle& objectInstance,
                                    const VariableLengthData& userSuppliedTag,
                                    const FederateHandle& producingFederate) = 0;
  virtual void removeObjectInstance(const ObjectInstanceHandle& objectInstance,
                                    const VariableLengthData& userSuppliedTag,
                                    const FederateHandle& producingFederate, const LogicalTime& time,
                                    OrderType sentOrderType, OrderType receivedOrderType,
                                    const MessageRetractionHandle* optionalRetraction) = 0;
  virtual void attributesInScope(const ObjectInstanceHandle& objectInstance,
                                 const AttributeHandleSet& attributes) = 0;
  virtual void attributesOutOfScope(const ObjectInstanceHandle& objectInstance,
                                    const AttributeHandleSet& attributes) = 0;
  virtual void provideAttributeValueUpdate(const ObjectInstanceHandle& objectInstance,
                                           const AttributeHandleSet& attributes,
                                           const VariableLengthData& userSuppliedTag) = 0;
  virtual void turnUpdatesOnForObjectInstance(const ObjectInstanceHandle& objectInstance,
                                              const AttributeHandleSet& attributes) = 0;
  virtual void turnUpdatesOnForObjectInstance(const ObjectInstanceHandle& objectInstance,
                                              const AttributeHandleSet& attributes,
                                              const std::wstring& updateRateDesignator) = 0;
  virtual void turnUpdatesOffForObjectInstance(const ObjectInstanceHandle& objectInstance,
                                               const AttributeHandleSet& attributes) = 0;
  virtual void confirmAttributeTransportationTypeChange(
      const ObjectInstanceHandle& objectInstance, const AttributeHandleSet& attributes,
      const TransportationTypeHandle& transportationType) = 0;
  virtual void reportAttributeTransportationType(const ObjectInstanceHandle& objectInstance,
                                                 const AttributeHandle& attribute,
                                                 const TransportationTypeHandle& transportationType) = 0;
  virtual void confirmInteractionTransportationTypeChange(
      const InteractionClassHandle& interactionClass, const TransportationTypeHandle& transportationType) = 0;
  virtual void reportInteractionTransportationType(const FederateHandle& federate,
                                                   const InteractionClassHandle& interactionClass,
                                                   const TransportationTypeHandle& transportationType) = 0;

  // Ownership management (clause 7)
  virtual void requestAttributeOwnershipAssumption(const ObjectInstanceHandle& objectInstance,
                                                   const AttributeHandleSet& offeredAttributes,
                                                   const VariableLengthData& userSuppliedTag) = 0;
  virtual void requestDivestitureConfirmation(const ObjectInstanceHandle& objectInstance,
                                              const AttributeHandleSet& releasedAttributes,
                                              const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipAcquisitionNotification(const ObjectInstanceHandle& objectInstance,
                                                         const AttributeHandleSet& securedAttributes,
                                                         const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipUnavailable(const ObjectInstanceHandle& objectInstance,
                                             const AttributeHandleSet& attributes,
                                             const VariableLengthData& userSuppliedTag) = 0;
  virtual void requestAttributeOwnershipRelease(const ObjectInstanceHandle& objectInstance,
                                                const AttributeHandleSet& candidateAttributes,
                                                const VariableLengthData& userSuppliedTag) = 0;
  virtual void confirmAttributeOwnershipAcquisitionCancellation(const ObjectInstanceHandle& objectInstance,
                                                                const AttributeHandleSet& attributes) = 0;
  virtual void informAttributeOwnership(const ObjectInstanceHandle& objectInstance,
                                        const AttributeHandleSet& attributes,
                                        const FederateHandle& owner) = 0;
  virtual void attributeIsNotOwned(const ObjectInstanceHandle& objectInstance,
                                   const AttributeHandleSet& attributes) = 0;
  virtual void attributeIsOwnedByRTI(const ObjectInstanceHandle& objectInstance,
                                     const AttributeHandleSet& attributes) = 0;

  // Time management (clause 8)
  virtual void timeRegulationEnabled(const LogicalTime& time) = 0;
  virtual void timeConstrainedEnabled(const LogicalTime& time) = 0;
  virtual void flushQueueGrant(const LogicalTime& time, const LogicalTime& optimisticTime) = 0;
  virtual void timeAdvanceGrant(const LogicalTime& time) = 0;
  virtual void requestRetraction(const MessageRetractionHandle& retraction) = 0;

 protected:
  FederateAmbassador();
};

}  // namespace rti1516_2025
