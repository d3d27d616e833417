//! What a restore brings back, and what it takes away.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(instances_and_names_come_back, "4.1.2"),
    standard!(declarations_and_switches_come_back, "4.1.2"),
    standard!(ownership_and_its_transfers_come_back, "4.1.2"),
    standard!(regions_come_back, "4.1.2"),
    standard!(time_and_queued_messages_come_back, "4.1.2"),
    standard!(retractable_messages_and_timed_deletions_come_back, "4.1.2"),
    standard!(order_and_transportation_changes_come_back, "4.1.2").since(Edition::Ieee2000),
    standard!(a_synchronization_point_comes_back, "4.1.2"),
    standard!(a_message_that_waited_for_the_save_comes_back, "4.1.2").needs(&[Need::LocalComponent]),
    standard!(a_message_from_before_the_restore_does_not_arrive_after_it, "4.1.2")
        .needs(&[Need::LocalComponent]),
    standard!(each_label_keeps_its_latest_state, "4.1.2"),
    partita!(a_message_that_waited_for_an_advance_comes_back)
        .since(Edition::Ieee2000)
        .needs(&[Need::LocalComponent]),
    partita!(a_module_that_was_added_since_the_save_stays),
];

fn instances_and_names_come_back(stage: &Stage) {
    let ([a, b], h, _) = shared_unit(stage);
    a.reserve("flagship");
    a.reserve("spare");
    let flagship = a.register_object_instance(h.unit, "flagship");
    b.discovers(flagship, h.unit);
    save(LABEL, &[&a, &b]);

    a.delete_object_instance(flagship, "", None);
    b.removes(flagship);
    a.release_object_instance_name("spare");
    b.reserve("newcomer");
    a.discovers(b.register_object_instance(h.unit, "newcomer"), h.unit);
    restore(LABEL, &[&a, &b]);

    for member in [&a, &b] {
        assert_eq!(member.get_object_instance_handle("flagship"), flagship);
        member.fails(ObjectInstanceNotKnown).get_object_instance_handle("newcomer");
    }
    a.update(flagship, [h.name]);
    b.reflects(flagship, [h.name]);
    let spare = a.register_object_instance(h.unit, "spare");
    assert_eq!(b.discovers(spare, h.unit), "spare");
    a.reserve("newcomer");
    let unnamed = b.register_object_instance(h.unit, None);
    a.discovers(unnamed, h.unit);
    assert!(unnamed != spare && unnamed != flagship);
}

fn declarations_and_switches_come_back(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.listen(h.note);
    a.publish_interaction_class(h.note);
    a.set_switch(Switch::InteractionRelevanceAdvisory, true);
    a.drain();
    save(LABEL, &[&a, &b]);

    a.set_switch(Switch::InteractionRelevanceAdvisory, false);
    a.unpublish_interaction_class(h.note);
    b.unsubscribe_interaction_class(h.note);
    b.unsubscribe_object_class(h.unit);
    b.listen(h.signal);
    a.publish_object_class_attributes(h.tank, [h.name]);
    restore(LABEL, &[&a, &b]);

    a.fails(ObjectClassNotPublished).register_object_instance(h.tank, None);
    a.send_interaction(h.note, NO_VALUES, "", None);
    b.receives(h.note);
    a.update(object, [h.name]);
    b.reflects(object, [h.name]);
    a.emit(h.signal);
    b.quiet();
    b.unsubscribe_interaction_class(h.note);
    next!(a, TurnInteractionsOff { class } if class == h.note);
}

fn ownership_and_its_transfers_come_back(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.name]);
    b.attribute_ownership_acquisition(object, [h.position], "");
    a.told(AskedToRelease, object, [h.position]);
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    save(LABEL, &[&a, &b]);

    a.take_from(&b, object, [h.name]);
    a.attribute_ownership_release_denied(object, [h.position], "");
    b.told(Unavailable, object, [h.position]);
    a.cancel_negotiated_attribute_ownership_divestiture(object, [h.speed]);
    restore(LABEL, &[&a, &b]);

    assert!(b.owns(object, h.name) && !a.owns(object, h.name));
    b.fails(OwnershipAcquisitionPending).unpublish_object_class(h.unit);
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position], ""), [h.position]);
    b.told(Acquired, object, [h.position]);
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
}

fn regions_come_back(stage: &Stage) {
    let [a, b] = stage.federates();
    let (track, location, x) = (a.class("Track"), a.attribute("Track", "Location"), a.dimension("X"));
    // Enough regions that an RTI may keep them in an index.
    let watched = Vec::from_iter((0..30).map(|at| b.region([("X", at * 10..at * 10 + 5)])));
    let pairs = [pair([location], &*watched)];
    b.subscribe_object_class_attributes_with_regions(track, &pairs, true, "");
    a.publish_object_class_attributes(track, [location]);
    let placed = a.region([("X", 7..8)]);
    let object = a.register_object_instance_with_regions(track, [pair([location], [placed])], None);
    save(LABEL, &[&a, &b]);

    b.unsubscribe_object_class_attributes_with_regions(track, &pairs);
    b.delete_region(watched[0]);
    a.set_range_bounds(placed, x, 500..501);
    a.commit_region_modifications([placed]);
    restore(LABEL, &[&a, &b]);

    assert_eq!(a.get_range_bounds(placed, x), (7..8).into());
    a.fails(RegionInUseForUpdateOrSubscription).delete_region(placed);
    b.quiet();
    b.set_range_bounds(watched[0], x, 0..8);
    b.commit_region_modifications([watched[0]]);
    b.discovers(object, track);
    assert!(!watched.contains(&b.region([("X", 0..1)])));
}

