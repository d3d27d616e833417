//! `partita status`, `why` and `resign`, on federations that are stuck in each way.

use std::sync::mpsc;
use std::thread;

use partita::*;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::stage::*;
use crate::support::*;

const AIRCRAFT: &str = "Vehicle.Aircraft";

impl Stage {
    /// All that `why` prints. On a starved host a federate may rightly be called silent, and then it asks again.
    fn explanation(&self) -> String {
        let mut text = String::new();
        await_condition(|| {
            text = self.tool(&["why", FEDERATION]);
            !text.contains("has not responded")
        });
        text
    }

    /// The findings of one kind, each as its culprits and its text, with `_` for each length of time.
    fn why(&self, kind: &str) -> Vec<String> {
        let report = self.json(&["why"]);
        let line = |finding: &Value| {
            let culprits = finding["culprits"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            format!("{}| {}", Vec::from_iter(culprits).join(","), timeless(finding["text"].as_str().unwrap()))
        };
        report["findings"].as_array().unwrap().iter().filter(|it| it["kind"] == kind).map(line).collect()
    }
}

fn timeless(text: &str) -> String {
    let mut words = Vec::from_iter(text.split(' '));
    for index in 1..words.len() {
        if words[index].trim_end_matches([',', ';', ':', '\n']) == "s" {
            words[index - 1] = "_";
        }
    }
    words.join(" ")
}

#[test]
fn a_grant_names_its_blocker_and_goes_through_once_that_is_resigned() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar").regulating(0.5), stage.join("display").constrained());
    assert_eq!(stage.explanation(), "Nothing is waiting in Airspace.\n");
    radar.advance(10.0);
    display.time_advance_request(12.0).unwrap();
    assert_eq!(
        timeless(&stage.explanation()),
        "display waits for 12.0: radar is at 10.0 with lookahead 0.5, and has not asked to advance for _ s\n"
    );

    let status = stage.json(&["status"]);
    let [first, second] = [0, 1].map(|index| &status["federations"][0]["federates"][index]);
    assert_eq!(
        [&first["name"], &first["time"], &first["lookahead"]],
        [&json!("radar"), &json!(10.0), &json!(0.5)]
    );
    assert_eq!(second["request"], json!({ "service": "timeAdvanceRequest", "time": 12.0 }));
    assert_eq!(second["held_back_by"], json!(["radar"]));
    let table = stage.tool(&["status"]);
    assert!(table.starts_with("Airspace: 2 federates, 0 objects, HLAfloat64Time\n"), "{table}");
    assert!(table.contains("holds back time") && table.contains("behind radar"), "{table}");

    assert_eq!(stage.tool(&["resign", FEDERATION, "radar"]), "Resigned radar from Airspace.\n");
    display.expect("TimeAdvanceGrant");
    radar.expect("FederateResigned");
    assert_eq!(radar.query_logical_time().unwrap_err().kind(), ErrorKind::FederateNotExecutionMember);
}

/// A long run stops with some members unconstrained, and a table of granted times does not show who waits for whom.
#[test]
fn a_chain_of_waits_is_traced_to_its_end_past_unconstrained_members() {
    let stage = Stage::new();
    let [master, lander, rover] =
        ["master", "lander", "rover"].map(|it| stage.join(it).regulating(0.25).constrained());
    let (pacer, viewer) = (stage.join("pacer").regulating(0.25), stage.join("viewer"));
    pacer.advance(30_000.0);
    viewer.advance(3.0);
    [&master, &lander, &rover].iter().for_each(|it| it.time_advance_request(25_200.0).unwrap());
    [&master, &lander, &rover].iter().for_each(|it| drop(it.expect("TimeAdvanceGrant")));
    lander.time_advance_request(25_200.25).unwrap();
    master.next_message_request(25_201.0).unwrap();
    let idle = "rover is at 25200.0 with lookahead 0.25, and has not asked to advance for _ s";
    assert_eq!(
        stage.why("time"),
        [
            format!(
                "rover| master waits for 25201.0 (nextMessageRequest): {idle}; lander is at 25200.0 with lookahead \
                 0.25, and itself waits for 25200.25 (timeAdvanceRequest)"
            ),
            format!("rover| lander waits for 25200.25: {idle}, so it may still send at exactly 25200.25"),
        ]
    );
}

