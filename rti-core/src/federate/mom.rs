//! A federate's part in the management object model (clause 11): it reports its services, says what
//! it has counted, and does what a managing federate asks, whether or not it evokes.

use super::{Delivery, Federate, Member, Outcome};
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::invocation::Invocation;
use crate::protocol::message::{Kind, Message};
use crate::protocol::mom::{
    Account, Census, Counts, Directive, INSTANCES, Ownership, SERVICE_REPORT, STATE_UPDATE,
};
use crate::protocol::wire::{self, Uplink};
use crate::protocol::*;

/// This belongs to the connection, and is not saved.
#[derive(Default)]
pub(super) struct Managed {
    connected: Connected,
    /// The executive has had `connected` since the join.
    pub is_introduced: bool,
    /// Pending calls that the program did not make.
    errands: Vec<Errand>,
}

struct Errand {
    ticket: Ticket,
    class: InteractionClassHandle,
    is_service: bool,
    /// The directive is done when this is.
    is_last: bool,
}

impl Federate {
    pub fn set_connected(&mut self, connected: Connected) {
        self.managed.connected = connected;
    }

    /// Whether invocations, or only failed ones, are being reported.
    #[inline]
    pub fn is_reported(&self) -> bool {
        self.member.as_ref().is_some_and(|it| it.switches.service_reporting | it.switches.exception_reporting)
    }

    /// Reports a service that is not a [`Call`], such as `EvokeCallback`, if it should be.
    #[cold]
    pub fn report_service(&mut self, title: &str, seconds: &[f64], result: Result<&Reply, &Error>) {
        self.report(result.is_err(), || Some(Invocation::of_ambassador(title, seconds, result)));
    }

    #[cold]
    pub(super) fn report_outcome(&mut self, call: &Call, outcome: &Result<Outcome>) {
        match outcome {
            Ok(Outcome::Done(reply)) => self.report(false, || Invocation::of_call(call, Ok(reply))),
            Ok(Outcome::Pending(_)) => {}
            Err(error) => self.report(true, || Invocation::of_call(call, Err(error))),
        }
    }

    #[cold]
    pub(super) fn report_callback(&mut self, delivery: &Delivery) {
        self.report(false, || Some(Invocation::of_callback(&delivery.callback())));
    }

    /// Ends a call that was pending.
    pub(super) fn conclude(&mut self, ticket: Ticket, call: &Call, result: Result<Reply>) {
        let errands = &mut self.managed.errands;
        let errand =
            errands.iter().position(|it| it.ticket == ticket).map(|index| errands.swap_remove(index));
        if errand.as_ref().is_none_or(|errand| errand.is_service) {
            self.report(result.is_err(), || Invocation::of_call(call, result.as_ref()));
        }
        let Some(errand) = errand else { return self.replies.push((ticket, result)) };
        match result {
            Ok(_) => self.introduce(),
            Err(error) => self.account(Account::Failed(errand.class, error)),
        }
        if errand.is_last {
            self.account(Account::Done);
        }
    }

    fn report(&mut self, has_failed: bool, invocation: impl FnOnce() -> Option<Invocation>) {
        let Some(switches) = self.member.as_ref().map(|member| member.switches) else { return };
        if (switches.service_reporting || (has_failed && switches.exception_reporting))
            && let Some(invocation) = invocation()
        {
            self.introduce();
            self.account(Account::Invoked(invocation.into()));
        }
    }

    fn introduce(&mut self) {
        let Some(switches) = self.member.as_ref().map(|member| member.switches) else { return };
        if switches.service_reporting
            && switches.send_service_reports_to_file
            && !std::mem::replace(&mut self.managed.is_introduced, true)
        {
            self.account(Account::Connected(self.managed.connected.clone()));
        }
    }

    fn account(&mut self, account: Account) {
        if self.member.is_some() && self.lost.is_none() {
            self.outbox.notice(&Uplink::Mom(account));
        }
    }

    pub(super) fn obey(&mut self, directive: Directive) {
        let Some(member) = &mut self.member else { return };
        match directive {
            Directive::Invoke(class, call) => self.run_errands(class, &[call], true),
            Directive::Adjust(class, calls) => self.run_errands(class, &calls, false),
            Directive::Count(class) => {
                let (mut in_receive_order, mut in_timestamp_order) = (0, 0);
                for message in self.inbox.messages() {
                    let is_ordered = message.header.in_timestamp_order != 0;
                    *(if is_ordered { &mut in_timestamp_order } else { &mut in_receive_order }) += 1;
                }
                let (tally, deletable) = (member.tally.clone(), member.deletable());
                let census = Census { tally, deletable, in_receive_order, in_timestamp_order };
                self.account(Account::Counted(class, census.into()));
            }
            // It must not overtake the callbacks that it builds on, or undoes.
            Directive::SetOwnership(change) if self.inbox.frames().any(|it| precedes(it, change.object)) => {
                let mut frame = self.inbox.buffer();
                wire::encode(&mut frame, wire::NOTICE, &change);
                self.inbox.push(frame);
            }
            Directive::SetOwnership(change) => member.set_ownership(change),
            Directive::Attend => {}
            Directive::SetAutoProvide(enabled) => member.switches.auto_provide = enabled,
            Directive::Resign(reason) => {
                self.leave();
                // Before 2010, the ambassador makes an error of it.
                if self.edition != Edition::Ieee2010 {
                    self.inbox.push_callback(&Callback::FederateResigned { reason: reason.into() });
                }
            }
        }
    }

