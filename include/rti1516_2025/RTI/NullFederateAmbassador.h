// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/FederateAmbassador.h>

namespace rti1516_2025 {

// Ignores every callback.
class RTI_EXPORT NullFederateAmbassador : public FederateAmbassador {
 public:
  NullFederateAmbassador() = default;
  ~NullFederateAmbassador() override = default;

  // Federation management (clause 4)
  void connectionLost(const std::wstring&) override {}
  void reportFederationExecutions(const FederationExecutionInformationVector&) override {}
  void reportFederationExecutionMembers(const std::wstring&,
                                        const FederationExecutionMemberInformationVector&) override {}
  void reportFederationExecutionDoesNotExist(const std::wstring&) override {}
  void federateResigned(const std::wstring&) override {}
  void synchronizationPointRegistrationSucceeded(const std::wstring&) override {}
  void synchronizationPointRegistrationFailed(const std::wstring&,
                                              SynchronizationPointFailureReason) override {}
  void announceSynchronizationPoint(const std::wstring&, const VariableLengthData&) override {}
  void federationSynchronized(const std::wstring&, const FederateHandleSet&) override {}
  void initiateFederateSave(const std::wstring&) override {}
  void initiateFederateSave(const std::wstring&, const LogicalTime&) override {}
  void federationSaved() override {}
  void federationNotSaved(SaveFailureReason) override {}
  void federationSaveStatusResponse(const FederateHandleSaveStatusPairVector&) override {}
  void requestFederationRestoreSucceeded(const std::wstring&) override {}
  void requestFederationRestoreFailed(const std::wstring&) override {}
  void federationRestoreBegun() override {}
  void initiateFederateRestore(const std::wstring&, const std::wstring&, const FederateHandle&) override {}
  void federationRestored() override {}
  void federationNotRestored(RestoreFailureReason) override {}
  void federationRestoreStatusResponse(const FederateRestoreStatusVector&) override {}

  // Declaration management (clause 5)
  void startRegistrationForObjectClass(const ObjectClassHandle&) override {}
  void stopRegistrationForObjectClass(const ObjectClassHandle&) override {}
  void turnInteractionsOn(const InteractionClassHandle&) override {}
  void turnInteractionsOff(const InteractionClassHandle&) override {}

  // Object management (clause 6)
  void objectInstanceNameReservationSucceeded(const std::wstring&) override {}
  void objectInstanceNameReservationFailed(const std::wstring&) override {}
  void multipleObjectInstanceNameReservationSucceeded(const std::set<std::wstring>&) override {}
  void multipleObjectInstanceNameReservationFailed(const std::set<std::wstring>&) override {}
  void discoverObjectInstance(const ObjectInstanceHandle&, const ObjectClassHandle&, const std::wstring&,
                              const FederateHandle&) override {}
  void reflectAttributeValues(const ObjectInstanceHandle&, const AttributeHandleValueMap&,
                              const VariableLengthData&, const TransportationTypeHandle&,
                              const FederateHandle&, const RegionHandleSet*) override {}
  void reflectAttributeValues(const ObjectInstanceHandle&, const AttributeHandleValueMap&,
                              const VariableLengthData&, const TransportationTypeHandle&,
                              const FederateHandle&, const RegionHandleSet*, const LogicalTime&, OrderType,
                              OrderType, const MessageRetractionHandle*) override {}
  void receiveInteraction(const InteractionClassHandle&, const ParameterHandleValueMap&,
                          const VariableLengthData&, const TransportationTypeHandle&, const FederateHandle&,
                          const RegionHandleSet*) override {}
  void receiveInteraction(const InteractionClassHandle&, const ParameterHandleValueMap&,
                          const VariableLengthData&, const TransportationTypeHandle&, const FederateHandle&,
                          const RegionHandleSet*, const LogicalTime&, OrderType, OrderType,
                          const MessageRetractionHandle*) override {}
  void receiveDirectedInteraction(const InteractionClassHandle&, const ObjectInstanceHandle&,
                                  const ParameterHandleValueMap&, const VariableLengthData&,
                                  const TransportationTypeHandle&, const FederateHandle&) override {}
  void receiveDirectedInteraction(const InteractionClassHandle&, const ObjectInstanceHandle&,
                                  const ParameterHandleValueMap&, const VariableLengthData&,
                                  const TransportationTypeHandle&, const FederateHandle&, const LogicalTime&,
                                  OrderType, OrderType, const MessageRetractionHandle*) override {}
  void removeObjectInstance(const ObjectInstanceHandle&, const VariableLengthData&,
                            const FederateHandle&) override {}
  void removeObjectInstance(const ObjectInstanceHandle&, const VariableLengthData&, const FederateHandle&,
                            const LogicalTime&, OrderType, OrderType,
                            const MessageRetractionHandle*) override {}
  void attributesInScope(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}
  void attributesOutOfScope(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}
  void provideAttributeValueUpdate(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                   const VariableLengthData&) override {}
  void turnUpdatesOnForObjectInstance(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}
  void turnUpdatesOnForObjectInstance(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                      const std::wstring&) override {}
  void turnUpdatesOffForObjectInstance(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}
  void confirmAttributeTransportationTypeChange(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                                const TransportationTypeHandle&) override {}
  void reportAttributeTransportationType(const ObjectInstanceHandle&, const AttributeHandle&,
                                         const TransportationTypeHandle&) override {}
  void confirmInteractionTransportationTypeChange(const InteractionClassHandle&,
                                                  const TransportationTypeHandle&) override {}
  void reportInteractionTransportationType(const FederateHandle&, const InteractionClassHandle&,
                                           const TransportationTypeHandle&) override {}

  // Ownership management (clause 7)
  void requestAttributeOwnershipAssumption(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                           const VariableLengthData&) override {}
  void requestDivestitureConfirmation(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                      const VariableLengthData&) override {}
  void attributeOwnershipAcquisitionNotification(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                                 const VariableLengthData&) override {}
  void attributeOwnershipUnavailable(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                     const VariableLengthData&) override {}
  void requestAttributeOwnershipRelease(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                        const VariableLengthData&) override {}
  void confirmAttributeOwnershipAcquisitionCancellation(const ObjectInstanceHandle&,
                                                        const AttributeHandleSet&) override {}
  void informAttributeOwnership(const ObjectInstanceHandle&, const AttributeHandleSet&,
                                const FederateHandle&) override {}
  void attributeIsNotOwned(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}
  void attributeIsOwnedByRTI(const ObjectInstanceHandle&, const AttributeHandleSet&) override {}

  // Time management (clause 8)
  void timeRegulationEnabled(const LogicalTime&) override {}
  void timeConstrainedEnabled(const LogicalTime&) override {}
  void flushQueueGrant(const LogicalTime&, const LogicalTime&) override {}
  void timeAdvanceGrant(const LogicalTime&) override {}
  void requestRetraction(const MessageRetractionHandle&) override {}
};

}  // namespace rti1516_2025
