//! The short form of each trial. It needs the `partita` program, which `cargo test --workspace` builds.

use std::process::Command;

fn passes(trial: &str) -> bool {
    Command::new(env!("CARGO_BIN_EXE_partita-soak")).args([trial, "--quick"]).status().unwrap().success()
}

#[test]
fn hosts_lose_nothing_to_a_bad_network() {
    let probe = "PATH=$PATH:/usr/sbin:/sbin; ip tuntap add mode tun && nft add table inet probe";
    let outcome = Command::new("unshare").args(["--map-root-user", "--net", "sh", "-c", probe]).output();
    if !outcome.is_ok_and(|it| it.status.success()) && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: it needs iproute2, nftables, /dev/net/tun and leave to make namespaces");
    }
    assert!(passes("hosts"));
}

#[test]
fn memory_is_bounded_under_pressure() {
    assert!(passes("pressure"));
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
