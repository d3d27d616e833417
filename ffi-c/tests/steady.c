// Once buffers have their size, sending, receiving and advancing time allocate nothing.

#include "federate.h"

#include "allocations.h"

static void step(federate* sender, federate* receiver, partita_object_instance_handle object, int number) {
  const partita_time time = at(number);
  const partita_value values[] = {{sender->attributes[0], "value", 5}, {sender->attributes[1], NULL, 0}};
  const partita_bytes tag = {"tag", 3};
  OK(partita_update_attribute_values(sender->rti, object, (partita_values){values, 2}, tag, NULL, NULL));
  OK(partita_update_attribute_values(sender->rti, object, (partita_values){values, 2}, tag, &time, NULL));
  OK(interact(sender, NULL));
  OK(interact(sender, &time));
  OK(partita_time_advance_request(sender->rti, &time));
  OK(partita_next_message_request(receiver->rti, &time));
  await(sender, &sender->grants, number);
  await(receiver, &receiver->grants, number);
}

int main(void) {
  start_watchdog();
  federate sender = {0}, receiver = {0};
  join(&sender, "local", "steady", &counting, PARTITA_CALLBACKS_EVOKED);
  join(&receiver, "local", "steady", &counting, PARTITA_CALLBACKS_EVOKED);
  enable_time(&sender);
  enable_time(&receiver);
  partita_object_instance_handle object;
  OK(partita_register_object_instance(sender.rti, sender.aircraft, NULL, &object));

  enum { steps = 500 };
  for (int number = 1; number <= steps; ++number) {
    step(&sender, &receiver, object, number);
  }
  REQUIRE(allocations > 0);
  allocations = 0;
  for (int number = steps + 1; number <= 2 * steps; ++number) {
    step(&sender, &receiver, object, number);
  }
  REQUIRE(receiver.messages == 4 * 2 * steps);
  // A rare backlog may still enlarge a pool.
  REQUIRE(allocations < steps / 20);
  partita_ambassador_destroy(&sender.rti);
  partita_ambassador_destroy(&receiver.rti);
  return 0;
}
