//! How threads wait. One of them, the one that holds the [`Lookout`](super::lookout::Lookout), watches the
//! link; any others sleep until it, or a call, has news.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use rustix::time::{ClockId, clock_getres, clock_gettime};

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

/// A moment that is checked after every callback. While it is far, the kernel's coarse clock will do, which costs a
/// fifth of the precise one.
#[derive(Clone, Copy)]
pub(super) struct Cutoff {
    at: Instant,
    /// By the coarse clock.
    far_until: Duration,
}

impl Cutoff {
    /// `None` if that is too far to say.
    #[inline]
    pub fn after(now: Instant, span: Duration) -> Option<Cutoff> {
        static TICK: LazyLock<Duration> =
            LazyLock::new(|| clock_getres(ClockId::MonotonicCoarse).try_into().unwrap_or(Duration::MAX));
        let far_until =
            span.checked_sub(*TICK).map_or(Duration::ZERO, |far| far.saturating_add(coarse_now()));
        Some(Cutoff { at: now.checked_add(span)?, far_until })
    }

    #[inline]
    pub fn is_ahead(self) -> bool {
        (!self.far_until.is_zero() && coarse_now() < self.far_until) || Instant::now() < self.at
    }
}

/// Behind the precise clock by a tick at most.
#[inline]
fn coarse_now() -> Duration {
    clock_gettime(ClockId::MonotonicCoarse).try_into().unwrap_or_default()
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
