//! Data types as a graph, with their properties parsed and their names resolved. It may have circles.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::model::error::quoted;
use crate::model::{DataType, Field, ObjectModel};

#[derive(Debug)]
pub(super) struct Layout {
    pub shape: Shape,
    /// The octet boundary value.
    pub boundary: usize,
}

/// A `usize` that stands for a data type is an index among the layouts.
#[derive(Debug)]
pub(super) enum Shape {
    /// With the reason.
    Unreadable(String),
    Basic {
        bytes: usize,
        is_little_endian: bool,
        number: Number,
    },
    Character {
        is_unicode: bool,
    },
    Alias(usize),
    /// Each value's enumerator, and that one's position in the table.
    Enumerated {
        representation: usize,
        enumerators: FxHashMap<i128, (String, usize)>,
        is_boolean: bool,
    },
    Array {
        element: usize,
        length: Length,
        content: Content,
    },
    /// RPR's padding to this many bytes.
    Padding(usize),
    Record(Vec<(String, usize)>),
    Variant(Variant),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Signed,
    Unsigned,
    Float,
    /// The model does not say which.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    Fixed(usize),
    Counted,
    NullTerminated,
    /// As many elements as there are bytes for.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Elements,
    Octets,
    /// RPR's markings are octets that nearly always hold ASCII.
    Marking,
    Ascii,
    Unicode,
}

#[derive(Debug)]
pub(super) struct Variant {
    pub discriminant: (String, usize),
    pub alternatives: Vec<(Vec<Selector>, String, usize)>,
    /// Whether the alternative's length comes before it.
    pub has_length: bool,
    /// Where every alternative begins.
    pub boundary: usize,
}

#[derive(Debug, PartialEq)]
pub(super) enum Selector {
    /// Of enumerators in the discriminant's table.
    Positions(RangeInclusive<usize>),
    Value(i128),
    Other,
}

pub(super) fn undefined(name: &str) -> String {
    format!("no module defines the data type {}", quoted(name))
}

/// The layouts, and each name's index among them.
pub(super) fn lay_out(model: &ObjectModel) -> (Vec<Layout>, FxHashMap<String, usize>) {
    let by_name = model.data_types().enumerate().map(|(index, (name, _))| (name.to_owned(), index)).collect();
    let mut builder = Builder { model, by_name, missing: Vec::new() };
    let mut layouts: Vec<_> = model.data_types().map(|(name, row)| builder.layout(name, row)).collect();
    layouts.append(&mut builder.missing);
    spread_boundaries(&mut layouts);
    (layouts, builder.by_name)
}

struct Builder<'a> {
    model: &'a ObjectModel,
    by_name: FxHashMap<String, usize>,
    /// The layouts of names that are used and not defined.
    missing: Vec<Layout>,
}

