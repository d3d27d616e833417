//! What the RTI loads, but is probably a slip or would trouble another RTI.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;
use crate::model::error::{Place, quoted};
use crate::model::merge::classes::{INTERACTIONS, Kind, OBJECTS};
use crate::model::merge::data_types;
use crate::model::read::{Document, Element};
use crate::model::tables::{Delivery, Tables, Tree};
use crate::model::{DataType, Edition, schema};

/// The `tables` are not linked, so no default has been filled in.
pub(super) fn find<'d>(documents: &[&'d Document<'d>], tables: &Tables, report: &mut Report<'_>) {
    let is_intact = report.findings.is_empty();
    let mut doubts = Doubts { tables, report, is_intact, undefined: FxHashSet::default() };
    for document in documents {
        let root = document.root();
        if document.edition > Edition::Hla13 {
            doubts.element(root);
            for kind in [&OBJECTS, &INTERACTIONS] {
                root.rows(kind.table, kind.class).for_each(|top| doubts.top_class(top, kind));
            }
        }
        data_types::rows(root).for_each(|row| doubts.data_type(row, document.edition));
    }
    doubts.members(&tables.objects, &OBJECTS);
    doubts.members(&tables.interactions, &INTERACTIONS);
    let has_switches = documents.iter().any(|document| document.root().first("switches").is_some());
    if let Some(first) = documents.first()
        && !has_switches
        && documents.iter().all(|document| document.edition == Edition::Ieee2010)
    {
        let hint = "other RTIs want the table in some module of a 1516-2010 FOM";
        report.warn(
            first.root().place(),
            "no module has a switches table, so every switch is off".into(),
            hint,
        );
    }
}

struct Doubts<'a, 'r, 'd> {
    tables: &'a Tables,
    report: &'a mut Report<'r>,
    /// No property was hidden for being at fault.
    is_intact: bool,
    /// Each is reported once.
    undefined: FxHashSet<&'d str>,
}

impl<'d> Doubts<'_, '_, 'd> {
    /// Tags that the RTI skips, and data types that nothing defines.
    fn element(&mut self, element: Element<'d>) {
        let (owner, name) = (element.tag(), element.text());
        if matches!(owner, "dataType" | "representation")
            && !matches!(name, "" | "NA")
            && !self.tables.data_types.contains_key(name)
            && self.undefined.insert(name)
        {
            let known = self.tables.data_types.keys().map(AsRef::as_ref);
            let hint =
                self.report.suggest(name, known, "add the module that defines it, or tools cannot decode it");
            self.report.warn(
                element.place(),
                format!("no module defines the data type {}", quoted(name)),
                &hint,
            );
        }
        let known = element.children().next().and_then(|_| schema::children(owner));
        for child in element.children().filter(|child| !child.tag().is_empty()) {
            let tag = child.tag();
            let is_of_2000 = tag.ends_with("Notes") || matches!(tag, "values" | "description");
            let is_foreign = tag.contains(':') || tag == "xmlns" || (owner, tag) == ("note", "name");
            match &known {
                _ if is_of_2000 || is_foreign || schema::is_attribute(owner, tag) => {}
                Some(known) if !known.contains(&tag) => {
                    let hint = format!("a {owner} holds: {}", known.join(", "));
                    let hint = self.report.suggest(tag, known.iter().copied(), &hint);
                    let message = format!("{} has no place in this {owner}, and is skipped", quoted(tag));
                    self.report.warn(child.place(), message, &hint);
                }
                _ => self.element(child),
            }
        }
    }

    fn top_class(&mut self, class: Element<'_>, kind: &Kind) {
        let (name, root) = (class.get("name"), kind.root.name);
        if name != root {
            let reading = if kind.root.is(name) { "" } else { "a subclass of " };
            let hint = format!("other RTIs want one {} at the top, named {root}", kind.class);
            self.report.warn(class.place(), format!("{} is read as {reading}{root}", quoted(name)), &hint);
        }
        self.repeated_members(class, kind);
    }

