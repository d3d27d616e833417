//! Retracting messages.

use super::delivery::timed_unit;
use crate::scenarios::shorthand::*;

in_both_time_types! {
    standard!(a_queued_message_is_withdrawn_silently, "8.21, 8.22"),
    standard!(a_retraction_lets_a_next_message_request_go_on, "8.10, 8.22"),
    standard!(whoever_has_a_message_is_asked_to_retract_it, "8.22"),
    standard!(a_message_is_not_delivered_after_its_retraction, "8.22"),
    standard!(a_rollback_leaves_only_the_messages_that_stand, "8.18, 8.22"),
    standard!(one_passel_is_enough_to_be_asked_to_retract, "6.1.11, 8.22"),
    standard!(retraction_spares_the_receive_order_part, "8.1.10"),
    standard!(a_retracted_deletion_keeps_the_instance, "8.21"),
    standard!(a_retracted_deletion_restores_a_removed_instance, "8.21"),
    standard!(a_retracted_deletion_keeps_a_flushed_instance, "6.15, 8.21"),
    standard!(only_a_message_beyond_the_lookahead_can_be_retracted, "8.21").since(Edition::Ieee2000),
    standard!(only_a_regulating_sender_retracts, "8.21").since(Edition::Ieee2000),
}

fn a_queued_message_is_withdrawn_silently(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let sent = [5, 5, 6].map(|ticks| a.signal(ticks));
    a.settle();
    a.retract(sent[1]);
    a.advance(10);
    b.ask(TAR, 10);
    for kept in [sent[0], sent[2]] {
        assert_eq!(b.receives(b.interaction("Signal")).retraction, Some(kept));
    }
    b.granted(10);
    b.quiet();
}

fn a_retraction_lets_a_next_message_request_go_on(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let sent = a.signal(5);
    b.ask(NMR, 10);
    b.quiet();
    a.retract(sent);
    a.advance(10);
    b.granted(10);
}

fn whoever_has_a_message_is_asked_to_retract_it(stage: &Stage) {
    let [a, flusher] = sender_and_receiver(stage);
    let [free, deaf] = stage.federates();
    free.listen(free.interaction("Signal"));
    let retraction = a.signal(5);
    free.receives(free.interaction("Signal"));
    flusher.ask(FQR, 10);
    flusher.hears([5]);
    flusher.flushed(1, 5);
    a.retract(retraction);
    for federate in [&free, &flusher] {
        assert_eq!(federate.next_callback(), RequestRetraction { retraction });
    }
    a.quiet();
    deaf.quiet();
}

fn a_message_is_not_delivered_after_its_retraction(stage: &Stage) {
    let [a, b] = stage.federates();
    a.regulate(1);
    b.listen(b.interaction("Signal"));
    a.retract(a.signal(5));
    let names = Vec::from_iter(b.drain().iter().map(Callback::name));
    assert!(
        matches!(names[..], [] | ["RequestRetraction"] | ["ReceiveInteraction", "RequestRetraction"]),
        "{names:?}"
    );
}

fn a_rollback_leaves_only_the_messages_that_stand(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let sent = [3, 4, 5, 6, 7, 8].map(|ticks| a.signal(ticks));
    a.settle();
    b.ask(FQR, 10);
    b.hears([3, 4, 5, 6, 7, 8]);
    b.flushed(1, 3);
    let queued = [9, 10, 11].map(|ticks| a.signal(ticks));
    for retraction in [sent[1], queued[0], sent[4], queued[2]] {
        a.retract(retraction);
        a.fails(MessageCanNoLongerBeRetracted).retract(retraction);
    }
    for retraction in [sent[1], sent[4]] {
        assert_eq!(b.next_callback(), RequestRetraction { retraction });
    }
    a.advance(20);
    assert_eq!(b.query_lits(), Some(b.time(10)));
    b.ask(TAR, 20);
    b.hears([10]);
    b.granted(20);
}

