//! The RTI ambassador.
//!
//! One lock guards everything, and is never held while waiting or during a callback. The calling thread writes
//! to the link itself, and whichever thread waits reads it for all.

mod attendant;
mod callbacks;
mod connection;
pub mod inspection;
mod lanes;
mod leaving;
mod lookout;
mod on_demand;
mod preview;
mod pulse;
mod resuming;
mod services;
mod tick;
mod trace;
mod waiting;

use std::fmt;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use callbacks::Courier;
pub use callbacks::{CallbackModel, FederateAmbassador, seconds};
use connection::Connection;
use parking_lot::{Mutex, MutexGuard};
use partita_core::federate::Outcome;
use waiting::{Deadline, Guard, wait_for};

use crate::{
    Call, Configuration, ConfigurationResult, Edition, Error, Reply, Result, ServiceGroup, connect, fork,
    guest,
};

/// How often a send that waits for a slow receiver tells the server, which looks for a circle of such waits.
const STALL_REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// Programs expect as much stack in a callback as on a thread of their own.
const CALLBACK_STACK_BYTES: usize = 8 << 20;

/// A federate's connection to the RTI. Any thread may call it, a callback's too.
///
/// Dropping it while joined resigns the federate as lost, by its automatic resign directive.
pub struct Ambassador {
    shared: Arc<Shared>,
    /// False for the one that the callback thread lends to callbacks.
    is_owner: bool,
}

struct Shared {
    edition: Edition,
    trace: Option<Box<trace::Trace>>,
    state: Mutex<State>,
    /// The threads of the connection. Connecting and disconnecting hold this throughout.
    threads: Mutex<Vec<JoinHandle<()>>>,
    /// Tells a thread that disconnects that the last callback has returned.
    callback_ended: parking_lot::Condvar,
}

impl fork::Inherited for Shared {
    unsafe fn disown(&self) {
        // SAFETY: the caller's contract.
        unsafe {
            let serial = (*self.state.data_ptr()).serial;
            fork::replace(&self.state, State { serial, ..State::default() });
            fork::replace(&self.threads, Vec::new());
        }
    }
}

#[derive(Default)]
struct State {
    connection: Option<Box<Connection>>,
    /// Counts connections, so that a thread that wakes can tell whether this is still the one that it used.
    serial: u64,
    callbacks_disabled: bool,
    /// The thread that is in a callback.
    delivering: Option<usize>,
    on_demand: on_demand::OnDemand,
}

impl State {
    /// The connection, unless it was closed since `serial` was read.
    #[inline]
    fn connection(&mut self, serial: u64) -> Option<&mut Connection> {
        self.connection.as_deref_mut().filter(|_| self.serial == serial)
    }

    /// The connection, unless it was closed or lost.
    #[inline]
    fn live(&mut self, serial: u64) -> Result<&mut Connection> {
        let connection = self.connection(serial).ok_or_else(not_connected)?;
        connection.check()?;
        Ok(connection)
    }

    #[inline]
    fn is_within_callback(&self) -> bool {
        self.delivering.is_some_and(|thread| thread == guest::this_thread())
    }

    #[inline]
    fn refuse_within_callback(&self, service: &str) -> Result<()> {
        if self.is_within_callback() {
            return Err(error!(
                CallNotAllowedFromWithinCallback,
                "{service} cannot be called from a callback"
            ));
        }
        Ok(())
    }
}

fn not_connected() -> Error {
    error!(NotConnected, "the federate is not connected")
}

impl Ambassador {
    /// An ambassador that behaves as `edition` says. It starts no thread until it connects.
    pub fn new(edition: Edition) -> Self {
        Self::with_trace(edition, trace::Trace::from_environment())
    }

    fn with_trace(edition: Edition, trace: Option<Box<trace::Trace>>) -> Self {
        let shared = Shared {
            edition,
            trace,
            state: Mutex::default(),
            threads: Mutex::default(),
            callback_ended: <_>::default(),
        };
        let shared = Arc::new(shared);
        fork::keep_from_children(Arc::downgrade(&shared) as _);
        Ambassador { shared, is_owner: true }
    }

    pub fn edition(&self) -> Edition {
        self.shared.edition
    }

    /// Whether the federate has connected, and has neither disconnected nor lost the connection since.
    ///
    /// Before 2010 a lost link is opened again on demand, so the federate still counts as connected.
    pub fn is_connected(&self) -> bool {
        self.has_link() || self.shared.state.lock().on_demand.is_ordered()
    }

