//! Object instances with regions: discovery, scope and updates as regions move.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(discovery_waits_for_an_overlap, "6.1.1, 9.5, 9.8"),
    standard!(scope_follows_moving_regions, "6.1.2, 9.3"),
    standard!(relevance_follows_moving_regions, "6.21, 6.22, 9.8"),
    standard!(regions_committed_together_move_together, "9.3"),
    standard!(each_attribute_has_its_own_regions, "6.1.11, 9.5"),
    standard!(associations_replace_and_restore_the_default_region, "9.6, 9.7"),
    standard!(dropping_one_of_several_regions_is_advised, "9.9, 10.1.2"),
    standard!(plain_and_regional_attribute_subscriptions_are_independent, "9.1.5, 9.8, 9.9"),
    standard!(a_regional_subscription_makes_a_candidate_class, "6.1.1, 9.1.5"),
    standard!(associations_belong_to_the_owner, "9.1.3"),
    standard!(a_request_with_regions_asks_those_that_overlap, "9.13"),
    standard!(an_updates_regions_are_conveyed, "9.1.7"),
    standard!(coming_into_a_region_solicits_a_value, "6.1.9"),
    standard!(a_queued_update_keeps_its_sent_region, "6.10"),
];

impl Federate {
    /// Subscribes to a track's location within a new strip.
    #[track_caller]
    fn watch(&self, m: Map, x: Range<u64>) -> RegionHandle {
        let region = self.strip(x);
        self.subscribe_object_class_attributes_with_regions(
            m.track,
            [pair([m.location], [region])],
            true,
            "",
        );
        self.settle();
        region
    }

    /// Registers a track whose location lies within a new strip.
    #[track_caller]
    fn place(&self, m: Map, x: Range<u64>) -> (ObjectInstanceHandle, RegionHandle) {
        self.publish_object_class_attributes(m.track, [m.location, m.heading]);
        let region = self.strip(x);
        (self.register_object_instance_with_regions(m.track, [pair([m.location], [region])], None), region)
    }
}

/// Whether an update of the location arrives.
#[track_caller]
fn arrives(owner: &Federate, subscriber: &Federate, m: Map, object: ObjectInstanceHandle) -> bool {
    owner.settle();
    owner.update(object, [m.location]);
    match &subscriber.drain()[..] {
        [] => false,
        [ReflectAttributeValues { .. }] => true,
        other => panic!("{}: one update caused {other:?}", subscriber.name()),
    }
}

fn discovery_waits_for_an_overlap(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let watched = b.watch(m, 0..10);
    let [(first, moving), (second, _), (third, _)] = [20..30, 40..50, 60..70].map(|x| a.place(m, x));
    b.quiet();
    a.shift(moving, 9..30);
    b.discovers(first, m.track);
    b.shift(watched, 45..46);
    b.discovers(second, m.track);
    b.watch(m, 0..65);
    b.discovers(third, m.track);
    b.discovers(a.place(m, 0..1).0, m.track);
    b.quiet();
}

fn scope_follows_moving_regions(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    b.set_switch(Switch::AttributeScopeAdvisory, true);
    let watched = b.watch(m, 0..10);
    let (object, placed) = a.place(m, 5..6);
    b.discovers(object, m.track);
    b.told(InScope, object, [m.location]);
    a.shift(placed, 6..7);
    assert!(arrives(&a, &b, m, object));
    for (mover, region, x, overlaps) in [
        (&a, placed, 10..11, false),
        (&b, watched, 0..11, true),
        (&b, watched, 11..20, false),
        (&a, placed, 15..16, true),
    ] {
        mover.shift(region, x);
        b.told(if overlaps { InScope } else { OutOfScope }, object, [m.location]);
        assert_eq!(arrives(&a, &b, m, object), overlaps);
    }
    // An instance that is out of scope stays known, and is removed.
    a.shift(placed, 500..501);
    b.told(OutOfScope, object, [m.location]);
    a.delete_object_instance(object, "", None);
    b.removes(object);
}

