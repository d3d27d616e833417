//! What a forked child gives up. It has none of the library's threads, and the connections are still its parent's:
//! if it wrote to one it would garble it, and if it held one open, the server would miss the parent's end.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::ptr;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, Weak};

use crate::server::InProcess;

pub(crate) trait Inherited: Send + Sync {
    /// Starts afresh, and leaks what it held.
    ///
    /// # Safety
    ///
    /// The process is a new child, with one thread.
    unsafe fn disown(&self);
}

struct Estate {
    holders: Vec<Weak<dyn Inherited>>,
    /// Each socket's identity, since its descriptor may have been closed and used again.
    sockets: BTreeMap<RawFd, Identity>,
}

type Identity = (libc::dev_t, libc::ino_t);

static ESTATE: Mutex<Estate> = Mutex::new(Estate { holders: Vec::new(), sockets: BTreeMap::new() });

thread_local! {
    /// The forking thread holds the lock throughout, so that the child finds the lists whole.
    static HELD: ManuallyDrop<Cell<Option<MutexGuard<'static, Estate>>>> =
        const { ManuallyDrop::new(Cell::new(None)) };
}

pub(crate) fn keep_from_children(holder: Weak<dyn Inherited>) {
    let holders = &mut estate().holders;
    if holders.len() == holders.capacity() {
        holders.retain(|holder| holder.strong_count() > 0);
        holders.reserve(holders.len());
    }
    holders.push(holder);
}

/// For a socket that only an [`Inherited`] will hold.
pub(crate) fn close_in_children(socket: impl AsFd) {
    let descriptor = socket.as_fd().as_raw_fd();
    estate().sockets.extend(identity(descriptor).map(|identity| (descriptor, identity)));
}

fn estate() -> MutexGuard<'static, Estate> {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| {
        // SAFETY: the library is never unloaded, so the handlers stay. It fails only for want of memory.
        unsafe { libc::pthread_atfork(Some(prepare), Some(in_parent), Some(in_child)) };
    });
    ESTATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn identity(descriptor: RawFd) -> Option<Identity> {
    let mut status = MaybeUninit::uninit();
    // SAFETY: `fstat` takes any number, and fills in the status if it succeeds.
    let status =
        unsafe { (libc::fstat(descriptor, status.as_mut_ptr()) == 0).then(|| status.assume_init()) }?;
    Some((status.st_dev, status.st_ino))
}

extern "C" fn prepare() {
    HELD.with(|held| held.set(Some(ESTATE.lock().unwrap_or_else(PoisonError::into_inner))));
}

extern "C" fn in_parent() {
    HELD.with(|held| drop(held.take()));
}

extern "C" fn in_child() {
    let Some(estate) = HELD.with(|held| held.take()) else { return };
    let _shield = crate::guest::Uncancellable::begin();
    // SAFETY: this is a new child, and whatever owned the sockets is leaked before they are closed.
    unsafe {
        estate.holders.iter().filter_map(Weak::upgrade).for_each(|holder| holder.disown());
        InProcess::disown();
        for (&descriptor, _) in estate.sockets.iter().filter(|&(&it, &known)| identity(it) == Some(known)) {
            libc::close(descriptor);
        }
    }
}

/// Replaces a lock and its value, whoever held it.
///
/// # Safety
///
/// As for [`Inherited::disown`]: the thread that held the lock, if any did, is not in this process.
pub(crate) unsafe fn replace<T>(lock: &parking_lot::Mutex<T>, value: T) {
    // SAFETY: all of a mutex is interior state, and no other thread is there to see it change.
    unsafe { ptr::from_ref(lock).cast_mut().write(parking_lot::Mutex::new(value)) }
}