fn time_and_queued_messages_come_back(stage: &Stage) {
    stage.create([stage.fom()], Timeline::FLOAT);
    let [a, b] = sender_and_receiver(stage);
    a.modify_lookahead(a.interval(3));
    a.signal(12);
    a.signal(30);
    a.advance(5);
    b.advance(2);
    b.ask(NMR, 20);
    save(LABEL, &[&a, &b]);

    for _ in 0..2 {
        assert_eq!([&a, &b].map(|member| member.query_logical_time()), [a.time(5), a.time(2)]);
        assert_eq!((a.query_lookahead(), b.query_galt()), (a.interval(3), Some(a.time(8))));
        b.fails(InTimeAdvancingState).time_advance_request(b.time(20));
        a.signal(9);
        a.advance(40);
        b.hears([9]);
        b.granted(9);
        b.ask(TAR, 35);
        b.hears([12, 30]);
        b.granted(35);
        a.disable_time_regulation();
        restore(LABEL, &[&a, &b]);
    }
}

fn retractable_messages_and_timed_deletions_come_back(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.constrain();
    let retraction = a.signal(5);
    a.delete_object_instance(object, "", 8);
    b.ask(TAR, 10);
    save(LABEL, &[&a, &b]);
    a.advance(10);
    b.next_callbacks(3);
    restore(LABEL, &[&a, &b]);

    assert_eq!(a.get_known_object_class_handle(object), h.unit);
    a.retract(retraction);
    a.signal(6);
    a.advance(10);
    a.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
    b.hears([6]);
    b.removes(object);
    b.granted(10);
}

fn order_and_transportation_changes_come_back(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let chatter = a.interaction("Chatter");
    a.regulate(1);
    a.publish_interaction_class(chatter);
    b.listen(chatter);
    a.change_attribute_order_type(object, [h.name], OrderType::TimeStamp);
    a.request_interaction_transportation_type_change(chatter, a.reliable());
    a.transportation_changes();
    save(LABEL, &[&a, &b]);
    a.change_attribute_order_type(object, [h.name], OrderType::Receive);
    a.request_interaction_transportation_type_change(chatter, a.best_effort());
    a.transportation_changes();
    restore(LABEL, &[&a, &b]);

    a.update_attribute_values(object, [(h.name, "")], "", 5);
    assert_eq!(b.reflects(object, [h.name]).sent_order, OrderType::TimeStamp);
    a.emit(chatter);
    assert_eq!(b.receives(chatter).transportation, b.reliable());
}

fn a_synchronization_point_comes_back(stage: &Stage) {
    let [a, b] = stage.federates();
    a.register_federation_synchronization_point("ready", "", []);
    a.next_callbacks(2);
    next!(b, AnnounceSynchronizationPoint { .. });
    a.synchronization_point_achieved("ready", true);
    save(LABEL, &[&a, &b]);
    for _ in 0..2 {
        a.quiet();
        b.synchronization_point_achieved("ready", true);
        for member in [&a, &b] {
            next!(member, FederationSynchronized { .. });
        }
        restore(LABEL, &[&a, &b]);
    }
}

fn a_message_that_waited_for_the_save_comes_back(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.request_federation_save(LABEL, None);
    instructed(&b, LABEL);
    a.update(object, [h.name]);
    instructed(&a, LABEL);
    finish_save(&[&a, &b]);
    b.reflects(object, [h.name]);
    restore(LABEL, &[&a, &b]);
    b.reflects(object, [h.name]);
    b.quiet();
}

fn a_message_from_before_the_restore_does_not_arrive_after_it(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    save(LABEL, &[&a, &b]);
    b.request_federation_restore(LABEL);
    b.next_callbacks(3);
    a.update(object, [h.name]);
    a.register_object_instance(h.unit, None);
    a.delete_object_instance(object, "", None);
    a.next_callbacks(2);
    finish_restore(&[&a, &b]);
    b.quiet();
    a.update(object, [h.speed]);
    b.reflects(object, [h.speed]);
}

fn each_label_keeps_its_latest_state(stage: &Stage) {
    let [a] = stage.federates();
    for (label, ticks) in [("dawn", 1), ("noon", 2), ("dawn", 3)] {
        a.advance(ticks);
        save(label, &[&a]);
    }
    for (label, ticks) in [("noon", 2), ("dawn", 3)] {
        restore(label, &[&a]);
        assert_eq!(a.query_logical_time(), a.time(ticks));
    }
}

fn a_message_that_waited_for_an_advance_comes_back(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let note = a.interaction("Note");
    b.listen(note);
    a.emit(note);
    a.request_federation_save(LABEL, None);
    b.quiet();
    b.ask(TAR, 5);
    b.receives(note);
    instructed(&b, LABEL);
    a.emit(note);
    instructed(&a, LABEL);
    finish_save(&[&a, &b]);
    b.receives(note);
    a.advance(5);
    b.granted(5);
    // This one waits for an advance that the restore forestalls.
    a.emit(note);
    b.quiet();
    restore(LABEL, &[&a, &b]);
    b.receives(note);
    b.quiet();
}

fn a_module_that_was_added_since_the_save_stays(stage: &Stage) {
    let ([a], h, object) = shared_unit(stage);
    save(LABEL, &[&a]);
    let (b, ship) = (stage.connected("b"), stage.module("Ship", &objects(&object_class("Ship", &["Flag"]))));
    b.join_federation_execution("b", "tester", stage.federation(), [ship]);
    b.resign();
    let (ship, flag) = (a.class("Ship"), a.attribute("Ship", "Flag"));
    restore(LABEL, &[&a]);
    assert!(a.owns(object, h.name) && a.owns(a.register(ship, [flag]), flag));
}
