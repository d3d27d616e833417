//! Interactions that are addressed to an object instance.

use super::*;

since_2025! {
    standard!(a_directed_interaction_reaches_the_owners, "6.1.8"),
    standard!(a_universal_subscriber_need_only_know_the_instance, "6.1.8"),
    standard!(a_directed_interaction_follows_ownership, "6.1.8"),
    standard!(a_directed_interaction_is_promoted, "5.1.4, 6.1.8"),
    standard!(a_directed_subscription_counts_at_the_known_class, "5.1.4, 6.1.8"),
    standard!(directed_and_plain_interactions_are_apart, "5.1.4"),
    standard!(directed_subscriptions_end_singly_or_together, "5.1.4").needs(&[Need::LocalComponent]),
    standard!(directed_publications_end_singly_or_together, "5.1.4"),
    standard!(a_directed_interaction_can_be_timed_and_retracted, "8.1"),
    standard!(a_directed_interaction_needs_its_instance_still, "5.1.4").needs(&[Need::LocalComponent]),
    standard!(directed_interactions_need_defined_handles, "5.1.4"),
}

#[derive(Clone, Copy)]
struct Target {
    ship: ObjectClassHandle,
    course: AttributeHandle,
    flag: AttributeHandle,
    object: ObjectInstanceHandle,
    h: Handles,
}

/// A submarine that the first federate owns, and that the others know as a ship. All may direct
/// signals and alarms at ships.
fn at_sea<const N: usize>(stage: &Stage) -> ([Federate; N], Target) {
    stage.create([stage.fom(), fleet(stage)], Timeline::INTEGER);
    let federates = stage.federates::<N>();
    let owner = &federates[0];
    let (ship, [course, flag], h) =
        (owner.class("Ship"), owner.attributes("Ship", ["Course", "Flag"]), owner.handles());
    let object = owner.register(owner.class("Ship.Submarine"), [course, flag]);
    for federate in &federates[1..] {
        federate.publish_object_class_attributes(ship, [course, flag]);
        federate.publish_object_class_directed_interactions(ship, [h.signal, h.alarm]);
        federate.subscribe(ship, [flag]);
        federate.discovers(object, ship);
    }
    (federates, Target { ship, course, flag, object, h })
}

impl Target {
    /// Subscribes at the federate's known class of the instance.
    #[track_caller]
    fn subscribe<const N: usize>(
        self,
        federate: &Federate,
        classes: [InteractionClassHandle; N],
        universally: bool,
    ) {
        let known_class = federate.get_known_object_class_handle(self.object);
        federate.subscribe_object_class_directed_interactions(known_class, classes, universally);
        federate.settle();
    }

    #[track_caller]
    fn direct(self, sender: &Federate, class: InteractionClassHandle) {
        sender.settle();
        sender.send_directed_interaction(class, self.object, NO_VALUES, "", None);
    }

    #[track_caller]
    fn reaches(self, receiver: &Federate, received_class: InteractionClassHandle) -> Receipt<'static> {
        next!(receiver, ReceiveDirectedInteraction { class, object, receipt, .. }
            if (class, object) == (received_class, self.object) => receipt)
    }
}

fn a_directed_interaction_reaches_the_owners(stage: &Stage) {
    let ([a, b, c, d], t) = at_sea(stage);
    b.take_from(&a, t.object, [t.course]);
    for federate in [&a, &b, &c, &d] {
        t.subscribe(federate, [t.h.signal], false);
    }
    let text = d.parameter("Signal", "Text");
    assert_eq!(d.send_directed_interaction(t.h.signal, t.object, [(text, "dive")], "why", None), None);
    for owner in [&a, &b] {
        let ReceiveDirectedInteraction { class, object, values, tag, receipt } = owner.next_callback() else {
            panic!("{} received nothing", owner.name());
        };
        assert_eq!((class, object, &*tag), (t.h.signal, t.object, &b"why"[..]));
        assert_eq!(values, [(text, "dive")].into_iter().collect());
        assert_eq!((receipt.producer, receipt.transportation), (Some(d.handle()), d.reliable()));
    }
    t.direct(&b, t.h.signal);
    t.reaches(&a, t.h.signal);
    for federate in [&a, &b, &c, &d] {
        federate.quiet();
    }
}

fn a_universal_subscriber_need_only_know_the_instance(stage: &Stage) {
    let ([_, b, c], t) = at_sea(stage);
    let stranger = stage.joined("stranger");
    stranger.subscribe_object_class_directed_interactions(t.ship, [t.h.signal], true);
    t.subscribe(&b, [t.h.signal], true);
    t.subscribe(&c, [t.h.signal], true);
    t.direct(&b, t.h.signal);
    t.reaches(&c, t.h.signal);
    t.subscribe(&c, [t.h.signal], false);
    t.direct(&b, t.h.signal);
    for federate in [&b, &c, &stranger] {
        federate.quiet();
    }
}

fn a_directed_interaction_follows_ownership(stage: &Stage) {
    let ([a, b, c], t) = at_sea(stage);
    t.subscribe(&a, [t.h.signal], false);
    t.subscribe(&b, [t.h.signal], false);
    b.take_from(&a, t.object, [t.h.privilege, t.course, t.flag]);
    t.direct(&c, t.h.signal);
    t.reaches(&b, t.h.signal);
    a.quiet();
}

