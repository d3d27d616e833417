//! Ways in to private parsers, for the targets in `fuzz/`. They are no part of the API.

use std::fs::File;
use std::io::{Read, Write};
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::atomic::Ordering::Relaxed;

use crate::Credentials;
use crate::link::frame::{self, Frame, Signal};
use crate::link::handshake::{Greeting, Listener};
use crate::link::lane::{Found, Inlets};
use crate::link::pipe::{Pipe, Writer};
use crate::link::ring::{CAPACITY, Ring, Segment};

/// The address that a settings string names, as it prints.
pub fn read_address(settings: &str) -> Option<String> {
    Some(crate::connect::address::parse(settings).ok()??.to_string())
}

/// Reads the bytes as greetings, and as frames.
pub fn read_link(mut bytes: &[u8]) {
    let (mut near, far) = UnixStream::pair().unwrap();
    near.write_all(&bytes[..bytes.len().min(1 << 16)]).unwrap();
    let mut listener = Listener::default();
    while let Ok(Some(_)) = listener.hear(&far) {}

    while let Ok(Some((frame, length))) = frame::first(bytes) {
        if let Frame::Signal(signal) = &frame {
            let mut again = Vec::new();
            signal.encode(&mut again);
            assert_eq!(frame::first(&again).unwrap().unwrap().0, frame);
            if let Signal::Datagram(_, frames) = signal {
                crate::link::datagrams::messages(frames).for_each(drop);
            }
        }
        bytes = &bytes[length..];
    }
}

pub fn link_samples() -> Vec<Vec<u8>> {
    let (near, mut far) = UnixStream::pair().unwrap();
    for greeting in [Greeting::Locate, Greeting::Connect(Credentials::password("word"))] {
        greeting.send(&near, None).unwrap();
    }
    drop(near);
    let (mut greetings, mut frames) = (Vec::new(), vec![2, 0, 0, 0, 1, 2]);
    far.read_to_end(&mut greetings).unwrap();
    Signal::Consumed(7).encode(&mut frames);
    Signal::Closing("why").encode(&mut frames);
    vec![greetings, frames]
}

/// Works both ends of a ring and of two lanes, while their positions are overwritten. Each step is a kind, a
/// number of 8 bytes, and 16 bytes to write.
pub fn use_memory(input: &[u8]) {
    let (mut server, memory) = Ring::create().unwrap();
    let (mut federate, file) = (Ring::open(&memory).unwrap(), File::from(memory.try_clone().unwrap()));
    let (segment, mut inlets, mut writers) = (server.segment.clone(), Inlets::default(), [None, None]);
    let Segment { lanes, open_lanes, .. } = &**segment;
    open_lanes.store(2, Relaxed);
    for step in input.as_chunks::<MEMORY_STEP_BYTES>().0 {
        let (kind, choice, bytes) = (step[0] % 8, usize::from(step[0] / 8), &step[9..]);
        let (number, which) = (u64::from_le_bytes(step[1..].as_chunks().0[0]), choice % 2);
        let (ring, mut read) = (if which == 0 { &mut server } else { &mut federate }, Vec::new());
        match kind {
            0 => {
                let pipe = [0, offset_of!(Segment, lanes)][choice / 2 % 2] + which * size_of::<Pipe>();
                let word = [offset_of!(Pipe, written), offset_of!(Pipe, read)][choice / 4 % 2];
                file.write_all_at(&number.to_ne_bytes(), (pipe + word) as u64).unwrap();
            }
            1 => open_lanes.store(number as u32, Relaxed),
            2 => _ = (ring.write(bytes), ring.publish()),
            3 => _ = (ring.write(&vec![0; number as usize % (CAPACITY + 2)]), ring.publish()),
            4 => {
                let count = ring.read(&mut read, number as usize).unwrap_or(0);
                assert!(count == read.len() && count <= CAPACITY.min(number as usize));
                _ = (frame::first(&read), ring.release());
            }
            5 => writers[which] = Writer::succeed(&lanes[which]).ok(),
            6 => {
                if let Some(writer) = &mut writers[which]
                    && writer.room(&lanes[which], bytes.len()).is_ok_and(|room| room <= CAPACITY)
                {
                    writer.write(&lanes[which], bytes);
                    writer.publish(&lanes[which]);
                }
            }
            _ => {
                if let Some(Found::Record(index)) = inlets.next(lanes, open_lanes, number) {
                    assert!(inlets.take(lanes, index, &mut read) <= number && read.len() <= CAPACITY);
                }
                inlets.release(lanes);
            }
        }
    }
}

const MEMORY_STEP_BYTES: usize = 25;

pub fn memory_samples() -> Vec<Vec<u8>> {
    let step = |(kind, number): (u8, u64)| [&[kind][..], &number.to_le_bytes(), &[0; 16]].concat();
    let ring = [(10, 0), (4, 100), (11, 900_000), (4, u64::MAX), (11, 900_000), (4, u64::MAX)];
    let lane =
        [(5, 0), (6, 0), (7, 1), (16, u64::MAX - 9), (7, 1), (48, u64::MAX - 9), (5, 0), (6, 0), (7, 1)];
    vec![ring.map(step).concat(), lane.map(step).concat()]
}
