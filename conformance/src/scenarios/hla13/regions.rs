//! Routing spaces, and regions of several extents.

use std::ops::Range;

use super::hla13;
use crate::scenarios::saving::{restore, save};
use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    hla13!(spaces_have_dimensions, "10.12 to 10.18"),
    hla13!(extents_are_checked, "9.2 to 9.4"),
    hla13!(regions_overlap_where_any_extents_do, "9.1, 9.10 to 9.12"),
    hla13!(a_modified_region_moves_the_scope, "9.3, 9.5, 9.8"),
    hla13!(an_association_replaces_the_one_before, "9.6, 9.7"),
    hla13!(a_subscription_replaces_the_one_with_its_region, "9.8, 9.9"),
    hla13!(a_request_reaches_the_owners_within_its_region, "9.13"),
    hla13!(a_token_finds_its_region_after_a_restore, "4.18, 9.2"),
    partita!(unsubscribing_ends_subscriptions_that_all_have_regions).until(Edition::Hla13),
    partita!(a_send_checks_its_region_last).until(Edition::Hla13),
    partita!(a_later_editions_dimension_is_a_space).until(Edition::Hla13),
];

const FED: &str = "(FED (Federation Harbour) (FEDversion v1.3)
  (spaces (space Chart (dimension East) (dimension North)) (space Radio (dimension Channel)))
  (objects (class ObjectRoot (attribute privilegeToDelete reliable timestamp)
    (class Ship (attribute Position reliable receive Chart) (attribute Course reliable receive Chart)
      (attribute Flag reliable receive))))
  (interactions (class InteractionRoot reliable receive (class Horn reliable receive Chart))))";

struct Harbour {
    chart: SpaceHandle,
    ship: ObjectClassHandle,
    position: AttributeHandle,
    course: AttributeHandle,
    horn: InteractionClassHandle,
}

/// The first federate publishes all.
fn harbour(stage: &Stage) -> ([Federate; 2], Harbour) {
    stage.create([stage.file("Harbour.fed", FED)], "");
    let [a, b] = stage.federates();
    let chart = a.get_routing_space_handle("Chart");
    for federate in [&a, &b] {
        assert!(["East", "North"].map(|name| federate.get_space_dimension_handle(chart, name)).is_sorted());
    }
    let [position, course] = a.attributes("Ship", ["Position", "Course"]);
    let h = Harbour { chart, ship: a.class("Ship"), position, course, horn: a.interaction("Horn") };
    a.publish_object_class_attributes(h.ship, [position, course]);
    a.publish_interaction_class(h.horn);
    ([a, b], h)
}

/// Each extent has the same range in both dimensions.
fn squares(sides: &[Range<u64>]) -> Vec<RangeBounds> {
    sides.iter().flat_map(|side| [RangeBounds::from(side.clone()); 2]).collect()
}

impl Harbour {
    fn region<const N: usize>(&self, federate: &Federate, sides: [Range<u64>; N]) -> RegionHandle {
        let region = federate.create_space_region(self.chart, N as u64);
        federate.modify_region(region, squares(&sides));
        region
    }

    fn square(&self, federate: &Federate, side: Range<u64>) -> RegionHandle {
        self.region(federate, [side])
    }

    fn watch(&self, federate: &Federate, attributes: &[AttributeHandle], region: RegionHandle) {
        federate.subscribe_object_class_attributes_with_regions(
            self.ship,
            [pair(attributes, [region])],
            true,
            "",
        );
    }

    fn launch(&self, federate: &Federate, region: RegionHandle) -> ObjectInstanceHandle {
        federate.register_object_instance_with_regions(
            self.ship,
            [pair([self.position, self.course], [region])],
            None,
        )
    }

    /// An update of both attributes brings just these.
    #[track_caller]
    fn reflected(&self, [a, b]: [&Federate; 2], ship: ObjectInstanceHandle, expected: &[AttributeHandle]) {
        a.update(ship, [self.position, self.course]);
        let attributes = b.drain().into_iter().flat_map(|callback| match callback {
            ReflectAttributeValues { values, .. } => {
                Vec::from_iter(values.iter().map(|(attribute, _)| attribute))
            }
            _ => Vec::new(),
        });
        assert_eq!(set(attributes), set(expected.to_vec()));
    }

