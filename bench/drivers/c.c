// The driver for the C API. Usage: c DIRECTORY ROLE

#define _POSIX_C_SOURCE 200809L

#include <partita.h>
#include <stdio.h>

#include "values.h"

#define LIST(Item) \
  struct {         \
    Item* items;   \
    size_t count;  \
  }

// A list's capacity is the next power of two.
#define APPEND(list, ...)                                                       \
  do {                                                                          \
    (list).items = with_room((list).items, (list).count, sizeof *(list).items); \
    (list).items[(list).count++] = __VA_ARGS__;                                 \
  } while (0)

static void* with_room(void* items, size_t count, size_t size) {
  return (count & (count - 1)) == 0 ? realloc(items, (count == 0 ? 1 : 2 * count) * size) : items;
}

// An object class or an interaction class, with some of its attributes or parameters.
typedef struct {
  uint32_t handle;
  LIST(uint32_t) members;
  LIST(partita_value) values;
} Class;

static const Role* role;
static partita_ambassador* rti;
static Payload payload;
static LIST(partita_module) modules;
static LIST(Class) groups, interactions;
static LIST(partita_object_instance_handle) objects;
static LIST(partita_region_handle) regions;
static partita_dimension_handle axes[2];
static const partita_bytes no_tag;

static void check(partita_status status) {
  if (status != PARTITA_OK) {
    fprintf(stderr, "%s: %s\n", partita_error_name(), partita_error_message());
    exit(1);
  }
}

static partita_values values_of(const Class* class, uint64_t stamp) {
  const char* bytes = stamped(&payload, stamp);
  for (size_t index = 0; index < class->values.count; ++index) {
    class->values.items[index].data = bytes;
  }
  return (partita_values){class->values.items, class->values.count};
}

static void on_message(void* context, uint32_t handle, partita_values values, partita_bytes tag,
                       const partita_receipt* receipt) {
  (void)context, (void)handle, (void)tag;
  Digest sum = {0, 0};
  for (size_t index = 0; index < values.count; ++index) {
    digest(&sum, values.items[index].data, values.items[index].size);
  }
  const double time = receipt->received_order == PARTITA_ORDER_TIMESTAMP ? receipt->time->float64 : 0;
  const uint64_t answer = bench_hear(role, Event_Message, sum.stamp, sum.bytes, time);
  if (answer != 0) {
    const Class* first = interactions.items;
    check(partita_send_interaction(rti, first->handle, values_of(first, answer), no_tag, NULL, NULL));
  }
}

static void on_directed(void* context, uint32_t class, uint32_t object, partita_values values,
                        partita_bytes tag, const partita_receipt* receipt) {
  (void)object;
  on_message(context, class, values, tag, receipt);
}

static void on_grant(void* context, const partita_time* time) {
  (void)context;
  bench_hear(role, Event_Grant, 0, 0, time->float64);
}

static void hear(Event event) { bench_hear(role, event, 0, 0, 0); }

// C11 cannot leave a parameter unnamed.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define COUNTED(name, event, ...) \
  static void name(void* context, __VA_ARGS__) { hear(event); }
COUNTED(on_removal, Event_Removal, uint32_t object, partita_bytes tag, const partita_receipt* receipt)
COUNTED(on_enabled, Event_Enabled, const partita_time* time)
COUNTED(on_request, Event_ReleaseRequest, uint32_t object, partita_attribute_set set, partita_bytes tag)
COUNTED(on_acquisition, Event_Acquisition, uint32_t object, partita_attribute_set set, partita_bytes tag)
COUNTED(on_in_scope, Event_InScope, uint32_t object, partita_attribute_set set)
COUNTED(on_out_of_scope, Event_OutOfScope, uint32_t object, partita_attribute_set set)
COUNTED(on_save, Event_Initiation, const char* label, const partita_time* time)
COUNTED(on_restore, Event_Initiation, const char* label, const char* name, uint32_t federate)

static void on_completion(void* context) { hear(Event_Completion); }

static void on_discovery(void* context, uint32_t object, uint32_t class, const char* name,
                         uint32_t producer) {
  APPEND(objects, object);
  hear(Event_Discovery);
}
#pragma GCC diagnostic pop

