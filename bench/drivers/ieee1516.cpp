// The driver for the C++ APIs of IEEE 1516, on any RTI. Usage: PROGRAM DIRECTORY ROLE

#include <codecvt>
#include <cstdio>
#include <locale>
#include <memory>
#include <stdexcept>

#include "listener.h"

#if EDITION != 2000
#include "elements.h"
#endif

namespace {

std::wstring textOf(const Order& order) {
  const std::string text = order.text;
  return {text.begin(), text.end()};
}

// A class, with some of its attributes or parameters and the sizes of their values.
template <class Handle, class Member>
struct Class {
  Handle handle;
  std::vector<std::pair<Member, size_t>> members;
  std::set<Member> set;
};

class Driver : public Listener {
 public:
  using Listener::Listener;

  void perform(const Order& order) {
    switch (order.service) {
      case Service_Evoke:
        rti->evokeCallback(0.1);
        return;
      case Service_EvokeMany:
        rti->evokeMultipleCallbacks(order.time, order.time + 0.01);
        return;
      case Service_Update:
        return update(order);
      case Service_Send:
        return send(interactions[order.interaction], order.stamp, order.time);
      case Service_Advance:
        return rti->timeAdvanceRequest(HLAfloat64Time(order.time));
      case Service_NextMessage:
        return rti->nextMessageRequest(HLAfloat64Time(order.time));
      case Service_Connect:
      case Service_ConnectImmediate:
        return connect(order);
      case Service_Module:
        return modules.push_back(std::wstring_convert<std::codecvt_utf8<wchar_t>>().from_bytes(order.text));
      case Service_Resign:
        return rti->resignFederationExecution(DELETE_OBJECTS_THEN_DIVEST);
      case Service_Group:
        return groups.push_back({rti->getObjectClassHandle(textOf(order)), {}, {}});
      case Service_Attribute:
        return add(groups.back(), rti->getAttributeHandle(groups.back().handle, textOf(order)), order);
      case Service_Interaction:
        return interactions.push_back({rti->getInteractionClassHandle(textOf(order)), {}, {}});
      case Service_Parameter:
        return add(interactions.back(), rti->getParameterHandle(interactions.back().handle, textOf(order)),
                   order);
      case Service_PublishGroup:
        return rti->publishObjectClassAttributes(groups[order.group].handle, groups[order.group].set);
      case Service_PublishInteraction:
        return rti->publishInteractionClass(interactions[order.interaction].handle);
      case Service_SubscribeInteraction:
        return rti->subscribeInteractionClass(interactions[order.interaction].handle);
      case Service_Register:
        return objects.push_back(rti->registerObjectInstance(groups[order.group].handle));
      case Service_Delete:
        return rti->deleteObjectInstance(objects[order.object], tag);
      case Service_RequestValues:
        return rti->requestAttributeValueUpdate(groups[order.group].handle, groups[order.group].set, tag);
      case Service_Constrain:
        return rti->enableTimeConstrained();
      case Service_Regulate:
        return rti->enableTimeRegulation(HLAfloat64Interval(order.time));
      case Service_Acquire:
        return rti->attributeOwnershipAcquisition(objects[order.object], groups[order.group].set, tag);
      case Service_CreateRegion:
        if (axes.empty()) {
          axes = {rti->getDimensionHandle(L"X"), rti->getDimensionHandle(L"Y")};
        }
        return regions.push_back(rti->createRegion(axes));
      case Service_MoveRegion:
        rti->setRangeBounds(regions[order.region], *axes.begin(), RangeBounds(order.x, order.x + order.size));
        rti->setRangeBounds(regions[order.region], *axes.rbegin(),
                            RangeBounds(order.y, order.y + order.size));
        return rti->commitRegionModifications({regions[order.region]});
      case Service_Associate:
        return rti->associateRegionsForUpdates(objects[order.object], pairsOf(order));
      case Service_SubscribeRegion:
        return rti->subscribeObjectClassAttributesWithRegions(groups[order.group].handle, pairsOf(order));
      case Service_RequestSave:
        return rti->requestFederationSave(textOf(order));
      case Service_Save:
        rti->federateSaveBegun();
        return rti->federateSaveComplete();
      case Service_RequestRestore:
        return rti->requestFederationRestore(textOf(order));
      case Service_Restore:
        return rti->federateRestoreComplete();
      default:
        return performByEdition(order);
    }
  }

 private:
  using Interaction = Class<InteractionClassHandle, ParameterHandle>;

