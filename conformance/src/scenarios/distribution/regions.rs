//! Creating, changing and deleting regions, and mistakes in their use.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_template_becomes_a_region_on_commit, "9.1.3, 9.2, 9.3, 10.28 to 10.30").field_case("F22"),
    standard!(a_range_must_fit_its_dimension, "9.2, 10.29, 10.30"),
    standard!(a_region_in_use_cannot_be_deleted, "9.4"),
    standard!(a_region_is_freed_with_its_instance_or_attribute, "9.1.3, 9.4"),
    standard!(a_template_or_a_deleted_region_is_invalid, "9.1.1"),
    standard!(another_federates_region_cannot_be_used, "9.3 to 9.13, 10.28 to 10.30"),
    standard!(a_region_must_keep_to_the_available_dimensions, "9.1.3"),
    standard!(region_services_need_defined_handles, "9.5 to 9.13"),
    standard!(registration_with_regions_has_preconditions, "9.5"),
    standard!(sending_with_regions_has_preconditions, "9.12"),
];

/// A federate that publishes everything on the map, with a track of its own.
fn publisher(stage: &Stage) -> (Federate, Map, ObjectInstanceHandle) {
    let ([a], m) = on_a_map(stage);
    a.publish_interaction_class(m.blast);
    let object = a.register(m.track, [m.location, m.heading]);
    (a, m, object)
}

/// The services that put a region to use.
fn uses(m: Map, object: ObjectInstanceHandle, region: RegionHandle) -> [Request; 6] {
    let pairs = || [pair([m.location], [region])];
    [
        request().register_object_instance_with_regions(m.track, pairs(), None),
        request().associate_regions_for_updates(object, pairs()),
        request().subscribe_object_class_attributes_with_regions(m.track, pairs(), true, ""),
        request().request_attribute_value_update_with_regions(m.track, pairs(), ""),
        request().subscribe_interaction_class_with_regions(m.blast, [region], true),
        request().send_interaction_with_regions(m.blast, NO_VALUES, [region], "", None),
    ]
}

/// The services that end a use.
fn disuses(m: Map, object: ObjectInstanceHandle, region: RegionHandle) -> [Request; 3] {
    [
        request().unassociate_regions_for_updates(object, [pair([m.location], [region])]),
        request().unsubscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [region])]),
        request().unsubscribe_interaction_class_with_regions(m.blast, [region]),
    ]
}

fn changes(m: Map, region: RegionHandle) -> [Request; 3] {
    [
        request().set_range_bounds(region, m.x, 0..1),
        request().commit_region_modifications([region]),
        request().delete_region(region),
    ]
}

fn a_template_becomes_a_region_on_commit(stage: &Stage) {
    let ([a], m) = on_a_map(stage);
    let region = a.create_region([m.x, m.y]);
    assert_eq!(a.get_dimension_handle_set(region), set([m.x, m.y]));
    a.set_range_bounds(region, m.x, 1..2);
    a.fails(InvalidRegion).commit_region_modifications([region]);
    a.set_range_bounds(region, m.y, 5..6);
    a.set_range_bounds(region, m.y, 0..1000);
    a.fails(InvalidRegion).get_range_bounds(region, m.x);
    a.commit_region_modifications([region]);
    assert_eq!(
        [m.x, m.y].map(|dimension| a.get_range_bounds(region, dimension)),
        [(1..2).into(), (0..1000).into()]
    );
    a.delete_region(region);
    a.delete_region(a.create_region([m.x]));
}

fn a_range_must_fit_its_dimension(stage: &Stage) {
    let ([a], m) = on_a_map(stage);
    a.fails(InvalidDimensionHandle).create_region([m.x, NO_DIMENSION]);
    let region = a.region([("X", 999..1000)]);
    let ranges = [(5, 5), (6, 5), (0, 1001)].map(|(lower, upper)| RangeBounds { lower, upper });
    a.refuses(InvalidRangeBound, ranges.map(|range| request().set_range_bounds(region, m.x, range)));
    a.fails(RegionDoesNotContainSpecifiedDimension).set_range_bounds(region, m.y, 0..1);
    a.fails(RegionDoesNotContainSpecifiedDimension).get_range_bounds(region, m.y);
    a.commit_region_modifications([region]);
    assert_eq!(a.get_range_bounds(region, m.x), (999..1000).into());
}

fn a_region_in_use_cannot_be_deleted(stage: &Stage) {
    let (a, m, object) = publisher(stage);
    for (using, disusing) in [(1, 0), (2, 1), (4, 2)] {
        let region = a.strip(0..10);
        // A repeated use counts once.
        for _ in 0..2 {
            a.invoke::<()>(uses(m, object, region)[using].clone());
        }
        a.fails(RegionInUseForUpdateOrSubscription).delete_region(region);
        a.invoke::<()>(disuses(m, object, region)[disusing].clone());
        a.delete_region(region);
    }
    let region = a.strip(0..10);
    a.send_interaction_with_regions(m.blast, NO_VALUES, [region], "", None);
    a.request_attribute_value_update_with_regions(m.track, [pair([m.location], [region])], "");
    a.delete_region(region);
}

