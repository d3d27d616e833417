//! Delivers callbacks: one at a time, with no lock held.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};
use std::{mem, thread};

use parking_lot::MutexGuard;
use partita_core::federate::Delivery;
use partita_core::protocol::Reply;

use super::waiting::{Cutoff, Deadline, FRAMES_IN_A_ROW, Guard, wait_for};
use super::{Ambassador, await_link};
use crate::{Callback, Result, guest};

/// Which thread runs callbacks. The numbers are those of the standard's APIs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum CallbackModel {
    /// `HLA_IMMEDIATE`: a thread of the ambassador's own, as soon as each is ready.
    Immediate,
    /// `HLA_EVOKED`: the thread that calls [`Ambassador::evoke_callback`] or
    /// [`Ambassador::evoke_multiple_callbacks`].
    Evoked,
}

/// Receives a federate's callbacks, one at a time. A closure is one.
pub trait FederateAmbassador: Send + 'static {
    /// It may invoke services on `rti`, except connecting, disconnecting, joining, resigning and evoking.
    ///
    /// The evoke that ran it reports an error as `RTIinternalError`; the callback thread ignores one. Either way
    /// the callback counts as delivered, and the ambassador stays usable.
    fn callback(&mut self, rti: &Ambassador, callback: &Callback<'_>) -> Result<()>;
}

