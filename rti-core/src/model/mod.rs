//! Object models: reading the four file formats into one model, and merging modules.
//!
//! `read` turns a file into a tree, `merge` adds the tree to the `tables`, and `link` makes the [`Fdd`] of those.
//! `review`, `convert` and `decode` serve the tools.

mod convert;
mod data_types;
mod decode;
mod error;
mod fdd;
mod handle;
pub mod limits;
mod link;
mod manager;
mod merge;
pub(crate) mod names;
mod object_model;
mod read;
mod review;
mod schema;
mod slots;
mod switches;
mod tables;
mod write;

pub use convert::{Conversion, convert, newest_format};
pub use data_types::{DataType, Field};
pub use decode::{DecodeError, Decoded, Decoder};
pub use error::{ModelError, ModelErrorKind};
pub use fdd::{Attribute, Dimension, Fdd, InteractionClass, ObjectClass, Parameter, Transportation};
pub(crate) use handle::handle;
pub use handle::*;
pub use object_model::{ObjectModel, STANDARD_MIM};
pub use review::{Finding, Passage, Severity, review};
use serde::{Deserialize, Serialize};
pub use slots::Slots;
pub use switches::Switches;

/// An edition of the standard, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    Hla13,
    Ieee2000,
    Ieee2010,
    Ieee2025,
}

impl Edition {
    /// The edition whose XML format serves this one.
    fn xml(self) -> Self {
        self.max(Self::Ieee2010)
    }
}

/// A FOM module, MIM or FED file, as the federate read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    /// What the federate called it. Errors and the MOM repeat it; it is never opened here.
    pub designator: String,
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
}
