//! The services of data distribution management that are not declarations (clause 9).

use super::{Federation, Member, Out, unserved};
use crate::protocol::regions::{Ranges, Region};
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

/// An object instance and one of its update regions.
pub(super) type Association = (ObjectInstanceHandle, RegionHandle);

#[inline]
pub(super) fn specification(members: &Map<FederateHandle, Member>, region: RegionHandle) -> Option<&Region> {
    members.get(&region.federate())?.declarations.regions.specifications.get(&region)
}

impl Federation {
    #[inline]
    pub(super) fn ranges(&self, region: RegionHandle) -> Option<&Ranges> {
        specification(&self.members, region).map(|region| &region.ranges)
    }

    pub(super) fn region_service(
        &mut self,
        caller: FederateHandle,
        call: &Call,
        out: &mut Out,
    ) -> Result<()> {
        match *call {
            Call::DeleteRegion { region } => {
                if let Some(deleted) = self.members[&caller].declarations.delete_region(region)? {
                    self.regions.remove(region, &deleted.ranges);
                }
            }
            Call::AssociateRegionsForUpdates { object, ref pairs } => {
                self.associate(caller, object, pairs, true, out)?
            }
            Call::UnassociateRegionsForUpdates { object, ref pairs } => {
                self.associate(caller, object, pairs, false, out)?;
            }
            Call::RequestAttributeValueUpdateWithRegions { class, ref pairs, ref tag } => {
                let mut within = Subscription::default();
                for (region, slots) in
                    self.members[&caller].declarations.regions.resolve(&self.fdd, class, pairs, true)?
                {
                    within.add(Some(region), &slots, true, None);
                }
                self.solicit_within(caller, class, &within, tag, out);
            }
            _ => return Err(unserved(call)),
        }
        Ok(())
    }

    fn associate(
        &mut self,
        caller: FederateHandle,
        object: ObjectInstanceHandle,
        pairs: &[AttributeRegions],
        adds: bool,
        out: &mut Out,
    ) -> Result<()> {
        let Some(known) = self.objects.all.get_mut(&object).and_then(|it| it.known_by_mut(caller)) else {
            return Ok(());
        };
        let regions = &mut self.members[&caller].declarations.regions;
        let pairs = regions.resolve(&self.fdd, known.class, pairs, adds)?;
        regions.associate(object, &mut known.carriage, &pairs, adds);
        self.refresh_regions(pairs.iter().map(|&(region, _)| (object, region)).collect(), None, out);
        Ok(())
    }

    pub(super) fn commit_regions(
        &mut self,
        caller: FederateHandle,
        commits: Vec<(RegionHandle, Ranges)>,
        out: &mut Out,
    ) -> Result<()> {
        commits.iter().try_for_each(|(region, ranges)| self.check_commit(caller, *region, ranges))?;
        // Only objects with an update region near a subscription region's old or new place can be
        // affected, and those with a moved region of their own.
        let (mut places, mut moved) = (Vec::new(), Vec::new());
        let declarations = &mut self.members[&caller].declarations;
        for (region, ranges) in commits {
            let is_subscribed = declarations.subscribed.values().any(|it| it.regions.contains_key(&region));
            let is_new = !declarations.regions.specifications.contains_key(&region);
            let specification = declarations.regions.specifications.entry(region).or_default();
            if !is_new && specification.ranges == ranges {
                continue;
            }
            let old = std::mem::replace(&mut specification.ranges, ranges.clone());
            if !is_new {
                self.regions.remove(region, &old);
            }
            self.regions.insert(region, &ranges);
            moved.extend(specification.objects.iter().map(|&object| (object, region)));
            if is_subscribed {
                places.extend([old, ranges]);
            }
        }
        // An object with both kinds of change is refreshed once, for everyone, so that no scope flickers.
        moved.sort_unstable();
        let has_moved = |near: &Association| moved.binary_search_by_key(&near.0, |moved| moved.0).is_ok();
        let (also_moved, near): (Vec<_>, _) =
            self.associations_near(&places).into_iter().partition(has_moved);
        moved.extend(also_moved);
        self.refresh_regions(near, Some(caller), out);
        self.refresh_regions(moved, None, out);
        Ok(())
    }

    fn check_commit(&self, caller: FederateHandle, region: RegionHandle, ranges: &Ranges) -> Result<()> {
        self.members[&caller].declarations.regions.require_own(region)?;
        ranges.iter().try_for_each(|&(dimension, bounds)| self.fdd.check_range(dimension, bounds))?;
        let dimensions = |ranges: &Ranges| ranges.iter().map(|range| range.0).collect::<Vec<_>>();
        let is_sound = ranges.is_sorted_by(|a, b| a.0 < b.0)
            && self.ranges(region).is_none_or(|old| dimensions(old) == dimensions(ranges));
        ensure!(is_sound, InvalidRegion, "the dimensions of region {region} cannot change");
        Ok(())
    }

    /// The update regions that may overlap one of `places`.
    pub(super) fn associations_near<'a>(
        &self,
        places: impl IntoIterator<Item = &'a Ranges>,
    ) -> Vec<Association> {
        // Many places may have the same neighbours.
        let near: Set<_> = places.into_iter().flat_map(|place| self.regions.candidates(place)).collect();
        let objects = |region| specification(&self.members, region).into_iter().flat_map(|it| &it.objects);
        near.into_iter().flat_map(|region| objects(region).map(move |&object| (object, region))).collect()
    }

    /// Refreshes object instances where only these update regions can match otherwise than before.
    pub(super) fn refresh_regions(
        &mut self,
        mut changed: Vec<Association>,
        subscriber: Option<FederateHandle>,
        out: &mut Out,
    ) {
        changed.sort_unstable();
        for regions in changed.chunk_by(|a, b| a.0 == b.0) {
            self.rematch(regions[0].0, regions.iter().map(|&(_, region)| region));
            self.refresh(regions[0].0, subscriber, out);
        }
    }
}
