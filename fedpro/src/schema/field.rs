//! How each argument of a call or a callback appears in a protobuf message.

use std::borrow::Cow;
use std::cell::OnceCell;

use partita::protocol::*;

use super::wire::{self, malformed};

/// How a client gives an object model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    File { name: &'a str, content: &'a [u8] },
    Zip(&'a [u8]),
    Url(&'a str),
}

/// Up to this many values in a message are decoded with no allocation.
const BORROWED_VALUES: usize = 32;
type Pairs<'a, H> = OnceCell<[(H, &'a [u8]); BORROWED_VALUES]>;

/// What decoding one message needs. The result borrows from it.
pub struct Context<'a> {
    time_implementation: &'a str,
    open: &'a dyn Fn(Source) -> Result<Module>,
    attributes: Pairs<'a, AttributeHandle>,
    parameters: Pairs<'a, ParameterHandle>,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(time_implementation: &'a str, open: &'a dyn Fn(Source) -> Result<Module>) -> Self {
        Self { time_implementation, open, attributes: OnceCell::new(), parameters: OnceCell::new() }
    }

    /// For responses and callbacks, which hold no modules.
    #[inline]
    pub fn for_client(time_implementation: &'a str) -> Self {
        Self::new(time_implementation, &|_| Err(malformed("a module is out of place")))
    }
}

/// A value that is one field of a message.
pub(super) trait Field<'a>: Sized {
    /// Its type in the standard's schema.
    const TYPE: &'static str;

    fn read(message: &'a [u8], number: u32, context: &'a Context<'a>) -> Result<Self>;
    fn write(&self, out: &mut Vec<u8>, number: u32);
}

/// A value that is a message. An absent one reads as an empty one.
pub(super) trait Message<'a>: Sized {
    const NAME: &'static str;

    fn decode(body: &'a [u8], context: &'a Context<'a>) -> Result<Self>;
    fn encode(&self, out: &mut Vec<u8>);
}

/// A message that the schema also has a collection of.
pub(super) trait Element<'a>: Message<'a> + Clone {
    const COLLECTION: &'static str;
}

impl<'a, T: Message<'a>> Field<'a> for T {
    const TYPE: &'static str = T::NAME;

    #[inline]
    fn read(message: &'a [u8], number: u32, context: &'a Context<'a>) -> Result<Self> {
        T::decode(wire::bytes(message, number)?, context)
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>, number: u32) {
        wire::put_message(out, number, |out| self.encode(out));
    }
}

/// Implements [`Field`] or [`Message`] from two expressions.
macro_rules! implement {
    ($(Field for $type:ty = $name:expr, |$message:ident, $at:ident, $context:pat_param| $read:expr,
        |$value:ident, $out:ident, $to:ident| $write:expr;)*) => {$(
        impl<'a> Field<'a> for $type {
            const TYPE: &'static str = $name;

            #[inline]
            fn read($message: &'a [u8], $at: u32, $context: &'a Context<'a>) -> Result<Self> {
                $read
            }

            #[inline]
            fn write(&self, $out: &mut Vec<u8>, $to: u32) {
                let $value = self;
                $write
            }
        }
    )*};
    ($(Message for $type:ty = $name:expr, |$body:ident, $context:pat_param| $decode:expr,
        |$value:ident, $out:ident| $encode:expr;)*) => {$(
        impl<'a> Message<'a> for $type {
            const NAME: &'static str = $name;

            #[inline]
            fn decode($body: &'a [u8], $context: &'a Context<'a>) -> Result<Self> {
                $decode
            }

            #[inline]
            fn encode(&self, $out: &mut Vec<u8>) {
                let $value = self;
                $encode
            }
        }
    )*};
}

fn text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes)
        .map_err(|error| Error::new(ErrorKind::RtiInternalError, format!("a string is not UTF-8: {error}")))
}

fn repeated<'a, T>(message: &'a [u8], number: u32, decode: impl Fn(&'a [u8]) -> Result<T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    wire::each(message, number, |bytes| decode(bytes).map(|element| all.push(element)))?;
    Ok(all)
}

