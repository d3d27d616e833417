//! Calls into the JVM.

use std::cell::OnceCell;
use std::ptr;
use std::time::Duration;

use jni_sys::{JNI_OK, JNI_VERSION_1_8, JNIEnv, JavaVM, JavaVMAttachArgs, jmethodID, jobject, jvalue};
use partita::{Error, ErrorKind, Result};

/// Calls a function of the JNI.
macro_rules! jni {
    ($env:ident.$function:ident($($argument:expr),*)) => {
        ((**$env).v1_4.$function)($env, $($argument),*)
    };
}
pub(crate) use jni;

/// A `partita.jni.Receiver`, which this keeps from the garbage collector.
pub struct Listener {
    vm: *mut JavaVM,
    object: jobject,
    deliver: jmethodID,
    /// There is no Java method below a callback, to which an exception could go.
    is_immediate: bool,
    /// The memory of the buffer that Java has.
    lent: (*mut u8, usize),
}

// SAFETY: the VM, a global reference and a method's ID are valid on every thread, and `lent` is only compared.
unsafe impl Send for Listener {}

impl Listener {
    /// # Safety
    /// `env` is this thread's, and `receiver` is a `partita.jni.Receiver`.
    pub unsafe fn new(env: *mut JNIEnv, receiver: jobject, is_immediate: bool) -> Result<Self> {
        // SAFETY: by the caller's promise. Each call is made only if the one before raised no exception.
        unsafe {
            let mut vm = ptr::null_mut();
            let class = jni!(env.GetObjectClass(receiver));
            let (name, signature) = (c"deliver", c"(Ljava/nio/ByteBuffer;IJ)V");
            let deliver = jni!(env.GetMethodID(class, name.as_ptr(), signature.as_ptr()));
            if deliver.is_null() || jni!(env.GetJavaVM(&mut vm)) != JNI_OK {
                return Err(failure("cannot reach the federate ambassador"));
            }
            let object = jni!(env.NewGlobalRef(receiver));
            if object.is_null() {
                return Err(failure("the JVM is out of memory"));
            }
            Ok(Self { vm, object, deliver, is_immediate, lent: (ptr::null_mut(), 0) })
        }
    }

    /// An exception is left pending for the Java method that evoked.
    #[inline]
    pub fn deliver(&mut self, batch: &mut Vec<u8>, count: usize, limit: Option<Duration>) -> Result<()> {
        let env = environment(self.vm)?;
        let memory = (batch.as_mut_ptr(), batch.capacity().min(i32::MAX as usize));
        let nanoseconds = limit.map_or(-1, |limit| limit.as_nanos().try_into().unwrap_or(i64::MAX));
        // SAFETY: `env` is this thread's, and the arguments are those of the method. Java touches the batch only
        // during the call, and only the part that has been written.
        unsafe {
            let mut moved = ptr::null_mut();
            if memory != self.lent {
                moved = jni!(env.NewDirectByteBuffer(memory.0.cast(), memory.1 as i64));
            }
            if memory == self.lent || !moved.is_null() {
                let arguments = [jvalue { l: moved }, jvalue { i: count as i32 }, jvalue { j: nanoseconds }];
                jni!(env.CallVoidMethodA(self.object, self.deliver, arguments.as_ptr()));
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
            self.lent = (ptr::null_mut(), 0);
            if self.is_immediate {
                jni!(env.ExceptionClear());
            }
        }
        Err(failure("the callback threw an exception"))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Ok(env) = environment(self.vm) {
            // SAFETY: `env` is this thread's, and the reference is this listener's own.
            unsafe { jni!(env.DeleteGlobalRef(self.object)) }
        }
    }
}

/// Detaches the callback thread from the JVM when it ends.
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

/// The callback thread attaches as a daemon, so that it does not keep the JVM alive.
#[inline]
fn environment(vm: *mut JavaVM) -> Result<*mut JNIEnv> {
    let mut env = ptr::null_mut();
    // SAFETY: the VM outlives every listener, and the name outlives the call.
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
