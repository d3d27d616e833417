//! Subscribing, with inheritance and promotion.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(subscriptions_add_up, "5.6").since(Edition::Ieee2000),
    standard!(an_empty_set_subscribes_to_nothing, "5.6, 5.7"),
    standard!(an_instance_is_promoted_in_either_order, "5.6, 6.1.1").field_case("F12"),
    standard!(the_closest_subscribed_class_is_discovered, "5.6"),
    standard!(a_superclass_instance_is_not_discovered, "6.1.1"),
    standard!(the_known_class_never_changes, "5.1.2"),
    standard!(a_passive_subscriber_receives_everything, "5.6, 5.8"),
    standard!(unsubscribing_stops_reflections, "5.7"),
    standard!(unsubscribing_stops_discovery_but_not_removal, "5.7, 6.15"),
    standard!(unsubscribing_drops_what_is_on_its_way, "5.7, 5.9").needs(&[Need::LocalComponent]),
    standard!(an_interaction_is_promoted, "5.8"),
    standard!(an_interaction_is_promoted_when_it_is_received, "5.8").needs(&[Need::LocalComponent]),
    standard!(the_root_classes_can_be_subscribed, "5.6, 5.8"),
];

fn subscriptions_add_up(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let all = [h.name, h.position, h.speed];
    let object = a.register(h.unit, all);
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
    a.update(object, all);
    b.reflects(object, [h.name]);
    a.update(object, [h.speed]);
    b.quiet();
    b.subscribe(h.unit, [h.speed]);
    a.update(object, all);
    b.reflects(object, [h.name, h.speed]);
}

fn an_empty_set_subscribes_to_nothing(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.tank, []);
    b.subscribe(h.unit, [h.name]);
    b.subscribe(h.unit, []);
    b.unsubscribe_object_class_attributes(h.unit, []);
    b.discovers(a.register(h.tank, [h.name]), h.unit);
}

fn an_instance_is_promoted_in_either_order(stage: &Stage) {
    let [a, early, late] = stage.federates();
    let h = a.handles();
    early.subscribe(h.unit, [h.name]);
    let object = a.register(h.tank, [h.name, h.speed, h.turret]);
    late.subscribe(h.unit, [h.name]);
    for federate in [&early, &late] {
        federate.discovers(object, h.unit);
        assert_eq!(federate.get_known_object_class_handle(object), h.unit);
    }
    a.update(object, [h.name, h.speed, h.turret]);
    for federate in [&early, &late] {
        federate.reflects(object, [h.name]);
    }
    assert_eq!(a.get_known_object_class_handle(object), h.tank);
}

fn the_closest_subscribed_class_is_discovered(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name]);
    b.subscribe(h.tank, [h.turret]);
    let heavy = a.register(h.heavy, [h.name, h.turret]);
    b.discovers(heavy, h.tank);
    b.discovers(a.register(h.truck, [h.name]), h.unit);
    // Only the subscription at the known class counts.
    a.update(heavy, [h.name, h.turret]);
    b.reflects(heavy, [h.turret]);
    // Nothing that is subscribed at the candidate class has an owner.
    a.register(h.tank, [h.name]);
    b.quiet();
}

fn a_superclass_instance_is_not_discovered(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.tank, [h.name]);
    a.register(h.unit, [h.name]);
    a.register(h.truck, [h.name]);
    b.quiet();
}

fn the_known_class_never_changes(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let object = a.register(h.tank, [h.name, h.turret]);
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
    b.subscribe(h.tank, [h.name, h.turret]);
    a.update(object, [h.name, h.turret]);
    b.reflects(object, [h.name]);
    b.unsubscribe_object_class(h.unit);
    a.update(object, [h.name, h.turret]);
    b.quiet();
    assert_eq!(b.get_known_object_class_handle(object), h.unit);
}

fn a_passive_subscriber_receives_everything(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe_object_class_attributes(h.unit, [h.name], false, "");
    b.subscribe_interaction_class(h.note, false);
    let object = a.register(h.unit, [h.name]);
    b.discovers(object, h.unit);
    a.update(object, [h.name]);
    b.reflects(object, [h.name]);
    a.emit(h.note);
    b.receives(h.note);
}

