#pragma once

#include "ambassador/services/data_distribution.h"

namespace partita {

#if PARTITA_EDITION == 2000
using ServiceGroup = ServiceGroupIndicator;
#endif

// Support services (clause 10).
class SupportServices : public DataDistributionServices {
 public:
  ObjectClassHandle getObjectClassHandle(const std::wstring& objectClassName) override {
    return get<ObjectClassHandle>(partita_get_object_class_handle, objectClassName);
  }
  std::wstring getObjectClassName(In<ObjectClassHandle> objectClass) override {
    return get<std::wstring>(partita_get_object_class_name, objectClass);
  }
  ObjectClassHandle getKnownObjectClassHandle(In<ObjectInstanceHandle> object) override {
    return get<ObjectClassHandle>(partita_get_known_object_class_handle, object);
  }
  ObjectInstanceHandle getObjectInstanceHandle(const std::wstring& name) override {
    return get<ObjectInstanceHandle>(partita_get_object_instance_handle, name);
  }
  std::wstring getObjectInstanceName(In<ObjectInstanceHandle> object) override {
    return get<std::wstring>(partita_get_object_instance_name, object);
  }
  AttributeHandle getAttributeHandle(In<ObjectClassHandle> objectClass,
                                     const std::wstring& attributeName) override {
    return get<AttributeHandle>(partita_get_attribute_handle, objectClass, attributeName);
  }
  std::wstring getAttributeName(In<ObjectClassHandle> objectClass, In<AttributeHandle> attribute) override {
    return get<std::wstring>(partita_get_attribute_name, objectClass, attribute);
  }
  InteractionClassHandle getInteractionClassHandle(const std::wstring& interactionClassName) override {
    return get<InteractionClassHandle>(partita_get_interaction_class_handle, interactionClassName);
  }
  std::wstring getInteractionClassName(In<InteractionClassHandle> interactionClass) override {
    return get<std::wstring>(partita_get_interaction_class_name, interactionClass);
  }
  ParameterHandle getParameterHandle(In<InteractionClassHandle> interactionClass,
                                     const std::wstring& parameterName) override {
    return get<ParameterHandle>(partita_get_parameter_handle, interactionClass, parameterName);
  }
  std::wstring getParameterName(In<InteractionClassHandle> interactionClass,
                                In<ParameterHandle> parameter) override {
    return get<std::wstring>(partita_get_parameter_name, interactionClass, parameter);
  }
  OrderType getOrderType(const std::wstring& orderTypeName) override {
    return get<OrderType>(partita_get_order_type, orderTypeName);
  }
  std::wstring getOrderName(OrderType orderType) override {
    return get<std::wstring>(partita_get_order_name, orderType);
  }
  DimensionHandleSet getAvailableDimensionsForInteractionClass(
      In<InteractionClassHandle> interactionClass) override {
    return get<DimensionHandleSet>(partita_get_available_dimensions_for_interaction_class, interactionClass);
  }
  DimensionHandle getDimensionHandle(const std::wstring& dimensionName) override {
    return get<DimensionHandle>(partita_get_dimension_handle, dimensionName);
  }
  std::wstring getDimensionName(In<DimensionHandle> dimension) override {
    return get<std::wstring>(partita_get_dimension_name, dimension);
  }
  unsigned long getDimensionUpperBound(In<DimensionHandle> dimension) override {
    return get<unsigned long>(partita_get_dimension_upper_bound, dimension);
  }
  DimensionHandleSet getDimensionHandleSet(In<RegionHandle> region) override {
    return get<DimensionHandleSet>(partita_get_dimension_handle_set, region);
  }
  RangeBounds getRangeBounds(In<RegionHandle> region, In<DimensionHandle> dimension) override {
    return get<RangeBounds>(partita_get_range_bounds, region, dimension);
  }
  void setRangeBounds(In<RegionHandle> region, In<DimensionHandle> dimension,
                      const RangeBounds& rangeBounds) override {
    call(partita_set_range_bounds, region, dimension, rangeBounds);
  }
  unsigned long normalizeServiceGroup(ServiceGroup serviceGroup) override {
    return get<unsigned long>(partita_normalize_service_group, serviceGroup);
  }
  unsigned long normalizeFederateHandle(In<FederateHandle> federate) override {
    return get<unsigned long>(partita_normalize_federate_handle, federate);
  }
  FederateHandle decodeFederateHandle(const VariableLengthData& encoded) const override {
    return decode<FederateHandle>(encoded);
  }
  ObjectClassHandle decodeObjectClassHandle(const VariableLengthData& encoded) const override {
    return decode<ObjectClassHandle>(encoded);
  }
  InteractionClassHandle decodeInteractionClassHandle(const VariableLengthData& encoded) const override {
    return decode<InteractionClassHandle>(encoded);
  }
  ObjectInstanceHandle decodeObjectInstanceHandle(const VariableLengthData& encoded) const override {
    return decode<ObjectInstanceHandle>(encoded);
  }
  AttributeHandle decodeAttributeHandle(const VariableLengthData& encoded) const override {
    return decode<AttributeHandle>(encoded);
  }
  ParameterHandle decodeParameterHandle(const VariableLengthData& encoded) const override {
    return decode<ParameterHandle>(encoded);
  }
  DimensionHandle decodeDimensionHandle(const VariableLengthData& encoded) const override {
    return decode<DimensionHandle>(encoded);
  }
  MessageRetractionHandle decodeMessageRetractionHandle(const VariableLengthData& encoded) const override {
    return decode<MessageRetractionHandle>(encoded);
  }
  RegionHandle decodeRegionHandle(const VariableLengthData& encoded) const override {
    return decode<RegionHandle>(encoded);
  }

#if PARTITA_EDITION >= 2010
  FederateHandle getFederateHandle(const std::wstring& federateName) override {
    return get<FederateHandle>(partita_get_federate_handle, federateName);
  }
  std::wstring getFederateName(In<FederateHandle> federate) override {
    return get<std::wstring>(partita_get_federate_name, federate);
  }
  double getUpdateRateValue(const std::wstring& updateRate) override {
    return get<double>(partita_get_update_rate_value, updateRate);
  }
  double getUpdateRateValueForAttribute(In<ObjectInstanceHandle> object,
                                        In<AttributeHandle> attribute) override {
    return get<double>(partita_get_update_rate_value_for_attribute, object, attribute);
  }
  ResignAction getAutomaticResignDirective() override {
    return get<ResignAction>(partita_get_automatic_resign_directive);
  }
  void setAutomaticResignDirective(ResignAction resignAction) override {
    call(partita_set_automatic_resign_directive, resignAction);
  }
  std::unique_ptr<LogicalTimeFactory> getTimeFactory() const override {
    return makeTimeFactory(ambassador());
  }
#endif
#if PARTITA_EDITION <= 2010
  TransportationType getTransportationType(const std::wstring& name) override {
    return get<TransportationType>(partita_get_transportation_type_handle, name);
  }
  std::wstring getTransportationName(Transportation transportation) override {
    return get<std::wstring>(partita_get_transportation_type_name, transportation);
  }
  DimensionHandleSet getAvailableDimensionsForClassAttribute(In<ObjectClassHandle> objectClass,
                                                             In<AttributeHandle> attribute) override {
    return get<DimensionHandleSet>(partita_get_available_dimensions_for_class_attribute, objectClass,
                                   attribute);
  }
  void enableObjectClassRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY, true);
  }
  void disableObjectClassRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY, false);
  }
  void enableAttributeRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY, true);
  }
  void disableAttributeRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY, false);
  }
  void enableAttributeScopeAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, true);
  }
  void disableAttributeScopeAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, false);
  }
  void enableInteractionRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY, true);
  }
  void disableInteractionRelevanceAdvisorySwitch() override {
    call(partita_set_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY, false);
  }
