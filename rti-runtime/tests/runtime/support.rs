use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, unbounded};
use partita::server::{RunningServer, Server, ServerOptions};
use partita::*;
use tempfile::NamedTempFile;

/// Long enough that only a fault reaches it.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    InProcess,
    SharedMemory,
    Tcp,
    Tls,
}

/// Runs a test on each kind of link.
#[macro_export]
macro_rules! on_every_link {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use $crate::support::Link;

            #[test]
            fn inproc() {
                super::$test(Link::InProcess);
            }

            #[test]
            fn shared_memory() {
                super::$test(Link::SharedMemory);
            }

            #[test]
            fn tcp() {
                super::$test(Link::Tcp);
            }

            #[test]
            fn tls() {
                super::$test(Link::Tls);
            }
        }
    )*};
}

pub fn serve(options: ServerOptions) -> RunningServer {
    let listen = vec!["127.0.0.1:0".parse().unwrap()];
    Server::bind(ServerOptions { listen, ..options }).unwrap().spawn().unwrap()
}

/// Gives the server a new certificate for `localhost`, and returns it for federates to trust.
fn certify(options: &mut ServerOptions) -> NamedTempFile {
    let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let config = rustls::ServerConfig::builder_with_provider(server::crypto_provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![issued.cert.der().clone()],
            issued.signing_key.serialize_der().try_into().unwrap(),
        );
    options.tls = Some(config.unwrap().into());
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, issued.cert.pem()).unwrap();
    file
}

#[track_caller]
pub fn await_condition(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "the condition never held");
        std::thread::park_timeout(Duration::from_millis(1));
    }
}

pub fn ignore(_: &Ambassador, _: &Callback) -> Result<()> {
    Ok(())
}

/// A federation execution on a server of its own, or on the `inproc` one.
pub struct Execution {
    pub server: Option<RunningServer>,
    pub address: Configuration,
    pub name: String,
    _certificate: Option<NamedTempFile>,
}

impl Execution {
    pub fn new(link: Link) -> Execution {
        Execution::with(link, ServerOptions::default())
    }

    pub fn with(link: Link, mut options: ServerOptions) -> Execution {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let certificate = (link == Link::Tls).then(|| certify(&mut options));
        let server = (link != Link::InProcess).then(|| serve(options));
        let address = match &server {
            None => "inproc".to_owned(),
            Some(server) if link == Link::Tcp => format!("tcp://{}", server.addresses()[0]),
            Some(server) if link == Link::Tls => format!("tls://localhost:{}", server.addresses()[0].port()),
            Some(server) => server.addresses()[0].to_string(),
        };
        let trust_roots = certificate.as_ref().map(|file| file.path().to_owned());
        let address = Configuration { trust_roots, ..address.into() };
        let name = format!("execution {}", COUNT.fetch_add(1, Ordering::Relaxed));
        let model = Module { designator: "model.xml".into(), content: include_bytes!("model.xml").into() };
        let creator = Ambassador::new(Edition::Ieee2010);
        creator.connect(ignore, CallbackModel::Evoked, address.clone()).unwrap();
        creator.create_federation_execution(&name, &[model], None, "").unwrap();
        Execution { server, address, name, _certificate: certificate }
    }

    /// The same execution, at another address.
    pub fn at(&self, address: Configuration) -> Execution {
        Execution { server: None, address, name: self.name.clone(), _certificate: None }
    }

    /// Joins a federate that publishes everything.
    pub fn join_with(
        &self,
        name: &str,
        model: CallbackModel,
        handler: impl FederateAmbassador,
    ) -> Ambassador {
        let rti = Ambassador::new(Edition::Ieee2010);
        rti.connect(handler, model, self.address.clone()).unwrap();
        rti.join_federation_execution(name.to_owned(), "test", &self.name, &[]).unwrap();
        let (thing, state) = thing(&rti);
        rti.publish_object_class_attributes(thing, &[state]).unwrap();
        rti.publish_interaction_class(class(&rti, "Letter")).unwrap();
        rti.publish_interaction_class(class(&rti, "Leaflet")).unwrap();
        rti
    }

    /// Joins a federate that also records its callbacks.
    pub fn join_as(&self, name: &str, model: CallbackModel) -> Member {
        let (sender, callbacks) = unbounded();
        let record = move |_: &Ambassador, callback: &Callback| {
            sender.send(callback.clone().into_owned()).unwrap();
            Ok(())
        };
        Member { rti: self.join_with(name, model, record), model, callbacks }
    }

    pub fn join(&self, name: &str) -> Member {
        self.join_as(name, CallbackModel::Evoked)
    }

    /// Joins a federate that also subscribes to everything.
    pub fn subscriber(&self, name: &str) -> Member {
        let member = self.join(name);
        subscribe(&member);
        member
    }
}

pub fn class(rti: &Ambassador, name: &str) -> InteractionClassHandle {
    rti.get_interaction_class_handle(name).unwrap()
}

pub fn thing(rti: &Ambassador) -> (ObjectClassHandle, AttributeHandle) {
    let thing = rti.get_object_class_handle("Thing").unwrap();
    (thing, rti.get_attribute_handle(thing, "State").unwrap())
}

pub fn subscribe(rti: &Ambassador) {
    let (thing, state) = thing(rti);
    rti.subscribe_object_class_attributes(thing, &[state], true, "").unwrap();
    rti.subscribe_interaction_class(class(rti, "Letter"), true).unwrap();
    rti.subscribe_interaction_class(class(rti, "Leaflet"), true).unwrap();
}

/// Sends a reliable interaction with this tag.
pub fn post(rti: &Ambassador, tag: &[u8]) -> Result<()> {
    rti.send_interaction(rti.get_interaction_class_handle("Letter")?, Values::default(), tag, None).map(drop)
}

/// A tag of this length that holds the number.
pub fn numbered(number: usize, length: usize) -> Vec<u8> {
    let mut tag = vec![number as u8; length];
    tag[..8].copy_from_slice(&(number as u64).to_le_bytes());
    tag
}

pub struct Member {
    pub rti: Ambassador,
    model: CallbackModel,
    pub callbacks: Receiver<Callback<'static>>,
}

impl Deref for Member {
    type Target = Ambassador;

    fn deref(&self) -> &Ambassador {
        &self.rti
    }
}

impl Member {
    /// Passes over callbacks until one gives a value.
    pub fn expect<T>(&self, mut pick: impl FnMut(Callback<'static>) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if self.model == CallbackModel::Evoked && self.callbacks.is_empty() {
                self.rti.evoke_callback(PATIENCE).unwrap();
            }
            if let Some(value) = pick(self.callbacks.recv_deadline(deadline).expect("a callback")) {
                return value;
            }
        }
    }

    /// The tag of the next interaction.
    pub fn letter(&self) -> Vec<u8> {
        self.expect(|callback| match callback {
            Callback::ReceiveInteraction { tag, .. } => Some(tag.into_owned()),
            _ => None,
        })
    }

    /// The description in `connectionLost`.
    pub fn loss(&self) -> String {
        self.expect(|callback| match callback {
            Callback::ConnectionLost { description } => Some(description.into_owned()),
            _ => None,
        })
    }
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(outcome: Result<T>, kind: ErrorKind, words: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(words), "{error}");
}
