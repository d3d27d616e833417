//! Threads that the host program does not notice, and care for the host's own.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::thread::{self, JoinHandle};
use std::{io, ptr};

/// Starts a thread that receives none of the signals sent to the process, which the host expects on its own.
pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    let (mut blocked, mut previous) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `sigfillset` initialises the set before the other calls use it.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        // A fault that is blocked ends the process without running the host's handler.
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), previous.as_mut_ptr());
    }
    let thread = thread::Builder::new().name(name.to_owned()).spawn(work);
    // SAFETY: `previous` was filled in above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, previous.as_ptr(), ptr::null_mut()) };
    thread
}

/// A number that no other running thread has. Unlike a `ThreadId`, it leaves no destructor on a host's thread.
#[inline]
pub(crate) fn this_thread() -> usize {
    thread_local!(static PLACE: u8 = const { 0 });
    PLACE.with(|place| ptr::from_ref(place).addr())
}

/// Writes to what may be a pipe, without the signal that would end the host if nobody reads that.
pub(crate) fn without_sigpipe(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let _whole = Uncancellable::begin();
    let (mut sigpipe, mut previous) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `sigemptyset` initialises the set before the other calls use it.
    unsafe {
        libc::sigemptyset(sigpipe.as_mut_ptr());
        libc::sigaddset(sigpipe.as_mut_ptr(), libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, sigpipe.as_ptr(), previous.as_mut_ptr());
    }
    let written = write();
    // SAFETY: both sets were filled in above.
    unsafe {
        if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            libc::sigtimedwait(sigpipe.as_ptr(), ptr::null_mut(), &libc::timespec { tv_sec: 0, tv_nsec: 0 });
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, previous.as_ptr(), ptr::null_mut());
    }
    written
}

/// While it lives, `pthread_cancel` waits. Cancellation unwinds the stack, and Rust's frames would abort at that.
pub struct Uncancellable(c_int);

unsafe extern "C" {
    fn pthread_setcancelstate(state: c_int, previous: *mut c_int) -> c_int;
}

impl Uncancellable {
    #[inline]
    pub fn begin() -> Self {
        const PTHREAD_CANCEL_DISABLE: c_int = 1;
        let mut previous = 0;
        // SAFETY: it changes only this thread's state.
        unsafe { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &mut previous) };
        Self(previous)
    }
}

impl Drop for Uncancellable {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: as above. A deferred cancellation is not acted on here.
        unsafe { pthread_setcancelstate(self.0, &mut 0) };
    }
}