fn a_directed_interaction_is_promoted(stage: &Stage) {
    let ([a, b, c], t) = at_sea(stage);
    t.subscribe(&a, [t.h.signal, t.h.alarm], false);
    t.subscribe(&c, [t.h.signal], true);
    let sent = [(b.parameter("Signal", "Text"), "help"), (b.parameter("Signal.Alarm", "Cause"), "leak")];
    b.send_directed_interaction(t.h.alarm, t.object, sent, "", None);
    for (federate, received_class, count) in [(&a, t.h.alarm, 2), (&c, t.h.signal, 1)] {
        let received = next!(federate, ReceiveDirectedInteraction { class, values, .. } => (class, values));
        assert_eq!(received, (received_class, sent.into_iter().take(count).collect()));
        federate.quiet();
    }
}

fn a_directed_subscription_counts_at_the_known_class(stage: &Stage) {
    let ([a, b, c], t) = at_sea(stage);
    a.subscribe_object_class_directed_interactions(t.ship, [t.h.signal], true);
    c.subscribe_object_class_directed_interactions(c.class("Ship.Submarine"), [t.h.signal], true);
    t.direct(&b, t.h.signal);
    a.quiet();
    c.quiet();
}

fn directed_and_plain_interactions_are_apart(stage: &Stage) {
    let ([a, b, c], t) = at_sea(stage);
    t.subscribe(&a, [t.h.signal], true);
    c.listen(t.h.signal);
    b.fails(InteractionClassNotPublished).send_interaction(t.h.signal, NO_VALUES, "", None);
    t.direct(&b, t.h.signal);
    t.reaches(&a, t.h.signal);
    b.emit(t.h.signal);
    c.receives(t.h.signal);
    a.quiet();
    c.quiet();
    a.publish_interaction_class(t.h.signal);
    a.fails(InteractionClassNotPublished)
        .send_directed_interaction(t.h.signal, t.object, NO_VALUES, "", None);
}

fn directed_subscriptions_end_singly_or_together(stage: &Stage) {
    let ([_, b, c], t) = at_sea(stage);
    t.subscribe(&c, [t.h.signal], true);
    t.subscribe(&c, [t.h.alarm], true);
    c.unsubscribe_object_class_directed_interactions(t.ship, Some(Vec::new()));
    t.direct(&b, t.h.alarm);
    t.reaches(&c, t.h.alarm);
    c.unsubscribe_object_class_directed_interactions(t.ship, [t.h.alarm]);
    t.direct(&b, t.h.alarm);
    t.reaches(&c, t.h.signal);
    t.direct(&b, t.h.alarm);
    b.settle();
    c.unsubscribe_object_class_directed_interactions(t.ship, None);
    c.quiet();
}

fn directed_publications_end_singly_or_together(stage: &Stage) {
    let ([_, b], t) = at_sea(stage);
    let send = |class| [request().send_directed_interaction(class, t.object, NO_VALUES, "", None)];
    b.unpublish_object_class_directed_interactions(t.ship, [t.h.alarm]);
    b.refuses(InteractionClassNotPublished, send(t.h.alarm));
    t.direct(&b, t.h.signal);
    b.unpublish_object_class_directed_interactions(t.ship, None);
    b.refuses(InteractionClassNotPublished, send(t.h.signal));
}

fn a_directed_interaction_can_be_timed_and_retracted(stage: &Stage) {
    let ([a, b], t) = at_sea(stage);
    t.subscribe(&a, [t.h.signal], false);
    b.regulate(2);
    a.constrain();
    b.fails(InvalidLogicalTime).send_directed_interaction(t.h.signal, t.object, NO_VALUES, "", 1);
    let [kept, retracted] =
        [7, 5].map(|time| b.send_directed_interaction(t.h.signal, t.object, NO_VALUES, "", time));
    b.retract(retracted.expect("a signal is in timestamp order"));
    a.ask(NMR, 10);
    a.quiet();
    b.advance(10);
    let receipt = t.reaches(&a, t.h.signal);
    assert_eq!((receipt.time, receipt.received_order), (Some(7.into()), OrderType::TimeStamp));
    assert_eq!(receipt.retraction, kept);
    a.granted(7);
}

fn a_directed_interaction_needs_its_instance_still(stage: &Stage) {
    let ([a, b], t) = at_sea(stage);
    t.subscribe(&a, [t.h.signal], true);
    t.direct(&b, t.h.signal);
    b.settle();
    a.delete_object_instance(t.object, "", None);
    t.direct(&b, t.h.signal);
    a.quiet();
    b.removes(t.object);
    b.fails(ObjectInstanceNotKnown).send_directed_interaction(t.h.signal, t.object, NO_VALUES, "", None);
}

fn directed_interactions_need_defined_handles(stage: &Stage) {
    let ([_, b], t) = at_sea(stage);
    let declarations = |class, interaction| {
        [
            request().publish_object_class_directed_interactions(class, [interaction]),
            request().unpublish_object_class_directed_interactions(class, [interaction]),
            request().subscribe_object_class_directed_interactions(class, [interaction], false),
            request().subscribe_object_class_directed_interactions(class, [interaction], true),
            request().unsubscribe_object_class_directed_interactions(class, [interaction]),
        ]
    };
    b.refuses(ObjectClassNotDefined, declarations(NO_CLASS, t.h.signal));
    b.refuses(InteractionClassNotDefined, declarations(t.ship, NO_INTERACTION));
    // Only submarines take notes.
    b.refuses(InteractionClassNotDefined, declarations(t.ship, t.h.note));
    b.fails(InteractionClassNotDefined).send_directed_interaction(
        NO_INTERACTION,
        t.object,
        NO_VALUES,
        "",
        None,
    );
    let values = [(b.parameter("Signal.Alarm", "Cause"), "")];
    b.fails(InteractionParameterNotDefined).send_directed_interaction(t.h.signal, t.object, values, "", None);
}
