//! The vocabulary: handles, logical time, calls, callbacks, errors, and the frames that pass
//! between a federate and the executive.

mod call;
mod callback;
pub(crate) mod declarations;
mod depiction;
pub(crate) mod edition;
mod error;
pub mod inspection;
pub(crate) mod instances;
pub(crate) mod invocation;
pub(crate) mod lanes;
mod lookup;
pub(crate) mod message;
pub(crate) mod mom;
mod operation;
mod owned;
pub(crate) mod region_slots;
pub(crate) mod regions;
mod reply;
pub(crate) mod subscription;
pub(crate) mod temporal;
mod time;
mod types;
mod values;
pub(crate) mod wire;

pub use call::Call;
pub use callback::Callback;
pub use edition::{TimeClass, TimeEncoding};
pub use error::{Error, ErrorKind, Result, Violation};
pub(crate) use error::{ensure, error};
pub use lanes::Lane;
pub use message::{is_best_effort, is_message};
pub use mom::Connected;
pub use operation::Operation;
pub use owned::IntoOwned;
pub use reply::Reply;
pub(crate) use reply::for_each_reply;
pub use time::{CustomTime, CustomValue, Interval, Time, TimeLibrary, Timeline};
pub use types::*;
pub use values::Values;
pub use wire::{MAX_MESSAGE_BYTES, Ticket, VERSION, is_request};

pub use crate::model::{
    AttributeHandle, DimensionHandle, Edition, InteractionClassHandle, Module, ObjectClassHandle, OrderType,
    ParameterHandle, ResignAction, TransportationTypeHandle,
};

/// A hashed map whose order depends only on what was done to it, so that runs repeat.
pub(crate) type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
pub(crate) type Set<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
