//! TLS, and an embedder's authorizer. The tests of the links also run over TLS.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use crossbeam::channel::{Receiver, Sender, unbounded};
use partita::server::{Authorizer, Denial, ServerOptions};
use partita::*;

use crate::support::*;

fn connect(configuration: Configuration) -> Result<Ambassador> {
    let rti = Ambassador::new(Edition::Ieee2025);
    rti.connect(ignore, CallbackModel::Evoked, configuration).map(|_| rti)
}

#[test]
fn the_server_must_prove_its_name() {
    let [execution, other, plain] = [Link::Tls, Link::Tls, Link::Tcp].map(Execution::new);
    let right = &execution.address;
    let at = |address| Configuration { address, ..right.clone() };
    let trusting = |trust_roots| Configuration { trust_roots, ..right.clone() };
    for (configuration, complaint) in [
        (at(right.address.replace("localhost", "127.0.0.1")), "not valid for name"),
        (at(plain.address.address.replace("tcp", "tls")), "--tls-cert"),
        (trusting(other.address.trust_roots.clone()), "invalid peer certificate"),
        (trusting(None), "PARTITA_TLS_CA"),
        (trusting(Some("/dev/null".into())), "holds no certificate"),
    ] {
        assert_fails(connect(configuration), ErrorKind::ConnectionFailed, complaint);
    }
    connect(right.clone()).unwrap();
}

#[test]
fn a_broken_or_stalled_handshake_holds_up_nobody() {
    let execution = Execution::new(Link::Tls);
    let start = |bytes: &[u8]| {
        let mut stream = TcpStream::connect(execution.server.as_ref().unwrap().addresses()[0]).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    };
    let (stalled, broken) = (start(&[22, 3, 1]), start(&[22, 3, 1, 0, 4, 9, 0, 0, 0]));
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    post(&sender, b"through").unwrap();
    assert_eq!(receiver.letter(), b"through");
    for mut stream in [broken, stalled] {
        stream.read_to_end(&mut Vec::new()).expect("the server hangs up");
    }
}

/// Passes on what federates with a password ask, and waits to be told the verdict.
struct Deputy(Sender<Operation>, Receiver<Option<Result<(), Denial>>>);

impl Authorizer for Deputy {
    fn authorize(&self, credentials: &Credentials, operation: &Operation) -> Result<(), Denial> {
        if credentials.is_none() {
            return Ok(());
        }
        self.0.send(operation.clone()).unwrap();
        self.1.recv().unwrap().expect("a planned failure")
    }
}

#[test]
fn only_the_federate_that_asked_waits_for_the_authorizer() {
    for link in [Link::SharedMemory, Link::Tcp, Link::Tls] {
        let ((asks, questions), (verdicts, answers)) = (unbounded(), unbounded());
        let options = ServerOptions { authorizer: Some(Arc::new(Deputy(asks, answers))), ..<_>::default() };
        let execution = Execution::with(link, options);
        let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
        let federation = execution.name.clone();
        let credentials = Some(Credentials::password("pw"));
        let configuration = Configuration { credentials, ..execution.address.clone() };
        let asker = std::thread::spawn(move || {
            let rti = connect(configuration).unwrap();
            assert_fails(rti.destroy_federation_execution(&federation), ErrorKind::Unauthorized, "never");
            let join = || rti.join_federation_execution("N".to_owned(), "T", &federation, &[]);
            assert_fails(join(), ErrorKind::RtiInternalError, "the authorizer failed");
            join().unwrap();
        });
        let federation = || execution.name.clone();
        let join =
            Operation::Federate { federation: federation(), name: "N".into(), federate_type: "T".into() };
        let never = Err(Denial::Unauthorized("never".into()));
        for (operation, verdict) in [
            (Operation::Rti, Some(Ok(()))),
            (Operation::Federation { federation: federation() }, Some(never)),
            (join.clone(), None),
            (join, Some(Ok(()))),
        ] {
            assert_eq!(questions.recv_timeout(PATIENCE).unwrap(), operation);
            post(&sender, b"meanwhile").unwrap();
            assert_eq!(receiver.letter(), b"meanwhile");
            verdicts.send(verdict).unwrap();
        }
        asker.join().unwrap();
    }
}
