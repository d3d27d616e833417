//! The federation's object and the federates'.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(each_federate_has_an_object_while_it_is_joined, "11.2"),
    standard!(a_federate_handle_is_an_array_of_bytes, "11.6").field_case("F24"),
    standard!(the_federation_object_follows_joins_and_modules, "11.2"),
    standard!(conditional_attributes_follow_the_time_state, "11.6"),
    standard!(conditional_attributes_follow_the_switches, "11.6"),
    standard!(times_are_reported_on_request, "11.2.1"),
    standard!(counts_are_reported_on_request, "11.2.1"),
    standard!(queue_lengths_count_undelivered_messages, "11.6"),
    standard!(periodic_updates_follow_the_report_period, "11.6"),
    standard!(auto_provide_can_be_turned_on, "11.6"),
    standard!(saves_and_restores_show, "11.6"),
    standard!(the_rti_keeps_predefined_attributes_and_not_added_ones, "11.2.1"),
    standard!(a_region_picks_one_federates_object, "11.4.1"),
    standard!(hla4_shows_the_federations_switches, "11.6").since(Edition::Ieee2025),
    partita!(a_paused_federate_still_shows_its_time).needs(&[Need::OwnProcess]),
];

fn each_federate_has_an_object_while_it_is_joined(stage: &Stage) {
    let manager = Manager::join(stage);
    let names = ["HLAfederateType", "HLAfederateHost", "HLARTIversion", "HLAFOMmoduleDesignatorList"];
    let own = manager.watch(&manager, &names);
    assert_eq!(manager.fetch_value(own, "HLAFOMmoduleDesignatorList"), empty());

    let (a, extra) = (stage.connected("a"), stage.module("Extra", &objects(&object_class("Extra", &["It"]))));
    a.join_federation_execution("ä", "radar", stage.federation(), [extra.clone(), extra.clone()]);
    let object = next!(manager, DiscoverObjectInstance { object, .. } => object);
    assert_eq!(manager.value(object, "HLAfederateName"), text("ä"));
    assert_eq!(manager.value(object, "HLAfederateType"), text("radar"));
    assert_ne!(read(&manager.value(object, "HLAfederateHost"), Reader::text), "");
    assert_ne!(read(&manager.value(object, "HLARTIversion"), Reader::text), "");
    let designators = texts(&manager.value(object, "HLAFOMmoduleDesignatorList"));
    assert!(matches!(&designators[..], [only] if only.ends_with("Extra.xml")), "{designators:?}");

    a.resign_federation_execution(ResignAction::NoAction);
    next!(manager, RemoveObjectInstance { object: removed, .. } if removed == object);
    manager.quiet();
}

fn a_federate_handle_is_an_array_of_bytes(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let value = manager.fetch_value(manager.watch(&a, &["HLAfederateHandle"]), "HLAfederateHandle");
    assert_eq!(value[..4], number(value.len() as i32 - 4));
    assert_eq!(manager.decode::<FederateHandle>(&value[4..]), a.handle());
}

fn the_federation_object_follows_joins_and_modules(stage: &Stage) {
    let manager = Manager::join(stage);
    let (members, modules, fdd) = ("HLAfederatesInFederation", "HLAFOMmoduleDesignatorList", "HLAcurrentFDD");
    let fixed = [
        ("HLAfederationName", stage.federation()),
        ("HLAMIMdesignator", "HLAstandardMIM"),
        ("HLAtimeImplementationName", Timeline::INTEGER),
    ];
    let object = manager
        .watch_federation(&[&fixed.map(|it| it.0)[..], &["HLARTIversion", members, modules, fdd]].concat());
    for (name, value) in fixed {
        assert_eq!(manager.fetch_value(object, name), text(value), "{name}");
    }
    assert_ne!(manager.fetch_value(object, "HLARTIversion"), empty());
    assert_eq!(texts(&manager.fetch_value(object, modules)).len(), 1);
    let before = read(&manager.fetch_value(object, fdd), Reader::text);
    assert!(before.contains("Turret") && before.contains("HLAfederateName") && !before.contains("Novelty"));

    let a = stage.joined("a");
    assert_eq!(
        manager.unwrap_all::<FederateHandle>(&manager.value(object, members)),
        set([manager.handle(), a.handle()])
    );
    a.resign_federation_execution(ResignAction::NoAction);
    assert_eq!(manager.value(object, members), manager.wrap_all(&[manager.handle()]));
    manager.is_up_to_date(object);

    let extra = stage.module("Extra", &objects(&object_class("Novelty", &["It"])));
    a.join_federation_execution("a", "tester", stage.federation(), [extra]);
    assert!(texts(&manager.value(object, modules))[1].ends_with("Extra.xml"));
    let after = read(&manager.value(object, fdd), Reader::text);
    assert!(after.contains("Turret") && after.contains("Novelty"));
}

