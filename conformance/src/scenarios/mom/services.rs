//! Services that are invoked in another federate's name, and interactions that are refused.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_manager_declares_objects, "11.3"),
    standard!(a_manager_declares_interactions, "11.3"),
    standard!(a_manager_deletes_and_divests, "11.3"),
    standard!(a_manager_changes_transportation_and_order, "11.3"),
    standard!(a_manager_manages_time, "11.3"),
    standard!(a_manager_achieves_a_point, "11.3"),
    standard!(a_manager_saves_and_restores, "11.4.2"),
    standard!(a_manager_resigns_a_federate, "11.3"),
    standard!(a_manager_moves_ownership_silently, "11.3"),
    standard!(bad_interactions_are_reported, "11.3"),
    partita!(interactions_about_a_federate_keep_their_order),
    partita!(ownership_does_not_overtake_a_discovery),
    partita!(a_paused_federate_can_be_resigned).needs(&[Need::OwnProcess]),
];

/// The MIM's number for a resign action, given by its number in the APIs.
fn resign_action(manager: &Manager, action: ResignAction) -> [(&'static str, Bytes); 1] {
    [("HLAresignAction", number(action as i32 + i32::from(!manager.is_2025())))]
}

fn ownership(
    manager: &Manager,
    object: ObjectInstanceHandle,
    attribute: AttributeHandle,
    is_owned: bool,
) -> [(&'static str, Bytes); 3] {
    [
        ("HLAobjectInstance", manager.wrap(object)),
        ("HLAattribute", manager.wrap(attribute)),
        ("HLAattributeState", boolean(is_owned)),
    ]
}

fn a_manager_declares_objects(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, [name, speed]) = (a.class("Unit"), a.attributes("Unit", ["Name", "Speed"]));
    let of = |attributes: &[AttributeHandle]| {
        vec![("HLAobjectClass", manager.wrap(unit)), ("HLAattributeList", manager.wrap_all(attributes))]
    };
    manager.make(&a, "publishObjectClassAttributes", &of(&[name, speed]));
    manager.make(
        &b,
        "subscribeObjectClassAttributes",
        &[of(&[name, speed]), vec![("HLAactive", boolean(true))]].concat(),
    );
    let object = a.register_object_instance(unit, None);
    b.discovers(object, unit);
    manager.make(&b, "unsubscribeObjectClassAttributes", &of(&[speed]));
    a.update(object, [name, speed]);
    b.reflects(object, [name]);
    manager.make(&b, "unsubscribeObjectClassAttributes", &of(&[])[..1]);
    a.update(object, [name, speed]);
    b.quiet();

    manager.make(&a, "unpublishObjectClassAttributes", &of(&[speed]));
    assert_eq!([name, speed].map(|attribute| a.owns(object, attribute)), [true, false]);
    manager.make(&a, "unpublishObjectClassAttributes", &of(&[])[..1]);
    a.fails(ObjectClassNotPublished).register_object_instance(unit, None);
}

fn a_manager_declares_interactions(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let note = a.interaction("Note");
    let class = [("HLAinteractionClass", manager.wrap(note))];
    manager.make(&a, "publishInteractionClass", &class);
    manager.make(&b, "subscribeInteractionClass", &[&class[..], &[("HLAactive", boolean(false))]].concat());
    a.emit(note);
    b.receives(note);
    manager.make(&b, "unsubscribeInteractionClass", &class);
    a.emit(note);
    b.quiet();
    manager.make(&a, "unpublishInteractionClass", &class);
    a.fails(InteractionClassNotPublished).send_interaction(note, NO_VALUES, "", None);
}

fn a_manager_deletes_and_divests(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, [name, speed]) = (a.class("Unit"), a.attributes("Unit", ["Name", "Speed"]));
    b.subscribe(unit, [name]);
    let [first, second] = [(); 2].map(|()| {
        let object = a.register(unit, [name, speed]);
        b.discovers(object, unit);
        object
    });
    let instance = |object| ("HLAobjectInstance", manager.wrap(object));
    manager.make(
        &a,
        "unconditionalAttributeOwnershipDivestiture",
        &[instance(first), ("HLAattributeList", manager.wrap_all(&[speed]))],
    );
    assert_eq!([name, speed].map(|attribute| a.owns(first, attribute)), [true, false]);
    manager.make(&b, "localDeleteObjectInstance", &[instance(first)]);
    a.update(first, [name]);
    b.discovers(first, unit);
    b.drain();

    manager.make(&a, "deleteObjectInstance", &[instance(first), ("HLAtag", opaque(b"bye"))]);
    next!(b, RemoveObjectInstance { object, tag, receipt } if object == first && *tag == *b"bye" && receipt.time.is_none());
    a.fails(ObjectInstanceNotKnown).get_object_instance_name(first);
    manager.make(
        &a,
        "deleteObjectInstance",
        &[instance(second), ("HLAtag", empty()), ("HLAtimeStamp", ticks(8))],
    );
    assert_eq!(b.removes(second).time, Some(8.into()));
}

