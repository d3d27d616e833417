//! Becoming, and ceasing to be, time-regulating and time-constrained. GALT and LITS.

use crate::scenarios::shorthand::*;

in_both_time_types! {
    standard!(regulation_has_three_states, "8.2 to 8.4").since(Edition::Ieee2000).needs(&[Need::LocalComponent]),
    standard!(constraint_has_three_states, "8.5 to 8.7").needs(&[Need::LocalComponent]),
    standard!(a_late_regulator_starts_at_the_earliest_safe_time, "8.2"),
    standard!(a_late_regulator_cannot_send_into_a_past, "8.2"),
    standard!(enabling_regulation_advances_a_constrained_federate, "8.2"),
    standard!(constraint_waits_for_galt, "8.6"),
    standard!(disabling_regulation_frees_the_constrained, "8.4"),
    standard!(disabling_constraint_releases_all_in_receive_order, "8.7").since(Edition::Ieee2000),
    standard!(disabling_constraint_completes_an_advance, "8.1.6, 8.7"),
    standard!(without_a_regulator_any_advance_is_granted, "8.1.5").until(Edition::Ieee2010),
    standard!(galt_is_the_least_promise_of_the_others, "8.1.5, 8.16"),
    standard!(lits_includes_queued_messages, "8.1.5, 8.18"),
    standard!(a_joiner_counts_a_racing_regulator, "8.1.5").field_case("F18"),
}

fn advances(federate: &Federate, ticks: i64) -> [Request; 5] {
    [TAR, TARA, NMR, NMRA, FQR].map(|advance| advance(federate.time(ticks)))
}

fn regulation_has_three_states(stage: &Stage) {
    let [a] = stage.federates();
    let enable = || [request().enable_time_regulation(a.interval(2))];
    let needing_regulation = || {
        [
            request().disable_time_regulation(),
            request().query_lookahead(),
            request().modify_lookahead(a.interval(1)),
        ]
    };
    a.refuses(TimeRegulationIsNotEnabled, needing_regulation());
    a.enable_time_regulation(a.interval(2));
    a.refuses(RequestForTimeRegulationPending, enable().into_iter().chain(advances(&a, 1)));
    a.refuses(TimeRegulationIsNotEnabled, needing_regulation());
    assert_eq!(next!(a, TimeRegulationEnabled { time } => time), a.time(0));
    a.refuses(TimeRegulationAlreadyEnabled, enable());
    assert_eq!(a.query_lookahead(), a.interval(2));
    a.disable_time_regulation();
    a.refuses(TimeRegulationIsNotEnabled, needing_regulation());
    a.ask(TAR, 3);
    a.refuses(InTimeAdvancingState, enable());
    a.granted(3);
    assert_eq!(a.regulate(1), a.time(3));
}

fn constraint_has_three_states(stage: &Stage) {
    let [a] = stage.federates();
    a.fails(TimeConstrainedIsNotEnabled).disable_time_constrained();
    a.ask(TAR, 3);
    a.fails(InTimeAdvancingState).enable_time_constrained();
    a.granted(3);
    a.enable_time_constrained();
    a.fails(RequestForTimeConstrainedPending).enable_time_constrained();
    a.refuses(RequestForTimeConstrainedPending, advances(&a, 4));
    a.fails(TimeConstrainedIsNotEnabled).disable_time_constrained();
    assert_eq!(next!(a, TimeConstrainedEnabled { time } => time), a.time(3));
    a.fails(TimeConstrainedAlreadyEnabled).enable_time_constrained();
    a.disable_time_constrained();
    a.fails(TimeConstrainedIsNotEnabled).disable_time_constrained();
}

/// A regulator at 100, and a constrained federate that has been granted 10.
fn under_way(stage: &Stage, advance: Advance) -> [Federate; 2] {
    let [a, b] = sender_and_receiver(stage);
    a.advance(100);
    b.ask(advance, 10);
    b.granted(10);
    [a, b]
}

fn a_late_regulator_starts_at_the_earliest_safe_time(stage: &Stage) {
    let [_, b] = under_way(stage, TARA);
    let [c, d] = stage.federates();
    assert_eq!(c.regulate(2), c.time(8));
    assert_eq!(c.query_logical_time(), c.time(8));
    assert_eq!(d.regulate(50), d.time(0));
    c.cannot_signal(9);
    c.signal(10);
    c.settle();
    b.ask(TARA, 10);
    b.hears([10]);
    b.granted(10);
}

fn a_late_regulator_cannot_send_into_a_past(stage: &Stage) {
    let [a, _] = under_way(stage, TAR);
    if a.edition() == Edition::Hla13 && !a.uses_floats() {
        skip("an HLA 1.3 federate creates a federation of floating-point time");
    }
    for (name, lookahead) in [("c", 2), ("d", 0)] {
        let late = stage.joined(name);
        assert!(late.regulate(lookahead) <= late.time(11 - lookahead));
        late.cannot_signal(10);
        late.signal(11);
    }
}

