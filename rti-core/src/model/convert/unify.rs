//! From any format, and any of the spellings that the readers take, to one dialect: that of 2025, in which an
//! attribute may also have dimensions.

use super::Node;
use crate::model::manager::{is_manager, is_written};
use crate::model::merge::classes::{INTERACTIONS, Kind, OBJECTS};
use crate::model::merge::{Dialect, boolean, resign_action};
use crate::model::names::{self, PRIVILEGE, RELIABLE};
use crate::model::read::Document;
use crate::model::tables::{Class, TIME_ROWS, Tables, Tree};
use crate::model::{Dimension, Edition, OrderType};

/// `mim` is that of the format to be written.
pub(super) fn unify(document: &Document<'_>, designator: &str, mim: &Tables) -> Node {
    let mut model = Node::copy(document.root(), document.edition);
    model.children.iter_mut().for_each(|table| table.visit(&mut notes));
    identification(&mut model, designator);
    let dialect = Dialect::of(document);
    for (kind, standard) in [(&OBJECTS, &mim.objects), (&INTERACTIONS, &mim.interactions)] {
        for table in model.all_mut(kind.table) {
            tree(table, kind, dialect);
            if document.edition == Edition::Hla13 {
                table.all_mut(kind.class).for_each(|root| manager(root, kind, standard, 0));
            }
        }
    }
    for table in &mut model.children {
        for row in &mut table.children {
            match (table.tag.as_str(), row.tag.as_str()) {
                ("dimensions", "dimension") => dimension(row, dialect),
                ("transportations", "transportation") => transportation(row),
                ("synchronizations", "synchronization") => row.tag = "synchronizationPoint".into(),
                ("switches", _) => switch(row),
                ("notes", "note") => row.rename("name", "label"),
                ("dataTypes", _) => row.children.iter_mut().for_each(data_type),
                _ => {}
            }
        }
        if table.tag == "time" {
            TIME_ROWS.into_iter().for_each(|(new, old)| table.rename(old, new));
        }
    }
    model
}

/// 2000 has the notes of a property `x` in `xNotes`.
fn notes(node: &mut Node) {
    node.rename("notes", "noteReferences");
    for notes in node.children.extract_if(.., |child| child.tag.ends_with("Notes")).collect::<Vec<_>>() {
        let property = match notes.tag.trim_end_matches("Notes") {
            "values" | "dimensions" => None,
            tag => node.children.iter().position(|child| child.tag == tag),
        };
        let owner = match property {
            Some(index) if !matches!(&*notes.tag, "nameNotes" | "labelNotes") => &mut node.children[index],
            _ => &mut *node,
        };
        let references = &mut owner.child("noteReferences").text;
        *references = format!("{references} {}", notes.text).trim().into();
    }
}

/// 2000 has it in the root's XML attributes, and a FED file has none.
fn identification(model: &mut Node, designator: &str) {
    let properties: Vec<Node> = model.children.extract_if(.., |child| !child.text.is_empty()).collect();
    if let Some(table) = model.all_mut("modelIdentification").next() {
        return table
            .visit(&mut |node| node.children.retain(|it| !it.text.is_empty() || !it.children.is_empty()));
    }
    let table = model.child("modelIdentification");
    for Node { tag, text, .. } in properties {
        let leaf = |tag, text| table.make(tag, text);
        match tag.as_str() {
            "name" | "type" | "version" | "purpose" | "other" => table.add(&tag, &text),
            "date" => table.add("modificationDate", &text),
            "appDomain" => table.add("applicationDomain", &text),
            "pocName" | "pocOrg" | "pocEmail" => table.child("poc").add(&tag, &text),
            "pocPhone" => table.child("poc").add("pocTelephone", &text),
            "sponsor" => {
                let sponsor = [leaf("pocType", "Sponsor"), leaf("pocOrg", &text)];
                table.children.push(leaf("sponsor", "").holding(sponsor));
            }
            "references" => {
                let reference = [leaf("type", "Text Document"), leaf("identification", &text)];
                table.children.push(leaf("reference", "").holding(reference));
            }
            _ => {}
        }
    }
    table.rename("sponsor", "poc");
    let file = designator.rsplit('/').next().unwrap_or(designator);
    for (tag, text) in [("name", file.rsplit_once('.').map_or(file, |(stem, _)| stem)), ("type", "FOM")] {
        if table.get(tag).is_empty() {
            table.child(tag).text = text.replace(char::is_control, " ");
        }
    }
}

fn tree(table: &mut Node, kind: &Kind, dialect: Dialect) {
    for mut top in table.take(kind.class) {
        if !kind.root.is(top.get("name")) {
            top = table.make(kind.class, "").holding([top]);
        }
        top.child("name").text = kind.root.name.into();
        if kind.has_attributes && !top.all(kind.member).any(|row| row.get("name") == PRIVILEGE) {
            let older = top.all_mut(kind.member).filter(|row| names::is_privilege(row.get("name")));
            older.for_each(|row| row.child("name").text = PRIVILEGE.into());
        }
        class(&mut top, kind, dialect, "Neither");
        table.children.push(top);
    }
}

