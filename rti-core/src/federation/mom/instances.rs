//! The MOM's object instances: their registration and end, and when they are updated (11.2).

use std::time::Duration;

use super::encoding::Bytes;
use super::{Subject, attributes, rti_header};
use crate::federation::objects::Object;
use crate::federation::{Checkpoint, Federation, Out};
use crate::model::Slots;
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::message::Kind;
use crate::protocol::mom::{Census, Directive, STATE_UPDATE};
use crate::protocol::regions::{Ranges, Region};
use crate::protocol::*;

const FEDERATE: &str = "HLAmanager.HLAfederate";
const FEDERATION: &str = "HLAmanager.HLAfederation";

impl Federation {
    /// Registers a new member's object, and before the first one the federation's.
    pub(in crate::federation) fn manage(
        &mut self,
        federate: FederateHandle,
        modules: &[Module],
        out: &mut Out,
    ) {
        let managed = &mut self.members[&federate].mom;
        managed.link.stopwatch.start(out.host.now());
        for module in modules {
            let index = self.model.index_of(module);
            let is_new = |index: &usize| managed.modules.iter().all(|(_, other)| other != index);
            let entry = index.filter(is_new).map(|index| (module.designator.clone(), index));
            managed.modules.extend(entry);
        }
        if self.mom.object.0 == 0 {
            self.mom.object = self.register_for_rti(FEDERATION, out);
        }
        self.members[&federate].mom.object = self.register_for_rti(FEDERATE, out);
        self.members[&federate].mom.shown = self.federate_conditions(federate);
        self.claim_predefined(out);
        // With auto-provide, the discovery has brought the values already.
        if !self.switches.auto_provide {
            let object = self.members[&federate].mom.object;
            self.update(object, out, |name, _| self.federate_value(federate, name));
        }
        self.observe(out);
    }

    /// It owns nothing yet, so nobody discovers it.
    fn register_for_rti(&mut self, class: &str, out: &mut Out) -> ObjectInstanceHandle {
        let Some((class, handle)) = self.fdd.object_class_named(class).zip(self.objects.take_handle().ok())
        else {
            return ObjectInstanceHandle(0);
        };
        self.add_object(FederateHandle::RTI, handle, class, None, Default::default(), out);
        handle
    }

    /// Takes what the MIM predefines, which grows when another edition's MIM is merged in.
    pub(in crate::federation) fn claim_predefined(&mut self, out: &mut Out) {
        let is_subscribed = |&class: &InteractionClassHandle| self.predefined_interaction(class).is_some();
        let manager = self.fdd.interaction_class_named("HLAmanager");
        let (mut subscribed, mut classes) = (Slots::EMPTY, Vec::from_iter(manager));
        while let Some(class) = classes.pop() {
            Some(class).filter(is_subscribed).inspect(|class| subscribed.insert(class.0));
            classes.extend(self.fdd.interaction_class(class).into_iter().flat_map(|class| &class.children));
        }
        self.mom.subscribed = subscribed;

        self.claim(self.mom.object, &self.predefined_slots(FEDERATION), None, out);
        let slots = self.predefined_slots(FEDERATE);
        for federate in Vec::from_iter(self.members.keys().copied()) {
            self.claim(self.members[&federate].mom.object, &slots, Some(federate), out);
        }
    }

    fn predefined_slots(&self, name: &str) -> Slots {
        let slot = |attribute: &str| {
            let class = self.fdd.object_class_named(name)?;
            self.fdd.slot(class, self.fdd.attribute_named(class, attribute)?)
        };
        let predefined = self.model.standard_fdds().flat_map(|mim| {
            let class = mim.object_class_named(name);
            mim.attributes().filter(move |(_, it)| Some(it.class) == class).map(|(_, it)| it.name.as_str())
        });
        predefined.filter_map(slot).chain([FIRST_SLOT]).collect()
    }

