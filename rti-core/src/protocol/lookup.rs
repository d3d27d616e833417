//! Looking handles up in the FDD, with the exception that the standard gives when they are not there.

use super::*;
use crate::model::{Dimension, Fdd, InteractionClass, ObjectClass, Slots};

/// The update rate designator that stands for no reduction.
const DEFAULT_RATE: &str = "HLAdefault";

impl Fdd {
    #[inline]
    pub(crate) fn defined_class(&self, class: ObjectClassHandle) -> Result<&ObjectClass> {
        self.object_class(class)
            .ok_or_else(|| error!(ObjectClassNotDefined, "no object class has the handle {class}"))
    }

    #[inline]
    pub(crate) fn defined_interaction(&self, class: InteractionClassHandle) -> Result<&InteractionClass> {
        self.interaction_class(class)
            .ok_or_else(|| error!(InteractionClassNotDefined, "no interaction class has the handle {class}"))
    }

    pub(crate) fn defined_dimension(&self, dimension: DimensionHandle) -> Result<&Dimension> {
        self.dimension(dimension)
            .ok_or_else(|| error!(InvalidDimensionHandle, "no dimension has the handle {dimension}"))
    }

    pub(crate) fn check_range(&self, dimension: DimensionHandle, bounds: RangeBounds) -> Result<()> {
        let (defined @ Dimension { name, upper_bound, .. }, RangeBounds { lower, upper }) =
            (self.defined_dimension(dimension)?, bounds);
        ensure!(
            lower < upper && upper <= defined.limit(),
            InvalidRangeBound,
            "[{lower}, {upper}) is empty or outside {name}, which is [0, {upper_bound})"
        );
        Ok(())
    }

    pub(crate) fn transportation_name(&self, handle: TransportationTypeHandle) -> Result<&str> {
        let name = self.transportation(handle).map(|transportation| transportation.name.as_str());
        name.ok_or_else(|| {
            error!(InvalidTransportationTypeHandle, "no transportation type has the handle {handle}")
        })
    }

    #[inline]
    pub(crate) fn defined_slot(&self, class: ObjectClassHandle, attribute: AttributeHandle) -> Result<u32> {
        self.slot(class, attribute).ok_or_else(|| {
            let class = self.class_name(class);
            match self.attribute(attribute) {
                Some(other) => error!(AttributeNotDefined, "{class} has no attribute {}", other.name),
                None => error!(AttributeNotDefined, "{class} has no attribute with the handle {attribute}"),
            }
        })
    }

    pub(crate) fn defined_slots(
        &self,
        class: ObjectClassHandle,
        attributes: &[AttributeHandle],
    ) -> Result<Slots> {
        self.defined_class(class)?;
        attributes.iter().map(|&attribute| self.defined_slot(class, attribute)).collect()
    }

    /// The slots of those attributes that the class has.
    pub(crate) fn slots_of(&self, class: ObjectClassHandle, attributes: &[AttributeHandle]) -> Slots {
        attributes.iter().filter_map(|&attribute| self.slot(class, attribute)).collect()
    }

    pub(crate) fn undefined_parameter(
        &self,
        class: InteractionClassHandle,
        parameter: ParameterHandle,
    ) -> Error {
        let class = self.interaction_name(class);
        match self.parameter(parameter) {
            Some(other) => error!(InteractionParameterNotDefined, "{class} has no parameter {}", other.name),
            None => {
                error!(InteractionParameterNotDefined, "{class} has no parameter with the handle {parameter}")
            }
        }
    }

    /// A rate's name and value, or `None` for the default rate.
    pub(crate) fn designated_rate<'a>(&self, name: &'a str) -> Result<Option<(&'a str, f64)>> {
        match self.update_rate(name) {
            Some(rate) => Ok(Some((name, rate))),
            None if name.is_empty() || name == DEFAULT_RATE => Ok(None),
            None => Err(error!(InvalidUpdateRateDesignator, "the FOM has no update rate named {name:?}")),
        }
    }

    pub(crate) fn class_name(&self, class: ObjectClassHandle) -> &str {
        self.object_class(class).map_or("", |class| &class.name)
    }

    pub(crate) fn interaction_name(&self, class: InteractionClassHandle) -> &str {
        self.interaction_class(class).map_or("", |class| &class.name)
    }

    pub(crate) fn attribute_names(&self, class: ObjectClassHandle, slots: &Slots) -> String {
        let attributes = self.attributes_of(class, slots).into_iter();
        let names: Vec<_> =
            attributes.filter_map(|handle| Some(self.attribute(handle)?.name.as_str())).collect();
        names.join(", ")
    }
}
