use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use partita::server::ServerOptions;
use partita::*;

use crate::support::*;

const LIMIT: usize = 2 << 20;
const SIZE: usize = 32 << 10;
/// The limit, and the 4 MiB that a sender may be ahead, in messages, with a little for their headers.
const BOUND: usize = (LIMIT + (4 << 20)) / SIZE + 8;
const LINKS: [Link; 3] = [Link::SharedMemory, Link::Tcp, Link::Tls];

fn execution(link: Link) -> Execution {
    Execution::with(link, ServerOptions { backlog_limit: LIMIT as u64, ..ServerOptions::default() })
}

#[test]
fn a_sender_is_never_more_than_the_bound_ahead_and_nothing_is_lost() {
    for link in LINKS {
        let execution = execution(link);
        let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
        let sent = AtomicUsize::new(0);
        thread::scope(|scope| {
            scope.spawn(|| {
                for number in 0..4 * BOUND {
                    post(&sender, &numbered(number, SIZE)).unwrap();
                    sent.store(number + 1, Ordering::SeqCst);
                }
            });
            for number in 0..4 * BOUND {
                // A request moves the backlog into the receiver's own queue, where it must still count. The
                // sender's other threads are not held up.
                receiver.list_federation_executions().unwrap();
                sender.list_federation_executions().unwrap();
                assert!(receiver.letter() == numbered(number, SIZE));
                assert!(sent.load(Ordering::SeqCst) <= number + BOUND);
            }
        });
    }
}

#[test]
fn a_held_sender_goes_on_when_its_receiver_leaves() {
    for link in LINKS {
        let execution = execution(link);
        let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
        let watcher = execution.subscriber("watcher");
        thread::scope(|scope| {
            scope.spawn(|| (0..2 * BOUND).for_each(|number| post(&sender, &numbered(number, SIZE)).unwrap()));
            let mut receiver = Some(receiver);
            for number in 0..2 * BOUND {
                assert!(watcher.letter() == numbered(number, SIZE));
                if number == 2 * LIMIT / SIZE - 8 {
                    drop(receiver.take());
                }
            }
        });
    }
}

#[test]
fn best_effort_messages_are_dropped_instead() {
    for link in LINKS {
        let execution = execution(link);
        let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
        let leaflet = class(&sender, "Leaflet");
        for number in 0..2 * BOUND {
            sender.send_interaction(leaflet, Values::default(), numbered(number, SIZE), None).unwrap();
        }
        post(&sender, b"last").unwrap();
        sender.list_federation_executions().unwrap();
        let kept = std::iter::repeat_with(|| receiver.letter()).take_while(|tag| tag != b"last").count();
        assert!((LIMIT / SIZE - 2..=LIMIT / SIZE + 1).contains(&kept), "{kept}");
    }
}

#[test]
fn a_circle_of_waiting_senders_fails_one_send_and_loses_nothing() {
    thread::scope(|scope| LINKS.map(|link| scope.spawn(move || flood_each_other(link))).map(drop));
}

fn flood_each_other(link: Link) {
    let execution = execution(link);
    let (left, right) = (execution.subscriber("left"), execution.subscriber("right"));
    let flood = |own: &Member, other: &str| {
        let mut failures = 0;
        for number in 0..2 * BOUND {
            while let Err(error) = post(own, &numbered(number, SIZE)) {
                assert_fails::<()>(Err(error), ErrorKind::RtiInternalError, other);
                failures += 1;
                own.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap();
            }
            // Having learnt its lesson.
            if failures > 0 {
                own.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap();
            }
        }
        (0..2 * BOUND).for_each(|number| assert!(own.letter() == numbered(number, SIZE)));
        failures
    };
    let failures = thread::scope(|scope| {
        let other = scope.spawn(|| flood(&left, "\"right\""));
        flood(&right, "\"left\"") + other.join().unwrap()
    });
    assert!(failures > 0);
}

/// A regulating sender and a constrained receiver of `Event`, and the bound on the receiver's queue in messages.
fn timed_pair(execution: &Execution) -> (Member, Member, usize) {
    let (sender, receiver) = (execution.join("sender"), execution.join("receiver"));
    sender.publish_interaction_class(class(&sender, "Event")).unwrap();
    receiver.subscribe_interaction_class(class(&receiver, "Event"), true).unwrap();
    sender.enable_time_regulation(Interval::Float(1.0)).unwrap();
    sender.expect(|callback| matches!(callback, Callback::TimeRegulationEnabled { .. }).then_some(()));
    receiver.enable_time_constrained().unwrap();
    receiver.expect(|callback| matches!(callback, Callback::TimeConstrainedEnabled { .. }).then_some(()));
    (sender, receiver, BOUND + 3 * LIMIT / SIZE)
}