implement! {
    Field for bool = "bool", |message, at, _| Ok(wire::scalar(message, at)? != 0),
        |value, out, at| wire::put_number(out, at, u64::from(*value));
    // The protocol's numbers have 32 bits, and the core's 64.
    Field for u64 = "uint32", |message, at, _| Ok(wire::scalar(message, at)? & u64::from(u32::MAX)),
        |value, out, at| wire::put_number(out, at, u64::min(*value, u32::MAX.into()));
    Field for f64 = "double", |message, at, _| wire::scalar(message, at).map(f64::from_bits),
        |value, out, at| wire::put_double(out, at, *value);
    Field for Tag<'a> = "bytes", |message, at, _| wire::bytes(message, at).map(Cow::Borrowed),
        |value, out, at| wire::put_bytes(out, at, value);
    Field for Text<'a> = "string", |message, at, _| text(wire::bytes(message, at)?).map(Cow::Borrowed),
        |value, out, at| wire::put_bytes(out, at, value.as_bytes());
    Field for String = "string", |message, at, _| text(wire::bytes(message, at)?).map(String::from),
        |value, out, at| wire::put_bytes(out, at, value.as_bytes());
    Field for List<'a, String> = "repeated string",
        |message, at, _| repeated(message, at, |bytes| text(bytes).map(String::from)).map(Cow::Owned),
        |names, out, at| names.iter().for_each(|name| wire::put_message(out, at, |out| out.extend(name.bytes())));
}

macro_rules! enumerations {
    ($($name:ident, $error:ident, $from:expr, $offset:literal;)*) => {
        implement! {$(
            Field for $name = stringify!($name),
                |message, at, _| {
                    let number = wire::scalar(message, at)?;
                    u32::try_from(number).ok().and_then($from).ok_or_else(|| {
                        Error::new(ErrorKind::$error, format!("{} is no {}", number as i64, Self::TYPE))
                    })
                },
                |value, out, at| wire::put_number(out, at, *value as u64 - $offset);
        )*}
    };
}

fn order_type(number: u32) -> Option<OrderType> {
    [OrderType::Receive, OrderType::TimeStamp].get(number as usize).copied()
}

fn resign_action(number: u32) -> Option<ResignAction> {
    use ResignAction::*;
    let actions = [
        UnconditionallyDivestAttributes,
        DeleteObjects,
        CancelPendingOwnershipAcquisitions,
        DeleteObjectsThenDivest,
        CancelThenDeleteThenDivest,
        NoAction,
    ];
    actions.get(number as usize).copied()
}

// Each row ends with the number that the core gives to the schema's 0.
enumerations! {
    OrderType, InvalidOrderType, order_type, 1;
    ResignAction, InvalidResignAction, resign_action, 0;
    ServiceGroup, InvalidServiceGroup, ServiceGroup::from_repr, 0;
    SynchronizationPointFailureReason, CouldNotDecode, SynchronizationPointFailureReason::from_repr, 0;
    SaveStatus, CouldNotDecode, SaveStatus::from_repr, 0;
    SaveFailureReason, CouldNotDecode, SaveFailureReason::from_repr, 0;
    RestoreStatus, CouldNotDecode, RestoreStatus::from_repr, 0;
    RestoreFailureReason, CouldNotDecode, RestoreFailureReason::from_repr, 0;
}

/// Bytes of the wrong length read as the invalid handle, for which each service has its own exception.
macro_rules! handles {
    ($($name:ident($number:ty)),*) => {
        implement! {$(
            Message for $name = stringify!($name),
                |body, _| Ok(Self(wire::bytes(body, 1)?.try_into().map_or(0, <$number>::from_be_bytes))),
                |handle, out| wire::put_bytes(out, 1, &handle.0.to_be_bytes());
        )*}
    };
}
handles! {
    FederateHandle(u32), ObjectClassHandle(u32), AttributeHandle(u32), InteractionClassHandle(u32),
    ParameterHandle(u32), ObjectInstanceHandle(u32), TransportationTypeHandle(u32), DimensionHandle(u32),
    RegionHandle(u64)
}

