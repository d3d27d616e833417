// Partita's C API: the services and callbacks of IEEE 1516.1, for C99, C++ and any language that calls C.
// Link with -lpartita. The numbers in the comments are clauses of IEEE 1516.1-2010.
//
// Conventions
// - A service takes its ambassador first and its outputs last, and returns a status. After a failure nothing
//   has changed, the outputs included, and partita_error_message() says what was wrong.
// - Any thread may call any function.
// - A pointer must not be null unless its comment allows it. A list or bytes of length zero may be null.
// - Text is UTF-8 that ends with a zero byte. A set may be in any order. A handle of zero is never valid.
// - Ownership: the library keeps no pointer that you pass, but for a context. What it passes to a callback
//   lasts until that callback returns. Text, lists and custom times that it writes to an output are
//   yours: give them to partita_free().
// - The ABI only grows: a program runs on every later libpartita.so.1.
//
// cbindgen writes this file from ffi-c/src.
// clang-format off

#ifndef PARTITA_H
#define PARTITA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The revision of the ABI that this header describes. It rises when a release adds something.
#define PARTITA_ABI_REVISION 3

// A message retraction handle is its sender's handle above a serial number of this size.
#define PARTITA_SERIAL_BITS 40

// One federate's access to an RTI.
typedef struct partita_ambassador partita_ambassador;

// The outcome of a call: `PARTITA_OK`, or an error. But for `PARTITA_ERROR_INVALID_ARGUMENT`, an error is
// one of the standard's exceptions, under its HLA 4 name. Later releases may add errors.
typedef uint32_t partita_status;

// The edition of the standard whose rules an ambassador follows. Federates of all editions share one
// federation.
typedef uint32_t partita_edition;

// A federation execution.
typedef struct {
  const char *name;
  const char *time_implementation;
} partita_execution;

// The federation executions that an RTI holds.
typedef struct {
  const partita_execution *items;
  size_t count;
} partita_execution_list;

// A member of a federation execution.
typedef struct {
  const char *name;
  const char *federate_type;
} partita_member;

// The members of a federation execution.
typedef struct {
  const partita_member *items;
  size_t count;
} partita_member_list;

// Why a synchronization point was not registered.
typedef uint32_t partita_synchronization_point_failure_reason;

// A tag, or other bytes that the RTI does not look into.
typedef struct {
  const void *data;
  size_t size;
} partita_bytes;

// A joined federate.
typedef uint32_t partita_federate_handle;

// Some federates.
typedef struct {
  const partita_federate_handle *items;
  size_t count;
} partita_federate_set;

// Which member of a `partita_time` counts: that of `HLAinteger64Time`, of `HLAfloat64Time`, or of a user's
// own type.
typedef uint32_t partita_time_kind;

// A logical time, a timestamp or a lookahead. Only the member that `kind` names counts.
typedef struct {
  partita_time_kind kind;
  int64_t integer64;
  double float64;
  // The encoding. Free `custom.data` of a time that a query has written; for the other kinds it is null.
  partita_bytes custom;
} partita_time;

// Why a federation was not saved.
typedef uint32_t partita_save_failure_reason;

// How far a federate is with a save.
typedef uint32_t partita_save_status;

// One federate's part in a save.
typedef struct {
  partita_federate_handle federate;
  partita_save_status status;
} partita_federate_save_status;

// Every federate's part in a save.
typedef struct {
  const partita_federate_save_status *items;
  size_t count;
} partita_save_status_list;

// Why a federation was not restored.
typedef uint32_t partita_restore_failure_reason;

// How far a federate is with a restore.
typedef uint32_t partita_restore_status;

// One federate's part in a restore, with its handles before and after.
typedef struct {
  partita_federate_handle pre_restore;
  partita_federate_handle post_restore;
  partita_restore_status status;
} partita_federate_restore_status;

// Every federate's part in a restore.
typedef struct {
  const partita_federate_restore_status *items;
  size_t count;
} partita_restore_status_list;

// An object class.
typedef uint32_t partita_object_class_handle;

// An interaction class.
typedef uint32_t partita_interaction_class_handle;

// Some names of object instances.
typedef struct {
  const char *const *items;
  size_t count;
} partita_name_set;

// An object instance.
typedef uint32_t partita_object_instance_handle;

// The value of an attribute or a parameter. In a callback, `data` is aligned to 8 bytes.
typedef struct {
  uint32_t handle;
  const void *data;
  size_t size;
} partita_value;

// The values of an update or an interaction.
typedef struct {
  const partita_value *items;
  size_t count;
} partita_values;

// A transportation type.
typedef uint32_t partita_transportation_type_handle;

// The order in which a message is sent or received.
typedef uint32_t partita_order_type;

// A message that was sent in timestamp order.
typedef uint64_t partita_message_retraction_handle;

// A region.
typedef uint64_t partita_region_handle;

// Some regions.
typedef struct {
  const partita_region_handle *items;
  size_t count;
} partita_region_set;

// How a reflection, an interaction or a removal was sent and received. Later releases may add members at
// the end.
typedef struct {
  // Zero only before HLA 4, while the Convey Producing Federate switch is off.
  partita_federate_handle producer;
  partita_transportation_type_handle transportation;
  partita_order_type sent_order;
  partita_order_type received_order;
  // Null unless the sender gave a timestamp.
  const partita_time *time;
  // Zero unless the message was sent in timestamp order.
  partita_message_retraction_handle retraction;
  // Null unless regions are conveyed. An empty set stands for the default region. During the callback,
  // the handles work with `partita_get_dimension_handle_set` and `partita_get_range_bounds`.
  const partita_region_set *regions;
} partita_receipt;

// An attribute. It has the same handle in every class that inherits it.
typedef uint32_t partita_attribute_handle;

// Some attributes.
typedef struct {
  const partita_attribute_handle *items;
  size_t count;
} partita_attribute_set;

