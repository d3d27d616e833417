// How many updates a second `partita record` takes in. It sends updates of 64 bytes to 1,000 object instances
// as fast as it can, and times them from the first until the recorder has its file on the disk and has ended.
//
//   cc -O2 recorder.c -lpartita -o recorder && ./recorder ../examples/airfield/Airfield.xml

#include <partita.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Strict C hides these two, which POSIX has.
FILE* popen(const char* command, const char* mode);
int pclose(FILE* stream);

enum { objects = 1000, updates = 10000000 };

static void check(partita_status status) {
  if (status != PARTITA_OK) {
    fprintf(stderr, "%s: %s\n", partita_error_name(), partita_error_message());
    exit(EXIT_FAILURE);
  }
}

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void expect(FILE* recorder, const char* words) {
  char line[256] = "";
  if (recorder == NULL || fgets(line, sizeof line, recorder) == NULL || strstr(line, words) == NULL) {
    fprintf(stderr, "the recorder did not say \"%s\": %s\n", words, line);
    exit(EXIT_FAILURE);
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: recorder FOM\n", stderr);
    return 2;
  }
  const partita_callbacks callbacks = {.size = sizeof callbacks};
  const partita_module fom = {.designator = argv[1]};
  partita_ambassador* rti;
  check(partita_ambassador_create(PARTITA_EDITION_IEEE_2025, &rti));
  check(partita_connect(rti, &callbacks, NULL, PARTITA_CALLBACKS_EVOKED, NULL, NULL));
  check(partita_create_federation_execution(rti, "Load", (partita_module_list){&fom, 1}, NULL,
                                            "HLAinteger64Time"));
  check(partita_join_federation_execution(rti, NULL, "Aircraft", "Load", (partita_module_list){0}, NULL));

  partita_object_class_handle aircraft;
  partita_attribute_handle distance;
  partita_object_instance_handle fleet[objects];
  check(partita_get_object_class_handle(rti, "Aircraft", &aircraft));
  check(partita_get_attribute_handle(rti, aircraft, "Distance", &distance));
  check(partita_publish_object_class_attributes(rti, aircraft, (partita_attribute_set){&distance, 1}));
  for (int index = 0; index < objects; ++index) {
    check(partita_register_object_instance(rti, aircraft, NULL, &fleet[index]));
  }
  FILE* recorder = popen("partita record Load -o load.mcap 2>&1", "r");
  expect(recorder, "recording");

  const double start = now();
  const uint8_t bytes[64] = {0};
  const partita_value value = {distance, bytes, sizeof bytes};
  for (int index = 0; index < updates; ++index) {
    check(partita_update_attribute_values(rti, fleet[index % objects], (partita_values){&value, 1},
                                          (partita_bytes){0}, NULL, NULL));
  }
  check(partita_resign_federation_execution(rti, PARTITA_RESIGN_UNCONDITIONALLY_DIVEST_ATTRIBUTES));
  check(partita_destroy_federation_execution(rti, "Load"));
  expect(recorder, "holds 10000000 messages");
  const int status = pclose(recorder);
  printf("%.0f updates a second\n", updates / (now() - start));
  partita_ambassador_destroy(&rti);
  return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
