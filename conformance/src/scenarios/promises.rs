//! What Partita promises about delivery and errors, beyond the standard.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(each_senders_messages_arrive_once_and_as_sent),
    partita!(an_instances_life_arrives_in_sequence),
    partita!(an_instances_life_keeps_its_sequence_while_it_waits),
    partita!(an_update_precedes_the_divestiture_after_it),
    partita!(a_message_precedes_the_point_grant_or_resignation_after_it),
    partita!(a_subscription_holds_once_it_returns),
    partita!(a_refused_declaration_changes_nothing),
    partita!(an_exception_names_what_was_wrong).since(Edition::Ieee2000),
    partita!(a_flood_of_registrations_is_discovered).field_case("F32"),
];

fn each_senders_messages_arrive_once_and_as_sent(stage: &Stage) {
    const COUNT: u8 = 200;
    let ([a, b, c], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    a.unsubscribe_object_class(h.unit);
    b.unsubscribe_object_class(h.unit);
    let senders = [(&a, h.name), (&b, h.speed)];
    senders.iter().for_each(|(sender, _)| sender.publish_interaction_class(h.note));
    c.listen(h.note);
    for serial in 0..COUNT {
        for (index, (sender, attribute)) in senders.into_iter().enumerate() {
            let tag = vec![index as u8, serial];
            sender.start(match serial % 3 {
                0 => request().send_interaction(h.note, NO_VALUES, tag, None),
                _ => request().update_attribute_values(object, [(attribute, "")], tag, None),
            });
        }
        assert!([&a, &b].map(Federate::finish).iter().all(|outcome| matches!(outcome, Outcome::Returned(_))));
    }
    let mut expected = [0, 0];
    for callback in c.next_callbacks(2 * usize::from(COUNT)) {
        let (ReceiveInteraction { tag, .. } | ReflectAttributeValues { tag, .. }) = callback else {
            panic!("{callback:?} was not sent");
        };
        assert_eq!(tag[1], expected[usize::from(tag[0])]);
        expected[usize::from(tag[0])] += 1;
    }
    c.quiet();
}

/// Registers, updates and deletes instances, none of which a subscriber has heard of yet.
fn live_briefly(federate: &Federate, h: Handles) -> [ObjectInstanceHandle; 20] {
    federate.publish_object_class_attributes(h.unit, [h.name]);
    [(); 20].map(|()| {
        let object = federate.register_object_instance(h.unit, None);
        federate.update(object, [h.name]);
        federate.delete_object_instance(object, "", None);
        object
    })
}

fn an_instances_life_arrives_in_sequence(stage: &Stage) {
    let (a, subscribers) = (stage.joined("a"), [stage.joined("b"), stage.joined_immediate("c")]);
    let h = a.handles();
    subscribers.iter().for_each(|subscriber| subscriber.subscribe(h.unit, [h.name]));
    for object in live_briefly(&a, h) {
        for subscriber in &subscribers {
            subscriber.discovers(object, h.unit);
            subscriber.reflects(object, [h.name]);
            subscriber.removes(object);
        }
    }
}

fn an_instances_life_keeps_its_sequence_while_it_waits(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let h = a.handles();
    b.subscribe(h.unit, [h.name]);
    let objects = live_briefly(&a, h);
    objects.iter().for_each(|&object| _ = b.discovers(object, h.unit));
    b.quiet();
    b.ask(TAR, 0);
    for object in objects {
        b.reflects(object, [h.name]);
        b.removes(object);
    }
    b.granted(0);
}

fn an_update_precedes_the_divestiture_after_it(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.update(object, [h.speed]);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    b.reflects(object, [h.speed]);
    next!(b, AttributeOwnershipAcquisitionNotification { .. });
}

fn a_message_precedes_the_point_grant_or_resignation_after_it(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.listen(h.note);
    a.publish_interaction_class(h.note);
    let send = || a.repeat(50, request().send_interaction(h.note, NO_VALUES, "", None));
    let receive = || (0..50).for_each(|_| _ = b.receives(h.note));

    b.register_federation_synchronization_point("sent", "", []);
    b.next_callbacks(2);
    b.synchronization_point_achieved("sent", true);
    next!(a, AnnounceSynchronizationPoint { .. });
    send();
    a.synchronization_point_achieved("sent", true);
    receive();
    next!(b, FederationSynchronized { .. });
    next!(a, FederationSynchronized { .. });

    a.regulate(1);
    b.constrain();
    b.ask(TAR, 5);
    send();
    a.ask(TAR, 5);
    receive();
    b.granted(5);

    b.disable_time_constrained();
    send();
    a.resign_federation_execution(ResignAction::DeleteObjects);
    a.disconnect();
    receive();
    b.removes(object);
}

fn a_subscription_holds_once_it_returns(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.publish_interaction_class(h.note);
    for _ in 0..50 {
        b.subscribe_interaction_class(h.note, true);
        a.send_interaction(h.note, NO_VALUES, "", None);
        b.receives(h.note);
        b.unsubscribe_interaction_class(h.note);
        b.subscribe_object_class_attributes(h.unit, [h.name], true, "");
        a.update(object, [h.name]);
        b.reflects(object, [h.name]);
        b.unsubscribe_object_class(h.unit);
    }
}

fn a_refused_declaration_changes_nothing(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.fails(AttributeNotDefined).unpublish_object_class_attributes(h.unit, [h.name, h.turret]);
    a.fails(AttributeNotDefined).publish_object_class_attributes(h.truck, [h.name, h.turret]);
    a.fails(ObjectClassNotPublished).register_object_instance(h.truck, None);
    b.fails(AttributeNotDefined).unsubscribe_object_class_attributes(h.unit, [h.name, h.turret]);
    b.fails(InvalidUpdateRateDesignator).subscribe_object_class_attributes(h.tank, [h.name], true, "Brisk");
    a.update(object, [h.name]);
    b.reflects(object, [h.name]);
    b.discovers(a.register(h.tank, [h.name]), h.unit);
}

fn an_exception_names_what_was_wrong(stage: &Stage) {
    let ([a], h, object) = shared_unit(stage);
    a.regulate(17);
    a.advance(300);
    for (kind, request, parts) in [
        (
            AttributeNotOwned,
            request().update_attribute_values(object, [(h.noise, "")], "", None),
            &["Noise"][..],
        ),
        (
            AttributeNotDefined,
            request().publish_object_class_attributes(h.unit, [h.turret]),
            &["Turret", "Unit"],
        ),
        (ObjectClassNotPublished, request().register_object_instance(h.truck, None), &["Truck"]),
        (InteractionClassNotPublished, request().send_interaction(h.alarm, NO_VALUES, "", None), &["Alarm"]),
        (ObjectInstanceNameNotReserved, request().register_object_instance(h.unit, "Ajax"), &["Ajax"]),
        (ObjectInstanceNotKnown, request().delete_object_instance(NO_OBJECT, "", None), &["7654321"]),
        (NameNotFound, request().get_attribute_handle(h.tank, "Keel"), &["Keel", "Tank"]),
        (InvalidLogicalTime, request().send_interaction(h.signal, NO_VALUES, "", 305), &["305", "317"]),
        (LogicalTimeAlreadyPassed, request().time_advance_request(299), &["299", "300"]),
        (
            SynchronizationPointLabelNotAnnounced,
            request().synchronization_point_achieved("dawn", true),
            &["dawn"],
        ),
        (FederationExecutionDoesNotExist, request().destroy_federation_execution("Atlantis"), &["Atlantis"]),
    ] {
        let Exception { name, message } = a.fails(kind).invoke::<()>(request);
        assert!(parts.iter().all(|part| message.contains(part)), "{name} should name {parts:?}: {message}");
    }
}

fn a_flood_of_registrations_is_discovered(stage: &Stage) {
    // An unoptimized build takes ten times as long for each.
    const COUNT: u32 = if cfg!(debug_assertions) { 20_000 } else { 200_000 };
    let [a, b] = stage.federates();
    let h = a.handles();
    a.publish_object_class_attributes(h.unit, [h.name]);
    b.subscribe(h.unit, [h.name]);
    a.start(Request::Repeat {
        count: COUNT,
        request: request().register_object_instance(h.unit, None).into(),
    });
    let mut objects = set(b.next_callbacks(COUNT as usize).into_iter().map(|callback| match callback {
        DiscoverObjectInstance { object, .. } => object,
        other => panic!("{other:?} is no discovery"),
    }));
    assert!(matches!(a.finish(), Outcome::Returned(_)));
    objects.dedup();
    assert_eq!(objects.len(), COUNT as usize);
    b.resign();
}