    /// Setting a switch to the value that it has is no error here, in any edition.
    fn adjust(&mut self, call: &Call) -> Result<Outcome> {
        if let (Call::SetSwitch { switch, enabled }, Some(member)) = (call, &mut self.member)
            && *switch.of(&mut member.switches) == *enabled
        {
            return Ok(Outcome::Done(Reply::None));
        }
        self.attempt(call)
    }

    /// Makes a directive's calls, up to the first that fails.
    fn run_errands(&mut self, class: InteractionClassHandle, calls: &[Call], is_service: bool) {
        let earlier = self.managed.errands.len();
        for call in calls {
            match if is_service { self.call(call) } else { self.adjust(call) } {
                Ok(Outcome::Done(_)) => {}
                Ok(Outcome::Pending(ticket)) => {
                    self.managed.errands.push(Errand { ticket, class, is_service, is_last: false });
                }
                Err(error) => {
                    self.account(Account::Failed(class, error));
                    break;
                }
            }
        }
        match self.managed.errands[earlier..].last_mut() {
            Some(errand) => errand.is_last = true,
            None => self.account(Account::Done),
        }
    }
}

/// Whether a frame that waits for its callback will change what the federate owns of `target`.
fn precedes(frame: &[u8], target: ObjectInstanceHandle) -> bool {
    match frame {
        [wire::NOTICE, rest @ ..] => wire::decode(rest).is_ok_and(|it: Ownership| it.object == target),
        [wire::PROMOTED, rest @ ..] => wire::decode(rest).is_ok_and(|(_, it): (ObjectClassHandle, _)| {
            matches!(it, Callback::DiscoverObjectInstance { object, .. } if object == target)
        }),
        [wire::CALLBACK, rest @ ..] => matches!(
            wire::decode(rest),
            Ok(Callback::DiscoverObjectInstance { object, .. }
                | Callback::AttributeOwnershipAcquisitionNotification { object, .. }) if object == target
        ),
        _ => false,
    }
}

/// Whether a frame is the RTI's update of `HLAfederateState`.
pub(super) fn is_state_update(frame: &[u8]) -> bool {
    Message::parse(frame).is_ok_and(|it| {
        it.kind == Kind::Update
            && it.header.producer() == FederateHandle::RTI
            && it.header.class() == STATE_UPDATE
    })
}

impl Member {
    /// A federate may not both be reported on and get the reports (11.5).
    pub(super) fn check_reporting(&self, call: &Call) -> Result<()> {
        let report = || self.fdd.interaction_class_named(SERVICE_REPORT);
        match *call {
            Call::SubscribeInteractionClass { class, .. }
            | Call::SubscribeInteractionClassWithRegions { class, .. } => {
                ensure!(
                    !self.switches.service_reporting || report() != Some(class),
                    FederateServiceInvocationsAreBeingReportedViaMom,
                    "the federate's own service invocations are being reported"
                );
            }
            Call::SetSwitch { switch: Switch::ServiceReporting, enabled: true } => ensure!(
                report().is_none_or(|class| !self.declarations.subscribed_interactions.contains_key(&class)),
                ReportServiceInvocationsAreSubscribed,
                "the federate subscribes to HLAreportServiceInvocation"
            ),
            _ => {}
        }
        Ok(())
    }

    /// Whether an interaction may be sent during a save, and during a restore (11.4.2).
    pub(super) fn passes_checkpoint(&self, class: InteractionClassHandle) -> (bool, bool) {
        let is = |service: &str| {
            let named =
                self.fdd.interaction_class_named(&format!("HLAmanager.HLAfederate.HLAservice.{service}"));
            self.fdd.interaction_lineage(class).any(|class| Some(class) == named)
        };
        let resigns = is("HLAresignFederationExecution");
        let saves = is("HLAfederateSaveBegun") || is("HLAfederateSaveComplete");
        (resigns || saves, resigns || is("HLAfederateRestoreComplete"))
    }

    pub(super) fn set_ownership(&mut self, Ownership { object, attribute, is_owned }: Ownership) {
        let Ok((known, slots)) = self.known_slots(object, &[attribute]) else { return };
        if !is_owned {
            self.divest(object, &slots);
        } else if slots.is_subset(self.declarations.published_slots(known.class)) {
            self.take_ownership(object, &slots);
        }
    }

    fn deletable(&self) -> Counts {
        let mut counts = Counts::default();
        let objects = self.objects.values().filter(|known| known.owned.contains(FIRST_SLOT));
        objects.for_each(|known| counts.add(INSTANCES, known.registered_class));
        counts
    }
}
