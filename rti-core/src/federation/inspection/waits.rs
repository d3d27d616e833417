//! Who holds up a synchronization point, a save, a restore or a sender, and who takes no callbacks.

use std::time::Duration;

use super::with_verb;
use crate::federation::{Checkpoint, Federation, Host, Member};
use crate::protocol::inspection::*;
use crate::protocol::*;

impl Federation {
    pub(super) fn add_waits(&self, findings: &mut Vec<Finding>, host: &dyn Host) {
        for (label, point) in &self.points {
            let (late, achieved) =
                (self.names_of(point.waiting.iter().copied()), self.names_of(point.achieved.iter().copied()));
            let text = format!(
                "the synchronization point {label:?} waits: {} not achieved it",
                with_verb(&late, "has", "have")
            );
            findings.push(Finding::new(FindingKind::SynchronizationPoint, late, achieved, text));
        }
        findings.extend(self.save_finding());
        findings.extend(self.restore_finding());
        for member in self.members.values() {
            findings.extend(self.pressure_findings(member, host));
            findings.extend(member.callback_finding(host));
        }
    }

    fn members_where(&self, test: impl Fn(FederateHandle, &Member) -> bool) -> Vec<String> {
        self.members
            .iter()
            .filter(|&(&handle, member)| test(handle, member))
            .map(|(_, it)| it.name.to_string())
            .collect()
    }

    fn save_finding(&self) -> Option<Finding> {
        let save = self.save()?;
        let at = |status| self.members_where(|federate, _| save.instructed.get(&federate) == Some(&status));
        let uninstructed = |federate, member: &Member| {
            member.temporal.is_constrained() && !save.instructed.contains_key(&federate)
        };
        let (label, done) = (&save.point.label, at(SaveStatus::WaitingForFederationToSave));
        let arrival = match &save.point.time {
            Some(time) => format!("not advanced to {time}, the time of the save"),
            None => {
                "not asked to advance, which a constrained federate must do to be told to save".to_owned()
            }
        };
        let is_collecting = done.len() == self.members.len();
        let groups = [
            (self.members_where(uninstructed), &*arrival),
            (at(SaveStatus::InstructedToSave), "not called federateSaveBegun"),
            (at(SaveStatus::Saving), "not called federateSaveComplete"),
            (
                self.members_where(|it, _| is_collecting && !save.snapshots.contains_key(&it)),
                "not handed in the RTI's part",
            ),
        ];
        let (mut culprits, mut reasons) = (Vec::new(), Vec::new());
        for (names, omission) in groups.into_iter().filter(|(names, _)| !names.is_empty()) {
            reasons.push(format!("{} {omission}", with_verb(&names, "has", "have")));
            culprits.extend(names);
        }
        Some(Finding::new(
            FindingKind::Save,
            culprits,
            done,
            format!("the save {label:?} waits: {}", reasons.join("; ")),
        ))
    }

    fn restore_finding(&self) -> Option<Finding> {
        let Checkpoint::Restore(restore) = &self.checkpoint else { return None };
        let late = self.members_where(|federate, _| !restore.completed.contains(&federate));
        let text = format!(
            "the restore of {:?} waits: {} not called federateRestoreComplete",
            restore.label,
            with_verb(&late, "has", "have")
        );
        Some(Finding::new(FindingKind::Restore, late, self.names_of(restore.completed.iter().copied()), text))
    }

    fn pressure_findings(&self, sender: &Member, host: &dyn Host) -> impl Iterator<Item = Finding> {
        host.awaited_by(sender.connection).into_iter().filter_map(move |connection| {
            let receiver = self.handles.get(&connection).map(|handle| &self.members[handle]);
            let (name, withheld) = match receiver {
                Some(receiver) => (&*receiver.name, receiver.queue.bytes() as u64),
                None => self.is_tapped_by(connection).then_some(("a recorder", 0))?,
            };
            let backlog = host.backlog(connection);
            let cause = match withheld > backlog {
                true => {
                    format!("{} MiB of timestamp-order messages wait for {name} to advance", withheld >> 20)
                }
                false => format!("{name} has not taken {} MiB that were sent to it", backlog >> 20),
            };
            let text = format!("{} is held up in sending: {cause}", sender.name);
            let culprits = receiver.iter().map(|_| name.to_owned()).collect();
            Some(Finding::new(FindingKind::BackPressure, culprits, vec![sender.name.to_string()], text))
        })
    }
}

impl Member {
    fn callback_finding(&self, host: &dyn Host) -> Option<Finding> {
        let name = &self.name;
        let own = |kind, seconds, text| {
            Some(Finding {
                seconds: Some(seconds),
                ..Finding::new(kind, vec![name.to_string()], Vec::new(), text)
            })
        };
        if let Some(seconds) = self.vitals.silence(host.coarse_now()) {
            let text = format!(
                "{name} has not responded for at least {}: its process is stopped or in a debugger, or its host is cut off",
                span(seconds)
            );
            return own(FindingKind::NotResponding, seconds, text);
        }
        let activity = &self.vitals.pulse.as_ref()?.activity;
        let Stall { cause, seconds } = activity.stall.filter(|stall| stall.seconds >= PATIENCE_SECONDS)?;
        let (waiting, lasted) = (quantity(activity.waiting_callbacks, "callback"), span(seconds));
        let text = match cause {
            StallCause::NotEvoking => {
                format!(
                    "{name} is not evoking: it has {waiting} waiting, and has taken none for at least {lasted}"
                )
            }
            StallCause::WithinCallback => {
                format!("{name} has been within one callback for at least {lasted}, with {waiting} waiting")
            }
            StallCause::CallbacksDisabled => {
                format!("{name} has disabled callbacks, and has {waiting} waiting")
            }
        };
        own(FindingKind::NotEvoking, seconds, text)
    }

    /// What a constrained federate gets only while it advances.
    pub(super) fn holding_finding(&self, now: Duration) -> Option<Finding> {
        let held = self.vitals.pulse.as_ref().map_or(0, |pulse| pulse.activity.held_messages);
        let mut parts = Vec::new();
        if let Some(next) = self.queue.next_timestamp() {
            parts.push(format!(
                "{} from {next} on",
                quantity(self.queue.len() as u64, "timestamp-order message")
            ));
        }
        if held > 0 {
            parts.push(format!("{} (asynchronous delivery is off)", quantity(held, "receive-order message")));
        }
        if parts.is_empty() || self.temporal.advance.is_some() {
            return None;
        }
        let (name, parts) = (self.name.to_string(), enumeration(&parts));
        let text = format!(
            "{name} is constrained at {}, and must ask to advance to get {parts}",
            self.temporal.time
        );
        let finding = Finding::new(FindingKind::HeldMessages, vec![name.clone()], vec![name], text);
        Some(Finding { seconds: Some(self.vitals.seconds_in_state(now)), ..finding })
    }
}
