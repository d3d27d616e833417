//! Finding and writing the fields of a protobuf message, without copying them.

use partita::{Error, ErrorKind, Result};
use prost::encoding::{self, DecodeContext, WireType};

enum Value<'a> {
    Varint(u64),
    Fixed64(u64),
    Bytes(&'a [u8]),
    /// Of a wire type that the schema never uses.
    Other,
}

#[cold]
pub(super) fn malformed(what: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::CouldNotDecode, what.to_string())
}

#[inline]
fn take<'a>(message: &mut &'a [u8]) -> Result<(u32, Value<'a>)> {
    let (number, wire_type) = encoding::decode_key(message).map_err(malformed)?;
    let cut_short = || malformed(format_args!("field {number} is cut short"));
    let value = match wire_type {
        WireType::Varint => Value::Varint(encoding::decode_varint(message).map_err(malformed)?),
        WireType::LengthDelimited => {
            let length = encoding::decode_varint(message).map_err(malformed)?;
            let bytes = usize::try_from(length).ok().and_then(|length| message.split_off(..length));
            Value::Bytes(bytes.ok_or_else(cut_short)?)
        }
        WireType::SixtyFourBit => {
            let (bytes, rest) = message.split_first_chunk().ok_or_else(cut_short)?;
            *message = rest;
            Value::Fixed64(u64::from_le_bytes(*bytes))
        }
        _ => {
            encoding::skip_field(wire_type, number, message, DecodeContext::default()).map_err(malformed)?;
            Value::Other
        }
    };
    Ok((number, value))
}

#[cold]
fn mistyped(number: u32) -> Error {
    malformed(format_args!("field {number} has the wrong wire type"))
}

/// Visits each occurrence of a length-delimited field.
#[inline]
pub(super) fn each<'a>(
    mut message: &'a [u8],
    number: u32,
    mut visit: impl FnMut(&'a [u8]) -> Result<()>,
) -> Result<()> {
    while !message.is_empty() {
        match take(&mut message)? {
            (other, _) if other != number => {}
            (_, Value::Bytes(bytes)) => visit(bytes)?,
            _ => return Err(mistyped(number)),
        }
    }
    Ok(())
}

/// A singular length-delimited field. No encoder splits one, so a second part is refused, not merged.
#[inline]
pub(super) fn optional(message: &[u8], number: u32) -> Result<Option<&[u8]>> {
    let mut found = None;
    each(message, number, |bytes| match found.replace(bytes) {
        None => Ok(()),
        Some(_) => Err(malformed(format_args!("field {number} occurs twice"))),
    })?;
    Ok(found)
}

#[inline]
pub(super) fn bytes(message: &[u8], number: u32) -> Result<&[u8]> {
    optional(message, number).map(Option::unwrap_or_default)
}

/// A varint, or the bits of a double.
pub(super) fn scalar(mut message: &[u8], number: u32) -> Result<u64> {
    let mut found = 0;
    while !message.is_empty() {
        match take(&mut message)? {
            (other, _) if other != number => {}
            (_, Value::Varint(value) | Value::Fixed64(value)) => found = value,
            _ => return Err(mistyped(number)),
        }
    }
    Ok(found)
}

/// The member that is set of a `oneof` whose numbers run from 1 to `last`, or else some unknown field.
#[inline]
pub(super) fn choice(mut message: &[u8], last: u32) -> Result<(u32, &[u8])> {
    let mut found = None;
    while !message.is_empty() {
        match take(&mut message)? {
            (number, _) if number > last => found = found.or(Some((number, &[][..]))),
            (number, Value::Bytes(bytes)) => found = Some((number, bytes)),
            (number, _) => return Err(mistyped(number)),
        }
    }
    found.ok_or_else(|| malformed("a message sets no member of its oneof"))
}

#[inline]
fn put_varint(out: &mut Vec<u8>, value: u64) {
    match u8::try_from(value) {
        Ok(byte @ ..0x80) => out.push(byte),
        _ => encoding::encode_varint(value, out),
    }
}

#[inline]
fn put_key(out: &mut Vec<u8>, number: u32, wire_type: WireType) {
    put_varint(out, u64::from(number << 3 | wire_type as u32));
}

pub(super) fn put_number(out: &mut Vec<u8>, number: u32, value: u64) {
    if value != 0 {
        put_key(out, number, WireType::Varint);
        put_varint(out, value);
    }
}

pub(super) fn put_double(out: &mut Vec<u8>, number: u32, value: f64) {
    encoding::double::encode(number, &value, out);
}

#[inline]
pub(super) fn put_bytes(out: &mut Vec<u8>, number: u32, bytes: &[u8]) {
    if !bytes.is_empty() {
        put_key(out, number, WireType::LengthDelimited);
        put_varint(out, bytes.len() as u64);
        out.extend_from_slice(bytes);
    }
}

/// Writes a nested message in one pass. It is moved up if its length turns out to need more than a byte.
#[inline]
pub(super) fn put_message(out: &mut Vec<u8>, number: u32, body: impl FnOnce(&mut Vec<u8>)) {
    put_key(out, number, WireType::LengthDelimited);
    out.push(0);
    let start = out.len();
    body(out);
    match out.len() - start {
        length @ ..0x80 => out[start - 1] = length as u8,
        _ => widen_length(out, start),
    }
}

fn widen_length(out: &mut Vec<u8>, start: usize) {
    let (end, length) = (out.len(), (out.len() - start) as u64);
    let extra = encoding::encoded_len_varint(length) - 1;
    out.resize(end + extra, 0);
    out.copy_within(start..end, start + extra);
    encoding::encode_varint(length, &mut &mut out[start - 1..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_messages_of_any_length_are_read_back() {
        for length in [0, 1, 124, 125, 126, 127, 128, 16_380, 16_384, 3 << 20] {
            let (value, mut out) = (vec![7; length], Vec::new());
            put_message(&mut out, 64, |out| put_bytes(out, 1, &value));
            put_number(&mut out, 2, 300);
            assert_eq!(bytes(bytes(&out, 64).unwrap(), 1).unwrap(), value);
            assert_eq!(scalar(&out, 2), Ok(300));
        }
    }

    #[test]
    fn unknown_fields_of_every_wire_type_are_skipped() {
        let message = [0x48, 1, 0x49, 0, 0, 0, 0, 0, 0, 0, 0, 0x4b, 0x4c, 0x4d, 0, 0, 0, 0, 0x0a, 1, b'a'];
        assert_eq!(bytes(&message, 1), Ok(&b"a"[..]));
        assert_eq!(choice(&message, 8), Ok((1, &b"a"[..])));
    }

    #[test]
    fn broken_fields_are_named() {
        let reason = |message: &[u8]| bytes(message, 1).unwrap_err().message().to_owned();
        assert_eq!(reason(&[0x0a, 2, 0]), "field 1 is cut short");
        assert_eq!(reason(&[0x08, 2]), "field 1 has the wrong wire type");
        assert_eq!(reason(&[0x0a, 0, 0x0a, 0]), "field 1 occurs twice");
    }
}
