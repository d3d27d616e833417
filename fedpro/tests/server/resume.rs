//! Connections that break.

use std::io::Write;
use std::time::Duration;

use crate::support::*;

#[test]
fn unread_responses_and_callbacks_come_again_with_their_numbers() {
    let site = Site::new();
    let (mut other, mut federate) = (site.joined("a"), site.joined("b"));
    let before = federate.client.received;
    let call = federate.say(b"once");
    let response = federate.expect(Kind::CallResponse);
    federate.client.post(Kind::Heartbeat, |_| {});
    federate.expect(Kind::HeartbeatResponse);
    assert_eq!(other.hear(), b"once");
    other.say(b"first");
    other.response().unwrap();
    let callback = federate.expect(Kind::Callback);

    // The heartbeat acknowledged the response, so only the callback can be asked for again.
    federate.client.received = response.0.number;
    let (mut resumed, status, last) = federate.resume(site.socket(), Number(1));
    assert_eq!((status, last), (status::OK, call));
    federate.is_closed();
    assert_eq!(resumed.expect(Kind::Callback), callback);
    resumed.hears_nothing();
    other.hears_nothing();

    resumed.client.received = before;
    assert_eq!(resumed.resume(site.socket(), Number(1)).1, status::HISTORY_TOO_SHORT);
}

#[test]
fn wherever_the_stream_is_cut_each_call_is_made_once() {
    let site = Site::new();
    let (mut listener, mut federate) = (site.joined("a"), site.joined("b"));
    for cut in (0..120).step_by(7) {
        let mut frames = Vec::new();
        for serial in 0..3 {
            let number = federate.say(&[cut as u8, serial]);
            frames.push((number, std::mem::take(&mut federate.client.outbox)));
        }
        let bytes = Vec::from_iter(frames.iter().flat_map(|(_, frame)| frame).copied());
        federate.client.stream.write_all(&bytes[..cut]).unwrap();

        let (resumed, status, last) = federate.resume(site.socket(), frames[0].0);
        assert_eq!(status, status::OK);
        federate = resumed;
        // Some clients repeat more than they must.
        let missing = frames.iter().filter(|(number, _)| cut % 2 == 1 || number.follows(last));
        federate.client.outbox.extend(missing.flat_map(|(_, frame)| frame));
        for (serial, (number, _)) in (0..).zip(frames) {
            assert_eq!(federate.expect(Kind::CallResponse).1[..4], number.0.to_be_bytes());
            assert_eq!(listener.hear(), [cut as u8, serial]);
        }
    }
    listener.hears_nothing();
}

#[test]
fn what_is_sent_to_an_absent_client_waits_for_it() {
    let site = Site::new();
    let (mut sender, absent) = (site.joined("a"), site.joined("b"));
    absent.client.stream.shutdown(std::net::Shutdown::Both).unwrap();
    for serial in 0..100 {
        sender.say(&[serial; 10_000]);
        sender.response().unwrap();
    }
    let (mut back, ..) = absent.resume(site.socket(), Number(1));
    (0..100).for_each(|serial| assert_eq!(back.hear(), [serial; 10_000]));
    back.hears_nothing();
}

#[test]
fn a_client_that_has_lost_its_own_frames_cannot_resume() {
    let site = Site::new();
    let (federate, mut other) = (site.joined("a"), site.joined("b"));
    other.watch_others();
    let oldest_held = Number(federate.client.next.0 + 1);
    assert_eq!(federate.resume(site.socket(), oldest_held).1, status::HISTORY_TOO_SHORT);
    other.is_left_alone();
}

#[test]
fn the_number_of_a_resume_request_is_no_lost_frame() {
    let site = Site::new();
    let mut client = site.joined("a").client;
    let mut oldest_held = Number::NONE;
    for _ in 0..3 {
        let mut next = client.on(site.socket());
        let marks = [next.received, oldest_held].map(|number| number.0.to_be_bytes()).concat();
        next.post(Kind::Resume, |out| out.extend(marks));
        next.flush().unwrap();
        assert_eq!(next.receive().unwrap().numbers::<2>().unwrap().0[0], status::OK);
        (oldest_held, client) = (next.next, next);
    }
}

#[test]
fn a_client_that_does_not_resume_in_time_is_resigned() {
    let site = Site::with(Options { resume_window: Duration::ZERO, ..Options::default() });
    let (federate, mut other) = (site.joined("a"), site.joined("b"));
    other.watch_others();
    federate.client.stream.shutdown(std::net::Shutdown::Both).unwrap();
    other.is_left_alone();
    assert_eq!(federate.resume(site.socket(), Number(1)).1, status::INVALID_SESSION);
}

#[test]
fn a_silent_client_loses_its_connection_but_not_its_session() {
    let site = Site::with(Options { silence_timeout: Some(Duration::from_millis(50)), ..Options::default() });
    let mut federate = Federate { client: Client::open(site.socket()).unwrap(), remark: Default::default() };
    federate.is_closed();
    assert_eq!(federate.resume(site.socket(), Number::NONE).1, status::OK);
}

#[test]
fn a_wrong_id_leaves_the_session_alone() {
    let site = Site::new();
    let mut federate = site.joined("a");
    federate.client.session ^= 1;
    let (mut refused, status, _) = federate.resume(site.socket(), Number(1));
    assert_eq!(status, status::INVALID_SESSION);
    refused.is_closed();
    federate.client.session ^= 1;
    federate.hears_nothing();
}
