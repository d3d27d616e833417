//! cbindgen copies this table to `partita.h`, as `partita_time_library`.

use std::ffi::{c_char, c_int, c_void};

/// The arithmetic of a user's own time types, on their encodings. Set `size` and every entry.
///
/// A function that yields bytes returns their number, and writes them to `out` if they fit in `capacity`; if
/// not, it is called again with enough room. Zero means that there is no result. The functions run on any
/// thread, one at a time for each `type_state`, and must call no service. Only `is_time` and `is_interval` get
/// bytes that have not been checked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TimeFunctions {
    /// `sizeof(partita_time_library)`.
    pub size: usize,
    /// Returns the `type_state` for the time implementation of that name, or null if there is none.
    pub open: Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> *mut c_void>,
    /// Ends one successful `open`.
    pub close: Option<unsafe extern "C" fn(type_state: *mut c_void)>,
    pub initial_time: TimeConstant,
    pub final_time: TimeConstant,
    /// The least interval that moves a time.
    pub epsilon: TimeConstant,
    pub is_time: TimePredicate,
    /// False for a negative interval too.
    pub is_interval: TimePredicate,
    /// Negative, zero or positive, as the first time is before, at or after the second.
    pub compare: Option<
        unsafe extern "C" fn(
            type_state: *mut c_void,
            first: *const c_void,
            first_size: usize,
            second: *const c_void,
            second_size: usize,
        ) -> c_int,
    >,
    /// A time plus an interval; no result past the final time.
    pub add: TimeOperation,
    /// A time minus an interval; no result before the initial time.
    pub subtract: TimeOperation,
    /// A time minus one that is no later, as an interval.
    pub difference: TimeOperation,
    /// A time as UTF-8 text for messages, without a zero byte.
    pub describe: Option<
        unsafe extern "C" fn(
            type_state: *mut c_void,
            time: *const c_void,
            size: usize,
            out: *mut c_void,
            capacity: usize,
        ) -> usize,
    >,
}

/// Yields an encoded time or interval.
pub type TimeConstant =
    Option<unsafe extern "C" fn(type_state: *mut c_void, out: *mut c_void, capacity: usize) -> usize>;

/// Says whether bytes are a valid encoding.
pub type TimePredicate =
    Option<unsafe extern "C" fn(type_state: *mut c_void, bytes: *const c_void, size: usize) -> bool>;

/// Yields an encoded time or interval from two.
pub type TimeOperation = Option<
    unsafe extern "C" fn(
        type_state: *mut c_void,
        first: *const c_void,
        first_size: usize,
        second: *const c_void,
        second_size: usize,
        out: *mut c_void,
        capacity: usize,
    ) -> usize,
>;
