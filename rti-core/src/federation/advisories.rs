//! Advice on what is worth sending (5.10 to 5.13, 6.21, 6.22). It is worked out only for federates
//! whose switch is on.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::objects::{Known, Object, family};
use super::{Federation, Member, Out};
use crate::model::Slots;
use crate::protocol::declarations::Declarations;
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

/// What the owners of an object instance were last told.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Advice {
    on: Slots,
    /// Of the slots that are on, those whose highest rate is not the default.
    rates: BTreeMap<u32, String>,
}

impl Object {
    /// A new owner starts with its updates turned off.
    pub fn reset_advice(&mut self, slots: &Slots) {
        if let Some(advice) = &mut self.advice {
            advice.on -= slots;
            advice.rates.retain(|&slot, _| !slots.contains(slot));
        }
    }
}

impl Federation {
    /// Turning a switch on brings no advice about the past (10.1.2).
    pub(super) fn set_switch(
        &mut self,
        federate: FederateHandle,
        switch: Switch,
        enabled: bool,
        out: &mut Out,
    ) {
        let was_enabled = std::mem::replace(switch.of(&mut self.members[&federate].switches), enabled);
        if was_enabled || !enabled {
            return;
        }
        let declarations = &self.members[&federate].declarations;
        match switch {
            Switch::ObjectClassRelevanceAdvisory => {
                let published = declarations.published.keys().copied();
                self.members[&federate].relevant_classes =
                    published.filter(|&class| self.is_class_relevant(federate, class)).collect();
            }
            Switch::InteractionRelevanceAdvisory => {
                let published = declarations.published_interactions.iter().copied();
                self.members[&federate].relevant_interactions =
                    published.filter(|&class| self.is_interaction_relevant(federate, class)).collect();
            }
            Switch::AttributeRelevanceAdvisory => {
                let owned =
                    self.objects.all.iter().filter(|(_, object)| !object.owned_by(federate).is_empty());
                for object in owned.map(|(&handle, _)| handle).collect::<Vec<_>>() {
                    self.advise_updates(object, Some(federate), out);
                }
            }
            _ => {}
        }
    }

    pub(super) fn advise_after_resignation(&mut self, resigned: &Declarations, out: &mut Out) {
        for &class in resigned.subscribed.keys() {
            self.advise_registration(class, out);
            for object in self.objects.instances_of(&self.fdd, class) {
                self.advise_updates(object, None, out);
            }
        }
        resigned.subscribed_interactions.keys().for_each(|&class| self.advise_interactions(class, out));
    }

    /// Advises the publishers of a class and of its subclasses.
    pub(super) fn advise_registration(&mut self, changed: ObjectClassHandle, out: &mut Out) {
        for publisher in self.members_with(|member| member.switches.object_class_relevance_advisory) {
            for class in family(changed, |class| Some(&self.fdd.object_class(class)?.children)) {
                if !self.members[&publisher].declarations.published.contains_key(&class) {
                    self.members[&publisher].relevant_classes.remove(&class);
                    continue;
                }
                let is_relevant = self.is_class_relevant(publisher, class);
                let member = &mut self.members[&publisher];
                if is_relevant && member.relevant_classes.insert(class) {
                    member.tell(out, &Callback::StartRegistrationForObjectClass { class });
                } else if !is_relevant && member.relevant_classes.remove(&class) {
                    member.tell(out, &Callback::StopRegistrationForObjectClass { class });
                }
            }
        }
    }

    pub(super) fn advise_interactions(&mut self, changed: InteractionClassHandle, out: &mut Out) {
        for publisher in self.members_with(|member| member.switches.interaction_relevance_advisory) {
            for class in family(changed, |class| Some(&self.fdd.interaction_class(class)?.children)) {
                if !self.members[&publisher].declarations.published_interactions.contains(&class) {
                    self.members[&publisher].relevant_interactions.remove(&class);
                    continue;
                }
                let is_relevant = self.is_interaction_relevant(publisher, class);
                let member = &mut self.members[&publisher];
                if is_relevant && member.relevant_interactions.insert(class) {
                    member.tell(out, &Callback::TurnInteractionsOn { class });
                } else if !is_relevant && member.relevant_interactions.remove(&class) {
                    member.tell(out, &Callback::TurnInteractionsOff { class });
                }
            }
        }
    }

    fn members_with(&self, condition: impl Fn(&Member) -> bool) -> Vec<FederateHandle> {
        self.members.iter().filter(|(_, member)| condition(member)).map(|(&handle, _)| handle).collect()
    }

    fn others(&self, than: FederateHandle) -> impl Iterator<Item = (FederateHandle, &Declarations)> {
        let others = self.members.iter().filter(move |&(&handle, _)| handle != than);
        others.map(|(&handle, member)| (handle, &member.declarations))
    }

    fn is_class_relevant(&self, publisher: FederateHandle, class: ObjectClassHandle) -> bool {
        let published = self.members[&publisher].declarations.published_slots(class);
        self.others(publisher).any(|(_, other)| {
            other
                .discovery_class(&self.fdd, class)
                .is_some_and(|at| other.subscribed[&at].all.active.intersects(published))
        })
    }

