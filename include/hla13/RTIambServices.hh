// HLA 1.3 C++ API, as implemented by Partita.

// The members of RTIambassador.

#ifndef PARTITA_WITHIN_RTI
#include "RTI.hh"
#else

typedef FederateAmbassador* FederateAmbassadorPtr;

// Federation management (clause 4)
PARTITA_SERVICE void createFederationExecution(const char* federation, const char* fedFile);
PARTITA_SERVICE void destroyFederationExecution(const char* federation);
PARTITA_SERVICE FederateHandle joinFederationExecution(const char* federateType, const char* federation,
                                                       FederateAmbassadorPtr federate);
PARTITA_SERVICE void resignFederationExecution(ResignAction action);
PARTITA_SERVICE void registerFederationSynchronizationPoint(const char* label, const char* tag);
PARTITA_SERVICE void registerFederationSynchronizationPoint(const char* label, const char* tag,
                                                            const FederateHandleSet& federates);
PARTITA_SERVICE void synchronizationPointAchieved(const char* label);
PARTITA_SERVICE void requestFederationSave(const char* label, const FedTime& time);
PARTITA_SERVICE void requestFederationSave(const char* label);
PARTITA_SERVICE void federateSaveBegun();
PARTITA_SERVICE void federateSaveComplete();
PARTITA_SERVICE void federateSaveNotComplete();
PARTITA_SERVICE void requestFederationRestore(const char* label);
PARTITA_SERVICE void federateRestoreComplete();
PARTITA_SERVICE void federateRestoreNotComplete();

// Declaration management (clause 5)
PARTITA_SERVICE void publishObjectClass(ObjectClassHandle objectClass, const AttributeHandleSet& attributes);
PARTITA_SERVICE void unpublishObjectClass(ObjectClassHandle objectClass);
PARTITA_SERVICE void publishInteractionClass(InteractionClassHandle interactionClass);
PARTITA_SERVICE void unpublishInteractionClass(InteractionClassHandle interactionClass);
PARTITA_SERVICE void subscribeObjectClassAttributes(ObjectClassHandle objectClass,
                                                    const AttributeHandleSet& attributes,
                                                    Boolean active = RTI_TRUE);
PARTITA_SERVICE void unsubscribeObjectClass(ObjectClassHandle objectClass);
PARTITA_SERVICE void subscribeInteractionClass(InteractionClassHandle interactionClass,
                                               Boolean active = RTI_TRUE);
PARTITA_SERVICE void unsubscribeInteractionClass(InteractionClassHandle interactionClass);

// Object management (clause 6)
PARTITA_SERVICE ObjectHandle registerObjectInstance(ObjectClassHandle objectClass, const char* name);
PARTITA_SERVICE ObjectHandle registerObjectInstance(ObjectClassHandle objectClass);
PARTITA_SERVICE EventRetractionHandle updateAttributeValues(ObjectHandle object,
                                                            const AttributeHandleValuePairSet& attributes,
                                                            const FedTime& time, const char* tag);
PARTITA_SERVICE void updateAttributeValues(ObjectHandle object, const AttributeHandleValuePairSet& attributes,
                                           const char* tag);
PARTITA_SERVICE EventRetractionHandle sendInteraction(InteractionClassHandle interactionClass,
                                                      const ParameterHandleValuePairSet& parameters,
                                                      const FedTime& time, const char* tag);
PARTITA_SERVICE void sendInteraction(InteractionClassHandle interactionClass,
                                     const ParameterHandleValuePairSet& parameters, const char* tag);
PARTITA_SERVICE EventRetractionHandle deleteObjectInstance(ObjectHandle object, const FedTime& time,
                                                           const char* tag);
PARTITA_SERVICE void deleteObjectInstance(ObjectHandle object, const char* tag);
PARTITA_SERVICE void localDeleteObjectInstance(ObjectHandle object);
PARTITA_SERVICE void changeAttributeTransportationType(ObjectHandle object,
                                                       const AttributeHandleSet& attributes,
                                                       TransportationHandle type);
PARTITA_SERVICE void changeInteractionTransportationType(InteractionClassHandle interactionClass,
                                                         TransportationHandle type);
PARTITA_SERVICE void requestObjectAttributeValueUpdate(ObjectHandle object,
                                                       const AttributeHandleSet& attributes);
PARTITA_SERVICE void requestClassAttributeValueUpdate(ObjectClassHandle objectClass,
                                                      const AttributeHandleSet& attributes);

