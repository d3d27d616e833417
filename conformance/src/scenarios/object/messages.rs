//! Updates, interactions and requests for values.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(an_interaction_needs_no_parameters, "6.12, 6.13"),
    standard!(an_update_reaches_every_other_subscriber, "6.10, 6.11"),
    standard!(an_interaction_reaches_every_other_subscriber, "6.12, 6.13"),
    standard!(values_and_tags_are_any_bytes, "6.10, 6.12"),
    standard!(an_update_is_split_by_transportation, "6.1.11"),
    standard!(a_faulty_update_sends_nothing, "6.10"),
    standard!(a_faulty_interaction_sends_nothing, "6.12"),
    partita!(an_undefined_parameter_is_reported_before_an_unpublished_class).since(Edition::Ieee2000),
    standard!(a_request_for_an_instance_goes_to_each_owner, "6.19, 6.20"),
    standard!(a_request_for_a_class_covers_its_subclasses, "6.19, 6.20"),
    standard!(requests_need_defined_handles, "6.19"),
    standard!(an_update_rate_thins_best_effort_updates, "6.1.12"),
    standard!(an_update_rate_drops_nothing_reliable, "6.1.12"),
    partita!(an_update_rate_is_kept_for_each_instance_and_subscriber),
];

#[track_caller]
fn assert_plain(federate: &Federate, receipt: Receipt) {
    assert_eq!((receipt.sent_order, receipt.received_order), (OrderType::Receive, OrderType::Receive));
    assert_eq!((receipt.time, receipt.retraction, receipt.regions), (None, None, None));
    assert_eq!(receipt.transportation, federate.reliable());
}

fn an_update_reaches_every_other_subscriber(stage: &Stage) {
    let ([a, b, c], h, instance) = shared_unit(stage);
    let sent = [(h.name, "Ajax"), (h.position, "north")];
    assert_eq!(a.update_attribute_values(instance, sent, "why", None), None);
    for federate in [&b, &c] {
        let ReflectAttributeValues { object, values, tag, receipt } = federate.next_callback() else {
            panic!("{} did not reflect", federate.name());
        };
        assert_eq!((object, values, &*tag), (instance, sent.into_iter().collect(), &b"why"[..]));
        assert_plain(federate, receipt);
    }
    a.quiet();
}

fn an_interaction_reaches_every_other_subscriber(stage: &Stage) {
    let [a, b, c] = stage.federates();
    let (signal, level) = (a.interaction("Signal"), a.parameter("Signal", "Level"));
    a.publish_interaction_class(signal);
    for federate in [&a, &b, &c] {
        federate.listen(signal);
    }
    assert_eq!(a.send_interaction(signal, [(level, "high")], "why", None), None);
    for federate in [&b, &c] {
        let ReceiveInteraction { class, values, tag, receipt } = federate.next_callback() else {
            panic!("{} did not receive", federate.name());
        };
        assert_eq!((class, values, &*tag), (signal, [(level, "high")].into_iter().collect(), &b"why"[..]));
        assert_plain(federate, receipt);
    }
    a.quiet();
}

fn values_and_tags_are_any_bytes(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let text = a.parameter("Note", "Text");
    a.publish_interaction_class(h.note);
    b.listen(h.note);
    for size in [0, 1, 7, 8, 9, 255, 70_001] {
        let bytes = Vec::from_iter((0..size).map(|index| (index % 251) as u8));
        let label = Tag::Owned(bytes[..size.min(300)].into());
        let sent = [(h.name, &bytes[..]), (h.position, &[]), (h.speed, &[0xff])];
        a.update_attribute_values(object, sent, label.clone(), None);
        let (values, tag) = next!(b, ReflectAttributeValues { values, tag, .. } => (values, tag));
        assert!(values == sent.into_iter().collect() && tag == label, "an update of {size} bytes changed");
        a.send_interaction(h.note, [(text, &bytes)], label.clone(), None);
        let (values, tag) = next!(b, ReceiveInteraction { values, tag, .. } => (values, tag));
        assert!(values.get(text) == Some(&bytes) && tag == label, "an interaction of {size} bytes changed");
    }
}

fn an_update_is_split_by_transportation(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name, h.speed, h.noise]);
    let object = a.register(h.unit, [h.name, h.speed, h.noise]);
    b.discovers(object, h.unit);
    a.update_attribute_values(object, [(h.name, "1"), (h.noise, "2"), (h.speed, "3")], "both", None);
    let (reliable, best_effort) = (b.reliable(), b.best_effort());
    let passel = eventually!(b, ReflectAttributeValues { values, tag, receipt, .. }
        if receipt.transportation == reliable && *tag == *b"both" => values);
    assert_eq!(passel, [(h.name, "1"), (h.speed, "3")].into_iter().collect());
    for callback in b.drain() {
        let ReflectAttributeValues { values, tag, receipt, .. } = callback else { panic!("{callback:?}") };
        assert_eq!((values, &*tag), ([(h.noise, "2")].into_iter().collect(), &b"both"[..]));
        assert_eq!(receipt.transportation, best_effort);
    }
}

