// The driver for the C++ API of HLA 1.3. Like that of the later editions, it leaves the API's symbols
// undefined.

#include <chrono>
#include <cmath>
#include <map>
#include <set>
#include <thread>

#include "callbacks.h"

namespace conformance {
namespace {

Json nothing() { return json("None"); }

Json nameOf(char* name) { return json(std::unique_ptr<char[]>(name).get()); }

void untagged(const Argument& a) { require(a["tag"].size() == 0, "tag for this service"); }

class Hla13Driver : public Driver {
 public:
  explicit Hla13Driver(const Listener& listener) : _reporter(listener) {}
  ~Hla13Driver() noexcept override = default;

  std::string perform(const Value& request) override {
    try {
      return tagged("Returned", dispatch(request.items.at(0), false));
    } catch (const RTI::Exception& exception) {
      return tagged(
          "Raised",
          joined({field("name", json(exception._name)), field("message", json(exception._reason))}, "{}"));
    } catch (const Unsupported& unsupported) {
      return tagged("Unsupported", json(unsupported.reason.c_str()));
    }
  }

 private:
  Json dispatch(const Value& request, bool outOfRange) {
    const std::string& name = request.key;
    if (name == "OutOfRange") {
      return dispatch(request.items.at(0), true);
    }
    if (name == "Call") {
      return call(request.items.at(0).key, Argument(request.items.at(0)), outOfRange);
    }
    if (name == "EvokeCallback") {
      return tagged("Bool", json(tickOnce(request["seconds"].real)));
    }
    if (name == "EvokeMultipleCallbacks") {
      return tagged("Bool", json(_rti.tick(request["minimum"].real, request["maximum"].real)));
    }
    // The settings are in the environment.
    require(name == "Disconnect" || (name == "Connect" && request["immediate"].number == 0 && !outOfRange),
            name == "Connect" ? "choice of callback model" : name);
    return nothing();
  }

  // A tick with no time delivers one callback at most.
  RTI::Boolean tickOnce(double seconds) {
    const auto start = std::chrono::steady_clock::now();
    const std::size_t before = _reporter.invoked;
    for (;; std::this_thread::sleep_for(std::chrono::microseconds(500))) {
      const RTI::Boolean more = _rti.tick(0, 0);
      const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
      if (_reporter.invoked != before || !std::isless(waited.count(), seconds)) {
        return more;
      }
    }
  }

  // A federate has only a type, by which a restore finds it, so the scenario's name for it serves as that.
  Json join(const Argument& a) {
    require(a["modules"].size() == 0, "modules at a join");
    const std::string type = static_cast<const char*>(a[a["name"].present() ? "name" : "federate_type"]);
    const RTI::FederateHandle handle =
        _rti.joinFederationExecution(type.c_str(), a["federation"], &_reporter);
    _reporter.joinedAs = type;
    return json(handle);
  }

  static RTI::ResignAction actionOf(const Argument& action, bool outOfRange) {
    if (outOfRange) {
      return {};
    }
    if (action.is(L"UnconditionallyDivestAttributes")) {
      return RTI::RELEASE_ATTRIBUTES;
    }
    if (action.is(L"DeleteObjects")) {
      return RTI::DELETE_OBJECTS;
    }
    const bool keepsAll = action.is(L"NoAction") || action.is(L"CancelPendingOwnershipAcquisitions");
    return keepsAll ? RTI::NO_ACTION : RTI::DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES;
  }

  RTI::OrderingHandle orderOf(const Argument& order, bool outOfRange) {
    return outOfRange ? 99 : _rti.getOrderingHandle(order);
  }

  Json orderType(const Argument& name) {
    return json(_rti.getOrderingHandle(name) == _rti.getOrderingHandle("receive") ? "Receive" : "TimeStamp");
  }

  Json query(void (RTI::RTIambassador::*service)(RTI::FedTime&), bool isBound = false) {
    RTIfedTime time;
    (_rti.*service)(time);
    return isBound && time.isPositiveInfinity() != RTI::RTI_FALSE ? "null" : json(time);
  }