// Ownership management (clause 7)
PARTITA_SERVICE void unconditionalAttributeOwnershipDivestiture(ObjectHandle object,
                                                                const AttributeHandleSet& attributes);
PARTITA_SERVICE void negotiatedAttributeOwnershipDivestiture(ObjectHandle object,
                                                             const AttributeHandleSet& attributes,
                                                             const char* tag);
PARTITA_SERVICE void attributeOwnershipAcquisition(ObjectHandle object, const AttributeHandleSet& attributes,
                                                   const char* tag);
PARTITA_SERVICE void attributeOwnershipAcquisitionIfAvailable(ObjectHandle object,
                                                              const AttributeHandleSet& attributes);
PARTITA_SERVICE AttributeHandleSet* attributeOwnershipReleaseResponse(ObjectHandle object,
                                                                      const AttributeHandleSet& attributes);
PARTITA_SERVICE void cancelNegotiatedAttributeOwnershipDivestiture(ObjectHandle object,
                                                                   const AttributeHandleSet& attributes);
PARTITA_SERVICE void cancelAttributeOwnershipAcquisition(ObjectHandle object,
                                                         const AttributeHandleSet& attributes);
PARTITA_SERVICE void queryAttributeOwnership(ObjectHandle object, AttributeHandle attribute);
PARTITA_SERVICE Boolean isAttributeOwnedByFederate(ObjectHandle object, AttributeHandle attribute);

// Time management (clause 8)
PARTITA_SERVICE void enableTimeRegulation(const FedTime& time, const FedTime& lookahead);
PARTITA_SERVICE void disableTimeRegulation();
PARTITA_SERVICE void enableTimeConstrained();
PARTITA_SERVICE void disableTimeConstrained();
PARTITA_SERVICE void timeAdvanceRequest(const FedTime& time);
PARTITA_SERVICE void timeAdvanceRequestAvailable(const FedTime& time);
PARTITA_SERVICE void nextEventRequest(const FedTime& time);
PARTITA_SERVICE void nextEventRequestAvailable(const FedTime& time);
PARTITA_SERVICE void flushQueueRequest(const FedTime& time);
PARTITA_SERVICE void enableAsynchronousDelivery();
PARTITA_SERVICE void disableAsynchronousDelivery();
PARTITA_SERVICE void queryLBTS(FedTime& time);
PARTITA_SERVICE void queryFederateTime(FedTime& time);
PARTITA_SERVICE void queryMinNextEventTime(FedTime& time);
PARTITA_SERVICE void modifyLookahead(const FedTime& lookahead);
PARTITA_SERVICE void queryLookahead(FedTime& time);
PARTITA_SERVICE void retract(EventRetractionHandle handle);
PARTITA_SERVICE void changeAttributeOrderType(ObjectHandle object, const AttributeHandleSet& attributes,
                                              OrderingHandle type);
PARTITA_SERVICE void changeInteractionOrderType(InteractionClassHandle interactionClass, OrderingHandle type);

// Data distribution management (clause 9). A deleted region need not be freed, but may be at once.
PARTITA_SERVICE Region* createRegion(SpaceHandle space, ULong extents);
PARTITA_SERVICE void notifyAboutRegionModification(Region& region);
PARTITA_SERVICE void deleteRegion(Region* region);
PARTITA_SERVICE ObjectHandle registerObjectInstanceWithRegion(ObjectClassHandle objectClass, const char* name,
                                                              AttributeHandle attributes[], Region* regions[],
                                                              ULong count);
PARTITA_SERVICE ObjectHandle registerObjectInstanceWithRegion(ObjectClassHandle objectClass,
                                                              AttributeHandle attributes[], Region* regions[],
                                                              ULong count);
PARTITA_SERVICE void associateRegionForUpdates(Region& region, ObjectHandle object,
                                               const AttributeHandleSet& attributes);
PARTITA_SERVICE void unassociateRegionForUpdates(Region& region, ObjectHandle object);
PARTITA_SERVICE void subscribeObjectClassAttributesWithRegion(ObjectClassHandle objectClass, Region& region,
                                                              const AttributeHandleSet& attributes,
                                                              Boolean active = RTI_TRUE);
PARTITA_SERVICE void unsubscribeObjectClassWithRegion(ObjectClassHandle objectClass, Region& region);
PARTITA_SERVICE void subscribeInteractionClassWithRegion(InteractionClassHandle interactionClass,
                                                         Region& region, Boolean active = RTI_TRUE);
