// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_RTIambassador_h
#define RTI_RTIambassador_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

#include <string>

namespace rti1516e {

class FederateAmbassador;
class LogicalTime;
class LogicalTimeFactory;
class LogicalTimeInterval;
class RangeBounds;

// The services. Any thread may call them; a call that throws has changed nothing.
class RTI_EXPORT RTIambassador {
 public:
  virtual ~RTIambassador();

  // Federation management (clause 4)
  virtual void connect(FederateAmbassador& federateAmbassador, CallbackModel theCallbackModel,
                       const std::wstring& localSettingsDesignator = L"") = 0;
  virtual void disconnect() = 0;
  virtual void createFederationExecution(const std::wstring& federationExecutionName,
                                         const std::wstring& fomModule,
                                         const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void createFederationExecution(const std::wstring& federationExecutionName,
                                         const std::vector<std::wstring>& fomModules,
                                         const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void createFederationExecutionWithMIM(const std::wstring& federationExecutionName,
                                                const std::vector<std::wstring>& fomModules,
                                                const std::wstring& mimModule,
                                                const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void destroyFederationExecution(const std::wstring& federationExecutionName) = 0;
  virtual void listFederationExecutions() = 0;
  virtual FederateHandle joinFederationExecution(
      const std::wstring& federateType, const std::wstring& federationExecutionName,
      const std::vector<std::wstring>& additionalFomModules = std::vector<std::wstring>()) = 0;
  virtual FederateHandle joinFederationExecution(
      const std::wstring& federateName, const std::wstring& federateType,
      const std::wstring& federationExecutionName,
      const std::vector<std::wstring>& additionalFomModules = std::vector<std::wstring>()) = 0;
  virtual void resignFederationExecution(ResignAction resignAction) = 0;
  virtual void registerFederationSynchronizationPoint(const std::wstring& label,
                                                      const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void registerFederationSynchronizationPoint(const std::wstring& label,
                                                      const VariableLengthData& theUserSuppliedTag,
                                                      const FederateHandleSet& synchronizationSet) = 0;
  virtual void synchronizationPointAchieved(const std::wstring& label, bool successfully = true) = 0;
  virtual void requestFederationSave(const std::wstring& label) = 0;
  virtual void requestFederationSave(const std::wstring& label, const LogicalTime& theTime) = 0;
  virtual void federateSaveBegun() = 0;
  virtual void federateSaveComplete() = 0;
  virtual void federateSaveNotComplete() = 0;
  virtual void abortFederationSave() = 0;
  virtual void queryFederationSaveStatus() = 0;
  virtual void requestFederationRestore(const std::wstring& label) = 0;
  virtual void federateRestoreComplete() = 0;
  virtual void federateRestoreNotComplete() = 0;
  virtual void abortFederationRestore() = 0;
  virtual void queryFederationRestoreStatus() = 0;

  // Declaration management (clause 5)
  virtual void publishObjectClassAttributes(ObjectClassHandle theClass,
                                            const AttributeHandleSet& attributeList) = 0;
  virtual void unpublishObjectClass(ObjectClassHandle theClass) = 0;
  virtual void unpublishObjectClassAttributes(ObjectClassHandle theClass,
                                              const AttributeHandleSet& attributeList) = 0;
  virtual void publishInteractionClass(InteractionClassHandle theInteraction) = 0;
  virtual void unpublishInteractionClass(InteractionClassHandle theInteraction) = 0;
  virtual void subscribeObjectClassAttributes(ObjectClassHandle theClass,
                                              const AttributeHandleSet& attributeList, bool active = true,
                                              const std::wstring& updateRateDesignator = L"") = 0;
  virtual void unsubscribeObjectClass(ObjectClassHandle theClass) = 0;
  virtual void unsubscribeObjectClassAttributes(ObjectClassHandle theClass,
                                                const AttributeHandleSet& attributeList) = 0;
  virtual void subscribeInteractionClass(InteractionClassHandle theClass, bool active = true) = 0;
  virtual void unsubscribeInteractionClass(InteractionClassHandle theClass) = 0;

  // Object management (clause 6)
  virtual void reserveObjectInstanceName(const std::wstring& theObjectInstanceName) = 0;
  virtual void releaseObjectInstanceName(const std::wstring& theObjectInstanceName) = 0;
  virtual void reserveMultipleObjectInstanceName(const std::set<std::wstring>& theObjectInstanceNames) = 0;
  virtual void releaseMultipleObjectInstanceName(const std::set<std::wstring>& theObjectInstanceNames) = 0;
  virtual ObjectInstanceHandle registerObjectInstance(ObjectClassHandle theClass) = 0;
  virtual ObjectInstanceHandle registerObjectInstance(ObjectClassHandle theClass,
                                                      const std::wstring& theObjectInstanceName) = 0;
  virtual void updateAttributeValues(ObjectInstanceHandle theObject,
                                     const AttributeHandleValueMap& theAttributeValues,
                                     const VariableLengthData& theUserSuppliedTag) = 0;
  virtual MessageRetractionHandle updateAttributeValues(ObjectInstanceHandle theObject,
                                                        const AttributeHandleValueMap& theAttributeValues,
                                                        const VariableLengthData& theUserSuppliedTag,
                                                        const LogicalTime& theTime) = 0;
  virtual void sendInteraction(InteractionClassHandle theInteraction,
                               const ParameterHandleValueMap& theParameterValues,
                               const VariableLengthData& theUserSuppliedTag) = 0;
  virtual MessageRetractionHandle sendInteraction(InteractionClassHandle theInteraction,
                                                  const ParameterHandleValueMap& theParameterValues,
                                                  const VariableLengthData& theUserSuppliedTag,
                                                  const LogicalTime& theTime) = 0;
  virtual void deleteObjectInstance(ObjectInstanceHandle theObject,
                                    const VariableLengthData& theUserSuppliedTag) = 0;
  virtual MessageRetractionHandle deleteObjectInstance(ObjectInstanceHandle theObject,
                                                       const VariableLengthData& theUserSuppliedTag,
                                                       const LogicalTime& theTime) = 0;
  virtual void localDeleteObjectInstance(ObjectInstanceHandle theObject) = 0;
  virtual void requestAttributeValueUpdate(ObjectInstanceHandle theObject,
                                           const AttributeHandleSet& theAttributes,
                                           const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void requestAttributeValueUpdate(ObjectClassHandle theClass,
                                           const AttributeHandleSet& theAttributes,
                                           const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void requestAttributeTransportationTypeChange(ObjectInstanceHandle theObject,
                                                        const AttributeHandleSet& theAttributes,
                                                        TransportationType theType) = 0;
  virtual void queryAttributeTransportationType(ObjectInstanceHandle theObject,
                                                AttributeHandle theAttribute) = 0;
  virtual void requestInteractionTransportationTypeChange(InteractionClassHandle theClass,
                                                          TransportationType theType) = 0;
  virtual void queryInteractionTransportationType(FederateHandle theFederate,
                                                  InteractionClassHandle theInteraction) = 0;

  // Ownership management (clause 7)
  virtual void unconditionalAttributeOwnershipDivestiture(ObjectInstanceHandle theObject,
                                                          const AttributeHandleSet& theAttributes) = 0;
  virtual void negotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle theObject,
                                                       const AttributeHandleSet& theAttributes,
                                                       const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void confirmDivestiture(ObjectInstanceHandle theObject,
                                  const AttributeHandleSet& confirmedAttributes,
                                  const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void attributeOwnershipAcquisition(ObjectInstanceHandle theObject,
                                             const AttributeHandleSet& desiredAttributes,
                                             const VariableLengthData& theUserSuppliedTag) = 0;
  virtual void attributeOwnershipAcquisitionIfAvailable(ObjectInstanceHandle theObject,
                                                        const AttributeHandleSet& desiredAttributes) = 0;
  virtual void attributeOwnershipReleaseDenied(ObjectInstanceHandle theObject,
                                               const AttributeHandleSet& theAttributes) = 0;
  virtual void attributeOwnershipDivestitureIfWanted(ObjectInstanceHandle theObject,
                                                     const AttributeHandleSet& theAttributes,
                                                     AttributeHandleSet& theDivestedAttributes) = 0;
  virtual void cancelNegotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle theObject,
                                                             const AttributeHandleSet& theAttributes) = 0;
  virtual void cancelAttributeOwnershipAcquisition(ObjectInstanceHandle theObject,
                                                   const AttributeHandleSet& theAttributes) = 0;
  virtual void queryAttributeOwnership(ObjectInstanceHandle theObject, AttributeHandle theAttribute) = 0;
  virtual bool isAttributeOwnedByFederate(ObjectInstanceHandle theObject, AttributeHandle theAttribute) = 0;

  // Time management (clause 8)
  virtual void enableTimeRegulation(const LogicalTimeInterval& theLookahead) = 0;
  virtual void disableTimeRegulation() = 0;
  virtual void enableTimeConstrained() = 0;
  virtual void disableTimeConstrained() = 0;
  virtual void timeAdvanceRequest(const LogicalTime& theTime) = 0;
  virtual void timeAdvanceRequestAvailable(const LogicalTime& theTime) = 0;
  virtual void nextMessageRequest(const LogicalTime& theTime) = 0;
  virtual void nextMessageRequestAvailable(const LogicalTime& theTime) = 0;
  virtual void flushQueueRequest(const LogicalTime& theTime) = 0;
  virtual void enableAsynchronousDelivery() = 0;
  virtual void disableAsynchronousDelivery() = 0;
  virtual bool queryGALT(LogicalTime& theTime) = 0;
  virtual void queryLogicalTime(LogicalTime& theTime) = 0;
  virtual bool queryLITS(LogicalTime& theTime) = 0;
  virtual void modifyLookahead(const LogicalTimeInterval& theLookahead) = 0;
  virtual void queryLookahead(LogicalTimeInterval& interval) = 0;
  virtual void retract(MessageRetractionHandle theHandle) = 0;
  virtual void changeAttributeOrderType(ObjectInstanceHandle theObject,
                                        const AttributeHandleSet& theAttributes, OrderType theType) = 0;
  virtual void changeInteractionOrderType(InteractionClassHandle theClass, OrderType theType) = 0;

  // Data distribution management (clause 9)
  virtual RegionHandle createRegion(const DimensionHandleSet& theDimensions) = 0;
  virtual void commitRegionModifications(const RegionHandleSet& theRegionHandleSet) = 0;
  virtual void deleteRegion(const RegionHandle& theRegion) = 0;
  virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
      ObjectClassHandle theClass,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector) = 0;
  virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
      ObjectClassHandle theClass,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector,
      const std::wstring& theObjectInstanceName) = 0;
  virtual void associateRegionsForUpdates(
      ObjectInstanceHandle theObject,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector) = 0;
  virtual void unassociateRegionsForUpdates(
      ObjectInstanceHandle theObject,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector) = 0;
  virtual void subscribeObjectClassAttributesWithRegions(
      ObjectClassHandle theClass,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector,
      bool active = true, const std::wstring& updateRateDesignator = L"") = 0;
  virtual void unsubscribeObjectClassAttributesWithRegions(
      ObjectClassHandle theClass,
      const AttributeHandleSetRegionHandleSetPairVector& theAttributeHandleSetRegionHandleSetPairVector) = 0;
  virtual void subscribeInteractionClassWithRegions(InteractionClassHandle theClass,
                                                    const RegionHandleSet& theRegionHandleSet,
                                                    bool active = true) = 0;
  virtual void unsubscribeInteractionClassWithRegions(InteractionClassHandle theClass,
                                                      const RegionHandleSet& theRegionHandleSet) = 0;
  virtual void sendInteractionWithRegions(InteractionClassHandle theInteraction,
                                          const ParameterHandleValueMap& theParameterValues,
                                          const RegionHandleSet& theRegionHandleSet,
                                          const VariableLengthData& theUserSuppliedTag) = 0;
  virtual MessageRetractionHandle sendInteractionWithRegions(
      InteractionClassHandle theInteraction, const ParameterHandleValueMap& theParameterValues,
      const RegionHandleSet& theRegionHandleSet, const VariableLengthData& theUserSuppliedTag,
      const LogicalTime& theTime) = 0;
  virtual void requestAttributeValueUpdateWithRegions(
      ObjectClassHandle theClass, const AttributeHandleSetRegionHandleSetPairVector& theSet,
      const VariableLengthData& theUserSuppliedTag) = 0;

  // Support services (clause 10)
  virtual ResignAction getAutomaticResignDirective() = 0;
  virtual void setAutomaticResignDirective(ResignAction resignAction) = 0;
  virtual FederateHandle getFederateHandle(const std::wstring& theName) = 0;
  virtual std::wstring getFederateName(FederateHandle theHandle) = 0;
  virtual ObjectClassHandle getObjectClassHandle(const std::wstring& theName) = 0;
  virtual std::wstring getObjectClassName(ObjectClassHandle theHandle) = 0;
  virtual ObjectClassHandle getKnownObjectClassHandle(ObjectInstanceHandle theObject) = 0;
  virtual ObjectInstanceHandle getObjectInstanceHandle(const std::wstring& theName) = 0;
  virtual std::wstring getObjectInstanceName(ObjectInstanceHandle theHandle) = 0;
  virtual AttributeHandle getAttributeHandle(ObjectClassHandle whichClass,
                                             const std::wstring& theAttributeName) = 0;
  virtual std::wstring getAttributeName(ObjectClassHandle whichClass, AttributeHandle theHandle) = 0;
  virtual double getUpdateRateValue(const std::wstring& updateRateDesignator) = 0;
  virtual double getUpdateRateValueForAttribute(ObjectInstanceHandle theObject,
                                                AttributeHandle theAttribute) = 0;
  virtual InteractionClassHandle getInteractionClassHandle(const std::wstring& theName) = 0;
  virtual std::wstring getInteractionClassName(InteractionClassHandle theHandle) = 0;
  virtual ParameterHandle getParameterHandle(InteractionClassHandle whichClass,
                                             const std::wstring& theName) = 0;
  virtual std::wstring getParameterName(InteractionClassHandle whichClass, ParameterHandle theHandle) = 0;
  virtual OrderType getOrderType(const std::wstring& orderName) = 0;
  virtual std::wstring getOrderName(OrderType orderType) = 0;
  virtual TransportationType getTransportationType(const std::wstring& transportationName) = 0;
  virtual std::wstring getTransportationName(TransportationType transportationType) = 0;
  virtual DimensionHandleSet getAvailableDimensionsForClassAttribute(ObjectClassHandle theClass,
                                                                     AttributeHandle theHandle) = 0;
  virtual DimensionHandleSet getAvailableDimensionsForInteractionClass(InteractionClassHandle theClass) = 0;
  virtual DimensionHandle getDimensionHandle(const std::wstring& theName) = 0;
  virtual std::wstring getDimensionName(DimensionHandle theHandle) = 0;
  virtual unsigned long getDimensionUpperBound(DimensionHandle theHandle) = 0;
  virtual DimensionHandleSet getDimensionHandleSet(RegionHandle theRegionHandle) = 0;
  virtual RangeBounds getRangeBounds(RegionHandle theRegionHandle, DimensionHandle theDimensionHandle) = 0;
  virtual void setRangeBounds(RegionHandle theRegionHandle, DimensionHandle theDimensionHandle,
                              const RangeBounds& theRangeBounds) = 0;
  virtual unsigned long normalizeFederateHandle(FederateHandle theFederateHandle) = 0;
  virtual unsigned long normalizeServiceGroup(ServiceGroup theServiceGroup) = 0;
  virtual void enableObjectClassRelevanceAdvisorySwitch() = 0;
  virtual void disableObjectClassRelevanceAdvisorySwitch() = 0;
  virtual void enableAttributeRelevanceAdvisorySwitch() = 0;
  virtual void disableAttributeRelevanceAdvisorySwitch() = 0;
  virtual void enableAttributeScopeAdvisorySwitch() = 0;
  virtual void disableAttributeScopeAdvisorySwitch() = 0;
  virtual void enableInteractionRelevanceAdvisorySwitch() = 0;
  virtual void disableInteractionRelevanceAdvisorySwitch() = 0;
  virtual bool evokeCallback(double approximateMinimumTimeInSeconds) = 0;
  virtual bool evokeMultipleCallbacks(double approximateMinimumTimeInSeconds,
                                      double approximateMaximumTimeInSeconds) = 0;
  virtual void enableCallbacks() = 0;
  virtual void disableCallbacks() = 0;
  virtual PARTITA_OWNED(LogicalTimeFactory) getTimeFactory() const = 0;
  virtual FederateHandle decodeFederateHandle(const VariableLengthData& encodedValue) const = 0;
  virtual ObjectClassHandle decodeObjectClassHandle(const VariableLengthData& encodedValue) const = 0;
  virtual InteractionClassHandle decodeInteractionClassHandle(
      const VariableLengthData& encodedValue) const = 0;
  virtual ObjectInstanceHandle decodeObjectInstanceHandle(const VariableLengthData& encodedValue) const = 0;
  virtual AttributeHandle decodeAttributeHandle(const VariableLengthData& encodedValue) const = 0;
  virtual ParameterHandle decodeParameterHandle(const VariableLengthData& encodedValue) const = 0;
  virtual DimensionHandle decodeDimensionHandle(const VariableLengthData& encodedValue) const = 0;
  virtual MessageRetractionHandle decodeMessageRetractionHandle(
      const VariableLengthData& encodedValue) const = 0;
  virtual RegionHandle decodeRegionHandle(const VariableLengthData& encodedValue) const = 0;

 protected:
  RTIambassador();
};

}  // namespace rti1516e

#endif  // RTI_RTIambassador_h
