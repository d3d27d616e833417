//! Federates of 2010 and 2025 in one federation, each with its own edition's behaviour.

use super::*;

since_2025! {
    partita!(editions_exchange_data_and_ownership),
    partita!(each_edition_has_its_own_flush_and_grants),
    partita!(each_edition_has_its_own_switches_and_exceptions),
    partita!(an_older_federate_uses_a_newer_model),
}

fn new_and_old(stage: &Stage) -> (Federate, Federate) {
    (stage.joined("new"), stage.joined_as("old", Edition::Ieee2010))
}

fn editions_exchange_data_and_ownership(stage: &Stage) {
    let (new, old) = new_and_old(stage);
    let h = new.handles();
    for federate in [&new, &old] {
        federate.publish_object_class_attributes(h.unit, [h.name]);
        federate.subscribe(h.unit, [h.name]);
    }
    let object = new.register_object_instance(h.unit, None);
    old.discovers(object, h.unit);
    new.update(object, [h.name]);
    assert_eq!(old.reflects(object, [h.name]).producer, None);
    old.take_from(&new, object, [h.name]);
    old.update(object, [h.name]);
    assert_eq!(new.reflects(object, [h.name]).producer, Some(old.handle()));
    new.take_from(&old, object, [h.name]);
}

fn each_edition_has_its_own_flush_and_grants(stage: &Stage) {
    create_with_switch(stage, "nonRegulatedGrant", false);
    let (new, old) = new_and_old(stage);
    let regulator = stage.joined("regulator");
    regulator.regulate(1);
    for federate in [&new, &old] {
        federate.constrain();
        federate.ask(FQR, 10);
    }
    next!(new, FlushQueueGrant { .. });
    old.granted(1);
    regulator.resign();
    new.fails(LogicalTimeAlreadyPassed).time_advance_request(5);
    new.ask(TAR, 10);
    old.advance(5);
    new.quiet();
}

fn each_edition_has_its_own_switches_and_exceptions(stage: &Stage) {
    let (new, old) = new_and_old(stage);
    new.set_switch(Switch::AttributeScopeAdvisory, false);
    old.fails(AttributeScopeAdvisorySwitchIsOff).set_switch(Switch::AttributeScopeAdvisory, false);
    let names = [&new, &old].map(|federate| {
        let absent = module(stage.directory().join("Absent.xml").to_string_lossy());
        federate.fails(CouldNotOpenFom).create_federation_execution("never", [absent], None, "").name
    });
    assert_eq!(names, ["CouldNotOpenFOM", "CouldNotOpenFDD"]);
}

fn an_older_federate_uses_a_newer_model(stage: &Stage) {
    stage.create([stage.fom(), fleet(stage)], Timeline::INTEGER);
    let (new, old) = new_and_old(stage);
    let (ship, flag, signal) = (old.class("Ship"), old.attribute("Ship", "Flag"), old.interaction("Signal"));
    assert_eq!(old.get_available_dimensions_for_class_attribute(ship, flag), [old.dimension("Sea")]);
    old.listen(signal);
    new.subscribe(ship, [flag]);
    let object = old.register(ship, [flag]);
    new.discovers(object, ship);
    new.publish_object_class_directed_interactions(ship, [signal]);
    new.send_directed_interaction(signal, object, NO_VALUES, "", None);
    old.quiet();
}
