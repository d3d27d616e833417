//! Enumerations. They are integers with constants, because a caller can pass any number. Where the
//! standard's APIs have the enumeration, the numbers are theirs.

/// The edition of the standard whose rules an ambassador follows. Federates of all editions share one
/// federation.
pub type partita_edition = u32;
pub const PARTITA_EDITION_HLA_1_3: partita_edition = 1;
pub const PARTITA_EDITION_IEEE_2000: partita_edition = 2;
pub const PARTITA_EDITION_IEEE_2010: partita_edition = 3;
pub const PARTITA_EDITION_IEEE_2025: partita_edition = 4;

/// Whether callbacks come on a thread of the library's, or within `partita_evoke_callback` and
/// `partita_evoke_multiple_callbacks`.
pub type partita_callback_model = u32;
pub const PARTITA_CALLBACKS_IMMEDIATE: partita_callback_model = 0;
pub const PARTITA_CALLBACKS_EVOKED: partita_callback_model = 1;

/// What became of the settings given to `partita_connect`.
pub type partita_settings_result = u32;
pub const PARTITA_SETTINGS_IGNORED: partita_settings_result = 0;
pub const PARTITA_SETTINGS_FAILED_TO_PARSE: partita_settings_result = 1;
pub const PARTITA_SETTINGS_APPLIED: partita_settings_result = 2;

/// Which member of a `partita_time` counts: that of `HLAinteger64Time`, of `HLAfloat64Time`, or of a user's
/// own type.
pub type partita_time_kind = u32;
pub const PARTITA_TIME_INTEGER64: partita_time_kind = 1;
pub const PARTITA_TIME_FLOAT64: partita_time_kind = 2;
pub const PARTITA_TIME_CUSTOM: partita_time_kind = 3;

/// The order in which a message is sent or received.
pub type partita_order_type = u32;
pub const PARTITA_ORDER_RECEIVE: partita_order_type = 1;
pub const PARTITA_ORDER_TIMESTAMP: partita_order_type = 2;

/// What becomes of a federate's objects and attributes when it resigns.
pub type partita_resign_action = u32;
pub const PARTITA_RESIGN_UNCONDITIONALLY_DIVEST_ATTRIBUTES: partita_resign_action = 0;
pub const PARTITA_RESIGN_DELETE_OBJECTS: partita_resign_action = 1;
pub const PARTITA_RESIGN_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS: partita_resign_action = 2;
pub const PARTITA_RESIGN_DELETE_OBJECTS_THEN_DIVEST: partita_resign_action = 3;
pub const PARTITA_RESIGN_CANCEL_THEN_DELETE_THEN_DIVEST: partita_resign_action = 4;
pub const PARTITA_RESIGN_NO_ACTION: partita_resign_action = 5;

/// One of the standard's groups of services.
pub type partita_service_group = u32;
pub const PARTITA_GROUP_FEDERATION: partita_service_group = 0;
pub const PARTITA_GROUP_DECLARATION: partita_service_group = 1;
pub const PARTITA_GROUP_OBJECT: partita_service_group = 2;
pub const PARTITA_GROUP_OWNERSHIP: partita_service_group = 3;
pub const PARTITA_GROUP_TIME: partita_service_group = 4;
pub const PARTITA_GROUP_DATA_DISTRIBUTION: partita_service_group = 5;
pub const PARTITA_GROUP_SUPPORT: partita_service_group = 6;

/// Why a synchronization point was not registered.
pub type partita_synchronization_point_failure_reason = u32;
pub const PARTITA_SYNCHRONIZATION_LABEL_NOT_UNIQUE: partita_synchronization_point_failure_reason = 0;
pub const PARTITA_SYNCHRONIZATION_SET_MEMBER_NOT_JOINED: partita_synchronization_point_failure_reason = 1;

/// How far a federate is with a save.
pub type partita_save_status = u32;
pub const PARTITA_SAVE_STATUS_NO_SAVE_IN_PROGRESS: partita_save_status = 0;
pub const PARTITA_SAVE_STATUS_INSTRUCTED_TO_SAVE: partita_save_status = 1;
pub const PARTITA_SAVE_STATUS_SAVING: partita_save_status = 2;
pub const PARTITA_SAVE_STATUS_WAITING_FOR_FEDERATION_TO_SAVE: partita_save_status = 3;