#[test]
fn becoming_constrained_can_wait_too() {
    let stage = Stage::new();
    let (_radar, display) = (stage.join("radar").regulating(1.0), stage.join("display"));
    display.advance(5.0);
    display.enable_time_constrained().unwrap();
    assert_eq!(
        stage.why("time"),
        [
            "radar| display waits to become constrained at 5.0: radar is at 0.0 with lookahead 1.0, and has not \
          asked to advance for _ s"
        ]
    );
}

#[test]
fn a_grant_that_no_federate_holds_back_names_the_switch() {
    let stage = Stage::new();
    let rti = Ambassador::new(Edition::Ieee2025);
    rti.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Evoked, &stage.address).unwrap();
    let content = br#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025"/>"#.into();
    rti.create_federation_execution(FEDERATION, &[Module { designator: "empty".into(), content }], None, "")
        .unwrap();
    let display = stage.join("display").constrained();
    display.time_advance_request(1.0).unwrap();
    assert_eq!(
        stage.why("time"),
        [
            "| display waits for 1.0: no other federate regulates, and the FOM's nonRegulatedGrant switch is off"
        ]
    );
}

#[test]
fn a_timed_save_names_who_has_not_reached_it() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar").regulating(1.0), stage.join("display").constrained());
    radar.request_federation_save("noon", Some(12.0.into())).unwrap();
    display.time_advance_request(20.0).unwrap();
    assert!(
        stage.why("time")[0]
            .starts_with("radar| display waits for 20.0, and first to save at 12.0: radar is at 0.0")
    );
    assert_eq!(
        stage.why("save"),
        [r#"display| the save "noon" waits: display has not advanced to 12.0, the time of the save"#]
    );
}

