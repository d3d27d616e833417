//! Connecting, and the two callback models.

use std::net::{Ipv4Addr, TcpListener};

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(connect_once_at_a_time, "4.2").since(Edition::Ieee2010),
    standard!(disconnect_needs_a_resignation, "4.3").since(Edition::Ieee2010),
    partita!(an_address_that_does_not_answer_is_named).since(Edition::Ieee2010),
    partita!(malformed_settings_are_refused)
        .since(Edition::Ieee2010)
        .until(Edition::Ieee2010)
        .needs(&[Need::LocalComponent]),
    standard!(evoked_callbacks_wait_to_be_evoked, "4.1"),
    standard!(evoke_callback_invokes_one, "10.41"),
    standard!(evoke_multiple_callbacks_invokes_all, "10.42"),
    standard!(disabled_callbacks_are_deferred_when_evoked, "10.44"),
    standard!(immediate_callbacks_need_no_evoking, "4.1"),
    standard!(disabled_callbacks_are_deferred_when_immediate, "10.44"),
    standard!(a_callback_may_ask_about_its_instance, "6.9"),
    standard!(a_grant_may_request_the_next_advance, "8.13"),
    partita!(a_callback_may_disable_callbacks),
];

fn connect_once_at_a_time(stage: &Stage) {
    let a = stage.connected("a");
    a.fails(AlreadyConnected).connect(&stage.settings(), false);
    a.disconnect();
    a.fails(NotConnected).list_federation_executions();
    a.connect(&stage.settings(), false);
    let handle = stage.join(&a);
    assert_eq!(a.get_federate_name(handle), "a");
}

fn disconnect_needs_a_resignation(stage: &Stage) {
    let [a] = stage.federates();
    a.fails(FederateIsExecutionMember).disconnect();
    assert_eq!(a.get_federate_handle("a"), a.handle());
    a.resign();
    a.disconnect();
}

fn an_address_that_does_not_answer_is_named(stage: &Stage) {
    // A listener that hangs up keeps the port ours, where a closed one could be given to another.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("loopback has a free port");
    let address = listener.local_addr().expect("a bound socket has an address").to_string();
    let a = stage.unconnected("a");
    a.start(request().connect(&format!("tcp://{address}"), false));
    std::thread::spawn(move || drop(listener.accept()));
    let exception = a.raised(a.finish(), ConnectionFailed);
    assert!(exception.message.contains(&address), "{exception:?}");
    a.connect(&stage.settings(), false);
}

fn malformed_settings_are_refused(stage: &Stage) {
    let a = stage.unconnected("a");
    a.fails(InvalidLocalSettingsDesignator).connect("tcp://127.0.0.1:port", false);
    a.connect(&stage.settings(), false);
}

/// Has the RTI hold this many interactions for a federate.
fn send_notes(stage: &Stage, receiver: &Federate, count: u32) -> InteractionClassHandle {
    let (sender, note) = (stage.joined("sender"), receiver.interaction("Note"));
    sender.publish_interaction_class(note);
    receiver.listen(note);
    sender.repeat(count, request().send_interaction(note, sender.payload(note), "", None));
    sender.settle();
    note
}

fn evoked_callbacks_wait_to_be_evoked(stage: &Stage) {
    let [a] = stage.federates();
    let note = send_notes(stage, &a, 1);
    assert_eq!(a.invoked(), []);
    a.receives(note);
}

fn evoke_callback_invokes_one(stage: &Stage) {
    let [a] = stage.federates();
    send_notes(stage, &a, 2);
    assert!(a.evoke_callback(5.0), "a second callback is pending");
    assert_eq!(a.invoked().len(), 1);
    assert!(!a.evoke_callback(5.0), "no third callback is pending");
    assert_eq!(a.invoked().len(), 1);
    assert!(!a.evoke_callback(0.001));
    assert_eq!(a.invoked(), []);
}

fn evoke_multiple_callbacks_invokes_all(stage: &Stage) {
    let [a] = stage.federates();
    send_notes(stage, &a, 5);
    assert!(!a.evoke_multiple_callbacks(0.01, 10.0), "no callback is left");
    assert_eq!(a.invoked().len(), 5);
}

fn disabled_callbacks_are_deferred_when_evoked(stage: &Stage) {
    let [a] = stage.federates();
    a.disable_callbacks();
    let note = send_notes(stage, &a, 1);
    a.evoke_callback(0.001);
    a.evoke_multiple_callbacks(0.001, 0.002);
    assert_eq!(a.invoked(), []);
    a.enable_callbacks();
    a.receives(note);
    a.quiet();
}

fn immediate_callbacks_need_no_evoking(stage: &Stage) {
    let a = stage.joined_immediate("a");
    let note = send_notes(stage, &a, 2);
    a.receives(note);
    a.receives(note);
    assert!(!a.evoke_callback(0.0));
    assert!(!a.evoke_multiple_callbacks(0.0, 0.0));
    a.quiet();
}

fn disabled_callbacks_are_deferred_when_immediate(stage: &Stage) {
    let a = stage.joined_immediate("a");
    a.disable_callbacks();
    let note = send_notes(stage, &a, 1);
    a.quiet();
    a.enable_callbacks();
    a.receives(note);
}

fn a_callback_may_ask_about_its_instance(stage: &Stage) {
    let (a, b, c) = (stage.joined("a"), stage.joined("b"), stage.joined_immediate("c"));
    let h = a.handles();
    let object = a.register(h.tank, [h.name]);
    for federate in [&b, &c] {
        let ask = request().request_instance_attribute_value_update(object, [h.name], federate.name());
        federate.within("DiscoverObjectInstance", [request().get_known_object_class_handle(object), ask]);
        federate.subscribe(h.unit, [h.name]);
        assert_eq!(federate.nested(), [Outcome::Returned(h.unit.into()), Outcome::Returned(Reply::None)]);
        assert_eq!(a.told(Provide, object, [h.name]), federate.name());
    }
}

fn a_grant_may_request_the_next_advance(stage: &Stage) {
    for federate in [stage.joined("a"), stage.joined_immediate("b")] {
        federate.within("TimeAdvanceGrant", [request().query_logical_time(), TAR(2.into())]);
        federate.ask(TAR, 1);
        let now = Outcome::Returned(Time::from(1).into());
        assert_eq!(federate.nested(), [now, Outcome::Returned(Reply::None)]);
        federate.granted(1);
        federate.granted(2);
    }
}

fn a_callback_may_disable_callbacks(stage: &Stage) {
    let a = stage.joined_immediate("a");
    a.within("ReceiveInteraction", [request().disable_callbacks()]);
    let note = send_notes(stage, &a, 2);
    assert_eq!(a.nested(), [Outcome::Returned(Reply::None)]);
    a.receives(note);
    a.quiet();
    a.enable_callbacks();
    a.receives(note);
}
