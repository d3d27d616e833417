//! Sessions that go as they should.

use std::io::{Read, Write};
use std::{fs, thread};

use crate::support::*;

fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

#[test]
fn a_session_opens_beats_and_ends_with_exactly_these_bytes() {
    let site = Site::new();
    let mut socket = site.socket();
    socket.write_all(&hex("0000001c 00000000 0000000000000000 80000000 00000001 00000001")).unwrap();
    let mut status = [0; 28];
    socket.read_exact(&mut status).unwrap();
    let id = format!("{:016x}", u64::from_be_bytes(status[8..16].try_into().unwrap()));
    assert_eq!(status[..], hex(&format!("0000001c 00000001 {id} 80000000 00000002 00000000")));

    // Disconnect, a heartbeat, then terminate. Only the first counts as received.
    let requests = "0000001a 00000001 ID 80000000 00000014 2a00  00000018 00000002 ID 80000000 00000003 \
                    00000018 00000003 ID 80000000 00000005";
    let answers = "0000001e 00000002 ID 00000001 00000015 00000001 3200  \
                   0000001c 00000003 ID 00000001 00000004 00000002  00000018 00000004 ID 00000001 00000006";
    // A frame may arrive in any number of pieces.
    hex(&requests.replace("ID", &id)).chunks(5).for_each(|piece| socket.write_all(piece).unwrap());
    let expected = hex(&answers.replace("ID", &id));
    let mut received = vec![0; expected.len()];
    socket.read_exact(&mut received).unwrap();
    assert_eq!(received, expected);
}

#[test]
fn pipelined_calls_are_answered_in_order() {
    let site = Site::new();
    let (mut sender, mut receiver) = (site.joined("a"), site.joined("b"));
    let numbers = Vec::from_iter((0..2000u32).map(|serial| sender.say(&serial.to_be_bytes())));
    for (serial, number) in (0u32..).zip(numbers) {
        assert_eq!(sender.expect(Kind::CallResponse).1[..4], number.0.to_be_bytes());
        assert_eq!(receiver.hear(), serial.to_be_bytes());
    }
}

#[test]
fn a_response_comes_before_the_callback_that_its_call_causes() {
    let site = Site::new();
    let mut federate = site.connected();
    (0..200).for_each(|_| federate.hears_nothing());
}

#[test]
fn a_callback_comes_before_the_response_to_any_later_call() {
    let site = Site::new();
    let (mut sender, mut receiver) = (site.joined("sender"), site.joined("receiver"));
    let calls = [Call::QueryGalt {}, Call::GetOrderType { name: "Receive".into() }];
    for (number, call) in (0..200).zip(calls.iter().cycle()) {
        sender.say(&[number]);
        sender.response().unwrap();
        receiver.post(call);
        assert_eq!(receiver.hear(), [number]);
        receiver.response().unwrap();
    }
}

#[test]
fn two_clients_that_flood_each_other_both_finish() {
    let site = Site::new();
    let flood = |mut federate: Federate| {
        let mut reader = federate.client.on(federate.client.stream.try_clone().unwrap());
        let reading = thread::spawn(move || {
            (0..400).filter(|_| reader.receive().unwrap().header.kind == Kind::Callback).count()
        });
        for _ in 0..200 {
            federate.say(&[0; 100_000]);
            federate.client.flush().unwrap();
        }
        reading.join().unwrap()
    };
    let floods = [site.joined("a"), site.joined("b")].map(|federate| thread::spawn(move || flood(federate)));
    assert_eq!(floods.map(|flood| flood.join().unwrap()), [200, 200]);
}

#[test]
fn sequence_numbers_wrap() {
    let site = Site::new();
    let mut client = Client::new(site.socket());
    client.next = Number(0x7fff_fffe);
    client.post(Kind::NewSession, |out| out.extend([0, 0, 0, 1]));
    let mut federate = Federate { client, remark: Default::default() };
    federate.client.session = federate.expect(Kind::NewSessionStatus).0.session;
    for number in [0x7fff_ffff_u32, 0, 1] {
        federate.client.post(Kind::Call, schema::write_disconnect);
        assert_eq!(federate.expect(Kind::CallResponse).1[..4], number.to_be_bytes());
    }
}

