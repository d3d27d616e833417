//! The FOM Document Data: the part of the merged model that the services work with.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::names::{self, INTERACTION_ROOT, OBJECT_ROOT, Root};
use super::{
    AttributeHandle, DimensionHandle, InteractionClassHandle, ObjectClassHandle, OrderType, ParameterHandle,
    Slots, Switches, TransportationTypeHandle,
};

/// What every federate of an execution knows of its object model.
///
/// Handles count from 1 without gaps, and a superclass's is lower than its subclasses'. A look-up by
/// handle takes constant time, and gives `None` for a handle that the model lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fdd {
    pub switches: Switches,
    pub(super) object_classes: Vec<ObjectClass>,
    pub(super) attributes: Vec<Attribute>,
    pub(super) interaction_classes: Vec<InteractionClass>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) dimensions: Vec<Dimension>,
    pub(super) transportations: Vec<Transportation>,
    pub(super) update_rates: Vec<(String, f64)>,
    #[serde(skip)]
    pub(super) index: LazyIndex,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectClass {
    /// Fully qualified, from `HLAobjectRoot`.
    pub name: String,
    pub parent: Option<ObjectClassHandle>,
    pub children: Vec<ObjectClassHandle>,
    /// Every available attribute.
    pub slots: Slots,
    /// Every available dimension, lowest first: those given for the class, for its superclasses and
    /// for its available attributes.
    pub dimensions: Vec<DimensionHandle>,
    /// Inherited ones too, lowest first.
    pub directed_interactions: Vec<InteractionClassHandle>,
    /// The dimensions given for the class and its superclasses, which all its attributes have.
    pub(super) class_dimensions: Vec<DimensionHandle>,
    /// By slot. A slot that the class does not use holds the invalid handle.
    pub(super) attributes: Vec<AttributeHandle>,
}

