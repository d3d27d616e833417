//! The background thread of a connection. No message passes through it while the program is calling: it
//! flushes the tail of a burst, takes in what cannot wait for the program, notices the server's end, and resumes
//! a broken line.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;
use rustix::event::{PollFd, PollFlags};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};

use super::pulse::Pulse;
use super::waiting::{FRAMES_IN_A_ROW, Guard};
use super::{Shared, resuming};
use crate::link::{channel, socket};

/// TCP has no doorbell for urgent frames, so the attendant reads whatever the program has left for this long.
const GRACE: Duration = Duration::from_millis(50);

/// Wakes the attendant.
pub(super) struct Alarm(OwnedFd);

impl Alarm {
    pub fn new() -> io::Result<Alarm> {
        let flags = TimerfdFlags::CLOEXEC | TimerfdFlags::NONBLOCK;
        Ok(Alarm(rustix::time::timerfd_create(TimerfdClockId::Monotonic, flags)?))
    }

    /// `delay` is under a second.
    pub fn set(&self, delay: Duration) {
        let it_value = Timespec { tv_sec: 0, tv_nsec: delay.subsec_nanos().max(1).into() };
        let once = Itimerspec { it_interval: Timespec::default(), it_value };
        // It fails only for a bad descriptor or time.
        let _ = rustix::time::timerfd_settime(&self.0, TimerfdTimerFlags::empty(), &once);
    }

    fn has_rung(&self) -> bool {
        rustix::io::read(&self.0, &mut [0; 8]).is_ok()
    }
}

/// Runs until the connection is closed or lost.
pub(super) fn attend(shared: &Shared, serial: u64) -> Option<()> {
    let mut state = shared.state.lock();
    let connection = state.connection(serial)?;
    let (alarm, is_tcp) = (connection.alarm.clone(), connection.is_tcp());
    // While the program has the socket to itself: until when, and how much it had read. It has it at first, as
    // it may have read more than it took in before this thread ran.
    let mut grace = is_tcp.then(|| (Instant::now() + GRACE, connection.reads));
    let mut pulse = Pulse::default();
    loop {
        if let Some(outage) = state.live(serial).ok()?.outage() {
            resuming::resume(&mut state, serial, &outage)?;
            continue;
        }
        let connection = state.live(serial).ok()?;
        let (socket, lifeline, datagrams) =
            (connection.socket(), connection.lifeline(), connection.datagram_socket());
        // What is absent repeats the descriptor before it.
        let mut descriptors = [
            alarm.0.as_fd(),
            lifeline.as_ref().map_or(alarm.0.as_fd(), AsFd::as_fd),
            socket.as_fd(),
            datagrams.as_ref().map_or(socket.as_fd(), AsFd::as_fd),
        ]
        .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN));
        let (watched, timeout) = match grace {
            Some((end, _)) => (2, Some(end.saturating_duration_since(Instant::now()))),
            None => (4, None),
        };
        connection.attendant_watches_socket = is_tcp && grace.is_none();
        MutexGuard::unlocked(&mut state, || socket::poll(&mut descriptors[..watched], timeout));
        let readable = descriptors[2..].iter().any(|descriptor| !descriptor.revents().is_empty());

        let connection = state.live(serial).ok()?;
        if alarm.has_rung() {
            connection.alarm_rang();
        }
        if !descriptors[1].revents().is_empty() {
            connection.check_lifeline();
        }
        if is_tcp {
            let (now, reads) = (Instant::now(), connection.reads);
            let program_has_read = !std::mem::take(&mut connection.attendant_watches_socket);
            grace = match grace {
                None => (readable || program_has_read).then_some((now + GRACE, reads)),
                Some((end, _)) if now < end => grace,
                Some((_, earlier)) if earlier != reads => Some((now + GRACE, reads)),
                Some(_) => take_in_everything(&mut state, serial).map(|()| None)?,
            };
        } else if readable {
            let end = channel::answer_doorbell(&socket).map(|offer| connection.note_lanes(offer));
            take_in_everything(&mut state, serial)?;
            if let Err(error) = end {
                state.connection(serial)?.lose(&error);
            }
        }
        pulse.answer_probe(&mut state);
        state.connection(serial)?.leave();
    }
}

fn take_in_everything(state: &mut Guard, serial: u64) -> Option<()> {
    loop {
        let connection = state.connection(serial)?;
        if !(0..FRAMES_IN_A_ROW).all(|_| connection.receive()) {
            return Some(());
        }
        connection.leave();
        MutexGuard::bump(state);
    }
}
