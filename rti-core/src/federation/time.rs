//! GALT and grants (clause 8).

use super::{Federation, Member, Out, unserved};
use crate::protocol::temporal::{Advance, AdvanceKind, Bound, Mode, Temporal};
use crate::protocol::*;

/// Every federate's GALT, as a bound.
///
/// A federate that waits for its next message may be woken by any other, so the bounds depend on
/// each other. But every such chain starts no earlier than the lowest bound of all, which therefore
/// holds for everyone except the federate that it belongs to.
struct Galts {
    lowest: Option<(usize, Bound)>,
    of_lowest: Option<Bound>,
}

impl Galts {
    fn of(&self, index: usize) -> Option<&Bound> {
        let (holder, bound) = self.lowest.as_ref()?;
        if *holder == index { self.of_lowest.as_ref() } else { Some(bound) }
    }
}

/// A federate that has not asked to advance, with its promise, which is the lowest bound of all. Until it
/// asks, that is the GALT of all the others.
pub(super) struct Laggard(FederateHandle, Bound);

impl Member {
    /// The earliest that it can ever send, if no message comes to it before `incoming`.
    #[inline]
    pub(super) fn output_bound(&self, incoming: Option<&Bound>) -> Option<Bound> {
        let promise = self.temporal.promise.as_ref()?;
        let Some(Advance { kind, time }) = &self.temporal.advance else { return Some(promise.floor.clone()) };
        let mut granted = kind.guarantee(time.clone());
        if kind.stops_at_messages() && self.temporal.is_constrained() {
            let queued = self.next_timestamp().map(|time| kind.guarantee(time.clone()));
            let woken =
                incoming.map(|it| Bound { time: it.time.clone(), open: it.open || kind.is_exhaustive() });
            granted = queued.into_iter().chain(woken).fold(granted, Bound::min);
        }
        Some(promise.at(granted))
    }

    #[inline]
    fn next_timestamp(&self) -> Option<&Time> {
        self.queue.next_timestamp()
    }

    /// Whether none of its queued messages can be delivered until `other` asks to advance.
    pub(super) fn is_held_back_by(&self, other: &Member) -> bool {
        let kind = self.temporal.advance.as_ref().map_or(AdvanceKind::TimeAvailable, |advance| advance.kind);
        let guarantee = self.next_timestamp().map(|time| kind.guarantee(time.clone()));
        guarantee.is_some_and(|guarantee| !is_safe(&guarantee, other.output_bound(None).as_ref()))
    }

    pub(super) fn raise_horizon(&mut self, bound: Bound) {
        if bound > self.horizon {
            self.horizon = bound;
        }
    }
}

/// Whether nothing can still come that a grant with this guarantee would rule out.
#[inline]
fn is_safe(guarantee: &Bound, galt: Option<&Bound>) -> bool {
    galt.is_none_or(|galt| guarantee <= galt)
}

impl Federation {
    pub(super) fn time_service(
        &mut self,
        caller: FederateHandle,
        call: &Call,
        out: &mut Out,
    ) -> Result<Reply> {
        let index = self.members.get_index_of(&caller).ok_or_else(|| unserved(call))?;
        match call {
            Call::QueryGalt {} => return Ok(self.galt(index).into()),
            Call::QueryLits {} => return Ok(self.lits(index).into()),
            Call::Retract { retraction } => return self.retract(caller, *retraction, out).map(Reply::from),
            _ if self.members[index].temporal.apply(&self.timeline, call)? => {}
            _ => return Err(unserved(call)),
        }
        match call {
            Call::EnableTimeRegulation { .. } => self.begin_regulation(index, self.timeline.initial()),
            Call::EnableTimeRegulationAt { time, .. } => {
                self.begin_regulation(index, self.timeline.admit(time)?)
            }
            Call::DisableTimeRegulation {} => {
                self.members[index].sent.expire_all();
                self.expire_deletions(index, out);
            }
            // The federate turns these into receive-order messages.
            Call::DisableTimeConstrained {} => drop(self.release(index, |_| true, out)),
            _ => {}
        }
        self.time_has_changed = true;
        self.settle(out);
        Ok(Reply::None)
    }

    pub(super) fn galt(&self, index: usize) -> Option<Time> {
        self.galts().of(index).map(Bound::earliest)
    }

    pub(super) fn lits(&self, index: usize) -> Option<Time> {
        self.galt(index).into_iter().chain(self.members[index].next_timestamp().cloned()).min()
    }

    fn galts(&self) -> Galts {
        let bounds = |incoming: Option<Bound>| {
            let members = self.members.values().enumerate();
            members.filter_map(move |(index, member)| Some((index, member.output_bound(incoming.as_ref())?)))
        };
        let lowest = bounds(None).min_by(|a, b| a.1.cmp(&b.1));
        let of_lowest = lowest.as_ref().and_then(|(holder, bound)| {
            bounds(Some(bound.clone())).filter(|(index, _)| index != holder).map(|(_, bound)| bound).min()
        });
        Galts { lowest, of_lowest }
    }