    fn has_link(&self) -> bool {
        self.shared.state.lock().connection.as_ref().is_some_and(|connection| !connection.is_lost())
    }

    /// Connect (4.2). `PARTITA_ADDRESS`, if set, beats the address in `configuration`.
    ///
    /// The editions before 2010 have no such service. For those it only keeps its arguments, and the link opens
    /// when a service names a federation execution.
    pub fn connect(
        &self,
        handler: impl FederateAmbassador,
        model: CallbackModel,
        configuration: impl Into<Configuration>,
    ) -> Result<ConfigurationResult> {
        if self.edition() < Edition::Ieee2010 {
            return self.connect_later(handler, model, configuration.into());
        }
        self.connect_courier(Courier::new(Box::new(handler)), model, &configuration.into())
    }

    fn connect_courier(
        &self,
        courier: Box<Courier>,
        model: CallbackModel,
        configuration: &Configuration,
    ) -> Result<ConfigurationResult> {
        self.shared.state.lock().refuse_within_callback("connect")?;
        let mut threads = self.shared.threads.lock();
        if self.has_link() {
            return Err(error!(AlreadyConnected, "the federate is already connected"));
        }
        // What is left of a connection that was lost, or abandoned within a callback.
        self.close(self.shared.state.lock(), &mut threads);

        self.check_trace()?;
        let opened = connect::open(configuration, self.edition());
        let outcome = opened.as_ref().map(|(_, result)| Some(format!("{:?}", result.message)));
        self.trace_service(
            "Connect",
            &format!("model: {model:?}, address: {:?}", configuration.address),
            outcome,
        );
        let (link, result) = opened?;
        let courier = if self.is_traced() { courier.traced() } else { courier };
        let failed = |error| error!(ConnectionFailed, "cannot set up the connection: {error}");
        let connected = partita_core::protocol::Connected {
            is_immediate: model == CallbackModel::Immediate,
            configuration_name: configuration.name.clone(),
            address: link.address.to_string(),
        };
        let mut connection = Connection::new(self.edition(), link, courier, model).map_err(failed)?;
        if connection.is_tcp() {
            leaving::watch_for_exit(&self.shared);
        }
        connection.federate.set_connected(connected);
        connection.federate.set_wants_producer(configuration.wants_producer);
        let mut state = self.shared.state.lock();
        state.serial += 1;
        state.connection = Some(Box::new(connection));
        if let Err(error) = self.start_threads(state.serial, model, &mut threads) {
            self.close(state, &mut threads);
            return Err(failed(error));
        }
        Ok(result)
    }

    fn start_threads(
        &self,
        serial: u64,
        model: CallbackModel,
        threads: &mut Vec<JoinHandle<()>>,
    ) -> std::io::Result<()> {
        let shared = self.shared.clone();
        threads.push(guest::spawn("partita-link", move || {
            attendant::attend(&shared, serial).unwrap_or_default()
        })?);
        if model == CallbackModel::Immediate {
            let lent = Ambassador { shared: self.shared.clone(), is_owner: false };
            let builder =
                thread::Builder::new().name("partita-calls".into()).stack_size(CALLBACK_STACK_BYTES);
            threads.push(builder.spawn(move || lent.deliver_until_closed(serial))?);
        }
        Ok(())
    }

    /// Disconnect (4.3). When it returns, the handler has been dropped and the connection's threads have ended.
    /// It does nothing if the federate is not connected.
    pub fn disconnect(&self) -> Result<()> {
        let result = self.close_link().map(|()| self.forget_orders());
        self.trace_service("Disconnect", "", result.as_ref().map(|()| None));
        result
    }

    fn close_link(&self) -> Result<()> {
        self.shared.state.lock().refuse_within_callback("disconnect")?;
        let mut threads = self.shared.threads.lock();
        let state = self.shared.state.lock();
        if state.connection.as_ref().is_some_and(|it| !it.is_lost() && it.federate.is_joined()) {
            return Err(error!(FederateIsExecutionMember, "the federate must resign before it disconnects"));
        }
        self.close(state, &mut threads);
        Ok(())
    }

    /// Closes the connection as dropping does, even while joined or from within a callback.
    pub fn abandon(&self) {
        let is_within_callback = self.shared.state.lock().is_within_callback();
        let mut threads = loop {
            match self.shared.threads.try_lock_for(Duration::from_millis(10)) {
                Some(threads) => break threads,
                // Whoever is closing it already waits for this very callback.
                None if is_within_callback && self.shared.state.lock().connection.is_none() => return,
                None => {}
            }
        };
        self.close(self.shared.state.lock(), &mut threads);
        drop(threads);
        self.forget_orders();
    }

