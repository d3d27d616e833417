//! The merged model, by names. Rows are only ever appended, and a handle is its row's index plus one.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::error::{Fault, Place};
use super::switches::SWITCHES;
use super::{DataType, OrderType, ResignAction};

/// Shared, because each create and join works on a copy of the tables.
pub(super) type Name = Arc<str>;
pub(super) type Table<T> = indexmap::IndexMap<Name, T, FxBuildHasher>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tables {
    pub objects: Tree,
    pub interactions: Tree,
    pub dimensions: Table<DimensionRow>,
    /// Whether each is reliable.
    pub transportations: Table<(Place, Setting<bool>)>,
    pub update_rates: Table<Setting<f64>>,
    pub switches: [Setting<bool>; SWITCHES.len()],
    pub automatic_resign_action: Setting<ResignAction>,
    pub data_types: Table<Arc<DataType>>,
    /// The data types in the time table and the tags table, by the rows' tags of 2025.
    pub usages: Table<Name>,
    /// By label: the data type and the capability.
    pub synchronizations: Table<(Note, Note)>,
}

/// The rows of the time table, by their tags of 2025 and of the older editions.
pub(super) const TIME_ROWS: [(&str, &str); 2] =
    [("logicalTime", "timeStamp"), ("logicalTimeInterval", "lookahead")];
pub(super) const TAG_ROWS: [&str; 7] = [
    "updateReflectTag",
    "sendReceiveTag",
    "deleteRemoveTag",
    "divestitureRequestTag",
    "divestitureCompletionTag",
    "acquisitionRequestTag",
    "requestUpdateTag",
];

/// The object classes with their attributes, or the interaction classes with their parameters.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tree {
    /// The root is first, and a parent comes before its children.
    pub classes: Vec<Class>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Class {
    /// Fully qualified.
    pub name: Name,
    pub place: Place,
    pub parent: Option<usize>,
    pub children: Table<usize>,
    pub members: Table<usize>,
    /// Whether some module has given more than scaffolding.
    pub defined: bool,
    /// The members, sorted, of the first full definition in a format older than 2025.
    pub definition: Option<(Place, Vec<Name>)>,
    /// For an interaction class.
    pub delivery: Delivery,
    /// Dimensions given by 2025 modules, which subclasses inherit.
    pub dimensions: Table<Place>,
    /// With the sharing of each.
    pub directed_interactions: Table<(Place, Note)>,
    pub sharing: Note,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub name: Name,
    pub place: Place,
    pub class: usize,
    /// For an attribute.
    pub delivery: Delivery,
    pub notes: [Note; MEMBER_NOTES.len()],
}

/// A member's properties outside the FDD, in the schemas' order.
pub(super) const MEMBER_NOTES: [&str; 6] =
    ["dataType", "updateType", "updateCondition", "valueRequired", "ownership", "sharing"];

impl Member {
    pub fn data_type(&self) -> Option<&str> {
        self.notes[0].as_deref()
    }
}

/// A property outside the FDD. The first that is given stays.
pub(super) type Note = Option<Name>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Delivery {
    pub transportation: Setting<Name>,
    pub order: Setting<OrderType>,
    /// Sorted. These are not inherited by a subclass of an interaction class (1516.1-2010, 9.1).
    pub dimensions: Setting<Vec<Name>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct DimensionRow {
    pub place: Place,
    pub upper_bound: Setting<u64>,
    pub value: Setting<DefaultRange>,
    pub space: Note,
    pub alias: Note,
    pub data_types: Vec<Name>,
    pub normalization: Note,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct DefaultRange(pub Option<Range<u64>>);

/// As a file writes it.
impl fmt::Debug for DefaultRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(range) => write!(f, "[{}..{})", range.start, range.end),
            None => f.write_str("Excluded"),
        }
    }
}

/// A property of the FDD: every module that gives it must give the same value.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Setting<T>(pub Option<(Place, T)>);

impl<T> Default for Setting<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + fmt::Debug> Setting<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.as_ref().map(|(_, value)| value)
    }

    /// `what` names the property and its owner.
    pub fn agree(&mut self, value: Option<T>, place: Place, what: fmt::Arguments<'_>) -> Result<(), Fault> {
        let Some(value) = value else { return Ok(()) };
        match &self.0 {
            None => self.0 = Some((place, value)),
            Some((earlier, held)) if *held != value => {
                let [value, held] = [&value, held].map(|value| format!("{value:?}"));
                return Err(
                    place.contradicts(*earlier, format!("{what} is {value:.300} here, but {held:.300}"))
                );
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// As [`Self::agree`], but the standard MIM has no quarrels: models often hold a copy of it, from
    /// any edition, and what came first stays.
    pub fn agree_or_yield(
        &mut self,
        value: Option<T>,
        place: Place,
        what: fmt::Arguments<'_>,
    ) -> Result<(), Fault> {
        match &self.0 {
            Some((earlier, _)) if earlier.is_standard() || place.is_standard() => Ok(()),
            _ => self.agree(value, place, what),
        }
    }

    /// The value, which is `default` from now on if no module gave one: federates may already rely on it.
    pub fn settle(&mut self, owner: Place, default: impl FnOnce() -> T) -> &(Place, T) {
        self.0.get_or_insert_with(|| (owner, default()))
    }
}
