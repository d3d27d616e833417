// A user's own time class, in this process and on a server that was given its library.

#include "federate.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <vector>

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

// `partita serve` on a free loopback port. It ends with this process, whatever happens.
class Server {
 public:
  explicit Server(const std::string& library) {
    const std::string program = std::string(getenv("PARTITA_STAGE")) + "/bin/partita";
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    _process = fork();
    if (_process == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(ends[1], STDOUT_FILENO);
      dup2(ends[1], STDERR_FILENO);
      execl(program.c_str(), "partita", "serve", "--no-local", "--listen", "127.0.0.1:0", "--log", "off",
            "--time-library", library.c_str(), nullptr);
      _exit(1);
    }
    close(ends[1]);
    for (char letter = 0; read(ends[0], &letter, 1) == 1 && letter != '\n';) {
      firstLine += static_cast<wchar_t>(static_cast<unsigned char>(letter));
    }
    close(ends[0]);
  }

  ~Server() {
    kill(_process, SIGTERM);
    waitpid(_process, nullptr, 0);
  }

  std::wstring firstLine;

 private:
  pid_t _process;
};

}  // namespace

void testCustomTime(const std::string& program) {
  ticksOrderMessagesAndGrants(L"inproc");

  const Server server(program + "-fedtime.so");
  REQUIRE(contains(server.firstLine, L"tcp://"));
  ticksOrderMessagesAndGrants(server.firstLine.substr(server.firstLine.find(L"tcp://")));

  const std::wstring refusal =
      thrown<CouldNotCreateLogicalTimeFactory>([] { TickingFederate(L"local").update({}); });
  REQUIRE(contains(refusal, L"--time-library"));
  REQUIRE(contains(Server("missing.so").firstLine, L"missing.so"));
}
