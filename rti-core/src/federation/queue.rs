//! The timestamp-order queues (8.1.7).

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::host::Traffic;
use super::{Federation, Out};
use crate::model::Slots;
use crate::protocol::message::{Kind, Message};
use crate::protocol::regions::Ranges;
use crate::protocol::temporal::Bound;
use crate::protocol::*;

/// A message's place in timestamp order. Ties go by the sender's name, so that every run agrees.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub time: Time,
    sender: Arc<str>,
    sequence: u64,
}

/// About what it costs to keep a message, besides its own bytes.
const ENTRY_BYTES: usize = 128;

/// The messages that one constrained federate has yet to be given.
#[derive(Default, Serialize, Deserialize)]
#[serde(from = "Messages")]
pub(super) struct Queue {
    messages: Messages,
    #[serde(skip)]
    bytes: usize,
}

type Messages = BTreeMap<Stamp, Queued>;

impl From<Messages> for Queue {
    fn from(messages: Messages) -> Self {
        Self { bytes: messages.values().map(cost).sum(), messages }
    }
}

impl Queue {
    pub fn len(&self) -> usize {
        self.messages.len()
    }

    /// The memory that it holds.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn next_timestamp(&self) -> Option<&Time> {
        self.messages.first_key_value().map(|(stamp, _)| &stamp.time)
    }

    #[inline]
    pub fn insert(&mut self, stamp: Stamp, message: Queued) {
        self.bytes += cost(&message);
        // A removal is queued again for a federate that discovers its object instance again.
        self.bytes -= self.messages.insert(stamp, message).as_ref().map_or(0, cost);
    }

    pub fn remove(&mut self, stamp: &Stamp) -> Option<Queued> {
        self.messages.remove(stamp).inspect(|message| self.bytes -= cost(message))
    }

    /// Takes the first message, if its timestamp is due.
    #[inline]
    pub fn pop_if(&mut self, is_due: impl Fn(&Time) -> bool) -> Option<(Time, Queued)> {
        let (stamp, message) =
            self.messages.first_entry().filter(|first| is_due(&first.key().time))?.remove_entry();
        self.bytes -= cost(&message);
        Some((stamp.time, message))
    }
}

#[inline]
fn cost(queued: &Queued) -> usize {
    queued.frame.len() + ENTRY_BYTES
}

#[derive(Serialize, Deserialize)]
pub(super) struct Queued {
    pub frame: Arc<[u8]>,
    /// Its update regions as they were when it was sent. Absent for the default region.
    pub regions: Option<Arc<[Ranges]>>,
}

impl Federation {
    #[inline]
    pub(super) fn stamp(
        &mut self,
        sender: FederateHandle,
        serial: u64,
        time: Option<&Time>,
    ) -> Result<Stamp, Violation> {
        let (member, time) = (&mut self.members[&sender], time.ok_or(Violation::Malformed)?);
        member.temporal.require_regulating()?;
        member.temporal.check_timestamp(time)?;
        member.sent.take_serial(serial)?;
        self.last_sequence += 1;
        Ok(Stamp { time: time.clone(), sender: member.name.clone(), sequence: self.last_sequence })
    }

    /// Delivers queued messages while their timestamps are due, and drops those that the federate
    /// no longer wants. Returns the first timestamp delivered.
    #[inline]
    pub(super) fn release(
        &mut self,
        index: usize,
        is_due: impl Fn(&Time) -> bool,
        out: &mut Out,
    ) -> Option<Time> {
        let mut first = None;
        while let Some((&federate, member)) = self.members.get_index_mut(index)
            && let Some((time, Queued { frame, regions })) = member.queue.pop_if(&is_due)
        {
            let Ok(message) = Message::parse(&frame) else { continue };
            let Some(wanted) = self.wanted_part(index, &message, regions.as_deref()) else { continue };
            let member = &mut self.members[index];
            out.send(member.connection, &wanted, Traffic::Control);
            // After a flush, the federate tells when it has reached a deletion's time (6.15).
            if !member.temporal.is_flushing() {
                let open = member.temporal.advance.as_ref().is_some_and(|it| it.kind.is_exhaustive());
                member.raise_horizon(Bound { time: time.clone(), open });
                if message.kind == Kind::Delete {
                    self.forget(federate, message.header.object(), out);
                }
            }
            first.get_or_insert(time);
        }
        first
    }

    /// The subscriptions and their regions at the time of delivery decide (6.10, 8.1.8).
    #[inline]
    fn wanted_part<'a>(
        &self,
        index: usize,
        message: &Message<'a>,
        regions: Option<&[Ranges]>,
    ) -> Option<Cow<'a, [u8]>> {
        let (fdd, header, whole) = (&*self.fdd, message.header, Cow::Borrowed(message.frame));
        let (&federate, member) = self.members.get_index(index)?;
        let mut updates = regions.into_iter().flatten().map(Some).chain(regions.is_none().then_some(None));
        if message.kind == Kind::Interaction {
            let class = member.declarations.received_class(fdd, header.class())?;
            let is_everywhere = !member.declarations.subscribed_interactions[&class].default.slots.is_empty();
            let reaches = |update| self.interaction_reaches(header.class(), update, member);
            return ((regions.is_none() && is_everywhere) || updates.any(reaches)).then_some(whole);
        }
        let object = self.objects.all.get(&header.object())?;
        let known = object.known_by(federate)?;
        match message.kind {
            Kind::Update => {
                let subscription = member.declarations.subscribed.get(&known.class)?;
                let (values, slot) = (message.values(), |attribute| fdd.slot(known.class, attribute));
                let mut sent = values.iter().filter_map(|(attribute, _)| slot(attribute));
                if regions.is_none() && subscription.regions.is_empty() {
                    return sent.any(|slot| subscription.all.slots.contains(slot)).then_some(whole);
                }
                let (sent, test, mut wanted) = (sent.collect(), self.overlap_test(object), Slots::EMPTY);
                for update in updates {
                    wanted |= &self.matches(update, &sent, subscription, false, &test);
                }
                if wanted.is_empty() || wanted == sent {
                    return (!wanted.is_empty()).then_some(whole);
                }
                let mut part = Vec::new();
                message.write_with(&mut part, |it| {
                    slot(AttributeHandle(it)).is_some_and(|it| wanted.contains(it))
                });
                Some(part.into())
            }
            Kind::Directed => {
                member.declarations.directed_class(
                    fdd,
                    header.class(),
                    known.class,
                    !known.owned.is_empty(),
                )?;
                Some(whole)
            }
            Kind::Interaction | Kind::Delete => Some(whole),
        }
    }
}
