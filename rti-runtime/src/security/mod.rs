//! Who may do what, and TLS on the native protocol.

mod credentials;
mod gate;
pub(crate) mod tls;
mod tunnel;

use std::{fmt, io};

pub use credentials::Credentials;
pub use gate::{Caller, is_this_user};
pub(crate) use gate::{Gate, Pass};
pub(crate) use tunnel::Tunnel;

use crate::{Edition, Error, ErrorKind, Operation};

/// Decides, for a server, who may connect, create, destroy and join.
///
/// It is called on threads of its own, several at once, and may block: only the federate that asked waits.
pub trait Authorizer: Send + Sync {
    /// `credentials` are those given at connect, or [`Credentials::none`].
    fn authorize(&self, credentials: &Credentials, operation: &Operation) -> Result<(), Denial>;
}

/// Why a federate is refused. The text goes to the federate and to the log, so it must hold no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Denial {
    Unauthorized(String),
    /// The credentials are of an unknown type, or malformed.
    InvalidCredentials(String),
    /// Any other cause, such as an authorizer that cannot reach its data.
    Failed(String),
}

impl Denial {
    pub(crate) fn within(error: &io::Error) -> Option<&Denial> {
        error.get_ref()?.downcast_ref()
    }

    /// The exception of Connect. Before HLA 4 it has only one for this.
    pub(crate) fn at_connect(&self, edition: Edition) -> ErrorKind {
        match self {
            Denial::Unauthorized(_) if edition == Edition::Ieee2025 => ErrorKind::Unauthorized,
            Denial::InvalidCredentials(_) if edition == Edition::Ieee2025 => ErrorKind::InvalidCredentials,
            _ => ErrorKind::ConnectionFailed,
        }
    }

    /// The exception of the later services, none of which has `InvalidCredentials`.
    fn later(&self, operation: &Operation) -> Error {
        match self {
            Denial::Failed(reason) => error!(RtiInternalError, "cannot {operation}: {reason}"),
            _ => error!(Unauthorized, "not authorized to {operation}: {self}"),
        }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Denial::Unauthorized(reason) | Denial::InvalidCredentials(reason) | Denial::Failed(reason)) =
            self;
        formatter.write_str(reason)
    }
}

impl std::error::Error for Denial {}