fn a_manager_changes_transportation_and_order(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, name) = (a.class("Unit"), a.attribute("Unit", "Name"));
    let (note, chatter) = (a.interaction("Note"), a.interaction("Chatter"));
    let object = a.register(unit, [name]);
    b.subscribe(unit, [name]);
    b.discovers(object, unit);
    b.listen(note);
    [note, chatter].iter().for_each(|&class| a.publish_interaction_class(class));
    let attributes =
        [("HLAobjectInstance", manager.wrap(object)), ("HLAattributeList", manager.wrap_all(&[name]))];
    let class = [("HLAinteractionClass", manager.wrap(note))];

    let timestamp = [("HLAsendOrder", number(if manager.is_2025() { 2 } else { 1 }))];
    manager.make(&a, "changeAttributeOrderType", &[&attributes[..], &timestamp].concat());
    manager.make(&a, "changeInteractionOrderType", &[&class[..], &timestamp].concat());
    a.regulate(1);
    a.update_attribute_values(object, [(name, "")], "", 5);
    assert_eq!(b.reflects(object, [name]).sent_order, OrderType::TimeStamp);
    a.send_interaction(note, NO_VALUES, "", 5);
    assert_eq!(b.receives(note).sent_order, OrderType::TimeStamp);

    // The MOM's own designator for best effort is in its report of a best-effort interaction.
    a.emit(chatter);
    let only_chatter = [number(1), manager.wrap(chatter), number(1)].concat();
    let reports = [manager.query(&a, "InteractionsSent", &[]), manager.report_on(&a, "InteractionsSent")];
    let report = reports.iter().find(|report| report["HLAinteractionCounts"] == only_chatter).unwrap();
    let best_effort = [("HLAtransportation", report["HLAtransportation"].clone())];
    manager.make(&a, "requestAttributeTransportationTypeChange", &[&attributes[..], &best_effort].concat());
    assert_eq!(
        next!(a, ConfirmAttributeTransportationTypeChange { transportation, .. } => transportation),
        a.best_effort()
    );
    manager.make(&a, "requestInteractionTransportationTypeChange", &[&class[..], &best_effort].concat());
    assert_eq!(
        next!(a, ConfirmInteractionTransportationTypeChange { transportation, .. } => transportation),
        a.best_effort()
    );
}

fn a_manager_manages_time(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    b.regulate(1);
    manager.make(&a, "enableTimeRegulation", &[("HLAlookahead", ticks(2))]);
    next!(a, TimeRegulationEnabled { .. });
    manager.make(&a, "modifyLookahead", &[("HLAlookahead", ticks(3))]);
    assert_eq!(a.query_lookahead(), 3.into());
    manager.make(&a, "enableTimeConstrained", &[]);
    next!(a, TimeConstrainedEnabled { .. });

    let signal = a.interaction("Signal");
    a.listen(signal);
    b.publish_interaction_class(signal);
    for time in [5, 15, 25, 35, 45] {
        b.send_interaction(signal, NO_VALUES, "", time);
    }
    b.advance(100);
    let advances = [
        ("timeAdvanceRequest", 10, 10),
        ("timeAdvanceRequestAvailable", 20, 20),
        ("nextMessageRequest", 30, 25),
        ("nextMessageRequestAvailable", 40, 35),
    ];
    for (service, requested, granted) in advances {
        manager.make(&a, service, &[("HLAtimeStamp", ticks(requested))]);
        a.receives(signal);
        a.granted(granted);
    }
    manager.make(&a, "flushQueueRequest", &[("HLAtimeStamp", ticks(40))]);
    a.receives(signal);
    a.flushed(40, 40);

    manager.make(&a, "enableAsynchronousDelivery", &[]);
    a.fails(AsynchronousDeliveryAlreadyEnabled).enable_asynchronous_delivery();
    manager.make(&a, "disableAsynchronousDelivery", &[]);
    a.fails(AsynchronousDeliveryAlreadyDisabled).disable_asynchronous_delivery();
    manager.make(&a, "disableTimeConstrained", &[]);
    a.fails(TimeConstrainedIsNotEnabled).disable_time_constrained();
    manager.make(&a, "disableTimeRegulation", &[]);
    a.fails(TimeRegulationIsNotEnabled).query_lookahead();
}

