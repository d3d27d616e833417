use std::thread;

use partita::server::ServerOptions;
use partita::*;

use crate::on_every_link;
use crate::support::*;

on_every_link!(
    messages_of_any_size_arrive_in_order,
    the_tail_of_a_burst_arrives_without_a_further_call,
    what_was_sent_before_a_drop_arrives_and_the_federate_is_resigned,
    threads_share_one_ambassador,
    the_connection_exceptions_are_raised,
);

fn messages_of_any_size_arrive_in_order(link: Link) {
    let execution = Execution::new(link);
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    let sizes = [8, 9, 100, 8191, 65_536, 1 << 20, 8, 20 << 20, 1000, 8];
    for (number, size) in sizes.into_iter().enumerate() {
        post(&sender, &numbered(number, size)).unwrap();
    }
    for (number, size) in sizes.into_iter().enumerate() {
        assert!(receiver.letter() == numbered(number, size), "message {number}");
    }
}

fn the_tail_of_a_burst_arrives_without_a_further_call(link: Link) {
    let execution = Execution::new(link);
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    for burst in [1, 2, 3, 50, 3000] {
        (0..burst).for_each(|number| post(&sender, &numbered(number, 8)).unwrap());
        (0..burst).for_each(|number| assert_eq!(receiver.letter(), numbered(number, 8)));
    }
}

fn what_was_sent_before_a_drop_arrives_and_the_federate_is_resigned(link: Link) {
    let execution = Execution::new(link);
    let receiver = execution.subscriber("receiver");
    for _ in 0..3 {
        // The name is free again as soon as the drop has returned.
        let sender = execution.join("sender");
        let object = sender.register_object_instance(thing(&sender).0, None).unwrap();
        (0..500).for_each(|number| post(&sender, &numbered(number, 8)).unwrap());
        drop(sender);
        (0..500).for_each(|number| assert_eq!(receiver.letter(), numbered(number, 8)));
        let removed = receiver.expect(|callback| match callback {
            Callback::RemoveObjectInstance { object, .. } => Some(object),
            _ => None,
        });
        assert_eq!(removed, object);
    }
}

fn threads_share_one_ambassador(link: Link) {
    const THREADS: usize = 4;
    const ROUNDS: usize = 100;
    let execution = Execution::new(link);
    let (shared, peer) = (execution.subscriber("shared"), execution.subscriber("peer"));
    thread::scope(|scope| {
        for thread in 0..THREADS {
            let shared = &shared;
            scope.spawn(move || {
                for round in 0..ROUNDS {
                    // Some fill the link, and each of the others waits for an answer of its own.
                    post(
                        shared,
                        &numbered(round * THREADS + thread, if round % 25 == 0 { 3 << 20 } else { 8 }),
                    )
                    .unwrap();
                    let name = format!("nowhere {thread} {round}");
                    assert_fails(
                        shared.destroy_federation_execution(&name),
                        ErrorKind::FederationExecutionDoesNotExist,
                        &name,
                    );
                }
            });
        }
        scope.spawn(|| (0..THREADS * ROUNDS).for_each(|_| post(&peer, &peer.letter()[..8]).unwrap()));
        let mut rounds = [0; THREADS];
        for _ in 0..THREADS * ROUNDS {
            let number = u64::from_le_bytes(shared.letter().try_into().unwrap()) as usize;
            assert_eq!(number / THREADS, rounds[number % THREADS]);
            rounds[number % THREADS] += 1;
        }
    });
}

fn the_connection_exceptions_are_raised(link: Link) {
    let execution = Execution::new(link);
    let rti = execution.join("member").rti;
    assert_fails(
        rti.connect(ignore, CallbackModel::Evoked, execution.address.clone()),
        ErrorKind::AlreadyConnected,
        "",
    );
    assert_fails(rti.disconnect(), ErrorKind::FederateIsExecutionMember, "resign");
    rti.resign_federation_execution(ResignAction::NoAction).unwrap();
    rti.disconnect().unwrap();
    assert_fails(rti.list_federation_executions(), ErrorKind::NotConnected, "");
    rti.disconnect().unwrap();
    rti.connect(ignore, CallbackModel::Immediate, execution.address.clone()).unwrap();
    rti.destroy_federation_execution(&execution.name).unwrap();
}

#[test]
fn a_server_on_this_host_is_reached_by_shared_memory_unless_tcp_is_named() {
    let server = serve(ServerOptions::default());
    let address = server.addresses()[0];
    let cases: [(Configuration, &str); 4] = [
        (format!("crcHost=localhost\ncrcPort={}", address.port()).into(), "shared memory"),
        (format!("rti://{address}").into(), "shared memory"),
        (format!("tcp://{address}").into(), "TCP"),
        (server.handle().into(), "shared memory"),
    ];
    for (configuration, means) in cases {
        let rti = Ambassador::new(Edition::Ieee2025);
        let result = rti.connect(ignore, CallbackModel::Evoked, configuration).unwrap();
        assert!(result.message.ends_with(means), "{result:?}");
        rti.list_federation_executions().unwrap();
    }
}

#[test]
fn a_request_sees_what_another_federate_has_already_sent() {
    let execution = Execution::new(Link::SharedMemory);
    // The asker is first in the server's round.
    let (asker, sender) = (execution.join("asker"), execution.join("sender"));
    let letter = class(&asker, "Letter");
    for round in 0..50 {
        (0..100).for_each(|_| post(&sender, &[0; 2000]).unwrap());
        asker.subscribe_interaction_class(letter, true).unwrap();
        post(&sender, &numbered(round, 8)).unwrap();
        assert_eq!(asker.letter(), numbered(round, 8));
        asker.unsubscribe_interaction_class(letter).unwrap();
    }
}

#[test]
fn federates_are_told_when_the_server_stops_and_may_connect_again() {
    for link in [Link::SharedMemory, Link::Tcp, Link::Tls] {
        let mut execution = Execution::new(link);
        let members = [execution.join("evoked"), execution.join_as("immediate", CallbackModel::Immediate)];
        execution.server = None;
        let next = Execution::new(link);
        for member in members {
            assert!(member.loss().contains("it was stopped"));
            assert_fails(member.list_federation_executions(), ErrorKind::NotConnected, "it was stopped");
            member.connect(ignore, CallbackModel::Evoked, next.address.clone()).unwrap();
            member.join_federation_execution(None, "test", &next.name, &[]).unwrap();
        }
    }
}
