//! The support services (clause 10).

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(the_automatic_resign_directive_starts_as_the_foms, "10.2, 10.3"),
    standard!(federates_are_found_by_name_and_handle, "10.4, 10.5"),
    standard!(object_classes_are_found_by_name_and_handle, "10.1.1, 10.6, 10.7").since(Edition::Ieee2000),
    standard!(only_known_instances_are_found, "10.8 to 10.10"),
    standard!(attributes_are_found_by_name_and_handle, "10.11, 10.12").since(Edition::Ieee2000),
    standard!(update_rates_are_found, "10.13, 10.14"),
    standard!(interaction_classes_are_found_by_name_and_handle, "10.1.1, 10.15, 10.16")
        .since(Edition::Ieee2000),
    standard!(parameters_are_found_by_name_and_handle, "10.17, 10.18").since(Edition::Ieee2000),
    standard!(order_types_have_their_names, "10.19, 10.20").since(Edition::Ieee2000),
    standard!(transportation_types_have_their_names, "10.21, 10.22").since(Edition::Ieee2000),
    standard!(an_attribute_has_its_dimensions, "10.23").until(Edition::Ieee2010),
    standard!(an_interaction_class_has_its_dimensions, "10.24"),
    standard!(dimensions_are_found_by_name_and_handle, "10.25 to 10.27").field_case("F22"),
    standard!(normalized_values_fit_their_dimensions, "10.31, 10.32"),
    standard!(an_advisory_switch_must_change, "10.33 to 10.40")
        .since(Edition::Ieee2000)
        .until(Edition::Ieee2010),
    standard!(a_handle_can_travel_to_another_federate, "6.8"),
];

fn the_automatic_resign_directive_starts_as_the_foms(stage: &Stage) {
    let [a] = stage.federates();
    assert_eq!(a.get_automatic_resign_directive(), ResignAction::CancelThenDeleteThenDivest);
    for action in [ResignAction::NoAction, ResignAction::DeleteObjects] {
        a.set_automatic_resign_directive(action);
        assert_eq!(a.get_automatic_resign_directive(), action);
    }
}

fn federates_are_found_by_name_and_handle(stage: &Stage) {
    let [a, b] = stage.federates();
    stage.settle();
    for (asker, other) in [(&a, &a), (&a, &b), (&b, &a)] {
        assert_eq!(asker.get_federate_handle(other.name()), other.handle());
        assert_eq!(asker.get_federate_name(other.handle()), other.name());
    }
    a.fails(NameNotFound).get_federate_handle("B");
    a.fails(InvalidFederateHandle).get_federate_name(FederateHandle(0));
    b.resign();
    a.fails(FederateHandleNotKnown).get_federate_name(b.handle());
}

fn object_classes_are_found_by_name_and_handle(stage: &Stage) {
    let [a] = stage.federates();
    let tank = a.get_object_class_handle("HLAobjectRoot.Unit.Tank");
    assert_eq!(a.get_object_class_handle("Unit.Tank"), tank);
    assert_ne!(a.get_object_class_handle("Unit"), tank);
    assert_eq!(a.get_object_class_name(tank).trim_start_matches("HLAobjectRoot."), "Unit.Tank");
    assert_eq!(a.get_object_class_name(a.get_object_class_handle("HLAobjectRoot")), "HLAobjectRoot");
    if stage.edition() >= Edition::Ieee2010 {
        a.fails(NameNotFound).get_object_class_handle("Tank");
    }
    let names = ["unit.tank", "Unit.Tank.", "Signal", ""];
    a.refuses(NameNotFound, names.map(|name| request().get_object_class_handle(name)));
    a.refuses(
        InvalidObjectClassHandle,
        [NO_CLASS, ObjectClassHandle(0)].map(|it| request().get_object_class_name(it)),
    );
}

fn only_known_instances_are_found(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let object = a.register(h.unit, [h.name]);
    let name = a.get_object_instance_name(object);
    a.settle();
    for (object, name) in [(object, &*name), (NO_OBJECT, "nothing")] {
        b.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
        b.fails(ObjectInstanceNotKnown).get_object_instance_name(object);
        b.fails(ObjectInstanceNotKnown).get_object_instance_handle(name);
    }
}

