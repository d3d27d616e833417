//! The frames that have arrived and wait for their callback.

use std::collections::VecDeque;

use serde_bytes::{ByteBuf, Bytes};

use super::checkpoint::passes_checkpoints;
use super::mom::is_state_update;
use crate::protocol::message::{Kind, Message};
use crate::protocol::{Callback, Map, MessageRetractionHandle, wire};

/// The most that spare buffers may hold, so that a burst does not stay in memory.
const SPARE_BYTES: usize = 8 << 20;

/// The held frames and the others, as a save has them.
pub(super) type Frames = [Vec<ByteBuf>; 2];

#[derive(Default)]
pub(super) struct Inbox {
    queue: VecDeque<Vec<u8>>,
    /// Receive-order messages that came up while the federate could not take them. They are older
    /// than all that is in the queue.
    held: VecDeque<Vec<u8>>,
    /// What came up during a save or a restore, and goes back to the front of the queue after it.
    suspended: VecDeque<Vec<u8>>,
    /// How many frames at the front have been previewed.
    previewed: usize,
    /// The retractions that have come since the last sweep, each with its number of passels.
    retractions: Map<MessageRetractionHandle, u32>,
    bytes: usize,
    spare: Vec<Vec<u8>>,
    spare_bytes: usize,
}

impl Inbox {
    #[inline]
    pub fn buffer(&mut self) -> Vec<u8> {
        let buffer = self.spare.pop().unwrap_or_default();
        self.spare_bytes -= buffer.capacity();
        buffer
    }

