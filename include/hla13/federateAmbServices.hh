// HLA 1.3 C++ API, as implemented by Partita.

// The members of FederateAmbassador.

#ifndef PARTITA_WITHIN_RTI
#include "RTI.hh"
#else

// Federation management (clause 4)
virtual void synchronizationPointRegistrationSucceeded(const char* label) = 0;
virtual void synchronizationPointRegistrationFailed(const char* label) = 0;
virtual void announceSynchronizationPoint(const char* label, const char* tag) = 0;
virtual void federationSynchronized(const char* label) = 0;
virtual void initiateFederateSave(const char* label) = 0;
virtual void federationSaved() = 0;
virtual void federationNotSaved() = 0;
virtual void requestFederationRestoreSucceeded(const char* label) = 0;
virtual void requestFederationRestoreFailed(const char* label, const char* reason) = 0;
virtual void federationRestoreBegun() = 0;
virtual void initiateFederateRestore(const char* label, FederateHandle handle) = 0;
virtual void federationRestored() = 0;
virtual void federationNotRestored() = 0;

// Declaration management (clause 5)
virtual void startRegistrationForObjectClass(ObjectClassHandle objectClass) = 0;
virtual void stopRegistrationForObjectClass(ObjectClassHandle objectClass) = 0;
virtual void turnInteractionsOn(InteractionClassHandle handle) = 0;
virtual void turnInteractionsOff(InteractionClassHandle handle) = 0;

// Object management (clause 6). A message has a time only if it arrives in timestamp order.
virtual void discoverObjectInstance(ObjectHandle object, ObjectClassHandle objectClass,
                                    const char* nameName) = 0;
virtual void reflectAttributeValues(ObjectHandle object, const AttributeHandleValuePairSet& attributes,
                                    const FedTime& time, const char* tag, EventRetractionHandle handle) = 0;
virtual void reflectAttributeValues(ObjectHandle object, const AttributeHandleValuePairSet& attributes,
                                    const char* tag) = 0;
virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                const ParameterHandleValuePairSet& parameters, const FedTime& time,
                                const char* tag, EventRetractionHandle handle) = 0;
virtual void receiveInteraction(InteractionClassHandle interactionClass,
                                const ParameterHandleValuePairSet& parameters, const char* tag) = 0;
virtual void removeObjectInstance(ObjectHandle object, const FedTime& time, const char* tag,
                                  EventRetractionHandle handle) = 0;
virtual void removeObjectInstance(ObjectHandle object, const char* tag) = 0;
virtual void attributesInScope(ObjectHandle object, const AttributeHandleSet& attributes) = 0;
virtual void attributesOutOfScope(ObjectHandle object, const AttributeHandleSet& attributes) = 0;
virtual void provideAttributeValueUpdate(ObjectHandle object, const AttributeHandleSet& attributes) = 0;
virtual void turnUpdatesOnForObjectInstance(ObjectHandle object, const AttributeHandleSet& attributes) = 0;
virtual void turnUpdatesOffForObjectInstance(ObjectHandle object, const AttributeHandleSet& attributes) = 0;

// Ownership management (clause 7)
virtual void requestAttributeOwnershipAssumption(ObjectHandle object, const AttributeHandleSet& attributes,
                                                 const char* tag) = 0;
virtual void attributeOwnershipDivestitureNotification(ObjectHandle object,
                                                       const AttributeHandleSet& attributes) = 0;
virtual void attributeOwnershipAcquisitionNotification(ObjectHandle object,
                                                       const AttributeHandleSet& attributes) = 0;
virtual void attributeOwnershipUnavailable(ObjectHandle object, const AttributeHandleSet& attributes) = 0;
virtual void requestAttributeOwnershipRelease(ObjectHandle object, const AttributeHandleSet& attributes,
                                              const char* tag) = 0;
virtual void confirmAttributeOwnershipAcquisitionCancellation(ObjectHandle object,
                                                              const AttributeHandleSet& attributes) = 0;
virtual void informAttributeOwnership(ObjectHandle object, AttributeHandle attribute,
                                      FederateHandle owner) = 0;
virtual void attributeIsNotOwned(ObjectHandle object, AttributeHandle attribute) = 0;
virtual void attributeOwnedByRTI(ObjectHandle object, AttributeHandle attribute) = 0;

// Time management (clause 8)
virtual void timeRegulationEnabled(const FedTime& time) = 0;
virtual void timeConstrainedEnabled(const FedTime& time) = 0;
virtual void timeAdvanceGrant(const FedTime& time) = 0;
virtual void requestRetraction(EventRetractionHandle handle) = 0;

virtual ~FederateAmbassador() PARTITA_MAY_THROW {}

#endif  // PARTITA_WITHIN_RTI
