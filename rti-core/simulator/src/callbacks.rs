//! What a callback changes in the views, and when it may come.

use partita_core::protocol::*;

use crate::calls::message_number;
use crate::fom::Mask;
use crate::view::{Advance, Mode, Object, View};
use crate::world::{Phase, World, number};

impl World<'_> {
    pub fn delivered(&mut self, node: usize, callback: &Callback) {
        if self.checkpoint(node, callback) {
            return;
        }
        assert_eq!(self.nodes[node].phase, Phase::Active, "a callback during a save or a restore");
        assert!(self.nodes[node].view.is_some(), "a callback to a federate that is not joined");
        if self.follow_mom(node, callback) {
            return;
        }
        self.check_message(node, callback);
        self.check_transfer(node, callback);
        self.check_point(node, callback);
        let (fom, view) = (self.fom, self.nodes[node].view.as_mut().unwrap());
        match callback {
            Callback::ObjectInstanceNameReservationSucceeded { name } => {
                view.reserved.insert(name.to_string());
            }
            Callback::MultipleObjectInstanceNameReservationSucceeded { names } => {
                view.reserved.extend(names.to_vec())
            }
            Callback::DiscoverObjectInstance { object, class, .. } => {
                let class = fom.class(*class);
                assert_ne!(view.subscribed[class].all(), 0, "discovered as a class that is not subscribed");
                let before = view.objects.insert(*object, Object { class, ..Object::default() });
                assert!(before.is_none(), "{object} was discovered twice");
            }
            Callback::ProvideAttributeValueUpdate { object, attributes, .. }
            | Callback::TurnUpdatesOnForObjectInstance { object, attributes, .. }
            | Callback::TurnUpdatesOffForObjectInstance { object, attributes }
            | Callback::RequestAttributeOwnershipRelease { object, attributes, .. } => {
                assert_eq!(fom.set(attributes) & !view.objects[object].owned, 0, "only an owner gets this");
            }
            Callback::RequestRetraction { retraction } => {
                view.objects.values_mut().for_each(|it| it.removals.retain(|(other, _)| other != retraction));
            }
            _ => advance_time(view, callback),
        }
    }

    /// Follows a save or a restore. True for the callbacks that can come during one.
    fn checkpoint(&mut self, node: usize, callback: &Callback) -> bool {
        let phase = self.nodes[node].phase;
        self.nodes[node].phase = match callback {
            Callback::InitiateFederateSave { .. } if self.nodes[node].is_doomed => Phase::InstructedToSave,
            Callback::InitiateFederateSave { time, .. } => {
                let clock = &self.nodes[node].view.as_ref().unwrap().clock;
                assert_eq!(phase, Phase::Active);
                assert!(clock.constrained != Mode::On || !clock.is_settled(), "told to save while granted");
                let is_due = |time| clock.advance.is_none_or(|(_, requested)| requested >= number(time));
                assert!(
                    clock.constrained != Mode::On || time.as_ref().is_none_or(is_due),
                    "told to save too early"
                );
                Phase::InstructedToSave
            }
            Callback::FederationSaved {} => {
                assert_eq!(phase, Phase::Saved);
                Phase::Active
            }
            Callback::FederationRestoreBegun {} => {
                assert_eq!(phase, Phase::Active);
                Phase::RestoreBegun
            }
            Callback::InitiateFederateRestore { label, federate, .. } => {
                self.restoring_from = label.to_string();
                Phase::Restoring(*federate)
            }
            Callback::FederationRestored {} => {
                if phase != Phase::Replaced {
                    self.recall();
                }
                assert_eq!(self.nodes[node].phase, Phase::Replaced);
                Phase::Active
            }
            Callback::FederationNotSaved { .. } | Callback::FederationNotRestored { .. } => Phase::Active,
            Callback::FederateResigned { .. } => {
                self.nodes[node].view = None;
                Phase::Active
            }
            Callback::ReportFederationExecutions { .. }
            | Callback::ReportFederationExecutionMembers { .. }
            | Callback::ReportFederationExecutionDoesNotExist { .. }
            | Callback::FederationSaveStatusResponse { .. }
            | Callback::FederationRestoreStatusResponse { .. }
            | Callback::RequestFederationRestoreSucceeded { .. }
            | Callback::RequestFederationRestoreFailed { .. } => phase,
            // A federate that is being expelled may have lost its membership before its view shows it.
            _ => return self.nodes[node].is_doomed,
        };
        true
    }

    /// Every federate stands still when a save is written, so their views belong together.
    pub fn remember(&mut self, label: String) {
        let views =
            self.nodes.iter().filter_map(|node| node.view.as_ref()).map(|view| (view.handle, view.clone()));
        self.saves.insert(label, (self.facts.clone(), views.collect()));
    }

    /// They do so too when the first of them learns that a restore has succeeded.
    fn recall(&mut self) {
        let (facts, views) = &self.saves[&self.restoring_from];
        self.facts = facts.clone();
        for node in self.nodes.iter_mut().filter(|node| node.view.is_some()) {
            if let Phase::Restored(role) = node.phase {
                (node.view, node.phase) = (Some(views[&role].clone()), Phase::Replaced);
            }
        }
    }

    /// True for a callback about one of the MOM's object instances.
    fn follow_mom(&mut self, node: usize, callback: &Callback) -> bool {
        let managed = &mut self.nodes[node].view.as_mut().unwrap().managed;
        match callback {
            Callback::DiscoverObjectInstance { object, class, .. } => {
                *class == self.fom.managed.0 && managed.insert(*object)
            }
            Callback::ReflectAttributeValues { object, .. } => managed.contains(object),
            Callback::RemoveObjectInstance { object, .. } => managed.remove(object),
            _ => false,
        }
    }

    fn check_message(&mut self, node: usize, callback: &Callback) {
        let (fom, view) = (self.fom, self.nodes[node].view.as_mut().unwrap());
        let (mask, tag, receipt) = match callback {
            Callback::ReflectAttributeValues { object, values, tag, receipt } => {
                let known =
                    view.objects.get(object).expect("reflected before its discovery or after its removal");
                let mask = fom.mask(values.iter().map(|(attribute, _)| attribute));
                assert!(
                    mask != 0 && mask & !view.subscribed[known.class].all() == 0,
                    "reflected without a subscription"
                );
                assert!(values.iter().all(|(_, value)| value == &**tag), "a damaged value");
                (mask, tag, receipt)
            }
            Callback::ReceiveInteraction { class, values, tag, receipt } => {
                let class = fom.interaction(*class).unwrap();
                assert_eq!(view.received_class(class), Some(class), "received without a subscription");
                assert!(class == 1 || values.get(fom.parameters[1]).is_none(), "a subclass's parameter");
                (1, tag, receipt)
            }
            Callback::ReceiveDirectedInteraction { object, tag, receipt, .. }
            | Callback::RemoveObjectInstance { object, tag, receipt } => {
                assert!(view.objects.contains_key(object), "{object} is not known");
                (1, tag, receipt)
            }
            _ => return,
        };
        let is_ordered = receipt.received_order == OrderType::TimeStamp;
        let clock = &view.clock;
        let takes_any = clock.constrained != Mode::On || clock.asynchronous || clock.advance.is_some();
        assert!(is_ordered || takes_any, "a receive-order message while granted");
        // A removal on behalf of a federate that has resigned has no number.
        let origin = message_number(tag).map(|message| (message, &self.facts.senders[&message]));
        if let Some((message, (sender, name))) = origin {
            assert_ne!(*sender, view.handle, "received its own message");
            check_arrival(view, message, *sender, mask, receipt);
            // One that becomes constrained may discover the object again, and lose it again (8.1.10).
            if matches!(callback, Callback::RemoveObjectInstance { .. }) {
                view.received.remove(&message);
            }
            if is_ordered {
                check_timestamp(view, (number(receipt.time.as_ref().unwrap()), name.clone(), message));
            }
        }
        if let Callback::RemoveObjectInstance { object, .. } = callback {
            if let Some((message, (sender, _))) = origin.filter(|_| receipt.time.is_none()) {
                let earlier =
                    view.expectations.iter().filter(|it| it.sender == *sender && it.message < message);
                let mut overtaken =
                    earlier.filter(|it| it.is_prompt && it.due != 0 && it.object == Some(*object));
                assert!(overtaken.next().is_none(), "a removal overtook an update");
            }
            if is_ordered && view.clock.advance.is_some_and(|(kind, _)| kind == Advance::FlushQueue) {
                let removal = receipt.retraction.zip(receipt.time.as_ref().map(number));
                view.objects.get_mut(object).unwrap().removals.extend(removal);
                view.expire_deletions();
            } else {
                view.forget(*object);
            }
        }
    }

    fn check_transfer(&mut self, node: usize, callback: &Callback) {
        if let Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } = callback
            && !self.facts.ending.contains(object)
        {
            // An owner that waits in a call may be divesting.
            let mask = self.fom.set(attributes);
            let mut owners = self.members().filter(|(other, _)| self.nodes[*other].pending.is_none());
            let owns = |view: &View| view.objects.get(object).is_some_and(|known| known.owned & mask != 0);
            assert!(!owners.any(|(_, view)| owns(view)), "two federates own an attribute of {object}");
            let mut expectations = self.nodes[node].view.iter().flat_map(|view| &view.expectations);
            let is_overtaken =
                expectations.any(|it| it.is_prompt && it.object == Some(*object) && it.due & mask != 0);
            assert!(!is_overtaken, "a divestiture overtook an update");
        }
        let (fom, view) = (self.fom, self.nodes[node].view.as_mut().unwrap());
        // A retracted deletion brings an object back, and a request may have crossed both.
        if let Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } = callback
            && let Some(known) = view.objects.get_mut(object).filter(|_| self.facts.ending.contains(object))
        {
            known.acquiring |= fom.set(attributes);
        }
        let mut edit = |object, attributes: &[AttributeHandle], change: fn(&mut Object, Mask)| {
            change(
                view.objects.get_mut(object).expect("a callback about an unknown object"),
                fom.set(attributes),
            );
        };
        match callback {
            Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } => {
                edit(object, attributes, |it, mask| {
                    it.answer(mask);
                    it.owned |= mask;
                })
            }
            Callback::AttributeOwnershipUnavailable { object, attributes, .. }
            | Callback::ConfirmAttributeOwnershipAcquisitionCancellation { object, attributes } => {
                edit(object, attributes, Object::answer)
            }
            Callback::RequestDivestitureConfirmation { object, attributes, .. } => {
                edit(object, attributes, |it, mask| {
                    assert_eq!(mask & !it.divesting, 0, "asked to confirm what it is not divesting");
                    it.confirmable |= mask;
                })
            }
            _ => {}
        }
    }

    fn check_point(&mut self, node: usize, callback: &Callback) {
        match callback {
            Callback::AnnounceSynchronizationPoint { label, .. } => {
                assert!(
                    self.nodes[node].view.as_mut().unwrap().announced.insert(label.to_string()),
                    "announced twice"
                );
            }
            Callback::FederationSynchronized { label, .. } => {
                let view = self.nodes[node].view.as_ref().unwrap();
                for (_, other) in self.members() {
                    let before = other.achieved.get(&**label).filter(|_| label.starts_with("all")).copied();
                    let mut earlier = view
                        .expectations
                        .iter()
                        .filter(|it| it.sender == other.handle && Some(it.message) <= before);
                    assert!(
                        !earlier.any(|it| it.is_prompt && it.due != 0 && it.object.is_none()),
                        "{label} overtook a message"
                    );
                }
                let achieved = self.nodes[node].view.as_mut().unwrap().achieved.remove(&**label);
                assert!(achieved.is_some(), "synchronized without having achieved {label}");
            }
            _ => {}
        }
    }
}

