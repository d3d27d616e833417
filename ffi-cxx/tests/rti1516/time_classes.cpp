// Federates of 2000 whose libfedtime is their own, in federations of each time type.

#include "../host/ticks.h"

#include "../check.h"

#include <RTI/HLAfloat64Interval.h>
#include <RTI/HLAfloat64Time.h>
#include <RTI/HLAfloat64TimeFactory.h>
#include <RTI/HLAinteger64Interval.h>
#include <RTI/HLAinteger64Time.h>
#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516fedTime.h>

#include <cfloat>
#include <climits>
#include <cmath>

// A 64-bit count under a vendor's own name.
struct Micros : HLAinteger64Time {
  using HLAinteger64Time::HLAinteger64Time;
  std::wstring implementationName() const override { return L"Micros"; }
};

template <class Time, class Interval>
class Factory : public LogicalTimeFactory {
  std::unique_ptr<LogicalTime> makeLogicalTime() override { return std::make_unique<Time>(); }
  std::unique_ptr<LogicalTimeInterval> makeLogicalTimeInterval() override {
    return std::make_unique<Interval>();
  }
};

// The one class that the next federate's libfedtime has.
static std::wstring ownClass;

std::unique_ptr<LogicalTimeFactory> LogicalTimeFactoryFactory::makeLogicalTimeFactory(
    const std::wstring& name) {
  if (!name.empty() && name != ownClass) {
    return nullptr;
  }
  if (ownClass == L"Ticks") {
    return std::make_unique<Factory<ticks::Time, ticks::Interval>>();
  }
  if (ownClass == L"Micros") {
    return std::make_unique<Factory<Micros, HLAinteger64Interval>>();
  }
  if (ownClass == L"certiFedTime1516") {
    return std::make_unique<RTI1516fedTimeFactory>();
  }
  return std::make_unique<HLAfloat64TimeFactory>();
}

struct Federate : NullFederateAmbassador {
  Federate(const wchar_t* timeClass, const std::wstring& federation) {
    ownClass = timeClass;
    std::vector<std::wstring> arguments{L"./federate", L"protocol=thread"};
    rti = RTIambassadorFactory().createRTIambassador(arguments);
    try {
      rti->createFederationExecution(federation, L"conformance/fom/Exercise.xml");
    } catch (const FederationExecutionAlreadyExists&) {
    }
    rti->joinFederationExecution(L"test", federation, *this);
    signal = rti->getInteractionClassHandle(L"Signal");
    rti->publishInteractionClass(signal);
    rti->subscribeInteractionClass(signal);
  }
  ~Federate() override { rti.reset(); }

  // Evokes until a callback has brought a time.
  std::wstring nextTime() {
    latest.clear();
    for (int tries = 0; latest.empty() && tries < 200; ++tries) {
      rti->evokeCallback(0.1);
    }
    return latest;
  }

  void note(const LogicalTime& time) { latest = time.implementationName() + L' ' + time.toString(); }
  void timeRegulationEnabled(const LogicalTime& time) override { note(time); }
  void timeConstrainedEnabled(const LogicalTime& time) override { note(time); }
  void timeAdvanceGrant(const LogicalTime& time) override { note(time); }
  using NullFederateAmbassador::receiveInteraction;
  void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap&, const VariableLengthData&,
                          OrderType, TransportationType, const LogicalTime& time, OrderType,
                          MessageRetractionHandle) override {
    note(time);
  }

  void regulate(const LogicalTimeInterval& lookahead) {
    rti->enableTimeRegulation(lookahead);
    nextTime();
  }
  void send(const LogicalTime& time) { rti->sendInteraction(signal, {}, VariableLengthData(), time); }

  std::unique_ptr<RTIambassador> rti;
  InteractionClassHandle signal;
  std::wstring latest;
};

