//! New services, and new arguments of old ones.

use super::*;

since_2025! {
    standard!(members_are_listed, "4"),
    standard!(every_message_names_its_producer, "6"),
    standard!(a_default_order_applies_to_later_instances, "8"),
    standard!(a_default_transportation_applies_to_later_instances, "6"),
    standard!(defaults_need_defined_handles, "6, 8"),
    standard!(ownership_services_pass_their_tags_on, "7.1.4"),
    standard!(several_attributes_are_queried_at_once, "7"),
    standard!(an_orphan_is_deleted, "6.1.6"),
    standard!(a_flush_grant_limits_what_is_sent, "8.1.5, 8.12"),
    standard!(a_flush_grant_limits_the_next_request, "8.12"),
    standard!(a_later_flush_may_lower_the_optimistic_time, "8.12"),
    standard!(classes_and_instances_can_be_normalized, "10"),
}

fn members_are_listed(stage: &Stage) {
    let asker = stage.connected("asker");
    asker.list_federation_execution_members(stage.federation());
    next!(asker, ReportFederationExecutionDoesNotExist { federation } if federation == stage.federation());
    let (a, b) = (stage.joined("a"), stage.connected("b"));
    b.join_federation_execution("b", "radar", stage.federation(), []);
    let listed = || {
        asker.list_federation_execution_members(stage.federation());
        let members = next!(asker, ReportFederationExecutionMembers { federation, members }
            if federation == stage.federation() => members);
        set(members.iter().map(|member| format!("{}: {}", member.name, member.federate_type)))
    };
    assert_eq!(listed(), ["a: tester", "b: radar"]);
    a.resign();
    assert_eq!(listed(), ["b: radar"]);
}

fn every_message_names_its_producer(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.register_object_instance(h.unit, None);
    assert_eq!(next!(b, DiscoverObjectInstance { producer, .. } => producer), Some(a.handle()));
    a.update(object, [h.name]);
    assert_eq!(b.reflects(object, [h.name]).producer, Some(a.handle()));
}

fn a_default_order_applies_to_later_instances(stage: &Stage) {
    let ([a, b], h, earlier) = shared_unit(stage);
    a.regulate(1);
    b.regulate(1);
    a.change_default_attribute_order_type(h.unit, [h.speed], OrderType::Receive);
    let later = a.register_object_instance(h.unit, None);
    b.discovers(later, h.unit);
    let acquired = b.register_object_instance(h.unit, None);
    a.discovers(acquired, h.unit);
    let order = |owner: &Federate, other: &Federate, object| {
        owner.update_attribute_values(object, [(h.speed, "")], "", 5);
        other.reflects(object, [h.speed]).sent_order
    };
    assert_eq!(order(&a, &b, earlier), OrderType::TimeStamp);
    assert_eq!(order(&a, &b, later), OrderType::Receive);
    assert_eq!(order(&b, &a, acquired), OrderType::TimeStamp);
    a.take_from(&b, acquired, [h.speed]);
    assert_eq!(order(&a, &b, acquired), OrderType::Receive);
}

fn a_default_transportation_applies_to_later_instances(stage: &Stage) {
    let [a, b] = stage.federates();
    let h = a.handles();
    b.subscribe(h.unit, [h.noise]);
    let earlier = a.register(h.unit, [h.noise]);
    b.discovers(earlier, h.unit);
    a.change_default_attribute_transportation_type(h.unit, [h.noise], a.reliable());
    let later = a.register_object_instance(h.unit, None);
    b.discovers(later, h.unit);
    a.update(later, [h.noise]);
    assert_eq!(b.reflects(later, [h.noise]).transportation, b.reliable());
    for (object, expected) in [(earlier, b.best_effort()), (later, b.reliable())] {
        b.query_attribute_transportation_type(object, h.noise);
        assert_eq!(
            next!(b, ReportAttributeTransportationType { transportation, .. } => transportation),
            expected
        );
    }
}

fn defaults_need_defined_handles(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    for (kind, class) in [(ObjectClassNotDefined, NO_CLASS), (AttributeNotDefined, h.unit)] {
        a.fails(kind).change_default_attribute_order_type(class, [h.turret], OrderType::Receive);
        a.fails(kind).change_default_attribute_transportation_type(class, [h.turret], a.reliable());
    }
    a.fails(InvalidTransportationTypeHandle).change_default_attribute_transportation_type(
        h.unit,
        [h.name],
        NO_TRANSPORTATION,
    );
}

