#pragma once

#include "ambassador/services/object.h"

namespace partita {

// Ownership management (clause 7).
class OwnershipServices : public ObjectServices {
 public:
  void negotiatedAttributeOwnershipDivestiture(In<ObjectInstanceHandle> object,
                                               const AttributeHandleSet& attributes,
                                               const VariableLengthData& tag) override {
    call(partita_negotiated_attribute_ownership_divestiture, object, attributes, tag);
  }
  void confirmDivestiture(In<ObjectInstanceHandle> object, const AttributeHandleSet& attributes,
                          const VariableLengthData& tag) override {
    call(partita_confirm_divestiture, object, attributes, tag);
  }
  void attributeOwnershipAcquisition(In<ObjectInstanceHandle> object, const AttributeHandleSet& attributes,
                                     const VariableLengthData& tag) override {
    call(partita_attribute_ownership_acquisition, object, attributes, tag);
  }
  void cancelNegotiatedAttributeOwnershipDivestiture(In<ObjectInstanceHandle> object,
                                                     const AttributeHandleSet& attributes) override {
    call(partita_cancel_negotiated_attribute_ownership_divestiture, object, attributes);
  }
  void cancelAttributeOwnershipAcquisition(In<ObjectInstanceHandle> object,
                                           const AttributeHandleSet& attributes) override {
    call(partita_cancel_attribute_ownership_acquisition, object, attributes);
  }
  bool isAttributeOwnedByFederate(In<ObjectInstanceHandle> object, In<AttributeHandle> attribute) override {
    return get<bool>(partita_is_attribute_owned_by_federate, object, attribute);
  }

#if PARTITA_EDITION <= 2010
  void unconditionalAttributeOwnershipDivestiture(In<ObjectInstanceHandle> object,
                                                  const AttributeHandleSet& attributes) override {
    call(partita_unconditional_attribute_ownership_divestiture, object, attributes, VariableLengthData());
  }
  void attributeOwnershipAcquisitionIfAvailable(In<ObjectInstanceHandle> object,
                                                const AttributeHandleSet& attributes) override {
    call(partita_attribute_ownership_acquisition_if_available, object, attributes, VariableLengthData());
  }
#if PARTITA_EDITION == 2010
  void attributeOwnershipReleaseDenied(In<ObjectInstanceHandle> object,
                                       const AttributeHandleSet& attributes) override {
    call(partita_attribute_ownership_release_denied, object, attributes, VariableLengthData());
  }
#endif
  void attributeOwnershipDivestitureIfWanted(In<ObjectInstanceHandle> object,
                                             const AttributeHandleSet& attributes,
                                             AttributeHandleSet& divested) override {
    divested = get<AttributeHandleSet>(partita_attribute_ownership_divestiture_if_wanted, object, attributes,
                                       VariableLengthData());
  }
  void queryAttributeOwnership(In<ObjectInstanceHandle> object, In<AttributeHandle> attribute) override {
    call(partita_query_attribute_ownership, object, AttributeHandleSet{attribute});
  }
#else
  void unconditionalAttributeOwnershipDivestiture(In<ObjectInstanceHandle> object,
                                                  const AttributeHandleSet& attributes,
                                                  const VariableLengthData& tag) override {
    call(partita_unconditional_attribute_ownership_divestiture, object, attributes, tag);
  }
  void attributeOwnershipAcquisitionIfAvailable(In<ObjectInstanceHandle> object,
                                                const AttributeHandleSet& attributes,
                                                const VariableLengthData& tag) override {
    call(partita_attribute_ownership_acquisition_if_available, object, attributes, tag);
  }
  void attributeOwnershipReleaseDenied(In<ObjectInstanceHandle> object, const AttributeHandleSet& attributes,
                                       const VariableLengthData& tag) override {
    call(partita_attribute_ownership_release_denied, object, attributes, tag);
  }
  void attributeOwnershipDivestitureIfWanted(In<ObjectInstanceHandle> object,
                                             const AttributeHandleSet& attributes,
                                             const VariableLengthData& tag,
                                             AttributeHandleSet& divested) override {
    divested =
        get<AttributeHandleSet>(partita_attribute_ownership_divestiture_if_wanted, object, attributes, tag);
  }
  void queryAttributeOwnership(In<ObjectInstanceHandle> object,
                               const AttributeHandleSet& attributes) override {
    call(partita_query_attribute_ownership, object, attributes);
  }
#endif
};

}  // namespace partita
