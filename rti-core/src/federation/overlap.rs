//! Which regions overlap (9.1.4).

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use smallvec::SmallVec;

use crate::model::Fdd;
use crate::protocol::regions::Ranges;
use crate::protocol::{DimensionHandle, Map, RangeBounds, RegionHandle};

/// The index looks at this many of a region's dimensions.
const AXES: usize = 3;

type Entry = GeomWithData<Rectangle<[f64; AXES]>, RegionHandle>;
type Axes = SmallVec<[DimensionHandle; AXES]>;

/// Finds the regions that may overlap a given one, without looking at the others.
#[derive(Default)]
pub(super) struct RegionIndex(Map<Axes, RTree<Entry>>);

impl RegionIndex {
    pub fn insert(&mut self, region: RegionHandle, ranges: &Ranges) {
        let (axes, entry) = entry(region, ranges);
        self.0.entry(axes).or_default().insert(entry);
    }

    pub fn remove(&mut self, region: RegionHandle, ranges: &Ranges) {
        let (axes, entry) = entry(region, ranges);
        if let Some(tree) = self.0.get_mut(&axes) {
            tree.remove(&entry);
        }
    }

    /// Every region that overlaps `ranges`, and some that do not.
    pub fn candidates(&self, ranges: &Ranges) -> impl Iterator<Item = RegionHandle> {
        self.0.iter().flat_map(move |(axes, tree)| {
            let (lower, upper) = corners(axes, ranges);
            tree.locate_in_envelope_intersecting(&AABB::from_corners(lower, upper)).map(|entry| entry.data)
        })
    }
}

fn entry(region: RegionHandle, ranges: &Ranges) -> (Axes, Entry) {
    let axes: Axes = ranges.iter().take(AXES).map(|&(dimension, _)| dimension).collect();
    let (lower, upper) = corners(&axes, ranges);
    (axes, Entry::new(Rectangle::from_corners(lower, upper), region))
}

/// Rounding to floats keeps the order of bounds, so it can only add candidates. An axis that the
/// ranges lack is unbounded, and one that the tree lacks has a width, which its areas need.
fn corners(axes: &Axes, ranges: &Ranges) -> ([f64; AXES], [f64; AXES]) {
    let (mut lower, mut upper) = ([0.0; AXES], [1.0; AXES]);
    for (axis, &dimension) in axes.iter().enumerate() {
        let bounds = specified(ranges, dimension).unwrap_or(RangeBounds { lower: 0, upper: u64::MAX });
        (lower[axis], upper[axis]) = (bounds.lower as f64, bounds.upper as f64 - 0.5);
    }
    (lower, upper)
}

fn specified(ranges: &Ranges, dimension: DimensionHandle) -> Option<RangeBounds> {
    ranges.iter().find(|&&(other, _)| other == dimension).map(|&(_, bounds)| bounds)
}

/// A dimension's range in a region's realization: its own, or else the dimension's default.
pub(super) fn realized(fdd: &Fdd, ranges: &Ranges, dimension: DimensionHandle) -> Option<RangeBounds> {
    specified(ranges, dimension)
        .or_else(|| fdd.dimension(dimension)?.default_range.clone().map(RangeBounds::from))
}

/// Whether two regions overlap when realized in the `available` dimensions. `None` is the default
/// region, which overlaps every realization that has a dimension.
pub(super) fn overlaps(
    fdd: &Fdd,
    a: Option<&Ranges>,
    b: Option<&Ranges>,
    available: &[DimensionHandle],
) -> bool {
    let range = |region: Option<&Ranges>, dimension| match region {
        Some(ranges) => realized(fdd, ranges, dimension),
        None => Some(RangeBounds { lower: 0, upper: u64::MAX }),
    };
    let mut common =
        available.iter().filter_map(|&dimension| range(a, dimension).zip(range(b, dimension))).peekable();
    (a.is_none() && b.is_none())
        || (common.peek().is_some() && common.all(|(a, b)| a.lower < b.upper && b.lower < a.upper))
}

/// The answer of [`overlaps`], where it is the same whatever the available dimensions.
#[inline]
pub(super) fn plainly_overlaps(a: Option<&Ranges>, b: Option<&Ranges>) -> Option<bool> {
    match (a, b) {
        (None, None) => Some(true),
        (Some(ranges), None) | (None, Some(ranges)) => (!ranges.is_empty()).then_some(true),
        (Some(a), Some(b)) => {
            let same_dimensions =
                !a.is_empty() && a.iter().map(|range| range.0).eq(b.iter().map(|range| range.0));
            same_dimensions
                .then(|| a.iter().zip(b).all(|((_, a), (_, b))| a.lower < b.upper && b.lower < a.upper))
        }
    }
}
