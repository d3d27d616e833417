//! An ambassador's life: creation, connection and the delivery of callbacks.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use partita::{Ambassador, CallbackModel, Configuration, Credentials, Edition, ErrorKind, Uncancellable};

use crate::argument::{bytes, or_empty, required, sized, text, unknown};
use crate::callbacks::partita_callbacks;
use crate::constants::*;
use crate::failure::{Failure, Result, guard};
use crate::listener::Listener;
use crate::output::give_text;
use crate::status::partita_status;
use crate::types::partita_bytes;

/// One federate's access to an RTI.
pub struct partita_ambassador {
    /// Shared with each evoking call, because a callback may destroy this object.
    inner: Arc<Ambassador>,
}

/// How to connect. Set `size`; any other member may be zero. Later releases add members only at the end.
#[repr(C)]
pub struct partita_connect_options {
    /// `sizeof(partita_connect_options)`.
    pub size: usize,
    /// The RTI's address, such as `local` (the default), `inproc` or `tcp://host:port`, or another vendor's
    /// local settings designator.
    pub address: *const c_char,
    /// HLA 4's additional settings.
    pub additional_settings: *const c_char,
    /// HLA 4's configuration name.
    pub configuration_name: *const c_char,
    /// The kind of `credentials`, such as `HLAplainTextPassword`.
    pub credentials_type: *const c_char,
    /// The credentials, encoded as the standard says for their kind.
    pub credentials: partita_bytes,
}

/// What `partita_connect` made of its options.
#[repr(C)]
pub struct partita_configuration_result {
    pub configuration_used: bool,
    pub address_used: bool,
    pub additional_settings: partita_settings_result,
    /// Names the server and the kind of link. Free it.
    pub message: *mut c_char,
}

/// Runs the body of a service.
#[inline]
pub(crate) unsafe fn serve(
    ambassador: *const partita_ambassador,
    body: impl FnOnce(&Arc<Ambassador>) -> Result<()>,
) -> partita_status {
    let _whole = Uncancellable::begin();
    // SAFETY: the caller's contract.
    unsafe { serve_message(ambassador, body) }
}

/// The same for an update or an interaction. Those pass no cancellation point unless they wait or are reported,
/// and then the runtime holds cancellation off.
#[inline]
pub(crate) unsafe fn serve_message(
    ambassador: *const partita_ambassador,
    body: impl FnOnce(&Arc<Ambassador>) -> Result<()>,
) -> partita_status {
    // SAFETY: the caller's contract.
    let ambassador = unsafe { required(ambassador, "ambassador") };
    let edition = ambassador.as_ref().map_or(Edition::Ieee2025, |ambassador| ambassador.inner.edition());
    guard(edition, || body(&ambassador?.inner))
}

/// Makes an ambassador that is not yet connected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_ambassador_create(
    edition: partita_edition,
    ambassador: *mut *mut partita_ambassador,
) -> partita_status {
    let _whole = Uncancellable::begin();
    guard(Edition::Ieee2025, || {
        let edition = match edition {
            PARTITA_EDITION_HLA_1_3 => Edition::Hla13,
            PARTITA_EDITION_IEEE_2000 => Edition::Ieee2000,
            PARTITA_EDITION_IEEE_2010 => Edition::Ieee2010,
            PARTITA_EDITION_IEEE_2025 => Edition::Ieee2025,
            _ => return Err(Failure::Argument("edition", format!("is {edition}, which is not an edition"))),
        };
        if ambassador.is_null() {
            return Err(Failure::null("ambassador"));
        }
        let made = partita_ambassador { inner: Arc::new(Ambassador::new(edition)) };
        // SAFETY: the caller's contract; the pointer is not null.
        unsafe { ambassador.write(Box::into_raw(Box::new(made))) };
        Ok(())
    })
}

/// Frees `*ambassador` and sets it to null, so a second call does nothing. A federate that is still joined is
/// resigned by its automatic resign directive. A callback may do this, but no other thread may be using the
/// ambassador.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_ambassador_destroy(ambassador: *mut *mut partita_ambassador) {
    // SAFETY: the caller's contract. The object came from `Box::into_raw`, and `abandon` has waited for any
    // callback that was using it on another thread.
    unsafe {
        let owned = ambassador.as_ref().copied().unwrap_or_default();
        if let Some(partita_ambassador { inner }) = owned.as_ref() {
            let _whole = Uncancellable::begin();
            guard(inner.edition(), || {
                inner.abandon();
                Ok(())
            });
            ambassador.write(ptr::null_mut());
            drop(Box::from_raw(owned));
        }
    }
}