fn send_event(sender: &Member, number: usize, time: usize) -> Result<()> {
    let (event, time) = (class(sender, "Event"), Time::Float(time as f64));
    sender.send_interaction(event, Values::default(), numbered(number, SIZE), time).map(drop)
}

fn advance(member: &Member, time: usize) {
    member.time_advance_request(Time::Float(time as f64)).unwrap();
    member.expect(|callback| matches!(callback, Callback::TimeAdvanceGrant { .. }).then_some(()));
}

#[test]
fn a_sender_is_held_for_a_receiver_that_is_behind_in_logical_time() {
    let execution = execution(Link::SharedMemory);
    let (sender, receiver, bound) = timed_pair(&execution);
    let sent = AtomicUsize::new(0);
    thread::scope(|scope| {
        scope.spawn(|| {
            for number in 0..3 * bound {
                send_event(&sender, number, number + 1).unwrap();
                sent.store(number + 1, Ordering::SeqCst);
                advance(&sender, number + 1);
            }
        });
        for number in 0..3 * bound {
            (0..3).for_each(|_| receiver.list_federation_executions().unwrap());
            receiver.time_advance_request(Time::Float((number + 1) as f64)).unwrap();
            assert!(receiver.letter() == numbered(number, SIZE));
            receiver.expect(|callback| matches!(callback, Callback::TimeAdvanceGrant { .. }).then_some(()));
            assert!(sent.load(Ordering::SeqCst) <= number + bound);
        }
    });
}

#[test]
fn a_send_fails_if_its_receiver_waits_for_the_sender_to_advance() {
    let execution = execution(Link::SharedMemory);
    let (sender, receiver, bound) = timed_pair(&execution);
    receiver.time_advance_request(Time::Float(5.0)).unwrap();
    let (sent, error) =
        (0..=bound).find_map(|number| Some((number, send_event(&sender, number, 5).err()?))).unwrap();
    assert_fails::<()>(Err(error), ErrorKind::RtiInternalError, "\"receiver\"");
    advance(&sender, 5);
    (0..sent).for_each(|number| assert!(receiver.letter() == numbered(number, SIZE)));
    send_event(&sender, sent, 6).unwrap();
}

#[test]
fn every_registration_of_a_tight_loop_is_discovered() {
    const COUNT: usize = 200_000;
    let execution = Execution::with(Link::SharedMemory, ServerOptions { backlog_limit: 0, ..<_>::default() });
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    let thing = thing(&sender).0;
    thread::scope(|scope| {
        let register =
            || (0..COUNT).map(|_| sender.register_object_instance(thing, None).unwrap()).collect::<Vec<_>>();
        let registered = scope.spawn(register);
        let discover = |callback| match callback {
            Callback::DiscoverObjectInstance { object, .. } => Some(object),
            _ => None,
        };
        let discovered: Vec<_> = (0..COUNT).map(|_| receiver.expect(discover)).collect();
        assert!(discovered == registered.join().unwrap());
    });
}

#[test]
fn a_federate_that_never_evokes_is_lost_once_control_callbacks_pass_their_allowance() {
    const ALLOWANCE: usize = 16 << 20;
    for link in LINKS {
        let execution = execution(link);
        let (asker, deaf) = (execution.subscriber("asker"), execution.join("deaf"));
        deaf.register_object_instance(thing(&deaf).0, None).unwrap();
        let only_deaf = [asker.get_federate_handle("deaf").unwrap()];
        let ask = |numbers: std::ops::Range<usize>| {
            for label in numbers.map(|number| format!("{number:04}").repeat(SIZE / 4)) {
                asker.register_federation_synchronization_point(label, b"", &only_deaf).unwrap();
                asker.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap();
            }
        };
        let fitting = (LIMIT + ALLOWANCE) / SIZE;
        ask(0..fitting - 8);
        asker.get_federate_handle("deaf").unwrap();
        ask(fitting..fitting + 16);
        asker.expect(|callback| matches!(callback, Callback::RemoveObjectInstance { .. }).then_some(()));
        let loss = deaf.loss();
        assert!(loss.contains("past the backlog limit of 2 MiB, another 16 MiB"), "{loss}");
    }
}

#[test]
fn senders_that_come_and_go_cannot_add_to_a_backlog_for_ever() {
    let execution = execution(Link::SharedMemory);
    let (deaf, watcher) = (execution.subscriber("deaf"), execution.join("watcher"));
    let visit = |_: &usize| {
        let sender = execution.join("sender");
        (0..3).for_each(|_| post(&sender, &vec![0; 1 << 20]).unwrap());
        drop(sender);
        watcher.list_federation_executions().unwrap();
        watcher.get_federate_handle("deaf").is_ok()
    };
    // The first passes the limit by 1 MiB, and the sixth the allowance of 16 MiB.
    assert_eq!((0..20).take_while(visit).count(), 5);
    assert!(deaf.loss().contains("takes no callbacks"));
}
