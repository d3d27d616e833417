//! Giving attributes up.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(unconditional_divestiture_offers_an_attribute_to_the_others, "7.2, 7.4"),
    standard!(an_unowned_attribute_is_offered_to_whoever_becomes_eligible, "7.1, 7.2"),
    standard!(an_attribute_that_found_an_owner_is_offered_no_more, "7.2"),
    standard!(unconditional_divestiture_serves_a_waiting_acquirer, "7.2, 7.11"),
    standard!(negotiation_passes_ownership_on_confirmation, "7.3 to 7.7").since(Edition::Ieee2000),
    standard!(negotiation_finds_a_waiting_acquirer, "7.3, 7.5").since(Edition::Ieee2000),
    standard!(negotiation_may_find_an_owner_for_each_attribute, "7.1.5, 7.3"),
    standard!(confirmation_needs_a_request_for_it, "7.6"),
    standard!(confirmation_needs_an_acquirer_still, "7.6").since(Edition::Ieee2000),
    standard!(a_cancelled_negotiation_keeps_ownership, "7.14").since(Edition::Ieee2000),
    standard!(a_cancelled_negotiation_answers_a_willing_federate, "7.1.2, 7.14").since(Edition::Ieee2000),
    standard!(another_divestiture_ends_a_negotiation, "7.3").since(Edition::Ieee2000),
    standard!(divestiture_if_wanted_gives_only_what_is_wanted, "7.13").since(Edition::Ieee2000),
    standard!(unpublishing_serves_a_waiting_acquirer, "7.1.1"),
    standard!(the_privilege_to_delete_is_transferable, "7.1.3"),
    standard!(deletion_ends_all_transfers, "6.14"),
];

fn unconditional_divestiture_offers_an_attribute_to_the_others(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    c.unpublish_object_class_attributes(h.unit, [h.speed]);
    c.settle();
    a.unconditional_attribute_ownership_divestiture(object, [h.position, h.speed], "");
    assert!(!a.owns(object, h.speed) && a.owns(object, h.name));
    assert_eq!(b.told(Offered, object, [h.position, h.speed]), "");
    c.told(Offered, object, [h.position]);
    assert_eq!(b.owner(object, h.speed), None);
    for federate in [&a, &b, &c] {
        federate.quiet();
    }
}

fn an_unowned_attribute_is_offered_to_whoever_becomes_eligible(stage: &Stage) {
    let ([a], h, object) = shared_unit(stage);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    let [b, c] = stage.federates();
    b.publish_object_class_attributes(h.unit, [h.speed]);
    b.quiet();
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
    b.told(Offered, object, [h.speed]);
    c.subscribe(h.unit, [h.name]);
    c.discovers(object, h.unit);
    c.quiet();
    c.publish_object_class_attributes(h.unit, [h.speed]);
    c.told(Offered, object, [h.speed]);
    for federate in [&a, &b, &c] {
        federate.publish_object_class_attributes(h.unit, [h.name, h.speed]);
        federate.quiet();
    }
}

fn an_attribute_that_found_an_owner_is_offered_no_more(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    c.unpublish_object_class(h.unit);
    c.settle();
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    b.told(Acquired, object, [h.speed]);
    c.publish_object_class_attributes(h.unit, [h.speed]);
    c.quiet();
    b.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    a.told(Offered, object, [h.speed]);
    c.told(Offered, object, [h.speed]);
    b.quiet();
}

fn unconditional_divestiture_serves_a_waiting_acquirer(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Acquired, object, [h.speed]);
    b.quiet();
}

fn negotiation_passes_ownership_on_confirmation(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let acquisitions = [
        request().attribute_ownership_acquisition(object, [h.speed], ""),
        request().attribute_ownership_acquisition_if_available(object, [h.speed], ""),
    ];
    for ((owner, taker), acquisition) in [(&a, &b), (&b, &a)].into_iter().zip(acquisitions) {
        owner.negotiated_attribute_ownership_divestiture(object, [h.speed], "for sale");
        assert_eq!(taker.told(Offered, object, [h.speed]), "for sale");
        owner.quiet();
        taker.invoke::<()>(acquisition);
        owner.told(AskedToConfirm, object, [h.speed]);
        owner.update(object, [h.speed]);
        taker.reflects(object, [h.speed]);
        taker.quiet();
        owner.confirm_divestiture(object, [h.speed], "sold");
        assert!(!owner.owns(object, h.speed));
        assert_eq!(taker.told(Acquired, object, [h.speed]), "sold");
        taker.update(object, [h.speed]);
        owner.reflects(object, [h.speed]);
        owner.quiet();
    }
}

fn negotiation_finds_a_waiting_acquirer(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
    b.quiet();
    a.confirm_divestiture(object, [h.speed], "");
    b.told(Acquired, object, [h.speed]);
}

