//! Interactions with regions, and the rules of overlap.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(regions_overlap_in_every_common_dimension, "9.1.4, 9.10, 9.12"),
    standard!(unspecified_dimensions_take_their_default_ranges, "9.1.2, 9.1.3"),
    standard!(regions_without_a_common_dimension_do_not_overlap, "9.1.3, 9.1.4"),
    standard!(the_default_region_overlaps_any, "9.1.5, 9.1.6"),
    standard!(an_interaction_comes_once_however_many_regions_overlap, "9.1.5"),
    standard!(an_empty_region_set_does_nothing, "9.10 to 9.12"),
    standard!(plain_and_regional_subscriptions_are_independent, "9.1.5, 9.11"),
    standard!(new_bounds_count_from_their_commit, "9.1.3, 9.3"),
    standard!(only_the_candidate_classs_regions_count, "6.1.7"),
    standard!(a_queued_interaction_keeps_its_sent_region, "9.12"),
    standard!(a_delayed_evaluation_uses_the_regions_at_delivery, "8.1.8"),
    standard!(each_region_is_subscribed_actively_or_passively, "9.10"),
    standard!(an_interactions_regions_are_conveyed, "9.1.7"),
];

/// Whether an interaction that is sent with these regions arrives.
#[track_caller]
fn arrives(
    sender: &Federate,
    receiver: &Federate,
    class: InteractionClassHandle,
    regions: &[RegionHandle],
) -> bool {
    sender.publish_interaction_class(class);
    sender.settle();
    sender.send_interaction_with_regions(class, NO_VALUES, regions, "", None);
    match &receiver.drain()[..] {
        [] => false,
        [ReceiveInteraction { .. }] => true,
        other => panic!("{}: one interaction caused {other:?}", receiver.name()),
    }
}

fn regions_overlap_in_every_common_dimension(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    b.subscribe_interaction_class_with_regions(m.blast, [b.region([("X", 10..20), ("Y", 10..20)])], true);
    for (x, y, overlaps) in [
        (10..11, 19..20, true),
        (0..1000, 12..13, true),
        (0..11, 19..30, true),
        (0..10, 10..20, false),
        (20..21, 10..20, false),
        (10..20, 20..30, false),
    ] {
        let region = a.region([("X", x.clone()), ("Y", y.clone())]);
        assert_eq!(arrives(&a, &b, m.blast, &[region]), overlaps, "{x:?} by {y:?}");
    }
}

/// A class with `Channel`, which is excluded when unspecified, and `Band`, which has this default.
fn on_the_air(stage: &Stage, default_band: &str) -> ([Federate; 2], InteractionClassHandle) {
    let tables = interactions(&interaction_class("Radio", &["Band", "Channel"], &[]))
        + &dimension_table("Band", 100, default_band);
    stage.create([stage.fom(), stage.module("Radio", &tables)], Timeline::INTEGER);
    let federates = stage.federates();
    let radio = federates[0].interaction("Radio");
    (federates, radio)
}

fn unspecified_dimensions_take_their_default_ranges(stage: &Stage) {
    let ([a, b], radio) = on_the_air(stage, "[10..20)");
    b.subscribe_interaction_class_with_regions(radio, [b.region([("Channel", 3..4)])], true);
    assert!(arrives(&a, &b, radio, &[a.region([("Band", 19..20)])]));
    assert!(!arrives(&a, &b, radio, &[a.region([("Band", 20..21), ("Channel", 3..4)])]));
    assert!(!arrives(&a, &b, radio, &[a.region([("Channel", 4..5)])]));
    assert!(arrives(&a, &b, radio, &[a.region([])]));
}

fn regions_without_a_common_dimension_do_not_overlap(stage: &Stage) {
    let ([a, b], radio) = on_the_air(stage, "Excluded");
    b.subscribe_interaction_class_with_regions(radio, [b.region([("Channel", 0..16)])], true);
    let band = a.region([("Band", 0..100)]);
    assert!(!arrives(&a, &b, radio, &[band]));
    b.listen(radio);
    assert!(arrives(&a, &b, radio, &[band]));
    assert!(!arrives(&a, &b, radio, &[a.region([])]), "an empty region misses even the default one");
}

fn the_default_region_overlaps_any(stage: &Stage) {
    let ([a, regional, plain], m) = on_a_map(stage);
    regional.subscribe_interaction_class_with_regions(m.blast, [regional.strip(0..10)], true);
    plain.listen(m.blast);
    assert!(arrives(&a, &plain, m.blast, &[a.strip(500..501)]));
    a.emit(m.blast);
    regional.receives(m.blast);
    regional.quiet();
}

fn an_interaction_comes_once_however_many_regions_overlap(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    b.subscribe_interaction_class_with_regions(m.blast, [b.strip(0..10), b.strip(5..15)], true);
    assert!(arrives(&a, &b, m.blast, &[a.strip(500..501), a.strip(12..13)]));
    b.listen(m.blast);
    assert!(arrives(&a, &b, m.blast, &[a.strip(5..6), a.strip(6..7)]));
}

fn an_empty_region_set_does_nothing(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    b.subscribe_interaction_class_with_regions(m.blast, [], true);
    a.emit(m.blast);
    b.quiet();
    b.listen(m.blast);
    b.unsubscribe_interaction_class_with_regions(m.blast, []);
    assert!(!arrives(&a, &b, m.blast, &[]));
    assert!(arrives(&a, &b, m.blast, &[a.strip(0..1)]));
}

