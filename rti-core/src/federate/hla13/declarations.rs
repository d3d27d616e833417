//! A declaration of HLA 1.3 replaces the one before, and only what is declared can be withdrawn.

use crate::federate::{Member, Outbox, Step};
use crate::model::Slots;
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

impl Member {
    pub(super) fn replace_declaration(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        let (fdd, declarations) = (&*self.fdd, &self.declarations);
        match *call {
            Call::PublishObjectClassAttributes { class, ref attributes } if attributes.is_empty() => {
                return self.prepare_request(Call::UnpublishObjectClass { class }, outbox);
            }
            Call::PublishObjectClassAttributes { class, ref attributes } => {
                let kept = &fdd.defined_slots(class, attributes)? | &Slots::one(FIRST_SLOT);
                let withdrawn = declarations.published_slots(class) - &kept;
                self.check_withdrawal(class, &withdrawn)?;
                let withdrawal = self
                    .listed(class, &withdrawn)
                    .map(|attributes| Call::UnpublishObjectClassAttributes { class, attributes });
                return self.replace(call.clone(), withdrawal, outbox);
            }
            Call::SubscribeObjectClassAttributes { class, ref attributes, .. } => {
                let kept = fdd.defined_slots(class, attributes)?;
                let withdrawal = (declarations.subscribed.get(&class))
                    .and_then(|old| self.listed(class, &(&old.default.slots - &kept)))
                    .map(|attributes| Call::UnsubscribeObjectClassAttributes { class, attributes });
                return self.replace(call.clone(), withdrawal, outbox);
            }
            Call::UnpublishObjectClass { class } => drop(declarations.require_published(fdd, class)?),
            Call::UnpublishInteractionClass { class } => {
                declarations.require_published_interaction(fdd, class)?
            }
            Call::UnsubscribeObjectClass { class } => {
                if let Some(regions) = only_regions(self.subscription(class)?) {
                    let pairs = vec![self.all_attributes_with(class, regions)?].into();
                    let withdrawal = Call::UnsubscribeObjectClassAttributesWithRegions { class, pairs };
                    return self.prepare_request(withdrawal, outbox);
                }
            }
            Call::UnsubscribeInteractionClass { class } => {
                if let Some(regions) = only_regions(self.interaction_subscription(class)?) {
                    let withdrawal =
                        Call::UnsubscribeInteractionClassWithRegions { class, regions: regions.into() };
                    return self.prepare_request(withdrawal, outbox);
                }
            }
            _ => {}
        }
        self.declare(call)
    }

    pub(super) fn subscription(&self, class: ObjectClassHandle) -> Result<&Subscription> {
        let name = &self.fdd.defined_class(class)?.name;
        let subscription = self.declarations.subscribed.get(&class);
        subscription.ok_or_else(|| error!(ObjectClassNotSubscribed, "{name} is not subscribed"))
    }

    pub(super) fn interaction_subscription(&self, class: InteractionClassHandle) -> Result<&Subscription> {
        let name = &self.fdd.defined_interaction(class)?.name;
        let subscription = self.declarations.subscribed_interactions.get(&class);
        subscription.ok_or_else(|| error!(InteractionClassNotSubscribed, "{name} is not subscribed"))
    }

    pub(super) fn all_attributes_with(
        &self,
        class: ObjectClassHandle,
        regions: Vec<RegionHandle>,
    ) -> Result<AttributeRegions> {
        let attributes = self.fdd.attributes_of(class, &self.fdd.defined_class(class)?.slots);
        Ok(AttributeRegions { attributes, regions })
    }

    /// The attributes in some slots, if there are any.
    fn listed(&self, class: ObjectClassHandle, slots: &Slots) -> Option<List<'static, AttributeHandle>> {
        (!slots.is_empty()).then(|| self.fdd.attributes_of(class, slots).into())
    }
}

/// The regions of a subscription that lacks the default region. Unsubscribing can then only mean those.
fn only_regions(subscription: &Subscription) -> Option<Vec<RegionHandle>> {
    subscription.default.slots.is_empty().then(|| subscription.regions.keys().copied().collect())
}