fn negotiation_may_find_an_owner_for_each_attribute(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    let all = [h.name, h.position, h.speed];
    a.negotiated_attribute_ownership_divestiture(object, all, "");
    for (taker, attribute) in [(&b, h.position), (&c, h.speed)] {
        taker.told(Offered, object, all);
        taker.attribute_ownership_acquisition(object, [attribute], "");
        a.told(AskedToConfirm, object, [attribute]);
    }
    a.confirm_divestiture(object, [h.position, h.speed], "");
    b.told(Acquired, object, [h.position]);
    c.told(Acquired, object, [h.speed]);
    a.fails(AttributeAlreadyBeingDivested).negotiated_attribute_ownership_divestiture(object, [h.name], "");
}

fn confirmation_needs_a_request_for_it(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.fails(AttributeDivestitureWasNotRequested).confirm_divestiture(object, [h.speed], "");
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    a.fails(AttributeDivestitureWasNotRequested).confirm_divestiture(object, [h.speed], "");
    assert!(a.owns(object, h.speed));
}

fn confirmation_needs_an_acquirer_still(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
    b.cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.told(Cancelled, object, [h.speed]);
    a.fails(NoAcquisitionPending).confirm_divestiture(object, [h.speed], "");
    // The owner waits for a new owner again.
    a.fails(AttributeDivestitureWasNotRequested).confirm_divestiture(object, [h.speed], "");
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
    a.confirm_divestiture(object, [h.speed], "");
    b.told(Acquired, object, [h.speed]);
}

fn a_cancelled_negotiation_keeps_ownership(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let cancel = || [request().cancel_negotiated_attribute_ownership_divestiture(object, [h.speed])];
    a.refuses(AttributeDivestitureWasNotRequested, cancel());
    a.negotiated_attribute_ownership_divestiture(object, [h.position, h.speed], "");
    b.told(Offered, object, [h.position, h.speed]);
    a.cancel_negotiated_attribute_ownership_divestiture(object, [h.speed]);
    a.refuses(AttributeDivestitureWasNotRequested, cancel());
    a.settle();
    b.attribute_ownership_acquisition(object, [h.position, h.speed], "");
    a.told(AskedToConfirm, object, [h.position]);
    a.told(AskedToRelease, object, [h.speed]);
    // Even now cancelling succeeds, and the acquisition stays pending.
    a.cancel_negotiated_attribute_ownership_divestiture(object, [h.position]);
    a.fails(AttributeDivestitureWasNotRequested).confirm_divestiture(object, [h.position], "");
    b.quiet();
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position], ""), [h.position]);
    b.told(Acquired, object, [h.position]);
}

fn a_cancelled_negotiation_answers_a_willing_federate(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
    a.cancel_negotiated_attribute_ownership_divestiture(object, [h.speed]);
    b.told(Unavailable, object, [h.speed]);
    a.quiet();
}

fn another_divestiture_ends_a_negotiation(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let all = [h.name, h.position, h.speed];
    a.negotiated_attribute_ownership_divestiture(object, all, "");
    b.told(Offered, object, all);
    b.attribute_ownership_acquisition_if_available(object, all, "");
    a.told(AskedToConfirm, object, all);
    a.unconditional_attribute_ownership_divestiture(object, [h.name], "");
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position], ""), [h.position]);
    a.unpublish_object_class_attributes(h.unit, [h.speed]);
    b.told(Acquired, object, all);
    a.publish_object_class_attributes(h.unit, all);
    a.take_from(&b, object, all);
    b.attribute_ownership_acquisition_if_available(object, all, "");
    b.told(Unavailable, object, all);
    a.negotiated_attribute_ownership_divestiture(object, all, "");
}

fn divestiture_if_wanted_gives_only_what_is_wanted(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position, h.speed], ""), []);
    b.attribute_ownership_acquisition(object, [h.name, h.speed], "");
    a.told(AskedToRelease, object, [h.name, h.speed]);
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position, h.speed], ""), [h.speed]);
    b.told(Acquired, object, [h.speed]);
    assert_eq!([h.name, h.position, h.speed].map(|attribute| a.owns(object, attribute)), [true, true, false]);
    b.quiet();
}

fn unpublishing_serves_a_waiting_acquirer(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed, h.privilege], "");
    a.told(AskedToRelease, object, [h.speed, h.privilege]);
    a.unpublish_object_class(h.unit);
    b.told(Acquired, object, [h.speed, h.privilege]);
}

fn the_privilege_to_delete_is_transferable(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.privilege]);
    a.fails(DeletePrivilegeNotHeld).delete_object_instance(object, "", None);
    b.delete_object_instance(object, "", None);
    a.removes(object);
    a.resign_federation_execution(ResignAction::NoAction);
}

fn deletion_ends_all_transfers(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.negotiated_attribute_ownership_divestiture(object, [h.name], "");
    b.told(Offered, object, [h.name]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.delete_object_instance(object, "", None);
    eventually!(b, RemoveObjectInstance { .. });
    b.unpublish_object_class(h.unit);
    b.resign_federation_execution(ResignAction::NoAction);
    a.quiet();
}
