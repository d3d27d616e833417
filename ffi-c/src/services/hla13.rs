//! The services that only HLA 1.3 has.

use super::*;

/// Enable Time Regulation At (HLA 1.3). Regulation begins at `time`, or as soon after it as it can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_enable_time_regulation_at(
    ambassador: *const partita_ambassador,
    time: *const partita_time,
    lookahead: *const partita_time,
) -> partita_status {
    call!(ambassador, EnableTimeRegulationAt { time, lookahead })
}

/// Create Space Region (HLA 1.3). Each extent begins as the whole space. The handle fits 31 bits, serves as the
/// region's token, and works with the services of data distribution management.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_create_space_region(
    ambassador: *const partita_ambassador,
    space: partita_space_handle,
    extents: u64,
    region: *mut partita_region_handle,
) -> partita_status {
    call!(ambassador, CreateSpaceRegion { space, extents } => region)
}

/// Modify Region (HLA 1.3). The ranges go extent by extent, in the order of `partita_get_dimension_handle_set`.
/// Equal bounds are a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_modify_region(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
    ranges: partita_range_list,
) -> partita_status {
    call!(ambassador, ModifyRegion { region, ranges })
}

/// Get Region Ranges (HLA 1.3), as `partita_modify_region` took them. Free the `items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_region_ranges(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
    ranges: *mut partita_range_list,
) -> partita_status {
    call!(ambassador, GetRegionRanges { region } => ranges)
}

/// Get Routing Space Handle (HLA 1.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_routing_space_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    space: *mut partita_space_handle,
) -> partita_status {
    call!(ambassador, GetRoutingSpaceHandle { name } => space)
}

/// Get Routing Space Name (HLA 1.3). Free the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_routing_space_name(
    ambassador: *const partita_ambassador,
    space: partita_space_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetRoutingSpaceName { space } => name)
}

/// Get Space Dimension Handle (HLA 1.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_space_dimension_handle(
    ambassador: *const partita_ambassador,
    space: partita_space_handle,
    name: *const c_char,
    dimension: *mut partita_dimension_handle,
) -> partita_status {
    call!(ambassador, GetSpaceDimensionHandle { space, name } => dimension)
}

/// Get Space Dimension Name (HLA 1.3). Free the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_space_dimension_name(
    ambassador: *const partita_ambassador,
    space: partita_space_handle,
    dimension: partita_dimension_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetSpaceDimensionName { space, dimension } => name)
}

/// Get Attribute Routing Space Handle (HLA 1.3). It is zero if the attribute has no space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_attribute_routing_space_handle(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attribute: partita_attribute_handle,
    space: *mut partita_space_handle,
) -> partita_status {
    call!(ambassador, GetAttributeRoutingSpaceHandle { class: object_class, attribute } => space)
}

/// Get Interaction Routing Space Handle (HLA 1.3). It is zero if the class has no space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_interaction_routing_space_handle(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    space: *mut partita_space_handle,
) -> partita_status {
    call!(ambassador, GetInteractionRoutingSpaceHandle { class: interaction_class } => space)
}