static const partita_callbacks callbacks = {
    .size = sizeof callbacks,
    .reflect_attribute_values = on_message,
    .receive_interaction = on_message,
    .receive_directed_interaction = on_directed,
    .discover_object_instance = on_discovery,
    .remove_object_instance = on_removal,
    .time_regulation_enabled = on_enabled,
    .time_constrained_enabled = on_enabled,
    .time_advance_grant = on_grant,
    .request_attribute_ownership_release = on_request,
    .attribute_ownership_acquisition_notification = on_acquisition,
    .attributes_in_scope = on_in_scope,
    .attributes_out_of_scope = on_out_of_scope,
    .initiate_federate_save = on_save,
    .initiate_federate_restore = on_restore,
    .federation_saved = on_completion,
    .federation_restored = on_completion,
};

static void add_member(Class* class, const Order* order,
                       partita_status (*look_up)(const partita_ambassador*, uint32_t, const char*,
                                                 uint32_t*)) {
  uint32_t handle = 0;
  check(look_up(rti, class->handle, order->text, &handle));
  reserve(&payload, order->size);
  APPEND(class->members, handle);
  APPEND(class->values, (partita_value){handle, NULL, order->size});
}

// The orders that name a group.
static partita_status perform_on(const Class* group, const Order* order, const partita_time* time) {
  const partita_attribute_set attributes = {group->members.items, group->members.count};
  const uint32_t object = objects.count > 0 ? objects.items[order->object] : 0;
  const partita_attribute_regions pair = {attributes, {regions.items + order->region, 1}};
  const partita_attribute_regions_list pairs = {&pair, 1};
  switch (order->service) {
    case Service_Update:
      return partita_update_attribute_values(rti, object, values_of(group, order->stamp), no_tag, time, NULL);
    case Service_PublishGroup:
      return partita_publish_object_class_attributes(rti, group->handle, attributes);
    case Service_SubscribeGroup:
      return partita_subscribe_object_class_attributes(rti, group->handle, attributes, true, order->text);
    case Service_Register:
      APPEND(objects, 0);
      return partita_register_object_instance(rti, group->handle, NULL, &objects.items[objects.count - 1]);
    case Service_Delete:
      return partita_delete_object_instance(rti, object, no_tag, NULL, NULL);
    case Service_RequestValues:
      return partita_request_class_attribute_value_update(rti, group->handle, attributes, no_tag);
    case Service_Acquire:
      return partita_attribute_ownership_acquisition(rti, object, attributes, no_tag);
    case Service_Release: {
      partita_attribute_set divested = {NULL, 0};
      check(partita_attribute_ownership_divestiture_if_wanted(rti, object, attributes, no_tag, &divested));
      partita_free(divested.items);
      return PARTITA_OK;
    }
    case Service_Associate:
      return partita_associate_regions_for_updates(rti, object, pairs);
    case Service_SubscribeRegion:
      return partita_subscribe_object_class_attributes_with_regions(rti, group->handle, pairs, true, "");
    case Service_PublishDirected:
      return partita_publish_object_class_directed_interactions(
          rti, group->handle, (partita_interaction_class_set){&interactions.items->handle, 1});
    case Service_SubscribeDirected:
      return partita_subscribe_object_class_directed_interactions(
          rti, group->handle, (partita_interaction_class_set){&interactions.items->handle, 1}, true);
    case Service_SendDirected:
      return partita_send_directed_interaction(rti, interactions.items->handle, object,
                                               values_of(interactions.items, order->stamp), no_tag, time,
                                               NULL);
    default:
      fprintf(stderr, "this interface has no service %u\n", order->service);
      exit(1);
  }
}

