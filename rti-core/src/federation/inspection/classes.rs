//! Who publishes and subscribes to what.

use std::collections::BTreeMap;

use super::without_privilege;
use crate::federation::Federation;
use crate::protocol::inspection::{ClassUse, Declarant};
use crate::protocol::*;

/// The classes that are in use, object classes first.
struct Uses<'a> {
    federation: &'a Federation,
    objects: BTreeMap<ObjectClassHandle, ClassUse>,
    interactions: BTreeMap<InteractionClassHandle, ClassUse>,
}

impl Uses<'_> {
    fn object(&mut self, class: ObjectClassHandle) -> &mut ClassUse {
        let Federation { fdd, objects, .. } = self.federation;
        self.objects
            .entry(class)
            .or_insert_with(|| unused(fdd.class_name(class), Some(objects.count_at(class))))
    }

    fn interaction(&mut self, class: InteractionClassHandle) -> &mut ClassUse {
        self.interactions
            .entry(class)
            .or_insert_with(|| unused(self.federation.fdd.interaction_name(class), None))
    }
}

fn unused(name: &str, instances: Option<usize>) -> ClassUse {
    let instances = instances.map(|count| count as u64);
    ClassUse { name: name.to_owned(), instances, sent: 0, publishers: Vec::new(), subscribers: Vec::new() }
}

impl Federation {
    pub(super) fn class_uses(&self) -> Vec<ClassUse> {
        let mut uses = Uses { federation: self, objects: BTreeMap::new(), interactions: BTreeMap::new() };
        for member in self.members.values() {
            let declared = &member.declarations;
            let declarant = |attributes, regions: usize, directed| Declarant {
                federate: member.name.to_string(),
                attributes,
                regions: regions as u64,
                directed,
            };
            for (&class, publication) in &declared.published {
                let attributes = self.names_of_slots(class, &without_privilege(&publication.slots));
                uses.object(class).publishers.push(declarant(attributes, 0, false));
            }
            for (&class, subscription) in &declared.subscribed {
                let attributes = self.names_of_slots(class, &subscription.all.slots);
                uses.object(class).subscribers.push(declarant(attributes, subscription.regions.len(), false));
            }
            for &class in &declared.published_interactions {
                uses.interaction(class).publishers.push(declarant(Vec::new(), 0, false));
            }
            for (&class, subscription) in &declared.subscribed_interactions {
                uses.interaction(class).subscribers.push(declarant(
                    Vec::new(),
                    subscription.regions.len(),
                    false,
                ));
            }
            for class in Set::from_iter(declared.published_directed.iter().map(|&(_, class)| class)) {
                uses.interaction(class).publishers.push(declarant(Vec::new(), 0, true));
            }
            for class in Set::from_iter(declared.subscribed_directed.keys().map(|&(_, class)| class)) {
                uses.interaction(class).subscribers.push(declarant(Vec::new(), 0, true));
            }
        }
        let add = |class: Option<&mut ClassUse>, count: u64| {
            class.into_iter().for_each(|class| class.sent = class.sent.saturating_add(count));
        };
        for pulse in self.members.values().filter_map(|member| member.vitals.pulse.as_ref()) {
            pulse
                .updates_sent
                .iter()
                .for_each(|&(class, count)| add(uses.objects.get_mut(&class.into()), count));
            for &(class, count) in &pulse.interactions_sent {
                add(uses.interactions.get_mut(&class.into()), count);
            }
        }
        uses.objects.into_values().chain(uses.interactions.into_values()).collect()
    }
}
