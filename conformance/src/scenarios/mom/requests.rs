//! Requests and their reports.

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(publications_are_reported, "11.3"),
    standard!(subscriptions_are_reported, "11.3"),
    standard!(object_counts_go_by_registered_class, "11.3"),
    standard!(interaction_counts_go_by_sent_class, "11.3"),
    standard!(an_object_instance_is_described, "11.3"),
    standard!(modules_and_the_mim_are_reported, "11.3"),
    standard!(synchronization_points_are_reported, "11.3"),
    standard!(the_rti_subscribes_to_requests_and_their_subclasses, "11.3.1"),
    standard!(a_lost_federate_is_reported, "4.4").field_case("F03").needs(&[Need::OwnProcess]),
    standard!(directed_interactions_are_reported, "11.3").since(Edition::Ieee2025),
];

fn follow_all(manager: &Manager, reports: &[&str]) {
    reports.iter().for_each(|what| manager.follow(&format!("HLAfederate.HLAreport.HLAreport{what}")));
}

fn null_response() -> Report {
    Report::from([("HLAnumberOfClasses".into(), number(0))])
}

/// A list of handles, each with a number.
fn pairs<H: Handle + Ord>(manager: &Manager, bytes: &[u8]) -> Vec<(H, i32)> {
    set(read(bytes, |it| it.array(|it| (it.handle(manager), it.number()))))
}

/// The counts for reliable and for best-effort transportation.
#[track_caller]
fn by_transportation<H: Handle + Ord>(
    manager: &Manager,
    target: &Federate,
    what: &str,
    parameter: &str,
) -> Vec<Vec<(H, i32)>> {
    let reports = [manager.query(target, what, &[]), manager.report_on(target, what)];
    let designators = set(reports.iter().map(|report| report["HLAtransportation"].clone()));
    assert_ne!(designators[0], designators[1]);
    assert!(manager.is_2025() || designators == set([text("HLAreliable"), text("HLAbestEffort")]));
    set(reports.map(|report| pairs(manager, &report[parameter])))
}

fn publications_are_reported(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    follow_all(&manager, &["ObjectClassPublication", "InteractionPublication"]);
    manager.order(&a, "HLArequest.HLArequestPublications", &[]);
    assert_eq!(manager.report_on(&a, "ObjectClassPublication"), null_response());
    assert_eq!(manager.report_on(&a, "InteractionPublication")["HLAinteractionClassList"], empty());

    let [name, privilege, turret] =
        a.attributes("Unit.Tank", ["Name", "HLAprivilegeToDeleteObject", "Turret"]);
    let published =
        [(a.class("Unit"), set([privilege, name])), (a.class("Unit.Tank"), set([privilege, turret]))];
    published.iter().for_each(|(class, attributes)| a.publish_object_class_attributes(*class, attributes));
    let interactions = set([a.interaction("Note"), a.interaction("Signal")]);
    interactions.iter().for_each(|&class| a.publish_interaction_class(class));
    manager.order(&a, "HLArequest.HLArequestPublications", &[]);
    let reported = [(); 2].map(|()| {
        let report = manager.report_on(&a, "ObjectClassPublication");
        assert_eq!(report["HLAnumberOfClasses"], number(2));
        (
            read(&report["HLAobjectClass"], |it| it.handle(&manager)),
            manager.unwrap_all(&report["HLAattributeList"]),
        )
    });
    assert_eq!(set(reported), set(published));
    let report = manager.report_on(&a, "InteractionPublication");
    assert_eq!(
        manager.unwrap_all::<InteractionClassHandle>(&report["HLAinteractionClassList"]),
        interactions
    );
    manager.quiet();
}

