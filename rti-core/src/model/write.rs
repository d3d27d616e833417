//! Writing the merged model as one module, in the 2010 or the 2025 format.

use std::sync::Arc;

use quick_xml::escape::partial_escape;

use super::data_types::TABLES;
use super::fdd::sorted;
use super::switches::{BEFORE_RESIGN_ACTION, SWITCHES};
use super::tables::{MEMBER_NOTES, Member, Note, TAG_ROWS, TIME_ROWS, Table, Tables};
use super::{
    DataType, Dimension, DimensionHandle, Edition, Fdd, Field, OrderType, STANDARD_MIM,
    TransportationTypeHandle,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Identity {
    StandardMim,
    Merged,
}

/// `edition` is 2010 or 2025, and `fdd` is linked from `tables`.
pub(super) fn write(
    tables: &Tables,
    data_types: &Table<Arc<DataType>>,
    fdd: &Fdd,
    edition: Edition,
    identity: Identity,
) -> String {
    let is_2025 = edition == Edition::Ieee2025;
    let year = if is_2025 { 2025 } else { 2010 };
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <objectModel xmlns=\"http://standards.ieee.org/IEEE1516-{year}\">\n"
    );
    let mut writer = Writer { tables, data_types, fdd, is_2025, xml, depth: 1 };
    writer.element("modelIdentification", |w| {
        w.property("name", if identity == Identity::Merged { "Current FDD" } else { STANDARD_MIM });
        w.property("type", "FOM");
    });
    writer.element("objects", |w| w.object_class(0));
    writer.element("interactions", |w| w.interaction_class(0));
    writer.element("dimensions", Writer::dimensions);
    writer.usages();
    writer.element("transportations", Writer::transportations);
    if identity == Identity::Merged {
        writer.element("switches", |w| w.switches(edition));
    }
    writer.optional("updateRates", Writer::update_rates);
    writer.element("dataTypes", Writer::data_types);
    writer.xml + "</objectModel>\n"
}

struct Writer<'a> {
    tables: &'a Tables,
    data_types: &'a Table<Arc<DataType>>,
    fdd: &'a Fdd,
    is_2025: bool,
    xml: String,
    depth: usize,
}

