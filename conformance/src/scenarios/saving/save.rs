//! The course of a save.

use SaveStatus::*;

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_save_passes_through_its_states, "4.16 to 4.20, 4.22, 4.23"),
    standard!(one_federates_failure_fails_the_save, "4.19, 4.20"),
    standard!(a_save_can_be_aborted_in_any_state, "4.21"),
    standard!(a_resignation_fails_the_save, "4.20").needs(&[Need::LocalComponent]),
    standard!(a_lost_federate_fails_the_save, "4.20").needs(&[Need::OwnProcess]),
    standard!(nobody_joins_during_a_save, "4.9").field_case("F06"),
    standard!(other_callbacks_wait_for_a_save, "4.1.1, 4.17").needs(&[Need::LocalComponent]),
    standard!(a_constrained_federate_saves_while_it_advances, "4.17").since(Edition::Ieee2000),
    standard!(a_timed_save_follows_the_messages_up_to_its_time, "4.16, 4.17"),
    standard!(an_available_advance_saves_only_beyond_the_time, "4.16"),
    standard!(a_next_message_request_saves_at_its_next_grant, "4.16"),
    standard!(a_flush_saves_only_beyond_the_time, "4.16"),
    standard!(a_timed_save_waits_for_every_constrained_federate, "4.16"),
    standard!(a_new_request_replaces_a_scheduled_save, "4.16"),
    standard!(a_saves_time_must_lie_ahead, "4.16").since(Edition::Ieee2000),
    standard!(an_immediate_federate_saves_within_its_callback, "4.17 to 4.20"),
];

#[track_caller]
fn assert_statuses<const N: usize>(asker: &Federate, expected: [(&Federate, SaveStatus); N]) {
    asker.settle();
    asker.query_federation_save_status();
    let statuses = next!(asker, FederationSaveStatusResponse { statuses } => statuses);
    let expected = set(expected.map(|(member, status)| (member.handle(), status)));
    assert_eq!(set(statuses.iter().map(|it| (it.federate, it.status))), expected);
}

#[track_caller]
fn not_saved(federate: &Federate) -> SaveFailureReason {
    next!(federate, FederationNotSaved { reason } => reason)
}

/// Federates that have all been instructed to save.
fn about_to_save<const N: usize>(stage: &Stage) -> [Federate; N] {
    let members = stage.federates::<N>();
    members[0].request_federation_save(LABEL, None);
    members.iter().for_each(|member| _ = instructed(member, LABEL));
    members
}

fn a_save_passes_through_its_states(stage: &Stage) {
    let [a, b] = stage.federates();
    assert_statuses(&a, [(&a, NoSaveInProgress), (&b, NoSaveInProgress)]);
    a.fails(SaveNotInitiated).federate_save_begun();
    a.fails(FederateHasNotBegunSave).federate_save_complete(true);
    a.request_federation_save(LABEL, None);
    assert_eq!([&a, &b].map(|member| instructed(member, LABEL)), [None, None]);
    a.fails(FederateHasNotBegunSave).federate_save_complete(false);
    a.federate_save_begun();
    assert_statuses(&b, [(&a, Saving), (&b, InstructedToSave)]);
    a.federate_save_complete(true);
    b.federate_save_begun();
    assert_statuses(&a, [(&a, WaitingForFederationToSave), (&b, Saving)]);
    a.quiet();
    b.federate_save_complete(true);
    for member in [&a, &b] {
        next!(member, FederationSaved {});
    }
    assert_statuses(&b, [(&a, NoSaveInProgress), (&b, NoSaveInProgress)]);
    a.reserve("flagship");
}

fn one_federates_failure_fails_the_save(stage: &Stage) {
    let [a, b] = about_to_save(stage);
    saves(&a, true);
    saves(&b, false);
    assert_eq!([&a, &b].map(not_saved), [SaveFailureReason::FederateReportedFailure; 2]);
    cannot_restore(&a, LABEL);
    save(LABEL, &[&b, &a]);
}

fn a_save_can_be_aborted_in_any_state(stage: &Stage) {
    let [a, b, c] = stage.federates();
    for aborter in [&a, &b, &c] {
        aborter.fails(SaveNotInProgress).abort_federation_save();
        a.request_federation_save(LABEL, None);
        assert_eq!([&a, &b, &c].map(|member| instructed(member, LABEL)), [None, None, None]);
        b.federate_save_begun();
        saves(&c, true);
        aborter.abort_federation_save();
        assert_eq!([&a, &b, &c].map(not_saved), [SaveFailureReason::Aborted; 3]);
    }
    cannot_restore(&a, LABEL);
    save(LABEL, &[&a, &b, &c]);
}

fn a_resignation_fails_the_save(stage: &Stage) {
    let [a, b, c] = about_to_save(stage);
    c.resign();
    // The RTI may report the failure at once, or when the others have completed.
    for member in [&a, &b] {
        saves(member, true);
    }
    for member in [&a, &b] {
        member.was_given(not_saved(member), &[SaveFailureReason::FederateResigned]);
    }
    save(LABEL, &[&a, &b]);
}

fn a_lost_federate_fails_the_save(stage: &Stage) {
    let [a, b] = about_to_save(stage);
    saves(&a, true);
    b.kill();
    a.was_given(not_saved(&a), &[SaveFailureReason::RtiDetectedFailure, SaveFailureReason::FederateResigned]);
    save(LABEL, &[&a]);
}

