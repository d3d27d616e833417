//! Object management (clause 6).

use super::*;

/// Reserve Object Instance Name (6.2). The answer is `object_instance_name_reservation_succeeded` or
/// `object_instance_name_reservation_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_reserve_object_instance_name(
    ambassador: *const partita_ambassador,
    name: *const c_char,
) -> partita_status {
    call!(ambassador, ReserveObjectInstanceName { name })
}

/// Release Object Instance Name (6.4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_release_object_instance_name(
    ambassador: *const partita_ambassador,
    name: *const c_char,
) -> partita_status {
    call!(ambassador, ReleaseObjectInstanceName { name })
}

/// Reserve Multiple Object Instance Names (6.5). The answer is
/// `multiple_object_instance_name_reservation_succeeded` or
/// `multiple_object_instance_name_reservation_failed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_reserve_multiple_object_instance_names(
    ambassador: *const partita_ambassador,
    names: partita_name_set,
) -> partita_status {
    call!(ambassador, ReserveMultipleObjectInstanceNames { names })
}

/// Release Multiple Object Instance Names (6.7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_release_multiple_object_instance_names(
    ambassador: *const partita_ambassador,
    names: partita_name_set,
) -> partita_status {
    call!(ambassador, ReleaseMultipleObjectInstanceNames { names })
}

/// Register Object Instance (6.8). With a null `name`, the RTI makes one. Any other must have been
/// reserved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_register_object_instance(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    name: *const c_char,
    object: *mut partita_object_instance_handle,
) -> partita_status {
    call!(ambassador, RegisterObjectInstance { class: object_class, name } => object)
}

/// Update Attribute Values (6.10). `time` and `retraction` may be null. The retraction handle is zero
/// unless the message was sent in timestamp order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_update_attribute_values(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    values: partita_values,
    tag: partita_bytes,
    time: *const partita_time,
    retraction: *mut partita_message_retraction_handle,
) -> partita_status {
    call!(ambassador, UpdateAttributeValues { object, tag, time }, values => Optional(retraction))
}

/// Send Interaction (6.12). `time` and `retraction` may be null. The retraction handle is zero unless the
/// message was sent in timestamp order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_send_interaction(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    values: partita_values,
    tag: partita_bytes,
    time: *const partita_time,
    retraction: *mut partita_message_retraction_handle,
) -> partita_status {
    call!(
        ambassador,
        SendInteraction { class: interaction_class, tag, time }, values => Optional(retraction)
    )
}

/// Send Directed Interaction (HLA 4). `time` and `retraction` may be null. The retraction handle is zero
/// unless the message was sent in timestamp order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_send_directed_interaction(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    object: partita_object_instance_handle,
    values: partita_values,
    tag: partita_bytes,
    time: *const partita_time,
    retraction: *mut partita_message_retraction_handle,
) -> partita_status {
    call!(
        ambassador,
        SendDirectedInteraction { class: interaction_class, object, tag, time }, values => Optional(retraction)
    )
}

/// Delete Object Instance (6.14). `time` and `retraction` may be null. The retraction handle is zero unless
/// the message was sent in timestamp order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_delete_object_instance(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    tag: partita_bytes,
    time: *const partita_time,
    retraction: *mut partita_message_retraction_handle,
) -> partita_status {
    call!(ambassador, DeleteObjectInstance { object, tag, time } => Optional(retraction))
}

/// Local Delete Object Instance (6.16).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_local_delete_object_instance(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
) -> partita_status {
    call!(ambassador, LocalDeleteObjectInstance { object })
}

/// Request Instance Attribute Value Update (6.19). The owners get `provide_attribute_value_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_instance_attribute_value_update(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, RequestInstanceAttributeValueUpdate { object, attributes, tag })
}

/// Request Class Attribute Value Update (6.19). The owners get `provide_attribute_value_update` for each
/// instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_class_attribute_value_update(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, RequestClassAttributeValueUpdate { class: object_class, attributes, tag })
}

/// Request Attribute Transportation Type Change (6.23). The answer is
/// `confirm_attribute_transportation_type_change`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_attribute_transportation_type_change(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    transportation: partita_transportation_type_handle,
) -> partita_status {
    call!(ambassador, RequestAttributeTransportationTypeChange { object, attributes, transportation })
}

/// Change Default Attribute Transportation Type (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_change_default_attribute_transportation_type(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
    transportation: partita_transportation_type_handle,
) -> partita_status {
    call!(
        ambassador,
        ChangeDefaultAttributeTransportationType { class: object_class, attributes, transportation }
    )
}

/// Query Attribute Transportation Type (6.25). The answer is `report_attribute_transportation_type`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_attribute_transportation_type(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attribute: partita_attribute_handle,
) -> partita_status {
    call!(ambassador, QueryAttributeTransportationType { object, attribute })
}

/// Request Interaction Transportation Type Change (6.27). The answer is
/// `confirm_interaction_transportation_type_change`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_interaction_transportation_type_change(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    transportation: partita_transportation_type_handle,
) -> partita_status {
    call!(ambassador, RequestInteractionTransportationTypeChange { class: interaction_class, transportation })
}

/// Query Interaction Transportation Type (6.29). The answer is `report_interaction_transportation_type`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_interaction_transportation_type(
    ambassador: *const partita_ambassador,
    federate: partita_federate_handle,
    interaction_class: partita_interaction_class_handle,
) -> partita_status {
    call!(ambassador, QueryInteractionTransportationType { federate, class: interaction_class })
}
