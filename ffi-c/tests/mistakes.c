// Honest mistakes give a status and a message, and change nothing.

#include "federate.h"

#define REFUSED(words, call)                         \
  do {                                               \
    EXPECT(PARTITA_ERROR_INVALID_ARGUMENT, call);    \
    REQUIRE(strstr(partita_error_message(), words)); \
  } while (0)

static void lifetime(void) {
  REQUIRE(partita_abi_revision() == PARTITA_ABI_REVISION && strchr(partita_version(), '.'));
  partita_ambassador* rti = NULL;
  REFUSED("edition", partita_ambassador_create(0, &rti));
  REQUIRE(rti == NULL);
  REFUSED("ambassador", partita_ambassador_create(PARTITA_EDITION_IEEE_2010, NULL));
  OK(partita_ambassador_create(PARTITA_EDITION_IEEE_2010, &rti));
  partita_ambassador_destroy(&rti);
  partita_ambassador_destroy(&rti);
  partita_ambassador_destroy(NULL);
  partita_free(NULL);
  const partita_time_library hollow = {.size = sizeof hollow};
  REFUSED("library", partita_add_time_library(&hollow, NULL));
  REFUSED("library", partita_add_time_library(NULL, NULL));
  REFUSED("ambassador", partita_list_federation_executions(rti));
  REFUSED("ambassador", partita_evoke_callback(rti, 0, NULL));
  REQUIRE(strcmp(partita_error_name(), "InvalidArgument") == 0);
}

static void connecting(void) {
  federate self = {0};
  OK(partita_ambassador_create(PARTITA_EDITION_IEEE_2010, &self.rti));
  const partita_module missing = {.designator = "missing.xml"};
  const partita_module_list modules = {&missing, 1};
  EXPECT(PARTITA_ERROR_NOT_CONNECTED,
         partita_create_federation_execution(self.rti, "a", modules, NULL, NULL));

  struct {
    partita_connect_options known;
    size_t later;
  } options = {{.size = sizeof options, .address = "inproc"}, 1};
  const partita_callbacks unsized = {.release = count_release};
  REFUSED("sizeof", partita_connect(self.rti, &unsized, &self, PARTITA_CALLBACKS_EVOKED, NULL, NULL));
  EXPECT(PARTITA_ERROR_UNSUPPORTED_CALLBACK_MODEL,
         partita_connect(self.rti, &counting, &self, 7, NULL, NULL));
  REFUSED("later release",
          partita_connect(self.rti, &counting, &self, PARTITA_CALLBACKS_EVOKED, &options.known, NULL));
  REQUIRE(self.released == 2);

  options.later = 0;
  partita_configuration_result result;
  OK(partita_connect(self.rti, NULL, NULL, PARTITA_CALLBACKS_EVOKED, &options.known, &result));
  REQUIRE(result.address_used && strstr(result.message, "inproc"));
  partita_free(result.message);
  EXPECT(PARTITA_ERROR_ALREADY_CONNECTED,
         partita_connect(self.rti, &counting, &self, PARTITA_CALLBACKS_EVOKED, NULL, NULL));
  REQUIRE(self.released == 3);

  EXPECT(PARTITA_ERROR_COULD_NOT_OPEN_FOM,
         partita_create_federation_execution(self.rti, "a", modules, NULL, NULL));
  REQUIRE(strcmp(partita_error_name(), "CouldNotOpenFDD") == 0 &&
          strstr(partita_error_message(), "missing.xml"));
  const partita_module broken = {"in memory", {"<objectModel", 12}};
  EXPECT(PARTITA_ERROR_ERROR_READING_FOM,
         partita_create_federation_execution(self.rti, "a", (partita_module_list){&broken, 1}, NULL, NULL));
  REQUIRE(strstr(partita_error_message(), "in memory"));
  partita_ambassador_destroy(&self.rti);
}

