// The callbacks of the IEEE 1516 drivers.

#pragma once

#include <string>
#include <vector>

#include "api.h"
#include "values.h"

// A message's callbacks, for the handle and the map of either kind.
#if EDITION == 2000
#define MESSAGE_CALLBACKS(name, Handle, Map) MESSAGE_OVERLOADS(name, Handle, Map, )
#else
#define MESSAGE_CALLBACKS(name, Handle, Map) MESSAGE_OVERLOADS(name, Handle, Map, INFO_##Map)
#endif
#define INFO_AttributeHandleValueMap , SupplementalReflectInfo
#define INFO_ParameterHandleValueMap , SupplementalReceiveInfo

#if EDITION == 2025
#define MESSAGE_OVERLOADS(name, Handle, Map, ...)                                                            \
  void name(const Handle&, const Map& map, Tag, Transportation, Producer, const RegionHandleSet*) override { \
    message(map, 0);                                                                                         \
  }                                                                                                          \
  void name(const Handle&, const Map& map, Tag, Transportation, Producer, const RegionHandleSet*, Time time, \
            OrderType, OrderType order, const MessageRetractionHandle*) override {                           \
    message(map, order == TIMESTAMP ? secondsOf(time) : 0);                                                  \
  }
#else
#define MESSAGE_OVERLOADS(name, Handle, Map, ...)                                                       \
  void name(Handle, const Map& map, Tag, OrderType, TransportationType __VA_ARGS__) noexcept override { \
    message(map, 0);                                                                                    \
  }                                                                                                     \
  void name(Handle, const Map& map, Tag, OrderType, TransportationType, Time time,                      \
            OrderType order __VA_ARGS__) noexcept override {                                            \
    message(map, order == TIMESTAMP ? secondsOf(time) : 0);                                             \
  }                                                                                                     \
  void name(Handle, const Map& map, Tag, OrderType, TransportationType, Time time, OrderType order,     \
            MessageRetractionHandle __VA_ARGS__) noexcept override {                                    \
    message(map, order == TIMESTAMP ? secondsOf(time) : 0);                                             \
  }
#endif

class Listener : public NullFederateAmbassador {
 public:
  explicit Listener(const Role* role) : role(role) {}
  ~Listener() noexcept override = default;

 protected:
  virtual void answer(uint64_t stamp) = 0;

  const Role* const role;
  std::vector<ObjectInstanceHandle> objects;

 private:
  using Attributes = const AttributeHandleSet&;
  using Tag = const VariableLengthData&;
  using Text = const std::wstring&;
  using Time = const LogicalTime&;

  static double secondsOf(Time time) { return static_cast<const HLAfloat64Time&>(time).getTime(); }
  void hear(Event event) { bench_hear(role, event, 0, 0, 0); }

  template <class Map>
  void message(const Map& values, double time) {
    Digest sum{};
    for (const auto& value : values) {
      digest(&sum, value.second.data(), value.second.size());
    }
    if (const uint64_t stamp = bench_hear(role, Event_Message, sum.stamp, sum.bytes, time)) {
      answer(stamp);
    }
  }

  void discover(const ObjectInstanceHandle& object) {
    objects.push_back(object);
    hear(Event_Discovery);
  }

#if EDITION == 2025
  using Object = const ObjectInstanceHandle&;
  using Producer = const FederateHandle&;
  using Transportation = const TransportationTypeHandle&;

  void discoverObjectInstance(Object object, const ObjectClassHandle&, Text, Producer) override {
    discover(object);
  }
  void removeObjectInstance(Object, Tag, Producer) override { hear(Event_Removal); }
  void receiveDirectedInteraction(const InteractionClassHandle&, Object,
                                  const ParameterHandleValueMap& values, Tag, Transportation,
                                  Producer) override {
    message(values, 0);
  }
  void initiateFederateRestore(Text, Text, Producer) override { hear(Event_Initiation); }
#else
  using Object = ObjectInstanceHandle;

  void discoverObjectInstance(Object object, ObjectClassHandle, Text) noexcept override { discover(object); }
#endif

#if EDITION == 2010
  void discoverObjectInstance(Object object, ObjectClassHandle, Text, FederateHandle) noexcept override {
    discover(object);
  }
  void removeObjectInstance(Object, Tag, OrderType, SupplementalRemoveInfo) noexcept override {
    hear(Event_Removal);
  }
  void initiateFederateRestore(Text, Text, FederateHandle) noexcept override { hear(Event_Initiation); }
#elif EDITION == 2000
  void removeObjectInstance(Object, Tag, OrderType) noexcept override { hear(Event_Removal); }
  void initiateFederateRestore(Text, FederateHandle) noexcept override { hear(Event_Initiation); }
#endif

  MESSAGE_CALLBACKS(reflectAttributeValues, ObjectInstanceHandle, AttributeHandleValueMap)
  MESSAGE_CALLBACKS(receiveInteraction, InteractionClassHandle, ParameterHandleValueMap)

  void timeRegulationEnabled(Time) noexcept override { hear(Event_Enabled); }
  void timeConstrainedEnabled(Time) noexcept override { hear(Event_Enabled); }
  void timeAdvanceGrant(Time time) noexcept override { bench_hear(role, Event_Grant, 0, 0, secondsOf(time)); }
  void requestAttributeOwnershipRelease(Object, Attributes, Tag) noexcept override {
    hear(Event_ReleaseRequest);
  }
  void attributeOwnershipAcquisitionNotification(Object, Attributes, Tag) noexcept override {
    hear(Event_Acquisition);
  }
  void attributesInScope(Object, Attributes) noexcept override { hear(Event_InScope); }
  void attributesOutOfScope(Object, Attributes) noexcept override { hear(Event_OutOfScope); }
  void initiateFederateSave(Text) noexcept override { hear(Event_Initiation); }
  void federationSaved() noexcept override { hear(Event_Completion); }
  void federationRestored() noexcept override { hear(Event_Completion); }
};
