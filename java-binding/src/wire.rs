//! The bytes that cross between Java and Rust.
//!
//! Numbers are little-endian. A record is its fields in order; a list, a string or a byte array is a 4-byte
//! count and the items; an optional value is a flag and then the value, if any; an enumerator is its ordinal
//! in Java. Services and callbacks are records, after their number.

use std::borrow::Cow;

use partita::*;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

/// What Java writes. It borrows from the bytes where it can.
pub trait Take<'a>: Sized {
    fn take(bytes: &mut &'a [u8]) -> Result<Self>;
}

/// What Java reads.
pub trait Put {
    fn put(&self, out: &mut Vec<u8>);
}

#[inline]
pub fn take<'a, T: Take<'a>>(bytes: &mut &'a [u8]) -> Result<T> {
    T::take(bytes)
}

#[cold]
pub fn malformed() -> Error {
    Error::new(ErrorKind::RtiInternalError, "the Java classes and the native library do not match")
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Take<'_> for $type {
            #[inline]
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                let (number, rest) = bytes.split_first_chunk().ok_or_else(malformed)?;
                *bytes = rest;
                Ok(Self::from_le_bytes(*number))
            }
        }

        impl Put for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, u32, u64, i64, f64);

macro_rules! take_records {
    ($($type:ty { $($field:tt),* })*) => {$(
        impl Take<'_> for $type {
            #[inline]
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                Ok(Self { $($field: take(bytes)?),* })
            }
        }
    )*};
}

macro_rules! put_records {
    ($($type:ty { $($field:tt),* })*) => {$(
        impl Put for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }
        }
    )*};
}

macro_rules! handles {
    ($($type:ty),* $(,)?) => {
        take_records!($($type { 0 })*);
        put_records!($($type { 0 })*);
    };
}

handles! {
    AttributeHandle, DimensionHandle, FederateHandle, InteractionClassHandle, MessageRetractionHandle,
    ObjectClassHandle, ObjectInstanceHandle, ParameterHandle, RegionHandle, TransportationTypeHandle,
}

take_records! {
    AttributeRegions { attributes, regions }
    Credentials { kind, data }
    RangeBounds { lower, upper }
}

put_records! {
    ConfigurationResult { configuration_used, address_used, additional_settings, message }
    ConveyedRegion { handle }
    FederateRestoreStatus { pre_restore, post_restore, status }
    FederateSaveStatus { federate, status }
    FederationExecutionInformation { name, time_implementation }
    FederationExecutionMember { name, federate_type }
    RangeBounds { lower, upper }
}

/// The regions' ranges come last, since only HLA 1.3 reads them.
impl Put for Receipt<'_> {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        ((self.producer, self.transportation), (self.sent_order, self.received_order)).put(out);
        ((&self.time, self.retraction), &self.regions).put(out);
        for region in self.regions.as_deref().unwrap_or_default() {
            region.ranges.put(out);
        }
    }
}

/// The enumerator at an index, or of a name.
fn enumerator<'a, T: DeserializeOwned>(key: impl IntoDeserializer<'a, value::Error>) -> Result<T> {
    T::deserialize(key.into_deserializer()).map_err(|_| malformed())
}

macro_rules! take_enumerations {
    ($($type:ty: $key:ty),*) => {$(
        impl Take<'_> for $type {
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                enumerator(take::<$key>(bytes)?)
            }
        }
    )*};
}
take_enumerations!(OrderType: u32, ResignAction: u32, ServiceGroup: u32, Switch: Text);

macro_rules! put_enumerations {
    ($($type:ty $(: from $first:literal)?),* $(,)?) => {$(
        impl Put for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                (*self as u32 $(- $first)?).put(out);
            }
        }
    )*};
}

put_enumerations! {
    AdditionalSettingsResult, OrderType: from 1, ResignAction, RestoreFailureReason, RestoreStatus,
    SaveFailureReason, SaveStatus, SynchronizationPointFailureReason,
}

macro_rules! times {
    ($($type:ty),*) => {$(
        impl Take<'_> for $type {
            #[inline]
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                Ok(match take::<u32>(bytes)? {
                    0 => Self::Integer(take(bytes)?),
                    1 => Self::Float(take(bytes)?),
                    _ => Self::Custom(CustomValue::new(take::<&[u8]>(bytes)?)),
                })
            }
        }

        impl Put for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    Self::Integer(value) => (0u32, value).put(out),
                    Self::Float(value) => (1u32, value).put(out),
                    Self::Custom(value) => (2u32, value.bytes()).put(out),
                }
            }
        }
    )*};
}
times!(Time, Interval);

