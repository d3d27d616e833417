//! Reading one value. Every type starts on its own boundary, so padding is counted from the value's start.

use std::borrow::Cow;

use encoding_rs::UTF_16BE;

use super::layout::{Content, Layout, Length, Number, Selector, Shape, Variant};
use super::{DecodeError, Decoded};

type Result<T> = std::result::Result<T, DecodeError>;

/// Levels of data types within each other.
const NESTING: usize = 64;
/// Parts of a value, for each of its bytes and besides those. Only types with no bytes come near.
const PARTS_PER_BYTE: usize = 8;
const SPARE_PARTS: usize = 1024;

pub(super) fn read<'a>(layouts: &'a [Layout], layout: usize, bytes: &'a [u8]) -> Result<Decoded<'a>> {
    let parts = SPARE_PARTS + bytes.len().saturating_mul(PARTS_PER_BYTE);
    let mut reader = Reader { layouts, bytes, offset: 0, depth: 0, parts };
    let value = reader.value(layout, None)?;
    if !reader.has_only_padding(8) {
        return Err(DecodeError(format!(
            "the value ends after {} of the {} bytes",
            reader.offset,
            bytes.len()
        )));
    }
    Ok(value)
}

pub(super) fn without_final_nuls(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

struct Reader<'a> {
    layouts: &'a [Layout],
    bytes: &'a [u8],
    /// Padding may take it past the end.
    offset: usize,
    depth: usize,
    /// How many more may be read.
    parts: usize,
}