PARTITA_SERVICE void unsubscribeInteractionClassWithRegion(InteractionClassHandle interactionClass,
                                                           Region& region);
PARTITA_SERVICE EventRetractionHandle sendInteractionWithRegion(InteractionClassHandle interactionClass,
                                                                const ParameterHandleValuePairSet& parameters,
                                                                const FedTime& time, const char* tag,
                                                                const Region& region);
PARTITA_SERVICE void sendInteractionWithRegion(InteractionClassHandle interactionClass,
                                               const ParameterHandleValuePairSet& parameters, const char* tag,
                                               const Region& region);
PARTITA_SERVICE void requestClassAttributeValueUpdateWithRegion(ObjectClassHandle objectClass,
                                                                const AttributeHandleSet& attributes,
                                                                const Region& region);

// Support services (clause 10). Free a returned name with delete[].
PARTITA_SERVICE ObjectClassHandle getObjectClassHandle(const char* name);
PARTITA_SERVICE char* getObjectClassName(ObjectClassHandle handle);
PARTITA_SERVICE AttributeHandle getAttributeHandle(const char* name, ObjectClassHandle objectClass);
PARTITA_SERVICE char* getAttributeName(AttributeHandle handle, ObjectClassHandle objectClass);
PARTITA_SERVICE InteractionClassHandle getInteractionClassHandle(const char* name);
PARTITA_SERVICE char* getInteractionClassName(InteractionClassHandle handle);
PARTITA_SERVICE ParameterHandle getParameterHandle(const char* name, InteractionClassHandle interactionClass);
PARTITA_SERVICE char* getParameterName(ParameterHandle handle, InteractionClassHandle interactionClass);
PARTITA_SERVICE ObjectHandle getObjectInstanceHandle(const char* name);
PARTITA_SERVICE char* getObjectInstanceName(ObjectHandle handle);
PARTITA_SERVICE SpaceHandle getRoutingSpaceHandle(const char* name);
PARTITA_SERVICE char* getRoutingSpaceName(SpaceHandle handle);
PARTITA_SERVICE DimensionHandle getDimensionHandle(const char* name, SpaceHandle space);
PARTITA_SERVICE char* getDimensionName(DimensionHandle handle, SpaceHandle space);
PARTITA_SERVICE SpaceHandle getAttributeRoutingSpaceHandle(AttributeHandle handle,
                                                           ObjectClassHandle objectClass);
PARTITA_SERVICE ObjectClassHandle getObjectClass(ObjectHandle object);
PARTITA_SERVICE SpaceHandle getInteractionRoutingSpaceHandle(InteractionClassHandle handle);
PARTITA_SERVICE TransportationHandle getTransportationHandle(const char* name);
PARTITA_SERVICE char* getTransportationName(TransportationHandle handle);
PARTITA_SERVICE OrderingHandle getOrderingHandle(const char* name);
PARTITA_SERVICE char* getOrderingName(OrderingHandle handle);
PARTITA_SERVICE void enableClassRelevanceAdvisorySwitch();
PARTITA_SERVICE void disableClassRelevanceAdvisorySwitch();
PARTITA_SERVICE void enableAttributeRelevanceAdvisorySwitch();
PARTITA_SERVICE void disableAttributeRelevanceAdvisorySwitch();
PARTITA_SERVICE void enableAttributeScopeAdvisorySwitch();
PARTITA_SERVICE void disableAttributeScopeAdvisorySwitch();
PARTITA_SERVICE void enableInteractionRelevanceAdvisorySwitch();
PARTITA_SERVICE void disableInteractionRelevanceAdvisorySwitch();

// Callbacks come within these. They return true if more are waiting.
PARTITA_SERVICE Boolean tick();
PARTITA_SERVICE Boolean tick(TickTime minimum, TickTime maximum);

RTIambassador();
PARTITA_SERVICE ~RTIambassador() PARTITA_MAY_THROW;

// A token stands for a region in a save. Each getRegion makes a new object for the same region.
PARTITA_SERVICE RegionToken getRegionToken(Region* region);
PARTITA_SERVICE Region* getRegion(RegionToken token);

#ifdef PARTITA_HLA13_NG
// CERTI's additions. tick2 waits for one callback.
Boolean tick2();
Boolean __tick_kernel(Boolean multiple, TickTime minimum, TickTime maximum);
#endif

#endif  // PARTITA_WITHIN_RTI
