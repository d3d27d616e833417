//! Whether a federate that does what its SOM says can work in a FOM. A name that it would look up in vain is an
//! error; any other difference is a warning.

use super::doubts::encodes_alike;
use super::{Report, Severity};
use crate::model::merge::classes::{INTERACTIONS, Kind, OBJECTS};
use crate::model::merge::{Dialect, data_types};
use crate::model::read::{Document, Element};
use crate::model::tables::{Delivery, MEMBER_NOTES, Note, Tables, Tree};
use crate::model::{DataType, Fdd, names};

pub(super) fn compare(som: &Document<'_>, tables: &Tables, fdd: &Fdd, report: &mut Report<'_>) {
    let root = som.root();
    for (kind, tree) in [(&OBJECTS, &tables.objects), (&INTERACTIONS, &tables.interactions)] {
        let mut walk = Walk { kind, tree, fdd, report };
        for top in root.rows(kind.table, kind.class) {
            if kind.root.is(top.get("name")) { walk.class(top, 0) } else { walk.subclass(top, 0) }
        }
    }
    let dialect = Dialect::of(som);
    for row in root.rows("dimensions", "dimension") {
        let name = dialect.dimension(row.get("name"));
        match fdd.dimension_named(name).and_then(|handle| fdd.dimension(handle)) {
            None => lacks(report, row, "dimension", name, tables.dimensions.keys().map(AsRef::as_ref), true),
            Some(found) => differs(report, row, "upperBound", name, Some(&found.upper_bound.to_string())),
        }
    }
    for row in root.rows("transportations", "transportation") {
        if fdd.transportation_named(row.get("name")).is_none() {
            let known = tables.transportations.keys().map(AsRef::as_ref);
            lacks(report, row, "transportation", row.get("name"), known, false);
        }
    }
    for row in root.rows("updateRates", "updateRate").filter(|row| fdd.update_rate(row.get("name")).is_none())
    {
        lacks(
            report,
            row,
            "update rate",
            row.get("name"),
            tables.update_rates.keys().map(AsRef::as_ref),
            true,
        );
    }
    for row in data_types::rows(root) {
        if tables.data_types.get(row.get("name")).is_some_and(|held| !covers(held, &data_types::read(row))) {
            let message = format!("the FOM defines the data type {} otherwise", row.get("name"));
            report.warn(
                row.place(),
                message,
                "federates would read each other's values wrongly; make the two agree",
            );
        }
    }
}

/// A SOM may know only some of the enumerators.
fn covers(fom: &DataType, som: &DataType) -> bool {
    match (fom, som) {
        (
            DataType::Enumerated { representation, enumerators },
            DataType::Enumerated { representation: its, enumerators: some },
        ) => representation == its && some.iter().all(|(name, values)| enumerators.get(name) == Some(values)),
        _ => encodes_alike(fom, som),
    }
}

struct Walk<'a, 'r> {
    kind: &'a Kind,
    tree: &'a Tree,
    fdd: &'a Fdd,
    report: &'a mut Report<'r>,
}

impl Walk<'_, '_> {
    fn subclass(&mut self, element: Element<'_>, parent: usize) {
        let (parent, name) = (&self.tree.classes[parent], element.get("name"));
        match parent.children.get(name) {
            Some(&class) => self.class(element, class),
            None => {
                let (known, is_used) = (parent.children.keys().map(AsRef::as_ref), self.is_used(element));
                lacks(self.report, element, "class", &format!("{}.{name}", parent.name), known, is_used);
            }
        }
    }

    fn class(&mut self, element: Element<'_>, index: usize) {
        let (kind, tree) = (self.kind, self.tree);
        let class = &tree.classes[index];
        if !class.place.is_standard() {
            self.sharing(element, &class.name, &class.sharing);
            self.delivery(element, &class.name, &class.delivery);
        }
        let lineage = || std::iter::successors(Some(class), |class| Some(&tree.classes[class.parent?]));
        for row in element.all(kind.member).filter(|row| !names::is_privilege(row.get("name"))) {
            let name = format!("{}.{}", class.name, row.get("name"));
            let Some(&member) = lineage().find_map(|class| class.members.get(row.get("name"))) else {
                let known = lineage().flat_map(|class| class.members.keys().map(AsRef::as_ref));
                let is_used = self.is_used(if kind.has_attributes { row } else { element });
                lacks(self.report, row, kind.member, &name, known, is_used);
                continue;
            };
            let member = &tree.members[member];
            differs(self.report, row, "dataType", &name, member.data_type());
            self.sharing(row, &name, &member.notes[MEMBER_NOTES.len() - 1]);
            self.delivery(row, &name, &member.delivery);
        }
        element.all(kind.class).for_each(|subclass| self.subclass(subclass, index));
    }

    /// Whether the federate publishes or subscribes to it, or to anything below it.
    fn is_used(&self, element: Element<'_>) -> bool {
        let is_stated = |part: &Element<'_>| part.tag() == self.kind.class || part.first("sharing").is_some();
        element.get("sharing") != "Neither"
            || element.children().filter(is_stated).any(|part| self.is_used(part))
    }

    fn sharing(&mut self, element: Element<'_>, name: &str, allowed: &Note) {
        let Some((wanted, allowed)) = element.given("sharing").zip(allowed.as_deref()) else { return };
        // In a FOM, Publish says that some federate publishes, which does not keep another from subscribing.
        if allowed == "Neither" && wanted.text() != "Neither" {
            let message = format!("{name} has the sharing {} here, but Neither in the FOM", wanted.text());
            self.report.warn(wanted.place(), message, "no other federate is expected to use it");
        }
    }

    fn delivery(&mut self, element: Element<'_>, name: &str, delivery: &Delivery) {
        let order = delivery.order.get().map(|order| order.name());
        differs(self.report, element, "order", name, order);
        let transportation = delivery.transportation.get().map(AsRef::as_ref);
        if transportation.is_some_and(|name| self.fdd.transportation_named(name).is_some()) {
            differs(self.report, element, "transportation", name, transportation);
        }
    }
}

fn lacks<'k>(
    report: &mut Report<'_>,
    element: Element<'_>,
    noun: &str,
    name: &str,
    known: impl IntoIterator<Item = &'k str>,
    is_used: bool,
) {
    let hint = report.suggest(element.get("name"), known, "add it to the FOM, or the module that has it");
    let severity = if is_used { Severity::Error } else { Severity::Warning };
    report.add(severity, element.place(), format!("the FOM has no {noun} {name}"), &hint);
}

fn differs(report: &mut Report<'_>, element: Element<'_>, tag: &str, name: &str, in_fom: Option<&str>) {
    if let Some((property, in_fom)) = element.given(tag).zip(in_fom)
        && !property.text().eq_ignore_ascii_case(in_fom)
    {
        let message = format!("{name} has the {tag} {} here, but {in_fom} in the FOM", property.text());
        report.warn(property.place(), message, "the FOM's holds when the federate runs; make the two agree");
    }
}
