//! Subscriptions with no publisher, and publications with no subscriber.

use std::collections::BTreeMap;

use super::{is_management, with_verb, without_privilege};
use crate::federation::Federation;
use crate::model::{Fdd, Slots};
use crate::protocol::declarations::{Declarations, FIRST_SLOT};
use crate::protocol::inspection::{Finding, FindingKind, enumeration, short};
use crate::protocol::*;

/// What can be published. An interaction class has one slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Object(ObjectClassHandle),
    Interaction(InteractionClassHandle),
    Directed(ObjectClassHandle, InteractionClassHandle),
}

impl Topic {
    fn name(self, fdd: &Fdd) -> String {
        match self {
            Self::Object(class) => short(fdd.class_name(class)).to_owned(),
            Self::Interaction(class) => format!("the interaction {}", short(fdd.interaction_name(class))),
            Self::Directed(target, class) => {
                format!(
                    "{} directed at {}",
                    Self::Interaction(class).name(fdd),
                    short(fdd.class_name(target))
                )
            }
        }
    }

    fn is_management(self, fdd: &Fdd) -> bool {
        is_management(match self {
            Self::Object(class) => fdd.class_name(class),
            Self::Interaction(class) | Self::Directed(_, class) => fdd.interaction_name(class),
        })
    }

    /// Itself, then the topics at which it can be received, nearest first.
    fn lineage(self, fdd: &Fdd) -> Vec<Self> {
        match self {
            Self::Object(class) => fdd.object_lineage(class).map(Self::Object).collect(),
            Self::Interaction(class) => fdd.interaction_lineage(class).map(Self::Interaction).collect(),
            // The target may be known at a class above the publisher's or below it.
            Self::Directed(target, class) => {
                let is_related = |&other: &ObjectClassHandle| {
                    fdd.object_lineage(target).any(|it| it == other)
                        || fdd.object_lineage(other).any(|it| it == target)
                };
                let targets = Vec::from_iter(fdd.object_classes().map(|(it, _)| it).filter(is_related));
                fdd.interaction_lineage(class)
                    .flat_map(|class| targets.iter().map(move |&it| Self::Directed(it, class)))
                    .collect()
            }
        }
    }
}

type Topics = BTreeMap<Topic, Slots>;

fn publications(declared: &Declarations) -> Topics {
    let objects =
        declared.published.iter().map(|(&class, it)| (Topic::Object(class), without_privilege(&it.slots)));
    with_interactions(objects, declared.published_interactions.iter(), declared.published_directed.iter())
}

fn subscriptions(declared: &Declarations) -> Topics {
    let objects = declared
        .subscribed
        .iter()
        .map(|(&class, it)| (Topic::Object(class), without_privilege(&it.all.slots)));
    with_interactions(objects, declared.subscribed_interactions.keys(), declared.subscribed_directed.keys())
}

fn with_interactions<'a>(
    objects: impl Iterator<Item = (Topic, Slots)>,
    interactions: impl Iterator<Item = &'a InteractionClassHandle>,
    directed: impl Iterator<Item = &'a (ObjectClassHandle, InteractionClassHandle)>,
) -> Topics {
    let directed = directed.map(|&(target, class)| Topic::Directed(target, class));
    let whole = interactions.map(|&class| Topic::Interaction(class)).chain(directed);
    objects.chain(whole.map(|topic| (topic, Slots::one(FIRST_SLOT)))).collect()
}

/// The slots that one federate has, and those that several have. That tells what the others have,
/// whoever asks, without comparing every pair.
#[derive(Default)]
struct Coverage {
    any: Slots,
    several: Slots,
    federates: usize,
}

impl Coverage {
    fn add(&mut self, slots: &Slots) {
        self.several |= &(&self.any & slots);
        self.any |= slots;
        self.federates += 1;
    }

    /// `None` if there is no other federate.
    fn of_others(&self, own: Option<&Slots>) -> Option<Slots> {
        match own {
            Some(own) => (self.federates > 1).then(|| &self.several | &(&self.any - own)),
            None => (self.federates > 0).then(|| self.any.clone()),
        }
    }
}

/// The federates that lack the same counterpart, by topic and by the attributes if only some are lacking.
type Gaps = BTreeMap<(Topic, Vec<String>), Vec<String>>;

