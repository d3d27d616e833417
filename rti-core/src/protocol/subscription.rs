//! One federate's subscription to one class.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Map, RegionHandle};
use crate::model::Slots;

/// Subscribed attributes, and those of them that are subscribed actively.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Interest {
    pub slots: Slots,
    pub active: Slots,
}

impl Interest {
    pub fn slots(&self, only_active: bool) -> &Slots {
        if only_active { &self.active } else { &self.slots }
    }

    fn add(&mut self, slots: &Slots, active: bool) {
        self.slots |= slots;
        if active { self.active |= slots } else { self.active -= slots }
    }

    fn remove(&mut self, slots: &Slots) {
        self.slots -= slots;
        self.active -= slots;
    }
}

/// A subscription to an interaction class is one to slot 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Subscription {
    /// With any region or with none.
    pub all: Interest,
    /// With the default region.
    pub default: Interest,
    pub regions: Map<RegionHandle, Interest>,
    /// The update rate of each slot that has other than the default.
    pub rates: BTreeMap<u32, String>,
}

impl Subscription {
    pub fn add(&mut self, region: Option<RegionHandle>, slots: &Slots, active: bool, rate: Option<&str>) {
        if slots.is_empty() {
            return;
        }
        match region {
            Some(region) => self.regions.entry(region).or_default().add(slots, active),
            None => self.default.add(slots, active),
        }
        for slot in slots.iter() {
            match rate {
                Some(rate) => self.rates.insert(slot, rate.to_owned()),
                None => self.rates.remove(&slot),
            };
        }
        let was_active = slots & &self.all.active;
        self.all.add(slots, active);
        if !active {
            self.all.active |= &self.held(&was_active, true, |_| true);
        }
    }

    pub fn remove(&mut self, region: Option<RegionHandle>, slots: &Slots) {
        match region {
            None => self.default.remove(slots),
            Some(region) => {
                let Some(interest) = self.regions.get_mut(&region) else { return };
                interest.remove(slots);
                if interest.slots.is_empty() {
                    self.regions.swap_remove(&region);
                }
            }
        }
        let held = self.held(&(slots & &self.all.slots), false, |_| true);
        let active = self.held(&(slots & &self.all.active), true, |_| true);
        self.all.remove(slots);
        self.all.slots |= &held;
        self.all.active |= &active;
        self.rates.retain(|&slot, _| self.all.slots.contains(slot));
    }

    /// Those of `slots` that the default region or one that `counts` has. The first usually settles it.
    pub fn held(&self, slots: &Slots, only_active: bool, counts: impl Fn(RegionHandle) -> bool) -> Slots {
        let mut missing = slots - self.default.slots(only_active);
        for (&region, interest) in &self.regions {
            if missing.is_empty() {
                break;
            }
            if counts(region) {
                missing -= interest.slots(only_active);
            }
        }
        slots - &missing
    }
}
