//! Merging one file into the tables (1516.1-2010, 4.1.4; 1516.2, clause 7).
//!
//! Only the FDD is compared. References are left as names for `link`, so the order of modules is free.

pub(super) mod classes;
pub(super) mod data_types;

use super::error::Fault;
use super::read::{Document, Element, FED_NAME, FED_SPACE};
use super::switches::SWITCHES;
use super::tables::{DefaultRange, DimensionRow, Name, Note, Setting, TAG_ROWS, TIME_ROWS, Table, Tables};
use super::{Edition, ResignAction, names};

pub(super) fn merge(tables: &mut Tables, document: &Document<'_>) -> Result<(), Fault> {
    let root = document.root();
    let module = Dialect::of(document);
    for row in root.rows("dimensions", "dimension") {
        dimension(&mut tables.dimensions, row, module)?;
    }
    classes::merge(&mut tables.objects, root, &classes::OBJECTS, module)?;
    classes::merge(&mut tables.interactions, root, &classes::INTERACTIONS, module)?;
    for row in root.rows("transportations", "transportation") {
        let name = row.name()?;
        let reliable = row.parsed("reliable", "Yes or No", boolean)?;
        let (_, held) = entry(&mut tables.transportations, name, || (row.place(), Setting::default()));
        held.agree(reliable, row.place(), format_args!("whether the transportation {name} is reliable"))?;
    }
    for row in root.rows("updateRates", "updateRate") {
        let name = row.name()?;
        let hertz = |text: &str| text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate >= 0.0);
        let rate = row.parsed("rate", "a number of hertz, such as 0.5", hertz)?;
        let rate = rate.ok_or_else(|| row.place().invalid(format!("the update rate {name} has no rate")))?;
        let held = entry(&mut tables.update_rates, name, Setting::default);
        held.agree(Some(rate), row.place(), format_args!("the update rate {name}"))?;
    }
    for row in root.all("switches").flat_map(Element::children) {
        switch(tables, row)?;
    }
    data_types::merge(&mut tables.data_types, root, module.edition);
    usages(tables, root);
    Ok(())
}

/// What changes the meaning of a file's words.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    edition: Edition,
    has_mom_of_2000: bool,
}

impl Dialect {
    pub fn of(document: &Document<'_>) -> Self {
        let declares =
            |name| document.root().rows("dimensions", "dimension").any(|row| row.get("name") == name);
        // One of these alone is a user's dimension that happens to have the name.
        let has_mom_of_2000 =
            document.edition == Edition::Ieee2000 && declares("Federate") && declares("ServiceGroup");
        Self { edition: document.edition, has_mom_of_2000 }
    }

    pub fn dimension(self, name: &str) -> &str {
        names::mom_dimension(name).filter(|_| self.has_mom_of_2000).unwrap_or(name)
    }
}

fn dimension(table: &mut Table<DimensionRow>, row: Element<'_>, module: Dialect) -> Result<(), Fault> {
    let (written, place) = (row.name()?, row.place());
    let name = module.dimension(written);
    let held = entry(table, name, || DimensionRow {
        place,
        upper_bound: Setting::default(),
        value: Setting::default(),
        space: None,
        alias: None,
        data_types: Vec::new(),
        normalization: None,
    });
    let upper_bound =
        row.parsed("upperBound", "a whole number of at most 64 bits", |text| text.parse().ok())?;
    held.upper_bound.agree_or_yield(
        upper_bound,
        place,
        format_args!("the upper bound of dimension {name}"),
    )?;
    let value = row.parsed("value", "Excluded, a number, or a range such as [0..10)", default_range)?;
    held.value.agree_or_yield(value, place, format_args!("the default range of dimension {name}"))?;
    note(&mut held.space, row.get(FED_SPACE));
    note(&mut held.alias, if name == written { row.get(FED_NAME) } else { written });
    note(&mut held.normalization, row.get("normalization"));
    if held.data_types.is_empty() {
        let types = row.all("dataType").chain(row.rows("inputDataTypes", "dataType"));
        held.data_types = types.map(Element::text).filter(|name| !name.is_empty()).map(Name::from).collect();
    }
    Ok(())
}

/// `n` and `[n)` both mean the one value.
fn default_range(text: &str) -> Option<DefaultRange> {
    if text.eq_ignore_ascii_case("Excluded") {
        return Some(DefaultRange(None));
    }
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let bounds = text.strip_prefix('[').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
    let range = match bounds.split_once("..") {
        Some((lower, upper)) => number(lower)?..number(upper)?,
        None => number(bounds)?..number(bounds)?.checked_add(1)?,
    };
    (!range.is_empty()).then_some(DefaultRange(Some(range)))
}

fn switch(tables: &mut Tables, row: Element<'_>) -> Result<(), Fault> {
    let (tag, place) = (row.tag(), row.place());
    // 2000 has the value as the row's text. A row with no value has the schemas' default.
    let value = |property| row.given(property).or((!row.text().is_empty()).then_some(row));
    if tag == "automaticResignAction" {
        let action = match value("resignAction") {
            Some(value) => value.parse("one of the six resign actions", resign_action)?,
            None => ResignAction::NoAction,
        };
        tables.automatic_resign_action.agree(Some(action), place, format_args!("the switch {tag}"))?;
    } else if let Some(index) = SWITCHES.iter().position(|switch| switch.tag == tag) {
        let is_on = value("isEnabled").map_or(Ok(false), |value| value.parse("true or false", boolean))?;
        tables.switches[index].agree(Some(is_on), place, format_args!("the switch {tag}"))?;
    }
    Ok(())
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "enabled" => Some(true),
        "false" | "0" | "no" | "disabled" => Some(false),
        _ => None,
    }
}

pub(super) fn resign_action(text: &str) -> Option<ResignAction> {
    use ResignAction::*;
    [
        UnconditionallyDivestAttributes,
        DeleteObjects,
        CancelPendingOwnershipAcquisitions,
        DeleteObjectsThenDivest,
        CancelThenDeleteThenDivest,
        NoAction,
    ]
    .into_iter()
    .find(|action| format!("{action:?}").eq_ignore_ascii_case(text))
}

/// The time, tags and synchronization tables, which name the data types of values outside classes.
fn usages(tables: &mut Tables, root: Element<'_>) {
    let time = TIME_ROWS.into_iter().flat_map(|(tag, old)| [("time", tag, tag), ("time", tag, old)]);
    for (table, key, tag) in time.chain(TAG_ROWS.map(|tag| ("tags", tag, tag))) {
        if let Some(data_type) = root.rows(table, tag).find_map(|row| row.given("dataType")) {
            entry(&mut tables.usages, key, || data_type.text().into());
        }
    }
    for row in root.all("synchronizations").flat_map(Element::children) {
        if let Some(label) = row.given("label") {
            let (data_type, capability) = entry(&mut tables.synchronizations, label.text(), Default::default);
            note(data_type, row.get("dataType"));
            note(capability, row.get("capability"));
        }
    }
}

fn note(held: &mut Note, text: &str) {
    if held.is_none() && !text.is_empty() {
        *held = Some(text.into());
    }
}

/// The row for `name`, appended if it is new.
fn entry<'t, T>(table: &'t mut Table<T>, name: &str, new: impl FnOnce() -> T) -> &'t mut T {
    let index = table.get_index_of(name).unwrap_or_else(|| table.insert_full(name.into(), new()).0);
    &mut table[index]
}
