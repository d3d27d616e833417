//! Values, decoded by the model's data types, for tools that show them (1516.2-2010, 4.13).
//!
//! `layout` turns the data types into a graph once, and `reader` walks it for each value.

mod layout;
mod reader;

use std::borrow::Cow;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use self::layout::Layout;
use super::{AttributeHandle, ObjectModel, ParameterHandle};

/// Decodes the values of one model. Whatever the bytes, time and memory grow only with their number.
#[derive(Debug)]
pub struct Decoder {
    layouts: Vec<Layout>,
    by_name: FxHashMap<String, usize>,
    model: ObjectModel,
}

/// A value. It serializes as JSON has it, and displays as that JSON.
#[derive(Clone, Debug, PartialEq)]
pub enum Decoded<'a> {
    Boolean(bool),
    Integer(i128),
    /// One that is not finite serializes as text.
    Float32(f32),
    Float64(f64),
    /// Characters, or an enumerator's name.
    Text(Cow<'a, str>),
    /// `{"hex": "00ff"}`, with an `error` if the bytes should have been something else.
    Bytes(&'a [u8], Option<DecodeError>),
    Array(Vec<Decoded<'a>>),
    /// A fixed record's fields, or a variant record's discriminant and alternative.
    Record(Vec<(&'a str, Decoded<'a>)>),
}

/// Why bytes are not a value of their data type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError(String);

impl Decoder {
    pub fn new(model: &ObjectModel) -> Self {
        let (layouts, by_name) = layout::lay_out(model);
        Self { layouts, by_name, model: model.clone() }
    }

    pub fn decode<'a>(&'a self, data_type: &str, bytes: &'a [u8]) -> Result<Decoded<'a>, DecodeError> {
        let layout = self.by_name.get(data_type).ok_or_else(|| DecodeError(layout::undefined(data_type)))?;
        reader::read(&self.layouts, *layout, bytes)
    }

    /// The attribute's value, or its bytes if it has no data type or they do not fit that.
    pub fn attribute<'a>(&'a self, attribute: AttributeHandle, bytes: &'a [u8]) -> Decoded<'a> {
        self.or_bytes(self.model.attribute_data_type(attribute), bytes)
    }

    /// As [`Self::attribute`].
    pub fn parameter<'a>(&'a self, parameter: ParameterHandle, bytes: &'a [u8]) -> Decoded<'a> {
        self.or_bytes(self.model.parameter_data_type(parameter), bytes)
    }

    fn or_bytes<'a>(&'a self, data_type: Option<&str>, bytes: &'a [u8]) -> Decoded<'a> {
        match data_type {
            None | Some("NA") => Decoded::Bytes(bytes, None),
            Some(name) => self.decode(name, bytes).unwrap_or_else(|error| Decoded::Bytes(bytes, Some(error))),
        }
    }
}

impl<'a> Decoded<'a> {
    /// Bytes of no data type, such as a tag: text if they are printable ASCII, NULs at the end aside.
    pub fn guess(bytes: &'a [u8]) -> Self {
        let text = reader::without_final_nuls(bytes);
        if text.iter().all(|byte| (b' '..=b'~').contains(byte)) && (bytes.is_empty() || !text.is_empty()) {
            Self::Text(String::from_utf8_lossy(text))
        } else {
            Self::Bytes(bytes, None)
        }
    }
}

impl Serialize for Decoded<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Boolean(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => match i64::try_from(*value) {
                Ok(value) => serializer.serialize_i64(value),
                Err(_) => serializer.serialize_u64(*value as u64),
            },
            Self::Float32(value) if value.is_finite() => serializer.serialize_f32(*value),
            Self::Float64(value) if value.is_finite() => serializer.serialize_f64(*value),
            Self::Float32(value) => serializer.collect_str(value),
            Self::Float64(value) => serializer.collect_str(value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes, None) => serializer.collect_map([("hex", hex(bytes))]),
            Self::Bytes(bytes, Some(error)) => {
                serializer.collect_map([("hex", &hex(bytes)), ("error", &error.0)])
            }
            Self::Array(elements) => serializer.collect_seq(elements),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(name, value)| (name, value))),
        }
    }
}

fn hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

impl fmt::Display for Decoded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for DecodeError {}
