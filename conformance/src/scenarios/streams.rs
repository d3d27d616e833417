//! What changes in the middle of a steady stream of messages. On one host such a stream takes a direct lane.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(a_subscription_in_mid_stream_holds_once_it_returns),
    partita!(a_stream_precedes_the_divestiture_and_the_next_owners_stream),
    partita!(a_stream_precedes_the_removal_when_its_sender_is_killed).needs(&[Need::OwnProcess]),
];

/// Sends until the route is well known, with every message received before the next.
fn stream(sender: &Federate, receiver: &Federate, object: ObjectInstanceHandle, attribute: AttributeHandle) {
    for _ in 0..12 {
        sender.update(object, [attribute]);
        receiver.reflects(object, [attribute]);
    }
}

fn a_subscription_in_mid_stream_holds_once_it_returns(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    c.unsubscribe_object_class(h.unit);
    a.publish_interaction_class(h.note);
    b.listen(h.note);
    stream(&a, &b, object, h.speed);
    for _ in 0..12 {
        a.emit(h.note);
        b.receives(h.note);
    }
    c.listen(h.note);
    a.emit(h.note);
    [&b, &c].iter().for_each(|receiver| _ = receiver.receives(h.note));
    stream(&a, &b, object, h.speed);
    c.subscribe(h.unit, [h.speed]);
    a.update(object, [h.name, h.speed]);
    b.reflects(object, [h.name, h.speed]);
    c.reflects(object, [h.speed]);
}

fn a_stream_precedes_the_divestiture_and_the_next_owners_stream(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    a.unsubscribe_object_class(h.unit);
    b.unsubscribe_object_class(h.unit);
    let mut expected = Vec::new();
    for (owner, heir, tag) in [(&a, &b, "a"), (&b, &a, "b"), (&a, &b, "a again")] {
        for _ in 0..12 {
            owner.update_attribute_values(object, [(h.speed, "")], tag, None);
            expected.push(tag.as_bytes());
        }
        heir.take_from(owner, object, [h.speed]);
    }
    for (callback, expected) in c.next_callbacks(expected.len()).into_iter().zip(expected) {
        assert!(
            matches!(&callback, ReflectAttributeValues { tag, .. } if **tag == *expected),
            "{callback:?}"
        );
    }
}

fn a_stream_precedes_the_removal_when_its_sender_is_killed(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.set_automatic_resign_directive(ResignAction::DeleteObjects);
    stream(&a, &b, object, h.speed);
    (0..5).for_each(|_| a.update(object, [h.speed]));
    a.kill();
    (0..5).for_each(|_| _ = b.reflects(object, [h.speed]));
    b.removes(object);
}
