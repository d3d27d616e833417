//! A scenario and what is known about it.

use super::{Edition, Stage};

/// A scenario that every RTI must pass, with the clauses of IEEE 1516.1 that say so.
///
/// Clauses are those of 2010, unless the scenario starts with a later edition or the text names a document.
#[macro_export]
macro_rules! standard {
    ($function:ident, $clause:literal) => {
        $crate::frame::Scenario::new(
            stringify!($function),
            $crate::frame::Basis::Standard($clause),
            $function,
        )
    };
}

/// A scenario for what Partita promises beyond the standard.
#[macro_export]
macro_rules! partita {
    ($function:ident) => {
        $crate::frame::Scenario::new(stringify!($function), $crate::frame::Basis::Partita, $function)
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub name: &'static str,
    pub basis: Basis,
    pub field_case: Option<&'static str>,
    pub first_edition: Edition,
    pub last_edition: Edition,
    pub needs: &'static [Need],
    pub play: fn(&Stage),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Standard(&'static str),
    Partita,
}

/// What a scenario is skipped without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A process for each federate, to kill or pause.
    OwnProcess,
    /// A server that no other scenario uses, to stop or restart.
    OwnServer,
    /// A driver for a C++ API.
    Cxx,
    /// A driver for a Java API.
    Java,
    /// A client of the Federate Protocol whose connection can be cut.
    FederateProtocol,
    /// An RTI library in the federate's process. Over the Federate Protocol the server sees no settings and no
    /// evoking, and acts as if a callback were invoked when it is sent.
    LocalComponent,
}

impl Scenario {
    pub const fn new(name: &'static str, basis: Basis, play: fn(&Stage)) -> Self {
        let (first_edition, last_edition) = (Edition::Hla13, Edition::Ieee2025);
        Self { name, basis, field_case: None, first_edition, last_edition, needs: &[], play }
    }

    /// Marks it as a fault that users of some RTI have met.
    pub const fn field_case(self, row: &'static str) -> Self {
        Self { field_case: Some(row), ..self }
    }

    pub const fn since(self, first_edition: Edition) -> Self {
        Self { first_edition, ..self }
    }

    pub const fn until(self, last_edition: Edition) -> Self {
        Self { last_edition, ..self }
    }

    pub const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }
}

/// What a skipped scenario unwinds with.
pub struct Skipped(pub String);

/// Ends the scenario without a verdict.
pub fn skip(reason: impl Into<String>) -> ! {
    std::panic::resume_unwind(Box::new(Skipped(reason.into())))
}
