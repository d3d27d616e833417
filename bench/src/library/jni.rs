//! The native methods of `Role.java`, which is their only caller.

#![allow(non_snake_case)]

use std::ptr;

use jni_sys::{JNIEnv, jboolean, jclass, jdouble, jint, jlong, jobject, jstring};
use partita_workloads::Role;
use partita_workloads::order::{Event, Order};

use crate::bench_begin;

type Env = *mut JNIEnv;

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_bench_Role_begin(
    env: Env,
    _: jclass,
    directory: jstring,
    role: jint,
) -> *const Role {
    // SAFETY: `directory` is a string, whose characters are never released.
    unsafe { bench_begin(((**env).v1_1.GetStringUTFChars)(env, directory, ptr::null_mut()), role as u32) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_bench_Role_order(env: Env, _: jclass, role: &Role) -> jobject {
    // SAFETY: the order lasts as long as the process.
    unsafe {
        ((**env).v1_4.NewDirectByteBuffer)(env, role.order.as_ptr().cast(), size_of::<Order>() as jlong)
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_bench_Role_text(env: Env, _: jclass, role: &Role) -> jstring {
    // SAFETY: the text ends with a zero, and lasts until the next order.
    unsafe { ((**env).v1_1.NewStringUTF)(env, role.order.get().text) }
}

#[unsafe(no_mangle)]
extern "system" fn Java_bench_Role_next(_: Env, _: jclass, role: &Role) -> jboolean {
    role.next().is_some()
}

#[unsafe(no_mangle)]
extern "system" fn Java_bench_Role_hear(
    _: Env,
    _: jclass,
    role: &Role,
    event: jint,
    stamp: jlong,
    bytes: jlong,
    time: jdouble,
) -> jlong {
    let event = Event::from_repr(event as u32).expect("the driver has the same events");
    role.ear().hear(event, stamp as u64, bytes as u64, time) as jlong
}
