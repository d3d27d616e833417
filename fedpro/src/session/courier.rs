//! The thread that takes a federate's callbacks from its ambassador to its client, no faster than the socket does.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{io, thread};

use parking_lot::Mutex;
use partita::{Ambassador, Callback, FederateAmbassador};
use rustix::event::PollFlags;

use super::Session;
use crate::frame::Kind;
use crate::{schema, transport};

const BATCH_BYTES: usize = 128 << 10;
/// Closing the ambassador ends a wait for callbacks, unless the wait begins just afterwards.
const EVOKE_TIME: Duration = Duration::from_secs(30);
/// How long callbacks wait behind a send, which may in turn be waiting for them to be consumed.
const SEND_PATIENCE: Duration = Duration::from_millis(2);
/// How many times as long they wait behind any other call.
const CALL_PATIENCE: u32 = 500;

/// Encoded callbacks that have no sequence numbers yet.
#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    /// Each callback's length, and if a resignation voids it, how many there had been.
    entries: Vec<(usize, Option<u64>)>,
    is_last: bool,
}

pub(super) struct Courier {
    session: Arc<Session>,
    rti: Arc<Ambassador>,
    batch: Arc<Mutex<Batch>>,
}

impl Courier {
    /// Also returns the handler that `rti` must connect with.
    pub fn new(session: Arc<Session>, rti: Arc<Ambassador>) -> (Self, impl FederateAmbassador) {
        let batch = Arc::<Mutex<Batch>>::default();
        let courier = Self { session: session.clone(), rti, batch: batch.clone() };
        let handler = move |_: &Ambassador, callback: &Callback| {
            let mut batch = batch.lock();
            let start = batch.bytes.len();
            schema::write_callback(callback, &mut batch.bytes);
            let length = batch.bytes.len() - start;
            let resignations = session.resignations.load(Ordering::Relaxed);
            batch.entries.push((length, (!schema::outlives_membership(callback)).then_some(resignations)));
            batch.is_last = matches!(callback, Callback::ConnectionLost { .. });
            Ok(())
        };
        (courier, handler)
    }

    pub fn start(self) -> io::Result<()> {
        thread::Builder::new().name("fedpro-courier".into()).spawn(move || self.run()).map(drop)
    }

    fn run(self) {
        let mut has_more = false;
        loop {
            // A callback that was ready may yet be dropped, and those in the batch must not wait for another.
            let patience = if has_more { Duration::ZERO } else { EVOKE_TIME };
            has_more = self.rti.evoke_callback(patience).unwrap_or(false);
            let mut batch = self.batch.lock();
            if has_more && batch.bytes.len() < BATCH_BYTES {
                continue;
            }
            self.post(&mut batch);
            if !self.await_room() || batch.is_last {
                return;
            }
        }
    }

    /// A call's response goes before the callbacks that it causes: clients cannot read a time until join has
    /// returned, and MAK's loses what comes in between. So this waits for the call in progress.
    fn post(&self, batch: &mut Batch) {
        let session = &self.session;
        let turn = (0..CALL_PATIENCE).find_map(|_| match session.member.try_lock_for(SEND_PATIENCE) {
            None if !session.is_sending.load(Ordering::Relaxed) => None,
            turn => Some(turn),
        });
        let mut exchange = session.exchange.lock();
        let is_joined = session.is_joined.load(Ordering::Relaxed) || !matches!(turn, Some(Some(_)));
        let resignations = session.resignations.load(Ordering::Relaxed);
        drop(turn);
        if !exchange.has_ended && session.is_served_by(&self.rti) {
            let mut rest = &batch.bytes[..];
            for &(length, membership) in &batch.entries {
                let callback = rest.split_off(..length).unwrap_or_default();
                if membership.is_none_or(|then| is_joined && then == resignations) {
                    exchange.post(Kind::Callback, None, callback);
                }
            }
        }
        batch.entries.clear();
        batch.bytes.clear();
        batch.bytes.shrink_to(16 * BATCH_BYTES);
    }

    /// Waits until a connection has taken everything. False if there are to be no more callbacks.
    fn await_room(&self) -> bool {
        let session = &self.session;
        let mut exchange = session.exchange.lock();
        while !exchange.has_ended {
            exchange.flush();
            match exchange.outlet() {
                Some(_) if !exchange.is_congested => return session.is_served_by(&self.rti),
                Some(socket) => {
                    parking_lot::MutexGuard::unlocked(&mut exchange, || {
                        transport::wait(&socket, PollFlags::OUT, None)
                    });
                }
                None => session.changed.wait(&mut exchange),
            }
        }
        false
    }
}
