//! The thread that takes a federate's callbacks from its ambassador to its client, no faster than the socket does.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{io, thread};

use parking_lot::Mutex;
use partita::{Ambassador, Callback, FederateAmbassador};
use rustix::event::PollFlags;

use super::Session;
use super::exchange::Exchange;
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
pub(super) struct Batch {
    bytes: Vec<u8>,
    /// Each callback's length, and if a resignation voids it, how many there had been.
    entries: Vec<(usize, Option<u64>)>,
    is_last: bool,
}

impl Batch {
    /// Empties it into the exchange, without what a resignation has voided. Returns how many bytes it held.
    pub fn post(
        &mut self,
        session: &Session,
        rti: &Arc<Ambassador>,
        exchange: &mut Exchange,
        is_joined: bool,
    ) -> usize {
        let (bytes, resignations) = (self.bytes.len(), session.resignations.load(Ordering::Relaxed));
        if bytes > 0 && !exchange.has_ended && session.is_served_by(rti) {
            let mut rest = &self.bytes[..];
            for &(length, membership) in &self.entries {
                let callback = rest.split_off(..length).unwrap_or_default();
                if membership.is_none_or(|then| is_joined && then == resignations) {
                    exchange.post(Kind::Callback, None, callback);
                }
            }
        }
        self.entries.clear();
        self.bytes.clear();
        self.bytes.shrink_to(16 * BATCH_BYTES);
        bytes
    }
}

pub(super) struct Courier {
    session: Arc<Session>,
    rti: Arc<Ambassador>,
    /// The session's own thread posts it too, before a call.
    pub batch: Arc<Mutex<Batch>>,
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
            if has_more && self.batch.lock().bytes.len() < BATCH_BYTES {
                continue;
            }
            let is_last = self.post();
            if !self.await_room() || is_last {
                return;
            }
        }
    }

    /// A call's response goes before the callbacks that it causes: clients cannot read a time until join has
    /// returned, and MAK's loses what comes in between. So this waits for the call in progress. True after the last
    /// callback.
    fn post(&self) -> bool {
        let session = &self.session;
        let turn = (0..CALL_PATIENCE).find_map(|_| match session.member.try_lock_for(SEND_PATIENCE) {
            None if !session.is_sending.load(Ordering::Relaxed) => None,
            turn => Some(turn),
        });
        let (mut batch, mut exchange) = (self.batch.lock(), session.exchange.lock());
        let is_joined = session.is_joined.load(Ordering::Relaxed) || !matches!(turn, Some(Some(_)));
        batch.post(session, &self.rti, &mut exchange, is_joined);
        batch.is_last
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
