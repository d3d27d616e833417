//! Object models: reading the four file formats into one model, and merging modules.

mod error;
mod fdd;
mod handle;
mod names;
mod slots;
mod switches;

pub use error::{ModelError, ModelErrorKind};
pub use fdd::{Attribute, Dimension, Fdd, InteractionClass, ObjectClass, Parameter, Transportation};
pub(crate) use handle::handle;
pub use handle::*;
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

/// A FOM module, MIM or FED file, as the federate read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    /// What the federate called it. Errors and the MOM repeat it; it is never opened here.
    pub designator: String,
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
}
