//! Past a stated limit, a call fails, names it and changes nothing.

use partita::server::{Limits, ServerOptions};
use partita::*;

use crate::support::*;

#[test]
fn a_connection_past_the_limit_is_refused_by_name() {
    for link in [Link::SharedMemory, Link::Tcp, Link::Tls] {
        let execution = Execution::with(link, ServerOptions { max_connections: 2, ..<_>::default() });
        let (_first, second) = (execution.join("first"), execution.join("second"));
        let rti = Ambassador::new(Edition::Ieee2025);
        let connect = || rti.connect(ignore, CallbackModel::Evoked, execution.address.clone());
        assert_fails(connect(), ErrorKind::ConnectionFailed, "limit of 2 connections");
        drop(second);
        connect().unwrap();
    }
}

#[test]
fn an_execution_or_a_federate_past_the_limit_is_refused_by_name() {
    let mut options = ServerOptions::default();
    options.executive.limits = Limits { executions: 2, federates: 1 };
    let execution = Execution::with(Link::SharedMemory, options);
    let (first, rti) = (execution.join("first"), Ambassador::new(Edition::Ieee2010));
    rti.connect(ignore, CallbackModel::Evoked, execution.address.clone()).unwrap();
    let join = || rti.join_federation_execution(None, "test", &execution.name, &[]);
    assert_fails(join(), ErrorKind::RtiInternalError, "limit of 1 joined federates");
    drop(first);
    join().unwrap();

    let model = [Module { designator: "model.xml".into(), content: include_bytes!("model.xml").into() }];
    let create = |name| rti.create_federation_execution(name, &model, None, "");
    create("second").unwrap();
    assert_fails(create("third"), ErrorKind::RtiInternalError, "limit of 2 federation executions");
    rti.destroy_federation_execution("second").unwrap();
    create("third").unwrap();
}

#[test]
fn a_message_past_the_limit_is_refused_by_name() {
    let execution = Execution::new(Link::Tcp);
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    // Its pages are never touched.
    let tag = vec![0; (1023 << 20) + 1];
    assert_fails(post(&sender, &tag), ErrorKind::RtiInternalError, "the limit is 1072693248");
    post(&sender, b"next").unwrap();
    assert_eq!(receiver.letter(), b"next");
}
