//! Synchronization points.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_point_waits_for_every_member, "4.11 to 4.15"),
    standard!(a_label_is_registered_once_at_a_time, "4.12").field_case("F02"),
    standard!(a_point_concerns_only_its_set, "4.11, 4.13"),
    standard!(a_set_must_hold_members, "4.11, 4.12"),
    standard!(a_late_joiner_joins_an_open_point, "4.13"),
    standard!(a_resigned_federate_leaves_the_set, "4.13"),
    standard!(a_point_outlives_its_registrar, "4.13"),
    standard!(failures_are_reported_to_all, "4.14, 4.15"),
    standard!(points_are_independent, "4.11"),
    standard!(only_an_announced_point_can_be_achieved, "4.14"),
];

/// Registers a point for all, or for a set, and sees it announced to `members`.
#[track_caller]
fn announce(registrar: &Federate, point: &str, set: &[FederateHandle], members: &[&Federate]) {
    registrar.register_federation_synchronization_point(point, "why", set);
    eventually!(registrar, SynchronizationPointRegistrationSucceeded { label } if label == point);
    members.iter().for_each(|member| announced(member, point));
}

#[track_caller]
fn announced(member: &Federate, point: &str) {
    next!(member, AnnounceSynchronizationPoint { label, tag } if label == point && *tag == *b"why");
}

/// The last of the members achieves the point, and only then are all synchronized.
#[track_caller]
fn synchronize(point: &str, members: &[&Federate]) {
    for member in members {
        members[0].quiet();
        member.synchronization_point_achieved(point, true);
    }
    members.iter().for_each(|member| synchronized(member, point));
}

#[track_caller]
fn synchronized(member: &Federate, point: &str) {
    next!(member, FederationSynchronized { label, failed } if label == point && failed.is_empty());
}

fn a_point_waits_for_every_member(stage: &Stage) {
    let [a, b, c] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b, &c]);
    synchronize("ready", &[&b, &a, &c]);
}

fn a_label_is_registered_once_at_a_time(stage: &Stage) {
    let [a, b] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b]);
    b.register_federation_synchronization_point("ready", "", []);
    let failure = next!(b, SynchronizationPointRegistrationFailed { label, reason } => (label, reason));
    assert_eq!(failure, ("ready".into(), SynchronizationPointFailureReason::LabelNotUnique));
    synchronize("ready", &[&a, &b]);
    announce(&b, "ready", &[], &[&a, &b]);
    synchronize("ready", &[&a, &b]);
}

fn a_point_concerns_only_its_set(stage: &Stage) {
    let [a, b, c] = stage.federates();
    announce(&a, "pair", &[b.handle(), c.handle()], &[&b, &c]);
    let late = stage.joined("late");
    a.fails(SynchronizationPointLabelNotAnnounced).synchronization_point_achieved("pair", true);
    synchronize("pair", &[&b, &c]);
    a.quiet();
    late.quiet();
}

fn a_set_must_hold_members(stage: &Stage) {
    let [a, b] = stage.federates();
    b.resign();
    a.register_federation_synchronization_point("pair", "", [a.handle(), b.handle()]);
    let reason = next!(a, SynchronizationPointRegistrationFailed { reason, .. } => reason);
    a.was_given(reason, &[SynchronizationPointFailureReason::SetMemberNotJoined]);
    if stage.edition() >= Edition::Ieee2010 {
        a.fails(InvalidFederateHandle).register_federation_synchronization_point(
            "pair",
            "",
            [FederateHandle(0)],
        );
    } else {
        a.register_federation_synchronization_point("pair", "", [FederateHandle(0)]);
        next!(a, SynchronizationPointRegistrationFailed { .. });
    }
    announce(&a, "pair", &[a.handle()], &[&a]);
}

fn a_late_joiner_joins_an_open_point(stage: &Stage) {
    let [a, b] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b]);
    a.synchronization_point_achieved("ready", true);
    let late = stage.joined("late");
    announced(&late, "ready");
    synchronize("ready", &[&b, &late]);
    synchronized(&a, "ready");
    stage.joined("too late").quiet();
}

fn a_resigned_federate_leaves_the_set(stage: &Stage) {
    let [a, b, c] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b, &c]);
    a.synchronization_point_achieved("ready", true);
    b.synchronization_point_achieved("ready", true);
    b.resign();
    a.quiet();
    c.resign();
    synchronized(&a, "ready");
}

fn a_point_outlives_its_registrar(stage: &Stage) {
    let [a, b, c] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b, &c]);
    a.resign();
    synchronize("ready", &[&b, &c]);
}

fn failures_are_reported_to_all(stage: &Stage) {
    let [a, b, c] = stage.federates();
    announce(&a, "ready", &[], &[&a, &b, &c]);
    for (member, successfully) in [(&a, false), (&b, true), (&c, false)] {
        member.synchronization_point_achieved("ready", successfully);
    }
    for member in [&a, &b, &c] {
        assert_eq!(
            next!(member, FederationSynchronized { failed, .. } => failed),
            set([a.handle(), c.handle()])
        );
    }
}

fn points_are_independent(stage: &Stage) {
    let [a, b] = stage.federates();
    announce(&a, "first", &[], &[&a, &b]);
    announce(&b, "second", &[], &[&a, &b]);
    synchronize("second", &[&a, &b]);
    synchronize("first", &[&b, &a]);
}

fn only_an_announced_point_can_be_achieved(stage: &Stage) {
    let [a] = stage.federates();
    a.fails(SynchronizationPointLabelNotAnnounced).synchronization_point_achieved("ready", true);
    announce(&a, "ready", &[], &[&a]);
    synchronize("ready", &[&a]);
    a.fails(SynchronizationPointLabelNotAnnounced).synchronization_point_achieved("ready", true);
}
