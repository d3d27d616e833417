//! Subscriptions that miss data only because regions do not overlap.

use super::without_privilege;
use crate::federation::objects::Object;
use crate::federation::{Federation, Member};
use crate::protocol::inspection::{Finding, FindingKind, enumeration, short};
use crate::protocol::regions::Ranges;
use crate::protocol::subscription::Subscription;
use crate::protocol::*;

/// The federation waits while these are looked at, so all subscriptions share this many instances or regions.
const BUDGET: usize = 50_000;
/// A sentence gives the ranges of this many regions.
const DESCRIBED: usize = 2;

impl Federation {
    pub(super) fn add_region_findings(&self, findings: &mut Vec<Finding>) {
        let is_regional = |subscription: &Subscription| !subscription.regions.is_empty();
        let subscriptions = self.members.values().flat_map(|member| {
            member
                .declarations
                .subscribed
                .values()
                .chain(member.declarations.subscribed_interactions.values())
        });
        let share = BUDGET.div_ceil(subscriptions.filter(|it| is_regional(it)).count().max(1));
        for (&federate, member) in &self.members {
            for (&class, _) in member.declarations.subscribed.iter().filter(|(_, it)| is_regional(it)) {
                findings.extend(self.missed_instances(federate, class, share));
            }
            for (&class, subscription) in &member.declarations.subscribed_interactions {
                if is_regional(subscription) && subscription.default.slots.is_empty() {
                    findings.extend(self.missed_interactions(member, class, share));
                }
            }
        }
    }

    fn missed_instances(
        &self,
        subscriber: FederateHandle,
        class: ObjectClassHandle,
        share: usize,
    ) -> Option<Finding> {
        let member = &self.members[&subscriber];
        let subscription = &member.declarations.subscribed[&class];
        let wanted = without_privilege(&subscription.all.slots);
        let is_at_class = |object: &Object| match object.known_by(subscriber) {
            Some(known) => known.class == class,
            None => member.declarations.discovery_class(&self.fdd, object.class) == Some(class),
        };
        let subclasses =
            self.fdd.object_classes().filter(|&(it, _)| self.fdd.object_lineage(it).any(|it| it == class));
        let mut instances = subclasses.flat_map(|(class, _)| self.objects.instances_at(class));
        let (mut seen, mut missed, mut example) = (0, 0, None);
        for handle in instances.by_ref().take(share) {
            let object = &self.objects.all[&handle];
            let mut owners = object
                .owners()
                .filter(|it| it.federate != subscriber && it.owned.intersects(&wanted))
                .peekable();
            if object.is_doomed() || owners.peek().is_none() || !is_at_class(object) {
                continue;
            }
            seen += 1;
            let lacking =
                object.known_by(subscriber).map_or_else(|| wanted.clone(), |known| &wanted - &known.scope);
            if let Some(found) =
                owners.find_map(|owner| Some((handle, owner, (&lacking & &owner.owned).iter().next()?)))
            {
                missed += 1;
                example.get_or_insert(found);
            }
        }
        let (handle, owner, slot) = example?;
        let (name, publisher) = (member.name.to_string(), self.name_of(owner.federate));
        let class_name = short(self.fdd.class_name(class));
        let extent = match instances.next() {
            Some(_) => format!("{missed} of the first {seen} instances"),
            None if seen == 1 => "the one instance".to_owned(),
            None => format!("{missed} of the {seen} instances"),
        };
        let subscribed =
            subscription.regions.iter().filter(|(_, it)| it.slots.contains(slot)).map(|(&it, _)| it);
        let text = format!(
            "{name} misses {extent} of {class_name}, since regions do not overlap: {publisher} updates {} in {}, and {name} subscribes in {}",
            self.objects.all[&handle].name(handle),
            self.describe_regions(owner.carriage.iter().flat_map(|carriage| carriage.regions_of(slot))),
            self.describe_regions(subscribed),
        );
        Some(Finding::new(FindingKind::Regions, vec![publisher], vec![name], text))
    }

    /// The executive keeps nothing of an interaction's regions, so this goes by all that a publisher could use.
    fn missed_interactions(
        &self,
        member: &Member,
        class: InteractionClassHandle,
        share: usize,
    ) -> Option<Finding> {
        let (name, class_name) = (member.name.to_string(), short(self.fdd.interaction_name(class)));
        self.members.values().filter(|it| it.name != member.name).find_map(|publisher| {
            let declarations = &publisher.declarations;
            let is_received = |sent: &&_| member.declarations.received_class(&self.fdd, **sent) == Some(class);
            let &sent = declarations.published_interactions.iter().find(is_received)?;
            let (available, regions) = (&self.fdd.interaction_class(sent)?.dimensions, &declarations.regions.specifications);
            let fits = |ranges: &Ranges| !ranges.is_empty() && ranges.iter().all(|(it, _)| available.contains(it));
            let usable = || regions.iter().filter(|(_, region)| fits(&region.ranges));
            let reaches = || usable().any(|(_, region)| self.interaction_reaches(sent, Some(&region.ranges), member));
            if regions.len() > share || usable().next().is_none() || reaches() {
                return None;
            }
            let text = format!(
                "{name} misses {class_name} if {0} sends it with regions, since those do not overlap: {0} has {1}, and {name} subscribes in {2}",
                publisher.name,
                self.describe_regions(usable().map(|(&region, _)| region)),
                self.describe_regions(member.declarations.subscribed_interactions[&class].regions.keys().copied()),
            );
            Some(Finding::new(FindingKind::Regions, vec![publisher.name.to_string()], vec![name.clone()], text))
        })
    }

    fn describe_regions(&self, mut regions: impl Iterator<Item = RegionHandle>) -> String {
        let range = |(dimension, bounds): &(DimensionHandle, RangeBounds)| {
            format!(
                "{} [{}, {})",
                self.fdd.dimension(*dimension).map_or("", |it| &it.name),
                bounds.lower,
                bounds.upper
            )
        };
        let describe = |region| match self.ranges(region).filter(|ranges| !ranges.is_empty()) {
            Some(ranges) => Vec::from_iter(ranges.iter().map(range)).join(" by "),
            None => "a region with no dimension".to_owned(),
        };
        let mut parts = Vec::from_iter(regions.by_ref().take(DESCRIBED).map(describe));
        parts.extend(Some(regions.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
        if parts.is_empty() { "the default region".to_owned() } else { enumeration(&parts) }
    }
}
