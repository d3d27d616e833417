use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use partita::*;
use rustix::process::{Pid, Signal};
use serde_json::{Value, json};

use crate::Outcome;
use crate::stage::{Actor, FEDERATION, Stage, ascii};
use crate::support::{Place, await_condition};

/// Written by the first release, from [`exercise`]. It must never be replaced: a new format adds a file.
const VERSION_1: &[u8] = include_bytes!("version-1.mcap");

/// A tool in the background, which has said that it is ready.
pub struct Running(Child);

impl Running {
    pub fn start(place: &Place, line: &str) -> Self {
        let mut child = place.tool(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut first = String::new();
        BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).read_line(&mut first).unwrap();
        assert!(first.contains("recording") || first.contains("waiting for a subscriber"), "{first}");
        Self(child)
    }

    fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// What it said last.
    pub fn succeeds(&mut self) -> String {
        let said = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success(), "{said}");
        said
    }

    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// What a subscriber has seen, in words that do not depend on its federation's handles.
#[derive(Default)]
pub struct Seen {
    objects: HashMap<ObjectInstanceHandle, (String, ObjectClassHandle)>,
    pub lines: Vec<String>,
}

impl Seen {
    pub fn add(&mut self, rti: &Ambassador, callbacks: Vec<Callback<'static>>) {
        let how = |receipt: &Receipt| {
            let transportation = rti.get_transportation_type_name(receipt.transportation).unwrap();
            format!(
                "{:?} {:?} {:?} {transportation}",
                receipt.time, receipt.sent_order, receipt.received_order
            )
        };
        for callback in callbacks {
            self.lines.push(match callback {
                Callback::DiscoverObjectInstance { object, class, name, .. } => {
                    self.objects.insert(object, (name.into(), class));
                    continue;
                }
                Callback::ReflectAttributeValues { object, values, tag, receipt } => {
                    let (name, class) = &self.objects[&object];
                    let values =
                        values.iter().map(|(it, value)| (rti.get_attribute_name(*class, it).unwrap(), value));
                    format!("{name} {:?} {tag:?} {}", Vec::from_iter(values), how(&receipt))
                }
                Callback::ReceiveInteraction { class, values, tag, receipt } => {
                    let values =
                        values.iter().map(|(it, value)| (rti.get_parameter_name(class, it).unwrap(), value));
                    let name = rti.get_interaction_class_name(class).unwrap();
                    format!("{name} {:?} {tag:?} {}", Vec::from_iter(values), how(&receipt))
                }
                Callback::RemoveObjectInstance { object, tag, .. } => {
                    format!("{} goes {tag:?}", self.objects[&object].0)
                }
                _ => continue,
            });
        }
    }

    pub fn by(actor: &Actor) -> Vec<String> {
        let mut seen = Self::default();
        seen.add(actor, actor.drain());
        seen.lines
    }
}

fn point(east: f64, north: f64) -> Vec<u8> {
    [east.to_be_bytes(), north.to_be_bytes()].concat()
}

fn resign(actor: Actor) {
    actor.resign_federation_execution(ResignAction::DeleteObjectsThenDivest).unwrap();
}

/// It subscribes to positions and alerts in the lower half of the sectors.
fn subscribe(display: &Actor) {
    display.subscribe("Vehicle.Aircraft", &["Callsign"]);
    let aircraft = display.class("Vehicle.Aircraft");
    display
        .subscribe_object_class_attributes_with_regions(aircraft, &display.position_in(0..50), true, "")
        .unwrap();
    display
        .subscribe_interaction_class_with_regions(display.alert(), &[display.sector(0..50)], true)
        .unwrap();
}