#else
  TransportationTypeHandle getTransportationTypeHandle(const std::wstring& name) override {
    return get<TransportationTypeHandle>(partita_get_transportation_type_handle, name);
  }
  std::wstring getTransportationTypeName(Transportation transportation) override {
    return get<std::wstring>(partita_get_transportation_type_name, transportation);
  }
  DimensionHandleSet getAvailableDimensionsForObjectClass(In<ObjectClassHandle> objectClass) override {
    return get<DimensionHandleSet>(partita_get_available_dimensions_for_object_class, objectClass);
  }
  unsigned long normalizeObjectClassHandle(In<ObjectClassHandle> objectClass) override {
    return get<unsigned long>(partita_normalize_object_class_handle, objectClass);
  }
  unsigned long normalizeInteractionClassHandle(In<InteractionClassHandle> interactionClass) override {
    return get<unsigned long>(partita_normalize_interaction_class_handle, interactionClass);
  }
  unsigned long normalizeObjectInstanceHandle(In<ObjectInstanceHandle> object) override {
    return get<unsigned long>(partita_normalize_object_instance_handle, object);
  }
  bool getObjectClassRelevanceAdvisorySwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY);
  }
  void setObjectClassRelevanceAdvisorySwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY, enabled);
  }
  bool getAttributeRelevanceAdvisorySwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY);
  }
  void setAttributeRelevanceAdvisorySwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY, enabled);
  }
  bool getAttributeScopeAdvisorySwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY);
  }
  void setAttributeScopeAdvisorySwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, enabled);
  }
  bool getInteractionRelevanceAdvisorySwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY);
  }
  void setInteractionRelevanceAdvisorySwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY, enabled);
  }
  bool getConveyRegionDesignatorSetsSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_CONVEY_REGION_DESIGNATOR_SETS);
  }
  void setConveyRegionDesignatorSetsSwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_CONVEY_REGION_DESIGNATOR_SETS, enabled);
  }
  bool getServiceReportingSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_SERVICE_REPORTING);
  }
  void setServiceReportingSwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_SERVICE_REPORTING, enabled);
  }
  bool getExceptionReportingSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_EXCEPTION_REPORTING);
  }
  void setExceptionReportingSwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_EXCEPTION_REPORTING, enabled);
  }
  bool getSendServiceReportsToFileSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_SEND_SERVICE_REPORTS_TO_FILE);
  }
  void setSendServiceReportsToFileSwitch(bool enabled) override {
    call(partita_set_switch, PARTITA_SWITCH_SEND_SERVICE_REPORTS_TO_FILE, enabled);
  }
  bool getAutoProvideSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_AUTO_PROVIDE);
  }
  bool getDelaySubscriptionEvaluationSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_DELAY_SUBSCRIPTION_EVALUATION);
  }
  bool getAdvisoriesUseKnownClassSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_ADVISORIES_USE_KNOWN_CLASS);
  }
  bool getAllowRelaxedDDMSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_ALLOW_RELAXED_DDM);
  }
  bool getNonRegulatedGrantSwitch() const override {
    return get<bool>(partita_get_switch, PARTITA_SWITCH_NON_REGULATED_GRANT);
  }
#endif

 private:
  template <class Handle>
  Handle decode(const VariableLengthData& encoded) const {
#if PARTITA_EDITION >= 2010
    // This fails for a federate that is not joined. It is local, and the MOM does not report it.
    timeImplementationName(ambassador());
#endif
    return decodeHandle<Handle>(encoded);
  }
};

}  // namespace partita
