//! Showing a federation to an inspector. Nothing here is kept up while nobody asks, except the moment
//! of each federate's latest request or grant.

mod classes;
mod matching;
mod regions;
mod status;
mod tap;
mod time;
mod waits;

use std::time::Duration;

use serde::Serialize;

pub(super) use self::tap::Tap;
use super::host::{ConnectionId, Out, Traffic};
use super::{Federation, Member};
use crate::model::Slots;
use crate::protocol::inspection::*;
use crate::protocol::mom::Directive;
use crate::protocol::wire::Downlink;
use crate::protocol::*;

/// What inspection keeps of a federate. It belongs to the connection, and outlasts a restore.
#[derive(Default)]
pub(super) struct Vitals {
    /// When it joined, asked to advance or was granted, whichever is latest.
    pub since: Duration,
    /// When the probe that it has not answered was sent.
    probed: Option<Duration>,
    pulse: Option<Box<Pulse>>,
    is_traced: bool,
}

impl Vitals {
    pub fn take_pulse(&mut self, pulse: Box<Pulse>) {
        (self.probed, self.pulse) = (None, Some(pulse));
    }

    fn seconds_in_state(&self, now: Duration) -> f64 {
        now.saturating_sub(self.since).as_secs_f64()
    }

    /// For how long it has left a probe unanswered, if that is too long.
    fn silence(&self, now: Duration) -> Option<f64> {
        Some(now.saturating_sub(self.probed?).as_secs_f64()).filter(|&seconds| seconds >= PATIENCE_SECONDS)
    }
}

pub(super) fn answer(to: ConnectionId, result: Result<impl Serialize>, out: &mut Out) {
    out.encode(to, Traffic::Control, wire::INSPECTION, &(ANSWER, result));
}

impl Federation {
    /// Answers, unless it fails.
    pub(super) fn answer_question(
        &mut self,
        to: ConnectionId,
        question: Question,
        out: &mut Out,
    ) -> Result<()> {
        let now = out.host.coarse_now();
        match question {
            Question::AwaitsPulses => {
                let is_awaited = |it: &Member| it.vitals.probed.is_some() && it.vitals.silence(now).is_none();
                answer(to, Ok(self.members.values().any(is_awaited)), out);
            }
            Question::Status => answer(to, Ok(self.status(out.host)), out),
            Question::Waits => answer(to, Ok(self.waits(out)), out),
            Question::Gaps => answer(to, Ok(self.gaps(now)), out),
            Question::Classes => answer(to, Ok(self.class_uses()), out),
            Question::Model => answer(to, Ok(&self.model), out),
            Question::Object(object) => answer(to, self.acquaintances(object), out),
            Question::Probe => {
                self.probe(now, out);
                answer(to, Ok(()), out);
            }
            Question::Resign(name, action) => {
                self.remove_by_order(&name, action, out)?;
                answer(to, Ok(()), out);
            }
            Question::Tap(pace) => {
                answer(to, Ok(()), out);
                self.open_tap(to, pace, out);
            }
            Question::RequestValues(object) => {
                self.request_values(object, out);
                answer(to, Ok(()), out);
            }
        }
        Ok(())
    }

    fn probe(&mut self, now: Duration, out: &mut Out) {
        for member in self.members.values_mut().filter(|member| member.vitals.probed.is_none()) {
            member.vitals.probed = Some(now);
            out.encode(member.connection, Traffic::Urgent, wire::NOTICE, &Downlink::Probe);
        }
    }

    pub(super) fn begin_trace(&mut self, federate: FederateHandle, out: &mut Out) {
        self.members[&federate].vitals.is_traced = true;
        out.notice(self.members[&federate].connection, &self.names_for_trace(true));
    }

    pub(super) fn update_traces(&self, with_model: bool, out: &mut Out) {
        for member in self.members.values().filter(|member| member.vitals.is_traced) {
            out.notice(member.connection, &self.names_for_trace(with_model));
        }
    }