    fn claim(
        &mut self,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        federate: Option<FederateHandle>,
        out: &mut Out,
    ) {
        let Some(object) = self.objects.all.get(&handle) else { return };
        let (class, new) = (object.class, object.unowned(slots));
        if new.is_empty() {
            return;
        }
        let region = federate.and_then(|federate| self.region_of(Subject::Federate(federate)));
        let Some(known) = self.objects.all[&handle].known_by_mut(FederateHandle::RTI) else { return };
        known.owned |= &new;
        if let Some(ConveyedRegion { handle: region, ranges }) = region {
            let has_dimensions = |&slot: &u32| {
                let attribute = self.fdd.object_class(class).and_then(|class| class.attribute_at(slot));
                attribute.is_some_and(|it| !self.fdd.attribute_dimensions(class, it).is_empty())
            };
            let associated = known.owned.iter().filter(has_dimensions).collect();
            known.carriage.get_or_insert_default().regions.set(region, associated);
            // Kept with the federate's own regions, it is indexed, saved and dropped along with them.
            let specifications = &mut self.members[&region.federate()].declarations.regions.specifications;
            specifications.entry(region).or_insert_with(|| {
                let ranges = Ranges::from_vec(ranges);
                self.regions.insert(region, &ranges);
                Region { ranges, objects: Set::from_iter([handle]) }
            });
        }
        self.refresh(handle, None, out);
    }

    /// Deletes the object of a federate that has just left, before anything else looks for its region.
    pub(in crate::federation) fn dismiss(&mut self, managed: &super::Managed, out: &mut Out) {
        self.delete_for(FederateHandle::RTI, managed.object, out);
        let mut objects = self.members.values().map(|member| &member.mom.object).chain([&self.mom.object]);
        let is_known = |it: &Object| it.known.iter().any(|known| self.members.contains_key(&known.federate));
        self.mom.is_watched &= objects.any(|it| self.objects.all.get(it).is_some_and(is_known));
    }

    /// A federate has discovered a MOM object, so changes count from here.
    pub(in crate::federation) fn watch(&mut self) {
        if !std::mem::replace(&mut self.mom.is_watched, true) {
            self.mom.shown = self.federation_conditions();
            for federate in Vec::from_iter(self.members.keys().copied()) {
                self.members[&federate].mom.shown = self.federate_conditions(federate);
            }
        }
    }

    /// Updates the conditional attributes that have changed.
    #[inline]
    pub(in crate::federation) fn observe(&mut self, out: &mut Out) {
        if self.mom.is_watched {
            self.observe_all(out);
        }
    }

    /// The same, where only one federate's can have.
    #[inline]
    pub(in crate::federation) fn observe_federate(&mut self, federate: FederateHandle, out: &mut Out) {
        if self.mom.is_watched {
            self.update_conditions(federate, out);
        }
    }

    fn observe_all(&mut self, out: &mut Out) {
        let conditions = self.federation_conditions();
        if conditions != self.mom.shown {
            let changed = conditions.changes_since(&self.mom.shown);
            self.mom.shown = conditions;
            self.update(self.mom.object, out, |name, edition| {
                changed.contains(&name).then(|| self.federation_value(name, edition))?
            });
        }
        for index in 0..self.members.len() {
            if let Some((&federate, _)) = self.members.get_index(index) {
                self.update_conditions(federate, out);
            }
        }
    }

    fn update_conditions(&mut self, federate: FederateHandle, out: &mut Out) {
        let conditions = self.federate_conditions(federate);
        let managed = &mut self.members[&federate].mom;
        if conditions == managed.shown {
            return;
        }
        let old = std::mem::replace(&mut managed.shown, conditions);
        if old.is_advancing() != conditions.is_advancing() {
            managed.link.stopwatch.lap(old.is_advancing(), out.host.now());
        }
        let (object, changed) = (managed.object, |name: &str| conditions.get(name) != old.get(name));
        self.update(object, out, |name, _| changed(name).then(|| self.federate_value(federate, name))?);
    }

    /// Answers a request for some attributes of a MOM object (11.2.1).
    pub(in crate::federation) fn provide(
        &mut self,
        object: ObjectInstanceHandle,
        slots: &Slots,
        out: &mut Out,
    ) {
        let (fdd, class) = (self.fdd.clone(), self.objects.all[&object].class);
        let attributes = fdd.attributes_of(class, slots);
        let wanted: Vec<&str> = attributes.iter().filter_map(|&it| Some(&*fdd.attribute(it)?.name)).collect();
        if object == self.mom.object {
            return self.update(object, out, |name, edition| {
                wanted.contains(&name).then(|| self.federation_value(name, edition))?
            });
        }
        let Some((&federate, member)) = self.members.iter_mut().find(|(_, it)| it.mom.object == object)
        else {
            return;
        };
        let link = &mut member.mom.link;
        link.stopwatch.lap(member.temporal.advance.is_some(), out.host.now());
        let spent = link.stopwatch.take(&wanted);
        if wanted.iter().any(|name| attributes::is_counted(name)) {
            // One question at a time, so that nothing piles up for a federate that is paused.
            let is_first = link.asked.is_empty();
            link.asked |= slots;
            if is_first {
                member.direct(out, Directive::Count(None));
            }
        }
        self.update(object, out, |name, _| {
            let value =
                || self.federate_value(federate, name).or_else(|| self.periodic_value(federate, name, spent));
            wanted.contains(&name).then(value)?
        });
    }

