//! Merging data types. They are outside the FDD and published models disagree on them, so they never
//! refuse a module: the first definition of a name stays, and 2025 modules may extend it.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::model::data_types::TABLES;
use crate::model::read::Element;
use crate::model::tables::Table;
use crate::model::{DataType, Edition, Field};

pub(in crate::model) const EXTENDABLE: &str = "HLAextendableVariantRecord";

pub(in crate::model) fn merge(types: &mut Table<Arc<DataType>>, model: Element<'_>, edition: Edition) {
    for row in rows(model) {
        let name = row.get("name");
        match types.get_mut(name) {
            None if name.is_empty() => {}
            None => {
                types.insert(name.into(), Arc::new(read(row)));
            }
            Some(held) if may_extend(held, row, edition) => extend(Arc::make_mut(held), read(row)),
            Some(_) => {}
        }
    }
}

pub(in crate::model) fn rows(model: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    TABLES
        .into_iter()
        .flat_map(move |(table, row)| model.all("dataTypes").flat_map(move |all| all.rows(table, row)))
}

pub(in crate::model) fn read(row: Element<'_>) -> DataType {
    let get = |tag| row.get(tag).to_owned();
    let field =
        |row: Element<'_>, name| Field { name: row.get(name).into(), data_type: row.get("dataType").into() };
    match row.tag() {
        "basicData" => DataType::Basic {
            size: get("size"),
            interpretation: get("interpretation"),
            endian: get("endian"),
            encoding: get("encoding"),
        },
        "simpleData" => DataType::Simple {
            representation: get("representation"),
            units: get("units"),
            resolution: get("resolution"),
            accuracy: get("accuracy"),
        },
        "referenceDataType" => DataType::Reference {
            representation: get("representation"),
            class: get("referenceClass"),
            attribute: get("referencedAttribute"),
        },
        "enumeratedData" => {
            let mut enumerators = IndexMap::<String, Vec<String>>::new();
            for enumerator in row.all("enumerator") {
                // 2000 lists them in one string.
                let lists = enumerator.all("value").chain(enumerator.all("values"));
                let values = lists.flat_map(|list| list.text().split([' ', ',']));
                let held = enumerators.entry(enumerator.get("name").into()).or_default();
                held.extend(values.filter(|value| !value.is_empty()).map(String::from));
            }
            DataType::Enumerated { representation: get("representation"), enumerators }
        }
        "arrayData" => DataType::Array {
            element: get("dataType"),
            cardinality: get("cardinality"),
            encoding: get("encoding"),
        },
        "fixedRecordData" => DataType::FixedRecord {
            encoding: get("encoding"),
            fields: row.all("field").map(|row| field(row, "name")).collect(),
        },
        _ => {
            let selector =
                |row: Element<'_>| row.all("enumerator").map(Element::text).collect::<Vec<_>>().join(",");
            DataType::VariantRecord {
                discriminant: field(row, "discriminant"),
                encoding: get("encoding"),
                alternatives: row.all("alternative").map(|row| (selector(row), field(row, "name"))).collect(),
            }
        }
    }
}

/// An extension leaves out the properties of its base, which may come after it.
pub(in crate::model) fn may_extend(held: &DataType, row: Element<'_>, edition: Edition) -> bool {
    held.tag() == row.tag()
        && match held {
            DataType::Enumerated { representation, .. } => {
                representation.is_empty() || (edition == Edition::Ieee2025 && !row.place().is_standard())
            }
            DataType::VariantRecord { encoding, .. } => encoding.is_empty() || encoding == EXTENDABLE,
            _ => false,
        }
}

fn extend(held: &mut DataType, mut new: DataType) {
    use DataType::{Enumerated, VariantRecord};
    let is_base = |data_type: &DataType| match data_type {
        Enumerated { representation: property, .. } | VariantRecord { encoding: property, .. } => {
            !property.is_empty()
        }
        _ => true,
    };
    if !is_base(held) && is_base(&new) {
        std::mem::swap(held, &mut new);
    }
    match (held, new) {
        (Enumerated { enumerators, .. }, Enumerated { enumerators: more, .. }) => union(enumerators, more),
        (VariantRecord { encoding, alternatives, .. }, VariantRecord { alternatives: more, .. })
            if encoding.is_empty() || encoding == EXTENDABLE =>
        {
            union(alternatives, more)
        }
        _ => {}
    }
}

fn union<T>(held: &mut IndexMap<String, T>, more: IndexMap<String, T>) {
    for (name, value) in more {
        held.entry(name).or_insert(value);
    }
}