    fn names_for_trace(&self, with_model: bool) -> Downlink {
        let federates =
            self.members.iter().map(|(&handle, member)| (handle, member.name.to_string())).collect();
        Downlink::Names(Names { model: with_model.then(|| self.model.clone()), federates }.into())
    }

    fn waits(&self, out: &Out) -> Vec<Finding> {
        let mut findings = self.time_findings(out.host.coarse_now());
        self.add_waits(&mut findings, out.host);
        self.add_unanswered_requests(&mut findings);
        findings.sort_by_key(|finding| finding.kind);
        findings
    }

    fn gaps(&self, now: Duration) -> Vec<Finding> {
        let mut findings = Vec::from_iter(self.members.values().filter_map(|it| it.holding_finding(now)));
        self.add_region_findings(&mut findings);
        self.add_mismatches(&mut findings);
        findings.sort_by_key(|finding| finding.kind);
        findings
    }

    /// The others see it as a lost federate.
    fn remove_by_order(&mut self, name: &str, action: Option<ResignAction>, out: &mut Out) -> Result<()> {
        const REASON: &str = "an operator resigned it";
        let federate = self.member_named(name).ok_or_else(|| {
            let joined = match &self.names_of(self.members.keys().copied())[..] {
                [] => "it has no federates".to_owned(),
                names => format!("it has {}", enumeration(names)),
            };
            error!(
                FederateNotExecutionMember,
                "no federate named {name:?} has joined {:?}: {joined}", self.name
            )
        })?;
        let member = &mut self.members[&federate];
        let connection = member.connection;
        if let Some(action) = action {
            member.switches.automatic_resign_action = action;
        }
        out.host.warn(&format!("an operator resigned {name:?} from {:?}", self.name));
        self.lose(federate, REASON, out);
        out.encode(
            connection,
            Traffic::Urgent,
            wire::NOTICE,
            &Downlink::Mom(Directive::Resign(REASON.into())),
        );
        out.host.excuse(connection);
        Ok(())
    }

    fn request_values(&mut self, only: Option<ObjectInstanceHandle>, out: &mut Out) {
        let handles = only.map_or_else(|| self.objects.all.keys().copied().collect(), |handle| vec![handle]);
        for handle in handles {
            if let Some(class) =
                self.shown_object(handle).and_then(|object| self.fdd.object_class(object.class))
            {
                let slots = without_privilege(&class.slots);
                self.solicit(FederateHandle::default(), handle, &slots, &[], out);
            }
        }
    }

    pub(super) fn name_of(&self, federate: FederateHandle) -> String {
        self.members.get(&federate).map_or("the RTI", |member| &member.name).to_owned()
    }

    fn names_of(&self, federates: impl IntoIterator<Item = FederateHandle>) -> Vec<String> {
        federates.into_iter().map(|federate| self.name_of(federate)).collect()
    }

    fn names_of_slots(&self, class: ObjectClassHandle, slots: &Slots) -> Vec<String> {
        let attributes = self.fdd.attributes_of(class, slots).into_iter();
        attributes.filter_map(|attribute| Some(self.fdd.attribute(attribute)?.name.clone())).collect()
    }
}

impl Finding {
    pub(super) fn new(kind: FindingKind, culprits: Vec<String>, affected: Vec<String>, text: String) -> Self {
        Self { kind, culprits, affected, seconds: None, text }
    }
}

fn without_privilege(slots: &Slots) -> Slots {
    slots - &Slots::one(declarations::FIRST_SLOT)
}

/// The RTI itself publishes and subscribes to these.
fn is_management(class: &str) -> bool {
    short(class).split('.').next() == Some("HLAmanager")
}

/// The names with a verb in the matching number.
fn with_verb(names: &[String], singular: &str, plural: &str) -> String {
    format!("{} {}", enumeration(names), if names.len() == 1 { singular } else { plural })
}
