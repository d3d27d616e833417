//! From a C argument to a field of a call.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use partita::*;
use smallvec::SmallVec;

use crate::constants::*;
use crate::failure::{Failure, Result};
use crate::types::*;

/// Up to this many values in one message need no allocation.
pub(crate) const INLINE_VALUES: usize = 128;

pub(crate) trait Argument<T> {
    /// `name` is the parameter's, for messages. The result may borrow the caller's memory.
    unsafe fn read(self, name: &'static str) -> Result<T>;
}

#[inline]
pub(crate) unsafe fn items<'a, T>(items: *const T, count: usize, name: &'static str) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(Failure::null(name))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::Argument(name, format!("has the impossible length {count}")))
    } else {
        // SAFETY: the caller's contract; the pointer is not null.
        Ok(unsafe { slice::from_raw_parts(items, count) })
    }
}

#[inline]
pub(crate) unsafe fn bytes<'a>(data: *const c_void, size: usize, name: &'static str) -> Result<&'a [u8]> {
    // SAFETY: the caller's contract.
    unsafe { items(data.cast(), size, name) }
}

#[inline]
pub(crate) unsafe fn required<'a, T>(pointer: *const T, name: &'static str) -> Result<&'a T> {
    // SAFETY: the caller's contract.
    unsafe { pointer.as_ref() }.ok_or_else(|| Failure::null(name))
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &'static str) -> Result<&'a str> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the caller's contract; the pointer is not null.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|error| Failure::Argument(name, format!("is not UTF-8: {error}")))
}

pub(crate) fn or_empty(text: *const c_char) -> *const c_char {
    if text.is_null() { c"".as_ptr() } else { text }
}

/// Reads a struct that starts with its size. Members that the caller's header lacked are zero, so `T` must
/// be valid as zeros. Also returns the bytes that only a later header has.
pub(crate) unsafe fn sized<'a, T>(given: *const T, name: &'static str) -> Result<(T, &'a [u8])> {
    // SAFETY: the caller's contract, by which `size` bytes can be read. No more than a `T` is written.
    unsafe {
        let mut whole: T = std::mem::zeroed();
        let size = given.cast::<usize>().as_ref().copied().unwrap_or_default();
        if !given.is_null() && (size == 0 || !size.is_multiple_of(align_of::<T>())) {
            return Err(Failure::Argument(name, format!("has the size {size}: set it with sizeof")));
        }
        let (known, later) = bytes(given.cast(), size, name)?.split_at(size.min(size_of::<T>()));
        ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut whole).cast(), known.len());
        Ok((whole, later))
    }
}

impl partita_values {
    #[inline]
    pub(crate) unsafe fn read_into<H: From<u32>>(
        self,
        pairs: &mut SmallVec<[(H, &[u8]); INLINE_VALUES]>,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            for value in items(self.items, self.count, "values")? {
                pairs.push((value.handle.into(), bytes(value.data, value.size, "values")?));
            }
        }
        Ok(())
    }
}

/// Conversions that read no memory.
macro_rules! plain {
    ($($from:ty => $to:ty: |$value:ident, $name:pat_param| $body:expr;)*) => {$(
        impl Argument<$to> for $from {
            #[inline]
            unsafe fn read(self, $name: &'static str) -> Result<$to> {
                let $value = self;
                $body
            }
        }
    )*};
}

/// Conversions that follow pointers.
macro_rules! indirect {
    ($($from:ty => $to:ty: |$value:ident, $name:ident| $body:expr;)*) => {$(
        impl<'a> Argument<$to> for $from {
            #[inline]
            unsafe fn read(self, $name: &'static str) -> Result<$to> {
                let $value = self;
                // SAFETY: the caller's contract.
                Ok(unsafe { $body })
            }
        }
    )*};
}

macro_rules! handles {
    ($($handle:ident($number:ty) $(in $set:ty)?,)*) => {$(
        plain! { $number => $handle: |number, _| Ok($handle(number)); }
        // A handle is a transparent wrapper of its number.
        $(indirect! {
            $set => List<'a, $handle>: |set, name| items(set.items.cast::<$handle>(), set.count, name)?.into();
        })?
    )*};
}

handles! {
    FederateHandle(u32) in partita_federate_set,
    ObjectClassHandle(u32),
    AttributeHandle(u32) in partita_attribute_set,
    InteractionClassHandle(u32) in partita_interaction_class_set,
    ParameterHandle(u32),
    ObjectInstanceHandle(u32),
    DimensionHandle(u32) in partita_dimension_set,
    TransportationTypeHandle(u32),
    RegionHandle(u64) in partita_region_set,
    MessageRetractionHandle(u64),
}

