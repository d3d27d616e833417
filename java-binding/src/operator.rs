//! Calls `TimeArithmetic.operate`.

use std::ptr;

use jni_sys::{JNI_OK, JNIEnv, jvalue};
use partita::Result;

use crate::jvm::{Attached, Method, jni};

pub struct Operator(Method);

impl Operator {
    pub fn new(arithmetic: Attached) -> Result<Self> {
        Method::new(arithmetic, c"operate", c"(I[B[B)[B").map(Self)
    }

    /// `None` if the method returns null or throws.
    pub fn operate(&self, operation: i32, operands: [&[u8]; 2]) -> Option<Vec<u8>> {
        let env = self.0.environment().ok()?;
        // SAFETY: `env` is this thread's. A callback's exception may be pending on its way to the evoke, so it is
        // set aside meanwhile. The frame frees the references, which no return to Java would on a native thread.
        unsafe {
            let pending = jni!(env.ExceptionOccurred());
            jni!(env.ExceptionClear());
            let mut result = None;
            if jni!(env.PushLocalFrame(3)) == JNI_OK {
                result = self.call(env, operation, operands);
                jni!(env.ExceptionClear());
                jni!(env.PopLocalFrame(ptr::null_mut()));
            }
            jni!(env.ExceptionClear());
            if !pending.is_null() {
                jni!(env.Throw(pending));
                jni!(env.DeleteLocalRef(pending));
            }
            result
        }
    }

    /// # Safety
    /// `env` is this thread's, and no exception is pending. One may be afterwards.
    unsafe fn call(&self, env: *mut JNIEnv, operation: i32, operands: [&[u8]; 2]) -> Option<Vec<u8>> {
        let mut arguments = [jvalue { i: operation }; 3];
        // SAFETY: by the caller's promise. Each array is used within its length, and only if it could be made.
        unsafe {
            for (argument, operand) in arguments[1..].iter_mut().zip(operands) {
                let length = i32::try_from(operand.len()).ok()?;
                let array = jni!(env.NewByteArray(length));
                if array.is_null() {
                    return None;
                }
                jni!(env.SetByteArrayRegion(array, 0, length, operand.as_ptr().cast()));
                *argument = jvalue { l: array };
            }
            let array = jni!(env.CallObjectMethodA(self.0.object, self.0.id, arguments.as_ptr()));
            if jni!(env.ExceptionCheck()) || array.is_null() {
                return None;
            }
            let length = jni!(env.GetArrayLength(array));
            let mut result = vec![0_u8; length as usize];
            jni!(env.GetByteArrayRegion(array, 0, length, result.as_mut_ptr().cast()));
            Some(result)
        }
    }
}
