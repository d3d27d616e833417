//! Answers the executive's probes. A stall is found by comparing two of them, so callbacks read no clock.

use std::time::Instant;

use partita_core::protocol::inspection::{Stall, StallCause};

use super::State;

/// How far callbacks had got when a probe first found them stalled there, and when that was.
#[derive(Default)]
pub(super) struct Pulse(Option<((u64, usize), Instant)>);

impl Pulse {
    pub fn answer_probe(&mut self, state: &mut State) {
        let Some(connection) = state.connection.as_mut().filter(|it| it.federate.is_probed()) else { return };
        let cause = match (state.delivering, connection.federate.has_callback()) {
            (Some(_), _) => Some(StallCause::WithinCallback),
            (None, true) if state.callbacks_disabled => Some(StallCause::CallbacksDisabled),
            (None, true) => Some(StallCause::NotEvoking),
            (None, false) => None,
        };
        let progress = (connection.delivered, connection.federate.held_messages());
        let earlier = self.0.filter(|&(earlier, _)| earlier == progress);
        self.0 = cause.map(|_| earlier.unwrap_or_else(|| (progress, Instant::now())));
        let stall =
            |(cause, (_, since)): (_, (_, Instant))| Stall { cause, seconds: since.elapsed().as_secs_f64() };
        connection.federate.answer_probe(cause.zip(self.0).map(stall));
    }
}