/// Why a federation was not saved.
pub type partita_save_failure_reason = u32;
pub const PARTITA_SAVE_FAILURE_RTI_UNABLE_TO_SAVE: partita_save_failure_reason = 0;
pub const PARTITA_SAVE_FAILURE_FEDERATE_REPORTED_FAILURE: partita_save_failure_reason = 1;
pub const PARTITA_SAVE_FAILURE_FEDERATE_RESIGNED: partita_save_failure_reason = 2;
pub const PARTITA_SAVE_FAILURE_RTI_DETECTED_FAILURE: partita_save_failure_reason = 3;
pub const PARTITA_SAVE_FAILURE_SAVE_TIME_CANNOT_BE_HONORED: partita_save_failure_reason = 4;
pub const PARTITA_SAVE_FAILURE_ABORTED: partita_save_failure_reason = 5;

/// How far a federate is with a restore.
pub type partita_restore_status = u32;
pub const PARTITA_RESTORE_STATUS_NO_RESTORE_IN_PROGRESS: partita_restore_status = 0;
pub const PARTITA_RESTORE_STATUS_REQUEST_PENDING: partita_restore_status = 1;
pub const PARTITA_RESTORE_STATUS_WAITING_FOR_RESTORE_TO_BEGIN: partita_restore_status = 2;
pub const PARTITA_RESTORE_STATUS_PREPARED_TO_RESTORE: partita_restore_status = 3;
pub const PARTITA_RESTORE_STATUS_RESTORING: partita_restore_status = 4;
pub const PARTITA_RESTORE_STATUS_WAITING_FOR_FEDERATION_TO_RESTORE: partita_restore_status = 5;

/// Why a federation was not restored.
pub type partita_restore_failure_reason = u32;
pub const PARTITA_RESTORE_FAILURE_RTI_UNABLE_TO_RESTORE: partita_restore_failure_reason = 0;
pub const PARTITA_RESTORE_FAILURE_FEDERATE_REPORTED_FAILURE: partita_restore_failure_reason = 1;
pub const PARTITA_RESTORE_FAILURE_FEDERATE_RESIGNED: partita_restore_failure_reason = 2;
pub const PARTITA_RESTORE_FAILURE_RTI_DETECTED_FAILURE: partita_restore_failure_reason = 3;
pub const PARTITA_RESTORE_FAILURE_ABORTED: partita_restore_failure_reason = 4;

/// A switch. Those from `PARTITA_SWITCH_AUTO_PROVIDE` on belong to the federation, and can only be read.
pub type partita_switch = u32;
pub const PARTITA_SWITCH_OBJECT_CLASS_RELEVANCE_ADVISORY: partita_switch = 0;
pub const PARTITA_SWITCH_ATTRIBUTE_RELEVANCE_ADVISORY: partita_switch = 1;
pub const PARTITA_SWITCH_ATTRIBUTE_SCOPE_ADVISORY: partita_switch = 2;
pub const PARTITA_SWITCH_INTERACTION_RELEVANCE_ADVISORY: partita_switch = 3;
pub const PARTITA_SWITCH_CONVEY_REGION_DESIGNATOR_SETS: partita_switch = 4;
pub const PARTITA_SWITCH_CONVEY_PRODUCING_FEDERATE: partita_switch = 5;
pub const PARTITA_SWITCH_SERVICE_REPORTING: partita_switch = 6;
pub const PARTITA_SWITCH_EXCEPTION_REPORTING: partita_switch = 7;
pub const PARTITA_SWITCH_SEND_SERVICE_REPORTS_TO_FILE: partita_switch = 8;
pub const PARTITA_SWITCH_AUTO_PROVIDE: partita_switch = 9;
pub const PARTITA_SWITCH_DELAY_SUBSCRIPTION_EVALUATION: partita_switch = 10;
pub const PARTITA_SWITCH_ADVISORIES_USE_KNOWN_CLASS: partita_switch = 11;
pub const PARTITA_SWITCH_ALLOW_RELAXED_DDM: partita_switch = 12;
pub const PARTITA_SWITCH_NON_REGULATED_GRANT: partita_switch = 13;
