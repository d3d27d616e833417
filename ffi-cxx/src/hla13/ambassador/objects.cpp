// Declaration, object and ownership management (clauses 5 to 7).

#include "hla13/ambassador/session.h"

using namespace partita;

void RTI::RTIambassador::publishObjectClass(ObjectClassHandle objectClass,
                                            const AttributeHandleSet& attributes) {
  privateData->call(partita_publish_object_class_attributes, objectClass, attributes);
}

void RTI::RTIambassador::unpublishObjectClass(ObjectClassHandle objectClass) {
  privateData->call(partita_unpublish_object_class, objectClass);
}

void RTI::RTIambassador::publishInteractionClass(InteractionClassHandle interactionClass) {
  privateData->call(partita_publish_interaction_class, interactionClass);
}

void RTI::RTIambassador::unpublishInteractionClass(InteractionClassHandle interactionClass) {
  privateData->call(partita_unpublish_interaction_class, interactionClass);
}

void RTI::RTIambassador::subscribeObjectClassAttributes(ObjectClassHandle objectClass,
                                                        const AttributeHandleSet& attributes,
                                                        Boolean active) {
  privateData->call(partita_subscribe_object_class_attributes, objectClass, attributes, active, noName);
}

void RTI::RTIambassador::unsubscribeObjectClass(ObjectClassHandle objectClass) {
  privateData->call(partita_unsubscribe_object_class, objectClass);
}

void RTI::RTIambassador::subscribeInteractionClass(InteractionClassHandle interactionClass, Boolean active) {
  privateData->call(partita_subscribe_interaction_class, interactionClass, active);
}

void RTI::RTIambassador::unsubscribeInteractionClass(InteractionClassHandle interactionClass) {
  privateData->call(partita_unsubscribe_interaction_class, interactionClass);
}

RTI::ObjectHandle RTI::RTIambassador::registerObjectInstance(ObjectClassHandle objectClass,
                                                             const char* name) {
  return privateData->get(partita_register_object_instance, objectClass, name);
}

RTI::ObjectHandle RTI::RTIambassador::registerObjectInstance(ObjectClassHandle objectClass) {
  return privateData->get(partita_register_object_instance, objectClass, noName);
}

RTI::EventRetractionHandle RTI::RTIambassador::updateAttributeValues(
    ObjectHandle object, const AttributeHandleValuePairSet& attributes, const FedTime& time,
    const char* tag) {
  return privateData->send(partita_update_attribute_values, object, attributes, tagOf(tag), time);
}

void RTI::RTIambassador::updateAttributeValues(ObjectHandle object,
                                               const AttributeHandleValuePairSet& attributes,
                                               const char* tag) {
  privateData->call(partita_update_attribute_values, object, attributes, tagOf(tag), noTime, noRetraction);
}

RTI::EventRetractionHandle RTI::RTIambassador::sendInteraction(InteractionClassHandle interactionClass,
                                                               const ParameterHandleValuePairSet& parameters,
                                                               const FedTime& time, const char* tag) {
  return privateData->send(partita_send_interaction, interactionClass, parameters, tagOf(tag), time);
}

void RTI::RTIambassador::sendInteraction(InteractionClassHandle interactionClass,
                                         const ParameterHandleValuePairSet& parameters, const char* tag) {
  privateData->call(partita_send_interaction, interactionClass, parameters, tagOf(tag), noTime, noRetraction);
}

RTI::EventRetractionHandle RTI::RTIambassador::deleteObjectInstance(ObjectHandle object, const FedTime& time,
                                                                    const char* tag) {
  return privateData->send(partita_delete_object_instance, object, tagOf(tag), time);
}

void RTI::RTIambassador::deleteObjectInstance(ObjectHandle object, const char* tag) {
  privateData->call(partita_delete_object_instance, object, tagOf(tag), noTime, noRetraction);
}

void RTI::RTIambassador::localDeleteObjectInstance(ObjectHandle object) {
  privateData->call(partita_local_delete_object_instance, object);
}

void RTI::RTIambassador::changeAttributeTransportationType(ObjectHandle object,
                                                           const AttributeHandleSet& attributes,
                                                           TransportationHandle type) {
  privateData->call(partita_request_attribute_transportation_type_change, object, attributes, type);
}

void RTI::RTIambassador::changeInteractionTransportationType(InteractionClassHandle interactionClass,
                                                             TransportationHandle type) {
  privateData->call(partita_request_interaction_transportation_type_change, interactionClass, type);
}

void RTI::RTIambassador::requestObjectAttributeValueUpdate(ObjectHandle object,
                                                           const AttributeHandleSet& attributes) {
  privateData->call(partita_request_instance_attribute_value_update, object, attributes, noTag);
}

void RTI::RTIambassador::requestClassAttributeValueUpdate(ObjectClassHandle objectClass,
                                                          const AttributeHandleSet& attributes) {
  privateData->call(partita_request_class_attribute_value_update, objectClass, attributes, noTag);
}

void RTI::RTIambassador::unconditionalAttributeOwnershipDivestiture(ObjectHandle object,
                                                                    const AttributeHandleSet& attributes) {
  privateData->call(partita_unconditional_attribute_ownership_divestiture, object, attributes, noTag);
}

void RTI::RTIambassador::negotiatedAttributeOwnershipDivestiture(ObjectHandle object,
                                                                 const AttributeHandleSet& attributes,
                                                                 const char* tag) {
  privateData->call(partita_negotiated_attribute_ownership_divestiture, object, attributes, tagOf(tag));
}

void RTI::RTIambassador::attributeOwnershipAcquisition(ObjectHandle object,
                                                       const AttributeHandleSet& attributes,
                                                       const char* tag) {
  privateData->call(partita_attribute_ownership_acquisition, object, attributes, tagOf(tag));
}

void RTI::RTIambassador::attributeOwnershipAcquisitionIfAvailable(ObjectHandle object,
                                                                  const AttributeHandleSet& attributes) {
  privateData->call(partita_attribute_ownership_acquisition_if_available, object, attributes, noTag);
}

RTI::AttributeHandleSet* RTI::RTIambassador::attributeOwnershipReleaseResponse(
    ObjectHandle object, const AttributeHandleSet& attributes) {
  const auto released =
      privateData->get(partita_attribute_ownership_divestiture_if_wanted, object, attributes, noTag);
  const Session::Given<partita_attribute_handle> given(released.items);
  return new AttributeSet(released);
}

void RTI::RTIambassador::cancelNegotiatedAttributeOwnershipDivestiture(ObjectHandle object,
                                                                       const AttributeHandleSet& attributes) {
  privateData->call(partita_cancel_negotiated_attribute_ownership_divestiture, object, attributes);
}

void RTI::RTIambassador::cancelAttributeOwnershipAcquisition(ObjectHandle object,
                                                             const AttributeHandleSet& attributes) {
  privateData->call(partita_cancel_attribute_ownership_acquisition, object, attributes);
}

void RTI::RTIambassador::queryAttributeOwnership(ObjectHandle object, AttributeHandle attribute) {
  const partita_attribute_handle handle = toHandle(attribute);
  privateData->call(partita_query_attribute_ownership, object, partita_attribute_set{&handle, 1});
}

RTI::Boolean RTI::RTIambassador::isAttributeOwnedByFederate(ObjectHandle object, AttributeHandle attribute) {
  return toBoolean(privateData->get(partita_is_attribute_owned_by_federate, object, attribute));
}