#[test]
fn a_client_that_borrows_the_servers_numbers_and_answers_with_no_payload_is_served() {
    let site = Site::new();
    let mut client = Client::new(site.socket());
    client.received = Number(0);
    client.post(Kind::NewSession, |out| out.extend([0, 0, 0, 1]));
    let mut federate = Federate { client, remark: Default::default() };
    federate.client.session = federate.expect(Kind::NewSessionStatus).0.session;
    federate.client.post(Kind::Call, |out| Connect::default().write(out));
    federate.response().unwrap();
    for _ in 0..3 {
        federate.hears_nothing();
        federate.client.next = federate.client.received;
        federate.client.post(Kind::CallbackResponse, |_| {});
        federate.client.next = Number(3);
    }
}

#[test]
fn connecting_is_needed_once_and_can_be_done_again() {
    let site = Site::new();
    let mut federate = site.connected();
    federate.client.post(Kind::Call, |out| Connect::default().write(out));
    assert!(federate.response().unwrap_err().starts_with("AlreadyConnected"));
    federate.client.post(Kind::Call, schema::write_disconnect);
    federate.response().unwrap();
    assert!(federate.call(&Call::ListFederationExecutions {}).unwrap_err().starts_with("NotConnected"));
    federate.client.post(Kind::Call, |out| Connect::default().write(out));
    federate.response().unwrap();
    federate.hears_nothing();
}

#[test]
fn terminating_resigns_the_federate() {
    let site = Site::new();
    let (mut leaver, mut stayer) = (site.joined("a"), site.joined("b"));
    stayer.watch_others();
    leaver.client.post(Kind::Terminate, |_| {});
    leaver.expect(Kind::Terminated);
    stayer.is_left_alone();
    assert_eq!(leaver.resume(site.socket(), Number(1)).1, status::INVALID_SESSION);
}

#[test]
fn a_server_that_stops_says_so() {
    let mut site = Site::new();
    let mut federate = site.joined("a");
    site.gateway = None;
    assert_eq!(
        federate.callback(),
        Callback::ConnectionLost { description: "the server is stopping".into() }
    );
    federate.is_closed();
}

#[test]
fn a_module_that_is_only_named_comes_from_the_directory_alone() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("Chat.xml");
    fs::write(&path, MODEL).unwrap();
    let named = |name: &str| create(module(name, ""));

    let site = Site::new();
    assert!(
        site.connected().call(&named(path.to_str().unwrap())).unwrap_err().starts_with("CouldNotOpenFOM")
    );
    let site = Site::with(Options { fom_directory: Some(directory.path().into()), ..Options::default() });
    assert!(site.connected().call(&named("Other.xml")).unwrap_err().starts_with("CouldNotOpenFOM"));
    assert_eq!(site.connected().call(&named("Chat.xml")), Ok(Reply::None));
}

#[test]
fn the_adapters_for_2010_get_the_exception_names_that_each_knows() {
    let site = Site::new();
    let failure = |designator: &str| {
        let mut federate =
            Federate { client: Client::open(site.socket()).unwrap(), remark: Default::default() };
        let settings = "API.version=IEEE 1516-2010\ncrcPort=1".into();
        let configuration = Some(schema::Configuration { settings, ..Default::default() });
        federate.client.post(Kind::Call, |out| Connect { configuration, credentials: None }.write(out));
        federate.response().unwrap();
        federate.call(&create(module(designator, ""))).unwrap_err()
    };
    assert!(failure("Missing.xml").starts_with("CouldNotOpenFDD"));
    assert!(failure("file:/Missing.xml").starts_with("CouldNotOpenFOM"));
}
