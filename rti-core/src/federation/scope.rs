//! Discovery and scope (6.1.1, 6.1.2). Whatever may change them ends in [`Federation::refresh`],
//! so an update only has to look at the result.

use super::objects::{Known, Object};
use super::overlap::{overlaps, plainly_overlaps};
use super::reach::Link;
use super::{Federation, Out, Traffic};
use crate::model::Slots;
use crate::protocol::regions::{Carriage, Ranges};
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

/// With more subscription regions than this, asking the index beats comparing each.
const FEW_REGIONS: usize = 16;

impl Federation {
    /// Brings an object instance's discovery, scope, transfers and advisories up to date, for one
    /// subscriber or for all.
    pub(super) fn refresh(
        &mut self,
        handle: ObjectInstanceHandle,
        subscriber: Option<FederateHandle>,
        out: &mut Out,
    ) {
        self.withdraw_routes_of(handle, out);
        // A transfer comes first, so that an attribute that only changes hands stays in scope.
        self.reconcile(handle, out);
        if !self.objects.all.contains_key(&handle) {
            return;
        }
        let indices = match subscriber.map(|subscriber| self.members.get_index_of(&subscriber)) {
            Some(index) => index.map_or(0..0, |index| index..index + 1),
            None => 0..self.members.len(),
        };
        let mut entered = Slots::EMPTY;
        let before = self.objects.all[&handle].known.len();
        for index in indices {
            entered |= &self.refresh_scope(handle, index, out);
        }
        if !entered.is_empty() && self.objects.all[&handle].registrar == FederateHandle::RTI {
            self.watch();
        }
        if self.switches.auto_provide {
            self.solicit(FederateHandle::default(), handle, &entered, &[], out);
        }
        if self.objects.all[&handle].known.len() != before {
            self.reconcile(handle, out);
        }
        self.advise_updates(handle, None, out);
    }

    /// Returns what has come into scope.
    pub(super) fn refresh_scope(
        &mut self,
        handle: ObjectInstanceHandle,
        index: usize,
        out: &mut Out,
    ) -> Slots {
        let Some((&federate, member)) = self.members.get_index(index) else { return Slots::EMPTY };
        let (object, declarations) = (&self.objects.all[&handle], &member.declarations);
        let known = object.known_by(federate);
        let class =
            known.map(|known| known.class).or_else(|| declarations.discovery_class(&self.fdd, object.class));
        let Some(class) = class else { return Slots::EMPTY };
        let scope = self.scope((handle, object), federate, class, false);
        let (entered, left) = match known {
            Some(known) if known.scope == scope => return Slots::EMPTY,
            Some(known) => {
                // A federate needs no advice of its own acquisition or unsubscription (10.1.2), nor of
                // owners that have had a removal before it.
                let mut left =
                    &(&(&known.scope - &scope) - &known.owned) & declarations.subscribed_slots(class);
                if object.is_doomed() {
                    left -= &object.unowned(&left);
                }
                (&scope - &known.scope, left)
            }
            None if scope.is_empty() || !self.can_remove_in_time(object, federate) => return Slots::EMPTY,
            None => {
                let (name, producer) = (object.name(handle), Some(object.registrar));
                let discovery = Callback::DiscoverObjectInstance { object: handle, class, name, producer };
                if class == object.class {
                    member.tell(out, &discovery);
                } else {
                    out.encode(
                        member.connection,
                        Traffic::Reliable,
                        wire::PROMOTED,
                        &(object.class, discovery),
                    );
                }
                (scope.clone(), Slots::EMPTY)
            }
        };
        if member.switches.attribute_scope_advisory {
            if !left.is_empty() {
                let attributes = self.attributes(object, &left);
                member.tell(out, &Callback::AttributesOutOfScope { object: handle, attributes });
            }
            if !entered.is_empty() {
                let attributes = self.attributes(object, &entered);
                member.tell(out, &Callback::AttributesInScope { object: handle, attributes });
            }
        }
        let object = &mut self.objects.all[&handle];
        match object.known_by_mut(federate) {
            Some(known) => known.scope = scope,
            None => {
                object.known.push(Known { scope, ..Known::new(federate, class) });
                self.queue_removals(handle, federate);
            }
        }
        entered
    }

