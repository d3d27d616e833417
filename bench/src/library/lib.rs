//! The workloads as a shared library, for the drivers in C, C++ and Java.

mod jni;

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use partita_workloads::Role;
use partita_workloads::order::{Event, Order};

/// Begins a role of the plan in `directory`.
///
/// # Safety
/// `directory` ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bench_begin(directory: *const c_char, role: u32) -> *const Role {
    // SAFETY: the caller's promise.
    let directory = OsStr::from_bytes(unsafe { CStr::from_ptr(directory) }.to_bytes());
    Role::begin(directory.as_ref(), role as usize)
}

/// The next order, always at the same address, or null at the end. Only one thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn bench_next(role: &Role) -> *const Order {
    role.next().map_or(ptr::null(), |order| order.as_ptr())
}

/// See `Ear::hear`.
#[unsafe(no_mangle)]
pub extern "C" fn bench_hear(role: &Role, event: Event, stamp: u64, bytes: u64, time: f64) -> u64 {
    role.ear().hear(event, stamp, bytes, time)
}
