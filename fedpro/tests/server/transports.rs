//! TLS, WebSocket and secure WebSocket.

use std::io::{self, Cursor, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use partita_fedpro::frame::Frame;
use rustls::pki_types::PrivateKeyDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig, StreamOwned};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::*;

/// A site with a certificate, and a client's settings that trust it.
struct Secure(Site, Arc<ClientConfig>);

impl Secure {
    fn new() -> Self {
        let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        let provider = partita::server::crypto_provider();
        let key = PrivateKeyDer::Pkcs8(issued.signing_key.serialize_der().into());
        let server = ServerConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![issued.cert.der().clone()], key);
        let mut roots = RootCertStore::empty();
        roots.add(issued.cert.der().clone()).unwrap();
        let client = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        Self(Site::with(Options { tls: Some(server.unwrap().into()), ..Options::default() }), client.into())
    }

    fn socket(&self) -> StreamOwned<ClientConnection, TcpStream> {
        StreamOwned::new(
            ClientConnection::new(self.1.clone(), "localhost".try_into().unwrap()).unwrap(),
            self.0.socket(),
        )
    }
}

/// A WebSocket as a stream. Each write is one message, and each message read must be one frame.
struct Web<S>(WebSocket<S>, Cursor<Vec<u8>>);

/// The error is the HTTP status.
fn upgrade<S: Read + Write>(stream: S, origin: Option<&str>) -> Result<Web<S>, u16> {
    let request = ClientRequestBuilder::new("ws://localhost/".parse().unwrap());
    let request = origin.into_iter().fold(request, |request, origin| request.with_header("Origin", origin));
    match tungstenite::client(request, stream) {
        Ok((socket, _)) => Ok(Web(socket, Cursor::default())),
        Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(response.status().into()),
        Err(error) => panic!("{error}"),
    }
}

impl<S: Read + Write> Read for Web<S> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            let Message::Binary(bytes) = self.0.read().map_err(io::Error::other)? else { return Ok(0) };
            assert_eq!(Frame::claimed_length(&bytes), Some(bytes.len()));
            self.1 = Cursor::new(bytes.into());
        }
        self.1.read(into)
    }
}

impl<S: Read + Write> Write for Web<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(Message::binary(bytes.to_vec())).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(io::Error::other)
    }
}

/// Small and large messages both ways, with more waiting than a socket holds, and a resume in the middle.
fn converse<S: Read + Write>(site: &Site, dial: impl Fn() -> S) {
    let (mut plain, mut federate) = (site.joined("plain"), Federate::connect(dial()).join("other"));
    let tags = Vec::from_iter([1, 3 << 20, 200, 70_000, 3 << 20, 2].map(|size| vec![size as u8; size]));
    tags.iter().for_each(|tag| _ = federate.say(tag));
    for tag in &tags {
        federate.response().unwrap();
        assert!(plain.hear() == *tag);
    }
    for tag in &tags {
        plain.say(tag);
        plain.response().unwrap();
    }
    for (index, tag) in tags.iter().enumerate() {
        assert!(federate.hear() == *tag);
        if index == 2 {
            federate = federate.resume(dial(), Number(1)).0;
        }
    }
    federate.hears_nothing();
    federate.client.post(Kind::Terminate, |_| {});
    federate.expect(Kind::Terminated);
}

#[test]
fn over_tls() {
    let secure = Secure::new();
    converse(&secure.0, || secure.socket());
}

#[test]
fn over_websocket() {
    let site = Site::new();
    converse(&site, || upgrade(site.socket(), None).unwrap());
}

#[test]
fn over_secure_websocket() {
    let secure = Secure::new();
    converse(&secure.0, || upgrade(secure.socket(), None).unwrap());
}

#[test]
fn a_session_that_began_over_tls_is_not_resumed_without() {
    let secure = Secure::new();
    let mut federate = Federate::connect(secure.socket());
    assert_eq!(federate.resume(secure.0.socket(), Number(1)).1, status::INVALID_SESSION);
    federate.hears_nothing();
}

#[test]
fn a_page_needs_an_allowed_origin() {
    let allowed_origins = vec!["http://localhost:8000".parse().unwrap()];
    let site = Site::with(Options { allowed_origins, ..Options::default() });
    assert_eq!(upgrade(site.socket(), Some("http://localhost:8001")).err(), Some(403));
    assert_eq!(upgrade(site.socket(), Some("null")).err(), Some(403));
    Federate::connect(upgrade(site.socket(), Some("http://localhost:8000")).unwrap()).hears_nothing();
}

#[test]
fn a_text_message_ends_the_session() {
    let site = Site::new();
    let mut federate = Federate::connect(upgrade(site.socket(), None).unwrap());
    federate.client.stream.0.send("hello".into()).unwrap();
    assert!(
        matches!(federate.callback(), Callback::ConnectionLost { description } if description.contains("text"))
    );
    federate.is_closed();
}