    /// What a federate's subscription to `class` has in scope of an object instance.
    pub(super) fn scope(
        &self,
        (handle, object): (ObjectInstanceHandle, &Object),
        subscriber: FederateHandle,
        class: ObjectClassHandle,
        only_active: bool,
    ) -> Slots {
        let Some(subscription) = self.members[&subscriber].declarations.subscribed.get(&class) else {
            return Slots::EMPTY;
        };
        let reach = |owner| self.reaches.get(handle, Link { owner, subscriber, class }, only_active);
        self.scope_within(object, subscriber, subscription, only_active, reach)
    }

    /// The same for any subscription. `reach` may know what comes through an owner's update regions.
    pub(super) fn scope_within(
        &self,
        object: &Object,
        subscriber: FederateHandle,
        subscription: &Subscription,
        only_active: bool,
        reach: impl Fn(FederateHandle) -> Option<Slots>,
    ) -> Slots {
        let test = self.overlap_test(object);
        let matches = |update, slots: Slots| self.matches(update, &slots, subscription, only_active, &test);
        let mut scope = Slots::EMPTY;
        for owner in object.owners().filter(|owner| owner.federate != subscriber) {
            let mut without_region = owner.owned.clone();
            if let Some(Carriage { regions, .. }) = owner.carriage.as_deref() {
                without_region -= &regions.union();
                match reach(owner.federate) {
                    Some(reach) => scope |= &(&reach & &owner.owned),
                    None => regions.iter().for_each(|(&region, slots)| {
                        scope |= &matches(self.ranges(region), slots & &owner.owned);
                    }),
                }
            }
            scope |= &matches(None, without_region);
        }
        scope
    }

    /// Of the slots that both an update region and a subscription region have, those where they overlap.
    pub(super) fn overlap_test(
        &self,
        object: &Object,
    ) -> impl Fn(Option<&Ranges>, Option<&Ranges>, Slots) -> Slots {
        let (fdd, class) = (&*self.fdd, object.class);
        move |update, region, slots| match plainly_overlaps(update, region) {
            Some(true) => slots,
            Some(false) => Slots::EMPTY,
            None => {
                let available = |slot| {
                    Some(fdd.attribute_dimensions(class, fdd.object_class(class)?.attribute_at(slot)?))
                };
                let overlap =
                    |&slot: &u32| available(slot).is_some_and(|it| overlaps(fdd, update, region, &it));
                slots.iter().filter(overlap).collect()
            }
        }
    }

    /// Which of `slots`, sent with one update region, reach a subscription.
    pub(super) fn matches(
        &self,
        update: Option<&Ranges>,
        slots: &Slots,
        subscription: &Subscription,
        only_active: bool,
        test: &impl Fn(Option<&Ranges>, Option<&Ranges>, Slots) -> Slots,
    ) -> Slots {
        let wanted = slots & subscription.all.slots(only_active);
        let mut missing = &wanted - &test(update, None, &wanted & subscription.default.slots(only_active));
        if missing.is_empty() {
            return wanted;
        }
        // True once nothing is missing.
        let mut try_region = |region: RegionHandle| {
            if let Some(interest) = subscription.regions.get(&region) {
                missing -= &test(update, self.ranges(region), &missing & interest.slots(only_active));
            }
            missing.is_empty()
        };
        match update.filter(|_| subscription.regions.len() > FEW_REGIONS) {
            Some(update) => self.regions.candidates(update).any(try_region),
            None => subscription.regions.keys().any(|&region| try_region(region)),
        };
        &wanted - &missing
    }
}
