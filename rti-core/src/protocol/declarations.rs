//! What one federate publishes and subscribes to (clauses 5 and 9). The federate and the executive
//! each keep a copy, and apply the same calls to it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::regions::{Carriage, Region, Regions};
use super::subscription::Subscription;
use super::*;
use crate::model::{Fdd, Slots};

/// The slot of `HLAprivilegeToDeleteObject`, and the one that stands for a whole interaction.
pub(crate) const FIRST_SLOT: u32 = 0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Publication {
    /// With the privilege to delete, which is published implicitly along with a class (5.1.2).
    pub slots: Slots,
    explicit: Slots,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Declarations {
    pub published: Map<ObjectClassHandle, Publication>,
    pub subscribed: Map<ObjectClassHandle, Subscription>,
    pub published_interactions: Set<InteractionClassHandle>,
    pub subscribed_interactions: Map<InteractionClassHandle, Subscription>,
    pub published_directed: BTreeSet<(ObjectClassHandle, InteractionClassHandle)>,
    /// True for a universal subscription.
    pub subscribed_directed: BTreeMap<(ObjectClassHandle, InteractionClassHandle), bool>,
    pub class_defaults: Map<ObjectClassHandle, Carriage>,
    pub interaction_orders: Map<InteractionClassHandle, OrderType>,
    pub interaction_transportations: Map<InteractionClassHandle, TransportationTypeHandle>,
    pub regions: Regions,
}

/// What a declaration touched.
pub(crate) enum Change {
    Published(ObjectClassHandle),
    /// These slots are no longer published, so the federate no longer owns them.
    Unpublished(ObjectClassHandle, Slots),
    Subscription(ObjectClassHandle),
    /// Only what overlaps these regions can have come into scope or left it.
    SubscriptionRegions(Vec<RegionHandle>),
    Interaction(InteractionClassHandle),
    /// Also a repeated declaration. Federates make one for each object instance, so it must not look at all.
    Unobservable,
}

impl Declarations {
    pub fn new(owner: FederateHandle) -> Self {
        Self { regions: Regions { owner, ..Regions::default() }, ..Self::default() }
    }

    #[inline]
    pub fn published_slots(&self, class: ObjectClassHandle) -> &Slots {
        static NONE: Slots = Slots::EMPTY;
        self.published.get(&class).map_or(&NONE, |publication| &publication.slots)
    }

    #[inline]
    pub fn subscribed_slots(&self, class: ObjectClassHandle) -> &Slots {
        static NONE: Slots = Slots::EMPTY;
        self.subscribed.get(&class).map_or(&NONE, |subscription| &subscription.all.slots)
    }

    #[inline]
    pub fn require_published(&self, fdd: &Fdd, class: ObjectClassHandle) -> Result<&Slots> {
        let name = &fdd.defined_class(class)?.name;
        let slots = self.published_slots(class);
        ensure!(!slots.is_empty(), ObjectClassNotPublished, "{name} is not published");
        Ok(slots)
    }

    #[inline]
    pub fn require_published_interaction(&self, fdd: &Fdd, class: InteractionClassHandle) -> Result<()> {
        let name = &fdd.defined_interaction(class)?.name;
        ensure!(
            self.published_interactions.contains(&class),
            InteractionClassNotPublished,
            "{name} is not published"
        );
        Ok(())
    }

    /// What a new object instance's registrar owns, and the regions that it asked for.
    pub fn registration(
        &self,
        fdd: &Fdd,
        class: ObjectClassHandle,
        pairs: &[AttributeRegions],
    ) -> Result<(Slots, Vec<(RegionHandle, Slots)>)> {
        let published = self.require_published(fdd, class)?;
        for pair in pairs {
            let missing = &fdd.defined_slots(class, &pair.attributes)? - published;
            ensure!(
                missing.is_empty(),
                AttributeNotPublished,
                "not published: {}",
                fdd.attribute_names(class, &missing)
            );
        }
        Ok((published.clone(), self.regions.resolve(fdd, class, pairs, true)?))
    }

    /// Gives attributes that the federate has come to own their class's defaults, and any regions.
    pub fn adopt(
        &mut self,
        (object, class): (ObjectInstanceHandle, ObjectClassHandle),
        carriage: &mut Option<Box<Carriage>>,
        slots: &Slots,
        regions: &[(RegionHandle, Slots)],
    ) {
        if let Some(defaults) = self.class_defaults.get(&class) {
            self.regions.edit(object, carriage, |carriage| carriage.adopt(defaults, slots));
        }
        if !regions.is_empty() {
            self.regions.associate(object, carriage, regions, true);
        }
    }

    /// The nearest subscribed class at or above `class` (6.1.1).
    pub fn discovery_class(&self, fdd: &Fdd, class: ObjectClassHandle) -> Option<ObjectClassHandle> {
        fdd.object_lineage(class).find(|class| self.subscribed.contains_key(class))
    }

    /// The nearest subscribed class at or above `class` (6.1.7).
    #[inline]
    pub fn received_class(&self, fdd: &Fdd, class: InteractionClassHandle) -> Option<InteractionClassHandle> {
        fdd.interaction_lineage(class).find(|class| self.subscribed_interactions.contains_key(class))
    }

    /// The same for an interaction that is directed at an instance of the known class `target`.
    pub fn directed_class(
        &self,
        fdd: &Fdd,
        class: InteractionClassHandle,
        target: ObjectClassHandle,
        is_owner: bool,
    ) -> Option<InteractionClassHandle> {
        let subscribed = |class| Some((class, *self.subscribed_directed.get(&(target, class))?));
        let (candidate, is_universal) = fdd.interaction_lineage(class).find_map(subscribed)?;
        (is_universal || is_owner).then_some(candidate)
    }

    /// Returns the region's specification, unless it was only a template.
    pub fn delete_region(&mut self, handle: RegionHandle) -> Result<Option<Region>> {
        let Some(region) = self.regions.specifications.get(&handle) else { return Ok(None) };
        ensure!(
            region.objects.is_empty(),
            RegionInUseForUpdateOrSubscription,
            "region {handle} is used for updates"
        );
        let mut subscriptions = self.subscribed.values().chain(self.subscribed_interactions.values());
        ensure!(
            !subscriptions.any(|subscription| subscription.regions.contains_key(&handle)),
            RegionInUseForUpdateOrSubscription,
            "region {handle} is used for a subscription"
        );
        Ok(self.regions.specifications.swap_remove(&handle))
    }

    /// The slots that would stop being published along with `attributes`, or with the whole class.
    pub fn withdrawn_by(
        &self,
        fdd: &Fdd,
        class: ObjectClassHandle,
        attributes: Option<&[AttributeHandle]>,
    ) -> Result<Slots> {
        let named = fdd.defined_slots(class, attributes.unwrap_or_default())?;
        Ok(match self.published.get(&class) {
            Some(all) if attributes.is_none() || all.explicit.is_subset(&named) => all.slots.clone(),
            Some(all) => &all.slots & &named,
            None => Slots::EMPTY,
        })
    }

    /// Checks a call and applies it, if it is a declaration.
    pub fn apply(&mut self, fdd: &Fdd, call: &Call) -> Result<Option<Change>> {
        Ok(Some(match *call {
            Call::PublishObjectClassAttributes { class, ref attributes } => {
                self.publish(fdd, class, attributes)?
            }
            Call::UnpublishObjectClass { class } => self.unpublish(fdd, class, None)?,
            Call::UnpublishObjectClassAttributes { class, ref attributes } => {
                self.unpublish(fdd, class, Some(attributes))?
            }
            Call::SubscribeObjectClassAttributes { class, ref attributes, active, ref update_rate } => {
                let slots = fdd.defined_slots(class, attributes)?;
                let rate = fdd.designated_rate(update_rate)?.map(|(name, _)| name);
                self.edit_default(class, |subscription| subscription.add(None, &slots, active, rate))
            }
            Call::UnsubscribeObjectClass { class } => {
                self.unsubscribe(class, &fdd.defined_class(class)?.slots)
            }
            Call::UnsubscribeObjectClassAttributes { class, ref attributes } => {
                self.unsubscribe(class, &fdd.defined_slots(class, attributes)?)
            }
            Call::SubscribeObjectClassAttributesWithRegions { class, ref pairs, active, ref update_rate } => {
                let pairs = self.regions.resolve(fdd, class, pairs, true)?;
                let rate = fdd.designated_rate(update_rate)?.map(|(name, _)| name);
                self.edit_regions(class, &pairs, |subscription, region, slots| {
                    subscription.add(region, slots, active, rate);
                })
            }
            Call::UnsubscribeObjectClassAttributesWithRegions { class, ref pairs } => {
                let pairs = self.regions.resolve(fdd, class, pairs, false)?;
                self.edit_regions(class, &pairs, Subscription::remove)
            }
            Call::ChangeDefaultAttributeOrderType { class, ref attributes, order } => {
                let slots = fdd.defined_slots(class, attributes)?;
                self.class_defaults.entry(class).or_default().set_order(&slots, order);
                Change::Unobservable
            }
            Call::ChangeDefaultAttributeTransportationType { class, ref attributes, transportation } => {
                let slots = fdd.defined_slots(class, attributes)?;
                fdd.transportation_name(transportation)?;
                self.class_defaults.entry(class).or_default().set_transportation(&slots, transportation);
                Change::Unobservable
            }
            _ => return self.apply_to_interactions(fdd, call),
        }))
    }

    fn apply_to_interactions(&mut self, fdd: &Fdd, call: &Call) -> Result<Option<Change>> {
        let whole = Slots::one(FIRST_SLOT);
        let subscriptions = &mut self.subscribed_interactions;
        let class = match *call {
            Call::PublishInteractionClass { class } => {
                fdd.defined_interaction(class)?;
                self.published_interactions.insert(class);
                class
            }
            Call::UnpublishInteractionClass { class } => {
                fdd.defined_interaction(class)?;
                self.published_interactions.swap_remove(&class);
                class
            }
            Call::SubscribeInteractionClass { class, active } => {
                fdd.defined_interaction(class)?;
                edit(subscriptions, class, |subscription| subscription.add(None, &whole, active, None));
                class
            }
            Call::UnsubscribeInteractionClass { class } => {
                fdd.defined_interaction(class)?;
                edit(subscriptions, class, |subscription| subscription.remove(None, &whole));
                class
            }
            Call::SubscribeInteractionClassWithRegions { class, ref regions, active } => {
                let defined = fdd.defined_interaction(class)?;
                self.regions.check(fdd, regions, &defined.dimensions, &defined.name)?;
                edit(subscriptions, class, |subscription| {
                    regions.iter().for_each(|&region| subscription.add(Some(region), &whole, active, None));
                });
                class
            }
            Call::UnsubscribeInteractionClassWithRegions { class, ref regions } => {
                fdd.defined_interaction(class)?;
                regions.iter().try_for_each(|&region| self.regions.ranges(region).map(drop))?;
                edit(subscriptions, class, |subscription| {
                    regions.iter().for_each(|&region| subscription.remove(Some(region), &whole));
                });
                class
            }
            _ => return self.apply_to_directed(fdd, call),
        };
        Ok(Some(Change::Interaction(class)))
    }

    fn apply_to_directed(&mut self, fdd: &Fdd, call: &Call) -> Result<Option<Change>> {
        match *call {
            Call::PublishObjectClassDirectedInteractions { class, ref interactions } => {
                self.published_directed.extend(directed(fdd, class, Some(interactions))?);
            }
            Call::UnpublishObjectClassDirectedInteractions { class, ref interactions } => {
                for key in directed(fdd, class, interactions.as_deref())? {
                    self.published_directed.remove(&key);
                }
            }
            Call::SubscribeObjectClassDirectedInteractions { class, ref interactions, universally } => {
                let keys = directed(fdd, class, Some(interactions))?;
                self.subscribed_directed.extend(keys.into_iter().map(|key| (key, universally)));
            }
            Call::UnsubscribeObjectClassDirectedInteractions { class, ref interactions } => {
                for key in directed(fdd, class, interactions.as_deref())? {
                    self.subscribed_directed.remove(&key);
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(Change::Unobservable))
    }

    fn publish(
        &mut self,
        fdd: &Fdd,
        class: ObjectClassHandle,
        attributes: &[AttributeHandle],
    ) -> Result<Change> {
        let slots = fdd.defined_slots(class, attributes)?;
        let is_new = !slots.is_subset(self.published_slots(class));
        if !slots.is_empty() {
            let implicit = || Publication { slots: Slots::one(FIRST_SLOT), explicit: Slots::EMPTY };
            let publication = self.published.entry(class).or_insert_with(implicit);
            publication.slots |= &slots;
            publication.explicit |= &slots;
        }
        Ok(if is_new { Change::Published(class) } else { Change::Unobservable })
    }

    fn unpublish(
        &mut self,
        fdd: &Fdd,
        class: ObjectClassHandle,
        attributes: Option<&[AttributeHandle]>,
    ) -> Result<Change> {
        let withdrawn = self.withdrawn_by(fdd, class, attributes)?;
        if let Some(publication) = self.published.get_mut(&class) {
            publication.slots -= &withdrawn;
            publication.explicit -= &withdrawn;
            if publication.slots.is_empty() {
                self.published.swap_remove(&class);
            }
        }
        Ok(if withdrawn.is_empty() { Change::Unobservable } else { Change::Unpublished(class, withdrawn) })
    }

    fn unsubscribe(&mut self, class: ObjectClassHandle, slots: &Slots) -> Change {
        self.edit_default(class, |subscription| subscription.remove(None, slots))
    }

    /// Changes a subscription with the default region.
    fn edit_default(&mut self, class: ObjectClassHandle, change: impl FnOnce(&mut Subscription)) -> Change {
        let outline =
            |this: &Self| this.subscribed.get(&class).map(|it| (it.default.clone(), it.rates.clone()));
        let before = outline(self);
        edit(&mut self.subscribed, class, change);
        if outline(self) == before { Change::Unobservable } else { Change::Subscription(class) }
    }

    fn edit_regions(
        &mut self,
        class: ObjectClassHandle,
        pairs: &[(RegionHandle, Slots)],
        change: impl Fn(&mut Subscription, Option<RegionHandle>, &Slots),
    ) -> Change {
        // An object without update regions is in scope through any region that has a dimension.
        let outline = |this: &Self| {
            let subscription = this.subscribed.get(&class)?;
            let has_dimensions = |region| this.regions.ranges(region).is_ok_and(|ranges| !ranges.is_empty());
            let all = subscription.all.clone();
            let reach =
                [false, true].map(|active| subscription.held(all.slots(active), active, has_dimensions));
            Some((all, reach, subscription.rates.clone()))
        };
        let before = outline(self);
        edit(&mut self.subscribed, class, |subscription| {
            pairs.iter().for_each(|(region, slots)| change(subscription, Some(*region), slots));
        });
        if outline(self) == before {
            Change::SubscriptionRegions(pairs.iter().map(|&(region, _)| region).collect())
        } else {
            Change::Subscription(class)
        }
    }
}

/// A class is subscribed only while one of its attributes is.
fn edit<C: Copy + Eq + Hash>(
    all: &mut Map<C, Subscription>,
    class: C,
    change: impl FnOnce(&mut Subscription),
) {
    let subscription = all.entry(class).or_default();
    change(subscription);
    if subscription.all.slots.is_empty() {
        all.swap_remove(&class);
    }
}

/// Pairs a class with the given directed interactions, or with all that it has.
fn directed(
    fdd: &Fdd,
    class: ObjectClassHandle,
    interactions: Option<&[InteractionClassHandle]>,
) -> Result<Vec<(ObjectClassHandle, InteractionClassHandle)>> {
    let target = fdd.defined_class(class)?;
    let pair = |&interaction: &InteractionClassHandle| {
        let name = &fdd.defined_interaction(interaction)?.name;
        ensure!(
            target.directed_interactions.contains(&interaction),
            InteractionClassNotDefined,
            "{name} is not a directed interaction of {}",
            target.name
        );
        Ok((class, interaction))
    };
    interactions.unwrap_or(&target.directed_interactions).iter().map(pair).collect()
}
