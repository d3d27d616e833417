//! Publishing, and the implicit publication of the privilege to delete.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(publications_add_up, "5.2").since(Edition::Ieee2000),
    standard!(an_empty_set_publishes_nothing, "5.2, 5.3"),
    standard!(a_publication_concerns_one_class, "5.1.2"),
    standard!(unpublishing_ends_ownership, "5.3"),
    standard!(the_privilege_to_delete_is_published_implicitly, "5.1.2"),
    standard!(an_unpublished_privilege_stays_unpublished, "5.1.2"),
    standard!(an_explicit_privilege_keeps_the_class_published, "5.1.2"),
    standard!(only_a_published_interaction_can_be_sent, "5.4, 5.5").since(Edition::Ieee2000),
    standard!(declarations_need_defined_handles, "5.2 to 5.9"),
];

fn publications_add_up(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let first = a.register(h.unit, [h.name]);
    let second = a.register(h.unit, [h.position]);
    assert_eq!([h.name, h.position].map(|attribute| a.owns(first, attribute)), [true, false]);
    assert_eq!([h.name, h.position, h.speed].map(|attribute| a.owns(second, attribute)), [true, true, false]);
}

fn an_empty_set_publishes_nothing(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.publish_object_class_attributes(h.unit, []);
    a.fails(ObjectClassNotPublished).register_object_instance(h.unit, None);
    let object = a.register(h.unit, [h.name]);
    a.publish_object_class_attributes(h.unit, []);
    a.unpublish_object_class_attributes(h.unit, []);
    assert!(a.owns(object, h.name));
}

fn a_publication_concerns_one_class(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let tank = a.register(h.tank, [h.name]);
    a.refuses(
        ObjectClassNotPublished,
        [h.unit, h.heavy].map(|class| request().register_object_instance(class, None)),
    );
    let unit = a.register(h.unit, [h.name, h.speed]);
    assert!(!a.owns(a.register_object_instance(h.tank, None), h.speed));
    a.unpublish_object_class(h.unit);
    assert!(a.owns(tank, h.name) && !a.owns(unit, h.name));
}

fn unpublishing_ends_ownership(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.unpublish_object_class_attributes(h.unit, [h.speed, h.noise]);
    a.fails(AttributeNotOwned).update_attribute_values(object, [(h.speed, "")], "", None);
    assert_eq!([h.speed, h.name].map(|attribute| b.owner(object, attribute)), [None, Some(a.handle())]);
    a.unpublish_object_class(h.unit);
    a.fails(ObjectClassNotPublished).register_object_instance(h.unit, None);
    a.publish_object_class_attributes(h.unit, [h.name]);
    assert_eq!([h.name, h.privilege].map(|attribute| b.owner(object, attribute)), [None, None]);
    assert_eq!(a.get_known_object_class_handle(object), h.unit);
}

fn the_privilege_to_delete_is_published_implicitly(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let object = a.register(h.unit, [h.name, h.speed]);
    a.unpublish_object_class_attributes(h.unit, [h.name]);
    assert!(a.owns(object, h.privilege));
    a.unpublish_object_class_attributes(h.unit, [h.speed]);
    assert!(!a.owns(object, h.privilege));
    a.fails(ObjectClassNotPublished).register_object_instance(h.unit, None);
}

fn an_unpublished_privilege_stays_unpublished(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.publish_object_class_attributes(h.unit, [h.name]);
    a.unpublish_object_class_attributes(h.unit, [h.privilege]);
    let object = a.register(h.unit, [h.speed]);
    a.fails(DeletePrivilegeNotHeld).delete_object_instance(object, "", None);
    // Publication is established anew, and with it the implicit privilege.
    a.unpublish_object_class_attributes(h.unit, [h.name, h.speed]);
    assert!(a.owns(a.register(h.unit, [h.name]), h.privilege));
}

fn an_explicit_privilege_keeps_the_class_published(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.publish_object_class_attributes(h.unit, [h.name, h.privilege]);
    a.unpublish_object_class_attributes(h.unit, [h.name]);
    let object = a.register_object_instance(h.unit, None);
    assert!(a.owns(object, h.privilege) && !a.owns(object, h.name));
}

fn only_a_published_interaction_can_be_sent(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let send = |class| request().send_interaction(class, NO_VALUES, "", None);
    a.unpublish_interaction_class(h.alarm);
    a.emit(h.alarm);
    a.refuses(InteractionClassNotPublished, [h.signal, h.fire].map(send));
    a.publish_interaction_class(h.alarm);
    a.unpublish_interaction_class(h.alarm);
    a.refuses(InteractionClassNotPublished, [send(h.alarm)]);
}

fn declarations_need_defined_handles(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    let declarations = |class, attribute| {
        [
            request().publish_object_class_attributes(class, [h.name, attribute]),
            request().unpublish_object_class_attributes(class, [h.name, attribute]),
            request().subscribe_object_class_attributes(class, [h.name, attribute], true, ""),
            request().subscribe_object_class_attributes(class, [h.name, attribute], false, ""),
            request().unsubscribe_object_class_attributes(class, [h.name, attribute]),
        ]
    };
    a.refuses(ObjectClassNotDefined, declarations(NO_CLASS, h.speed));
    a.fails(ObjectClassNotDefined).unpublish_object_class(NO_CLASS);
    a.fails(ObjectClassNotDefined).unsubscribe_object_class(NO_CLASS);
    a.refuses(AttributeNotDefined, declarations(h.unit, NO_ATTRIBUTE));
    a.refuses(AttributeNotDefined, declarations(h.unit, h.turret));
    a.fails(InvalidUpdateRateDesignator).subscribe_object_class_attributes(h.unit, [h.name], true, "Brisk");
    a.refuses(
        InteractionClassNotDefined,
        [
            request().publish_interaction_class(NO_INTERACTION),
            request().unpublish_interaction_class(NO_INTERACTION),
            request().subscribe_interaction_class(NO_INTERACTION, true),
            request().unsubscribe_interaction_class(NO_INTERACTION),
        ],
    );
}
