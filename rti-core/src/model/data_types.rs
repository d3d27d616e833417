//! Data types, for tools that decode values. The RTI itself never looks inside a value.
//!
//! Properties are kept as the modules wrote them; one that is absent is empty. A name may refer to a type
//! that no module defines, and types may refer to each other in a circle.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DataType {
    Basic {
        /// In bits.
        size: String,
        interpretation: String,
        /// `Big` or `Little`.
        endian: String,
        encoding: String,
    },
    Simple {
        representation: String,
        units: String,
        resolution: String,
        accuracy: String,
    },
    Reference {
        representation: String,
        class: String,
        attribute: String,
    },
    Enumerated {
        representation: String,
        /// Each name's values.
        enumerators: IndexMap<String, Vec<String>>,
    },
    Array {
        element: String,
        /// `Dynamic`, a count or `[least..most]`; several, between commas, for more dimensions.
        cardinality: String,
        encoding: String,
    },
    FixedRecord {
        encoding: String,
        fields: Vec<Field>,
    },
    VariantRecord {
        discriminant: Field,
        encoding: String,
        /// By the enumerators that select each: names and `[first..last]` ranges between commas, or `HLAother`.
        alternatives: IndexMap<String, Field>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub data_type: String,
}

/// The tags of the tables and of their rows, in the schemas' order, which is that of [`DataType`].
pub(super) const TABLES: [(&str, &str); 7] = [
    ("basicDataRepresentations", "basicData"),
    ("simpleDataTypes", "simpleData"),
    ("referenceDataTypes", "referenceDataType"),
    ("enumeratedDataTypes", "enumeratedData"),
    ("arrayDataTypes", "arrayData"),
    ("fixedRecordDataTypes", "fixedRecordData"),
    ("variantRecordDataTypes", "variantRecordData"),
];

impl DataType {
    /// The tag of its row.
    pub(super) fn tag(&self) -> &'static str {
        let table = match self {
            Self::Basic { .. } => 0,
            Self::Simple { .. } => 1,
            Self::Reference { .. } => 2,
            Self::Enumerated { .. } => 3,
            Self::Array { .. } => 4,
            Self::FixedRecord { .. } => 5,
            Self::VariantRecord { .. } => 6,
        };
        TABLES[table].1
    }
}
