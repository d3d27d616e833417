//! Calls into the JVM.

use std::cell::OnceCell;
use std::ffi::CStr;
use std::ptr;
use std::time::Duration;

use jni_sys::{JNI_OK, JNI_VERSION_1_8, JNIEnv, JavaVM, JavaVMAttachArgs, jmethodID, jobject, jvalue};
use partita::{Error, ErrorKind, Result};

use crate::wire::malformed;

/// Calls a function of the JNI.
macro_rules! jni {
    ($env:ident.$function:ident($($argument:expr),*)) => {
        ((**$env).v1_4.$function)($env, $($argument),*)
    };
}
pub(crate) use jni;

/// The object that came with a request.
#[derive(Clone, Copy)]
pub struct Attached {
    env: *mut JNIEnv,
    object: jobject,
}

impl Attached {
    /// # Safety
    /// `env` is this thread's, `object` is null or a local reference, and the value is not kept past the native
    /// method's return.
    pub unsafe fn new(env: *mut JNIEnv, object: jobject) -> Self {
        Self { env, object }
    }
}

/// A method of one object, which this keeps from the garbage collector.
pub struct Method {
    vm: *mut JavaVM,
    pub object: jobject,
    pub id: jmethodID,
}

// SAFETY: the VM, a global reference and a method's ID are valid on every thread.
unsafe impl Send for Method {}
// SAFETY: as above.
unsafe impl Sync for Method {}

impl Method {
    pub fn new(Attached { env, object }: Attached, name: &CStr, signature: &CStr) -> Result<Self> {
        if object.is_null() {
            return Err(malformed());
        }
        // SAFETY: by the promise of `Attached`. Each call is made only if the one before raised no exception.
        unsafe {
            let mut vm = ptr::null_mut();
            let class = jni!(env.GetObjectClass(object));
            let id = jni!(env.GetMethodID(class, name.as_ptr(), signature.as_ptr()));
            if id.is_null() || jni!(env.GetJavaVM(&mut vm)) != JNI_OK {
                return Err(malformed());
            }
            let object = jni!(env.NewGlobalRef(object));
            if object.is_null() {
                return Err(failure("the JVM is out of memory"));
            }
            Ok(Self { vm, object, id })
        }
    }

    #[inline]
    pub fn environment(&self) -> Result<*mut JNIEnv> {
        environment(self.vm)
    }
}

impl Drop for Method {
    fn drop(&mut self) {
        if let Ok(env) = self.environment() {
            // SAFETY: `env` is this thread's, and the reference is this method's own.
            unsafe { jni!(env.DeleteGlobalRef(self.object)) }
        }
    }
}

/// A `partita.jni.Receiver`.
pub struct Listener {
    deliver: Method,
    /// The address and the size of the buffer that Java has.
    lent: (usize, usize),
}

impl Listener {
    pub fn new(receiver: Attached) -> Result<Self> {
        Ok(Self { deliver: Method::new(receiver, c"deliver", c"(Ljava/nio/ByteBuffer;IJZ)V")?, lent: (0, 0) })
    }

    /// An exception is left pending for the Java method that evoked, if one did.
    #[inline]
    pub fn deliver(
        &mut self,
        batch: &mut Vec<u8>,
        count: usize,
        limit: Option<Duration>,
        is_evoked: bool,
    ) -> Result<()> {
        let env = self.deliver.environment()?;
        let memory = (batch.as_ptr().addr(), batch.capacity().min(i32::MAX as usize));
        let nanoseconds = limit.map_or(-1, |limit| limit.as_nanos().try_into().unwrap_or(i64::MAX));
        // SAFETY: `env` is this thread's, and the arguments are those of the method. Java touches the batch only
        // during the call, and only the part that has been written.
        unsafe {
            let mut moved = ptr::null_mut();
            if memory != self.lent {
                moved = jni!(env.NewDirectByteBuffer(batch.as_mut_ptr().cast(), memory.1 as i64));
            }
            if memory == self.lent || !moved.is_null() {
                let arguments = [
                    jvalue { l: moved },
                    jvalue { i: count as i32 },
                    jvalue { j: nanoseconds },
                    jvalue { z: is_evoked },
                ];
                jni!(env.CallVoidMethodA(self.deliver.object, self.deliver.id, arguments.as_ptr()));
            }
            let has_thrown = jni!(env.ExceptionCheck());
            if !moved.is_null() {
                jni!(env.DeleteLocalRef(moved));
            }
            if !has_thrown {
                self.lent = memory;
                return Ok(());
            }
            // A stack overflow can come before Java has taken the buffer.
            self.lent = (0, 0);
            if !is_evoked {
                jni!(env.ExceptionClear());
            }
        }
        Err(failure("the callback threw an exception"))
    }
}

/// Detaches a thread from the JVM when it ends.
struct Attachment(*mut JavaVM);

impl Drop for Attachment {
    fn drop(&mut self) {
        let vm = self.0;
        // SAFETY: this thread attached itself, and has no Java frame left.
        unsafe { jni!(vm.DetachCurrentThread()) };
    }
}

thread_local! {
    static ATTACHMENT: OnceCell<Attachment> = const { OnceCell::new() };
}

/// A thread of Partita's attaches as a daemon, so that it does not keep the JVM alive.
#[inline]
fn environment(vm: *mut JavaVM) -> Result<*mut JNIEnv> {
    let mut env = ptr::null_mut();
    // SAFETY: the VM outlives every method, and the name outlives the call.
    unsafe {
        if jni!(vm.GetEnv(&mut env, JNI_VERSION_1_8)) != JNI_OK {
            let name = c"partita-callbacks".as_ptr().cast_mut();
            let mut arguments = JavaVMAttachArgs { version: JNI_VERSION_1_8, name, group: ptr::null_mut() };
            if jni!(vm.AttachCurrentThreadAsDaemon(&mut env, (&raw mut arguments).cast())) != JNI_OK {
                return Err(failure("the JVM takes no more threads"));
            }
            ATTACHMENT.with(|attachment| _ = attachment.get_or_init(|| Attachment(vm)));
        }
    }
    Ok(env.cast())
}

pub fn failure(message: &str) -> Error {
    Error::new(ErrorKind::RtiInternalError, message)
}
