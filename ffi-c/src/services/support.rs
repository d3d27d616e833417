//! Support services (clause 10).

use super::*;

/// Get Automatic Resign Directive (10.2).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_automatic_resign_directive(
    ambassador: *const partita_ambassador,
    action: *mut partita_resign_action,
) -> partita_status {
    call!(ambassador, GetAutomaticResignDirective {} => action)
}

/// Set Automatic Resign Directive (10.3).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_set_automatic_resign_directive(
    ambassador: *const partita_ambassador,
    action: partita_resign_action,
) -> partita_status {
    call!(ambassador, SetAutomaticResignDirective { action })
}

/// Get Federate Handle (10.4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_federate_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    federate: *mut partita_federate_handle,
) -> partita_status {
    call!(ambassador, GetFederateHandle { name } => federate)
}

/// Get Federate Name (10.5). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_federate_name(
    ambassador: *const partita_ambassador,
    federate: partita_federate_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetFederateName { federate } => name)
}

/// Get Object Class Handle (10.6).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_object_class_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    object_class: *mut partita_object_class_handle,
) -> partita_status {
    call!(ambassador, GetObjectClassHandle { name } => object_class)
}

/// Get Object Class Name (10.7). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_object_class_name(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetObjectClassName { class: object_class } => name)
}

/// Get Known Object Class Handle (10.8).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_known_object_class_handle(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    object_class: *mut partita_object_class_handle,
) -> partita_status {
    call!(ambassador, GetKnownObjectClassHandle { object } => object_class)
}

/// Get Object Instance Handle (10.9).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_object_instance_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    object: *mut partita_object_instance_handle,
) -> partita_status {
    call!(ambassador, GetObjectInstanceHandle { name } => object)
}

/// Get Object Instance Name (10.10). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_object_instance_name(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetObjectInstanceName { object } => name)
}

/// Get Attribute Handle (10.11).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_attribute_handle(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    name: *const c_char,
    attribute: *mut partita_attribute_handle,
) -> partita_status {
    call!(ambassador, GetAttributeHandle { class: object_class, name } => attribute)
}

/// Get Attribute Name (10.12). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_attribute_name(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attribute: partita_attribute_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetAttributeName { class: object_class, attribute } => name)
}

/// Get Update Rate Value (10.13). The rate is in hertz.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_update_rate_value(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    rate: *mut f64,
) -> partita_status {
    call!(ambassador, GetUpdateRateValue { name } => rate)
}

/// Get Update Rate Value For Attribute (10.14).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_update_rate_value_for_attribute(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    attribute: partita_attribute_handle,
    rate: *mut f64,
) -> partita_status {
    call!(ambassador, GetUpdateRateValueForAttribute { object, attribute } => rate)
}

/// Get Interaction Class Handle (10.15).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_interaction_class_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    interaction_class: *mut partita_interaction_class_handle,
) -> partita_status {
    call!(ambassador, GetInteractionClassHandle { name } => interaction_class)
}

/// Get Interaction Class Name (10.16). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_interaction_class_name(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetInteractionClassName { class: interaction_class } => name)
}

/// Get Parameter Handle (10.17).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_parameter_handle(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    name: *const c_char,
    parameter: *mut partita_parameter_handle,
) -> partita_status {
    call!(ambassador, GetParameterHandle { class: interaction_class, name } => parameter)
}

/// Get Parameter Name (10.18). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_parameter_name(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    parameter: partita_parameter_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetParameterName { class: interaction_class, parameter } => name)
}

/// Get Order Type (10.19).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_order_type(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    order: *mut partita_order_type,
) -> partita_status {
    call!(ambassador, GetOrderType { name } => order)
}

/// Get Order Name (10.20). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_order_name(
    ambassador: *const partita_ambassador,
    order: partita_order_type,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetOrderName { order } => name)
}

/// Get Transportation Type Handle (10.21).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_transportation_type_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    transportation: *mut partita_transportation_type_handle,
) -> partita_status {
    call!(ambassador, GetTransportationTypeHandle { name } => transportation)
}

/// Get Transportation Type Name (10.22). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_transportation_type_name(
    ambassador: *const partita_ambassador,
    transportation: partita_transportation_type_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetTransportationTypeName { transportation } => name)
}

