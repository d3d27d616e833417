// The table of callbacks, and the choice among the FederateAmbassador's overloads.

#include "ambassador/listener.h"

#include <exception>
#include <optional>

namespace partita {
namespace {

using Federate = FederateAmbassador;

void reportException() noexcept {
  try {
    try {
      throw;
    } catch (const Exception& exception) {
      partita_fail_callback(toUtf8(exception.what()).c_str());
    }
  } catch (const std::exception& exception) {
    partita_fail_callback(exception.what());
  } catch (...) {
    partita_fail_callback(nullptr);
  }
}

// An entry of the table. An exception must not unwind into the C API, which reports the failure instead.
template <auto deliver, class... From>
void guarded(void* context, From... from) {
  Listener& listener = *static_cast<Listener*>(context);
  try {
    if constexpr (std::is_member_function_pointer_v<decltype(deliver)>) {
      listener.invoke(deliver, from...);
    } else {
      deliver(listener, from...);
    }
  } catch (...) {
    reportException();
  }
}

void initiateSave(Listener& listener, const char* label, const partita_time* time) {
  if (time == nullptr) {
    listener.federate().initiateFederateSave(fromUtf8(label));
  } else {
    listener.federate().initiateFederateSave(fromUtf8(label), listener.as<LogicalTime>(time));
  }
}

void discover(Listener& listener, partita_object_instance_handle object,
              partita_object_class_handle objectClass, const char* name,
              [[maybe_unused]] partita_federate_handle producer) {
  const auto deliver = [&](const auto&... optional) {
    listener.federate().discoverObjectInstance(fromC<ObjectInstanceHandle>(object),
                                               fromC<ObjectClassHandle>(objectClass), fromUtf8(name),
                                               optional...);
  };
#if PARTITA_EDITION == 2000
  deliver();
#elif PARTITA_EDITION == 2010
  producer == 0 ? deliver() : deliver(fromC<FederateHandle>(producer));
#else
  deliver(fromC<FederateHandle>(producer));
#endif
}

void turnUpdatesOn(Listener& listener, partita_object_instance_handle object,
                   partita_attribute_set attributes, [[maybe_unused]] const char* updateRate) {
  const auto instance = fromC<ObjectInstanceHandle>(object);
  const auto set = fromC<AttributeHandleSet>(attributes);
#if PARTITA_EDITION >= 2010
  if (updateRate != nullptr) {
    return listener.federate().turnUpdatesOnForObjectInstance(instance, set, fromUtf8(updateRate));
  }
#endif
  listener.federate().turnUpdatesOnForObjectInstance(instance, set);
}

#if PARTITA_EDITION <= 2010

// Calls `deliver` with those arguments about time that the message has.
template <class Deliver>
void withTime(Listener& listener, const partita_receipt& receipt, Deliver deliver) {
  if (receipt.time == nullptr) {
    return deliver();
  }
  const auto& time = listener.as<LogicalTime>(receipt.time);
  const auto order = fromC<OrderType>(receipt.received_order);
  if (receipt.retraction == 0) {
    deliver(time, order);
  } else {
    deliver(time, order, fromC<MessageRetractionHandle>(receipt.retraction));
  }
}

#if PARTITA_EDITION == 2000

// Calls `deliver` with the arguments about time, and then the regions if they are conveyed.
template <class Info, class Deliver>
void withReceipt(Listener& listener, const partita_receipt& receipt, Deliver deliver) {
  withTime(listener, receipt, [&](const auto&... timing) {
    if constexpr (std::is_same_v<Info, RegionHandleSet>) {
      if (receipt.regions != nullptr) {
        return deliver(timing..., fromC<RegionHandleSet>(*receipt.regions));
      }
    }
    deliver(timing...);
  });
}

using SupplementalReflectInfo = RegionHandleSet;
using SupplementalReceiveInfo = RegionHandleSet;
using SupplementalRemoveInfo = void;

void synchronized(Listener& listener, const char* label, partita_federate_set /*failed*/) {
  listener.federate().federationSynchronized(fromUtf8(label));
}

void initiateRestore(Listener& listener, const char* label, const char* /*name*/,
                     partita_federate_handle federate) {
  listener.federate().initiateFederateRestore(fromUtf8(label), fromC<FederateHandle>(federate));
}

#else

template <class Info>
Info supplement(const partita_receipt& receipt) {
  Info info;
  info.hasProducingFederate = receipt.producer != 0;
  setNumber(info.producingFederate, receipt.producer);
  if constexpr (!std::is_same_v<Info, SupplementalRemoveInfo>) {
    if (receipt.regions != nullptr) {
      info.hasSentRegions = true;
      info.sentRegions = fromC<RegionHandleSet>(*receipt.regions);
    }
  }
  return info;
}

// Calls `deliver` with the arguments about time, and then the supplemental information.
template <class Info, class Deliver>
void withReceipt(Listener& listener, const partita_receipt& receipt, Deliver deliver) {
  withTime(listener, receipt, [&](const auto&... timing) { deliver(timing..., supplement<Info>(receipt)); });
}

#endif

void reflect(Listener& listener, partita_object_instance_handle object, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  withReceipt<SupplementalReflectInfo>(listener, *receipt, [&](const auto&... rest) {
    listener.federate().reflectAttributeValues(
        fromC<ObjectInstanceHandle>(object), listener.as<AttributeHandleValueMap>(values), borrowed(tag),
        fromC<OrderType>(receipt->sent_order), fromC<TransportationType>(receipt->transportation), rest...);
  });
}

void receive(Listener& listener, partita_interaction_class_handle interactionClass, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  withReceipt<SupplementalReceiveInfo>(listener, *receipt, [&](const auto&... rest) {
    listener.federate().receiveInteraction(fromC<InteractionClassHandle>(interactionClass),
                                           listener.as<ParameterHandleValueMap>(values), borrowed(tag),
                                           fromC<OrderType>(receipt->sent_order),
                                           fromC<TransportationType>(receipt->transportation), rest...);
  });
}

void removeObject(Listener& listener, partita_object_instance_handle object, partita_bytes tag,
                  const partita_receipt* receipt) {
  withReceipt<SupplementalRemoveInfo>(listener, *receipt, [&](const auto&... rest) {
    listener.federate().removeObjectInstance(fromC<ObjectInstanceHandle>(object), borrowed(tag),
                                             fromC<OrderType>(receipt->sent_order), rest...);
  });
}

template <auto method>
void withoutTag(void* context, partita_object_instance_handle object, partita_attribute_set attributes,
                partita_bytes /*tag*/) {
  guarded<method>(context, object, attributes);
}

// In this edition the set has one attribute.
template <auto method, class... Owner>
void forEachAttribute(void* context, partita_object_instance_handle object, partita_attribute_set attributes,
                      Owner... owner) {
  for (std::size_t index = 0; index < attributes.count; ++index) {
    guarded<method>(context, object, attributes.items[index], owner...);
  }
}

#else

// Calls `deliver` with the arguments about time, if the message has a timestamp.
template <class Deliver>
void withTime(Listener& listener, const partita_receipt& receipt, Deliver deliver) {
  if (receipt.time == nullptr) {
    return deliver();
  }
  const auto retraction = fromC<MessageRetractionHandle>(receipt.retraction);
  deliver(listener.as<LogicalTime>(receipt.time), fromC<OrderType>(receipt.sent_order),
          fromC<OrderType>(receipt.received_order), receipt.retraction != 0 ? &retraction : nullptr);
}

class SentRegions {
 public:
  explicit SentRegions(const partita_receipt& receipt) {
    if (receipt.regions != nullptr) {
      _regions = fromC<RegionHandleSet>(*receipt.regions);
    }
  }