/// Pitch's Java client compares only the last four bytes of a retraction handle, so the federate's number is
/// mixed into them, from the end that serial numbers reach last. Doing it twice undoes it.
fn mix(handle: MessageRetractionHandle) -> MessageRetractionHandle {
    MessageRetractionHandle(handle.0 ^ u64::from(handle.federate().0.reverse_bits()))
}

implement! {
    Message for MessageRetractionHandle = "MessageRetractionHandle",
        |body, _| Ok(mix(Self(wire::bytes(body, 1)?.try_into().map_or(0, u64::from_be_bytes)))),
        |handle, out| wire::put_bytes(out, 1, &mix(*handle).0.to_be_bytes());
}

/// Bytes that are not of the federation's time type read as a custom type's, which the service then refuses.
macro_rules! times {
    ($($type:ident = $name:literal),*) => {
        implement! {$(
            Message for $type = $name,
                |body, context| {
                    let bytes = wire::bytes(body, 1)?;
                    let decoded = $type::decode(context.time_implementation, bytes);
                    Ok(decoded.unwrap_or_else(|_| Self::Custom(CustomValue::new(bytes))))
                },
                |time, out| match time {
                    Self::Integer(value) => wire::put_bytes(out, 1, &value.to_be_bytes()),
                    Self::Float(value) => wire::put_bytes(out, 1, &value.to_be_bytes()),
                    Self::Custom(value) => wire::put_bytes(out, 1, value.bytes()),
                };
        )*}
    };
}
times!(Time = "LogicalTime", Interval = "LogicalTimeInterval");

macro_rules! records {
    ($($type:ty = $name:literal { $($number:literal $field:tt),* })*) => {
        implement! {$(
            Message for $type = $name,
                |body, context| Ok(Self { $($field: Field::read(body, $number, context)?),* }),
                |record, out| { $(record.$field.write(out, $number);)* };
        )*}
    };
}

/// The result of joining.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct JoinResult {
    pub federate: FederateHandle,
    pub time_implementation: String,
}

/// What a federate passes to connect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Configuration {
    pub name: String,
    pub address: String,
    pub settings: String,
}

/// Not `Debug`, so that no password can reach a log.
#[derive(Clone)]
pub struct Credentials<'a> {
    pub kind: Text<'a>,
    pub data: Tag<'a>,
}

/// A service's exception, under the name that the client's edition has for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception<'a> {
    pub name: Text<'a>,
    pub details: Text<'a>,
}

#[derive(Clone)]
struct DimensionAndRange(DimensionHandle, RangeBounds);

records! {
    RangeBounds = "RangeBounds" { 1 lower, 2 upper }
    AttributeRegions = "AttributeSetRegionSetPair" { 1 attributes, 2 regions }
    DimensionAndRange = "DimensionAndRange" { 1 0, 2 1 }
    FederationExecutionInformation = "FederationExecutionInformation" { 1 name, 2 time_implementation }
    FederationExecutionMember = "FederationExecutionMemberInformation" { 1 name, 2 federate_type }
    FederateSaveStatus = "FederateHandleSaveStatusPair" { 1 federate, 2 status }
    FederateRestoreStatus = "FederateRestoreStatus" { 1 pre_restore, 2 post_restore, 3 status }
    JoinResult = "JoinResult" { 1 federate, 2 time_implementation }
    Configuration = "RtiConfiguration" { 1 name, 2 address, 3 settings }
    Credentials<'a> = "Credentials" { 1 kind, 2 data }
    Exception<'a> = "ExceptionData" { 1 name, 2 details }
}

fn source(body: &[u8]) -> Result<Source<'_>> {
    match wire::choice(body, 3)? {
        (1, file) => Ok(Source::File { name: text(wire::bytes(file, 1)?)?, content: wire::bytes(file, 2)? }),
        (2, archive) => Ok(Source::Zip(archive)),
        (3, url) => text(url).map(Source::Url),
        _ => Err(malformed("a module has no content")),
    }
}

