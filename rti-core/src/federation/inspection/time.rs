//! Who holds back each pending grant.

use std::time::Duration;

use crate::federation::{Federation, Member};
use crate::protocol::inspection::{Finding, FindingKind, span};
use crate::protocol::temporal::{AdvanceKind, Bound, Mode};

/// A sentence describes this many blockers, and a report names this many.
const DESCRIBED: usize = 3;
const NAMED: usize = 32;

pub(super) struct Regulator<'a> {
    pub member: &'a Member,
    /// The earliest that it can send, unless a message wakes it sooner.
    bound: Bound,
}

/// What a federate waits for.
pub(super) struct Wait<'a> {
    member: &'a Member,
    /// No regulating federate may be able to send before this.
    pub needed: Bound,
    goal: String,
}

impl Wait<'_> {
    /// A chain of waits ends at a federate that has not asked to advance, whose bound is the lowest in
    /// the chain. So it is always among these, and comes first.
    pub fn blockers<'r>(&self, regulators: &'r [Regulator<'r>]) -> Vec<&'r Regulator<'r>> {
        let groups =
            regulators.split_at(regulators.partition_point(|it| it.member.temporal.advance.is_none()));
        let blockers = [groups.0, groups.1]
            .into_iter()
            .flat_map(|group| group.iter().take_while(|it| it.bound < self.needed));
        blockers.filter(|it| !std::ptr::eq(it.member, self.member)).take(NAMED).collect()
    }
}

impl Federation {
    /// Those that have not asked to advance first, and otherwise the lowest first.
    pub(super) fn regulators(&self) -> Vec<Regulator<'_>> {
        let regulator = |member| Some(Regulator { member, bound: Member::output_bound(member, None)? });
        let mut regulators: Vec<_> = self.members.values().filter_map(regulator).collect();
        regulators.sort_by_key(|it| (it.member.temporal.advance.is_some(), it.bound.clone()));
        regulators
    }

    pub(super) fn wait_of(&self, index: usize) -> Option<Wait<'_>> {
        let member = &self.members[index];
        let temporal = &member.temporal;
        let (needed, goal) = match (&temporal.advance, &member.regulating_from) {
            _ if self.is_saving(index) => return None,
            (Some(advance), _) => {
                let next = member.queue.next_timestamp().filter(|next| **next < advance.time);
                let (kind, requested) = (advance.kind, &advance.time);
                match next.filter(|_| kind.stops_at_messages()) {
                    Some(next) => (kind.guarantee(next.clone()), format!("for its next message, at {next}")),
                    None if kind == AdvanceKind::Time => {
                        (kind.guarantee(requested.clone()), format!("for {requested}"))
                    }
                    None => (
                        kind.guarantee(requested.clone()),
                        format!("for {requested} ({})", service_name(kind)),
                    ),
                }
            }
            (None, Some(time)) => (Bound::closed(time.clone()), format!("to begin regulating at {time}")),
            (None, None) if temporal.constraint == Mode::Pending => {
                (Bound::closed(temporal.time.clone()), format!("to become constrained at {}", temporal.time))
            }
            (None, None) => return None,
        };
        let save =
            self.save().and_then(|save| save.point.time.clone()).map(|time| Bound { time, open: true });
        Some(match save.filter(|save| *save < needed) {
            Some(save) => {
                Wait { member, goal: format!("{goal}, and first to save at {}", save.time), needed: save }
            }
            None => Wait { member, needed, goal },
        })
    }

    pub(super) fn time_findings(&self, now: Duration) -> Vec<Finding> {
        let regulators = self.regulators();
        let explain = |wait: Wait| {
            let blockers = wait.blockers(&regulators);
            let mut reasons =
                Vec::from_iter(blockers.iter().take(DESCRIBED).map(|it| it.describe(&wait, now)));
            if blockers.len() > DESCRIBED {
                let others =
                    Vec::from_iter(blockers[DESCRIBED..].iter().map(|it| it.member.name.to_string()));
                reasons.push(super::with_verb(&others, "holds it back too", "hold it back too"));
            }
            if regulators.iter().all(|it| std::ptr::eq(it.member, wait.member))
                && self.stands_still(wait.member)
            {
                reasons.push(
                    "no other federate regulates, and the FOM's nonRegulatedGrant switch is off".into(),
                );
            }
            let text = format!("{} waits {}: {}", wait.member.name, wait.goal, reasons.join("; "));
            let idle = blockers.iter().filter(|it| it.member.temporal.advance.is_none());
            let culprits = idle.map(|it| it.member.name.to_string()).collect();
            let finding = Finding::new(FindingKind::Time, culprits, vec![wait.member.name.to_string()], text);
            let seconds =
                wait.member.temporal.advance.as_ref().map(|_| wait.member.vitals.seconds_in_state(now));
            (!reasons.is_empty()).then_some(Finding { seconds, ..finding })
        };
        (0..self.members.len()).filter_map(|index| explain(self.wait_of(index)?)).collect()
    }
}

impl Regulator<'_> {
    fn describe(&self, wait: &Wait, now: Duration) -> String {
        let Member { name, temporal, vitals, .. } = self.member;
        let state = match (&temporal.advance, temporal.lookahead()) {
            (_, Err(_)) => return format!("{name} is at {}, and waits to begin regulating", temporal.time),
            (Some(advance), Ok(lookahead)) => {
                format!("{lookahead}, and itself waits for {} ({})", advance.time, service_name(advance.kind))
            }
            (None, Ok(lookahead)) => {
                format!(
                    "{lookahead}, and has not asked to advance for {}",
                    span(vitals.seconds_in_state(now))
                )
            }
        };
        let mut text = format!("{name} is at {} with lookahead {state}", temporal.time);
        if self.bound.time == wait.needed.time {
            text += &format!(", so it may still send at exactly {}", self.bound.time);
        }
        text
    }
}

pub(super) fn service_name(kind: AdvanceKind) -> &'static str {
    match kind {
        AdvanceKind::Time => "timeAdvanceRequest",
        AdvanceKind::TimeAvailable => "timeAdvanceRequestAvailable",
        AdvanceKind::NextMessage => "nextMessageRequest",
        AdvanceKind::NextMessageAvailable => "nextMessageRequestAvailable",
        AdvanceKind::FlushQueue => "flushQueueRequest",
    }
}
