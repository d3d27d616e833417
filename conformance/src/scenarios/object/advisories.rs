//! Scope, the relevance of updates, and auto-provide.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(owned_and_subscribed_attributes_are_in_scope, "6.1.2, 6.17"),
    standard!(an_unowned_attribute_is_out_of_scope, "6.1.2, 6.18"),
    standard!(leaving_scope_by_ones_own_act_is_silent, "10.1.2"),
    standard!(a_transfer_keeps_an_attribute_in_scope, "7.1.2"),
    standard!(updates_are_on_while_anyone_subscribes_actively, "6.21, 6.22"),
    standard!(updates_are_turned_on_for_a_new_owner, "6.21, 10.1.2"),
    standard!(updates_follow_the_known_class, "6.21, 6.22").until(Edition::Ieee2010),
    standard!(the_highest_update_rate_is_advised, "6.1.12, 6.21"),
    standard!(instance_advisories_that_were_switched_off_are_lost, "10.1.2"),
    standard!(coming_into_scope_solicits_a_value, "6.1.9"),
];

fn switch_on(stage: &Stage, switch: &str) {
    stage.create([stage.fom_with(&[switch])], Timeline::INTEGER);
}

fn scoped<const N: usize>(stage: &Stage) -> ([Federate; N], Handles, ObjectInstanceHandle) {
    switch_on(stage, "attributeScopeAdvisory");
    let (federates, h, object) = shared_unit::<N>(stage);
    for federate in &federates[1..] {
        federate.told(InScope, object, [h.name, h.position, h.speed]);
    }
    (federates, h, object)
}

fn owned_and_subscribed_attributes_are_in_scope(stage: &Stage) {
    switch_on(stage, "attributeScopeAdvisory");
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name, h.noise]);
    let object = a.register(h.tank, [h.name, h.speed, h.turret]);
    b.discovers(object, h.unit);
    b.told(InScope, object, [h.name]);
    b.subscribe_object_class_attributes(h.unit, [h.name, h.speed], false, "");
    b.told(InScope, object, [h.speed]);
    b.subscribe(h.tank, [h.turret]);
    a.delete_object_instance(object, "", None);
    b.removes(object);
    a.quiet();
    b.quiet();
}

fn an_unowned_attribute_is_out_of_scope(stage: &Stage) {
    let ([a, b], h, object) = scoped(stage);
    b.unpublish_object_class(h.unit);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(OutOfScope, object, [h.speed]);
    a.attribute_ownership_acquisition(object, [h.speed], "");
    a.told(Acquired, object, [h.speed]);
    b.told(InScope, object, [h.speed]);
    a.unpublish_object_class_attributes(h.unit, [h.name]);
    b.told(OutOfScope, object, [h.name]);
    a.resign_federation_execution(ResignAction::UnconditionallyDivestAttributes);
    b.told(OutOfScope, object, [h.position, h.speed]);
    b.quiet();
}

fn leaving_scope_by_ones_own_act_is_silent(stage: &Stage) {
    let ([a, b], h, object) = scoped(stage);
    b.unsubscribe_object_class_attributes(h.unit, [h.name]);
    b.take_from(&a, object, [h.speed]);
    b.unsubscribe_object_class(h.unit);
    b.quiet();
    b.subscribe(h.unit, [h.name, h.speed]);
    b.told(InScope, object, [h.name]);
    b.quiet();
}

fn a_transfer_keeps_an_attribute_in_scope(stage: &Stage) {
    let ([a, b, c], h, object) = scoped(stage);
    b.take_from(&a, object, [h.speed]);
    a.told(InScope, object, [h.speed]);
    c.quiet();
}

