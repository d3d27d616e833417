//! The table of callbacks.

use std::ffi::{c_char, c_void};

use partita::Callback;

use crate::constants::*;
use crate::lend::Lend;
use crate::types::*;

/// The functions through which the RTI calls a federate. Set `size`, and the entries that you want: a null
/// entry is skipped. They run one at a time, may call services, and must return normally. Their arguments
/// last until they return. Later releases add entries only at the end.
#[repr(C)]
pub struct partita_callbacks {
    /// `sizeof(partita_callbacks)`.
    pub size: usize,
    /// The RTI has finished with `context`. It comes once for each `partita_connect`: when that fails, or
    /// else when the connection has been closed and its last callback has returned. It must call no service.
    pub release: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Connection Lost (4.4).
    pub connection_lost: Option<unsafe extern "C" fn(context: *mut c_void, description: *const c_char)>,
    /// Report Federation Executions (4.8).
    pub report_federation_executions:
        Option<unsafe extern "C" fn(context: *mut c_void, executions: partita_execution_list)>,
    /// Report Federation Execution Members (HLA 4).
    pub report_federation_execution_members: Option<
        unsafe extern "C" fn(context: *mut c_void, federation: *const c_char, members: partita_member_list),
    >,
    /// Report Federation Execution Does Not Exist (HLA 4).
    pub report_federation_execution_does_not_exist:
        Option<unsafe extern "C" fn(context: *mut c_void, federation: *const c_char)>,
    /// Federate Resigned (HLA 4). The RTI resigned this federate, which stays connected.
    pub federate_resigned: Option<unsafe extern "C" fn(context: *mut c_void, reason: *const c_char)>,
    /// Synchronization Point Registration Succeeded (4.12).
    pub synchronization_point_registration_succeeded:
        Option<unsafe extern "C" fn(context: *mut c_void, label: *const c_char)>,
    /// Synchronization Point Registration Failed (4.12).
    pub synchronization_point_registration_failed: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            label: *const c_char,
            reason: partita_synchronization_point_failure_reason,
        ),
    >,
    /// Announce Synchronization Point (4.13).
    pub announce_synchronization_point:
        Option<unsafe extern "C" fn(context: *mut c_void, label: *const c_char, tag: partita_bytes)>,
    /// Federation Synchronized (4.15).
    pub federation_synchronized: Option<
        unsafe extern "C" fn(context: *mut c_void, label: *const c_char, failed: partita_federate_set),
    >,
    /// Initiate Federate Save (4.17). `time` is null for a save without one.
    pub initiate_federate_save:
        Option<unsafe extern "C" fn(context: *mut c_void, label: *const c_char, time: *const partita_time)>,
    /// Federation Saved (4.20).
    pub federation_saved: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Federation Not Saved (4.20).
    pub federation_not_saved:
        Option<unsafe extern "C" fn(context: *mut c_void, reason: partita_save_failure_reason)>,
    /// Federation Save Status Response (4.23).
    pub federation_save_status_response:
        Option<unsafe extern "C" fn(context: *mut c_void, statuses: partita_save_status_list)>,
    /// Request Federation Restore Succeeded (4.25).
    pub request_federation_restore_succeeded:
        Option<unsafe extern "C" fn(context: *mut c_void, label: *const c_char)>,
    /// Request Federation Restore Failed (4.25).
    pub request_federation_restore_failed:
        Option<unsafe extern "C" fn(context: *mut c_void, label: *const c_char)>,
    /// Federation Restore Begun (4.26).
    pub federation_restore_begun: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Initiate Federate Restore (4.27). The name and handle are those that the federate has afterwards.
    pub initiate_federate_restore: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            label: *const c_char,
            name: *const c_char,
            federate: partita_federate_handle,
        ),
    >,
    /// Federation Restored (4.29).
    pub federation_restored: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Federation Not Restored (4.29).
    pub federation_not_restored:
        Option<unsafe extern "C" fn(context: *mut c_void, reason: partita_restore_failure_reason)>,
    /// Federation Restore Status Response (4.32).
    pub federation_restore_status_response:
        Option<unsafe extern "C" fn(context: *mut c_void, statuses: partita_restore_status_list)>,
    /// Start Registration For Object Class (5.10).
    pub start_registration_for_object_class:
        Option<unsafe extern "C" fn(context: *mut c_void, object_class: partita_object_class_handle)>,
    /// Stop Registration For Object Class (5.11).
    pub stop_registration_for_object_class:
        Option<unsafe extern "C" fn(context: *mut c_void, object_class: partita_object_class_handle)>,
    /// Turn Interactions On (5.12).
    pub turn_interactions_on: Option<
        unsafe extern "C" fn(context: *mut c_void, interaction_class: partita_interaction_class_handle),
    >,
    /// Turn Interactions Off (5.13).
    pub turn_interactions_off: Option<
        unsafe extern "C" fn(context: *mut c_void, interaction_class: partita_interaction_class_handle),
    >,
    /// Object Instance Name Reservation Succeeded (6.3).
    pub object_instance_name_reservation_succeeded:
        Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char)>,
    /// Object Instance Name Reservation Failed (6.3).
    pub object_instance_name_reservation_failed:
        Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char)>,
    /// Multiple Object Instance Name Reservation Succeeded (6.6).
    pub multiple_object_instance_name_reservation_succeeded:
        Option<unsafe extern "C" fn(context: *mut c_void, names: partita_name_set)>,
    /// Multiple Object Instance Name Reservation Failed (6.6).
    pub multiple_object_instance_name_reservation_failed:
        Option<unsafe extern "C" fn(context: *mut c_void, names: partita_name_set)>,
    /// Discover Object Instance (6.9). `producer` is as in `partita_receipt`.
    pub discover_object_instance: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            object_class: partita_object_class_handle,
            name: *const c_char,
            producer: partita_federate_handle,
        ),
    >,
    /// Reflect Attribute Values (6.11).
    pub reflect_attribute_values: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            values: partita_values,
            tag: partita_bytes,
            receipt: *const partita_receipt,
        ),
    >,
    /// Receive Interaction (6.13).
    pub receive_interaction: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            interaction_class: partita_interaction_class_handle,
            values: partita_values,
            tag: partita_bytes,
            receipt: *const partita_receipt,
        ),
    >,
    /// Receive Directed Interaction (HLA 4).
    pub receive_directed_interaction: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            interaction_class: partita_interaction_class_handle,
            object: partita_object_instance_handle,
            values: partita_values,
            tag: partita_bytes,
            receipt: *const partita_receipt,
        ),
    >,
    /// Remove Object Instance (6.15).
    pub remove_object_instance: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            tag: partita_bytes,
            receipt: *const partita_receipt,
        ),
    >,
    /// Attributes In Scope (6.17).
    pub attributes_in_scope: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Attributes Out Of Scope (6.18).
    pub attributes_out_of_scope: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Provide Attribute Value Update (6.20).
    pub provide_attribute_value_update: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Turn Updates On For Object Instance (6.21). `update_rate` may be null.
    pub turn_updates_on_for_object_instance: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            update_rate: *const c_char,
        ),
    >,
    /// Turn Updates Off For Object Instance (6.22).
    pub turn_updates_off_for_object_instance: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Confirm Attribute Transportation Type Change (6.24).
    pub confirm_attribute_transportation_type_change: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            transportation: partita_transportation_type_handle,
        ),
    >,
    /// Report Attribute Transportation Type (6.26).
    pub report_attribute_transportation_type: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attribute: partita_attribute_handle,
            transportation: partita_transportation_type_handle,
        ),
    >,
    /// Confirm Interaction Transportation Type Change (6.28).
    pub confirm_interaction_transportation_type_change: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            interaction_class: partita_interaction_class_handle,
            transportation: partita_transportation_type_handle,
        ),
    >,
    /// Report Interaction Transportation Type (6.30).
    pub report_interaction_transportation_type: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            federate: partita_federate_handle,
            interaction_class: partita_interaction_class_handle,
            transportation: partita_transportation_type_handle,
        ),
    >,
    /// Request Attribute Ownership Assumption (7.4).
    pub request_attribute_ownership_assumption: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Request Divestiture Confirmation (7.5).
    pub request_divestiture_confirmation: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Attribute Ownership Acquisition Notification (7.7).
    pub attribute_ownership_acquisition_notification: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Attribute Ownership Unavailable (7.10).
    pub attribute_ownership_unavailable: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Request Attribute Ownership Release (7.11).
    pub request_attribute_ownership_release: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            tag: partita_bytes,
        ),
    >,
    /// Confirm Attribute Ownership Acquisition Cancellation (7.16).
    pub confirm_attribute_ownership_acquisition_cancellation: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Inform Attribute Ownership (7.18). Before HLA 4, this and the next two name one attribute.
    pub inform_attribute_ownership: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
            owner: partita_federate_handle,
        ),
    >,
    /// Attribute Is Not Owned (7.18).
    pub attribute_is_not_owned: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Attribute Is Owned By RTI (7.18).
    pub attribute_is_owned_by_rti: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            object: partita_object_instance_handle,
            attributes: partita_attribute_set,
        ),
    >,
    /// Time Regulation Enabled (8.3).
    pub time_regulation_enabled:
        Option<unsafe extern "C" fn(context: *mut c_void, time: *const partita_time)>,
    /// Time Constrained Enabled (8.6).
    pub time_constrained_enabled:
        Option<unsafe extern "C" fn(context: *mut c_void, time: *const partita_time)>,
    /// Time Advance Grant (8.13).
    pub time_advance_grant: Option<unsafe extern "C" fn(context: *mut c_void, time: *const partita_time)>,
    /// Flush Queue Grant (HLA 4). Earlier editions get a time advance grant.
    pub flush_queue_grant: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            time: *const partita_time,
            optimistic_time: *const partita_time,
        ),
    >,
    /// Request Retraction (8.22).
    pub request_retraction:
        Option<unsafe extern "C" fn(context: *mut c_void, retraction: partita_message_retraction_handle)>,
}

