// The library works with floating-point traps on, and leaves the process as it found it.

#include "federate.h"

#include <float.h>
#include <math.h>
#include <sys/wait.h>

static void use_extreme_numbers(const char* address) {
  federate sender = {0}, receiver = {0};
  join(&sender, address, "guest", &counting, PARTITA_CALLBACKS_EVOKED);
  join(&receiver, address, "guest", &counting, PARTITA_CALLBACKS_IMMEDIATE);
  enable_time(&sender);
  enable_time(&receiver);

  const double invalid[] = {NAN, __builtin_nans(""), -INFINITY, -DBL_MAX};
  for (size_t index = 0; index < sizeof invalid / sizeof *invalid; ++index) {
    const partita_time time = at(invalid[index]);
    EXPECT(PARTITA_ERROR_INVALID_LOGICAL_TIME, partita_time_advance_request(sender.rti, &time));
    EXPECT(PARTITA_ERROR_INVALID_LOGICAL_TIME, interact(&sender, &time));
    EXPECT(PARTITA_ERROR_INVALID_LOOKAHEAD, partita_modify_lookahead(sender.rti, &time));
    OK(partita_evoke_callback(sender.rti, invalid[index], NULL));
    OK(partita_evoke_multiple_callbacks(sender.rti, 0, invalid[index], NULL));
  }
  OK(partita_evoke_multiple_callbacks(sender.rti, DBL_MIN, INFINITY, NULL));

  // The sum of this time and this lookahead overflows.
  const partita_time huge = at(DBL_MAX * 0.75);
  OK(interact(&sender, &huge));
  OK(partita_modify_lookahead(sender.rti, &huge));
  OK(partita_disable_time_constrained(sender.rti));
  OK(partita_time_advance_request(sender.rti, &huge));
  OK(partita_time_advance_request(receiver.rti, &huge));
  while (sender.grants == 0) {
    OK(partita_evoke_callback(sender.rti, DBL_MAX, NULL));
  }
  await(&receiver, &receiver.grants, 1);
  REQUIRE(receiver.messages == 1);

  OK(partita_resign_federation_execution(receiver.rti, PARTITA_RESIGN_NO_ACTION));
  OK(partita_disconnect(receiver.rti));
  REQUIRE(receiver.released == 1);
  partita_ambassador_destroy(&receiver.rti);
  partita_ambassador_destroy(&sender.rti);
}

int main(void) {
  start_watchdog();
  const host_state before = become_demanding_host();
  partita_ambassador* idle;
  OK(partita_ambassador_create(PARTITA_EDITION_IEEE_2010, &idle));
  REQUIRE(count_threads() == 1);

  use_extreme_numbers("local");
  use_extreme_numbers("inproc");

  // A thread that has been joined may stay listed for a moment.
  while (count_threads() > 1) {
    OK(partita_evoke_callback(idle, 0.001, NULL));
  }
  partita_ambassador_destroy(&idle);
  require_host_state(&before);
  REQUIRE(waitpid(-1, NULL, WNOHANG) == -1);
  return 0;
}