fn updates_are_on_while_anyone_subscribes_actively(stage: &Stage) {
    switch_on(stage, "attributeRelevanceAdvisory");
    let [a, b, c] = stage.federates();
    let h = a.handles();
    a.subscribe(h.unit, [h.position]);
    b.subscribe_object_class_attributes(h.unit, [h.name, h.speed], false, "");
    let object = a.register(h.unit, [h.name, h.position, h.speed]);
    b.discovers(object, h.unit);
    a.quiet();
    b.subscribe(h.unit, [h.name, h.speed, h.noise]);
    assert_eq!(a.told(UpdatesOn, object, [h.name, h.speed]), "");
    c.subscribe(h.unit, [h.name]);
    c.discovers(object, h.unit);
    b.subscribe_object_class_attributes(h.unit, [h.name, h.speed], false, "");
    a.told(UpdatesOff, object, [h.speed]);
    c.resign();
    a.told(UpdatesOff, object, [h.name]);
    a.quiet();
}

fn updates_are_turned_on_for_a_new_owner(stage: &Stage) {
    switch_on(stage, "attributeRelevanceAdvisory");
    let ([a, b], h, object) = shared_unit(stage);
    a.told(UpdatesOn, object, [h.name, h.position, h.speed]);
    for (owner, taker) in [(&a, &b), (&b, &a)] {
        taker.take_from(owner, object, [h.speed]);
        taker.told(UpdatesOn, object, [h.speed]);
        owner.quiet();
    }
}

fn updates_follow_the_known_class(stage: &Stage) {
    switch_on(stage, "attributeRelevanceAdvisory");
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name]);
    let object = a.register(h.tank, [h.name, h.turret]);
    b.discovers(object, h.unit);
    a.told(UpdatesOn, object, [h.name]);
    b.unsubscribe_object_class(h.unit);
    a.told(UpdatesOff, object, [h.name]);
    b.subscribe(h.tank, [h.turret]);
    // An RTI may err on the side of turning updates on, but must do so once they are wanted.
    b.local_delete_object_instance(object);
    b.discovers(object, h.tank);
    a.told(UpdatesOn, object, [h.turret]);
    a.quiet();
}

fn the_highest_update_rate_is_advised(stage: &Stage) {
    switch_on(stage, "attributeRelevanceAdvisory");
    let [a, b, c] = stage.federates();
    let h = a.handles();
    let object = a.register(h.unit, [h.noise]);
    for (federate, rate) in [(&b, "Slow"), (&c, "Fast"), (&b, "")] {
        federate.subscribe_object_class_attributes(h.unit, [h.noise], true, rate);
        federate.drain();
        assert_eq!(a.told(UpdatesOn, object, [h.noise]), rate);
    }
    b.unsubscribe_object_class(h.unit);
    assert_eq!(a.told(UpdatesOn, object, [h.noise]), "Fast");
    b.subscribe_object_class_attributes(h.unit, [h.noise], true, "Slow");
    a.quiet();
}

fn instance_advisories_that_were_switched_off_are_lost(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.unpublish_object_class(h.unit);
    a.quiet();
    b.quiet();
    a.set_switch(Switch::AttributeRelevanceAdvisory, true);
    b.set_switch(Switch::AttributeScopeAdvisory, true);
    b.unsubscribe_object_class_attributes(h.unit, [h.name]);
    a.told(UpdatesOff, object, [h.name]);
    a.unconditional_attribute_ownership_divestiture(object, [h.speed], "");
    b.told(OutOfScope, object, [h.speed]);
    a.set_switch(Switch::AttributeRelevanceAdvisory, false);
    b.set_switch(Switch::AttributeScopeAdvisory, false);
    b.subscribe(h.unit, [h.name]);
    a.quiet();
    b.quiet();
}

fn coming_into_scope_solicits_a_value(stage: &Stage) {
    switch_on(stage, "autoProvide");
    let [a, b, c] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.name, h.noise]);
    let object = a.register(h.unit, [h.name, h.position, h.speed]);
    b.discovers(object, h.unit);
    assert_eq!(a.told(Provide, object, [h.name]), "");
    b.subscribe(h.unit, [h.speed]);
    a.told(Provide, object, [h.speed]);
    c.subscribe(h.unit, [h.name]);
    c.discovers(object, h.unit);
    a.told(Provide, object, [h.name]);
    a.quiet();
}
