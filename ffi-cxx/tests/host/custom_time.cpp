// A user's own time class, in this process and on a server that was given its library.

#include "federate.h"

#include <vector>

#include "server.h"
#include "ticks.h"

namespace {

struct TickingFederate : Federate {
  explicit TickingFederate(const std::wstring& address)
      : Federate(L"ticks", HLA_EVOKED, address.c_str(), L"Ticks") {
    onTime = [this](const LogicalTime& time) {
      times.push_back(dynamic_cast<const ticks::Time&>(time).count);
    };
    enableTime(ticks::Interval(2));
  }

  std::vector<long> times;
};

void ticksOrderMessagesAndGrants(const std::wstring& address) {
  TickingFederate sender(address), receiver(address);
  RTIambassador& rti = *sender.rti;
  REQUIRE(rti.getTimeFactory()->getName() == L"Ticks");
  const ObjectInstanceHandle object = rti.registerObjectInstance(sender.aircraft);
  const auto update = [&](const LogicalTime& time) {
    rti.updateAttributeValues(object, {{sender.distance, VariableLengthData()}}, VariableLengthData(), time);
  };
  REQUIRE(contains(thrown<InvalidLogicalTime>([&] { update(ticks::Time(1)); }), L"1 ticks"));
  thrown<InvalidLogicalTime>([&] { update(ticks::Time(ticks::last + 1)); });
  thrown<InvalidLogicalTime>([&] { update(HLAfloat64Time(5)); });
  thrown<InvalidLookahead>([&] { rti.modifyLookahead(ticks::Interval(-1)); });
  for (const long count : {100, 9, 21}) {
    update(ticks::Time(count));
  }

  rti.timeAdvanceRequest(ticks::Time(200));
  receiver.rti->nextMessageRequest(ticks::Time(150));
  receiver.await(receiver.grants, 1);
  receiver.rti->timeAdvanceRequest(ticks::Time(200));
  receiver.await(receiver.grants, 2);
  sender.await(sender.grants, 1);
  REQUIRE((receiver.times == std::vector<long>{9, 9, 21, 100, 200}));

  ticks::Time time;
  ticks::Interval lookahead;
  REQUIRE(receiver.rti->queryGALT(time) && time.count == 202);
  // A lookahead shrinks only as time advances.
  rti.modifyLookahead(ticks::Interval(0));
  rti.timeAdvanceRequest(ticks::Time(201));
  sender.await(sender.grants, 2);
  rti.queryLookahead(lookahead);
  REQUIRE(lookahead.count == 1);

  // This time plus its lookahead is past the final time.
  receiver.rti->timeAdvanceRequest(ticks::Time(ticks::last));
  rti.timeAdvanceRequest(ticks::Time(ticks::last - 1));
  sender.await(sender.grants, 3);
  REQUIRE(sender.times.back() == ticks::last - 1);
}

}  // namespace

void testCustomTime(const std::string& program) {
  ticksOrderMessagesAndGrants(L"inproc");

  const Server server("--time-library", program + "-fedtime.so");
  REQUIRE(contains(server.firstLine, L"tcp://"));
  ticksOrderMessagesAndGrants(server.address());

  const std::wstring refusal =
      thrown<CouldNotCreateLogicalTimeFactory>([] { TickingFederate(L"local").update({}); });
  REQUIRE(contains(refusal, L"--time-library"));
  REQUIRE(contains(Server("--time-library", "missing.so").firstLine, L"missing.so"));
}