/// A federate joins with a module in Latin-1, and each kind of message is sent.
fn exercise(stage: &Stage) {
    let (west, east) = (stage.join("west"), Ambassador::new(Edition::Ieee2025));
    let jet = west.aircraft("jet");
    west.update(jet, "Callsign", &ascii("Jet\x1b[2J\x7f"));
    for (sector, north) in [(10..11, 1.0), (70..71, 2.0)] {
        let pairs = west.position_in(sector);
        west.associate_regions_for_updates(jet, &pairs).unwrap();
        west.update(jet, "Position", &point(0.5, north));
        west.unassociate_regions_for_updates(jet, &pairs).unwrap();
    }
    let position = west.attributes(&["Position"]);
    west.request_attribute_transportation_type_change(jet, &position, TransportationTypeHandle::BEST_EFFORT)
        .unwrap();
    west.expect("ConfirmAttributeTransportationTypeChange");
    west.update_attribute_values(jet, &[(position[0], &b"odd"[..])], b"tag", Some(Time::from(7.0))).unwrap();
    west.publish_interaction_class(west.alert()).unwrap();
    let text = west.get_parameter_handle(west.alert(), "Text").unwrap();
    for (sector, words) in [(60..61, "far"), (5..6, "near")] {
        let (values, regions) = ([(text, &ascii(words)[..])], [west.sector(sector)]);
        west.send_interaction_with_regions(west.alert(), &values, &regions, b"", None).unwrap();
    }
    west.delete_object_instance(jet, b"landed", None).unwrap();
    resign(west);

    let content = b"<?xml version='1.0' encoding='ISO-8859-1'?><objectModel><interactions><interactionClass>\
        <name>M\xe9t\xe9o</name><parameter><name>Vent</name><dataType>HLAinteger16BE</dataType></parameter>\
        </interactionClass></interactions></objectModel>";
    let module = Module { designator: "weather.xml".into(), content: content.into() };
    east.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Evoked, &*stage.address).unwrap();
    east.join_federation_execution("east".to_owned(), "test", FEDERATION, &[module]).unwrap();
    let weather = east.get_interaction_class_handle("Météo").unwrap();
    east.publish_interaction_class(weather).unwrap();
    east.send_interaction(
        weather,
        &[(east.get_parameter_handle(weather, "Vent").unwrap(), &[0, 12][..])],
        b"",
        None,
    )
    .unwrap();
    east.resign_federation_execution(ResignAction::NoAction).unwrap();
}

/// Ends a recording by destroying its federation execution.
pub fn destroy(last: Actor, federation: &str, mut recorder: Running) -> String {
    last.resign_federation_execution(ResignAction::DeleteObjectsThenDivest).unwrap();
    last.destroy_federation_execution(federation).unwrap();
    recorder.succeeds()
}

/// The lines of a dump, without their times of day.
pub fn events(dump: &str) -> Vec<Value> {
    let event = |line| {
        let mut event: Value = serde_json::from_str(line).unwrap();
        assert!(event.as_object_mut().unwrap().remove("at").unwrap().as_f64().unwrap() > 1e9);
        event
    };
    dump.lines().map(event).collect()
}

fn events_of_exercise() -> Vec<Value> {
    let (aircraft, alert) = ("HLAobjectRoot.Vehicle.Aircraft", "HLAinteractionRoot.Alert");
    let message = |mut event: Value, more: Value| {
        let common = json!({"federate": "west", "order": "Receive", "transportation": "HLAreliable"});
        for (key, value) in common.as_object().unwrap().iter().chain(more.as_object().unwrap()) {
            event[key] = value.clone();
        }
        event
    };
    let jet = |event, more| message(json!({"event": event, "object": "jet", "class": aircraft}), more);
    let interaction = |class, more| message(json!({"event": "interaction", "class": class}), more);
    let model =
        |modules| json!({"event": "model", "modules": modules, "time_implementation": "HLAfloat64Time"});
    let joined = |name| json!({"event": "joined", "federate": name, "type": "test"});
    let resigned = |name| json!({"event": "resigned", "federate": name});
    let odd = json!({"hex": "6f6464", "error": "the bytes end too soon: 8 are wanted at offset 0"});
    vec![
        model(json!(["Airspace.xml"])),
        joined("display"),
        joined("west"),
        json!({"event": "registered", "federate": "west", "object": "jet", "class": aircraft}),
        jet("update", json!({"values": {"Callsign": "Jet\x1b[2J\x7f"}})),
        jet(
            "update",
            json!({"values": {"Position": {"East": 0.5, "North": 1.0}}, "regions": [{"Sector": [10, 11]}]}),
        ),
        jet(
            "update",
            json!({"values": {"Position": {"East": 0.5, "North": 2.0}}, "regions": [{"Sector": [70, 71]}]}),
        ),
        jet(
            "update",
            json!({"values": {"Position": odd}, "tag": "tag", "time": 7.0, "transportation": "HLAbestEffort"}),
        ),
        interaction(alert, json!({"values": {"Text": "far"}, "regions": [{"Sector": [60, 61]}]})),
        interaction(alert, json!({"values": {"Text": "near"}, "regions": [{"Sector": [5, 6]}]})),
        jet("delete", json!({"tag": "landed"})),
        json!({"event": "removed", "object": "jet", "class": aircraft}),
        resigned("west"),
        model(json!(["Airspace.xml", "weather.xml"])),
        joined("east"),
        interaction("HLAinteractionRoot.Météo", json!({"federate": "east", "values": {"Vent": 12}})),
        resigned("east"),
        resigned("display"),
        json!({"event": "destroyed"}),
    ]
}