fn a_faulty_update_sends_nothing(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let update =
        |object, other| request().update_attribute_values(object, [(h.name, ""), (other, "")], "", None);
    a.refuses(ObjectInstanceNotKnown, [update(NO_OBJECT, h.speed)]);
    a.refuses(AttributeNotDefined, [update(object, NO_ATTRIBUTE), update(object, h.turret)]);
    a.refuses(AttributeNotOwned, [update(object, h.noise)]);
    b.refuses(AttributeNotOwned, [update(object, h.speed)]);
    a.quiet();
    b.quiet();
}

fn a_faulty_interaction_sends_nothing(stage: &Stage) {
    let [a, b] = stage.federates();
    let (signal, text) = (a.interaction("Signal"), a.parameter("Signal", "Text"));
    a.publish_interaction_class(signal);
    b.listen(signal);
    let send = |class, other| request().send_interaction(class, [(text, ""), (other, "")], "", None);
    a.refuses(InteractionClassNotDefined, [send(NO_INTERACTION, a.parameter("Signal", "Level"))]);
    let cause = a.parameter("Signal.Alarm", "Cause");
    a.refuses(InteractionParameterNotDefined, [send(signal, NO_PARAMETER), send(signal, cause)]);
    b.quiet();
}

fn an_undefined_parameter_is_reported_before_an_unpublished_class(stage: &Stage) {
    let [a] = stage.federates();
    let (signal, cause) = (a.interaction("Signal"), a.parameter("Signal.Alarm", "Cause"));
    a.fails(InteractionParameterNotDefined).send_interaction(signal, [(cause, "")], "", None);
}

fn a_request_for_an_instance_goes_to_each_owner(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    c.request_instance_attribute_value_update(object, [h.name, h.position, h.speed, h.noise], "please");
    assert_eq!(a.told(Provide, object, [h.name, h.position]), "please");
    assert_eq!(b.told(Provide, object, [h.speed]), "please");
    b.request_instance_attribute_value_update(object, [h.name, h.speed], "");
    a.told(Provide, object, [h.name]);
    for federate in [&a, &b, &c] {
        federate.quiet();
    }
}

fn a_request_for_a_class_covers_its_subclasses(stage: &Stage) {
    let [a, b, c] = stage.federates();
    let h = a.handles();
    a.register(h.unit, [h.name]);
    let tank = a.register(h.tank, [h.name, h.turret]);
    let heavy = b.register(h.heavy, [h.turret, h.speed]);
    b.register(h.truck, [h.name]);
    c.register(h.tank, [h.name]);
    // The requester need neither subscribe nor know the instances.
    c.request_class_attribute_value_update(h.tank, [h.name, h.turret], "please");
    assert_eq!(a.told(Provide, tank, [h.name, h.turret]), "please");
    b.told(Provide, heavy, [h.turret]);
    for federate in [&a, &b, &c] {
        federate.quiet();
    }
}

fn requests_need_defined_handles(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let object = a.register(h.tank, [h.name, h.turret]);
    b.fails(ObjectInstanceNotKnown).request_instance_attribute_value_update(object, [h.name], "");
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
    b.fails(AttributeNotDefined).request_instance_attribute_value_update(object, [h.name, h.turret], "");
    b.fails(AttributeNotDefined).request_class_attribute_value_update(h.unit, [h.name, h.turret], "");
    b.fails(ObjectClassNotDefined).request_class_attribute_value_update(NO_CLASS, [h.name], "");
    a.quiet();
}

/// How many of five quick updates reach a subscriber at one update in 100 seconds.
fn reflections_at_a_slow_rate(stage: &Stage, attribute: &str) -> usize {
    let [a, b] = stage.federates();
    let (unit, attribute) = (a.class("Unit"), a.attribute("Unit", attribute));
    b.subscribe_object_class_attributes(unit, [attribute], true, "Slow");
    let object = a.register(unit, [attribute]);
    b.discovers(object, unit);
    a.settle();
    (0..5).for_each(|_| a.update(object, [attribute]));
    b.drain().len()
}

fn an_update_rate_thins_best_effort_updates(stage: &Stage) {
    assert!(reflections_at_a_slow_rate(stage, "Noise") <= 1);
}

fn an_update_rate_drops_nothing_reliable(stage: &Stage) {
    assert_eq!(reflections_at_a_slow_rate(stage, "Name"), 5);
}

fn an_update_rate_is_kept_for_each_instance_and_subscriber(stage: &Stage) {
    let [a, slow, fast] = stage.federates();
    let h = a.handles();
    slow.subscribe_object_class_attributes(h.unit, [h.noise], true, "Slow");
    fast.subscribe(h.unit, [h.noise]);
    for _ in 0..2 {
        let object = a.register(h.unit, [h.noise]);
        (0..3).for_each(|_| a.update(object, [h.noise]));
        for (federate, count) in [(&slow, 1), (&fast, 3)] {
            federate.discovers(object, h.unit);
            (0..count).for_each(|_| _ = federate.reflects(object, [h.noise]));
            federate.quiet();
        }
    }
}

fn an_interaction_needs_no_parameters(stage: &Stage) {
    let [a, b] = stage.federates();
    let note = a.interaction("Note");
    a.publish_interaction_class(note);
    b.listen(note);
    a.send_interaction(note, NO_VALUES, "", None);
    next!(b, ReceiveInteraction { class, values, .. } if class == note && values.is_empty());
}
