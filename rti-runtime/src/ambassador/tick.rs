//! HLA 1.3's way to evoke callbacks.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use partita_core::federate::Idleness;

use super::on_demand::variable;
use super::{Ambassador, seconds};
use crate::Result;

/// A flood of callbacks keeps the program no longer than this.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// How long a tick waits for the grant that has been asked for.
const GRANT_WAIT: Duration = Duration::from_micros(200);

/// Some RTIs' tick is Evoke Callback with a fixed wait, and their programs count on both.
static CHOSEN_WAIT: LazyLock<Option<Result<Duration>>> = LazyLock::new(|| {
    let text = variable("PARTITA_TICK_WAIT")?;
    let malformed =
        |_| error!(RtiInternalError, "PARTITA_TICK_WAIT is {text:?}, but must be a number of seconds");
    Some(text.parse().map(seconds).map_err(malformed))
});

impl Ambassador {
    /// Tick (HLA 1.3). Delivers the callbacks that are ready, for up to 0.1 s. True if more are.
    ///
    /// Programs wait by ticking in a loop, so a tick that finds nothing lets the server and other federates run.
    pub fn tick(&self) -> Result<bool> {
        if let Some(wait) = &*CHOSEN_WAIT {
            return self.evoke_callback(wait.clone()?);
        }
        let idleness = (self.shared.state.lock().connection.as_mut()).and_then(|connection| {
            (!connection.has_callback()).then(|| connection.federate.note_idle_tick())
        });
        match idleness {
            None => return self.evoke_multiple_callbacks(Duration::ZERO, LONGEST_TICK),
            Some(Idleness::Polling) => thread::yield_now(),
            Some(Idleness::Sending | Idleness::AwaitingGrant) => {}
        }
        let wait = if idleness == Some(Idleness::AwaitingGrant) { GRANT_WAIT } else { Duration::ZERO };
        Ok(self.evoke_callback(wait)? && self.evoke_multiple_callbacks(Duration::ZERO, LONGEST_TICK)?)
    }
}
