//! The advisories that tell a publisher whether anyone is listening.

use Switch::{InteractionRelevanceAdvisory, ObjectClassRelevanceAdvisory};

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(registration_is_advised_while_anyone_subscribes, "5.10, 5.11"),
    standard!(registration_is_advised_on_publishing, "5.10"),
    standard!(registration_is_advised_by_the_candidate_class, "5.10, 5.11"),
    standard!(passive_subscriptions_advise_nothing, "5.6, 5.8"),
    standard!(interactions_are_advised_while_anyone_subscribes, "5.12, 5.13"),
    standard!(ones_own_subscription_advises_nothing, "5.10, 5.12"),
    standard!(advisories_that_were_switched_off_are_lost, "10.1.2"),
];

fn advised<const N: usize>(stage: &Stage) -> ([Federate; N], Handles) {
    let switches = ["objectClassRelevanceAdvisory", "interactionRelevanceAdvisory"];
    stage.create([stage.fom_with(&switches)], Timeline::INTEGER);
    let federates = stage.federates();
    let h = federates[0].handles();
    (federates, h)
}

#[track_caller]
fn only(federate: &Federate, callback: Callback<'static>) {
    assert_eq!(federate.next_callback(), callback);
    federate.quiet();
}

fn registration_is_advised_while_anyone_subscribes(stage: &Stage) {
    let ([a, b, c], h) = advised(stage);
    a.publish_object_class_attributes(h.tank, [h.name]);
    b.subscribe(h.tank, [h.speed]);
    b.subscribe(h.heavy, [h.name]);
    a.quiet();
    b.subscribe(h.tank, [h.name]);
    only(&a, StartRegistrationForObjectClass { class: h.tank });
    c.subscribe(h.unit, [h.name]);
    b.unsubscribe_object_class(h.tank);
    a.quiet();
    c.resign();
    only(&a, StopRegistrationForObjectClass { class: h.tank });
}

fn registration_is_advised_on_publishing(stage: &Stage) {
    let ([a, b], h) = advised(stage);
    b.subscribe(h.unit, [h.name]);
    for _ in 0..2 {
        a.publish_object_class_attributes(h.tank, [h.name, h.speed]);
        only(&a, StartRegistrationForObjectClass { class: h.tank });
        a.unpublish_object_class(h.tank);
        a.quiet();
    }
    a.publish_object_class_attributes(h.tank, [h.name, h.speed]);
    only(&a, StartRegistrationForObjectClass { class: h.tank });
    a.unpublish_object_class_attributes(h.tank, [h.name]);
    only(&a, StopRegistrationForObjectClass { class: h.tank });
}

fn registration_is_advised_by_the_candidate_class(stage: &Stage) {
    let ([a, b], h) = advised(stage);
    a.publish_object_class_attributes(h.tank, [h.name]);
    b.subscribe(h.unit, [h.name]);
    only(&a, StartRegistrationForObjectClass { class: h.tank });
    b.subscribe(h.tank, [h.turret]);
    only(&a, StopRegistrationForObjectClass { class: h.tank });
    b.unsubscribe_object_class(h.tank);
    only(&a, StartRegistrationForObjectClass { class: h.tank });
}

fn passive_subscriptions_advise_nothing(stage: &Stage) {
    let ([a, b], h) = advised(stage);
    a.publish_object_class_attributes(h.unit, [h.name]);
    a.publish_interaction_class(h.note);
    let subscribe = |active| b.subscribe_object_class_attributes(h.unit, [h.name], active, "");
    subscribe(false);
    b.subscribe_interaction_class(h.note, false);
    // Being active or passive belongs to each attribute.
    b.subscribe(h.unit, [h.speed]);
    a.quiet();
    subscribe(true);
    only(&a, StartRegistrationForObjectClass { class: h.unit });
    b.subscribe_interaction_class(h.note, true);
    only(&a, TurnInteractionsOn { class: h.note });
    subscribe(false);
    only(&a, StopRegistrationForObjectClass { class: h.unit });
    b.subscribe_interaction_class(h.note, false);
    only(&a, TurnInteractionsOff { class: h.note });
}

fn interactions_are_advised_while_anyone_subscribes(stage: &Stage) {
    let ([a, b, c], h) = advised(stage);
    a.publish_interaction_class(h.alarm);
    b.listen(h.fire);
    a.quiet();
    b.listen(h.signal);
    only(&a, TurnInteractionsOn { class: h.alarm });
    c.listen(h.alarm);
    b.unsubscribe_interaction_class(h.signal);
    a.quiet();
    a.unpublish_interaction_class(h.alarm);
    a.publish_interaction_class(h.alarm);
    only(&a, TurnInteractionsOn { class: h.alarm });
    c.resign();
    only(&a, TurnInteractionsOff { class: h.alarm });
}

fn ones_own_subscription_advises_nothing(stage: &Stage) {
    let ([a], h) = advised(stage);
    a.publish_object_class_attributes(h.unit, [h.name]);
    a.publish_interaction_class(h.note);
    a.subscribe(h.unit, [h.name]);
    a.listen(h.note);
    a.quiet();
}

fn advisories_that_were_switched_off_are_lost(stage: &Stage) {
    let ([a, b, c], h) = advised(stage);
    let switch =
        |on| [ObjectClassRelevanceAdvisory, InteractionRelevanceAdvisory].map(|it| a.set_switch(it, on));
    switch(false);
    for publisher in [&a, &c] {
        publisher.publish_object_class_attributes(h.unit, [h.name]);
        publisher.publish_interaction_class(h.note);
    }
    b.subscribe(h.unit, [h.name]);
    only(&c, StartRegistrationForObjectClass { class: h.unit });
    b.listen(h.note);
    a.quiet();
    switch(true);
    a.quiet();
    b.unsubscribe_object_class(h.unit);
    only(&a, StopRegistrationForObjectClass { class: h.unit });
    b.unsubscribe_interaction_class(h.note);
    only(&a, TurnInteractionsOff { class: h.note });
}
