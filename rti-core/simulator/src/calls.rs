//! What a call changes in the views, and what it must return.

use std::collections::BTreeMap;

use partita_core::protocol::*;

use crate::fom::{CHAT, Fom, Mask, NOISE, PRIVILEGE, available};
use crate::view::{Advance, Expectation, Mode, Object, Region, Subscription, View};
use crate::world::{Phase, World, number};

/// Every message's tag is its number.
pub fn message_number(tag: &[u8]) -> Option<u32> {
    tag.try_into().ok().map(u32::from_le_bytes)
}

impl World<'_> {
    /// A change of subscription may or may not apply to the messages that are under way.
    pub fn before_call(&mut self, node: usize, call: &Call) {
        let Some(view) = &mut self.nodes[node].view else { return };
        match call {
            Call::SubscribeObjectClassAttributes { .. }
            | Call::SubscribeObjectClassAttributesWithRegions { .. } => {
                view.expectations.iter_mut().filter(|it| it.object.is_some()).for_each(|it| it.forbidden = 0);
            }
            Call::UnsubscribeObjectClass { .. }
            | Call::UnsubscribeObjectClassAttributes { .. }
            | Call::UnsubscribeObjectClassAttributesWithRegions { .. } => view.void(|it| it.object.is_some()),
            Call::SubscribeInteractionClass { .. }
            | Call::SubscribeInteractionClassWithRegions { .. }
            | Call::UnsubscribeInteractionClass { .. }
            | Call::UnsubscribeInteractionClassWithRegions { .. } => view.void(|it| it.object.is_none()),
            Call::CommitRegionModifications { .. } => view.expectations.clear(),
            Call::EnableTimeConstrained {} => {
                view.expectations.iter_mut().for_each(|it| it.is_prompt = false)
            }
            _ => {}
        }
    }

    /// What holds as soon as a call is under way, since others may see its effects before it returns.
    pub fn called(&mut self, node: usize, call: &Call) {
        let (fom, last_message) = (self.fom, self.last_message);
        let Some(view) = &mut self.nodes[node].view else { return };
        match call {
            Call::SynchronizationPointAchieved { label, .. } => {
                assert!(view.announced.remove(&**label), "{label} was achieved without being announced");
                view.achieved.insert(label.to_string(), last_message);
            }
            Call::RequestFederationSave { time: Some(time), .. } => {
                self.last_save_time = self.last_save_time.max(number(time));
            }
            Call::SendInteraction { class, values, .. } if *class == fom.expulsion.0 => {
                let target = values.get(fom.expulsion.1[0]).map(|handle| &handle[4..]);
                let target =
                    self.members().find(|(_, view)| Some(&view.handle.0.to_be_bytes()[..]) == target);
                if let Some((target, _)) = target {
                    self.doom(target, false);
                }
            }
            Call::FederateSaveBegun {} => self.nodes[node].phase = Phase::Saving,
            Call::FederateSaveComplete { .. } => self.nodes[node].phase = Phase::Saved,
            Call::FederateRestoreComplete { .. } => {
                let Phase::Restoring(role) = self.nodes[node].phase else {
                    panic!("{node} was not restoring")
                };
                self.nodes[node].phase = Phase::Restored(role);
            }
            _ => {}
        }
    }

    pub fn returned(&mut self, node: usize, call: &Call, result: Result<Reply>) {
        self.trace(node, format_args!("  -> {result:?}"));
        let (fom, is_active) = (self.fom, self.nodes[node].phase == Phase::Active);
        let is_checked = is_active && !self.nodes[node].is_doomed;
        if let Some(view) = self.nodes[node].view.as_ref().filter(|_| is_checked) {
            check_result(fom, view, call, &result);
        }
        let reply = match result {
            Ok(reply) => reply,
            Err(error) => {
                assert!(
                    error.kind() != ErrorKind::RtiInternalError && !error.message().is_empty(),
                    "{error}"
                );
                if let (Call::ConfirmDivestiture { object, attributes, .. }, ErrorKind::NoAcquisitionPending) =
                    (call, error.kind())
                    && let Some(object) =
                        self.nodes[node].view.as_mut().and_then(|view| view.objects.get_mut(object))
                {
                    object.confirmable &= !fom.set(attributes);
                }
                return;
            }
        };
        self.counts.succeeded(call);
        match (call, &reply) {
            (Call::JoinFederationExecution { name, .. }, &Reply::Federate(handle)) => {
                let name = name.clone().unwrap_or(format!("HLAfederate{handle}"));
                self.nodes[node].view = Some(View { handle, name, ..View::default() });
                (self.nodes[node].phase, self.nodes[node].is_doomed) = (Phase::Active, false);
            }
            (Call::DestroyFederationExecution { .. }, _) => self.is_destroyed = true,
            (Call::ResignFederationExecution { action }, _) => {
                self.note_deletions(node, *action);
                (self.nodes[node].view, self.nodes[node].phase) = (None, Phase::Active);
            }
            _ if self.nodes[node].is_doomed => return self.sent_while_doomed(node, call),
            _ => {}
        }
        self.sent(node, call, &reply);
        if let Some(view) = &mut self.nodes[node].view {
            declare(fom, view, call);
            manage_objects(fom, view, call, &reply);
            transfer(fom, view, call, &reply);
            manage_time(view, call);
        }
    }

    /// Expects nothing more of a federate, nor from it unless all that it sent has arrived.
    pub fn doom(&mut self, node: usize, has_sent_all: bool) {
        let Some(view) = &self.nodes[node].view else { return };
        let (sender, directive) = (view.handle, view.directive);
        if has_sent_all && self.nodes[node].pending.is_none() {
            self.note_deletions(node, directive);
        } else {
            self.views_mut().for_each(|view| view.void(|expectation| expectation.sender == sender));
            self.facts.deleted.clear();
        }
        self.nodes[node].is_doomed = true;
    }

    fn note_deletions(&mut self, node: usize, action: ResignAction) {
        use ResignAction::*;
        let is_settled = self.nodes[node].phase == Phase::Active && !self.nodes[node].is_doomed;
        if is_settled
            && matches!(action, DeleteObjects | DeleteObjectsThenDivest | CancelThenDeleteThenDivest)
        {
            let objects = self.nodes[node].view.iter().flat_map(|view| &view.objects);
            self.facts.deleted.extend(
                objects
                    .filter(|(object, it)| it.owned & PRIVILEGE != 0 && !self.facts.ending.contains(object))
                    .map(|(&object, _)| object),
            );
        }
    }

    /// Its view is no longer kept, and its messages may or may not arrive.
    fn sent_while_doomed(&mut self, node: usize, call: &Call) {
        let Some(sender) = &self.nodes[node].view else { return };
        if let Call::UpdateAttributeValues { tag, .. }
        | Call::SendInteraction { tag, .. }
        | Call::SendInteractionWithRegions { tag, .. }
        | Call::SendDirectedInteraction { tag, .. }
        | Call::DeleteObjectInstance { tag, .. } = call
        {
            self.facts
                .senders
                .extend(message_number(tag).map(|it| (it, (sender.handle, sender.name.clone()))));
        }
        match call {
            Call::DeleteObjectInstance { object, .. } => self.facts.ending.extend([*object]),
            Call::Retract { .. } => {
                self.facts.revived.clone_from(&self.facts.ending);
                self.views_mut().for_each(|view| view.expectations.clear());
            }
            _ => {}
        }
    }

    /// Records a message, and who must and must not receive it (promises 1 and 3).
    fn sent(&mut self, node: usize, call: &Call, reply: &Reply) {
        let (fom, Some(sender)) = (self.fom, &self.nodes[node].view) else { return };
        let mut regions = BTreeMap::new();
        let (object, class, mask, tag, time) = match call {
            Call::UpdateAttributeValues { object, values, tag, time } => {
                regions.clone_from(&sender.objects[object].regions);
                (Some(*object), None, fom.mask(values.iter().map(|(attribute, _)| attribute)), tag, time)
            }
            Call::SendInteraction { class, tag, time, .. } => (None, fom.interaction(*class), 1, tag, time),
            Call::SendInteractionWithRegions { class, regions: with, tag, time, .. } => {
                regions.extend(with.iter().map(|&region| (region, 1)));
                (None, fom.interaction(*class), 1, tag, time)
            }
            Call::SendDirectedInteraction { tag, time, .. } => (None, None, 0, tag, time),
            Call::DeleteObjectInstance { object, tag, time } => {
                // After an earlier deletion, this one may cross a removal and be dropped.
                if self.facts.ending.insert(*object) && *reply == Reply::Retraction(None) {
                    self.facts.deleted.insert(*object);
                }
                (None, None, 0, tag, time)
            }
            Call::RegisterObjectInstance { class, .. }
            | Call::RegisterObjectInstanceWithRegions { class, .. } => {
                let Reply::Object(object) = *reply else { panic!("{reply:?}") };
                assert!(
                    self.facts.classes.insert(object, fom.class(*class)).is_none(),
                    "{object} was given out twice"
                );
                return;
            }
            Call::Retract { retraction } => {
                let message = sender.retractable.iter().find(|(other, _)| other == retraction).map(|it| it.1);
                // An owner that had a deletion, now perhaps retracted, was not heard meanwhile.
                self.facts.revived.clone_from(&self.facts.ending);
                let ending = self.facts.ending.clone();
                let is_void = |it: &Expectation| {
                    Some(it.message) == message || it.object.is_some_and(|it| ending.contains(&it))
                };
                return self.views_mut().for_each(|view| view.void(is_void));
            }
            _ => return,
        };
        let Some(message) = message_number(tag) else { return };
        self.facts.senders.insert(message, (sender.handle, sender.name.clone()));
        // A federate that waits in a call may be changing its subscriptions.
        let settled = |&(other, _): &(usize, &View)| other != node && self.nodes[other].pending.is_none();
        let expect = |(other, receiver): (usize, &View)| {
            let (reached, reliable) = match (object, class) {
                (Some(object), _) => {
                    let subscription = &receiver.subscribed[receiver.objects.get(&object)?.class];
                    let reliable = if self.facts.revived.contains(&object) { 0 } else { !NOISE };
                    (receiver.reach(subscription, mask, sender, &regions), reliable)
                }
                (None, Some(class)) => {
                    let reach = |at: usize| {
                        receiver.reach(&receiver.subscribed_interactions[at], 1, sender, &regions)
                    };
                    (receiver.received_class(class).map_or(0, reach), Mask::from(class != CHAT))
                }
                (None, None) => return None,
            };
            let is_prompt = time.is_none() && receiver.clock.constrained == Mode::Off;
            let (due, forbidden) = (reached & reliable, mask & !reached);
            Some((other, Expectation { message, sender: sender.handle, object, due, forbidden, is_prompt }))
        };
        for (other, expectation) in self.members().filter(settled).filter_map(expect).collect::<Vec<_>>() {
            self.nodes[other].view.as_mut().unwrap().expectations.push(expectation);
        }
        if let Reply::Retraction(Some(retraction)) = *reply {
            self.nodes[node].view.as_mut().unwrap().retractable.push((retraction, message));
        }
    }
}