fn enabling_regulation_advances_a_constrained_federate(stage: &Stage) {
    let [a, b] = under_way(stage, TARA);
    a.disable_time_regulation();
    let [c, d] = stage.federates();
    c.constrain();
    // What `d` sends is safe for `b`, and lies between where `c` is and where it must go.
    d.regulate(10);
    d.signal(10);
    d.signal(15);
    d.advance(30);
    b.ask(TARA, 20);
    b.hears([10, 15]);
    b.granted(20);
    c.enable_time_regulation(c.interval(8));
    c.hears([10]);
    assert_eq!(next!(c, TimeRegulationEnabled { time } => time), c.time(12));
    c.quiet();
}

fn constraint_waits_for_galt(stage: &Stage) {
    let [a, b] = stage.federates();
    a.regulate(1);
    b.advance(10);
    b.listen(b.interaction("Signal"));
    b.enable_time_constrained();
    b.quiet();
    a.signal(5);
    assert_eq!(b.receives(b.interaction("Signal")).received_order, OrderType::Receive);
    a.advance(20);
    assert_eq!(next!(b, TimeConstrainedEnabled { time } => time), b.time(10));
}

fn disabling_regulation_frees_the_constrained(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let [c, d] = stage.federates();
    c.regulate(2);
    d.regulate(100);
    a.signal(5);
    c.signal(7);
    b.ask(TAR, 10);
    a.disable_time_regulation();
    b.quiet();
    c.resign();
    b.hears([5, 7]);
    b.granted(10);
    let signal = a.interaction("Signal");
    assert_eq!(a.send_interaction(signal, a.payload(signal), "", a.time(3)), None);
}

fn disabling_constraint_releases_all_in_receive_order(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let h = a.handles();
    b.listen(h.note);
    a.emit(h.note);
    let sent = a.signal(5);
    b.quiet();
    b.disable_time_constrained();
    let receipt = eventually!(b, ReceiveInteraction { class, receipt, .. } if class == h.signal => receipt);
    assert_eq!((receipt.sent_order, receipt.received_order), (OrderType::TimeStamp, OrderType::Receive));
    assert_eq!((receipt.time, receipt.retraction), (Some(b.time(5)), Some(sent)));
    b.receives(h.note);
}

fn disabling_constraint_completes_an_advance(stage: &Stage) {
    let [_, b] = sender_and_receiver(stage);
    b.ask(TAR, 10);
    b.quiet();
    b.disable_time_constrained();
    b.granted(10);
}

fn without_a_regulator_any_advance_is_granted(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.constrain();
    a.advance(5);
    b.ask(TAR, 1000);
    b.quiet();
    a.resign();
    b.granted(1000);
    b.ask(NMR, 2000);
    b.granted(2000);
}

fn galt_is_the_least_promise_of_the_others(stage: &Stage) {
    let [a, b, c] = stage.federates();
    let galts = || {
        stage.settle();
        [&a, &b, &c].map(|federate| federate.query_galt())
    };
    let at = |ticks| Some(a.time(ticks));
    assert_eq!(galts(), [None, None, None]);
    a.regulate(2);
    assert_eq!(galts(), [None, at(2), at(2)]);
    b.regulate(5);
    assert_eq!(galts(), [at(5), at(2), at(2)]);
    a.advance(10);
    assert_eq!(galts(), [at(5), at(12), at(5)]);
    // A request is a promise already.
    b.constrain();
    b.ask(TAR, 30);
    assert_eq!(galts(), [at(35), at(12), at(12)]);
    a.disable_time_regulation();
    assert_eq!(galts(), [at(35), None, at(35)]);
}

fn lits_includes_queued_messages(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    assert_eq!((a.query_lits(), b.query_lits()), (None, Some(b.time(1))));
    a.signal(5);
    a.signal(30);
    a.settle();
    assert_eq!(b.query_lits(), Some(b.time(1)));
    a.advance(20);
    assert_eq!(b.query_lits(), Some(b.time(5)));
    b.ask(TAR, 10);
    b.hears([5]);
    b.granted(10);
    assert_eq!(b.query_lits(), Some(b.time(21)));
    a.resign();
    assert_eq!((b.query_galt(), b.query_lits()), (None, Some(b.time(30))));
}

fn a_joiner_counts_a_racing_regulator(stage: &Stage) {
    let (b, c) = (stage.joined("b"), stage.connected("c"));
    b.publish_interaction_class(b.interaction("Signal"));
    for start in [0, 10, 20, 30] {
        b.start(request().enable_time_regulation(b.interval(1)));
        stage.join(&c);
        c.enable_time_constrained();
        assert_eq!(b.finish(), Outcome::Returned(Reply::None));
        next!(b, TimeRegulationEnabled { .. });
        next!(c, TimeConstrainedEnabled { .. });
        c.listen(c.interaction("Signal"));
        assert_eq!(c.query_galt(), Some(c.time(start + 1)));
        c.ask(TAR, start + 10);
        c.quiet();
        b.signal(start + 1);
        b.advance(start + 10);
        c.hears([start + 1]);
        c.granted(start + 10);
        c.resign();
        b.disable_time_regulation();
    }
}