/// A FED file declares the management object model, which the MIM now has. Only what it adds to that stays.
fn manager(node: &mut Node, kind: &Kind, mim: &Tree, index: usize) {
    let Class { name: parent, children, .. } = &mim.classes[index];
    node.children.retain_mut(|child| {
        let (written, below) = (child.get("name"), || child.all(kind.class).map(|below| below.get("name")));
        if child.tag != kind.class || (index == 0 && !is_manager(written, below())) {
            return true;
        }
        let Some((name, &index)) = children.iter().find(|(name, _)| is_written(parent, name, written)) else {
            return true;
        };
        let class = &mim.classes[index];
        let is_in_mim =
            |row: &Node| class.members.keys().any(|it| is_written(&class.name, it, row.get("name")));
        child.children.retain(|part| part.tag == kind.class || (part.tag == kind.member && !is_in_mim(part)));
        manager(child, kind, mim, index);
        child.add("name", name);
        child.children.len() > 1
    });
}

/// Before 2010 every class is defined. Now one with no property at all would be scaffolding.
fn class(node: &mut Node, kind: &Kind, dialect: Dialect, sharing: &str) {
    let has_properties =
        |node: &Node| node.children.iter().any(|child| ![kind.class, "name"].contains(&&*child.tag));
    let had_properties = has_properties(node);
    delivery(node, dialect);
    let is_older = node.edition < Edition::Ieee2010;
    if (is_older && node.get("sharing").is_empty()) || (had_properties && !has_properties(node)) {
        node.child("sharing").text = sharing.into();
    }
    node.all_mut(kind.member).for_each(|member| delivery(member, dialect));
    node.all_mut(kind.class).for_each(|subclass| class(subclass, kind, dialect, "PublishSubscribe"));
}

fn delivery(node: &mut Node, dialect: Dialect) {
    drop_absent(node, &["dataType", "transportation", "order"]);
    for order in node.all_mut("order") {
        order.text = OrderType::in_any_case(&order.text).unwrap_or_default().name().into();
    }
    for list in node.all_mut("dimensions") {
        let joined = std::mem::take(&mut list.text);
        joined.split(|c: char| c.is_whitespace() || c == ',').for_each(|name| list.add("dimension", name));
        drop_absent(list, &["dimension"]);
        list.all_mut("dimension").for_each(|row| row.text = dialect.dimension(&row.text).into());
    }
    node.children.retain(|child| child.tag != "dimensions" || !child.children.is_empty());
}

fn dimension(row: &mut Node, dialect: Dialect) {
    row.child("name").text = dialect.dimension(row.get("name")).into();
    drop_absent(row, &["upperBound", "value"]);
    if row.edition == Edition::Hla13 {
        row.add("upperBound", &Dimension::FED_UPPER_BOUND.to_string());
    }
    row.all_mut("value").for_each(|value| value.text.retain(|c| c != ' '));
    let types = row.take("dataType");
    if !types.is_empty() {
        row.child("inputDataTypes").children.extend(types);
    }
}

fn transportation(row: &mut Node) {
    row.rename("description", "semantics");
    drop_absent(row, &["reliable"]);
    let standard = names::standard_transportation(row.get("name")).filter(|name| *name == row.get("name"));
    if let Some(is_reliable) = boolean(row.get("reliable")).or(standard.map(|name| name == RELIABLE)) {
        row.child("reliable").text = if is_reliable { "Yes" } else { "No" }.into();
    }
}

fn switch(row: &mut Node) {
    let text = std::mem::take(&mut row.text);
    let value = |property| [row.get(property), &text].into_iter().find(|text| !matches!(*text, "" | "NA"));
    let (property, value) = match row.tag.as_str() {
        "noteReferences" | "idtag" => return row.text = text,
        "automaticResignAction" => (
            "resignAction",
            value("resignAction").and_then(resign_action).map(|action| format!("{action:?}")),
        ),
        _ => ("isEnabled", value("isEnabled").and_then(boolean).map(|is_on| is_on.to_string())),
    };
    row.take(property);
    if let Some(value) = value {
        row.add(property, &value);
    }
}

fn data_type(row: &mut Node) {
    for enumerator in row.all_mut("enumerator") {
        for list in enumerator.take("values") {
            let values = list.text.split([' ', ',']).filter(|value| !value.is_empty());
            values.for_each(|value| enumerator.add("value", value));
        }
    }
}

/// The readers take such a property as not given, and the schemas refuse it.
fn drop_absent(node: &mut Node, tags: &[&str]) {
    let is_absent = |child: &Node| child.text.is_empty() || (child.text == "NA" && child.tag != "dataType");
    node.children.retain(|child| !(tags.contains(&child.tag.as_str()) && is_absent(child)));
}
