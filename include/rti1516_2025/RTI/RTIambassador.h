// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>
#include <RTI/auth/Credentials.h>

#include <memory>
#include <string>
#include <vector>

namespace rti1516_2025 {

class FederateAmbassador;
class LogicalTime;
class LogicalTimeFactory;
class LogicalTimeInterval;
class RangeBounds;
class RtiConfiguration;

// The services. Any thread may call them; a call that throws has changed nothing.
class RTI_EXPORT RTIambassador {
 public:
  virtual ~RTIambassador();

  // Federation management (clause 4)
  virtual ConfigurationResult connect(FederateAmbassador& federateAmbassador,
                                      CallbackModel callbackModel) = 0;
  virtual ConfigurationResult connect(FederateAmbassador& federateAmbassador, CallbackModel callbackModel,
                                      const RtiConfiguration& configuration) = 0;
  virtual ConfigurationResult connect(FederateAmbassador& federateAmbassador, CallbackModel callbackModel,
                                      const Credentials& credentials) = 0;
  virtual ConfigurationResult connect(FederateAmbassador& federateAmbassador, CallbackModel callbackModel,
                                      const RtiConfiguration& configuration,
                                      const Credentials& credentials) = 0;
  virtual void disconnect() = 0;
  virtual void createFederationExecution(const std::wstring& federationName, const std::wstring& fomModule,
                                         const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void createFederationExecution(const std::wstring& federationName,
                                         const std::vector<std::wstring>& fomModules,
                                         const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void createFederationExecutionWithMIM(const std::wstring& federationName,
                                                const std::vector<std::wstring>& fomModules,
                                                const std::wstring& mimModule,
                                                const std::wstring& logicalTimeImplementationName = L"") = 0;
  virtual void destroyFederationExecution(const std::wstring& federationName) = 0;
  virtual void listFederationExecutions() = 0;
  virtual void listFederationExecutionMembers(const std::wstring& federationName) = 0;
  virtual FederateHandle joinFederationExecution(
      const std::wstring& federateType, const std::wstring& federationName,
      const std::vector<std::wstring>& additionalFomModules = std::vector<std::wstring>()) = 0;
  virtual FederateHandle joinFederationExecution(
      const std::wstring& federateName, const std::wstring& federateType, const std::wstring& federationName,
      const std::vector<std::wstring>& additionalFomModules = std::vector<std::wstring>()) = 0;
  virtual void resignFederationExecution(ResignAction resignAction) = 0;
  virtual void registerFederationSynchronizationPoint(const std::wstring& synchronizationPointLabel,
                                                      const VariableLengthData& userSuppliedTag) = 0;
  virtual void registerFederationSynchronizationPoint(const std::wstring& synchronizationPointLabel,
                                                      const VariableLengthData& userSuppliedTag,
                                                      const FederateHandleSet& synchronizationSet) = 0;
  virtual void synchronizationPointAchieved(const std::wstring& synchronizationPointLabel,
                                            bool successfully = true) = 0;
  virtual void requestFederationSave(const std::wstring& label) = 0;
  virtual void requestFederationSave(const std::wstring& label, const LogicalTime& time) = 0;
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
  virtual void publishObjectClassAttributes(const ObjectClassHandle& objectClass,
                                            const AttributeHandleSet& attributes) = 0;
  virtual void unpublishObjectClass(const ObjectClassHandle& objectClass) = 0;
  virtual void unpublishObjectClassAttributes(const ObjectClassHandle& objectClass,
                                              const AttributeHandleSet& attributes) = 0;
  virtual void publishInteractionClass(const InteractionClassHandle& interactionClass) = 0;
  virtual void unpublishInteractionClass(const InteractionClassHandle& interactionClass) = 0;
  virtual void publishObjectClassDirectedInteractions(
      const ObjectClassHandle& objectClass, const InteractionClassHandleSet& interactionClasses) = 0;
  virtual void unpublishObjectClassDirectedInteractions(const ObjectClassHandle& objectClass) = 0;
  virtual void unpublishObjectClassDirectedInteractions(
      const ObjectClassHandle& objectClass, const InteractionClassHandleSet& interactionClasses) = 0;
  virtual void subscribeObjectClassAttributes(const ObjectClassHandle& objectClass,
                                              const AttributeHandleSet& attributes, bool active = true,
                                              const std::wstring& updateRateDesignator = L"") = 0;
  virtual void unsubscribeObjectClass(const ObjectClassHandle& objectClass) = 0;
  virtual void unsubscribeObjectClassAttributes(const ObjectClassHandle& objectClass,
                                                const AttributeHandleSet& attributes) = 0;
  virtual void subscribeInteractionClass(const InteractionClassHandle& interactionClass,
                                         bool active = true) = 0;
  virtual void unsubscribeInteractionClass(const InteractionClassHandle& interactionClass) = 0;
  virtual void subscribeObjectClassDirectedInteractions(const ObjectClassHandle& objectClass,
                                                        const InteractionClassHandleSet& interactionClasses,
                                                        bool universally = false) = 0;
  virtual void unsubscribeObjectClassDirectedInteractions(const ObjectClassHandle& objectClass) = 0;
  virtual void unsubscribeObjectClassDirectedInteractions(
      const ObjectClassHandle& objectClass, const InteractionClassHandleSet& interactionClasses) = 0;

  // Object management (clause 6)
  virtual void reserveObjectInstanceName(const std::wstring& objectInstanceName) = 0;
  virtual void releaseObjectInstanceName(const std::wstring& objectInstanceName) = 0;
  virtual void reserveMultipleObjectInstanceNames(const std::set<std::wstring>& objectInstanceNames) = 0;
  virtual void releaseMultipleObjectInstanceNames(const std::set<std::wstring>& objectInstanceNames) = 0;
  virtual ObjectInstanceHandle registerObjectInstance(const ObjectClassHandle& objectClass) = 0;
  virtual ObjectInstanceHandle registerObjectInstance(const ObjectClassHandle& objectClass,
                                                      const std::wstring& objectInstanceName) = 0;
  virtual void updateAttributeValues(const ObjectInstanceHandle& objectInstance,
                                     const AttributeHandleValueMap& attributeValues,
                                     const VariableLengthData& userSuppliedTag) = 0;
  virtual MessageRetractionHandle updateAttributeValues(const ObjectInstanceHandle& objectInstance,
                                                        const AttributeHandleValueMap& attributeValues,
                                                        const VariableLengthData& userSuppliedTag,
                                                        const LogicalTime& time) = 0;
  virtual void sendInteraction(const InteractionClassHandle& interactionClass,
                               const ParameterHandleValueMap& parameterValues,
                               const VariableLengthData& userSuppliedTag) = 0;
  virtual MessageRetractionHandle sendInteraction(const InteractionClassHandle& interactionClass,
                                                  const ParameterHandleValueMap& parameterValues,
                                                  const VariableLengthData& userSuppliedTag,
                                                  const LogicalTime& time) = 0;
  virtual void sendDirectedInteraction(const InteractionClassHandle& interactionClass,
                                       const ObjectInstanceHandle& objectInstance,
                                       const ParameterHandleValueMap& parameterValues,
                                       const VariableLengthData& userSuppliedTag) = 0;
  virtual MessageRetractionHandle sendDirectedInteraction(const InteractionClassHandle& interactionClass,
                                                          const ObjectInstanceHandle& objectInstance,
                                                          const ParameterHandleValueMap& parameterValues,
                                                          const VariableLengthData& userSuppliedTag,
                                                          const LogicalTime& time) = 0;
  virtual void deleteObjectInstance(const ObjectInstanceHandle& objectInstance,
                                    const VariableLengthData& userSuppliedTag) = 0;
  virtual MessageRetractionHandle deleteObjectInstance(const ObjectInstanceHandle& objectInstance,
                                                       const VariableLengthData& userSuppliedTag,
                                                       const LogicalTime& time) = 0;
  virtual void localDeleteObjectInstance(const ObjectInstanceHandle& objectInstance) = 0;
  virtual void requestAttributeValueUpdate(const ObjectInstanceHandle& objectInstance,
                                           const AttributeHandleSet& attributes,
                                           const VariableLengthData& userSuppliedTag) = 0;
  virtual void requestAttributeValueUpdate(const ObjectClassHandle& objectClass,
                                           const AttributeHandleSet& attributes,
                                           const VariableLengthData& userSuppliedTag) = 0;
  virtual void requestAttributeTransportationTypeChange(
      const ObjectInstanceHandle& objectInstance, const AttributeHandleSet& attributes,
      const TransportationTypeHandle& transportationType) = 0;
  virtual void changeDefaultAttributeTransportationType(
      const ObjectClassHandle& objectClass, const AttributeHandleSet& attributes,
      const TransportationTypeHandle& transportationType) = 0;
  virtual void queryAttributeTransportationType(const ObjectInstanceHandle& objectInstance,
                                                const AttributeHandle& attribute) = 0;
  virtual void requestInteractionTransportationTypeChange(
      const InteractionClassHandle& interactionClass, const TransportationTypeHandle& transportationType) = 0;
  virtual void queryInteractionTransportationType(const FederateHandle& federate,
                                                  const InteractionClassHandle& interactionClass) = 0;

  // Ownership management (clause 7)
  virtual void unconditionalAttributeOwnershipDivestiture(const ObjectInstanceHandle& objectInstance,
                                                          const AttributeHandleSet& attributes,
                                                          const VariableLengthData& userSuppliedTag) = 0;
  virtual void negotiatedAttributeOwnershipDivestiture(const ObjectInstanceHandle& objectInstance,
                                                       const AttributeHandleSet& attributes,
                                                       const VariableLengthData& userSuppliedTag) = 0;
  virtual void confirmDivestiture(const ObjectInstanceHandle& objectInstance,
                                  const AttributeHandleSet& confirmedAttributes,
                                  const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipAcquisition(const ObjectInstanceHandle& objectInstance,
                                             const AttributeHandleSet& desiredAttributes,
                                             const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipAcquisitionIfAvailable(const ObjectInstanceHandle& objectInstance,
                                                        const AttributeHandleSet& desiredAttributes,
                                                        const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipReleaseDenied(const ObjectInstanceHandle& objectInstance,
                                               const AttributeHandleSet& attributes,
                                               const VariableLengthData& userSuppliedTag) = 0;
  virtual void attributeOwnershipDivestitureIfWanted(const ObjectInstanceHandle& objectInstance,
                                                     const AttributeHandleSet& attributes,
                                                     const VariableLengthData& userSuppliedTag,
                                                     AttributeHandleSet& divestedAttributes) = 0;
  virtual void cancelNegotiatedAttributeOwnershipDivestiture(const ObjectInstanceHandle& objectInstance,
                                                             const AttributeHandleSet& attributes) = 0;
  virtual void cancelAttributeOwnershipAcquisition(const ObjectInstanceHandle& objectInstance,
                                                   const AttributeHandleSet& attributes) = 0;
  virtual void queryAttributeOwnership(const ObjectInstanceHandle& objectInstance,
                                       const AttributeHandleSet& attributes) = 0;
  virtual bool isAttributeOwnedByFederate(const ObjectInstanceHandle& objectInstance,
                                          const AttributeHandle& attribute) = 0;

  // Time management (clause 8)
  virtual void enableTimeRegulation(const LogicalTimeInterval& lookahead) = 0;
  virtual void disableTimeRegulation() = 0;
  virtual void enableTimeConstrained() = 0;
  virtual void disableTimeConstrained() = 0;
  virtual void timeAdvanceRequest(const LogicalTime& time) = 0;
  virtual void timeAdvanceRequestAvailable(const LogicalTime& time) = 0;
  virtual void nextMessageRequest(const LogicalTime& time) = 0;
  virtual void nextMessageRequestAvailable(const LogicalTime& time) = 0;
  virtual void flushQueueRequest(const LogicalTime& time) = 0;
  virtual void enableAsynchronousDelivery() = 0;
  virtual void disableAsynchronousDelivery() = 0;
  virtual bool queryGALT(LogicalTime& time) = 0;
  virtual void queryLogicalTime(LogicalTime& time) = 0;
  virtual bool queryLITS(LogicalTime& time) = 0;
  virtual void modifyLookahead(const LogicalTimeInterval& lookahead) = 0;
  virtual void queryLookahead(LogicalTimeInterval& interval) = 0;
  virtual void retract(const MessageRetractionHandle& retraction) = 0;
  virtual void changeAttributeOrderType(const ObjectInstanceHandle& objectInstance,
                                        const AttributeHandleSet& attributes, OrderType orderType) = 0;
  virtual void changeDefaultAttributeOrderType(const ObjectClassHandle& objectClass,
                                               const AttributeHandleSet& attributes, OrderType orderType) = 0;
  virtual void changeInteractionOrderType(const InteractionClassHandle& interactionClass,
                                          OrderType orderType) = 0;

  // Data distribution management (clause 9)
  virtual RegionHandle createRegion(const DimensionHandleSet& dimensions) = 0;
  virtual void commitRegionModifications(const RegionHandleSet& regions) = 0;
  virtual void deleteRegion(const RegionHandle& region) = 0;
  virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
      const ObjectClassHandle& objectClass,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions) = 0;
  virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
      const ObjectClassHandle& objectClass,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions,
      const std::wstring& objectInstanceName) = 0;
  virtual void associateRegionsForUpdates(
      const ObjectInstanceHandle& objectInstance,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions) = 0;
  virtual void unassociateRegionsForUpdates(
      const ObjectInstanceHandle& objectInstance,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions) = 0;
  virtual void subscribeObjectClassAttributesWithRegions(
      const ObjectClassHandle& objectClass,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions, bool active = true,
      const std::wstring& updateRateDesignator = L"") = 0;
  virtual void unsubscribeObjectClassAttributesWithRegions(
      const ObjectClassHandle& objectClass,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions) = 0;
  virtual void subscribeInteractionClassWithRegions(const InteractionClassHandle& interactionClass,
                                                    const RegionHandleSet& regions, bool active = true) = 0;
  virtual void unsubscribeInteractionClassWithRegions(const InteractionClassHandle& interactionClass,
                                                      const RegionHandleSet& regions) = 0;
  virtual void sendInteractionWithRegions(const InteractionClassHandle& interactionClass,
                                          const ParameterHandleValueMap& parameterValues,
                                          const RegionHandleSet& regions,
                                          const VariableLengthData& userSuppliedTag) = 0;
  virtual MessageRetractionHandle sendInteractionWithRegions(const InteractionClassHandle& interactionClass,
                                                             const ParameterHandleValueMap& parameterValues,
                                                             const RegionHandleSet& regions,
                                                             const VariableLengthData& userSuppliedTag,
                                                             const LogicalTime& time) = 0;
  virtual void requestAttributeValueUpdateWithRegions(
      const ObjectClassHandle& objectClass,
      const AttributeHandleSetRegionHandleSetPairVector& attributesAndRegions,
      const VariableLengthData& userSuppliedTag) = 0;

  // Support services (clause 10)
  virtual FederateHandle getFederateHandle(const std::wstring& federateName) = 0;
  virtual std::wstring getFederateName(const FederateHandle& federate) = 0;
  virtual ObjectClassHandle getObjectClassHandle(const std::wstring& objectClassName) = 0;
  virtual std::wstring getObjectClassName(const ObjectClassHandle& objectClass) = 0;
  virtual ObjectClassHandle getKnownObjectClassHandle(const ObjectInstanceHandle& objectInstance) = 0;
  virtual ObjectInstanceHandle getObjectInstanceHandle(const std::wstring& objectInstanceName) = 0;
  virtual std::wstring getObjectInstanceName(const ObjectInstanceHandle& objectInstance) = 0;
  virtual AttributeHandle getAttributeHandle(const ObjectClassHandle& objectClass,
                                             const std::wstring& attributeName) = 0;
  virtual std::wstring getAttributeName(const ObjectClassHandle& objectClass,
                                        const AttributeHandle& attribute) = 0;
  virtual double getUpdateRateValue(const std::wstring& updateRateDesignator) = 0;
  virtual double getUpdateRateValueForAttribute(const ObjectInstanceHandle& objectInstance,
                                                const AttributeHandle& attribute) = 0;
  virtual InteractionClassHandle getInteractionClassHandle(const std::wstring& interactionClassName) = 0;
  virtual std::wstring getInteractionClassName(const InteractionClassHandle& interactionClass) = 0;
  virtual ParameterHandle getParameterHandle(const InteractionClassHandle& interactionClass,
                                             const std::wstring& parameterName) = 0;
  virtual std::wstring getParameterName(const InteractionClassHandle& interactionClass,
                                        const ParameterHandle& parameter) = 0;
  virtual OrderType getOrderType(const std::wstring& orderTypeName) = 0;
  virtual std::wstring getOrderName(OrderType orderType) = 0;
  virtual TransportationTypeHandle getTransportationTypeHandle(
      const std::wstring& transportationTypeName) = 0;
  virtual std::wstring getTransportationTypeName(const TransportationTypeHandle& transportationType) = 0;
  virtual DimensionHandleSet getAvailableDimensionsForObjectClass(const ObjectClassHandle& objectClass) = 0;
  virtual DimensionHandleSet getAvailableDimensionsForInteractionClass(
      const InteractionClassHandle& interactionClass) = 0;
  virtual DimensionHandle getDimensionHandle(const std::wstring& dimensionName) = 0;
  virtual std::wstring getDimensionName(const DimensionHandle& dimension) = 0;
  virtual unsigned long getDimensionUpperBound(const DimensionHandle& dimension) = 0;
  virtual DimensionHandleSet getDimensionHandleSet(const RegionHandle& region) = 0;
  virtual RangeBounds getRangeBounds(const RegionHandle& region, const DimensionHandle& dimension) = 0;
  virtual void setRangeBounds(const RegionHandle& region, const DimensionHandle& dimension,
                              const RangeBounds& rangeBounds) = 0;
  virtual unsigned long normalizeServiceGroup(ServiceGroup serviceGroup) = 0;
  virtual unsigned long normalizeFederateHandle(const FederateHandle& federate) = 0;
  virtual unsigned long normalizeObjectClassHandle(const ObjectClassHandle& objectClass) = 0;
  virtual unsigned long normalizeInteractionClassHandle(const InteractionClassHandle& interactionClass) = 0;
  virtual unsigned long normalizeObjectInstanceHandle(const ObjectInstanceHandle& objectInstance) = 0;
  virtual bool getObjectClassRelevanceAdvisorySwitch() const = 0;
  virtual void setObjectClassRelevanceAdvisorySwitch(bool switchValue) = 0;
  virtual bool getAttributeRelevanceAdvisorySwitch() const = 0;
  virtual void setAttributeRelevanceAdvisorySwitch(bool switchValue) = 0;
  virtual bool getAttributeScopeAdvisorySwitch() const = 0;
  virtual void setAttributeScopeAdvisorySwitch(bool switchValue) = 0;
  virtual bool getInteractionRelevanceAdvisorySwitch() const = 0;
  virtual void setInteractionRelevanceAdvisorySwitch(bool switchValue) = 0;
  virtual bool getConveyRegionDesignatorSetsSwitch() const = 0;
  virtual void setConveyRegionDesignatorSetsSwitch(bool switchValue) = 0;
  virtual ResignAction getAutomaticResignDirective() = 0;
  virtual void setAutomaticResignDirective(ResignAction resignAction) = 0;
  virtual bool getServiceReportingSwitch() const = 0;
  virtual void setServiceReportingSwitch(bool switchValue) = 0;
  virtual bool getExceptionReportingSwitch() const = 0;
  virtual void setExceptionReportingSwitch(bool switchValue) = 0;
  virtual bool getSendServiceReportsToFileSwitch() const = 0;
  virtual void setSendServiceReportsToFileSwitch(bool switchValue) = 0;
  virtual bool getAutoProvideSwitch() const = 0;
  virtual bool getDelaySubscriptionEvaluationSwitch() const = 0;
  virtual bool getAdvisoriesUseKnownClassSwitch() const = 0;
  virtual bool getAllowRelaxedDDMSwitch() const = 0;
  virtual bool getNonRegulatedGrantSwitch() const = 0;
  virtual bool evokeCallback(double approximateMinimumTimeInSeconds) = 0;
  virtual bool evokeMultipleCallbacks(double approximateMinimumTimeInSeconds,
                                      double approximateMaximumTimeInSeconds) = 0;
  virtual void enableCallbacks() = 0;
  virtual void disableCallbacks() = 0;

  // Services of the C++ API alone
  virtual std::unique_ptr<LogicalTimeFactory> getTimeFactory() const = 0;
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

}  // namespace rti1516_2025