    fn is_heard(&self, [a, b]: [&Federate; 2], region: RegionHandle) -> bool {
        a.send_interaction_with_regions(self.horn, NO_VALUES, [region], "", None);
        !b.drain().is_empty()
    }
}

fn spaces_have_dimensions(stage: &Stage) {
    let ([a, _], h) = harbour(stage);
    let radio = a.get_routing_space_handle("RADIO");
    assert_eq!([h.chart, radio].map(|space| a.get_routing_space_name(space)), ["Chart", "Radio"]);
    let north = a.get_space_dimension_handle(h.chart, "north");
    assert_eq!(a.get_space_dimension_name(h.chart, north), "North");
    assert_eq!(a.get_attribute_routing_space_handle(h.ship, h.course), h.chart);
    assert_eq!(a.get_attribute_routing_space_handle(h.ship, a.attribute("Ship", "Flag")).0, 0);
    assert_eq!(a.get_interaction_routing_space_handle(h.horn), h.chart);

    a.fails(NameNotFound).get_routing_space_handle("North");
    a.fails(NameNotFound).get_space_dimension_handle(radio, "North");
    a.fails(InvalidDimensionHandle).get_space_dimension_name(radio, north);
    a.fails(SpaceNotDefined).get_routing_space_name(NO_DIMENSION);
    a.fails(AttributeNotDefined).get_attribute_routing_space_handle(h.ship, NO_ATTRIBUTE);
    a.fails(InteractionClassNotDefined).get_interaction_routing_space_handle(NO_INTERACTION);
}

fn extents_are_checked(stage: &Stage) {
    let ([a, _], h) = harbour(stage);
    a.fails(SpaceNotDefined).create_space_region(NO_DIMENSION, 1u64);
    for extents in [0, u64::MAX] {
        a.fails(InvalidRangeBound).create_space_region(h.chart, extents);
    }
    let region = h.region(&a, [0..10, 20..30]);
    a.fails(InvalidRangeBound).modify_region(region, squares(&[1..2, Range { start: 9, end: 8 }]));
    assert_eq!(a.get_region_ranges(region), squares(&[0..10, 20..30]));

    let channels = a.create_space_region(a.get_routing_space_handle("Radio"), 1u64);
    a.fails(InvalidRegionContext).subscribe_interaction_class_with_regions(h.horn, [channels], true);
    a.subscribe_interaction_class_with_regions(h.horn, [region], true);
    a.fails(RegionInUseForUpdateOrSubscription).delete_region(region);
    a.fails(InteractionClassNotSubscribed).unsubscribe_interaction_class_with_regions(h.horn, [channels]);
    a.unsubscribe_interaction_class_with_regions(h.horn, [region]);
    a.delete_region(region);
    a.fails(InvalidRegion).get_region_ranges(region);
}

fn regions_overlap_where_any_extents_do(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    let far = u64::MAX - 10;
    b.subscribe_interaction_class_with_regions(h.horn, [h.region(&b, [10..20, far..u64::MAX])], true);
    let sides = [0..10, 15..15, 20..20, far - 5..far, far + 5..far + 6];
    assert_eq!(sides.map(|side| h.is_heard([&a, &b], h.square(&a, side))), [false, true, false, false, true]);

    // A new region is the whole space, and two overlaps make one delivery.
    a.send_interaction_with_regions(h.horn, NO_VALUES, [a.create_space_region(h.chart, 2u64)], "", None);
    b.receives(h.horn);
    b.quiet();
}

fn a_modified_region_moves_the_scope(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    b.set_switch(Switch::AttributeScopeAdvisory, true);
    h.watch(&b, &[h.position], h.square(&b, 0..10));
    let region = h.region(&a, [20..30, 40..50]);
    let ship = h.launch(&a, region);
    b.quiet();
    a.modify_region(region, squares(&[20..30, 5..6]));
    b.discovers(ship, h.ship);
    b.told(InScope, ship, [h.position]);
    a.modify_region(region, squares(&[5..6, 40..50]));
    b.quiet();
    a.modify_region(region, squares(&[20..30, 40..50]));
    b.told(OutOfScope, ship, [h.position]);
}