fn a_manager_achieves_a_point(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    b.register_federation_synchronization_point("go", "", [a.handle(), b.handle()]);
    next!(a, AnnounceSynchronizationPoint { .. });
    eventually!(b, AnnounceSynchronizationPoint { .. });
    b.synchronization_point_achieved("go", true);
    manager.make(&a, "synchronizationPointAchieved", &[("HLAlabel", text("go"))]);
    eventually!(b, FederationSynchronized { label, failed } if label == "go" && failed.is_empty());
}

fn a_manager_saves_and_restores(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let [begun, saved, restored] = ["SaveBegun", "SaveComplete", "RestoreComplete"]
        .map(|step| format!("HLAfederate.HLAservice.HLAfederate{step}"));
    let (note, all) = (manager.interaction("Note"), [&a, &*manager]);
    manager.publish_interaction_class(note);
    [&begun, &saved, &restored]
        .iter()
        .for_each(|name| manager.publish_interaction_class(manager.mom_class(name)));
    let parameters = |federate: &Federate| {
        [("HLAfederate", manager.wrap(federate.handle())), ("HLAsuccessIndicator", boolean(true))]
    };

    manager.request_federation_save("managed", None);
    all.iter().for_each(|federate| next!(federate, InitiateFederateSave { .. }));
    manager.fails(SaveInProgress).send_interaction(note, NO_VALUES, "", None);
    manager.fails(SaveInProgress).send_interaction(manager.mom_class(&restored), NO_VALUES, "", None);
    for federate in all {
        manager.send_published(&begun, &parameters(federate)[..1]);
        manager.send_published(&saved, &parameters(federate));
    }
    all.iter().for_each(|federate| next!(federate, FederationSaved {}));

    manager.request_federation_restore("managed");
    all.iter().for_each(|federate| eventually!(federate, InitiateFederateRestore { .. }));
    all.iter().for_each(|federate| manager.send_published(&restored, &parameters(federate)));
    all.iter().for_each(|federate| eventually!(federate, FederationRestored {}));
}

fn a_manager_resigns_a_federate(stage: &Stage) {
    const RESIGN: &str = "HLAservice.HLAresignFederationExecution";
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let (unit, name) = (a.class("Unit"), a.attribute("Unit", "Name"));
    let object = a.register(unit, [name]);
    manager.subscribe(unit, [name]);
    manager.discovers(object, unit);
    manager.order(&a, RESIGN, &resign_action(&manager, ResignAction::NoAction));
    assert!(manager.complaint(&format!("HLAfederate.{RESIGN}"), false).contains("FederateOwnsAttributes"));

    manager.order(&a, RESIGN, &resign_action(&manager, ResignAction::DeleteObjects));
    manager.removes(object);
    if manager.is_2025() {
        next!(a, FederateResigned { reason } if !reason.is_empty());
    }
    a.quiet();
    a.fails(FederateNotExecutionMember).register_object_instance(unit, None);
    stage.join(&a);
    a.register(unit, [name]);
    next!(manager, DiscoverObjectInstance { .. });
}

fn a_manager_moves_ownership_silently(stage: &Stage) {
    const MODIFY: &str = "HLAadjust.HLAmodifyAttributeState";
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, name) = (a.class("Unit"), a.attribute("Unit", "Name"));
    let object = a.register(unit, [name]);
    a.subscribe(unit, [name]);
    let refused = || {
        manager.order(&b, MODIFY, &ownership(&manager, object, name, true));
        manager.complaint(&format!("HLAfederate.{MODIFY}"), false);
        assert!(a.owns(object, name));
    };
    refused();
    b.subscribe(unit, [name]);
    b.discovers(object, unit);
    refused();

    b.publish_object_class_attributes(unit, [name]);
    manager.effect(&b, MODIFY, &ownership(&manager, object, name, true));
    a.quiet();
    b.quiet();
    assert_eq!([&a, &b].map(|federate| federate.owns(object, name)), [false, true]);
    b.update(object, [name]);
    a.reflects(object, [name]);

    manager.effect(&b, MODIFY, &ownership(&manager, object, name, false));
    b.quiet();
    assert!(!b.owns(object, name));
    a.query_attribute_ownership(object, [name]);
    next!(a, AttributeIsNotOwned { .. });
}

