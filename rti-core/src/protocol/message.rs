//! The frame of an update, an interaction or a deletion. The sender encodes it once, and the
//! executive passes it on without looking at a value.
//!
//! ```text
//! header (48 bytes) | extra | tag | handle, length, value | handle, length, value | ...
//! ```
//!
//! The extra, the tag and each value are padded to 8 bytes.

use serde::{Deserialize, Serialize};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::values::{padded, put_padded, put_value, take_value};
use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub(crate) enum Kind {
    Update = wire::FIRST_MESSAGE,
    Interaction,
    Directed,
    Delete,
}

#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Header {
    kind: u8,
    time_kind: u8,
    /// 1 if the receiver gets it in timestamp order.
    pub in_timestamp_order: u8,
    reserved: [u8; 5],
    pub transportation: U32,
    pub producer: U32,
    pub object: U32,
    /// An interaction's class.
    pub class: U32,
    extra_length: U32,
    tag_length: U32,
    time: U64,
    /// The retraction handle's serial number if it was sent in timestamp order, or else 0.
    pub serial: U64,
}

const NO_TIME: u8 = 0;
const INTEGER_TIME: u8 = 1;
const FLOAT_TIME: u8 = 2;
const CUSTOM_TIME: u8 = 3;

/// What few messages have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extra {
    pub custom_time: Option<CustomValue>,
    /// The update region set, unless it is the default region.
    pub regions: Option<Vec<ConveyedRegion>>,
}

impl Header {
    #[inline]
    pub fn new(kind: Kind, producer: FederateHandle, transportation: TransportationTypeHandle) -> Self {
        Self {
            kind: kind as u8,
            producer: producer.0.into(),
            transportation: transportation.0.into(),
            ..Self::default()
        }
    }

    #[inline]
    pub fn about(mut self, object: ObjectInstanceHandle, class: InteractionClassHandle) -> Self {
        (self.object, self.class) = (object.0.into(), class.0.into());
        self
    }

    #[inline]
    pub fn object(&self) -> ObjectInstanceHandle {
        ObjectInstanceHandle(self.object.get())
    }

    #[inline]
    pub fn class(&self) -> InteractionClassHandle {
        InteractionClassHandle(self.class.get())
    }

    #[inline]
    pub fn producer(&self) -> FederateHandle {
        FederateHandle(self.producer.get())
    }

    #[inline]
    pub fn transportation(&self) -> TransportationTypeHandle {
        TransportationTypeHandle(self.transportation.get())
    }

    #[inline]
    pub fn retraction(&self) -> Option<MessageRetractionHandle> {
        (self.serial != 0).then(|| MessageRetractionHandle::new(self.producer(), self.serial.get()))
    }

    /// Appends a whole frame.
    #[inline]
    pub fn write<'v>(
        mut self,
        out: &mut Vec<u8>,
        time: Option<&Time>,
        regions: Option<Vec<ConveyedRegion>>,
        tag: &[u8],
        values: impl Iterator<Item = (impl Into<u32>, &'v [u8])>,
    ) {
        let mut extra = Extra { custom_time: None, regions };
        match time {
            None => {}
            Some(Time::Integer(time)) => (self.time_kind, self.time) = (INTEGER_TIME, (*time as u64).into()),
            Some(Time::Float(time)) => (self.time_kind, self.time) = (FLOAT_TIME, time.to_bits().into()),
            Some(Time::Custom(time)) => {
                (self.time_kind, extra.custom_time) = (CUSTOM_TIME, Some(time.clone()))
            }
        }
        let mut encoded = Vec::new();
        if extra.custom_time.is_some() || extra.regions.is_some() {
            wire::append(&mut encoded, &extra);
        }
        (self.extra_length, self.tag_length) = ((encoded.len() as u32).into(), (tag.len() as u32).into());
        out.extend_from_slice(self.as_bytes());
        for part in [&encoded, tag] {
            if !part.is_empty() {
                put_padded(out, part);
            }
        }
        values.for_each(|(handle, value)| put_value(out, handle.into(), value));
    }
}

