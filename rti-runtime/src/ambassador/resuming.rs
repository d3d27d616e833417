//! How the attendant resumes a line whose connection has broken.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use parking_lot::MutexGuard;

use super::connection::Outage;
use super::waiting::Guard;

const ATTEMPT: Duration = Duration::from_secs(4);
const PAUSE: Duration = Duration::from_millis(100);
/// A server that is dying may still accept a connection, and a proxy accepts them for one that is dead. So this
/// many hang-ups in a row count as a refusal.
const HANG_UPS: u32 = 5;

/// Returns once the line is whole again, or with `None` once the connection is lost or closed.
pub(super) fn resume(state: &mut Guard, serial: u64, outage: &Outage) -> Option<()> {
    let Outage { route, since, cause, received } = outage;
    let (window, mut hang_ups) = (route.terms.resume_window, 0);
    let failure = loop {
        let next = Instant::now() + PAUSE;
        let attempt = MutexGuard::unlocked(state, || route.resume(*received, Instant::now() + ATTEMPT));
        let connection = state.live(serial).ok()?;
        let Err(error) = attempt.and_then(|resumed| connection.resume(resumed)) else { return Some(()) };
        hang_ups = if is_hang_up(&error) { hang_ups + 1 } else { 0 };
        if hang_ups == HANG_UPS || is_refusal(&error) {
            break format!("{cause}, and cannot be resumed: {}", crate::connect::describe(&error));
        }
        if since.elapsed() >= window {
            break format!(
                "{cause}, and was not resumed within the window of {} s: {error}",
                window.as_secs()
            );
        }
        let followers = connection.followers.clone();
        while state.live(serial).is_ok() && !followers.wait_until(state, next).timed_out() {}
        state.live(serial).ok()?;
    };
    state.connection(serial)?.lose(&io::Error::other(failure));
    None
}

fn is_hang_up(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe)
}

/// Nothing listens there, or what does has said no.
fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::InvalidData | ErrorKind::Other)
}
