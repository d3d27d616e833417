//! The five services that advance logical time.

use crate::scenarios::shorthand::*;

in_both_time_types! {
    standard!(an_unconstrained_federate_is_granted_at_once, "8.1.6, 8.13, 8.17")
        .needs(&[Need::LocalComponent]),
    standard!(an_advance_has_preconditions, "8.8 to 8.12"),
    standard!(time_advance_request_stops_short_of_galt, "8.8"),
    standard!(time_advance_request_available_reaches_galt, "8.9"),
    standard!(a_message_waits_until_nothing_earlier_can_come, "8.1.2, 8.8").field_case("F16"),
    standard!(next_message_request_stops_at_each_timestamp, "8.10"),
    standard!(next_message_request_waits_for_all_of_one_time, "8.10"),
    standard!(next_message_request_with_an_empty_queue_waits, "8.10").field_case("F14"),
    standard!(next_message_request_available_takes_what_is_queued, "8.11"),
    standard!(a_waiting_federate_may_yet_answer_early, "8.1.5, 8.10"),
    standard!(idle_federates_leap_to_a_far_time, "8.1.5, 8.10").field_case("F19"),
    standard!(a_flush_delivers_everything_at_once, "8.12"),
    standard!(a_flush_is_granted_the_least_of_three_times, "8.12"),
    standard!(federates_step_together, "8.1.6"),
    partita!(equal_timestamps_come_by_sender_name),
}

fn an_unconstrained_federate_is_granted_at_once(stage: &Stage) {
    let [a, b] = stage.federates();
    b.regulate(1);
    for (advance, ticks) in [(TAR, 0), (TAR, 10), (TARA, 20), (NMR, 30), (NMRA, 40), (TAR, 40)] {
        let before = a.query_logical_time();
        a.ask(advance, ticks);
        assert_eq!(a.query_logical_time(), before);
        a.granted(ticks);
        assert_eq!(a.query_logical_time(), a.time(ticks));
    }
}

fn an_advance_has_preconditions(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    let advances = |ticks| [TAR, TARA, NMR, NMRA, FQR].map(|advance| advance(b.time(ticks)));
    a.advance(10);
    b.advance(5);
    b.refuses(LogicalTimeAlreadyPassed, advances(4));
    b.ask(TAR, 20);
    b.refuses(InTimeAdvancingState, advances(30));
    a.advance(20);
    b.granted(20);
}

fn time_advance_request_stops_short_of_galt(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(11);
    a.advance(9);
    b.advance(9);
    b.ask(TAR, 10);
    b.quiet();
    a.signal(10);
    b.waits();
    a.advance(10);
    b.hears([10]);
    b.granted(10);
    b.quiet();
}

fn time_advance_request_available_reaches_galt(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    b.ask(TARA, 10);
    a.signal(10);
    a.advance(8);
    b.waits();
    a.advance(9);
    b.hears([10]);
    b.granted(10);
    a.signal(10);
    b.quiet();
    b.ask(TARA, 10);
    b.hears([10]);
    b.granted(10);
}

fn a_message_waits_until_nothing_earlier_can_come(stage: &Stage) {
    let [b, a] = sender_and_receiver(stage);
    let c = stage.joined("c");
    c.regulate(1);
    a.ask(TAR, 100);
    b.signal(50);
    b.signal(101);
    b.signal(30);
    b.advance(100);
    a.quiet();
    c.signal(10);
    c.advance(100);
    a.hears([10, 30, 50]);
    a.granted(100);
    a.quiet();
}

fn next_message_request_stops_at_each_timestamp(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    for ticks in [7, 3, 7, 20, 21] {
        a.signal(ticks);
    }
    a.advance(50);
    for (requested, heard, granted) in
        [(2, &[][..], 2), (20, &[3], 3), (20, &[7, 7], 7), (20, &[20], 20), (20, &[], 20), (30, &[21], 21)]
    {
        b.ask(NMR, requested);
        b.hears(heard.iter().copied());
        b.granted(granted);
    }
}

fn next_message_request_waits_for_all_of_one_time(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(5);
    a.advance(4);
    b.ask(NMR, 10);
    b.waits();
    a.signal(5);
    a.advance(5);
    b.hears([5, 5]);
    b.granted(5);
}

