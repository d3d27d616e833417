//! Partita, a Run-Time Infrastructure for the High Level Architecture (IEEE 1516): the Rust API.
//!
//! A federate is an [`Ambassador`], through which it invokes services, and a [`FederateAmbassador`], which
//! receives its callbacks. [`server`] has the other end of the link.
//!
//! ```
//! use std::time::Duration;
//! use partita::{Ambassador, Callback, CallbackModel, Edition};
//!
//! let print = |_: &Ambassador, callback: &Callback| {
//!     println!("{callback:?}");
//!     Ok(())
//! };
//! let rti = Ambassador::new(Edition::Ieee2025);
//! rti.connect(print, CallbackModel::Evoked, "inproc")?;
//! rti.list_federation_executions()?;
//! rti.evoke_callback(Duration::from_secs(1))?;
//! rti.disconnect()?;
//! # Ok::<(), partita::Error>(())
//! ```

/// Makes an [`Error`] from a kind and a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)*))
    };
}

mod ambassador;
mod connect;
mod fork;
#[doc(hidden)]
pub mod fuzzing;
mod guest;
mod link;
mod modules;
mod security;
pub mod server;
mod time_library;

pub use ambassador::{Ambassador, CallbackModel, FederateAmbassador, inspection, seconds};
pub use connect::{AdditionalSettingsResult, Configuration, ConfigurationResult, DEFAULT_PORT};
#[doc(hidden)]
pub use guest::Uncancellable;
#[doc(hidden)]
pub use link::history;
pub use modules::{read_mim, read_module, read_modules};
pub use partita_core::protocol::*;
pub use partita_core::{for_each_call, for_each_callback, model, protocol};
pub use security::Credentials;
pub use time_library::{TimeFunctions, add_time_library};

/// This release of Partita.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
