//! Ways in to private parsers, for the targets in `fuzz/`. They are no part of the API.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;

use crate::Credentials;
use crate::link::frame::{self, Frame, Signal};
use crate::link::handshake::{Greeting, Listener};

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
