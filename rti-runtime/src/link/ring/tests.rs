use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustix::fs::MemfdFlags;

use super::*;
use crate::link::pipe::RELEASE_STEP;

fn pair() -> (Ring, Ring) {
    let (server, memory) = Ring::create().unwrap();
    (Ring::open(&memory).unwrap(), server)
}

/// Bytes whose period shares no factor with the capacity, so that a misplaced piece shows.
fn pattern(length: usize) -> Vec<u8> {
    let mut bytes = (0..251).collect::<Vec<u8>>().repeat(length / 251 + 1);
    bytes.truncate(length);
    bytes
}

fn size() -> impl Strategy<Value = usize> {
    prop_oneof![0..100usize, 0..CAPACITY / 3, CAPACITY - 2..CAPACITY + 2]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1516), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn bytes_arrive_once_and_in_order(steps in prop::collection::vec((size(), size()), 1..12)) {
        let (mut writer, mut reader) = pair();
        let source = pattern(12 * (CAPACITY + 2));
        let (mut sent, mut received) = (0, Vec::new());
        for (write, read) in steps {
            let count = writer.write(&source[sent..sent + write]).unwrap();
            sent += count;
            let waiting = sent - received.len();
            prop_assert!(waiting <= CAPACITY);
            prop_assert!(count == write || waiting > CAPACITY - RELEASE_STEP as usize);
            prop_assert!(!writer.publish());
            prop_assert_eq!(reader.read(&mut received, read).unwrap(), read.min(waiting));
            prop_assert!(!reader.release());
        }
        reader.read(&mut received, CAPACITY).unwrap();
        prop_assert!(received == source[..sent]);
    }

    #[test]
    fn any_position_from_the_peer_is_refused_or_in_bounds(
        position in prop_oneof![any::<u64>(), 0..2 * CAPACITY as u64],
    ) {
        let (federate, mut server) = pair();
        federate.segment.pipe(Side::Federate).written.store(position, SeqCst);
        federate.segment.pipe(Side::Server).read.store(position, SeqCst);
        let read = server.read(&mut Vec::new(), usize::MAX).ok();
        prop_assert_eq!(read, (position <= CAPACITY as u64).then_some(position as usize));
        prop_assert_eq!(server.room(CAPACITY + 1).is_ok(), position == 0);
    }
}

#[test]
fn a_position_that_goes_back_is_corrupt() {
    let (mut federate, mut server) = pair();
    federate.write(b"four").unwrap();
    assert!(!federate.publish());
    assert_eq!(server.read(&mut Vec::new(), 10).unwrap(), 4);
    federate.segment.pipe(Side::Federate).written.store(2, SeqCst);
    assert!(server.read(&mut Vec::new(), 10).is_err());
}

#[test]
fn nothing_shows_before_it_is_published() {
    let (mut federate, mut server) = pair();
    federate.write(b"four").unwrap();
    assert_eq!(server.read(&mut Vec::new(), 10).unwrap(), 0);
}

#[test]
fn memory_that_could_shrink_is_refused() {
    let memory = rustix::fs::memfd_create("test", MemfdFlags::ALLOW_SEALING).unwrap();
    rustix::fs::ftruncate(&memory, size_of::<Segment>() as u64).unwrap();
    assert!(Ring::open(&memory).is_err());
    assert!(rustix::fs::ftruncate(Ring::create().unwrap().1, 0).is_err());
}

#[test]
fn a_waker_that_dies_before_it_rings_leaves_the_federate_to_be_woken_by_the_next() {
    let (federate, mut server) = pair();
    let (watch, mark) = (federate.watch(), federate.mark(false));
    let mut must_wake = || server.write(b"news").is_ok() && server.publish();
    watch.doze(mark);
    thread::scope(|scope| {
        scope.spawn(|| watch.sleep(mark, None));
        let before = [must_wake(), must_wake()];
        watch.rouse();
        assert_eq!((before, must_wake()), ([true, true], false));
    });
}

/// Both ends sleep with no timeout whenever they cannot go on, so one lost wake would hang.
#[test]
fn no_wake_is_lost() {
    fn wait(ring: &Ring, wants_space: bool) {
        let (watch, mark) = (ring.watch(), ring.mark(wants_space));
        watch.doze(mark);
        if !watch.has_news(mark) {
            watch.sleep(mark, None);
        }
        watch.rise();
    }
    let (mut writer, mut reader) = pair();
    let source = pattern(20 * CAPACITY);
    let mut received = Vec::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut rest = &source[..];
            for length in [1, 7, 300, 2 * CAPACITY].into_iter().flat_map(|length| [length; 500]).cycle() {
                if rest.is_empty() {
                    break;
                }
                let count = writer.write(&rest[..length.min(rest.len())]).unwrap();
                rest = &rest[count..];
                if writer.publish() {
                    writer.wake_peer();
                }
                if count == 0 {
                    wait(&writer, true);
                }
            }
        });
        while received.len() < source.len() {
            if reader.read(&mut received, 5000).unwrap() == 0 {
                wait(&reader, false);
            } else if reader.release() {
                reader.wake_peer();
            }
        }
    });
    assert!(received == source);
}
