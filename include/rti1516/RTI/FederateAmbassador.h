// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_FederateAmbassador_h
#define RTI_FederateAmbassador_h

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

namespace rti1516 {

class LogicalTime;

// The callbacks. A federate that wants only some of them derives from NullFederateAmbassador.
class RTI_EXPORT FederateAmbassador {
 public:
  virtual ~FederateAmbassador() = 0;

  // Federation management (clause 4)
  virtual void synchronizationPointRegistrationSucceeded(const std::wstring& label) = 0;
  virtual void synchronizationPointRegistrationFailed(const std::wstring& label,
                                                      SynchronizationFailureReason reason) = 0;
  virtual void announceSynchronizationPoint(const std::wstring& label, const VariableLengthData& tag) = 0;
  virtual void federationSynchronized(const std::wstring& label) = 0;
  virtual void initiateFederateSave(const std::wstring& label) = 0;
  virtual void initiateFederateSave(const std::wstring& label, const LogicalTime& time) = 0;
  virtual void federationSaved() = 0;
  virtual void federationNotSaved(SaveFailureReason reason) = 0;
  virtual void federationSaveStatusResponse(const FederateHandleSaveStatusPairVector& statuses) = 0;
  virtual void requestFederationRestoreSucceeded(const std::wstring& label) = 0;
  virtual void requestFederationRestoreFailed(const std::wstring& label) = 0;
  virtual void federationRestoreBegun() = 0;
  virtual void initiateFederateRestore(const std::wstring& label, FederateHandle federate) = 0;
  virtual void federationRestored() = 0;
  virtual void federationNotRestored(RestoreFailureReason reason) = 0;
  virtual void federationRestoreStatusResponse(const FederateHandleRestoreStatusPairVector& statuses) = 0;

  // Declaration management (clause 5)
  virtual void startRegistrationForObjectClass(ObjectClassHandle objectClass) = 0;
  virtual void stopRegistrationForObjectClass(ObjectClassHandle objectClass) = 0;
  virtual void turnInteractionsOn(InteractionClassHandle interactionClass) = 0;
  virtual void turnInteractionsOff(InteractionClassHandle interactionClass) = 0;

  // Object management (clause 6)
  virtual void objectInstanceNameReservationSucceeded(const std::wstring& name) = 0;
  virtual void objectInstanceNameReservationFailed(const std::wstring& name) = 0;
  virtual void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass,
                                      const std::wstring& name) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation, const RegionHandleSet& regions) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation, const LogicalTime& time,
                                      OrderType receivedOrder) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation, const LogicalTime& time,
                                      OrderType receivedOrder, const RegionHandleSet& regions) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation, const LogicalTime& time,
                                      OrderType receivedOrder, MessageRetractionHandle retraction) = 0;
  virtual void reflectAttributeValues(ObjectInstanceHandle object, const AttributeHandleValueMap& values,
                                      const VariableLengthData& tag, OrderType sentOrder,
                                      TransportationType transportation, const LogicalTime& time,
                                      OrderType receivedOrder, MessageRetractionHandle retraction,
                                      const RegionHandleSet& regions) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation,
                                  const RegionHandleSet& regions) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation,
                                  const LogicalTime& time, OrderType receivedOrder) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation,
                                  const LogicalTime& time, OrderType receivedOrder,
                                  const RegionHandleSet& regions) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation,
                                  const LogicalTime& time, OrderType receivedOrder,
                                  MessageRetractionHandle retraction) = 0;
  virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                  const ParameterHandleValueMap& values, const VariableLengthData& tag,
                                  OrderType sentOrder, TransportationType transportation,
                                  const LogicalTime& time, OrderType receivedOrder,
                                  MessageRetractionHandle retraction, const RegionHandleSet& regions) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle object, const VariableLengthData& tag,
                                    OrderType sentOrder) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle object, const VariableLengthData& tag,
                                    OrderType sentOrder, const LogicalTime& time,
                                    OrderType receivedOrder) = 0;
  virtual void removeObjectInstance(ObjectInstanceHandle object, const VariableLengthData& tag,
                                    OrderType sentOrder, const LogicalTime& time, OrderType receivedOrder,
                                    MessageRetractionHandle retraction) = 0;
  virtual void attributesInScope(ObjectInstanceHandle object, const AttributeHandleSet& attributes) = 0;
  virtual void attributesOutOfScope(ObjectInstanceHandle object, const AttributeHandleSet& attributes) = 0;
  virtual void provideAttributeValueUpdate(ObjectInstanceHandle object, const AttributeHandleSet& attributes,
                                           const VariableLengthData& tag) = 0;
  virtual void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object,
                                              const AttributeHandleSet& attributes) = 0;
  virtual void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object,
                                               const AttributeHandleSet& attributes) = 0;

  // Ownership management (clause 7)
  virtual void requestAttributeOwnershipAssumption(ObjectInstanceHandle object,
                                                   const AttributeHandleSet& attributes,
                                                   const VariableLengthData& tag) = 0;
  virtual void requestDivestitureConfirmation(ObjectInstanceHandle object,
                                              const AttributeHandleSet& attributes) = 0;
  virtual void attributeOwnershipAcquisitionNotification(ObjectInstanceHandle object,
                                                         const AttributeHandleSet& attributes,
                                                         const VariableLengthData& tag) = 0;
  virtual void attributeOwnershipUnavailable(ObjectInstanceHandle object,
                                             const AttributeHandleSet& attributes) = 0;
  virtual void requestAttributeOwnershipRelease(ObjectInstanceHandle object,
                                                const AttributeHandleSet& attributes,
                                                const VariableLengthData& tag) = 0;
  virtual void confirmAttributeOwnershipAcquisitionCancellation(ObjectInstanceHandle object,
                                                                const AttributeHandleSet& attributes) = 0;
  virtual void informAttributeOwnership(ObjectInstanceHandle object, AttributeHandle attribute,
                                        FederateHandle owner) = 0;
  virtual void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute) = 0;
  virtual void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute) = 0;

  // Time management (clause 8)
  virtual void timeRegulationEnabled(const LogicalTime& time) = 0;
  virtual void timeConstrainedEnabled(const LogicalTime& time) = 0;
  virtual void timeAdvanceGrant(const LogicalTime& time) = 0;
  virtual void requestRetraction(MessageRetractionHandle retraction) = 0;

 protected:
  FederateAmbassador();
};

}  // namespace rti1516

#endif  // RTI_FederateAmbassador_h