#[test]
fn a_replay_gives_a_subscriber_what_the_exercise_did() {
    let stage = Stage::new();
    let display = stage.join("display");
    subscribe(&display);
    let recorder = Running::start(&stage.place, "record -o a.mcap");
    exercise(&stage);
    let original = Seen::by(&display);
    assert_eq!(original.len(), 5, "{original:#?}");
    assert!(destroy(display, FEDERATION, recorder).contains("holds 8 messages"));
    let dump = stage.place.run("dump a.mcap").succeeds();
    assert_eq!((events(&dump.out), &*dump.err), (events_of_exercise(), ""));
    assert!(!dump.out.contains(['\x1b', '\x7f']));

    stage.place.write("first.mcap", VERSION_1);
    for (federation, options) in [("a", "--speed max"), ("first", "--speed 50")] {
        let display = Actor::join(&stage.address, federation, "display");
        subscribe(&display);
        let mut replay =
            stage.place.tool(&format!("replay {federation}.mcap -f {federation} -a local {options}"));
        assert!(
            Outcome::of(replay.env("PARTITA_ADDRESS", "inproc")).succeeds().err.contains("replayed 8 of 8")
        );
        assert_eq!(Seen::by(&display), original);
    }
}

#[test]
fn the_first_version_of_the_format_opens() {
    let place = Place::new();
    let dump = place.write("a.mcap", VERSION_1).run("dump a.mcap").succeeds().out;
    assert_eq!(events(&dump), events_of_exercise());
    assert_eq!(events(&place.run("dump a.mcap --class Vehicle --class Météo").succeeds().out).len(), 8);
    place.run("dump a.mcap --class Vehi").refuses("no class \"Vehi\"");
}