fn attributes_are_found_by_name_and_handle(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    assert_eq!(a.get_attribute_handle(h.unit, "Speed"), a.get_attribute_handle(h.heavy, "Speed"));
    assert_eq!(a.get_attribute_name(h.heavy, h.speed), "Speed");
    a.refuses(NameNotFound, ["Turret", "speed", ""].map(|name| request().get_attribute_handle(h.unit, name)));
    a.fails(InvalidObjectClassHandle).get_attribute_handle(NO_CLASS, "Speed");
    a.fails(InvalidObjectClassHandle).get_attribute_name(NO_CLASS, h.speed);
    assert_foreign(a.attempt().get_attribute_name(h.unit, h.turret).map(drop));
    a.fails(InvalidAttributeHandle).get_attribute_name(h.unit, AttributeHandle(0));
}

fn update_rates_are_found(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    assert_eq!(["Slow", "Fast"].map(|name| a.get_update_rate_value(name)), [0.01, 1000.0]);
    a.fails(InvalidUpdateRateDesignator).get_update_rate_value("Brisk");
    let object = a.register(h.unit, [h.noise]);
    b.subscribe_object_class_attributes(h.unit, [h.noise], true, "Fast");
    b.discovers(object, h.unit);
    assert_eq!(b.get_update_rate_value_for_attribute(object, h.noise), 1000.0);
    b.fails(ObjectInstanceNotKnown).get_update_rate_value_for_attribute(NO_OBJECT, h.noise);
    b.fails(AttributeNotDefined).get_update_rate_value_for_attribute(object, h.turret);
}

fn interaction_classes_are_found_by_name_and_handle(stage: &Stage) {
    let [a] = stage.federates();
    let alarm = a.get_interaction_class_handle("HLAinteractionRoot.Signal.Alarm");
    assert_eq!(a.get_interaction_class_handle("Signal.Alarm"), alarm);
    assert_eq!(a.get_interaction_class_name(alarm).trim_start_matches("HLAinteractionRoot."), "Signal.Alarm");
    if stage.edition() >= Edition::Ieee2010 {
        a.fails(NameNotFound).get_interaction_class_handle("Alarm");
    }
    let names = ["signal", "Unit", ""];
    a.refuses(NameNotFound, names.map(|name| request().get_interaction_class_handle(name)));
    a.fails(InvalidInteractionClassHandle).get_interaction_class_name(NO_INTERACTION);
}

fn parameters_are_found_by_name_and_handle(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let level = a.get_parameter_handle(h.signal, "Level");
    assert_eq!(a.get_parameter_handle(h.fire, "Level"), level);
    assert_eq!(a.get_parameter_name(h.fire, level), "Level");
    a.refuses(NameNotFound, ["Cause", "level"].map(|name| request().get_parameter_handle(h.signal, name)));
    a.fails(InvalidInteractionClassHandle).get_parameter_handle(NO_INTERACTION, "Level");
    a.fails(InvalidInteractionClassHandle).get_parameter_name(NO_INTERACTION, level);
    assert_foreign(a.attempt().get_parameter_name(h.signal, a.parameter("Signal.Alarm", "Cause")).map(drop));
    a.fails(InvalidParameterHandle).get_parameter_name(h.signal, ParameterHandle(0));
}

fn order_types_have_their_names(stage: &Stage) {
    let [a] = stage.federates();
    for (name, order) in [("Receive", OrderType::Receive), ("TimeStamp", OrderType::TimeStamp)] {
        assert_eq!(a.get_order_type(name), order);
        assert_eq!(a.get_order_name(order), name);
    }
    a.fails(InvalidOrderName).get_order_type("Sideways");
}

fn transportation_types_have_their_names(stage: &Stage) {
    let [a] = stage.federates();
    assert_eq!(a.get_transportation_type_name(a.reliable()), "HLAreliable");
    assert_eq!(a.get_transportation_type_name(a.best_effort()), "HLAbestEffort");
    a.fails(InvalidTransportationName).get_transportation_type_handle("Pigeon");
    a.fails(InvalidTransportationTypeHandle).get_transportation_type_name(NO_TRANSPORTATION);
}

fn an_attribute_has_its_dimensions(stage: &Stage) {
    let [a] = stage.federates();
    let (track, air) = (a.class("Track"), a.class("Track.Air"));
    let [location, label, altitude] = a.attributes("Track.Air", ["Location", "Label", "Altitude"]);
    let plane = set(["X", "Y"].map(|name| a.dimension(name)));
    assert_eq!(a.get_available_dimensions_for_class_attribute(air, location), plane);
    assert_eq!(a.get_available_dimensions_for_class_attribute(air, label), []);
    a.fails(InvalidObjectClassHandle).get_available_dimensions_for_class_attribute(NO_CLASS, location);
    assert_foreign(a.attempt().get_available_dimensions_for_class_attribute(track, altitude).map(drop));
    a.fails(InvalidAttributeHandle).get_available_dimensions_for_class_attribute(track, AttributeHandle(0));
}

