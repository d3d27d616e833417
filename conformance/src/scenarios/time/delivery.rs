//! Order types, and when messages are delivered.

use OrderType::{Receive, TimeStamp};

use crate::scenarios::shorthand::*;

in_both_time_types! {
    standard!(the_sent_order_follows_three_conditions, "8.1.2").since(Edition::Ieee2000),
    standard!(an_update_is_split_by_order, "6.1.11, 8.1.10").since(Edition::Ieee2000),
    standard!(receive_order_waits_for_an_advance, "8.1.7").field_case("F17"),
    standard!(asynchronous_delivery_frees_receive_order_only, "8.14, 8.15"),
    standard!(an_attributes_order_can_change, "8.23").since(Edition::Ieee2000),
    standard!(an_attributes_order_reverts_with_ownership, "8.23").since(Edition::Ieee2000),
    standard!(an_interactions_order_changes_for_one_sender, "8.24").since(Edition::Ieee2000),
    standard!(a_queued_message_needs_its_subscription_still, "8.1.8"),
    standard!(a_former_owners_queued_update_arrives, "7.1.2"),
    standard!(a_timed_deletion_takes_effect_at_its_time, "6.14, 6.15"),
    standard!(a_timed_deletion_ends_with_regulation, "6.14"),
    standard!(a_doomed_instance_can_still_be_discovered, "6.14"),
    partita!(a_doomed_instance_lives_until_its_time),
    standard!(a_flushed_removal_waits_for_its_time, "6.15"),
    standard!(an_untimed_deletion_drops_queued_updates, "6.11, 6.15"),
}

fn orders(receipt: &Receipt) -> (OrderType, OrderType) {
    (receipt.sent_order, receipt.received_order)
}

/// A regulating owner of a unit, and a constrained subscriber.
pub(super) fn timed_unit(stage: &Stage) -> ([Federate; 2], Handles, ObjectInstanceHandle) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.constrain();
    ([a, b], h, object)
}

fn the_sent_order_follows_three_conditions(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    for class in [h.signal, h.note] {
        a.publish_interaction_class(class);
        b.listen(class);
    }
    for regulating in [false, true] {
        if regulating {
            a.regulate(1);
        }
        for (class, time) in [(h.signal, None), (h.signal, Some(5)), (h.note, None), (h.note, Some(5))] {
            let time = time.map(|ticks| a.time(ticks));
            let is_ordered = regulating && class == h.signal && time.is_some();
            let retraction = a.send_interaction(class, a.payload(class), "", time.clone());
            assert_eq!(retraction.is_some(), is_ordered);
            let receipt = b.receives(class);
            assert_eq!(orders(&receipt), (if is_ordered { TimeStamp } else { Receive }, Receive));
            assert_eq!((receipt.time, receipt.retraction), (time, retraction));
        }
    }
}

fn an_update_is_split_by_order(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    let retraction = a.update_attribute_values(object, [(h.name, ""), (h.speed, "")], "", a.time(5));
    b.ask(TAR, 10);
    let receipt = b.reflects(object, [h.name]);
    assert_eq!(
        (orders(&receipt), receipt.time, receipt.retraction),
        ((Receive, Receive), Some(b.time(5)), None)
    );
    b.quiet();
    a.advance(10);
    let receipt = b.reflects(object, [h.speed]);
    assert_eq!((orders(&receipt), receipt.time), ((TimeStamp, TimeStamp), Some(b.time(5))));
    assert!(retraction.is_some() && receipt.retraction == retraction);
    b.granted(10);
}

fn receive_order_waits_for_an_advance(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    b.listen(h.note);
    a.advance(100);
    b.ask(TAR, 1);
    b.settle();
    // These arrive behind the grant, or ahead of it. Neither holds it up.
    a.emit(h.note);
    a.settle();
    let mut notes = 0;
    while let ReceiveInteraction { .. } = b.next_callback() {
        notes += 1;
    }
    assert_eq!(b.query_logical_time(), b.time(1));

    a.update(object, [h.name]);
    b.discovers(a.register_object_instance(h.unit, None), h.unit);
    b.reserve("flagship");
    b.quiet();
    b.ask(TAR, 2);
    eventually!(b, ReflectAttributeValues { .. });
    (notes..1).for_each(|_| _ = b.receives(h.note));
    b.granted(2);
}

fn asynchronous_delivery_frees_receive_order_only(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let note = a.interaction("Note");
    b.listen(note);
    b.fails(AsynchronousDeliveryAlreadyDisabled).disable_asynchronous_delivery();
    a.emit(note);
    a.signal(1);
    a.advance(10);
    b.quiet();
    b.enable_asynchronous_delivery();
    b.fails(AsynchronousDeliveryAlreadyEnabled).enable_asynchronous_delivery();
    b.receives(note);
    a.emit(note);
    b.receives(note);
    b.disable_asynchronous_delivery();
    a.emit(note);
    b.quiet();
}

fn an_attributes_order_can_change(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    let change =
        |object, attribute| [request().change_attribute_order_type(object, [h.position, attribute], Receive)];
    a.refuses(ObjectInstanceNotKnown, change(NO_OBJECT, h.speed));
    a.refuses(AttributeNotDefined, change(object, h.turret));
    a.refuses(AttributeNotOwned, change(object, h.noise));
    a.change_attribute_order_type(object, [h.name], TimeStamp);
    a.change_attribute_order_type(object, [h.speed, h.privilege], Receive);
    let other = a.register_object_instance(h.unit, None);
    b.discovers(other, h.unit);
    for (object, attribute, order) in [
        (object, h.name, TimeStamp),
        (object, h.position, TimeStamp),
        (object, h.speed, Receive),
        (other, h.speed, TimeStamp),
    ] {
        a.update_attribute_values(object, [(attribute, "")], "", a.time(5));
        assert_eq!(b.reflects(object, [attribute]).sent_order, order);
    }
    assert_eq!(a.delete_object_instance(object, "", a.time(5)), None);
    assert_eq!(b.removes(object).sent_order, Receive);
}

