//! Ownership management (clause 7).

use super::*;

/// Unconditional Attribute Ownership Divestiture (7.2).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_unconditional_attribute_ownership_divestiture(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, UnconditionalAttributeOwnershipDivestiture { object, attributes, tag })
}

/// Negotiated Attribute Ownership Divestiture (7.3). Once another federate wants the attributes,
/// `request_divestiture_confirmation` follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_negotiated_attribute_ownership_divestiture(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, NegotiatedAttributeOwnershipDivestiture { object, attributes, tag })
}

/// Confirm Divestiture (7.6).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_confirm_divestiture(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, ConfirmDivestiture { object, attributes, tag })
}

/// Attribute Ownership Acquisition (7.8). The owners get `request_attribute_ownership_release`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_attribute_ownership_acquisition(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, AttributeOwnershipAcquisition { object, attributes, tag })
}

/// Attribute Ownership Acquisition If Available (7.9). The answer is
/// `attribute_ownership_acquisition_notification` or `attribute_ownership_unavailable`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_attribute_ownership_acquisition_if_available(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag })
}

/// Attribute Ownership Release Denied (7.12).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_attribute_ownership_release_denied(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
) -> partita_status {
    call!(ambassador, AttributeOwnershipReleaseDenied { object, attributes, tag })
}

/// Attribute Ownership Divestiture If Wanted (7.13). Free `divested->items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_attribute_ownership_divestiture_if_wanted(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
    tag: partita_bytes,
    divested: *mut partita_attribute_set,
) -> partita_status {
    call!(ambassador, AttributeOwnershipDivestitureIfWanted { object, attributes, tag } => divested)
}

/// Cancel Negotiated Attribute Ownership Divestiture (7.14).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_cancel_negotiated_attribute_ownership_divestiture(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, CancelNegotiatedAttributeOwnershipDivestiture { object, attributes })
}

/// Cancel Attribute Ownership Acquisition (7.15). The answer is
/// `confirm_attribute_ownership_acquisition_cancellation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_cancel_attribute_ownership_acquisition(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, CancelAttributeOwnershipAcquisition { object, attributes })
}

/// Query Attribute Ownership (7.17). The answer is `inform_attribute_ownership`, `attribute_is_not_owned`
/// or `attribute_is_owned_by_rti`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_query_attribute_ownership(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attributes: partita_attribute_set,
) -> partita_status {
    call!(ambassador, QueryAttributeOwnership { object, attributes })
}

/// Is Attribute Owned By Federate (7.19).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_is_attribute_owned_by_federate(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attribute: partita_attribute_handle,
    owned: *mut bool,
) -> partita_status {
    call!(ambassador, IsAttributeOwnedByFederate { object, attribute } => owned)
}
