#pragma once

#include "ambassador/services/federation.h"

namespace partita {

// Declaration management (clause 5).
class DeclarationServices : public FederationServices {
 public:
  void publishObjectClassAttributes(In<ObjectClassHandle> objectClass,
                                    const AttributeHandleSet& attributes) override {
    call(partita_publish_object_class_attributes, objectClass, attributes);
  }
  void unpublishObjectClass(In<ObjectClassHandle> objectClass) override {
    call(partita_unpublish_object_class, objectClass);
  }
  void unpublishObjectClassAttributes(In<ObjectClassHandle> objectClass,
                                      const AttributeHandleSet& attributes) override {
    call(partita_unpublish_object_class_attributes, objectClass, attributes);
  }
  void publishInteractionClass(In<InteractionClassHandle> interactionClass) override {
    call(partita_publish_interaction_class, interactionClass);
  }
  void unpublishInteractionClass(In<InteractionClassHandle> interactionClass) override {
    call(partita_unpublish_interaction_class, interactionClass);
  }
  void unsubscribeObjectClass(In<ObjectClassHandle> objectClass) override {
    call(partita_unsubscribe_object_class, objectClass);
  }
  void unsubscribeObjectClassAttributes(In<ObjectClassHandle> objectClass,
                                        const AttributeHandleSet& attributes) override {
    call(partita_unsubscribe_object_class_attributes, objectClass, attributes);
  }
  void subscribeInteractionClass(In<InteractionClassHandle> interactionClass, bool active) override {
    call(partita_subscribe_interaction_class, interactionClass, active);
  }
  void unsubscribeInteractionClass(In<InteractionClassHandle> interactionClass) override {
    call(partita_unsubscribe_interaction_class, interactionClass);
  }

#if PARTITA_EDITION == 2000
  void subscribeObjectClassAttributes(In<ObjectClassHandle> objectClass, const AttributeHandleSet& attributes,
                                      bool active) override {
    call(partita_subscribe_object_class_attributes, objectClass, attributes, active, nullptr);
  }
#else
  void subscribeObjectClassAttributes(In<ObjectClassHandle> objectClass, const AttributeHandleSet& attributes,
                                      bool active, const std::wstring& updateRate) override {
    call(partita_subscribe_object_class_attributes, objectClass, attributes, active, updateRate);
  }
#endif
#if PARTITA_EDITION >= 2025
  void publishObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass,
                                              const InteractionClassHandleSet& interactions) override {
    call(partita_publish_object_class_directed_interactions, objectClass, interactions);
  }
  void unpublishObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass) override {
    call(partita_unpublish_object_class_directed_interactions, objectClass, nullptr);
  }
  void unpublishObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass,
                                                const InteractionClassHandleSet& interactions) override {
    callWithSet(partita_unpublish_object_class_directed_interactions, objectClass, interactions);
  }
  void subscribeObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass,
                                                const InteractionClassHandleSet& interactions,
                                                bool universally) override {
    call(partita_subscribe_object_class_directed_interactions, objectClass, interactions, universally);
  }
  void unsubscribeObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass) override {
    call(partita_unsubscribe_object_class_directed_interactions, objectClass, nullptr);
  }
  void unsubscribeObjectClassDirectedInteractions(In<ObjectClassHandle> objectClass,
                                                  const InteractionClassHandleSet& interactions) override {
    callWithSet(partita_unsubscribe_object_class_directed_interactions, objectClass, interactions);
  }

 private:
  template <class Service>
  void callWithSet(Service service, const ObjectClassHandle& objectClass,
                   const InteractionClassHandleSet& interactions) {
    const auto numbers = toC(interactions);
    const partita_interaction_class_set set = numbers;
    call(service, objectClass, &set);
  }
#endif
};

}  // namespace partita
