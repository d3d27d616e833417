//! A C federate as the receiver of callbacks.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::mem::ManuallyDrop;

use partita::{Ambassador, Callback, Error, ErrorKind, FederateAmbassador, Result};

use crate::callbacks::partita_callbacks;

pub(crate) struct Listener {
    table: partita_callbacks,
    context: *mut c_void,
}

// SAFETY: the header tells the federate on which threads its context is used, by one callback at a time.
unsafe impl Send for Listener {}

impl Listener {
    pub(crate) unsafe fn new(table: partita_callbacks, context: *mut c_void) -> Self {
        Self { table, context }
    }
}

impl FederateAmbassador for Listener {
    fn callback(&mut self, _: &Ambassador, callback: &Callback<'_>) -> Result<()> {
        FAILURE.with(|failure| {
            failure.take();
            // SAFETY: the context is the one that came with the table.
            unsafe { self.table.invoke(self.context, callback) };
            failure.take().map_or(Ok(()), Err)
        })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(release) = self.table.release {
            // SAFETY: as above; no callback can follow.
            unsafe { release(self.context) }
        }
    }
}

thread_local! {
    // It has no destructor, so it still works when a program's static destructors evoke callbacks.
    static FAILURE: ManuallyDrop<Cell<Option<Error>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// Says that the callback which this thread is running has failed, as an exception does in other languages.
/// The call that evoked it then gives `PARTITA_ERROR_RTI_INTERNAL_ERROR` with the description, which may be
/// null; an immediate callback has nobody to tell. Either way the callback counts as delivered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_fail_callback(description: *const c_char) {
    // SAFETY: the caller's contract.
    let description = (!description.is_null()).then(|| unsafe { CStr::from_ptr(description) });
    let description = description.unwrap_or(c"no reason was given");
    let error = Error::new(ErrorKind::FederateInternalError, description.to_string_lossy());
    FAILURE.with(|failure| failure.set(Some(error)));
}