/// Holds a result against the view. A failed call that had changed anything would show here later (promise 5).
fn check_result(fom: &Fom, view: &View, call: &Call, result: &Result<Reply>) {
    let known = |object| view.objects.get(object).ok_or(ErrorKind::ObjectInstanceNotKnown);
    let expected = match call {
        Call::GetKnownObjectClassHandle { object } => known(object).map(|it| fom.classes[it.class].into()),
        Call::IsAttributeOwnedByFederate { object, attribute } => known(object).and_then(|object| {
            let mask = fom.set(&[*attribute]);
            (available(object.class) & mask != 0)
                .then(|| (object.owned & mask != 0).into())
                .ok_or(ErrorKind::AttributeNotDefined)
        }),
        Call::UpdateAttributeValues { object, values, time: None, .. } => known(object).and_then(|object| {
            let mask = fom.mask(values.iter().map(|(attribute, _)| attribute));
            match result {
                Err(error) if mask & !available(object.class) != 0 => Err(error.kind()),
                _ => (mask & !object.owned == 0)
                    .then_some(Reply::Retraction(None))
                    .ok_or(ErrorKind::AttributeNotOwned),
            }
        }),
        Call::QueryLogicalTime {} => {
            let Ok(Reply::Time(time)) = result else { panic!("{result:?}") };
            return assert_eq!(number(time), view.clock.time);
        }
        _ => return,
    };
    assert_eq!(result.clone().map_err(|error| error.kind()), expected, "{call:?}");
}

