//! Turns an error or a panic into a status, and keeps its text for the thread.

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};

use partita::{Edition, Error, ErrorKind};

use crate::status::*;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    Service(Error),
    /// The argument of this name breaks a convention of the C API, as described.
    Argument(&'static str, String),
}

impl Failure {
    #[cold]
    pub(crate) fn null(argument: &'static str) -> Self {
        Self::Argument(argument, "has a null pointer".to_owned())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Service(error)
    }
}

struct LastError {
    name: [u8; 64],
    message: [u8; 4096],
}

thread_local! {
    // It has no destructor, so it still works when a program's static destructors call services.
    static LAST: RefCell<LastError> = const { RefCell::new(LastError { name: [0; _], message: [0; _] }) };
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(edition: Edition, body: impl FnOnce() -> Result<()>) -> partita_status {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => PARTITA_OK,
        Ok(Err(failure)) => record(edition, failure),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given");
            record(
                edition,
                Error::new(ErrorKind::RtiInternalError, format!("a bug in Partita: {text}")).into(),
            )
        }
    }
}

#[cold]
pub(crate) fn record(edition: Edition, failure: Failure) -> partita_status {
    let (status, name, message) = match &failure {
        Failure::Service(error) => (error.kind() as u32, error.kind().name(edition), error.message()),
        Failure::Argument(name, fault) => {
            (PARTITA_ERROR_INVALID_ARGUMENT, "InvalidArgument", &*format!("`{name}` {fault}"))
        }
    };
    LAST.with_borrow_mut(|last| {
        store(&mut last.name, name);
        store(&mut last.message, message);
    });
    status
}

fn store(buffer: &mut [u8], text: &str) {
    let length = text.floor_char_boundary(buffer.len() - 1);
    buffer[..length].copy_from_slice(&text.as_bytes()[..length]);
    buffer[length] = 0;
}

/// The exception of this thread's latest failure, as the ambassador's edition names it: `"CouldNotOpenFDD"`
/// in 2010, and `"CouldNotOpenFOM"` in 2025. The text lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn partita_error_name() -> *const c_char {
    LAST.with_borrow(|last| last.name.as_ptr().cast())
}

/// What was wrong in this thread's latest failure, in at most 4095 bytes. The text lasts until the thread's
/// next failure.
#[unsafe(no_mangle)]
pub extern "C" fn partita_error_message() -> *const c_char {
    LAST.with_borrow(|last| last.message.as_ptr().cast())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        LAST.with_borrow(|last| CStr::from_bytes_until_nul(&last.message).unwrap().to_str().unwrap().into())
    }

    #[test]
    fn a_panic_becomes_an_internal_error() {
        assert_eq!(guard(Edition::Ieee2010, || panic!("too early")), PARTITA_ERROR_RTI_INTERNAL_ERROR);
        assert_eq!(message(), "a bug in Partita: too early");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        record(Edition::Ieee2010, Error::new(ErrorKind::NameNotFound, "é".repeat(3000)).into());
        assert_eq!(message(), "é".repeat(2047));
    }
}