  operator const RegionHandleSet*() const { return _regions ? &*_regions : nullptr; }

 private:
  std::optional<RegionHandleSet> _regions;
};

void reflect(Listener& listener, partita_object_instance_handle object, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  withTime(listener, *receipt, [&](const auto&... timing) {
    listener.federate().reflectAttributeValues(
        fromC<ObjectInstanceHandle>(object), listener.as<AttributeHandleValueMap>(values), borrowed(tag),
        fromC<TransportationTypeHandle>(receipt->transportation), fromC<FederateHandle>(receipt->producer),
        SentRegions(*receipt), timing...);
  });
}

void receive(Listener& listener, partita_interaction_class_handle interactionClass, partita_values values,
             partita_bytes tag, const partita_receipt* receipt) {
  withTime(listener, *receipt, [&](const auto&... timing) {
    listener.federate().receiveInteraction(
        fromC<InteractionClassHandle>(interactionClass), listener.as<ParameterHandleValueMap>(values),
        borrowed(tag), fromC<TransportationTypeHandle>(receipt->transportation),
        fromC<FederateHandle>(receipt->producer), SentRegions(*receipt), timing...);
  });
}

void receiveDirected(Listener& listener, partita_interaction_class_handle interactionClass,
                     partita_object_instance_handle object, partita_values values, partita_bytes tag,
                     const partita_receipt* receipt) {
  withTime(listener, *receipt, [&](const auto&... timing) {
    listener.federate().receiveDirectedInteraction(
        fromC<InteractionClassHandle>(interactionClass), fromC<ObjectInstanceHandle>(object),
        listener.as<ParameterHandleValueMap>(values), borrowed(tag),
        fromC<TransportationTypeHandle>(receipt->transportation), fromC<FederateHandle>(receipt->producer),
        timing...);
  });
}

void removeObject(Listener& listener, partita_object_instance_handle object, partita_bytes tag,
                  const partita_receipt* receipt) {
  withTime(listener, *receipt, [&](const auto&... timing) {
    listener.federate().removeObjectInstance(fromC<ObjectInstanceHandle>(object), borrowed(tag),
                                             fromC<FederateHandle>(receipt->producer), timing...);
  });
}

#endif

constexpr partita_callbacks makeTable() {
  partita_callbacks table{};
  table.size = sizeof table;
  table.release = [](void* context) { delete static_cast<Listener*>(context); };
  table.synchronization_point_registration_succeeded =
      guarded<&Federate::synchronizationPointRegistrationSucceeded>;
  table.synchronization_point_registration_failed =
      guarded<&Federate::synchronizationPointRegistrationFailed>;
  table.announce_synchronization_point = guarded<&Federate::announceSynchronizationPoint>;
  table.initiate_federate_save = guarded<initiateSave>;
  table.federation_saved = guarded<&Federate::federationSaved>;
  table.federation_not_saved = guarded<&Federate::federationNotSaved>;
  table.federation_save_status_response = guarded<&Federate::federationSaveStatusResponse>;
  table.request_federation_restore_succeeded = guarded<&Federate::requestFederationRestoreSucceeded>;
  table.request_federation_restore_failed = guarded<&Federate::requestFederationRestoreFailed>;
  table.federation_restore_begun = guarded<&Federate::federationRestoreBegun>;
  table.federation_restored = guarded<&Federate::federationRestored>;
  table.federation_not_restored = guarded<&Federate::federationNotRestored>;
  table.federation_restore_status_response = guarded<&Federate::federationRestoreStatusResponse>;
  table.start_registration_for_object_class = guarded<&Federate::startRegistrationForObjectClass>;
  table.stop_registration_for_object_class = guarded<&Federate::stopRegistrationForObjectClass>;
  table.turn_interactions_on = guarded<&Federate::turnInteractionsOn>;
  table.turn_interactions_off = guarded<&Federate::turnInteractionsOff>;
  table.object_instance_name_reservation_succeeded =
      guarded<&Federate::objectInstanceNameReservationSucceeded>;
  table.object_instance_name_reservation_failed = guarded<&Federate::objectInstanceNameReservationFailed>;
  table.discover_object_instance = guarded<discover>;
  table.reflect_attribute_values = guarded<reflect>;
  table.receive_interaction = guarded<receive>;
  table.remove_object_instance = guarded<removeObject>;
  table.attributes_in_scope = guarded<&Federate::attributesInScope>;
  table.attributes_out_of_scope = guarded<&Federate::attributesOutOfScope>;
  table.provide_attribute_value_update = guarded<&Federate::provideAttributeValueUpdate>;
  table.turn_updates_on_for_object_instance = guarded<turnUpdatesOn>;
  table.turn_updates_off_for_object_instance = guarded<&Federate::turnUpdatesOffForObjectInstance>;
  table.request_attribute_ownership_assumption = guarded<&Federate::requestAttributeOwnershipAssumption>;
  table.attribute_ownership_acquisition_notification =
      guarded<&Federate::attributeOwnershipAcquisitionNotification>;
  table.request_attribute_ownership_release = guarded<&Federate::requestAttributeOwnershipRelease>;
  table.confirm_attribute_ownership_acquisition_cancellation =
      guarded<&Federate::confirmAttributeOwnershipAcquisitionCancellation>;
  table.time_regulation_enabled = guarded<&Federate::timeRegulationEnabled>;
  table.time_constrained_enabled = guarded<&Federate::timeConstrainedEnabled>;
  table.time_advance_grant = guarded<&Federate::timeAdvanceGrant>;
  table.request_retraction = guarded<&Federate::requestRetraction>;
#if PARTITA_EDITION == 2000
  table.federation_synchronized = guarded<synchronized>;
  table.initiate_federate_restore = guarded<initiateRestore>;
#else
  table.connection_lost = guarded<&Federate::connectionLost>;
  table.report_federation_executions = guarded<&Federate::reportFederationExecutions>;
  table.federation_synchronized = guarded<&Federate::federationSynchronized>;
  table.initiate_federate_restore = guarded<&Federate::initiateFederateRestore>;
  table.multiple_object_instance_name_reservation_succeeded =
      guarded<&Federate::multipleObjectInstanceNameReservationSucceeded>;
  table.multiple_object_instance_name_reservation_failed =
      guarded<&Federate::multipleObjectInstanceNameReservationFailed>;
  table.confirm_attribute_transportation_type_change =
      guarded<&Federate::confirmAttributeTransportationTypeChange>;
  table.report_attribute_transportation_type = guarded<&Federate::reportAttributeTransportationType>;
  table.confirm_interaction_transportation_type_change =
      guarded<&Federate::confirmInteractionTransportationTypeChange>;
  table.report_interaction_transportation_type = guarded<&Federate::reportInteractionTransportationType>;
#endif
#if PARTITA_EDITION <= 2010
  table.request_divestiture_confirmation = withoutTag<&Federate::requestDivestitureConfirmation>;
  table.attribute_ownership_unavailable = withoutTag<&Federate::attributeOwnershipUnavailable>;
  table.inform_attribute_ownership = forEachAttribute<&Federate::informAttributeOwnership>;
  table.attribute_is_not_owned = forEachAttribute<&Federate::attributeIsNotOwned>;
  table.attribute_is_owned_by_rti = forEachAttribute<&Federate::attributeIsOwnedByRTI>;
#else
  table.report_federation_execution_members = guarded<&Federate::reportFederationExecutionMembers>;
  table.report_federation_execution_does_not_exist =
      guarded<&Federate::reportFederationExecutionDoesNotExist>;
  table.federate_resigned = guarded<&Federate::federateResigned>;
  table.flush_queue_grant = guarded<&Federate::flushQueueGrant>;
  table.receive_directed_interaction = guarded<receiveDirected>;
  table.request_divestiture_confirmation = guarded<&Federate::requestDivestitureConfirmation>;
  table.attribute_ownership_unavailable = guarded<&Federate::attributeOwnershipUnavailable>;
  table.inform_attribute_ownership = guarded<&Federate::informAttributeOwnership>;
  table.attribute_is_not_owned = guarded<&Federate::attributeIsNotOwned>;
  table.attribute_is_owned_by_rti = guarded<&Federate::attributeIsOwnedByRTI>;
#endif
  return table;
}

}  // namespace

const partita_callbacks& Listener::callbacks() {
  static constexpr partita_callbacks table = makeTable();
  return table;
}

}  // namespace partita