/// Nothing comes twice, out of its sender's order, or outside the receiver's regions (promise 1).
fn check_arrival(view: &mut View, message: u32, sender: FederateHandle, mask: Mask, receipt: &Receipt) {
    let received = view.received.entry(message).or_default();
    assert_eq!(*received & mask, 0, "message {message} came twice");
    *received |= mask;
    if receipt.sent_order == OrderType::Receive {
        let last = view.last_from.insert(sender, message);
        assert!(last <= Some(message), "message {message} came after {last:?}");
    }
    if let Some(expectation) = view.expectations.iter_mut().find(|it| it.message == message) {
        assert_eq!(expectation.forbidden & mask, 0, "message {message} was not subscribed to");
        expectation.due &= !mask;
    }
    view.void(|it| it.due == 0 && it.forbidden == 0);
}

/// Promise 4.
fn check_timestamp(view: &mut View, this: (f64, String, u32)) {
    let (clock, time) = (&mut view.clock, this.0);
    assert!(clock.constrained == Mode::On, "timestamp order for a federate that is not constrained");
    assert!(
        time > clock.time || (time == clock.time && !clock.exhausted),
        "{time} is in the past of {}",
        clock.time
    );
    let Some((kind, requested)) = clock.advance else {
        return assert!(clock.regulating == Mode::Pending, "a timestamp-order message while granted");
    };
    if kind == Advance::FlushQueue {
        return;
    }
    assert!(time <= requested, "{time} is beyond the requested {requested}");
    if let Some(last) = &clock.last_message {
        assert!(
            if kind.is_exact() { last.0 <= time } else { last.0 == time },
            "{time} came after {}",
            last.0
        );
        assert!(!kind.is_exhaustive() || *last <= this, "{this:?} came after {last:?}");
    }
    clock.last_message = Some(this);
}

