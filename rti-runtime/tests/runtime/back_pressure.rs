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
const LINKS: [Link; 2] = [Link::SharedMemory, Link::Tcp];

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
    let execution = execution(Link::SharedMemory);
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
