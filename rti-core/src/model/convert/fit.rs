//! From the one dialect to the 2010 or the 2025 format.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Node;
use crate::model::data_types::TABLES;
use crate::model::merge::data_types;
use crate::model::switches::SWITCHES;
use crate::model::tables::TIME_ROWS;
use crate::model::{Edition, names, read};

type LeftOut = BTreeSet<&'static str>;

pub(super) fn fit(model: &mut Node, edition: Edition, left_out: &mut LeftOut) {
    if edition == Edition::Ieee2025 {
        to_2025(model);
    } else {
        to_2010(model, left_out);
    }
    for table in model.all_mut("switches") {
        for switch in SWITCHES.iter().filter(|switch| switch.only.is_some_and(|only| only != edition)) {
            // 2025 always conveys the producing federate.
            if table.take(switch.tag).iter().any(|row| row.get("isEnabled") == "true")
                && edition < Edition::Ieee2025
            {
                left_out.insert("the switches of 2025");
            }
        }
    }
    for table in model.all_mut("serviceUtilization") {
        if table.children.extract_if(.., |service| service.edition != edition).count() > 0 {
            left_out.insert("the service utilization table, which lists another edition's services");
        }
    }
    standard_transportations(model);
    borrow_data_types(model, edition);
    model.children.retain(|table| !table.children.is_empty());
}

fn to_2025(model: &mut Node) {
    model.visit(&mut |node| match node.tag.as_str() {
        "objectClass" => {
            let lists: Vec<Node> = node.all_mut("attribute").flat_map(|row| row.take("dimensions")).collect();
            add_dimensions(node, lists.iter().flat_map(|list| list.all("dimension")));
        }
        "dimension" if !node.get("name").is_empty() => {
            node.child("inputDataTypes");
            for tag in ["inputDataDescription", "normalization", "outputDataSemantics"] {
                if node.get(tag).is_empty() {
                    node.child(tag).text = "NA".into();
                }
            }
        }
        "glyph" => node.children.retain(|property| !matches!(&*property.tag, "type" | "height" | "width")),
        _ => {}
    });
}

fn to_2010(model: &mut Node, left_out: &mut LeftOut) {
    for root in model.children.iter_mut().flat_map(|table| &mut table.children) {
        hand_down(root, &[], left_out);
    }
    for all in model.all_mut("dataTypes") {
        for mut row in all.take("referenceDataTypes").into_iter().flat_map(|table| table.children) {
            left_out.insert("what reference data types refer to");
            simplify(&mut row);
            all.child("simpleDataTypes").children.push(row);
        }
    }
    model.visit(&mut |node| {
        node.rename("noteReferences", "notes");
        let mut leave = |node: &mut Node, tag, what| {
            if node.take(tag).iter().any(|property| !matches!(&*property.text, "NA" | "false")) {
                left_out.insert(what);
            }
        };
        match node.tag.as_str() {
            "objectClass" => leave(node, "directedInteraction", "directed interactions"),
            "attribute" => leave(node, "valueRequired", "whether an attribute's value is required"),
            "dimension" => {
                let what = "what dimensions say of their input and output, but for one data type";
                leave(node, "inputDataDescription", what);
                leave(node, "outputDataSemantics", what);
                let mut types =
                    node.take("inputDataTypes").into_iter().flat_map(|mut list| list.take("dataType"));
                node.children.extend(types.next());
                left_out.extend(types.next().map(|_| what));
            }
            "time" => TIME_ROWS.into_iter().for_each(|(new, old)| node.rename(new, old)),
            "modelIdentification" => {
                for copyright in node.take("copyright") {
                    let other = &mut node.child("other").text;
                    *other = format!("{}\n\n{other}", copyright.text).trim().into();
                }
            }
            _ => {}
        }
    });
}

/// A reference type's values are those of its representation, like a simple type's.
fn simplify(row: &mut Node) {
    if row.tag == "referenceDataType" {
        row.tag = "simpleData".into();
        row.children.retain(|property| !property.tag.starts_with("reference"));
    }
}

/// In 2010 only attributes and interaction classes have dimensions, and nothing inherits them.
fn hand_down(class: &mut Node, inherited: &[Node], left_out: &mut LeftOut) {
    let is_object_class = class.tag == "objectClass";
    if !is_object_class && class.tag != "interactionClass" {
        return;
    }
    let own = class.all("dimensions").flat_map(|list| list.all("dimension"));
    let own = own.filter(|row| is_object_class || row.edition == Edition::Ieee2025);
    let all = distinct(inherited.iter().chain(own));
    if is_object_class {
        class.take("dimensions");
        class.all_mut("attribute").for_each(|attribute| add_dimensions(attribute, &all));
        if all.len() > inherited.len() && class.all("attribute").next().is_none() {
            left_out.insert("the dimensions of object classes that declare no attribute");
        }
    } else {
        add_dimensions(class, &all);
    }
    class.children.iter_mut().for_each(|subclass| hand_down(subclass, &all, left_out));
}

fn add_dimensions<'a>(node: &mut Node, more: impl IntoIterator<Item = &'a Node>) {
    let more = distinct(more);
    if !more.is_empty() {
        let list = node.child("dimensions");
        let all = distinct(list.take("dimension").iter().chain(&more));
        list.children.extend(all);
    }
}

fn distinct<'a>(references: impl IntoIterator<Item = &'a Node>) -> Vec<Node> {
    let mut seen = FxHashSet::default();
    references.into_iter().filter(|row| seen.insert(&row.text)).cloned().collect()
}

/// `reliable` and the like mean the standard ones, unless the model declares them.
fn standard_transportations(model: &mut Node) {
    let rows = model.all("transportations").flat_map(|table| &table.children);
    let declared: FxHashSet<String> = rows.map(|row| row.get("name").into()).collect();
    model.visit(&mut |node| {
        if node.tag == "transportation"
            && !declared.contains(&node.text)
            && let Some(name) = names::standard_transportation(&node.text)
        {
            node.text = name.into();
        }
    });
}

/// Copies in the data types that the model uses, and that only the other edition's MIM has.
fn borrow_data_types(model: &mut Node, edition: Edition) {
    let rows = |edition| {
        let mim = read::mim::standard(edition).expect("the built-in MIM is a valid model");
        let rows =
            data_types::rows(mim.root()).map(|row| (row.get("name").to_owned(), Node::copy(row, edition)));
        rows.collect::<IndexMap<_, _>>()
    };
    let own = rows(edition);
    let mut spare = rows(if edition == Edition::Ieee2025 { Edition::Ieee2010 } else { Edition::Ieee2025 });
    spare.retain(|name, _| !own.contains_key(name));
    for row in model.all("dataTypes").flat_map(|all| &all.children).flat_map(|table| &table.children) {
        spare.swap_remove(row.get("name"));
    }
    let mut take_used = |user: &mut Node, used: &mut Vec<Node>| {
        user.visit(&mut |node| {
            if matches!(&*node.tag, "dataType" | "representation") {
                used.extend(spare.swap_remove(&node.text));
            }
        })
    };
    let mut used = Vec::new();
    take_used(model, &mut used);
    while let Some(mut row) = used.pop() {
        take_used(&mut row, &mut used);
        simplify(&mut row);
        if let Some((table, _)) = TABLES.iter().find(|(_, tag)| *tag == row.tag) {
            model.child("dataTypes").child(table).children.push(row);
        }
    }
}
