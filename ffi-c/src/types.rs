//! Handles, lists and records, as C sees them.

use std::ffi::{c_char, c_void};

use crate::constants::*;

/// A joined federate.
pub type partita_federate_handle = u32;
/// An object class.
pub type partita_object_class_handle = u32;
/// An attribute. It has the same handle in every class that inherits it.
pub type partita_attribute_handle = u32;
/// An interaction class.
pub type partita_interaction_class_handle = u32;
/// A parameter. It has the same handle in every class that inherits it.
pub type partita_parameter_handle = u32;
/// An object instance.
pub type partita_object_instance_handle = u32;
/// A dimension.
pub type partita_dimension_handle = u32;
/// A routing space of HLA 1.3. It goes by the handle of its first dimension.
pub type partita_space_handle = u32;
/// A transportation type.
pub type partita_transportation_type_handle = u32;
/// A region.
pub type partita_region_handle = u64;
/// A message that was sent in timestamp order.
pub type partita_message_retraction_handle = u64;

/// A message retraction handle is its sender's handle above a serial number of this size.
pub const PARTITA_SERIAL_BITS: u32 = 40;

pub const PARTITA_TRANSPORTATION_RELIABLE: partita_transportation_type_handle = 1;
pub const PARTITA_TRANSPORTATION_BEST_EFFORT: partita_transportation_type_handle = 2;

/// A tag, or other bytes that the RTI does not look into.
#[repr(C)]
pub struct partita_bytes {
    pub data: *const c_void,
    pub size: usize,
}

/// A logical time, a timestamp or a lookahead. Only the member that `kind` names counts.
#[repr(C)]
pub struct partita_time {
    pub kind: partita_time_kind,
    pub integer64: i64,
    pub float64: f64,
    /// The encoding. Free `custom.data` of a time that a query has written; for the other kinds it is null.
    pub custom: partita_bytes,
}

/// The value of an attribute or a parameter. In a callback, `data` is aligned to 8 bytes.
#[repr(C)]
pub struct partita_value {
    pub handle: u32,
    pub data: *const c_void,
    pub size: usize,
}

/// The values of an update or an interaction.
#[repr(C)]
pub struct partita_values {
    pub items: *const partita_value,
    pub count: usize,
}

/// Some federates.
#[repr(C)]
pub struct partita_federate_set {
    pub items: *const partita_federate_handle,
    pub count: usize,
}

/// Some attributes.
#[repr(C)]
pub struct partita_attribute_set {
    pub items: *const partita_attribute_handle,
    pub count: usize,
}

/// Some interaction classes.
#[repr(C)]
pub struct partita_interaction_class_set {
    pub items: *const partita_interaction_class_handle,
    pub count: usize,
}

/// Some dimensions.
#[repr(C)]
pub struct partita_dimension_set {
    pub items: *const partita_dimension_handle,
    pub count: usize,
}

/// Some regions.
#[repr(C)]
pub struct partita_region_set {
    pub items: *const partita_region_handle,
    pub count: usize,
}

/// Some names of object instances.
#[repr(C)]
pub struct partita_name_set {
    pub items: *const *const c_char,
    pub count: usize,
}

/// A FOM module, a MIM or a FED file.
#[repr(C)]
pub struct partita_module {
    /// A path or a `file:` URL, which this process reads. With `content`, only a name for messages.
    pub designator: *const c_char,
    /// The file's bytes, for a module that is in memory. Otherwise `data` is null.
    pub content: partita_bytes,
}

/// Some FOM modules.
#[repr(C)]
pub struct partita_module_list {
    pub items: *const partita_module,
    pub count: usize,
}

/// The range of one dimension, from `lower` up to but not including `upper`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct partita_range_bounds {
    pub lower: u64,
    pub upper: u64,
}

/// The ranges of a region of HLA 1.3.
#[repr(C)]
pub struct partita_range_list {
    pub items: *const partita_range_bounds,
    pub count: usize,
}

/// Pairs each of some attributes with each of some regions.
#[repr(C)]
pub struct partita_attribute_regions {
    pub attributes: partita_attribute_set,
    pub regions: partita_region_set,
}

/// Some pairings of attributes with regions.
#[repr(C)]
pub struct partita_attribute_regions_list {
    pub items: *const partita_attribute_regions,
    pub count: usize,
}

/// How a reflection, an interaction or a removal was sent and received. Later releases may add members at
/// the end.
#[repr(C)]
pub struct partita_receipt {
    /// Zero only before HLA 4, while the Convey Producing Federate switch is off.
    pub producer: partita_federate_handle,
    pub transportation: partita_transportation_type_handle,
    pub sent_order: partita_order_type,
    pub received_order: partita_order_type,
    /// Null unless the sender gave a timestamp.
    pub time: *const partita_time,
    /// Zero unless the message was sent in timestamp order.
    pub retraction: partita_message_retraction_handle,
    /// Null unless regions are conveyed. An empty set stands for the default region. During the callback,
    /// the handles work with `partita_get_dimension_handle_set` and `partita_get_range_bounds`.
    pub regions: *const partita_region_set,
}

/// A federation execution.
#[repr(C)]
pub struct partita_execution {
    pub name: *const c_char,
    pub time_implementation: *const c_char,
}

/// The federation executions that an RTI holds.
#[repr(C)]
pub struct partita_execution_list {
    pub items: *const partita_execution,
    pub count: usize,
}

/// A member of a federation execution.
#[repr(C)]
pub struct partita_member {
    pub name: *const c_char,
    pub federate_type: *const c_char,
}

/// The members of a federation execution.
#[repr(C)]
pub struct partita_member_list {
    pub items: *const partita_member,
    pub count: usize,
}

/// One federate's part in a save.
#[repr(C)]
pub struct partita_federate_save_status {
    pub federate: partita_federate_handle,
    pub status: partita_save_status,
}

/// Every federate's part in a save.
#[repr(C)]
pub struct partita_save_status_list {
    pub items: *const partita_federate_save_status,
    pub count: usize,
}

/// One federate's part in a restore, with its handles before and after.
#[repr(C)]
pub struct partita_federate_restore_status {
    pub pre_restore: partita_federate_handle,
    pub post_restore: partita_federate_handle,
    pub status: partita_restore_status,
}

/// Every federate's part in a restore.
#[repr(C)]
pub struct partita_restore_status_list {
    pub items: *const partita_federate_restore_status,
    pub count: usize,
}
