//! Dimensions on classes, and modules that extend what exists.

use super::*;

since_2025! {
    standard!(a_class_has_its_own_and_its_inherited_dimensions, "9.1.2, 10"),
    standard!(every_attribute_has_its_classs_dimensions, "9.1.2"),
    standard!(a_module_may_add_attributes_to_a_class, "4.1.4"),
    standard!(a_module_may_add_parameters_to_a_class, "4.1.4"),
    standard!(a_module_may_add_directed_interactions_to_a_class, "4.1.4"),
    standard!(an_extension_must_agree_with_what_exists, "4.1.4"),
}

fn extend(stage: &Stage, tables: &str) -> Federate {
    let federate = stage.connected("extender");
    federate.join_federation_execution(
        "extender",
        "tester",
        stage.federation(),
        [module_2025(stage, "Extension", tables)],
    );
    federate.settle();
    federate
}

fn a_class_has_its_own_and_its_inherited_dimensions(stage: &Stage) {
    stage.create([stage.fom(), fleet(stage)], Timeline::INTEGER);
    let [a] = stage.federates();
    let available = |class| a.get_available_dimensions_for_object_class(a.class(class));
    let [sea, depth] = ["Sea", "Depth"].map(|name| a.dimension(name));
    assert_eq!(available("Unit"), []);
    assert_eq!(available("Ship"), [sea]);
    assert_eq!(available("Ship.Submarine"), set([sea, depth]));
    a.fails(InvalidObjectClassHandle).get_available_dimensions_for_object_class(NO_CLASS);
}

fn every_attribute_has_its_classs_dimensions(stage: &Stage) {
    stage.create([stage.fom(), fleet(stage)], Timeline::INTEGER);
    let [a, b] = stage.federates();
    let (ship, submarine, flag) = (a.class("Ship"), a.class("Ship.Submarine"), a.attribute("Ship", "Flag"));
    let shallows = [pair([flag], [b.region([("Sea", 0..1), ("Depth", 0..10)])])];
    b.fails(InvalidRegionContext).subscribe_object_class_attributes_with_regions(ship, &shallows, true, "");
    b.subscribe_object_class_attributes_with_regions(submarine, &shallows, true, "");
    a.publish_object_class_attributes(submarine, [flag]);
    let register = |depth| {
        a.register_object_instance_with_regions(
            submarine,
            [pair([flag], [a.region([("Depth", depth)])])],
            None,
        )
    };
    register(50..51);
    b.discovers(register(5..6), submarine);
    b.quiet();
}

fn a_module_may_add_attributes_to_a_class(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let tank = a.register(h.tank, [h.name, h.turret]);
    b.subscribe(h.tank, [h.turret]);
    b.discovers(tank, h.tank);

    let extender = extend(stage, &objects(&object_class("Unit", &["Fuel"])));
    let fuel = extender.attribute("Unit.Tank", "Fuel");
    assert_eq!(a.attributes("Unit.Tank", ["Fuel", "Turret"]), [fuel, h.turret]);
    // The instance that was there before has the attribute too, unowned.
    assert_eq!(b.owner(tank, fuel), None);
    assert!(a.owns(tank, h.turret) && !a.owns(tank, fuel));
    a.publish_object_class_attributes(h.tank, [fuel]);
    a.attribute_ownership_acquisition_if_available(tank, [fuel], "");
    a.told(Acquired, tank, [fuel]);
    a.update(tank, [fuel, h.turret]);
    b.reflects(tank, [h.turret]);
    b.subscribe(h.tank, [fuel]);
    a.update(tank, [fuel, h.turret]);
    b.reflects(tank, [fuel, h.turret]);
}

fn a_module_may_add_parameters_to_a_class(stage: &Stage) {
    let [a] = stage.federates();
    let (note, text) = (a.interaction("Note"), a.parameter("Note", "Text"));
    a.listen(note);
    let extender = extend(stage, &interactions(&interaction_class("Note", &[], &["Ink"])));
    let sent = [(text, "hello"), (extender.parameter("Note", "Ink"), "blue")];
    extender.publish_interaction_class(note);
    extender.send_interaction(note, sent, "", None);
    assert_eq!(next!(a, ReceiveInteraction { values, .. } => values), sent.into_iter().collect());
    assert_eq!(a.get_parameter_name(note, sent[1].0), "Ink");
}

fn a_module_may_add_directed_interactions_to_a_class(stage: &Stage) {
    let ([a], h, object) = shared_unit(stage);
    a.fails(InteractionClassNotDefined).subscribe_object_class_directed_interactions(h.unit, [h.note], false);
    let directed = "<directedInteraction><name>HLAinteractionRoot.Note</name></directedInteraction>";
    let extender = extend(stage, &objects(&scaffold("objectClass", "Unit", directed)));
    a.subscribe_object_class_directed_interactions(h.unit, [h.note], false);
    extender.publish_object_class_directed_interactions(h.unit, [h.note]);
    extender.subscribe(h.unit, [h.name]);
    extender.discovers(object, h.unit);
    extender.send_directed_interaction(h.note, object, NO_VALUES, "", None);
    next!(a, ReceiveDirectedInteraction { class, .. } if class == h.note);
}

fn an_extension_must_agree_with_what_exists(stage: &Stage) {
    let (a, b) = (stage.joined("a"), stage.connected("b"));
    let conflict = module_2025(stage, "Conflict", &objects(&object_class("Unit", &["Fuel", "Speed"])));
    b.fails(InconsistentFom).join_federation_execution("b", "tester", stage.federation(), [conflict]);
    a.fails(NameNotFound).get_attribute_handle(a.class("Unit"), "Fuel");
}
