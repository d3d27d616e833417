//! Data distribution management as one federate sees it (clause 9).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Member, Outbox, Step};
use crate::protocol::regions::Ranges;
use crate::protocol::wire::Request;
use crate::protocol::*;

/// A region's dimensions, ascending, each with the bounds that the next commit gives it.
#[derive(Serialize, Deserialize)]
pub(super) struct Template(SmallVec<[(DimensionHandle, Option<RangeBounds>); 3]>);

impl Member {
    pub(super) fn region_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        let (fdd, regions) = (&*self.fdd, &self.declarations.regions);
        match *call {
            Call::CreateRegion { ref dimensions } => return Step::done(self.create_region(dimensions)?),
            Call::CommitRegionModifications { ref regions } => return self.commit(regions),
            Call::DeleteRegion { region } => {
                self.template(region)?;
                self.declarations.delete_region(region)?;
                self.templates.swap_remove(&region);
            }
            Call::RegisterObjectInstanceWithRegions { class, ref pairs, ref name } => {
                return self.register(class, name, pairs, outbox);
            }
            Call::AssociateRegionsForUpdates { object, ref pairs }
            | Call::UnassociateRegionsForUpdates { object, ref pairs } => {
                let adds = matches!(call, Call::AssociateRegionsForUpdates { .. });
                let pairs = regions.resolve(fdd, self.known(object)?.class, pairs, adds)?;
                self.declarations.regions.associate(
                    object,
                    &mut self.objects[&object].carriage,
                    &pairs,
                    adds,
                );
            }
            Call::RequestAttributeValueUpdateWithRegions { class, ref pairs, .. } => {
                regions.resolve(fdd, class, pairs, true)?;
            }
            _ => return self.declare(call),
        }
        Ok(Step::Ask)
    }

    pub(super) fn create_region(&mut self, dimensions: &[DimensionHandle]) -> Result<RegionHandle> {
        dimensions.iter().try_for_each(|&dimension| self.fdd.defined_dimension(dimension).map(drop))?;
        let mut template = Template(dimensions.iter().map(|&dimension| (dimension, None)).collect());
        template.0.sort_unstable_by_key(|&(dimension, _)| dimension);
        template.0.dedup();
        self.last_region += 1;
        let region = RegionHandle::new(self.handle, self.last_region);
        self.templates.insert(region, template);
        Ok(region)
    }

    pub(super) fn commit(&mut self, regions: &[RegionHandle]) -> Result<Step> {
        let ranges = |region| -> Result<Ranges> {
            let range = |&(dimension, bounds): &(DimensionHandle, Option<RangeBounds>)| {
                let name = &self.fdd.defined_dimension(dimension)?.name;
                let unset = || error!(InvalidRegion, "region {region} has no bounds for {name} yet");
                Ok((dimension, bounds.ok_or_else(unset)?))
            };
            self.template(region)?.0.iter().map(range).collect()
        };
        let commits: Vec<_> =
            regions.iter().map(|&region| Ok((region, ranges(region)?))).collect::<Result<_>>()?;
        for (region, ranges) in &commits {
            self.declarations.regions.specifications.entry(*region).or_default().ranges = ranges.clone();
        }
        Ok(Step::Request(Request::Commit(commits).into()))
    }

    fn template(&self, region: RegionHandle) -> Result<&Template> {
        self.declarations.regions.require_own(region)?;
        self.templates.get(&region).ok_or_else(|| no_such_region(region))
    }

    /// A region of the federate's own, or one that came with the latest message.
    fn readable(&self, region: RegionHandle) -> Result<Vec<(DimensionHandle, Option<RangeBounds>)>> {
        if let Some(template) = self.templates.get(&region) {
            let committed = self.declarations.regions.ranges(region).ok();
            let bounds = |index: usize| committed.map(|ranges| ranges[index].1);
            return Ok(template
                .0
                .iter()
                .enumerate()
                .map(|(index, range)| (range.0, bounds(index)))
                .collect());
        }
        let conveyed = self.conveyed.iter().find(|conveyed| conveyed.handle == region);
        let ranges = &conveyed.ok_or_else(|| no_such_region(region))?.ranges;
        Ok(ranges.iter().map(|&(dimension, bounds)| (dimension, Some(bounds))).collect())
    }

    pub(super) fn dimensions_of(&self, region: RegionHandle) -> Result<Vec<DimensionHandle>> {
        Ok(self.readable(region)?.into_iter().map(|(dimension, _)| dimension).collect())
    }

    pub(super) fn range_bounds(
        &self,
        region: RegionHandle,
        dimension: DimensionHandle,
    ) -> Result<RangeBounds> {
        let ranges = self.readable(region)?;
        let bounds = ranges[self.position(region, &ranges, dimension)?].1;
        bounds.ok_or_else(|| error!(InvalidRegion, "region {region} has not been committed"))
    }

    pub(super) fn set_range_bounds(
        &mut self,
        region: RegionHandle,
        dimension: DimensionHandle,
        bounds: RangeBounds,
    ) -> Result<()> {
        let position = self.position(region, &self.template(region)?.0, dimension)?;
        self.fdd.check_range(dimension, bounds)?;
        self.templates[&region].0[position].1 = Some(bounds);
        Ok(())
    }

    fn position(
        &self,
        region: RegionHandle,
        ranges: &[(DimensionHandle, Option<RangeBounds>)],
        dimension: DimensionHandle,
    ) -> Result<usize> {
        ranges.iter().position(|&(other, _)| other == dimension).ok_or_else(|| {
            let name = self.fdd.dimension(dimension).map_or(dimension.to_string(), |it| it.name.clone());
            error!(RegionDoesNotContainSpecifiedDimension, "region {region} lacks the dimension {name}")
        })
    }
}

fn no_such_region(region: RegionHandle) -> Error {
    error!(InvalidRegion, "the federate has no region with the handle {region}")
}
