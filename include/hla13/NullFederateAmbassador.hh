// HLA 1.3 C++ API, as implemented by Partita.

#ifndef NullFederateAmbassador_h
#define NullFederateAmbassador_h

#include "RTI.hh"

#ifdef PARTITA_HLA13_DLC
namespace rti13 {
#endif

// Ignores every callback.
class NullFederateAmbassador : public PARTITA_RTI::FederateAmbassador {
 public:
  NullFederateAmbassador() {}
  virtual ~NullFederateAmbassador() PARTITA_MAY_THROW {}

  virtual void synchronizationPointRegistrationSucceeded(const char*) {}
  virtual void synchronizationPointRegistrationFailed(const char*) {}
  virtual void announceSynchronizationPoint(const char*, const char*) {}
  virtual void federationSynchronized(const char*) {}
  virtual void initiateFederateSave(const char*) {}
  virtual void federationSaved() {}
  virtual void federationNotSaved() {}
  virtual void requestFederationRestoreSucceeded(const char*) {}
  virtual void requestFederationRestoreFailed(const char*, const char*) {}
  virtual void federationRestoreBegun() {}
  virtual void initiateFederateRestore(const char*, PARTITA_RTI::FederateHandle) {}
  virtual void federationRestored() {}
  virtual void federationNotRestored() {}
  virtual void startRegistrationForObjectClass(PARTITA_RTI::ObjectClassHandle) {}
  virtual void stopRegistrationForObjectClass(PARTITA_RTI::ObjectClassHandle) {}
  virtual void turnInteractionsOn(PARTITA_RTI::InteractionClassHandle) {}
  virtual void turnInteractionsOff(PARTITA_RTI::InteractionClassHandle) {}
  virtual void discoverObjectInstance(PARTITA_RTI::ObjectHandle, PARTITA_RTI::ObjectClassHandle,
                                      const char*) {}
  virtual void reflectAttributeValues(PARTITA_RTI::ObjectHandle,
                                      const PARTITA_RTI::AttributeHandleValuePairSet&,
                                      const PARTITA_RTI::FedTime&, const char*,
                                      PARTITA_RTI::EventRetractionHandle) {}
  virtual void reflectAttributeValues(PARTITA_RTI::ObjectHandle,
                                      const PARTITA_RTI::AttributeHandleValuePairSet&, const char*) {}
  virtual void receiveInteraction(PARTITA_RTI::InteractionClassHandle,
                                  const PARTITA_RTI::ParameterHandleValuePairSet&,
                                  const PARTITA_RTI::FedTime&, const char*,
                                  PARTITA_RTI::EventRetractionHandle) {}
  virtual void receiveInteraction(PARTITA_RTI::InteractionClassHandle,
                                  const PARTITA_RTI::ParameterHandleValuePairSet&, const char*) {}
  virtual void removeObjectInstance(PARTITA_RTI::ObjectHandle, const PARTITA_RTI::FedTime&, const char*,
                                    PARTITA_RTI::EventRetractionHandle) {}
  virtual void removeObjectInstance(PARTITA_RTI::ObjectHandle, const char*) {}
  virtual void attributesInScope(PARTITA_RTI::ObjectHandle, const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void attributesOutOfScope(PARTITA_RTI::ObjectHandle, const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void provideAttributeValueUpdate(PARTITA_RTI::ObjectHandle,
                                           const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void turnUpdatesOnForObjectInstance(PARTITA_RTI::ObjectHandle,
                                              const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void turnUpdatesOffForObjectInstance(PARTITA_RTI::ObjectHandle,
                                               const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void requestAttributeOwnershipAssumption(PARTITA_RTI::ObjectHandle,
                                                   const PARTITA_RTI::AttributeHandleSet&, const char*) {}
  virtual void attributeOwnershipDivestitureNotification(PARTITA_RTI::ObjectHandle,
                                                         const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void attributeOwnershipAcquisitionNotification(PARTITA_RTI::ObjectHandle,
                                                         const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void attributeOwnershipUnavailable(PARTITA_RTI::ObjectHandle,
                                             const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void requestAttributeOwnershipRelease(PARTITA_RTI::ObjectHandle,
                                                const PARTITA_RTI::AttributeHandleSet&, const char*) {}
  virtual void confirmAttributeOwnershipAcquisitionCancellation(PARTITA_RTI::ObjectHandle,
                                                                const PARTITA_RTI::AttributeHandleSet&) {}
  virtual void informAttributeOwnership(PARTITA_RTI::ObjectHandle, PARTITA_RTI::AttributeHandle,
                                        PARTITA_RTI::FederateHandle) {}
  virtual void attributeIsNotOwned(PARTITA_RTI::ObjectHandle, PARTITA_RTI::AttributeHandle) {}
  virtual void attributeOwnedByRTI(PARTITA_RTI::ObjectHandle, PARTITA_RTI::AttributeHandle) {}
  virtual void timeRegulationEnabled(const PARTITA_RTI::FedTime&) {}
  virtual void timeConstrainedEnabled(const PARTITA_RTI::FedTime&) {}
  virtual void timeAdvanceGrant(const PARTITA_RTI::FedTime&) {}
  virtual void requestRetraction(PARTITA_RTI::EventRetractionHandle) {}
};

#ifdef PARTITA_HLA13_DLC
}  // namespace rti13
#endif

#endif  // NullFederateAmbassador_h