fn relevance_follows_moving_regions(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    a.set_switch(Switch::AttributeRelevanceAdvisory, true);
    let (passive, active) = (b.strip(0..10), b.watch(m, 10..20));
    b.subscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [passive])], false, "");
    let (object, placed) = a.place(m, 5..6);
    b.discovers(object, m.track);
    a.quiet();
    a.shift(placed, 15..16);
    a.told(UpdatesOn, object, [m.location]);
    b.shift(active, 30..40);
    a.told(UpdatesOff, object, [m.location]);
    a.quiet();
}

fn regions_committed_together_move_together(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (west, east) = (b.watch(m, 0..10), b.watch(m, 90..100));
    let (object, _) = a.place(m, 5..6);
    b.discovers(object, m.track);
    b.set_switch(Switch::AttributeScopeAdvisory, true);
    b.set_range_bounds(west, m.x, 90..100);
    b.set_range_bounds(east, m.x, 0..10);
    b.commit_region_modifications([west, east]);
    assert!(arrives(&a, &b, m, object));
    // A template among them fails the whole commit.
    b.set_range_bounds(east, m.x, 50..60);
    b.fails(InvalidRegion).commit_region_modifications([east, b.create_region([m.x])]);
    assert!(arrives(&a, &b, m, object));
}

fn each_attribute_has_its_own_regions(stage: &Stage) {
    let ([a, b, c], m) = on_a_map(stage);
    let all = [m.location, m.heading, m.altitude];
    b.subscribe_object_class_attributes_with_regions(m.air, [pair(all, [b.strip(0..10)])], true, "");
    c.subscribe(m.air, all);
    a.publish_object_class_attributes(m.air, all);
    let (near, far) = (a.strip(5..6), a.strip(50..51));
    let pairs = [pair([m.location, m.altitude], [near]), pair([m.heading], [far])];
    let object = a.register_object_instance_with_regions(m.air, pairs, None);
    for federate in [&b, &c] {
        federate.discovers(object, m.air);
    }
    a.update(object, all);
    b.reflects(object, [m.location, m.altitude]);
    b.quiet();
    let passels = [(); 2].map(|()| next!(c, ReflectAttributeValues { values, .. } => values.len()));
    assert_eq!(set(passels), [1, 2]);
}

fn associations_replace_and_restore_the_default_region(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    b.watch(m, 0..10);
    a.publish_object_class_attributes(m.track, [m.location]);
    let object = a.register_object_instance_with_regions(m.track, [pair([m.location], [])], None);
    b.discovers(object, m.track);
    let (near, far) = (a.strip(5..6), a.strip(50..51));
    for (associating, regions, overlaps) in [
        (true, &[][..], true),
        (true, &[far], false),
        (true, &[near], true),
        (false, &[near], false),
        (false, &[near], false),
        (false, &[], false),
        (false, &[far], true),
    ] {
        let pairs = [pair([m.location], regions)];
        if associating {
            a.associate_regions_for_updates(object, pairs);
        } else {
            a.unassociate_regions_for_updates(object, pairs);
        }
        assert_eq!(arrives(&a, &b, m, object), overlaps, "after {associating} with {regions:?}");
    }
}

fn dropping_one_of_several_regions_is_advised(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (near, far) = (b.watch(m, 0..10), b.watch(m, 50..60));
    let (object, placed) = a.place(m, 5..6);
    b.discovers(object, m.track);
    b.set_switch(Switch::AttributeScopeAdvisory, true);
    b.unsubscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [near])]);
    b.told(OutOfScope, object, [m.location]);
    a.shift(placed, 55..56);
    b.told(InScope, object, [m.location]);
    b.unsubscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [far])]);
    assert!(!arrives(&a, &b, m, object));
}

fn plain_and_regional_attribute_subscriptions_are_independent(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (object, placed) = a.place(m, 50..51);
    b.subscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [])], true, "");
    let watched = b.watch(m, 0..10);
    b.quiet();
    b.subscribe(m.track, [m.location]);
    b.discovers(object, m.track);
    assert!(arrives(&a, &b, m, object));
    b.unsubscribe_object_class(m.track);
    assert!(!arrives(&a, &b, m, object));
    a.shift(placed, 5..6);
    assert!(arrives(&a, &b, m, object));
    b.subscribe(m.track, [m.location]);
    assert!(arrives(&a, &b, m, object));
    b.unsubscribe_object_class_attributes_with_regions(m.track, [pair([m.location], [watched])]);
    assert!(arrives(&a, &b, m, object));
}

