//! Why a model was refused.

use std::fmt;

/// The message reads `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelError {
    pub kind: ModelErrorKind,
    pub message: String,
}

/// The standard's exception, by its 2025 name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelErrorKind {
    /// The file is not well-formed XML or FED, or is too large to read.
    ErrorReadingFom,
    /// The file is well-formed, but holds something that no object model may.
    InvalidFom,
    /// The modules disagree, or refer to something that none defines.
    InconsistentFom,
    ErrorReadingMim,
    InvalidMim,
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}