impl Writer<'_> {
    fn object_class(&mut self, index: usize) {
        let (tree, fdd) = (&self.tables.objects, self.fdd);
        let (class, linked) = (&tree.classes[index], &fdd.object_classes[index]);
        self.element("objectClass", |w| {
            w.class_name(&class.name, &class.sharing);
            if w.is_2025 {
                for (name, (_, sharing)) in &class.directed_interactions {
                    w.element("directedInteraction", |w| {
                        w.property("name", name);
                        w.note("sharing", sharing);
                    });
                }
                // 2025 has no dimensions on attributes, so they move to the class.
                let of_attributes =
                    class.members.values().flat_map(|&member| &fdd.attributes[member].dimensions);
                let of_class = class.dimensions.keys().filter_map(|name| fdd.dimension_named(name));
                w.dimension_list(of_attributes.copied().chain(of_class).collect());
            }
            for &member in class.members.values() {
                let attribute = &fdd.attributes[member];
                w.element("attribute", |w| {
                    w.member(&tree.members[member], MEMBER_NOTES.len());
                    if !w.is_2025 {
                        w.dimension_list([&attribute.dimensions[..], &linked.class_dimensions].concat());
                    }
                    w.delivery(attribute.transportation, attribute.order);
                });
            }
            class.children.values().for_each(|&child| w.object_class(child));
        });
    }

    fn interaction_class(&mut self, index: usize) {
        let tree = &self.tables.interactions;
        let (class, linked) = (&tree.classes[index], &self.fdd.interaction_classes[index]);
        self.element("interactionClass", |w| {
            w.class_name(&class.name, &class.sharing);
            w.dimension_list(linked.dimensions.clone());
            w.delivery(linked.transportation, linked.order);
            for &member in class.members.values() {
                w.element("parameter", |w| w.member(&tree.members[member], 1));
            }
            class.children.values().for_each(|&child| w.interaction_class(child));
        });
    }

    /// Without a sharing, a class could be read back as scaffolding.
    fn class_name(&mut self, qualified: &str, sharing: &Note) {
        self.property("name", qualified.rsplit('.').next().unwrap_or(qualified));
        self.property("sharing", sharing.as_deref().unwrap_or("Neither"));
    }

    /// Its name and its first `notes` notes.
    fn member(&mut self, member: &Member, notes: usize) {
        self.property("name", &member.name);
        for (tag, note) in MEMBER_NOTES.into_iter().zip(&member.notes).take(notes) {
            if self.is_2025 || tag != "valueRequired" {
                self.note(tag, note);
            }
        }
    }

    fn dimension_list(&mut self, dimensions: Vec<DimensionHandle>) {
        let fdd = self.fdd;
        self.optional("dimensions", |w| {
            for dimension in sorted(dimensions).into_iter().filter_map(|handle| fdd.dimension(handle)) {
                w.property("dimension", &dimension.name);
            }
        });
    }

    fn delivery(&mut self, transportation: TransportationTypeHandle, order: OrderType) {
        let fdd = self.fdd;
        self.property("transportation", fdd.transportation(transportation).map_or("", |row| &row.name));
        self.property("order", &format!("{order:?}"));
    }

    fn dimensions(&mut self) {
        for (row, dimension) in self.tables.dimensions.values().zip(&self.fdd.dimensions) {
            self.element("dimension", |w| {
                w.property("name", &dimension.name);
                if w.is_2025 {
                    w.element("inputDataTypes", |w| {
                        row.data_types.iter().for_each(|name| w.property("dataType", name));
                    });
                    w.property("inputDataDescription", "NA");
                } else {
                    w.property("dataType", row.data_types.first().map_or("", |name| name));
                }
                if dimension.upper_bound != Dimension::DEFAULT_UPPER_BOUND {
                    w.property("upperBound", &dimension.upper_bound.to_string());
                }
                w.property("normalization", row.normalization.as_deref().unwrap_or("NA"));
                if w.is_2025 {
                    w.property("outputDataSemantics", "NA");
                }
                w.property("value", &row.value.get().map(|value| format!("{value:?}")).unwrap_or_default());
            });
        }
    }

    fn usages(&mut self) {
        let tables = self.tables;
        let usage = |w: &mut Self, key: &str, tag| {
            w.optional(tag, |w| w.property("dataType", tables.usages.get(key).map_or("", |name| name)));
        };
        self.optional("time", |w| {
            for (key, old) in TIME_ROWS {
                let tag = if w.is_2025 { key } else { old };
                usage(w, key, tag);
            }
        });
        self.optional("tags", |w| TAG_ROWS.into_iter().for_each(|tag| usage(w, tag, tag)));
        self.optional("synchronizations", |w| {
            for (label, (data_type, capability)) in &tables.synchronizations {
                w.element("synchronizationPoint", |w| {
                    w.property("label", label);
                    w.note("dataType", data_type);
                    w.note("capability", capability);
                });
            }
        });
    }

    fn transportations(&mut self) {
        for row in &self.fdd.transportations {
            let reliable = if row.reliable { "Yes" } else { "No" };
            self.element("transportation", |w| {
                w.properties([("name", row.name.as_str()), ("reliable", reliable)])
            });
        }
    }

    fn switches(&mut self, edition: Edition) {
        let mut switches = self.fdd.switches;
        for (index, switch) in SWITCHES.iter().enumerate() {
            if index == BEFORE_RESIGN_ACTION {
                let action = format!("{:?}", switches.automatic_resign_action);
                self.line(&["<automaticResignAction resignAction=\"", &action, "\"/>"]);
            }
            if switch.only.is_none_or(|only| only == edition) {
                let is_enabled = (switch.field)(&mut switches).to_string();
                self.line(&["<", switch.tag, " isEnabled=\"", &is_enabled, "\"/>"]);
            }
        }
    }

    fn update_rates(&mut self) {
        for (name, rate) in &self.fdd.update_rates {
            self.element("updateRate", |w| w.properties([("name", name), ("rate", &rate.to_string())]));
        }
    }

    fn data_types(&mut self) {
        let (data_types, is_2025) = (self.data_types, self.is_2025);
        // 2010 has no reference types. Their values are those of their representation, like a simple type's.
        let tag = |data_type: &DataType| match data_type {
            DataType::Reference { .. } if !is_2025 => "simpleData",
            _ => data_type.tag(),
        };
        for (table, row) in TABLES {
            self.optional(table, |w| {
                for (name, data_type) in data_types.iter().filter(|(_, data_type)| tag(data_type) == row) {
                    w.element(row, |w| {
                        w.property("name", name);
                        w.data_type(data_type);
                    });
                }
            });
        }
    }

    fn data_type(&mut self, data_type: &DataType) {
        let field = |w: &mut Self, tag, field: &Field| {
            w.properties([(tag, &field.name), ("dataType", &field.data_type)])
        };
        match data_type {
            DataType::Basic { size, interpretation, endian, encoding } => self.properties([
                ("size", size),
                ("interpretation", interpretation),
                ("endian", endian),
                ("encoding", encoding),
            ]),
            DataType::Simple { representation, units, resolution, accuracy } => self.properties([
                ("representation", representation),
                ("units", units),
                ("resolution", resolution),
                ("accuracy", accuracy),
            ]),
            DataType::Reference { representation, class, attribute } => {
                self.property("representation", representation);
                if self.is_2025 {
                    self.properties([("referenceClass", class), ("referencedAttribute", attribute)]);
                }
            }
            DataType::Enumerated { representation, enumerators } => {
                self.property("representation", representation);
                for (name, values) in enumerators {
                    self.element("enumerator", |w| {
                        w.property("name", name);
                        values.iter().for_each(|value| w.property("value", value));
                    });
                }
            }
            DataType::Array { element, cardinality, encoding } => {
                self.properties([
                    ("dataType", element),
                    ("cardinality", cardinality),
                    ("encoding", encoding),
                ]);
            }
            DataType::FixedRecord { encoding, fields } => {
                self.property("encoding", encoding);
                fields.iter().for_each(|row| self.element("field", |w| field(w, "name", row)));
            }
            DataType::VariantRecord { discriminant, encoding, alternatives } => {
                field(self, "discriminant", discriminant);
                for (enumerators, row) in alternatives {
                    self.element("alternative", |w| {
                        w.property("enumerator", enumerators);
                        field(w, "name", row);
                    });
                }
                self.property("encoding", encoding);
            }
        }
    }

    /// Says whether `content` wrote anything.
    fn nest(&mut self, tag: &str, content: impl FnOnce(&mut Self)) -> bool {
        self.line(&["<", tag, ">"]);
        let start = self.xml.len();
        self.depth += 1;
        content(self);
        self.depth -= 1;
        let has_content = self.xml.len() > start;
        self.line(&["</", tag, ">"]);
        has_content
    }

    fn element(&mut self, tag: &str, content: impl FnOnce(&mut Self)) {
        self.nest(tag, content);
    }

    /// An element that is left out if it is empty.
    fn optional(&mut self, tag: &str, content: impl FnOnce(&mut Self)) {
        let start = self.xml.len();
        if !self.nest(tag, content) {
            self.xml.truncate(start);
        }
    }

    fn properties<T: AsRef<str>>(&mut self, properties: impl IntoIterator<Item = (&'static str, T)>) {
        properties.into_iter().for_each(|(tag, text)| self.property(tag, text.as_ref()));
    }

    fn note(&mut self, tag: &str, note: &Note) {
        self.property(tag, note.as_deref().unwrap_or_default());
    }

    fn property(&mut self, tag: &str, text: &str) {
        if !text.is_empty() {
            self.line(&["<", tag, ">", &partial_escape(text), "</", tag, ">"]);
        }
    }

    fn line(&mut self, parts: &[&str]) {
        self.xml.extend(std::iter::repeat_n("  ", self.depth).chain(parts.iter().copied()).chain(["\n"]));
    }
}