implement! {
    // The protocol conveys a region's ranges, and no handle.
    Message for ConveyedRegion = "ConveyedRegion",
        |body, context| {
            let range = |bytes| DimensionAndRange::decode(bytes, context).map(|range| (range.0, range.1));
            Ok(Self { handle: RegionHandle(0), ranges: repeated(body, 1, range)? })
        },
        |region, out| {
            region.ranges.iter().for_each(|&(dimension, bounds)| DimensionAndRange(dimension, bounds).write(out, 1))
        };
    // A module without content is one that the client could not open, and leaves to the server.
    Message for Module = "FomModule", |body, context| (context.open)(source(body)?),
        |module, out| match module.content.is_empty() {
            true => wire::put_message(out, 3, |out| out.extend(module.designator.bytes())),
            false => wire::put_message(out, 1, |out| {
                module.designator.write(out, 1);
                wire::put_bytes(out, 2, &module.content);
            }),
        };
}

macro_rules! collections {
    ($($type:ty = $name:literal,)*) => {$(
        impl Element<'_> for $type {
            const COLLECTION: &'static str = $name;
        }
    )*};
}
collections! {
    FederateHandle = "FederateHandleSet",
    AttributeHandle = "AttributeHandleSet",
    InteractionClassHandle = "InteractionClassHandleSet",
    DimensionHandle = "DimensionHandleSet",
    RegionHandle = "RegionHandleSet",
    AttributeRegions = "AttributeSetRegionSetPairList",
    ConveyedRegion = "ConveyedRegionSet",
    Module = "FomModuleSet",
    FederationExecutionInformation = "FederationExecutionInformationSet",
    FederationExecutionMember = "FederationExecutionMemberInformationSet",
    FederateSaveStatus = "FederateHandleSaveStatusPairArray",
    FederateRestoreStatus = "FederateRestoreStatusArray",
}

impl<'a, T: Element<'a>> Message<'a> for Vec<T> {
    const NAME: &'static str = T::COLLECTION;

    fn decode(body: &'a [u8], context: &'a Context<'a>) -> Result<Self> {
        repeated(body, 1, |bytes| T::decode(bytes, context))
    }

    fn encode(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|element| element.write(out, 1));
    }
}

impl<'a, T: Element<'a>> Message<'a> for List<'a, T> {
    const NAME: &'static str = T::COLLECTION;

    fn decode(body: &'a [u8], context: &'a Context<'a>) -> Result<Self> {
        Vec::decode(body, context).map(Cow::Owned)
    }

    fn encode(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|element| element.write(out, 1));
    }
}

#[inline]
fn values<'a, H>(body: &'a [u8], room: &'a Pairs<'a, H>, context: &'a Context<'a>) -> Result<Values<'a, H>>
where
    H: Field<'a> + Copy + Default + From<u32> + Into<u32>,
{
    let pair = |bytes| Ok((H::read(bytes, 1, context)?, wire::bytes(bytes, 2)?));
    let (mut pairs, mut count) = ([(H::default(), &[][..]); BORROWED_VALUES], 0);
    wire::each(body, 1, |bytes| {
        if let Some(slot) = pairs.get_mut(count) {
            *slot = pair(bytes)?;
        }
        count += 1;
        Ok(())
    })?;
    if count <= BORROWED_VALUES && room.get().is_none() {
        return Ok(room.get_or_init(|| pairs)[..count].into());
    }
    Ok(repeated(body, 1, pair)?.into_iter().collect())
}

macro_rules! maps {
    ($($handle:ident = $name:literal in $room:ident),*) => {
        implement! {$(
            Message for Values<'a, $handle> = $name, |body, context| values(body, &context.$room, context),
                |values, out| for (handle, value) in values.iter() {
                    wire::put_message(out, 1, |out| {
                        handle.write(out, 1);
                        wire::put_bytes(out, 2, value);
                    });
                };
        )*}
    };
}
maps! {
    AttributeHandle = "AttributeHandleValueMap" in attributes,
    ParameterHandle = "ParameterHandleValueMap" in parameters
}