fn advance_time(view: &mut View, callback: &Callback) {
    let clock = &mut view.clock;
    let (time, is_exhaustive) = match callback {
        Callback::TimeRegulationEnabled { time } => {
            assert!(std::mem::replace(&mut clock.regulating, Mode::On) == Mode::Pending);
            (number(time), false)
        }
        Callback::TimeConstrainedEnabled { time } => {
            assert!(std::mem::replace(&mut clock.constrained, Mode::On) == Mode::Pending);
            clock.exhausted = false;
            (number(time), false)
        }
        Callback::TimeAdvanceGrant { time } | Callback::FlushQueueGrant { time, .. } => {
            let (time, (kind, requested)) =
                (number(time), clock.advance.take().expect("a grant without a request"));
            assert!(
                time == requested || (time < requested && !kind.is_exact()),
                "{kind:?} {requested} gave {time}"
            );
            let last = clock.last_message.take().filter(|_| !kind.is_exact());
            assert!(
                last.is_none_or(|last| last.0 == time),
                "granted {time}, which is not its next message's"
            );
            (time, kind.is_exhaustive())
        }
        _ => return,
    };
    assert!(time >= clock.time, "time went back from {} to {time}", clock.time);
    clock.exhausted = is_exhaustive || (clock.exhausted && time == clock.time);
    (clock.time, clock.optimistic) = (
        time,
        if let Callback::FlushQueueGrant { optimistic_time, .. } = callback {
            number(optimistic_time)
        } else {
            time
        },
    );
    view.expire_deletions();
}
