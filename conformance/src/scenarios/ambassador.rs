//! Threads, and calls from within callbacks.

use crate::frame::*;

pub const SCENARIOS: &[Scenario] =
    &[standard!(a_callback_may_send_but_not_evoke, "10.41"), partita!(any_thread_may_call).field_case("F27")];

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
