use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use partita_core::federate::{Delivery, Federate};
use partita_core::federation::{ConnectionId, Host, SaveStore, Traffic};

use super::*;
use crate::link::ring::Ring;
use crate::{Call, Edition, List, ResignAction, Text};

fn hub() -> Hub {
    Hub::new(mio::Poll::new().unwrap().registry().try_clone().unwrap(), ExecutiveOptions::default(), 1 << 20)
}

/// The federate's end of a new connection, and its shared memory.
fn connect(hub: &mut Hub) -> (Channel, File) {
    let ((near, far), (ring, memory)) = (UnixStream::pair().unwrap(), Ring::create().unwrap());
    hub.connect(Channel::new(far.into(), Some(ring)), "host".to_owned(), None).unwrap();
    (Channel::new(near.into(), Some(Ring::open(&memory).unwrap())), memory.try_clone().unwrap().into())
}

fn closing_words(federate: &mut Channel) -> Option<String> {
    let mut inbox = Inbox::default();
    federate.read(&mut inbox).unwrap();
    match frame::first(inbox.unread()).unwrap()? {
        (Frame::Signal(Signal::Closing(reason)), _) => Some(reason.to_owned()),
        _ => None,
    }
}

#[test]
fn a_corrupt_ring_closes_that_one_connection() {
    let mut hub = hub();
    let ((mut bad, memory), (mut good, _)) = (connect(&mut hub), connect(&mut hub));
    memory.write_at(&[0xff; 8], 0).unwrap();
    hub.turn(Instant::now());
    assert!(closing_words(&mut bad).unwrap().contains("corrupt"));
    assert_eq!(closing_words(&mut good), None);
    assert_eq!(hub.clients.iter().count(), 1);
    assert!(!hub.has_news());
}

/// Panics when the executive has something to send.
struct Broken;

impl Host for Broken {
    fn send(&mut self, _: ConnectionId, _: &[u8], _: Traffic) {
        panic::resume_unwind(Box::new(()));
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

struct Member {
    index: usize,
    channel: Channel,
    federate: Federate,
}

impl Member {
    fn join(hub: &mut Hub, federation: &str) -> Member {
        let (index, federate) = (hub.clients.vacancy(), Federate::new(Edition::Ieee2010));
        let (mut member, federation) =
            (Member { index, channel: connect(hub).0, federate }, Text::from(federation));
        let (modules, nothing) = (List::default(), Text::default());
        let create = Call::CreateFederationExecution {
            federation: federation.clone(),
            modules: modules.clone(),
            mim: None,
            time_implementation: nothing.clone(),
        };
        for call in [
            create,
            Call::JoinFederationExecution { name: None, federate_type: nothing, federation, modules },
        ] {
            member.send(hub, &call);
            member.hear(hub);
        }
        assert!(member.federate.is_joined());
        member
    }

    /// The executive takes the call, and does not settle yet.
    fn send(&mut self, hub: &mut Hub, call: &Call) {
        self.federate.call(call).unwrap();
        hub.handle(self.index, &mem::take(self.federate.outbound()), &mut Requests::ServeAll).unwrap();
    }

    /// The names of its callbacks, and why the server closes.
    fn hear(&mut self, hub: &mut Hub) -> Vec<String> {
        hub.turn(Instant::now());
        let (mut inbox, mut heard, mut delivery) = (Inbox::default(), Vec::new(), Delivery::default());
        while self.channel.read(&mut inbox).unwrap().bytes > 0 {}
        while let Some((frame, length)) = frame::first(inbox.unread()).unwrap() {
            match frame {
                Frame::Message(message) => self.federate.receive(message.into()).unwrap(),
                Frame::Signal(Signal::Closing(reason)) => heard.push(reason.to_owned()),
                Frame::Signal(_) => {}
            }
            inbox.consume(length);
        }
        while self.federate.next_callback(&mut delivery) {
            heard.push(delivery.callback().name().to_owned());
        }
        heard
    }
}

#[test]
fn a_panic_while_settling_ends_only_that_federation() {
    let mut hub = hub();
    let [mut spared, mut first, mut second] =
        ["sound", "faulty", "faulty"].map(|it| Member::join(&mut hub, it));
    for member in [&mut spared, &mut first] {
        member.send(&mut hub, &Call::TimeAdvanceRequest { time: 1.0.into() });
    }
    assert_eq!(hub.guard(|executive, _| executive.settle(&mut Broken)), None);
    for member in [&mut first, &mut second] {
        assert!(member.hear(&mut hub)[0].ends_with("ended the federation execution \"faulty\""));
    }
    assert_eq!(spared.hear(&mut hub), ["TimeAdvanceGrant"]);
    Member::join(&mut hub, "faulty");
}

#[test]
fn a_panic_in_a_call_ends_only_that_federation() {
    struct Faulty;
    impl SaveStore for Faulty {
        fn write(&self, _: &str, _: &str, _: &[u8]) -> Result<(), String> {
            Ok(())
        }

        fn read(&self, _: &str, _: &str) -> Result<Vec<u8>, String> {
            panic::resume_unwind(Box::new(()))
        }
    }
    let mut hub = hub();
    hub.executive = Executive::new(ExecutiveOptions { store: Some(Arc::new(Faulty)), ..Default::default() });
    let [mut spared, mut caller, mut other, mut gone] =
        ["sound", "faulty", "faulty", "faulty"].map(|it| Member::join(&mut hub, it));
    gone.send(&mut hub, &Call::ResignFederationExecution { action: ResignAction::NoAction });
    caller.federate.call(&Call::RequestFederationRestore { label: "any".into() }).unwrap();
    assert!(hub.handle(caller.index, caller.federate.outbound(), &mut Requests::ServeAll).is_err());
    for member in [&mut caller, &mut other] {
        assert!(member.hear(&mut hub)[0].starts_with(INTERNAL_ERROR));
    }
    for member in [&mut spared, &mut gone] {
        member.send(&mut hub, &Call::ListFederationExecutions {});
        assert_eq!(member.hear(&mut hub), ["ReportFederationExecutions"]);
    }
}

#[test]
fn the_doorbell_rings_until_an_urgent_frame_is_through() {
    let mut hub = hub();
    let (mut federate, _) = connect(&mut hub);
    let has_rung = |federate: &Channel| {
        rustix::net::recv(&federate.socket, &mut [0; 64], rustix::net::RecvFlags::DONTWAIT).is_ok()
    };
    hub.clients.send(id(0), &vec![0; 3 * ring::CAPACITY], Traffic::Reliable);
    hub.turn(Instant::now());
    assert!(!has_rung(&federate));
    hub.clients.send(id(0), b"urgent", Traffic::Urgent);
    hub.turn(Instant::now());
    let mut inbox = Inbox::default();
    while has_rung(&federate) {
        while federate.read(&mut inbox).unwrap().bytes > 0 {}
        hub.turn(Instant::now());
    }
    assert!(inbox.unread().ends_with(b"urgent"));
}
