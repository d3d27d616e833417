//! Several modules' trees as one. They are known to agree on the FDD; of anything else the first stays, as in
//! the RTI.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxHashMap;

use super::Node;
use crate::model::Edition;
use crate::model::data_types::TABLES;
use crate::model::merge::data_types::EXTENDABLE;

pub(super) fn combine(mut modules: Vec<Node>) -> Node {
    let mut model = Node {
        tag: "objectModel".into(),
        text: String::new(),
        children: Vec::new(),
        edition: Edition::Ieee2025,
    };
    if modules.len() > 1 {
        let identifications = modules.iter_mut().flat_map(|module| module.take("modelIdentification"));
        model.children.push(identification(&model, identifications.collect()));
    }
    let (mut notes, mut tables) = (FxHashMap::default(), FxHashMap::default());
    for (index, mut module) in modules.into_iter().enumerate() {
        relabel_notes(&mut module, index, &mut notes);
        // A name stays in the table that first had it.
        for table in module.all_mut("dataTypes").flat_map(|all| &mut all.children) {
            let Node { tag, children, .. } = table;
            let mut first =
                |name: &str| *tables.entry(name.to_owned()).or_insert_with(|| tag.clone()) == *tag;
            children.retain(|row| row.get("name").is_empty() || first(row.get("name")));
        }
        model.children.extend(module.children);
    }
    coalesce(&mut model);
    model
}

/// Names the modules, and keeps whatever restricts their use.
fn identification(model: &Node, modules: Vec<Node>) -> Node {
    let mut table = model.make("modelIdentification", "");
    table.add("name", "Merged modules");
    let is_som = modules.iter().all(|module| module.get("type") == "SOM");
    table.add("type", if is_som { "SOM" } else { "FOM" });
    for (tag, separator) in [
        ("securityClassification", ", "),
        ("copyright", "\n\n"),
        ("useLimitation", "\n\n"),
        ("other", "\n\n"),
    ] {
        let texts = modules.iter().map(|module| module.get(tag)).filter(|text| !text.is_empty());
        let texts = Vec::from_iter(texts.collect::<indexmap::IndexSet<_>>());
        if !texts.is_empty() {
            table.add(tag, &texts.join(separator));
        }
    }
    for module in &modules {
        table.children.extend(module.all("releaseRestriction").chain(module.all("poc")).cloned());
        let source = format!("{} {}", module.get("name"), module.get("version"));
        let reference = [model.make("type", "Composed From"), model.make("identification", source.trim())];
        table.children.push(model.make("reference", "").holding(reference));
    }
    table
}

/// A label means something only in its own module, so one that is taken by another note gets a suffix.
fn relabel_notes(module: &mut Node, index: usize, taken: &mut FxHashMap<String, String>) {
    let mut new_labels = FxHashMap::default();
    for note in module.all_mut("notes").flat_map(|table| table.all_mut("note")) {
        let (old, text) = (note.get("label").to_owned(), note.get("semantics").to_owned());
        let mut label = old.clone();
        while *taken.entry(label.clone()).or_insert_with(|| text.clone()) != text {
            label = format!("{label}_{}", index + 1);
        }
        note.child("label").text.clone_from(&label);
        new_labels.entry(old).or_insert(label);
    }
    module.visit(&mut |node| {
        if node.tag == "noteReferences" {
            let labels = node.text.split_whitespace().map(|old| new_labels.get(old).map_or(old, |new| new));
            node.text = labels.collect::<Vec<_>>().join(" ");
        }
    });
}

/// Makes one of the children that stand for the same thing, at every level.
fn coalesce(node: &mut Node) {
    let mut rows = IndexMap::<(String, String), Node>::new();
    for child in std::mem::take(&mut node.children) {
        match rows.entry((child.tag.clone(), identity(&node.tag, &child))) {
            Entry::Vacant(entry) => drop(entry.insert(child)),
            Entry::Occupied(mut held) if is_whole(&child) => extend(held.get_mut(), child),
            Entry::Occupied(mut held) => {
                let held = held.get_mut();
                if held.text.is_empty() {
                    held.text = child.text;
                }
                held.children.extend(child.children);
            }
        }
    }
    node.children = rows.into_values().collect();
    node.children.iter_mut().filter(|child| !is_whole(child)).for_each(coalesce);
}

/// What tells apart the children that have one tag.
fn identity(owner: &str, node: &Node) -> String {
    match (owner, node.tag.as_str()) {
        (_, "modelIdentification") => String::new(),
        (_, "alternative") => node.get("enumerator").into(),
        ("modelIdentification", "keyword" | "poc" | "reference") => {
            node.children.iter().flat_map(|property| [&property.text, "\n"]).collect()
        }
        ("modelIdentification", "releaseRestriction" | "useHistory") | ("inputDataTypes", "dataType") => {
            node.text.clone()
        }
        ("dimensions", "dimension") => [&node.text, node.get("name")].concat(),
        _ => [node.get("name"), node.get("label")].concat(),
    }
}

/// Whether its parts may repeat, so that it is taken from one module as it stands.
fn is_whole(node: &Node) -> bool {
    node.tag == "poc" || TABLES.iter().any(|(_, row)| *row == node.tag)
}

/// An extension leaves out the properties of its base, which may come after it.
fn extend(held: &mut Node, mut new: Node) {
    let (property, part) = match held.tag.as_str() {
        "enumeratedData" => ("representation", "enumerator"),
        "variantRecordData" => ("encoding", "alternative"),
        _ => return,
    };
    let was_extension = held.get(property).is_empty();
    if was_extension && !new.get(property).is_empty() {
        std::mem::swap(held, &mut new);
    }
    let is_open = match part {
        "enumerator" => was_extension || new.edition == Edition::Ieee2025,
        _ => matches!(held.get(property), "" | EXTENDABLE),
    };
    if is_open {
        let mut known: rustc_hash::FxHashSet<_> = held.all(part).map(|row| identity("", row)).collect();
        held.children.extend(new.take(part).into_iter().filter(|row| known.insert(identity("", row))));
    }
}