fn unsubscribing_stops_reflections(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.unsubscribe_object_class_attributes(h.unit, [h.speed, h.noise]);
    a.update(object, [h.name, h.speed]);
    b.reflects(object, [h.name]);
    b.unsubscribe_object_class(h.unit);
    a.update(object, [h.name, h.speed]);
    b.quiet();
    b.subscribe(h.unit, [h.speed]);
    a.update(object, [h.name, h.speed]);
    b.reflects(object, [h.speed]);
}

fn unsubscribing_stops_discovery_but_not_removal(stage: &Stage) {
    let ([a, b], h, known) = shared_unit(stage);
    b.unsubscribe_object_class(h.unit);
    let unknown = a.register_object_instance(h.unit, None);
    a.delete_object_instance(unknown, "", None);
    a.delete_object_instance(known, "", None);
    b.removes(known);
    b.quiet();
}

fn unsubscribing_drops_what_is_on_its_way(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.listen(h.note);
    a.emit(h.note);
    a.update(object, [h.name, h.speed]);
    a.settle();
    b.unsubscribe_interaction_class(h.note);
    b.unsubscribe_object_class_attributes(h.unit, [h.speed]);
    b.reflects(object, [h.name]);
    a.update(object, [h.name]);
    let unseen = a.register_object_instance(h.unit, None);
    a.settle();
    b.unsubscribe_object_class(h.unit);
    b.quiet();
    b.subscribe(h.unit, [h.name]);
    b.discovers(unseen, h.unit);
    b.quiet();
}

fn an_interaction_is_promoted(stage: &Stage) {
    let [a, b, c, d] = stage.federates();
    let h = a.handles();
    let [text, cause, heat] = ["Text", "Cause", "Heat"].map(|name| a.parameter("Signal.Alarm.Fire", name));
    b.listen(h.signal);
    c.listen(h.signal);
    c.listen(h.alarm);
    d.listen(h.fire);
    a.publish_interaction_class(h.fire);
    a.settle();
    let sent = [(text, "help"), (cause, "match"), (heat, "high")];
    a.send_interaction(h.fire, sent, "", None);
    for (federate, received_class, count) in [(&b, h.signal, 1), (&c, h.alarm, 2), (&d, h.fire, 3)] {
        let received = next!(federate, ReceiveInteraction { class, values, .. } => (class, values));
        assert_eq!(received, (received_class, sent.into_iter().take(count).collect()));
        federate.quiet();
    }
    // With none of its parameters left, an interaction is received all the same.
    a.send_interaction(h.fire, [(heat, "low")], "", None);
    next!(b, ReceiveInteraction { values, .. } if values.is_empty());
    d.receives(h.fire);
    a.emit(h.alarm);
    d.quiet();
}

fn an_interaction_is_promoted_when_it_is_received(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let [text, cause] = ["Text", "Cause"].map(|name| a.parameter("Signal.Alarm", name));
    a.publish_interaction_class(h.alarm);
    b.listen(h.signal);
    b.listen(h.alarm);
    a.send_interaction(h.alarm, [(text, "help"), (cause, "match")], "", None);
    a.settle();
    b.unsubscribe_interaction_class(h.alarm);
    let received = next!(b, ReceiveInteraction { class, values, .. } => (class, values));
    assert_eq!(received, (h.signal, [(text, "help")].into_iter().collect()));
}

fn the_root_classes_can_be_subscribed(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let root = b.get_interaction_class_handle("HLAinteractionRoot");
    b.listen(root);
    a.emit(h.fire);
    b.receives(root);
    let root = b.get_object_class_handle("HLAobjectRoot");
    b.subscribe(root, [h.privilege]);
    let tank = a.register(h.tank, [h.name]);
    eventually!(b, DiscoverObjectInstance { object, class, .. } if (object, class) == (tank, root));
}