pub(crate) fn unknown(kind: ErrorKind, number: u32, what: &str) -> Failure {
    Error::new(kind, format!("{number} is not {what}")).into()
}

plain! {
    bool => bool: |flag, _| Ok(flag);
    u64 => u64: |number, _| Ok(number);
    partita_range_bounds => RangeBounds: |bounds, _| Ok((bounds.lower..bounds.upper).into());
    partita_order_type => OrderType: |number, _| match number {
        PARTITA_ORDER_RECEIVE => Ok(OrderType::Receive),
        PARTITA_ORDER_TIMESTAMP => Ok(OrderType::TimeStamp),
        _ => Err(unknown(ErrorKind::InvalidOrderType, number, "an order type")),
    };
    partita_resign_action => ResignAction: |number, _| Ok(match number {
        PARTITA_RESIGN_UNCONDITIONALLY_DIVEST_ATTRIBUTES => ResignAction::UnconditionallyDivestAttributes,
        PARTITA_RESIGN_DELETE_OBJECTS => ResignAction::DeleteObjects,
        PARTITA_RESIGN_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS => ResignAction::CancelPendingOwnershipAcquisitions,
        PARTITA_RESIGN_DELETE_OBJECTS_THEN_DIVEST => ResignAction::DeleteObjectsThenDivest,
        PARTITA_RESIGN_CANCEL_THEN_DELETE_THEN_DIVEST => ResignAction::CancelThenDeleteThenDivest,
        PARTITA_RESIGN_NO_ACTION => ResignAction::NoAction,
        _ => return Err(unknown(ErrorKind::InvalidResignAction, number, "a resign action")),
    });
    partita_service_group => ServiceGroup: |number, _| ServiceGroup::from_repr(number)
        .ok_or_else(|| unknown(ErrorKind::InvalidServiceGroup, number, "a service group"));
    partita_switch => Switch: |number, name| Switch::from_repr(number)
        .ok_or_else(|| Failure::Argument(name, format!("is {number}, which is not a switch")));
}

/// The body of a conversion to [`Time`] or [`Interval`].
macro_rules! time {
    ($to:ident, $invalid:ident, $time:ident, $name:ident) => {{
        let time = required($time, $name)?;
        match time.kind {
            PARTITA_TIME_INTEGER64 => $to::Integer(time.integer64),
            PARTITA_TIME_FLOAT64 => $to::Float(time.float64),
            PARTITA_TIME_CUSTOM => {
                $to::Custom(CustomValue::new(bytes(time.custom.data, time.custom.size, $name)?))
            }
            kind => return Err(unknown(ErrorKind::$invalid, kind, "a kind of time")),
        }
    }};
}

indirect! {
    *const c_char => Text<'a>: |pointer, name| Cow::Borrowed(text(pointer, name)?);
    *const c_char => Option<String>: |pointer, name|
        if pointer.is_null() { None } else { Some(text(pointer, name)?.to_owned()) };
    partita_bytes => Tag<'a>: |tag, name| Cow::Borrowed(bytes(tag.data, tag.size, name)?);
    *const partita_time => Time: |time, name| time!(Time, InvalidLogicalTime, time, name);
    *const partita_time => Interval: |time, name| time!(Interval, InvalidLookahead, time, name);
    *const partita_time => Option<Time>: |time, name| if time.is_null() { None } else { Some(Argument::read(time, name)?) };
    *const partita_interaction_class_set => Option<Vec<InteractionClassHandle>>: |set, name| match set.as_ref() {
        Some(set) => Some(items(set.items.cast::<InteractionClassHandle>(), set.count, name)?.to_vec()),
        None => None,
    };
    partita_range_list => List<'a, RangeBounds>: |list, name|
        items(list.items, list.count, name)?.iter().map(|range| (range.lower..range.upper).into()).collect();
    partita_name_set => List<'a, String>: |set, name| items(set.items, set.count, name)?
        .iter()
        .map(|&item| text(item, name).map(str::to_owned))
        .collect::<Result<_>>()?;
    partita_attribute_regions_list => List<'a, AttributeRegions>: |list, name| items(list.items, list.count, name)?
        .iter()
        .map(|partita_attribute_regions { attributes, regions }| {
            Ok(AttributeRegions {
                attributes: items(attributes.items.cast(), attributes.count, name)?.to_vec(),
                regions: items(regions.items.cast(), regions.count, name)?.to_vec(),
            })
        })
        .collect::<Result<_>>()?;
}
