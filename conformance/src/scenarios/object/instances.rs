//! Registering, discovering and deleting object instances.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_late_joiner_discovers_each_instance_once, "6.1.1, 6.9").field_case("F11"),
    standard!(discovery_needs_an_owned_attribute, "6.1.1"),
    standard!(an_instance_is_known_from_its_discovery, "6.9").needs(&[Need::LocalComponent]),
    standard!(deletion_removes_an_instance_everywhere, "6.14, 6.15"),
    standard!(a_deleted_instance_is_not_discovered, "6.14"),
    standard!(an_update_may_cross_a_deletion, "6.14").needs(&[Need::LocalComponent]),
    standard!(a_locally_deleted_instance_is_discovered_anew, "6.16"),
    standard!(a_locally_deleted_instance_is_forgotten, "6.16"),
    standard!(local_deletion_needs_no_stake, "6.16"),
    standard!(the_producer_is_conveyed, "6.9, 6.11, 6.13, 6.15").since(Edition::Ieee2010),
    standard!(the_producer_is_conveyed_only_on_request, "6.9, 6.11").until(Edition::Ieee2010),
    standard!(instances_need_defined_handles, "6.8, 6.14, 6.16"),
];

fn a_late_joiner_discovers_each_instance_once(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let first = a.register(h.unit, [h.name]);
    let register = request().register_object_instance(h.unit, None);
    a.repeat(49, register.clone());
    let b = stage.connected("b");
    a.start(Request::Repeat { count: 250, request: register.into() });
    a.start(request().update_attribute_values(first, [(h.name, "first")], "", None));
    stage.join(&b);
    b.subscribe_object_class_attributes(h.unit, [h.name], true, "");
    b.subscribe_object_class_attributes(h.unit, [h.name, h.speed], true, "");
    assert!(matches!((a.finish(), a.finish()), (Outcome::Returned(_), Outcome::Returned(_))));

    let mut known = Vec::new();
    while known.len() < 300 {
        match b.next_callback() {
            DiscoverObjectInstance { object, .. } if !known.contains(&object) => known.push(object),
            ReflectAttributeValues { object, .. } if known.contains(&object) => {}
            other => panic!("{other:?} came after {} discoveries", known.len()),
        }
    }
    assert!(b.drain().iter().all(|callback| matches!(callback, ReflectAttributeValues { .. })));
}

fn discovery_needs_an_owned_attribute(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.speed]);
    let object = a.register(h.unit, [h.name]);
    a.publish_object_class_attributes(h.unit, [h.speed]);
    b.quiet();
    a.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    a.told(Acquired, object, [h.speed]);
    b.discovers(object, h.unit);
}

fn an_instance_is_known_from_its_discovery(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name]);
    let object = a.register(h.unit, [h.name]);
    let name = a.get_object_instance_name(object);
    a.settle();
    b.fails(ObjectInstanceNotKnown).get_object_instance_handle(&name);
    assert_eq!(b.discovers(object, h.unit), name);
    a.delete_object_instance(object, "", None);
    a.settle();
    assert_eq!(b.get_object_instance_handle(&name), object);
    b.removes(object);
    b.fails(ObjectInstanceNotKnown).get_object_instance_handle(&name);
}

fn deletion_removes_an_instance_everywhere(stage: &Stage) {
    let ([a, b, c], h, instance) = shared_unit(stage);
    b.fails(DeletePrivilegeNotHeld).delete_object_instance(instance, "", None);
    assert_eq!(a.delete_object_instance(instance, "sunk", None), None);
    for federate in [&b, &c] {
        let (tag, receipt) = next!(federate, RemoveObjectInstance { object, tag, receipt } if object == instance => (tag, receipt));
        assert_eq!((&*tag, receipt.time, receipt.retraction), (&b"sunk"[..], None, None));
    }
    for federate in [&a, &b] {
        federate.fails(ObjectInstanceNotKnown).update_attribute_values(instance, [(h.name, "")], "", None);
        federate.fails(ObjectInstanceNotKnown).delete_object_instance(instance, "", None);
    }
    a.quiet();
}

fn a_deleted_instance_is_not_discovered(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    a.delete_object_instance(a.register(h.unit, [h.name]), "", None);
    a.settle();
    b.subscribe(h.unit, [h.name]);
    b.quiet();
}

fn an_update_may_cross_a_deletion(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    a.delete_object_instance(object, "", None);
    c.removes(object);
    b.update(object, [h.speed]);
    b.removes(object);
    a.quiet();
    c.quiet();
    b.resign_federation_execution(ResignAction::NoAction);
}

fn a_locally_deleted_instance_is_discovered_anew(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let object = a.register(h.tank, [h.name, h.turret]);
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
    b.subscribe(h.tank, [h.turret]);
    b.local_delete_object_instance(object);
    b.discovers(object, h.tank);
    a.update(object, [h.name, h.turret]);
    b.reflects(object, [h.turret]);
    a.quiet();
}

fn a_locally_deleted_instance_is_forgotten(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    b.unsubscribe_object_class(h.unit);
    b.local_delete_object_instance(object);
    b.fails(ObjectInstanceNotKnown).get_known_object_class_handle(object);
    a.update(object, [h.name]);
    c.reflects(object, [h.name]);
    a.delete_object_instance(object, "", None);
    b.quiet();
}

fn local_deletion_needs_no_stake(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.fails(FederateOwnsAttributes).local_delete_object_instance(object);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    b.fails(OwnershipAcquisitionPending).local_delete_object_instance(object);
    b.cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.told(Cancelled, object, [h.speed]);
    b.local_delete_object_instance(object);
}

fn the_producer_is_conveyed(stage: &Stage) {
    stage.create([stage.fom_with(&["conveyProducingFederate"])], Timeline::INTEGER);
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    let c = stage.joined("c");
    c.subscribe(h.unit, [h.speed]);
    c.listen(h.note);
    // A discovery names the registrar, whoever owns the attribute that caused it.
    assert_eq!(next!(c, DiscoverObjectInstance { producer, .. } => producer), Some(a.handle()));
    b.update(object, [h.speed]);
    assert_eq!(c.reflects(object, [h.speed]).producer, Some(b.handle()));
    b.emit(h.note);
    assert_eq!(c.receives(h.note).producer, Some(b.handle()));
    a.delete_object_instance(object, "", None);
    assert_eq!(c.removes(object).producer, Some(a.handle()));
}

fn the_producer_is_conveyed_only_on_request(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.update(object, [h.name]);
    assert_eq!(b.reflects(object, [h.name]).producer, None);
    a.register_object_instance(h.unit, None);
    next!(b, DiscoverObjectInstance { producer: None, .. });
}

fn instances_need_defined_handles(stage: &Stage) {
    let [a] = stage.federates();
    a.fails(ObjectClassNotDefined).register_object_instance(NO_CLASS, None);
    a.fails(ObjectInstanceNotKnown).delete_object_instance(NO_OBJECT, "", None);
    a.fails(ObjectInstanceNotKnown).local_delete_object_instance(NO_OBJECT);
}