// The functions through which the RTI calls a federate. Set `size`, and the entries that you want: a null
// entry is skipped. They run one at a time, may call services, and must return normally. Their arguments
// last until they return. Later releases add entries only at the end.
typedef struct {
  // `sizeof(partita_callbacks)`.
  size_t size;
  // The RTI has finished with `context`. It comes once for each `partita_connect`: when that fails, or
  // else when the connection has been closed and its last callback has returned. It must call no service.
  void (*release)(void *context);
  // Connection Lost (4.4).
  void (*connection_lost)(void *context, const char *description);
  // Report Federation Executions (4.8).
  void (*report_federation_executions)(void *context, partita_execution_list executions);
  // Report Federation Execution Members (HLA 4).
  void (*report_federation_execution_members)(void *context,
                                              const char *federation,
                                              partita_member_list members);
  // Report Federation Execution Does Not Exist (HLA 4).
  void (*report_federation_execution_does_not_exist)(void *context, const char *federation);
  // Federate Resigned (HLA 4). The RTI resigned this federate, which stays connected.
  void (*federate_resigned)(void *context, const char *reason);
  // Synchronization Point Registration Succeeded (4.12).
  void (*synchronization_point_registration_succeeded)(void *context, const char *label);
  // Synchronization Point Registration Failed (4.12).
  void (*synchronization_point_registration_failed)(void *context,
                                                    const char *label,
                                                    partita_synchronization_point_failure_reason reason);
  // Announce Synchronization Point (4.13).
  void (*announce_synchronization_point)(void *context, const char *label, partita_bytes tag);
  // Federation Synchronized (4.15).
  void (*federation_synchronized)(void *context, const char *label, partita_federate_set failed);
  // Initiate Federate Save (4.17). `time` is null for a save without one.
  void (*initiate_federate_save)(void *context, const char *label, const partita_time *time);
  // Federation Saved (4.20).
  void (*federation_saved)(void *context);
  // Federation Not Saved (4.20).
  void (*federation_not_saved)(void *context, partita_save_failure_reason reason);
  // Federation Save Status Response (4.23).
  void (*federation_save_status_response)(void *context, partita_save_status_list statuses);
  // Request Federation Restore Succeeded (4.25).
  void (*request_federation_restore_succeeded)(void *context, const char *label);
  // Request Federation Restore Failed (4.25).
  void (*request_federation_restore_failed)(void *context, const char *label);
  // Federation Restore Begun (4.26).
  void (*federation_restore_begun)(void *context);
  // Initiate Federate Restore (4.27). The name and handle are those that the federate has afterwards.
  void (*initiate_federate_restore)(void *context,
                                    const char *label,
                                    const char *name,
                                    partita_federate_handle federate);
  // Federation Restored (4.29).
  void (*federation_restored)(void *context);
  // Federation Not Restored (4.29).
  void (*federation_not_restored)(void *context, partita_restore_failure_reason reason);
  // Federation Restore Status Response (4.32).
  void (*federation_restore_status_response)(void *context, partita_restore_status_list statuses);
  // Start Registration For Object Class (5.10).
  void (*start_registration_for_object_class)(void *context, partita_object_class_handle object_class);
  // Stop Registration For Object Class (5.11).
  void (*stop_registration_for_object_class)(void *context, partita_object_class_handle object_class);
  // Turn Interactions On (5.12).
  void (*turn_interactions_on)(void *context, partita_interaction_class_handle interaction_class);
  // Turn Interactions Off (5.13).
  void (*turn_interactions_off)(void *context, partita_interaction_class_handle interaction_class);
  // Object Instance Name Reservation Succeeded (6.3).
  void (*object_instance_name_reservation_succeeded)(void *context, const char *name);
  // Object Instance Name Reservation Failed (6.3).
  void (*object_instance_name_reservation_failed)(void *context, const char *name);
  // Multiple Object Instance Name Reservation Succeeded (6.6).
  void (*multiple_object_instance_name_reservation_succeeded)(void *context, partita_name_set names);
  // Multiple Object Instance Name Reservation Failed (6.6).
  void (*multiple_object_instance_name_reservation_failed)(void *context, partita_name_set names);
  // Discover Object Instance (6.9). `producer` is as in `partita_receipt`.
  void (*discover_object_instance)(void *context,
                                   partita_object_instance_handle object,
                                   partita_object_class_handle object_class,
                                   const char *name,
                                   partita_federate_handle producer);
  // Reflect Attribute Values (6.11).
  void (*reflect_attribute_values)(void *context,
                                   partita_object_instance_handle object,
                                   partita_values values,
                                   partita_bytes tag,
                                   const partita_receipt *receipt);
  // Receive Interaction (6.13).
  void (*receive_interaction)(void *context,
                              partita_interaction_class_handle interaction_class,
                              partita_values values,
                              partita_bytes tag,
                              const partita_receipt *receipt);
  // Receive Directed Interaction (HLA 4).
  void (*receive_directed_interaction)(void *context,
                                       partita_interaction_class_handle interaction_class,
                                       partita_object_instance_handle object,
                                       partita_values values,
                                       partita_bytes tag,
                                       const partita_receipt *receipt);
  // Remove Object Instance (6.15).
  void (*remove_object_instance)(void *context,
                                 partita_object_instance_handle object,
                                 partita_bytes tag,
                                 const partita_receipt *receipt);
  // Attributes In Scope (6.17).
  void (*attributes_in_scope)(void *context,
                              partita_object_instance_handle object,
                              partita_attribute_set attributes);
  // Attributes Out Of Scope (6.18).
  void (*attributes_out_of_scope)(void *context,
                                  partita_object_instance_handle object,
                                  partita_attribute_set attributes);
  // Provide Attribute Value Update (6.20).
  void (*provide_attribute_value_update)(void *context,
                                         partita_object_instance_handle object,
                                         partita_attribute_set attributes,
                                         partita_bytes tag);
  // Turn Updates On For Object Instance (6.21). `update_rate` may be null.
  void (*turn_updates_on_for_object_instance)(void *context,
                                              partita_object_instance_handle object,
                                              partita_attribute_set attributes,
                                              const char *update_rate);
  // Turn Updates Off For Object Instance (6.22).
  void (*turn_updates_off_for_object_instance)(void *context,
                                               partita_object_instance_handle object,
                                               partita_attribute_set attributes);
  // Confirm Attribute Transportation Type Change (6.24).
  void (*confirm_attribute_transportation_type_change)(void *context,
                                                       partita_object_instance_handle object,
                                                       partita_attribute_set attributes,
                                                       partita_transportation_type_handle transportation);
  // Report Attribute Transportation Type (6.26).
  void (*report_attribute_transportation_type)(void *context,
                                               partita_object_instance_handle object,
                                               partita_attribute_handle attribute,
                                               partita_transportation_type_handle transportation);
  // Confirm Interaction Transportation Type Change (6.28).
  void (*confirm_interaction_transportation_type_change)(void *context,
                                                         partita_interaction_class_handle interaction_class,
                                                         partita_transportation_type_handle transportation);
  // Report Interaction Transportation Type (6.30).
  void (*report_interaction_transportation_type)(void *context,
                                                 partita_federate_handle federate,
                                                 partita_interaction_class_handle interaction_class,
                                                 partita_transportation_type_handle transportation);
  // Request Attribute Ownership Assumption (7.4).
  void (*request_attribute_ownership_assumption)(void *context,
                                                 partita_object_instance_handle object,
                                                 partita_attribute_set attributes,
                                                 partita_bytes tag);
  // Request Divestiture Confirmation (7.5).
  void (*request_divestiture_confirmation)(void *context,
                                           partita_object_instance_handle object,
                                           partita_attribute_set attributes,
                                           partita_bytes tag);
  // Attribute Ownership Acquisition Notification (7.7).
  void (*attribute_ownership_acquisition_notification)(void *context,
                                                       partita_object_instance_handle object,
                                                       partita_attribute_set attributes,
                                                       partita_bytes tag);
  // Attribute Ownership Unavailable (7.10).
  void (*attribute_ownership_unavailable)(void *context,
                                          partita_object_instance_handle object,
                                          partita_attribute_set attributes,
                                          partita_bytes tag);
  // Request Attribute Ownership Release (7.11).
  void (*request_attribute_ownership_release)(void *context,
                                              partita_object_instance_handle object,
                                              partita_attribute_set attributes,
                                              partita_bytes tag);
  // Confirm Attribute Ownership Acquisition Cancellation (7.16).
  void (*confirm_attribute_ownership_acquisition_cancellation)(void *context,
                                                               partita_object_instance_handle object,
                                                               partita_attribute_set attributes);
  // Inform Attribute Ownership (7.18). Before HLA 4, this and the next two name one attribute.
  void (*inform_attribute_ownership)(void *context,
                                     partita_object_instance_handle object,
                                     partita_attribute_set attributes,
                                     partita_federate_handle owner);
  // Attribute Is Not Owned (7.18).
  void (*attribute_is_not_owned)(void *context,
                                 partita_object_instance_handle object,
                                 partita_attribute_set attributes);
  // Attribute Is Owned By RTI (7.18).
  void (*attribute_is_owned_by_rti)(void *context,
                                    partita_object_instance_handle object,
                                    partita_attribute_set attributes);
  // Time Regulation Enabled (8.3).
  void (*time_regulation_enabled)(void *context, const partita_time *time);
  // Time Constrained Enabled (8.6).
  void (*time_constrained_enabled)(void *context, const partita_time *time);
  // Time Advance Grant (8.13).
  void (*time_advance_grant)(void *context, const partita_time *time);
  // Flush Queue Grant (HLA 4). Earlier editions get a time advance grant.
  void (*flush_queue_grant)(void *context, const partita_time *time, const partita_time *optimistic_time);
  // Request Retraction (8.22).
  void (*request_retraction)(void *context, partita_message_retraction_handle retraction);
} partita_callbacks;

// Whether callbacks come on a thread of the library's, or within `partita_evoke_callback` and
// `partita_evoke_multiple_callbacks`.
typedef uint32_t partita_callback_model;

// How to connect. Set `size`; any other member may be zero. Later releases add members only at the end.
typedef struct {
  // `sizeof(partita_connect_options)`.
  size_t size;
  // The RTI's address, such as `local` (the default), `inproc` or `tcp://host:port`, or another vendor's
  // local settings designator.
  const char *address;
  // HLA 4's additional settings.
  const char *additional_settings;
  // HLA 4's configuration name.
  const char *configuration_name;
  // The kind of `credentials`, such as `HLAplainTextPassword`.
  const char *credentials_type;
  // The credentials, encoded as the standard says for their kind.
  partita_bytes credentials;
} partita_connect_options;

// What became of the settings given to `partita_connect`.
typedef uint32_t partita_settings_result;

// What `partita_connect` made of its options.
typedef struct {
  bool configuration_used;
  bool address_used;
  partita_settings_result additional_settings;
  // Names the server and the kind of link. Free it.
  char *message;
} partita_configuration_result;

// A FOM module, a MIM or a FED file.
typedef struct {
  // A path or a `file:` URL, which this process reads. With `content`, only a name for messages.
  const char *designator;
  // The file's bytes, for a module that is in memory. Otherwise `data` is null.
  partita_bytes content;
} partita_module;

// Some FOM modules.
typedef struct {
  const partita_module *items;
  size_t count;
} partita_module_list;

// What becomes of a federate's objects and attributes when it resigns.
typedef uint32_t partita_resign_action;

// Some interaction classes.
typedef struct {
  const partita_interaction_class_handle *items;
  size_t count;
} partita_interaction_class_set;

// A dimension.
typedef uint32_t partita_dimension_handle;

// Some dimensions.
typedef struct {
  const partita_dimension_handle *items;
  size_t count;
} partita_dimension_set;

// Pairs each of some attributes with each of some regions.
typedef struct {
  partita_attribute_set attributes;
  partita_region_set regions;
} partita_attribute_regions;

// Some pairings of attributes with regions.
typedef struct {
  const partita_attribute_regions *items;
  size_t count;
} partita_attribute_regions_list;