#[test]
fn points_saves_and_restores_name_the_late() {
    let stage = Stage::new();
    let all = [stage.join("radar"), stage.join("tower"), stage.join("display").constrained()];
    let [radar, tower, display] = &all;
    radar.register_federation_synchronization_point("ready", b"", &[]).unwrap();
    radar.expect("AnnounceSynchronizationPoint");
    radar.synchronization_point_achieved("ready", true).unwrap();
    assert_eq!(
        stage.why("synchronization_point"),
        [r#"tower,display| the synchronization point "ready" waits: tower and display have not achieved it"#]
    );

    radar.request_federation_save("noon", None).unwrap();
    assert!(
        stage.why("save")[0]
            .starts_with(r#"display| the save "noon" waits: display has not asked to advance"#)
    );
    display.time_advance_request(1.0).unwrap();
    all.iter().for_each(|it| drop(it.expect("InitiateFederateSave")));
    [radar, tower].iter().for_each(|it| it.federate_save_begun().unwrap());
    radar.federate_save_complete(true).unwrap();
    assert_eq!(
        stage.why("save"),
        [
            "display,tower| the save \"noon\" waits: display has not called federateSaveBegun; tower has not called \
          federateSaveComplete"
        ]
    );
    display.federate_save_begun().unwrap();
    [tower, display].iter().for_each(|it| it.federate_save_complete(true).unwrap());
    all.iter().for_each(|it| drop(it.expect("FederationSaved")));

    radar.request_federation_restore("noon").unwrap();
    all.iter().for_each(|it| drop(it.expect("InitiateFederateRestore")));
    [radar, display].iter().for_each(|it| it.federate_restore_complete(true).unwrap());
    assert_eq!(
        stage.why("restore"),
        [r#"tower| the restore of "noon" waits: tower has not called federateRestoreComplete"#]
    );
}

#[test]
fn ownership_requests_name_who_does_not_answer() {
    let stage = Stage::new();
    let (radar, tower) = (stage.join("radar"), stage.join("tower"));
    let (bogey, position) = (radar.aircraft("bogey"), radar.attributes(&["Position"]));
    radar.negotiated_attribute_ownership_divestiture(bogey, &position, b"").unwrap();
    assert_eq!(
        stage.why("ownership"),
        [
            "| radar waits to divest Position of bogey: no other federate both knows the object and publishes that"
        ]
    );
    tower.publish(AIRCRAFT, &["Position", "Callsign"]);
    tower.subscribe(AIRCRAFT, &["Position"]);
    tower.expect("RequestAttributeOwnershipAssumption");
    assert_eq!(
        stage.why("ownership"),
        ["tower| radar waits to divest Position of bogey: the offer to tower has not been taken up"]
    );
    tower.attribute_ownership_acquisition(bogey, tower.attributes(&["Position", "Callsign"]), b"").unwrap();
    radar.drain();
    assert_eq!(
        stage.why("ownership"),
        [
            "radar| tower waits to acquire Callsign of bogey: radar has not answered the request to release",
            "radar| tower waits to acquire Position of bogey: radar has not confirmed its divestiture",
        ]
    );
    stage.tool(&["resign", FEDERATION, "radar", "--objects", "divest"]);
    tower.expect("AttributeOwnershipAcquisitionNotification");
}

#[test]
fn declarations_without_a_counterpart_are_listed() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar"), stage.join("display"));
    radar.publish("Vehicle", &["Position"]);
    display.subscribe(AIRCRAFT, &["Position", "Callsign"]);
    // Nobody gets its own interactions, and the RTI publishes the management object model.
    display.publish_interaction_class(display.alert()).unwrap();
    display.subscribe_interaction_class(display.alert(), true).unwrap();
    let report = display.get_interaction_class_handle("HLAmanager.HLAfederate.HLAreport").unwrap();
    display.subscribe_interaction_class(report, true).unwrap();
    assert_eq!(
        stage.explanation(),
        "Nothing is waiting in Airspace.\n\nData that does not arrive:\n\
         display subscribes to Vehicle.Aircraft, which no other federate publishes; radar publishes only the \
         superclass, Vehicle\n\
         display subscribes to the interaction Alert, which no other federate publishes\n\
         radar publishes Vehicle, to which no other federate subscribes\n\
         display publishes the interaction Alert, to which no other federate subscribes\n"
    );

    radar.publish_interaction_class(radar.alert()).unwrap();
    radar.publish(AIRCRAFT, &["Position"]);
    assert_eq!(
        stage.why("no_publisher"),
        ["| display subscribes to Callsign of Vehicle.Aircraft, which no other federate publishes"]
    );
    assert_eq!(
        stage.why("no_instance"),
        ["radar| radar publishes Vehicle.Aircraft, but no instance of it is registered"]
    );
    radar.aircraft("bogey");
    assert_eq!([stage.why("no_publisher"), stage.why("no_instance")].concat(), [""; 0]);
}

#[test]
fn regions_that_do_not_overlap_are_shown_with_their_ranges() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar"), stage.join("display"));
    radar.publish_interaction_class(radar.alert()).unwrap();
    display
        .subscribe_interaction_class_with_regions(display.alert(), &[display.sector(90..100)], true)
        .unwrap();
    display
        .subscribe_object_class_attributes_with_regions(
            display.class("Vehicle"),
            &display.position_in(50..60),
            true,
            "",
        )
        .unwrap();
    for (name, range) in [("near", 55..56), ("far", 0..10)] {
        radar.associate_regions_for_updates(radar.aircraft(name), &radar.position_in(range)).unwrap();
    }
    display.drain();
    assert_eq!(
        stage.why("regions"),
        [
            "radar| display misses 1 of the 2 instances of Vehicle, since regions do not overlap: radar updates far in \
             Sector [0, 10), and display subscribes in Sector [50, 60)",
            "radar| display misses Alert if radar sends it with regions, since those do not overlap: radar has Sector \
             [55, 56) and Sector [0, 10), and display subscribes in Sector [90, 100)",
        ]
    );
}

#[test]
fn federates_that_take_no_callbacks_are_told_apart() {
    let stage = Stage::new();
    let (radar, sleepy) = (stage.join("radar"), stage.join("sleepy"));
    let (deaf, remote) =
        (stage.join("deaf"), Actor::join(format!("tcp://{}", stage.address), FEDERATION, "remote"));
    deaf.disable_callbacks().unwrap();
    let (busy, (entered, has_entered), (_release, released)) =
        (Ambassador::new(Edition::Ieee2010), mpsc::channel(), mpsc::channel::<()>());
    let linger = move |_: &Ambassador, _: &Callback| {
        _ = (entered.send(()), released.recv());
        Ok(())
    };
    busy.connect(linger, CallbackModel::Immediate, &stage.address).unwrap();
    busy.join_federation_execution("busy".to_owned(), "test", FEDERATION, &[]).unwrap();
    radar.register_federation_synchronization_point("ready", b"", &[]).unwrap();
    radar.drain();
    has_entered.recv().unwrap();
    let expected = [
        "sleepy| sleepy is not evoking: it has 1 callback waiting, and has taken none for at least _ s",
        "deaf| deaf has disabled callbacks, and has 1 callback waiting",
        "remote| remote is not evoking: it has 1 callback waiting, and has taken none for at least _ s",
        "busy| busy has been within one callback for at least _ s, with 0 callbacks waiting",
    ];
    await_condition(|| stage.why("not_evoking") == expected);
    [sleepy, remote].iter().for_each(|it| assert_eq!(it.drain().len(), 1));
}

#[test]
fn a_constrained_federate_is_told_what_it_would_get_by_advancing() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar").regulating(1.0), stage.join("display").constrained());
    radar.publish_interaction_class(radar.alert()).unwrap();
    display.subscribe_interaction_class(display.alert(), true).unwrap();
    _ = (radar.send_alert("now", None), radar.send_alert("later", Some(4.0)), radar.drain(), display.drain());
    let expected =
        ["display| display is constrained at 0.0, and must ask to advance to get 1 timestamp-order message \
                     from 4.0 on and 1 receive-order message (asynchronous delivery is off)"];
    await_condition(|| stage.why("held_messages") == expected);
}

