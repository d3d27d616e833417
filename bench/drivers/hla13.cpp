// The driver for the C++ API of HLA 1.3, on any RTI. Usage: PROGRAM DIRECTORY ROLE

#include <sched.h>

#include <NullFederateAmbassador.hh>
#include <RTI.hh>
#include <cstdio>
#include <fedtime.hh>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "values.h"

namespace {

// A class, with some of its attributes or parameters and the sizes of their values.
template <class Values>
struct Class {
  RTI::Handle handle;
  std::vector<std::pair<RTI::Handle, RTI::ULong>> members;
  std::unique_ptr<Values> values;
};

class Driver : public NullFederateAmbassador {
 public:
  explicit Driver(const Role* role) : role(role) {}
  ~Driver() noexcept override = default;

  void perform(const Order& order) {
    switch (order.service) {
      case Service_Evoke:
        return poll();
      case Service_EvokeMany:
        rti->tick(order.time, order.time + 0.01);
        return;
      case Service_Update:
        return update(order);
      case Service_Send:
        return send(order);
      case Service_Advance:
        return rti->timeAdvanceRequest(RTIfedTime(order.time));
      case Service_NextMessage:
        return rti->nextEventRequest(RTIfedTime(order.time));
      case Service_Connect:
        groups.clear(), interactions.clear(), objects.clear(), regions.clear();
        rti = std::make_unique<RTI::RTIambassador>();
        return;
      case Service_Disconnect:
        return rti.reset();
      case Service_Module:
        fed = order.text;
        return;
      case Service_Create:
        return rti->createFederationExecution(order.text, fed.c_str());
      case Service_Join:
        rti->joinFederationExecution(name.c_str(), order.text, this);
        return;
      case Service_Resign:
        return rti->resignFederationExecution(RTI::DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES);
      case Service_Group:
        return groups.push_back({rti->getObjectClassHandle(order.text), {}, {}});
      case Service_Attribute:
        reserve(&payload, order.size);
        groups.back().members.emplace_back(rti->getAttributeHandle(order.text, groups.back().handle),
                                           order.size);
        return groups.back().values.reset(RTI::AttributeSetFactory::create(groups.back().members.size()));
      case Service_Interaction:
        return interactions.push_back({rti->getInteractionClassHandle(order.text), {}, {}});
      case Service_Parameter:
        reserve(&payload, order.size);
        interactions.back().members = {
            {rti->getParameterHandle(order.text, interactions.back().handle), order.size}};
        return interactions.back().values.reset(RTI::ParameterSetFactory::create(1));
      case Service_PublishGroup:
        return rti->publishObjectClass(groups[order.group].handle, *setOf(order));
      case Service_SubscribeGroup:
        return rti->subscribeObjectClassAttributes(groups[order.group].handle, *setOf(order));
      case Service_PublishInteraction:
        return rti->publishInteractionClass(interactions[order.interaction].handle);
      case Service_SubscribeInteraction:
        return rti->subscribeInteractionClass(interactions[order.interaction].handle);
      case Service_Register:
        return objects.push_back(rti->registerObjectInstance(groups[order.group].handle));
      case Service_Delete:
        return rti->deleteObjectInstance(objects[order.object], "");
      case Service_RequestValues:
        return rti->requestClassAttributeValueUpdate(groups[order.group].handle, *setOf(order));
      case Service_Constrain:
        return rti->enableTimeConstrained();
      case Service_Regulate:
        return rti->enableTimeRegulation(RTIfedTime(0.0), RTIfedTime(order.time));
      case Service_Acquire:
        return rti->attributeOwnershipAcquisition(objects[order.object], *setOf(order), "");
      case Service_Release:
        return delete rti->attributeOwnershipReleaseResponse(objects[order.object], *setOf(order));
      case Service_EnableScopeAdvisories:
        return rti->enableAttributeScopeAdvisorySwitch();
      case Service_CreateRegion:
        if (regions.empty()) {
          space = rti->getRoutingSpaceHandle("Map");
          x = rti->getDimensionHandle("X", space);
          y = rti->getDimensionHandle("Y", space);
        }
        return regions.push_back(rti->createRegion(space, 1));
      case Service_MoveRegion:
        return move(*regions[order.region], order);
      case Service_Associate:
        return rti->associateRegionForUpdates(*regions[order.region], objects[order.object], *setOf(order));
      case Service_SubscribeRegion:
        return rti->subscribeObjectClassAttributesWithRegion(groups[order.group].handle,
                                                             *regions[order.region], *setOf(order));
      case Service_RequestSave:
        return rti->requestFederationSave(order.text);
      case Service_Save:
        rti->federateSaveBegun();
        return rti->federateSaveComplete();
      case Service_RequestRestore:
        return rti->requestFederationRestore(order.text);
      case Service_Restore:
        return rti->federateRestoreComplete();
      default:
        throw std::logic_error("this interface has no service " + std::to_string(order.service));
    }
  }

  // Some RTIs want each federate's to differ.
  std::string name;

 private:
  using Object = RTI::ObjectHandle;
  using Attributes = const RTI::AttributeHandleSet&;
  using AttributeValues = const RTI::AttributeHandleValuePairSet&;
  using ParameterValues = const RTI::ParameterHandleValuePairSet&;
  using Text = const char*;
  using Time = const RTI::FedTime&;

