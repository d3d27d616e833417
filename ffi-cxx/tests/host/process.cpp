// The libraries and the host's process: a fork, a cancelled thread, an exit from a callback, a server that
// goes.

#include "server.h"

#include <pthread.h>

namespace {

// A child that calls exit() runs such a destructor too, on its copy.
struct Resigning : Federate {
  Resigning() : Federate(L"fork", HLA_IMMEDIATE, L"local") {}
  ~Resigning() override {
    try {
      rti->resignFederationExecution(DELETE_OBJECTS);
    } catch (const NotConnected&) {
    }
    rti->disconnect();
  }
};

void aChildDoesNotResignItsParent() {
  auto parent = std::make_unique<Resigning>();
  const pid_t child = fork();
  if (child == 0) {
    start_watchdog();
    thrown<NotConnected>([&] { parent->rti->registerObjectInstance(parent->aircraft); });
    parent.reset();
    _exit(0);
  }
  require_clean_exit(child);
  parent->enableTime();
}

void aCallbackMayEndTheProcess(CallbackModel model) {
  const pid_t child = fork();
  if (child == 0) {
    start_watchdog();
    // Last of all, and before a leak checker can count what the child inherited.
    atexit([] { _exit(0); });
    static Federate federate(L"callback's exit", model, L"local");
    federate.onTime = [](const LogicalTime&) { exit(0); };
    federate.rti->timeAdvanceRequest(HLAfloat64Time(1));
    if (model != HLA_EVOKED) {
      pause();
    }
    while (true) {
      federate.rti->evokeCallback(1);
    }
  }
  require_clean_exit(child);
}

void aThreadThatEvokesMayBeCancelled() {
  Federate federate(L"cancel", HLA_EVOKED, L"local");
  federate.onTime = [](const LogicalTime&) {
    pthread_cancel(pthread_self());
    pthread_testcancel();
  };
  const auto evoke = [](void* context) -> void* {
    for (;;) {
      static_cast<Federate*>(context)->rti->evokeCallback(0.01);
    }
  };
  for (int step = 1; step <= 2; ++step) {
    federate.rti->timeAdvanceRequest(HLAfloat64Time(step));
    pthread_t thread;
    void* result = nullptr;
    REQUIRE(pthread_create(&thread, nullptr, evoke, &federate) == 0 && pthread_join(thread, &result) == 0);
    REQUIRE(result == PTHREAD_CANCELED && federate.grants == step);
  }
}

// The default action for SIGPIPE would end this process.
void aServerThatGoesRaisesNoSignal() {
  signal(SIGPIPE, SIG_DFL);
  const Server server;
  const Federate federate(L"end", HLA_EVOKED, server.address().c_str());
  const ObjectInstanceHandle object = federate.rti->registerObjectInstance(federate.aircraft);
  server.kill();
  thrown<NotConnected>([&] {
    for (;;) {
      federate.update(object);
    }
  });
}

}  // namespace

void testProcess() {
  aChildDoesNotResignItsParent();
  aCallbackMayEndTheProcess(HLA_EVOKED);
  aCallbackMayEndTheProcess(HLA_IMMEDIATE);
  aThreadThatEvokesMayBeCancelled();
  aServerThatGoesRaisesNoSignal();
}
