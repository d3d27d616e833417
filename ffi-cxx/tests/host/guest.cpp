// The libraries as guests in a program: its threads, its end, its floating-point state, the names it loads.

#include "federate.h"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>

#include <limits>
#include <thread>
#include <vector>

namespace {

void anyThreadMayCall(CallbackModel model) {
  std::unique_ptr<Federate> sender;
  std::thread([&] { sender = std::make_unique<Federate>(L"threads", HLA_EVOKED); }).join();
  Federate receiver(L"threads", model);
  std::atomic<int> running{0};
  receiver.onReflect = [&](const auto& values, const auto&) {
    REQUIRE(++running == 1 && values.at(receiver.distance).size() == 5);
    --running;
  };

  constexpr int senders = 4, updates = 200;
  std::vector<std::thread> threads;
  for (int index = 0; index < senders; ++index) {
    threads.emplace_back([&] {
      const ObjectInstanceHandle object = sender->rti->registerObjectInstance(sender->aircraft);
      for (int count = 0; count < updates; ++count) {
        sender->update(object);
      }
    });
    threads.emplace_back([&] { receiver.await(receiver.reflections, senders * updates); });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  REQUIRE(receiver.reflections == senders * updates);
  std::thread([&] { sender.reset(); }).join();
}

void theProcessEnds(const char* program, const char* manner) {
  const char* arguments[] = {program, manner, nullptr};
  pid_t child = 0;
  int status = -1;
  REQUIRE(posix_spawn(&child, "/proc/self/exe", nullptr, nullptr, const_cast<char**>(arguments), environ) ==
          0);
  REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

void floatingPointIsLeftAlone(const wchar_t* address) {
  fenv_t original;
  fegetenv(&original);
  const host_state before = become_demanding_host();
  {
    Federate federate(L"traps", HLA_EVOKED, address);
    federate.enableTime();
    federate.rti->disableTimeConstrained();
    constexpr double largest = std::numeric_limits<double>::max(),
                     nan = std::numeric_limits<double>::quiet_NaN();
    federate.rti->evokeCallback(nan);
    federate.rti->evokeMultipleCallbacks(0, largest);
    thrown<InvalidLogicalTime>([&] { federate.rti->timeAdvanceRequest(HLAfloat64Time(nan)); });
    federate.rti->modifyLookahead(HLAfloat64Interval(largest));
    federate.rti->timeAdvanceRequest(HLAfloat64Time(largest));
    federate.await(federate.grants, 1);
    HLAfloat64Time now;
    federate.rti->queryLogicalTime(now);
    REQUIRE(now.isFinal());
    require_host_state(&before);
  }
  require_host_state(&before);
  fesetenv(&original);
}

#if PARTITA_EDITION == 2010
#define MANGLED(name) "_ZN8rti1516e" name

std::vector<std::pair<std::string, std::string>> vendorNames() {
  return {{"librti1516e64.so", "libfedtime1516e64.so"},
          {"librti1516e64d.so", "libfedtime1516e64d.so"},
          {"librti1516e.so.1", "libfedtime1516e.so.1"},
          {"libRTI1516e.so.1", "libFedTime1516e.so.1"},
          {"libRTI1516ed.so.1", "libFedTime1516ed.so.1"}};
}
#else
#define MANGLED(name) "_ZN12rti1516_2025" name

std::vector<std::pair<std::string, std::string>> vendorNames() {
  std::vector<std::pair<std::string, std::string>> names{{"librti1516_2025.so", "libfedtime1516_2025.so"}};
  for (int gcc = 7; gcc <= 14; ++gcc) {
    for (const char* ending : {".so", "d.so"}) {
      const std::string suffix = "1516_2025gcc" + std::to_string(gcc) + ending;
      names.emplace_back("librti" + suffix, "libfedtime" + suffix);
    }
  }
  return names;
}
#endif

void* findIn(void* library, const char* symbol, const std::string& file) {
  void* address = dlsym(library, symbol);
  Dl_info place;
  REQUIRE(address != nullptr && dladdr(address, &place) != 0 && basename(place.dli_fname) == file);
  return address;
}

void everyVendorsNameWorks() {
  Federate receiver(L"names", HLA_EVOKED);
  for (const auto& [rti, fedtime] : vendorNames()) {
    void* library = dlopen(rti.c_str(), RTLD_NOW);
    REQUIRE(library != nullptr);
    findIn(library,
           MANGLED("25LogicalTimeFactoryFactory22makeLogicalTimeFactoryERKNSt7__cxx1112basic_"
                   "stringIwSt11char_traitsIwESaIwEEE"),
           fedtime);
    using Create = std::unique_ptr<RTIambassador> (*)(RTIambassadorFactory*);
    const auto create = reinterpret_cast<Create>(
        findIn(library, MANGLED("20RTIambassadorFactory19createRTIambassadorEv"), rti));

    RTIambassadorFactory factory;
    const Federate sender(L"names", HLA_EVOKED, L"inproc", L"", create(&factory));
    REQUIRE(sender.rti->getTimeFactory()->getName() == L"HLAfloat64Time");
    sender.update(sender.rti->registerObjectInstance(sender.aircraft));
    receiver.await(receiver.reflections, receiver.reflections + 1);
  }
}

// Many federates leave from the destructor of a static object, which runs after those of thread-local ones.
struct LeavesAtExit : Federate {
  LeavesAtExit() : Federate(L"exit", HLA_EVOKED, L"local"), object(rti->registerObjectInstance(aircraft)) {
    update(object);
    thrown<NameNotFound>([&] { rti->getObjectClassHandle(L"Ship"); });
  }
  ~LeavesAtExit() override {
    update(object);
    enableTime();
    REQUIRE(contains(thrown<NameNotFound>([&] { rti->getObjectClassHandle(L"Train"); }), L"Train"));
    rti->resignFederationExecution(DELETE_OBJECTS);
    rti->disconnect();
  }

  ObjectInstanceHandle object;
};

}  // namespace

void leaveMain(const std::string& manner) {
  if (manner == "static") {
    static const LeavesAtExit federate;
    return;
  }
  // It is never deleted, so only what is called here stops its threads.
  static auto* const federate = new Federate(L"exit", HLA_IMMEDIATE, L"local");
  federate->enableTime();
  if (manner != "joined") {
    federate->rti->resignFederationExecution(NO_ACTION);
  }
  if (manner == "disconnected") {
    federate->rti->disconnect();
    while (count_threads() > 1) {
      std::this_thread::yield();
    }
  }
}

void testGuest(const char* program) {
  for (const char* manner : {"joined", "resigned", "disconnected", "static"}) {
    theProcessEnds(program, manner);
  }
  anyThreadMayCall(HLA_EVOKED);
  anyThreadMayCall(HLA_IMMEDIATE);
  floatingPointIsLeftAlone(L"inproc");
  floatingPointIsLeftAlone(L"local");
  everyVendorsNameWorks();
}
