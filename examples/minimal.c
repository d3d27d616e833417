// A minimal federate in C: it joins, reports an aircraft's distance for three minutes, and leaves.
//
//   cc minimal.c -lpartita -o minimal && ./minimal airfield/Airfield.xml

#include <inttypes.h>
#include <partita.h>
#include <stdio.h>
#include <stdlib.h>

static void check(partita_status status) {
  if (status != PARTITA_OK) {
    fprintf(stderr, "%s: %s\n", partita_error_name(), partita_error_message());
    exit(EXIT_FAILURE);
  }
}

static void on_time(void* context, const partita_time* time) { *(int64_t*)context = time->integer64; }

static void evoke_until(const partita_ambassador* rti, const int64_t* now, int64_t minute) {
  while (*now < minute) {
    check(partita_evoke_callback(rti, 1.0, NULL));
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: minimal FOM\n", stderr);
    return 2;
  }
  int64_t now = -1;
  const partita_callbacks callbacks = {
      .size = sizeof callbacks,
      .time_regulation_enabled = on_time,
      .time_advance_grant = on_time,
  };
  partita_ambassador* rti;
  check(partita_ambassador_create(PARTITA_EDITION_IEEE_2025, &rti));
  check(partita_connect(rti, &callbacks, &now, PARTITA_CALLBACKS_EVOKED, NULL, NULL));

  const partita_module fom = {.designator = argv[1]};
  check(partita_create_federation_execution(rti, "Minimal", (partita_module_list){&fom, 1}, NULL,
                                            "HLAinteger64Time"));
  check(partita_join_federation_execution(rti, NULL, "Aircraft", "Minimal", (partita_module_list){0}, NULL));

  partita_object_class_handle aircraft;
  partita_attribute_handle distance;
  partita_object_instance_handle object;
  check(partita_get_object_class_handle(rti, "Aircraft", &aircraft));
  check(partita_get_attribute_handle(rti, aircraft, "Distance", &distance));
  check(partita_publish_object_class_attributes(rti, aircraft, (partita_attribute_set){&distance, 1}));
  check(partita_register_object_instance(rti, aircraft, NULL, &object));

  const partita_time lookahead = {.kind = PARTITA_TIME_INTEGER64, .integer64 = 1};
  check(partita_enable_time_regulation(rti, &lookahead));
  evoke_until(rti, &now, 0);

  for (int kilometres = 10; kilometres >= 0; kilometres -= 5) {
    const uint8_t big_endian[4] = {0, 0, 0, (uint8_t)kilometres};
    const partita_value value = {distance, big_endian, sizeof big_endian};
    const partita_time next = {.kind = PARTITA_TIME_INTEGER64, .integer64 = now + 1};
    check(partita_update_attribute_values(rti, object, (partita_values){&value, 1}, (partita_bytes){0}, &next,
                                          NULL));
    check(partita_time_advance_request(rti, &next));
    evoke_until(rti, &now, next.integer64);
    printf("minute %" PRId64 ": %d km\n", now, kilometres);
  }

  check(partita_resign_federation_execution(rti, PARTITA_RESIGN_DELETE_OBJECTS));
  check(partita_destroy_federation_execution(rti, "Minimal"));
  partita_ambassador_destroy(&rti);
  return 0;
}
