//! A server with a gateway, and a client that waits for each answer.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use partita::server::{RunningServer, Server, ServerOptions};
pub use partita::{Call, Callback, InteractionClassHandle, IntoOwned, Module, Reply};
pub use partita_fedpro::client::Client;
pub use partita_fedpro::frame::{Header, Kind, Number, status};
pub use partita_fedpro::schema::{self, Connect, Context, Response};
pub use partita_fedpro::{Gateway, Options};

pub const MODEL: &str = include_str!("../../../examples/web/Chat.xml");
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Site {
    pub gateway: Option<Gateway>,
    pub address: SocketAddr,
    _server: RunningServer,
}

impl Site {
    pub fn new() -> Self {
        Self::with(Options::default())
    }

    pub fn with(options: Options) -> Self {
        let server = Server::bind(ServerOptions::default()).unwrap().spawn().unwrap();
        let gateway = Gateway::open(&["127.0.0.1:0".parse().unwrap()], options, server.handle()).unwrap();
        Self { address: gateway.addresses()[0], gateway: Some(gateway), _server: server }
    }

    pub fn socket(&self) -> TcpStream {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    pub fn connected(&self) -> Federate {
        Federate::connect(self.socket())
    }

    pub fn joined(&self, name: &str) -> Federate {
        self.connected().join(name)
    }
}

pub struct Federate<S = TcpStream> {
    pub client: Client<S>,
    pub remark: InteractionClassHandle,
}

pub fn create(module: Module) -> Call<'static> {
    let (federation, time_implementation) = ("F".into(), "".into());
    Call::CreateFederationExecution {
        federation,
        modules: vec![module].into(),
        mim: None,
        time_implementation,
    }
}

pub fn module(designator: &str, content: &str) -> Module {
    Module { designator: designator.into(), content: content.into() }
}

impl<S: Read + Write> Federate<S> {
    pub fn connect(stream: S) -> Self {
        let mut federate = Self { client: Client::open(stream).unwrap(), remark: Default::default() };
        federate.client.post(Kind::Call, |out| Connect::default().write(out));
        federate.response().unwrap();
        federate
    }

    /// It then publishes and subscribes `Remark`.
    pub fn join(mut self, name: &str) -> Self {
        _ = self.call(&create(module("Chat.xml", MODEL)));
        let (name, federate_type, federation) = (Some(name.into()), "T".into(), "F".into());
        self.call(&Call::JoinFederationExecution { name, federate_type, federation, modules: vec![].into() })
            .unwrap();
        let class = self.call(&Call::GetInteractionClassHandle { name: "Remark".into() });
        self.remark = class.unwrap().try_into().unwrap();
        self.call(&Call::PublishInteractionClass { class: self.remark }).unwrap();
        self.call(&Call::SubscribeInteractionClass { class: self.remark, active: true }).unwrap();
        self
    }

    pub fn post(&mut self, call: &Call) -> Number {
        self.client.post(Kind::Call, |out| assert!(schema::write_call(call, out)))
    }

    /// The error is the exception, as `name: details`.
    pub fn call(&mut self, call: &Call) -> Result<Reply, String> {
        self.post(call);
        self.response()
    }

    pub fn response(&mut self) -> Result<Reply, String> {
        let (payload, context) = (self.expect(Kind::CallResponse).1, Context::for_client("HLAfloat64Time"));
        match Response::read(&payload[4..], &context).unwrap() {
            Response::Failed(exception) => Err(format!("{}: {}", exception.name, exception.details)),
            Response::Connected(_) => Ok(Reply::None),
            Response::Returned(reply, _) => Ok(reply),
        }
    }

    pub fn callback(&mut self) -> Callback<'static> {
        let (payload, context) = (self.expect(Kind::Callback).1, Context::for_client("HLAfloat64Time"));
        schema::read_callback(&payload, &context).unwrap().into_owned()
    }

    #[track_caller]
    pub fn expect(&mut self, kind: Kind) -> (Header, Vec<u8>) {
        self.client.flush().unwrap();
        let frame = self.client.receive().unwrap();
        assert_eq!(frame.header.kind, kind, "{}", String::from_utf8_lossy(frame.payload));
        (frame.header, frame.payload.into())
    }

    /// Queues a remark that is all tag.
    pub fn say(&mut self, tag: &[u8]) -> Number {
        let (class, values) = (self.remark, Default::default());
        self.post(&Call::SendInteraction { class, values, tag: tag.into(), time: None })
    }

    pub fn hear(&mut self) -> Vec<u8> {
        match self.callback() {
            Callback::ReceiveInteraction { tag, .. } => tag.into(),
            other => panic!("{other:?} came"),
        }
    }

    /// Asserts that no callback was due, by asking for one that comes after any such.
    pub fn hears_nothing(&mut self) {
        self.call(&Call::ListFederationExecutions {}).unwrap();
        assert_eq!(self.callback().name(), "ReportFederationExecutions");
    }

    /// Prepares for [`Self::is_left_alone`], which waits until no other federate subscribes to remarks.
    pub fn watch_others(&mut self) {
        let switch = partita::Switch::InteractionRelevanceAdvisory;
        self.call(&Call::UnpublishInteractionClass { class: self.remark }).unwrap();
        self.call(&Call::SetSwitch { switch, enabled: true }).unwrap();
        self.call(&Call::PublishInteractionClass { class: self.remark }).unwrap();
        assert_eq!(self.callback().name(), "TurnInteractionsOn");
    }

    pub fn is_left_alone(&mut self) {
        assert_eq!(self.callback().name(), "TurnInteractionsOff");
    }

    #[track_caller]
    pub fn is_closed(&mut self) {
        self.client.flush().unwrap();
        assert_eq!(self.client.receive().unwrap_err().kind(), std::io::ErrorKind::UnexpectedEof);
    }

    /// Asks to resume on a new stream. Returns the federate there, with the status and the frame that it names.
    pub fn resume<T: Read + Write>(&self, stream: T, oldest_held: Number) -> (Federate<T>, u32, Number) {
        let mut federate = Federate { client: self.client.on(stream), remark: self.remark };
        let Client { session, received, .. } = federate.client;
        let request = Header { number: Number::NONE, session, received, kind: Kind::Resume };
        federate.client.outbox = request.with(&[received.0, oldest_held.0]);
        let (header, payload) = federate.expect(Kind::ResumeStatus);
        assert_eq!((header.number, header.session, payload.len()), (Number::NONE, session, 8));
        let word = |index: usize| u32::from_be_bytes(payload.as_chunks().0[index]);
        (federate, word(0), Number(word(1)))
    }
}
