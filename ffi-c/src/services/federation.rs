//! Federation management (clause 4).

use super::*;

/// Destroy Federation Execution (4.6).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_destroy_federation_execution(
    ambassador: *const partita_ambassador,
    federation: *const c_char,
) -> partita_status {
    call!(ambassador, DestroyFederationExecution { federation })
}

/// List Federation Executions (4.7). The answer is `report_federation_executions`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_list_federation_executions(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, ListFederationExecutions {})
}

/// List Federation Execution Members (HLA 4). The answer is `report_federation_execution_members` or
/// `report_federation_execution_does_not_exist`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_list_federation_execution_members(
    ambassador: *const partita_ambassador,
    federation: *const c_char,
) -> partita_status {
    call!(ambassador, ListFederationExecutionMembers { federation })
}

/// Resign Federation Execution (4.10).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_resign_federation_execution(
    ambassador: *const partita_ambassador,
    action: partita_resign_action,
) -> partita_status {
    call!(ambassador, ResignFederationExecution { action })
}

/// Register Federation Synchronization Point (4.11). No federates means all, and those that join later. The
/// answer is `synchronization_point_registration_succeeded` or `synchronization_point_registration_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_register_federation_synchronization_point(
    ambassador: *const partita_ambassador,
    label: *const c_char,
    tag: partita_bytes,
    federates: partita_federate_set,
) -> partita_status {
    call!(ambassador, RegisterFederationSynchronizationPoint { label, tag, federates })
}

/// Synchronization Point Achieved (4.14).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_synchronization_point_achieved(
    ambassador: *const partita_ambassador,
    label: *const c_char,
    successfully: bool,
) -> partita_status {
    call!(ambassador, SynchronizationPointAchieved { label, successfully })
}

/// Request Federation Save (4.16). With a null `time`, the save begins as soon as it can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_federation_save(
    ambassador: *const partita_ambassador,
    label: *const c_char,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, RequestFederationSave { label, time })
}

/// Federate Save Begun (4.18). Call it after `initiate_federate_save`, before saving the federate's own
/// state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_federate_save_begun(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, FederateSaveBegun {})
}

/// Federate Save Complete (4.19). When all have called it, `federation_saved` or `federation_not_saved`
/// follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_federate_save_complete(
    ambassador: *const partita_ambassador,
    successfully: bool,
) -> partita_status {
    call!(ambassador, FederateSaveComplete { successfully })
}

/// Abort Federation Save (4.21).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_abort_federation_save(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, AbortFederationSave {})
}

/// Query Federation Save Status (4.22). The answer is `federation_save_status_response`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_federation_save_status(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, QueryFederationSaveStatus {})
}

/// Request Federation Restore (4.24). The answer is `request_federation_restore_succeeded` or
/// `request_federation_restore_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_federation_restore(
    ambassador: *const partita_ambassador,
    label: *const c_char,
) -> partita_status {
    call!(ambassador, RequestFederationRestore { label })
}

/// Federate Restore Complete (4.28). When all have called it, `federation_restored` or
/// `federation_not_restored` follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_federate_restore_complete(
    ambassador: *const partita_ambassador,
    successfully: bool,
) -> partita_status {
    call!(ambassador, FederateRestoreComplete { successfully })
}

/// Abort Federation Restore (4.30).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_abort_federation_restore(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, AbortFederationRestore {})
}

/// Query Federation Restore Status (4.31). The answer is `federation_restore_status_response`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_federation_restore_status(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, QueryFederationRestoreStatus {})
}