    fn is_interaction_relevant(&self, publisher: FederateHandle, class: InteractionClassHandle) -> bool {
        self.mom.subscribes_to(class)
            || self.others(publisher).any(|(_, other)| {
                let mut subscriptions = self
                    .fdd
                    .interaction_lineage(class)
                    .filter_map(|at| other.subscribed_interactions.get(&at));
                subscriptions.any(|subscription| !subscription.all.active.is_empty())
            })
    }

    /// Tells each owner which of its attributes have become relevant or irrelevant. A `silent`
    /// owner is brought up to date without being told.
    pub(super) fn advise_updates(
        &mut self,
        handle: ObjectInstanceHandle,
        silent: Option<FederateHandle>,
        out: &mut Out,
    ) {
        for index in 0..self.objects.all[&handle].known.len() {
            let object = &self.objects.all[&handle];
            let owner = &object.known[index];
            let advised = |member: &&Member| member.switches.attribute_relevance_advisory;
            let Some(member) = self.members.get(&owner.federate).filter(advised) else { continue };
            if owner.owned.is_empty() || object.is_doomed() {
                continue;
            }
            let by_known_class =
                member.edition < Edition::Ieee2025 || self.switches.advisories_use_known_class;
            let new = self.demand(handle, owner, by_known_class);
            if silent != Some(owner.federate) {
                let old = object.advice.as_deref();
                self.advice_changes(handle, &owner.owned, old.unwrap_or(&Advice::default()), &new)
                    .for_each(|advice| member.tell(out, &advice));
            }
            let owned = owner.owned.clone();
            let object = &mut self.objects.all[&handle];
            object.reset_advice(&owned);
            if !new.on.is_empty() {
                let advice = object.advice.get_or_insert_default();
                advice.on |= &new.on;
                advice.rates.extend(new.rates);
            }
        }
    }

    fn advice_changes(
        &self,
        handle: ObjectInstanceHandle,
        owned: &Slots,
        old: &Advice,
        new: &Advice,
    ) -> impl Iterator<Item = Callback<'static>> {
        let object = &self.objects.all[&handle];
        let mut by_rate = BTreeMap::<Option<String>, Slots>::new();
        for slot in new
            .on
            .iter()
            .filter(|&slot| !old.on.contains(slot) || old.rates.get(&slot) != new.rates.get(&slot))
        {
            by_rate.entry(new.rates.get(&slot).cloned()).or_default().insert(slot);
        }
        let off = Some(&(&old.on & owned) - &new.on).filter(|off| !off.is_empty()).map(|off| {
            Callback::TurnUpdatesOffForObjectInstance {
                object: handle,
                attributes: self.attributes(object, &off),
            }
        });
        off.into_iter().chain(by_rate.into_iter().map(move |(update_rate, slots)| {
            let attributes = self.attributes(object, &slots);
            Callback::TurnUpdatesOnForObjectInstance { object: handle, attributes, update_rate }
        }))
    }

    /// Which of an owner's attributes are in scope for an active subscriber, and at what rate.
    fn demand(&self, handle: ObjectInstanceHandle, owner: &Known, by_known_class: bool) -> Advice {
        let object = &self.objects.all[&handle];
        let (mut demand, mut unreduced) = (Advice::default(), Slots::EMPTY);
        for (subscriber, declarations) in self.others(owner.federate) {
            let class = match object.known_by(subscriber) {
                _ if !by_known_class => declarations.discovery_class(&self.fdd, object.class),
                known => known.map(|known| known.class),
            };
            let Some((&class, subscription)) =
                class.and_then(|it| declarations.subscribed.get_key_value(&it))
            else {
                continue;
            };
            let mut slots = &self.scope((handle, object), subscriber, class, true) & &owner.owned;
            demand.on |= &slots;
            for (&slot, rate) in &subscription.rates {
                let is_higher = |other: &String| self.fdd.update_rate(rate) > self.fdd.update_rate(other);
                if slots.contains(slot) && demand.rates.get(&slot).is_none_or(is_higher) {
                    demand.rates.insert(slot, rate.clone());
                }
                slots.remove(slot);
            }
            unreduced |= &slots;
        }
        demand.rates.retain(|&slot, _| !unreduced.contains(slot));
        demand
    }

    /// The highest rate at which an instance attribute is subscribed, or 0 if that is not reduced (10.14).
    pub(super) fn update_rate(&self, object: ObjectInstanceHandle, attribute: AttributeHandle) -> f64 {
        let Some((object, attribute)) = self.objects.all.get(&object).zip(self.fdd.attribute(attribute))
        else {
            return 0.0;
        };
        let subscription =
            |known: &Known| self.members.get(&known.federate)?.declarations.subscribed.get(&known.class);
        let rate =
            |subscription: &Subscription| self.fdd.update_rate(subscription.rates.get(&attribute.slot)?);
        let subscriptions = object.known.iter().filter_map(subscription);
        let mut rates = subscriptions.filter(|it| it.all.slots.contains(attribute.slot)).map(rate);
        rates.try_fold(0.0, |highest, rate| Some(rate?.max(highest))).unwrap_or(0.0)
    }
}
