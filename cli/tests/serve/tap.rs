//! What a tap sees, and that no federate can tell.

use std::thread;
use std::time::Duration;

use partita::inspection::{Event, Pace, Subject, Tap};
use partita::*;

use crate::stage::*;

fn next(tap: &mut Tap) -> Event<'_> {
    tap.next(Duration::from_secs(60)).unwrap().unwrap()
}

fn next_in_brief(tap: &mut Tap) -> String {
    match next(tap) {
        Event::Joined { name, .. } | Event::Registered { name, .. } => name,
        Event::Message(sent) => {
            let kind = format!("{:?}", sent.subject);
            let ranges =
                sent.regions.iter().flat_map(|region| &region.ranges).map(|(_, it)| it.lower..it.upper);
            format!("{} {:?} {:?}", kind.split('(').next().unwrap(), sent.time, Vec::from_iter(ranges))
        }
        Event::Model { .. } => "Model".to_owned(),
        other => format!("{other:?}").split(' ').next().unwrap().to_owned(),
    }
}

#[test]
fn a_tap_sees_everything_in_order_and_is_not_seen() {
    let stage = Stage::new();
    let radar = stage.join("radar").regulating(1.0);
    for switch in [
        Switch::ObjectClassRelevanceAdvisory,
        Switch::AttributeRelevanceAdvisory,
        Switch::InteractionRelevanceAdvisory,
    ] {
        radar.set_switch(switch, true).unwrap();
    }
    radar.publish_interaction_class(radar.alert()).unwrap();
    let early = radar.aircraft("early");
    radar.drain();
    let mut tap = stage.inspector().tap(FEDERATION, Pace::Hold).unwrap();
    stage.tool(&["why"]);
    radar.list_federation_execution_members(FEDERATION).unwrap();
    assert!(
        matches!(&radar.drain()[..], [Callback::ReportFederationExecutionMembers { members, .. }] if members.len() == 1)
    );

    tap.request_values().unwrap();
    radar.expect("ProvideAttributeValueUpdate");
    radar.associate_regions_for_updates(early, &radar.position_in(3..4)).unwrap();
    radar.update(early, "Position", &[0; 16]);
    radar.retract(radar.send_alert("soon", Some(5.0)).unwrap()).unwrap();
    radar.request_federation_save("noon", None).unwrap();
    radar.expect("InitiateFederateSave");
    radar.federate_save_begun().and_then(|()| radar.federate_save_complete(true)).unwrap();
    radar.expect("FederationSaved");
    radar.aircraft("late");
    radar.request_federation_restore("noon").unwrap();
    radar.expect("InitiateFederateRestore");
    radar.federate_restore_complete(true).unwrap();
    radar.expect("FederationRestored");
    radar.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
    radar.destroy_federation_execution(FEDERATION).unwrap();
    let expected = "Model, radar, early, Update None [3..4], Interaction Some(Float(5.0)) [], Retracted, late, Restored, \
                    Model, radar, early, Delete None [], Removed, Resigned, Destroyed";
    assert_eq!(Vec::from_iter(expected.split(", ").map(|_| next_in_brief(&mut tap))).join(", "), expected);
}

#[test]
fn a_tap_takes_messages_off_their_lanes_and_its_mark_follows_them() {
    let stage = Stage::new();
    let (radar, display) = (stage.join("radar"), stage.join("display"));
    display.subscribe("Vehicle.Aircraft", &["Callsign"]);
    let bogey = radar.aircraft("bogey");
    // With a round trip after each, the sender soon has a route.
    for _ in 0..20 {
        radar.update(bogey, "Callsign", b"");
        radar.drain();
    }
    let mut tap = stage.inspector().tap(FEDERATION, Pace::Hold).unwrap();
    (0..1000).for_each(|_| radar.update(bogey, "Callsign", &[0; 4096]));
    radar.drain();
    tap.mark().unwrap();
    let mut seen = 0;
    while !tap.is_past_mark() {
        seen += u32::from(matches!(tap.next(Duration::from_millis(20)).unwrap(), Some(Event::Message(_))));
    }
    assert_eq!(seen, 1000);
}

#[test]
fn a_slow_tap_either_skips_and_counts_or_loses_nothing() {
    const COUNT: u64 = 200;
    let stage = Stage::with(&["--backlog-limit", "1"]);
    let (radar, display) = (stage.join("radar"), stage.join("display"));
    let bogey = radar.aircraft("bogey");
    let flood = || (0..COUNT).for_each(|index| radar.update(bogey, "Callsign", &vec![index as u8; 1 << 18]));

    // Nobody reads this one until the sender is done.
    let mut viewer = stage.inspector().tap(FEDERATION, Pace::Skip).unwrap();
    flood();
    radar.aircraft("last");
    let (mut seen, mut skipped) = (0, 0);
    loop {
        match next(&mut viewer) {
            Event::Message(_) => seen += 1,
            Event::Skipped { messages } => skipped += messages,
            Event::Registered { name, .. } if name == "last" => break,
            _ => {}
        }
    }
    assert!(skipped > 0 && seen + skipped == COUNT, "{seen} and {skipped}");
    drop((viewer, display));

    let mut recorder = stage.inspector().tap(FEDERATION, Pace::Hold).unwrap();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut index = 0;
            while index < COUNT {
                if let Event::Message(sent) = next(&mut recorder) {
                    assert_eq!(
                        (sent.subject, sent.values.iter().next().unwrap().1[0]),
                        (Subject::Update(bogey), index as u8)
                    );
                    index += 1;
                }
            }
        });
        flood();
    });
}
