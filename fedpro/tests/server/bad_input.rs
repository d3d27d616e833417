//! Clients that break the rules. Each harms only itself.

use std::io::{Read, Write};
use std::time::Duration;

use crate::support::*;

#[test]
fn a_wrong_frame_ends_that_session_and_says_why() {
    type Fault = fn(&mut Client<std::net::TcpStream>);
    fn heartbeat(client: &mut Client<std::net::TcpStream>) {
        client.post(Kind::Heartbeat, |_| {});
    }
    let faults: [(&str, Fault); 10] = [
        ("a frame of 23 bytes", |client| client.outbox.extend([0, 0, 0, 23])),
        ("a frame of 1073741825 bytes", |client| client.outbox.extend([64, 0, 0, 1])),
        ("unknown type 7", |client| {
            heartbeat(client);
            client.outbox[23] = 7;
        }),
        ("Callback frame, which is out of place", |client| _ = client.post(Kind::Callback, |_| {})),
        ("NewSession frame, which is out of place", |client| _ = client.post(Kind::NewSession, |_| {})),
        ("another session's id", |client| {
            client.session ^= 1;
            heartbeat(client);
        }),
        ("invalid sequence number 0x80000000", |client| {
            client.next = Number::NONE;
            heartbeat(client);
        }),
        ("a call with the sequence number 2", |client| {
            client.next = Number(2);
            client.post(Kind::Call, schema::write_disconnect);
        }),
        ("sequence number 1000, which was never sent", |client| {
            client.received = Number(1000);
            heartbeat(client);
        }),
        ("cannot be decoded", |client| {
            _ = client.post(Kind::CallbackResponse, |out| out.extend([0, 0, 0, 1, 0x12]))
        }),
    ];
    let site = Site::new();
    let mut bystander = site.joined("bystander");
    for (reason, fault) in faults {
        let mut federate = site.joined("a");
        fault(&mut federate.client);
        let Callback::ConnectionLost { description } = federate.callback() else { panic!("{reason}") };
        assert!(description.contains(reason), "{description}");
        federate.is_closed();
    }
    bystander.hears_nothing();
}

#[test]
fn a_call_that_cannot_be_decoded_fails_and_ends_the_session() {
    let site = Site::new();
    for message in [&[][..], &[0xff; 20], &[0x62, 9, 1], &[0x62, 2, 0x08, 1]] {
        let mut federate = site.connected();
        federate.client.post(Kind::Call, |out| out.extend(message));
        assert!(
            federate
                .response()
                .unwrap_err()
                .starts_with("RTIinternalError: a message that cannot be decoded")
        );
        assert_eq!(federate.callback().name(), "ConnectionLost");
        federate.is_closed();
    }
}

#[test]
fn a_bad_argument_fails_only_its_call() {
    let site = Site::new();
    let mut federate = site.joined("a");
    let calls: [(&[u8], &str); 7] = [
        (&[0xc2, 0x0c, 0], "RTIinternalError: the Federate Protocol has no service 200"),
        (&[0x62, 3, 0x0a, 1, 0xff], "RTIinternalError: a string is not UTF-8"),
        (&[0x9a, 1, 2, 0x08, 6], "InvalidResignAction: 6 is no ResignAction"),
        (&[0xb2, 2, 5, 0x0a, 3, 0x0a, 1, 1], "InteractionClassNotDefined"),
        (&[0xea, 5, 5, 0x0a, 3, 0x0a, 1, 1], "InvalidLogicalTime"),
        (&[0xea, 5, 0], "InvalidLogicalTime"),
        (&[0x32, 8, 0x0a, 1, b'G', 0x12, 3, 0x12, 1, b'P'], "ErrorReadingFOM: cannot unpack"),
    ];
    for (message, exception) in calls {
        federate.client.post(Kind::Call, |out| out.extend(message));
        let failure = federate.response().unwrap_err();
        assert!(failure.starts_with(exception), "{failure}");
    }
    federate.hears_nothing();
}

#[test]
fn a_long_frame_is_refused_before_connecting_and_taken_afterwards() {
    let site = Site::new();
    let mut stranger = Federate { client: Client::open(site.socket()).unwrap(), remark: Default::default() };
    stranger.client.outbox.extend((2u32 << 20).to_be_bytes());
    stranger.is_closed();

    let (mut sender, mut receiver) = (site.joined("a"), site.joined("b"));
    sender.say(&vec![7; 20 << 20]);
    sender.response().unwrap();
    assert!(receiver.hear() == vec![7; 20 << 20]);
}

#[test]
fn a_session_is_refused_with_a_status() {
    let site = Site::with(Options { max_sessions: 2, ..Options::default() });
    let status = |version: u32| {
        let mut federate = Federate { client: Client::new(site.socket()), remark: Default::default() };
        federate.client.post(Kind::NewSession, |out| out.extend(version.to_be_bytes()));
        let (header, payload) = federate.expect(Kind::NewSessionStatus);
        federate.is_closed();
        (header.session, payload)
    };
    assert_eq!(status(2), (0, status::UNSUPPORTED_VERSION.to_be_bytes().into()));
    let _sessions = [site.connected(), site.connected()];
    assert_eq!(status(1), (0, status::OUT_OF_RESOURCES.to_be_bytes().into()));
}

#[test]
fn a_client_that_stalls_or_babbles_in_the_handshake_is_shown_out() {
    let site = Site::with(Options { handshake_timeout: Duration::from_millis(100), ..Options::default() });
    let call = Header { number: Number(0), session: 0, received: Number::NONE, kind: Kind::Call }.with(&[]);
    for opening in [&b""[..], &[0, 0, 0, 28, 0], b"GET / HTTP/1.1\r\n", b"SSH-2.0\r\n", &[0x16, 3, 1], &call]
    {
        let mut socket = site.socket();
        socket.write_all(opening).unwrap();
        assert_eq!(socket.read(&mut [0]).unwrap(), 0, "{opening:?}");
    }
}
