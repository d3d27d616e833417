//! The server as a process, with federates that are processes too.

mod browser;
mod console;
mod exhaustion;
mod security;
mod stage;
mod support;
mod tap;
mod trace;
mod why;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;
use support::*;

#[test]
fn version_names_the_release() {
    let output = Place::new().partita(&["--version"]).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("partita {}\n", partita::VERSION));
}

#[test]
fn federates_that_start_together_get_the_same_server() {
    let place = Place::new();
    let mut federates: Vec<_> = (0..6).map(|_| place.federate()).collect();
    federates.iter_mut().for_each(|federate| federate.tell("connect"));
    federates
        .iter_mut()
        .for_each(|federate| assert_eq!(federate.answer(), "connected to local over shared memory"));
    let created =
        federates.iter_mut().map(|federate| federate.ask("create")).filter(|answer| answer == "ok").count();
    assert_eq!(created, 1);
}

#[test]
fn a_server_that_starts_by_itself_inherits_nothing_and_leaves_when_idle() {
    let place = Place::new();
    let mut federate = place.federate_with(&[("PARTITA_IDLE_EXIT", "1"), ("SECRET", "1")]);
    assert_eq!(federate.ask("misbehave"), "ok");
    federate.join("", "federate");
    assert_eq!(federate.ask("children"), "0");

    let server = place.local_server();
    let read = |name: &str| fs::read_to_string(format!("/proc/{server}/{name}")).unwrap();
    assert_eq!(rustix::process::getsid(Some(server)).unwrap(), server);
    assert_eq!(fs::read_link(format!("/proc/{server}/cwd")).unwrap().as_os_str(), "/");
    assert!(!read("environ").contains("SECRET"));
    let signals = |field: &str| {
        let status = read("status");
        let mask = u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix(field)).unwrap(), 16)
            .unwrap();
        // Signals 32 and 33 are the C library's own.
        (1..=64)
            .filter(|signal| !matches!(signal, 32 | 33) && mask >> (signal - 1) & 1 == 1)
            .collect::<Vec<_>>()
    };
    assert_eq!((signals("SigBlk:\t"), signals("SigIgn:\t")), (vec![], vec![libc::SIGPIPE]));
    let tcp = read("net/tcp");
    for entry in fs::read_dir(format!("/proc/{server}/fd")).unwrap() {
        let target = fs::read_link(entry.unwrap().path()).unwrap_or_default().display().to_string();
        assert!(!target.starts_with("pipe:") && target != "/dev/zero", "{target}");
        let inode = target.strip_prefix("socket:[").map(|inode| inode.trim_end_matches(']'));
        assert!(
            inode.is_none_or(|inode| tcp.lines().all(|row| row.split_whitespace().nth(9) != Some(inode)))
        );
    }

    drop(federate);
    await_exit(server);
    assert!(!place.path().join("partita.sock").exists());
}

#[test]
fn a_killed_local_server_is_reported_and_replaced() {
    let place = Place::new();
    let mut federate = place.federate();
    federate.join("local", "federate");
    let first = place.local_server();
    rustix::process::kill_process(first, Signal::KILL).unwrap();
    assert!(federate.ask("await ConnectionLost").contains("lost the server at local"));
    federate.join("local", "federate");
    assert_ne!(place.local_server(), first);
}

#[test]
fn a_killed_server_is_reported_to_a_host_with_traps_and_default_sigpipe() {
    for scheme in ["rti", "tcp"] {
        let place = Place::new();
        let (mut server, address) = place.serve(&["--no-local"]);
        let mut federate = place.federate();
        let threads = federate.ask("threads");
        assert_eq!(federate.ask("misbehave"), "ok");
        federate.join(&format!("{scheme}://{address}"), "federate");
        federate.tell("flood");
        assert_eq!(federate.answer(), "flooding");
        server.signal(Signal::KILL);
        assert!(federate.answer().starts_with("NotConnected"));
        assert!(federate.ask("await ConnectionLost").contains(&address));
        assert_eq!(federate.ask("disconnect"), "ok");
        await_condition(|| federate.ask("threads") == threads);
        assert!(!server.wait().success());
    }
}

#[test]
fn no_thread_is_left_after_disconnecting_from_inproc() {
    let place = Place::new();
    let mut federate = place.federate();
    let threads = federate.ask("threads");
    assert!(federate.ask("connect thread://").contains("inproc"));
    assert_eq!(federate.ask("create"), "ok");
    assert_eq!(federate.ask("disconnect"), "ok");
    await_condition(|| federate.ask("threads") == threads);
    federate.ask("connect inproc");
    assert!(federate.ask("create").starts_with("FederationExecutionAlreadyExists"));
}

