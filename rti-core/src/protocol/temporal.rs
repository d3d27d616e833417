//! One federate's temporal state (8.1). The federate and the executive each keep a copy, and
//! change it with the same methods.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Call, Interval, Map, ObjectInstanceHandle, Result, Time, Timeline, ensure, error};

/// A lower limit on timestamps. It admits its own time unless it is open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Bound {
    pub time: Time,
    pub open: bool,
}

impl Bound {
    pub fn closed(time: Time) -> Self {
        Self { time, open: false }
    }

    #[inline]
    pub fn admits(&self, time: &Time) -> bool {
        if self.open { *time > self.time } else { *time >= self.time }
    }

    /// The first time that it admits. As GALT, that is also what a time advance request must stay below.
    pub fn earliest(&self) -> Time {
        self.time.successor().filter(|_| self.open).unwrap_or_else(|| self.time.clone())
    }

    /// The earliest that a federate at this bound can send. Only a lookahead that does not move
    /// the time keeps the bound open (8.1.4).
    #[inline]
    pub fn after(self, lookahead: &Interval) -> Self {
        match self.time.checked_add(lookahead) {
            Some(sum) if sum == self.time => self,
            Some(sum) => Self::closed(sum),
            None => Self { time: self.time.final_time(), open: true },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AdvanceKind {
    Time,
    TimeAvailable,
    NextMessage,
    NextMessageAvailable,
    FlushQueue,
}

impl AdvanceKind {
    /// Whether a grant says that every message at its time has been delivered.
    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::Time | Self::NextMessage)
    }

    /// Whether a message can cut the advance short.
    pub fn stops_at_messages(self) -> bool {
        !matches!(self, Self::Time | Self::TimeAvailable)
    }

    /// What a grant to `time` guarantees about later messages.
    pub fn guarantee(self, time: Time) -> Bound {
        Bound { time, open: self.is_exhaustive() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Advance {
    pub kind: AdvanceKind,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    #[default]
    Disabled,
    Pending,
    Enabled,
}

/// What a time-regulating federate has promised.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Promise {
    /// The lookahead that was asked for. After a reduction, the actual one is larger for a while.
    pub lookahead: Interval,
    /// Nothing earlier will be sent. It never falls.
    pub floor: Bound,
}

impl Promise {
    /// The promise that would hold after a grant with this guarantee.
    #[inline]
    pub fn at(&self, granted: Bound) -> Bound {
        let bound = granted.after(&self.lookahead);
        if bound >= self.floor { bound } else { self.floor.clone() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Temporal {
    pub time: Time,
    pub advance: Option<Advance>,
    pub regulation: Mode,
    /// Present unless regulation is disabled.
    pub promise: Option<Promise>,
    pub constraint: Mode,
    pub asynchronous_delivery: bool,
    /// What the last grant gave, if it ended a flush in HLA 4. It limits requests and timestamps, but
    /// is no promise to others, since the next grant may lower it. So only the federate keeps it.
    pub optimistic_time: Option<Time>,
    /// The last grant was exhaustive, which matters with zero lookahead.
    exhausted: bool,
}

impl Temporal {
    pub fn new(timeline: &Timeline) -> Self {
        Self {
            time: timeline.initial(),
            advance: None,
            regulation: Mode::Disabled,
            promise: None,
            constraint: Mode::Disabled,
            asynchronous_delivery: false,
            optimistic_time: None,
            exhausted: false,
        }
    }

    #[inline]
    pub fn is_regulating(&self) -> bool {
        self.regulation == Mode::Enabled
    }

    #[inline]
    pub fn is_constrained(&self) -> bool {
        self.constraint == Mode::Enabled
    }

    /// Whether receive-order messages can be delivered now (8.1.7).
    #[inline]
    pub fn takes_messages(&self) -> bool {
        !self.is_constrained() || self.asynchronous_delivery || self.advance.is_some()
    }

    #[inline]
    pub fn is_flushing(&self) -> bool {
        self.advance.as_ref().is_some_and(|advance| advance.kind == AdvanceKind::FlushQueue)
    }

    /// The earliest timestamp that may be sent now (8.1.6, table 3).
    #[inline]
    pub fn send_bound(&self) -> Option<Bound> {
        let promise = self.promise.as_ref()?;
        Some(match (&self.advance, &self.optimistic_time) {
            (Some(advance), _) => promise.at(advance.kind.guarantee(advance.time.clone())),
            (None, Some(optimistic)) => promise.at(Bound::closed(optimistic.clone())),
            (None, None) => promise.floor.clone(),
        })
    }

    #[inline]
    pub fn check_timestamp(&self, time: &Time) -> Result<()> {
        match self.send_bound() {
            Some(bound) if !bound.admits(time) => {
                let limit = if bound.open { "later than" } else { "at least" };
                let bound = bound.time;
                Err(error!(InvalidLogicalTime, "the timestamp is {time}, but it must be {limit} {bound}"))
            }
            _ => Ok(()),
        }
    }

    /// Whether a message with this timestamp can never be retracted any more.
    #[inline]
    pub fn has_passed(&self, time: &Time) -> bool {
        self.promise.as_ref().is_none_or(|promise| *time <= promise.floor.time)
    }

    /// Checks a call and applies it, if it changes the temporal state other than by an advance.
    pub fn apply(&mut self, timeline: &Timeline, call: &Call) -> Result<bool> {
        match call {
            Call::EnableTimeRegulation { lookahead } => {
                self.request_regulation(timeline.admit_lookahead(lookahead)?)
            }
            Call::EnableTimeRegulationAt { time, lookahead } => {
                timeline.admit(time)?;
                self.request_regulation(timeline.admit_lookahead(lookahead)?)
            }
            Call::DisableTimeRegulation {} => self.disable_regulation(),
            Call::EnableTimeConstrained {} => self.request_constraint(),
            Call::DisableTimeConstrained {} => self.disable_constraint(),
            Call::EnableAsynchronousDelivery {} => self.set_asynchronous_delivery(true),
            Call::DisableAsynchronousDelivery {} => self.set_asynchronous_delivery(false),
            Call::ModifyLookahead { lookahead } => {
                self.modify_lookahead(timeline.admit_lookahead(lookahead)?)
            }
            _ => return Ok(false),
        }
        .map(|()| true)
    }

    fn request_regulation(&mut self, lookahead: Interval) -> Result<()> {
        ensure!(!self.is_regulating(), TimeRegulationAlreadyEnabled, "the federate is time-regulating");
        self.require_no_regulation_pending()?;
        self.require_granted()?;
        let floor = Bound::closed(self.time.clone()).after(&lookahead);
        (self.regulation, self.promise) = (Mode::Pending, Some(Promise { lookahead, floor }));
        Ok(())
    }

    pub fn enable_regulation(&mut self, time: Time) {
        self.regulation = Mode::Enabled;
        self.exhausted = false;
        self.move_to(Bound::closed(time));
    }

    fn disable_regulation(&mut self) -> Result<()> {
        self.require_regulating()?;
        (self.regulation, self.promise) = (Mode::Disabled, None);
        Ok(())
    }

    fn request_constraint(&mut self) -> Result<()> {
        ensure!(!self.is_constrained(), TimeConstrainedAlreadyEnabled, "the federate is time-constrained");
        self.require_no_constraint_pending()?;
        self.require_granted()?;
        self.constraint = Mode::Pending;
        Ok(())
    }

    fn disable_constraint(&mut self) -> Result<()> {
        ensure!(self.is_constrained(), TimeConstrainedIsNotEnabled, "the federate is not time-constrained");
        self.constraint = Mode::Disabled;
        Ok(())
    }

    fn set_asynchronous_delivery(&mut self, enabled: bool) -> Result<()> {
        if enabled {
            ensure!(!self.asynchronous_delivery, AsynchronousDeliveryAlreadyEnabled, "it is enabled");
        } else {
            ensure!(self.asynchronous_delivery, AsynchronousDeliveryAlreadyDisabled, "it is disabled");
        }
        self.asynchronous_delivery = enabled;
        Ok(())
    }

    #[inline]
    pub fn request_advance(&mut self, kind: AdvanceKind, time: Time) -> Result<()> {
        self.require_granted()?;
        self.require_no_regulation_pending()?;
        self.require_no_constraint_pending()?;
        let now = &self.time;
        ensure!(time >= *now, LogicalTimeAlreadyPassed, "{time} was requested, but the federate is at {now}");
        if let Some(optimistic) = self.optimistic_time.as_ref().filter(|&optimistic| time < *optimistic) {
            return Err(error!(
                LogicalTimeAlreadyPassed,
                "{time} was requested, but the federate's optimistic time is {optimistic}"
            ));
        }
        (self.advance, self.optimistic_time) = (Some(Advance { kind, time }), None);
        Ok(())
    }

    #[inline]
    pub fn grant(&mut self, time: Time) {
        if let Some(advance) = self.advance.take() {
            self.move_to(advance.kind.guarantee(time));
        }
    }

    fn modify_lookahead(&mut self, lookahead: Interval) -> Result<()> {
        self.require_regulating()?;
        self.require_granted()?;
        if let Some(promise) = &mut self.promise {
            promise.lookahead = lookahead;
            promise.floor = promise.at(Bound { time: self.time.clone(), open: self.exhausted });
        }
        Ok(())
    }

    /// The actual lookahead, which falls to a reduced one only as time advances (8.19).
    pub fn lookahead(&self) -> Result<Interval> {
        let Promise { lookahead, floor } = self.require_regulating()?;
        let is_reducing = self.time.checked_add(lookahead).is_some_and(|sum| sum < floor.time);
        Ok(floor.time.since(&self.time).filter(|_| is_reducing).unwrap_or_else(|| lookahead.clone()))
    }

    pub fn require_regulating(&self) -> Result<&Promise> {
        let promise = self.promise.as_ref().filter(|_| self.is_regulating());
        promise.ok_or_else(|| error!(TimeRegulationIsNotEnabled, "the federate is not time-regulating"))
    }

    #[inline]
    fn move_to(&mut self, granted: Bound) {
        self.exhausted = granted.open || (self.exhausted && granted.time == self.time);
        self.time = granted.time.clone();
        if let Some(promise) = &mut self.promise {
            promise.floor = promise.at(granted);
        }
    }

    #[inline]
    fn require_granted(&self) -> Result<()> {
        match &self.advance {
            Some(Advance { time, .. }) => {
                Err(error!(InTimeAdvancingState, "an advance to {time} is pending"))
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn require_no_regulation_pending(&self) -> Result<()> {
        ensure!(
            self.regulation != Mode::Pending,
            RequestForTimeRegulationPending,
            "timeRegulationEnabled has not been delivered yet"
        );
        Ok(())
    }

    #[inline]
    fn require_no_constraint_pending(&self) -> Result<()> {
        ensure!(
            self.constraint != Mode::Pending,
            RequestForTimeConstrainedPending,
            "timeConstrainedEnabled has not been delivered yet"
        );
        Ok(())
    }
}

/// A federate's timestamped deletions. It knows each object instance until its own time reaches
/// the deletion's (6.14).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Deletions {
    /// By time and retraction serial number.
    due: BTreeMap<(Time, u64), ObjectInstanceHandle>,
    /// Each object instance's deletions. There is seldom more than one.
    by_object: Map<ObjectInstanceHandle, Vec<(Time, u64)>>,
    by_serial: Map<u64, Time>,
}

impl Deletions {
    pub fn add(&mut self, object: ObjectInstanceHandle, time: Time, serial: u64) {
        self.by_object.entry(object).or_default().push((time.clone(), serial));
        self.by_serial.insert(serial, time.clone());
        self.due.insert((time, serial), object);
    }

    #[inline]
    pub fn time_of(&self, object: ObjectInstanceHandle) -> Option<&Time> {
        self.by_object.get(&object)?.iter().map(|(time, _)| time).min()
    }

    pub fn contains(&self, serial: u64) -> bool {
        self.by_serial.contains_key(&serial)
    }

    /// Returns the object instance, if that message was a deletion.
    pub fn retract(&mut self, serial: u64) -> Option<ObjectInstanceHandle> {
        let time = self.by_serial.swap_remove(&serial)?;
        let object = self.due.remove(&(time, serial))?;
        let others = self.by_object.get_mut(&object)?;
        others.retain(|&(_, other)| other != serial);
        if others.is_empty() {
            self.by_object.swap_remove(&object);
        }
        Some(object)
    }

    pub fn forget(&mut self, object: ObjectInstanceHandle) {
        for (_, serial) in self.by_object.get(&object).cloned().unwrap_or_default() {
            self.retract(serial);
        }
    }

    /// All are due once the federate no longer has the time role that `keeps` them.
    #[inline]
    pub fn pop_due(&mut self, now: &Time, keeps: bool) -> Option<ObjectInstanceHandle> {
        let ((time, serial), _) = self.due.first_key_value()?;
        if time <= now || !keeps { self.retract(*serial) } else { None }
    }
}