impl partita_callbacks {
    pub(crate) unsafe fn invoke(&self, context: *mut c_void, callback: &Callback<'_>) {
        macro_rules! dispatch {
            ($($variant:ident => $entry:ident($($field:ident),*),)*) => {
                match callback {
                    $(Callback::$variant { $($field),* } => {
                        if let Some(entry) = self.$entry {
                            // SAFETY: the entry is the federate's, and each argument's room outlives the call.
                            unsafe { entry(context, $($field.lend(&mut Default::default())),*) }
                        }
                    })*
                }
            };
        }
        dispatch! {
            ConnectionLost => connection_lost(description),
            ReportFederationExecutions => report_federation_executions(executions),
            ReportFederationExecutionMembers => report_federation_execution_members(federation, members),
            ReportFederationExecutionDoesNotExist => report_federation_execution_does_not_exist(federation),
            FederateResigned => federate_resigned(reason),
            SynchronizationPointRegistrationSucceeded => synchronization_point_registration_succeeded(label),
            SynchronizationPointRegistrationFailed =>
                synchronization_point_registration_failed(label, reason),
            AnnounceSynchronizationPoint => announce_synchronization_point(label, tag),
            FederationSynchronized => federation_synchronized(label, failed),
            InitiateFederateSave => initiate_federate_save(label, time),
            FederationSaved => federation_saved(),
            FederationNotSaved => federation_not_saved(reason),
            FederationSaveStatusResponse => federation_save_status_response(statuses),
            RequestFederationRestoreSucceeded => request_federation_restore_succeeded(label),
            RequestFederationRestoreFailed => request_federation_restore_failed(label),
            FederationRestoreBegun => federation_restore_begun(),
            InitiateFederateRestore => initiate_federate_restore(label, name, federate),
            FederationRestored => federation_restored(),
            FederationNotRestored => federation_not_restored(reason),
            FederationRestoreStatusResponse => federation_restore_status_response(statuses),
            StartRegistrationForObjectClass => start_registration_for_object_class(class),
            StopRegistrationForObjectClass => stop_registration_for_object_class(class),
            TurnInteractionsOn => turn_interactions_on(class),
            TurnInteractionsOff => turn_interactions_off(class),
            ObjectInstanceNameReservationSucceeded => object_instance_name_reservation_succeeded(name),
            ObjectInstanceNameReservationFailed => object_instance_name_reservation_failed(name),
            MultipleObjectInstanceNameReservationSucceeded =>
                multiple_object_instance_name_reservation_succeeded(names),
            MultipleObjectInstanceNameReservationFailed =>
                multiple_object_instance_name_reservation_failed(names),
            DiscoverObjectInstance => discover_object_instance(object, class, name, producer),
            ReflectAttributeValues => reflect_attribute_values(object, values, tag, receipt),
            ReceiveInteraction => receive_interaction(class, values, tag, receipt),
            ReceiveDirectedInteraction => receive_directed_interaction(class, object, values, tag, receipt),
            RemoveObjectInstance => remove_object_instance(object, tag, receipt),
            AttributesInScope => attributes_in_scope(object, attributes),
            AttributesOutOfScope => attributes_out_of_scope(object, attributes),
            ProvideAttributeValueUpdate => provide_attribute_value_update(object, attributes, tag),
            TurnUpdatesOnForObjectInstance =>
                turn_updates_on_for_object_instance(object, attributes, update_rate),
            TurnUpdatesOffForObjectInstance => turn_updates_off_for_object_instance(object, attributes),
            ConfirmAttributeTransportationTypeChange =>
                confirm_attribute_transportation_type_change(object, attributes, transportation),
            ReportAttributeTransportationType =>
                report_attribute_transportation_type(object, attribute, transportation),
            ConfirmInteractionTransportationTypeChange =>
                confirm_interaction_transportation_type_change(class, transportation),
            ReportInteractionTransportationType =>
                report_interaction_transportation_type(federate, class, transportation),
            RequestAttributeOwnershipAssumption =>
                request_attribute_ownership_assumption(object, attributes, tag),
            RequestDivestitureConfirmation => request_divestiture_confirmation(object, attributes, tag),
            AttributeOwnershipAcquisitionNotification =>
                attribute_ownership_acquisition_notification(object, attributes, tag),
            AttributeOwnershipUnavailable => attribute_ownership_unavailable(object, attributes, tag),
            RequestAttributeOwnershipRelease => request_attribute_ownership_release(object, attributes, tag),
            ConfirmAttributeOwnershipAcquisitionCancellation =>
                confirm_attribute_ownership_acquisition_cancellation(object, attributes),
            InformAttributeOwnership => inform_attribute_ownership(object, attributes, owner),
            AttributeIsNotOwned => attribute_is_not_owned(object, attributes),
            AttributeIsOwnedByRti => attribute_is_owned_by_rti(object, attributes),
            TimeRegulationEnabled => time_regulation_enabled(time),
            TimeConstrainedEnabled => time_constrained_enabled(time),
            TimeAdvanceGrant => time_advance_grant(time),
            FlushQueueGrant => flush_queue_grant(time, optimistic_time),
            RequestRetraction => request_retraction(retraction),
        }
    }
}