#[test]
fn a_killed_federate_is_resigned_and_a_stopped_one_stays() {
    for scheme in ["rti", "tcp"] {
        let place = Place::new();
        // A death is no broken connection, and does not wait for this.
        let (_server, address) = place.serve(&["--resume-window", "3600"]);
        let address = format!("{scheme}://{address}");
        let (mut survivor, mut victim) = (place.federate(), place.federate());
        survivor.join(&address, "survivor");
        victim.join(&address, "victim");
        assert_eq!(victim.ask("register"), "ok");
        survivor.ask("await DiscoverObjectInstance");

        victim.process.signal(Signal::STOP);
        assert_eq!(survivor.ask("register"), "ok");
        victim.process.signal(Signal::CONT);
        victim.ask("await DiscoverObjectInstance");

        assert_eq!(victim.ask("flood"), "flooding");
        victim.process.signal(Signal::KILL);
        survivor.ask("await RemoveObjectInstance");
        place.federate().join(&address, "victim");
    }
}

#[test]
fn a_process_that_exits_in_a_burst_loses_none_of_it() {
    let place = Place::new();
    let (_server, address) = place.serve(&["--resume-window", "3600"]);
    let mut survivor = place.federate();
    survivor.join(&address, "survivor");
    for count in [3, 50, 500] {
        let mut leaver = place.federate();
        leaver.join(&format!("tcp://{address}"), "leaver");
        leaver.tell(&format!("exit-in-burst {count}"));
        for callback in ["DiscoverObjectInstance", "RemoveObjectInstance"] {
            (0..count).for_each(|_| drop(survivor.ask(&format!("await {callback}"))));
        }
    }
}

#[test]
fn serve_is_the_local_server_too_and_stops_cleanly() {
    let place = Place::new();
    let mut federate = place.federate();
    federate.ask("connect");
    let idle = place.local_server();
    assert_eq!(federate.ask("disconnect"), "ok");

    let (mut server, address) = place.serve(&[]);
    await_exit(idle);
    assert_eq!(place.local_server(), server.id());
    federate.join("", "first");
    // The environment beats the federate's own settings.
    let mut other = place.federate_with(&[("PARTITA_ADDRESS", &format!("tcp://{address}"))]);
    assert!(other.ask("connect inproc").ends_with("over TCP"));
    assert!(other.ask("create").starts_with("FederationExecutionAlreadyExists"));

    let (_second, _) = place.serve(&[]);
    assert_eq!(place.local_server(), server.id());
    server.signal(Signal::TERM);
    assert!(federate.ask("await ConnectionLost").contains("it was stopped"));
    assert!(server.wait().success());
}

#[test]
fn a_forked_child_leaves_its_parents_connection_alone() {
    let place = Place::new();
    let mut federate = place.federate();
    federate.join("", "parent");
    assert_eq!(federate.ask("fork"), "ok");
    assert!(federate.ask("create").starts_with("FederationExecutionAlreadyExists"));
}

#[test]
fn a_runtime_directory_may_have_a_long_path() {
    let place = Place::new();
    let directory = place.path().join("long".repeat(40));
    let mut federate = place.federate_with(&[("PARTITA_RUNTIME_DIR", directory.to_str().unwrap())]);
    federate.join("", "federate");
    assert_eq!(fs::metadata(directory).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_server_that_cannot_start_gives_the_cause() {
    let place = Place::new();
    let cases = [
        ("PARTITA_PROGRAM", "/nowhere/partita", "/nowhere/partita"),
        ("PARTITA_BACKLOG_LIMIT", "plenty", "plenty"),
        ("PARTITA_CONNECT_TIMEOUT", "soon", "PARTITA_CONNECT_TIMEOUT"),
        ("PARTITA_RUNTIME_DIR", "/dev/null/directory", "/dev/null/directory"),
    ];
    for (name, value, cause) in cases {
        let answer = place.federate_with(&[(name, value)]).ask("connect");
        assert!(answer.starts_with("ConnectionFailed") && answer.contains(cause), "{answer}");
    }
}

#[test]
fn a_port_that_is_taken_is_named() {
    let place = Place::new();
    let (_server, address) = place.serve(&[]);
    let output = place.partita(&["serve", "--listen", &address]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("cannot listen on {address}")));
}