fn edit_regions(
    regions: &mut BTreeMap<RegionHandle, Mask>,
    pairs: impl Iterator<Item = (RegionHandle, Mask)>,
    adds: bool,
) {
    for (region, mask) in pairs {
        let entry = regions.entry(region).or_default();
        *entry = if adds { *entry | mask } else { *entry & !mask };
    }
}

fn flatten<'a>(fom: &'a Fom, pairs: &'a [AttributeRegions]) -> impl Iterator<Item = (RegionHandle, Mask)> {
    pairs.iter().flat_map(|pair| pair.regions.iter().map(|&region| (region, fom.set(&pair.attributes))))
}

fn declare(fom: &Fom, view: &mut View, call: &Call) {
    fn interaction<'v>(
        fom: &Fom,
        view: &'v mut View,
        class: &InteractionClassHandle,
    ) -> &'v mut Subscription {
        &mut view.subscribed_interactions[fom.interaction(*class).expect("a class of the simulation")]
    }
    let adds = call.name().starts_with("Subscribe");
    match call {
        Call::SubscribeObjectClassAttributes { class, .. } if *class == fom.managed.0 => {}
        Call::PublishObjectClassAttributes { class, attributes } => {
            view.publish(fom.class(*class), fom.set(attributes))
        }
        Call::UnpublishObjectClassAttributes { class, attributes } => {
            view.unpublish(fom.class(*class), fom.set(attributes))
        }
        Call::UnpublishObjectClass { class } => view.unpublish(fom.class(*class), Mask::MAX),
        Call::PublishInteractionClass { class } | Call::UnpublishInteractionClass { class } => {
            view.may_expel |= *class == fom.expulsion.0;
            if let Some(class) = fom.interaction(*class) {
                view.published_interactions[class] = matches!(call, Call::PublishInteractionClass { .. });
            }
        }
        Call::SubscribeObjectClassAttributes { class, attributes, .. } => {
            view.subscribed[fom.class(*class)].default |= fom.set(attributes);
        }
        Call::UnsubscribeObjectClassAttributes { class, attributes } => {
            view.subscribed[fom.class(*class)].default &= !fom.set(attributes);
        }
        Call::UnsubscribeObjectClass { class } => view.subscribed[fom.class(*class)].default = 0,
        Call::SubscribeObjectClassAttributesWithRegions { class, pairs, .. }
        | Call::UnsubscribeObjectClassAttributesWithRegions { class, pairs } => {
            edit_regions(&mut view.subscribed[fom.class(*class)].regions, flatten(fom, pairs), adds);
        }
        Call::SubscribeInteractionClass { class, .. } | Call::UnsubscribeInteractionClass { class } => {
            interaction(fom, view, class).default = Mask::from(adds);
        }
        Call::SubscribeInteractionClassWithRegions { class, regions, .. }
        | Call::UnsubscribeInteractionClassWithRegions { class, regions } => {
            edit_regions(
                &mut interaction(fom, view, class).regions,
                regions.iter().map(|&region| (region, 1)),
                adds,
            );
        }
        Call::SetAutomaticResignDirective { action } => view.directive = *action,
        _ => {}
    }
}

