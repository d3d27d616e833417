//! The course of a restore.

use RestoreStatus::*;

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_restore_passes_through_its_states, "4.24 to 4.29, 4.31, 4.32").needs(&[Need::LocalComponent]),
    standard!(a_restore_needs_a_save_of_that_label, "4.25"),
    standard!(a_restore_needs_the_same_census, "4.25").since(Edition::Ieee2010),
    standard!(one_of_two_requests_to_restore_succeeds, "4.25"),
    standard!(one_federates_failure_fails_the_restore, "4.28, 4.29"),
    standard!(a_restore_can_be_aborted, "4.30"),
    standard!(a_resignation_fails_the_restore, "4.29"),
    standard!(a_lost_federate_fails_the_restore, "4.29").needs(&[Need::OwnProcess]),
    standard!(nobody_joins_during_a_restore, "4.9").field_case("F06"),
    standard!(a_federate_takes_the_state_of_one_of_its_type, "4.1.2, 4.27").since(Edition::Ieee2010),
    partita!(a_failed_restore_harms_nothing).needs(&[Need::LocalComponent]),
    partita!(a_failed_restore_keeps_a_scheduled_save),
    partita!(a_federate_gets_back_the_state_saved_under_its_name),
];

/// Federates that have saved.
fn saved<const N: usize>(stage: &Stage) -> [Federate; N] {
    let members = stage.federates::<N>();
    save(LABEL, &members.each_ref());
    members
}

#[track_caller]
fn not_restored(federate: &Federate) -> RestoreFailureReason {
    next!(federate, FederationNotRestored { reason } => reason)
}

#[track_caller]
fn status(asker: &Federate, member: &Federate) -> (RestoreStatus, FederateHandle) {
    asker.settle();
    asker.query_federation_restore_status();
    let statuses = next!(asker, FederationRestoreStatusResponse { statuses } => statuses);
    let status =
        statuses.iter().find(|status| status.pre_restore == member.handle()).expect("each is listed");
    (status.status, status.post_restore)
}

fn a_restore_passes_through_its_states(stage: &Stage) {
    let [a, b] = saved(stage);
    assert_eq!(status(&a, &b), (NoRestoreInProgress, FederateHandle(0)));
    a.fails(RestoreNotRequested).federate_restore_complete(true);
    a.request_federation_restore(LABEL);
    next!(a, RequestFederationRestoreSucceeded { label } if label == LABEL);
    for member in [&a, &b] {
        next!(member, FederationRestoreBegun {});
        member.fails(RestoreNotRequested).federate_restore_complete(false);
    }
    let handles = [&a, &b].map(|member| next!(member, InitiateFederateRestore { federate, .. } => federate));
    assert_eq!(set(handles), set([a.handle(), b.handle()]));
    a.federate_restore_complete(true);
    assert_eq!(status(&b, &a), (WaitingForFederationToRestore, handles[0]));
    assert_eq!(status(&a, &b), (Restoring, handles[1]));
    b.federate_restore_complete(true);
    for member in [&a, &b] {
        next!(member, FederationRestored {});
    }
    assert_eq!(status(&b, &a).0, NoRestoreInProgress);
}

fn a_restore_needs_a_save_of_that_label(stage: &Stage) {
    let [a, b] = saved(stage);
    cannot_restore(&a, "dusk");
    b.quiet();
    a.reserve("flagship");
}

fn a_restore_needs_the_same_census(stage: &Stage) {
    let [a, b] = saved(stage);
    b.resign();
    cannot_restore(&a, LABEL);
    b.join_federation_execution("b", "another type", stage.federation(), []);
    cannot_restore(&a, LABEL);
    b.resign();
    stage.join(&b);
    let c = stage.joined("c");
    cannot_restore(&a, LABEL);
    c.resign();
    restore(LABEL, &[&a, &b]);
}

fn one_of_two_requests_to_restore_succeeds(stage: &Stage) {
    let [a, b] = saved(stage);
    a.request_federation_restore(LABEL);
    next!(a, RequestFederationRestoreSucceeded { .. });
    match b.attempt().request_federation_restore(LABEL) {
        Ok(()) => eventually!(b, RequestFederationRestoreFailed { .. }),
        Err(refusal) => assert_eq!(refusal.name, "RestoreInProgress"),
    }
    for member in [&a, &b] {
        eventually!(member, InitiateFederateRestore { .. });
    }
    finish_restore(&[&a, &b]);
}

fn one_federates_failure_fails_the_restore(stage: &Stage) {
    let [a, b] = saved(stage);
    begin_restore(LABEL, &[&a, &b]);
    a.federate_restore_complete(true);
    b.federate_restore_complete(false);
    assert_eq!([&a, &b].map(not_restored), [RestoreFailureReason::FederateReportedFailure; 2]);
    restore(LABEL, &[&a, &b]);
}

