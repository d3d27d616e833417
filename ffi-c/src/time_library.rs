//! The hook for a user's own time types.

use std::ffi::c_void;

use partita::{Edition, TimeFunctions};

use crate::argument::sized;
use crate::failure::{Failure, guard};
use crate::status::partita_status;

/// Makes a library's time types known to every federate in this process, and to the `inproc` server, until the
/// process ends. The table is copied, and `open` gets `context`, which may be null. For any other server, export
/// the table from a shared library as `partita_time_types`, and name that in `partita serve --time-library`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_add_time_library(
    library: *const TimeFunctions,
    context: *mut c_void,
) -> partita_status {
    guard(Edition::Ieee2025, || {
        // SAFETY: the caller's contract. The table is valid as zeros.
        let library = unsafe { sized(library, "library")?.0.into_library(context) };
        partita::add_time_library(library.ok_or_else(|| Failure::null("library"))?);
        Ok(())
    })
}
