// What the C++ ambassador does beyond passing a call on.

#include "federate.h"

#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <stdexcept>
#include <thread>
#include <vector>

#include "ffi-c/tests/allocations.h"

namespace {

VariableLengthData bytesOf(const std::string& text) { return {text.data(), text.size()}; }

std::string textOf(const VariableLengthData& data) {
  return {static_cast<const char*>(data.data()), data.size()};
}

void copiesOfValuesOwnTheirBytes() {
  Federate sender(L"copies", HLA_EVOKED), receiver(L"copies", HLA_EVOKED);
  std::vector<std::pair<AttributeHandleValueMap, VariableLengthData>> kept;
  receiver.onReflect = [&](const auto& values, const auto& tag) { kept.emplace_back(values, tag); };
  const AttributeHandle distance = sender.distance, altitude = sender.altitude;
  const std::vector<AttributeHandleValueMap> sent{
      {{distance, bytesOf("a")}}, {{distance, bytesOf(std::string(5000, 'b'))}},
      {{altitude, bytesOf("c")}}, {{distance, bytesOf("")}, {altitude, bytesOf("d")}},
      {{altitude, bytesOf("e")}},
  };
  const ObjectInstanceHandle object = sender.rti->registerObjectInstance(sender.aircraft);
  for (const AttributeHandleValueMap& values : sent) {
    sender.rti->updateAttributeValues(object, values, values.begin()->second);
    receiver.await(receiver.reflections, receiver.reflections + 1);
  }
  receiver.rti.reset();
  for (std::size_t index = 0; index < sent.size(); ++index) {
    const auto& [values, tag] = kept.at(index);
    REQUIRE(values.size() == sent[index].size() && textOf(tag) == textOf(sent[index].begin()->second));
    for (const auto& [attribute, value] : sent[index]) {
      REQUIRE(textOf(values.at(attribute)) == textOf(value));
    }
  }
}

void utf8ThatWasWidenedByteByByteIsTheSameText() {
  const std::string name = "caf\xc3\xa9";
  Federate federate(L"caf\u00e9", HLA_EVOKED);
  try {
    federate.rti->destroyFederationExecution(std::wstring(name.begin(), name.end()));
    REQUIRE(false);
  } catch (const FederatesCurrentlyJoined& exception) {
    REQUIRE(exception.what().find(L"caf\u00e9") != std::wstring::npos);
  }
}

void theSteadyPathAllocatesNothing() {
  Federate sender(L"steady", HLA_EVOKED, L"local"), receiver(L"steady", HLA_EVOKED, L"local");
  sender.enableTime();
  receiver.enableTime();
  const ObjectInstanceHandle object = sender.rti->registerObjectInstance(sender.aircraft);
  const VariableLengthData tag = bytesOf("tag");
  const AttributeHandleValueMap one{{sender.altitude, tag}},
      two{{sender.distance, tag}, {sender.altitude, tag}};
  constexpr int steps = 300;
  for (int step = 1; step <= 2 * steps; ++step) {
    if (step == steps) {
      REQUIRE(allocations > 0);
      allocations = 0;
    }
    const HLAfloat64Time time(step);
    sender.rti->updateAttributeValues(object, one, tag);
    sender.rti->updateAttributeValues(object, two, tag, time);
    sender.rti->timeAdvanceRequest(time);
    receiver.rti->timeAdvanceRequest(time);
    sender.await(sender.grants, step);
    receiver.await(receiver.grants, step);
  }
  // A rare backlog may still enlarge a pool.
  REQUIRE(receiver.reflections == 2 * 2 * steps && allocations < steps / 20);
}

void anExceptionFromACallbackLeavesTheAmbassadorUsable(CallbackModel model) {
  Federate sender(L"throwing", HLA_EVOKED), receiver(L"throwing", model);
  int calls = 0;
  receiver.onReflect = [&](const auto&, const auto&) {
    switch (++calls) {
      case 1:
        throw FederateInternalError(L"no fuel");
      case 2:
        throw std::runtime_error("no pilot");
      case 3:
        throw 3;
      default:
        thrown<CallNotAllowedFromWithinCallback>([&] { receiver.rti->evokeCallback(0); });
    }
  };
  const ObjectInstanceHandle object = sender.rti->registerObjectInstance(sender.aircraft);
  for (const wchar_t* reason : {L"no fuel", L"no pilot", L"no reason"}) {
    sender.update(object);
    if (model == HLA_EVOKED) {
      REQUIRE(contains(thrown<RTIinternalError>([&] { receiver.await(receiver.reflections, 1); }), reason));
    }
  }
  sender.update(object);
  receiver.await(receiver.reflections, 1);
  REQUIRE(calls == 4);
}

void aCallbackMayDeleteTheAmbassador(CallbackModel model) {
  Federate sender(L"deleting", HLA_EVOKED), receiver(L"deleting", model);
  receiver.onReflect = [&](const auto& values, const auto&) {
    receiver.rti.reset();
    REQUIRE(textOf(values.at(receiver.distance)) == "value");
  };
  sender.update(sender.rti->registerObjectInstance(sender.aircraft));
  if (model == HLA_EVOKED) {
    receiver.await(receiver.reflections, 1);
  }
  sender.await(receiver.reflections, 1);
}

void deletingWaitsForACallbackThatCallsServices() {
  Federate sender(L"waiting", HLA_EVOKED), receiver(L"waiting", HLA_IMMEDIATE);
  std::atomic<int> entered{0};
  receiver.onReflect = [&, rti = receiver.rti.get()](const auto&, const auto&) {
    ++entered;
    thrown<NotConnected>([&] {
      while (rti->getObjectClassHandle(L"Aircraft").isValid()) {
        std::this_thread::yield();
      }
    });
  };
  sender.update(sender.rti->registerObjectInstance(sender.aircraft));
  sender.await(entered, 1);
  receiver.rti.reset();
  REQUIRE(receiver.reflections == 1);
}

struct Subclass : HLAfloat64Time {
  using HLAfloat64Time::HLAfloat64Time;
};

struct Custom : HLAfloat64Time {
  std::wstring implementationName() const override { return L"Custom"; }
};

void timesMustBeOfTheFederationsClass() {
  Federate federate(L"times", HLA_EVOKED);
  RTIambassador& rti = *federate.rti;
  thrown<InvalidLookahead>([&] { rti.enableTimeRegulation(HLAinteger64Interval(1)); });
  federate.enableTime();
  rti.disableTimeConstrained();
  thrown<InvalidLogicalTime>([&] { rti.timeAdvanceRequest(HLAinteger64Time(1)); });
  thrown<InvalidLogicalTime>([&] { rti.timeAdvanceRequest(Custom()); });
  rti.timeAdvanceRequest(Subclass(2.5));
  federate.await(federate.grants, 1);

  HLAfloat64Time time;
  rti.queryLogicalTime(time);
  REQUIRE(time.getTime() == 2.5 && !rti.queryGALT(time) && time.getTime() == 2.5);
  HLAfloat64Interval lookahead;
  rti.queryLookahead(lookahead);
  REQUIRE(lookahead.getInterval() == 0.5);
  HLAinteger64Time wrong;
  thrown<InvalidLogicalTime>([&] { rti.queryLogicalTime(wrong); });
}

void textAndHandlesCrossWhole() {
  const Federate federate(L"text \u00e9\U0001f6e9", HLA_EVOKED);
  RTIambassador& rti = *federate.rti;
  REQUIRE(contains(thrown<NameNotFound>([&] { rti.getObjectClassHandle(L"\u00e9\U0001f6e9"); }),
                   L"\u00e9\U0001f6e9"));
  thrown<RTIinternalError>([&] { rti.getObjectClassHandle(std::wstring(L"Aircraft\0s", 10)); });
  thrown<RTIinternalError>([&] { rti.getObjectClassHandle(std::wstring(1, 0xd800)); });

  AttributeHandleSet many{federate.distance};
  for (char low = 0; many.size() < 200; ++low) {
    many.insert(rti.decodeAttributeHandle(bytesOf({0, 1, 0, low})));
  }
  thrown<AttributeNotDefined>([&] { rti.publishObjectClassAttributes(federate.aircraft, many); });

  const VariableLengthData encoded = federate.aircraft.encode();
  REQUIRE(rti.decodeObjectClassHandle(encoded) == federate.aircraft);
  thrown<CouldNotDecode>([&] { rti.decodeRegionHandle(encoded); });
  rti.resignFederationExecution(NO_ACTION);
  thrown<FederateNotExecutionMember>([&] { rti.decodeObjectClassHandle(encoded); });
}

}  // namespace

void testTranslation() {
  copiesOfValuesOwnTheirBytes();
  for (const CallbackModel model : {HLA_EVOKED, HLA_IMMEDIATE}) {
    anExceptionFromACallbackLeavesTheAmbassadorUsable(model);
    aCallbackMayDeleteTheAmbassador(model);
  }
  deletingWaitsForACallbackThatCallsServices();
  timesMustBeOfTheFederationsClass();
  textAndHandlesCrossWhole();
  utf8ThatWasWidenedByteByByteIsTheSameText();
  // Memory checkers replace the allocator that counts.
  if (!is_being_checked()) {
    theSteadyPathAllocatesNothing();
  }
}
