// The library and the host's threads: many at once, and one that is cancelled.

#include "federate.h"

#include <pthread.h>

enum { pairs = 8, messages = 200 };

static void* send_some(void* sender) {
  for (int count = 0; count < messages; ++count) {
    partita_federate_handle handle = 0;
    OK(interact(sender, NULL));
    // A call that waits for the server.
    EXPECT(PARTITA_ERROR_NAME_NOT_FOUND,
           partita_get_federate_handle(((federate*)sender)->rti, "none", &handle));
  }
  return NULL;
}

static void* take_all(void* receiver) {
  await(receiver, &((federate*)receiver)->messages, pairs * messages);
  return NULL;
}

static void many_threads_share_an_ambassador(const char* address) {
  federate sender = {0}, receiver = {0};
  join(&sender, address, "threads", &counting, PARTITA_CALLBACKS_EVOKED);
  join(&receiver, address, "threads", &counting, PARTITA_CALLBACKS_EVOKED);
  pthread_t threads[2 * pairs];
  for (int index = 0; index < 2 * pairs; ++index) {
    const bool sends = index < pairs;
    REQUIRE(pthread_create(&threads[index], NULL, sends ? send_some : take_all,
                           sends ? &sender : &receiver) == 0);
  }
  for (int index = 0; index < 2 * pairs; ++index) {
    REQUIRE(pthread_join(threads[index], NULL) == 0);
  }
  REQUIRE(receiver.messages == pairs * messages);
  partita_ambassador_destroy(&sender.rti);
  partita_ambassador_destroy(&receiver.rti);
}

static void be_cancelled(void* context, const partita_time* time) {
  pthread_cancel(pthread_self());
  pthread_testcancel();
  count_grant(context, time);
}

static void* evoke_for_ever(void* self) {
  while (partita_evoke_multiple_callbacks(((federate*)self)->rti, 0.001, 0.001, NULL) == PARTITA_OK) {
  }
  return NULL;
}

// Connecting, reading a file and disconnecting all pass cancellation points of the C library.
static void* come_and_go_when_cancelled(void* self) {
  pthread_cancel(pthread_self());
  join(self, "local", "cancel", &counting, PARTITA_CALLBACKS_IMMEDIATE);
  OK(interact(self, NULL));
  partita_ambassador_destroy(&((federate*)self)->rti);
  pthread_testcancel();
  return NULL;
}

static void run_until_cancelled(void* (*work)(void*), federate* self) {
  pthread_t thread;
  void* result = NULL;
  REQUIRE(pthread_create(&thread, NULL, work, self) == 0);
  REQUIRE(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
}

static void cancellation_waits_for_the_end_of_a_call(void) {
  partita_callbacks callbacks = counting;
  callbacks.time_advance_grant = be_cancelled;
  federate self = {0}, passer_by = {0};
  join(&self, "local", "cancel", &callbacks, PARTITA_CALLBACKS_EVOKED);
  for (int step = 1; step <= 2; ++step) {
    const partita_time time = at(step);
    OK(partita_time_advance_request(self.rti, &time));
    run_until_cancelled(evoke_for_ever, &self);
    REQUIRE(self.grants == step);
  }
  run_until_cancelled(come_and_go_when_cancelled, &passer_by);
  REQUIRE(passer_by.released == 1);
  await(&self, &self.messages, 1);
  partita_ambassador_destroy(&self.rti);
}

int main(void) {
  start_watchdog();
  many_threads_share_an_ambassador("local");
  many_threads_share_an_ambassador("inproc");
  cancellation_waits_for_the_end_of_a_call();
  return 0;
}
