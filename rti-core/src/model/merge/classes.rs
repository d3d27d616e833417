//! Merging the two class trees, which follow the same rules.

use super::{Dialect, entry, note};
use crate::model::error::{Fault, Place, quoted};
use crate::model::fdd::sorted;
use crate::model::manager::{is_managed, is_manager, is_written};
use crate::model::names::{self, INTERACTION_ROOT, OBJECT_ROOT, PRIVILEGE, Root};
use crate::model::read::Element;
use crate::model::tables::{Class, Delivery, MEMBER_NOTES, Member, Name, Table, Tree};
use crate::model::{Edition, OrderType, limits};

/// The tags of one tree.
pub(in crate::model) struct Kind {
    pub table: &'static str,
    pub class: &'static str,
    pub member: &'static str,
    pub root: Root,
    pub has_attributes: bool,
}

pub(in crate::model) const OBJECTS: Kind = Kind {
    table: "objects",
    class: "objectClass",
    member: "attribute",
    root: OBJECT_ROOT,
    has_attributes: true,
};
pub(in crate::model) const INTERACTIONS: Kind = Kind {
    table: "interactions",
    class: "interactionClass",
    member: "parameter",
    root: INTERACTION_ROOT,
    has_attributes: false,
};

pub(super) fn merge(tree: &mut Tree, model: Element<'_>, kind: &Kind, module: Dialect) -> Result<(), Fault> {
    if tree.classes.is_empty() {
        tree.classes.push(new_class(kind.root.name.into(), None, model.place()));
    }
    let mut merger = Merger { tree, kind, module };
    for element in model.rows(kind.table, kind.class) {
        // Some files leave the root out.
        let class = if kind.root.is(element.name()?) { 0 } else { merger.subclass(0, element)? };
        merger.class(class, element)?;
    }
    Ok(())
}

struct Merger<'a> {
    tree: &'a mut Tree,
    kind: &'a Kind,
    module: Dialect,
}

impl Merger<'_> {
    /// The readers bound the depth of this recursion.
    fn class(&mut self, class: usize, element: Element<'_>) -> Result<(), Fault> {
        self.define(class, element)?;
        for child in element.all(self.kind.class) {
            let subclass = self.subclass(class, child)?;
            self.class(subclass, child)?;
        }
        Ok(())
    }

    fn subclass(&mut self, parent: usize, element: Element<'_>) -> Result<usize, Fault> {
        let (name, place) = (element.name()?, element.place());
        let classes = &mut self.tree.classes;
        if let Some(&class) = classes[parent].children.get(name) {
            return Ok(class);
        }
        // A FED file declares the management object model under HLA 1.3's names.
        let below = element.all(self.kind.class).map(|child| child.get("name"));
        if self.module.edition == Edition::Hla13
            && (is_managed(&classes[parent].name) || (parent == 0 && is_manager(name, below)))
        {
            let Class { name: parent, children, .. } = &classes[parent];
            if let Some((_, &class)) = children.iter().find(|(child, _)| is_written(parent, child, name)) {
                return Ok(class);
            }
        }
        let (class, qualified) = (classes.len(), format!("{}.{name}", classes[parent].name));
        if name.contains('.') {
            return Err(place.invalid(format!("the class name {} has a dot; nest the classes", quoted(name))));
        }
        if qualified.len() > limits::NAME_BYTES {
            let (name, limit) = (quoted(name), limits::NAME_BYTES);
            return Err(place.invalid(format!("the full name of {name} is over the limit of {limit} bytes")));
        }
        if class == limits::CLASSES {
            return Err(place.invalid(format!("the model has more than the limit of {class} classes")));
        }
        classes[parent].children.insert(name.into(), class);
        classes.push(new_class(qualified.into(), Some(parent), place));
        Ok(class)
    }

    fn define(&mut self, index: usize, element: Element<'_>) -> Result<(), Fault> {
        let (kind, module, place) = (self.kind, self.module, element.place());
        let members = self.members(index, element)?;
        let has_subclasses = element.first(kind.class).is_some();
        let has_properties = element.children().any(|child| {
            let tags =
                ["sharing", "semantics", "dimensions", "transportation", "order", "directedInteraction"];
            child.tag() == kind.member || tags.contains(&child.tag())
        });
        let class = &mut self.tree.classes[index];
        // The MIM says how the RTI's own classes travel, whatever routing space a FED file puts them in.
        if module.edition == Edition::Hla13 && class.place.is_standard() && is_managed(&class.name) {
            return Ok(());
        }
        class.defined |= has_properties || !has_subclasses || module.edition < Edition::Ieee2010;
        note(&mut class.sharing, element.get("sharing"));

        // Tools put properties on scaffolding too, so a class that only leads to subclasses fixes nothing.
        let is_full = !members.is_empty() || (has_properties && !has_subclasses);
        let is_closed = is_full && module.edition < Edition::Ieee2025;
        if is_closed && !class.place.is_standard() && !place.is_standard() {
            same_members(class, members, kind.member, place)?;
        }
        let mut dimensions = dimensions(element, module);
        if kind.has_attributes || module.edition == Edition::Ieee2025 {
            for name in dimensions.drain(..) {
                class.dimensions.entry(name).or_insert(place);
            }
        }
        if kind.has_attributes {
            for row in element.all("directedInteraction") {
                let new = || (row.place(), None);
                let (_, sharing) = entry(&mut class.directed_interactions, row.name()?, new);
                note(sharing, row.get("sharing"));
            }
            return Ok(());
        }
        let dimensions = (is_closed || !dimensions.is_empty()).then_some(dimensions);
        delivery(&mut class.delivery, element, dimensions, format_args!("interaction class {}", class.name))
    }

    /// Merges the members, and gives their names, sorted.
    fn members(&mut self, index: usize, element: Element<'_>) -> Result<Vec<Name>, Fault> {
        let (kind, Tree { classes, members }) = (self.kind, &mut *self.tree);
        let class = &mut classes[index];
        // Beside the standard name, an older spelling is an attribute of its own.
        let is_older_privilege = kind.has_attributes
            && index == 0
            && !element.all(kind.member).any(|row| row.get("name") == PRIVILEGE);
        let mut listed = Vec::new();
        for row in element.all(kind.member) {
            let (name, place) = (row.name()?, row.place());
            let is_privilege = (kind.has_attributes && name == PRIVILEGE)
                || (is_older_privilege && names::is_privilege(name));
            let is_in_mim = self.module.edition == Edition::Hla13
                && is_managed(&class.name)
                && class.members.keys().any(|member| is_written(&class.name, member, name));
            if is_in_mim || (is_privilege && !place.is_standard()) {
                continue;
            }
            let position = class.members.get(name).copied().unwrap_or_else(|| {
                let (name, delivery) = (Name::from(name), Delivery::default());
                class.members.insert(name.clone(), members.len());
                members.push(Member { name, place, class: index, delivery, notes: Default::default() });
                members.len() - 1
            });
            let member = &mut members[position];
            listed.push(member.name.clone());
            for property in row.children() {
                if let Some(column) = MEMBER_NOTES.iter().position(|&tag| tag == property.tag()) {
                    note(&mut member.notes[column], property.text());
                }
            }
            if kind.has_attributes {
                let given = dimensions(row, self.module);
                let given = (self.module.edition < Edition::Ieee2025 || !given.is_empty()).then_some(given);
                delivery(&mut member.delivery, row, given, format_args!("attribute {}.{name}", class.name))?;
            }
        }
        Ok(sorted(listed))
    }
}

