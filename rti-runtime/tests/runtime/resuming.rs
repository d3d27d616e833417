//! Connections that break.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use partita::server::ServerOptions;
use partita::*;

use crate::relay::Relay;
use crate::support::*;

const LINKS: [Link; 2] = [Link::Tcp, Link::Tls];

fn execution(link: Link, resume_window: Duration) -> (Execution, Relay) {
    let execution = Execution::with(link, ServerOptions { resume_window, ..ServerOptions::default() });
    let relay = Relay::to(&execution);
    (execution, relay)
}

fn await_removal(member: &Member) {
    member.expect(|callback| matches!(callback, Callback::RemoveObjectInstance { .. }).then_some(()));
}

#[test]
fn connections_that_are_cut_anywhere_lose_and_repeat_nothing() {
    const COUNT: usize = 1500;
    let size = |number: usize| if number % 500 == 99 { 1 << 20 } else { 8 + number * number % 5000 };
    for link in LINKS {
        let (execution, relay) = execution(link, PATIENCE);
        let view = relay.view(&execution);
        let members = [view.subscriber("evoked"), view.join_as("immediate", CallbackModel::Immediate)];
        subscribe(&members[1]);
        relay.state.lifetime_bytes.store(700_001, Ordering::SeqCst);
        thread::scope(|scope| {
            for member in &members {
                scope.spawn(move || {
                    for number in 0..COUNT {
                        post(member, &numbered(number, size(number))).unwrap();
                        // A request that was served twice would fail.
                        if number % 50 == 0 {
                            member.enable_asynchronous_delivery().unwrap();
                            member.disable_asynchronous_delivery().unwrap();
                        }
                    }
                    post(member, b"last").unwrap();
                });
                scope.spawn(move || {
                    (0..COUNT).for_each(|number| assert!(member.letter() == numbered(number, size(number))));
                    assert_eq!(member.letter(), b"last");
                });
            }
        });
        assert!(relay.state.connections.load(Ordering::SeqCst) > 20);
    }
}

#[test]
fn a_federate_that_makes_no_call_resumes_too() {
    for (link, cut) in [(Link::Tcp, Relay::close as fn(&Relay)), (Link::Tls, Relay::reset)] {
        let (execution, relay) = execution(link, PATIENCE);
        let (sender, idle) = (execution.join("sender"), relay.view(&execution).subscriber("idle"));
        cut(&relay);
        post(&sender, b"meanwhile").unwrap();
        await_condition(|| relay.state.connections.load(Ordering::SeqCst) == 4);
        assert_eq!(idle.letter(), b"meanwhile");
    }
}

#[test]
fn what_is_sent_during_an_outage_arrives_after_it_even_if_the_ambassador_is_dropped() {
    for link in LINKS {
        let (execution, relay) = execution(link, PATIENCE);
        let (receiver, sender) = (execution.subscriber("receiver"), relay.view(&execution).join("sender"));
        sender.register_object_instance(thing(&sender).0, None).unwrap();
        relay.state.is_dark.store(true, Ordering::SeqCst);
        relay.reset();
        await_condition(|| relay.state.connections.load(Ordering::SeqCst) > 2);
        (0..100).for_each(|number| post(&sender, &numbered(number, 1000)).unwrap());
        relay.state.is_dark.store(false, Ordering::SeqCst);
        relay.reset();
        drop(sender);
        (0..100).for_each(|number| assert_eq!(receiver.letter(), numbered(number, 1000)));
        await_removal(&receiver);
    }
}

#[test]
fn after_the_window_the_federate_is_told_and_resigned() {
    for (link, seconds) in [(Link::Tcp, 1), (Link::Tls, 0)] {
        let (execution, relay) = execution(link, Duration::from_secs(seconds));
        let (watcher, victim) = (execution.subscriber("watcher"), relay.view(&execution).join("victim"));
        victim.register_object_instance(thing(&victim).0, None).unwrap();
        victim.list_federation_executions().unwrap();
        relay.state.is_dark.store(true, Ordering::SeqCst);
        relay.reset();
        await_removal(&watcher);
        let words = if seconds == 0 { "was closed" } else { "not resumed within the window of 1 s" };
        assert_fails(victim.list_federation_executions(), ErrorKind::NotConnected, words);
        assert!(victim.loss().contains(words));
    }
}

#[test]
fn a_refused_reconnection_is_final() {
    for link in LINKS {
        let (execution, relay) = execution(link, 100 * PATIENCE);
        let member = relay.view(&execution).join("member");
        drop(relay);
        assert!(member.loss().contains("cannot be resumed"));
    }
}

#[test]
fn a_proxy_for_a_server_that_is_gone_counts_as_refusing() {
    let (mut execution, relay) = execution(Link::Tcp, 100 * PATIENCE);
    let member = relay.view(&execution).join("member");
    relay.state.lifetime_bytes.store(0, Ordering::SeqCst);
    execution.server = None;
    assert!(member.loss().contains("cannot be resumed"));
}
