//! Asking for attributes, and asking who has them.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(acquisition_asks_each_owner_to_release, "7.8, 7.11"),
    standard!(ownership_begins_with_its_notification, "7.1, 7.7").needs(&[Need::LocalComponent]),
    standard!(a_repeated_acquisition_asks_only_for_what_is_new, "7.8").needs(&[Need::LocalComponent]),
    standard!(acquisition_if_available_disturbs_no_owner, "7.9, 7.10"),
    standard!(acquisition_overrides_acquisition_if_available, "7.1.2").since(Edition::Ieee2000),
    standard!(a_denied_release_ends_every_acquisition, "7.12"),
    standard!(a_cancelled_acquisition_is_confirmed, "7.15, 7.16"),
    standard!(a_cancellation_may_come_too_late, "7.15").needs(&[Need::LocalComponent]),
    standard!(a_second_acquirer_stays_pending, "7.8"),
    standard!(an_unowned_attribute_goes_to_one_of_two, "7.1, 7.9"),
    standard!(a_pending_acquisition_keeps_a_publication, "5.3, 7.1.1").needs(&[Need::LocalComponent]),
    standard!(a_promoted_instance_is_acquired_at_its_known_class, "7.1.1"),
    standard!(ownership_can_be_queried, "7.17 to 7.19"),
    standard!(the_rti_owns_the_moms_attributes, "7.18"),
    standard!(an_attribute_changes_hands_without_pause, "7.1").field_case("F13"),
    partita!(a_new_owner_is_asked_on_behalf_of_the_next),
    partita!(an_unowned_attribute_comes_with_its_acquirers_tag).since(Edition::Ieee2000),
];

fn acquisition_asks_each_owner_to_release(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    c.publish_object_class_attributes(h.unit, [h.name, h.speed, h.noise]);
    c.attribute_ownership_acquisition(object, [h.name, h.speed, h.noise], "urgent");
    assert_eq!(a.told(AskedToRelease, object, [h.name]), "urgent");
    assert_eq!(b.told(AskedToRelease, object, [h.speed]), "urgent");
    c.told(Acquired, object, [h.noise]);
    assert!(a.owns(object, h.name) && !c.owns(object, h.name));
}

fn ownership_begins_with_its_notification(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    a.attribute_ownership_divestiture_if_wanted(object, [h.speed], "");
    a.settle();
    for federate in [&a, &b] {
        federate.fails(AttributeNotOwned).update_attribute_values(object, [(h.speed, "")], "", None);
    }
    assert_eq!(b.told(Acquired, object, [h.speed]), "");
    b.update(object, [h.speed]);
    a.reflects(object, [h.speed]);
}

fn a_repeated_acquisition_asks_only_for_what_is_new(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToRelease, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.position, h.speed], "");
    a.told(AskedToRelease, object, [h.position]);
    b.cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    b.told(Cancelled, object, [h.speed]);
    a.quiet();
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position, h.speed], ""), [h.position]);
}

fn acquisition_if_available_disturbs_no_owner(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.publish_object_class_attributes(h.unit, [h.speed, h.noise]);
    b.attribute_ownership_acquisition_if_available(object, [h.speed, h.noise], "");
    b.told(Unavailable, object, [h.speed]);
    b.told(Acquired, object, [h.noise]);
    a.quiet();
    if stage.edition() >= Edition::Ieee2000 {
        assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), []);
    }
    b.unpublish_object_class(h.unit);
}

fn acquisition_overrides_acquisition_if_available(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);
    b.fails(AttributeAcquisitionWasNotRequested).cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    b.fails(AttributeAlreadyBeingAcquired).attribute_ownership_acquisition_if_available(
        object,
        [h.speed],
        "",
    );
    b.settle();
    a.cancel_negotiated_attribute_ownership_divestiture(object, [h.speed]);
    b.quiet();
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), [h.speed]);
    b.told(Acquired, object, [h.speed]);
}

fn a_denied_release_ends_every_acquisition(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    a.attribute_ownership_release_denied(object, [h.speed], "");
    for taker in [&b, &c] {
        taker.attribute_ownership_acquisition(object, [h.speed], "");
        a.told(AskedToRelease, object, [h.speed]);
    }
    a.attribute_ownership_release_denied(object, [h.name, h.speed], "");
    for taker in [&b, &c] {
        taker.told(Unavailable, object, [h.speed]);
        taker.quiet();
    }
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.speed], ""), []);
    b.take_from(&a, object, [h.speed]);
}

fn a_cancelled_acquisition_is_confirmed(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.attribute_ownership_acquisition(object, [h.position, h.speed], "");
    a.told(AskedToRelease, object, [h.position, h.speed]);
    b.cancel_attribute_ownership_acquisition(object, [h.speed]);
    b.told(Cancelled, object, [h.speed]);
    b.fails(AttributeAcquisitionWasNotRequested).cancel_attribute_ownership_acquisition(object, [h.speed]);
    assert_eq!(a.attribute_ownership_divestiture_if_wanted(object, [h.position, h.speed], ""), [h.position]);
    b.told(Acquired, object, [h.position]);
    b.fails(AttributeAlreadyOwned).cancel_attribute_ownership_acquisition(object, [h.position]);
}

fn a_cancellation_may_come_too_late(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let all = [h.name, h.position, h.speed];
    b.attribute_ownership_acquisition(object, all, "");
    a.told(AskedToRelease, object, all);
    a.attribute_ownership_divestiture_if_wanted(object, [h.name], "");
    a.attribute_ownership_release_denied(object, [h.position], "");
    a.settle();
    b.cancel_attribute_ownership_acquisition(object, all);
    b.told(Acquired, object, [h.name]);
    b.told(Unavailable, object, [h.position]);
    b.told(Cancelled, object, [h.speed]);
    b.quiet();
}