/// Get Available Dimensions For Class Attribute (10.23). Free `dimensions->items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_available_dimensions_for_class_attribute(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    attribute: partita_attribute_handle,
    dimensions: *mut partita_dimension_set,
) -> partita_status {
    call!(
        ambassador,
        GetAvailableDimensionsForClassAttribute { class: object_class, attribute } => dimensions
    )
}

/// Get Available Dimensions For Object Class (HLA 4). Free `dimensions->items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_available_dimensions_for_object_class(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    dimensions: *mut partita_dimension_set,
) -> partita_status {
    call!(ambassador, GetAvailableDimensionsForObjectClass { class: object_class } => dimensions)
}

/// Get Available Dimensions For Interaction Class (10.24). Free `dimensions->items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_available_dimensions_for_interaction_class(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    dimensions: *mut partita_dimension_set,
) -> partita_status {
    call!(ambassador, GetAvailableDimensionsForInteractionClass { class: interaction_class } => dimensions)
}

/// Get Dimension Handle (10.25).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_dimension_handle(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    dimension: *mut partita_dimension_handle,
) -> partita_status {
    call!(ambassador, GetDimensionHandle { name } => dimension)
}

/// Get Dimension Name (10.26). Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_dimension_name(
    ambassador: *const partita_ambassador,
    dimension: partita_dimension_handle,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetDimensionName { dimension } => name)
}

/// Get Dimension Upper Bound (10.27).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_dimension_upper_bound(
    ambassador: *const partita_ambassador,
    dimension: partita_dimension_handle,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, GetDimensionUpperBound { dimension } => value)
}

/// Get Dimension Handle Set (10.28). Free `dimensions->items`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_dimension_handle_set(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
    dimensions: *mut partita_dimension_set,
) -> partita_status {
    call!(ambassador, GetDimensionHandleSet { region } => dimensions)
}

/// Get Range Bounds (10.29).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_range_bounds(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
    dimension: partita_dimension_handle,
    bounds: *mut partita_range_bounds,
) -> partita_status {
    call!(ambassador, GetRangeBounds { region, dimension } => bounds)
}

/// Set Range Bounds (10.30). The bounds take effect when they are committed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_set_range_bounds(
    ambassador: *const partita_ambassador,
    region: partita_region_handle,
    dimension: partita_dimension_handle,
    bounds: partita_range_bounds,
) -> partita_status {
    call!(ambassador, SetRangeBounds { region, dimension, bounds })
}

/// Normalize Federate Handle (10.31).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_normalize_federate_handle(
    ambassador: *const partita_ambassador,
    federate: partita_federate_handle,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, NormalizeFederateHandle { federate } => value)
}

/// Normalize Service Group (10.32).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_normalize_service_group(
    ambassador: *const partita_ambassador,
    group: partita_service_group,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, NormalizeServiceGroup { group } => value)
}

/// Normalize Object Class Handle (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_normalize_object_class_handle(
    ambassador: *const partita_ambassador,
    object_class: partita_object_class_handle,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, NormalizeObjectClassHandle { class: object_class } => value)
}

/// Normalize Interaction Class Handle (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_normalize_interaction_class_handle(
    ambassador: *const partita_ambassador,
    interaction_class: partita_interaction_class_handle,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, NormalizeInteractionClassHandle { class: interaction_class } => value)
}

/// Normalize Object Instance Handle (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_normalize_object_instance_handle(
    ambassador: *const partita_ambassador,
    object: partita_object_instance_handle,
    value: *mut u64,
) -> partita_status {
    call!(ambassador, NormalizeObjectInstanceHandle { object } => value)
}

/// Get Switch (HLA 4).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_switch(
    ambassador: *const partita_ambassador,
    which: partita_switch,
    enabled: *mut bool,
) -> partita_status {
    call!(ambassador, GetSwitch { switch: which } => enabled)
}

/// Set Switch (10.33). Before HLA 4, setting an advisory switch to the value that it has is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_set_switch(
    ambassador: *const partita_ambassador,
    which: partita_switch,
    enabled: bool,
) -> partita_status {
    call!(ambassador, SetSwitch { switch: which, enabled })
}

/// Get Time Implementation Name (12.4). Gives the name of the federation's time type. Free `*name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_get_time_implementation_name(
    ambassador: *const partita_ambassador,
    name: *mut *mut c_char,
) -> partita_status {
    call!(ambassador, GetTimeImplementationName {} => name)
}
