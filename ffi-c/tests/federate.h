// A C federate for the tests.

#pragma once

#include "support.h"

#include <partita.h>

#define OK(call) EXPECT(PARTITA_OK, call)
#define EXPECT(status, call) expect(status, call, #call, __FILE__, __LINE__)

static inline void expect(partita_status wanted, partita_status got, const char* call, const char* file,
                          int line) {
  if (got != wanted) {
    fprintf(stderr, "status %u, not %u (%s: %s)\n", got, wanted, partita_error_name(),
            partita_error_message());
  }
  require(got == wanted, call, file, line);
}

typedef struct {
  partita_ambassador* rti;
  partita_federate_handle handle;
  partita_object_class_handle aircraft;
  partita_attribute_handle attributes[2];
  partita_interaction_class_handle clearance;
  partita_parameter_handle call_sign;
  _Atomic int enabled, grants, messages, released;
} federate;

static inline void count_enabled(void* context, const partita_time* time) {
  (void)time;
  ++((federate*)context)->enabled;
}

static inline void count_grant(void* context, const partita_time* time) {
  (void)time;
  ++((federate*)context)->grants;
}

static inline void count_message(void* context, uint32_t subject, partita_values values, partita_bytes tag,
                                 const partita_receipt* receipt) {
  REQUIRE(subject != 0 && values.count > 0 && receipt->producer != 0);
  REQUIRE((uintptr_t)values.items[0].data % 8 == 0 && values.items[0].size == 5);
  REQUIRE(memcmp(values.items[0].data, "value", 5) == 0 && tag.size == 3 && memcmp(tag.data, "tag", 3) == 0);
  ++((federate*)context)->messages;
}

static inline void count_release(void* context) { ++((federate*)context)->released; }

static const partita_callbacks counting = {
    .size = sizeof(partita_callbacks),
    .release = count_release,
    .reflect_attribute_values = count_message,
    .receive_interaction = count_message,
    .time_regulation_enabled = count_enabled,
    .time_constrained_enabled = count_enabled,
    .time_advance_grant = count_grant,
};

static inline partita_time at(double time) {
  return (partita_time){.kind = PARTITA_TIME_FLOAT64, .float64 = time};
}

static inline void await(const federate* self, const _Atomic int* counter, int count) {
  while (*counter < count) {
    OK(partita_evoke_callback(self->rti, 0.01, NULL));
  }
}

// Joins, and publishes and subscribes to everything.
static inline void join(federate* self, const char* address, const char* federation,
                        const partita_callbacks* callbacks, partita_callback_model model) {
  OK(partita_ambassador_create(PARTITA_EDITION_IEEE_2025, &self->rti));
  const partita_connect_options options = {.size = sizeof options, .address = address};
  OK(partita_connect(self->rti, callbacks, self, model, &options, NULL));
  const partita_module fom = {.designator = FOM};
  const partita_status created =
      partita_create_federation_execution(self->rti, federation, (partita_module_list){&fom, 1}, NULL, NULL);
  REQUIRE(created == PARTITA_OK || created == PARTITA_ERROR_FEDERATION_EXECUTION_ALREADY_EXISTS);
  OK(partita_join_federation_execution(self->rti, NULL, "test", federation, (partita_module_list){0},
                                       &self->handle));
  OK(partita_get_object_class_handle(self->rti, "Aircraft", &self->aircraft));
  OK(partita_get_attribute_handle(self->rti, self->aircraft, "Distance", &self->attributes[0]));
  OK(partita_get_attribute_handle(self->rti, self->aircraft, "Altitude", &self->attributes[1]));
  OK(partita_get_interaction_class_handle(self->rti, "Clearance", &self->clearance));
  OK(partita_get_parameter_handle(self->rti, self->clearance, "CallSign", &self->call_sign));
  const partita_attribute_set attributes = {self->attributes, 2};
  OK(partita_publish_object_class_attributes(self->rti, self->aircraft, attributes));
  OK(partita_subscribe_object_class_attributes(self->rti, self->aircraft, attributes, true, NULL));
  OK(partita_publish_interaction_class(self->rti, self->clearance));
  OK(partita_subscribe_interaction_class(self->rti, self->clearance, true));
}

static inline void enable_time(federate* self) {
  const partita_time lookahead = at(0.5);
  OK(partita_enable_time_constrained(self->rti));
  await(self, &self->enabled, 1);
  OK(partita_enable_time_regulation(self->rti, &lookahead));
  await(self, &self->enabled, 2);
}

static inline partita_status interact(const federate* self, const partita_time* time) {
  const partita_value value = {self->call_sign, "value", 5};
  return partita_send_interaction(self->rti, self->clearance, (partita_values){&value, 1},
                                  (partita_bytes){"tag", 3}, time, NULL);
}