fn new_class(name: Name, parent: Option<usize>, place: Place) -> Class {
    Class {
        name,
        place,
        parent,
        children: Table::default(),
        members: Table::default(),
        defined: false,
        definition: None,
        delivery: Delivery::default(),
        dimensions: Table::default(),
        directed_interactions: Table::default(),
        sharing: None,
    }
}

/// Before 2025, a module may add subclasses but never members.
fn same_members(class: &mut Class, members: Vec<Name>, noun: &str, place: Place) -> Result<(), Fault> {
    let Some((earlier, held)) = &class.definition else {
        class.definition = Some((place, members));
        return Ok(());
    };
    let only_in = |these: &[Name], others: &[Name]| {
        these.iter().find(|name| others.binary_search(name).is_err()).cloned()
    };
    let cause = match (only_in(&members, held), only_in(held, &members)) {
        (None, None) => return Ok(()),
        (Some(added), Some(missing)) => format!("has the {noun} {added} here, but {missing}"),
        (Some(added), _) => format!("has the {noun} {added} here, but not"),
        (_, Some(missing)) => format!("lacks the {noun} {missing} here, but has it"),
    };
    let rule = "only a 1516-2025 module may change a class's members";
    Err(place.contradicts(*earlier, format!("{rule}: {} {cause}", class.name)))
}

/// Sorted. 2000 and the MIM's table list them in one string.
fn dimensions(element: Element<'_>, module: Dialect) -> Vec<Name> {
    let listed = element.rows("dimensions", "dimension").map(Element::text);
    let joined = element.get("dimensions").split(|c: char| c.is_whitespace() || c == ',');
    let given = listed.chain(joined).filter(|name| !matches!(*name, "" | "NA"));
    sorted(given.map(|name| module.dimension(name).into()).collect())
}

fn delivery(
    held: &mut Delivery,
    element: Element<'_>,
    dimensions: Option<Vec<Name>>,
    owner: std::fmt::Arguments<'_>,
) -> Result<(), Fault> {
    let place = |tag| element.first(tag).unwrap_or(element).place();
    let transportation = element.given("transportation").map(|name| name.text().into());
    let order = element.parsed("order", "Receive or TimeStamp", OrderType::in_any_case)?;
    let what = format_args!("the transportation of {owner}");
    held.transportation.agree_or_yield(transportation, place("transportation"), what)?;
    held.order.agree_or_yield(order, place("order"), format_args!("the order of {owner}"))?;
    held.dimensions.agree_or_yield(
        dimensions,
        place("dimensions"),
        format_args!("the dimension list of {owner}"),
    )
}
