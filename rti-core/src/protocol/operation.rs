//! What an authorizer is asked about.

use std::fmt;

use super::inspection::{self, Inquiry};
use super::wire::{self, Request};
use super::{Call, Ticket};

/// The standard's three levels of authorization.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Connecting.
    Rti,
    /// Creating or destroying a federation execution.
    Federation { federation: String },
    /// Joining. The name is empty if the RTI is to choose one.
    Federate { federation: String, name: String, federate_type: String },
}

impl Operation {
    /// What a federate's frame asks for, if that needs authorization.
    pub fn in_frame(frame: &[u8]) -> Option<Self> {
        let (_, request): (Ticket, Request) = wire::decode(frame.strip_prefix(&[wire::EXCHANGE])?).ok()?;
        match request {
            Request::Inquire(Inquiry::Open(federation)) => Some(Self::to_inspect(&federation)),
            request => Self::of(&request),
        }
    }

    pub(crate) fn to_inspect(federation: &str) -> Self {
        let federate_type = inspection::FEDERATE_TYPE.to_owned();
        Self::Federate { federation: federation.to_owned(), name: String::new(), federate_type }
    }

    pub(crate) fn of(request: &Request) -> Option<Self> {
        let (Request::Call(_, call) | Request::InTime(_, call, _)) = request else { return None };
        match call {
            Call::CreateFederationExecution { federation, .. }
            | Call::DestroyFederationExecution { federation } => {
                Some(Self::Federation { federation: federation.to_string() })
            }
            Call::JoinFederationExecution { name, federate_type, federation, .. } => Some(Self::Federate {
                federation: federation.to_string(),
                name: name.clone().unwrap_or_default(),
                federate_type: federate_type.to_string(),
            }),
            _ => None,
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rti => f.write_str("connect"),
            Self::Federation { federation } => write!(f, "create or destroy {federation:?}"),
            Self::Federate { federation, federate_type, .. } => {
                write!(f, "join {federation:?} as a federate of type {federate_type:?}")
            }
        }
    }
}
