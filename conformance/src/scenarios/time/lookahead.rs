//! The timestamps that a regulating federate may send.

use crate::scenarios::shorthand::*;

in_both_time_types! {
    standard!(every_timestamp_respects_the_lookahead, "8.1.4"),
    standard!(a_request_raises_the_bound_at_once, "8.1.6"),
    standard!(an_early_grant_eases_the_bound, "8.1.7"),
    standard!(zero_lookahead_depends_on_the_advance, "8.1.4"),
    standard!(zero_lookahead_allows_an_answer_at_the_same_time, "8.1.4, 8.11").field_case("F15"),
    standard!(zero_lookahead_peers_reach_one_time, "8.1.4, 8.8 to 8.11"),
    standard!(a_longer_lookahead_holds_at_once, "8.19, 8.20"),
    standard!(a_shorter_lookahead_comes_with_time, "8.19, 8.20"),
    standard!(lookahead_cannot_change_during_an_advance, "8.19").needs(&[Need::LocalComponent]),
}

fn every_timestamp_respects_the_lookahead(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(3);
    a.advance(10);
    a.cannot_signal(12);
    a.fails(InvalidLogicalTime).update_attribute_values(
        object,
        [(h.name, ""), (h.speed, "")],
        "",
        a.time(12),
    );
    a.fails(InvalidLogicalTime).delete_object_instance(object, "", a.time(12));
    b.quiet();
    a.signal(13);
    assert!(a.update_attribute_values(object, [(h.speed, "")], "", a.time(13)).is_some());
    assert!(a.delete_object_instance(object, "", a.time(13)).is_some());
}

fn a_request_raises_the_bound_at_once(stage: &Stage) {
    let [a] = stage.federates();
    a.regulate(2);
    for (advance, ticks) in [(TAR, 10), (TARA, 20), (NMR, 30), (NMRA, 40)] {
        a.ask(advance, ticks);
        a.cannot_signal(ticks + 1);
        a.signal(ticks + 2);
        a.granted(ticks);
    }
    a.ask(FQR, 50);
    a.cannot_signal(51);
    a.signal(52);
}

fn an_early_grant_eases_the_bound(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    b.regulate(2);
    a.signal(5);
    a.advance(50);
    b.ask(NMR, 30);
    b.hears([5]);
    b.granted(5);
    b.cannot_signal(6);
    b.signal(7);
}

fn zero_lookahead_depends_on_the_advance(stage: &Stage) {
    let [a] = stage.federates();
    a.regulate(0);
    assert_eq!(a.query_lookahead(), a.interval(0));
    a.signal(0);
    for (advance, ticks, may_send_now) in [
        (TAR, 1, false),
        // Only an advance that moves time lifts the restriction.
        (TARA, 1, false),
        (TARA, 2, true),
        (NMR, 2, false),
        (NMRA, 3, true),
        (NMR, 4, false),
    ] {
        let check = || if may_send_now { _ = a.signal(ticks) } else { a.cannot_signal(ticks) };
        a.ask(advance, ticks);
        check();
        a.granted(ticks);
        check();
        a.signal(ticks + 1);
    }
}

fn zero_lookahead_allows_an_answer_at_the_same_time(stage: &Stage) {
    let [b, a] = sender_and_receiver(stage);
    a.regulate(0);
    b.constrain();
    for step in [10, 20] {
        a.ask(NMRA, 100);
        b.signal(step);
        b.ask(TAR, step);
        a.hears([step]);
        a.granted(step);
        a.signal(step);
        b.waits();
        a.ask(TAR, step);
        a.granted(step);
        a.cannot_signal(step);
        b.hears([step]);
        b.granted(step);
    }
}

fn zero_lookahead_peers_reach_one_time(stage: &Stage) {
    let [a, b] = stage.federates();
    for federate in [&a, &b] {
        federate.regulate(0);
        federate.constrain();
    }
    for (advance, ticks) in [(TAR, 10), (TARA, 20), (NMR, 30), (NMRA, 40)] {
        a.ask(advance, ticks);
        a.quiet();
        b.ask(advance, ticks);
        a.granted(ticks);
        b.granted(ticks);
    }
}

fn a_longer_lookahead_holds_at_once(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    b.ask(TAR, 7);
    b.quiet();
    a.modify_lookahead(a.interval(8));
    assert_eq!(a.query_lookahead(), a.interval(8));
    a.cannot_signal(7);
    b.granted(7);
}

fn a_shorter_lookahead_comes_with_time(stage: &Stage) {
    let [a, b] = stage.federates();
    a.regulate(10);
    a.modify_lookahead(a.interval(2));
    for (ticks, lookahead) in [(0, 10), (3, 7), (8, 2), (9, 2)] {
        a.advance(ticks);
        assert_eq!(a.query_lookahead(), a.interval(lookahead));
        assert_eq!(b.query_galt(), Some(b.time(ticks + lookahead)));
        a.cannot_signal(ticks + lookahead - 1);
        a.signal(ticks + lookahead);
    }
    // During an advance, the lookahead that counts is the one that the grant would leave.
    a.modify_lookahead(a.interval(1));
    a.ask(TAR, 20);
    a.signal(21);
}

fn lookahead_cannot_change_during_an_advance(stage: &Stage) {
    let [a] = stage.federates();
    a.regulate(1);
    a.ask(TAR, 5);
    a.fails(InTimeAdvancingState).modify_lookahead(a.interval(2));
    a.granted(5);
    assert_eq!(a.query_lookahead(), a.interval(1));
}