// A parameter. It has the same handle in every class that inherits it.
typedef uint32_t partita_parameter_handle;

// The range of one dimension, from `lower` up to but not including `upper`.
typedef struct {
  uint64_t lower;
  uint64_t upper;
} partita_range_bounds;

// One of the standard's groups of services.
typedef uint32_t partita_service_group;

// A switch. Those from `PARTITA_SWITCH_AUTO_PROVIDE` on belong to the federation, and can only be read.
typedef uint32_t partita_switch;

// A routing space of HLA 1.3. It goes by the handle of its first dimension.
typedef uint32_t partita_space_handle;

// The ranges of a region of HLA 1.3.
typedef struct {
  const partita_range_bounds *items;
  size_t count;
} partita_range_list;

// Yields an encoded time or interval.
typedef size_t (*partita_time_constant)(void *type_state, void *out, size_t capacity);

// Says whether bytes are a valid encoding.
typedef bool (*partita_time_predicate)(void *type_state, const void *bytes, size_t size);

// Yields an encoded time or interval from two.
typedef size_t (*partita_time_operation)(void *type_state,
                                         const void *first,
                                         size_t first_size,
                                         const void *second,
                                         size_t second_size,
                                         void *out,
                                         size_t capacity);

// The arithmetic of a user's own time types, on their encodings. Set `size` and every entry.
//
// A function that yields bytes returns their number, and writes them to `out` if they fit in `capacity`; if
// not, it is called again with enough room. Zero means that there is no result. The functions run on any
// thread, one at a time for each `type_state`, and must call no service. Only `is_time` and `is_interval` get
// bytes that have not been checked.
typedef struct {
  // `sizeof(partita_time_library)`.
  size_t size;
  // Returns the `type_state` for the time implementation of that name, or null if there is none.
  void *(*open)(void *context, const char *name);
  // Ends one successful `open`.
  void (*close)(void *type_state);
  partita_time_constant initial_time;
  partita_time_constant final_time;
  // The least interval that moves a time.
  partita_time_constant epsilon;
  partita_time_predicate is_time;
  // False for a negative interval too.
  partita_time_predicate is_interval;
  // Negative, zero or positive, as the first time is before, at or after the second.
  int (*compare)(void *type_state,
                 const void *first,
                 size_t first_size,
                 const void *second,
                 size_t second_size);
  // A time plus an interval; no result past the final time.
  partita_time_operation add;
  // A time minus an interval; no result before the initial time.
  partita_time_operation subtract;
  // A time minus one that is no later, as an interval.
  partita_time_operation difference;
  // A time as UTF-8 text for messages, without a zero byte.
  size_t (*describe)(void *type_state, const void *time, size_t size, void *out, size_t capacity);
} partita_time_library;

#define PARTITA_EDITION_HLA_1_3 1

#define PARTITA_EDITION_IEEE_2000 2

#define PARTITA_EDITION_IEEE_2010 3

#define PARTITA_EDITION_IEEE_2025 4

#define PARTITA_CALLBACKS_IMMEDIATE 0

#define PARTITA_CALLBACKS_EVOKED 1

#define PARTITA_SETTINGS_IGNORED 0

#define PARTITA_SETTINGS_FAILED_TO_PARSE 1

#define PARTITA_SETTINGS_APPLIED 2

#define PARTITA_TIME_INTEGER64 1

#define PARTITA_TIME_FLOAT64 2

#define PARTITA_TIME_CUSTOM 3

#define PARTITA_ORDER_RECEIVE 1

#define PARTITA_ORDER_TIMESTAMP 2

#define PARTITA_RESIGN_UNCONDITIONALLY_DIVEST_ATTRIBUTES 0

#define PARTITA_RESIGN_DELETE_OBJECTS 1

#define PARTITA_RESIGN_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS 2

#define PARTITA_RESIGN_DELETE_OBJECTS_THEN_DIVEST 3

#define PARTITA_RESIGN_CANCEL_THEN_DELETE_THEN_DIVEST 4

#define PARTITA_RESIGN_NO_ACTION 5

#define PARTITA_GROUP_FEDERATION 0

#define PARTITA_GROUP_DECLARATION 1

#define PARTITA_GROUP_OBJECT 2

#define PARTITA_GROUP_OWNERSHIP 3

#define PARTITA_GROUP_TIME 4

#define PARTITA_GROUP_DATA_DISTRIBUTION 5

#define PARTITA_GROUP_SUPPORT 6

#define PARTITA_SYNCHRONIZATION_LABEL_NOT_UNIQUE 0

#define PARTITA_SYNCHRONIZATION_SET_MEMBER_NOT_JOINED 1

#define PARTITA_SAVE_STATUS_NO_SAVE_IN_PROGRESS 0

#define PARTITA_SAVE_STATUS_INSTRUCTED_TO_SAVE 1

#define PARTITA_SAVE_STATUS_SAVING 2

#define PARTITA_SAVE_STATUS_WAITING_FOR_FEDERATION_TO_SAVE 3

#define PARTITA_SAVE_FAILURE_RTI_UNABLE_TO_SAVE 0

#define PARTITA_SAVE_FAILURE_FEDERATE_REPORTED_FAILURE 1

#define PARTITA_SAVE_FAILURE_FEDERATE_RESIGNED 2

#define PARTITA_SAVE_FAILURE_RTI_DETECTED_FAILURE 3

#define PARTITA_SAVE_FAILURE_SAVE_TIME_CANNOT_BE_HONORED 4

#define PARTITA_SAVE_FAILURE_ABORTED 5

#define PARTITA_RESTORE_STATUS_NO_RESTORE_IN_PROGRESS 0

#define PARTITA_RESTORE_STATUS_REQUEST_PENDING 1

#define PARTITA_RESTORE_STATUS_WAITING_FOR_RESTORE_TO_BEGIN 2

#define PARTITA_RESTORE_STATUS_PREPARED_TO_RESTORE 3

#define PARTITA_RESTORE_STATUS_RESTORING 4

#define PARTITA_RESTORE_STATUS_WAITING_FOR_FEDERATION_TO_RESTORE 5

#define PARTITA_RESTORE_FAILURE_RTI_UNABLE_TO_RESTORE 0

#define PARTITA_RESTORE_FAILURE_FEDERATE_REPORTED_FAILURE 1

#define PARTITA_RESTORE_FAILURE_FEDERATE_RESIGNED 2

#define PARTITA_RESTORE_FAILURE_RTI_DETECTED_FAILURE 3

#define PARTITA_RESTORE_FAILURE_ABORTED 4

#define PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY 0

#define PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY 1

#define PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY 2

#define PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY 3

#define PARTITA_SWITCH_CONVEY_REGION_DESIGNATOR_SETS 4

#define PARTITA_SWITCH_CONVEY_PRODUCING_FEDERATE 5

#define PARTITA_SWITCH_SERVICE_REPORTING 6

#define PARTITA_SWITCH_EXCEPTION_REPORTING 7

#define PARTITA_SWITCH_SEND_SERVICE_REPORTS_TO_FILE 8

#define PARTITA_SWITCH_AUTO_PROVIDE 9

#define PARTITA_SWITCH_DELAY_SUBSCRIPTION_EVALUATION 10

#define PARTITA_SWITCH_ADVISORIES_USE_KNOWN_CLASS 11

#define PARTITA_SWITCH_ALLOW_RELAXED_DDM 12

#define PARTITA_SWITCH_NON_REGULATED_GRANT 13

#define PARTITA_OK 0

#define PARTITA_ERROR_RTI_INTERNAL_ERROR 1

#define PARTITA_ERROR_ALREADY_CONNECTED 2

#define PARTITA_ERROR_ASYNCHRONOUS_DELIVERY_ALREADY_DISABLED 3

#define PARTITA_ERROR_ASYNCHRONOUS_DELIVERY_ALREADY_ENABLED 4

#define PARTITA_ERROR_ATTRIBUTE_ACQUISITION_WAS_NOT_REQUESTED 5

#define PARTITA_ERROR_ATTRIBUTE_ALREADY_BEING_ACQUIRED 6

#define PARTITA_ERROR_ATTRIBUTE_ALREADY_BEING_CHANGED 7

#define PARTITA_ERROR_ATTRIBUTE_ALREADY_BEING_DIVESTED 8

#define PARTITA_ERROR_ATTRIBUTE_ALREADY_OWNED 9

#define PARTITA_ERROR_ATTRIBUTE_DIVESTITURE_WAS_NOT_REQUESTED 10

#define PARTITA_ERROR_ATTRIBUTE_NOT_DEFINED 11

#define PARTITA_ERROR_ATTRIBUTE_NOT_OWNED 12

#define PARTITA_ERROR_ATTRIBUTE_NOT_PUBLISHED 13

#define PARTITA_ERROR_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_OFF 14

#define PARTITA_ERROR_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_ON 15

