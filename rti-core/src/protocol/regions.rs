//! One federate's region specifications, and how it sends the attributes of one object instance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::region_slots::RegionSlots;
use super::*;
use crate::model::{Fdd, Slots};

/// A region's ranges, by ascending dimension.
pub(crate) type Ranges = SmallVec<[(DimensionHandle, RangeBounds); 3]>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Region {
    pub ranges: Ranges,
    /// The object instances with which it is associated for updates.
    pub objects: Set<ObjectInstanceHandle>,
}

/// The regions that one federate has committed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Regions {
    pub owner: FederateHandle,
    pub specifications: Map<RegionHandle, Region>,
}

impl Regions {
    pub fn require_own(&self, region: RegionHandle) -> Result<()> {
        let creator = region.federate();
        ensure!(creator.0 != 0 && region.serial() != 0, InvalidRegion, "no region has the handle {region}");
        ensure!(
            creator == self.owner,
            RegionNotCreatedByThisFederate,
            "federate {creator} made region {region}"
        );
        Ok(())
    }

    pub fn ranges(&self, region: RegionHandle) -> Result<&Ranges> {
        self.require_own(region)?;
        let ranges = self.specifications.get(&region).map(|region| &region.ranges);
        ranges
            .ok_or_else(|| error!(InvalidRegion, "region {region} was never committed, or has been deleted"))
    }

    /// Checks that the regions use only the dimensions that are available to `user` (9.1.2).
    pub fn check(
        &self,
        fdd: &Fdd,
        regions: &[RegionHandle],
        available: &[DimensionHandle],
        user: &str,
    ) -> Result<()> {
        for &region in regions {
            for (dimension, _) in self.ranges(region)? {
                ensure!(
                    available.contains(dimension),
                    InvalidRegionContext,
                    "region {region} has the dimension {}, which {user} lacks",
                    fdd.defined_dimension(*dimension)?.name
                );
            }
        }
        Ok(())
    }

    /// The slots that go with each region. Only a new use must `fit` the attributes' dimensions.
    pub fn resolve(
        &self,
        fdd: &Fdd,
        class: ObjectClassHandle,
        pairs: &[AttributeRegions],
        fit: bool,
    ) -> Result<Vec<(RegionHandle, Slots)>> {
        fdd.defined_class(class)?;
        let mut resolved = Vec::new();
        for AttributeRegions { attributes, regions } in pairs {
            let slots = fdd.defined_slots(class, attributes)?;
            regions.iter().try_for_each(|&region| self.ranges(region).map(drop))?;
            for &attribute in attributes.iter().filter(|_| fit) {
                let name = fdd.attribute(attribute).map_or("", |attribute| &attribute.name);
                self.check(fdd, regions, &fdd.attribute_dimensions(class, attribute), name)?;
            }
            resolved
                .extend(regions.iter().filter(|_| !slots.is_empty()).map(|&region| (region, slots.clone())));
        }
        Ok(resolved)
    }

    /// Changes how an object instance is sent, and keeps each region's list of objects true.
    pub fn edit(
        &mut self,
        object: ObjectInstanceHandle,
        carriage: &mut Option<Box<Carriage>>,
        change: impl FnOnce(&mut Carriage),
    ) {
        self.detach(object, carriage.as_deref());
        let mut edited = carriage.take().unwrap_or_default();
        change(&mut edited);
        edited.regions.iter().for_each(|(&region, _)| self.note_use(region, object, true));
        *carriage = (!edited.is_default()).then_some(edited);
    }

    /// The same for adding or removing associations, which does not look at the object's other regions.
    pub fn associate(
        &mut self,
        object: ObjectInstanceHandle,
        carriage: &mut Option<Box<Carriage>>,
        pairs: &[(RegionHandle, Slots)],
        adds: bool,
    ) {
        let mut edited = carriage.take().unwrap_or_default();
        for (region, slots) in pairs {
            let old = edited.regions.get(*region);
            let new = if adds { old | slots } else { old - slots };
            self.note_use(*region, object, !new.is_empty());
            edited.regions.set(*region, new);
        }
        *carriage = (!edited.is_default()).then_some(edited);
    }

    fn note_use(&mut self, region: RegionHandle, object: ObjectInstanceHandle, is_used: bool) {
        if let Some(Region { objects, .. }) = self.specifications.get_mut(&region) {
            _ = if is_used { objects.insert(object) } else { objects.swap_remove(&object) };
        }
    }

    pub fn detach(&mut self, object: ObjectInstanceHandle, carriage: Option<&Carriage>) {
        for (&region, _) in carriage.iter().flat_map(|carriage| carriage.regions.iter()) {
            self.note_use(region, object, false);
        }
    }
}

/// Where one federate sends some attributes otherwise than the FDD says, by slot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Carriage {
    pub orders: BTreeMap<u32, OrderType>,
    pub transportations: BTreeMap<u32, TransportationTypeHandle>,
    pub regions: RegionSlots,
}

impl Carriage {
    pub fn set_order(&mut self, slots: &Slots, order: OrderType) {
        self.orders.extend(slots.iter().map(|slot| (slot, order)));
    }

    pub fn set_transportation(&mut self, slots: &Slots, transportation: TransportationTypeHandle) {
        self.transportations.extend(slots.iter().map(|slot| (slot, transportation)));
    }

    /// Newly owned attributes start with their class's defaults.
    pub fn adopt(&mut self, defaults: &Self, slots: &Slots) {
        self.orders.extend(defaults.orders.iter().filter(|&(&slot, _)| slots.contains(slot)));
        self.transportations
            .extend(defaults.transportations.iter().filter(|&(&slot, _)| slots.contains(slot)));
    }

    /// What an owner chose for attributes ends with its ownership (6.23, 8.23, 9.1.3.2).
    pub fn forget(&mut self, slots: &Slots) {
        self.orders.retain(|&slot, _| !slots.contains(slot));
        self.transportations.retain(|&slot, _| !slots.contains(slot));
        self.regions =
            self.regions.iter().map(|(&region, associated)| (region, associated - slots)).collect();
    }

    pub fn regions_of(&self, slot: u32) -> impl Iterator<Item = RegionHandle> {
        self.regions.iter().filter(move |(_, slots)| slots.contains(slot)).map(|(&region, _)| region)
    }

    fn is_default(&self) -> bool {
        self.orders.is_empty() && self.transportations.is_empty() && self.regions.len() == 0
    }
}