fn conditional_attributes_follow_the_time_state(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let names = ["HLAtimeRegulating", "HLAtimeConstrained", "HLAasynchronousDelivery", "HLAtimeManagerState"];
    let object = manager.watch(&a, &names);
    names.iter().for_each(|name| assert_eq!(manager.fetch_value(object, name), number(0), "{name}"));
    let shows = |index: usize, value| assert_eq!(manager.value(object, names[index]), number(value));

    manager.enable_time_regulation(1);
    a.enable_time_regulation(1);
    next!(a, TimeRegulationEnabled { .. });
    shows(0, 1);
    a.enable_time_constrained();
    next!(a, TimeConstrainedEnabled { .. });
    shows(1, 1);
    a.enable_asynchronous_delivery();
    shows(2, 1);
    a.time_advance_request(5);
    shows(3, 1);
    manager.is_up_to_date(object);
    manager.time_advance_request(10);
    next!(a, TimeAdvanceGrant { .. });
    shows(3, 0);
    // An advance that is granted at once shows too.
    a.time_advance_request(6);
    next!(a, TimeAdvanceGrant { .. });
    shows(3, 1);
    shows(3, 0);

    a.disable_time_regulation();
    a.disable_time_constrained();
    a.disable_asynchronous_delivery();
    (0..3).for_each(|index| shows(index, 0));
    manager.is_up_to_date(object);
}

fn conditional_attributes_follow_the_switches(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let mut switches = vec![("HLAconveyRegionDesignatorSets", Switch::ConveyRegionDesignatorSets)];
    switches.extend_from_slice(match manager.is_2025() {
        false => &[("HLAconveyProducingFederate", Switch::ConveyProducingFederate)],
        true => &[
            ("HLAobjectClassRelevanceAdvisory", Switch::ObjectClassRelevanceAdvisory),
            ("HLAattributeRelevanceAdvisory", Switch::AttributeRelevanceAdvisory),
            ("HLAattributeScopeAdvisory", Switch::AttributeScopeAdvisory),
            ("HLAinteractionRelevanceAdvisory", Switch::InteractionRelevanceAdvisory),
            ("HLAexceptionReporting", Switch::ExceptionReporting),
            ("HLAsendServiceReportsToFile", Switch::SendServiceReportsToFile),
            ("HLAserviceReporting", Switch::ServiceReporting),
        ],
    });
    const ACTION: &str = "HLAautomaticResignAction";
    let names = switches.iter().map(|it| it.0).chain(manager.is_2025().then_some(ACTION));
    let object = manager.watch(&a, &Vec::from_iter(names));
    for (name, switch) in switches {
        manager.effect(&a, "HLAadjust.HLAsetSwitches", &[(name, boolean(true))]);
        assert_eq!(manager.value(object, name), boolean(true), "{name}");
        if manager.is_2025() {
            assert!(a.get_switch(switch), "{name}");
            a.set_switch(switch, false);
            assert_eq!(manager.value(object, name), boolean(false), "{name}");
        }
    }
    if manager.is_2025() {
        manager.effect(&a, "HLAadjust.HLAsetSwitches", &[(ACTION, number(1))]);
        assert_eq!(manager.value(object, ACTION), number(1));
        assert_eq!(a.get_automatic_resign_directive(), ResignAction::DeleteObjects);
    } else {
        let note = a.interaction("Note");
        a.subscribe_interaction_class(note, true);
        manager.publish_interaction_class(note);
        manager.send_interaction(note, NO_VALUES, "", None);
        next!(a, ReceiveInteraction { receipt, .. } if receipt.producer == Some(manager.handle()));
    }
    manager.is_up_to_date(object);
}

