//! The server that a tool looks at.

use std::fmt::{self, Display};

use anyhow::{Result, anyhow, bail};
use partita::ErrorKind;
use partita::inspection::{Inspector, enumeration};

#[derive(clap::Args, Clone)]
#[group(skip)]
pub struct Target {
    /// The server: local, HOST:PORT, tcp://HOST:PORT or tls://HOST:PORT. A password comes from
    /// PARTITA_PASSWORD_FILE or PARTITA_PASSWORD
    #[arg(long, short, env = "PARTITA_ADDRESS", default_value = "local")]
    address: String,
}

/// The error of a server or a federation execution that is not there, but may yet come.
#[derive(Debug)]
pub struct Absent(String);

impl Display for Absent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Target {
    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn inspect(&self) -> Result<Inspector> {
        Inspector::connect(self.address()).map_err(absent_or_plain)
    }

    /// Connects, and checks that a federation execution exists. Without a name, it must be the only one.
    pub fn inspect_one(&self, name: Option<&str>) -> Result<(Inspector, String)> {
        let mut inspector = self.inspect()?;
        let federations = inspector.federations().map_err(absent_or_plain)?;
        let (address, all) = (self.address(), enumeration(&federations));
        let found = match (name, &federations[..]) {
            (Some(name), _) if federations.iter().any(|it| it == name) => name,
            (None, [only]) => only,
            (None, []) => bail!(Absent(format!("the server at {address} has no federation execution"))),
            (Some(name), []) => {
                bail!(Absent(format!(
                    "no federation execution is named {name:?}: the server at {address} has none"
                )))
            }
            (Some(name), _) => {
                bail!(Absent(format!(
                    "no federation execution is named {name:?}: the server at {address} has {all}"
                )))
            }
            (None, _) => bail!("name a federation execution: the server at {address} has {all}"),
        };
        Ok((inspector, found.to_owned()))
    }
}

/// An error without the name of its exception, which means nothing at a command line.
pub fn plain(error: partita::Error) -> anyhow::Error {
    anyhow!("{}", error.message())
}

fn absent_or_plain(error: partita::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotConnected | ErrorKind::ConnectionFailed => anyhow!(Absent(error.message().to_owned())),
        _ => plain(error),
    }
}

/// Whether a federation execution that was listed has gone since, or is not for this user to see.
pub fn is_out_of_sight(error: &partita::Error) -> bool {
    matches!(error.kind(), ErrorKind::FederationExecutionDoesNotExist | ErrorKind::Unauthorized)
}
