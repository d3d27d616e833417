//! Time management in ticks, so that one scenario serves both standard time types.

use super::*;

/// A tick of `HLAfloat64Time`: a fraction, and exact in binary.
const FLOAT_TICK: f64 = 0.25;

/// One of the five services that request an advance.
pub type Advance = fn(Time) -> Request;

pub const TAR: Advance = |time| request().time_advance_request(time);
pub const TARA: Advance = |time| request().time_advance_request_available(time);
pub const NMR: Advance = |time| request().next_message_request(time);
pub const NMRA: Advance = |time| request().next_message_request_available(time);
pub const FQR: Advance = |time| request().flush_queue_request(time);

/// A regulating federate with a lookahead of one tick, and a constrained one that hears its signals.
#[track_caller]
pub fn sender_and_receiver(stage: &Stage) -> [Federate; 2] {
    let [a, b] = stage.federates();
    a.regulate(1);
    b.constrain();
    [a, b]
}

impl Federate {
    #[track_caller]
    pub fn uses_floats(&self) -> bool {
        self.time_implementation() == Timeline::FLOAT
    }

    #[track_caller]
    pub fn time(&self, ticks: i64) -> Time {
        if self.uses_floats() { (ticks as f64 * FLOAT_TICK).into() } else { ticks.into() }
    }

    #[track_caller]
    pub fn interval(&self, ticks: i64) -> Interval {
        if self.uses_floats() { (ticks as f64 * FLOAT_TICK).into() } else { ticks.into() }
    }

    #[track_caller]
    pub fn final_time(&self) -> Time {
        if self.uses_floats() { f64::MAX.into() } else { i64::MAX.into() }
    }

    /// Publishes `Signal` and becomes time-regulating. Returns the time that it was given.
    #[track_caller]
    pub fn regulate(&self, lookahead: i64) -> Time {
        self.publish_interaction_class(self.interaction("Signal"));
        self.enable_time_regulation(self.interval(lookahead));
        let time = next!(self, TimeRegulationEnabled { time } => time);
        self.settle();
        time
    }

    /// Subscribes to `Signal` and becomes time-constrained.
    #[track_caller]
    pub fn constrain(&self) {
        self.listen(self.interaction("Signal"));
        self.enable_time_constrained();
        next!(self, TimeConstrainedEnabled { .. });
        self.settle();
    }

    #[track_caller]
    pub fn ask(&self, advance: Advance, ticks: i64) {
        self.invoke::<()>(advance(self.time(ticks)));
    }

    /// The next callback is a grant to this time.
    #[track_caller]
    pub fn granted(&self, ticks: i64) {
        let time = next!(self, TimeAdvanceGrant { time } => time);
        assert_eq!(time, self.time(ticks), "{}: the granted time", self.name());
    }

    /// The next callback is the grant that ends a flush.
    #[track_caller]
    pub fn flushed(&self, ticks: i64, optimistic_ticks: i64) {
        if self.edition() != Edition::Ieee2025 {
            return self.granted(ticks);
        }
        let times = next!(self, FlushQueueGrant { time, optimistic_time } => (time, optimistic_time));
        assert_eq!(times, (self.time(ticks), self.time(optimistic_ticks)), "{}: a flush grant", self.name());
    }

    /// Advances with nothing delivered on the way.
    #[track_caller]
    pub fn advance(&self, ticks: i64) {
        self.ask(TAR, ticks);
        self.granted(ticks);
        self.settle();
    }

    /// Sends a `Signal` in timestamp order.
    #[track_caller]
    pub fn signal(&self, ticks: i64) -> MessageRetractionHandle {
        let signal = self.interaction("Signal");
        let retraction = self.send_interaction(signal, self.payload(signal), "", self.time(ticks));
        retraction.expect("a message in timestamp order has a retraction handle")
    }

    #[track_caller]
    pub fn cannot_signal(&self, ticks: i64) {
        let (signal, time) = (self.interaction("Signal"), self.time(ticks));
        self.fails(InvalidLogicalTime).send_interaction(signal, NO_VALUES, "", time);
    }

    /// The next callbacks are signals in timestamp order, with these times.
    #[track_caller]
    pub fn hears(&self, ticks: impl IntoIterator<Item = i64>) {
        for ticks in ticks {
            let Receipt { time, received_order, .. } = self.receives(self.interaction("Signal"));
            let expected = (Some(self.time(ticks)), OrderType::TimeStamp);
            assert_eq!((time, received_order), expected, "{}: a signal", self.name());
        }
    }

    /// Asserts that no grant has come. Messages that are safe may have, and stay queued.
    #[track_caller]
    pub fn waits(&self) {
        let callbacks = self.drain();
        let grant = callbacks.iter().find(|callback| matches!(callback, TimeAdvanceGrant { .. }));
        assert!(grant.is_none(), "{}: {grant:?} came too early", self.name());
        self.queue().extend(callbacks);
    }
}
