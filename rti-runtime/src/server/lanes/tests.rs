use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, unbounded};

use super::*;
use crate::link::memory::CAPACITY;
use crate::server::{RunningServer, Server, ServerOptions};
use crate::*;

const PATIENCE: Duration = Duration::from_secs(60);

struct Member {
    rti: Ambassador,
    letter: InteractionClassHandle,
    tags: Receiver<Vec<u8>>,
}

fn serve() -> RunningServer {
    let options = ServerOptions { listen: vec!["127.0.0.1:0".parse().unwrap()], ..ServerOptions::default() };
    Server::bind(options).unwrap().spawn().unwrap()
}

impl Member {
    fn connect(server: &RunningServer) -> Member {
        let (rti, (sender, tags)) = (Ambassador::new(Edition::Ieee2010), unbounded());
        let record = move |_: &Ambassador, callback: &Callback| {
            match callback {
                Callback::ReceiveInteraction { tag, .. } => sender.send(tag.to_vec()).unwrap(),
                Callback::ReflectAttributeValues { values, tag, .. } => {
                    values.iter().for_each(|(_, value)| sender.send([tag, value].concat()).unwrap());
                }
                Callback::ConnectionLost { description } => {
                    sender.send(description.as_bytes().into()).unwrap()
                }
                _ => {}
            }
            Ok(())
        };
        rti.connect(record, CallbackModel::Evoked, server.addresses()[0].to_string()).unwrap();
        let content = include_bytes!("../../../tests/runtime/model.xml").into();
        let _ = rti.create_federation_execution("f", &[Module { designator: "m".into(), content }], None, "");
        rti.join_federation_execution(None, "test", "f", &[]).unwrap();
        Member { letter: rti.get_interaction_class_handle("Letter").unwrap(), rti, tags }
    }

    fn sender(server: &RunningServer) -> Member {
        let member = Member::connect(server);
        member.rti.publish_interaction_class(member.letter).unwrap();
        member
    }

    fn receiver(server: &RunningServer) -> Member {
        let member = Member::connect(server);
        member.rti.subscribe_interaction_class(member.letter, true).unwrap();
        member
    }

    fn post(&self, tag: &[u8]) {
        self.rti.send_interaction(self.letter, Values::default(), tag, None).unwrap();
    }

    fn next(&self) -> Vec<u8> {
        let deadline = Instant::now() + PATIENCE;
        while self.tags.is_empty() {
            assert!(Instant::now() < deadline, "nothing came");
            self.rti.evoke_callback(PATIENCE).unwrap();
        }
        self.tags.recv().unwrap()
    }
}

/// Sends until a message arrives while the server is held still.
fn await_lane(server: &RunningServer, sender: &Member, receiver: &Member) {
    let deadline = Instant::now() + PATIENCE;
    loop {
        assert!(Instant::now() < deadline, "no message took a lane");
        let hub = server.handle.0.hub.lock();
        sender.post(b"probe");
        receiver.rti.evoke_callback(Duration::ZERO).unwrap();
        let took_lane = !receiver.tags.is_empty();
        drop(hub);
        assert_eq!(receiver.next(), b"probe");
        if took_lane {
            return;
        }
    }
}

#[test]
fn messages_keep_their_order_between_the_lane_and_the_server() {
    let server = serve();
    let (sender, receiver) = (Member::sender(&server), Member::receiver(&server));
    // Some wrap, some fill the lane, and some are too long for it.
    let lengths = [8, 100_000, 9, CAPACITY / 2, 10, CAPACITY / 3, CAPACITY / 3, CAPACITY / 3, 11, 70_000, 12];
    for first in 0..lengths.len() {
        await_lane(&server, &sender, &receiver);
        let tags = || lengths[first..].iter().enumerate().map(|(index, &length)| vec![index as u8; length]);
        tags().for_each(|tag| sender.post(&tag));
        assert!(tags().all(|tag| receiver.next() == tag));
    }
}

#[test]
fn long_values_arrive_whole_by_either_way() {
    let server = serve();
    let (sender, receiver) = (Member::sender(&server), Member::receiver(&server));
    let (thing, state) = {
        let thing = sender.rti.get_object_class_handle("Thing").unwrap();
        (thing, sender.rti.get_attribute_handle(thing, "State").unwrap())
    };
    sender.rti.publish_object_class_attributes(thing, &[state]).unwrap();
    receiver.rti.subscribe_object_class_attributes(thing, &[state], true, "").unwrap();
    let object = sender.rti.register_object_instance(thing, None).unwrap();
    // The first go through the server, and one of those asks for the route.
    for length in (0..40).map(|step| 4000 + step * step * 401) {
        let value: Vec<u8> = (0..251).cycle().take(length).collect();
        sender.rti.update_attribute_values(object, &[(state, &value[..])], b"odd", None).unwrap();
        assert!(receiver.next() == [b"odd", &value[..]].concat());
    }
}

#[test]
fn the_lanes_of_federates_that_have_gone_are_used_again() {
    let server = serve();
    let receiver = Member::receiver(&server);
    for _ in 0..=INLETS {
        let sender = Member::sender(&server);
        await_lane(&server, &sender, &receiver);
        sender.post(b"last words");
        drop(sender);
        assert_eq!(receiver.next(), b"last words");
    }
    drop(receiver);
    let sender = Member::sender(&server);
    (0..=OUTLETS).for_each(|_| await_lane(&server, &sender, &Member::receiver(&server)));
}

#[test]
fn senders_beyond_the_last_lane_go_through_the_server() {
    let server = serve();
    let receiver = Member::receiver(&server);
    let senders: Vec<_> = (0..=INLETS).map(|_| Member::sender(&server)).collect();
    senders[..INLETS].iter().for_each(|sender| await_lane(&server, sender, &receiver));
    for (index, sender) in senders.iter().cycle().take(200).enumerate() {
        sender.post(&[index as u8]);
        assert_eq!(receiver.next(), [index as u8]);
    }
}

#[test]
fn what_was_left_on_a_lane_does_not_reach_the_next_membership() {
    let server = serve();
    let (sender, receiver) = (Member::sender(&server), Member::receiver(&server));
    await_lane(&server, &sender, &receiver);
    sender.post(b"old");
    receiver.rti.resign_federation_execution(ResignAction::NoAction).unwrap();
    receiver.rti.join_federation_execution(None, "test", "f", &[]).unwrap();
    receiver.rti.subscribe_interaction_class(receiver.letter, true).unwrap();
    await_lane(&server, &sender, &receiver);
}

#[test]
fn a_corrupt_lane_ends_its_senders_connection_and_no_other() {
    let server = serve();
    let (receiver, bad, good) = (Member::receiver(&server), Member::sender(&server), Member::sender(&server));
    await_lane(&server, &bad, &receiver);
    let mut hub = server.handle.0.hub.lock();
    hub.clients.get(0).unwrap().segment().unwrap().lanes[0].written.store(u64::MAX, SeqCst);
    drop(hub);
    good.post(b"after");
    assert_eq!(receiver.next(), b"after");
    assert!(String::from_utf8(bad.next()).unwrap().contains("malformed on a direct lane"));
    await_lane(&server, &good, &receiver);
}