fn a_regional_subscription_makes_a_candidate_class(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let pairs = [pair([m.location], [b.strip(50..60)])];
    b.subscribe_object_class_attributes_with_regions(m.air, &pairs, true, "");
    b.watch(m, 0..10);
    a.publish_object_class_attributes(m.air, [m.location]);
    let object = a.register_object_instance_with_regions(m.air, [pair([m.location], [a.strip(5..6)])], None);
    b.quiet();
    b.unsubscribe_object_class_attributes_with_regions(m.air, &pairs);
    b.discovers(object, m.track);
}

fn associations_belong_to_the_owner(stage: &Stage) {
    let ([a, b, c], m) = on_a_map(stage);
    c.watch(m, 0..10);
    b.publish_object_class_attributes(m.track, [m.location]);
    b.subscribe(m.track, [m.heading]);
    let (object, _) = a.place(m, 5..6);
    for federate in [&b, &c] {
        federate.discovers(object, m.track);
    }
    // An association that is made beforehand takes effect with ownership.
    b.associate_regions_for_updates(object, [pair([m.location], [b.strip(50..51)])]);
    assert!(arrives(&a, &c, m, object));
    b.take_from(&a, object, [m.location]);
    assert!(!arrives(&b, &c, m, object));
    a.take_from(&b, object, [m.location]);
    b.take_from(&a, object, [m.location]);
    assert!(arrives(&b, &c, m, object), "the default region applies again");
}

fn a_request_with_regions_asks_those_that_overlap(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let [(near, _), (far, _)] = [5..6, 50..51].map(|x| a.place(m, x));
    let anywhere = a.register(m.air, [m.location]);
    b.place(m, 5..6);
    let asked = b.strip(0..10);
    b.settle();
    b.request_attribute_value_update_with_regions(
        m.track,
        [pair([m.location], [asked]), pair([m.heading], [])],
        "please",
    );
    assert_eq!(a.told(Provide, near, [m.location]), "please");
    a.told(Provide, anywhere, [m.location]);
    b.request_class_attribute_value_update(m.track, [m.location], "");
    for object in [near, far, anywhere] {
        a.told(Provide, object, [m.location]);
    }
    a.quiet();
    b.quiet();
}

fn an_updates_regions_are_conveyed(stage: &Stage) {
    stage.create([stage.fom_with(&["conveyRegionDesignatorSets"])], Timeline::INTEGER);
    let ([a, b], m) = on_a_map(stage);
    b.subscribe(m.track, [m.location, m.heading]);
    let (object, placed) = a.place(m, 5..6);
    b.discovers(object, m.track);
    a.update(object, [m.location]);
    a.shift(placed, 50..60);
    assert_eq!(conveyed(b.reflects(object, [m.location]), [m.x, m.y]), [[(5, 6), (0, 1000)]]);
    a.update(object, [m.heading]);
    assert!(conveyed(b.reflects(object, [m.heading]), [m.x, m.y]).is_empty(), "the default region");
}

fn coming_into_a_region_solicits_a_value(stage: &Stage) {
    stage.create([stage.fom_with(&["autoProvide"])], Timeline::INTEGER);
    let ([a, b], m) = on_a_map(stage);
    b.watch(m, 0..10);
    let (object, placed) = a.place(m, 50..51);
    for _ in 0..2 {
        a.shift(placed, 50..51);
        a.quiet();
        a.shift(placed, 5..6);
        b.drain();
        a.told(Provide, object, [m.location]);
    }
}

fn a_queued_update_keeps_its_sent_region(stage: &Stage) {
    let ([a, stays, leaves], m) = on_a_map(stage);
    a.regulate(1);
    let (object, placed) = a.place(m, 5..6);
    let regions = [&stays, &leaves].map(|federate| {
        let region = federate.watch(m, 0..10);
        federate.discovers(object, m.track);
        federate.constrain();
        region
    });
    a.update_attribute_values(object, [(m.location, "")], "", 5);
    a.shift(placed, 50..60);
    a.advance(10);
    leaves.shift(regions[1], 50..60);
    leaves.advance(10);
    stays.ask(TAR, 10);
    stays.reflects(object, [m.location]);
    stays.granted(10);
}
