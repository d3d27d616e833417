// Reports each callback to the runner.

#pragma once

#include "values.h"

namespace conformance {

// The APIs before 2025 take handles by value.
#define IN(Type) BY_EDITION(Type, const Type&)
#define CALLBACK(method, parameters, Name, ...) \
  void method parameters noexcept override { report(#Name, {__VA_ARGS__}); }
#define F(field) \
  { #field, field }

// NOLINTBEGIN(performance-unnecessary-value-param): the standard fixes the signatures.
// clang-format off
class Reporter : public FederateAmbassador {
 public:
  Reporter(const Listener& listener, const std::unique_ptr<RTIambassador>& rti) : _listener(listener), _rti(rti) {}

  // The name that a federate of 2000 gave as its type.
  wstring joinedAs;

 private:
  using Text = const wstring&;
  using Tag = const VariableLengthData&;
  using Time = const LogicalTime&;
  using Attributes = const AttributeHandleSet&;
  using Object = IN(ObjectInstanceHandle);
  using ObjectClass = IN(ObjectClassHandle);
  using Interaction = IN(InteractionClassHandle);
  using Federate = IN(FederateHandle);
  using AttributeValues = const AttributeHandleValueMap&;
  using ParameterValues = const ParameterHandleValueMap&;

  CALLBACK(synchronizationPointRegistrationSucceeded, (Text label), SynchronizationPointRegistrationSucceeded,
           F(label))
  CALLBACK(synchronizationPointRegistrationFailed, (Text label, SynchronizationPointFailureReason reason),
           SynchronizationPointRegistrationFailed, F(label), F(reason))
  CALLBACK(announceSynchronizationPoint, (Text label, Tag tag), AnnounceSynchronizationPoint, F(label), F(tag))
  CALLBACK(initiateFederateSave, (Text label), InitiateFederateSave, F(label))
  CALLBACK(initiateFederateSave, (Text label, Time time), InitiateFederateSave, F(label), F(time))
  CALLBACK(federationSaved, (), FederationSaved, )
  CALLBACK(federationNotSaved, (SaveFailureReason reason), FederationNotSaved, F(reason))
  CALLBACK(federationSaveStatusResponse, (const FederateHandleSaveStatusPairVector& statuses),
           FederationSaveStatusResponse, F(statuses))
  CALLBACK(requestFederationRestoreSucceeded, (Text label), RequestFederationRestoreSucceeded, F(label))
  CALLBACK(requestFederationRestoreFailed, (Text label), RequestFederationRestoreFailed, F(label))
  CALLBACK(federationRestoreBegun, (), FederationRestoreBegun, )
  CALLBACK(federationRestored, (), FederationRestored, )
  CALLBACK(federationNotRestored, (RestoreFailureReason reason), FederationNotRestored, F(reason))
  CALLBACK(federationRestoreStatusResponse, (const FederateRestoreStatusVector& statuses),
           FederationRestoreStatusResponse, F(statuses))

  CALLBACK(startRegistrationForObjectClass, (ObjectClass type), StartRegistrationForObjectClass, {"class", type})
  CALLBACK(stopRegistrationForObjectClass, (ObjectClass type), StopRegistrationForObjectClass, {"class", type})
  CALLBACK(turnInteractionsOn, (Interaction type), TurnInteractionsOn, {"class", type})
  CALLBACK(turnInteractionsOff, (Interaction type), TurnInteractionsOff, {"class", type})

  CALLBACK(objectInstanceNameReservationSucceeded, (Text name), ObjectInstanceNameReservationSucceeded, F(name))
  CALLBACK(objectInstanceNameReservationFailed, (Text name), ObjectInstanceNameReservationFailed, F(name))
  CALLBACK(attributesInScope, (Object object, Attributes attributes), AttributesInScope, F(object), F(attributes))
  CALLBACK(attributesOutOfScope, (Object object, Attributes attributes), AttributesOutOfScope,
           F(object), F(attributes))
  CALLBACK(provideAttributeValueUpdate, (Object object, Attributes attributes, Tag tag),
           ProvideAttributeValueUpdate, F(object), F(attributes), F(tag))
  CALLBACK(turnUpdatesOnForObjectInstance, (Object object, Attributes attributes),
           TurnUpdatesOnForObjectInstance, F(object), F(attributes))
  CALLBACK(turnUpdatesOffForObjectInstance, (Object object, Attributes attributes),
           TurnUpdatesOffForObjectInstance, F(object), F(attributes))

  CALLBACK(requestAttributeOwnershipAssumption, (Object object, Attributes attributes, Tag tag),
           RequestAttributeOwnershipAssumption, F(object), F(attributes), F(tag))
  CALLBACK(attributeOwnershipAcquisitionNotification, (Object object, Attributes attributes, Tag tag),
           AttributeOwnershipAcquisitionNotification, F(object), F(attributes), F(tag))
  CALLBACK(requestAttributeOwnershipRelease, (Object object, Attributes attributes, Tag tag),
           RequestAttributeOwnershipRelease, F(object), F(attributes), F(tag))
  CALLBACK(confirmAttributeOwnershipAcquisitionCancellation, (Object object, Attributes attributes),
           ConfirmAttributeOwnershipAcquisitionCancellation, F(object), F(attributes))

  CALLBACK(timeRegulationEnabled, (Time time), TimeRegulationEnabled, F(time))
  CALLBACK(timeConstrainedEnabled, (Time time), TimeConstrainedEnabled, F(time))
  CALLBACK(timeAdvanceGrant, (Time time), TimeAdvanceGrant, F(time))
  CALLBACK(requestRetraction, (IN(MessageRetractionHandle) retraction), RequestRetraction, F(retraction))

#if PARTITA_EDITION == 2000
  CALLBACK(federationSynchronized, (Text label), FederationSynchronized, F(label), {"failed", FederateHandleSet()})
  CALLBACK(initiateFederateRestore, (Text label, Federate federate), InitiateFederateRestore,
           F(label), {"name", joinedAs}, F(federate))
#else
  CALLBACK(connectionLost, (Text description), ConnectionLost, F(description))
  CALLBACK(reportFederationExecutions, (const FederationExecutionInformationVector& executions),
           ReportFederationExecutions, F(executions))
  CALLBACK(federationSynchronized, (Text label, const FederateHandleSet& failed), FederationSynchronized,
           F(label), F(failed))
  CALLBACK(initiateFederateRestore, (Text label, Text name, Federate federate), InitiateFederateRestore,
           F(label), F(name), F(federate))
  CALLBACK(multipleObjectInstanceNameReservationSucceeded, (const std::set<wstring>& names),
           MultipleObjectInstanceNameReservationSucceeded, F(names))
  CALLBACK(multipleObjectInstanceNameReservationFailed, (const std::set<wstring>& names),
           MultipleObjectInstanceNameReservationFailed, F(names))
  CALLBACK(discoverObjectInstance, (Object object, ObjectClass type, Text name, Federate producer),
           DiscoverObjectInstance, F(object), {"class", type}, F(name), F(producer))
  CALLBACK(turnUpdatesOnForObjectInstance, (Object object, Attributes attributes, Text rate),
           TurnUpdatesOnForObjectInstance, F(object), F(attributes), {"update_rate", rate})
  CALLBACK(confirmAttributeTransportationTypeChange,
           (Object object, IN(AttributeHandleSet) attributes, IN(Transportation) transportation),
           ConfirmAttributeTransportationTypeChange, F(object), F(attributes), F(transportation))
  CALLBACK(reportAttributeTransportationType,
           (Object object, IN(AttributeHandle) attribute, IN(Transportation) transportation),
           ReportAttributeTransportationType, F(object), F(attribute), F(transportation))
  CALLBACK(confirmInteractionTransportationTypeChange, (Interaction type, IN(Transportation) transportation),
           ConfirmInteractionTransportationTypeChange, {"class", type}, F(transportation))
  CALLBACK(reportInteractionTransportationType,
           (Federate federate, Interaction type, IN(Transportation) transportation),
           ReportInteractionTransportationType, F(federate), {"class", type}, F(transportation))
#endif

#define REFLECT(parameters, ...)                                                                    \
  CALLBACK(reflectAttributeValues, (Object object, AttributeValues values, Tag tag, parameters),    \
           ReflectAttributeValues, F(object), F(values), F(tag), {"receipt", receipt(__VA_ARGS__)})
#define RECEIVE_AS(parameters, ...)                                                                   \
  CALLBACK(receiveInteraction, (Interaction type, ParameterValues values, Tag tag, parameters),       \
           ReceiveInteraction, {"class", type}, F(values), F(tag), {"receipt", receipt(__VA_ARGS__)})
#define REMOVE(parameters, ...)                                                        \
  CALLBACK(removeObjectInstance, (Object object, Tag tag, parameters),                 \
           RemoveObjectInstance, F(object), F(tag), {"receipt", receipt(__VA_ARGS__)})
#define LIST(...) __VA_ARGS__

#if PARTITA_EDITION <= 2010
#define STAMP Time time, OrderType received
#if PARTITA_EDITION == 2000
#define TIMED(X, before, after, route)                                                       \
  X(LIST(before after), route, sent)                                                         \
  X(LIST(before, STAMP after), route, sent, received, time)                                  \
  X(LIST(before, STAMP, MessageRetractionHandle handle after), route, sent, received, time, handle)
#define SENT OrderType sent, Transportation transportation
#define OVERLOADS(X)                                                                         \
  TIMED(X, LIST(SENT), , LIST(Json(), transportation, nullptr))                              \
  TIMED(X, LIST(SENT), LIST(, const RegionHandleSet& regions), LIST(Json(), transportation, &regions))

  OVERLOADS(REFLECT)
  OVERLOADS(RECEIVE_AS)
  TIMED(REMOVE, OrderType sent, , LIST(Json(), Json::raw("0"), nullptr))
#else
#define PRODUCER info.hasProducingFederate ? Json(info.producingFederate) : Json()
#define ROUTE PRODUCER, transportation, info.hasSentRegions ? &info.sentRegions : nullptr
#define OVERLOADS(X, before, Info, route)                                                        \
  X(LIST(before, Info info), route, sent)                                                        \
  X(LIST(before, STAMP, Info info), route, sent, received, time)                                 \
  X(LIST(before, STAMP, MessageRetractionHandle handle, Info info), route, sent, received, time, handle)

  OVERLOADS(REFLECT, LIST(OrderType sent, Transportation transportation), SupplementalReflectInfo, LIST(ROUTE))
  OVERLOADS(RECEIVE_AS, LIST(OrderType sent, Transportation transportation), SupplementalReceiveInfo, LIST(ROUTE))
  OVERLOADS(REMOVE, OrderType sent, SupplementalRemoveInfo, LIST(PRODUCER, Json::raw("0"), nullptr))
#endif

#define ONE(attribute) {"attributes", Json::array({attribute})}
#define NO_TAG {"tag", VariableLengthData()}
  CALLBACK(discoverObjectInstance, (Object object, ObjectClass type, Text name), DiscoverObjectInstance,
           F(object), {"class", type}, F(name))
  CALLBACK(requestDivestitureConfirmation, (Object object, Attributes attributes),
           RequestDivestitureConfirmation, F(object), F(attributes), NO_TAG)
  CALLBACK(attributeOwnershipUnavailable, (Object object, Attributes attributes),
           AttributeOwnershipUnavailable, F(object), F(attributes), NO_TAG)
  CALLBACK(informAttributeOwnership, (Object object, AttributeHandle attribute, Federate owner),
           InformAttributeOwnership, F(object), ONE(attribute), F(owner))
  CALLBACK(attributeIsNotOwned, (Object object, AttributeHandle attribute), AttributeIsNotOwned,
           F(object), ONE(attribute))
  CALLBACK(attributeIsOwnedByRTI, (Object object, AttributeHandle attribute), AttributeIsOwnedByRti,
           F(object), ONE(attribute))
#else
#define DIRECT(parameters, ...)                                                                       \
  CALLBACK(receiveDirectedInteraction,                                                                \
           (Interaction type, Object object, ParameterValues values, Tag tag, parameters),            \
           ReceiveDirectedInteraction, {"class", type}, F(object), F(values), F(tag),                 \
           {"receipt", receipt(__VA_ARGS__)})
#define OVERLOADS(X, before, route)                                                                     \
  X(LIST(before), route)                                                                                \
  X(LIST(before, Time time, OrderType sent, OrderType received, const MessageRetractionHandle* handle), \
    route, sent, received, time, handle)
#define SENDER const Transportation& transportation, Federate producer

  OVERLOADS(REFLECT, LIST(SENDER, const RegionHandleSet* regions), LIST(producer, transportation, regions))
  OVERLOADS(RECEIVE_AS, LIST(SENDER, const RegionHandleSet* regions), LIST(producer, transportation, regions))
  OVERLOADS(DIRECT, LIST(SENDER), LIST(producer, transportation, nullptr))
  OVERLOADS(REMOVE, Federate producer, LIST(producer, Json::raw("0"), nullptr))

  CALLBACK(reportFederationExecutionMembers,
           (Text federation, const FederationExecutionMemberInformationVector& members),
           ReportFederationExecutionMembers, F(federation), F(members))
  CALLBACK(reportFederationExecutionDoesNotExist, (Text federation), ReportFederationExecutionDoesNotExist,
           F(federation))
  CALLBACK(federateResigned, (Text reason), FederateResigned, F(reason))
  CALLBACK(requestDivestitureConfirmation, (Object object, Attributes attributes, Tag tag),
           RequestDivestitureConfirmation, F(object), F(attributes), F(tag))
  CALLBACK(attributeOwnershipUnavailable, (Object object, Attributes attributes, Tag tag),
           AttributeOwnershipUnavailable, F(object), F(attributes), F(tag))
  CALLBACK(informAttributeOwnership, (Object object, Attributes attributes, Federate owner),
           InformAttributeOwnership, F(object), F(attributes), F(owner))
  CALLBACK(attributeIsNotOwned, (Object object, Attributes attributes), AttributeIsNotOwned,
           F(object), F(attributes))
  CALLBACK(attributeIsOwnedByRTI, (Object object, Attributes attributes), AttributeIsOwnedByRti,
           F(object), F(attributes))
  CALLBACK(flushQueueGrant, (Time time, Time optimistic), FlushQueueGrant,
           F(time), {"optimistic_time", optimistic})
#endif
  // clang-format on
  // NOLINTEND(performance-unnecessary-value-param)

  void report(const char* name, std::initializer_list<Json::Field> fields) const {
    _listener.invoked(Json::object({{name, Json::object(fields)}}).text);
  }

  Json receipt(const Json& producer, const Json& transportation, const RegionHandleSet* regions,
               OrderType sent = RECEIVE, OrderType received = RECEIVE, const Json& time = {},
               const Json& retraction = {}) const {
    return Json::object({F(producer),
                         F(transportation),
                         {"sent_order", sent},
                         {"received_order", received},
                         F(time),
                         F(retraction),
                         {"regions", regions != nullptr ? conveyed(*regions) : Json()}});
  }

  Json conveyed(const RegionHandleSet& regions) const {
    std::vector<Json> all;
    try {
      for (const RegionHandle& handle : regions) {
        std::vector<Json> ranges;
        for (const DimensionHandle& dimension : _rti->getDimensionHandleSet(handle)) {
          ranges.push_back(Json::array({dimension, _rti->getRangeBounds(handle, dimension)}));
        }
        all.push_back(Json::object({F(handle), F(ranges)}));
      }
    } catch (const Exception& exception) {
      return exception.what();
    }
    return all;
  }

  const Listener& _listener;
  const std::unique_ptr<RTIambassador>& _rti;
};

#undef F

}  // namespace conformance
