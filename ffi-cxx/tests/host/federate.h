// A federate of either edition, for tests that need a real host program.

#pragma once

#include "ffi-c/tests/support.h"

#include "edition.h"

#include <RTI/NullFederateAmbassador.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>

#include <atomic>
#include <functional>
#include <memory>

using namespace PARTITA_NAMESPACE;

// The message of the exception, which must be of that class.
template <class Expected, class Action>
std::wstring thrown(Action action) {
  try {
    action();
  } catch (const Expected& exception) {
    return exception.what();
  }
  REQUIRE(!"an exception");
  return {};
}

inline bool contains(const std::wstring& text, const wchar_t* part) {
  return text.find(part) != std::wstring::npos;
}

// Joins, and publishes and subscribes to Aircraft.
class Federate : public NullFederateAmbassador {
 public:
  Federate(const std::wstring& federation, CallbackModel model, const wchar_t* address = L"inproc",
           const wchar_t* timeName = L"",
           std::unique_ptr<RTIambassador> ambassador = RTIambassadorFactory().createRTIambassador())
      : rti(std::move(ambassador)) {
#if PARTITA_EDITION == 2010
    rti->connect(*this, model, address);
#else
    REQUIRE(rti->connect(*this, model, RtiConfiguration().withRtiAddress(address)).addressUsed);
#endif
    try {
      rti->createFederationExecution(federation, L"" FOM, timeName);
    } catch (const FederationExecutionAlreadyExists&) {
    }
    rti->joinFederationExecution(L"test", federation);
    aircraft = rti->getObjectClassHandle(L"Aircraft");
    distance = rti->getAttributeHandle(aircraft, L"Distance");
    altitude = rti->getAttributeHandle(aircraft, L"Altitude");
    rti->publishObjectClassAttributes(aircraft, {distance, altitude});
    rti->subscribeObjectClassAttributes(aircraft, {distance, altitude});
  }
  ~Federate() override { rti.reset(); }

  void enableTime(const LogicalTimeInterval& lookahead = HLAfloat64Interval(0.5)) {
    rti->enableTimeConstrained();
    await(enabled, 1);
    rti->enableTimeRegulation(lookahead);
    await(enabled, 2);
  }

  void await(const std::atomic<int>& counter, int count) const {
    while (counter < count) {
      rti->evokeCallback(0.01);
    }
  }

  void update(const ObjectInstanceHandle& object) const {
    rti->updateAttributeValues(object, {{distance, VariableLengthData("value", 5)}}, VariableLengthData());
  }

  std::unique_ptr<RTIambassador> rti;
  ObjectClassHandle aircraft;
  AttributeHandle distance, altitude;
  std::atomic<int> enabled{0}, grants{0}, reflections{0};
  std::function<void(const AttributeHandleValueMap&, const VariableLengthData&)> onReflect;
  // Gets the time of each reflection and grant.
  std::function<void(const LogicalTime&)> onTime = [](const LogicalTime&) {};

 private:
  using Values = const AttributeHandleValueMap&;
  using Tag = const VariableLengthData&;

  void reflect(Values values, Tag tag) {
    if (onReflect) {
      onReflect(values, tag);
    }
    ++reflections;
  }

#if PARTITA_EDITION == 2010
  void reflectAttributeValues(ObjectInstanceHandle, Values values, Tag tag, OrderType, TransportationType,
                              SupplementalReflectInfo) override {
    reflect(values, tag);
  }
  void reflectAttributeValues(ObjectInstanceHandle, Values values, Tag tag, OrderType, TransportationType,
                              const LogicalTime& time, OrderType, MessageRetractionHandle,
                              SupplementalReflectInfo) override {
    onTime(time);
    reflect(values, tag);
  }
#else
  void reflectAttributeValues(const ObjectInstanceHandle&, Values values, Tag tag,
                              const TransportationTypeHandle&, const FederateHandle&,
                              const RegionHandleSet*) override {
    reflect(values, tag);
  }
  void reflectAttributeValues(const ObjectInstanceHandle&, Values values, Tag tag,
                              const TransportationTypeHandle&, const FederateHandle&, const RegionHandleSet*,
                              const LogicalTime& time, OrderType, OrderType,
                              const MessageRetractionHandle*) override {
    onTime(time);
    reflect(values, tag);
  }
#endif
  void timeConstrainedEnabled(const LogicalTime&) override { ++enabled; }
  void timeRegulationEnabled(const LogicalTime&) override { ++enabled; }
  void timeAdvanceGrant(const LogicalTime& time) override {
    onTime(time);
    ++grants;
  }
};

void testCustomAuthorizer(const std::string& program);
void testCustomTime(const std::string& program);
void testGuest(const char* program);
void leaveMain(const std::string& manner);
void testProcess();
void testTranslation();
