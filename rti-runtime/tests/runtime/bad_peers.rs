use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use partita::server::ServerOptions;
use partita::*;

use crate::support::*;

const LINK_VERSION: u16 = 2;
const CONNECT: u16 = 1;
const WELCOME: u16 = 4;
const RESUME: u16 = 16;
const ADMITTED: u16 = 18;

fn greeting(link_version: u16, kind: u16) -> Vec<u8> {
    [b"PARTITA\0", [link_version, protocol::VERSION, kind, 0].map(u16::to_le_bytes).as_flattened()].concat()
}

/// What the peer says before it closes the connection.
fn last_words(mut stream: TcpStream) -> String {
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut words = Vec::new();
    if let Err(error) = stream.read_to_end(&mut words) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&words).into_owned()
}

fn connect(address: &str) -> Result<ConfigurationResult> {
    Ambassador::new(Edition::Ieee2010).connect(ignore, CallbackModel::Evoked, address)
}

#[test]
fn bad_bytes_close_that_one_connection() {
    let execution = Execution::new(Link::Tcp);
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    let admitted = |frame: &[u8]| [&greeting(LINK_VERSION, CONNECT), frame].concat();
    let cases = [
        (b"GET / HTTP/1.1\r\n".to_vec(), "does not speak"),
        (greeting(999, CONNECT), "incompatible version"),
        (greeting(LINK_VERSION, 999), "malformed greeting"),
        (greeting(LINK_VERSION, WELCOME), "unexpected"),
        ([&greeting(LINK_VERSION, RESUME)[..14], &[48, 0], &[0; 48]].concat(), "no such connection"),
        (admitted(&[13, 0, 0, 128, 18, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]), "other than best-effort"),
        (admitted(&[0, 0, 0, 0]), "malformed frame"),
        (admitted(&[3, 0, 0, 0, 0, 255, 255]), "malformed frame"),
        (admitted(&[255, 255, 255, 127]), "over the limit"),
        (admitted(&[1, 0, 0, 128, 200]), "signal is malformed"),
        (admitted(&[9, 0, 0, 128, 1, 9, 0, 0, 0, 0, 0, 0, 0]), "never sent"),
        (admitted(&[9, 0, 0, 128, 3, 9, 0, 0, 0, 0, 0, 0, 0]), "a server's signal"),
    ];
    for (bytes, complaint) in cases {
        let mut stream = TcpStream::connect(execution.server.as_ref().unwrap().addresses()[0]).unwrap();
        stream.write_all(&bytes).unwrap();
        let words = last_words(stream);
        assert!(words.contains(complaint), "{words:?} lacks {complaint:?}");
        post(&sender, &bytes).unwrap();
        assert_eq!(receiver.letter(), bytes);
    }
}

#[test]
fn half_a_greeting_or_frame_holds_up_nobody() {
    let execution = Execution::new(Link::Tcp);
    let _stalled = [
        &greeting(LINK_VERSION, CONNECT)[..5],
        &[&greeting(LINK_VERSION, CONNECT)[..], &[0, 0, 0, 32, 1]].concat(),
    ]
    .map(|bytes| {
        let mut stream = TcpStream::connect(execution.server.as_ref().unwrap().addresses()[0]).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    });
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    post(&sender, b"through").unwrap();
    assert_eq!(receiver.letter(), b"through");
}

/// Listens once, and gives this answer to the first greeting.
fn impostor(answer: Vec<u8>) -> (String, thread::JoinHandle<TcpStream>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let thread = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.read_exact(&mut [0; 16]).unwrap();
        stream.write_all(&answer).unwrap();
        stream
    });
    (address, thread)
}

#[test]
fn what_is_not_this_partita_gives_connection_failed_with_the_address() {
    for (answer, complaint) in [
        (b"220 ready\r\n".to_vec(), "does not speak"),
        (greeting(999, WELCOME), "is an incompatible version"),
    ] {
        for scheme in ["", "tcp://"] {
            let (address, thread) = impostor(answer.clone());
            let outcome = connect(&format!("{scheme}{address}"));
            assert_fails(
                outcome,
                ErrorKind::ConnectionFailed,
                &format!("{address}: the program there {complaint}"),
            );
            thread.join().unwrap();
        }
    }
}

#[test]
fn a_port_where_nothing_listens_gives_connection_failed_with_the_address() {
    // Bound and so not given to anyone else, but not listening.
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&"127.0.0.1:0".parse::<std::net::SocketAddr>().unwrap().into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap().to_string();
    for settings in [address.clone(), format!("tcp://{address}"), format!("crcAddress={address}")] {
        assert_fails(connect(&settings), ErrorKind::ConnectionFailed, &address);
    }
}

#[test]
fn a_malformed_frame_from_the_server_is_a_lost_connection() {
    let mut admission = greeting(LINK_VERSION, ADMITTED);
    admission[14] = 33;
    let (address, thread) = impostor([admission, vec![0; 33], vec![2, 0, 0, 0, 0, 255]].concat());
    let rti = Ambassador::new(Edition::Ieee2010);
    rti.connect(ignore, CallbackModel::Evoked, format!("tcp://{address}")).unwrap();
    assert_fails(rti.list_federation_executions(), ErrorKind::NotConnected, "malformed frame");
    thread.join().unwrap();
}

#[test]
fn another_user_is_admitted_only_on_a_trusted_network() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can act as another user");
    }
    for trusted_network in [false, true] {
        let server = serve(ServerOptions { trusted_network, ..ServerOptions::default() });
        let address = server.addresses()[0];
        let as_another_user = move || {
            rustix::thread::set_thread_uid(rustix::process::Uid::from_raw(54321)).unwrap();
            [address.to_string(), format!("tcp://{address}")].map(|address| connect(&address))
        };
        let [best, tcp] = thread::spawn(as_another_user).join().unwrap();
        if trusted_network {
            assert!(best.unwrap().message.ends_with("shared memory") && tcp.is_ok());
        } else {
            assert_fails(best, ErrorKind::ConnectionFailed, "--trusted-network");
            assert_fails(tcp, ErrorKind::ConnectionFailed, "--trusted-network");
        }
    }
}
