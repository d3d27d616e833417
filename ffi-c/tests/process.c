// The library and the host's process: forks, exits, a server that goes, and descriptors that run out.

#include "federate.h"
#include "server.h"

#include <sys/resource.h>

static bool has_member(const federate* self, partita_federate_handle other) {
  char* name = NULL;
  const partita_status status = partita_get_federate_name(self->rti, other, &name);
  partita_free(name);
  return status == PARTITA_OK;
}

static void await_resignation(const federate* self, partita_federate_handle other) {
  while (has_member(self, other)) {
    OK(partita_evoke_callback(self->rti, 0.01, NULL));
  }
}

static void a_child_has_none_of_its_parents_connections(const char* address) {
  federate sender = {0}, receiver = {0};
  join(&sender, address, "fork", &counting, PARTITA_CALLBACKS_EVOKED);
  join(&receiver, address, "fork", &counting, PARTITA_CALLBACKS_IMMEDIATE);
  const pid_t child = fork();
  if (child == 0) {
    start_watchdog();
    EXPECT(PARTITA_ERROR_NOT_CONNECTED, interact(&sender, NULL));
    EXPECT(PARTITA_ERROR_NOT_CONNECTED,
           partita_resign_federation_execution(receiver.rti, PARTITA_RESIGN_NO_ACTION));
    OK(partita_evoke_callback(sender.rti, 0, NULL));
    OK(partita_disconnect(receiver.rti));
    partita_ambassador_destroy(&sender.rti);

    federate own = {0};
    join(&own, address, "child", &counting, PARTITA_CALLBACKS_IMMEDIATE);
    enable_time(&own);
    partita_ambassador_destroy(&own.rti);
    exit(0);
  }
  require_clean_exit(child);
  OK(interact(&sender, NULL));
  await(&receiver, &receiver.messages, 1);
  partita_ambassador_destroy(&sender.rti);
  partita_ambassador_destroy(&receiver.rti);
  REQUIRE(receiver.messages == 1);
}

// It ends while joined, just after a burst, and leaves a child of its own behind.
static void a_federate_that_exits_is_resigned(const char* address) {
  enum { burst = 100 };
  federate witness = {0};
  join(&witness, address, "exit", &counting, PARTITA_CALLBACKS_EVOKED);
  int leash[2];
  REQUIRE(pipe(leash) == 0);
  const pid_t child = fork();
  if (child == 0) {
    start_watchdog();
    close(leash[1]);
    federate leaver = {0};
    join(&leaver, address, "exit", &counting, PARTITA_CALLBACKS_IMMEDIATE);
    if (fork() == 0) {
      _exit((int)read(leash[0], &(char){0}, 1));
    }
    for (int count = 0; count < burst; ++count) {
      OK(interact(&leaver, NULL));
    }
    exit(0);
  }
  require_clean_exit(child);
  await_resignation(&witness, witness.handle + 1);
  await(&witness, &witness.messages, burst);
  close(leash[0]);
  close(leash[1]);
  partita_ambassador_destroy(&witness.rti);
}

static void note_loss(void* context, const char* description) {
  REQUIRE(strstr(description, "lost the server") != NULL);
  ++((federate*)context)->enabled;
}

// This process has the default action for SIGPIPE, which would end it.
static void a_server_that_goes_raises_no_signal(int signal, bool over_tcp) {
  const test_server server = start_server(NULL, NULL);
  partita_callbacks callbacks = counting;
  callbacks.connection_lost = note_loss;
  federate sender = {0};
  join(&sender, strstr(server.line, over_tcp ? "tcp://" : "127."), "end", &callbacks,
       PARTITA_CALLBACKS_EVOKED);
  kill(server.process, signal);
  partita_status status = PARTITA_OK;
  while (status == PARTITA_OK) {
    status = interact(&sender, NULL);
  }
  EXPECT(PARTITA_ERROR_NOT_CONNECTED, status);
  await(&sender, &sender.enabled, 1);
  partita_ambassador_destroy(&sender.rti);
  stop_server(&server, signal);
}

// Allows one more descriptor at a time, until connecting succeeds.
static void without_descriptors_connecting_fails_and_leaks_none(const char* address) {
  struct rlimit original;
  REQUIRE(getrlimit(RLIMIT_NOFILE, &original) == 0);
  const int before = count_entries("/proc/self/fd");
  partita_ambassador* rti = NULL;
  OK(partita_ambassador_create(PARTITA_EDITION_IEEE_2025, &rti));
  const partita_connect_options options = {.size = sizeof options, .address = address};
  partita_status status = PARTITA_ERROR_CONNECTION_FAILED;
  for (rlim_t limit = 3; status != PARTITA_OK; ++limit) {
    EXPECT(PARTITA_ERROR_CONNECTION_FAILED, status);
    REQUIRE(limit < (rlim_t)before + 64 && count_entries("/proc/self/fd") == before);
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, original.rlim_max}) == 0);
    status = partita_connect(rti, NULL, NULL, PARTITA_CALLBACKS_EVOKED, &options, NULL);
    REQUIRE(setrlimit(RLIMIT_NOFILE, &original) == 0);
  }
  OK(partita_list_federation_executions(rti));
  partita_ambassador_destroy(&rti);
  REQUIRE(count_entries("/proc/self/fd") == before);
}

int main(void) {
  start_watchdog();
  signal(SIGPIPE, SIG_DFL);
  const test_server server = start_server(NULL, NULL);
  const char* const addresses[] = {strstr(server.line, "127."), strstr(server.line, "tcp://")};
  for (int over_tcp = 0; over_tcp <= 1; ++over_tcp) {
    without_descriptors_connecting_fails_and_leaks_none(addresses[over_tcp]);
    a_child_has_none_of_its_parents_connections(addresses[over_tcp]);
    a_federate_that_exits_is_resigned(addresses[over_tcp]);
    a_server_that_goes_raises_no_signal(SIGTERM, over_tcp);
    a_server_that_goes_raises_no_signal(SIGKILL, over_tcp);
  }
  a_child_has_none_of_its_parents_connections("inproc");
  stop_server(&server, SIGTERM);
  return 0;
}