/// Connect (4.2). The table is copied, and each callback gets `context`. All but `ambassador` may be null.
/// Before 2010 it only keeps its arguments, and the link opens when a service names a federation execution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_connect(
    ambassador: *const partita_ambassador,
    callbacks: *const partita_callbacks,
    context: *mut c_void,
    model: partita_callback_model,
    options: *const partita_connect_options,
    result: *mut partita_configuration_result,
) -> partita_status {
    // SAFETY: the caller's contract. Both structs are valid as zeros.
    unsafe {
        let listener = sized(callbacks, "callbacks").map(|(table, _)| Listener::new(table, context));
        serve(ambassador, |ambassador| {
            let listener = listener?;
            let model = match model {
                PARTITA_CALLBACKS_IMMEDIATE => CallbackModel::Immediate,
                PARTITA_CALLBACKS_EVOKED => CallbackModel::Evoked,
                _ => return Err(unknown(ErrorKind::UnsupportedCallbackModel, model, "a callback model")),
            };
            let (options, later) = sized(options, "options")?;
            if later.iter().any(|&byte| byte != 0) {
                return Err(Failure::Argument("options", "sets a member of a later release".to_owned()));
            }
            let optional = |pointer, name| text(or_empty(pointer), name).map(str::to_owned);
            let partita_bytes { data, size } = options.credentials;
            let credentials = Credentials {
                kind: optional(options.credentials_type, "credentials_type")?,
                data: bytes(data, size, "credentials")?.to_vec(),
            };
            let configuration = Configuration {
                name: optional(options.configuration_name, "configuration_name")?,
                address: optional(options.address, "address")?,
                additional_settings: optional(options.additional_settings, "additional_settings")?,
                credentials: (!options.credentials_type.is_null()).then_some(credentials),
                ..Configuration::default()
            };
            let outcome = ambassador.connect(listener, model, configuration)?;
            if !result.is_null() {
                result.write(partita_configuration_result {
                    configuration_used: outcome.configuration_used,
                    address_used: outcome.address_used,
                    additional_settings: outcome.additional_settings as u32,
                    message: give_text(&outcome.message),
                });
            }
            Ok(())
        })
    }
}

/// Disconnect (4.3). When it returns, no callback is running or will run, and the library has no
/// thread for this ambassador.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_disconnect(ambassador: *const partita_ambassador) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe { serve(ambassador, |ambassador| Ok(ambassador.disconnect()?)) }
}

/// Evoke Callback (10.41). Delivers one callback, for which it waits up to `seconds`; a negative time or NaN
/// counts as zero. `more`, which may be null, tells whether others are waiting.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn partita_evoke_callback(
    ambassador: *const partita_ambassador,
    seconds: f64,
    more: *mut bool,
) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe { evoke(ambassador, more, |ambassador| ambassador.evoke_callback(partita::seconds(seconds))) }
}

/// Evoke Multiple Callbacks (10.42). Delivers callbacks for `minimum_seconds`, and then while any are
/// waiting, up to `maximum_seconds`. `more` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn partita_evoke_multiple_callbacks(
    ambassador: *const partita_ambassador,
    minimum_seconds: f64,
    maximum_seconds: f64,
    more: *mut bool,
) -> partita_status {
    let (minimum, maximum) = (partita::seconds(minimum_seconds), partita::seconds(maximum_seconds));
    // SAFETY: the caller's contract.
    unsafe { evoke(ambassador, more, |ambassador| ambassador.evoke_multiple_callbacks(minimum, maximum)) }
}

/// Tick (HLA 1.3). Delivers the callbacks that are ready, for up to 0.1 s. If there are none, it lets other
/// processes run, so it suits a loop that waits. `more` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn partita_tick(
    ambassador: *const partita_ambassador,
    more: *mut bool,
) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe { evoke(ambassador, more, Ambassador::tick) }
}

/// Enable Callbacks (10.43).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_enable_callbacks(ambassador: *const partita_ambassador) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe { serve(ambassador, |ambassador| Ok(ambassador.enable_callbacks()?)) }
}

/// Disable Callbacks (10.44). They are kept until they are enabled again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_disable_callbacks(ambassador: *const partita_ambassador) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe { serve(ambassador, |ambassador| Ok(ambassador.disable_callbacks()?)) }
}

/// cbindgen:ignore
#[allow(unused_doc_comments, reason = "it keeps the import out of the header")]
unsafe extern "C-unwind" {
    fn pthread_testcancel();
}

/// Its end is a cancellation point, since a thread that evokes in a loop may have no other.
#[inline]
unsafe fn evoke(
    ambassador: *const partita_ambassador,
    more: *mut bool,
    deliver: impl FnOnce(&Ambassador) -> partita::Result<bool>,
) -> partita_status {
    // SAFETY: the caller's contract. When cancellation unwinds, no frame of ours has anything left to drop.
    unsafe {
        let status = serve(ambassador, |ambassador| {
            let waiting = deliver(&Arc::clone(ambassador))?;
            if !more.is_null() {
                more.write(waiting);
            }
            Ok(())
        });
        pthread_testcancel();
        status
    }
}