  void performByEdition(const Order& order) {
    AttributeHandleSet divested;
    switch (order.service) {
#if EDITION == 2000
      case Service_Disconnect:
        return rti.reset();
      case Service_Create:
        return rti->createFederationExecution(textOf(order), modules.at(0), L"HLAfloat64Time");
      case Service_Join:
        rti->joinFederationExecution(L"bench", textOf(order), *this);
        return;
      case Service_SubscribeGroup:
        return rti->subscribeObjectClassAttributes(groups[order.group].handle, groups[order.group].set);
#else
      case Service_Disconnect:
        rti->disconnect();
        return rti.reset();
      case Service_Create:
        return rti->createFederationExecution(textOf(order), modules, L"HLAfloat64Time");
      case Service_Join:
        rti->joinFederationExecution(L"bench", textOf(order));
        return;
      case Service_SubscribeGroup:
        return rti->subscribeObjectClassAttributes(groups[order.group].handle, groups[order.group].set, true,
                                                   textOf(order));
      case Service_Element:
        coder = coderOf(role, order.object, order.size);
        return;
      case Service_Encode:
      case Service_Decode:
      case Service_BuildAndEncode:
        return coder(order);
#endif
#if EDITION == 2025
      case Service_EnableScopeAdvisories:
        return rti->setAttributeScopeAdvisorySwitch(true);
      case Service_Release:
        return rti->attributeOwnershipDivestitureIfWanted(objects[order.object], groups[order.group].set, tag,
                                                          divested);
      case Service_PublishDirected:
        return rti->publishObjectClassDirectedInteractions(groups[0].handle, {interactions[0].handle});
      case Service_SubscribeDirected:
        return rti->subscribeObjectClassDirectedInteractions(groups[0].handle, {interactions[0].handle},
                                                             true);
      case Service_SendDirected:
        return rti->sendDirectedInteraction(interactions[0].handle, objects[order.object],
                                            valuesOf(interactions[0], order.stamp), tag);
#else
      case Service_EnableScopeAdvisories:
        return rti->enableAttributeScopeAdvisorySwitch();
      case Service_Release:
        return rti->attributeOwnershipDivestitureIfWanted(objects[order.object], groups[order.group].set,
                                                          divested);
#endif
      default:
        throw std::logic_error("this interface has no service " + std::to_string(order.service));
    }
  }

  void connect(const Order& order) {
    modules.clear(), groups.clear(), interactions.clear(), objects.clear(), regions.clear(), axes.clear();
#if EDITION == 2000
    std::vector<std::wstring> arguments;
    rti.reset(RTIambassadorFactory().createRTIambassador(arguments).release());
    static_cast<void>(order);
#else
    const CallbackModel model = order.service == Service_Connect ? HLA_EVOKED : HLA_IMMEDIATE;
    rti.reset(RTIambassadorFactory().createRTIambassador().release());
#endif
#if EDITION == 2010
    rti->connect(*this, model, textOf(order));
#elif EDITION == 2025
    rti->connect(*this, model, RtiConfiguration::createConfiguration().withRtiAddress(textOf(order)));
#endif
  }

  template <class Handle, class Member>
  void add(Class<Handle, Member>& target, const Member& member, const Order& order) {
    reserve(&payload, order.size);
    target.members.emplace_back(member, order.size);
    target.set.insert(member);
  }

  // A new map for each message, as most federates make.
  template <class Handle, class Member>
  std::map<Member, VariableLengthData> valuesOf(const Class<Handle, Member>& source, uint64_t stamp) {
    std::map<Member, VariableLengthData> values;
    const char* const bytes = stamped(&payload, stamp);
    for (const auto& member : source.members) {
      values[member.first].setData(bytes, member.second);
    }
    return values;
  }

  void update(const Order& order) {
    const AttributeHandleValueMap values = valuesOf(groups[order.group], order.stamp);
    if (order.time != 0) {
      rti->updateAttributeValues(objects[order.object], values, tag, HLAfloat64Time(order.time));
    } else {
      rti->updateAttributeValues(objects[order.object], values, tag);
    }
  }

  void send(const Interaction& interaction, uint64_t stamp, double time) {
    if (time != 0) {
      rti->sendInteraction(interaction.handle, valuesOf(interaction, stamp), tag, HLAfloat64Time(time));
    } else {
      rti->sendInteraction(interaction.handle, valuesOf(interaction, stamp), tag);
    }
  }

  void answer(uint64_t stamp) override { send(interactions[0], stamp, 0); }

  AttributeHandleSetRegionHandleSetPairVector pairsOf(const Order& order) const {
    return {{groups[order.group].set, {regions[order.region]}}};
  }

  std::unique_ptr<RTIambassador> rti;
  std::vector<std::wstring> modules;
  std::vector<Class<ObjectClassHandle, AttributeHandle>> groups;
  std::vector<Interaction> interactions;
  std::vector<RegionHandle> regions;
  DimensionHandleSet axes;
  const VariableLengthData tag;
  Payload payload{};
#if EDITION != 2000
  Coder coder;
#endif
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) {
    return 2;
  }
  const Role* const role = bench_begin(arguments[1], std::stoul(arguments[2]));
  Driver driver(role);
  while (const Order* const order = bench_next(role)) {
    driver.perform(*order);
  }
} catch (const Exception& exception) {
  std::fprintf(stderr, "%ls\n", exception.what().c_str());
  return 1;
}