    fn repeated_members(&mut self, class: Element<'_>, kind: &Kind) {
        let mut names = FxHashSet::default();
        for row in class.all(kind.member).filter(|row| !names.insert(row.get("name"))) {
            let message =
                format!("{} lists the {} {} twice", class.get("name"), kind.member, row.get("name"));
            self.report.warn(row.place(), message, "the two are read as one; remove or rename this one");
        }
        class.all(kind.class).for_each(|subclass| self.repeated_members(subclass, kind));
    }

    /// Members that hide inherited ones, and properties that took their defaults.
    fn members(&mut self, tree: &Tree, kind: &Kind) {
        for member in tree.members.iter().filter(|member| !member.place.is_standard()) {
            let class = &tree.classes[member.class];
            let name = format!("the {} {}.{}", kind.member, class.name, member.name);
            let mut above = std::iter::successors(class.parent, |&class| tree.classes[class].parent);
            if let Some(owner) = above.find(|&class| tree.classes[class].members.contains_key(&member.name)) {
                let message =
                    format!("{name} hides the one that it inherits from {}", tree.classes[owner].name);
                self.report.warn(member.place, message, "remove it, or give it a name of its own");
            }
            if kind.has_attributes {
                self.defaults(&member.delivery, member.place, &name);
            }
        }
        for class in tree.classes.iter().filter(|class| !kind.has_attributes && class.children.is_empty()) {
            self.defaults(&class.delivery, class.place, &format!("the interaction class {}", class.name));
        }
    }

    fn defaults(&mut self, delivery: &Delivery, place: Place, owner: &str) {
        let properties = match (delivery.order.get(), delivery.transportation.get()) {
            _ if !self.is_intact => return,
            (Some(_), Some(_)) => return,
            (None, Some(_)) => "order",
            (Some(_), None) => "transportation",
            (None, None) => "order or transportation",
        };
        let hint = "the defaults are Receive and HLAreliable; other RTIs want both stated";
        self.report.warn(place, format!("{owner} has no {properties}"), hint);
    }

    fn data_type(&mut self, row: Element<'_>, edition: Edition) {
        let (name, written) = (row.get("name"), data_types::read(row));
        let Some(held) = self.tables.data_types.get(name) else { return };
        if !data_types::may_extend(held, row, edition) && !encodes_alike(held, &written) {
            let message =
                format!("the data type {name} is defined otherwise earlier, and that definition stays");
            self.report.warn(row.place(), message, "make the two agree, or rename this one");
        }
        let mut names = FxHashMap::default();
        for enumerator in row.all("enumerator") {
            let this = enumerator.get("name");
            let values = enumerator.all("value").chain(enumerator.all("values"));
            for value in
                values.flat_map(|list| list.text().split([' ', ','])).filter(|value| !value.is_empty())
            {
                if let Some(other) = names.insert(value, this).filter(|other| *other != this) {
                    let message = format!("in {name}, {this} has the value {value}, as {other} does");
                    self.report.warn(enumerator.place(), message, "give each enumerator its own value");
                }
            }
        }
        let DataType::VariantRecord { discriminant, .. } = &**held else { return };
        let Some(DataType::Enumerated { enumerators, .. }) =
            self.tables.data_types.get(&*discriminant.data_type).map(AsRef::as_ref)
        else {
            return;
        };
        for selector in row.all("alternative").flat_map(|alternative| alternative.all("enumerator")) {
            let names =
                selector.text().split([',', '[', ']']).flat_map(|range| range.split("..")).map(str::trim);
            for name in
                names.filter(|name| !matches!(*name, "" | "HLAother") && !enumerators.contains_key(*name))
            {
                let hint = self.report.suggest(
                    name,
                    enumerators.keys().map(String::as_str),
                    "add it there, or correct it",
                );
                let message = format!("{} has no enumerator {}", discriminant.data_type, quoted(name));
                self.report.warn(selector.place(), message, &hint);
            }
        }
    }
}

/// Whether two definitions give the same bytes the same meaning, descriptions and units aside.
pub(super) fn encodes_alike(one: &DataType, other: &DataType) -> bool {
    use DataType::*;
    match (one, other) {
        (Basic { size, endian, .. }, Basic { size: other_size, endian: other_endian, .. }) => {
            size == other_size && (endian == other_endian || size == "8")
        }
        (Simple { representation, .. }, Simple { representation: other, .. }) => representation == other,
        _ => one == other,
    }
}
