//! How TLS begins, at either end of a native connection.

use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{env, io};

use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::net::RecvFlags;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection};

use super::Tunnel;
use super::tunnel::Wire;
use crate::link::socket;

/// The type of a TLS handshake record. A greeting starts with a letter.
const HANDSHAKE: u8 = 22;

/// The cryptography that is linked in, from which to build a server's TLS settings.
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds with only a C compiler")]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

/// Whether the peer has begun with TLS. `None` until it has sent something or left.
pub(crate) fn is_offered(stream: &TcpStream) -> Option<bool> {
    let mut first = [0];
    match rustix::net::recv(stream, &mut first, RecvFlags::PEEK | RecvFlags::DONTWAIT) {
        Err(Errno::AGAIN) => None,
        _ => Some(first == [HANDSHAKE]),
    }
}

/// Returns at once. The handshake is the tunnel's work, and ends with the socket that is returned.
pub(crate) fn accept(stream: TcpStream, config: Arc<ServerConfig>, host: String) -> io::Result<UnixStream> {
    let tls = ServerConnection::new(config).map_err(io::Error::other)?;
    Tunnel::open_detached(stream, tls.into(), host)
}

/// Returns once the server has proved that it is `host`.
pub(crate) fn connect(
    stream: TcpStream,
    host: &str,
    trust_roots: Option<&Path>,
    deadline: Instant,
) -> io::Result<(UnixStream, Tunnel)> {
    let config = ClientConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(roots(trust_roots)?)
        .with_no_client_auth();
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let mut tls = ClientConnection::new(config.into(), name).map_err(io::Error::other)?;
    while tls.is_handshaking() {
        match tls.complete_io(&mut Wire(&stream)) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(explain(&error)),
            _ if !tls.is_handshaking() => break,
            _ => {}
        }
        let events = if tls.wants_write() { PollFlags::OUT } else { PollFlags::IN };
        if Instant::now() >= deadline || !socket::wait(&stream, events, deadline) {
            return Err(io::Error::new(io::ErrorKind::TimedOut, "the TLS handshake did not end in time"));
        }
    }
    Tunnel::open(stream, tls.into())
}

fn explain(error: &io::Error) -> io::Error {
    let hint = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(rustls::CertificateError::UnknownIssuer)) => {
            "; name the certificate or its authority's in PARTITA_TLS_CA"
        }
        Some(rustls::Error::InvalidMessage(_)) | None => "; a server speaks TLS only if it has --tls-cert",
        Some(_) => "",
    };
    io::Error::new(error.kind(), format!("TLS failed: {error}{hint}"))
}

/// Those in `PARTITA_TLS_CA`, else in the federate's own file, else the system's.
fn roots(own: Option<&Path>) -> io::Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    let imposed = env::var_os("PARTITA_TLS_CA").filter(|path| !path.is_empty()).map(PathBuf::from);
    let Some(path) = imposed.as_deref().or(own) else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        return Ok(roots);
    };
    let mut read = || -> Result<(), Box<dyn std::error::Error>> {
        for certificate in CertificateDer::pem_file_iter(path)? {
            roots.add(certificate?)?;
        }
        if roots.is_empty() { Err("it holds no certificate in PEM".into()) } else { Ok(()) }
    };
    read().map_err(|error| io::Error::other(format!("cannot use the trust roots in {path:?}: {error}")))?;
    Ok(roots)
}
