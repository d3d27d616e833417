//! Measures pipelined 100-byte interactions from one Federate Protocol client, through a server, to another.
//!
//! Usage: `throughput [HOST:PORT [COUNT]]`. Every call's response is read, and every callback decoded and answered.

use std::net::TcpStream;
use std::time::Instant;
use std::{env, process, thread};

use anyhow::{Context as _, Result, bail, ensure};
use partita::{Call, Callback, InteractionClassHandle, Module, ParameterHandle, Reply};
use partita_fedpro::client::Client;
use partita_fedpro::frame::Kind;
use partita_fedpro::schema::{self, Connect, Context, Response};

const VALUE_BYTES: usize = 100;
const BATCH_BYTES: usize = 64 << 10;

type Connection = Client<TcpStream>;

fn main() -> Result<()> {
    let address = env::args().nth(1).unwrap_or("127.0.0.1:15164".into());
    let count: u64 = env::args().nth(2).map_or(Ok(3_000_000), |count| count.parse())?;
    let federation = format!("throughput-{}", process::id());
    let (mut sender, mut receiver) = (connect(&address)?, connect(&address)?);

    let content = include_bytes!("../../examples/web/Chat.xml").into();
    let create = Call::CreateFederationExecution {
        federation: (&federation).into(),
        modules: vec![Module { designator: "Chat.xml".into(), content }].into(),
        mim: None,
        time_implementation: "".into(),
    };
    call(&mut sender, &create)?;
    for client in [&mut sender, &mut receiver] {
        let (federate_type, federation) = ("throughput".into(), (&federation).into());
        call(
            client,
            &Call::JoinFederationExecution { name: None, federate_type, federation, modules: vec![].into() },
        )?;
    }
    let class = call(&mut sender, &Call::GetInteractionClassHandle { name: "Remark".into() })?.try_into()?;
    let parameter =
        call(&mut sender, &Call::GetParameterHandle { class, name: "Text".into() })?.try_into()?;
    call(&mut sender, &Call::PublishInteractionClass { class })?;
    call(&mut receiver, &Call::SubscribeInteractionClass { class, active: false })?;

    let mut responses = sender.on(sender.stream.try_clone()?);
    let start = Instant::now();
    thread::scope(|scope| {
        let sending = scope.spawn(|| send(&mut sender, class, parameter, count));
        let reading = scope.spawn(|| (0..count).try_for_each(|_| response(&mut responses).map(drop)));
        receive(&mut receiver, parameter, count)?;
        [sending, reading].into_iter().try_for_each(|thread| thread.join().expect("no thread panics"))
    })?;
    let seconds = start.elapsed().as_secs_f64();
    println!("{count} interactions in {seconds:.2} s: {:.0} a second", count as f64 / seconds);

    for client in [&mut receiver, &mut sender] {
        call(client, &Call::ResignFederationExecution { action: Default::default() })?;
    }
    call(&mut sender, &Call::DestroyFederationExecution { federation: federation.into() })?;
    for mut client in [receiver, sender] {
        client.post(Kind::Terminate, |_| {});
        client.flush()?;
        client.receive()?;
    }
    Ok(())
}

fn connect(address: &str) -> Result<Connection> {
    let stream = TcpStream::connect(address).with_context(|| format!("cannot reach {address}"))?;
    stream.set_nodelay(true)?;
    let mut client = Client::open(stream)?;
    client.post(Kind::Call, |out| Connect::default().write(out));
    client.flush()?;
    response(&mut client)?;
    Ok(client)
}

fn call(client: &mut Connection, call: &Call) -> Result<Reply> {
    client.post(Kind::Call, |out| assert!(schema::write_call(call, out)));
    client.flush()?;
    response(client)
}

fn response(client: &mut Connection) -> Result<Reply> {
    let frame = client.receive()?;
    ensure!(frame.header.kind == Kind::CallResponse, "the server sent {frame:?}");
    let context = Context::for_client("");
    match Response::read(frame.numbers::<1>()?.1, &context)? {
        Response::Failed(exception) => bail!("{}: {}", exception.name, exception.details),
        Response::Connected(_) => Ok(Reply::None),
        Response::Returned(reply, _) => Ok(reply),
    }
}

/// Each value starts with its serial number.
fn send(
    client: &mut Connection,
    class: InteractionClassHandle,
    parameter: ParameterHandle,
    count: u64,
) -> Result<()> {
    let mut value = [0; VALUE_BYTES];
    for serial in 0..count {
        value[..8].copy_from_slice(&serial.to_be_bytes());
        let values = [(parameter, &value[..])];
        let call =
            Call::SendInteraction { class, values: (&values).into(), tag: Default::default(), time: None };
        client.post(Kind::Call, |out| assert!(schema::write_call(&call, out)));
        if client.outbox.len() >= BATCH_BYTES {
            client.flush()?;
        }
    }
    Ok(client.flush()?)
}

fn receive(client: &mut Connection, parameter: ParameterHandle, count: u64) -> Result<()> {
    for serial in 0..count {
        if !client.has_frame() {
            client.flush()?;
        }
        let (frame, context) = (client.receive()?, Context::for_client(""));
        let callback = schema::read_callback(frame.payload, &context)?;
        let is_expected =
            |value: &[u8]| value.len() == VALUE_BYTES && value.starts_with(&serial.to_be_bytes());
        ensure!(
            matches!(&callback, Callback::ReceiveInteraction { values, .. } if values.get(parameter).is_some_and(is_expected)),
            "interaction {serial} was due, and {callback:?} came"
        );
        drop(callback);
        client.answer(client.received);
    }
    Ok(client.flush()?)
}
