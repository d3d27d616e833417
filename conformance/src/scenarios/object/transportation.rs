//! Changing and querying transportation types.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(an_attributes_transportation_changes_on_confirmation, "6.23, 6.24")
        .since(Edition::Ieee2010)
        .needs(&[Need::LocalComponent]),
    standard!(anyone_may_query_an_attributes_transportation, "6.25, 6.26").since(Edition::Ieee2010),
    standard!(transportation_reverts_with_ownership, "6.23, 6.26").since(Edition::Ieee2010),
    standard!(an_interactions_transportation_changes_for_one_sender, "6.27 to 6.30")
        .since(Edition::Ieee2010)
        .needs(&[Need::LocalComponent]),
    standard!(attribute_transportation_has_preconditions, "6.23, 6.25"),
    standard!(interaction_transportation_has_preconditions, "6.27, 6.29"),
];

/// An instance with a best-effort attribute, which the first federate owns and the others could.
fn noisy<const N: usize>(stage: &Stage) -> ([Federate; N], Handles, ObjectInstanceHandle) {
    let federates = stage.federates::<N>();
    let h = federates[0].handles();
    let object = federates[0].register(h.unit, [h.name, h.noise]);
    for federate in &federates[1..] {
        federate.publish_object_class_attributes(h.unit, [h.noise]);
        federate.subscribe(h.unit, [h.name, h.noise]);
        federate.discovers(object, h.unit);
    }
    (federates, h, object)
}

#[track_caller]
fn make_reliable(federate: &Federate, object: ObjectInstanceHandle, attribute: AttributeHandle) {
    let transportation = federate.reliable();
    federate.request_attribute_transportation_type_change(object, [attribute], transportation);
    let attributes = vec![attribute].into();
    assert_eq!(
        federate.next_callback(),
        ConfirmAttributeTransportationTypeChange { object, attributes, transportation }
    );
}

#[track_caller]
fn query(
    federate: &Federate,
    instance: ObjectInstanceHandle,
    queried: AttributeHandle,
) -> TransportationTypeHandle {
    federate.settle();
    federate.query_attribute_transportation_type(instance, queried);
    eventually!(federate, ReportAttributeTransportationType { object, attribute, transportation }
        if (object, attribute) == (instance, queried) => transportation)
}

fn an_attributes_transportation_changes_on_confirmation(stage: &Stage) {
    let ([a, b], h, object) = noisy(stage);
    make_reliable(&a, object, h.noise);
    a.update(object, [h.name, h.noise]);
    assert_eq!(b.reflects(object, [h.name, h.noise]).transportation, b.reliable());

    a.request_attribute_transportation_type_change(object, [h.noise], a.best_effort());
    a.fails(AttributeAlreadyBeingChanged).request_attribute_transportation_type_change(
        object,
        [h.noise],
        a.reliable(),
    );
    a.update(object, [h.noise]);
    assert_eq!(b.reflects(object, [h.noise]).transportation, b.reliable());
    next!(a, ConfirmAttributeTransportationTypeChange { .. });
    make_reliable(&a, object, h.noise);
}

fn anyone_may_query_an_attributes_transportation(stage: &Stage) {
    let ([a, b], h, object) = noisy(stage);
    let other = a.register_object_instance(h.unit, None);
    b.discovers(other, h.unit);
    make_reliable(&a, object, h.noise);
    for federate in [&a, &b] {
        assert_eq!(query(federate, object, h.noise), federate.reliable());
        assert_eq!(query(federate, other, h.noise), federate.best_effort());
    }
}

fn transportation_reverts_with_ownership(stage: &Stage) {
    let ([a, b], h, object) = noisy(stage);
    make_reliable(&a, object, h.noise);
    b.take_from(&a, object, [h.noise]);
    assert_eq!(query(&b, object, h.noise), b.best_effort());
    a.take_from(&b, object, [h.noise]);
    assert_eq!(query(&a, object, h.noise), a.best_effort());
    a.update(object, [h.name, h.noise]);
    let values =
        eventually!(b, ReflectAttributeValues { values, .. } if values.get(h.name).is_some() => values);
    assert_eq!(values.len(), 1);
    make_reliable(&a, object, h.noise);
    a.unconditional_attribute_ownership_divestiture(object, [h.noise], "");
    assert_eq!(query(&b, object, h.noise), b.best_effort());
}

fn an_interactions_transportation_changes_for_one_sender(stage: &Stage) {
    let [a, b] = stage.federates();
    let (class, transportation) = (a.interaction("Chatter"), a.reliable());
    a.publish_interaction_class(class);
    b.publish_interaction_class(class);
    b.listen(class);
    a.request_interaction_transportation_type_change(class, transportation);
    a.fails(InteractionClassAlreadyBeingChanged)
        .request_interaction_transportation_type_change(class, transportation);
    assert_eq!(a.next_callback(), ConfirmInteractionTransportationTypeChange { class, transportation });
    a.emit(class);
    assert_eq!(b.receives(class).transportation, transportation);
    for (federate, transportation) in [(a.handle(), transportation), (b.handle(), b.best_effort())] {
        b.query_interaction_transportation_type(federate, class);
        assert_eq!(
            b.next_callback(),
            ReportInteractionTransportationType { federate, class, transportation }
        );
    }
}

fn attribute_transportation_has_preconditions(stage: &Stage) {
    let ([a], h, object) = noisy(stage);
    let change = |object, attribute, to| {
        [request().request_attribute_transportation_type_change(object, [h.noise, attribute], to)]
    };
    a.refuses(ObjectInstanceNotKnown, change(NO_OBJECT, h.name, a.reliable()));
    a.refuses(AttributeNotDefined, change(object, h.turret, a.reliable()));
    a.refuses(AttributeNotOwned, change(object, h.speed, a.reliable()));
    a.refuses(InvalidTransportationTypeHandle, change(object, h.name, NO_TRANSPORTATION));
    a.fails(ObjectInstanceNotKnown).query_attribute_transportation_type(NO_OBJECT, h.name);
    a.fails(AttributeNotDefined).query_attribute_transportation_type(object, h.turret);
    make_reliable(&a, object, h.noise);
}

fn interaction_transportation_has_preconditions(stage: &Stage) {
    let [a] = stage.federates();
    let note = a.interaction("Note");
    let change = |class, to| [request().request_interaction_transportation_type_change(class, to)];
    a.refuses(InteractionClassNotDefined, change(NO_INTERACTION, a.reliable()));
    a.refuses(InteractionClassNotPublished, change(note, a.reliable()));
    a.publish_interaction_class(note);
    a.refuses(InvalidTransportationTypeHandle, change(note, NO_TRANSPORTATION));
    a.fails(InteractionClassNotDefined).query_interaction_transportation_type(a.handle(), NO_INTERACTION);
    a.quiet();
}