fn one_passel_is_enough_to_be_asked_to_retract(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    a.request_attribute_transportation_type_change(object, [h.speed], a.best_effort());
    a.transportation_changes();
    let sent = a.update_attribute_values(object, [(h.position, ""), (h.speed, "")], "", a.time(5));
    next!(b, ReflectAttributeValues { .. });
    a.retract(sent.expect("both attributes are in timestamp order"));
    a.settle();
    eventually!(b, RequestRetraction { retraction } if Some(retraction) == sent);
}

fn retraction_spares_the_receive_order_part(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    let retraction = a.update_attribute_values(object, [(h.name, ""), (h.speed, "")], "", a.time(5));
    a.retract(retraction.expect("one attribute is in timestamp order"));
    a.advance(10);
    b.ask(TAR, 10);
    b.reflects(object, [h.name]);
    b.granted(10);
}

#[track_caller]
fn delete_at(federate: &Federate, object: ObjectInstanceHandle, ticks: i64) -> MessageRetractionHandle {
    let retraction = federate.delete_object_instance(object, "", federate.time(ticks));
    retraction.expect("the privilege to delete is in timestamp order")
}

fn a_retracted_deletion_keeps_the_instance(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    b.take_from(&a, object, [h.position]);
    a.retract(delete_at(&a, object, 5));
    a.update_attribute_values(object, [(h.speed, "")], "", a.time(8));
    a.advance(10);
    b.ask(TAR, 10);
    b.reflects(object, [h.speed]);
    b.granted(10);
    assert!(a.owns(object, h.privilege) && b.owns(object, h.position));
}

fn a_retracted_deletion_restores_a_removed_instance(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.take_from(&a, object, [h.position]);
    let retraction = delete_at(&a, object, 5);
    b.removes(object);
    b.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
    a.retract(retraction);
    eventually!(b, RequestRetraction { retraction: named } if named == retraction);
    // The instance may come back with a discovery, and the attribute with a notification.
    b.drain();
    assert!(b.owns(object, h.position));
    a.update(object, [h.name]);
    b.reflects(object, [h.name]);
    b.update(object, [h.position]);
    a.reflects(object, [h.position]);
}

fn a_retracted_deletion_keeps_a_flushed_instance(stage: &Stage) {
    let ([a, b], h, object) = timed_unit(stage);
    b.take_from(&a, object, [h.position]);
    let retraction = delete_at(&a, object, 5);
    a.settle();
    b.ask(FQR, 10);
    b.removes(object);
    b.flushed(1, 5);
    a.retract(retraction);
    assert_eq!(b.next_callback(), RequestRetraction { retraction });
    a.advance(10);
    b.advance(10);
    assert!(b.owns(object, h.position));
}

fn only_a_message_beyond_the_lookahead_can_be_retracted(stage: &Stage) {
    let [a] = stage.federates();
    a.regulate(2);
    let [at_2, at_3, at_7, at_8, at_9] = [2, 3, 7, 8, 9].map(|ticks| a.signal(ticks));
    a.fails(MessageCanNoLongerBeRetracted).retract(at_2);
    a.retract(at_3);
    a.ask(TAR, 5);
    a.fails(MessageCanNoLongerBeRetracted).retract(at_7);
    a.retract(at_8);
    a.granted(5);
    a.advance(50);
    a.fails(MessageCanNoLongerBeRetracted).retract(at_9);
}

fn only_a_regulating_sender_retracts(stage: &Stage) {
    let [a, b] = stage.federates();
    a.regulate(1);
    b.regulate(1);
    b.listen(b.interaction("Signal"));
    let own = a.signal(5);
    let received = b.receives(b.interaction("Signal")).retraction.expect("it was sent in timestamp order");
    assert_ne!(b.signal(5), received);
    b.fails(InvalidMessageRetractionHandle).retract(received);
    b.fails(InvalidMessageRetractionHandle).retract(MessageRetractionHandle(0));
    a.disable_time_regulation();
    a.fails(TimeRegulationIsNotEnabled).retract(own);
}