impl<'a> Reader<'a> {
    /// `count` is the length of a lengthless array, where its record gives one.
    fn value(&mut self, layout: usize, count: Option<usize>) -> Result<Decoded<'a>> {
        if self.depth == NESTING {
            return Err(DecodeError(format!("the data types nest deeper than {NESTING} levels")));
        }
        let exhausted = || DecodeError("the value has far more parts than bytes".into());
        self.parts = self.parts.checked_sub(1).ok_or_else(exhausted)?;
        let layout = &self.layouts[layout];
        self.align(layout.boundary);
        self.depth += 1;
        let value = match &layout.shape {
            Shape::Unreadable(reason) => return Err(DecodeError(reason.clone())),
            &Shape::Basic { bytes, is_little_endian, number } => {
                basic(self.take(bytes)?, is_little_endian, number)
            }
            Shape::Character { is_unicode: false } => Decoded::Text(String::from_utf8_lossy(self.take(1)?)),
            Shape::Character { is_unicode: true } => Decoded::Text(unicode(self.take(2)?)),
            Shape::Alias(representation) => self.value(*representation, count)?,
            Shape::Enumerated { representation, enumerators, is_boolean } => {
                match self.value(*representation, None)? {
                    Decoded::Integer(value @ (0 | 1)) if *is_boolean => Decoded::Boolean(value == 1),
                    Decoded::Integer(value) => match enumerators.get(&value) {
                        Some((name, _)) => Decoded::Text(name.into()),
                        None => Decoded::Integer(value),
                    },
                    other => other,
                }
            }
            &Shape::Array { element, length, content } => {
                let length = count.filter(|_| length == Length::Rest).map_or(length, Length::Fixed);
                self.array(element, length, content)?
            }
            Shape::Padding(boundary) => {
                self.align(*boundary);
                Decoded::Record(Vec::new())
            }
            Shape::Record(fields) => self.record(fields)?,
            Shape::Variant(variant) => self.variant(variant)?,
        };
        self.depth -= 1;
        Ok(value)
    }

    fn array(&mut self, element: usize, length: Length, content: Content) -> Result<Decoded<'a>> {
        let count = match length {
            Length::Fixed(count) => Some(count),
            Length::Counted => Some(self.count()?),
            Length::NullTerminated | Length::Rest => None,
        };
        if content == Content::Elements {
            let (mut elements, boundary) = (Vec::new(), self.layouts[element].boundary);
            while count.map_or_else(|| !self.ends_before(boundary), |count| elements.len() < count) {
                elements.push(self.value(element, None)?);
            }
            return Ok(Decoded::Array(elements));
        }
        let width = if content == Content::Unicode { 2 } else { 1 };
        let mut bytes = self.take(count.map_or(self.rest().len(), |count| count.saturating_mul(width)))?;
        // Federates often leave the terminator off the end of a value, and fill a fixed array with them.
        let is_text = matches!(content, Content::Ascii | Content::Unicode);
        if (length == Length::NullTerminated || (is_text && length != Length::Counted))
            && let Some(end) = bytes.chunks_exact(width).position(|unit| unit.iter().all(|&byte| byte == 0))
        {
            if length == Length::NullTerminated {
                self.offset -= bytes.len() - (end + 1) * width;
            }
            bytes = &bytes[..end * width];
        }
        Ok(match content {
            Content::Ascii => Decoded::Text(String::from_utf8_lossy(bytes)),
            Content::Unicode => Decoded::Text(unicode(bytes)),
            Content::Marking if without_final_nuls(bytes).is_empty() => Decoded::Text("".into()),
            Content::Marking => Decoded::guess(bytes),
            Content::Octets | Content::Elements => Decoded::Bytes(bytes, None),
        })
    }

    fn record(&mut self, fields: &'a [(String, usize)]) -> Result<Decoded<'a>> {
        let mut values = Vec::new();
        for (name, layout) in fields {
            let value = self.value(*layout, stated_count(name, &values))?;
            if !matches!(self.layouts[*layout].shape, Shape::Padding(_)) {
                values.push((name.as_str(), value));
            }
        }
        Ok(Decoded::Record(values))
    }

    fn variant(&mut self, variant: &'a Variant) -> Result<Decoded<'a>> {
        let (name, layout) = (&variant.discriminant.0, variant.discriminant.1);
        let start = self.offset;
        let mut fields = vec![(name.as_str(), self.value(layout, None)?)];
        self.offset = start;
        let alternative = self.select(variant)?;
        let length = variant.has_length.then(|| self.count()).transpose()?;
        let alternative = alternative.filter(|(name, _)| !matches!(*name, "" | "NA"));
        if alternative.is_some() || length.is_some_and(|length| length > 0) {
            self.align(variant.boundary);
        }
        let Some(length) = length else {
            if let Some((name, layout)) = alternative {
                fields.push((name, self.value(layout, None)?));
            }
            return Ok(Decoded::Record(fields));
        };
        let (start, content) = (self.offset, self.take(length)?);
        if let Some((name, layout)) = alternative {
            let (all, end) = (self.bytes, self.offset);
            (self.bytes, self.offset) = (&all[..end.min(all.len())], start);
            fields.push((name, self.value(layout, None)?));
            (self.bytes, self.offset) = (all, end);
        } else if length > 0 {
            fields.push(("alternative", Decoded::Bytes(content, None)));
        }
        Ok(Decoded::Record(fields))
    }

    /// Reads the discriminant as a number, and finds its alternative.
    fn select(&mut self, variant: &'a Variant) -> Result<Option<(&'a str, usize)>> {
        let (representation, enumerators) = match &self.layouts[variant.discriminant.1].shape {
            Shape::Enumerated { representation, enumerators, .. } => (*representation, Some(enumerators)),
            _ => (variant.discriminant.1, None),
        };
        let Decoded::Integer(value) = self.value(representation, None)? else {
            return Err(DecodeError("a discriminant is not a whole number".into()));
        };
        let position = enumerators.and_then(|enumerators| Some(enumerators.get(&value)?.1));
        let selects = |selector: &Selector| match selector {
            Selector::Positions(range) => position.is_some_and(|position| range.contains(&position)),
            Selector::Value(selected) => *selected == value,
            Selector::Other => false,
        };
        let rows = || variant.alternatives.iter();
        let named = rows().find(|row| row.0.iter().any(selects));
        let row = named.or_else(|| rows().find(|row| row.0.contains(&Selector::Other)));
        Ok(row.map(|(_, name, layout)| (name.as_str(), *layout)))
    }

    fn count(&mut self) -> Result<usize> {
        self.align(4);
        Ok(self.take(4)?.iter().fold(0, |count, &byte| count << 8 | usize::from(byte)))
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let short =
            || DecodeError(format!("the bytes end too soon: {length} are wanted at offset {}", self.offset));
        let bytes = self.rest().get(..length).ok_or_else(short)?;
        self.offset += length;
        Ok(bytes)
    }

    fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    fn align(&mut self, boundary: usize) {
        self.offset = self.offset.next_multiple_of(boundary);
    }

    fn ends_before(&self, boundary: usize) -> bool {
        self.offset.next_multiple_of(boundary) >= self.bytes.len()
    }

    fn has_only_padding(&self, boundary: usize) -> bool {
        self.ends_before(boundary) && self.rest().iter().all(|&byte| byte == 0)
    }
}

fn basic(bytes: &[u8], is_little_endian: bool, number: Number) -> Decoded<'_> {
    if number == Number::Unknown {
        return Decoded::Bytes(bytes, None);
    }
    let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
    let bits =
        if is_little_endian { bytes.iter().rev().fold(0, append) } else { bytes.iter().fold(0, append) };
    let unused = 64 - 8 * bytes.len();
    match number {
        Number::Float if unused == 0 => Decoded::Float64(f64::from_bits(bits)),
        Number::Float => Decoded::Float32(f32::from_bits(bits as u32)),
        Number::Signed => Decoded::Integer(((bits << unused) as i64 >> unused).into()),
        Number::Unsigned | Number::Unknown => Decoded::Integer(bits.into()),
    }
}

fn unicode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_16BE.decode_with_bom_removal(bytes).0
}

/// RPR FOM 2.0 gives the length of two lengthless arrays in notes, from an earlier field of their records.
fn stated_count(field: &str, earlier: &[(&str, Decoded<'_>)]) -> Option<usize> {
    let number = |wanted: &str| match earlier.iter().take(4).find(|(name, _)| *name == wanted)? {
        (_, Decoded::Integer(number)) => usize::try_from(*number).ok(),
        _ => None,
    };
    match field {
        "EntityAppearance" => number("NumberOfAppearanceRecords"),
        "Coefficients" => Some(number("Order")?.saturating_add(1).saturating_pow(2)),
        _ => None,
    }
}
