//! The object model, as the page browses it.

use partita::model::{Fdd, ObjectModel};
use partita::{DimensionHandle, OrderType, TransportationTypeHandle};
use serde::Serialize;
use serde_json::{Value, json};

/// A struct, so that fields and enumerators keep the order that a [`Value`] would lose.
#[derive(Serialize)]
pub struct Description<'a> {
    objects: Vec<Value>,
    interactions: Vec<Value>,
    dimensions: Vec<Value>,
    types: Vec<(&'a str, &'a partita::model::DataType)>,
}

/// Each class has only the members that it declares.
pub fn describe(model: &ObjectModel) -> Description<'_> {
    let fdd = model.fdd();
    let objects = fdd.object_classes().map(|(handle, class)| {
        let members = fdd.attributes_of(handle, &class.slots).into_iter().filter_map(|attribute| {
            let row = fdd.attribute(attribute).filter(|row| row.class == handle)?;
            let delivery = delivery(fdd, row.order, row.transportation, &fdd.attribute_dimensions(handle, attribute));
            Some(json!({ "name": row.name, "type": model.attribute_data_type(attribute), "delivery": delivery }))
        });
        json!({ "name": class.name, "members": Vec::from_iter(members) })
    });
    let interactions = fdd.interaction_classes().map(|(_, class)| {
        let members = class.declared_parameters.iter().filter_map(|&parameter| {
            Some(json!({ "name": fdd.parameter(parameter)?.name, "type": model.parameter_data_type(parameter) }))
        });
        let delivery = delivery(fdd, class.order, class.transportation, &class.dimensions);
        json!({ "name": class.name, "members": Vec::from_iter(members), "delivery": delivery })
    });
    let dimensions =
        fdd.dimensions().map(|(_, it)| json!({ "name": it.name, "upper_bound": it.upper_bound.to_string() }));
    Description {
        objects: objects.collect(),
        interactions: interactions.collect(),
        dimensions: dimensions.collect(),
        types: model.data_types().collect(),
    }
}

fn delivery(
    fdd: &Fdd,
    order: OrderType,
    transportation: TransportationTypeHandle,
    dimensions: &[DimensionHandle],
) -> Value {
    json!({
        "order": format!("{order:?}"),
        "transportation": fdd.transportation(transportation).map(|it| &it.name),
        "dimensions": Vec::from_iter(dimensions.iter().filter_map(|&it| Some(&fdd.dimension(it)?.name))),
    })
}