#[test]
fn a_stopped_process_that_holds_up_a_sender_is_found_and_can_be_resigned() {
    let stage = Stage::with(&["--backlog-limit", "1"]);
    let mut frozen = stage.place.federate();
    frozen.join("", "frozen");
    let sender = Ambassador::new(Edition::Ieee2010);
    sender.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Immediate, &stage.address).unwrap();
    sender.join_federation_execution("sender".to_owned(), "test", "execution", &[]).unwrap();
    let thing = sender.get_object_class_handle("Thing").unwrap();
    let state = sender.get_attribute_handle(thing, "State").unwrap();
    sender.publish_object_class_attributes(thing, &[state]).unwrap();
    let object = sender.register_object_instance(thing, None).unwrap();
    frozen.process.signal(Signal::STOP);
    let flood = thread::spawn(move || {
        (0..400).try_for_each(|_| {
            sender.update_attribute_values(object, &[(state, &[0; 1 << 16][..])], b"", None).map(drop)
        })
    });
    await_condition(|| {
        stage.why("back_pressure").concat().starts_with("frozen| sender is held up in sending: frozen has")
    });
    await_condition(|| stage.why("not_responding").concat().starts_with("frozen| frozen has not responded"));
    stage.tool(&["resign", "execution", "frozen"]);
    flood.join().unwrap().unwrap();
}

#[test]
fn what_is_not_there_gets_one_line() {
    let place = Place::new();
    for arguments in [&["status"][..], &["why", "F"], &["resign", "F", "f"]] {
        assert!(
            complaint(place.partita(arguments).output().unwrap()).contains("local: no server is running")
        );
    }
    assert!(!place.path().join("partita.sock").exists());

    let stage = Stage::at(place, &[]);
    assert_eq!(stage.json(&["status"]), json!({ "address": "local", "federations": [] }));
    let _radar = stage.join("radar");
    let fails = |arguments: &[&str]| complaint(stage.place.partita(arguments).output().unwrap());
    assert_eq!(
        fails(&["why", "Sea"]),
        "partita: no federation execution is named \"Sea\": the server at local has Airspace\n"
    );
    assert_eq!(
        fails(&["resign", FEDERATION, "sonar"]),
        "partita: no federate named \"sonar\" has joined \"Airspace\": it has radar\n"
    );
}

#[test]
fn names_stay_text_at_a_terminal() {
    let (stage, name) = (Stage::new(), "\x1b[2J\u{9b}evil\n\u{202e}");
    let hostile = Actor::join(&stage.address, name, name);
    hostile.register_federation_synchronization_point(name, b"", &[]).unwrap();
    hostile.drain();
    for arguments in [&["status"][..], &["why"], &["status", "--json"], &["why", "--json"]] {
        let output = stage.tool(arguments);
        assert!(output.contains("evil") && !output.contains(['\x1b', '\u{9b}', '\u{202e}']), "{output:?}");
        assert!(!output.contains("evil\n"), "{output:?}");
    }
    assert_eq!(stage.json(&["status"])["federations"][0]["federates"][0]["name"], name);
}