/// Two federates ask for an attribute, and its owner releases it. Returns the new owner, then the other.
fn contest(stage: &Stage) -> ([Federate; 2], ObjectInstanceHandle, AttributeHandle) {
    let ([a, b, c], h, object) = shared_unit(stage);
    for taker in [&b, &c] {
        taker.attribute_ownership_acquisition(object, [h.speed], taker.name());
        a.told(AskedToRelease, object, [h.speed]);
    }
    a.attribute_ownership_divestiture_if_wanted(object, [h.speed], "");
    for federate in [&b, &c] {
        federate.waits();
    }
    let takers = if a.owner(object, h.speed) == Some(b.handle()) { [b, c] } else { [c, b] };
    takers[0].told(Acquired, object, [h.speed]);
    takers[1].quiet();
    (takers, object, h.speed)
}

fn a_second_acquirer_stays_pending(stage: &Stage) {
    let ([winner, loser], object, speed) = contest(stage);
    assert_eq!(winner.attribute_ownership_divestiture_if_wanted(object, [speed], ""), [speed]);
    loser.told(Acquired, object, [speed]);
}

fn a_new_owner_is_asked_on_behalf_of_the_next(stage: &Stage) {
    let ([winner, _], object, speed) = contest(stage);
    winner.told(AskedToRelease, object, [speed]);
}

fn an_unowned_attribute_comes_with_its_acquirers_tag(stage: &Stage) {
    let ([_a, b], h, object) = shared_unit(stage);
    b.publish_object_class_attributes(h.unit, [h.noise]);
    b.attribute_ownership_acquisition(object, [h.noise], "mine");
    assert_eq!(b.told(Acquired, object, [h.noise]), "mine");
}

fn an_unowned_attribute_goes_to_one_of_two(stage: &Stage) {
    let ([a, b, c], h, object) = shared_unit(stage);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    for taker in [&b, &c] {
        taker.told(Offered, object, [h.speed]);
    }
    for taker in [&b, &c] {
        taker.start(request().attribute_ownership_acquisition_if_available(object, [h.speed], ""));
    }
    assert_eq!([&b, &c].map(Federate::finish), [const { Outcome::Returned(Reply::None) }; 2]);
    let answers = set([&b, &c].map(|taker| taker.next_callback().name()));
    assert_eq!(answers, ["AttributeOwnershipAcquisitionNotification", "AttributeOwnershipUnavailable"]);
    assert_ne!(b.owns(object, h.speed), c.owns(object, h.speed));
}

fn a_pending_acquisition_keeps_a_publication(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let unpublications = || {
        [
            request().unpublish_object_class(h.unit),
            request().unpublish_object_class_attributes(h.unit, [h.speed]),
        ]
    };
    b.attribute_ownership_acquisition_if_available(object, [h.speed], "");
    b.refuses(OwnershipAcquisitionPending, unpublications());
    b.told(Unavailable, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed, h.privilege], "");
    b.refuses(OwnershipAcquisitionPending, unpublications());
    b.unpublish_object_class_attributes(h.unit, [h.name, h.position]);
    b.unpublish_object_class(h.tank);
    a.told(AskedToRelease, object, [h.speed, h.privilege]);
    a.attribute_ownership_release_denied(object, [h.speed], "");
    b.told(Unavailable, object, [h.speed]);
    // The implicit publication of the privilege would go with the last attribute.
    b.refuses(OwnershipAcquisitionPending, unpublications());
}

fn a_promoted_instance_is_acquired_at_its_known_class(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    let object = a.register(h.tank, [h.speed, h.turret]);
    a.subscribe(h.tank, [h.speed]);
    b.publish_object_class_attributes(h.tank, [h.speed, h.turret]);
    b.subscribe(h.unit, [h.speed]);
    b.discovers(object, h.unit);
    b.fails(ObjectClassNotPublished).attribute_ownership_acquisition(object, [h.speed], "");
    b.publish_object_class_attributes(h.unit, [h.speed]);
    b.fails(AttributeNotDefined).attribute_ownership_acquisition(object, [h.turret], "");
    b.take_from(&a, object, [h.speed]);
    b.unpublish_object_class(h.tank);
    b.update(object, [h.speed]);
    a.reflects(object, [h.speed]);
}

fn ownership_can_be_queried(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    for federate in [&a, &b] {
        for (attribute, owner) in [(h.name, Some(a.handle())), (h.speed, Some(b.handle())), (h.noise, None)] {
            assert_eq!(federate.owner(object, attribute), owner);
            assert_eq!(federate.owns(object, attribute), owner == Some(federate.handle()));
        }
    }
}

fn the_rti_owns_the_moms_attributes(stage: &Stage) {
    let [a] = stage.federates();
    let class = "HLAmanager.HLAfederation";
    let name = a.attribute(class, "HLAfederationName");
    a.subscribe(a.class(class), [name]);
    let federation = eventually!(a, DiscoverObjectInstance { object, .. } => object);
    a.query_attribute_ownership(federation, [name]);
    eventually!(a, AttributeIsOwnedByRti { object, attributes } if object == federation && *attributes == [name]);
}

fn an_attribute_changes_hands_without_pause(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let (mut owner, mut taker) = (&a, &b);
    for _ in 0..100 {
        owner.update(object, [h.speed]);
        taker.take_from(owner, object, [h.speed]);
        taker.reflects(object, [h.speed]);
        owner.fails(AttributeNotOwned).update_attribute_values(object, [(h.speed, "")], "", None);
        (owner, taker) = (taker, owner);
    }
    a.quiet();
    b.quiet();
}