fn manage_objects(fom: &Fom, view: &mut View, call: &Call, reply: &Reply) {
    let axis = |dimension| fom.dimensions.iter().position(|other| other == dimension).unwrap();
    match (call, reply) {
        (
            Call::RegisterObjectInstance { class, .. }
            | Call::RegisterObjectInstanceWithRegions { class, .. },
            Reply::Object(handle),
        ) => {
            let class = fom.class(*class);
            let mut object = Object { class, owned: view.published[class], ..Object::default() };
            if let Call::RegisterObjectInstanceWithRegions { pairs, .. } = call {
                edit_regions(&mut object.regions, flatten(fom, pairs), true);
            }
            view.objects.insert(*handle, object);
        }
        (
            Call::DeleteObjectInstance { object, time: Some(time), .. },
            Reply::Retraction(Some(retraction)),
        ) => {
            view.objects.get_mut(object).unwrap().deletions.push((*retraction, number(time)));
            view.expire_deletions();
        }
        (Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object }, _) => {
            view.forget(*object)
        }
        (Call::Retract { retraction }, _) => {
            view.objects
                .values_mut()
                .for_each(|object| object.deletions.retain(|(other, _)| other != retraction));
        }
        (Call::ReleaseObjectInstanceName { name }, _) => drop(view.reserved.remove(&**name)),
        (Call::ReleaseMultipleObjectInstanceNames { names }, _) => {
            view.reserved.retain(|name| !names.contains(name))
        }
        (Call::CreateRegion { dimensions }, Reply::Region(region)) => {
            let dimensions = fom.dimensions.map(|dimension| dimensions.contains(&dimension));
            view.regions.insert(*region, Region { dimensions, ..Region::default() });
        }
        (Call::SetRangeBounds { region, dimension, bounds }, _) => {
            view.regions.get_mut(region).unwrap().pending[axis(dimension)] = Some(*bounds);
        }
        (Call::CommitRegionModifications { regions }, _) => {
            let committed = view.regions.iter_mut().filter(|(handle, _)| regions.contains(handle));
            committed.for_each(|(_, region)| region.committed = Some(region.pending));
        }
        (Call::DeleteRegion { region }, _) => drop(view.regions.remove(region)),
        (
            Call::AssociateRegionsForUpdates { object, pairs }
            | Call::UnassociateRegionsForUpdates { object, pairs },
            _,
        ) => {
            let adds = matches!(call, Call::AssociateRegionsForUpdates { .. });
            edit_regions(&mut view.objects.get_mut(object).unwrap().regions, flatten(fom, pairs), adds);
        }
        _ => {}
    }
}