  void setSwitch(const Argument& which, bool enabled) {
#define X(Name, Method)                                                                              \
  if (which.is(L"" #Name)) {                                                                         \
    return enabled ? _rti.enable##Method##AdvisorySwitch() : _rti.disable##Method##AdvisorySwitch(); \
  }
    X(ObjectClassRelevanceAdvisory, ClassRelevance)
    X(AttributeRelevanceAdvisory, AttributeRelevance)
    X(AttributeScopeAdvisory, AttributeScope)
    X(InteractionRelevanceAdvisory, InteractionRelevance)
#undef X
    require(false, "such switch");
  }

  // The runner knows a region by its token.
  RTI::Region& region(const Argument& token) { return *_rti.getRegion(token); }
  RTI::Region& paired(const Argument& a) { return region(a["pairs"].one()["regions"].one()); }

  void deleteRegion(RTI::Region& region) {
    _rti.deleteRegion(&region);
    _deleted = &region;
  }

  // The region that was deleted last stands for an unknown one, so that the send itself refuses it.
  RTI::Region& sentRegion(const Argument& token) {
    try {
      return region(token);
    } catch (const RTI::RegionNotKnown&) {
      if (_deleted == nullptr) {
        throw;
      }
      return *_deleted;
    }
  }

  // No service lists a space's dimensions, so these are the ones that the scenario has looked up.
  Json dimension(RTI::SpaceHandle space, const char* name) {
    return json(*_dimensions[space].insert(_rti.getDimensionHandle(name, space)).first);
  }

  void modify(RTI::Region& region, const Argument& ranges) {
    const auto& dimensions = _dimensions[region.getSpaceHandle()];
    require(ranges.size() == region.getNumberOfExtents() * dimensions.size(), "way to add an extent");
    for (RTI::ULong extent = 0, index = 0; index < ranges.size(); ++extent) {
      for (const RTI::DimensionHandle dimension : dimensions) {
        const Argument range = ranges.at(index++);
        region.setRangeLowerBound(extent, dimension, range["lower"]);
        region.setRangeUpperBound(extent, dimension, range["upper"]);
      }
    }
    _rti.notifyAboutRegionModification(region);
  }

  Json rangesOf(const RTI::Region& region) {
    std::vector<Json> ranges;
    for (RTI::ULong extent = 0; extent < region.getNumberOfExtents(); ++extent) {
      for (const RTI::DimensionHandle dimension : _dimensions[region.getSpaceHandle()]) {
        ranges.push_back(joined({field("lower", json(region.getRangeLowerBound(extent, dimension))),
                                 field("upper", json(region.getRangeUpperBound(extent, dimension)))},
                                "{}"));
      }
    }
    return joined(ranges, "[]");
  }

  RTI::ObjectHandle registerWithRegions(const Argument& a) {
    std::vector<RTI::AttributeHandle> attributes;
    std::vector<RTI::Region*> regions;
    for (std::size_t index = 0; index < a["pairs"].size(); ++index) {
      const Argument pair = a["pairs"].at(index);
      for (std::size_t member = 0; member < pair["attributes"].size(); ++member) {
        attributes.push_back(pair["attributes"].at(member));
        regions.push_back(&region(pair["regions"].one()));
      }
    }
    return a["name"].present() ? _rti.registerObjectInstanceWithRegion(
                                     a["class"], a["name"], attributes.data(), regions.data(), regions.size())
                               : _rti.registerObjectInstanceWithRegion(a["class"], attributes.data(),
                                                                       regions.data(), regions.size());
  }

  Json call(const std::string& name, const Argument& a, bool outOfRange);

  Reporter _reporter;
  RTI::RTIambassador _rti;
  RTI::Region* _deleted = nullptr;
  std::map<RTI::SpaceHandle, std::set<RTI::DimensionHandle>> _dimensions;
};

#define DO(Service, ...)  \
  if (name == #Service) { \
    __VA_ARGS__;          \
    return nothing();     \
  }
#define GET(Service, Variant, ...)        \
  if (name == #Service) {                 \
    return tagged(#Variant, __VA_ARGS__); \
  }
#define LIST(...) __VA_ARGS__
#define SEND(Service, method, before, after)                           \
  GET(Service, Retraction,                                             \
      a["time"].present() ? json(rti.method(before, a["time"], after)) \
                          : (rti.method(before, after), "null"))
#define OBJECT a["object"], a["attributes"]
#define PAIRED a["pairs"].one()["attributes"]
#define SPACE static_cast<RTI::SpaceHandle>(a["space"].number())
#define AS_HANDLE(space) json(static_cast<RTI::ULong>(space))

// clang-format off
Json Hla13Driver::call(const std::string& name, const Argument& a, bool outOfRange) {
  using Rti = RTI::RTIambassador;
  Rti& rti = _rti;
  SEND(UpdateAttributeValues, updateAttributeValues, LIST(a["object"], a["values"]), a["tag"])
  SEND(SendInteraction, sendInteraction, LIST(a["class"], a["values"]), a["tag"])
  SEND(DeleteObjectInstance, deleteObjectInstance, a["object"], a["tag"])
  SEND(SendInteractionWithRegions, sendInteractionWithRegion, LIST(a["class"], a["values"]),
       LIST(a["tag"], sentRegion(a["regions"].one())))

  DO(CreateFederationExecution, require(a["modules"].size() == 1 && !a["mim"].present(), "FOM modules"),
     rti.createFederationExecution(a["federation"], a["modules"].one()["designator"]))
  DO(DestroyFederationExecution, rti.destroyFederationExecution(a["federation"]))
  GET(JoinFederationExecution, Federate, join(a))
  DO(ResignFederationExecution, rti.resignFederationExecution(actionOf(a["action"], outOfRange)))
  DO(RegisterFederationSynchronizationPoint, a["federates"].size() == 0
      ? rti.registerFederationSynchronizationPoint(a["label"], a["tag"])
      : rti.registerFederationSynchronizationPoint(a["label"], a["tag"], a["federates"]))
  DO(SynchronizationPointAchieved, require(a["successfully"].isTrue(), "failure to synchronize"),
     rti.synchronizationPointAchieved(a["label"]))
  DO(RequestFederationSave, a["time"].present() ? rti.requestFederationSave(a["label"], a["time"])
                                                : rti.requestFederationSave(a["label"]))
  DO(FederateSaveBegun, rti.federateSaveBegun())
  DO(FederateSaveComplete, a["successfully"].isTrue() ? rti.federateSaveComplete() : rti.federateSaveNotComplete())
  DO(RequestFederationRestore, rti.requestFederationRestore(a["label"]))
  DO(FederateRestoreComplete,
     a["successfully"].isTrue() ? rti.federateRestoreComplete() : rti.federateRestoreNotComplete())

  DO(PublishObjectClassAttributes, rti.publishObjectClass(a["class"], a["attributes"]))
  DO(UnpublishObjectClass, rti.unpublishObjectClass(a["class"]))
  DO(PublishInteractionClass, rti.publishInteractionClass(a["class"]))
  DO(UnpublishInteractionClass, rti.unpublishInteractionClass(a["class"]))
  DO(SubscribeObjectClassAttributes, require(a["update_rate"].is(L""), "update rates"),
     rti.subscribeObjectClassAttributes(a["class"], a["attributes"], a["active"].flag()))
  DO(UnsubscribeObjectClass, rti.unsubscribeObjectClass(a["class"]))
  DO(SubscribeInteractionClass, rti.subscribeInteractionClass(a["class"], a["active"].flag()))
  DO(UnsubscribeInteractionClass, rti.unsubscribeInteractionClass(a["class"]))

  GET(RegisterObjectInstance, Object, json(a["name"].present() ? rti.registerObjectInstance(a["class"], a["name"])
                                                               : rti.registerObjectInstance(a["class"])))
  DO(LocalDeleteObjectInstance, rti.localDeleteObjectInstance(a["object"]))
  DO(RequestAttributeTransportationTypeChange, rti.changeAttributeTransportationType(OBJECT, a["transportation"]))
  DO(RequestInteractionTransportationTypeChange, rti.changeInteractionTransportationType(a["class"], a["transportation"]))
  DO(RequestInstanceAttributeValueUpdate, untagged(a), rti.requestObjectAttributeValueUpdate(OBJECT))
  DO(RequestClassAttributeValueUpdate, untagged(a), rti.requestClassAttributeValueUpdate(a["class"], a["attributes"]))

  DO(UnconditionalAttributeOwnershipDivestiture, untagged(a), rti.unconditionalAttributeOwnershipDivestiture(OBJECT))
  DO(NegotiatedAttributeOwnershipDivestiture, rti.negotiatedAttributeOwnershipDivestiture(OBJECT, a["tag"]))
  DO(AttributeOwnershipAcquisition, rti.attributeOwnershipAcquisition(OBJECT, a["tag"]))
  DO(AttributeOwnershipAcquisitionIfAvailable, untagged(a), rti.attributeOwnershipAcquisitionIfAvailable(OBJECT))
  GET(AttributeOwnershipDivestitureIfWanted, Attributes,
      json(*std::unique_ptr<RTI::AttributeHandleSet>(rti.attributeOwnershipReleaseResponse(OBJECT))))
  DO(CancelNegotiatedAttributeOwnershipDivestiture, rti.cancelNegotiatedAttributeOwnershipDivestiture(OBJECT))
  DO(CancelAttributeOwnershipAcquisition, rti.cancelAttributeOwnershipAcquisition(OBJECT))
  DO(QueryAttributeOwnership, rti.queryAttributeOwnership(a["object"], a["attributes"].one()))
  GET(IsAttributeOwnedByFederate, Bool, json(rti.isAttributeOwnedByFederate(a["object"], a["attribute"])))

  DO(EnableTimeRegulation, rti.enableTimeRegulation(RTIfedTime(), a["lookahead"]))
  DO(EnableTimeRegulationAt, rti.enableTimeRegulation(a["time"], a["lookahead"]))
  DO(DisableTimeRegulation, rti.disableTimeRegulation())
  DO(EnableTimeConstrained, rti.enableTimeConstrained())
  DO(DisableTimeConstrained, rti.disableTimeConstrained())
  DO(TimeAdvanceRequest, rti.timeAdvanceRequest(a["time"]))
  DO(TimeAdvanceRequestAvailable, rti.timeAdvanceRequestAvailable(a["time"]))
  DO(NextMessageRequest, rti.nextEventRequest(a["time"]))
  DO(NextMessageRequestAvailable, rti.nextEventRequestAvailable(a["time"]))
  DO(FlushQueueRequest, rti.flushQueueRequest(a["time"]))
  DO(EnableAsynchronousDelivery, rti.enableAsynchronousDelivery())
  DO(DisableAsynchronousDelivery, rti.disableAsynchronousDelivery())
  GET(QueryGalt, TimeQuery, query(&Rti::queryLBTS, true))
  GET(QueryLogicalTime, Time, query(&Rti::queryFederateTime))
  GET(QueryLits, TimeQuery, query(&Rti::queryMinNextEventTime, true))
  DO(ModifyLookahead, rti.modifyLookahead(a["lookahead"]))
  GET(QueryLookahead, Interval, query(&Rti::queryLookahead))
  DO(Retract, rti.retract(a["retraction"]))
  DO(ChangeAttributeOrderType, rti.changeAttributeOrderType(OBJECT, orderOf(a["order"], outOfRange)))
  DO(ChangeInteractionOrderType, rti.changeInteractionOrderType(a["class"], orderOf(a["order"], outOfRange)))

  GET(CreateSpaceRegion, Region, json(rti.getRegionToken(rti.createRegion(SPACE, a["extents"]))))
  DO(ModifyRegion, modify(region(a["region"]), a["ranges"]))
  GET(GetRegionRanges, Ranges, rangesOf(region(a["region"])))
  DO(DeleteRegion, deleteRegion(region(a["region"])))
  GET(RegisterObjectInstanceWithRegions, Object, json(registerWithRegions(a)))
  DO(AssociateRegionsForUpdates, rti.associateRegionForUpdates(paired(a), a["object"], PAIRED))
  DO(UnassociateRegionsForUpdates, rti.unassociateRegionForUpdates(paired(a), a["object"]))
  DO(SubscribeObjectClassAttributesWithRegions,
     rti.subscribeObjectClassAttributesWithRegion(a["class"], paired(a), PAIRED, a["active"].flag()))
  DO(UnsubscribeObjectClassAttributesWithRegions, rti.unsubscribeObjectClassWithRegion(a["class"], paired(a)))
  DO(SubscribeInteractionClassWithRegions,
     rti.subscribeInteractionClassWithRegion(a["class"], region(a["regions"].one()), a["active"].flag()))
  DO(UnsubscribeInteractionClassWithRegions, rti.unsubscribeInteractionClassWithRegion(a["class"], region(a["regions"].one())))
  DO(RequestAttributeValueUpdateWithRegions, untagged(a),
     rti.requestClassAttributeValueUpdateWithRegion(a["class"], PAIRED, paired(a)))

  GET(GetObjectClassHandle, ObjectClass, json(rti.getObjectClassHandle(a["name"])))
  GET(GetObjectClassName, Text, nameOf(rti.getObjectClassName(a["class"])))
  GET(GetAttributeHandle, Attribute, json(rti.getAttributeHandle(a["name"], a["class"])))
  GET(GetAttributeName, Text, nameOf(rti.getAttributeName(a["attribute"], a["class"])))
  GET(GetInteractionClassHandle, InteractionClass, json(rti.getInteractionClassHandle(a["name"])))
  GET(GetInteractionClassName, Text, nameOf(rti.getInteractionClassName(a["class"])))
  GET(GetParameterHandle, Parameter, json(rti.getParameterHandle(a["name"], a["class"])))
  GET(GetParameterName, Text, nameOf(rti.getParameterName(a["parameter"], a["class"])))
  GET(GetObjectInstanceHandle, Object, json(rti.getObjectInstanceHandle(a["name"])))
  GET(GetObjectInstanceName, Text, nameOf(rti.getObjectInstanceName(a["object"])))
  GET(GetKnownObjectClassHandle, ObjectClass, json(rti.getObjectClass(a["object"])))
  GET(GetRoutingSpaceHandle, Dimension, AS_HANDLE(rti.getRoutingSpaceHandle(a["name"])))
  GET(GetRoutingSpaceName, Text, nameOf(rti.getRoutingSpaceName(SPACE)))
  GET(GetSpaceDimensionHandle, Dimension, dimension(SPACE, a["name"]))
  GET(GetSpaceDimensionName, Text, nameOf(rti.getDimensionName(a["dimension"], SPACE)))
  GET(GetAttributeRoutingSpaceHandle, Dimension, AS_HANDLE(rti.getAttributeRoutingSpaceHandle(a["attribute"], a["class"])))
  GET(GetInteractionRoutingSpaceHandle, Dimension, AS_HANDLE(rti.getInteractionRoutingSpaceHandle(a["class"])))
  GET(GetTransportationTypeHandle, Transportation, json(rti.getTransportationHandle(a["name"])))
  GET(GetTransportationTypeName, Text, nameOf(rti.getTransportationName(a["transportation"])))
  GET(GetOrderType, Order, orderType(a["name"]))
  GET(GetOrderName, Text, nameOf(rti.getOrderingName(orderOf(a["order"], outOfRange))))
  DO(SetSwitch, setSwitch(a["switch"], a["enabled"].isTrue()))
  throw Unsupported{"HLA 1.3 has no " + name};
}
// clang-format on

}  // namespace

Driver* makeConformanceDriver(const Listener& listener) { return new Hla13Driver(listener); }

}  // namespace conformance
