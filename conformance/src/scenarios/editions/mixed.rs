//! Federates of all four editions in one federation.

use Edition::*;

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(four_editions_pass_timestamped_updates_and_ownership_round).since(Ieee2025),
    partita!(four_editions_pass_them_round_in_float_time).since(Ieee2025),
    partita!(each_edition_has_its_own_names).since(Ieee2025),
    partita!(an_older_federate_sees_a_newer_transportation_as_a_standard_one).since(Ieee2025),
    partita!(an_older_federate_learns_of_an_aborted_save).since(Ieee2025),
];

fn one_of_each(stage: &Stage) -> [Federate; 4] {
    [Ieee2025, Ieee2010, Ieee2000, Hla13].map(|edition| stage.joined_as(&format!("{edition:?}"), edition))
}

fn four_editions_pass_timestamped_updates_and_ownership_round(stage: &Stage) {
    let all = one_of_each(stage);
    let h = all[0].handles();
    for federate in &all {
        federate.publish_object_class_attributes(h.unit, [h.position]);
        federate.subscribe(h.unit, [h.position]);
        federate.enable_time_regulation(federate.interval(1));
        eventually!(federate, TimeRegulationEnabled { .. });
        federate.enable_time_constrained();
        eventually!(federate, TimeConstrainedEnabled { .. });
    }
    all.iter().for_each(|federate| _ = federate.drain());
    let object = all[0].register_object_instance(h.unit, None);
    all[1..].iter().for_each(|federate| _ = federate.discovers(object, h.unit));

    for (turn, owner) in all.iter().enumerate() {
        let (sent, step) = (10 * turn as i64 + 5, 10 * turn as i64 + 10);
        owner.update_attribute_values(object, [(h.position, owner.name())], owner.name(), owner.time(sent));
        all.iter().for_each(|federate| federate.ask(TAR, step));
        for federate in &all {
            if federate.name() != owner.name() {
                let (values, tag, receipt) = next!(federate, ReflectAttributeValues { values, tag, receipt, .. } => (values, tag, receipt));
                assert_eq!(
                    (values.get(h.position), &*tag),
                    (Some(owner.name().as_bytes()), owner.name().as_bytes())
                );
                assert_eq!(
                    (receipt.time, receipt.received_order),
                    (Some(federate.time(sent)), OrderType::TimeStamp)
                );
            }
            federate.granted(step);
        }
        let next = &all[(turn + 1) % all.len()];
        next.take_from(owner, object, [h.position]);
        assert!(next.owns(object, h.position) && !owner.owns(object, h.position));
    }
}

fn four_editions_pass_them_round_in_float_time(stage: &Stage) {
    stage.create([stage.fom()], Timeline::FLOAT);
    four_editions_pass_timestamped_updates_and_ownership_round(stage);
}

fn each_edition_has_its_own_names(stage: &Stage) {
    let all = one_of_each(stage);
    let (h, signal) = (all[0].handles(), all[0].interaction("Signal"));
    for federate in &all {
        let names = [
            federate.get_object_class_name(h.tank),
            federate.get_attribute_name(h.tank, h.privilege),
            federate.get_interaction_class_name(signal),
            federate.get_transportation_type_name(federate.best_effort()),
            federate.get_order_name(OrderType::TimeStamp),
        ];
        let expected = match federate.edition() {
            Hla13 => "ObjectRoot.Unit.Tank privilegeToDelete InteractionRoot.Signal best_effort timestamp",
            _ => {
                "HLAobjectRoot.Unit.Tank HLAprivilegeToDeleteObject HLAinteractionRoot.Signal HLAbestEffort TimeStamp"
            }
        };
        assert_eq!(names.join(" "), expected);
        assert_eq!(federate.get_object_class_handle("ObjectRoot.Unit.Tank"), h.tank);
        assert_eq!(federate.get_attribute_handle(h.tank, "privilegeToDelete"), h.privilege);
        let in_another_case = federate.attempt().get_object_class_handle("UNIT.tank").ok();
        assert_eq!(in_another_case, (federate.edition() == Hla13).then_some(h.tank));
    }
}

fn an_older_federate_sees_a_newer_transportation_as_a_standard_one(stage: &Stage) {
    let radio = "<transportations><transportation><name>Radio</name><reliable>No</reliable></transportation></transportations>";
    stage.create([stage.fom(), stage.module("Radio", radio)], Timeline::INTEGER);
    let (new, old) = (stage.joined("new"), stage.joined_as("old", Ieee2000));
    let note = new.interaction("Note");
    new.publish_interaction_class(note);
    old.listen(note);
    new.request_interaction_transportation_type_change(note, new.get_transportation_type_handle("Radio"));
    new.transportation_changes();
    new.emit(note);
    assert_eq!(old.receives(note).transportation, old.best_effort());
}

fn an_older_federate_learns_of_an_aborted_save(stage: &Stage) {
    let (new, old) = (stage.joined("new"), stage.joined_as("old", Ieee2000));
    new.request_federation_save("noon", None);
    for federate in [&new, &old] {
        next!(federate, InitiateFederateSave { .. });
    }
    new.abort_federation_save();
    next!(new, FederationNotSaved { reason: SaveFailureReason::Aborted });
    next!(old, FederationNotSaved { reason: SaveFailureReason::RtiDetectedFailure });
}
