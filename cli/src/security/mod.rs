//! The options of `partita serve` that say who may connect, and how.

mod certificate;
pub mod password_file;
mod plug_in;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use partita::server::Authorizer;
use password_file::StandardAuthorizer;
use plug_in::PlugIn;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Security")]
pub struct Arguments {
    /// The server's certificate, followed by any intermediate ones, in PEM. Every port then also serves TLS
    #[arg(long, value_name = "FILE", requires = "tls_key", conflicts_with = "on_demand")]
    tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    /// Admit those who have a password from this file, which `partita passwd` keeps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["authorizer", "on_demand"])]
    passwords: Option<PathBuf>,

    /// Let a C++ libauthorizer of your own decide who is admitted
    #[arg(long, value_name = "PATH", conflicts_with = "on_demand")]
    authorizer: Option<PathBuf>,

    /// The name to ask that library's AuthorizerFactoryFactory for
    #[arg(long, value_name = "NAME", default_value = "HLAauthorizer", requires = "authorizer")]
    authorizer_name: String,
}

impl Arguments {
    pub fn tls(&self) -> Result<Option<Arc<rustls::ServerConfig>>> {
        let files = self.tls_cert.as_ref().zip(self.tls_key.as_ref());
        files.map(|(chain, key)| certificate::load(chain, key).map(Arc::new)).transpose()
    }

    pub fn authorizer(&self) -> Result<Option<Arc<dyn Authorizer>>> {
        Ok(match (&self.passwords, &self.authorizer) {
            (Some(file), _) => Some(Arc::new(StandardAuthorizer::open(file)?)),
            (_, Some(library)) => Some(Arc::new(PlugIn::load(library, &self.authorizer_name)?)),
            (None, None) => None,
        })
    }
}
