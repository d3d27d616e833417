//! What depends on the time type, or on a switch of the federation.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(integer_time_keeps_all_its_bits, "4.1.6, 12.4").since(Edition::Ieee2000).field_case("F20"),
    standard!(float_time_keeps_all_its_bits, "4.1.6, 12.4").field_case("F20"),
    standard!(a_time_of_another_type_is_invalid, "8.2, 8.8 to 8.12, 8.19").since(Edition::Ieee2000),
    partita!(a_lookahead_cannot_be_negative),
    partita!(a_time_cannot_be_negative),
    partita!(the_final_time_can_be_reached),
    standard!(a_delayed_evaluation_sees_a_later_subscription, "8.1.8"),
    standard!(a_delayed_evaluation_covers_updates_and_receive_order, "8.1.8"),
];

/// Two neighbouring times stay apart, all the way from sender to receiver.
fn tell_apart(stage: &Stage, implementation: &str, times: [Time; 2]) {
    stage.create([stage.fom()], implementation);
    let [a, b] = sender_and_receiver(stage);
    assert_eq!(b.time_implementation(), implementation);
    let signal = a.interaction("Signal");
    for time in times.iter().rev() {
        a.send_interaction(signal, a.payload(signal), "", time.clone());
    }
    a.time_advance_request(times[1].clone());
    for expected in times {
        b.next_message_request(b.final_time());
        assert_eq!(b.receives(signal).time.as_ref(), Some(&expected));
        next!(b, TimeAdvanceGrant { time } if time == expected);
    }
}

fn integer_time_keeps_all_its_bits(stage: &Stage) {
    tell_apart(stage, Timeline::INTEGER, [(1 << 62) + 1, (1 << 62) + 2].map(Time::Integer));
}

fn float_time_keeps_all_its_bits(stage: &Stage) {
    tell_apart(stage, Timeline::FLOAT, [7.1, 7.1f64.next_up()].map(Time::Float));
}

/// No service takes this time.
#[track_caller]
fn assert_invalid(stage: &Stage, time: Time) {
    let ([a], h, object) = shared_unit(stage);
    a.regulate(1);
    a.refuses(InvalidLogicalTime, [TAR, TARA, NMR, NMRA, FQR].map(|advance| advance(time.clone())));
    a.fails(InvalidLogicalTime).send_interaction(h.signal, NO_VALUES, "", time.clone());
    a.fails(InvalidLogicalTime).update_attribute_values(object, [(h.speed, "")], "", time.clone());
    a.fails(InvalidLogicalTime).delete_object_instance(object, "", time);
    a.advance(1);
}

#[track_caller]
fn assert_invalid_lookahead(stage: &Stage, lookahead: Interval) {
    let federate = stage.joined("regulator");
    federate.fails(InvalidLookahead).enable_time_regulation(lookahead.clone());
    federate.regulate(1);
    federate.fails(InvalidLookahead).modify_lookahead(lookahead);
}

fn a_time_of_another_type_is_invalid(stage: &Stage) {
    assert_invalid(stage, Time::Float(5.0));
    assert_invalid_lookahead(stage, Interval::Float(1.0));
}

fn a_lookahead_cannot_be_negative(stage: &Stage) {
    assert_invalid_lookahead(stage, Interval::Integer(-1));
}

fn a_time_cannot_be_negative(stage: &Stage) {
    stage.create([stage.fom()], Timeline::FLOAT);
    assert_invalid(stage, Time::Float(-1.0));
}

fn the_final_time_can_be_reached(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(5);
    b.time_advance_request(b.final_time());
    a.time_advance_request(a.final_time());
    b.hears([5]);
    a.granted(i64::MAX);
    b.granted(i64::MAX);
    a.cannot_signal(i64::MAX);
}

fn delaying(stage: &Stage) {
    stage.create([stage.fom_with(&["delaySubscriptionEvaluation"])], Timeline::INTEGER);
}

fn a_delayed_evaluation_sees_a_later_subscription(stage: &Stage) {
    delaying(stage);
    let [a, b] = sender_and_receiver(stage);
    let signal = a.interaction("Signal");
    b.unsubscribe_interaction_class(signal);
    b.settle();
    a.signal(3);
    a.signal(7);
    a.advance(10);
    b.ask(NMR, 5);
    b.granted(5);
    b.listen(signal);
    b.ask(NMR, 10);
    b.hears([7]);
    b.granted(7);
}

fn a_delayed_evaluation_covers_updates_and_receive_order(stage: &Stage) {
    delaying(stage);
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.constrain();
    b.unsubscribe_object_class(h.unit);
    a.emit(h.note);
    a.update_attribute_values(object, [(h.position, ""), (h.speed, "")], "", 5);
    a.advance(10);
    b.listen(h.note);
    b.subscribe(h.unit, [h.speed]);
    b.ask(TAR, 10);
    eventually!(b, ReceiveInteraction { .. });
    b.reflects(object, [h.speed]);
    b.granted(10);
}