    pub(super) fn update_counts(&mut self, federate: FederateHandle, census: &Census, out: &mut Out) {
        let member = &mut self.members[&federate];
        let (asked, queued) = (std::mem::take(&mut member.mom.link.asked), member.queue.len());
        let object = member.mom.object;
        self.update_some(object, &asked, out, |name, _| attributes::count(name, census, queued));
    }

    pub(super) fn set_period(&mut self, federate: FederateHandle, period: Duration) {
        let managed = &mut self.members[&federate].mom;
        (managed.period, managed.link.due) = (period, None);
        (self.mom.is_timed, self.mom.due) = (true, Duration::ZERO);
    }

    /// Sends the periodic updates that are due. Returns when the next one is.
    pub(in crate::federation) fn update_periodically(&mut self, out: &mut Out) -> Option<Duration> {
        let now = out.host.now();
        if now < self.mom.due {
            return Some(self.mom.due);
        }
        let mut next = None;
        for federate in Vec::from_iter(self.members.keys().copied()) {
            let managed = &mut self.members[&federate].mom;
            if managed.period.is_zero() {
                continue;
            }
            let due = managed.link.due.get_or_insert(now + managed.period);
            let is_due = *due <= now;
            if is_due {
                *due = Some(*due + managed.period).filter(|&due| due > now).unwrap_or(now + managed.period);
            }
            next = next.into_iter().chain([*due]).min();
            let handle = managed.object;
            if let Some(object) = self.objects.all.get(&handle).filter(|_| is_due)
                && self.refuse_during_save().and(self.refuse_during_restore()).is_ok()
            {
                let wanted = object.known.iter().fold(Slots::EMPTY, |all, known| &all | &known.scope);
                let attributes = self.fdd.attributes_of(object.class, &wanted).into_iter();
                let periodic = attributes.filter_map(|it| self.fdd.attribute(it));
                let slots =
                    periodic.filter(|it| attributes::is_periodic(&it.name)).map(|it| it.slot).collect();
                self.provide(handle, &slots, out);
            }
        }
        (self.mom.is_timed, self.mom.due) = (next.is_some(), next.unwrap_or_default());
        next
    }

    /// Updates the attributes for which `value` gives one.
    pub(super) fn update(
        &self,
        object: ObjectInstanceHandle,
        out: &mut Out,
        value: impl Fn(&str, Edition) -> Option<Bytes>,
    ) {
        if let Some(instance) = self.objects.all.get(&object) {
            self.update_some(object, instance.owned_by(FederateHandle::RTI), out, value);
        }
    }

    fn update_some(
        &self,
        handle: ObjectInstanceHandle,
        slots: &Slots,
        out: &mut Out,
        value: impl Fn(&str, Edition) -> Option<Bytes>,
    ) {
        let Some(object) = self.objects.all.get(&handle) else { return };
        let Some(rti) = object.known_by(FederateHandle::RTI) else { return };
        for known in object.known.iter().filter(|known| known.scope.intersects(slots)) {
            let Some(member) = self.members.get(&known.federate) else { continue };
            let (mut values, mut state) = (Vec::new(), Vec::new());
            for attribute in self.fdd.attributes_of(object.class, &(&(slots & &known.scope) & &rti.owned)) {
                let name = self.fdd.attribute(attribute).map_or("", |attribute| &attribute.name);
                let is_apart = name == attributes::STATE && self.is_at_checkpoint();
                let passel = if is_apart { &mut state } else { &mut values };
                let mut value = value(name, member.edition);
                if member.edition == Edition::Hla13 {
                    value = value.and_then(|value| self.attribute_as_text(object.class, name, &value));
                }
                passel.extend(value.map(|value| (attribute.0, value)));
            }
            for (passel, mark) in [(values, InteractionClassHandle(0)), (state, STATE_UPDATE)] {
                let Some(&(first, _)) = passel.first() else { continue };
                let slot = self.fdd.slot(object.class, AttributeHandle(first)).unwrap_or_default();
                let regions = Some(self.update_regions(rti, slot)).filter(|regions| !regions.is_empty());
                member.post(rti_header(Kind::Update).about(handle, mark), regions, &passel, out);
            }
        }
    }

    fn is_at_checkpoint(&self) -> bool {
        !matches!(self.checkpoint, Checkpoint::None)
    }
}