  // This API cannot wait for just one callback, so federates poll.
  void poll() {
    hasHeard = false;
    rti->tick();
    if (!hasHeard) {
      sched_yield();
    }
  }

  std::unique_ptr<RTI::AttributeHandleSet> setOf(const Order& order) const {
    const auto& members = groups[order.group].members;
    std::unique_ptr<RTI::AttributeHandleSet> set(RTI::AttributeHandleSetFactory::create(members.size()));
    for (const auto& member : members) {
      set->add(member.first);
    }
    return set;
  }

  template <class Values>
  const Values& valuesOf(const Class<Values>& source, uint64_t stamp) {
    const char* const bytes = stamped(&payload, stamp);
    source.values->empty();
    for (const auto& member : source.members) {
      source.values->add(member.first, bytes, member.second);
    }
    return *source.values;
  }

  void update(const Order& order) {
    AttributeValues values = valuesOf(groups[order.group], order.stamp);
    if (order.time != 0) {
      rti->updateAttributeValues(objects[order.object], values, RTIfedTime(order.time), "");
    } else {
      rti->updateAttributeValues(objects[order.object], values, "");
    }
  }

  void send(const Order& order) {
    const auto& interaction = interactions[order.interaction];
    if (order.time != 0) {
      rti->sendInteraction(interaction.handle, valuesOf(interaction, order.stamp), RTIfedTime(order.time),
                           "");
    } else {
      rti->sendInteraction(interaction.handle, valuesOf(interaction, order.stamp), "");
    }
  }

  void move(RTI::Region& region, const Order& order) {
    for (const auto& axis : {std::make_pair(x, order.x), std::make_pair(y, order.y)}) {
      region.setRangeLowerBound(0, axis.first, axis.second);
      region.setRangeUpperBound(0, axis.first, axis.second + order.size);
    }
    rti->notifyAboutRegionModification(region);
  }

  static double secondsOf(Time time) { return static_cast<const RTIfedTime&>(time).getTime(); }

  void hear(Event event, const Digest& sum = {}, double time = 0) {
    hasHeard = true;
    bench_hear(role, event, sum.stamp, sum.bytes, time);
  }

  template <class Values>
  void message(const Values& values, double time) {
    Digest sum{};
    for (RTI::ULong index = 0, count = values.size(), size = 0; index < count; ++index) {
      const char* const value = values.getValuePointer(index, size);
      digest(&sum, value, size);
    }
    hear(Event_Message, sum, time);
  }

  void reflectAttributeValues(Object, AttributeValues values, Text) noexcept override { message(values, 0); }
  void reflectAttributeValues(Object, AttributeValues values, Time time, Text,
                              RTI::EventRetractionHandle) noexcept override {
    message(values, secondsOf(time));
  }
  void receiveInteraction(RTI::InteractionClassHandle, ParameterValues values, Text) noexcept override {
    message(values, 0);
  }
  void receiveInteraction(RTI::InteractionClassHandle, ParameterValues values, Time time, Text,
                          RTI::EventRetractionHandle) noexcept override {
    message(values, secondsOf(time));
  }
  void discoverObjectInstance(Object object, RTI::ObjectClassHandle, Text) noexcept override {
    objects.push_back(object);
    hear(Event_Discovery);
  }
  void removeObjectInstance(Object, Text) noexcept override { hear(Event_Removal); }
  void timeRegulationEnabled(Time) noexcept override { hear(Event_Enabled); }
  void timeConstrainedEnabled(Time) noexcept override { hear(Event_Enabled); }
  void timeAdvanceGrant(Time time) noexcept override { hear(Event_Grant, {}, secondsOf(time)); }
  void requestAttributeOwnershipRelease(Object, Attributes, Text) noexcept override {
    hear(Event_ReleaseRequest);
  }
  void attributeOwnershipAcquisitionNotification(Object, Attributes) noexcept override {
    hear(Event_Acquisition);
  }
  void attributesInScope(Object, Attributes) noexcept override { hear(Event_InScope); }
  void attributesOutOfScope(Object, Attributes) noexcept override { hear(Event_OutOfScope); }
  void initiateFederateSave(Text) noexcept override { hear(Event_Initiation); }
  void initiateFederateRestore(Text, RTI::FederateHandle) noexcept override { hear(Event_Initiation); }
  void federationSaved() noexcept override { hear(Event_Completion); }
  void federationRestored() noexcept override { hear(Event_Completion); }

  const Role* const role;
  std::unique_ptr<RTI::RTIambassador> rti;
  std::string fed;
  std::vector<Class<RTI::AttributeHandleValuePairSet>> groups;
  std::vector<Class<RTI::ParameterHandleValuePairSet>> interactions;
  std::vector<Object> objects;
  std::vector<RTI::Region*> regions;
  RTI::SpaceHandle space = 0;
  RTI::DimensionHandle x = 0, y = 0;
  Payload payload{};
  bool hasHeard = false;
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) {
    return 2;
  }
  const Role* const role = bench_begin(arguments[1], std::stoul(arguments[2]));
  Driver driver(role);
  driver.name = std::string("bench") + arguments[2];
  while (const Order* const order = bench_next(role)) {
    driver.perform(*order);
  }
} catch (const RTI::Exception& exception) {
  std::fprintf(stderr, "%s: %s\n", exception._name, exception._reason);
  return 1;
}