impl Builder<'_> {
    fn layout(&mut self, name: &str, data_type: &DataType) -> Layout {
        let shape = match data_type {
            _ if name == "HLAASCIIchar" => Shape::Character { is_unicode: false },
            _ if name == "HLAunicodeChar" => Shape::Character { is_unicode: true },
            DataType::Basic { size, interpretation, endian, encoding } => {
                basic(name, size, endian, &format!("{name} {encoding} {interpretation}").to_lowercase())
            }
            DataType::Simple { representation, .. } | DataType::Reference { representation, .. } => {
                Shape::Alias(self.index(representation))
            }
            DataType::Enumerated { representation, enumerators } => {
                let mut by_value = FxHashMap::default();
                for (position, (name, values)) in enumerators.iter().enumerate() {
                    for value in values.iter().filter_map(|value| value.parse().ok()) {
                        by_value.entry(value).or_insert_with(|| (name.clone(), position));
                    }
                }
                let is_boolean = matches!(name, "HLAboolean" | "RPRboolean" | "OMT13boolean");
                Shape::Enumerated {
                    representation: self.index(representation),
                    enumerators: by_value,
                    is_boolean,
                }
            }
            DataType::Array { element, cardinality, encoding } => {
                self.array(name, element, cardinality, encoding)
            }
            DataType::FixedRecord { encoding, fields } => match encoding.as_str() {
                "HLAfixedRecord" | "" => {
                    Shape::Record(fields.iter().map(|field| self.field(field)).collect())
                }
                _ => own_encoding(name),
            },
            DataType::VariantRecord { discriminant, encoding, alternatives } => {
                self.variant(name, discriminant, encoding, alternatives)
            }
        };
        let boundary = match &shape {
            Shape::Basic { bytes, .. } => bytes.next_power_of_two(),
            Shape::Character { is_unicode: true } => 2,
            Shape::Array { length: Length::Counted, .. } => 4,
            Shape::Variant(variant) if variant.has_length => variant.boundary.max(4),
            _ => 1,
        };
        Layout { shape, boundary }
    }

    /// The names without `RPR` are those of its drafts, which are still in use.
    fn array(&mut self, name: &str, element: &str, cardinality: &str, encoding: &str) -> Shape {
        let mut sizes = cardinality.split(',').map(|size| size.trim().parse::<usize>().ok());
        let count = sizes.try_fold(1usize, |count, size| count.checked_mul(size?));
        let length = match (encoding, count) {
            ("RPRpaddingTo32Array" | "PaddingTo32Array", _) => return Shape::Padding(4),
            ("RPRpaddingTo64Array" | "PaddingTo64Array", _) => return Shape::Padding(8),
            ("HLAvariableArray", _) | ("", None) => Length::Counted,
            ("HLAfixedArray" | "RPRlengthlessArray" | "", Some(count)) => Length::Fixed(count),
            ("RPRnullTerminatedArray" | "NullTerminatedArray", _) => Length::NullTerminated,
            (
                "HLAfixedArray" | "RPRlengthlessArray" | "LengthlessVarArray" | "UnpaddedLengthlessVarArray",
                _,
            ) => Length::Rest,
            _ => return own_encoding(name),
        };
        let representation = |name: &&str| match self.model.data_type(name)? {
            DataType::Simple { representation, .. } => Some(representation.as_str()),
            _ => None,
        };
        let content =
            std::iter::successors(Some(element), representation).take(8).find_map(|element| match element {
                "HLAASCIIchar" => Some(Content::Ascii),
                "HLAunicodeChar" => Some(Content::Unicode),
                "HLAoctet" if name.starts_with("Marking") => Some(Content::Marking),
                "HLAoctet" => Some(Content::Octets),
                _ => None,
            });
        if content.is_none() && length == Length::NullTerminated {
            return own_encoding(name);
        }
        Shape::Array { element: self.index(element), length, content: content.unwrap_or(Content::Elements) }
    }

    fn variant(
        &mut self,
        name: &str,
        discriminant: &Field,
        encoding: &str,
        alternatives: &IndexMap<String, Field>,
    ) -> Shape {
        let (has_length, boundary) = match encoding {
            "HLAvariantRecord" | "" => (false, 1),
            "RPRextendedVariantRecord" | "ExtHLAvariantRecord" => (true, 1),
            "HLAextendableVariantRecord" => (true, 8),
            _ => return own_encoding(name),
        };
        let model = self.model;
        let position = |enumerator: &str| match model.data_type(&discriminant.data_type)? {
            DataType::Enumerated { enumerators, .. } => enumerators.get_index_of(enumerator.trim()),
            _ => None,
        };
        let selector = |text: &str| {
            let range = text.trim().trim_start_matches('[').trim_end_matches(']');
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            match position(first).zip(position(last)) {
                Some((first, last)) => Some(Selector::Positions(first..=last)),
                None if range == "HLAother" => Some(Selector::Other),
                None => range.parse().ok().map(Selector::Value),
            }
        };
        let alternatives = alternatives.iter().map(|(selectors, field)| {
            let (name, layout) = self.field(field);
            (selectors.split(',').filter_map(selector).collect(), name, layout)
        });
        let alternatives = alternatives.collect();
        Shape::Variant(Variant { discriminant: self.field(discriminant), alternatives, has_length, boundary })
    }

    fn field(&mut self, field: &Field) -> (String, usize) {
        (field.name.clone(), self.index(&field.data_type))
    }

    fn index(&mut self, name: &str) -> usize {
        let next = self.by_name.len();
        *self.by_name.entry(name.to_owned()).or_insert_with(|| {
            let is_nothing = matches!(name, "" | "NA");
            let shape =
                if is_nothing { Shape::Record(Vec::new()) } else { Shape::Unreadable(undefined(name)) };
            self.missing.push(Layout { shape, boundary: 1 });
            next
        })
    }
}

/// A user's basic type says what kind of number it is only in `prose`.
fn basic(name: &str, size: &str, endian: &str, prose: &str) -> Shape {
    let Some(bits) = size.parse::<u16>().ok().filter(|bits| *bits > 0 && bits % 8 == 0) else {
        return Shape::Unreadable(format!("the size of {} is not a whole number of bytes", quoted(name)));
    };
    let says = |words: &[&str]| words.iter().any(|word| prose.contains(word));
    let number = match bits {
        32 | 64 if says(&["float", "double"]) => Number::Float,
        ..=64 if says(&["unsigned", "uint", "hlaoctet", "[0,"]) => Number::Unsigned,
        ..=64 if says(&["integer", "signed"]) => Number::Signed,
        _ => Number::Unknown,
    };
    Shape::Basic {
        bytes: usize::from(bits / 8),
        is_little_endian: endian.eq_ignore_ascii_case("Little"),
        number,
    }
}

fn own_encoding(name: &str) -> Shape {
    Shape::Unreadable(format!("{} has an encoding of its own", quoted(name)))
}

/// A type's boundary is the widest of its parts'. Boundaries are powers of two, so each rises only a few times.
fn spread_boundaries(layouts: &mut [Layout]) {
    let mut wholes = vec![Vec::new(); layouts.len()];
    for (whole, layout) in layouts.iter().enumerate() {
        let parts = match &layout.shape {
            Shape::Alias(part)
            | Shape::Enumerated { representation: part, .. }
            | Shape::Array { element: part, .. } => vec![*part],
            Shape::Record(fields) => fields.iter().map(|field| field.1).collect(),
            Shape::Variant(variant) => {
                variant.alternatives.iter().map(|row| row.2).chain([variant.discriminant.1]).collect()
            }
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| wholes[part].push(whole));
    }
    let mut pending: Vec<usize> = (0..layouts.len()).collect();
    while let Some(part) = pending.pop() {
        for &whole in &wholes[part] {
            if layouts[whole].boundary < layouts[part].boundary {
                layouts[whole].boundary = layouts[part].boundary;
                pending.push(whole);
            }
        }
    }
    let boundaries: Vec<usize> = layouts.iter().map(|layout| layout.boundary).collect();
    for layout in layouts {
        if let Shape::Variant(variant) = &mut layout.shape {
            let widths = variant.alternatives.iter().map(|row| boundaries[row.2]);
            variant.boundary = widths.fold(variant.boundary, usize::max);
        }
    }
}