impl<F> FederateAmbassador for F
where
    F: FnMut(&Ambassador, &Callback<'_>) -> Result<()> + Send + 'static,
{
    fn callback(&mut self, rti: &Ambassador, callback: &Callback<'_>) -> Result<()> {
        self(rti, callback)
    }
}

/// The duration for a number of seconds that a program gave to evoke. Negative numbers and NaN count as zero.
/// It looks at the bits, and so raises no floating-point fault.
pub fn seconds(seconds: f64) -> Duration {
    if seconds.to_bits() > f64::INFINITY.to_bits() {
        return Duration::ZERO;
    }
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// The handler and the callback in hand. The thread that has it may run a callback.
pub(super) struct Courier {
    handler: Box<dyn FederateAmbassador>,
    delivery: Delivery,
}

impl Courier {
    pub fn new(handler: Box<dyn FederateAmbassador>) -> Box<Courier> {
        Box::new(Courier { handler, delivery: Delivery::default() })
    }

    pub fn traced(self: Box<Self>) -> Box<Courier> {
        Courier::new(Box::new(super::trace::Traced(self.handler)))
    }
}

impl Ambassador {
    /// Evoke Callback (10.41). Delivers one callback, waiting up to `minimum` for it. True if more are ready.
    ///
    /// Under [`CallbackModel::Immediate`], or when not connected, it only waits.
    pub fn evoke_callback(&self, minimum: Duration) -> Result<bool> {
        self.evoke(minimum, None)
    }

    /// Evoke Multiple Callbacks (10.42). Delivers callbacks for `minimum`, and then those that are ready until
    /// `maximum` has passed. True if more are ready.
    pub fn evoke_multiple_callbacks(&self, minimum: Duration, maximum: Duration) -> Result<bool> {
        self.evoke(minimum, Some(maximum))
    }

    /// Delivers the callbacks that have arrived, and waits for one that another thread is in. With `asks_server`, that
    /// includes all that the server has issued by now. It is no HLA service: a gateway keeps order with it.
    pub fn evoke_earlier_callbacks(&self, asks_server: bool) -> Result<()> {
        let mut state = self.shared.state.lock();
        state.refuse_within_callback("evoke")?;
        let serial = state.serial;
        if asks_server {
            let echo = state.live(serial)?.ask_for_echo();
            await_link(&mut state, serial, |connection| connection.has_echo(echo).then_some(()))?;
        }
        let connection = state.live(serial)?;
        connection.has_more_frames_than(FRAMES_IN_A_ROW);
        connection.leave();
        // A flood must not keep it for ever.
        let in_hand = u64::from(connection.courier.is_none());
        let last = connection.delivered + in_hand + connection.federate.queued_frames() as u64;
        while !state.callbacks_disabled
            && let Some(connection) = state.connection(serial).filter(|it| it.delivered < last)
        {
            match (&connection.courier, connection.model) {
                (Some(_), _) if !connection.federate.has_callback() => break,
                (Some(_), CallbackModel::Evoked) => {
                    MutexGuard::unlocked(&mut state, || self.evocation(Duration::ZERO, None).run())?;
                }
                _ => MutexGuard::unlocked(&mut state, thread::yield_now),
            }
        }
        Ok(())
    }

    #[inline]
    fn evoke(&self, minimum: Duration, maximum: Option<Duration>) -> Result<bool> {
        let mut evocation = self.evocation(minimum, maximum);
        let result = evocation.run();
        if evocation.is_reported || self.is_traced() {
            drop(evocation);
            let title = if maximum.is_some() { "EvokeMultipleCallbacks" } else { "EvokeCallback" };
            let seconds: Vec<f64> = [minimum].iter().chain(&maximum).map(Duration::as_secs_f64).collect();
            self.report(title, &seconds, result.clone().map(Reply::from));
        }
        result
    }

    /// Traces, and has the MOM report, one of the services that never reach the federate.
    #[cold]
    fn report(&self, title: &str, seconds: &[f64], result: Result<Reply>) {
        if self.is_traced() {
            let arguments = Vec::from_iter(seconds.iter().map(f64::to_string)).join(", ");
            let returned = |reply: &Reply| Some(bool::try_from(reply.clone()).ok()?.to_string());
            self.trace_service(title, &arguments, result.as_ref().map(returned));
        }
        if let Some(connection) = &mut self.shared.state.lock().connection {
            connection.federate.report_service(title, seconds, result.as_ref());
            connection.leave();
        }
    }

    /// With no `maximum`, it delivers one callback at most.
    #[inline]
    fn evocation(&self, minimum: Duration, maximum: Option<Duration>) -> Evocation<'_> {
        let mut wait = Deadline::After(minimum);
        let end = maximum.map(|maximum| {
            let now = Instant::now();
            wait.resolve(now);
            Cutoff::after(now, maximum.max(minimum))
        });
        Evocation {
            rti: self,
            stage: Stage::New(minimum),
            wait,
            end,
            courier: None,
            more: false,
            is_reported: false,
        }
    }

    /// Enable Callbacks (10.43).
    pub fn enable_callbacks(&self) -> Result<()> {
        let result = self.set_callbacks_disabled(false);
        self.report("EnableCallbacks", &[], result.clone().map(Reply::from));
        result
    }

    /// Disable Callbacks (10.44). Callbacks are kept until they are enabled again. One that is running ends as
    /// usual. The next connection starts with callbacks enabled.
    pub fn disable_callbacks(&self) -> Result<()> {
        let result = self.set_callbacks_disabled(true);
        self.report("DisableCallbacks", &[], result.clone().map(Reply::from));
        result
    }

    fn set_callbacks_disabled(&self, disabled: bool) -> Result<()> {
        let mut state = self.shared.state.lock();
        self.require_membership(&state)?;
        if let Some(connection) = &mut state.connection {
            connection.federate.check_not_saving()?;
            connection.announce();
        }
        state.callbacks_disabled = disabled;
        Ok(())
    }

    /// The callback thread.
    pub(super) fn deliver_until_closed(&self, serial: u64) {
        let (stage, wait) = (Stage::Running(serial), Deadline::Never);
        let deliver = || {
            Evocation {
                rti: self,
                stage,
                wait,
                end: Some(None),
                courier: None,
                more: false,
                is_reported: false,
            }
            .run()
        };
        // There is no caller to hand a failure to, and the panic hook has shown a panic.
        while !matches!(panic::catch_unwind(AssertUnwindSafe(deliver)), Ok(Ok(_))) {}
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// With the minimum time.
    New(Duration),
    /// With the connection's serial number.
    Running(u64),
    Over,
}

/// One evoke. The thread is within each callback that it takes until it advances or drops this, so a callback
/// that fails or panics leaves the ambassador usable.
struct Evocation<'a> {
    rti: &'a Ambassador,
    stage: Stage,
    /// Until when it waits for callbacks.
    wait: Deadline,
    /// Until when it goes on after a callback: `None` for not at all, `Some(None)` for ever.
    end: Option<Option<Cutoff>>,
    courier: Option<Box<Courier>>,
    /// Once it is over, whether more callbacks were ready.
    more: bool,
    is_reported: bool,
}

impl Evocation<'_> {
    fn run(&mut self) -> Result<bool> {
        loop {
            self.advance()?;
            let Some(Courier { handler, delivery }) = self.courier.as_deref_mut() else {
                return Ok(self.more);
            };
            if let Err(failure) = handler.callback(self.rti, &delivery.callback()) {
                return Err(self.rti.failure_of(&delivery.callback(), &failure));
            }
        }
    }

    /// Ends the callback in hand, and takes the next one if there is to be one.
    fn advance(&mut self) -> Result<()> {
        let goes_on =
            self.courier.is_none() || self.end.is_some_and(|end| end.is_none_or(|end| end.is_ahead()));
        let mut state = self.rti.shared.state.lock();
        let serial = match mem::replace(&mut self.stage, Stage::Over) {
            Stage::Over => return Ok(()),
            Stage::Running(serial) => serial,
            Stage::New(minimum) => {
                self.is_reported = state.connection.as_ref().is_some_and(|it| it.federate.is_reported());
                state.refuse_within_callback("evoke")?;
                self.rti.require_membership(&state)?;
                if state
                    .connection
                    .as_ref()
                    .is_none_or(|connection| connection.model != CallbackModel::Evoked)
                {
                    // It has no effect. Programs pace their loops with it, so it takes its time all the same.
                    drop(state);
                    thread::sleep(minimum);
                    return Ok(());
                }
                state.serial
            }
        };
        self.end_callback(&mut state, serial);
        if goes_on {
            self.courier = wait_for(&mut state, serial, &mut self.wait, |connection, enabled| {
                let courier = connection.courier.as_mut().filter(|_| enabled)?;
                connection.federate.next_callback(&mut courier.delivery).then(|| connection.courier.take())?
            });
        }
        if self.courier.is_some() {
            state.delivering = Some(guest::this_thread());
            self.stage = Stage::Running(serial);
        } else if !goes_on {
            let enabled = !state.callbacks_disabled;
            if let Some(connection) = state.connection(serial) {
                self.more = enabled && connection.has_callback();
                connection.leave();
            }
        }
        Ok(())
    }

    #[inline]
    fn end_callback(&mut self, state: &mut Guard, serial: u64) {
        let Some(courier) = self.courier.take() else { return };
        if let Some(connection) = state.connection(serial) {
            connection.courier = Some(courier);
            connection.delivered += 1;
            connection.offer_callbacks();
        } else {
            MutexGuard::unlocked(state, || drop(courier));
            self.rti.shared.callback_ended.notify_all();
        }
        state.delivering = None;
    }
}

impl Drop for Evocation<'_> {
    #[inline]
    fn drop(&mut self) {
        if let (Stage::Running(serial), true) = (self.stage, self.courier.is_some()) {
            self.end_callback(&mut self.rti.shared.state.lock(), serial);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_seconds_is_a_duration() {
        assert_eq!(seconds(0.25), Duration::from_millis(250));
        assert_eq!([-1.0, -0.0, f64::NAN, -f64::NAN, f64::NEG_INFINITY].map(seconds), [Duration::ZERO; 5]);
        assert_eq!([f64::MAX, f64::INFINITY].map(seconds), [Duration::MAX; 2]);
    }
}