#define PARTITA_ERROR_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_OFF 16

#define PARTITA_ERROR_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_ON 17

#define PARTITA_ERROR_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK 18

#define PARTITA_ERROR_CONNECTION_FAILED 19

#define PARTITA_ERROR_COULD_NOT_CREATE_LOGICAL_TIME_FACTORY 20

#define PARTITA_ERROR_COULD_NOT_DECODE 21

#define PARTITA_ERROR_COULD_NOT_ENCODE 22

#define PARTITA_ERROR_COULD_NOT_OPEN_FOM 23

#define PARTITA_ERROR_COULD_NOT_OPEN_MIM 24

#define PARTITA_ERROR_DELETE_PRIVILEGE_NOT_HELD 25

#define PARTITA_ERROR_DESIGNATOR_IS_HLA_STANDARD_MIM 26

#define PARTITA_ERROR_ERROR_READING_FOM 27

#define PARTITA_ERROR_ERROR_READING_MIM 28

#define PARTITA_ERROR_FEDERATE_ALREADY_EXECUTION_MEMBER 29

#define PARTITA_ERROR_FEDERATE_HANDLE_NOT_KNOWN 30

#define PARTITA_ERROR_FEDERATE_HAS_NOT_BEGUN_SAVE 31

#define PARTITA_ERROR_FEDERATE_INTERNAL_ERROR 32

#define PARTITA_ERROR_FEDERATE_IS_EXECUTION_MEMBER 33

#define PARTITA_ERROR_FEDERATE_NAME_ALREADY_IN_USE 34

#define PARTITA_ERROR_FEDERATE_NOT_EXECUTION_MEMBER 35

#define PARTITA_ERROR_FEDERATE_OWNS_ATTRIBUTES 36

#define PARTITA_ERROR_FEDERATE_SERVICE_INVOCATIONS_ARE_BEING_REPORTED_VIA_MOM 37

#define PARTITA_ERROR_FEDERATE_UNABLE_TO_USE_TIME 38

#define PARTITA_ERROR_FEDERATES_CURRENTLY_JOINED 39

#define PARTITA_ERROR_FEDERATION_EXECUTION_ALREADY_EXISTS 40

#define PARTITA_ERROR_FEDERATION_EXECUTION_DOES_NOT_EXIST 41

#define PARTITA_ERROR_ILLEGAL_NAME 42

#define PARTITA_ERROR_ILLEGAL_TIME_ARITHMETIC 43

#define PARTITA_ERROR_IN_TIME_ADVANCING_STATE 44

#define PARTITA_ERROR_INCONSISTENT_FOM 45

#define PARTITA_ERROR_INTERACTION_CLASS_ALREADY_BEING_CHANGED 46

#define PARTITA_ERROR_INTERACTION_CLASS_NOT_DEFINED 47

#define PARTITA_ERROR_INTERACTION_CLASS_NOT_PUBLISHED 48

#define PARTITA_ERROR_INTERACTION_PARAMETER_NOT_DEFINED 49

#define PARTITA_ERROR_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_OFF 50

#define PARTITA_ERROR_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_ON 51

#define PARTITA_ERROR_INVALID_ATTRIBUTE_HANDLE 52

#define PARTITA_ERROR_INVALID_CREDENTIALS 53

#define PARTITA_ERROR_INVALID_DIMENSION_HANDLE 54

#define PARTITA_ERROR_INVALID_FOM 55

#define PARTITA_ERROR_INVALID_FEDERATE_HANDLE 56

#define PARTITA_ERROR_INVALID_INTERACTION_CLASS_HANDLE 57

#define PARTITA_ERROR_INVALID_LOCAL_SETTINGS_DESIGNATOR 58

#define PARTITA_ERROR_INVALID_LOGICAL_TIME 59

#define PARTITA_ERROR_INVALID_LOGICAL_TIME_INTERVAL 60

#define PARTITA_ERROR_INVALID_LOOKAHEAD 61

#define PARTITA_ERROR_INVALID_MIM 62

#define PARTITA_ERROR_INVALID_MESSAGE_RETRACTION_HANDLE 63

#define PARTITA_ERROR_INVALID_OBJECT_CLASS_HANDLE 64

#define PARTITA_ERROR_INVALID_OBJECT_INSTANCE_HANDLE 65

#define PARTITA_ERROR_INVALID_ORDER_NAME 66

#define PARTITA_ERROR_INVALID_ORDER_TYPE 67

#define PARTITA_ERROR_INVALID_PARAMETER_HANDLE 68

#define PARTITA_ERROR_INVALID_RANGE_BOUND 69

#define PARTITA_ERROR_INVALID_REGION 70

#define PARTITA_ERROR_INVALID_REGION_CONTEXT 71

#define PARTITA_ERROR_INVALID_RESIGN_ACTION 72

#define PARTITA_ERROR_INVALID_SERVICE_GROUP 73

#define PARTITA_ERROR_INVALID_TRANSPORTATION_NAME 74

#define PARTITA_ERROR_INVALID_TRANSPORTATION_TYPE_HANDLE 75

#define PARTITA_ERROR_INVALID_UPDATE_RATE_DESIGNATOR 76

#define PARTITA_ERROR_LOGICAL_TIME_ALREADY_PASSED 77

#define PARTITA_ERROR_MESSAGE_CAN_NO_LONGER_BE_RETRACTED 78

#define PARTITA_ERROR_NAME_NOT_FOUND 79

#define PARTITA_ERROR_NAME_SET_WAS_EMPTY 80

#define PARTITA_ERROR_NO_ACQUISITION_PENDING 81

#define PARTITA_ERROR_NOT_CONNECTED 82

#define PARTITA_ERROR_OBJECT_CLASS_NOT_DEFINED 83

#define PARTITA_ERROR_OBJECT_CLASS_NOT_PUBLISHED 84

#define PARTITA_ERROR_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_OFF 85

#define PARTITA_ERROR_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_ON 86

#define PARTITA_ERROR_OBJECT_INSTANCE_NAME_IN_USE 87

#define PARTITA_ERROR_OBJECT_INSTANCE_NAME_NOT_RESERVED 88

#define PARTITA_ERROR_OBJECT_INSTANCE_NOT_KNOWN 89

#define PARTITA_ERROR_OWNERSHIP_ACQUISITION_PENDING 90

#define PARTITA_ERROR_REGION_DOES_NOT_CONTAIN_SPECIFIED_DIMENSION 91

#define PARTITA_ERROR_REGION_IN_USE_FOR_UPDATE_OR_SUBSCRIPTION 92

#define PARTITA_ERROR_REGION_NOT_CREATED_BY_THIS_FEDERATE 93

#define PARTITA_ERROR_REPORT_SERVICE_INVOCATIONS_ARE_SUBSCRIBED 94

#define PARTITA_ERROR_REQUEST_FOR_TIME_CONSTRAINED_PENDING 95

#define PARTITA_ERROR_REQUEST_FOR_TIME_REGULATION_PENDING 96

#define PARTITA_ERROR_RESTORE_IN_PROGRESS 97

#define PARTITA_ERROR_RESTORE_NOT_IN_PROGRESS 98

#define PARTITA_ERROR_RESTORE_NOT_REQUESTED 99

#define PARTITA_ERROR_SAVE_IN_PROGRESS 100

#define PARTITA_ERROR_SAVE_NOT_IN_PROGRESS 101

#define PARTITA_ERROR_SAVE_NOT_INITIATED 102

#define PARTITA_ERROR_SYNCHRONIZATION_POINT_LABEL_NOT_ANNOUNCED 103

#define PARTITA_ERROR_TIME_CONSTRAINED_ALREADY_ENABLED 104

#define PARTITA_ERROR_TIME_CONSTRAINED_IS_NOT_ENABLED 105

#define PARTITA_ERROR_TIME_REGULATION_ALREADY_ENABLED 106

#define PARTITA_ERROR_TIME_REGULATION_IS_NOT_ENABLED 107

#define PARTITA_ERROR_UNAUTHORIZED 108

#define PARTITA_ERROR_UNSUPPORTED_CALLBACK_MODEL 109

#define PARTITA_ERROR_FEDERATE_WAS_NOT_ASKED_TO_RELEASE_ATTRIBUTE 110

#define PARTITA_ERROR_INTERACTION_CLASS_NOT_SUBSCRIBED 111

#define PARTITA_ERROR_OBJECT_CLASS_NOT_SUBSCRIBED 112

#define PARTITA_ERROR_SPACE_NOT_DEFINED 113

// A null pointer, text that is not UTF-8, or another breach of this API's conventions.
#define PARTITA_ERROR_INVALID_ARGUMENT 1000

#define PARTITA_TRANSPORTATION_RELIABLE 1

#define PARTITA_TRANSPORTATION_BEST_EFFORT 2

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The release of this library, such as `"1.2.3"`. The text is static.
const char *partita_version(void);

// The revision of the ABI that the loaded library has.
uint32_t partita_abi_revision(void);

