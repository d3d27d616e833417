//! Declarations, names, ownership and time in HLA 1.3.

use super::hla13;
use crate::scenarios::saving::{restore, save};
use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    hla13!(federates_of_one_type_join_together, "4.4"),
    hla13!(resigning_cancels_acquisitions_and_needs_an_action, "4.5"),
    hla13!(a_constrained_federate_saves_without_advancing, "4.11, 4.12"),
    hla13!(a_publication_replaces_the_one_before, "5.2"),
    hla13!(a_subscription_replaces_the_one_before, "5.6"),
    hla13!(only_what_is_declared_can_be_withdrawn, "5.3, 5.5, 5.7, 5.9"),
    hla13!(class_and_interaction_advisories_begin_enabled, "10.23 to 10.30"),
    hla13!(a_name_needs_no_reservation, "6.2"),
    hla13!(only_timestamp_order_gives_a_timestamp, "6.7"),
    hla13!(a_negotiation_needs_no_confirmation, "7.3, 7.5"),
    hla13!(a_release_answers_a_request, "7.10, 7.11"),
    hla13!(regulation_begins_at_the_time_asked_for, "8.2"),
    hla13!(a_federate_has_a_lookahead_without_regulating, "8.19, 8.20"),
    hla13!(an_event_at_the_lookahead_can_be_retracted, "8.21, 8.22"),
    hla13!(names_ignore_case, "10.2 to 10.9"),
    partita!(a_restore_brings_back_what_was_asked_to_be_released).until(Edition::Hla13),
    partita!(an_unpublished_class_is_reported_before_its_parameters).until(Edition::Hla13),
    partita!(names_may_be_short_or_qualified).until(Edition::Hla13),
];

fn federates_of_one_type_join_together(stage: &Stage) {
    let first = stage.joined("tank");
    let others = [stage.joined("tank"), stage.joined("tank")];
    assert_eq!(
        set([&first, &others[0], &others[1]].map(Federate::handle)).windows(2).position(|it| it[0] == it[1]),
        None
    );
}

fn resigning_cancels_acquisitions_and_needs_an_action(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    b.resign_federation_execution(ResignAction::NoAction);
    a.fails(FederateOwnsAttributes).resign_federation_execution(ResignAction::NoAction);
    a.resign_federation_execution(ResignAction::DeleteObjects);
}

fn a_constrained_federate_saves_without_advancing(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(5);
    save("still", &[&a, &b]);
    for _ in 0..2 {
        a.advance(10);
        b.ask(TAR, 10);
        b.hears([5]);
        b.granted(10);
        restore("still", &[&a, &b]);
    }
}

fn a_publication_replaces_the_one_before(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.publish_object_class_attributes(h.unit, [h.name, h.noise]);
    assert_eq!([h.name, h.speed, h.privilege].map(|it| a.owns(object, it)), [true, false, true]);
    b.told(Offered, object, [h.position, h.speed]);

    b.attribute_ownership_acquisition(object, [h.name], "");
    b.fails(OwnershipAcquisitionPending).publish_object_class_attributes(h.unit, [h.noise]);
    b.fails(AttributeNotPublished).attribute_ownership_acquisition(object, [h.noise], "");

    a.publish_object_class_attributes(h.unit, []);
    a.fails(ObjectClassNotPublished).register_object_instance(h.unit, None);
    b.told(Acquired, object, [h.name]);
}

fn a_subscription_replaces_the_one_before(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.set_switch(Switch::ObjectClassRelevanceAdvisory, true);
    b.subscribe(h.unit, [h.name]);
    a.drain();
    b.subscribe(h.unit, [h.speed]);
    a.quiet();
    b.fails(AttributeNotDefined).subscribe_object_class_attributes(h.unit, [h.name, h.turret], true, "");
    a.update(object, [h.name, h.speed]);
    b.reflects(object, [h.speed]);
    b.subscribe(h.unit, []);
    a.update(object, [h.name, h.speed]);
    b.quiet();
}

fn only_what_is_declared_can_be_withdrawn(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.fails(ObjectClassNotPublished).unpublish_object_class(h.unit);
    a.fails(InteractionClassNotPublished).unpublish_interaction_class(h.note);
    a.fails(ObjectClassNotSubscribed).unsubscribe_object_class(h.unit);
    a.fails(InteractionClassNotSubscribed).unsubscribe_interaction_class(h.note);
}

fn class_and_interaction_advisories_begin_enabled(stage: &Stage) {
    let (a, b) = (stage.joined("a"), stage.connected("b"));
    b.join_federation_execution("b", "tester", stage.federation(), []);
    let h = a.handles();
    a.subscribe(h.unit, [h.name]);
    a.listen(h.note);
    b.register(h.unit, [h.name]);
    next!(b, StartRegistrationForObjectClass { class } if class == h.unit);
    b.publish_interaction_class(h.note);
    next!(b, TurnInteractionsOn { class } if class == h.note);
    b.set_switch(Switch::InteractionRelevanceAdvisory, true);
    b.quiet();
}

