//! The production pipe, bell and lanes under loom, which tries their interleavings and memory orders.

#[path = "../../src/link/lane.rs"]
#[allow(dead_code, reason = "the runtime uses the rest")]
mod lane;
mod memory;
#[path = "../../src/link/pipe.rs"]
#[allow(dead_code, reason = "the runtime uses the rest")]
mod pipe;

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};

use lane::{Found, Inlets, Porch};
use loom::thread;
use memory::{AtomicU32, Bytes, CAPACITY};
use pipe::{Bell, DATA, Pipe, Reader, SPACE, Writer};

fn model(test: impl Fn() + Copy + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    (builder.preemption_bound, builder.max_branches) = (Some(2), 10_000);
    // Pipes are aligned to pages, which is too much for the stack of its first thread.
    builder.check(move || thread::Builder::new().stack_size(1 << 15).spawn(test).unwrap().join().unwrap());
}

fn pipe() -> Pipe {
    Pipe { written: <_>::default(), read: <_>::default(), bytes: Bytes::new() }
}

fn bell() -> Bell {
    Bell(<_>::default())
}

fn sleep_unless(bell: &Bell, wants: u32, has_news: impl FnOnce() -> bool) {
    bell.doze(wants);
    if !has_news() {
        bell.sleep(wants, None);
    }
    bell.rise();
}

fn tell(bell: &Bell, news: u32) {
    if bell.awaits(news) {
        bell.ring();
    }
}

#[test]
fn more_than_a_pipe_holds_arrives_whole_while_both_ends_sleep() {
    model(|| {
        let source: Vec<u8> = (0..CAPACITY as u8 + 5).collect();
        let shared = Arc::new((pipe(), bell(), bell()));
        let (theirs, sent) = (shared.clone(), source.clone());
        let sender = thread::spawn(move || {
            let ((pipe, own, other), mut writer, mut rest) = (&*theirs, Writer::default(), &sent[..]);
            while !rest.is_empty() {
                writer.room(pipe, rest.len()).unwrap();
                rest = &rest[writer.write(pipe, rest)..];
                if writer.publish(pipe) {
                    tell(other, DATA);
                } else {
                    sleep_unless(own, SPACE, || pipe.read.load(Acquire) != writer.seen());
                }
            }
        });
        let ((pipe, other, own), mut reader, mut received) = (&*shared, Reader::default(), Vec::new());
        while received.len() < source.len() {
            match reader.available(pipe, 1).unwrap() {
                0 => sleep_unless(own, DATA, || pipe.written.load(Acquire) != reader.position()),
                count => pipe.bytes.append_to(reader.advance(count), count, &mut received),
            }
            if reader.release(pipe) {
                tell(other, SPACE);
            }
        }
        sender.join().unwrap();
        assert_eq!(received, source);
    });
}

struct Receiver {
    porch: Porch,
    lanes: [Pipe; 2],
    open: AtomicU32,
}

impl Receiver {
    fn new() -> Arc<Receiver> {
        let (tickets, queued, lane) = Default::default();
        let porch = Porch { bell: bell(), tickets, queued, lane };
        Arc::new(Receiver { porch, lanes: [pipe(), pipe()], open: AtomicU32::new(2) })
    }

    fn send(&self, lane: usize, byte: u8) {
        let (pipe, mut writer) = (&self.lanes[lane], Writer::succeed(&self.lanes[lane]).unwrap());
        writer.write(pipe, &self.porch.take_place().unwrap().head(1));
        writer.write(pipe, &[byte]);
        writer.publish(pipe);
        tell(&self.porch.bell, DATA);
    }

    fn take(&self, inlets: &mut Inlets, position: u64, into: &mut Vec<u8>) -> bool {
        let found = inlets.next(&self.lanes, &self.open, position);
        let take = |found| match found {
            Found::Record(index) => inlets.take(&self.lanes, index, into),
            Found::Corruption(_) => panic!("a sound lane was taken for corrupt"),
        };
        found.map(take).is_some()
    }
}

#[test]
fn a_record_never_overtakes_its_cause_on_another_lane() {
    for lanes in [[0, 1], [1, 0]] {
        model(move || {
            let receiver = Receiver::new();
            let theirs = receiver.clone();
            let senders = thread::spawn(move || {
                theirs.send(lanes[0], 1);
                theirs.send(lanes[1], 2);
            });
            let (mut inlets, mut received) = (Inlets::default(), Vec::new());
            while received.len() < 2 {
                if !receiver.take(&mut inlets, 0, &mut received) {
                    let has_news =
                        || Some(lane::total_written(&receiver.lanes, &receiver.open)) != inlets.total_read();
                    sleep_unless(&receiver.porch.bell, DATA, has_news);
                }
            }
            senders.join().unwrap();
            assert_eq!(received, [1, 2]);
        });
    }
}

#[test]
fn a_record_keeps_its_place_between_the_servers_frames() {
    model(|| {
        let shared = Arc::new((Receiver::new(), pipe()));
        let theirs = shared.clone();
        let others = thread::spawn(move || {
            let ((receiver, pipe), mut server) = (&*theirs, Writer::default());
            // The sender may go ahead as soon as the frame is queued.
            server.write(pipe, &[1]);
            receiver.porch.queued.store(1, Release);
            receiver.send(0, 2);
            server.publish(pipe);
            server.write(pipe, &[3]);
            server.publish(pipe);
            tell(&receiver.porch.bell, DATA);
        });
        let (receiver, pipe) = &*shared;
        let (mut inlets, mut reader, mut received) = (Inlets::default(), Reader::default(), Vec::new());
        while received.len() < 3 {
            let has_frame = reader.available(pipe, 1).unwrap() > 0;
            if receiver.take(&mut inlets, reader.position(), &mut received) {
                continue;
            }
            if has_frame {
                pipe.bytes.append_to(reader.advance(1), 1, &mut received);
            } else {
                sleep_unless(&receiver.porch.bell, DATA, || pipe.written.load(Acquire) != reader.position());
            }
        }
        others.join().unwrap();
        assert_eq!(received, [1, 2, 3]);
    });
}

#[test]
fn a_sender_that_stops_in_mid_record_blocks_nobody_and_can_be_succeeded() {
    model(|| {
        let receiver = Receiver::new();
        Writer::default().write(&receiver.lanes[0], &receiver.porch.take_place().unwrap().head(9));
        receiver.send(1, 1);
        let (mut inlets, mut received) = (Inlets::default(), Vec::new());
        assert!(receiver.take(&mut inlets, 0, &mut received));
        receiver.send(0, 2);
        while receiver.take(&mut inlets, 0, &mut received) {}
        assert_eq!(received, [1, 2]);
    });
}