// Makes an ambassador that is not yet connected.
partita_status partita_ambassador_create(partita_edition edition, partita_ambassador **ambassador);

// Frees `*ambassador` and sets it to null, so a second call does nothing. A federate that is still joined is
// resigned by its automatic resign directive. A callback may do this, but no other thread may be using the
// ambassador.
void partita_ambassador_destroy(partita_ambassador **ambassador);

// Connect (4.2). The table is copied, and each callback gets `context`. All but `ambassador` may be null.
// Before 2010 it only keeps its arguments, and the link opens when a service names a federation execution.
partita_status partita_connect(const partita_ambassador *ambassador,
                               const partita_callbacks *callbacks,
                               void *context,
                               partita_callback_model model,
                               const partita_connect_options *options,
                               partita_configuration_result *result);

// Disconnect (4.3). When it returns, no callback is running or will run, and the library has no
// thread for this ambassador.
partita_status partita_disconnect(const partita_ambassador *ambassador);

// Evoke Callback (10.41). Delivers one callback, for which it waits up to `seconds`; a negative time or NaN
// counts as zero. `more`, which may be null, tells whether others are waiting.
partita_status partita_evoke_callback(const partita_ambassador *ambassador, double seconds, bool *more);

// Evoke Multiple Callbacks (10.42). Delivers callbacks for `minimum_seconds`, and then while any are
// waiting, up to `maximum_seconds`. `more` may be null.
partita_status partita_evoke_multiple_callbacks(const partita_ambassador *ambassador,
                                                double minimum_seconds,
                                                double maximum_seconds,
                                                bool *more);

// Tick (HLA 1.3). Delivers the callbacks that are ready, for up to 0.1 s. If there are none, it lets other
// processes run, so it suits a loop that waits. `more` may be null.
partita_status partita_tick(const partita_ambassador *ambassador, bool *more);

// Enable Callbacks (10.43).
partita_status partita_enable_callbacks(const partita_ambassador *ambassador);

// Disable Callbacks (10.44). They are kept until they are enabled again.
partita_status partita_disable_callbacks(const partita_ambassador *ambassador);

// The exception of this thread's latest failure, as the ambassador's edition names it: `"CouldNotOpenFDD"`
// in 2010, and `"CouldNotOpenFOM"` in 2025. The text lasts until the thread's next failure.
const char *partita_error_name(void);

// What was wrong in this thread's latest failure, in at most 4095 bytes. The text lasts until the thread's
// next failure.
const char *partita_error_message(void);

// Says that the callback which this thread is running has failed, as an exception does in other languages.
// The call that evoked it then gives `PARTITA_ERROR_RTI_INTERNAL_ERROR` with the description, which may be
// null; an immediate callback has nobody to tell. Either way the callback counts as delivered.
void partita_fail_callback(const char *description);

// Frees text, a list's `items` or a time's `custom.data` that a service has written to an output. Null is
// allowed.
void partita_free(const void *memory);

// Create Federation Execution (4.5). A null `mim` means the standard one. `time_implementation` is
// `HLAinteger64Time`, `HLAfloat64Time` or the name of a user's own type; null or empty means
// `HLAfloat64Time`.
partita_status partita_create_federation_execution(const partita_ambassador *ambassador,
                                                   const char *federation,
                                                   partita_module_list modules,
                                                   const partita_module *mim,
                                                   const char *time_implementation);

// Join Federation Execution (4.9). With a null `name`, the RTI makes one. `modules` are added to the
// federation's. `federate` may be null.
partita_status partita_join_federation_execution(const partita_ambassador *ambassador,
                                                 const char *name,
                                                 const char *federate_type,
                                                 const char *federation,
                                                 partita_module_list modules,
                                                 partita_federate_handle *federate);

// Destroy Federation Execution (4.6).
partita_status partita_destroy_federation_execution(const partita_ambassador *ambassador,
                                                    const char *federation);

// List Federation Executions (4.7). The answer is `report_federation_executions`.
partita_status partita_list_federation_executions(const partita_ambassador *ambassador);

// List Federation Execution Members (HLA 4). The answer is `report_federation_execution_members` or
// `report_federation_execution_does_not_exist`.
partita_status partita_list_federation_execution_members(const partita_ambassador *ambassador,
                                                         const char *federation);

// Resign Federation Execution (4.10).
partita_status partita_resign_federation_execution(const partita_ambassador *ambassador,
                                                   partita_resign_action action);

// Register Federation Synchronization Point (4.11). No federates means all, and those that join later. The
// answer is `synchronization_point_registration_succeeded` or `synchronization_point_registration_failed`.
partita_status partita_register_federation_synchronization_point(const partita_ambassador *ambassador,
                                                                 const char *label,
                                                                 partita_bytes tag,
                                                                 partita_federate_set federates);

// Synchronization Point Achieved (4.14).
partita_status partita_synchronization_point_achieved(const partita_ambassador *ambassador,
                                                      const char *label,
                                                      bool successfully);

// Request Federation Save (4.16). With a null `time`, the save begins as soon as it can.
partita_status partita_request_federation_save(const partita_ambassador *ambassador,
                                               const char *label,
                                               const partita_time *time);

// Federate Save Begun (4.18). Call it after `initiate_federate_save`, before saving the federate's own
// state.
partita_status partita_federate_save_begun(const partita_ambassador *ambassador);

// Federate Save Complete (4.19). When all have called it, `federation_saved` or `federation_not_saved`
// follows.
partita_status partita_federate_save_complete(const partita_ambassador *ambassador, bool successfully);

// Abort Federation Save (4.21).
partita_status partita_abort_federation_save(const partita_ambassador *ambassador);

// Query Federation Save Status (4.22). The answer is `federation_save_status_response`.
partita_status partita_query_federation_save_status(const partita_ambassador *ambassador);

// Request Federation Restore (4.24). The answer is `request_federation_restore_succeeded` or
// `request_federation_restore_failed`.
partita_status partita_request_federation_restore(const partita_ambassador *ambassador, const char *label);

// Federate Restore Complete (4.28). When all have called it, `federation_restored` or
// `federation_not_restored` follows.
partita_status partita_federate_restore_complete(const partita_ambassador *ambassador, bool successfully);

// Abort Federation Restore (4.30).
partita_status partita_abort_federation_restore(const partita_ambassador *ambassador);

// Query Federation Restore Status (4.31). The answer is `federation_restore_status_response`.
partita_status partita_query_federation_restore_status(const partita_ambassador *ambassador);

// Publish Object Class Attributes (5.2).
partita_status partita_publish_object_class_attributes(const partita_ambassador *ambassador,
                                                       partita_object_class_handle object_class,
                                                       partita_attribute_set attributes);

// Unpublish Object Class (5.3).
partita_status partita_unpublish_object_class(const partita_ambassador *ambassador,
                                              partita_object_class_handle object_class);

// Unpublish Object Class Attributes (5.3).
partita_status partita_unpublish_object_class_attributes(const partita_ambassador *ambassador,
                                                         partita_object_class_handle object_class,
                                                         partita_attribute_set attributes);

// Publish Interaction Class (5.4).
partita_status partita_publish_interaction_class(const partita_ambassador *ambassador,
                                                 partita_interaction_class_handle interaction_class);

// Unpublish Interaction Class (5.5).
partita_status partita_unpublish_interaction_class(const partita_ambassador *ambassador,
                                                   partita_interaction_class_handle interaction_class);

// Publish Object Class Directed Interactions (HLA 4).
partita_status partita_publish_object_class_directed_interactions(const partita_ambassador *ambassador,
                                                                  partita_object_class_handle object_class,
                                                                  partita_interaction_class_set interactions);

// Unpublish Object Class Directed Interactions (HLA 4). Null `interactions` means all.
partita_status partita_unpublish_object_class_directed_interactions(const partita_ambassador *ambassador,
                                                                    partita_object_class_handle object_class,
                                                                    const partita_interaction_class_set *interactions);

// Subscribe Object Class Attributes (5.6). A null or empty `update_rate` means the default, which drops
// nothing.
partita_status partita_subscribe_object_class_attributes(const partita_ambassador *ambassador,
                                                         partita_object_class_handle object_class,
                                                         partita_attribute_set attributes,
                                                         bool active,
                                                         const char *update_rate);

// Unsubscribe Object Class (5.7).
partita_status partita_unsubscribe_object_class(const partita_ambassador *ambassador,
                                                partita_object_class_handle object_class);

// Unsubscribe Object Class Attributes (5.7).
partita_status partita_unsubscribe_object_class_attributes(const partita_ambassador *ambassador,
                                                           partita_object_class_handle object_class,
                                                           partita_attribute_set attributes);

// Subscribe Interaction Class (5.8).
partita_status partita_subscribe_interaction_class(const partita_ambassador *ambassador,
                                                   partita_interaction_class_handle interaction_class,
                                                   bool active);