fn next_message_request_with_an_empty_queue_waits(stage: &Stage) {
    let [b, a] = sender_and_receiver(stage);
    a.next_message_request(a.final_time());
    a.quiet();
    for ticks in [5, 5, 6] {
        b.signal(ticks);
    }
    b.advance(10);
    a.hears([5, 5]);
    a.granted(5);
}

fn next_message_request_available_takes_what_is_queued(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(5);
    b.ask(NMRA, 10);
    a.advance(3);
    b.quiet();
    a.advance(4);
    b.hears([5]);
    b.granted(5);
    a.signal(5);
    b.ask(NMRA, 10);
    b.hears([5]);
    b.granted(5);
    b.ask(NMRA, 10);
    a.advance(9);
    b.granted(10);
}

fn peers<const N: usize>(stage: &Stage) -> [Federate; N] {
    let federates = stage.federates::<N>();
    for federate in &federates {
        federate.regulate(1);
        federate.constrain();
    }
    federates
}

fn a_waiting_federate_may_yet_answer_early(stage: &Stage) {
    let [a, b] = peers(stage);
    let c = stage.joined("c");
    c.constrain();
    b.ask(NMR, 100);
    b.cannot_signal(100);
    a.signal(5);
    a.ask(NMR, 100);
    c.ask(TAR, 50);
    b.hears([5]);
    b.granted(5);
    a.quiet();
    c.waits();
    b.signal(6);
    b.ask(NMR, 100);
    a.hears([6]);
    a.granted(6);
    c.waits();
    a.ask(TAR, 100);
    c.hears([5, 6]);
    c.granted(50);
    a.granted(100);
    b.granted(100);
}

fn idle_federates_leap_to_a_far_time(stage: &Stage) {
    const FAR: i64 = 1_000_000_000_000;
    let [a, b, c] = peers(stage);
    a.ask(NMR, FAR);
    b.ask(NMRA, FAR);
    a.quiet();
    c.ask(NMR, FAR);
    for federate in [&a, &b, &c] {
        federate.granted(FAR);
    }
}

fn a_flush_delivers_everything_at_once(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(50);
    a.signal(8);
    a.settle();
    b.ask(FQR, 20);
    let times = set([(); 2].map(|()| b.receives(b.interaction("Signal")).time));
    assert_eq!(times, [Some(b.time(8)), Some(b.time(50))]);
    b.flushed(1, 8);
    // What comes later may be earlier than what was flushed.
    a.signal(4);
    a.advance(60);
    b.ask(TAR, 55);
    b.hears([4]);
    b.granted(55);
}

fn a_flush_is_granted_the_least_of_three_times(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.signal(7);
    a.advance(9);
    b.ask(FQR, 8);
    b.hears([7]);
    b.flushed(7, 7);
    b.ask(FQR, 8);
    b.flushed(8, 8);
    b.ask(FQR, 20);
    b.flushed(10, 20);
    assert_eq!(b.query_logical_time(), b.time(10));
}

fn federates_step_together(stage: &Stage) {
    let federates = peers::<3>(stage);
    for step in 1..=10 {
        for federate in &federates {
            federate.signal(step);
            federate.ask(TAR, step);
        }
        for federate in &federates {
            federate.hears([step, step]);
            federate.granted(step);
        }
    }
}

fn equal_timestamps_come_by_sender_name(stage: &Stage) {
    let senders = ["mike", "zulu", "alpha"].map(|name| stage.joined(name));
    let receivers = ["stepper", "eventer"].map(|name| stage.joined(name));
    let signal = senders[0].interaction("Signal");
    senders.iter().for_each(|sender| _ = sender.regulate(1));
    for (receiver, advance) in receivers.iter().zip([TAR, NMR]) {
        receiver.constrain();
        receiver.ask(advance, 5);
    }
    // At the very edge of GALT, where the messages could be released one by one.
    senders.iter().for_each(|sender| sender.advance(4));
    for serial in [1, 2] {
        for sender in &senders {
            sender.send_interaction(
                signal,
                NO_VALUES,
                &*format!("{}{serial}", sender.name()),
                sender.time(5),
            );
            sender.settle();
        }
    }
    senders.iter().for_each(|sender| sender.advance(5));
    for receiver in &receivers {
        for expected in ["alpha1", "alpha2", "mike1", "mike2", "zulu1", "zulu2"] {
            assert_eq!(next!(receiver, ReceiveInteraction { tag, .. } => tag), expected.as_bytes());
        }
        receiver.granted(5);
    }
}