fn an_attributes_order_reverts_with_ownership(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.regulate(1);
    a.change_attribute_order_type(object, [h.speed], Receive);
    for (owner, taker) in [(&a, &b), (&b, &a)] {
        taker.take_from(owner, object, [h.speed]);
        taker.update_attribute_values(object, [(h.speed, "")], "", taker.time(5));
        assert_eq!(owner.reflects(object, [h.speed]).sent_order, TimeStamp);
    }
}

fn an_interactions_order_changes_for_one_sender(stage: &Stage) {
    let [a, b, c] = stage.federates();
    let h = a.handles();
    a.fails(InteractionClassNotDefined).change_interaction_order_type(NO_INTERACTION, Receive);
    a.fails(InteractionClassNotPublished).change_interaction_order_type(h.signal, Receive);
    a.regulate(1);
    b.regulate(1);
    a.publish_interaction_class(h.alarm);
    c.listen(h.signal);
    a.change_interaction_order_type(h.signal, Receive);
    for (sender, class, order) in
        [(&a, h.signal, Receive), (&a, h.alarm, TimeStamp), (&b, h.signal, TimeStamp)]
    {
        sender.send_interaction(class, sender.payload(class), "", sender.time(5));
        assert_eq!(c.receives(h.signal).sent_order, order);
    }
}

fn a_queued_message_needs_its_subscription_still(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    a.signal(3);
    a.update_attribute_values(object, [(h.position, ""), (h.speed, "")], "", a.time(5));
    a.advance(10);
    b.unsubscribe_interaction_class(h.signal);
    b.unsubscribe_object_class_attributes(h.unit, [h.speed]);
    // The signal is not delivered, and so does not cut the advance short.
    b.ask(NMR, 10);
    b.reflects(object, [h.position]);
    b.granted(5);
}

fn a_former_owners_queued_update_arrives(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(5));
    b.take_from(&a, object, [h.speed]);
    a.advance(10);
    b.ask(TAR, 10);
    b.reflects(object, [h.speed]);
    b.granted(10);
}

fn a_timed_deletion_takes_effect_at_its_time(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    let retraction = a.delete_object_instance(object, "", a.time(10));
    a.fails(InvalidLogicalTime).update_attribute_values(object, [(h.speed, "")], "", a.time(11));
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(8));
    a.advance(9);
    assert_eq!(a.get_known_object_class_handle(object), h.unit);
    a.advance(10);
    a.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);

    b.ask(TAR, 9);
    b.reflects(object, [h.speed]);
    b.granted(9);
    assert_eq!(b.get_known_object_class_handle(object), h.unit);
    b.ask(TAR, 10);
    let receipt = b.removes(object);
    assert_eq!((orders(&receipt), receipt.time), ((TimeStamp, TimeStamp), Some(b.time(10))));
    assert!(retraction.is_some() && receipt.retraction == retraction);
    b.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
    b.granted(10);
    a.quiet();
}

fn a_timed_deletion_ends_with_regulation(stage: &Stage) {
    let ([a, b], _, object) = timed_unit(stage);
    stage.joined("c").regulate(100);
    a.delete_object_instance(object, "", a.time(10));
    a.disable_time_regulation();
    a.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
    a.resign_federation_execution(ResignAction::NoAction);
    b.advance(9);
    b.ask(TAR, 10);
    b.removes(object);
    b.granted(10);
}

fn a_doomed_instance_can_still_be_discovered(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let h = a.handles();
    let object = a.register(h.unit, [h.name]);
    a.delete_object_instance(object, "", a.time(10));
    b.subscribe(h.unit, [h.name]);
    // Discovery is optional here, but then the removal must follow in its time.
    let discovered = !b.drain().is_empty();
    a.advance(20);
    b.advance(9);
    b.ask(TAR, 10);
    if discovered {
        b.removes(object);
    }
    b.granted(10);
    b.quiet();
}

fn a_doomed_instance_lives_until_its_time(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let h = a.handles();
    let object = a.register(h.unit, [h.position, h.speed]);
    a.delete_object_instance(object, "", a.time(10));
    a.settle();
    b.subscribe(h.unit, [h.position]);
    b.discovers(object, h.unit);
    b.subscribe(h.unit, [h.speed]);
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(5));
    a.advance(20);
    b.ask(TAR, 20);
    b.reflects(object, [h.speed]);
    b.removes(object);
    b.granted(20);
    b.quiet();
}

fn a_flushed_removal_waits_for_its_time(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    a.delete_object_instance(object, "", a.time(10));
    a.settle();
    b.ask(FQR, 20);
    b.removes(object);
    b.flushed(1, 10);
    assert_eq!(b.get_known_object_class_handle(object), h.unit);
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(5));
    a.advance(10);
    b.ask(TAR, 10);
    b.reflects(object, [h.speed]);
    b.granted(10);
    b.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
}

fn an_untimed_deletion_drops_queued_updates(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(5));
    a.delete_object_instance(object, "", None);
    b.quiet();
    b.ask(NMR, 10);
    b.removes(object);
    a.advance(10);
    b.granted(10);
}