static void arguments(void) {
  federate self = {0};
  join(&self, "inproc", "arguments", &counting, PARTITA_CALLBACKS_EVOKED);
  const partita_ambassador* rti = self.rti;

  uint32_t handle = 77;
  REFUSED("`name` has a null", partita_get_object_class_handle(rti, NULL, &handle));
  REFUSED("`name` is not UTF-8", partita_get_object_class_handle(rti, "caf\xe9", &handle));
  EXPECT(PARTITA_ERROR_NAME_NOT_FOUND, partita_get_object_class_handle(rti, "café", &handle));
  REQUIRE(handle == 77 && strstr(partita_error_message(), "café"));
  REFUSED("output", partita_register_object_instance(rti, self.aircraft, NULL, NULL));
  REFUSED("output", partita_query_galt(rti, NULL, NULL));
  REFUSED("attributes",
          partita_publish_object_class_attributes(rti, self.aircraft, (partita_attribute_set){NULL, 1}));
  REFUSED("length", partita_publish_object_class_attributes(rti, self.aircraft,
                                                            (partita_attribute_set){&handle, (size_t)-1}));
  const char* names[] = {"one", NULL};
  REFUSED("names", partita_reserve_multiple_object_instance_names(rti, (partita_name_set){names, 2}));
  const partita_value hollow = {self.call_sign, NULL, 4};
  REFUSED("values", partita_send_interaction(rti, self.clearance, (partita_values){&hollow, 1},
                                             (partita_bytes){0}, NULL, NULL));
  REFUSED("time", partita_time_advance_request(rti, NULL));

  const partita_time zeros = {0};
  EXPECT(PARTITA_ERROR_INVALID_LOGICAL_TIME, partita_time_advance_request(rti, &zeros));
  EXPECT(PARTITA_ERROR_INVALID_LOOKAHEAD, partita_enable_time_regulation(rti, &zeros));
  EXPECT(PARTITA_ERROR_INVALID_RESIGN_ACTION, partita_resign_federation_execution(rti, 6));
  EXPECT(PARTITA_ERROR_INVALID_ORDER_TYPE, partita_change_interaction_order_type(rti, self.clearance, 0));
  uint64_t value;
  EXPECT(PARTITA_ERROR_INVALID_SERVICE_GROUP, partita_normalize_service_group(rti, 7, &value));
  REFUSED("switch", partita_set_switch(rti, 99, true));

  bool defined = true;
  partita_time galt = at(42);
  OK(partita_query_galt(rti, &defined, &galt));
  REQUIRE(!defined && galt.float64 == 42);

  char *first, *second;
  OK(partita_get_attribute_name(rti, self.aircraft, self.attributes[0], &first));
  OK(partita_get_attribute_name(rti, self.aircraft, self.attributes[1], &second));
  // The registration that was refused left no object behind.
  OK(partita_resign_federation_execution(rti, PARTITA_RESIGN_NO_ACTION));
  partita_ambassador_destroy(&self.rti);
  REQUIRE(strcmp(first, "Distance") == 0 && strcmp(second, "Altitude") == 0 && self.released == 1);
  partita_free(first);
  partita_free(second);
}

static void older_table(void) {
  partita_callbacks older = counting;
  older.size = offsetof(partita_callbacks, time_advance_grant);
  federate self = {0};
  join(&self, "inproc", "older", &older, PARTITA_CALLBACKS_EVOKED);
  enable_time(&self);
  OK(partita_disable_time_constrained(self.rti));
  const partita_time target = at(1);
  OK(partita_time_advance_request(self.rti, &target));
  for (partita_time now = at(0); now.float64 < 1;) {
    OK(partita_evoke_callback(self.rti, 0.01, NULL));
    OK(partita_query_logical_time(self.rti, &now));
  }
  REQUIRE(self.grants == 0);
  partita_ambassador_destroy(&self.rti);
}

static void fail(void* context, const partita_time* time) {
  (void)time;
  EXPECT(PARTITA_ERROR_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK,
         partita_evoke_callback(((federate*)context)->rti, 0, NULL));
  partita_fail_callback("out of fuel");
}

static void failing_callback(void) {
  partita_callbacks callbacks = counting;
  callbacks.time_constrained_enabled = fail;
  federate self = {0};
  join(&self, "inproc", "failing", &callbacks, PARTITA_CALLBACKS_EVOKED);
  OK(partita_enable_time_constrained(self.rti));
  EXPECT(PARTITA_ERROR_RTI_INTERNAL_ERROR, partita_evoke_multiple_callbacks(self.rti, 100, 100, NULL));
  REQUIRE(strstr(partita_error_message(), "out of fuel"));
  partita_fail_callback("outside any callback");
  OK(partita_disable_time_constrained(self.rti));
  const partita_time target = at(1);
  OK(partita_time_advance_request(self.rti, &target));
  await(&self, &self.grants, 1);
  partita_ambassador_destroy(&self.rti);
}

static void destroy(void* context, uint32_t subject, partita_values values, partita_bytes tag,
                    const partita_receipt* receipt) {
  federate* self = context;
  partita_ambassador_destroy(&self->rti);
  REQUIRE(self->released == 0);
  count_message(context, subject, values, tag, receipt);
}

static void destroying_in_a_callback(partita_callback_model model) {
  partita_callbacks callbacks = counting;
  callbacks.receive_interaction = destroy;
  federate sender = {0}, receiver = {0};
  join(&sender, "inproc", "destroying", &counting, PARTITA_CALLBACKS_EVOKED);
  join(&receiver, "inproc", "destroying", &callbacks, model);
  OK(interact(&sender, NULL));
  OK(interact(&sender, NULL));
  if (model == PARTITA_CALLBACKS_EVOKED) {
    OK(partita_evoke_multiple_callbacks(receiver.rti, 100, 100, NULL));
  }
  await(&sender, &receiver.released, 1);
  REQUIRE(receiver.messages == 1 && receiver.rti == NULL);
  partita_ambassador_destroy(&sender.rti);
}

int main(void) {
  start_watchdog();
  lifetime();
  connecting();
  arguments();
  older_table();
  failing_callback();
  destroying_in_a_callback(PARTITA_CALLBACKS_EVOKED);
  destroying_in_a_callback(PARTITA_CALLBACKS_IMMEDIATE);
  return 0;
}
