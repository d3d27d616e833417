#include "services.h"

namespace conformance {
namespace {

#if PARTITA_EDITION == 2000

// A query fills an object of the federation's class, which no service names, and refuses any other.
template <class Base, class Ask>
Json query(RTIambassador& /*rti*/, Ask ask) {
  constexpr bool isTime = std::is_same<Base, LogicalTime>::value;
  std::conditional_t<isTime, HLAinteger64Time, HLAinteger64Interval> integer;
  std::conditional_t<isTime, HLAfloat64Time, HLAfloat64Interval> real;
  try {
    return ask(integer) ? Json(static_cast<Base&>(integer)) : Json();
  } catch (const std::conditional_t<isTime, InvalidLogicalTime, InvalidLogicalTimeInterval>&) {
    return ask(real) ? Json(static_cast<Base&>(real)) : Json();
  }
}

#else

std::unique_ptr<LogicalTime> blank(LogicalTimeFactory& factory, const LogicalTime* /*kind*/) {
  return std::unique_ptr<LogicalTime>(factory.makeInitial().release());
}

std::unique_ptr<LogicalTimeInterval> blank(LogicalTimeFactory& factory, const LogicalTimeInterval* /*kind*/) {
  return std::unique_ptr<LogicalTimeInterval>(factory.makeZero().release());
}

// Before a federate has joined there is no factory, and it is for the query to say so.
template <class Base, class Ask>
Json query(RTIambassador& rti, Ask ask) {
  std::unique_ptr<Base> value;
  try {
    value = blank(*rti.getTimeFactory(), value.get());
  } catch (const Exception&) {
    HLAinteger64TimeFactory fallback;
    value = blank(fallback, value.get());
  }
  return ask(*value) ? Json(*value) : Json();
}

#endif

Json ifValid(const MessageRetractionHandle& handle) { return handle.isValid() ? Json(handle) : Json(); }

void create(RTIambassador& rti, const Argument& a) {
  const auto modules = a["modules"].as<std::vector<wstring>>();
#if PARTITA_EDITION == 2000
  require(modules.size() == 1 && !a["mim"].present(), "FOM modules");
  rti.createFederationExecution(a["federation"], modules[0], a["time_implementation"]);
#else
  if (a["mim"].present()) {
    rti.createFederationExecutionWithMIM(a["federation"], modules, a["mim"]["designator"],
                                         a["time_implementation"]);
  } else if (modules.size() == 1) {
    rti.createFederationExecution(a["federation"], modules[0], a["time_implementation"]);
  } else {
    rti.createFederationExecution(a["federation"], modules, a["time_implementation"]);
  }
#endif
}

#define ADVISORIES(X)             \
  X(ObjectClassRelevanceAdvisory) \
  X(AttributeRelevanceAdvisory) X(AttributeScopeAdvisory) X(InteractionRelevanceAdvisory)
#define FEDERATE_SWITCHES(X) \
  ADVISORIES(X)              \
  X(ConveyRegionDesignatorSets) X(ServiceReporting) X(ExceptionReporting) X(SendServiceReportsToFile)

void setSwitch(RTIambassador& rti, const wstring& which, bool enabled) {
#define X(Name)                                                                           \
  if (which == L"" #Name) {                                                               \
    return BY_EDITION(enabled ? rti.enable##Name##Switch() : rti.disable##Name##Switch(), \
                      rti.set##Name##Switch(enabled));                                    \
  }
  BY_EDITION(ADVISORIES, FEDERATE_SWITCHES)
  (X)
#undef X
      throw Unsupported{"the C++ API cannot set this switch"};
}

#if PARTITA_EDITION <= 2010
#define HLA4_TAG
#else
#define HLA4_TAG , a["tag"]

bool getSwitch(RTIambassador& rti, const wstring& which) {
#define X(Name)                     \
  if (which == L"" #Name) {         \
    return rti.get##Name##Switch(); \
  }
  FEDERATE_SWITCHES(X)
  X(AutoProvide)
  X(DelaySubscriptionEvaluation)
  X(AdvisoriesUseKnownClass)
  X(NonRegulatedGrant)
#undef X
  if (which == L"AllowRelaxedDdm") {
    return rti.getAllowRelaxedDDMSwitch();
  }
  throw Unsupported{"the C++ API cannot get this switch"};
}
#endif

AttributeHandleSet divestIfWanted(RTIambassador& rti, const Argument& a) {
  AttributeHandleSet divested;
  rti.attributeOwnershipDivestitureIfWanted(a["object"], a["attributes"] HLA4_TAG, divested);
  return divested;
}

}  // namespace

// A service that returns nothing, one that returns a reply of that variant, and one that may have a
// timestamp.
#define DO(Service, ...)  \
  if (name == #Service) { \
    __VA_ARGS__;          \
    return nothing();     \
  }
#define GET(Service, Variant, ...)       \
  if (name == #Service) {                \
    return reply(#Variant, __VA_ARGS__); \
  }
#define SEND(Service, method, ...) \
  GET(Service, Retraction,         \
      a["time"].present() ? ifValid(rti.method(__VA_ARGS__, a["time"])) : (rti.method(__VA_ARGS__), Json()))

// clang-format off
Json call(RTIambassador& rti, const std::string& name, const Argument& a) {
  SEND(UpdateAttributeValues, updateAttributeValues, a["object"], a["values"], a["tag"])
  SEND(SendInteraction, sendInteraction, a["class"], a["values"], a["tag"])
  SEND(DeleteObjectInstance, deleteObjectInstance, a["object"], a["tag"])
  SEND(SendInteractionWithRegions, sendInteractionWithRegions, a["class"], a["values"], a["regions"], a["tag"])
  GET(RegisterObjectInstance, Object, a["name"].present() ? rti.registerObjectInstance(a["class"], a["name"])
                                                          : rti.registerObjectInstance(a["class"]))

  DO(CreateFederationExecution, create(rti, a))
  DO(DestroyFederationExecution, rti.destroyFederationExecution(a["federation"]))
  DO(ResignFederationExecution, rti.resignFederationExecution(a["action"]))
  DO(RegisterFederationSynchronizationPoint, a["federates"].empty()
      ? rti.registerFederationSynchronizationPoint(a["label"], a["tag"])
      : rti.registerFederationSynchronizationPoint(a["label"], a["tag"], a["federates"]))
  DO(RequestFederationSave, a["time"].present() ? rti.requestFederationSave(a["label"], a["time"])
                                                : rti.requestFederationSave(a["label"]))
  DO(FederateSaveBegun, rti.federateSaveBegun())
  DO(FederateSaveComplete, a["successfully"] ? rti.federateSaveComplete() : rti.federateSaveNotComplete())
  DO(QueryFederationSaveStatus, rti.queryFederationSaveStatus())
  DO(RequestFederationRestore, rti.requestFederationRestore(a["label"]))
  DO(FederateRestoreComplete, a["successfully"] ? rti.federateRestoreComplete() : rti.federateRestoreNotComplete())
  DO(QueryFederationRestoreStatus, rti.queryFederationRestoreStatus())

  DO(PublishObjectClassAttributes, rti.publishObjectClassAttributes(a["class"], a["attributes"]))
  DO(UnpublishObjectClass, rti.unpublishObjectClass(a["class"]))
  DO(UnpublishObjectClassAttributes, rti.unpublishObjectClassAttributes(a["class"], a["attributes"]))
  DO(PublishInteractionClass, rti.publishInteractionClass(a["class"]))
  DO(UnpublishInteractionClass, rti.unpublishInteractionClass(a["class"]))
  DO(UnsubscribeObjectClass, rti.unsubscribeObjectClass(a["class"]))
  DO(UnsubscribeObjectClassAttributes, rti.unsubscribeObjectClassAttributes(a["class"], a["attributes"]))
  DO(SubscribeInteractionClass, rti.subscribeInteractionClass(a["class"], a["active"]))
  DO(UnsubscribeInteractionClass, rti.unsubscribeInteractionClass(a["class"]))

  DO(ReserveObjectInstanceName, rti.reserveObjectInstanceName(a["name"]))
  DO(LocalDeleteObjectInstance, rti.localDeleteObjectInstance(a["object"]))
  DO(RequestInstanceAttributeValueUpdate,
     rti.requestAttributeValueUpdate(a["object"].as<ObjectInstanceHandle>(), a["attributes"], a["tag"]))
  DO(RequestClassAttributeValueUpdate,
     rti.requestAttributeValueUpdate(a["class"].as<ObjectClassHandle>(), a["attributes"], a["tag"]))

  DO(UnconditionalAttributeOwnershipDivestiture,
     rti.unconditionalAttributeOwnershipDivestiture(a["object"], a["attributes"] HLA4_TAG))
  DO(NegotiatedAttributeOwnershipDivestiture,
     rti.negotiatedAttributeOwnershipDivestiture(a["object"], a["attributes"], a["tag"]))
  DO(ConfirmDivestiture, rti.confirmDivestiture(a["object"], a["attributes"], a["tag"]))
  DO(AttributeOwnershipAcquisition, rti.attributeOwnershipAcquisition(a["object"], a["attributes"], a["tag"]))
  DO(AttributeOwnershipAcquisitionIfAvailable,
     rti.attributeOwnershipAcquisitionIfAvailable(a["object"], a["attributes"] HLA4_TAG))
  GET(AttributeOwnershipDivestitureIfWanted, Attributes, divestIfWanted(rti, a))
  DO(CancelNegotiatedAttributeOwnershipDivestiture,
     rti.cancelNegotiatedAttributeOwnershipDivestiture(a["object"], a["attributes"]))
  DO(CancelAttributeOwnershipAcquisition, rti.cancelAttributeOwnershipAcquisition(a["object"], a["attributes"]))
  GET(IsAttributeOwnedByFederate, Bool, rti.isAttributeOwnedByFederate(a["object"], a["attribute"]))

  DO(EnableTimeRegulation, rti.enableTimeRegulation(a["lookahead"]))
  DO(DisableTimeRegulation, rti.disableTimeRegulation())
  DO(EnableTimeConstrained, rti.enableTimeConstrained())
  DO(DisableTimeConstrained, rti.disableTimeConstrained())
  DO(TimeAdvanceRequest, rti.timeAdvanceRequest(a["time"]))
  DO(TimeAdvanceRequestAvailable, rti.timeAdvanceRequestAvailable(a["time"]))
  DO(NextMessageRequest, rti.nextMessageRequest(a["time"]))
  DO(NextMessageRequestAvailable, rti.nextMessageRequestAvailable(a["time"]))
  DO(FlushQueueRequest, rti.flushQueueRequest(a["time"]))
  DO(EnableAsynchronousDelivery, rti.enableAsynchronousDelivery())
  DO(DisableAsynchronousDelivery, rti.disableAsynchronousDelivery())
  GET(QueryGalt, TimeQuery, query<LogicalTime>(rti, [&](auto& time) { return rti.queryGALT(time); }))
  GET(QueryLogicalTime, Time, query<LogicalTime>(rti, [&](auto& time) { return rti.queryLogicalTime(time), true; }))
  GET(QueryLits, TimeQuery, query<LogicalTime>(rti, [&](auto& time) { return rti.queryLITS(time); }))
  DO(ModifyLookahead, rti.modifyLookahead(a["lookahead"]))
  GET(QueryLookahead, Interval,
      query<LogicalTimeInterval>(rti, [&](auto& interval) { return rti.queryLookahead(interval), true; }))
  DO(Retract, rti.retract(a["retraction"]))
  DO(ChangeAttributeOrderType, rti.changeAttributeOrderType(a["object"], a["attributes"], a["order"]))
  DO(ChangeInteractionOrderType, rti.changeInteractionOrderType(a["class"], a["order"]))

  GET(CreateRegion, Region, rti.createRegion(a["dimensions"]))
  DO(CommitRegionModifications, rti.commitRegionModifications(a["regions"]))
  DO(DeleteRegion, rti.deleteRegion(a["region"]))
  GET(RegisterObjectInstanceWithRegions, Object, a["name"].present()
      ? rti.registerObjectInstanceWithRegions(a["class"], a["pairs"], a["name"])
      : rti.registerObjectInstanceWithRegions(a["class"], a["pairs"]))
  DO(AssociateRegionsForUpdates, rti.associateRegionsForUpdates(a["object"], a["pairs"]))
  DO(UnassociateRegionsForUpdates, rti.unassociateRegionsForUpdates(a["object"], a["pairs"]))
  DO(UnsubscribeObjectClassAttributesWithRegions,
     rti.unsubscribeObjectClassAttributesWithRegions(a["class"], a["pairs"]))
  DO(SubscribeInteractionClassWithRegions,
     rti.subscribeInteractionClassWithRegions(a["class"], a["regions"], a["active"]))
  DO(UnsubscribeInteractionClassWithRegions, rti.unsubscribeInteractionClassWithRegions(a["class"], a["regions"]))
  DO(RequestAttributeValueUpdateWithRegions,
     rti.requestAttributeValueUpdateWithRegions(a["class"], a["pairs"], a["tag"]))

  GET(GetObjectClassHandle, ObjectClass, rti.getObjectClassHandle(a["name"]))
  GET(GetObjectClassName, Text, rti.getObjectClassName(a["class"]))
  GET(GetKnownObjectClassHandle, ObjectClass, rti.getKnownObjectClassHandle(a["object"]))
  GET(GetObjectInstanceHandle, Object, rti.getObjectInstanceHandle(a["name"]))
  GET(GetObjectInstanceName, Text, rti.getObjectInstanceName(a["object"]))
  GET(GetAttributeHandle, Attribute, rti.getAttributeHandle(a["class"], a["name"]))
  GET(GetAttributeName, Text, rti.getAttributeName(a["class"], a["attribute"]))
  GET(GetInteractionClassHandle, InteractionClass, rti.getInteractionClassHandle(a["name"]))
  GET(GetInteractionClassName, Text, rti.getInteractionClassName(a["class"]))
  GET(GetParameterHandle, Parameter, rti.getParameterHandle(a["class"], a["name"]))
  GET(GetParameterName, Text, rti.getParameterName(a["class"], a["parameter"]))
  GET(GetOrderType, Order, rti.getOrderType(a["name"]))
  GET(GetOrderName, Text, rti.getOrderName(a["order"]))
  GET(GetTransportationTypeHandle, Transportation,
      rti.BY_EDITION(getTransportationType, getTransportationTypeHandle)(a["name"]))
  GET(GetTransportationTypeName, Text,
      rti.BY_EDITION(getTransportationName, getTransportationTypeName)(a["transportation"]))
  GET(GetAvailableDimensionsForInteractionClass, Dimensions, rti.getAvailableDimensionsForInteractionClass(a["class"]))
  GET(GetDimensionHandle, Dimension, rti.getDimensionHandle(a["name"]))
  GET(GetDimensionName, Text, rti.getDimensionName(a["dimension"]))
  GET(GetDimensionUpperBound, Number, rti.getDimensionUpperBound(a["dimension"]))
  GET(GetDimensionHandleSet, Dimensions, rti.getDimensionHandleSet(a["region"]))
  GET(GetRangeBounds, Bounds, rti.getRangeBounds(a["region"], a["dimension"]))
  DO(SetRangeBounds, rti.setRangeBounds(a["region"], a["dimension"], a["bounds"]))
  GET(NormalizeFederateHandle, Number, rti.normalizeFederateHandle(a["federate"]))
  GET(NormalizeServiceGroup, Number, rti.normalizeServiceGroup(a["group"]))
  DO(SetSwitch, setSwitch(rti, a["switch"], a["enabled"]))

#if PARTITA_EDITION == 2000
  DO(SynchronizationPointAchieved, require(a["successfully"], "failure to synchronize"),
     rti.synchronizationPointAchieved(a["label"]))
  DO(SubscribeObjectClassAttributes, require(a["update_rate"].empty(), "update rates"),
     rti.subscribeObjectClassAttributes(a["class"], a["attributes"], a["active"]))
  DO(SubscribeObjectClassAttributesWithRegions, require(a["update_rate"].empty(), "update rates"),
     rti.subscribeObjectClassAttributesWithRegions(a["class"], a["pairs"], a["active"]))
  DO(RequestAttributeTransportationTypeChange,
     rti.changeAttributeTransportationType(a["object"], a["attributes"], a["transportation"]))
  DO(RequestInteractionTransportationTypeChange, rti.changeInteractionTransportationType(a["class"], a["transportation"]))
#else
  DO(ListFederationExecutions, rti.listFederationExecutions())
  GET(JoinFederationExecution, Federate, a["name"].present()
      ? rti.joinFederationExecution(a["name"], a["federate_type"], a["federation"], a["modules"])
      : rti.joinFederationExecution(a["federate_type"], a["federation"], a["modules"].as<std::vector<wstring>>()))
  DO(SynchronizationPointAchieved, rti.synchronizationPointAchieved(a["label"], a["successfully"]))
  DO(AbortFederationSave, rti.abortFederationSave())
  DO(AbortFederationRestore, rti.abortFederationRestore())
  DO(SubscribeObjectClassAttributes,
     rti.subscribeObjectClassAttributes(a["class"], a["attributes"], a["active"], a["update_rate"]))
  DO(ReleaseObjectInstanceName, rti.releaseObjectInstanceName(a["name"]))
  DO(ReserveMultipleObjectInstanceNames,
     rti.BY_EDITION(reserveMultipleObjectInstanceName, reserveMultipleObjectInstanceNames)(a["names"]))
  DO(ReleaseMultipleObjectInstanceNames,
     rti.BY_EDITION(releaseMultipleObjectInstanceName, releaseMultipleObjectInstanceNames)(a["names"]))
  DO(RequestAttributeTransportationTypeChange,
     rti.requestAttributeTransportationTypeChange(a["object"], a["attributes"], a["transportation"]))
  DO(QueryAttributeTransportationType, rti.queryAttributeTransportationType(a["object"], a["attribute"]))
  DO(RequestInteractionTransportationTypeChange,
     rti.requestInteractionTransportationTypeChange(a["class"], a["transportation"]))
  DO(QueryInteractionTransportationType, rti.queryInteractionTransportationType(a["federate"], a["class"]))
  DO(AttributeOwnershipReleaseDenied, rti.attributeOwnershipReleaseDenied(a["object"], a["attributes"] HLA4_TAG))
  DO(SubscribeObjectClassAttributesWithRegions,
     rti.subscribeObjectClassAttributesWithRegions(a["class"], a["pairs"], a["active"], a["update_rate"]))
  GET(GetAutomaticResignDirective, ResignAction, rti.getAutomaticResignDirective())
  DO(SetAutomaticResignDirective, rti.setAutomaticResignDirective(a["action"]))
  GET(GetFederateHandle, Federate, rti.getFederateHandle(a["name"]))
  GET(GetFederateName, Text, rti.getFederateName(a["federate"]))
  GET(GetUpdateRateValue, Rate, rti.getUpdateRateValue(a["name"]))
  GET(GetUpdateRateValueForAttribute, Rate, rti.getUpdateRateValueForAttribute(a["object"], a["attribute"]))
  GET(GetTimeImplementationName, Text, rti.getTimeFactory()->getName())
#endif
#if PARTITA_EDITION <= 2010
  DO(QueryAttributeOwnership, for (const auto& attribute : a["attributes"].as<AttributeHandleSet>()) {
    rti.queryAttributeOwnership(a["object"], attribute);
  })
  GET(GetAvailableDimensionsForClassAttribute, Dimensions,
      rti.getAvailableDimensionsForClassAttribute(a["class"], a["attribute"]))
#else
  DO(QueryAttributeOwnership, rti.queryAttributeOwnership(a["object"], a["attributes"]))
  DO(ListFederationExecutionMembers, rti.listFederationExecutionMembers(a["federation"]))
  DO(PublishObjectClassDirectedInteractions, rti.publishObjectClassDirectedInteractions(a["class"], a["interactions"]))
  DO(UnpublishObjectClassDirectedInteractions, a["interactions"].present()
      ? rti.unpublishObjectClassDirectedInteractions(a["class"], a["interactions"])
      : rti.unpublishObjectClassDirectedInteractions(a["class"]))
  DO(SubscribeObjectClassDirectedInteractions,
     rti.subscribeObjectClassDirectedInteractions(a["class"], a["interactions"], a["universally"]))
  DO(UnsubscribeObjectClassDirectedInteractions, a["interactions"].present()
      ? rti.unsubscribeObjectClassDirectedInteractions(a["class"], a["interactions"])
      : rti.unsubscribeObjectClassDirectedInteractions(a["class"]))
  SEND(SendDirectedInteraction, sendDirectedInteraction, a["class"], a["object"], a["values"], a["tag"])
  DO(ChangeDefaultAttributeTransportationType,
     rti.changeDefaultAttributeTransportationType(a["class"], a["attributes"], a["transportation"]))
  DO(ChangeDefaultAttributeOrderType, rti.changeDefaultAttributeOrderType(a["class"], a["attributes"], a["order"]))
  GET(GetAvailableDimensionsForObjectClass, Dimensions, rti.getAvailableDimensionsForObjectClass(a["class"]))
  GET(NormalizeObjectClassHandle, Number, rti.normalizeObjectClassHandle(a["class"]))
  GET(NormalizeInteractionClassHandle, Number, rti.normalizeInteractionClassHandle(a["class"]))
  GET(NormalizeObjectInstanceHandle, Number, rti.normalizeObjectInstanceHandle(a["object"]))
  GET(GetSwitch, Bool, getSwitch(rti, a["switch"]))
#endif
  throw Unsupported{"this edition's C++ API has no " + name};
}
// clang-format on

}  // namespace conformance
