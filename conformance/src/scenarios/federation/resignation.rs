//! The six resign actions.

use ResignAction::*;

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(an_owner_must_say_what_becomes_of_its_attributes, "4.10"),
    standard!(a_federate_with_nothing_resigns_in_any_way, "4.10"),
    standard!(resigning_can_delete_objects, "4.10"),
    standard!(resigning_can_divest_attributes, "4.10"),
    standard!(resigning_deletes_before_it_divests, "4.10"),
    standard!(a_pending_acquisition_must_be_cancelled, "4.10").since(Edition::Ieee2000),
    standard!(an_acquirer_gets_what_a_resigning_owner_divests, "4.10"),
    standard!(a_resigning_owner_ends_its_negotiation, "4.10"),
    standard!(the_last_member_takes_all_objects_with_it, "4.1, 4.10"),
];

fn an_owner_must_say_what_becomes_of_its_attributes(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    for action in [NoAction, CancelPendingOwnershipAcquisitions] {
        a.fails(FederateOwnsAttributes).resign_federation_execution(action);
    }
    let own = b.register_object_instance(h.unit, None);
    a.discovers(own, h.unit);
    b.fails(FederateOwnsAttributes).resign_federation_execution(DeleteObjects);
    b.update(own, [h.name]);
    a.reflects(own, [h.name]);
    a.quiet();
}

fn a_federate_with_nothing_resigns_in_any_way(stage: &Stage) {
    let [a, b] = stage.federates();
    for action in [
        UnconditionallyDivestAttributes,
        DeleteObjects,
        CancelPendingOwnershipAcquisitions,
        DeleteObjectsThenDivest,
        CancelThenDeleteThenDivest,
        NoAction,
    ] {
        b.resign_federation_execution(action);
        b.settle();
        a.fails(NameNotFound).get_federate_handle("b");
        stage.join(&b);
    }
}

fn resigning_can_delete_objects(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name]);
    for action in [DeleteObjects, DeleteObjectsThenDivest, CancelThenDeleteThenDivest] {
        let instance = a.register(h.unit, [h.name]);
        b.discovers(instance, h.unit);
        a.resign_federation_execution(action);
        next!(b, RemoveObjectInstance { object, tag, .. } if object == instance && tag.is_empty());
        stage.join(&a);
    }
}

fn resigning_can_divest_attributes(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.resign_federation_execution(UnconditionallyDivestAttributes);
    let all = [h.privilege, h.name, h.position, h.speed];
    assert_eq!(b.told(Offered, object, all), "");
    assert_eq!(b.owner(object, h.name), None);
    b.attribute_ownership_acquisition_if_available(object, all, "");
    b.told(Acquired, object, all);
    b.delete_object_instance(object, "", None);
    b.quiet();
}

fn resigning_deletes_before_it_divests(stage: &Stage) {
    let ([a, b], h, kept) = shared_unit(stage);
    b.take_from(&a, kept, [h.speed]);
    let deleted = b.register_object_instance(h.unit, None);
    a.discovers(deleted, h.unit);
    b.resign_federation_execution(DeleteObjectsThenDivest);
    a.told(Offered, kept, [h.speed]);
    a.removes(deleted);
    a.quiet();
}

fn a_pending_acquisition_must_be_cancelled(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    for (federate, cancelling) in [(&b, CancelPendingOwnershipAcquisitions), (&c, CancelThenDeleteThenDivest)]
    {
        federate.attribute_ownership_acquisition(object, [h.speed], "");
        a.told(AskedToRelease, object, [h.speed]);
        for action in [UnconditionallyDivestAttributes, DeleteObjects, DeleteObjectsThenDivest, NoAction] {
            federate.fails(OwnershipAcquisitionPending).resign_federation_execution(action);
        }
        federate.resign_federation_execution(cancelling);
        federate.settle();
        assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), []);
    }
}

fn an_acquirer_gets_what_a_resigning_owner_divests(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.resign_federation_execution(UnconditionallyDivestAttributes);
    b.told(Acquired, object, [h.speed]);
    b.told(Offered, object, [h.privilege, h.name, h.position]);
    b.quiet();
}

fn a_resigning_owner_ends_its_negotiation(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    b.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    a.told(Offered, object, [h.speed]);
    a.attribute_ownership_acquisition(object, [h.speed], "");
    b.told(AskedToConfirm, object, [h.speed]);
    b.resign();
    a.told(Acquired, object, [h.speed]);
    a.fails(AttributeDivestitureWasNotRequested)
        .cancel_negotiated_attribute_ownership_divestiture(object, [h.speed]);
}

fn the_last_member_takes_all_objects_with_it(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    for _ in 0..2 {
        a.publish_object_class_attributes(h.unit, [h.name]);
        a.reserve("flagship");
        a.register_object_instance(h.unit, "flagship");
        a.resign_federation_execution(UnconditionallyDivestAttributes);
        stage.join(&a);
    }
    a.subscribe(h.unit, [h.name]);
    a.quiet();
}