impl Federation {
    pub(super) fn add_mismatches(&self, findings: &mut Vec<Finding>) {
        let fdd = &*self.fdd;
        let declared = self
            .members
            .values()
            .map(|it| (&it.name, publications(&it.declarations), subscriptions(&it.declarations)));
        let declared = Vec::from_iter(declared);
        let mut offered = BTreeMap::<Topic, (Coverage, Vec<String>)>::new();
        for (name, published, _) in &declared {
            for (&topic, slots) in published {
                let (coverage, publishers) = offered.entry(topic).or_default();
                coverage.add(slots);
                publishers.push(name.to_string());
            }
        }

        // For each federate, what reaches each of its subscriptions, and what it takes of each topic.
        let mut reaching = vec![Topics::new(); declared.len()];
        let mut taken = vec![Topics::new(); declared.len()];
        let mut wanted = BTreeMap::<Topic, Coverage>::new();
        for (&topic, (coverage, _)) in &offered {
            let lineage = topic.lineage(fdd);
            for (index, (_, published, subscribed)) in declared.iter().enumerate() {
                let Some((&at, slots)) = lineage.iter().find_map(|it| subscribed.get_key_value(it)) else {
                    continue;
                };
                wanted.entry(topic).or_default().add(slots);
                taken[index].insert(topic, slots.clone());
                if let Some(others) = coverage.of_others(published.get(&topic)) {
                    *reaching[index].entry(at).or_default() |= &others;
                }
            }
        }

        let (mut unpublished, mut unsubscribed) = (Gaps::new(), Gaps::new());
        for (index, (name, published, subscribed)) in declared.iter().enumerate() {
            for (&topic, slots) in subscribed {
                self.note_gap(&mut unpublished, name, (topic, slots), reaching[index].get(&topic));
            }
            for (&topic, slots) in published {
                let others = wanted.get(&topic).and_then(|it| it.of_others(taken[index].get(&topic)));
                self.note_gap(&mut unsubscribed, name, (topic, slots), others.as_ref());
            }
        }
        let describe = |topic: Topic, attributes: &[String]| match attributes {
            [] => topic.name(fdd),
            _ => format!("{} of {}", enumeration(attributes), topic.name(fdd)),
        };
        for ((topic, attributes), names) in unpublished {
            let (subscribers, what) =
                (with_verb(&names, "subscribes", "subscribe"), describe(topic, &attributes));
            let mut text = format!("{subscribers} to {what}, which no other federate publishes");
            let above = topic
                .lineage(fdd)
                .into_iter()
                .filter(|it| *it != topic)
                .find_map(|it| offered.get_key_value(&it));
            if let Some((above, (_, publishers))) = above.filter(|_| attributes.is_empty()) {
                text += &format!(
                    "; {} only the superclass, {}",
                    with_verb(publishers, "publishes", "publish"),
                    above.name(fdd)
                );
            }
            findings.push(Finding::new(FindingKind::NoPublisher, Vec::new(), names, text));
        }
        for ((topic, attributes), names) in unsubscribed {
            let (publishers, what) =
                (with_verb(&names, "publishes", "publish"), describe(topic, &attributes));
            let text = format!("{publishers} {what}, to which no other federate subscribes");
            findings.push(Finding::new(FindingKind::NoSubscriber, Vec::new(), names, text));
        }
        for (topic, (_, publishers)) in offered.into_iter().filter(|(topic, _)| wanted.contains_key(topic)) {
            let takers = declared.iter().zip(&taken).filter(|(_, taken)| taken.contains_key(&topic));
            let takers = Vec::from_iter(takers.map(|((name, ..), _)| name.to_string()));
            if matches!(topic, Topic::Object(class) if !self.has_instances(class)) && takers != publishers {
                let names = with_verb(&publishers, "publishes", "publish");
                let text = format!("{names} {}, but no instance of it is registered", topic.name(fdd));
                findings.push(Finding::new(FindingKind::NoInstance, publishers, takers, text));
            }
        }
    }

    fn note_gap(&self, gaps: &mut Gaps, name: &str, (topic, slots): (Topic, &Slots), met: Option<&Slots>) {
        let attributes = match (topic, met) {
            _ if topic.is_management(&self.fdd) => return,
            (_, None) => Vec::new(),
            (Topic::Object(class), Some(met)) if !slots.is_subset(met) => {
                self.names_of_slots(class, &(slots - met))
            }
            _ => return,
        };
        gaps.entry((topic, attributes)).or_default().push(name.to_owned());
    }

    fn has_instances(&self, class: ObjectClassHandle) -> bool {
        let children = self.fdd.object_class(class).into_iter().flat_map(|class| &class.children);
        self.objects.count_at(class) > 0 || children.into_iter().any(|&child| self.has_instances(child))
    }
}