    /// Picks the lowest time from which the federate cannot send into anyone's past (8.2). Its
    /// promise binds the others from now on.
    fn begin_regulation(&mut self, index: usize, earliest: Time) {
        let others = self
            .members
            .values()
            .enumerate()
            .filter(|(other, it)| *other != index && it.temporal.is_constrained());
        let horizon = others.map(|(_, member)| &member.horizon).max().cloned();
        let member = &mut self.members[index];
        let (mut time, Some(promise)) =
            (member.temporal.time.clone().max(earliest), &mut member.temporal.promise)
        else {
            return;
        };
        promise.floor = promise.at(Bound::closed(time.clone()));
        if let Some(horizon) = horizon.filter(|horizon| *horizon > promise.floor) {
            let first = horizon.earliest();
            time = first.checked_sub(&promise.lookahead).unwrap_or(time.clone()).max(time);
            // The subtraction of floats may have rounded down.
            while time.checked_add(&promise.lookahead).is_some_and(|sum| sum < first)
                && let Some(next) = time.successor()
            {
                time = next;
            }
            promise.floor = promise.at(Bound::closed(time.clone())).max(horizon);
        }
        member.regulating_from = Some(time);
    }

    /// Delivers and grants all that can be.
    #[inline]
    pub(super) fn settle(&mut self, out: &mut Out) {
        while std::mem::take(&mut self.time_has_changed) {
            // Bounds only rise in the course of a pass, so these stay safe.
            let galts = self.galts();
            // The only regulating federate may be granted less than it flushes to, so it goes first.
            if let (Some((only, _)), None) = (&galts.lowest, &galts.of_lowest)
                && self.members[*only].temporal.is_flushing()
                && !self.is_saving(*only)
            {
                self.advance(*only, None, out);
                if self.time_has_changed {
                    continue;
                }
            }
            for index in 0..self.members.len() {
                let temporal = &self.members[index].temporal;
                if self.is_saving(index) {
                    continue;
                } else if temporal.advance.is_some() {
                    self.advance(index, galts.of(index), out);
                } else if temporal.regulation == Mode::Pending || temporal.constraint == Mode::Pending {
                    self.enable(index, galts.of(index), out);
                }
            }
            self.laggard = galts.lowest.and_then(|(_, lowest)| self.find_laggard(lowest));
            self.instruct_the_rest(out);
            self.observe(out);
        }
    }

    /// Of several, the last, since federates tend to ask in the order of their grants.
    fn find_laggard(&self, lowest: Bound) -> Option<Laggard> {
        let lags = |temporal: &Temporal| {
            temporal.advance.is_none()
                && temporal.is_regulating()
                && temporal.constraint != Mode::Pending
                && temporal.promise.as_ref().is_some_and(|promise| promise.floor == lowest)
        };
        let (&federate, _) = self.members.iter().rev().find(|(_, member)| lags(&member.temporal))?;
        Some(Laggard(federate, lowest))
    }

    /// Takes in that a federate has asked to advance. If it must wait for the laggard, nothing else changes,
    /// so most requests of a step cost no pass over the federates.
    #[inline]
    pub(super) fn note_request(&mut self, federate: FederateHandle) {
        let member = &self.members[&federate];
        let waits = |(Laggard(laggard, galt), Advance { kind, time }): (&Laggard, &Advance)| {
            let first = member.next_timestamp().into_iter().fold(time, Ord::min);
            *laggard != federate && *kind != AdvanceKind::FlushQueue && kind.guarantee(first.clone()) > *galt
        };
        self.time_has_changed |= !(member.temporal.is_constrained()
            && self.save().is_none()
            && self.laggard.as_ref().zip(member.temporal.advance.as_ref()).is_some_and(waits));
    }

    fn enable(&mut self, index: usize, galt: Option<&Bound>, out: &mut Out) {
        // For a constrained federate, this is a time advance request available (8.2).
        if let Some(time) = self.members[index].regulating_from.clone() {
            let (member, guarantee) = (&self.members[index], Bound::closed(time.clone()));
            if member.temporal.is_constrained() && time > member.temporal.time {
                self.release(index, |next| *next < time && is_safe(&Bound::closed(next.clone()), galt), out);
                if !is_safe(&guarantee, galt) {
                    // Those that it waits for may have stopped to save.
                    return match self.save().map(|save| save.point.time.clone()) {
                        Some(Some(time)) => self.reach_save(index, Bound { time, open: true }, galt, out),
                        Some(None) => self.instruct_to_save(index, out),
                        None => {}
                    };
                }
                self.members[index].raise_horizon(guarantee);
            }
            let member = &mut self.members[index];
            member.regulating_from = None;
            member.temporal.enable_regulation(time.clone());
            member.tell(out, &Callback::TimeRegulationEnabled { time });
        }
        let member = &mut self.members[index];
        let time = member.temporal.time.clone();
        if member.temporal.constraint == Mode::Pending && is_safe(&Bound::closed(time.clone()), galt) {
            member.temporal.constraint = Mode::Enabled;
            member.horizon = Bound::closed(time.clone());
            member.tell(out, &Callback::TimeConstrainedEnabled { time });
        }
    }

