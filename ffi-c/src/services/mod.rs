//! One function for each row of the table of services.

use std::ffi::c_char;

use partita::Call;

use crate::ambassador::{partita_ambassador, serve};
use crate::argument::{Argument, or_empty};
use crate::constants::*;
use crate::output::{Defined, Optional, Output};
use crate::status::partita_status;
use crate::types::*;

/// The body of a service: `call!(ambassador, Variant { field, field: parameter }, values => output)`.
macro_rules! call {
    ($ambassador:ident, $variant:ident { $($field:ident $(: $parameter:ident)?),* } $(, $values:ident)?
        $(=> $output:expr)?) => {{
        let output = call!(@first $($output,)? ());
        // SAFETY: the caller's contract. The call borrows the arguments only until it returns.
        unsafe {
            call!(@serve $($values)?)($ambassador, |ambassador| {
                output.check()?;
                $(
                    let given = $values;
                    let mut $values = smallvec::SmallVec::new();
                    given.read_into(&mut $values)?;
                )?
                let call = Call::$variant {
                    $($field: call!(@read $($parameter)? $field),)*
                    $($values: $values.as_slice().into())?
                };
                output.put(ambassador.call(&call)?)
            })
        }
    }};
    (@serve) => { serve };
    (@serve $values:ident) => { crate::ambassador::serve_message };
    (@first $first:expr $(, $other:expr)?) => { $first };
    (@read $parameter:ident $($other:ident)?) => { Argument::read($parameter, stringify!($parameter))? };
}

// The header follows this order, which is the standard's.
mod execution;

mod federation;

mod declaration;

mod object;

mod ownership;

mod time;

mod data_distribution;

mod support;

mod hla13;
