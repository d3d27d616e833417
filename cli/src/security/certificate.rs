//! The server's certificate, which both protocols use.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rustls::ServerConfig;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

pub fn load(certificate: &Path, key: &Path) -> Result<ServerConfig> {
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .with_context(|| format!("cannot read the certificate {certificate:?}"))?;
    ensure!(!chain.is_empty(), "{certificate:?} holds no certificate in PEM");
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| match error {
        pem::Error::Io(error) => anyhow!("cannot read the key {key:?}: {error}"),
        // The other errors may quote the file.
        _ => anyhow!("{key:?} holds no unencrypted private key in PEM"),
    })?;
    ServerConfig::builder_with_provider(partita::server::crypto_provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| format!("cannot use {key:?} with {certificate:?}"))
}