fn times_are_reported_on_request(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let names = ["HLAlogicalTime", "HLAlookahead", "HLAGALT", "HLALITS"];
    let object = manager.watch(&a, &names);
    assert_eq!(names.map(|name| manager.fetch_value(object, name)), [ticks(0), empty(), empty(), empty()]);

    let signal = a.interaction("Signal");
    manager.regulate(1);
    a.regulate(2);
    a.constrain();
    a.subscribe_interaction_class(signal, true);
    manager.publish_interaction_class(signal);
    manager.send_interaction(signal, NO_VALUES, "", 7);
    manager.advance(20);
    a.advance(3);
    assert_eq!(names.map(|name| manager.fetch_value(object, name)), [3, 2, 21, 7].map(ticks));
}

fn counts_are_reported_on_request(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, attributes) = (a.class("Unit"), a.attributes("Unit", ["Name", "Noise"]));
    let note = a.interaction("Note");
    for federate in [&a, &b] {
        federate.publish_object_class_attributes(unit, attributes);
        federate.subscribe_object_class_attributes(unit, attributes, true, "");
        federate.publish_interaction_class(note);
        federate.subscribe_interaction_class(note, true);
    }
    let own = [(); 5].map(|()| a.register_object_instance(unit, None));
    let others = [(); 3].map(|()| b.register_object_instance(unit, None));
    // Two transportation types are still one update.
    [0, 0, 1, 1, 1, 1].iter().for_each(|&index| a.update(own[index], attributes));
    (0..7).for_each(|_| b.update(others[0], [attributes[0]]));
    (0..8).for_each(|_| a.emit(note));
    (0..9).for_each(|_| b.emit(note));
    a.delete_object_instance(own[0], "", None);
    b.delete_object_instance(others[0], "", None);
    b.delete_object_instance(others[1], "", None);
    a.drain();

    let counts = [
        ("HLAupdatesSent", 6),
        ("HLAreflectionsReceived", 7),
        ("HLAinteractionsSent", 8),
        ("HLAinteractionsReceived", 9),
        ("HLAobjectInstancesRegistered", 5),
        ("HLAobjectInstancesThatCanBeDeleted", 4),
        ("HLAobjectInstancesDiscovered", 3),
        ("HLAobjectInstancesUpdated", 2),
        ("HLAobjectInstancesReflected", 1),
        ("HLAobjectInstancesDeleted", 1),
        ("HLAobjectInstancesRemoved", 2),
    ];
    let object = manager.watch(&a, &counts.map(|it| it.0));
    for (name, count) in counts {
        assert_eq!(manager.fetch_value(object, name), number(count), "{name}");
    }
}

fn queue_lengths_count_undelivered_messages(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let (note, signal) = (a.interaction("Note"), a.interaction("Signal"));
    manager.regulate(1);
    a.constrain();
    for class in [note, signal] {
        a.subscribe_interaction_class(class, true);
        manager.publish_interaction_class(class);
    }
    let object = manager.watch(&a, &["HLAROlength", "HLATSOlength"]);
    let lengths = || ["HLAROlength", "HLATSOlength"].map(|name| manager.fetch_value(object, name));
    (0..3).for_each(|_| manager.emit(note));
    for time in [5, 50] {
        manager.send_interaction(signal, NO_VALUES, "", time);
    }
    assert_eq!(lengths(), [3, 2].map(number));

    manager.advance(20);
    a.time_advance_request(10);
    eventually!(a, TimeAdvanceGrant { .. });
    assert_eq!(lengths(), [0, 1].map(number));
}

fn periodic_updates_follow_the_report_period(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let names = ["HLAlogicalTime", "HLAinteractionsSent", "HLAtimeGrantedTime", "HLAtimeAdvancingTime"];
    let object = manager.watch(&a, &[&names[..], &["HLAfederateType"]].concat());
    let note = a.interaction("Note");
    a.publish_interaction_class(note);
    a.emit(note);
    manager.regulate(1);
    a.constrain();
    a.time_advance_request(5);
    manager.is_up_to_date(object);

    manager.order(&a, "HLAadjust.HLAsetTiming", &[("HLAreportPeriod", number(1))]);
    let first = names.map(|name| manager.value(object, name));
    assert_eq!(first[..2], [ticks(0), number(1)]);
    // It has been advancing ever since, and each update counts from the one before.
    let second = names.map(|name| manager.value(object, name));
    assert_eq!(second[2], number(0));
    assert!(read(&second[3], Reader::number) > 0);

    manager.effect(&a, "HLAadjust.HLAsetTiming", &[("HLAreportPeriod", number(0))]);
    // Another federate's period measures the time in which no update may come.
    let own = stage.joined("metronome");
    let metronome = next!(manager, DiscoverObjectInstance { object, .. } => object);
    manager.order(&own, "HLAadjust.HLAsetTiming", &[("HLAreportPeriod", number(1))]);
    manager.forget_values(object);
    assert_eq!(manager.value(metronome, "HLAlogicalTime"), ticks(0));
    manager.is_up_to_date(object);
}