// Unsubscribe Interaction Class (5.9).
partita_status partita_unsubscribe_interaction_class(const partita_ambassador *ambassador,
                                                     partita_interaction_class_handle interaction_class);

// Subscribe Object Class Directed Interactions (HLA 4). Unless `universally`, only for instances of which
// the federate owns an attribute.
partita_status partita_subscribe_object_class_directed_interactions(const partita_ambassador *ambassador,
                                                                    partita_object_class_handle object_class,
                                                                    partita_interaction_class_set interactions,
                                                                    bool universally);

// Unsubscribe Object Class Directed Interactions (HLA 4). Null `interactions` means all.
partita_status partita_unsubscribe_object_class_directed_interactions(const partita_ambassador *ambassador,
                                                                      partita_object_class_handle object_class,
                                                                      const partita_interaction_class_set *interactions);

// Reserve Object Instance Name (6.2). The answer is `object_instance_name_reservation_succeeded` or
// `object_instance_name_reservation_failed`.
partita_status partita_reserve_object_instance_name(const partita_ambassador *ambassador, const char *name);

// Release Object Instance Name (6.4).
partita_status partita_release_object_instance_name(const partita_ambassador *ambassador, const char *name);

// Reserve Multiple Object Instance Names (6.5). The answer is
// `multiple_object_instance_name_reservation_succeeded` or
// `multiple_object_instance_name_reservation_failed`.
partita_status partita_reserve_multiple_object_instance_names(const partita_ambassador *ambassador,
                                                              partita_name_set names);

// Release Multiple Object Instance Names (6.7).
partita_status partita_release_multiple_object_instance_names(const partita_ambassador *ambassador,
                                                              partita_name_set names);

// Register Object Instance (6.8). With a null `name`, the RTI makes one. Any other must have been
// reserved.
partita_status partita_register_object_instance(const partita_ambassador *ambassador,
                                                partita_object_class_handle object_class,
                                                const char *name,
                                                partita_object_instance_handle *object);

// Update Attribute Values (6.10). `time` and `retraction` may be null. The retraction handle is zero
// unless the message was sent in timestamp order.
partita_status partita_update_attribute_values(const partita_ambassador *ambassador,
                                               partita_object_instance_handle object,
                                               partita_values values,
                                               partita_bytes tag,
                                               const partita_time *time,
                                               partita_message_retraction_handle *retraction);

// Send Interaction (6.12). `time` and `retraction` may be null. The retraction handle is zero unless the
// message was sent in timestamp order.
partita_status partita_send_interaction(const partita_ambassador *ambassador,
                                        partita_interaction_class_handle interaction_class,
                                        partita_values values,
                                        partita_bytes tag,
                                        const partita_time *time,
                                        partita_message_retraction_handle *retraction);

// Send Directed Interaction (HLA 4). `time` and `retraction` may be null. The retraction handle is zero
// unless the message was sent in timestamp order.
partita_status partita_send_directed_interaction(const partita_ambassador *ambassador,
                                                 partita_interaction_class_handle interaction_class,
                                                 partita_object_instance_handle object,
                                                 partita_values values,
                                                 partita_bytes tag,
                                                 const partita_time *time,
                                                 partita_message_retraction_handle *retraction);

// Delete Object Instance (6.14). `time` and `retraction` may be null. The retraction handle is zero unless
// the message was sent in timestamp order.
partita_status partita_delete_object_instance(const partita_ambassador *ambassador,
                                              partita_object_instance_handle object,
                                              partita_bytes tag,
                                              const partita_time *time,
                                              partita_message_retraction_handle *retraction);

// Local Delete Object Instance (6.16).
partita_status partita_local_delete_object_instance(const partita_ambassador *ambassador,
                                                    partita_object_instance_handle object);

// Request Instance Attribute Value Update (6.19). The owners get `provide_attribute_value_update`.
partita_status partita_request_instance_attribute_value_update(const partita_ambassador *ambassador,
                                                               partita_object_instance_handle object,
                                                               partita_attribute_set attributes,
                                                               partita_bytes tag);

// Request Class Attribute Value Update (6.19). The owners get `provide_attribute_value_update` for each
// instance.
partita_status partita_request_class_attribute_value_update(const partita_ambassador *ambassador,
                                                            partita_object_class_handle object_class,
                                                            partita_attribute_set attributes,
                                                            partita_bytes tag);

// Request Attribute Transportation Type Change (6.23). The answer is
// `confirm_attribute_transportation_type_change`.
partita_status partita_request_attribute_transportation_type_change(const partita_ambassador *ambassador,
                                                                    partita_object_instance_handle object,
                                                                    partita_attribute_set attributes,
                                                                    partita_transportation_type_handle transportation);

// Change Default Attribute Transportation Type (HLA 4).
partita_status partita_change_default_attribute_transportation_type(const partita_ambassador *ambassador,
                                                                    partita_object_class_handle object_class,
                                                                    partita_attribute_set attributes,
                                                                    partita_transportation_type_handle transportation);

// Query Attribute Transportation Type (6.25). The answer is `report_attribute_transportation_type`.
partita_status partita_query_attribute_transportation_type(const partita_ambassador *ambassador,
                                                           partita_object_instance_handle object,
                                                           partita_attribute_handle attribute);

// Request Interaction Transportation Type Change (6.27). The answer is
// `confirm_interaction_transportation_type_change`.
partita_status partita_request_interaction_transportation_type_change(const partita_ambassador *ambassador,
                                                                      partita_interaction_class_handle interaction_class,
                                                                      partita_transportation_type_handle transportation);

// Query Interaction Transportation Type (6.29). The answer is `report_interaction_transportation_type`.
partita_status partita_query_interaction_transportation_type(const partita_ambassador *ambassador,
                                                             partita_federate_handle federate,
                                                             partita_interaction_class_handle interaction_class);

// Unconditional Attribute Ownership Divestiture (7.2).
partita_status partita_unconditional_attribute_ownership_divestiture(const partita_ambassador *ambassador,
                                                                     partita_object_instance_handle object,
                                                                     partita_attribute_set attributes,
                                                                     partita_bytes tag);

// Negotiated Attribute Ownership Divestiture (7.3). Once another federate wants the attributes,
// `request_divestiture_confirmation` follows.
partita_status partita_negotiated_attribute_ownership_divestiture(const partita_ambassador *ambassador,
                                                                  partita_object_instance_handle object,
                                                                  partita_attribute_set attributes,
                                                                  partita_bytes tag);

// Confirm Divestiture (7.6).
partita_status partita_confirm_divestiture(const partita_ambassador *ambassador,
                                           partita_object_instance_handle object,
                                           partita_attribute_set attributes,
                                           partita_bytes tag);

// Attribute Ownership Acquisition (7.8). The owners get `request_attribute_ownership_release`.
partita_status partita_attribute_ownership_acquisition(const partita_ambassador *ambassador,
                                                       partita_object_instance_handle object,
                                                       partita_attribute_set attributes,
                                                       partita_bytes tag);

// Attribute Ownership Acquisition If Available (7.9). The answer is
// `attribute_ownership_acquisition_notification` or `attribute_ownership_unavailable`.
partita_status partita_attribute_ownership_acquisition_if_available(const partita_ambassador *ambassador,
                                                                    partita_object_instance_handle object,
                                                                    partita_attribute_set attributes,
                                                                    partita_bytes tag);

// Attribute Ownership Release Denied (7.12).
partita_status partita_attribute_ownership_release_denied(const partita_ambassador *ambassador,
                                                          partita_object_instance_handle object,
                                                          partita_attribute_set attributes,
                                                          partita_bytes tag);

// Attribute Ownership Divestiture If Wanted (7.13). Free `divested->items`.
partita_status partita_attribute_ownership_divestiture_if_wanted(const partita_ambassador *ambassador,
                                                                 partita_object_instance_handle object,
                                                                 partita_attribute_set attributes,
                                                                 partita_bytes tag,
                                                                 partita_attribute_set *divested);

// Cancel Negotiated Attribute Ownership Divestiture (7.14).
partita_status partita_cancel_negotiated_attribute_ownership_divestiture(const partita_ambassador *ambassador,
                                                                         partita_object_instance_handle object,
                                                                         partita_attribute_set attributes);

// Cancel Attribute Ownership Acquisition (7.15). The answer is
// `confirm_attribute_ownership_acquisition_cancellation`.
partita_status partita_cancel_attribute_ownership_acquisition(const partita_ambassador *ambassador,
                                                              partita_object_instance_handle object,
                                                              partita_attribute_set attributes);

// Query Attribute Ownership (7.17). The answer is `inform_attribute_ownership`, `attribute_is_not_owned`
// or `attribute_is_owned_by_rti`.
partita_status partita_query_attribute_ownership(const partita_ambassador *ambassador,
                                                 partita_object_instance_handle object,
                                                 partita_attribute_set attributes);

// Is Attribute Owned By Federate (7.19).
partita_status partita_is_attribute_owned_by_federate(const partita_ambassador *ambassador,
                                                      partita_object_instance_handle object,
                                                      partita_attribute_handle attribute,
                                                      bool *owned);