    #[inline]
    pub fn recycle(&mut self, mut buffer: Vec<u8>) {
        if buffer.capacity() != 0 && self.spare_bytes + buffer.capacity() <= SPARE_BYTES {
            buffer.clear();
            self.spare_bytes += buffer.capacity();
            self.spare.push(buffer);
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn push(&mut self, mut frame: Vec<u8>) {
        // A small frame may wait long, and must not keep a large buffer from use.
        if frame.capacity() > 4096 && frame.capacity() / 4 > frame.len() {
            let small = frame.clone();
            self.recycle(std::mem::replace(&mut frame, small));
        }
        self.bytes += frame.len();
        self.queue.push_back(frame);
    }

    pub fn push_callback(&mut self, callback: &Callback) {
        let mut frame = self.buffer();
        wire::encode(&mut frame, wire::CALLBACK, callback);
        self.push(frame);
    }

    #[inline]
    pub fn hold(&mut self, frame: Vec<u8>) {
        self.bytes += frame.len();
        self.held.push_back(frame);
    }

    #[inline]
    pub fn has_next(&self, takes_messages: bool) -> bool {
        !self.queue.is_empty() || (takes_messages && !self.held.is_empty())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.held.len() + self.queue.len()
    }

    pub fn held(&self) -> usize {
        self.held.len()
    }

    #[inline]
    pub fn preview(&mut self, index: usize) -> Option<&[u8]> {
        self.previewed = index + 1;
        self.held.iter().chain(&self.queue).nth(index).map(Vec::as_slice)
    }

    #[inline]
    pub fn skip_previews(&mut self, count: usize, mut note: impl FnMut(&[u8])) {
        for _ in 0..count.min(std::mem::take(&mut self.previewed)) {
            let frame = self.pop(true).unwrap_or_default();
            note(&frame);
            self.recycle(frame);
        }
    }

    #[inline]
    pub fn pop(&mut self, takes_messages: bool) -> Option<Vec<u8>> {
        let from = if takes_messages && !self.held.is_empty() { &mut self.held } else { &mut self.queue };
        from.pop_front().inspect(|frame| self.bytes -= frame.len())
    }

    /// Sets frames aside until one comes up that is invoked during a save or a restore.
    #[cold]
    pub fn suspend(&mut self) {
        let waits = |frame: &mut Vec<u8>| !is_callback(frame, passes_checkpoints) && !is_state_update(frame);
        while let Some(frame) = self.queue.pop_front_if(waits) {
            self.suspended.push_back(frame);
        }
    }

    #[inline]
    pub fn resume(&mut self) {
        while let Some(frame) = self.suspended.pop_back() {
            self.queue.push_front(frame);
        }
    }

    pub fn saved_frames(&self) -> [Vec<&Bytes>; 2] {
        let rest =
            self.suspended.iter().chain(&self.queue).filter(|frame| !is_callback(frame, passes_checkpoints));
        [
            self.held.iter().map(|frame| Bytes::new(frame)).collect(),
            rest.map(|frame| Bytes::new(frame)).collect(),
        ]
    }

    pub fn restore(&mut self, frames: Frames) {
        self.retain(|frame| is_callback(frame, passes_checkpoints));
        self.bytes += frames.iter().flatten().map(|frame| frame.len()).sum::<usize>();
        [self.held, self.suspended] =
            frames.map(|frames| frames.into_iter().map(ByteBuf::into_vec).collect());
    }

    pub fn frames(&self) -> impl Iterator<Item = &[u8]> {
        self.held.iter().chain(&self.suspended).chain(&self.queue).map(Vec::as_slice)
    }

    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        self.frames().filter_map(|frame| Message::parse(frame).ok())
    }

    /// Drops what has not been delivered of a message, and asks the federate to retract the rest (8.21).
    pub fn retract(&mut self, retraction: MessageRetractionHandle, passels: u32) {
        self.retractions.insert(retraction, passels);
        self.push_callback(&Callback::RequestRetraction { retraction });
    }

    /// Carries out the retractions, before anything looks at the frames. A rollback brings many, and
    /// they share one pass.
    #[inline]
    pub fn sweep(&mut self) {
        if !self.retractions.is_empty() {
            self.drop_retracted();
        }
    }

    #[cold]
    fn drop_retracted(&mut self) {
        // Counts down to the passels that were delivered. A request comes after its message's frames.
        let mut passels = std::mem::take(&mut self.retractions);
        self.retain(|frame| match (frame, Message::parse(frame)) {
            ([wire::CALLBACK, rest @ ..], _) => match wire::decode(rest) {
                Ok(Callback::RequestRetraction { retraction }) => passels.get(&retraction) != Some(&0),
                _ => true,
            },
            // The executive counts a removal as delivered once it is sent, and follows it with a discovery.
            (_, Ok(message)) if message.kind != Kind::Delete => {
                let count = message.header.retraction().and_then(|retraction| passels.get_mut(&retraction));
                count.map(|count| *count = count.saturating_sub(1)).is_none()
            }
            _ => true,
        });
    }

    /// Keeps only what concerns the connection.
    pub fn drop_federation_callbacks(&mut self) {
        self.previewed = 0;
        self.retractions.clear();
        self.retain(|frame| is_callback(frame, needs_no_membership));
    }

    fn retain(&mut self, mut keep: impl FnMut(&[u8]) -> bool) {
        self.bytes = 0;
        for frames in [&mut self.held, &mut self.suspended, &mut self.queue] {
            frames.retain(|frame| keep(frame));
            self.bytes += frames.iter().map(Vec::len).sum::<usize>();
        }
    }
}

fn is_callback(frame: &[u8], of_kind: fn(&Callback) -> bool) -> bool {
    matches!(frame, [wire::CALLBACK, rest @ ..] if wire::decode(rest).is_ok_and(|callback| of_kind(&callback)))
}

pub(super) fn needs_no_membership(callback: &Callback) -> bool {
    matches!(
        callback,
        Callback::ConnectionLost { .. }
            | Callback::ReportFederationExecutions { .. }
            | Callback::ReportFederationExecutionMembers { .. }
            | Callback::ReportFederationExecutionDoesNotExist { .. }
            | Callback::FederateResigned { .. }
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::message::Header;
    use crate::protocol::{FederateHandle, TransportationTypeHandle};

    const SENDER: FederateHandle = FederateHandle(1);

    fn passel(serial: u64) -> Vec<u8> {
        let mut header = Header::new(Kind::Update, SENDER, TransportationTypeHandle::RELIABLE);
        header.serial = serial.into();
        let mut frame = Vec::new();
        header.write(&mut frame, None, None, &[], std::iter::empty::<(u32, &[u8])>());
        frame
    }

    #[test]
    fn a_long_rollback_asks_only_about_what_was_delivered() {
        const COUNT: u64 = 50_000;
        let mut inbox = Inbox::default();
        (1..=COUNT).flat_map(|serial| [serial; 2]).for_each(|serial| inbox.push(passel(serial)));
        assert_eq!(inbox.pop(true), Some(passel(1)));
        (1..COUNT).for_each(|serial| inbox.retract(MessageRetractionHandle::new(SENDER, serial), 2));
        inbox.sweep();

        let mut expected = Inbox::default();
        (0..2).for_each(|_| expected.push(passel(COUNT)));
        let retraction = MessageRetractionHandle::new(SENDER, 1);
        expected.push_callback(&Callback::RequestRetraction { retraction });
        assert_eq!(Vec::from_iter(inbox.frames()), Vec::from_iter(expected.frames()));
        assert_eq!(inbox.bytes(), expected.bytes());
    }
}