fn a_restore_can_be_aborted(stage: &Stage) {
    let [a, b] = saved(stage);
    for aborter in [&a, &b] {
        aborter.fails(RestoreNotInProgress).abort_federation_restore();
        begin_restore(LABEL, &[&a, &b]);
        b.federate_restore_complete(true);
        aborter.abort_federation_restore();
        assert_eq!([&a, &b].map(not_restored), [RestoreFailureReason::Aborted; 2]);
    }
    restore(LABEL, &[&a, &b]);
}

fn a_resignation_fails_the_restore(stage: &Stage) {
    let [a, b] = saved(stage);
    begin_restore(LABEL, &[&a, &b]);
    a.federate_restore_complete(true);
    b.resign();
    a.was_given(not_restored(&a), &[RestoreFailureReason::FederateResigned]);
    stage.join(&b);
}

fn a_lost_federate_fails_the_restore(stage: &Stage) {
    let [a, b] = saved(stage);
    begin_restore(LABEL, &[&a, &b]);
    a.federate_restore_complete(true);
    b.kill();
    a.was_given(
        not_restored(&a),
        &[RestoreFailureReason::RtiDetectedFailure, RestoreFailureReason::FederateResigned],
    );
}

fn nobody_joins_during_a_restore(stage: &Stage) {
    let [a] = saved(stage);
    begin_restore(LABEL, &[&a]);
    let b = stage.connected("b");
    b.fails(RestoreInProgress).join_federation_execution("b", "tester", stage.federation(), []);
    finish_restore(&[&a]);
    assert_ne!(stage.join(&b), a.handle());
}

fn a_federate_takes_the_state_of_one_of_its_type(stage: &Stage) {
    let (radar, stand_in) = (stage.connected("radar"), stage.connected("stand-in"));
    let a = stage.joined("a");
    let handle = radar.join_federation_execution("radar", "sensor", stage.federation(), []);
    let h = a.handles();
    a.subscribe(h.unit, [h.name]);
    let object = radar.register(h.unit, [h.name]);
    a.discovers(object, h.unit);
    save(LABEL, &[&a, &radar]);
    radar.resign();
    a.removes(object);

    stand_in.join_federation_execution("stand-in", "sensor", stage.federation(), []);
    assert_eq!(begin_restore(LABEL, &[&stand_in, &a])[0], ("radar".into(), handle));
    finish_restore(&[&stand_in, &a]);
    assert_eq!(stand_in.get_federate_handle("radar"), handle);
    a.fails(NameNotFound).get_federate_handle("stand-in");
    assert_eq!(a.owner(object, h.name), Some(handle));
    stand_in.update(object, [h.name]);
    a.reflects(object, [h.name]);
}

fn a_failed_restore_harms_nothing(stage: &Stage) {
    let ([a, b], h, _) = shared_unit(stage);
    save(LABEL, &[&a, &b]);
    let later = a.register_object_instance(h.unit, None);
    b.request_federation_restore(LABEL);
    b.discovers(later, h.unit);
    eventually!(b, InitiateFederateRestore { .. });
    a.update(later, [h.name]);
    eventually!(a, InitiateFederateRestore { .. });
    a.abort_federation_restore();
    for member in [&a, &b] {
        eventually!(member, FederationNotRestored { .. });
    }
    eventually!(b, ReflectAttributeValues { object, .. } if object == later);
    assert!(a.owns(later, h.name));
}

fn a_failed_restore_keeps_a_scheduled_save(stage: &Stage) {
    let [a, b] = saved(stage);
    a.regulate(1);
    b.constrain();
    a.request_federation_save("dusk", 10);
    a.advance(20);
    begin_restore(LABEL, &[&a, &b]);
    a.abort_federation_restore();
    assert_eq!([&a, &b].map(not_restored), [RestoreFailureReason::Aborted; 2]);
    b.ask(TAR, 15);
    assert_eq!(instructed(&b, "dusk"), told_time(&b, 10));
}

fn a_federate_gets_back_the_state_saved_under_its_name(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let handles = [a.handle(), b.handle()];
    save(LABEL, &[&a, &b]);
    a.resign();
    b.resign();
    a.destroy_federation_execution(stage.federation());
    a.create_federation_execution(stage.federation(), [stage.fom()], None, Timeline::INTEGER);
    stage.join(&b);
    stage.join(&a);
    assert_eq!(begin_restore(LABEL, &[&a, &b]), [("a".into(), handles[0]), ("b".into(), handles[1])]);
    finish_restore(&[&a, &b]);
    a.update(object, [h.name]);
    b.reflects(object, [h.name]);
    b.take_from(&a, object, [h.name]);
    assert_eq!(a.owner(object, h.name), Some(handles[1]));
}
