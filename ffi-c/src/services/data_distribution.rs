//! Data distribution management (clause 9).

use super::*;

/// Create Region (9.2). Set the bounds of each dimension, and commit them, before using it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_create_region(
    ambassador: *const partita_ambassador,
    dimensions: partita_dimension_set,
    region: *mut partita_region_handle,
) -> partita_status {
    call!(ambassador, CreateRegion { dimensions } => region)
}

/// Commit Region Modifications (9.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_commit_region_modifications(
    ambassador: *const partita_ambassador,
    regions: partita_region_set,
) -> partita_status {
    call!(ambassador, CommitRegionModifications { regions })
}

/// Delete Region (9.4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_delete_region(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
) -> partita_status {
    call!(ambassador, DeleteRegion { region })
}

/// Register Object Instance With Regions (9.5). With a null `name`, the RTI makes one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_register_object_instance_with_regions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    pairs: partita_attribute_regions_list,
    name: *const c_char,
    object: *mut partita_object_instance_handle,
) -> partita_status {
    call!(ambassador, RegisterObjectInstanceWithRegions { class: object_class, pairs, name } => object)
}

/// Associate Regions For Updates (9.6).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_associate_regions_for_updates(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    pairs: partita_attribute_regions_list,
) -> partita_status {
    call!(ambassador, AssociateRegionsForUpdates { object, pairs })
}

/// Unassociate Regions For Updates (9.7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unassociate_regions_for_updates(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    pairs: partita_attribute_regions_list,
) -> partita_status {
    call!(ambassador, UnassociateRegionsForUpdates { object, pairs })
}

/// Subscribe Object Class Attributes With Regions (9.8). A null or empty `update_rate` means the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_subscribe_object_class_attributes_with_regions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    pairs: partita_attribute_regions_list,
    active: bool,
    update_rate: *const c_char,
) -> partita_status {
    let update_rate = or_empty(update_rate);
    call!(
        ambassador,
        SubscribeObjectClassAttributesWithRegions { class: object_class, pairs, active, update_rate }
    )
}

/// Unsubscribe Object Class Attributes With Regions (9.9).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_object_class_attributes_with_regions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    pairs: partita_attribute_regions_list,
) -> partita_status {
    call!(ambassador, UnsubscribeObjectClassAttributesWithRegions { class: object_class, pairs })
}

/// Subscribe Interaction Class With Regions (9.10).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_subscribe_interaction_class_with_regions(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    regions: partita_region_set,
    active: bool,
) -> partita_status {
    call!(ambassador, SubscribeInteractionClassWithRegions { class: interaction_class, regions, active })
}

/// Unsubscribe Interaction Class With Regions (9.11).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_interaction_class_with_regions(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    regions: partita_region_set,
) -> partita_status {
    call!(ambassador, UnsubscribeInteractionClassWithRegions { class: interaction_class, regions })
}

/// Send Interaction With Regions (9.12). `time` and `retraction` may be null. The retraction handle is zero
/// unless the message was sent in timestamp order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_send_interaction_with_regions(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    values: partita_values,
    regions: partita_region_set,
    tag: partita_bytes,
    time: *const partita_time,
    retraction: *mut partita_message_retraction_handle,
) -> partita_status {
    call!(
        ambassador,
        SendInteractionWithRegions { class: interaction_class, regions, tag, time }, values => Optional(retraction)
    )
}

/// Request Attribute Value Update With Regions (9.13).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_request_attribute_value_update_with_regions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    pairs: partita_attribute_regions_list,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, RequestAttributeValueUpdateWithRegions { class: object_class, pairs, tag })
}
