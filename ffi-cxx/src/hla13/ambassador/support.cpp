// Support services (clause 10).

#include "hla13/ambassador/session.h"

using namespace partita;

RTI::ObjectClassHandle RTI::RTIambassador::getObjectClassHandle(const char* name) {
  return privateData->get(partita_get_object_class_handle, orEmpty(name));
}

char* RTI::RTIambassador::getObjectClassName(ObjectClassHandle handle) {
  return privateData->getName(partita_get_object_class_name, handle);
}

RTI::AttributeHandle RTI::RTIambassador::getAttributeHandle(const char* name, ObjectClassHandle objectClass) {
  return privateData->get(partita_get_attribute_handle, objectClass, orEmpty(name));
}

char* RTI::RTIambassador::getAttributeName(AttributeHandle handle, ObjectClassHandle objectClass) {
  return privateData->getName(partita_get_attribute_name, objectClass, handle);
}

RTI::InteractionClassHandle RTI::RTIambassador::getInteractionClassHandle(const char* name) {
  return privateData->get(partita_get_interaction_class_handle, orEmpty(name));
}

char* RTI::RTIambassador::getInteractionClassName(InteractionClassHandle handle) {
  return privateData->getName(partita_get_interaction_class_name, handle);
}

RTI::ParameterHandle RTI::RTIambassador::getParameterHandle(const char* name,
                                                            InteractionClassHandle interactionClass) {
  return privateData->get(partita_get_parameter_handle, interactionClass, orEmpty(name));
}

char* RTI::RTIambassador::getParameterName(ParameterHandle handle, InteractionClassHandle interactionClass) {
  return privateData->getName(partita_get_parameter_name, interactionClass, handle);
}

RTI::ObjectHandle RTI::RTIambassador::getObjectInstanceHandle(const char* name) {
  return privateData->get(partita_get_object_instance_handle, orEmpty(name));
}

char* RTI::RTIambassador::getObjectInstanceName(ObjectHandle handle) {
  return privateData->getName(partita_get_object_instance_name, handle);
}

RTI::SpaceHandle RTI::RTIambassador::getRoutingSpaceHandle(const char* name) {
  return static_cast<SpaceHandle>(privateData->get(partita_get_routing_space_handle, orEmpty(name)));
}

char* RTI::RTIambassador::getRoutingSpaceName(SpaceHandle handle) {
  return privateData->getName(partita_get_routing_space_name, handle);
}

RTI::DimensionHandle RTI::RTIambassador::getDimensionHandle(const char* name, SpaceHandle space) {
  return privateData->get(partita_get_space_dimension_handle, space, orEmpty(name));
}

char* RTI::RTIambassador::getDimensionName(DimensionHandle handle, SpaceHandle space) {
  return privateData->getName(partita_get_space_dimension_name, space, handle);
}

RTI::SpaceHandle RTI::RTIambassador::getAttributeRoutingSpaceHandle(AttributeHandle handle,
                                                                    ObjectClassHandle objectClass) {
  return static_cast<SpaceHandle>(
      privateData->get(partita_get_attribute_routing_space_handle, objectClass, handle));
}

RTI::ObjectClassHandle RTI::RTIambassador::getObjectClass(ObjectHandle object) {
  return privateData->get(partita_get_known_object_class_handle, object);
}

RTI::SpaceHandle RTI::RTIambassador::getInteractionRoutingSpaceHandle(InteractionClassHandle handle) {
  return static_cast<SpaceHandle>(privateData->get(partita_get_interaction_routing_space_handle, handle));
}

RTI::TransportationHandle RTI::RTIambassador::getTransportationHandle(const char* name) {
  return privateData->get(partita_get_transportation_type_handle, orEmpty(name));
}

char* RTI::RTIambassador::getTransportationName(TransportationHandle handle) {
  return privateData->getName(partita_get_transportation_type_name, handle);
}

RTI::OrderingHandle RTI::RTIambassador::getOrderingHandle(const char* name) {
  return privateData->get(partita_get_order_type, orEmpty(name));
}

char* RTI::RTIambassador::getOrderingName(OrderingHandle handle) {
  return privateData->getName(partita_get_order_name, handle);
}

void RTI::RTIambassador::enableClassRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY, true);
}

void RTI::RTIambassador::disableClassRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY, false);
}

void RTI::RTIambassador::enableAttributeRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY, true);
}

void RTI::RTIambassador::disableAttributeRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY, false);
}

void RTI::RTIambassador::enableAttributeScopeAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, true);
}

void RTI::RTIambassador::disableAttributeScopeAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, false);
}

void RTI::RTIambassador::enableInteractionRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY, true);
}

void RTI::RTIambassador::disableInteractionRelevanceAdvisorySwitch() {
  privateData->call(partita_set_switch, PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY, false);
}
