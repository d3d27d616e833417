//! Handles mean something only in their own execution, so a recording says what each was called.

use anyhow::{Context, Result};
use partita::model::Fdd;
use partita::{
    AttributeHandle, DimensionHandle, InteractionClassHandle, ObjectClassHandle, ParameterHandle,
    TransportationTypeHandle,
};
use serde::{Deserialize, Serialize};

/// Each list is in the order of the handles, from 1. A member comes after the handle of the class that declares it.
#[derive(Serialize, Deserialize)]
pub struct Names {
    object_classes: Vec<String>,
    attributes: Vec<(u32, String)>,
    interaction_classes: Vec<String>,
    parameters: Vec<(u32, String)>,
    dimensions: Vec<String>,
    transportations: Vec<String>,
}

/// From the handles of one model to those of another.
#[derive(Default)]
pub struct Translation {
    pub object_classes: Table<ObjectClassHandle>,
    pub attributes: Table<AttributeHandle>,
    pub interaction_classes: Table<InteractionClassHandle>,
    pub parameters: Table<ParameterHandle>,
    pub dimensions: Table<DimensionHandle>,
    pub transportations: Table<TransportationTypeHandle>,
}

#[derive(Default)]
pub struct Table<H>(Vec<Option<H>>);

impl Names {
    pub fn of(fdd: &Fdd) -> Self {
        Self {
            object_classes: fdd.object_classes().map(|(_, row)| row.name.clone()).collect(),
            attributes: fdd.attributes().map(|(_, row)| (row.class.0, row.name.clone())).collect(),
            interaction_classes: fdd.interaction_classes().map(|(_, row)| row.name.clone()).collect(),
            parameters: fdd.parameters().map(|(_, row)| (row.class.0, row.name.clone())).collect(),
            dimensions: fdd.dimensions().map(|(_, row)| row.name.clone()).collect(),
            transportations: fdd.transportations().map(|(_, row)| row.name.clone()).collect(),
        }
    }

    pub fn translate(&self, fdd: &Fdd) -> Translation {
        let object_classes = Table::of(&self.object_classes, |name| fdd.object_class_named(name));
        let interaction_classes =
            Table::of(&self.interaction_classes, |name| fdd.interaction_class_named(name));
        Translation {
            attributes: Table::of(&self.attributes, |(class, name)| {
                fdd.attribute_named(object_classes.find(*class)?, name)
            }),
            parameters: Table::of(&self.parameters, |(class, name)| {
                fdd.parameter_named(interaction_classes.find(*class)?, name)
            }),
            dimensions: Table::of(&self.dimensions, |name| fdd.dimension_named(name)),
            transportations: Table::of(&self.transportations, |name| fdd.transportation_named(name)),
            object_classes,
            interaction_classes,
        }
    }
}

impl Translation {
    pub fn between(from: &Fdd, to: &Fdd) -> Self {
        Names::of(from).translate(to)
    }
}

impl<H: Copy> Table<H> {
    fn of<T>(names: &[T], find: impl Fn(&T) -> Option<H>) -> Self {
        Self(names.iter().map(find).collect())
    }

    fn find(&self, handle: u32) -> Option<H> {
        *self.0.get((handle as usize).wrapping_sub(1))?
    }

    pub fn get(&self, handle: impl Into<u32>) -> Result<H> {
        self.find(handle.into()).context("it refers to something that the object model lacks")
    }
}
