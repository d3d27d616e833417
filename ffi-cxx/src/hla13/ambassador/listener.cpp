// The table of callbacks.

#include "hla13/ambassador/listener.h"

#include <exception>
#include <tuple>
#include <utility>

#include "hla13/ambassador/arguments.h"

namespace partita {
namespace {

using Federate = RTI::FederateAmbassador;

// With its other exceptions a federate declines a callback, as the API invites it to, and carries on.
void reportException() noexcept {
  try {
    throw;
  } catch (const RTI::FederateInternalError& exception) {
    partita_fail_callback(exception._reason);
  } catch (const RTI::RTIinternalError& exception) {
    partita_fail_callback(exception._reason);
  } catch (const RTI::Exception&) {
  } catch (const std::exception& exception) {
    partita_fail_callback(exception.what());
  } catch (...) {
    partita_fail_callback(nullptr);
  }
}

struct DecodedTime {
  operator const RTI::FedTime&() const { return *time; }
  std::unique_ptr<RTI::FedTime> time;
};

auto fromC(partita_attribute_set set) { return AttributeSet(set); }
auto fromC(partita_bytes tag) { return TagText(tag); }
auto fromC(const partita_time* time) { return DecodedTime{decodeTime(*time)}; }
auto fromC(partita_message_retraction_handle handle) { return retractionOf(handle); }
auto fromC(std::uint32_t handle) { return handle; }
auto fromC(const char* text) { return text; }

// Calls a method with the first of the C API's arguments. HLA 1.3 lacks the others.
template <class... Parameters, class... From, std::size_t... index>
void invoke(Federate& federate, void (Federate::*method)(Parameters...), const std::tuple<From...>& from,
            std::index_sequence<index...>) {
  (federate.*method)(fromC(std::get<index>(from))...);
}

template <class... Parameters, class... From>
void invoke(Listener& listener, void (Federate::*method)(Parameters...), From... from) {
  invoke(*listener.federate, method, std::tuple(from...), std::index_sequence_for<Parameters...>());
}

template <class... From>
void invoke(Listener& listener, void (*deliver)(Listener&, From...), From... from) {
  deliver(listener, from...);
}

// An entry of the table. An exception must not unwind into the C API.
template <auto deliver, class... From>
void guarded(void* context, From... from) {
  try {
    invoke(*static_cast<Listener*>(context), deliver, from...);
  } catch (...) {
    reportException();
  }
}

void restoreFailed(Listener& listener, const char* label) {
  listener.federate.load()->requestFederationRestoreFailed(
      label, "no save has this label and suits the joined federates; the server's log has the cause");
}

void initiateRestore(Listener& listener, const char* label, const char*, partita_federate_handle handle) {
  listener.federate.load()->initiateFederateRestore(label, handle);
}

// Calls the overload with a time, or the one without.
template <class Deliver>
void deliverMessage(partita_bytes tag, const partita_receipt& receipt, Deliver deliver) {
  const TagText text(tag);
  if (receipt.time == nullptr) {
    deliver(text.data());
  } else {
    deliver(*decodeTime(*receipt.time), text.data(), retractionOf(receipt.retraction));
  }
}

void reflect(Listener& listener, partita_object_instance_handle object, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  deliverMessage(tag, *receipt, [&](const auto&... rest) {
    listener.federate.load()->reflectAttributeValues(object, listener.attributes.borrow(values, *receipt),
                                                     rest...);
  });
}

void receive(Listener& listener, partita_interaction_class_handle interactionClass, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  deliverMessage(tag, *receipt, [&](const auto&... rest) {
    listener.federate.load()->receiveInteraction(interactionClass,
                                                 listener.parameters.borrow(values, *receipt), rest...);
  });
}

void removeObject(Listener& listener, partita_object_instance_handle object, partita_bytes tag,
                  const partita_receipt* receipt) {
  deliverMessage(tag, *receipt, [&](const auto&... rest) {
    listener.federate.load()->removeObjectInstance(object, rest...);
  });
}

// Before HLA 4, these reports name one attribute.
void reportOwner(Listener& listener, partita_object_instance_handle object, partita_attribute_set attributes,
                 partita_federate_handle owner) {
  listener.federate.load()->informAttributeOwnership(object, *attributes.items, owner);
}

template <auto method>
void reportNoOwner(Listener& listener, partita_object_instance_handle object,
                   partita_attribute_set attributes) {
  (listener.federate.load()->*method)(object, *attributes.items);
}

partita_callbacks makeTable() {
  partita_callbacks table{};
  table.size = sizeof table;
  table.release = [](void* context) { delete static_cast<Listener*>(context); };
  table.synchronization_point_registration_succeeded =
      guarded<&Federate::synchronizationPointRegistrationSucceeded>;
  table.synchronization_point_registration_failed =
      guarded<&Federate::synchronizationPointRegistrationFailed>;
  table.announce_synchronization_point = guarded<&Federate::announceSynchronizationPoint>;
  table.federation_synchronized = guarded<&Federate::federationSynchronized>;
  table.initiate_federate_save = guarded<&Federate::initiateFederateSave>;
  table.federation_saved = guarded<&Federate::federationSaved>;
  table.federation_not_saved = guarded<&Federate::federationNotSaved>;
  table.request_federation_restore_succeeded = guarded<&Federate::requestFederationRestoreSucceeded>;
  table.request_federation_restore_failed = guarded<restoreFailed>;
  table.federation_restore_begun = guarded<&Federate::federationRestoreBegun>;
  table.initiate_federate_restore = guarded<initiateRestore>;
  table.federation_restored = guarded<&Federate::federationRestored>;
  table.federation_not_restored = guarded<&Federate::federationNotRestored>;
  table.start_registration_for_object_class = guarded<&Federate::startRegistrationForObjectClass>;
  table.stop_registration_for_object_class = guarded<&Federate::stopRegistrationForObjectClass>;
  table.turn_interactions_on = guarded<&Federate::turnInteractionsOn>;
  table.turn_interactions_off = guarded<&Federate::turnInteractionsOff>;
  table.discover_object_instance = guarded<&Federate::discoverObjectInstance>;
  table.reflect_attribute_values = guarded<reflect>;
  table.receive_interaction = guarded<receive>;
  table.remove_object_instance = guarded<removeObject>;
  table.attributes_in_scope = guarded<&Federate::attributesInScope>;
  table.attributes_out_of_scope = guarded<&Federate::attributesOutOfScope>;
  table.provide_attribute_value_update = guarded<&Federate::provideAttributeValueUpdate>;
  table.turn_updates_on_for_object_instance = guarded<&Federate::turnUpdatesOnForObjectInstance>;
  table.turn_updates_off_for_object_instance = guarded<&Federate::turnUpdatesOffForObjectInstance>;
  table.request_attribute_ownership_assumption = guarded<&Federate::requestAttributeOwnershipAssumption>;
  table.request_divestiture_confirmation = guarded<&Federate::attributeOwnershipDivestitureNotification>;
  table.attribute_ownership_acquisition_notification =
      guarded<&Federate::attributeOwnershipAcquisitionNotification>;
  table.attribute_ownership_unavailable = guarded<&Federate::attributeOwnershipUnavailable>;
  table.request_attribute_ownership_release = guarded<&Federate::requestAttributeOwnershipRelease>;
  table.confirm_attribute_ownership_acquisition_cancellation =
      guarded<&Federate::confirmAttributeOwnershipAcquisitionCancellation>;
  table.inform_attribute_ownership = guarded<reportOwner>;
  table.attribute_is_not_owned = guarded<reportNoOwner<&Federate::attributeIsNotOwned>>;
  table.attribute_is_owned_by_rti = guarded<reportNoOwner<&Federate::attributeOwnedByRTI>>;
  table.time_regulation_enabled = guarded<&Federate::timeRegulationEnabled>;
  table.time_constrained_enabled = guarded<&Federate::timeConstrainedEnabled>;
  table.time_advance_grant = guarded<&Federate::timeAdvanceGrant>;
  table.request_retraction = guarded<&Federate::requestRetraction>;
  return table;
}

}  // namespace

const partita_callbacks& Listener::callbacks() {
  static const partita_callbacks table = makeTable();
  return table;
}

}  // namespace partita
