// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_NullFederateAmbassador_h
#define RTI_NullFederateAmbassador_h

#include <RTI/Exception.h>
#include <RTI/FederateAmbassador.h>

namespace rti1516 {

// Ignores every callback.
class RTI_EXPORT NullFederateAmbassador : public FederateAmbassador {
 public:
  NullFederateAmbassador() {}
  virtual ~NullFederateAmbassador() {}

  // Federation management (clause 4)
  virtual void synchronizationPointRegistrationSucceeded(const std::wstring&) {}
  virtual void synchronizationPointRegistrationFailed(const std::wstring&, SynchronizationFailureReason) {}
  virtual void announceSynchronizationPoint(const std::wstring&, const VariableLengthData&) {}
  virtual void federationSynchronized(const std::wstring&) {}
  virtual void initiateFederateSave(const std::wstring&) {}
  virtual void initiateFederateSave(const std::wstring&, const LogicalTime&) {}
  virtual void federationSaved() {}
  virtual void federationNotSaved(SaveFailureReason) {}
  virtual void federationSaveStatusResponse(const FederateHandleSaveStatusPairVector&) {}
  virtual void requestFederationRestoreSucceeded(const std::wstring&) {}
  virtual void requestFederationRestoreFailed(const std::wstring&) {}
  virtual void federationRestoreBegun() {}
  virtual void initiateFederateRestore(const std::wstring&, FederateHandle) {}
  virtual void federationRestored() {}
  virtual void federationNotRestored(RestoreFailureReason) {}
  virtual void federationRestoreStatusResponse(const FederateHandleRestoreStatusPairVector&) {}

  // Declaration management (clause 5)
  virtual void startRegistrationForObjectClass(ObjectClassHandle) {}
  virtual void stopRegistrationForObjectClass(ObjectClassHandle) {}
  virtual void turnInteractionsOn(InteractionClassHandle) {}
  virtual void turnInteractionsOff(InteractionClassHandle) {}

  // Object management (clause 6)
  virtual void objectInstanceNameReservationSucceeded(const std::wstring&) {}
  virtual void objectInstanceNameReservationFailed(const std::wstring&) {}
  virtual void discoverObjectInstance(ObjectInstanceHandle, ObjectClassHandle, const std::wstring&) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType,
                                      const RegionHandleSet&) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType,
                                      const LogicalTime&, OrderType) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType,
                                      const LogicalTime&, OrderType, const RegionHandleSet&) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType,
                                      const LogicalTime&, OrderType, MessageRetractionHandle) {}
  virtual void reflectAttributeValues(ObjectInstanceHandle, const AttributeHandleValueMap&,
                                      const VariableLengthData&, OrderType, TransportationType,
                                      const LogicalTime&, OrderType, MessageRetractionHandle,
                                      const RegionHandleSet&) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType,
                                  const RegionHandleSet&) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType,
                                  const LogicalTime&, OrderType) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType,
                                  const LogicalTime&, OrderType, const RegionHandleSet&) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType,
                                  const LogicalTime&, OrderType, MessageRetractionHandle) {}
  virtual void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&,
                                  const VariableLengthData&, OrderType, TransportationType,
                                  const LogicalTime&, OrderType, MessageRetractionHandle,
                                  const RegionHandleSet&) {}
  virtual void removeObjectInstance(ObjectInstanceHandle, const VariableLengthData&, OrderType) {}
  virtual void removeObjectInstance(ObjectInstanceHandle, const VariableLengthData&, OrderType,
                                    const LogicalTime&, OrderType) {}
  virtual void removeObjectInstance(ObjectInstanceHandle, const VariableLengthData&, OrderType,
                                    const LogicalTime&, OrderType, MessageRetractionHandle) {}
  virtual void attributesInScope(ObjectInstanceHandle, const AttributeHandleSet&) {}
  virtual void attributesOutOfScope(ObjectInstanceHandle, const AttributeHandleSet&) {}
  virtual void provideAttributeValueUpdate(ObjectInstanceHandle, const AttributeHandleSet&,
                                           const VariableLengthData&) {}
  virtual void turnUpdatesOnForObjectInstance(ObjectInstanceHandle, const AttributeHandleSet&) {}
  virtual void turnUpdatesOffForObjectInstance(ObjectInstanceHandle, const AttributeHandleSet&) {}

  // Ownership management (clause 7)
  virtual void requestAttributeOwnershipAssumption(ObjectInstanceHandle, const AttributeHandleSet&,
                                                   const VariableLengthData&) {}
  virtual void requestDivestitureConfirmation(ObjectInstanceHandle, const AttributeHandleSet&) {}
  virtual void attributeOwnershipAcquisitionNotification(ObjectInstanceHandle, const AttributeHandleSet&,
                                                         const VariableLengthData&) {}
  virtual void attributeOwnershipUnavailable(ObjectInstanceHandle, const AttributeHandleSet&) {}
  virtual void requestAttributeOwnershipRelease(ObjectInstanceHandle, const AttributeHandleSet&,
                                                const VariableLengthData&) {}
  virtual void confirmAttributeOwnershipAcquisitionCancellation(ObjectInstanceHandle,
                                                                const AttributeHandleSet&) {}
  virtual void informAttributeOwnership(ObjectInstanceHandle, AttributeHandle, FederateHandle) {}
  virtual void attributeIsNotOwned(ObjectInstanceHandle, AttributeHandle) {}
  virtual void attributeIsOwnedByRTI(ObjectInstanceHandle, AttributeHandle) {}

  // Time management (clause 8)
  virtual void timeRegulationEnabled(const LogicalTime&) {}
  virtual void timeConstrainedEnabled(const LogicalTime&) {}
  virtual void timeAdvanceGrant(const LogicalTime&) {}
  virtual void requestRetraction(MessageRetractionHandle) {}
};

}  // namespace rti1516

#endif  // RTI_NullFederateAmbassador_h