fn ownership_services_pass_their_tags_on(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.unconditional_attribute_ownership_divestiture(object, [h.name], "dropped");
    assert_eq!(b.told(Offered, object, [h.name]), "dropped");

    b.attribute_ownership_acquisition(object, [h.position, h.speed], "");
    a.told(AskedToRelease, object, [h.position, h.speed]);
    a.attribute_ownership_release_denied(object, [h.position], "never");
    assert_eq!(b.told(Unavailable, object, [h.position]), "never");
    a.attribute_ownership_divestiture_if_wanted(object, [h.speed], "yours");
    assert_eq!(b.told(Acquired, object, [h.speed]), "yours");

    a.negotiated_attribute_ownership_divestiture(object, [h.position], "");
    b.told(Offered, object, [h.position]);
    b.attribute_ownership_acquisition_if_available(object, [h.position], "gladly");
    assert_eq!(a.told(AskedToConfirm, object, [h.position]), "gladly");
}

fn several_attributes_are_queried_at_once(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.take_from(&a, object, [h.speed]);
    b.query_attribute_ownership(object, [h.name, h.position, h.speed, h.noise]);
    let mut owners = Vec::new();
    while owners.len() < 4 {
        let (attributes, owner) = match b.next_callback() {
            InformAttributeOwnership { attributes, owner, .. } => (attributes, Some(owner)),
            AttributeIsNotOwned { attributes, .. } => (attributes, None),
            other => panic!("{other:?} answers no query"),
        };
        owners.extend(attributes.iter().map(|&attribute| (attribute, owner)));
    }
    let (a, b) = (Some(a.handle()), Some(b.handle()));
    assert_eq!(set(owners), set([(h.name, a), (h.position, a), (h.speed, b), (h.noise, None)]));
}

fn an_orphan_is_deleted(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.publish_object_class_attributes(h.unit, [h.name]);
    a.reserve("flagship");
    let object = a.register_object_instance(h.unit, "flagship");
    a.unconditional_attribute_ownership_divestiture(object, [h.name, h.privilege], "");
    a.local_delete_object_instance(object);
    a.settle();
    assert_ne!(a.register_object_instance(h.unit, "flagship"), object);
}

/// A regulator at 0, and a federate with a lookahead of 2 that was granted 1 and optimistically 8.
fn optimist(stage: &Stage) -> [Federate; 2] {
    let [a, b] = sender_and_receiver(stage);
    b.regulate(2);
    a.signal(8);
    a.settle();
    b.ask(FQR, 20);
    b.hears([8]);
    b.flushed(1, 8);
    [a, b]
}

fn a_flush_grant_limits_what_is_sent(stage: &Stage) {
    let [_, b] = optimist(stage);
    b.cannot_signal(9);
    b.signal(10);
    assert_eq!((b.query_logical_time(), b.query_lookahead()), (1.into(), 2.into()));
}

fn a_flush_grant_limits_the_next_request(stage: &Stage) {
    let [a, b] = optimist(stage);
    b.refuses(LogicalTimeAlreadyPassed, [TAR, TARA, NMR, NMRA, FQR].map(|advance| advance(7.into())));
    a.advance(8);
    b.advance(8);
}

fn a_later_flush_may_lower_the_optimistic_time(stage: &Stage) {
    let [a, b] = optimist(stage);
    a.signal(4);
    a.settle();
    b.ask(FQR, 20);
    b.hears([4]);
    b.flushed(1, 4);
    b.cannot_signal(5);
    b.signal(6);
}

fn classes_and_instances_can_be_normalized(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let normalized = |federate: &Federate| {
        [
            federate.normalize_object_class_handle(h.tank),
            federate.normalize_interaction_class_handle(h.alarm),
            federate.normalize_object_instance_handle(object),
        ]
    };
    assert_eq!(normalized(&a), normalized(&b));
    a.fails(InvalidObjectClassHandle).normalize_object_class_handle(NO_CLASS);
    a.fails(InvalidInteractionClassHandle).normalize_interaction_class_handle(NO_INTERACTION);
    a.fails(InvalidObjectInstanceHandle).normalize_object_instance_handle(ObjectInstanceHandle(0));
}
