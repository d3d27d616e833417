//! How threads wait. One of them, the one that holds the [`Lookout`](super::lookout::Lookout), watches the
//! link; any others sleep until it, or a call, has news.

use std::time::{Duration, Instant};

use parking_lot::MutexGuard;

use super::State;
use super::connection::Connection;

pub(super) type Guard<'a> = MutexGuard<'a, State>;

/// A flood of frames that do not end a wait must not outlast its deadline, nor keep other threads out.
pub(super) const FRAMES_IN_A_ROW: usize = 1024;

/// The clock is read only if there turns out to be something to wait for.
#[derive(Clone, Copy)]
pub(super) enum Deadline {
    Never,
    After(Duration),
    At(Instant),
}

impl Deadline {
    pub fn resolve(&mut self, now: Instant) -> Option<Instant> {
        if let Deadline::After(span) = *self {
            *self = now.checked_add(span).map_or(Deadline::Never, Deadline::At);
        }
        if let Deadline::At(instant) = *self { Some(instant) } else { None }
    }
}

/// Takes in frames, no more than needed, until `ready` gives a value. It is also told whether callbacks are
/// enabled. `None` at the deadline, or if the connection has been closed.
#[inline]
pub(super) fn wait_for<T>(
    state: &mut Guard,
    serial: u64,
    deadline: &mut Deadline,
    mut ready: impl FnMut(&mut Connection, bool) -> Option<T>,
) -> Option<T> {
    loop {
        let callbacks_enabled = !state.callbacks_disabled;
        let connection = state.connection(serial)?;
        let mut frames = 0;
        while frames < FRAMES_IN_A_ROW {
            if let Some(value) = ready(connection, callbacks_enabled) {
                connection.leave();
                return Some(value);
            }
            if !connection.receive() && !connection.flush_for_wait() {
                break;
            }
            frames += 1;
        }
        if !pause(state, serial, deadline, frames == FRAMES_IN_A_ROW) {
            return None;
        }
    }
}

/// Lets go of the lock until there may be news. False if the deadline has passed.
fn pause(state: &mut Guard, serial: u64, deadline: &mut Deadline, is_busy: bool) -> bool {
    let Some(connection) = state.connection(serial) else { return false };
    let now = Instant::now();
    let deadline = deadline.resolve(now);
    if deadline.is_some_and(|deadline| now >= deadline) {
        connection.leave();
        return false;
    }
    connection.spread_news();
    if is_busy {
        connection.leave();
        MutexGuard::bump(state);
    } else if let Some((mut lookout, interest)) = connection.take_lookout() {
        MutexGuard::unlocked(state, || lookout.wait(interest, now, deadline));
        if let Some(connection) = state.connection(serial) {
            connection.return_lookout(lookout);
        }
    } else {
        let followers = connection.followers.clone();
        match deadline {
            Some(deadline) => drop(followers.wait_until(state, deadline)),
            None => followers.wait(state),
        }
    }
    true
}
