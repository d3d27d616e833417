//! The hooks for a user's own time types.

use std::ffi::c_void;

use partita::{Edition, TimeFunctions};

use crate::ambassador::{partita_ambassador, serve};
use crate::argument::{Argument, sized};
use crate::failure::{Failure, guard};
use crate::status::partita_status;
use crate::types::partita_time;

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

/// For HLA 1.3 and IEEE 1516-2000, which have no standard time type: says in which class the federate passes and
/// gets times and intervals, by that class's final time. It is a number, or the class's encoding, or custom with no
/// bytes if the class is unknown. The encodings in common use, or the one that `PARTITA_TIME` names, are converted
/// to and from the federation's type. For any other, `mapped`, which may be null, is set to false, and the
/// encodings pass as they are. Call it before creating or joining.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_use_time_class(
    ambassador: *const partita_ambassador,
    final_time: *const partita_time,
    mapped: *mut bool,
) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe {
        serve(ambassador, |ambassador| {
            let is_mapped = ambassador.use_time_class(&Argument::read(final_time, "final_time")?)?;
            if !mapped.is_null() {
                mapped.write(is_mapped);
            }
            Ok(())
        })
    }
}
