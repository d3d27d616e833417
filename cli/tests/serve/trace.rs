//! `PARTITA_TRACE`, on a federate that knows nothing of it.

use std::fs;

use crate::support::*;

#[test]
fn calls_and_callbacks_are_traced_by_name() {
    let place = Place::new();
    let (_server, _) = place.serve(&[]);
    let pattern = place.path().join("trace-%p");
    let (mut traced, mut other) =
        (place.federate_with(&[("PARTITA_TRACE", pattern.to_str().unwrap())]), place.federate());
    traced.ask("misbehave");
    traced.ask("register");
    traced.join("", "traced");
    traced.ask("register");
    other.join("", "oth\x1ber");
    other.ask("flood");
    let read = || fs::read_to_string(place.path().join(format!("trace-{}", traced.process.id()))).unwrap();
    await_condition(|| read().contains("reflectAttributeValues"));
    drop(other);

    let (text, pid) = (read(), traced.process.id());
    let mut lines = text.lines().map(|line| line.split_once(' ').unwrap().1);
    for expected in [
        &format!(r#"[{pid}] > getObjectClassHandle(name: "Thing") throws NotConnected"#),
        &format!(r#"[{pid}] > connect(model: Immediate, address: "") -> "connected to local"#),
        r#"traced > joinFederationExecution(name: "traced", federate_type: "test", federation: "execution", modules: []) -> traced"#,
        r#"traced > getAttributeHandle(class: Thing, name: "State") -> State"#,
        "traced > publishObjectClassAttributes(class: Thing, attributes: [State])",
        "traced > registerObjectInstance(class: Thing) -> HLAobject",
        "traced < discoverObjectInstance(object: HLAobject",
        "traced < reflectAttributeValues(object: HLAobject",
    ] {
        assert!(lines.any(|line| line.starts_with(expected)), "{expected} is not in order in {text:.3000}");
    }
    assert!(text.contains("values: {State: {\"hex\":") && !text.contains('\x1b'), "{text:.3000}");
}

#[test]
fn a_trace_that_nobody_reads_does_not_end_its_host() {
    let place = Place::new();
    let pipe = place.path().join("pipe");
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, rustix::fs::Mode::RWXU).unwrap();
    let mut federate = place.federate_with(&[("PARTITA_TRACE", pipe.to_str().unwrap())]);
    drop(fs::File::open(&pipe).unwrap());
    federate.ask("misbehave");
    federate.join("inproc", "traced");
}

#[test]
fn a_trace_that_cannot_be_written_is_named() {
    let place = Place::new();
    let path = place.path().join("missing/trace");
    let answer = place.federate_with(&[("PARTITA_TRACE", path.to_str().unwrap())]).ask("connect inproc");
    assert!(
        answer.starts_with("ConnectionFailed") && answer.contains("missing/trace\", which PARTITA_TRACE"),
        "{answer}"
    );
}
