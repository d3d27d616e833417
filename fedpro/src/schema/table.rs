//! Turns one table into the code that reads and writes every call, or every callback.
//!
//! A row gives the member's number, the core's variant, the message's fields in order from 1, and in braces the
//! arguments that this overload fixes. Fields under `receipt` come last, and belong to the callback's
//! [`Receipt`]. Writing picks the first row that fits.

use std::borrow::Cow;

use partita::protocol::*;

pub(super) use super::field::{Context, plain, single};
pub(super) use super::wire::put_message;

pub(super) fn unnamed<'a>() -> Text<'a> {
    Cow::Borrowed("")
}

pub(super) fn empty<'a, T: Clone>() -> List<'a, T> {
    Cow::Borrowed(&[])
}

/// What a receipt holds where its message says nothing.
pub(super) fn bare_receipt<'a>() -> Receipt<'a> {
    Receipt {
        producer: None,
        transportation: TransportationTypeHandle::RELIABLE,
        sent_order: OrderType::Receive,
        received_order: OrderType::Receive,
        time: None,
        retraction: None,
        regions: None,
    }
}

/// Counts a message's fields.
pub(super) struct Numbers(pub u32);

impl Numbers {
    #[inline]
    pub fn step(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
}

macro_rules! via {
    (; $function:ident $arguments:tt) => { plain::$function $arguments };
    ($form:ident; $function:ident $arguments:tt) => { $form::$function $arguments };
}

macro_rules! table {
    (Call -> Shape: $($number:literal $variant:ident $fields:tt $({ $($fixed:tt)* })? $(-> $shape:ident)?;)*) => {
        table! { Call: $($number $variant $fields $({ $($fixed)* })?;)* }

        /// What the response to the request of this number holds.
        #[inline]
        pub(super) fn shape(number: u32) -> Shape {
            match number {
                $($($number => Shape::$shape,)?)*
                _ => Shape::None,
            }
        }
    };
    ($enum:ident: $($number:literal $variant:ident ($($field:ident $(in $form:ident)?),*)
        $($receipt:ident ($($part:ident),* $(where $absent:ident: None)?))?
        $({ $($fixed:ident: $value:expr),* })?;)*) => {
        /// `None` if no member has this number.
        #[inline]
        #[allow(unused_mut, unused_variables, clippy::needless_update, reason = "rows differ in what they use")]
        pub(super) fn read<'a>(number: u32, body: &'a [u8], context: &'a Context<'a>) -> Result<Option<$enum<'a>>> {
            let mut at = Numbers(0);
            Ok(Some(match number {
                $($number => $enum::$variant {
                    $($field: via!($($form)?; read(body, at.step(), context))?,)*
                    $($receipt: Receipt { $($part: plain::read(body, at.step(), context)?,)* ..bare_receipt() },)?
                    $($($fixed: $value,)*)?
                },)*
                _ => return Ok(None),
            }))
        }

        /// Returns the member's number, or `None` if the protocol has no such message.
        #[inline]
        #[allow(unreachable_patterns, clippy::bool_comparison, clippy::partialeq_to_none, reason = "rows differ")]
        pub(super) fn write(value: &$enum, out: &mut Vec<u8>) -> Option<u32> {
            let mut at = Numbers(0);
            match value {
                $($enum::$variant { $($field,)* $($receipt,)? $($($fixed,)*)? }
                    if $(via!($($form)?; fits($field)) &&)* $($($receipt.$absent.is_none() &&)?)?
                        $($(*$fixed == $value &&)*)? true =>
                {
                    put_message(out, $number, |_out| {
                        $(via!($($form)?; write($field, _out, at.step()));)*
                        $($(plain::write(&$receipt.$part, _out, at.step());)*)?
                    });
                    Some($number)
                })*
                _ => None,
            }
        }

        /// The name and the schema's type of each field of a member, from a value of its variant.
        #[cfg(all(test, feature = "shared"))]
        pub(super) fn describe(number: u32, value: &$enum) -> Vec<(&'static str, &'static str)> {
            match (number, value) {
                $(($number, $enum::$variant { $($field,)* $($receipt,)? .. }) => vec![
                    $((stringify!($field), via!($($form)?; type_of($field))),)*
                    $($((stringify!($part), plain::type_of(&$receipt.$part)),)*)?
                ],)*
                _ => panic!("{value:?} is not member {number}"),
            }
        }
    };
}
pub(super) use {table, via};