fn a_name_needs_no_reservation(stage: &Stage) {
    let ([a, b], h, unnamed) = shared_unit(stage);
    let named = a.register_object_instance(h.unit, "HLA one");
    assert_eq!(b.discovers(named, h.unit), "HLA one");
    for name in ["HLA one", &a.get_object_instance_name(unnamed)] {
        b.fails(ObjectInstanceNameInUse).register_object_instance(h.unit, name);
    }
    a.delete_object_instance(named, "", None);
    b.removes(named);
    let successor = b.register_object_instance(h.unit, "HLA one");
    assert_eq!(a.discovers(successor, h.unit), "HLA one");
}

fn only_timestamp_order_gives_a_timestamp(stage: &Stage) {
    let [a, b] = stage.federates();
    a.regulate(1);
    b.listen(b.interaction("Signal"));
    a.signal(5);
    let Receipt { time, retraction, .. } = b.receives(b.interaction("Signal"));
    assert_eq!((time, retraction), (None, None));
}

fn a_negotiation_needs_no_confirmation(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.negotiated_attribute_ownership_divestiture(object, [h.position, h.speed], "offer");
    assert_eq!(b.told(Offered, object, [h.position, h.speed]), "offer");
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    a.update(object, [h.speed]);
    a.told(AskedToConfirm, object, [h.speed]);
    assert!(!a.owns(object, h.speed) && a.owns(object, h.position));
    b.reflects(object, [h.speed]);
    b.told(Acquired, object, [h.speed]);
    a.quiet();
}

fn a_release_answers_a_request(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.fails(FederateWasNotAskedToReleaseAttribute).attribute_ownership_divestiture_if_wanted(
        object,
        [h.speed, h.name],
        "",
    );
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), [h.speed]);
    b.fails(AttributeAlreadyOwned).cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.told(Acquired, object, [h.speed]);
    b.quiet();
}

fn regulation_begins_at_the_time_asked_for(stage: &Stage) {
    let [a, b] = stage.federates();
    a.constrain();
    b.constrain();
    for federate in [&a, &b] {
        federate.enable_time_regulation_at(a.time(10), a.interval(1));
    }
    for federate in [&a, &b] {
        assert_eq!(federate.next_callback(), TimeRegulationEnabled { time: a.time(10) });
        assert_eq!(federate.query_galt(), Some(a.time(11)));
    }
    a.disable_time_regulation();
    a.fails(InvalidLogicalTime).enable_time_regulation_at(a.time(-1), a.interval(1));
    a.enable_time_regulation_at(a.time(2), a.interval(1));
    assert_eq!(a.next_callback(), TimeRegulationEnabled { time: a.time(10) });
}

fn a_federate_has_a_lookahead_without_regulating(stage: &Stage) {
    let [a] = stage.federates();
    assert_eq!(a.query_lookahead(), a.interval(0));
    a.modify_lookahead(a.interval(3));
    a.fails(InvalidLookahead).modify_lookahead(a.interval(-1));
    assert_eq!(a.query_lookahead(), a.interval(3));
}

fn an_event_at_the_lookahead_can_be_retracted(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let [queued, delivered, past] = [1; 3].map(|ticks| a.signal(ticks));
    a.retract(queued);
    b.ask(TARA, 1);
    b.hears([1, 1]);
    b.granted(1);
    a.retract(delivered);
    assert_eq!(b.next_callback(), RequestRetraction { retraction: delivered });
    a.advance(1);
    for retraction in [queued, past] {
        a.fails(InvalidMessageRetractionHandle).retract(retraction);
    }
}

fn names_ignore_case(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    assert_eq!(a.get_object_class_handle("objectroot.UNIT.tank"), h.tank);
    assert_eq!(a.get_object_class_name(h.tank), "ObjectRoot.Unit.Tank");
    assert_eq!(a.get_attribute_handle(h.tank, "privilegetodelete"), h.privilege);
    assert_eq!(a.get_attribute_name(h.tank, h.privilege), "privilegeToDelete");
    assert_eq!(a.get_interaction_class_name(a.get_interaction_class_handle("note")), "InteractionRoot.Note");
    assert_eq!(
        a.get_transportation_type_name(a.get_transportation_type_handle("BEST_EFFORT")),
        "best_effort"
    );
    assert_eq!(a.get_order_name(a.get_order_type("Timestamp")), "timestamp");
}

fn a_restore_brings_back_what_was_asked_to_be_released(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    save("asked", &[&a, &b]);
    for _ in 0..2 {
        assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), [h.speed]);
        b.told(Acquired, object, [h.speed]);
        restore("asked", &[&a, &b]);
    }
}

fn an_unpublished_class_is_reported_before_its_parameters(stage: &Stage) {
    let [a] = stage.federates();
    a.fails(InteractionClassNotPublished).send_interaction(
        a.interaction("Note"),
        [(NO_PARAMETER, "x")],
        "",
        None,
    );
}

fn names_may_be_short_or_qualified(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    assert_eq!(a.get_object_class_handle("Heavy"), h.heavy);
    assert_eq!(a.get_interaction_class_handle("Fire"), h.fire);
    assert_eq!(a.get_attribute_handle(h.heavy, "ObjectRoot.Unit.Speed"), h.speed);
    assert_eq!(a.get_parameter_handle(h.fire, "Signal.Text"), a.parameter("Signal", "Text"));
    a.fails(NameNotFound).get_attribute_handle(h.truck, "Unit.Tank.Turret");
}
