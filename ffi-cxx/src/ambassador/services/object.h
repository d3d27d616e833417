#pragma once

#include "ambassador/services/declaration.h"

namespace partita {

// Object management (clause 6).
class ObjectServices : public DeclarationServices {
 public:
  void reserveObjectInstanceName(const std::wstring& name) override {
    call(partita_reserve_object_instance_name, name);
  }
  ObjectInstanceHandle registerObjectInstance(In<ObjectClassHandle> objectClass) override {
    return get<ObjectInstanceHandle>(partita_register_object_instance, objectClass, nullptr);
  }
  ObjectInstanceHandle registerObjectInstance(In<ObjectClassHandle> objectClass,
                                              const std::wstring& name) override {
    return get<ObjectInstanceHandle>(partita_register_object_instance, objectClass, name);
  }
  void updateAttributeValues(In<ObjectInstanceHandle> object, const AttributeHandleValueMap& values,
                             const VariableLengthData& tag) override {
    call(partita_update_attribute_values, object, values, tag, nullptr, nullptr);
  }
  MessageRetractionHandle updateAttributeValues(In<ObjectInstanceHandle> object,
                                                const AttributeHandleValueMap& values,
                                                const VariableLengthData& tag,
                                                const LogicalTime& time) override {
    return get<MessageRetractionHandle>(partita_update_attribute_values, object, values, tag, time);
  }
  void sendInteraction(In<InteractionClassHandle> interactionClass, const ParameterHandleValueMap& values,
                       const VariableLengthData& tag) override {
    call(partita_send_interaction, interactionClass, values, tag, nullptr, nullptr);
  }
  MessageRetractionHandle sendInteraction(In<InteractionClassHandle> interactionClass,
                                          const ParameterHandleValueMap& values,
                                          const VariableLengthData& tag, const LogicalTime& time) override {
    return get<MessageRetractionHandle>(partita_send_interaction, interactionClass, values, tag, time);
  }
  void deleteObjectInstance(In<ObjectInstanceHandle> object, const VariableLengthData& tag) override {
    call(partita_delete_object_instance, object, tag, nullptr, nullptr);
  }
  MessageRetractionHandle deleteObjectInstance(In<ObjectInstanceHandle> object, const VariableLengthData& tag,
                                               const LogicalTime& time) override {
    return get<MessageRetractionHandle>(partita_delete_object_instance, object, tag, time);
  }
  void localDeleteObjectInstance(In<ObjectInstanceHandle> object) override {
    call(partita_local_delete_object_instance, object);
  }
  void requestAttributeValueUpdate(In<ObjectInstanceHandle> object, const AttributeHandleSet& attributes,
                                   const VariableLengthData& tag) override {
    call(partita_request_instance_attribute_value_update, object, attributes, tag);
  }
  void requestAttributeValueUpdate(In<ObjectClassHandle> objectClass, const AttributeHandleSet& attributes,
                                   const VariableLengthData& tag) override {
    call(partita_request_class_attribute_value_update, objectClass, attributes, tag);
  }

#if PARTITA_EDITION == 2000
  void changeAttributeTransportationType(In<ObjectInstanceHandle> object,
                                         const AttributeHandleSet& attributes,
                                         Transportation transportation) override {
    call(partita_request_attribute_transportation_type_change, object, attributes, transportation);
  }
  void changeInteractionTransportationType(In<InteractionClassHandle> interactionClass,
                                           Transportation transportation) override {
    call(partita_request_interaction_transportation_type_change, interactionClass, transportation);
  }
#else
  void releaseObjectInstanceName(const std::wstring& name) override {
    call(partita_release_object_instance_name, name);
  }
  void requestAttributeTransportationTypeChange(In<ObjectInstanceHandle> object,
                                                const AttributeHandleSet& attributes,
                                                Transportation transportation) override {
    call(partita_request_attribute_transportation_type_change, object, attributes, transportation);
  }
  void queryAttributeTransportationType(In<ObjectInstanceHandle> object,
                                        In<AttributeHandle> attribute) override {
    call(partita_query_attribute_transportation_type, object, attribute);
  }
  void requestInteractionTransportationTypeChange(In<InteractionClassHandle> interactionClass,
                                                  Transportation transportation) override {
    call(partita_request_interaction_transportation_type_change, interactionClass, transportation);
  }
  void queryInteractionTransportationType(In<FederateHandle> federate,
                                          In<InteractionClassHandle> interactionClass) override {
    call(partita_query_interaction_transportation_type, federate, interactionClass);
  }
#endif
#if PARTITA_EDITION == 2010
  void reserveMultipleObjectInstanceName(const std::set<std::wstring>& names) override {
    call(partita_reserve_multiple_object_instance_names, names);
  }
  void releaseMultipleObjectInstanceName(const std::set<std::wstring>& names) override {
    call(partita_release_multiple_object_instance_names, names);
  }
#elif PARTITA_EDITION >= 2025
  void reserveMultipleObjectInstanceNames(const std::set<std::wstring>& names) override {
    call(partita_reserve_multiple_object_instance_names, names);
  }
  void releaseMultipleObjectInstanceNames(const std::set<std::wstring>& names) override {
    call(partita_release_multiple_object_instance_names, names);
  }
  void sendDirectedInteraction(In<InteractionClassHandle> interactionClass, In<ObjectInstanceHandle> object,
                               const ParameterHandleValueMap& values,
                               const VariableLengthData& tag) override {
    call(partita_send_directed_interaction, interactionClass, object, values, tag, nullptr, nullptr);
  }
  MessageRetractionHandle sendDirectedInteraction(In<InteractionClassHandle> interactionClass,
                                                  In<ObjectInstanceHandle> object,
                                                  const ParameterHandleValueMap& values,
                                                  const VariableLengthData& tag,
                                                  const LogicalTime& time) override {
    return get<MessageRetractionHandle>(partita_send_directed_interaction, interactionClass, object, values,
                                        tag, time);
  }
  void changeDefaultAttributeTransportationType(In<ObjectClassHandle> objectClass,
                                                const AttributeHandleSet& attributes,
                                                Transportation transportation) override {
    call(partita_change_default_attribute_transportation_type, objectClass, attributes, transportation);
  }
#endif
};

}  // namespace partita