fn plain_and_regional_subscriptions_are_independent(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (west, east) = (b.strip(0..10), b.strip(90..100));
    let sent = [5..6, 50..51, 95..96].map(|x| a.strip(x));
    let arrivals = || sent.map(|region| arrives(&a, &b, m.blast, &[region]));
    b.subscribe_interaction_class_with_regions(m.blast, [west], true);
    b.subscribe_interaction_class_with_regions(m.blast, [east], true);
    b.listen(m.blast);
    b.unsubscribe_interaction_class_with_regions(m.blast, [west]);
    assert_eq!(arrivals(), [true, true, true]);
    b.unsubscribe_interaction_class(m.blast);
    assert_eq!(arrivals(), [false, false, true]);
    b.unsubscribe_interaction_class_with_regions(m.blast, [west, east]);
    assert_eq!(arrivals(), [false, false, false]);
}

fn new_bounds_count_from_their_commit(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (sent, subscribed) = (a.strip(0..10), b.strip(0..10));
    b.subscribe_interaction_class_with_regions(m.blast, [subscribed], true);
    for (mover, region, overlapped) in [(&a, sent, true), (&b, subscribed, false)] {
        mover.set_range_bounds(region, m.x, 50..60);
        assert_eq!(arrives(&a, &b, m.blast, &[sent]), overlapped);
        mover.commit_region_modifications([region]);
        assert_eq!(arrives(&a, &b, m.blast, &[sent]), !overlapped);
    }
}

fn only_the_candidate_classs_regions_count(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    let (nuclear, sent) = (a.interaction("Blast.Nuclear"), a.strip(0..10));
    b.subscribe_interaction_class_with_regions(m.blast, [b.strip(0..10)], true);
    assert!(arrives(&a, &b, nuclear, &[sent]));
    b.subscribe_interaction_class_with_regions(nuclear, [b.strip(50..60)], true);
    assert!(!arrives(&a, &b, nuclear, &[sent]));
}

fn a_queued_interaction_keeps_its_sent_region(stage: &Stage) {
    let ([a, stays, leaves], m) = on_a_map(stage);
    a.regulate(1);
    a.publish_interaction_class(m.blast);
    let regions = [&stays, &leaves].map(|federate| {
        let region = federate.strip(0..10);
        federate.subscribe_interaction_class_with_regions(m.blast, [region], true);
        federate.constrain();
        region
    });
    let sent = a.strip(0..10);
    let retraction = a.send_interaction_with_regions(m.blast, NO_VALUES, [sent], "", 5);
    a.shift(sent, 50..60);
    a.delete_region(sent);
    a.advance(10);
    leaves.shift(regions[1], 50..60);
    leaves.advance(10);
    stays.ask(TAR, 10);
    assert!(retraction.is_some() && stays.receives(m.blast).retraction == retraction);
    stays.granted(10);
}

fn a_delayed_evaluation_uses_the_regions_at_delivery(stage: &Stage) {
    stage.create([stage.fom_with(&["delaySubscriptionEvaluation"])], Timeline::INTEGER);
    let ([a, comes, misses], m) = on_a_map(stage);
    a.regulate(1);
    a.publish_interaction_class(m.blast);
    let region = comes.strip(50..60);
    comes.subscribe_interaction_class_with_regions(m.blast, [region], true);
    comes.constrain();
    misses.constrain();
    a.send_interaction_with_regions(m.blast, NO_VALUES, [a.strip(0..10)], "", 5);
    a.advance(10);
    misses.subscribe_interaction_class_with_regions(m.blast, [misses.strip(50..60)], true);
    misses.advance(10);
    comes.shift(region, 0..10);
    comes.ask(TAR, 10);
    comes.receives(m.blast);
    comes.granted(10);
}

fn each_region_is_subscribed_actively_or_passively(stage: &Stage) {
    let ([a, b], m) = on_a_map(stage);
    a.set_switch(Switch::InteractionRelevanceAdvisory, true);
    let (west, east) = (b.strip(0..10), b.strip(90..100));
    b.subscribe_interaction_class_with_regions(m.blast, [west, east], false);
    assert!(arrives(&a, &b, m.blast, &[a.strip(0..1)]));
    a.quiet();
    b.subscribe_interaction_class_with_regions(m.blast, [west], true);
    next!(a, TurnInteractionsOn { class } if class == m.blast);
    b.subscribe_interaction_class_with_regions(m.blast, [east], false);
    a.quiet();
    b.subscribe_interaction_class_with_regions(m.blast, [west], false);
    next!(a, TurnInteractionsOff { class } if class == m.blast);
}

fn an_interactions_regions_are_conveyed(stage: &Stage) {
    stage.create([stage.fom_with(&["conveyRegionDesignatorSets"])], Timeline::INTEGER);
    let ([a, b], m) = on_a_map(stage);
    let note = a.interaction("Note");
    b.listen(m.blast);
    b.listen(note);
    a.emit(note);
    assert_eq!(b.receives(note).regions, None);
    a.emit(m.blast);
    assert_eq!(b.receives(m.blast).regions.as_deref(), Some(&[][..]), "the default region");

    let sent = a.region([("X", 5..6)]);
    a.send_interaction_with_regions(m.blast, NO_VALUES, [sent, a.strip(7..8)], "", None);
    a.shift(sent, 50..60);
    // A copy of each realization, with its default range filled in.
    assert_eq!(conveyed(b.receives(m.blast), [m.x, m.y]), [[(5, 6), (0, 1000)], [(7, 8), (0, 1000)]]);
}