fn a_region_is_freed_with_its_instance_or_attribute(stage: &Stage) {
    let (a, m, _) = publisher(stage);
    let ends: [fn(Map, ObjectInstanceHandle) -> Request; 3] = [
        |_, object| request().delete_object_instance(object, "", None),
        |m, object| request().unconditional_attribute_ownership_divestiture(object, [m.location], ""),
        |m, _| request().unpublish_object_class(m.track),
    ];
    for end in ends {
        let region = a.strip(0..10);
        let object = a.register_object_instance_with_regions(m.track, [pair([m.location], [region])], None);
        a.fails(RegionInUseForUpdateOrSubscription).delete_region(region);
        assert!(matches!(a.perform(end(m, object)), Outcome::Returned(_)));
        a.delete_region(region);
    }
}

fn a_template_or_a_deleted_region_is_invalid(stage: &Stage) {
    let (a, m, object) = publisher(stage);
    let (template, deleted) = (a.create_region([m.x]), a.strip(0..10));
    a.set_range_bounds(template, m.x, 0..10);
    a.delete_region(deleted);
    for region in [template, deleted] {
        a.refuses(InvalidRegion, uses(m, object, region));
        a.refuses(InvalidRegion, disuses(m, object, region));
        a.fails(InvalidRegion).get_range_bounds(region, m.x);
    }
    a.refuses(InvalidRegion, changes(m, deleted));
    a.fails(InvalidRegion).get_dimension_handle_set(deleted);
}

fn another_federates_region_cannot_be_used(stage: &Stage) {
    let (a, m, object) = publisher(stage);
    let b = stage.joined("b");
    let region = a.decode(&b.encode(b.strip(0..10)));
    b.settle();
    a.refuses(RegionNotCreatedByThisFederate, uses(m, object, region));
    a.refuses(RegionNotCreatedByThisFederate, disuses(m, object, region));
    a.refuses(RegionNotCreatedByThisFederate, changes(m, region));
    a.fails(InvalidRegion).get_dimension_handle_set(region);
    a.fails(InvalidRegion).get_range_bounds(region, m.x);
}

fn a_region_must_keep_to_the_available_dimensions(stage: &Stage) {
    let (a, m, object) = publisher(stage);
    let region = a.region([("X", 0..10), ("Channel", 0..1)]);
    a.refuses(InvalidRegionContext, uses(m, object, region));
    a.delete_region(region);
    let (region, h) = (a.strip(0..10), a.handles());
    let pairs = [pair([h.name], [region])];
    a.fails(InvalidRegionContext).subscribe_object_class_attributes_with_regions(h.unit, pairs, true, "");
    a.fails(InvalidRegionContext).subscribe_interaction_class_with_regions(h.note, [region], true);
}

fn region_services_need_defined_handles(stage: &Stage) {
    let (a, m, object) = publisher(stage);
    let region = a.strip(0..10);
    let all = |m, object| {
        let [register, associate, subscribe, ask, listen, send] = uses(m, object, region);
        let [unassociate, unsubscribe, unlisten] = disuses(m, object, region);
        ([register, subscribe, ask, unsubscribe], [associate, unassociate], [listen, send, unlisten])
    };
    let (by_class, by_instance, by_interaction) =
        all(Map { track: NO_CLASS, blast: NO_INTERACTION, ..m }, NO_OBJECT);
    a.refuses(ObjectClassNotDefined, by_class);
    a.refuses(ObjectInstanceNotKnown, by_instance);
    a.refuses(InteractionClassNotDefined, by_interaction);
    let (by_class, by_instance, _) = all(Map { location: m.altitude, ..m }, object);
    a.refuses(AttributeNotDefined, by_class.into_iter().chain(by_instance));
    let pairs = [pair([m.location], [region])];
    a.fails(InvalidUpdateRateDesignator)
        .subscribe_object_class_attributes_with_regions(m.track, pairs, true, "Brisk");
    a.delete_region(region);
}

fn registration_with_regions_has_preconditions(stage: &Stage) {
    let ([a], m) = on_a_map(stage);
    let pairs = [pair([m.location], [a.strip(0..10)])];
    a.fails(ObjectClassNotPublished).register_object_instance_with_regions(m.track, &pairs, None);
    a.publish_object_class_attributes(m.track, [m.heading]);
    a.fails(AttributeNotPublished).register_object_instance_with_regions(m.track, &pairs, None);
    a.publish_object_class_attributes(m.track, [m.location]);
    a.fails(ObjectInstanceNameNotReserved).register_object_instance_with_regions(m.track, &pairs, "bogey");
    a.reserve("bogey");
    let object = a.register_object_instance_with_regions(m.track, &pairs, "bogey");
    a.fails(ObjectInstanceNameInUse).register_object_instance_with_regions(m.track, &pairs, "bogey");
    assert_eq!(a.get_object_instance_handle("bogey"), object);
    assert!(a.owns(object, m.heading));
}

fn sending_with_regions_has_preconditions(stage: &Stage) {
    let ([a], m) = on_a_map(stage);
    let regions = [a.strip(0..10)];
    a.fails(InteractionClassNotPublished)
        .send_interaction_with_regions(m.blast, NO_VALUES, regions, "", None);
    a.publish_interaction_class(m.blast);
    let values = [(a.parameter("Blast.Nuclear", "Yield"), "")];
    a.fails(InteractionParameterNotDefined).send_interaction_with_regions(m.blast, values, regions, "", None);
    a.regulate(5);
    a.fails(InvalidLogicalTime).send_interaction_with_regions(m.blast, NO_VALUES, regions, "", 4);
}