// Enable Time Regulation (8.2). The answer is `time_regulation_enabled`.
partita_status partita_enable_time_regulation(const partita_ambassador *ambassador,
                                              const partita_time *lookahead);

// Disable Time Regulation (8.4).
partita_status partita_disable_time_regulation(const partita_ambassador *ambassador);

// Enable Time Constrained (8.5). The answer is `time_constrained_enabled`.
partita_status partita_enable_time_constrained(const partita_ambassador *ambassador);

// Disable Time Constrained (8.7).
partita_status partita_disable_time_constrained(const partita_ambassador *ambassador);

// Time Advance Request (8.8). The answer is `time_advance_grant`.
partita_status partita_time_advance_request(const partita_ambassador *ambassador, const partita_time *time);

// Time Advance Request Available (8.9). The answer is `time_advance_grant`.
partita_status partita_time_advance_request_available(const partita_ambassador *ambassador,
                                                      const partita_time *time);

// Next Message Request (8.10). The answer is `time_advance_grant`.
partita_status partita_next_message_request(const partita_ambassador *ambassador, const partita_time *time);

// Next Message Request Available (8.11). The answer is `time_advance_grant`.
partita_status partita_next_message_request_available(const partita_ambassador *ambassador,
                                                      const partita_time *time);

// Flush Queue Request (8.12). The answer is `flush_queue_grant`, or before HLA 4 `time_advance_grant`.
partita_status partita_flush_queue_request(const partita_ambassador *ambassador, const partita_time *time);

// Enable Asynchronous Delivery (8.14).
partita_status partita_enable_asynchronous_delivery(const partita_ambassador *ambassador);

// Disable Asynchronous Delivery (8.15).
partita_status partita_disable_asynchronous_delivery(const partita_ambassador *ambassador);

// Query GALT (8.16). `galt` is written only if it is defined.
partita_status partita_query_galt(const partita_ambassador *ambassador, bool *defined, partita_time *galt);

// Query Logical Time (8.17).
partita_status partita_query_logical_time(const partita_ambassador *ambassador, partita_time *time);

// Query LITS (8.18). `lits` is written only if it is defined.
partita_status partita_query_lits(const partita_ambassador *ambassador, bool *defined, partita_time *lits);

// Modify Lookahead (8.19).
partita_status partita_modify_lookahead(const partita_ambassador *ambassador, const partita_time *lookahead);

// Query Lookahead (8.20).
partita_status partita_query_lookahead(const partita_ambassador *ambassador, partita_time *lookahead);

// Retract (8.21).
partita_status partita_retract(const partita_ambassador *ambassador,
                               partita_message_retraction_handle retraction);

// Change Attribute Order Type (8.23).
partita_status partita_change_attribute_order_type(const partita_ambassador *ambassador,
                                                   partita_object_instance_handle object,
                                                   partita_attribute_set attributes,
                                                   partita_order_type order);

// Change Default Attribute Order Type (HLA 4).
partita_status partita_change_default_attribute_order_type(const partita_ambassador *ambassador,
                                                           partita_object_class_handle object_class,
                                                           partita_attribute_set attributes,
                                                           partita_order_type order);

// Change Interaction Order Type (8.24).
partita_status partita_change_interaction_order_type(const partita_ambassador *ambassador,
                                                     partita_interaction_class_handle interaction_class,
                                                     partita_order_type order);

// Create Region (9.2). Set the bounds of each dimension, and commit them, before using it.
partita_status partita_create_region(const partita_ambassador *ambassador,
                                     partita_dimension_set dimensions,
                                     partita_region_handle *region);

// Commit Region Modifications (9.3).
partita_status partita_commit_region_modifications(const partita_ambassador *ambassador,
                                                   partita_region_set regions);

// Delete Region (9.4).
partita_status partita_delete_region(const partita_ambassador *ambassador, partita_region_handle region);

// Register Object Instance With Regions (9.5). With a null `name`, the RTI makes one.
partita_status partita_register_object_instance_with_regions(const partita_ambassador *ambassador,
                                                             partita_object_class_handle object_class,
                                                             partita_attribute_regions_list pairs,
                                                             const char *name,
                                                             partita_object_instance_handle *object);

// Associate Regions For Updates (9.6).
partita_status partita_associate_regions_for_updates(const partita_ambassador *ambassador,
                                                     partita_object_instance_handle object,
                                                     partita_attribute_regions_list pairs);

// Unassociate Regions For Updates (9.7).
partita_status partita_unassociate_regions_for_updates(const partita_ambassador *ambassador,
                                                       partita_object_instance_handle object,
                                                       partita_attribute_regions_list pairs);

// Subscribe Object Class Attributes With Regions (9.8). A null or empty `update_rate` means the default.
partita_status partita_subscribe_object_class_attributes_with_regions(const partita_ambassador *ambassador,
                                                                      partita_object_class_handle object_class,
                                                                      partita_attribute_regions_list pairs,
                                                                      bool active,
                                                                      const char *update_rate);

// Unsubscribe Object Class Attributes With Regions (9.9).
partita_status partita_unsubscribe_object_class_attributes_with_regions(const partita_ambassador *ambassador,
                                                                        partita_object_class_handle object_class,
                                                                        partita_attribute_regions_list pairs);

// Subscribe Interaction Class With Regions (9.10).
partita_status partita_subscribe_interaction_class_with_regions(const partita_ambassador *ambassador,
                                                                partita_interaction_class_handle interaction_class,
                                                                partita_region_set regions,
                                                                bool active);

// Unsubscribe Interaction Class With Regions (9.11).
partita_status partita_unsubscribe_interaction_class_with_regions(const partita_ambassador *ambassador,
                                                                  partita_interaction_class_handle interaction_class,
                                                                  partita_region_set regions);

// Send Interaction With Regions (9.12). `time` and `retraction` may be null. The retraction handle is zero
// unless the message was sent in timestamp order.
partita_status partita_send_interaction_with_regions(const partita_ambassador *ambassador,
                                                     partita_interaction_class_handle interaction_class,
                                                     partita_values values,
                                                     partita_region_set regions,
                                                     partita_bytes tag,
                                                     const partita_time *time,
                                                     partita_message_retraction_handle *retraction);

// Request Attribute Value Update With Regions (9.13).
partita_status partita_request_attribute_value_update_with_regions(const partita_ambassador *ambassador,
                                                                   partita_object_class_handle object_class,
                                                                   partita_attribute_regions_list pairs,
                                                                   partita_bytes tag);

// Get Automatic Resign Directive (10.2).
partita_status partita_get_automatic_resign_directive(const partita_ambassador *ambassador,
                                                      partita_resign_action *action);

// Set Automatic Resign Directive (10.3).
partita_status partita_set_automatic_resign_directive(const partita_ambassador *ambassador,
                                                      partita_resign_action action);

// Get Federate Handle (10.4).
partita_status partita_get_federate_handle(const partita_ambassador *ambassador,
                                           const char *name,
                                           partita_federate_handle *federate);

// Get Federate Name (10.5). Free `*name`.
partita_status partita_get_federate_name(const partita_ambassador *ambassador,
                                         partita_federate_handle federate,
                                         char **name);

// Get Object Class Handle (10.6).
partita_status partita_get_object_class_handle(const partita_ambassador *ambassador,
                                               const char *name,
                                               partita_object_class_handle *object_class);

// Get Object Class Name (10.7). Free `*name`.
partita_status partita_get_object_class_name(const partita_ambassador *ambassador,
                                             partita_object_class_handle object_class,
                                             char **name);

// Get Known Object Class Handle (10.8).
partita_status partita_get_known_object_class_handle(const partita_ambassador *ambassador,
                                                     partita_object_instance_handle object,
                                                     partita_object_class_handle *object_class);

// Get Object Instance Handle (10.9).
partita_status partita_get_object_instance_handle(const partita_ambassador *ambassador,
                                                  const char *name,
                                                  partita_object_instance_handle *object);

// Get Object Instance Name (10.10). Free `*name`.
partita_status partita_get_object_instance_name(const partita_ambassador *ambassador,
                                                partita_object_instance_handle object,
                                                char **name);

// Get Attribute Handle (10.11).
partita_status partita_get_attribute_handle(const partita_ambassador *ambassador,
                                            partita_object_class_handle object_class,
                                            const char *name,
                                            partita_attribute_handle *attribute);

// Get Attribute Name (10.12). Free `*name`.
partita_status partita_get_attribute_name(const partita_ambassador *ambassador,
                                          partita_object_class_handle object_class,
                                          partita_attribute_handle attribute,
                                          char **name);

// Get Update Rate Value (10.13). The rate is in hertz.
partita_status partita_get_update_rate_value(const partita_ambassador *ambassador,
                                             const char *name,
                                             double *rate);