fn subscriptions_are_reported(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    follow_all(&manager, &["ObjectClassSubscription", "InteractionSubscription"]);
    manager.order(&a, "HLArequest.HLArequestSubscriptions", &[]);
    assert_eq!(manager.report_on(&a, "ObjectClassSubscription"), null_response());
    assert_eq!(manager.report_on(&a, "InteractionSubscription")["HLAinteractionClassList"], empty());

    let (track, [location, label]) = (a.class("Track"), a.attributes("Track", ["Location", "Label"]));
    let (x, note, blast) = (a.dimension("X"), a.interaction("Note"), a.interaction("Blast"));
    let region = a.create_region([x]);
    a.set_range_bounds(region, x, 0..10);
    a.commit_region_modifications([region]);
    a.subscribe_object_class_attributes_with_regions(track, [pair([location], [region])], true, "Fast");
    a.subscribe_object_class_attributes(track, [label], false, "Slow");
    a.subscribe_interaction_class(note, false);
    a.subscribe_interaction_class_with_regions(blast, [region], true);
    manager.order(&a, "HLArequest.HLArequestSubscriptions", &[]);
    let expected = [(true, "Fast", location), (false, "Slow", label)].map(|(active, rate, attribute)| {
        Report::from([
            ("HLAnumberOfClasses".into(), number(2)),
            ("HLAobjectClass".into(), manager.wrap(track)),
            ("HLAactive".into(), boolean(active)),
            ("HLAmaxUpdateRate".into(), text(rate)),
            ("HLAattributeList".into(), manager.wrap_all(&[attribute])),
        ])
    });
    assert_eq!(set([(); 2].map(|()| manager.report_on(&a, "ObjectClassSubscription"))), set(expected));
    let report = manager.report_on(&a, "InteractionSubscription");
    assert_eq!(pairs(&manager, &report["HLAinteractionClassList"]), set([(note, 0), (blast, 1)]));
    manager.quiet();
}

fn object_counts_go_by_registered_class(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let instances = |federate: &Federate, what: &str| -> Vec<(ObjectClassHandle, i32)> {
        let report = manager.query(federate, &format!("ObjectInstances{what}"), &[]);
        pairs(&manager, &report["HLAobjectInstanceCounts"])
    };
    for what in ["ThatCanBeDeleted", "Updated", "Reflected"] {
        assert_eq!(instances(&a, what), []);
    }
    let (unit, tank, [name, noise]) =
        (a.class("Unit"), a.class("Unit.Tank"), a.attributes("Unit", ["Name", "Noise"]));
    b.subscribe(unit, [name, noise]);
    let tanks = [(); 3].map(|()| a.register(tank, [name, noise]));
    let plain = a.register(unit, [name, noise]);
    [tanks[0], tanks[0], tanks[1], plain].iter().for_each(|&object| a.update(object, [name]));
    a.update(tanks[0], [noise]);
    b.drain();

    assert_eq!(instances(&a, "ThatCanBeDeleted"), set([(tank, 3), (unit, 1)]));
    assert_eq!(instances(&a, "Updated"), set([(tank, 2), (unit, 1)]));
    assert_eq!(instances(&b, "Reflected"), set([(tank, 2), (unit, 1)]));
    let updates = set([set([(tank, 3), (unit, 1)]), vec![(tank, 1)]]);
    assert_eq!(by_transportation(&manager, &a, "UpdatesSent", "HLAupdateCounts"), updates);
    assert_eq!(by_transportation(&manager, &b, "ReflectionsReceived", "HLAreflectCounts"), updates);
    assert_eq!(
        by_transportation::<ObjectClassHandle>(&manager, &b, "UpdatesSent", "HLAupdateCounts"),
        [[], []]
    );
}

fn interaction_counts_go_by_sent_class(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let [signal, alarm, chatter] = ["Signal", "Signal.Alarm", "Chatter"].map(|name| a.interaction(name));
    b.listen(signal);
    b.listen(chatter);
    for class in [signal, alarm, alarm, chatter, chatter, chatter] {
        a.publish_interaction_class(class);
        a.emit(class);
    }
    b.drain();
    let counts = set([set([(signal, 1), (alarm, 2)]), vec![(chatter, 3)]]);
    assert_eq!(by_transportation(&manager, &a, "InteractionsSent", "HLAinteractionCounts"), counts);
    assert_eq!(by_transportation(&manager, &b, "InteractionsReceived", "HLAinteractionCounts"), counts);
}