impl Take<'_> for bool {
    #[inline]
    fn take(bytes: &mut &[u8]) -> Result<Self> {
        Ok(take::<u8>(bytes)? != 0)
    }
}

impl<'a> Take<'a> for &'a [u8] {
    #[inline]
    fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        let length = take::<u32>(bytes)? as usize;
        bytes.split_off(..length).ok_or_else(malformed)
    }
}

impl<'a> Take<'a> for Tag<'a> {
    #[inline]
    fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        take(bytes).map(Cow::Borrowed)
    }
}

impl<'a> Take<'a> for Text<'a> {
    fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        take(bytes).map(String::from_utf8_lossy)
    }
}

impl Take<'_> for String {
    fn take(bytes: &mut &[u8]) -> Result<Self> {
        take(bytes).map(Text::into_owned)
    }
}

impl<'a, T: Take<'a>> Take<'a> for Vec<T> {
    fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        (0..take::<u32>(bytes)?).map(|_| take(bytes)).collect()
    }
}

macro_rules! take_lists {
    ($($type:ty),* $(,)?) => {$(
        impl Take<'_> for List<'_, $type> {
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                take(bytes).map(Cow::Owned)
            }
        }
    )*};
}

take_lists! {
    AttributeHandle, AttributeRegions, DimensionHandle, FederateHandle, InteractionClassHandle, RangeBounds,
    RegionHandle, String,
}

macro_rules! take_options {
    ($($type:ty),*) => {$(
        impl Take<'_> for Option<$type> {
            #[inline]
            fn take(bytes: &mut &[u8]) -> Result<Self> {
                take::<bool>(bytes)?.then(|| take(bytes)).transpose()
            }
        }
    )*};
}
take_options!(Credentials, String, Time, Vec<InteractionClassHandle>);

/// A module is its designator, and its content if Java has read that from a URL.
fn take_module(bytes: &mut &[u8], read: fn(&str) -> Result<Module>) -> Result<Module> {
    let designator: String = take(bytes)?;
    if take(bytes)? {
        Ok(Module { designator, content: take::<&[u8]>(bytes)?.into() })
    } else {
        read(&designator)
    }
}

impl Take<'_> for List<'_, Module> {
    fn take(bytes: &mut &[u8]) -> Result<Self> {
        (0..take::<u32>(bytes)?).map(|_| take_module(bytes, read_module)).collect()
    }
}

/// The only optional module is the MIM.
impl Take<'_> for Option<Module> {
    fn take(bytes: &mut &[u8]) -> Result<Self> {
        take::<bool>(bytes)?.then(|| take_module(bytes, read_mim)).transpose()
    }
}

/// Java writes values as one byte array, already in the core's layout.
impl<'a, H: Copy + From<u32> + Into<u32>> Take<'a> for Values<'a, H> {
    #[inline]
    fn take(bytes: &mut &'a [u8]) -> Result<Self> {
        take(bytes).map(Values::packed)
    }
}

impl<H: Copy + From<u32> + Into<u32>> Put for Values<'_, H> {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        self.iter().for_each(|(handle, value)| (Into::<u32>::into(handle), value).put(out));
    }
}

impl Put for bool {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }
}

impl Put for [u8] {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        out.extend_from_slice(self);
    }
}

macro_rules! put_lists {
    ($($type:ty),* $(,)?) => {$(
        impl Put for [$type] {
            fn put(&self, out: &mut Vec<u8>) {
                (self.len() as u32).put(out);
                self.iter().for_each(|item| item.put(out));
            }
        }
    )*};
}

put_lists! {
    AttributeHandle, ConveyedRegion, DimensionHandle, FederateHandle, FederateRestoreStatus,
    FederateSaveStatus, FederationExecutionInformation, FederationExecutionMember, RangeBounds, String,
    (DimensionHandle, RangeBounds),
}

impl Put for str {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
    }
}

impl Put for String {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
    }
}

impl<T: Put + ?Sized> Put for &T {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        (**self).put(out);
    }
}

impl<T: Put + ToOwned + ?Sized> Put for Cow<'_, T> {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        (**self).put(out);
    }
}

impl<T: Put> Put for Option<T> {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }
}

/// Java knows which variant to expect.
impl Put for Reply {
    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        macro_rules! put_variant {
            ($($variant:ident)*) => {
                match self {
                    Reply::None => {}
                    $(Reply::$variant(value) => value.put(out),)*
                }
            };
        }
        put_variant! {
            Bool Number Rate Text Federate ObjectClass Attribute Attributes InteractionClass Parameter
            Dimension Dimensions Transportation Object Region Retraction Bounds Order ResignAction Time
            TimeQuery Interval Ranges
        }
    }
}