/// Arguments that one overload has and another lacks. In a message that has the field, they are present.
macro_rules! overloads {
    ($($type:ty),*) => {
        implement! {$(
            Field for Option<$type> = <$type>::TYPE, |message, at, context| Field::read(message, at, context).map(Some),
                |value, out, at| value.iter().for_each(|value| value.write(out, at));
        )*}
    };
}
overloads!(String, Time, Vec<InteractionClassHandle>);

/// Arguments that a message may leave out.
macro_rules! optionals {
    ($($type:ty),*) => {
        implement! {$(
            Field for Option<$type> = <$type>::TYPE,
                |message, at, context| {
                    wire::optional(message, at)?.map(|body| Message::decode(body, context)).transpose()
                },
                |value, out, at| value.iter().for_each(|value| value.write(out, at));
        )*}
    };
}
optionals!(FederateHandle, MessageRetractionHandle, List<'a, ConveyedRegion>);

implement! {
    // The one optional module is the MIM, which has exceptions of its own.
    Field for Option<Module> = Module::NAME,
        |message, at, context| Module::read(message, at, context).map(Some).map_err(|error| {
            let kind = match error.kind() {
                ErrorKind::CouldNotOpenFom => ErrorKind::CouldNotOpenMim,
                ErrorKind::ErrorReadingFom => ErrorKind::ErrorReadingMim,
                kind => kind,
            };
            Error::new(kind, error.message())
        }),
        |mim, out, at| mim.iter().for_each(|mim| mim.write(out, at));
}

/// The usual way for a table's row to treat a field.
pub(super) mod plain {
    use super::*;

    #[inline]
    pub fn read<'a, T: Field<'a>>(message: &'a [u8], number: u32, context: &'a Context<'a>) -> Result<T> {
        T::read(message, number, context)
    }

    #[inline]
    pub fn write<'a, T: Field<'a>>(value: &T, out: &mut Vec<u8>, number: u32) {
        value.write(out, number);
    }

    #[inline]
    pub fn fits<T>(_: &T) -> bool {
        true
    }

    #[cfg(all(test, feature = "shared"))]
    pub fn type_of<'a, T: Field<'a>>(_: &T) -> &'static str {
        T::TYPE
    }
}

/// For the overloads that take one module in place of a set.
pub(super) mod single {
    use super::*;

    pub fn read<'a>(message: &'a [u8], number: u32, context: &'a Context<'a>) -> Result<List<'a, Module>> {
        Module::read(message, number, context).map(|module| vec![module].into())
    }

    pub fn write(modules: &[Module], out: &mut Vec<u8>, number: u32) {
        modules.iter().for_each(|module| module.write(out, number));
    }

    pub fn fits(modules: &[Module]) -> bool {
        modules.len() == 1
    }

    #[cfg(all(test, feature = "shared"))]
    pub fn type_of(_: &[Module]) -> &'static str {
        Module::NAME
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retraction_handles_of_two_federates_differ_in_their_last_four_bytes() {
        let handles = [1 << 40 | 1, 2 << 40 | 1, 2 << 40 | 2, 3 << 40 | 1].map(MessageRetractionHandle);
        assert_eq!(
            handles.map(|handle| mix(handle).0 as u32),
            [0x8000_0001, 0x4000_0001, 0x4000_0002, 0xc000_0001]
        );
        assert_eq!(handles.map(mix).map(mix), handles);
    }

    #[test]
    fn few_and_many_values_are_read_back() {
        for count in [0, 1, BORROWED_VALUES as u32, BORROWED_VALUES as u32 + 1] {
            let sent: Values<_> = (0..count).map(|n| (AttributeHandle(n + 1), vec![9; n as usize])).collect();
            let (mut out, context) = (Vec::new(), Context::for_client(""));
            sent.write(&mut out, 2);
            assert_eq!(Field::read(&out, 2, &context), Ok(sent));
        }
    }
}
