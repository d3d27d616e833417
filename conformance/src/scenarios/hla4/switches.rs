//! Reading and setting switches, and the switches that are new.

use Switch::*;

use super::*;

since_2025! {
    standard!(a_federates_switches_are_its_own, "10"),
    standard!(a_federations_switches_come_from_its_fom, "10"),
    standard!(regions_are_conveyed_to_those_that_ask, "9.1.7"),
    standard!(without_non_regulated_grants_an_advance_needs_a_regulator, "8.1.6"),
    standard!(with_non_regulated_grants_it_does_not, "8.1.6"),
    standard!(relaxed_ddm_keeps_every_true_overlap, "9.1.4"),
    standard!(advisories_follow_subscriptions_by_default, "6.1.5"),
    standard!(advisories_can_follow_the_known_class, "6.1.5"),
}

fn a_federates_switches_are_its_own(stage: &Stage) {
    stage.create([stage.fom_with(&["attributeScopeAdvisory"])], Timeline::INTEGER);
    let [a, b] = stage.federates();
    for switch in [
        ObjectClassRelevanceAdvisory,
        AttributeRelevanceAdvisory,
        AttributeScopeAdvisory,
        InteractionRelevanceAdvisory,
        ConveyRegionDesignatorSets,
        ServiceReporting,
        ExceptionReporting,
        SendServiceReportsToFile,
    ] {
        let initial = switch == AttributeScopeAdvisory;
        // Setting a switch to the value that it has is no mistake.
        for enabled in [initial, !initial, !initial, initial] {
            a.set_switch(switch, enabled);
            assert_eq!((a.get_switch(switch), b.get_switch(switch)), (enabled, initial), "{switch:?}");
        }
    }
}

fn a_federations_switches_come_from_its_fom(stage: &Stage) {
    let table = "<switches><nonRegulatedGrant isEnabled=\"true\"/><allowRelaxedDDM isEnabled=\"false\"/>\
                 <advisoriesUseKnownClass isEnabled=\"true\"/></switches>";
    stage.create([stage.fom_with(&["autoProvide"]), module_2025(stage, "Switches", table)], "");
    let [a] = stage.federates();
    let switches = [
        AutoProvide,
        DelaySubscriptionEvaluation,
        NonRegulatedGrant,
        AllowRelaxedDdm,
        AdvisoriesUseKnownClass,
    ];
    assert_eq!(switches.map(|switch| a.get_switch(switch)), [true, false, true, false, true]);
}

fn regions_are_conveyed_to_those_that_ask(stage: &Stage) {
    let [a, b, c] = stage.federates();
    let blast = a.interaction("Blast");
    a.publish_interaction_class(blast);
    b.set_switch(ConveyRegionDesignatorSets, true);
    b.listen(blast);
    c.listen(blast);
    a.send_interaction_with_regions(blast, NO_VALUES, [a.region([("X", 1..2)])], "", None);
    assert_eq!(b.receives(blast).regions.map(|regions| regions.len()), Some(1));
    assert_eq!(c.receives(blast).regions, None);
}

fn without_non_regulated_grants_an_advance_needs_a_regulator(stage: &Stage) {
    create_with_switch(stage, "nonRegulatedGrant", false);
    let [a, b] = stage.federates();
    b.constrain();
    b.advance(0);
    b.ask(TAR, 5);
    b.quiet();
    a.regulate(10);
    b.granted(5);
    a.resign();
    b.ask(NMR, 7);
    b.quiet();
    b.disable_time_constrained();
    b.granted(7);
    b.constrain();
    b.ask(FQR, 9);
    b.flushed(7, 9);
}

fn with_non_regulated_grants_it_does_not(stage: &Stage) {
    create_with_switch(stage, "nonRegulatedGrant", true);
    let [a, b] = sender_and_receiver(stage);
    b.ask(TAR, 1000);
    b.quiet();
    a.resign();
    b.granted(1000);
}

fn relaxed_ddm_keeps_every_true_overlap(stage: &Stage) {
    create_with_switch(stage, "allowRelaxedDDM", true);
    let [a, b] = stage.federates();
    let blast = a.interaction("Blast");
    a.publish_interaction_class(blast);
    b.subscribe_interaction_class_with_regions(blast, [b.region([("X", 10..20)])], true);
    b.settle();
    assert!(b.get_switch(AllowRelaxedDdm));
    for x in [0..11, 19..20] {
        a.send_interaction_with_regions(blast, NO_VALUES, [a.region([("X", x)])], "", None);
        b.receives(blast);
    }
}

/// The owner of a tank, which another federate knows as a unit but then subscribes to as a tank.
fn subscribed_below_the_known_class(
    stage: &Stage,
    use_known_class: bool,
) -> (Federate, Handles, ObjectInstanceHandle) {
    create_with_switch(stage, "advisoriesUseKnownClass", use_known_class);
    let [a, b] = stage.federates();
    let h = a.handles();
    a.set_switch(AttributeRelevanceAdvisory, true);
    b.subscribe(h.unit, [h.name]);
    let object = a.register(h.tank, [h.name, h.turret]);
    b.discovers(object, h.unit);
    a.told(UpdatesOn, object, [h.name]);
    b.subscribe(h.tank, [h.name, h.turret]);
    (a, h, object)
}

fn advisories_follow_subscriptions_by_default(stage: &Stage) {
    let (a, h, object) = subscribed_below_the_known_class(stage, false);
    a.told(UpdatesOn, object, [h.turret]);
    a.quiet();
}

fn advisories_can_follow_the_known_class(stage: &Stage) {
    subscribed_below_the_known_class(stage, true).0.quiet();
}