#[test]
fn by_logical_time_a_constrained_subscriber_gets_the_same_order() {
    let stage = Stage::new();
    let watch = |display: Actor| {
        let display = display.constrained();
        display.subscribe("Vehicle.Aircraft", &["Position"]);
        display.subscribe_interaction_class(display.alert(), true).unwrap();
        display
    };
    let display = watch(stage.join("display"));
    let recorder = Running::start(&stage.place, "record -o a.mcap");
    // The one whose name sorts last sends first, and far ahead of the other.
    let senders = ["zulu", "alpha"].map(|name| stage.join(name).regulating(1.0));
    let jets = [0, 1].map(|index| senders[index].aircraft(&format!("jet {index}")));
    for (sender, jet) in senders.iter().zip(jets) {
        sender.publish_interaction_class(sender.alert()).unwrap();
        for time in [3.0, 1.0, 2.0, 2.0] {
            let values = [(sender.attributes(&["Position"])[0], &point(time, 0.0)[..])];
            sender.update_attribute_values(jet, &values, b"", Some(time.into())).unwrap();
        }
        sender.retract(sender.send_alert("never", Some(2.5)).unwrap()).unwrap();
        sender.send_alert("last", Some(3.0));
        sender.advance(4.0);
    }
    display.time_advance_request(4.0).unwrap();
    let mut original = Seen::by(&display);
    assert_eq!(original.len(), 10);
    senders.into_iter().for_each(resign);
    destroy(display, FEDERATION, recorder);

    let mut replay = Running::start(&stage.place, "replay a.mcap --logical-time --wait=0");
    let gate = stage.join("gate").regulating(0.5);
    let display = watch(stage.join("display"));
    await_condition(|| display.query_galt().unwrap() == Some(Time::from(0.5)));
    assert!(!replay.has_ended(), "it waits for the federate that regulates");
    gate.advance(9.0);
    // The replayer has deleted its object instances and gone before the subscriber takes its first step.
    assert!(replay.succeeds().contains("replayed 12 of 14"));
    display.time_advance_request(4.0).unwrap();
    let mut replayed = Seen::by(&display);
    assert_eq!(replayed.split_off(10), ["jet 0 goes []", "jet 1 goes []"]);
    assert_eq!(replayed, original);
    stage.place.run("replay a.mcap").refuses("has reached the time 4");

    // By the clock, only the messages of different senders with equal timestamps may change places.
    let mut replay = Running::start(&stage.place, "replay a.mcap -f again --speed max --wait=0");
    let display = Actor::join(&stage.address, "again", "display").constrained();
    display.subscribe("Vehicle.Aircraft", &["Position"]);
    replay.succeeds();
    display.time_advance_request(4.0).unwrap();
    let mut replayed = Seen::by(&display);
    for lines in [&mut replayed, &mut original] {
        lines.retain(|line| line.contains("Position"));
        lines.sort();
    }
    assert_eq!(replayed, original);
}

#[test]
fn a_name_that_is_used_again_neither_stalls_a_replay_nor_loses_an_update() {
    let stage = Stage::new();
    let watch = |federation: &str| {
        let display = Actor::join(&stage.address, federation, "display");
        display.subscribe("Vehicle.Aircraft", &["Position"]);
        display
    };
    let display = watch(FEDERATION);
    let recorder = Running::start(&stage.place, "record -o a.mcap");
    let [fast, slow] = ["fast", "slow"].map(|name| stage.join(name).regulating(1.0));
    let mut jet = fast.aircraft("jet");
    for (time, deletion) in [(5.0, None), (7.0, Some(Time::from(7.0))), (9.0, None)] {
        let values = [(fast.attributes(&["Position"])[0], &point(time, 0.0)[..])];
        fast.update_attribute_values(jet, &values, b"", Some(time.into())).unwrap();
        fast.delete_object_instance(jet, b"", deletion).unwrap();
        fast.advance(time + 0.5);
        jet = fast.register_object_instance(fast.class("Vehicle.Aircraft"), "jet".to_owned()).unwrap();
    }
    // This keeps the replayer at 1.0 while it needs the name again.
    slow.publish_interaction_class(slow.alert()).unwrap();
    slow.send_alert("late", Some(1.0));
    [fast, slow].into_iter().for_each(resign);
    let original = Seen::by(&display);
    assert_eq!(original.len(), 7, "{original:#?}");
    destroy(display, FEDERATION, recorder);

    for (federation, option) in [("clock", "--speed=max"), ("logical", "--logical-time")] {
        let display = watch(federation);
        let said = stage.place.run(&format!("replay a.mcap -f {federation} {option}")).succeeds().err;
        assert!(said.contains("replayed 8 of 8"), "{said}");
        assert_eq!(Seen::by(&display), original);
    }
}

#[test]
fn a_recorder_that_is_behind_at_its_end_catches_up() {
    let stage = Stage::new();
    let west = stage.join("west");
    let jet = west.aircraft("jet");
    let mut recorder = Running::start(&stage.place, "record -o a.mcap");
    recorder.signal(Signal::STOP);
    (0..2000).for_each(|_| west.update(jet, "Callsign", &[0; 4096]));
    west.drain();
    [Signal::INT, Signal::CONT].into_iter().for_each(|signal| recorder.signal(signal));
    assert!(recorder.succeeds().contains("holds 2000 messages"));
}

