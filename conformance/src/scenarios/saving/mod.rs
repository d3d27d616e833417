//! Save and restore (4.16 to 4.32).

pub mod restore;
pub mod save;
pub mod state;
pub mod storage;

use crate::scenarios::shorthand::*;

const LABEL: &str = "noon";

#[track_caller]
fn instructed(federate: &Federate, saved_as: &str) -> Option<Time> {
    eventually!(federate, InitiateFederateSave { label, time } if label == saved_as => time)
}

/// What the instruction to save at `time` carries. HLA 1.3 does not tell the time.
fn told_time(federate: &Federate, time: i64) -> Option<Time> {
    (federate.edition() != Edition::Hla13).then(|| time.into())
}

#[track_caller]
fn saves(federate: &Federate, successfully: bool) {
    federate.federate_save_begun();
    federate.federate_save_complete(successfully);
}

/// Completes a save that all the members have been instructed to make.
#[track_caller]
fn finish_save(members: &[&Federate]) {
    members.iter().for_each(|member| saves(member, true));
    members.iter().for_each(|member| next!(member, FederationSaved {}));
}

/// Saves without a timestamp. A constrained member must be advancing.
#[track_caller]
pub(super) fn save(label: &str, members: &[&Federate]) {
    members[0].settle();
    members[0].request_federation_save(label, None);
    members.iter().for_each(|member| assert_eq!(instructed(member, label), None));
    finish_save(members);
}

/// Has the first member ask for a restore. Returns the name and the handle that each is to have.
#[track_caller]
fn begin_restore(saved_as: &str, members: &[&Federate]) -> Vec<(String, FederateHandle)> {
    members[0].settle();
    members[0].request_federation_restore(saved_as);
    eventually!(members[0], RequestFederationRestoreSucceeded { label } if label == saved_as);
    let role = |member: &&Federate| {
        eventually!(member, FederationRestoreBegun {});
        eventually!(member, InitiateFederateRestore { label, name, federate } if label == saved_as => (name.into(), federate))
    };
    members.iter().map(role).collect()
}

#[track_caller]
fn finish_restore(members: &[&Federate]) {
    members.iter().for_each(|member| member.federate_restore_complete(true));
    members.iter().for_each(|member| eventually!(member, FederationRestored {}));
}

/// Restores a save that these same federates made.
#[track_caller]
pub(super) fn restore(label: &str, members: &[&Federate]) {
    let roles = begin_restore(label, members);
    let unchanged = |(member, (name, _)): (&&Federate, &(String, _))| member.name() == name;
    if !members.iter().zip(&roles).all(unchanged) {
        skip("the RTI gave the federates each other's states");
    }
    finish_restore(members);
}

#[track_caller]
fn cannot_restore(federate: &Federate, saved_as: &str) {
    federate.request_federation_restore(saved_as);
    next!(federate, RequestFederationRestoreFailed { label } if label == saved_as);
}
