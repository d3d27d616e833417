//! Data distribution management (clause 9).

pub mod interactions;
pub mod objects;
pub mod regions;

use std::ops::Range;

use crate::scenarios::shorthand::*;

/// The handles of the test FOM's classes that have the dimensions X and Y.
#[derive(Clone, Copy)]
struct Map {
    track: ObjectClassHandle,
    air: ObjectClassHandle,
    location: AttributeHandle,
    heading: AttributeHandle,
    /// Of `air`.
    altitude: AttributeHandle,
    blast: InteractionClassHandle,
    x: DimensionHandle,
    y: DimensionHandle,
}

#[track_caller]
fn on_a_map<const N: usize>(stage: &Stage) -> ([Federate; N], Map) {
    let federates = stage.federates::<N>();
    let first = &federates[0];
    let [location, heading, altitude] = first.attributes("Track.Air", ["Location", "Heading", "Altitude"]);
    let map = Map {
        track: first.class("Track"),
        air: first.class("Track.Air"),
        location,
        heading,
        altitude,
        blast: first.interaction("Blast"),
        x: first.dimension("X"),
        y: first.dimension("Y"),
    };
    (federates, map)
}

impl Federate {
    /// Creates and commits a region.
    #[track_caller]
    pub fn region<const N: usize>(&self, ranges: [(&str, Range<u64>); N]) -> RegionHandle {
        let ranges = ranges.map(|(name, range)| (self.dimension(name), range));
        let region = self.create_region(ranges.each_ref().map(|(dimension, _)| *dimension));
        for (dimension, range) in ranges {
            self.set_range_bounds(region, dimension, range);
        }
        self.commit_region_modifications([region]);
        region
    }

    /// A region that spans all of Y.
    #[track_caller]
    fn strip(&self, x: Range<u64>) -> RegionHandle {
        self.region([("X", x), ("Y", 0..1000)])
    }

    #[track_caller]
    fn shift(&self, region: RegionHandle, x: Range<u64>) {
        self.set_range_bounds(region, self.dimension("X"), x);
        self.commit_region_modifications([region]);
        self.settle();
    }
}

/// The bounds of each conveyed region in these dimensions.
#[track_caller]
fn conveyed<const N: usize>(receipt: Receipt, dimensions: [DimensionHandle; N]) -> Vec<[(u64, u64); N]> {
    let regions = receipt.regions.expect("regions are conveyed");
    set(regions.iter().map(|region| {
        assert_eq!(set(region.ranges.iter().map(|(dimension, _)| *dimension)), set(dimensions));
        dimensions.map(|dimension| {
            let mut ranges = region.ranges.iter().filter(|(other, _)| *other == dimension);
            ranges.next().map(|(_, range)| (range.lower, range.upper)).unwrap_or_default()
        })
    }))
}