#[test]
fn a_recorder_does_not_wait_for_what_cannot_come() {
    let stage = Stage::new();
    let _joined = ["Air", "Sea"].map(|federation| Actor::join(&stage.address, federation, "radar"));
    stage.place.run("record --wait").refuses("name a federation execution");
}

#[test]
fn a_recorder_that_is_killed_leaves_a_file_that_opens() {
    let stage = Stage::new();
    let west = stage.join("west");
    let jet = west.aircraft("jet");
    for (name, signal, complaint) in
        [("killed.mcap", Signal::KILL, "cut short"), ("stopped.mcap", Signal::INT, "")]
    {
        let mut recorder =
            Running::start(&stage.place, &format!("record {FEDERATION} -o {name} --request-values"));
        west.expect("ProvideAttributeValueUpdate");
        west.update(jet, "Callsign", &ascii("kept"));
        await_condition(|| stage.place.run(&format!("dump {name}")).out.contains("kept"));
        recorder.signal(signal);
        await_condition(|| recorder.has_ended());
        let dump = stage.place.run(&format!("dump {name}")).succeeds().prints(&["kept"]);
        assert!(dump.err.contains(complaint) && dump.err.is_empty() == complaint.is_empty(), "{dump:?}");
        assert!(
            stage.place.run(&format!("replay {name} -f {name}")).succeeds().err.contains("replayed 1 of 1")
        );
    }
}

#[test]
fn a_cut_or_damaged_file_gives_the_events_before_that() {
    let (place, whole) = (Place::new(), events_of_exercise());
    let mut counts = Vec::new();
    for length in (0..VERSION_1.len()).step_by(VERSION_1.len() / 12) {
        let dump = place.write("a.mcap", &VERSION_1[..length]).run("dump a.mcap");
        let events = events(&dump.out);
        assert!(whole.starts_with(&events) && dump.err.lines().count() == 1, "{dump:?}");
        assert_eq!(dump.status == Some(0), !events.is_empty());
        counts.push(events.len());
    }
    assert!(counts.is_sorted() && counts.iter().any(|count| (1..whole.len()).contains(count)), "{counts:?}");

    let mut damaged = VERSION_1.to_vec();
    damaged[VERSION_1.windows(9).position(|bytes| bytes == b"destroyed").unwrap()] ^= 1;
    let dump = place.write("a.mcap", damaged).run("dump a.mcap").prints(&["landed"]);
    assert!(dump.status == Some(1) && dump.err.contains("is damaged"), "{dump:?}");
}

#[test]
fn a_live_federation_is_dumped_like_its_recording() {
    let stage = Stage::new();
    let display = stage.join("display");
    let mut dump = Running(stage.place.tool("dump Airspace").stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(dump.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    exercise(&stage);
    display.resign_federation_execution(ResignAction::NoAction).unwrap();
    display.destroy_federation_execution(FEDERATION).unwrap();
    assert_eq!(events(&Vec::from_iter([first].into_iter().chain(lines)).join("\n")), events_of_exercise());
    assert!(dump.0.wait().unwrap().success());
}

#[test]
fn bad_input_gets_one_line_and_no_file_is_lost() {
    let place = Place::new();
    let version = VERSION_1.windows(12).position(|bytes| bytes == b"version\x01\0\0\x001").unwrap();
    let mut later = VERSION_1.to_vec();
    later[version + 11] = b'9';
    place.write("empty.mcap", "").write("text.mcap", "not a recording at all").write("later.mcap", later);
    for command in ["dump", "replay"] {
        for (file, cause) in [
            ("empty", "not a recording"),
            ("text", "not a recording"),
            ("later", "later release"),
            ("absent", "No such"),
        ] {
            place.run(&format!("{command} {file}.mcap")).refuses(cause);
        }
    }
    place.run("dump Airspace").refuses("cannot connect");
    place.run("record -o text.mcap").refuses("--force");
    place.run("record -o text.mcap --force").refuses("cannot connect");
    assert_eq!(place.read("text.mcap"), b"not a recording at all");
    place
        .write("a.mcap", VERSION_1)
        .run("replay a.mcap --logical-time")
        .refuses("no message in timestamp order");
}