    #[inline]
    fn advance(&mut self, index: usize, galt: Option<&Bound>, out: &mut Out) {
        let member = &self.members[index];
        let Some(Advance { kind, time: requested }) = member.temporal.advance.clone() else { return };
        if !member.temporal.is_constrained() {
            return self.grant(index, kind, requested.clone(), requested, out);
        }
        let standstill = (galt.is_none() && self.stands_still(member))
            .then(|| kind.guarantee(member.temporal.time.clone()));
        let galt = galt.or(standstill.as_ref());
        let save_time = match self.save().map(|save| save.point.time.clone()) {
            Some(None) => return self.instruct_to_save(index, out),
            time => time.flatten(),
        };
        // A grant that would rule out a message at the time of a save waits for that save (4.16).
        let precedes_save =
            |time: &Time| save_time.as_ref().is_none_or(|at| kind.guarantee(time.clone()).admits(at));
        let is_due = |time: &Time| {
            *time <= requested && is_safe(&kind.guarantee(time.clone()), galt) && precedes_save(time)
        };
        match kind {
            AdvanceKind::FlushQueue => {
                let limit = galt.map(Bound::earliest).into_iter().fold(requested.clone(), Time::min);
                if precedes_save(member.next_timestamp().into_iter().fold(&limit, Ord::min)) {
                    let optimistic =
                        self.release(index, |_| true, out).into_iter().fold(requested, Time::min);
                    let time = save_time.into_iter().fold(limit.min(optimistic.clone()), Time::min);
                    return self.grant(index, kind, time, optimistic, out);
                }
            }
            AdvanceKind::Time | AdvanceKind::TimeAvailable => drop(self.release(index, is_due, out)),
            AdvanceKind::NextMessage | AdvanceKind::NextMessageAvailable => {
                while let Some(next) =
                    self.members[index].next_timestamp().filter(|next| is_due(next)).cloned()
                {
                    self.time_has_changed = true;
                    if self.release(index, |time| *time == next, out).is_some() {
                        return self.grant(index, kind, next.clone(), next, out);
                    }
                }
            }
        }
        if is_due(&requested) {
            self.grant(index, kind, requested.clone(), requested, out);
        } else if let Some(time) = save_time.clone().filter(|_| !precedes_save(&requested)) {
            self.reach_save(index, Bound { time, open: true }, galt, out);
        }
    }

    /// In HLA 4, a federate that nobody regulates stands still unless the switch says otherwise. But a
    /// flush that waited for a save goes on if others have advanced on the strength of it.
    #[cold]
    pub(super) fn stands_still(&self, member: &Member) -> bool {
        let promise = member.temporal.promise.as_ref().filter(|_| member.temporal.is_flushing());
        let mut others =
            self.members.values().filter(|it| it.name != member.name && it.temporal.is_constrained());
        member.edition == Edition::Ieee2025
            && !self.switches.non_regulated_grant
            && !promise.is_some_and(|promise| others.any(|other| other.horizon > promise.floor))
    }

    /// Instructs a federate to save once it has had every message up to the save's time.
    fn reach_save(&mut self, index: usize, guarantee: Bound, galt: Option<&Bound>, out: &mut Out) {
        if !is_safe(&guarantee, galt) {
            return;
        }
        let delivered = self.release(index, |time| *time <= guarantee.time, out);
        let member = &mut self.members[index];
        // That was the next message, so its time is the one to grant after the save.
        if let Some((advance, time)) = member.temporal.advance.as_mut().zip(delivered)
            && advance.kind.stops_at_messages()
        {
            advance.time = time;
        }
        member.raise_horizon(guarantee);
        self.instruct_to_save(index, out);
    }

    #[inline]
    fn grant(&mut self, index: usize, kind: AdvanceKind, time: Time, optimistic_time: Time, out: &mut Out) {
        let member = &mut self.members[index];
        member.raise_horizon(kind.guarantee(time.clone()));
        member.temporal.grant(time.clone());
        member.vitals.since = out.host.coarse_now();
        if kind == AdvanceKind::FlushQueue && member.edition == Edition::Ieee2025 {
            member.tell(out, &Callback::FlushQueueGrant { time, optimistic_time });
        } else {
            member.tell(out, &Callback::TimeAdvanceGrant { time });
        }
        // Where the time to be granted was uncertain, the federate's bound may have risen.
        self.time_has_changed |= kind.stops_at_messages();
        self.expire_deletions(index, out);
    }

    #[inline]
    pub(super) fn expire_deletions(&mut self, index: usize, out: &mut Out) {
        while let Some((&federate, member)) = self.members.get_index_mut(index)
            && let Some(object) =
                member.deletions.pop_due(&member.temporal.time, member.temporal.is_regulating())
        {
            self.forget(federate, object, out);
        }
    }
}