static partita_status perform(const Order* order) {
  const partita_time given = {.kind = PARTITA_TIME_FLOAT64, .float64 = order->time};
  const partita_time* time = order->time != 0 ? &given : NULL;
  const Class* interaction = interactions.items + order->interaction;
  const partita_region_handle* region = regions.items + order->region;
  switch (order->service) {
    case Service_Connect:
    case Service_ConnectImmediate: {
      const partita_connect_options options = {.size = sizeof options, .address = order->text};
      const bool is_evoked = order->service == Service_Connect;
      modules.count = groups.count = interactions.count = objects.count = regions.count = 0;
      check(partita_ambassador_create(PARTITA_EDITION_IEEE_2025, &rti));
      return partita_connect(rti, &callbacks, NULL,
                             is_evoked ? PARTITA_CALLBACKS_EVOKED : PARTITA_CALLBACKS_IMMEDIATE, &options,
                             NULL);
    }
    case Service_Disconnect:
      check(partita_disconnect(rti));
      partita_ambassador_destroy(&rti);
      return PARTITA_OK;
    case Service_Module:
      APPEND(modules, (partita_module){.designator = strdup(order->text)});
      return PARTITA_OK;
    case Service_Create:
      return partita_create_federation_execution(
          rti, order->text, (partita_module_list){modules.items, modules.count}, NULL, "HLAfloat64Time");
    case Service_Join:
      return partita_join_federation_execution(rti, NULL, "bench", order->text, (partita_module_list){0},
                                               NULL);
    case Service_Resign:
      return partita_resign_federation_execution(rti, PARTITA_RESIGN_DELETE_OBJECTS_THEN_DIVEST);
    case Service_Evoke:
      return partita_evoke_callback(rti, 0.1, NULL);
    case Service_EvokeMany:
      return partita_evoke_multiple_callbacks(rti, order->time, order->time + 0.01, NULL);
    case Service_Group:
      APPEND(groups, (Class){0});
      return partita_get_object_class_handle(rti, order->text, &groups.items[groups.count - 1].handle);
    case Service_Attribute:
      add_member(&groups.items[groups.count - 1], order, partita_get_attribute_handle);
      return PARTITA_OK;
    case Service_Interaction:
      APPEND(interactions, (Class){0});
      return partita_get_interaction_class_handle(rti, order->text,
                                                  &interactions.items[interactions.count - 1].handle);
    case Service_Parameter:
      add_member(&interactions.items[interactions.count - 1], order, partita_get_parameter_handle);
      return PARTITA_OK;
    case Service_PublishInteraction:
      return partita_publish_interaction_class(rti, interaction->handle);
    case Service_SubscribeInteraction:
      return partita_subscribe_interaction_class(rti, interaction->handle, true);
    case Service_Send:
      return partita_send_interaction(rti, interaction->handle, values_of(interaction, order->stamp), no_tag,
                                      time, NULL);
    case Service_Constrain:
      return partita_enable_time_constrained(rti);
    case Service_Regulate:
      return partita_enable_time_regulation(rti, time);
    case Service_Advance:
      return partita_time_advance_request(rti, time);
    case Service_NextMessage:
      return partita_next_message_request(rti, time);
    case Service_EnableScopeAdvisories:
      return partita_set_switch(rti, PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY, true);
    case Service_CreateRegion:
      if (regions.count == 0) {
        check(partita_get_dimension_handle(rti, "X", &axes[0]));
        check(partita_get_dimension_handle(rti, "Y", &axes[1]));
      }
      APPEND(regions, 0);
      return partita_create_region(rti, (partita_dimension_set){axes, 2}, &regions.items[regions.count - 1]);
    case Service_MoveRegion:
      for (int axis = 0; axis < 2; ++axis) {
        const uint64_t lower = axis == 0 ? order->x : order->y;
        check(partita_set_range_bounds(rti, *region, axes[axis],
                                       (partita_range_bounds){lower, lower + order->size}));
      }
      return partita_commit_region_modifications(rti, (partita_region_set){region, 1});
    case Service_RequestSave:
      return partita_request_federation_save(rti, order->text, NULL);
    case Service_Save:
      check(partita_federate_save_begun(rti));
      return partita_federate_save_complete(rti, true);
    case Service_RequestRestore:
      return partita_request_federation_restore(rti, order->text);
    case Service_Restore:
      return partita_federate_restore_complete(rti, true);
    default:
      return perform_on(&groups.items[order->group], order, time);
  }
}

int main(int count, char** arguments) {
  if (count != 3) {
    return 2;
  }
  role = bench_begin(arguments[1], (uint32_t)strtoul(arguments[2], NULL, 10));
  for (const Order* order = NULL; (order = bench_next(role)) != NULL;) {
    check(perform(order));
  }
  return 0;
}
