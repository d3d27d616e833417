//! What the executive needs of its surroundings.

use std::time::Duration;

use serde::Serialize;

use crate::model::handle;
use crate::protocol::wire::{self, Answer, Downlink};
use crate::protocol::{Callback, Lane, Operation, Result, Ticket};

handle! {
    /// One federate's link. The host chooses the number.
    ConnectionId(u32)
}

/// What a frame may suffer when its receiver lags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traffic {
    /// Its sender may be made to wait.
    Reliable,
    /// It may be dropped.
    BestEffort,
    /// It never waits.
    Control,
    /// It never waits, and the federate must take it in even while its program makes no call.
    Urgent,
}

pub trait Host {
    /// Sends a frame after those already sent on that connection.
    fn send(&mut self, to: ConnectionId, frame: &[u8], traffic: Traffic);

    /// Tells of a frame that is about to join the `queued` bytes in a connection's timestamp-order
    /// queue. False drops it, which only a best-effort frame may suffer.
    fn withhold(&mut self, _to: ConnectionId, _queued: usize, _traffic: Traffic) -> bool {
        true
    }

    /// The number that a sender compares its routes with, unless it can use no lanes.
    fn route_epoch(&mut self, _sender: ConnectionId) -> Option<u64> {
        None
    }

    /// The sender must see the new epoch before any frame that is sent after this has arrived anywhere.
    fn raise_route_epoch(&mut self, _sender: ConnectionId) {}

    /// A direct lane, if there can be one. The receiver must take a message from it after the frames
    /// that had been sent to it by then, and before any that the message's sender causes later.
    fn open_lane(&mut self, _sender: ConnectionId, _receiver: ConnectionId) -> Option<Lane> {
        None
    }

    /// Whether the request that is being served may go ahead. The error is its exception.
    fn authorize(&mut self, _from: ConnectionId, _operation: &Operation) -> Result<()> {
        Ok(())
    }

    /// A monotonic clock, from any origin.
    fn now(&self) -> Duration;

    /// A monotonic clock that is cheap to read, and may lag by some milliseconds. Its origin is its own.
    fn coarse_now(&self) -> Duration {
        self.now()
    }

    /// The bytes that were sent on a connection and are not known to be consumed.
    fn backlog(&self, _connection: ConnectionId) -> u64 {
        0
    }

    /// The receivers that must catch up before this sender may go on.
    fn awaited_by(&self, _sender: ConnectionId) -> Vec<ConnectionId> {
        Vec::new()
    }

    /// Lets the senders go on that wait for a federate which has been resigned.
    fn excuse(&mut self, _receiver: ConnectionId) {}

    /// Tells the operator the cause of a failure for which the standard has only a code.
    fn warn(&mut self, _message: &str) {}

    /// Makes a new file for one federate's service reports, and returns its path.
    fn create_report_file(&mut self) -> Result<String, String> {
        Err("the server keeps no files".into())
    }

    /// Adds to a file that [`create_report_file`](Self::create_report_file) made.
    fn append_report(&mut self, _file: &str, _text: &str) -> Result<(), String> {
        Err("the server keeps no files".into())
    }
}

#[derive(Default)]
pub(super) struct Buffers {
    frame: Vec<u8>,
    /// The connection whose request is being served, which gets its answer before all else.
    caller: Option<ConnectionId>,
    deferred: Vec<u8>,
    deferred_ends: Vec<(usize, Traffic)>,
}

/// The executive's way out.
pub(super) struct Out<'a> {
    pub host: &'a mut dyn Host,
    pub buffers: &'a mut Buffers,
}

impl Out<'_> {
    #[inline]
    pub fn send(&mut self, to: ConnectionId, frame: &[u8], traffic: Traffic) {
        let buffers = &mut *self.buffers;
        if buffers.caller == Some(to) {
            buffers.deferred.extend_from_slice(frame);
            buffers.deferred_ends.push((buffers.deferred.len(), traffic));
        } else {
            self.host.send(to, frame, traffic);
        }
    }

    /// Sends the frame that `write` appends to an empty buffer.
    #[inline]
    pub fn write(&mut self, to: ConnectionId, traffic: Traffic, write: impl FnOnce(&mut Vec<u8>)) {
        let mut frame = std::mem::take(&mut self.buffers.frame);
        write(&mut frame);
        self.send(to, &frame, traffic);
        frame.clear();
        frame.shrink_to(1 << 20);
        self.buffers.frame = frame;
    }

    #[inline]
    pub fn encode(&mut self, to: ConnectionId, traffic: Traffic, kind: u8, value: &impl Serialize) {
        self.write(to, traffic, |frame| wire::encode(frame, kind, value));
    }

    #[inline]
    pub fn callback(&mut self, to: ConnectionId, callback: &Callback) {
        // A registration is one-way, so it must slow down with its receivers as an update does.
        let is_discovery = matches!(callback, Callback::DiscoverObjectInstance { .. });
        self.encode(
            to,
            if is_discovery { Traffic::Reliable } else { Traffic::Control },
            wire::CALLBACK,
            callback,
        );
    }

    pub fn notice(&mut self, to: ConnectionId, notice: &Downlink) {
        self.encode(to, Traffic::Control, wire::NOTICE, notice);
    }

    /// Serves a request. Its answer overtakes the callbacks that it causes, so that the federate
    /// has applied the call when they come up.
    pub fn answer(
        &mut self,
        to: ConnectionId,
        ticket: Ticket,
        serve: impl FnOnce(&mut Self) -> Result<Answer>,
    ) {
        self.buffers.caller = Some(to);
        let answer = serve(self);
        self.buffers.caller = None;
        self.encode(to, Traffic::Control, wire::EXCHANGE, &(ticket, answer));
        let (frames, mut start) = (std::mem::take(&mut self.buffers.deferred), 0);
        for (end, traffic) in std::mem::take(&mut self.buffers.deferred_ends) {
            self.host.send(to, &frames[start..end], traffic);
            start = end;
        }
    }
}