fn an_object_instance_is_described(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, tank) = (a.class("Unit"), a.class("Unit.Tank"));
    let owned = a.attributes("Unit", ["HLAprivilegeToDeleteObject", "Name"]);
    let object = a.register(tank, owned);
    b.subscribe(unit, [owned[1]]);
    b.discovers(object, unit);
    let describe = |federate: &Federate| {
        let report = manager.query(
            federate,
            "ObjectInstanceInformation",
            &[("HLAobjectInstance", manager.wrap(object))],
        );
        assert_eq!(report["HLAobjectInstance"], manager.wrap(object));
        let classes = ["HLAregisteredClass", "HLAknownClass"].map(|name| report.get(name).cloned());
        (manager.unwrap_all::<AttributeHandle>(&report["HLAownedInstanceAttributeList"]), classes)
    };
    assert_eq!(describe(&a), (set(owned), [tank, tank].map(|class| Some(manager.wrap(class)))));
    assert_eq!(describe(&b), (vec![], [tank, unit].map(|class| Some(manager.wrap(class)))));
    assert_eq!(describe(&manager), (vec![], [None, None]));
}

fn modules_and_the_mim_are_reported(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.connected("a"));
    let extra = stage.module("Extra", &objects(&object_class("Novelty", &["It"])));
    a.join_federation_execution("a", "tester", stage.federation(), [extra, stage.fom()]);
    let indicator = |index| [("HLAFOMmoduleIndicator", number(index))];
    let is_extra = |index, report: Report| {
        assert_eq!(report["HLAFOMmoduleIndicator"], number(index));
        let data = read(&report["HLAFOMmoduleData"], Reader::text);
        assert_ne!(data.contains("Novelty"), data.contains("Turret"));
        data.contains("Novelty")
    };
    assert_eq!(
        [0, 1].map(|it| is_extra(it, manager.query_federation("FOMmoduleData", &indicator(it)))),
        [false, true]
    );
    assert_eq!(
        [0, 1].map(|it| is_extra(it, manager.query(&a, "FOMmoduleData", &indicator(it)))),
        [true, false]
    );
    manager.order(&manager, "HLArequest.HLArequestFOMmoduleData", &indicator(0));
    manager.complaint("HLAfederate.HLArequest.HLArequestFOMmoduleData", false);

    let mim = read(&manager.query_federation("MIMdata", &[])["HLAMIMdata"], Reader::text);
    assert!(
        mim.contains("objectModel") && mim.contains("HLAreportServiceInvocation") && !mim.contains("Turret")
    );
}

fn synchronization_points_are_reported(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    assert_eq!(manager.query_federation("SynchronizationPoints", &[])["HLAsyncPoints"], empty());
    a.register_federation_synchronization_point("odd", "", []);
    eventually!(a, AnnounceSynchronizationPoint { .. });
    a.synchronization_point_achieved("odd", true);

    let label = [("HLAsyncPointName", text("odd"))];
    let report =
        manager.query_federation("SynchronizationPointStatus", if manager.is_2025() { &label } else { &[] });
    assert_eq!(report["HLAsyncPointName"], text("odd"));
    assert_eq!(
        pairs(&manager, &report["HLAsyncPointFederates"]),
        set([(manager.handle(), 2), (a.handle(), 3)])
    );
    a.register_federation_synchronization_point("next", "", []);
    assert_eq!(
        set(texts(&manager.query_federation("SynchronizationPoints", &[])["HLAsyncPoints"])),
        ["next", "odd"]
    );
}

