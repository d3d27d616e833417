//! The benchmark's workloads, written once for every interface.
//!
//! A workload is a coroutine that gives [`Order`]s. A driver, which is a federate on one API, asks for the next
//! order, performs it, and tells of each callback. So the thread, the stack and the values are the driver's
//! own, as in any federate. This library does not call an RTI.

mod board;
mod federate;
mod heard;
mod meter;
pub mod model;
pub mod order;
mod plan;
pub mod workloads;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::pin::Pin;
use std::process;
use std::task::{Context, Poll, Waker};

use anyhow::Result;
use parking_lot::Mutex;

use board::Board;
use federate::Federate;
use heard::Heard;
use order::{Event, Order};
pub use plan::Plan;

type Play<'a> = Pin<Box<dyn Future<Output = Result<()>> + 'a>>;

/// One federate's part in a workload. It lasts as long as the process.
pub struct Role {
    pub order: &'static Cell<Order>,
    play: RefCell<Play<'static>>,
    ear: Ear,
}

/// Takes a role's callbacks, on any thread.
#[derive(Clone, Copy)]
pub struct Ear(&'static Mutex<Heard>);

impl Role {
    /// `directory` has the [`Plan`].
    pub fn begin(directory: &Path, role: usize) -> &'static Self {
        let plan = or_exit(Plan::read(directory));
        let board = or_exit(Board::open(directory));
        let order = &*Box::leak(Box::default());
        let heard = &*Box::leak(Box::new(Mutex::new(Heard::new(board, role, plan.roles))));
        let play = Box::pin(Federate::new(plan, role, board, order, heard).play());
        Box::leak(Box::new(Self { order, play: RefCell::new(play), ear: Ear(heard) }))
    }

    /// The next order, which is valid until this is called again. A failed check ends the process.
    #[inline]
    pub fn next(&self) -> Option<&Cell<Order>> {
        match self.play.borrow_mut().as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Some(self.order),
            Poll::Ready(outcome) => or_exit(outcome.map(|()| None)),
        }
    }

    pub fn ear(&self) -> Ear {
        self.ear
    }
}

impl Ear {
    /// Unless the result is zero, the callback sends the first interaction with that stamp.
    #[inline]
    pub fn hear(self, event: Event, stamp: u64, bytes: u64, time: f64) -> u64 {
        or_exit(self.0.lock().hear(event, stamp, bytes, time))
    }
}

fn or_exit<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| {
        eprintln!("{error:#}");
        process::exit(1)
    })
}