fn auto_provide_can_be_turned_on(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let federation = manager.watch_federation(&["HLAautoProvide"]);
    assert_eq!(manager.fetch_value(federation, "HLAautoProvide"), boolean(false));
    manager.send("HLAfederation.HLAadjust.HLAsetSwitches", &[("HLAautoProvide", boolean(true))]);
    assert_eq!(manager.value(federation, "HLAautoProvide"), boolean(true));

    let (unit, name) = (a.class("Unit"), a.attribute("Unit", "Name"));
    let instance = a.register(unit, [name]);
    b.subscribe(unit, [name]);
    next!(a, ProvideAttributeValueUpdate { object, .. } if object == instance);
    assert!(!manager.is_2025() || a.get_switch(Switch::AutoProvide));

    // The RTI provides its own values in the same way.
    let b = Manager::of(b);
    assert_eq!(
        b.value(b.watch_federation(&["HLAfederationName"]), "HLAfederationName"),
        text(stage.federation())
    );
}

fn saves_and_restores_show(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let names = ["HLAnextSaveName", "HLAnextSaveTime", "HLAlastSaveName", "HLAlastSaveTime"];
    let federation = manager.watch_federation(&names);
    names.iter().for_each(|name| assert_eq!(manager.fetch_value(federation, name), empty(), "{name}"));
    let object = manager.watch(&a, &["HLAfederateState"]);
    assert_eq!(manager.fetch_value(object, "HLAfederateState"), number(1));

    manager.regulate(1);
    a.constrain();
    manager.request_federation_save("noon", 12);
    assert_eq!([0, 1].map(|index| manager.value(federation, names[index])), [text("noon"), ticks(12)]);
    manager.advance(20);
    a.time_advance_request(15);
    for federate in [&a, &manager] {
        eventually!(federate, InitiateFederateSave { .. });
    }
    // This alone is reflected during a save.
    assert_eq!(manager.value(object, "HLAfederateState"), number(3));
    for federate in [&a, &manager] {
        federate.federate_save_begun();
        federate.federate_save_complete(true);
    }
    for federate in [&a, &manager] {
        eventually!(federate, FederationSaved {});
    }
    assert_eq!(manager.value(object, "HLAfederateState"), number(1));
    assert_eq!([2, 3].map(|index| manager.value(federation, names[index])), [text("noon"), ticks(12)]);
    assert_eq!(manager.value(federation, names[0]), empty());

    manager.request_federation_restore("noon");
    for federate in [&a, &manager] {
        eventually!(federate, InitiateFederateRestore { .. });
    }
    assert_eq!(manager.value(object, "HLAfederateState"), number(5));
    for federate in [&a, &manager] {
        federate.federate_restore_complete(true);
    }
    eventually!(manager, FederationRestored {});
    assert_eq!(manager.value(object, "HLAfederateState"), number(1));
    assert_eq!(manager.fetch_value(object, "HLAfederateName"), text("a"));
}

