//! The Federate Protocol's frames, and the protobuf messages in them.

use partita::{Module, Result, Timeline};
use partita_fedpro::frame::{Frame, Header, Kind, MAX_FRAME_BYTES, Number};
use partita_fedpro::schema::{self, Context, Request, Response, Source};
use partita_soak::{Menu, SERVICES};

pub fn run(mut input: &[u8]) {
    read_message(input);
    while let Ok(Some(frame)) = Frame::first(input, MAX_FRAME_BYTES) {
        let Header { number, session, received, .. } = frame.header;
        assert!(received.count(session).is_none_or(|count| count <= session));
        assert!(!number.is_some() || !number.follows(number));
        read_message(frame.payload);
        if let Ok(([_], message)) = frame.numbers() {
            read_message(message);
        }
        input = &input[frame.length()..];
    }
}

fn open(source: Source) -> Result<Module> {
    Ok(match source {
        Source::File { name, content } => Module { designator: name.into(), content: content.into() },
        Source::Url(name) => Module { designator: name.into(), content: Vec::new() },
        Source::Zip(content) => Module { designator: "zipped".into(), content: content.into() },
    })
}

/// Reads it as each kind of message. A call that is read is written as one that reads the same.
fn read_message(message: &[u8]) {
    let time = if message.len().is_multiple_of(2) { Timeline::FLOAT } else { Timeline::INTEGER };
    drop(Response::read(message, &Context::new(time, &open)));
    drop(schema::read_callback(message, &Context::new(time, &open)));
    drop(schema::read_callback_failure(message, &Context::new(time, &open)));
    let Ok(request) = Request::parse(message) else { return };
    if request.service.is_connect() {
        drop(request.connect(&Context::new(time, &open)));
    } else if let Ok(call) = request.call(&Context::new(time, &open)) {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        assert!(schema::write_call(&call, &mut first));
        assert!(schema::write_call(
            &Request::parse(&first).unwrap().call(&Context::new(time, &open)).unwrap(),
            &mut second
        ));
        assert_eq!(first, second);
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let header = Header { number: Number(1), session: 7, received: Number::NONE, kind: Kind::Call };
    let (mut menu, mut seeds) = (Menu::new(1), vec![Header { kind: Kind::Resume, ..header }.with(&[1, 2])]);
    for service in SERVICES {
        let (mut message, mut frame) = (Vec::new(), Vec::new());
        if schema::write_call(&service(&mut menu), &mut message) && message.len() < 200 {
            header.write(&mut frame, |out| out.extend(&message));
            seeds.extend([message, frame]);
        }
    }
    seeds
}
