//! The short form of each trial. It needs the `partita` program, which `cargo test --workspace` builds.

use std::process::Command;

fn passes(trial: &str) -> bool {
    Command::new(env!("CARGO_BIN_EXE_partita-soak")).args([trial, "--quick"]).status().unwrap().success()
}

#[test]
fn killed_federates_leave_nothing_behind() {
    assert!(passes("kills"));
}

#[test]
fn a_killed_server_is_reported_and_its_saves_restore() {
    assert!(passes("server-kills"));
}

#[test]
fn a_stopped_federate_loses_nothing() {
    assert!(passes("pause"));
}

#[test]
fn random_calls_harm_no_other_federate() {
    assert!(passes("endurance"));
}