    fn close(&self, mut state: MutexGuard<State>, threads: &mut Vec<JoinHandle<()>>) {
        leaving::finish_sending(&mut state);
        let mut connection = state.connection.take();
        if let Some(connection) = &mut connection {
            connection.wake_everyone();
            // Programs disable callbacks as they shut down, and expect them on the next connection.
            state.callbacks_disabled = false;
        }
        while state.delivering.is_some() && !state.is_within_callback() {
            self.shared.callback_ended.wait(&mut state);
        }
        drop(state);
        // A handler may own the ambassador, and so drop it on the callback thread.
        for thread in threads.drain(..).filter(|thread| thread.thread().id() != thread::current().id()) {
            // A panic there has been printed already, and there is nothing left to undo.
            let _ = thread.join();
        }
        if let Some(connection) = connection {
            connection.close();
        }
    }

    /// Invokes any service. Each also has a typed method, such as [`Ambassador::send_interaction`].
    #[inline]
    pub fn call(&self, call: &Call) -> Result<Reply> {
        if self.is_traced() { self.call_and_trace(call) } else { self.invoke(call) }
    }

    fn invoke(&self, call: &Call) -> Result<Reply> {
        if self.edition() < Edition::Ieee2010
            && call.group() == ServiceGroup::Federation
            && let Some(renamed) = self.link_for(call)?
        {
            return self.invoke(&renamed);
        }
        let mut state = self.shared.state.lock();
        if matches!(call, Call::JoinFederationExecution { .. } | Call::ResignFederationExecution { .. }) {
            state.refuse_within_callback(call.name())?;
        }
        let serial = state.serial;
        let mut connection = state.live(serial)?;
        let is_data = is_data(call);
        if is_data && !connection.has_credit() {
            await_credit(&mut state, serial)?;
            connection = state.live(serial)?;
        }
        let reply = match connection.call(call) {
            Ok(Outcome::Pending(ticket)) => {
                connection.flush_for_wait();
                return await_link(&mut state, serial, |connection| connection.federate.take_reply(ticket))?;
            }
            Ok(Outcome::Done(reply)) => Ok(reply),
            Err(error) => Err(error),
        };
        if !connection.send(is_data) {
            await_link(&mut state, serial, |connection| {
                connection.is_flushed().then(|| connection.check())
            })??;
        }
        reply
    }
}

/// The calls that come in bursts: a slow receiver holds them up, and TCP coalesces them.
#[inline]
fn is_data(call: &Call) -> bool {
    matches!(
        call,
        Call::UpdateAttributeValues { .. }
            | Call::SendInteraction { .. }
            | Call::SendInteractionWithRegions { .. }
            | Call::SendDirectedInteraction { .. }
            | Call::RegisterObjectInstance { .. }
            | Call::RegisterObjectInstanceWithRegions { .. }
            | Call::DeleteObjectInstance { .. }
    )
}

/// Waits for as long as the connection lives.
fn await_link<T>(
    state: &mut Guard,
    serial: u64,
    mut ready: impl FnMut(&mut Connection) -> Option<T>,
) -> Result<T> {
    let _whole = guest::Uncancellable::begin();
    let outcome = wait_for(state, serial, &mut Deadline::Never, |connection, _| match ready(connection) {
        Some(value) => Some(Ok(value)),
        None => connection.check().err().map(Err),
    });
    outcome.unwrap_or_else(|| Err(not_connected()))
}

#[cold]
fn await_credit(state: &mut Guard, serial: u64) -> Result<()> {
    let _whole = guest::Uncancellable::begin();
    loop {
        let delivered = state.live(serial)?.delivered;
        let deadline = &mut Deadline::After(STALL_REPORT_INTERVAL);
        if let Some(verdict) = wait_for(state, serial, deadline, |connection, _| connection.verdict()) {
            return verdict;
        }
        let connection = state.live(serial)?;
        connection.report_stall(connection.delivered != delivered);
    }
}

impl Drop for Ambassador {
    fn drop(&mut self) {
        if self.is_owner {
            self.abandon();
        }
    }
}

impl fmt::Debug for Ambassador {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Ambassador").field("edition", &self.edition()).finish_non_exhaustive()
    }
}
