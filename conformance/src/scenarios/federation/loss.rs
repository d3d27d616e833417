//! Federates and servers that die or stand still.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_lost_federate_holds_nobody_up, "4.1.5").field_case("F03").needs(&[Need::OwnProcess]),
    standard!(a_lost_federate_resigns_by_its_directive, "4.1.5, 10.3").needs(&[Need::OwnProcess]),
    standard!(what_a_lost_federate_sent_in_time_arrives, "4.1.5").needs(&[Need::OwnProcess]),
    partita!(a_lost_federate_never_keeps_an_attribute).needs(&[Need::OwnProcess]),
    partita!(a_paused_federate_stays).field_case("F04").needs(&[Need::OwnProcess]),
    partita!(a_lost_connection_is_reported).field_case("F04").needs(&[Need::OwnServer]),
    partita!(a_destroyed_ambassador_leaves_nothing).field_case("F05"),
];

fn a_lost_federate_holds_nobody_up(stage: &Stage) {
    let ([c, a, b], _, object) = shared_unit(stage);
    c.register_federation_synchronization_point("ready", "", []);
    next!(c, SynchronizationPointRegistrationSucceeded { .. });
    for federate in [&a, &b, &c] {
        next!(federate, AnnounceSynchronizationPoint { .. });
        federate.regulate(1);
        federate.constrain();
    }
    for survivor in [&a, &b] {
        survivor.synchronization_point_achieved("ready", true);
        survivor.ask(TAR, 10);
        survivor.quiet();
    }
    // A removal that missed the grant would otherwise wait for the next advance.
    for federate in [&a, &b] {
        federate.enable_asynchronous_delivery();
    }
    c.kill();
    for survivor in [&a, &b] {
        eventually!(survivor, RemoveObjectInstance { object: removed, .. } if removed == object);
        eventually!(survivor, FederationSynchronized { .. });
        survivor.granted(10);
        assert_eq!(survivor.query_galt(), Some(survivor.time(11)));
    }
}

fn a_lost_federate_resigns_by_its_directive(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.set_automatic_resign_directive(ResignAction::UnconditionallyDivestAttributes);
    a.settle();
    a.kill();
    b.told(Offered, object, [h.privilege, h.name, h.position, h.speed]);
    b.quiet();
}

fn what_a_lost_federate_sent_in_time_arrives(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let c = stage.joined("c");
    c.regulate(100);
    a.signal(3);
    a.advance(5);
    a.kill();
    b.ask(TAR, 20);
    b.hears([3]);
    b.granted(20);
}

fn a_lost_federate_never_keeps_an_attribute(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.name], "");
    a.told(AskedToRelease, object, [h.name]);
    b.set_automatic_resign_directive(ResignAction::NoAction);
    b.settle();
    b.kill();
    a.told(Offered, object, [h.speed]);
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.name], ""), []);
}

fn a_paused_federate_stays(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    b.ask(TAR, 500);
    b.pause();
    (1..=100).for_each(|ticks| _ = a.signal(ticks));
    a.advance(500);
    a.register_federation_synchronization_point("alone", "", [a.handle()]);
    eventually!(a, AnnounceSynchronizationPoint { .. });
    a.synchronization_point_achieved("alone", true);
    eventually!(a, FederationSynchronized { .. });
    if stage.edition() >= Edition::Ieee2010 {
        assert_eq!(a.get_federate_handle("b"), b.handle());
    }
    b.resume();
    b.hears(1..=100);
    b.granted(500);
}

fn a_lost_connection_is_reported(stage: &Stage) {
    let federates = [stage.joined("a"), stage.joined_immediate("b")];
    stage.restart_server();
    for federate in &federates {
        next!(federate, ConnectionLost { description } if !description.is_empty());
        federate.fails(NotConnected).query_logical_time();
        federate.connect(&stage.settings(), false);
    }
    for federate in &federates {
        stage.join(federate);
    }
}

fn a_destroyed_ambassador_leaves_nothing(stage: &Stage) {
    let watcher = stage.joined("watcher");
    let h = watcher.handles();
    watcher.subscribe(h.unit, [h.name]);
    for _ in 0..3 {
        let run = stage.joined("run");
        run.regulate(1);
        run.publish_object_class_attributes(h.unit, [h.name]);
        run.reserve("flagship");
        let object = run.register_object_instance(h.unit, "flagship");
        watcher.discovers(object, h.unit);
        run.register_federation_synchronization_point("start", "", [run.handle()]);
        eventually!(run, SynchronizationPointRegistrationSucceeded { .. });
        run.drop_ambassador();
        watcher.removes(object);
        assert_eq!(watcher.query_galt(), None);
    }
}