TEST(aFloatClassJoinsAnIntegerFederation) {
  Federate counter(L"Micros", L"integers"), real(L"HLAfloat64Time", L"integers");
  counter.regulate(HLAinteger64Interval(1));
  real.regulate(HLAfloat64Interval(1));
  counter.send(Micros((1LL << 53) + 1));
  CHECK(real.nextTime() == L"HLAfloat64Time 9007199254740992");
  real.send(HLAfloat64Time(7));
  CHECK(counter.nextTime() == L"Micros 7");
  CHECK_THROWS(InvalidLogicalTime, real.send(HLAfloat64Time(7.5)));
  CHECK_THROWS(InvalidLookahead, real.rti->modifyLookahead(HLAfloat64Interval(0.5)));
}

TEST(anIntegerClassJoinsAFloatFederation) {
  Federate real(L"HLAfloat64Time", L"floats"), counter(L"Micros", L"floats");
  real.regulate(HLAfloat64Interval(0.25));
  real.send(HLAfloat64Time(2.5));
  CHECK(counter.nextTime() == L"Micros 3");
  Micros last;
  last.setFinal();
  counter.rti->timeAdvanceRequest(last);
  CHECK(counter.nextTime() == L"Micros " + last.toString());
}

TEST(aTimeOfAnotherClassIsRefused) {
  Federate certi(L"certiFedTime1516", L"certi");
  CHECK_THROWS(InvalidLogicalTime, certi.rti->timeAdvanceRequest(HLAinteger64Time(1)));
  CHECK_THROWS(InvalidLookahead, certi.rti->enableTimeRegulation(HLAinteger64Interval(1)));
  certi.rti->timeAdvanceRequest(HLAfloat64Time(1.5));
  CHECK(certi.nextTime() == L"certiFedTime1516 1.5");
  RTI1516fedTime now;
  certi.rti->queryLogicalTime(now);
  CHECK(now.getFedTime() == 1.5);
}

TEST(aCustomClassOrdersItsOwnFederation) {
  Federate sender(L"Ticks", L"ticks"), receiver(L"Ticks", L"ticks");
  sender.regulate(ticks::Interval(1));
  receiver.rti->enableTimeConstrained();
  receiver.nextTime();
  sender.send(ticks::Time(21));
  sender.send(ticks::Time(12));
  sender.rti->timeAdvanceRequest(ticks::Time(30));
  receiver.rti->timeAdvanceRequest(ticks::Time(30));
  for (const wchar_t* time : {L"Ticks 12 ticks", L"Ticks 21 ticks", L"Ticks 30 ticks"}) {
    CHECK(receiver.nextTime() == time);
  }
}

TEST(aCustomClassCannotJoinAStandardFederation) {
  Federate real(L"HLAfloat64Time", L"standard");
  CHECK_THROWS(CouldNotCreateLogicalTimeFactory, Federate(L"Ticks", L"standard"));
  real.rti->resignFederationExecution(NO_ACTION);
  real.rti->destroyFederationExecution(L"standard");
}

TEST(creatingAnotherFederationLeavesTheClassInUse) {
  Federate counter(L"Micros", L"first");
  ownClass = L"HLAfloat64Time";
  counter.rti->createFederationExecution(L"second", L"conformance/fom/Exercise.xml");
  counter.rti->timeAdvanceRequest(Micros(5));
  CHECK(counter.nextTime() == L"Micros 5");
}

TEST(arithmeticGoesBelowZeroAndStopsAtTheEnds) {
  CHECK((HLAinteger64Time(1) -= HLAinteger64Interval(3)).getTime() == -2);
  CHECK((HLAinteger64Time(2) += HLAinteger64Interval(LLONG_MAX)).isFinal());
  CHECK((HLAinteger64Time(-2) -= HLAinteger64Interval(LLONG_MAX)).getTime() == LLONG_MIN);
  CHECK((HLAfloat64Time(1) -= HLAfloat64Interval(3.5)).getTime() == -2.5);
  CHECK((HLAfloat64Time(DBL_MAX) += HLAfloat64Interval(1)).isFinal());
  CHECK((HLAfloat64Time(HUGE_VAL) += HLAfloat64Interval(1)).isFinal());
  CHECK_THROWS(IllegalTimeArithmetic, HLAfloat64Time(HUGE_VAL) -= HLAfloat64Interval(HUGE_VAL));
}

int main() { return check::runAll(); }
