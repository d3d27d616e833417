//! Declaration management (clause 5).

use super::*;

/// Publish Object Class Attributes (5.2).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_publish_object_class_attributes(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, PublishObjectClassAttributes { class: object_class, attributes })
}

/// Unpublish Object Class (5.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unpublish_object_class(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
) -> partita_status {
    call!(ambassador, UnpublishObjectClass { class: object_class })
}

/// Unpublish Object Class Attributes (5.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unpublish_object_class_attributes(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, UnpublishObjectClassAttributes { class: object_class, attributes })
}

/// Publish Interaction Class (5.4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_publish_interaction_class(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
) -> partita_status {
    call!(ambassador, PublishInteractionClass { class: interaction_class })
}

/// Unpublish Interaction Class (5.5).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unpublish_interaction_class(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
) -> partita_status {
    call!(ambassador, UnpublishInteractionClass { class: interaction_class })
}

/// Publish Object Class Directed Interactions (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_publish_object_class_directed_interactions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    interactions: partita_interaction_class_set,
) -> partita_status {
    call!(ambassador, PublishObjectClassDirectedInteractions { class: object_class, interactions })
}

/// Unpublish Object Class Directed Interactions (HLA 4). Null `interactions` means all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unpublish_object_class_directed_interactions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    interactions: *const partita_interaction_class_set,
) -> partita_status {
    call!(ambassador, UnpublishObjectClassDirectedInteractions { class: object_class, interactions })
}

/// Subscribe Object Class Attributes (5.6). A null or empty `update_rate` means the default, which drops
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_subscribe_object_class_attributes(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
    active: bool,
    update_rate: *const c_char,
) -> partita_status {
    let update_rate = or_empty(update_rate);
    call!(ambassador, SubscribeObjectClassAttributes { class: object_class, attributes, active, update_rate })
}

/// Unsubscribe Object Class (5.7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_object_class(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
) -> partita_status {
    call!(ambassador, UnsubscribeObjectClass { class: object_class })
}

/// Unsubscribe Object Class Attributes (5.7).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_object_class_attributes(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, UnsubscribeObjectClassAttributes { class: object_class, attributes })
}

/// Subscribe Interaction Class (5.8).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_subscribe_interaction_class(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    active: bool,
) -> partita_status {
    call!(ambassador, SubscribeInteractionClass { class: interaction_class, active })
}

/// Unsubscribe Interaction Class (5.9).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_interaction_class(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
) -> partita_status {
    call!(ambassador, UnsubscribeInteractionClass { class: interaction_class })
}

/// Subscribe Object Class Directed Interactions (HLA 4). Unless `universally`, only for instances of which
/// the federate owns an attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_subscribe_object_class_directed_interactions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    interactions: partita_interaction_class_set,
    universally: bool,
) -> partita_status {
    call!(
        ambassador,
        SubscribeObjectClassDirectedInteractions { class: object_class, interactions, universally }
    )
}

/// Unsubscribe Object Class Directed Interactions (HLA 4). Null `interactions` means all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unsubscribe_object_class_directed_interactions(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    interactions: *const partita_interaction_class_set,
) -> partita_status {
    call!(ambassador, UnsubscribeObjectClassDirectedInteractions { class: object_class, interactions })
}
