//! A federate as a workload sees it.

use std::cell::Cell;
use std::ffi::CString;
use std::future::poll_fn;
use std::os::unix::ffi::OsStrExt;
use std::task::Poll;
use std::time::Duration;
use std::{fmt, process, thread};

use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};

use crate::board::{Board, nanoseconds};
use crate::heard::{self, Heard};
use crate::meter::{Meter, peak_mebibytes, report};
use crate::order::Service::{self, *};
use crate::order::{Event, Order};
use crate::plan::Plan;
use crate::workloads::{self, Kind};

const MOST_ROUNDS: u64 = 40;
/// A job that takes longer is not repeated.
const LONG_JOB_SECONDS: f64 = 3.0;

/// Ends a role's wait, because role 0 has finished measuring.
#[derive(Debug)]
struct Over;

impl fmt::Display for Over {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the measurement is over")
    }
}

pub struct Federate {
    pub plan: Plan,
    pub role: usize,
    pub board: &'static Board,
    order: &'static Cell<Order>,
    heard: &'static Mutex<Heard>,
    round: u64,
    meetings: Cell<u64>,
    is_joined: Cell<bool>,
    groups: Cell<u32>,
    interactions: Cell<u32>,
}

impl Federate {
    pub fn new(
        plan: Plan,
        role: usize,
        board: &'static Board,
        order: &'static Cell<Order>,
        heard: &'static Mutex<Heard>,
    ) -> Self {
        let (meetings, is_joined, groups, interactions) = Default::default();
        Self { plan, role, board, order, heard, round: 0, meetings, is_joined, groups, interactions }
    }

    /// Plays the workload in rounds, each in a new federation. A job is repeated for as long as a steady
    /// workload would run, and the runner keeps its best figures.
    pub async fn play(mut self) -> Result<()> {
        let workload = workloads::named(&self.plan.workload)?;
        self.meet().await;
        let start = nanoseconds();
        while self.round == 0 || self.board.last_round.get() != self.round {
            self.round += 1;
            *self.heard() = Heard::new(self.board, self.role, self.plan.roles);
            (self.groups, self.interactions) = Default::default();
            match (workload.play)(&self).await {
                Err(error) if !error.is::<Over>() => return Err(error),
                _ => {}
            }
            if self.leads() {
                let spent = (nanoseconds() - start) as f64 / 1e9;
                let is_enough = spent > self.plan.warm_up + self.plan.seconds && self.round > 1;
                if workload.kind == Kind::Steady
                    || is_enough
                    || spent > LONG_JOB_SECONDS
                    || self.round == MOST_ROUNDS
                {
                    self.board.last_round.set(self.round);
                }
                self.board.over.set(self.round);
            }
            self.meet().await;
            if !self.plan.resigns && self.board.last_round.get() == self.round {
                process::exit(0);
            }
            self.leave().await;
            self.meet().await;
        }
        Ok(())
    }

    pub fn leads(&self) -> bool {
        self.role == 0
    }