fn the_rti_subscribes_to_requests_and_their_subclasses(stage: &Stage) {
    const REQUEST: &str = "HLAfederation.HLArequest.HLArequestSynchronizationPoints";
    let path = format!("HLAmanager.{REQUEST}");
    let polite = interaction_class("Polite", &[], &["Please"]);
    let tree = path.rsplit('.').fold(polite, |inner, name| scaffold("interactionClass", name, &inner));
    let modules =
        [stage.fom_with(&["interactionRelevanceAdvisory"]), stage.module("Manners", &interactions(&tree))];
    stage.create(modules, Timeline::INTEGER);
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let request = manager.mom_class(REQUEST);
    manager.publish_interaction_class(request);
    next!(manager, TurnInteractionsOn { class } if class == request);

    // A federate may listen in on it as on any other.
    a.listen(request);
    manager.follow("HLAfederation.HLAreport.HLAreportSynchronizationPoints");
    manager.send(&format!("{REQUEST}.Polite"), &[("Please", b"kindly".into())]);
    manager.report("HLAfederation.HLAreport.HLAreportSynchronizationPoints");
    a.receives(request);
}

fn a_lost_federate_is_reported(stage: &Stage) {
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    follow_all(&manager, &["FederateLost"]);
    let object = manager.watch(&a, &[]);
    b.resign();
    a.advance(9);
    a.kill();
    let report = manager.report_on(&a, "FederateLost");
    assert_eq!((&report["HLAfederateName"], &report["HLAtimeStamp"]), (&text(a.name()), &ticks(9)));
    assert_ne!(read(&report["HLAfaultDescription"], Reader::text), "");
    eventually!(manager, RemoveObjectInstance { object: removed, .. } if removed == object);
    manager.has_no("HLAfederate.HLAreport.HLAreportFederateLost");
}

fn directed_interactions_are_reported(stage: &Stage) {
    create_with_directed_signal(stage);
    let manager = Manager::join(stage);
    let [a, b] = stage.federates();
    let (unit, name, signal) = (a.class("Unit"), a.attribute("Unit", "Name"), a.interaction("Signal"));
    let declared = |federate: &Federate, kind: &str| {
        follow_all(&manager, &[&format!("DirectedInteraction{kind}")]);
        manager.order(federate, &format!("HLArequest.HLArequest{kind}s"), &[]);
        let report = manager.report_on(federate, &format!("DirectedInteraction{kind}"));
        ["HLAnumberOfClasses", "HLAobjectClass", "HLAinteractionClassList"]
            .map(|name| report.get(name).cloned())
    };
    let none = [Some(number(0)), None, Some(empty())];
    let one = [number(1), manager.wrap(unit), manager.wrap_all(&[signal])].map(Some);
    let both =
        [("HLAobjectClass", manager.wrap(unit)), ("HLAinteractionClassList", manager.wrap_all(&[signal]))];
    assert_eq!([declared(&a, "Publication"), declared(&b, "Subscription")], [none.clone(), none.clone()]);
    manager.make(&a, "publishObjectClassDirectedInteractions", &both);
    manager.make(&b, "subscribeObjectClassDirectedInteractions", &both);
    assert_eq!([declared(&a, "Publication"), declared(&b, "Subscription")], [one.clone(), one]);

    let target = b.register(unit, [name]);
    a.subscribe(unit, [name]);
    a.discovers(target, unit);
    for _ in 0..2 {
        a.send_directed_interaction(signal, target, NO_VALUES, "", None);
        next!(b, ReceiveDirectedInteraction { .. });
    }
    for (federate, way) in [(&a, "Sent"), (&b, "Received")] {
        let counts = by_transportation(
            &manager,
            federate,
            &format!("DirectedInteractions{way}"),
            "HLAinteractionCounts",
        );
        assert_eq!(counts, [vec![], vec![(signal, 2)]]);
        let attribute = format!("HLAdirectedInteractions{way}");
        assert_eq!(manager.fetch_value(manager.watch(federate, &[&attribute]), &attribute), number(2));
    }

    manager.make(&a, "unpublishObjectClassDirectedInteractions", &both);
    manager.make(&b, "unsubscribeObjectClassDirectedInteractions", &both[..1]);
    assert_eq!([declared(&a, "Publication"), declared(&b, "Subscription")], [none.clone(), none]);
}
