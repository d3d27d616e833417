//! The frames that have arrived and wait for their callback.

use std::collections::VecDeque;

use crate::protocol::message::{Kind, Message};
use crate::protocol::{Callback, MessageRetractionHandle, wire};

/// The most that spare buffers may hold, so that a burst does not stay in memory.
const SPARE_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Inbox {
    queue: VecDeque<Vec<u8>>,
    /// Receive-order messages that came up while the federate could not take them. They are older
    /// than all that is in the queue.
    held: VecDeque<Vec<u8>>,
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
    pub fn pop(&mut self, takes_messages: bool) -> Option<Vec<u8>> {
        let from = if takes_messages && !self.held.is_empty() { &mut self.held } else { &mut self.queue };
        from.pop_front().inspect(|frame| self.bytes -= frame.len())
    }

    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        self.held.iter().chain(&self.queue).filter_map(|frame| Message::parse(frame).ok())
    }

    /// Drops a message that has not been delivered, or else asks the federate to retract it (8.21).
    pub fn retract(&mut self, retraction: MessageRetractionHandle) {
        // The executive counts a removal as delivered once it is sent, and follows it with a discovery.
        let is_retracted = |frame: &[u8]| {
            Message::parse(frame).is_ok_and(|message| {
                message.kind != Kind::Delete && message.header.retraction() == Some(retraction)
            })
        };
        let before = self.bytes;
        self.retain(|frame| !is_retracted(frame));
        if self.bytes == before {
            self.push_callback(&Callback::RequestRetraction { retraction });
        }
    }

    /// Keeps only what concerns the connection.
    pub fn drop_federation_callbacks(&mut self) {
        self.retain(|frame| match frame {
            [wire::CALLBACK, rest @ ..] => {
                wire::decode(rest).is_ok_and(|callback| needs_no_membership(&callback))
            }
            _ => false,
        });
    }

    fn retain(&mut self, keep: impl Fn(&[u8]) -> bool) {
        self.queue.retain(|frame| keep(frame));
        self.held.retain(|frame| keep(frame));
        self.bytes = self.queue.iter().chain(&self.held).map(Vec::len).sum();
    }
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
