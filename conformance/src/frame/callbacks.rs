//! Waiting for callbacks, and for their absence.

use std::time::Instant;

use super::*;

/// The federate's next callback must match: `next!(a, TimeAdvanceGrant { time } if time == t => time)`.
/// The guard and the result are optional.
#[macro_export]
macro_rules! next {
    ($federate:expr, $pattern:pat $(if $guard:expr)? $(=> $result:expr)? $(,)?) => {
        $federate.next_matching(stringify!($pattern $(if $guard)?), |callback| match callback {
            $pattern $(if $guard)? => Some({ $($result)? }),
            _ => None,
        })
    };
}

/// Like [`next!`], but callbacks that do not match may come first. They stay queued.
#[macro_export]
macro_rules! eventually {
    ($federate:expr, $pattern:pat $(if $guard:expr)? $(=> $result:expr)? $(,)?) => {
        $federate.first_matching(stringify!($pattern $(if $guard)?), |callback| match callback {
            $pattern $(if $guard)? => Some({ $($result)? }),
            _ => None,
        })
    };
}

impl Federate {
    /// Waits for the next callback. Under `HLA_EVOKED`, no later one is evoked.
    #[track_caller]
    pub fn next_callback(&self) -> Callback<'static> {
        self.first_matching("a callback", Some)
    }

    /// Waits for the next `count` callbacks, quickly. Later ones may be evoked too, and stay queued.
    #[track_caller]
    pub fn next_callbacks(&self, count: usize) -> Vec<Callback<'static>> {
        while self.queue().len() < count {
            let (queued, deadline) = (self.queue().len(), self.deadline());
            while self.queue().len() == queued {
                assert!(Instant::now() < deadline, "{}: {queued} of {count} callbacks came", self.name());
                self.fetch(true);
            }
        }
        self.queue().drain(..count).collect()
    }

    #[track_caller]
    pub fn next_matching<T>(&self, pattern: &str, matches: impl Fn(Callback<'static>) -> Option<T>) -> T {
        let callback = self.first_matching(pattern, Some);
        match matches(callback.clone()) {
            Some(result) => result,
            None => panic!("{}: expected {pattern}, but got {callback:?}", self.name()),
        }
    }

    #[track_caller]
    pub fn first_matching<T>(&self, pattern: &str, matches: impl Fn(Callback<'static>) -> Option<T>) -> T {
        let deadline = self.deadline();
        let mut index = 0;
        loop {
            let callback = self.queue().get(index).cloned();
            match callback.map(&matches) {
                Some(Some(result)) => {
                    self.queue().remove(index);
                    return result;
                }
                Some(None) => index += 1,
                None if Instant::now() < deadline => self.fetch(false),
                None => panic!("{}: waited in vain for {pattern}; got {:?}", self.name(), self.queue()),
            }
        }
    }

    /// Takes every callback that the calls made so far, by any federate, have caused here.
    #[track_caller]
    pub fn drain(&self) -> Vec<Callback<'static>> {
        self.peers().iter().for_each(Federate::round_trip);
        self.flush_callbacks();
        self.queue().drain(..).collect()
    }

    /// Asserts that the calls made so far, by any federate, have caused no further callback here.
    #[track_caller]
    pub fn quiet(&self) {
        let callbacks = self.drain();
        assert!(callbacks.is_empty(), "{}: expected no callback, but got {callbacks:?}", self.name());
    }

    /// Takes the callbacks that have been invoked already, without evoking or waiting.
    pub fn invoked(&self) -> Vec<Callback<'static>> {
        self.poll();
        self.queue().drain(..).collect()
    }

    /// Has these requests performed within the next callback of that name. See [`Self::nested`].
    #[track_caller]
    pub fn within(&self, callback: &str, requests: impl Into<Vec<Request>>) {
        self.invoke(Request::Within { callback: callback.into(), requests: requests.into() })
    }

    /// Waits for the outcomes of the requests given to [`Self::within`]. The callback stays queued.
    #[track_caller]
    pub fn nested(&self) -> Vec<Outcome> {
        let deadline = self.deadline();
        loop {
            if let Some(outcomes) = self.take_nested() {
                return outcomes;
            }
            assert!(Instant::now() < deadline, "{}: the callback to call from did not come", self.name());
            self.fetch(false);
        }
    }
}

/// Sorts a callback's sets, whose order differs from one API to another.
pub(super) fn sort_sets(callback: &mut Callback) {
    match callback {
        AttributesInScope { attributes, .. }
        | AttributesOutOfScope { attributes, .. }
        | ProvideAttributeValueUpdate { attributes, .. }
        | TurnUpdatesOnForObjectInstance { attributes, .. }
        | TurnUpdatesOffForObjectInstance { attributes, .. }
        | ConfirmAttributeTransportationTypeChange { attributes, .. }
        | RequestAttributeOwnershipAssumption { attributes, .. }
        | RequestDivestitureConfirmation { attributes, .. }
        | AttributeOwnershipAcquisitionNotification { attributes, .. }
        | AttributeOwnershipUnavailable { attributes, .. }
        | RequestAttributeOwnershipRelease { attributes, .. }
        | ConfirmAttributeOwnershipAcquisitionCancellation { attributes, .. }
        | InformAttributeOwnership { attributes, .. }
        | AttributeIsNotOwned { attributes, .. }
        | AttributeIsOwnedByRti { attributes, .. } => attributes.to_mut().sort(),
        MultipleObjectInstanceNameReservationSucceeded { names }
        | MultipleObjectInstanceNameReservationFailed { names } => names.to_mut().sort(),
        FederationSynchronized { failed, .. } => failed.to_mut().sort(),
        _ => {}
    }
}
