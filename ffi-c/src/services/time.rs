//! Time management (clause 8).

use super::*;

/// Enable Time Regulation (8.2). The answer is `time_regulation_enabled`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_enable_time_regulation(
    ambassador: *const partita_ambassador,
    lookahead: *const partita_time,
) -> partita_status {
    call!(ambassador, EnableTimeRegulation { lookahead })
}

/// Disable Time Regulation (8.4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_disable_time_regulation(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, DisableTimeRegulation {})
}

/// Enable Time Constrained (8.5). The answer is `time_constrained_enabled`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_enable_time_constrained(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, EnableTimeConstrained {})
}

/// Disable Time Constrained (8.7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_disable_time_constrained(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, DisableTimeConstrained {})
}

/// Time Advance Request (8.8). The answer is `time_advance_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_time_advance_request(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, TimeAdvanceRequest { time })
}

/// Time Advance Request Available (8.9). The answer is `time_advance_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_time_advance_request_available(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, TimeAdvanceRequestAvailable { time })
}

/// Next Message Request (8.10). The answer is `time_advance_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_next_message_request(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, NextMessageRequest { time })
}

/// Next Message Request Available (8.11). The answer is `time_advance_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_next_message_request_available(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, NextMessageRequestAvailable { time })
}

/// Flush Queue Request (8.12). The answer is `flush_queue_grant`, or before HLA 4 `time_advance_grant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_flush_queue_request(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
) -> partita_status {
    call!(ambassador, FlushQueueRequest { time })
}

/// Enable Asynchronous Delivery (8.14).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_enable_asynchronous_delivery(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, EnableAsynchronousDelivery {})
}

/// Disable Asynchronous Delivery (8.15).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_disable_asynchronous_delivery(
    ambassador: *const partita_ambassador,
) -> partita_status {
    call!(ambassador, DisableAsynchronousDelivery {})
}

/// Query GALT (8.16). `galt` is written only if it is defined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_galt(
    ambassador: *const partita_ambassador,
    defined: *mut bool,
    galt: *mut partita_time,
) -> partita_status {
    call!(ambassador, QueryGalt {} => Defined(defined, galt))
}

/// Query Logical Time (8.17).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_logical_time(
    ambassador: *const partita_ambassador,
    time: *mut partita_time,
) -> partita_status {
    call!(ambassador, QueryLogicalTime {} => time)
}

/// Query LITS (8.18). `lits` is written only if it is defined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_lits(
    ambassador: *const partita_ambassador,
    defined: *mut bool,
    lits: *mut partita_time,
) -> partita_status {
    call!(ambassador, QueryLits {} => Defined(defined, lits))
}

/// Modify Lookahead (8.19).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_modify_lookahead(
    ambassador: *const partita_ambassador,
    lookahead: *const partita_time,
) -> partita_status {
    call!(ambassador, ModifyLookahead { lookahead })
}

/// Query Lookahead (8.20).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_lookahead(
    ambassador: *const partita_ambassador,
    lookahead: *mut partita_time,
) -> partita_status {
    call!(ambassador, QueryLookahead {} => lookahead)
}

/// Retract (8.21).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_retract(
    ambassador: *const partita_ambassador,
    retraction: partita_message_retraction_handle,
) -> partita_status {
    call!(ambassador, Retract { retraction })
}

/// Change Attribute Order Type (8.23).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_change_attribute_order_type(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    order: partita_order_type,
) -> partita_status {
    call!(ambassador, ChangeAttributeOrderType { object, attributes, order })
}

/// Change Default Attribute Order Type (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_change_default_attribute_order_type(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
    order: partita_order_type,
) -> partita_status {
    call!(ambassador, ChangeDefaultAttributeOrderType { class: object_class, attributes, order })
}

/// Change Interaction Order Type (8.24).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_change_interaction_order_type(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    order: partita_order_type,
) -> partita_status {
    call!(ambassador, ChangeInteractionOrderType { class: interaction_class, order })
}