fn the_rti_keeps_predefined_attributes_and_not_added_ones(stage: &Stage) {
    let mood = "<attribute><name>Mood</name><dataType>HLAopaqueData</dataType><updateType>Conditional</updateType>\
                <ownership>DivestAcquire</ownership><sharing>PublishSubscribe</sharing>\
                <transportation>HLAreliable</transportation><order>Receive</order></attribute>";
    let class = scaffold("objectClass", "HLAmanager", &scaffold("objectClass", "HLAfederate", mood));
    stage.create([stage.fom(), stage.module("Moods", &objects(&class))], Timeline::INTEGER);
    let (manager, a) = (Manager::join(stage), Manager::of(stage.joined("a")));
    let object = manager.watch(&a, &["Mood"]);
    a.watch(&a, &["Mood"]);
    let [name, mood, privilege] =
        a.attributes(FEDERATE, ["HLAfederateName", "Mood", "HLAprivilegeToDeleteObject"]);
    a.publish_object_class_attributes(a.class(FEDERATE), [name, mood]);

    for attribute in [name, privilege] {
        a.query_attribute_ownership(object, [attribute]);
        eventually!(a, AttributeIsOwnedByRti { attributes, .. } if *attributes == [attribute]);
    }
    a.fails(DeletePrivilegeNotHeld).delete_object_instance(object, "", None);
    a.attribute_ownership_acquisition_if_available(object, [name, mood], "");
    eventually!(a, AttributeOwnershipUnavailable { attributes, .. } if *attributes == [name]);
    eventually!(a, AttributeOwnershipAcquisitionNotification { attributes, .. } if *attributes == [mood]);
    a.update_attribute_values(object, [(mood, "fine")], "", None);
    assert_eq!(manager.value(object, "Mood"), b"fine");

    let state = [("HLAattribute", manager.wrap(name)), ("HLAattributeState", number(1))];
    let parameters = [&[("HLAobjectInstance", manager.wrap(object))][..], &state].concat();
    manager.order(&a, "HLAadjust.HLAmodifyAttributeState", &parameters);
    manager.complaint("HLAfederate.HLAadjust.HLAmodifyAttributeState", false);
}

fn a_region_picks_one_federates_object(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (dimension, name) =
        (manager.dimension("HLAfederate"), manager.attribute(FEDERATE, "HLAfederateName"));
    let region = manager.create_region([dimension]);
    let aim_at = |federate: &Federate| {
        let point = manager.normalize_federate_handle(federate.handle());
        manager.set_range_bounds(region, dimension, point..point + 1);
        manager.commit_region_modifications([region]);
    };
    let finds = |federate: &Federate| {
        let object = next!(manager, DiscoverObjectInstance { object, .. } => object);
        assert_eq!(manager.fetch_value(object, "HLAfederateName"), text(federate.name()));
        manager.quiet();
    };
    aim_at(&a);
    manager.subscribe_object_class_attributes_with_regions(
        manager.class(FEDERATE),
        [pair([name], [region])],
        true,
        "",
    );
    finds(&a);
    aim_at(&b);
    finds(&b);

    let report = manager.mom_class("HLAfederate.HLAreport.HLAreportInteractionPublication");
    manager.subscribe_interaction_class_with_regions(report, [region], true);
    for federate in [&a, &b] {
        manager.order(federate, "HLArequest.HLArequestPublications", &[]);
    }
    manager.report_on(&b, "InteractionPublication");
    manager.quiet();

    // One that knows its own object comes and goes outside the region.
    let passer = stage.joined("passer");
    passer.subscribe(passer.class(FEDERATE), [name]);
    passer.resign();
    manager.quiet();
}

fn hla4_shows_the_federations_switches(stage: &Stage) {
    stage.create([stage.fom_with(&["delaySubscriptionEvaluation"])], Timeline::INTEGER);
    let manager = Manager::join(stage);
    let switches = [
        ("HLAadvisoriesUseKnownClass", Switch::AdvisoriesUseKnownClass),
        ("HLAdelaySubscriptionEvaluation", Switch::DelaySubscriptionEvaluation),
        ("HLAnonRegulatedGrant", Switch::NonRegulatedGrant),
        ("HLAallowRelaxedDDM", Switch::AllowRelaxedDdm),
    ];
    let object = manager.watch_federation(&switches.map(|it| it.0));
    assert!(manager.get_switch(Switch::DelaySubscriptionEvaluation));
    for (name, switch) in switches {
        assert_eq!(manager.fetch_value(object, name), boolean(manager.get_switch(switch)), "{name}");
    }
}

fn a_paused_federate_still_shows_its_time(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let object = manager.watch(&a, &["HLAlogicalTime", "HLAupdatesSent"]);
    a.advance(4);
    a.pause();
    let attributes = manager.attributes(FEDERATE, ["HLAlogicalTime", "HLAupdatesSent"]);
    manager.request_instance_attribute_value_update(object, attributes, "");
    assert_eq!(manager.value(object, "HLAlogicalTime"), ticks(4));
    a.resume();
    assert_eq!(manager.value(object, "HLAupdatesSent"), number(0));
}
