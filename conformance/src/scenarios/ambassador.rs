//! The library as a guest in a federate's process: threads, callbacks, and file names.

use std::time::{Duration, Instant};

use crate::drivers::LIBRARY_VARIABLE;
use crate::frame::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_callback_may_send_but_not_evoke, "10.41"),
    partita!(any_thread_may_call).field_case("F27"),
    partita!(the_process_ends_whether_or_not_it_disconnects).field_case("F28").needs(&[Need::OwnProcess]),
    partita!(disconnect_leaves_the_process_as_it_was).field_case("F28").needs(&[Need::OwnProcess]),
    partita!(floating_point_traps_may_be_on).field_case("F29"),
    partita!(the_library_has_every_vendors_file_name).field_case("F30").needs(&[Need::OwnProcess, Need::Cxx]),
];

fn a_callback_may_send_but_not_evoke(stage: &Stage) {
    let [a, b] = stage.federates();
    let (signal, text) = (a.interaction("Signal"), a.parameter("Signal", "Text"));
    for federate in [&a, &b] {
        federate.publish_interaction_class(signal);
        federate.subscribe_interaction_class(signal, true);
    }
    stage.settle();

    let answer = request().send_interaction(signal, [(text, "pong")], "", None);
    b.within("ReceiveInteraction", [answer, request().evoke_callback(0.0)]);
    a.send_interaction(signal, [(text, "ping")], "", None);
    b.raised(b.nested().remove(1), CallNotAllowedFromWithinCallback);

    let values = next!(a, ReceiveInteraction { class, values, .. } if class == signal => values);
    assert_eq!(values.get(text), Some(&b"pong"[..]));
    a.quiet();
}

fn any_thread_may_call(stage: &Stage) {
    let [a, b] = stage.federates();
    let (unit, attributes) = (a.class("Unit"), a.attributes("Unit", ["Name", "Position"]));
    b.subscribe_object_class_attributes(unit, attributes, true, "");
    a.fails(ObjectClassNotPublished).register_object_instance(unit, None);
    a.publish_object_class_attributes(unit, attributes);

    let register = request().register_object_instance(unit, None);
    let registered: ObjectInstanceHandle = a.invoke(Request::OnAnotherThread(register.into()));
    next!(b, DiscoverObjectInstance { object, .. } if object == registered);
}

fn the_process_ends_whether_or_not_it_disconnects(stage: &Stage) {
    let [tidy, resigned, joined] = ["tidy", "resigned", "joined"].map(|name| stage.joined_immediate(name));
    tidy.resign_federation_execution(ResignAction::NoAction);
    tidy.disconnect();
    resigned.resign_federation_execution(ResignAction::NoAction);
    [tidy, resigned, joined].iter().for_each(Federate::exit);
}

fn disconnect_leaves_the_process_as_it_was(stage: &Stage) {
    // A setting that nothing reads gives a new process, with no thread left of an earlier scenario's.
    let a = stage.unconnected_with("a", &[("CONFORMANCE_NEW_PROCESS", "1")]);
    let footprint = || a.invoke::<String>(Request::Footprint {});
    let before = footprint();
    assert!(before.contains("JVM:\tfalse"), "{before}");
    a.connect(&stage.settings(), true);
    stage.join(&a);
    a.resign_federation_execution(ResignAction::NoAction);
    a.disconnect();

    // The kernel counts a thread for a moment after it has been joined.
    let deadline = Instant::now() + Duration::from_secs(20);
    while let after = footprint()
        && after != before
    {
        assert!(Instant::now() < deadline, "the process changed from\n{before}\nto\n{after}");
    }
}

fn floating_point_traps_may_be_on(stage: &Stage) {
    stage.create([stage.fom()], Timeline::FLOAT);
    let a = stage.unconnected("a");
    a.invoke::<()>(Request::TrapFloatingPoint { enabled: true });
    let traps = || a.invoke::<String>(Request::Footprint {}).split_once("Traps").unwrap().1.to_owned();
    let before = traps();
    a.connect(&stage.settings(), false);
    stage.join(&a);
    a.enable_time_regulation(f64::MAX / 2.0);
    next!(a, TimeRegulationEnabled { .. });
    a.enable_time_constrained();
    next!(a, TimeConstrainedEnabled { .. });
    let b = stage.joined("b");
    b.enable_time_regulation(1.0);
    next!(b, TimeRegulationEnabled { .. });
    b.time_advance_request(f64::MAX / 1.25);
    for goal in [0.5, f64::MAX / 1.5] {
        a.next_message_request(goal);
        next!(a, TimeAdvanceGrant { time } if time == goal.into());
        a.query_galt();
    }
    assert_eq!(traps(), before);
}

fn the_library_has_every_vendors_file_name(stage: &Stage) {
    let names: &[&str] = match stage.edition() {
        Edition::Ieee2025 => {
            &["librti1516_2025gcc7.so", "librti1516_2025gcc12d.so", "librti1516_2025gcc14.so"]
        }
        Edition::Hla13 => &["libRTI-NG_64.so", "libRTI-NG64d.so", "libRTI-NG.so.1", "libRTI-NGd.so.1"],
        Edition::Ieee2000 => &["librti1516_64.so", "librti1516.so.1", "libRTI1516.so.1", "libRTI1516d.so.1"],
        _ => &["librti1516e64.so", "librti1516e64d.so", "librti1516e.so.1", "libRTI1516e.so.1"],
    };
    for name in names {
        let federate = stage.unconnected_with(name, &[(LIBRARY_VARIABLE, name)]);
        federate.connect(&stage.settings(), false);
        stage.join(&federate);
        assert_eq!(federate.query_logical_time(), 0.into());
    }
}