impl ObjectClass {
    #[inline]
    pub fn attribute_at(&self, slot: u32) -> Option<AttributeHandle> {
        self.attributes.get(slot as usize).copied().filter(|attribute| attribute.0 != 0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: String,
    /// The class that declares it.
    pub class: ObjectClassHandle,
    /// Unique along every line of inheritance through `class`. It never changes.
    pub slot: u32,
    pub order: OrderType,
    pub transportation: TransportationTypeHandle,
    /// Its own only; see [`Fdd::attribute_dimensions`].
    pub(super) dimensions: Vec<DimensionHandle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InteractionClass {
    /// Fully qualified, from `HLAinteractionRoot`.
    pub name: String,
    pub parent: Option<InteractionClassHandle>,
    pub children: Vec<InteractionClassHandle>,
    pub order: OrderType,
    pub transportation: TransportationTypeHandle,
    /// Every available dimension, lowest first.
    pub dimensions: Vec<DimensionHandle>,
    /// The parameters that this class declares, without the inherited ones.
    pub declared_parameters: Vec<ParameterHandle>,
    /// The positions of the class and its subclasses in a depth-first walk.
    pub(super) subtree: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// The class that declares it.
    pub class: InteractionClassHandle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dimension {
    /// A FED file's dimension is named `space.dimension`.
    pub name: String,
    pub upper_bound: u64,
    /// The range of a region that does not give this dimension; `None` for `Excluded`.
    pub default_range: Option<Range<u64>>,
    /// The routing space, for a dimension from a FED file.
    pub space: Option<String>,
    /// The name in a FED or 1516-2000 file, where that differs.
    pub alias: Option<String>,
}

impl Dimension {
    /// The upper bound of a dimension that states none. Every normalized handle is below it.
    pub const DEFAULT_UPPER_BOUND: u64 = 1 << 32;
    /// That of a FED file's dimension: the highest that every API can state.
    pub const FED_UPPER_BOUND: u64 = i64::MAX as u64;

    /// Where a range may end. The extents of HLA 1.3 in C++ have all 64 bits.
    pub fn limit(&self) -> u64 {
        if self.space.is_some() && self.upper_bound == Self::FED_UPPER_BOUND {
            u64::MAX
        } else {
            self.upper_bound
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transportation {
    pub name: String,
    pub reliable: bool,
}

impl Fdd {
    #[inline]
    pub fn object_class(&self, class: ObjectClassHandle) -> Option<&ObjectClass> {
        row(&self.object_classes, class.0)
    }

    #[inline]
    pub fn attribute(&self, attribute: AttributeHandle) -> Option<&Attribute> {
        row(&self.attributes, attribute.0)
    }

    #[inline]
    pub fn interaction_class(&self, class: InteractionClassHandle) -> Option<&InteractionClass> {
        row(&self.interaction_classes, class.0)
    }

    #[inline]
    pub fn parameter(&self, parameter: ParameterHandle) -> Option<&Parameter> {
        row(&self.parameters, parameter.0)
    }

    #[inline]
    pub fn dimension(&self, dimension: DimensionHandle) -> Option<&Dimension> {
        row(&self.dimensions, dimension.0)
    }

    #[inline]
    pub fn transportation(&self, transportation: TransportationTypeHandle) -> Option<&Transportation> {
        row(&self.transportations, transportation.0)
    }

    pub fn object_classes(&self) -> impl Iterator<Item = (ObjectClassHandle, &ObjectClass)> {
        rows(&self.object_classes)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (AttributeHandle, &Attribute)> {
        rows(&self.attributes)
    }

    pub fn interaction_classes(&self) -> impl Iterator<Item = (InteractionClassHandle, &InteractionClass)> {
        rows(&self.interaction_classes)
    }

    pub fn parameters(&self) -> impl Iterator<Item = (ParameterHandle, &Parameter)> {
        rows(&self.parameters)
    }

    pub fn dimensions(&self) -> impl Iterator<Item = (DimensionHandle, &Dimension)> {
        rows(&self.dimensions)
    }

    pub fn transportations(&self) -> impl Iterator<Item = (TransportationTypeHandle, &Transportation)> {
        rows(&self.transportations)
    }

    /// The update rates, in hertz.
    pub fn update_rates(&self) -> impl Iterator<Item = (&str, f64)> {
        self.update_rates.iter().map(|(name, rate)| (name.as_str(), *rate))
    }

    /// The root may be left out, or spelt as in HLA 1.3.
    pub fn object_class_named(&self, name: &str) -> Option<ObjectClassHandle> {
        self.index().objects.class(&OBJECT_ROOT, name).map(Into::into)
    }

    /// An attribute that `class` declares or inherits.
    pub fn attribute_named(&self, class: ObjectClassHandle, name: &str) -> Option<AttributeHandle> {
        self.attribute_in(&self.index().objects, class, name)
    }

    fn attribute_in(
        &self,
        objects: &TreeIndex,
        class: ObjectClassHandle,
        name: &str,
    ) -> Option<AttributeHandle> {
        self.object_class(class)?;
        let declared = self.object_lineage(class).find_map(|class| objects.member(class.0, name));
        declared.map(Into::into).or(names::is_privilege(name).then_some(AttributeHandle::PRIVILEGE_TO_DELETE))
    }

    /// The root may be left out, or spelt as in HLA 1.3.
    pub fn interaction_class_named(&self, name: &str) -> Option<InteractionClassHandle> {
        self.index().interactions.class(&INTERACTION_ROOT, name).map(Into::into)
    }

    /// A parameter that `class` declares or inherits.
    pub fn parameter_named(&self, class: InteractionClassHandle, name: &str) -> Option<ParameterHandle> {
        self.parameter_in(&self.index().interactions, class, name)
    }

    fn parameter_in(
        &self,
        interactions: &TreeIndex,
        class: InteractionClassHandle,
        name: &str,
    ) -> Option<ParameterHandle> {
        self.interaction_lineage(class).find_map(|class| interactions.member(class.0, name)).map(Into::into)
    }

    /// By its name, or by an alias that no other dimension has.
    pub fn dimension_named(&self, name: &str) -> Option<DimensionHandle> {
        *self.index().dimensions.get(name)?
    }

    pub fn transportation_named(&self, name: &str) -> Option<TransportationTypeHandle> {
        self.index().transportations.get(name).copied()
    }

    /// In hertz.
    pub fn update_rate(&self, name: &str) -> Option<f64> {
        self.index().update_rates.get(name).copied()
    }

    /// The attribute's slot, if `class` declares or inherits it.
    #[inline]
    pub fn slot(&self, class: ObjectClassHandle, attribute: AttributeHandle) -> Option<u32> {
        let slot = self.attribute(attribute)?.slot;
        (*self.object_class(class)?.attributes.get(slot as usize)? == attribute).then_some(slot)
    }

    /// Whether `class` declares or inherits the parameter.
    #[inline]
    pub fn has_parameter(&self, class: InteractionClassHandle, parameter: ParameterHandle) -> bool {
        let declaring = self.parameter(parameter).and_then(|found| self.interaction_class(found.class));
        declaring
            .zip(self.interaction_class(class))
            .is_some_and(|(declaring, class)| declaring.subtree.contains(&class.subtree.start))
    }

    /// The class, then its superclasses up to the root.
    pub fn object_lineage(&self, class: ObjectClassHandle) -> impl Iterator<Item = ObjectClassHandle> {
        let first = self.object_class(class).map(|_| class);
        std::iter::successors(first, |&class| self.object_class(class)?.parent)
    }

    /// The class, then its superclasses up to the root.
    pub fn interaction_lineage(
        &self,
        class: InteractionClassHandle,
    ) -> impl Iterator<Item = InteractionClassHandle> {
        let first = self.interaction_class(class).map(|_| class);
        std::iter::successors(first, |&class| self.interaction_class(class)?.parent)
    }

    /// The attributes that `class` has in `slots`, in the order of their slots.
    pub fn attributes_of(&self, class: ObjectClassHandle, slots: &Slots) -> Vec<AttributeHandle> {
        let Some(class) = self.object_class(class) else { return Vec::new() };
        slots.iter().filter_map(|slot| class.attribute_at(slot)).collect()
    }

    /// The dimensions available to an attribute at `class`, lowest first: the attribute's own (2010 and
    /// older) with those of the class and its superclasses (2025).
    pub fn attribute_dimensions(
        &self,
        class: ObjectClassHandle,
        attribute: AttributeHandle,
    ) -> Vec<DimensionHandle> {
        match (self.object_class(class), self.attribute(attribute), self.slot(class, attribute)) {
            (Some(class), Some(attribute), Some(_)) => {
                sorted([&class.class_dimensions[..], &attribute.dimensions].concat())
            }
            _ => Vec::new(),
        }
    }

    /// Whether every handle and slot of `older` means the same here.
    pub fn extends(&self, older: &Self) -> bool {
        fn begins_with<T>(rows: &[T], older: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
            rows.len() >= older.len() && rows.iter().zip(older).all(|(a, b)| same(a, b))
        }
        let same_attribute =
            |a: &Attribute, b: &Attribute| (&a.name, a.class, a.slot) == (&b.name, b.class, b.slot);
        begins_with(&self.object_classes, &older.object_classes, |a, b| a.name == b.name)
            && begins_with(&self.attributes, &older.attributes, same_attribute)
            && begins_with(&self.interaction_classes, &older.interaction_classes, |a, b| a.name == b.name)
            && self.parameters.starts_with(&older.parameters)
            && self.dimensions.starts_with(&older.dimensions)
            && self.transportations.starts_with(&older.transportations)
            && self.update_rates.starts_with(&older.update_rates)
    }

    fn index(&self) -> &Index {
        self.index.exact.get_or_init(|| Index::new(self, str::to_owned))
    }
}

/// The look-ups of HLA 1.3, which ignores case. Of names that differ only in case, the exact one is found.
impl Fdd {
    pub(crate) fn object_class_in_any_case(&self, name: &str) -> Option<ObjectClassHandle> {
        let folded = || self.folded().objects.class(&OBJECT_ROOT, &name.to_lowercase()).map(Into::into);
        self.object_class_named(name).or_else(folded)
    }

    pub(crate) fn attribute_in_any_case(
        &self,
        class: ObjectClassHandle,
        name: &str,
    ) -> Option<AttributeHandle> {
        let folded = || self.attribute_in(&self.folded().objects, class, &name.to_lowercase());
        self.attribute_named(class, name).or_else(folded)
    }

    pub(crate) fn interaction_class_in_any_case(&self, name: &str) -> Option<InteractionClassHandle> {
        let folded = || self.folded().interactions.class(&INTERACTION_ROOT, &name.to_lowercase());
        self.interaction_class_named(name).or_else(|| folded().map(Into::into))
    }

    pub(crate) fn parameter_in_any_case(
        &self,
        class: InteractionClassHandle,
        name: &str,
    ) -> Option<ParameterHandle> {
        let folded = || self.parameter_in(&self.folded().interactions, class, &name.to_lowercase());
        self.parameter_named(class, name).or_else(folded)
    }

    fn folded(&self) -> &Index {
        self.index.folded.get_or_init(|| Index::new(self, str::to_lowercase))
    }
}

#[inline]
fn row<T>(rows: &[T], handle: u32) -> Option<&T> {
    rows.get((handle as usize).wrapping_sub(1))
}

fn rows<H: From<u32>, T>(rows: &[T]) -> impl Iterator<Item = (H, &T)> {
    (1..).map(H::from).zip(rows)
}

pub(super) fn sorted<H: Ord>(mut handles: Vec<H>) -> Vec<H> {
    handles.sort_unstable();
    handles.dedup();
    handles
}

/// Built at the first look-up by name, so that it is never sent, and no part of the model's value.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyIndex {
    exact: OnceLock<Index>,
    /// With classes and their members in lower case.
    folded: OnceLock<Index>,
}

impl PartialEq for LazyIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
struct Index {
    objects: TreeIndex,
    interactions: TreeIndex,
    /// `None` for an alias that several dimensions share.
    dimensions: FxHashMap<String, Option<DimensionHandle>>,
    transportations: FxHashMap<String, TransportationTypeHandle>,
    update_rates: FxHashMap<String, f64>,
}

impl Index {
    fn new(fdd: &Fdd, spell: fn(&str) -> String) -> Self {
        let mut dimensions = FxHashMap::default();
        for (handle, dimension) in fdd.dimensions() {
            if let Some(alias) = &dimension.alias {
                dimensions.entry(alias.clone()).and_modify(|shared| *shared = None).or_insert(Some(handle));
            }
        }
        dimensions.extend(fdd.dimensions().map(|(handle, dimension)| (dimension.name.clone(), Some(handle))));
        Self {
            objects: TreeIndex::new(
                fdd.object_classes.iter().map(|class| &class.name),
                fdd.attributes.iter().map(|attribute| (attribute.class.0, &attribute.name)),
                spell,
            ),
            interactions: TreeIndex::new(
                fdd.interaction_classes.iter().map(|class| &class.name),
                fdd.parameters.iter().map(|parameter| (parameter.class.0, &parameter.name)),
                spell,
            ),
            dimensions,
            transportations: fdd.transportations().map(|(handle, row)| (row.name.clone(), handle)).collect(),
            update_rates: fdd.update_rates.iter().cloned().collect(),
        }
    }
}

#[derive(Clone, Debug)]
struct TreeIndex {
    /// By qualified name without the root; the root itself is under its own name.
    classes: FxHashMap<String, u32>,
    /// For each class, the members that it declares.
    members: Vec<FxHashMap<String, u32>>,
}

impl TreeIndex {
    fn new<'a>(
        classes: impl ExactSizeIterator<Item = &'a String>,
        members: impl Iterator<Item = (u32, &'a String)>,
        spell: fn(&str) -> String,
    ) -> Self {
        let mut by_class = vec![FxHashMap::default(); classes.len()];
        for (handle, (class, name)) in (1..).zip(members) {
            if let Some(declared) = by_class.get_mut((class as usize).wrapping_sub(1)) {
                declared.insert(spell(name), handle);
            }
        }
        let below_root = |name: &String| spell(name.split_once('.').map_or(&name[..], |(_, rest)| rest));
        Self { classes: classes.map(below_root).zip(1..).collect(), members: by_class }
    }

    fn class(&self, root: &Root, name: &str) -> Option<u32> {
        let find = |name| self.classes.get(name).copied();
        match name.split_once('.') {
            Some((first, rest)) if root.is(first) => find(rest).filter(|&class| class != 1),
            None if root.is(name) => (!self.classes.is_empty()).then_some(1),
            _ => None,
        }
        .or_else(|| find(name))
    }

    fn member(&self, class: u32, name: &str) -> Option<u32> {
        row(&self.members, class)?.get(name).copied()
    }
}
