//! Why a model was refused.

use std::fmt;

use serde::{Deserialize, Serialize};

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

/// Where in an execution's files something was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    /// Which file, in the order of merging.
    pub source: u32,
    /// Bytes into the decoded text.
    pub offset: u32,
}

impl Place {
    pub const STANDARD_MIM: u32 = u32::MAX;

    pub fn is_standard(self) -> bool {
        self.source == Self::STANDARD_MIM
    }

    pub fn unreadable(self, cause: impl ToString) -> Fault {
        self.fault(ModelErrorKind::ErrorReadingFom, cause)
    }

    pub fn invalid(self, cause: impl ToString) -> Fault {
        self.fault(ModelErrorKind::InvalidFom, cause)
    }

    pub fn inconsistent(self, cause: impl ToString) -> Fault {
        self.fault(ModelErrorKind::InconsistentFom, cause)
    }

    /// `cause` ends with what `earlier` says; the message goes on with where that is.
    pub fn contradicts(self, earlier: Place, cause: impl ToString) -> Fault {
        Fault { earlier: Some(earlier), ..self.inconsistent(cause) }
    }

    fn fault(self, kind: ModelErrorKind, cause: impl ToString) -> Fault {
        Fault { kind, place: self, cause: cause.to_string(), earlier: None }
    }
}

/// A [`ModelError`] whose places are not yet file names and lines.
#[derive(Debug)]
pub(super) struct Fault {
    pub kind: ModelErrorKind,
    pub place: Place,
    pub cause: String,
    pub earlier: Option<Place>,
}

/// A user's text for a message: quoted, on one line, and short.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