fn an_interaction_class_has_its_dimensions(stage: &Stage) {
    let [a] = stage.federates();
    let plane = set(["X", "Y"].map(|name| a.dimension(name)));
    assert_eq!(a.get_available_dimensions_for_interaction_class(a.interaction("Blast")), plane);
    assert_eq!(a.get_available_dimensions_for_interaction_class(a.interaction("Note")), []);
    a.fails(InvalidInteractionClassHandle).get_available_dimensions_for_interaction_class(NO_INTERACTION);
}

fn dimensions_are_found_by_name_and_handle(stage: &Stage) {
    let [a] = stage.federates();
    for (name, upper_bound) in [("X", 1000), ("Channel", 16)] {
        let dimension = a.get_dimension_handle(name);
        assert_eq!(a.get_dimension_name(dimension), name);
        assert_eq!(a.get_dimension_upper_bound(dimension), upper_bound);
    }
    a.fails(NameNotFound).get_dimension_handle("x");
    a.fails(InvalidDimensionHandle).get_dimension_name(NO_DIMENSION);
    a.fails(InvalidDimensionHandle).get_dimension_upper_bound(NO_DIMENSION);
}

fn normalized_values_fit_their_dimensions(stage: &Stage) {
    let [a, b] = stage.federates();
    stage.settle();
    let normalized = a.normalize_federate_handle(b.handle());
    assert_eq!(b.normalize_federate_handle(b.handle()), normalized);
    assert!(normalized < a.get_dimension_upper_bound(a.dimension("HLAfederate")));
    a.fails(InvalidFederateHandle).normalize_federate_handle(FederateHandle(0));

    let groups = [ServiceGroup::Federation, ServiceGroup::Time, ServiceGroup::Support];
    let values = set(groups.map(|group| a.normalize_service_group(group)));
    let upper_bound = a.get_dimension_upper_bound(a.dimension("HLAserviceGroup"));
    assert!(values[0] < values[1] && values[1] < values[2] && values[2] < upper_bound, "{values:?}");
}

fn an_advisory_switch_must_change(stage: &Stage) {
    use Switch::*;
    let [a] = stage.federates();
    for (switch, is_on, is_off) in [
        (
            ObjectClassRelevanceAdvisory,
            ObjectClassRelevanceAdvisorySwitchIsOn,
            ObjectClassRelevanceAdvisorySwitchIsOff,
        ),
        (
            AttributeRelevanceAdvisory,
            AttributeRelevanceAdvisorySwitchIsOn,
            AttributeRelevanceAdvisorySwitchIsOff,
        ),
        (AttributeScopeAdvisory, AttributeScopeAdvisorySwitchIsOn, AttributeScopeAdvisorySwitchIsOff),
        (
            InteractionRelevanceAdvisory,
            InteractionRelevanceAdvisorySwitchIsOn,
            InteractionRelevanceAdvisorySwitchIsOff,
        ),
    ] {
        a.fails(is_off).set_switch(switch, false);
        a.set_switch(switch, true);
        a.fails(is_on).set_switch(switch, true);
        a.set_switch(switch, false);
    }
}

fn a_handle_can_travel_to_another_federate(stage: &Stage) {
    #[track_caller]
    fn travel<H: Handle>(from: &Federate, to: &Federate, handle: H) -> H {
        to.decode(&from.encode(handle))
    }
    let ([a, b], h, object) = shared_unit(stage);
    assert_eq!(b.get_federate_name(travel(&a, &b, a.handle())), "a");
    assert_eq!(b.get_object_instance_name(travel(&a, &b, object)), a.get_object_instance_name(object));
    assert_eq!(b.get_attribute_name(travel(&a, &b, h.tank), travel(&a, &b, h.turret)), "Turret");
    let (level, x) = (a.parameter("Signal", "Level"), a.dimension("X"));
    assert_eq!(b.get_parameter_name(travel(&a, &b, h.signal), travel(&a, &b, level)), "Level");
    assert_eq!(b.get_dimension_name(travel(&a, &b, x)), "X");
}

/// A subclass's attribute or parameter was refused. Where each class numbers its own, the handle is invalid.
#[track_caller]
fn assert_foreign(result: Result<(), Exception>) {
    let name = result.expect_err("the class does not have it").name;
    let kinds =
        [AttributeNotDefined, InvalidAttributeHandle, InteractionParameterNotDefined, InvalidParameterHandle];
    assert!(kinds.iter().any(|kind| kind.name(Edition::Ieee2010) == name), "{name}");
}
