//! The services of data distribution management that are not declarations (clause 9).

use std::collections::BTreeSet;

use super::{Federation, Out, unserved};
use crate::protocol::regions::Ranges;
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

impl Federation {
    #[inline]
    pub(super) fn ranges(&self, region: RegionHandle) -> Option<&Ranges> {
        let creator = self.members.get(&region.federate())?;
        creator.declarations.regions.specifications.get(&region).map(|region| &region.ranges)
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
        let Some(known) = self.objects.all.get(&object).and_then(|object| object.known_by(caller)) else {
            return Ok(());
        };
        let pairs =
            self.members[&caller].declarations.regions.resolve(&self.fdd, known.class, pairs, adds)?;
        self.edit_carriage(
            caller,
            object,
            |it| if adds { it.associate(&pairs) } else { it.unassociate(&pairs) },
        );
        self.refresh(object, None, out);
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
        let (mut places, mut moved) = (Vec::new(), BTreeSet::new());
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
            moved.extend(&specification.objects);
            if is_subscribed {
                places.extend([old, ranges]);
            }
        }
        for object in self.objects_near(&places).difference(&moved) {
            self.refresh(*object, Some(caller), out);
        }
        moved.into_iter().for_each(|object| self.refresh(object, None, out));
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

    /// The object instances with an update region that may overlap one of `places`.
    pub(super) fn objects_near<'a>(
        &self,
        places: impl IntoIterator<Item = &'a Ranges>,
    ) -> BTreeSet<ObjectInstanceHandle> {
        let near = places.into_iter().flat_map(|place| self.regions.candidates(place));
        let specification = |region: RegionHandle| {
            self.members.get(&region.federate())?.declarations.regions.specifications.get(&region)
        };
        near.filter_map(specification).flat_map(|region| &region.objects).copied().collect()
    }
}
