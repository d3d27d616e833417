// Reports each callback to the runner. What HLA 1.3 does not convey gets its most usual value.

#pragma once

#include <atomic>
#include <cstring>

#include "values.h"

namespace conformance {

#define CALLBACK(method, parameters, Name, ...) \
  void method parameters noexcept override { report(#Name, {__VA_ARGS__}); }
#define F(name) field(#name, json(name))
#define TAG field("tag", bytes(tag, std::strlen(tag)))
#define NO_TAG field("tag", "[]")
#define ABOUT F(object), F(attributes)
#define ONE F(object), field("attributes", "[" + json(attribute) + "]")

// clang-format off
class Reporter : public RTI::FederateAmbassador {
 public:
  explicit Reporter(const Listener& listener) : _listener(listener) {}
  ~Reporter() noexcept override = default;

  // The type that it gave, which the scenario takes as its name.
  std::string joinedAs;
  std::atomic<std::size_t> invoked{0};

 private:
  using Text = const char*;
  using Time = const RTI::FedTime&;
  using Handle = RTI::Handle;
  using Attributes = const RTI::AttributeHandleSet&;
  using AttributeValues = const RTI::AttributeHandleValuePairSet&;
  using ParameterValues = const RTI::ParameterHandleValuePairSet&;
  using Retraction = RTI::EventRetractionHandle;

  CALLBACK(synchronizationPointRegistrationSucceeded, (Text label), SynchronizationPointRegistrationSucceeded, F(label))
  CALLBACK(synchronizationPointRegistrationFailed, (Text label), SynchronizationPointRegistrationFailed,
           F(label), field("reason", json("LabelNotUnique")))
  CALLBACK(announceSynchronizationPoint, (Text label, Text tag), AnnounceSynchronizationPoint, F(label), TAG)
  CALLBACK(federationSynchronized, (Text label), FederationSynchronized, F(label), field("failed", "[]"))
  CALLBACK(initiateFederateSave, (Text label), InitiateFederateSave, F(label))
  CALLBACK(federationSaved, (), FederationSaved, )
  CALLBACK(federationNotSaved, (), FederationNotSaved, field("reason", json("FederateReportedFailure")))
  CALLBACK(requestFederationRestoreSucceeded, (Text label), RequestFederationRestoreSucceeded, F(label))
  CALLBACK(requestFederationRestoreFailed, (Text label, Text), RequestFederationRestoreFailed, F(label))
  CALLBACK(federationRestoreBegun, (), FederationRestoreBegun, )
  CALLBACK(initiateFederateRestore, (Text label, Handle federate), InitiateFederateRestore,
           F(label), field("name", json(joinedAs.c_str())), F(federate))
  CALLBACK(federationRestored, (), FederationRestored, )
  CALLBACK(federationNotRestored, (), FederationNotRestored, field("reason", json("FederateReportedFailure")))

  CALLBACK(startRegistrationForObjectClass, (Handle type), StartRegistrationForObjectClass, classOf(type))
  CALLBACK(stopRegistrationForObjectClass, (Handle type), StopRegistrationForObjectClass, classOf(type))
  CALLBACK(turnInteractionsOn, (Handle type), TurnInteractionsOn, classOf(type))
  CALLBACK(turnInteractionsOff, (Handle type), TurnInteractionsOff, classOf(type))

  CALLBACK(discoverObjectInstance, (Handle object, Handle type, Text name), DiscoverObjectInstance,
           F(object), classOf(type), F(name))
  CALLBACK(reflectAttributeValues, (Handle object, AttributeValues values, Text tag), ReflectAttributeValues,
           F(object), valuesOf(values), TAG, receipt(values.getTransportType(0)))
  CALLBACK(reflectAttributeValues, (Handle object, AttributeValues values, Time time, Text tag, Retraction retraction),
           ReflectAttributeValues, F(object), valuesOf(values), TAG,
           receipt(values.getTransportType(0), {F(time), F(retraction)}))
  CALLBACK(receiveInteraction, (Handle type, ParameterValues values, Text tag), ReceiveInteraction,
           classOf(type), valuesOf(values), TAG, receipt(values.getTransportType()))
  CALLBACK(receiveInteraction, (Handle type, ParameterValues values, Time time, Text tag, Retraction retraction),
           ReceiveInteraction, classOf(type), valuesOf(values), TAG,
           receipt(values.getTransportType(), {F(time), F(retraction)}))
  CALLBACK(removeObjectInstance, (Handle object, Text tag), RemoveObjectInstance, F(object), TAG, receipt(0))
  CALLBACK(removeObjectInstance, (Handle object, Time time, Text tag, Retraction retraction), RemoveObjectInstance,
           F(object), TAG, receipt(0, {F(time), F(retraction)}))
  CALLBACK(attributesInScope, (Handle object, Attributes attributes), AttributesInScope, ABOUT)
  CALLBACK(attributesOutOfScope, (Handle object, Attributes attributes), AttributesOutOfScope, ABOUT)
  CALLBACK(provideAttributeValueUpdate, (Handle object, Attributes attributes), ProvideAttributeValueUpdate,
           ABOUT, NO_TAG)
  CALLBACK(turnUpdatesOnForObjectInstance, (Handle object, Attributes attributes), TurnUpdatesOnForObjectInstance, ABOUT)
  CALLBACK(turnUpdatesOffForObjectInstance, (Handle object, Attributes attributes), TurnUpdatesOffForObjectInstance, ABOUT)

  CALLBACK(requestAttributeOwnershipAssumption, (Handle object, Attributes attributes, Text tag),
           RequestAttributeOwnershipAssumption, ABOUT, TAG)
  CALLBACK(attributeOwnershipDivestitureNotification, (Handle object, Attributes attributes),
           RequestDivestitureConfirmation, ABOUT, NO_TAG)
  CALLBACK(attributeOwnershipAcquisitionNotification, (Handle object, Attributes attributes),
           AttributeOwnershipAcquisitionNotification, ABOUT, NO_TAG)
  CALLBACK(attributeOwnershipUnavailable, (Handle object, Attributes attributes), AttributeOwnershipUnavailable,
           ABOUT, NO_TAG)
  CALLBACK(requestAttributeOwnershipRelease, (Handle object, Attributes attributes, Text tag),
           RequestAttributeOwnershipRelease, ABOUT, TAG)
  CALLBACK(confirmAttributeOwnershipAcquisitionCancellation, (Handle object, Attributes attributes),
           ConfirmAttributeOwnershipAcquisitionCancellation, ABOUT)
  CALLBACK(informAttributeOwnership, (Handle object, Handle attribute, Handle owner), InformAttributeOwnership,
           ONE, F(owner))
  CALLBACK(attributeIsNotOwned, (Handle object, Handle attribute), AttributeIsNotOwned, ONE)
  CALLBACK(attributeOwnedByRTI, (Handle object, Handle attribute), AttributeIsOwnedByRti, ONE)

  CALLBACK(timeRegulationEnabled, (Time time), TimeRegulationEnabled, F(time))
  CALLBACK(timeConstrainedEnabled, (Time time), TimeConstrainedEnabled, F(time))
  CALLBACK(timeAdvanceGrant, (Time time), TimeAdvanceGrant, F(time))
  CALLBACK(requestRetraction, (Retraction retraction), RequestRetraction, F(retraction))
  // clang-format on

  static Json classOf(Handle type) { return field("class", json(type)); }

  template <class Set>
  static Json valuesOf(const Set& set) {
    std::vector<Json> pairs(set.size());
    for (RTI::ULong index = 0; index < set.size(); ++index) {
      RTI::ULong length = 0;
      const char* const value = set.getValuePointer(index, length);
      pairs[index] = joined({json(set.getHandle(index)), bytes(value, length)}, "[]");
    }
    return field("values", joined(pairs, "[]"));
  }

  static Json receipt(RTI::TransportType transportation, std::vector<Json> fields = {}) {
    const Json order = json(fields.empty() ? "Receive" : "TimeStamp");
    fields.insert(fields.end(),
                  {F(transportation), field("sent_order", order), field("received_order", order)});
    return field("receipt", joined(fields, "{}"));
  }

  void report(const char* name, const std::vector<Json>& fields) {
    ++invoked;
    _listener.invoked(tagged(name, joined(fields, "{}")));
  }

  const Listener& _listener;
};

}  // namespace conformance
