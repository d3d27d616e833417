//! What the members of `CallResponse` hold.

use partita::protocol::*;

use super::field::{Context, Field, JoinResult};
use super::wire;

macro_rules! shapes {
    ($($variant:ident),* $(,)?) => {
        /// All but the first five are the [`Reply`] of the same name, as the one field.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Shape {
            None,
            /// Nothing, although the core returns that there is no retraction handle.
            Untimed,
            Joined,
            Retraction,
            TimeQuery,
            $($variant),*
        }

        fn write_result(reply: &Reply, out: &mut Vec<u8>) {
            match reply {
                $(Reply::$variant(value) => value.write(out, 1),)*
                _ => {}
            }
        }

        fn read_result<'a>(shape: Shape, body: &'a [u8], context: &'a Context<'a>) -> Result<Reply> {
            match shape {
                $(Shape::$variant => Field::read(body, 1, context).map(Reply::$variant),)*
                _ => Ok(Reply::None),
            }
        }
    };
}
shapes! {
    Bool, Number, Rate, Text, Federate, ObjectClass, Attribute, Attributes, InteractionClass, Parameter, Dimension,
    Dimensions, Transportation, Object, Region, Bounds, Order, ResignAction, Time, Interval,
}

/// Clients decode the value even when it is not valid, so there always is one.
fn write_if_valid<'a, T: Field<'a>>(out: &mut Vec<u8>, value: Option<&T>, placeholder: T) {
    wire::put_message(out, 1, |out| {
        value.is_some().write(out, 1);
        value.unwrap_or(&placeholder).write(out, 2);
    });
}

fn read_if_valid<'a, T: Field<'a>>(body: &'a [u8], context: &'a Context<'a>) -> Result<Option<T>> {
    let result = wire::bytes(body, 1)?;
    bool::read(result, 1, context)?.then(|| T::read(result, 2, context)).transpose()
}

#[inline]
pub(super) fn write(shape: Shape, reply: &Reply, time_implementation: &str, out: &mut Vec<u8>) {
    match (shape, reply) {
        (Shape::None | Shape::Untimed, _) => {}
        (Shape::Joined, &Reply::Federate(federate)) => {
            JoinResult { federate, time_implementation: time_implementation.into() }.write(out, 1);
        }
        (_, Reply::Retraction(handle)) => write_if_valid(out, handle.as_ref(), MessageRetractionHandle(0)),
        // Eight zero bytes are the initial time of both standard types.
        (_, Reply::TimeQuery(time)) => write_if_valid(out, time.as_ref(), Time::Integer(0)),
        _ => write_result(reply, out),
    }
}

/// The reply, and after a join the name of the time implementation.
#[inline]
pub(super) fn read<'a>(
    shape: Shape,
    body: &'a [u8],
    context: &'a Context<'a>,
) -> Result<(Reply, Option<String>)> {
    let reply = match shape {
        Shape::Untimed => Reply::Retraction(None),
        Shape::Joined => {
            let joined = JoinResult::read(body, 1, context)?;
            return Ok((Reply::Federate(joined.federate), Some(joined.time_implementation)));
        }
        Shape::Retraction => Reply::Retraction(read_if_valid(body, context)?),
        Shape::TimeQuery => Reply::TimeQuery(read_if_valid(body, context)?),
        _ => read_result(shape, body, context)?,
    };
    Ok((reply, None))
}