/// Whether a frame is an update, an interaction or a deletion.
pub fn is_message(frame: &[u8]) -> bool {
    frame.first().copied().and_then(Kind::from_repr).is_some()
}

/// Whether a frame is an `HLAbestEffort` message in receive order, which a link may lose.
#[inline]
pub fn is_best_effort(frame: &[u8]) -> bool {
    Header::ref_from_prefix(frame).is_ok_and(|(header, _)| {
        header.transportation() == TransportationTypeHandle::BEST_EFFORT
            && header.serial == 0
            && matches!(Kind::from_repr(header.kind), Some(Kind::Update | Kind::Interaction | Kind::Directed))
    })
}

/// A view of a frame.
#[derive(Clone, Copy)]
pub(crate) struct Message<'a> {
    pub kind: Kind,
    pub header: &'a Header,
    pub frame: &'a [u8],
    pub tag: &'a [u8],
    extra: &'a [u8],
    packed: &'a [u8],
}

impl<'a> Message<'a> {
    #[inline]
    pub fn parse(frame: &'a [u8]) -> Result<Self, Violation> {
        let parse = || {
            let (header, body) = Header::ref_from_prefix(frame).ok()?;
            let (extra_length, tag_length) =
                (header.extra_length.get() as usize, header.tag_length.get() as usize);
            let (extra, rest) = body.split_at_checked(padded(extra_length))?;
            let (tag, packed) = rest.split_at_checked(padded(tag_length))?;
            let kind = Kind::from_repr(header.kind)?;
            Some(Self { kind, header, frame, tag: &tag[..tag_length], extra: &extra[..extra_length], packed })
        };
        parse().ok_or(Violation::Malformed)
    }

    #[inline]
    pub fn values<H: Copy + From<u32> + Into<u32>>(&self) -> Values<'a, H> {
        Values::packed(self.packed)
    }

    /// Shows each value's handle to `accept`, and checks that the values fill the frame.
    #[inline]
    pub fn check_values(&self, mut accept: impl FnMut(u32) -> bool) -> Result<(), Violation> {
        let mut rest = self.packed;
        while let Some((handle, _)) = take_value(&mut rest) {
            if !accept(handle) {
                return Err(Violation::Unexpected("a value that the class does not have"));
            }
        }
        if rest.is_empty() { Ok(()) } else { Err(Violation::Malformed) }
    }

    #[inline]
    pub fn has_extra(&self) -> bool {
        !self.extra.is_empty()
    }

    #[inline]
    pub fn extra(&self) -> Result<Extra, Violation> {
        if self.extra.is_empty() { Ok(Extra::default()) } else { wire::decode(self.extra) }
    }

    #[inline]
    pub fn time(&self, extra: &Extra) -> Result<Option<Time>, Violation> {
        let bits = self.header.time.get();
        match (self.header.time_kind, &extra.custom_time) {
            (NO_TIME, _) => Ok(None),
            (INTEGER_TIME, _) => Ok(Some(Time::Integer(bits as i64))),
            (FLOAT_TIME, _) => Ok(Some(Time::Float(f64::from_bits(bits)))),
            (CUSTOM_TIME, Some(time)) => Ok(Some(Time::Custom(time.clone()))),
            _ => Err(Violation::Malformed),
        }
    }

    /// Appends a copy with only some of the values.
    pub fn write_with(&self, out: &mut Vec<u8>, mut keep: impl FnMut(u32) -> bool) {
        out.extend_from_slice(&self.frame[..self.frame.len() - self.packed.len()]);
        let mut rest = self.packed;
        while let Some((handle, value)) = take_value(&mut rest) {
            if keep(handle) {
                put_value(out, handle, value);
            }
        }
    }
}

/// Marks a frame as one that its receiver gets in timestamp order.
pub(crate) fn mark_in_timestamp_order(frame: &mut [u8]) {
    if let Ok((header, _)) = Header::mut_from_prefix(frame) {
        header.in_timestamp_order = 1;
    }
}