fn nobody_joins_during_a_save(stage: &Stage) {
    let [a] = about_to_save(stage);
    let b = stage.connected("b");
    b.fails(SaveInProgress).join_federation_execution("b", "tester", stage.federation(), []);
    finish_save(&[&a]);
    stage.join(&b);
    b.quiet();
}

fn other_callbacks_wait_for_a_save(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.request_federation_save(LABEL, None);
    instructed(&b, LABEL);
    // Until its own instruction is invoked, a federate goes on as before.
    a.update(object, [h.name]);
    let late = a.register_object_instance(h.unit, None);
    b.quiet();
    instructed(&a, LABEL);
    finish_save(&[&a, &b]);
    eventually!(b, ReflectAttributeValues { .. });
    b.discovers(late, h.unit);
}

fn a_constrained_federate_saves_while_it_advances(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.advance(10);
    a.request_federation_save(LABEL, None);
    b.quiet();
    b.ask(TAR, 5);
    for member in [&a, &b] {
        instructed(member, LABEL);
    }
    finish_save(&[&a, &b]);
    b.granted(5);
}

/// A regulator at 50 that has sent at 5, 10 and 15, and has asked for a save at 10.
fn save_at_ten(stage: &Stage) -> [Federate; 2] {
    let [a, b] = sender_and_receiver(stage);
    for ticks in [5, 10, 15] {
        a.signal(ticks);
    }
    a.request_federation_save(LABEL, 10);
    a.advance(50);
    [a, b]
}

/// The next callback of each is the instruction to save at 10, and they save.
#[track_caller]
fn save_now(members: &[&Federate]) {
    for member in members {
        assert_eq!(next!(member, InitiateFederateSave { time, .. } => time), told_time(member, 10));
    }
    finish_save(members);
}

fn a_timed_save_follows_the_messages_up_to_its_time(stage: &Stage) {
    let [a, b] = save_at_ten(stage);
    b.ask(TAR, 9);
    b.hears([5]);
    b.granted(9);
    a.quiet();
    b.ask(TAR, 20);
    b.hears([10]);
    save_now(&[&b, &a]);
    b.hears([15]);
    b.granted(20);
}

fn an_available_advance_saves_only_beyond_the_time(stage: &Stage) {
    let [a, b] = save_at_ten(stage);
    b.ask(TARA, 10);
    b.hears([5, 10]);
    b.granted(10);
    b.ask(NMRA, 20);
    save_now(&[&b, &a]);
    b.hears([15]);
    b.granted(15);
}

fn a_next_message_request_saves_at_its_next_grant(stage: &Stage) {
    let [a, b] = save_at_ten(stage);
    b.ask(NMR, 20);
    b.hears([5]);
    b.granted(5);
    b.ask(NMR, 20);
    b.hears([10]);
    save_now(&[&b, &a]);
    b.granted(10);
}

fn a_flush_saves_only_beyond_the_time(stage: &Stage) {
    let [a, b] = save_at_ten(stage);
    b.ask(FQR, 20);
    b.next_callbacks(3);
    b.flushed(5, 5);
    b.ask(FQR, 20);
    save_now(&[&b, &a]);
    b.flushed(20, 20);
}

fn a_timed_save_waits_for_every_constrained_federate(stage: &Stage) {
    let [a, b, c, free] = stage.federates();
    for federate in [&a, &b, &c] {
        federate.regulate(1);
        federate.constrain();
    }
    free.request_federation_save(LABEL, 10);
    a.ask(TAR, 10);
    b.ask(NMR, 30);
    c.advance(8);
    a.quiet();
    free.reserve("flagship");
    c.ask(TAR, 10);
    save_now(&[&a, &b, &c, &free]);
    a.granted(10);
    c.granted(10);
    b.quiet();
}

fn a_new_request_replaces_a_scheduled_save(stage: &Stage) {
    let [a, b] = sender_and_receiver(stage);
    a.request_federation_save("dawn", 5);
    a.request_federation_save(LABEL, 10);
    a.advance(50);
    b.advance(9);
    b.ask(TAR, 20);
    save_now(&[&b, &a]);
    b.granted(20);
    cannot_restore(&a, "dawn");
}

fn a_saves_time_must_lie_ahead(stage: &Stage) {
    let [a, b] = stage.federates();
    b.fails(FederateUnableToUseTime).request_federation_save(LABEL, 10);
    a.regulate(2);
    b.constrain();
    a.advance(10);
    a.fails(LogicalTimeAlreadyPassed).request_federation_save(LABEL, 9);
    b.fails(LogicalTimeAlreadyPassed).request_federation_save(LABEL, 12);
    for federate in [&a, &b] {
        federate.fails(InvalidLogicalTime).request_federation_save(LABEL, 20.5);
    }
    a.request_federation_save(LABEL, 12);
    b.request_federation_save(LABEL, 13);
    b.advance(11);
}

fn an_immediate_federate_saves_within_its_callback(stage: &Stage) {
    let a = stage.joined_immediate("a");
    let done = Outcome::Returned(Reply::None);
    a.within(
        "InitiateFederateSave",
        [request().federate_save_begun(), request().federate_save_complete(true)],
    );
    a.request_federation_save(LABEL, None);
    assert_eq!(a.nested(), [done.clone(), done.clone()]);
    eventually!(a, FederationSaved {});
    a.within("InitiateFederateRestore", [request().federate_restore_complete(true)]);
    a.request_federation_restore(LABEL);
    assert_eq!(a.nested(), [done]);
    eventually!(a, FederationRestored {});
}