fn an_association_replaces_the_one_before(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    h.watch(&b, &[h.position, h.course], h.square(&b, 0..10));
    let (near, far) = (h.square(&a, 5..6), h.square(&a, 50..60));
    let ship = h.launch(&a, near);
    a.associate_regions_for_updates(ship, [pair([h.position], [far])]);
    h.reflected([&a, &b], ship, &[h.course]);
    a.associate_regions_for_updates(ship, [pair([h.course], [far])]);
    h.reflected([&a, &b], ship, &[h.position]);
    a.delete_region(near);
    a.unassociate_regions_for_updates(ship, [pair([], [far])]);
    h.reflected([&a, &b], ship, &[h.position, h.course]);
}

fn a_subscription_replaces_the_one_with_its_region(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    let (ship, [one, other]) =
        (h.launch(&a, h.square(&a, 5..6)), [0..10, 0..20].map(|side| h.square(&b, side)));
    h.watch(&b, &[h.position], one);
    h.watch(&b, &[h.course], one);
    h.reflected([&a, &b], ship, &[h.course]);
    h.watch(&b, &[h.position], other);
    h.reflected([&a, &b], ship, &[h.position, h.course]);
    b.unsubscribe_object_class_attributes_with_regions(h.ship, [pair([], [one])]);
    b.fails(ObjectClassNotSubscribed)
        .unsubscribe_object_class_attributes_with_regions(h.ship, [pair([], [one])]);
    h.reflected([&a, &b], ship, &[h.position]);
}

fn a_request_reaches_the_owners_within_its_region(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    let [_, within] = [0..5, 25..26].map(|side| h.launch(&a, h.square(&a, side)));
    a.settle();
    b.request_attribute_value_update_with_regions(
        h.ship,
        [pair([h.course], [h.region(&b, [10..15, 20..30])])],
        "",
    );
    a.told(Provide, within, [h.course]);
    a.quiet();
}

fn a_token_finds_its_region_after_a_restore(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    let region = h.region(&b, [0..10, 20..20]);
    b.subscribe_interaction_class_with_regions(h.horn, [region], true);
    save("moored", &[&a, &b]);
    b.unsubscribe_interaction_class_with_regions(h.horn, [region]);
    b.delete_region(region);
    restore("moored", &[&a, &b]);
    assert_eq!(b.get_region_ranges(region), squares(&[0..10, 20..20]));
    assert!(h.is_heard([&a, &b], h.square(&a, 20..21)));
}

fn unsubscribing_ends_subscriptions_that_all_have_regions(stage: &Stage) {
    let ([a, b], h) = harbour(stage);
    let (near, region) = (h.square(&a, 5..6), h.square(&b, 0..10));
    b.subscribe_interaction_class_with_regions(h.horn, [region], true);
    b.listen(h.horn);
    for is_heard in [true, false] {
        b.unsubscribe_interaction_class(h.horn);
        assert_eq!(h.is_heard([&a, &b], near), is_heard);
    }
    h.watch(&b, &[h.position], region);
    b.unsubscribe_object_class(h.ship);
    b.delete_region(region);
}

fn a_send_checks_its_region_last(stage: &Stage) {
    let ([a, _], h) = harbour(stage);
    let deleted = h.square(&a, 0..10);
    a.delete_region(deleted);
    let send = |class| request().send_interaction_with_regions(class, NO_VALUES, [deleted], "", None);
    a.refuses(InteractionClassNotDefined, [send(NO_INTERACTION)]);
    a.refuses(InvalidRegion, [send(h.horn)]);
    let unknown = [(NO_PARAMETER, "x")];
    a.fails(InteractionParameterNotDefined).send_interaction_with_regions(
        h.horn,
        unknown,
        [deleted],
        "",
        None,
    );
    a.unpublish_interaction_class(h.horn);
    a.refuses(InteractionClassNotPublished, [send(h.horn)]);
}

fn a_later_editions_dimension_is_a_space(stage: &Stage) {
    let [a, b] = stage.federates();
    let (blast, x) = (a.interaction("Blast"), a.get_routing_space_handle("X"));
    let [sent, wanted] = [&a, &b].map(|federate| {
        federate.get_space_dimension_handle(x, "X");
        federate.create_space_region(x, 1u64)
    });
    a.fails(InvalidRangeBound).modify_region(sent, [RangeBounds::from(2000..3000)]);
    a.modify_region(sent, [RangeBounds::from(999..u64::MAX)]);
    b.subscribe_interaction_class_with_regions(blast, [wanted], true);
    a.publish_interaction_class(blast);
    a.send_interaction_with_regions(blast, NO_VALUES, [sent], "", None);
    b.receives(blast);
}
