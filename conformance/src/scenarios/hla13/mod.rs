//! Where HLA 1.3 differs. The clauses are those of its interface specification.

pub mod regions;
pub mod rules;

/// A scenario that every RTI of HLA 1.3 must pass.
macro_rules! hla13 {
    ($function:ident, $clause:literal) => {
        $crate::frame::Scenario::new(
            stringify!($function),
            $crate::frame::Basis::Standard(concat!("HLA 1.3, ", $clause)),
            $function,
        )
        .until($crate::frame::Edition::Hla13)
    };
}
use hla13;
