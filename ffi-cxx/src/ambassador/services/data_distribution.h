#pragma once

#include "ambassador/services/time.h"

namespace partita {

// Data distribution management (clause 9).
class DataDistributionServices : public TimeServices {
 public:
  RegionHandle createRegion(const DimensionHandleSet& dimensions) override {
    return get<RegionHandle>(partita_create_region, dimensions);
  }
  void commitRegionModifications(const RegionHandleSet& regions) override {
    call(partita_commit_region_modifications, regions);
  }
  ObjectInstanceHandle registerObjectInstanceWithRegions(
      In<ObjectClassHandle> objectClass, const AttributeHandleSetRegionHandleSetPairVector& pairs) override {
    return get<ObjectInstanceHandle>(partita_register_object_instance_with_regions, objectClass, pairs,
                                     nullptr);
  }
  ObjectInstanceHandle registerObjectInstanceWithRegions(
      In<ObjectClassHandle> objectClass, const AttributeHandleSetRegionHandleSetPairVector& pairs,
      const std::wstring& name) override {
    return get<ObjectInstanceHandle>(partita_register_object_instance_with_regions, objectClass, pairs, name);
  }
  void associateRegionsForUpdates(In<ObjectInstanceHandle> object,
                                  const AttributeHandleSetRegionHandleSetPairVector& pairs) override {
    call(partita_associate_regions_for_updates, object, pairs);
  }
  void unassociateRegionsForUpdates(In<ObjectInstanceHandle> object,
                                    const AttributeHandleSetRegionHandleSetPairVector& pairs) override {
    call(partita_unassociate_regions_for_updates, object, pairs);
  }
  void unsubscribeObjectClassAttributesWithRegions(
      In<ObjectClassHandle> objectClass, const AttributeHandleSetRegionHandleSetPairVector& pairs) override {
    call(partita_unsubscribe_object_class_attributes_with_regions, objectClass, pairs);
  }
  void subscribeInteractionClassWithRegions(In<InteractionClassHandle> interactionClass,
                                            const RegionHandleSet& regions, bool active) override {
    call(partita_subscribe_interaction_class_with_regions, interactionClass, regions, active);
  }
  void unsubscribeInteractionClassWithRegions(In<InteractionClassHandle> interactionClass,
                                              const RegionHandleSet& regions) override {
    call(partita_unsubscribe_interaction_class_with_regions, interactionClass, regions);
  }
  void sendInteractionWithRegions(In<InteractionClassHandle> interactionClass,
                                  const ParameterHandleValueMap& values, const RegionHandleSet& regions,
                                  const VariableLengthData& tag) override {
    call(partita_send_interaction_with_regions, interactionClass, values, regions, tag, nullptr, nullptr);
  }
  MessageRetractionHandle sendInteractionWithRegions(In<InteractionClassHandle> interactionClass,
                                                     const ParameterHandleValueMap& values,
                                                     const RegionHandleSet& regions,
                                                     const VariableLengthData& tag,
                                                     const LogicalTime& time) override {
    return get<MessageRetractionHandle>(partita_send_interaction_with_regions, interactionClass, values,
                                        regions, tag, time);
  }
  void requestAttributeValueUpdateWithRegions(In<ObjectClassHandle> objectClass,
                                              const AttributeHandleSetRegionHandleSetPairVector& pairs,
                                              const VariableLengthData& tag) override {
    call(partita_request_attribute_value_update_with_regions, objectClass, pairs, tag);
  }

#if PARTITA_EDITION == 2000
  void subscribeObjectClassAttributesWithRegions(In<ObjectClassHandle> objectClass,
                                                 const AttributeHandleSetRegionHandleSetPairVector& pairs,
                                                 bool active) override {
    call(partita_subscribe_object_class_attributes_with_regions, objectClass, pairs, active, nullptr);
  }
  void deleteRegion(In<RegionHandle> region) override { call(partita_delete_region, region); }
#else
  void subscribeObjectClassAttributesWithRegions(In<ObjectClassHandle> objectClass,
                                                 const AttributeHandleSetRegionHandleSetPairVector& pairs,
                                                 bool active, const std::wstring& updateRate) override {
    call(partita_subscribe_object_class_attributes_with_regions, objectClass, pairs, active, updateRate);
  }
  void deleteRegion(const RegionHandle& region) override { call(partita_delete_region, region); }
#endif
};

}  // namespace partita