fn bad_interactions_are_reported(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, gone] = stage.federates();
    gone.resign();
    let bad_parameters: [(&str, Parameters); 8] = [
        ("HLAadjust.HLAsetTiming", &[]),
        ("HLAadjust.HLAsetTiming", &[("HLAreportPeriod", vec![1])]),
        ("HLAadjust.HLAsetSwitches", &[]),
        ("HLAadjust.HLAsetSwitches", &[("HLAconveyRegionDesignatorSets", number(7))]),
        ("HLAservice.HLAtimeAdvanceRequest", &[("HLAtimeStamp", opaque(&[1, 2, 3]))]),
        ("HLAservice.HLAresignFederationExecution", &[("HLAresignAction", number(99))]),
        ("HLAservice.HLAsynchronizationPointAchieved", &[("HLAlabel", number(i32::MAX))]),
        ("HLAservice.HLApublishObjectClassAttributes", &[("HLAobjectClass", manager.wrap(a.class("Unit")))]),
    ];
    for (name, parameters) in bad_parameters {
        manager.order(&a, name, parameters);
        assert_ne!(manager.complaint(&format!("HLAfederate.{name}"), true), "");
    }
    for name in
        ["HLAfederate.HLArequest.HLArequestPublications", "HLAfederation.HLArequest.HLArequestFOMmoduleData"]
    {
        manager.send(name, &[]);
        manager.complaint(name, true);
    }

    manager.order(&a, "HLAservice.HLAdisableTimeRegulation", &[]);
    let exception = manager.complaint("HLAfederate.HLAservice.HLAdisableTimeRegulation", false);
    assert!(exception.contains("TimeRegulationIsNotEnabled"), "{exception}");
    let unit = manager.wrap(a.class("Unit"));
    let strangers =
        [("HLAobjectClass", unit), ("HLAattributeList", manager.wrap_all(&[a.attribute("Track", "Label")]))];
    manager.order(&a, "HLAservice.HLApublishObjectClassAttributes", &strangers);
    let exception = manager.complaint("HLAfederate.HLAservice.HLApublishObjectClassAttributes", false);
    assert!(exception.contains("AttributeNotDefined"), "{exception}");
    manager.order(&gone, "HLAservice.HLAenableTimeConstrained", &[]);
    manager.complaint("HLAfederate.HLAservice.HLAenableTimeConstrained", false);
    a.quiet();
    assert_eq!(a.query_logical_time(), 0.into());
}

fn interactions_about_a_federate_keep_their_order(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let note = a.interaction("Note");
    manager.follow("HLAfederate.HLAreport.HLAreportInteractionPublication");
    for service in ["HLApublishInteractionClass", "HLAunpublishInteractionClass"] {
        // Many federates send a handle's bytes without the array's length.
        manager.order(&a, &format!("HLAservice.{service}"), &[("HLAinteractionClass", manager.encode(note))]);
        manager.order(&a, "HLArequest.HLArequestPublications", &[]);
    }
    for published in [&[note][..], &[]] {
        let report = manager.report_on(&a, "InteractionPublication");
        assert_eq!(report["HLAinteractionClassList"], manager.wrap_all(published));
    }
}

fn ownership_does_not_overtake_a_discovery(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, tank, name) = (a.class("Unit"), a.class("Unit.Tank"), a.attribute("Unit", "Name"));
    b.publish_object_class_attributes(unit, [name]);
    b.subscribe(unit, [name]);
    let objects = [unit, tank].map(|class| a.register(class, [name]));
    stage.settle();
    for object in objects {
        manager.effect(&b, "HLAadjust.HLAmodifyAttributeState", &ownership(&manager, object, name, true));
    }
    assert_eq!(b.drain().len(), 2);
    assert!(objects.iter().all(|&object| b.owns(object, name) && !a.owns(object, name)));
}

fn a_paused_federate_can_be_resigned(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    a.regulate(1);
    manager.regulate(1);
    manager.advance(10);
    b.constrain();
    b.time_advance_request(5);
    a.pause();
    manager.order(&a, "HLAservice.HLAenableTimeConstrained", &[]);
    manager.order(
        &a,
        "HLAservice.HLAresignFederationExecution",
        &resign_action(&manager, ResignAction::NoAction),
    );
    b.granted(5);
    a.resume();
    a.drain();
    a.fails(FederateNotExecutionMember).query_logical_time();
}
