//! Remembers which update regions reach each subscriber, for an object instance that has many. Then a change
//! of one region is matched alone.

use super::Federation;
use crate::model::Slots;
use crate::protocol::region_slots::RegionSlots;
use crate::protocol::*;

/// Up to this many update regions are matched afresh each time. The simulator gives an object few, so in the
/// builds that the tests use, its checkers see both ways.
const FEW_REGIONS: usize = if cfg!(debug_assertions) { 1 } else { 8 };

/// From a federate that has update regions to a subscription at one class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub owner: FederateHandle,
    pub subscriber: FederateHandle,
    pub class: ObjectClassHandle,
}

/// What comes through each region, whoever owns it: to the whole subscription, and to its active part.
type Reach = [RegionSlots; 2];

/// What is here is current: any change that [`Federation::rematch`] is not told of must forget it.
#[derive(Default)]
pub(super) struct Reaches(Map<ObjectInstanceHandle, Map<Link, Reach>>);

impl Reaches {
    pub fn get(&self, object: ObjectInstanceHandle, link: Link, only_active: bool) -> Option<Slots> {
        Some(self.0.get(&object)?.get(&link)?[usize::from(only_active)].union())
    }

    pub fn forget_object(&mut self, object: ObjectInstanceHandle) {
        self.0.swap_remove(&object);
    }

    pub fn forget_subscriber(&mut self, subscriber: FederateHandle) {
        self.0.retain(|_, links| {
            links.retain(|link, _| link.subscriber != subscriber);
            !links.is_empty()
        });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Federation {
    /// Takes in that these update regions of an object instance may match otherwise than before.
    pub(super) fn rematch(
        &mut self,
        handle: ObjectInstanceHandle,
        changed: impl Iterator<Item = RegionHandle> + Clone,
    ) {
        let mut old = self.reaches.0.swap_remove(&handle).unwrap_or_default();
        let Some(object) = self.objects.all.get(&handle) else { return };
        let mut links = Map::default();
        for owner in &object.known {
            let regions = owner.carriage.as_ref().map(|carriage| &carriage.regions);
            let Some(regions) = regions.filter(|regions| regions.len() > FEW_REGIONS) else { continue };
            let test = self.overlap_test(object);
            for (&subscriber, member) in self.members.iter().filter(|(it, _)| **it != owner.federate) {
                let known = object.known_by(subscriber).map(|known| known.class);
                let class = known.or_else(|| member.declarations.discovery_class(&self.fdd, object.class));
                let Some((&class, subscription)) =
                    class.and_then(|class| member.declarations.subscribed.get_key_value(&class))
                else {
                    continue;
                };
                let match_region = |mut reach: Reach, region| {
                    let (update, slots) = (self.ranges(region), regions.get(region));
                    let reached = self.matches(update, slots, subscription, false, &test);
                    reach[1].set(region, self.matches(update, &reached, subscription, true, &test));
                    reach[0].set(region, reached);
                    reach
                };
                let link = Link { owner: owner.federate, subscriber, class };
                let reach = match old.swap_remove(&link) {
                    Some(reach) => changed.clone().fold(reach, match_region),
                    None => regions.iter().map(|(&region, _)| region).fold(Reach::default(), match_region),
                };
                links.insert(link, reach);
            }
        }
        if !links.is_empty() {
            self.reaches.0.insert(handle, links);
        }
    }
}
