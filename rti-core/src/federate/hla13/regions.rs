//! A region of HLA 1.3 is some extents in one routing space. Each extent is a region of HLA 4.

use serde::{Deserialize, Serialize};

use crate::federate::member::Target;
use crate::federate::{Member, Outbox, Step};
use crate::protocol::wire::{Request, Uplink};
use crate::protocol::*;

const MOST_EXTENTS: u64 = 1 << 16;
/// A token fits Java's `int`.
const LAST_TOKEN: u64 = i32::MAX as u64;
const WHOLE: RangeBounds = RangeBounds { lower: 0, upper: u64::MAX };

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SpaceRegion {
    pub dimensions: Vec<DimensionHandle>,
    extents: Vec<RegionHandle>,
    /// As the federate gave them, extent by extent.
    ranges: Vec<RangeBounds>,
}

impl Member {
    pub(super) fn space_region_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        let by_extent = match *call {
            Call::CreateSpaceRegion { space, extents } => {
                return self.create_space_region(space, extents, outbox);
            }
            Call::ModifyRegion { region, ref ranges } => return self.modify_region(region, ranges),
            Call::GetRegionRanges { region } => return Step::done(self.space_region(region)?.ranges.clone()),
            Call::DeleteRegion { region } => return self.delete_space_region(region, outbox),
            Call::SendInteractionWithRegions { class, ref values, ref regions, ref tag, ref time } => {
                // An unknown region is refused in its turn, after the class and the parameters.
                let extents = self.extents(regions.iter()).unwrap_or_else(|_| vec![RegionHandle(0)]);
                return self.interact(class, Target::Regions(&extents), values, tag, time.as_ref(), outbox);
            }
            Call::RegisterObjectInstanceWithRegions { .. } => self.as_registered(call)?,
            Call::AssociateRegionsForUpdates { object, ref pairs } => {
                let pairs = self.pairs_by_extent(pairs)?;
                let withdrawal = self.displaced_associations(object, &pairs)?;
                let addition = Call::AssociateRegionsForUpdates { object, pairs: pairs.into() };
                return self.replace(addition, withdrawal, outbox);
            }
            Call::UnassociateRegionsForUpdates { object, ref pairs } => {
                let whole =
                    self.all_attributes_with(self.known(object)?.class, self.paired_extents(pairs)?)?;
                Call::UnassociateRegionsForUpdates { object, pairs: vec![whole].into() }
            }
            Call::SubscribeObjectClassAttributesWithRegions { class, ref pairs, active, ref update_rate } => {
                let pairs = self.pairs_by_extent(pairs)?;
                let withdrawal = self.displaced_subscriptions(class, &pairs)?;
                let (pairs, update_rate) = (pairs.into(), update_rate.clone());
                let addition =
                    Call::SubscribeObjectClassAttributesWithRegions { class, pairs, active, update_rate };
                return self.replace(addition, withdrawal, outbox);
            }
            Call::UnsubscribeObjectClassAttributesWithRegions { class, ref pairs } => {
                let whole = self.all_attributes_with(class, self.paired_extents(pairs)?)?;
                let subscribed = &self.subscription(class)?.regions;
                ensure!(
                    whole.regions.iter().all(|extent| subscribed.contains_key(extent)),
                    ObjectClassNotSubscribed,
                    "{} is not subscribed with that region",
                    self.fdd.class_name(class)
                );
                Call::UnsubscribeObjectClassAttributesWithRegions { class, pairs: vec![whole].into() }
            }
            Call::SubscribeInteractionClassWithRegions { class, ref regions, active } => {
                Call::SubscribeInteractionClassWithRegions {
                    class,
                    regions: self.extents(regions.iter())?.into(),
                    active,
                }
            }
            Call::UnsubscribeInteractionClassWithRegions { class, ref regions } => {
                let extents = self.extents(regions.iter())?;
                let subscribed = &self.interaction_subscription(class)?.regions;
                ensure!(
                    extents.iter().all(|extent| subscribed.contains_key(extent)),
                    InteractionClassNotSubscribed,
                    "{} is not subscribed with that region",
                    self.fdd.interaction_name(class)
                );
                Call::UnsubscribeInteractionClassWithRegions { class, regions: extents.into() }
            }
            Call::RequestAttributeValueUpdateWithRegions { class, ref pairs, ref tag } => {
                let pairs = self.pairs_by_extent(pairs)?.into();
                Call::RequestAttributeValueUpdateWithRegions { class, pairs, tag: tag.clone() }
            }
            _ => return Err(error!(RtiInternalError, "HLA 1.3 has no service {}", call.name())),
        };
        self.prepare_request(by_extent, outbox)
    }

    pub(super) fn space_region(&self, token: RegionHandle) -> Result<&SpaceRegion> {
        let region = self.hla13.regions.get(&token);
        region.ok_or_else(|| error!(InvalidRegion, "the region is not this federate's, or has been deleted"))
    }

    pub(super) fn pairs_by_extent(&self, pairs: &[AttributeRegions]) -> Result<Vec<AttributeRegions>> {
        let by_extent = |pair: &AttributeRegions| {
            Ok(AttributeRegions {
                attributes: pair.attributes.clone(),
                regions: self.extents(&pair.regions)?,
            })
        };
        pairs.iter().map(by_extent).collect()
    }

    fn paired_extents(&self, pairs: &[AttributeRegions]) -> Result<Vec<RegionHandle>> {
        self.extents(pairs.iter().flat_map(|pair| &pair.regions))
    }

    fn extents<'a>(&self, tokens: impl IntoIterator<Item = &'a RegionHandle>) -> Result<Vec<RegionHandle>> {
        let mut extents = Vec::new();
        for &token in tokens {
            extents.extend(&self.space_region(token)?.extents);
        }
        Ok(extents)
    }

    fn create_space_region(&mut self, space: SpaceHandle, count: u64, outbox: &mut Outbox) -> Result<Step> {
        let dimensions = self.space_dimensions(space)?;
        ensure!(
            (1..=MOST_EXTENTS).contains(&count),
            InvalidRangeBound,
            "a region has 1 to {MOST_EXTENTS} extents, not {count}"
        );
        let token = RegionHandle(self.last_region + 1);
        ensure!(token.0 <= LAST_TOKEN, RtiInternalError, "the federate has used up its region tokens");
        let extents = (0..count).map(|_| self.create_region(&dimensions)).collect::<Result<Vec<_>>>()?;
        let ranges = vec![WHOLE; extents.len() * dimensions.len()];
        self.hla13.regions.insert(token, SpaceRegion { dimensions, extents, ranges: ranges.clone() });
        if let Step::Request(commit) = self.modify_region(token, &ranges)? {
            outbox.notice(&Uplink::Unanswered(*commit));
        }
        Step::done(token)
    }

    fn modify_region(&mut self, token: RegionHandle, ranges: &[RangeBounds]) -> Result<Step> {
        let SpaceRegion { dimensions, extents, ranges: old } = self.space_region(token)?.clone();
        let (given, needed) = (ranges.len(), old.len());
        ensure!(given == needed, InvalidRangeBound, "the region has {needed} ranges, not {given}");
        let admit = |(&dimension, &range)| Ok((dimension, self.admit_range(dimension, range)?));
        let admitted = dimensions.iter().cycle().zip(ranges).map(admit).collect::<Result<Vec<_>>>()?;
        for (&extent, ranges) in extents.iter().zip(admitted.chunks(dimensions.len())) {
            ranges
                .iter()
                .try_for_each(|&(dimension, range)| self.set_range_bounds(extent, dimension, range))?;
        }
        self.hla13.regions[&token].ranges = ranges.to_vec();
        self.commit(&extents)
    }

    /// Equal bounds are a point, and a range ends with its dimension at the latest.
    fn admit_range(&self, dimension: DimensionHandle, range: RangeBounds) -> Result<RangeBounds> {
        let (defined, RangeBounds { lower, upper }) = (self.fdd.defined_dimension(dimension)?, range);
        let (name, limit) = (&defined.name, defined.limit());
        ensure!(
            lower <= upper,
            InvalidRangeBound,
            "the range of {name} begins at {lower}, after its end, {upper}"
        );
        ensure!(
            lower <= limit,
            InvalidRangeBound,
            "the range of {name} begins at {lower}, and the dimension ends at {limit}"
        );
        let lower = lower.min(limit.saturating_sub(1));
        let admitted = RangeBounds { lower, upper: upper.min(limit).max(lower + 1) };
        self.fdd.check_range(dimension, admitted).map(|()| admitted)
    }

    /// The extents of a region are used together, so only the first can fail.
    fn delete_space_region(&mut self, token: RegionHandle, outbox: &mut Outbox) -> Result<Step> {
        for region in self.extents([&token])? {
            self.send_ahead(Call::DeleteRegion { region }, outbox)?;
        }
        self.hla13.regions.swap_remove(&token);
        Ok(Step::Request(Request::CatchUp.into()))
    }

    /// An attribute has one update region, and a region has the attributes that it was given last.
    fn displaced_associations(
        &self,
        object: ObjectInstanceHandle,
        pairs: &[AttributeRegions],
    ) -> Result<Option<Call<'static>>> {
        let known = self.known(object)?;
        let mut displaced = Vec::new();
        for pair in pairs {
            let (given, extents) =
                (self.fdd.defined_slots(known.class, &pair.attributes)?, Set::from_iter(&pair.regions));
            for (extent, slots) in known.carriage.iter().flat_map(|carriage| carriage.regions.iter()) {
                let slots = if extents.contains(&extent) { slots - &given } else { slots & &given };
                let attributes = self.fdd.attributes_of(known.class, &slots);
                displaced.push(AttributeRegions { attributes, regions: vec![*extent] });
            }
        }
        displaced.retain(|pair| !pair.attributes.is_empty());
        Ok((!displaced.is_empty())
            .then(|| Call::UnassociateRegionsForUpdates { object, pairs: displaced.into() }))
    }

    /// A subscription replaces the one with the same class and region.
    fn displaced_subscriptions(
        &self,
        class: ObjectClassHandle,
        pairs: &[AttributeRegions],
    ) -> Result<Option<Call<'static>>> {
        let subscription = self.declarations.subscribed.get(&class);
        let mut displaced = Vec::new();
        for AttributeRegions { attributes, regions } in pairs {
            let given = self.fdd.defined_slots(class, attributes)?;
            for extent in regions {
                let Some(old) = subscription.and_then(|it| it.regions.get(extent)) else { continue };
                let attributes = self.fdd.attributes_of(class, &(&old.slots - &given));
                displaced.push(AttributeRegions { attributes, regions: vec![*extent] });
            }
        }
        displaced.retain(|pair| !pair.attributes.is_empty());
        Ok((!displaced.is_empty())
            .then(|| Call::UnsubscribeObjectClassAttributesWithRegions { class, pairs: displaced.into() }))
    }
}
