//! The MIM's data types, in the encodings of 1516.2.

use crate::protocol::*;

pub(super) type Bytes = Vec<u8>;

/// An `HLAinteger32BE`, and so a count, a boolean or an enumerator. A count stops at the largest.
pub(super) fn number(value: impl TryInto<i32>) -> Bytes {
    value.try_into().unwrap_or(i32::MAX).to_be_bytes().into()
}

pub(super) fn text(text: &str) -> Bytes {
    let mut bytes = number(text.encode_utf16().count());
    bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    bytes
}

/// A variable array of bytes.
pub(super) fn opaque(bytes: &[u8]) -> Bytes {
    [&number(bytes.len()), bytes].concat()
}

pub(super) fn handle(handle: impl Into<u32>) -> Bytes {
    opaque(&handle.into().to_be_bytes())
}

/// An undefined value is an empty array (11.4.1).
pub(super) fn time(time: Option<&Time>) -> Bytes {
    opaque(&time.map(Time::encode).unwrap_or_default())
}

/// Every field and element in the MIM begins on a boundary of 4 bytes.
pub(super) fn record(fields: impl IntoIterator<Item = Bytes>) -> Bytes {
    fields.into_iter().fold(Bytes::new(), |mut bytes, field| {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes.extend(field);
        bytes
    })
}

pub(super) fn array(elements: impl IntoIterator<Item = Bytes>) -> Bytes {
    let elements = Vec::from_iter(elements);
    record(std::iter::once(number(elements.len())).chain(elements))
}

pub(super) fn handles<H: Into<u32>>(handles: impl IntoIterator<Item = H>) -> Bytes {
    array(handles.into_iter().map(handle))
}

pub(super) fn read_number(bytes: &[u8]) -> Option<i32> {
    bytes.try_into().ok().map(i32::from_be_bytes)
}

pub(super) fn read_boolean(bytes: &[u8]) -> Option<bool> {
    read_number(bytes).filter(|value| (0..=1).contains(value)).map(|value| value == 1)
}

/// The elements of a variable array in which each has `size` bytes.
pub(super) fn read_array(bytes: &[u8], size: usize) -> Option<&[u8]> {
    let (count, elements) = bytes.split_first_chunk()?;
    ((u32::from_be_bytes(*count) as usize).checked_mul(size)? == elements.len()).then_some(elements)
}

pub(super) fn read_opaque(bytes: &[u8]) -> Option<&[u8]> {
    read_array(bytes, 1)
}

pub(super) fn read_text(bytes: &[u8]) -> Option<String> {
    let (units, _) = read_array(bytes, 2)?.as_chunks();
    char::decode_utf16(units.iter().copied().map(u16::from_be_bytes)).collect::<Result<_, _>>().ok()
}

/// Many federates leave the array's length out, and that cannot be mistaken.
pub(super) fn read_handle<H: From<u32>>(bytes: &[u8]) -> Option<H> {
    let bare = bytes.try_into().ok().or_else(|| read_opaque(bytes)?.try_into().ok())?;
    Some(u32::from_be_bytes(bare).into())
}

pub(super) fn read_handles<H: From<u32>>(bytes: &[u8]) -> Option<Vec<H>> {
    read_array(bytes, 8)?.chunks(8).map(read_handle).collect()
}