    #[inline]
    pub fn heard(&self) -> MutexGuard<'static, Heard> {
        self.heard.lock()
    }

    #[inline]
    pub fn count(&self, event: Event) -> u64 {
        self.heard().count(event)
    }

    #[inline]
    pub fn stamp(&self, sequence: u64) -> u64 {
        heard::stamp(self.role, sequence)
    }

    /// Returns when the driver has performed the order.
    #[inline]
    pub fn give(&self, order: Order) -> impl Future<Output = ()> + use<> {
        self.order.set(order);
        let mut is_done = false;
        poll_fn(move |_| if std::mem::replace(&mut is_done, true) { Poll::Ready(()) } else { Poll::Pending })
    }

    pub async fn give_with(&self, order: Order, text: impl Into<Vec<u8>>) {
        let text = CString::new(text).expect("names and paths hold no zero");
        self.give(Order { text: text.as_ptr(), ..order }).await;
    }

    pub async fn join(&self) {
        self.join_with(Connect).await;
    }

    /// Role 0 creates the federation, and the others wait for that.
    pub async fn join_with(&self, connect: Service) {
        let federation = format!("{}{}", self.plan.federation, self.round);
        self.give_with(connect.order(), &*self.plan.address).await;
        if self.leads() {
            for module in &self.plan.modules {
                self.give_with(Module.order(), module.as_os_str().as_bytes()).await;
            }
            self.give_with(Create.order(), &*federation).await;
            self.board.created.set(self.round);
        }
        self.sleep_until(|| self.board.created.get() == self.round);
        self.give_with(Join.order(), federation).await;
        self.is_joined.set(true);
    }

    async fn leave(&self) {
        if self.is_joined.replace(false) {
            self.heard().expectation = Default::default();
            self.give(Resign.order()).await;
            self.give(Disconnect.order()).await;
        }
    }

    /// Looks up an object class, with attributes and the sizes of their values. Returns an order that names it.
    pub async fn group(&self, class: &str, attributes: &[(impl AsRef<str>, usize)]) -> Order {
        self.give_with(Group.order(), format!("{}.{class}", self.plan.format.object_root())).await;
        for (name, size) in attributes {
            self.give_with(Order { size: *size as u32, ..Attribute.order() }, name.as_ref()).await;
        }
        Order { group: self.groups.replace(self.groups.get() + 1), ..Order::default() }
    }

    /// Looks up an interaction class of the generated model. Returns an order that sends it.
    pub async fn interaction(&self, number: usize, size: usize) -> Order {
        let name = format!("{}.Event{number}", self.plan.format.interaction_root());
        self.give_with(Interaction.order(), name).await;
        self.give_with(Order { size: size as u32, ..Parameter.order() }, "Data").await;
        Order { interaction: self.interactions.replace(self.interactions.get() + 1), ..Send.order() }
    }

    /// Delivers callbacks for about a millisecond: for bulk traffic, and for waits that are not timed.
    pub async fn pump(&self) {
        self.pump_for(0.001).await;
    }

    pub async fn pump_for(&self, seconds: f64) {
        self.give(Order { time: seconds, ..EvokeMany.order() }).await;
    }

    /// Returns as soon as there have been this many such events.
    #[inline]
    pub async fn until(&self, event: Event, count: u64) -> Result<()> {
        while self.count(event) < count {
            self.check_not_over()?;
            self.give(Evoke.order()).await;
        }
        Ok(())
    }

    /// As `until`, for a stream of events. It overshoots by 20 µs at most.
    pub async fn pump_until(&self, event: Event, count: u64) {
        while self.count(event) < count {
            self.give(Evoke.order()).await;
            self.pump_for(20e-6).await;
        }
    }

    /// Delivers callbacks until the measurement is over.
    pub async fn serve(&self, seconds: f64) -> Result<()> {
        loop {
            self.check_not_over()?;
            self.pump_for(seconds).await;
        }
    }

    #[inline]
    pub fn check_not_over(&self) -> Result<()> {
        if self.board.over.get() == self.round { Err(anyhow::Error::msg(Over)) } else { Ok(()) }
    }

    /// Waits outside the RTI.
    pub fn sleep_until(&self, is_done: impl Fn() -> bool) {
        while !is_done() {
            thread::sleep(Duration::from_secs_f64(self.polling_seconds()));
        }
    }

    /// The more federates poll, the less often.
    fn polling_seconds(&self) -> f64 {
        100e-6 * self.plan.roles as f64
    }

    /// Returns when every role has called it.
    pub async fn meet(&self) {
        self.meetings.set(self.meetings.get() + self.plan.roles as u64);
        self.board.arrivals.increment();
        let is_complete = || self.board.arrivals.get() >= self.meetings.get();
        while self.is_joined.get() && !is_complete() {
            self.pump_for(self.polling_seconds().max(0.001)).await;
        }
        self.sleep_until(is_complete);
    }

    /// Returns when every role's declarations are in effect.
    pub async fn settle(&self) {
        self.meet().await;
        if self.plan.settling > 0.0 {
            self.pump_for(self.plan.settling).await;
            self.meet().await;
        }
    }

    pub fn meter(&self) -> Meter {
        Meter::new(self.plan.warm_up, self.plan.seconds)
    }

    /// Starts the clock of a job.
    pub fn mark(&self) {
        self.board.mark.set(nanoseconds());
    }

    pub fn report_job(&self, name: &str) {
        report(name, (nanoseconds() - self.board.mark.get()) as f64 / 1e6, "ms");
    }

    /// The peaks of the server and of the largest federate's process. Every role calls it.
    pub async fn report_memory(&self) -> Result<()> {
        self.meet().await;
        self.board.progress[self.role].set(process::id().into());
        self.meet().await;
        if self.leads() {
            let processes = self.board.progress[..self.plan.roles].iter().map(|slot| slot.get() as u32);
            let peaks = processes.map(peak_mebibytes).collect::<Result<Vec<_>>>()?;
            report("federate", peaks.into_iter().fold(0.0, f64::max), "MiB");
            report("server", peak_mebibytes(self.plan.server)?, "MiB");
        }
        self.meet().await;
        self.board.progress[self.role].set(0);
        Ok(())
    }
}