// Get Update Rate Value For Attribute (10.14).
partita_status partita_get_update_rate_value_for_attribute(const partita_ambassador *ambassador,
                                                           partita_object_instance_handle object,
                                                           partita_attribute_handle attribute,
                                                           double *rate);

// Get Interaction Class Handle (10.15).
partita_status partita_get_interaction_class_handle(const partita_ambassador *ambassador,
                                                    const char *name,
                                                    partita_interaction_class_handle *interaction_class);

// Get Interaction Class Name (10.16). Free `*name`.
partita_status partita_get_interaction_class_name(const partita_ambassador *ambassador,
                                                  partita_interaction_class_handle interaction_class,
                                                  char **name);

// Get Parameter Handle (10.17).
partita_status partita_get_parameter_handle(const partita_ambassador *ambassador,
                                            partita_interaction_class_handle interaction_class,
                                            const char *name,
                                            partita_parameter_handle *parameter);

// Get Parameter Name (10.18). Free `*name`.
partita_status partita_get_parameter_name(const partita_ambassador *ambassador,
                                          partita_interaction_class_handle interaction_class,
                                          partita_parameter_handle parameter,
                                          char **name);

// Get Order Type (10.19).
partita_status partita_get_order_type(const partita_ambassador *ambassador,
                                      const char *name,
                                      partita_order_type *order);

// Get Order Name (10.20). Free `*name`.
partita_status partita_get_order_name(const partita_ambassador *ambassador,
                                      partita_order_type order,
                                      char **name);

// Get Transportation Type Handle (10.21).
partita_status partita_get_transportation_type_handle(const partita_ambassador *ambassador,
                                                      const char *name,
                                                      partita_transportation_type_handle *transportation);

// Get Transportation Type Name (10.22). Free `*name`.
partita_status partita_get_transportation_type_name(const partita_ambassador *ambassador,
                                                    partita_transportation_type_handle transportation,
                                                    char **name);

// Get Available Dimensions For Class Attribute (10.23). Free `dimensions->items`.
partita_status partita_get_available_dimensions_for_class_attribute(const partita_ambassador *ambassador,
                                                                    partita_object_class_handle object_class,
                                                                    partita_attribute_handle attribute,
                                                                    partita_dimension_set *dimensions);

// Get Available Dimensions For Object Class (HLA 4). Free `dimensions->items`.
partita_status partita_get_available_dimensions_for_object_class(const partita_ambassador *ambassador,
                                                                 partita_object_class_handle object_class,
                                                                 partita_dimension_set *dimensions);

// Get Available Dimensions For Interaction Class (10.24). Free `dimensions->items`.
partita_status partita_get_available_dimensions_for_interaction_class(const partita_ambassador *ambassador,
                                                                      partita_interaction_class_handle interaction_class,
                                                                      partita_dimension_set *dimensions);

// Get Dimension Handle (10.25).
partita_status partita_get_dimension_handle(const partita_ambassador *ambassador,
                                            const char *name,
                                            partita_dimension_handle *dimension);

// Get Dimension Name (10.26). Free `*name`.
partita_status partita_get_dimension_name(const partita_ambassador *ambassador,
                                          partita_dimension_handle dimension,
                                          char **name);

// Get Dimension Upper Bound (10.27).
partita_status partita_get_dimension_upper_bound(const partita_ambassador *ambassador,
                                                 partita_dimension_handle dimension,
                                                 uint64_t *value);

// Get Dimension Handle Set (10.28). Free `dimensions->items`.
partita_status partita_get_dimension_handle_set(const partita_ambassador *ambassador,
                                                partita_region_handle region,
                                                partita_dimension_set *dimensions);

// Get Range Bounds (10.29).
partita_status partita_get_range_bounds(const partita_ambassador *ambassador,
                                        partita_region_handle region,
                                        partita_dimension_handle dimension,
                                        partita_range_bounds *bounds);

// Set Range Bounds (10.30). The bounds take effect when they are committed.
partita_status partita_set_range_bounds(const partita_ambassador *ambassador,
                                        partita_region_handle region,
                                        partita_dimension_handle dimension,
                                        partita_range_bounds bounds);

// Normalize Federate Handle (10.31).
partita_status partita_normalize_federate_handle(const partita_ambassador *ambassador,
                                                 partita_federate_handle federate,
                                                 uint64_t *value);

// Normalize Service Group (10.32).
partita_status partita_normalize_service_group(const partita_ambassador *ambassador,
                                               partita_service_group group,
                                               uint64_t *value);

// Normalize Object Class Handle (HLA 4).
partita_status partita_normalize_object_class_handle(const partita_ambassador *ambassador,
                                                     partita_object_class_handle object_class,
                                                     uint64_t *value);

// Normalize Interaction Class Handle (HLA 4).
partita_status partita_normalize_interaction_class_handle(const partita_ambassador *ambassador,
                                                          partita_interaction_class_handle interaction_class,
                                                          uint64_t *value);

// Normalize Object Instance Handle (HLA 4).
partita_status partita_normalize_object_instance_handle(const partita_ambassador *ambassador,
                                                        partita_object_instance_handle object,
                                                        uint64_t *value);

// Get Switch (HLA 4).
partita_status partita_get_switch(const partita_ambassador *ambassador, partita_switch which, bool *enabled);

// Set Switch (10.33). Before HLA 4, setting an advisory switch to the value that it has is an error.
partita_status partita_set_switch(const partita_ambassador *ambassador, partita_switch which, bool enabled);

// Get Time Implementation Name (12.4). Gives the name of the federation's time type. Free `*name`.
partita_status partita_get_time_implementation_name(const partita_ambassador *ambassador, char **name);

// Enable Time Regulation At (HLA 1.3). Regulation begins at `time`, or as soon after it as it can.
partita_status partita_enable_time_regulation_at(const partita_ambassador *ambassador,
                                                 const partita_time *time,
                                                 const partita_time *lookahead);

// Create Space Region (HLA 1.3). Each extent begins as the whole space. The handle fits 31 bits, serves as the
// region's token, and works with the services of data distribution management.
partita_status partita_create_space_region(const partita_ambassador *ambassador,
                                           partita_space_handle space,
                                           uint64_t extents,
                                           partita_region_handle *region);

// Modify Region (HLA 1.3). The ranges go extent by extent, in the order of `partita_get_dimension_handle_set`.
// Equal bounds are a point.
partita_status partita_modify_region(const partita_ambassador *ambassador,
                                     partita_region_handle region,
                                     partita_range_list ranges);

// Get Region Ranges (HLA 1.3), as `partita_modify_region` took them. Free the `items`.
partita_status partita_get_region_ranges(const partita_ambassador *ambassador,
                                         partita_region_handle region,
                                         partita_range_list *ranges);

// Get Routing Space Handle (HLA 1.3).
partita_status partita_get_routing_space_handle(const partita_ambassador *ambassador,
                                                const char *name,
                                                partita_space_handle *space);

// Get Routing Space Name (HLA 1.3). Free the name.
partita_status partita_get_routing_space_name(const partita_ambassador *ambassador,
                                              partita_space_handle space,
                                              char **name);

// Get Space Dimension Handle (HLA 1.3).
partita_status partita_get_space_dimension_handle(const partita_ambassador *ambassador,
                                                  partita_space_handle space,
                                                  const char *name,
                                                  partita_dimension_handle *dimension);

// Get Space Dimension Name (HLA 1.3). Free the name.
partita_status partita_get_space_dimension_name(const partita_ambassador *ambassador,
                                                partita_space_handle space,
                                                partita_dimension_handle dimension,
                                                char **name);

// Get Attribute Routing Space Handle (HLA 1.3). It is zero if the attribute has no space.
partita_status partita_get_attribute_routing_space_handle(const partita_ambassador *ambassador,
                                                          partita_object_class_handle object_class,
                                                          partita_attribute_handle attribute,
                                                          partita_space_handle *space);

// Get Interaction Routing Space Handle (HLA 1.3). It is zero if the class has no space.
partita_status partita_get_interaction_routing_space_handle(const partita_ambassador *ambassador,
                                                            partita_interaction_class_handle interaction_class,
                                                            partita_space_handle *space);

// Makes a library's time types known to every federate in this process, and to the `inproc` server, until the
// process ends. The table is copied, and `open` gets `context`, which may be null. For any other server, export
// the table from a shared library as `partita_time_types`, and name that in `partita serve --time-library`.
partita_status partita_add_time_library(const partita_time_library *library,
                                        void *context);

// For HLA 1.3 and IEEE 1516-2000, which have no standard time type: says in which class the federate passes and
// gets times and intervals, by that class's final time. It is a number, or the class's encoding, or custom with no
// bytes if the class is unknown. The encodings in common use, or the one that `PARTITA_TIME` names, are converted
// to and from the federation's type. For any other, `mapped`, which may be null, is set to false, and the
// encodings pass as they are. Call it before creating or joining.
partita_status partita_use_time_class(const partita_ambassador *ambassador,
                                      const partita_time *final_time,
                                      bool *mapped);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PARTITA_H */
