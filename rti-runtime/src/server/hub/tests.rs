use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;

use super::*;
use crate::link::ring::Ring;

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

#[test]
fn the_server_outlives_a_panic_in_the_executive() {
    let mut hub = hub();
    let (mut before, _) = connect(&mut hub);
    assert_eq!(hub.guard(|_, _| panic::resume_unwind(Box::new(()))), None::<()>);
    assert_eq!(closing_words(&mut before).unwrap(), INTERNAL_ERROR);
    let (mut after, _) = connect(&mut hub);
    hub.turn(Instant::now());
    assert_eq!(closing_words(&mut after), None);
}

#[test]
fn the_doorbell_rings_until_an_urgent_frame_is_through() {
    use partita_core::federation::{Host, Traffic};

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
