//! Stamping messages, and releasing them from the timestamp-order queues (8.1.7).

use std::borrow::Cow;

use super::host::Traffic;
use super::queue::Stamp;
use super::{Federation, Out};
use crate::model::Slots;
use crate::protocol::message::{Kind, Message};
use crate::protocol::regions::Ranges;
use crate::protocol::temporal::Bound;
use crate::protocol::*;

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
        Ok(Stamp::new(time.clone(), member.name.clone(), self.last_sequence))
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
            && let Some(queued) = member.queue.pop_if(&is_due)
        {
            let time = &queued.stamp.time;
            if let Ok(message) = Message::parse(&queued.frame)
                && let Some(wanted) = self.wanted_part(index, &message, &queued.regions)
            {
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
                first.get_or_insert_with(|| time.clone());
            }
            self.buffers.spares.recycle(queued);
        }
        first
    }

    /// The subscriptions and their regions at the time of delivery decide (6.10, 8.1.8).
    #[inline]
    fn wanted_part<'a>(
        &self,
        index: usize,
        message: &Message<'a>,
        regions: &[Ranges],
    ) -> Option<Cow<'a, [u8]>> {
        let (fdd, header, whole) = (&*self.fdd, message.header, Cow::Borrowed(message.frame));
        let (&federate, member) = self.members.get_index(index)?;
        let mut updates = regions.iter().map(Some).chain(regions.is_empty().then_some(None));
        if message.kind == Kind::Interaction {
            let class = member.declarations.received_class(fdd, header.class())?;
            let is_everywhere = !member.declarations.subscribed_interactions[&class].default.slots.is_empty();
            let reaches = |update| self.interaction_reaches(header.class(), update, member);
            return ((regions.is_empty() && is_everywhere) || updates.any(reaches)).then_some(whole);
        }
        let object = self.objects.all.get(&header.object())?;
        let known = object.known_by(federate)?;
        match message.kind {
            Kind::Update => {
                let subscription = member.declarations.subscribed.get(&known.class)?;
                let (values, slot) = (message.values(), |attribute| fdd.slot(known.class, attribute));
                let mut sent = values.iter().filter_map(|(attribute, _)| slot(attribute));
                if regions.is_empty() && subscription.regions.is_empty() {
                    return sent.any(|slot| subscription.all.slots.contains(slot)).then_some(whole);
                }
                let (sent, test, mut wanted) = (sent.collect(), self.overlap_test(object), Slots::EMPTY);
                while let Some(update) = updates.next().filter(|_| wanted != sent) {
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
