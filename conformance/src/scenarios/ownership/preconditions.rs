//! Mistakes in the ownership services. One bad attribute fails the whole call (7.1.5).

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(ownership_services_need_a_known_instance_and_attribute, "7.2 to 7.19"),
    standard!(only_the_owner_divests, "7.1.5, 7.2 to 7.14"),
    standard!(only_a_publisher_that_does_not_own_acquires, "7.1.5, 7.8, 7.9"),
];

fn divestitures(object: ObjectInstanceHandle, attributes: &[AttributeHandle]) -> [Request; 6] {
    [
        request().unconditional_attribute_ownership_divestiture(object, attributes, ""),
        request().negotiated_attribute_ownership_divestiture(object, attributes, ""),
        request().confirm_divestiture(object, attributes, ""),
        request().attribute_ownership_release_denied(object, attributes, ""),
        request().attribute_ownership_divestiture_if_wanted(object, attributes, ""),
        request().cancel_negotiated_attribute_ownership_divestiture(object, attributes),
    ]
}

fn acquisitions(object: ObjectInstanceHandle, attributes: &[AttributeHandle]) -> [Request; 2] {
    [
        request().attribute_ownership_acquisition(object, attributes, ""),
        request().attribute_ownership_acquisition_if_available(object, attributes, ""),
    ]
}

fn ownership_services_need_a_known_instance_and_attribute(stage: &Stage) {
    let ([a], h, object) = shared_unit(stage);
    for (kind, object, attribute) in [
        (ObjectInstanceNotKnown, NO_OBJECT, h.name),
        (AttributeNotDefined, object, NO_ATTRIBUTE),
        (AttributeNotDefined, object, h.turret),
    ] {
        a.refuses(kind, divestitures(object, &[attribute]));
        a.refuses(kind, acquisitions(object, &[attribute]));
        a.fails(kind).cancel_attribute_ownership_acquisition(object, [attribute]);
        a.fails(kind).query_attribute_ownership(object, [attribute]);
        a.fails(kind).is_attribute_owned_by_federate(object, attribute);
    }
    a.quiet();
}

fn only_the_owner_divests(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.refuses(AttributeNotOwned, divestitures(object, &[h.speed]));
    a.negotiated_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(Offered, object, [h.speed]);
    b.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(AskedToConfirm, object, [h.speed]);

    let [unconditional, _, confirm, deny, if_wanted, cancel] = divestitures(object, &[h.speed, h.noise]);
    a.refuses(AttributeNotOwned, [unconditional, confirm, deny, if_wanted, cancel]);
    a.fails(AttributeNotOwned).negotiated_attribute_ownership_divestiture(object, [h.name, h.noise], "");
    a.fails(AttributeAlreadyBeingDivested).negotiated_attribute_ownership_divestiture(
        object,
        [h.name, h.speed],
        "",
    );
    b.quiet();
    a.confirm_divestiture(object, [h.speed], "");
    b.told(Acquired, object, [h.speed]);
}

fn only_a_publisher_that_does_not_own_acquires(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    b.refuses(FederateOwnsAttributes, acquisitions(object, &[h.name, h.speed]));
    b.refuses(AttributeNotPublished, acquisitions(object, &[h.name, h.noise]));
    a.quiet();
    b.unpublish_object_class(h.unit);
    b.refuses(ObjectClassNotPublished, acquisitions(object, &[h.name]));
    b.quiet();
}
