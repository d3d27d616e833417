//! Sees to it that the server has what a federate sent through a port, before its connection or its process ends.
//!
//! A burst may still be gathering, TLS has a thread of its own, and the kernel discards what it has not sent yet if
//! the socket is closed with bytes unread.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::Shared;
use super::waiting::{Deadline, Guard, wait_for};

/// How long it waits for a server that takes and gives nothing.
const PATIENCE: Duration = Duration::from_secs(5);
/// A signal handler may call `exit` on a thread that holds a lock.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// The ambassadors that have connected through a port.
static AMBASSADORS: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());
/// The process that last added to them.
static PROCESS: AtomicU32 = AtomicU32::new(0);

/// Unlike a handler for `atexit`, this runs after all of the program's own, which may still send.
#[used]
// SAFETY: the section holds pointers to functions of this type.
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = at_exit;

pub(super) fn watch_for_exit(shared: &Arc<Shared>) {
    let (mut ambassadors, new) = (AMBASSADORS.lock(), Arc::downgrade(shared));
    ambassadors.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&new));
    ambassadors.push(new);
    PROCESS.store(std::process::id(), Ordering::Relaxed);
}

extern "C" fn at_exit() {
    // In a forked child, the list may be locked for good.
    let _whole = crate::guest::Uncancellable::begin();
    let is_ours = PROCESS.load(Ordering::Relaxed) == std::process::id();
    let Some(ambassadors) = is_ours.then(|| AMBASSADORS.try_lock_for(LOCK_PATIENCE)).flatten() else {
        return;
    };
    for shared in ambassadors.iter().filter_map(Weak::upgrade) {
        if let Some(mut state) = shared.state.try_lock_for(LOCK_PATIENCE) {
            finish_sending(&mut state);
        }
    }
}

/// Waits until the server has handled all that was sent. Only a joined federate sends without waiting for that.
pub(super) fn finish_sending(state: &mut Guard) -> Option<()> {
    let serial = state.serial;
    let connection = state.live(serial).ok().filter(|it| it.is_tcp() && it.federate.is_joined())?;
    let echo = connection.ask_for_echo();
    // What a callback would use may be destroyed already.
    state.callbacks_disabled = true;
    loop {
        let before = state.live(serial).ok()?.progress();
        let deadline = &mut Deadline::After(PATIENCE);
        let is_over =
            wait_for(state, serial, deadline, |it, _| (it.has_echo(echo) || it.is_lost()).then_some(()));
        // An outage ends by itself, with the resume window.
        if is_over.is_some() || state.live(serial).is_ok_and(|it| it.progress() == before && !it.is_broken())
        {
            return is_over;
        }
    }
}
