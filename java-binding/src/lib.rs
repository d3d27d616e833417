//! The native half of the Java APIs: five JNI functions onto the runtime's [`Ambassador`].
//!
//! Every service crosses as bytes in a direct buffer, through `Peer.invoke`. The only callers are the classes
//! of `partita.jni`, which are built with this library and keep the promises that each function names.

#![allow(non_snake_case)]

mod jvm;
mod operator;
mod receiver;
mod services;
mod time;
mod wire;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use jni_sys::{JNIEnv, jbyteArray, jclass, jint, jlong, jobject, jstring};
use partita::{Ambassador, Edition};

use jvm::{Attached, failure, jni};
use services::Outcome;

/// # Safety
/// The JVM calls it.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_partita_jni_Native_vocabulary(env: *mut JNIEnv, _: jclass) -> jstring {
    let names = format!("{}\n{}\0", services::NAMES.join(" "), receiver::NAMES.join(" "));
    // SAFETY: the text is ASCII, and ends in a zero.
    unsafe { jni!(env.NewStringUTF(names.as_ptr().cast())) }
}

/// # Safety
/// `buffer` is a direct buffer.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_partita_jni_Native_address(
    env: *mut JNIEnv,
    _: jclass,
    buffer: jobject,
) -> jlong {
    // SAFETY: by the caller's promise.
    unsafe { jni!(env.GetDirectBufferAddress(buffer)) as jlong }
}

#[unsafe(no_mangle)]
extern "system" fn Java_partita_jni_Native_create(_: *mut JNIEnv, _: jclass, year: jint) -> jlong {
    let edition = match year {
        1998 => Edition::Hla13,
        2000 => Edition::Ieee2000,
        2010 => Edition::Ieee2010,
        _ => Edition::Ieee2025,
    };
    Box::into_raw(Box::new(Ambassador::new(edition))) as jlong
}

/// # Safety
/// `ambassador` came from `create`, and is not used again.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_partita_jni_Native_destroy(_: *mut JNIEnv, _: jclass, ambassador: jlong) {
    // SAFETY: by the caller's promise.
    let ambassador = unsafe { Box::from_raw(ambassador as *mut Ambassador) };
    // The panic hook has shown a panic, and the JVM must not see it.
    _ = panic::catch_unwind(AssertUnwindSafe(|| drop(ambassador)));
}

/// Performs the request in the buffer, and leaves the result there, or returns it if it does not fit.
///
/// # Safety
/// `ambassador` came from `create`. This thread alone uses the `capacity` bytes at `address`, of which `length`
/// are the request.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_partita_jni_Peer_invoke(
    env: *mut JNIEnv,
    _: jobject,
    ambassador: jlong,
    address: jlong,
    length: jint,
    capacity: jint,
    attached: jobject,
) -> jbyteArray {
    thread_local!(static RESULT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

    // SAFETY: by the caller's promise.
    let (rti, request) = unsafe {
        (&*(ambassador as *const Ambassador), slice::from_raw_parts(address as *const u8, length as usize))
    };
    // SAFETY: by the caller's promise.
    let attached = unsafe { Attached::new(env, attached) };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| Outcome::of(rti, request, attached)));
    let outcome = outcome.unwrap_or_else(|_| Outcome {
        may_change_callbacks: true,
        result: Err(failure("Partita's native library panicked; its message is on standard error")),
    });
    RESULT.with_borrow_mut(|result| {
        result.clear();
        outcome.write(rti.edition(), result);
        // SAFETY: the request is no longer borrowed, and no function of the JNI is called while an exception is
        // pending, which is when allocating the array fails too.
        unsafe {
            if result.len() <= capacity as usize {
                ptr::copy_nonoverlapping(result.as_ptr(), address as *mut u8, result.len());
                return ptr::null_mut();
            }
            let size = result.len() as jint;
            let array =
                if jni!(env.ExceptionCheck()) { ptr::null_mut() } else { jni!(env.NewByteArray(size)) };
            if !array.is_null() {
                jni!(env.SetByteArrayRegion(array, 0, size, std::mem::take(result).as_ptr().cast()));
            }
            array
        }
    })
}