fn transfer(fom: &Fom, view: &mut View, call: &Call, reply: &Reply) {
    let mut edit = |object, attributes: &[AttributeHandle], change: fn(&mut Object, Mask)| {
        change(view.objects.get_mut(object).expect("the call was about a known object"), fom.set(attributes));
    };
    match (call, reply) {
        (
            Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, .. }
            | Call::ConfirmDivestiture { object, attributes, .. },
            _,
        ) => edit(object, attributes, Object::lose),
        (Call::AttributeOwnershipDivestitureIfWanted { object, .. }, Reply::Attributes(divested)) => {
            edit(object, divested, Object::lose);
        }
        (Call::NegotiatedAttributeOwnershipDivestiture { object, attributes, .. }, _) => {
            edit(object, attributes, |it, mask| it.divesting |= mask);
        }
        (Call::CancelNegotiatedAttributeOwnershipDivestiture { object, attributes }, _) => {
            edit(object, attributes, |it, mask| {
                (it.divesting, it.confirmable) = (it.divesting & !mask, it.confirmable & !mask)
            });
        }
        (Call::AttributeOwnershipAcquisition { object, attributes, .. }, _) => {
            edit(object, attributes, |it, mask| {
                (it.acquiring, it.willing) = (it.acquiring | mask & !it.cancelling, it.willing & !mask)
            });
        }
        (Call::AttributeOwnershipAcquisitionIfAvailable { object, attributes, .. }, _) => {
            edit(object, attributes, |it, mask| it.willing |= mask);
        }
        (Call::CancelAttributeOwnershipAcquisition { object, attributes }, _) => {
            edit(object, attributes, |it, mask| {
                it.acquiring &= !mask;
                it.cancelling |= mask;
            });
        }
        _ => {}
    }
}

fn manage_time(view: &mut View, call: &Call) {
    let clock = &mut view.clock;
    let length = |interval: &Interval| match *interval {
        Interval::Integer(length) => length as f64,
        Interval::Float(length) => length,
        Interval::Custom(_) => unreachable!("the simulation uses the standard time types"),
    };
    match call {
        Call::EnableTimeRegulation { lookahead } => {
            (clock.regulating, clock.lookahead) = (Mode::Pending, length(lookahead))
        }
        Call::ModifyLookahead { lookahead } => clock.lookahead = length(lookahead),
        Call::DisableTimeRegulation {} => {
            clock.regulating = Mode::Off;
            view.expire_deletions();
        }
        Call::EnableTimeConstrained {} => clock.constrained = Mode::Pending,
        Call::DisableTimeConstrained {} => {
            clock.constrained = Mode::Off;
            view.expire_deletions();
        }
        Call::EnableAsynchronousDelivery {} => clock.asynchronous = true,
        Call::DisableAsynchronousDelivery {} => clock.asynchronous = false,
        Call::TimeAdvanceRequest { time }
        | Call::TimeAdvanceRequestAvailable { time }
        | Call::NextMessageRequest { time }
        | Call::NextMessageRequestAvailable { time }
        | Call::FlushQueueRequest { time } => {
            let kind = Advance::ALL.into_iter().find(|kind| kind.call(time.clone()).name() == call.name());
            (clock.advance, clock.last_message) = (kind.map(|kind| (kind, number(time))), None);
        }
        _ => {}
    }
}
