//! The protocol's protobuf messages, read into and written from the core's [`Call`], [`Reply`] and [`Callback`].
//!
//! Bytes that are not a message give [`ErrorKind::CouldNotDecode`]. Any other error is the service's exception.

mod callbacks;
mod calls;
mod field;
mod reply;
mod table;
#[cfg(test)]
mod tests;
mod wire;

use field::Field;
pub use field::{Configuration, Context, Credentials, Exception, Source};
use partita::{Call, Callback, Error, ErrorKind, Reply, Result};

/// The member of `CallResponse` that stands for every failure. Any other has its request's number plus one.
const EXCEPTION: u32 = 1;
const DISCONNECT: u32 = 5;

/// Which member of `CallRequest` a request is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service(u32);

/// A `CallRequest` whose arguments have not been read yet, since that may unpack or open modules.
pub struct Request<'a> {
    pub service: Service,
    body: &'a [u8],
}

#[derive(Default)]
pub struct Connect<'a> {
    pub configuration: Option<Configuration>,
    pub credentials: Option<Credentials<'a>>,
}

/// How connect treated the configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Connected {
    pub settings_applied: bool,
    pub message: String,
}

/// A `CallResponse`, as a client reads it.
#[derive(Clone, Debug, PartialEq)]
pub enum Response<'a> {
    Failed(Exception<'a>),
    Connected(Connected),
    /// With the name of the time implementation, if this answers a join.
    Returned(Reply, Option<String>),
}

impl Service {
    pub fn is_connect(self) -> bool {
        self.0 < DISCONNECT
    }

    pub fn is_disconnect(self) -> bool {
        self.0 == DISCONNECT
    }

    #[inline]
    pub fn write_reply(self, reply: &Reply, time_implementation: &str, out: &mut Vec<u8>) {
        wire::put_message(out, self.0 + 1, |out| {
            reply::write(calls::shape(self.0), reply, time_implementation, out)
        });
    }

    /// The configuration's name and address are never used: the client has already chosen its server.
    pub fn write_connected(self, connected: &Connected, out: &mut Vec<u8>) {
        wire::put_message(out, self.0 + 1, |out| {
            wire::put_message(out, 1, |out| {
                wire::put_number(out, 3, if connected.settings_applied { SETTINGS_APPLIED } else { 0 });
                connected.message.write(out, 4);
            });
        });
    }
}

const SETTINGS_APPLIED: u64 = 2;

impl<'a> Request<'a> {
    #[inline]
    pub fn parse(message: &'a [u8]) -> Result<Self> {
        wire::choice(message, calls::LAST).map(|(number, body)| Self { service: Service(number), body })
    }

    /// Members 1 to 4 are the four combinations of a configuration and credentials.
    pub fn connect(&self, context: &'a Context<'a>) -> Result<Connect<'a>> {
        let (configured, credited) = (self.service.0 > 2, self.service.0.is_multiple_of(2));
        Ok(Connect {
            configuration: configured.then(|| Field::read(self.body, 1, context)).transpose()?,
            credentials: credited
                .then(|| Field::read(self.body, 1 + u32::from(configured), context))
                .transpose()?,
        })
    }

    #[inline]
    pub fn call(&self, context: &'a Context<'a>) -> Result<Call<'a>> {
        let Service(number) = self.service;
        calls::read(number, self.body, context)?.ok_or_else(|| {
            Error::new(ErrorKind::RtiInternalError, format!("the Federate Protocol has no service {number}"))
        })
    }
}

impl Connect<'_> {
    pub fn write(&self, out: &mut Vec<u8>) {
        let configured = u32::from(self.configuration.is_some());
        wire::put_message(out, 1 + 2 * configured + u32::from(self.credentials.is_some()), |out| {
            self.configuration.iter().for_each(|configuration| configuration.write(out, 1));
            self.credentials.iter().for_each(|credentials| credentials.write(out, 1 + configured));
        });
    }
}

impl<'a> Response<'a> {
    #[inline]
    pub fn read(message: &'a [u8], context: &'a Context<'a>) -> Result<Self> {
        Ok(match wire::choice(message, calls::LAST + 1)? {
            (EXCEPTION, _) => Self::Failed(Field::read(message, EXCEPTION, context)?),
            (number, body) if Service(number - 1).is_connect() => {
                let result = wire::bytes(body, 1)?;
                let settings_applied = wire::scalar(result, 3)? == SETTINGS_APPLIED;
                Self::Connected(Connected { settings_applied, message: Field::read(result, 4, context)? })
            }
            (number, body) => {
                let (reply, time_implementation) = reply::read(calls::shape(number - 1), body, context)?;
                Self::Returned(reply, time_implementation)
            }
        })
    }
}

pub fn write_exception(exception: &Exception, out: &mut Vec<u8>) {
    exception.write(out, EXCEPTION);
}

pub fn write_disconnect(out: &mut Vec<u8>) {
    wire::put_message(out, DISCONNECT, |_| {});
}

/// False, with nothing written, for the few services of earlier editions that the protocol lacks.
#[inline]
pub fn write_call(call: &Call, out: &mut Vec<u8>) -> bool {
    calls::write(call, out).is_some()
}

#[inline]
pub fn write_callback(callback: &Callback, out: &mut Vec<u8>) {
    callbacks::write(callback, out).expect("every callback has a row");
}

#[inline]
pub fn read_callback<'a>(message: &'a [u8], context: &'a Context<'a>) -> Result<Callback<'a>> {
    let (number, body) = wire::choice(message, callbacks::LAST)?;
    callbacks::read(number, body, context)?
        .ok_or_else(|| wire::malformed(format_args!("no callback is {number}")))
}

/// The `CallbackResponse` that says that all went well.
pub const CALLBACK_SUCCEEDED: [u8; 2] = [0x0a, 0];

/// The exception in a `CallbackResponse`, if the federate reports one.
#[inline]
pub fn read_callback_failure<'a>(
    message: &'a [u8],
    context: &'a Context<'a>,
) -> Result<Option<Exception<'a>>> {
    wire::optional(message, 2)?.map(|body| field::Message::decode(body, context)).transpose()
}

/// Whether a callback still means something once the federate has resigned.
pub fn outlives_membership(callback: &Callback) -> bool {
    matches!(
        callback,
        Callback::ConnectionLost { .. }
            | Callback::ReportFederationExecutions { .. }
            | Callback::ReportFederationExecutionMembers { .. }
            | Callback::ReportFederationExecutionDoesNotExist { .. }
    )
}
