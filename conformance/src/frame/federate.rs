//! A federate, as a scenario sees it: the runner's end of the conversation with a driver.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use super::callbacks::sort_sets;
use super::older::with_integer_times;
use super::stage::Cast;
use super::*;
use crate::protocol::Event;
use crate::site::Seat;

/// How long one wait for callbacks lasts before the deadline is looked at again.
const SLICE: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Federate(Rc<State>);

struct State {
    name: String,
    edition: Edition,
    patience: Duration,
    cast: Weak<Cast>,
    seat: RefCell<Seat>,
    handle: Cell<FederateHandle>,
    connected: Cell<bool>,
    immediate: Cell<bool>,
    callbacks_enabled: Cell<bool>,
    /// Paused or ended.
    still: Cell<bool>,
    /// Reports of federation executions that the scenario asked for, as opposed to a barrier.
    reports_due: Cell<usize>,
    barrier_pending: Cell<bool>,
    started: RefCell<VecDeque<Request>>,
    outcomes: RefCell<VecDeque<Outcome>>,
    within: RefCell<Vec<Request>>,
    nested: RefCell<Option<Vec<Outcome>>>,
    callbacks: RefCell<VecDeque<Callback<'static>>>,
}

impl Federate {
    pub(super) fn new(name: &str, seat: Seat, edition: Edition, patience: Duration, cast: &Rc<Cast>) -> Self {
        Self(Rc::new(State {
            name: name.into(),
            edition,
            patience,
            cast: Rc::downgrade(cast),
            seat: RefCell::new(seat),
            handle: Cell::default(),
            connected: Cell::new(false),
            immediate: Cell::new(false),
            callbacks_enabled: Cell::new(true),
            still: Cell::new(false),
            reports_due: Cell::new(0),
            barrier_pending: Cell::new(false),
            started: RefCell::default(),
            outcomes: RefCell::default(),
            within: RefCell::default(),
            nested: RefCell::default(),
            callbacks: RefCell::default(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn edition(&self) -> Edition {
        self.0.edition
    }

    /// The name of its federation's time type. Before 2010 no service tells it.
    #[track_caller]
    pub fn time_implementation(&self) -> String {
        if self.edition() >= Edition::Ieee2010 {
            return self.get_time_implementation_name();
        }
        let named = self.cast().time_implementation.borrow().clone();
        if named.is_empty() { Timeline::FLOAT.to_owned() } else { named }
    }

    /// Performs a request, unless the API has no such service.
    #[track_caller]
    pub fn perform_if_offered(&self, request: &Request) -> Option<Outcome> {
        let outcome = self.aside(request);
        let is_offered = self.edition() >= Edition::Ieee2010 || !matches!(outcome, Outcome::Unsupported(_));
        is_offered.then(|| {
            self.note(request, &outcome);
            self.humour();
            outcome
        })
    }

    /// What its latest join returned.
    pub fn handle(&self) -> FederateHandle {
        self.0.handle.get()
    }

    #[track_caller]
    pub fn perform(&self, request: Request) -> Outcome {
        let looks_up = request.service().is_none_or(|service| service.starts_with("Get"));
        self.start(request);
        let outcome = self.finish();
        if !looks_up {
            self.humour();
        }
        outcome
    }

    /// Performs a request `count` times, at the driver's own speed. All must succeed.
    #[track_caller]
    pub fn repeat(&self, count: u32, request: Request) {
        let outcome = self.perform(Request::Repeat { count, request: request.into() });
        assert!(matches!(outcome, Outcome::Returned(_)), "{}: a repeated call gave {outcome:?}", self.name());
    }

    /// Begins a request, so that other federates' calls can race with it. See [`Self::finish`].
    #[track_caller]
    pub fn start(&self, request: Request) {
        self.send(&request);
        match &request {
            Request::Call(Call::ListFederationExecutions {}) => self.0.reports_due.update(|due| due + 1),
            Request::Within { requests, .. } => *self.0.within.borrow_mut() = requests.clone(),
            _ => {}
        }
        self.0.started.borrow_mut().push_back(request);
    }

    /// Waits for the outcome of the oldest request that was started.
    #[track_caller]
    pub fn finish(&self) -> Outcome {
        let request = self.0.started.borrow_mut().pop_front().expect("no request was started");
        let mut outcome = self.outcome(&request);
        self.note(&request, &outcome);
        match &mut outcome {
            Outcome::Returned(Reply::Attributes(attributes)) => attributes.sort(),
            Outcome::Returned(Reply::Dimensions(dimensions)) => dimensions.sort(),
            _ => {}
        }
        outcome
    }

    /// Ends its process at once. Needs [`Need::OwnProcess`].
    pub fn kill(&self) {
        self.0.still.set(true);
        self.0.seat.borrow().process.kill();
    }

    /// Stops its process, as a debugger does. Needs [`Need::OwnProcess`].
    pub fn pause(&self) {
        self.0.still.set(true);
        self.0.seat.borrow().process.pause().expect("a driver can be paused");
    }

    pub fn resume(&self) {
        self.0.still.set(false);
        self.0.seat.borrow().process.resume().expect("a driver can be resumed");
    }

    /// Destroys the ambassador, whatever its state. The process lives on.
    #[track_caller]
    pub fn drop_ambassador(&self) {
        self.0.still.set(true);
        assert!(self.0.seat.borrow_mut().close(self.0.patience), "{}: the ambassador lingers", self.name());
    }

    /// Has its program return from `main`, with the ambassador as it is. Needs [`Need::OwnProcess`].
    #[track_caller]
    pub fn exit(&self) {
        self.0.still.set(true);
        if let Err(error) = self.0.seat.borrow().process.exit(self.0.patience) {
            panic!("{}: {error}", self.name());
        }
    }

    /// Returns once the RTI has had all that this federate sent. No callback is evoked.
    #[track_caller]
    pub fn round_trip(&self) {
        if self.0.connected.get() && !self.0.still.get() && self.0.started.borrow().is_empty() {
            self.aside(&request().destroy_federation_execution("conformance-barrier"));
        }
    }

    /// Returns once all callbacks that the RTI has issued are queued here.
    #[track_caller]
    pub(super) fn flush_callbacks(&self) {
        if !self.0.callbacks_enabled.get() {
            self.round_trip();
            return self.fetch(false);
        }
        // These editions cannot list federation executions. An answer follows the callbacks issued before it.
        if self.edition() < Edition::Ieee2010 {
            self.round_trip();
            while let Outcome::Returned(Reply::Bool(true)) = self.aside(&request().evoke_callback(0.0)) {}
            return;
        }
        self.0.barrier_pending.set(true);
        let deadline = self.deadline();
        if let Outcome::Raised(_) = self.aside(&request().list_federation_executions()) {
            self.0.barrier_pending.set(false);
        }
        while self.0.barrier_pending.get() {
            assert!(Instant::now() < deadline, "{}: federation executions were not reported", self.name());
            self.fetch(false);
        }
    }

    /// Waits a moment for one callback, or for many.
    #[track_caller]
    pub(super) fn fetch(&self, many: bool) {
        let seconds = SLICE.as_secs_f64();
        self.humour();
        if self.0.immediate.get() {
            self.receive(SLICE);
        } else if many {
            self.aside(&request().evoke_multiple_callbacks(0.001, seconds));
        } else {
            self.aside(&request().evoke_callback(seconds));
        }
    }

    /// The standard lets an RTI spread a call's effects slowly, and work only while a federate calls it.
    /// Another vendor's RTI is given both the time and the calls. Partita must do without.
    #[track_caller]
    fn humour(&self) {
        if self.cast().lenient {
            self.round_trip();
            self.peers().iter().for_each(Federate::round_trip);
        }
    }

    pub(super) fn poll(&self) {
        while self.receive(Duration::ZERO) {}
    }

    pub(super) fn deadline(&self) -> Instant {
        Instant::now() + self.0.patience
    }

    pub(crate) fn queue(&self) -> RefMut<'_, VecDeque<Callback<'static>>> {
        self.0.callbacks.borrow_mut()
    }

    pub(super) fn take_nested(&self) -> Option<Vec<Outcome>> {
        let outcomes = self.0.nested.take()?;
        self.0.within.take().iter().zip(&outcomes).for_each(|(request, outcome)| self.note(request, outcome));
        Some(outcomes)
    }

    pub(crate) fn peers(&self) -> Vec<Federate> {
        let mut federates = self.cast().federates.borrow().clone();
        federates.retain(|other| !Rc::ptr_eq(&other.0, &self.0));
        federates
    }

    /// Leaves the federation after a scenario that passed, so that the process can serve another.
    pub(super) fn leave(&self, federation: &str) {
        if self.0.still.get() || !self.0.started.borrow().is_empty() {
            return;
        }
        if self.0.connected.get() {
            self.aside(&request().resign_federation_execution(ResignAction::CancelThenDeleteThenDivest));
            self.aside(&request().destroy_federation_execution(federation));
            self.aside(&request().disconnect());
        }
        self.0.seat.borrow_mut().close(self.0.patience);
    }

    fn cast(&self) -> Rc<Cast> {
        self.0.cast.upgrade().expect("a federate lives no longer than its stage")
    }

    /// Performs a request of the frame's own, which does not count as reached.
    #[track_caller]
    fn aside(&self, request: &Request) -> Outcome {
        assert!(self.0.started.borrow().is_empty(), "{}: a request is still under way", self.name());
        self.send(request);
        self.outcome(request)
    }

    #[track_caller]
    fn send(&self, request: &Request) {
        if let Err(error) = self.0.seat.borrow_mut().send(request) {
            panic!("{}: {error}", self.name());
        }
    }

    #[track_caller]
    fn outcome(&self, request: &Request) -> Outcome {
        let patience = self.0.patience * if matches!(request, Request::Repeat { .. }) { 6 } else { 1 };
        loop {
            if let Some(outcome) = self.0.outcomes.borrow_mut().pop_front() {
                return outcome;
            }
            let service = request.service().unwrap_or("a request");
            assert!(self.receive(patience), "{}: {service} did not return", self.name());
        }
    }

    /// Takes in one event, if it comes in time.
    #[track_caller]
    fn receive(&self, timeout: Duration) -> bool {
        let event = self.0.seat.borrow_mut().receive(timeout);
        let converts = self.edition() == Edition::Hla13 && self.time_implementation() == Timeline::INTEGER;
        match event.map(|event| event.map(|event| if converts { with_integer_times(&event) } else { event }))
        {
            Ok(None) => return false,
            Ok(Some(Event::Done(outcome))) => self.0.outcomes.borrow_mut().push_back(outcome),
            Ok(Some(Event::Nested(outcomes))) => *self.0.nested.borrow_mut() = Some(outcomes),
            Ok(Some(Event::Callback(callback))) => self.enqueue(callback),
            Err(error) => panic!("{}: {error:#}", self.name()),
        }
        true
    }

    fn enqueue(&self, mut callback: Callback<'static>) {
        if let ReportFederationExecutions { .. } = callback {
            match self.0.reports_due.get() {
                0 if self.0.barrier_pending.replace(false) => return,
                due => self.0.reports_due.set(due.saturating_sub(1)),
            }
        }
        sort_sets(&mut callback);
        self.record(|reached| _ = reached.callbacks.insert(callback.name()));
        self.queue().push_back(callback);
    }

    fn note(&self, request: &Request, outcome: &Outcome) {
        let state = &self.0;
        match (request, outcome) {
            (_, Outcome::Unsupported(reason)) => skip(reason),
            (Request::OnAnotherThread(request), _) => return self.note(request, outcome),
            (Request::Connect { immediate, .. }, Outcome::Returned(_)) => {
                state.connected.set(true);
                state.immediate.set(*immediate);
            }
            (Request::Disconnect {}, Outcome::Returned(_)) => state.connected.set(false),
            (Request::EnableCallbacks {}, Outcome::Returned(_)) => state.callbacks_enabled.set(true),
            (Request::DisableCallbacks {}, Outcome::Returned(_)) => state.callbacks_enabled.set(false),
            (
                Request::Call(Call::JoinFederationExecution { .. }),
                Outcome::Returned(Reply::Federate(handle)),
            ) => {
                state.handle.set(*handle);
            }
            (
                Request::Call(Call::CreateFederationExecution { time_implementation, .. }),
                Outcome::Returned(_),
            ) => {
                self.cast().time_implementation.replace(time_implementation.to_string());
            }
            (Request::Call(Call::ListFederationExecutions {}), Outcome::Raised(_)) => {
                state.reports_due.update(|due| due.saturating_sub(1));
            }
            _ => {}
        }
        self.record(|reached| reached.note(request, outcome));
    }

    /// What a federate of another edition reaches does not count for the one under test.
    fn record(&self, note: impl FnOnce(&mut Reached)) {
        let cast = self.cast();
        if cast.edition == self.edition() {
            note(&mut cast.reached.borrow_mut());
        }
    }
}
