//! One page of a feed. Only the values on it are decoded.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use partita::inspection::Acquaintance;
use partita::model::Decoded;
use partita::{AttributeHandle, ObjectInstanceHandle, ParameterHandle};
use serde_json::{Value, json};

use super::{Feed, Object};
use crate::console::values::describe;

const PAGE_ROWS: usize = 50;
/// A row of the list shows this many attributes, and this much of each.
const PREVIEWED: usize = 4;
const PREVIEW_BYTES: usize = 160;
const PARAMETER_BYTES: usize = 2 << 10;
const ATTRIBUTE_BYTES: usize = 16 << 10;

pub struct Filter {
    /// A fully qualified name. Empty for all.
    pub class: String,
    /// Part of an object instance's name, or of a sender's.
    pub text: String,
    pub page: usize,
}

impl Filter {
    fn admits(&self, class: &str, name: &str) -> bool {
        let has_text = || {
            name.as_bytes().windows(self.text.len()).any(|it| it.eq_ignore_ascii_case(self.text.as_bytes()))
        };
        (self.class.is_empty() || self.class == class) && (self.text.is_empty() || has_text())
    }
}

impl Feed {
    pub fn objects(&self, filter: &Filter) -> Value {
        let (mut counts, mut matching) = (BTreeMap::new(), Vec::new());
        for (handle, object) in &self.objects {
            *counts.entry(object.class).or_insert(0) += 1;
            if filter.admits(self.class_of(object), &object.name) {
                matching.push((handle, object));
            }
        }
        let classes = counts
            .into_iter()
            .filter_map(|(class, count)| Some((&*self.model.fdd().object_class(class)?.name, count)));
        self.page(filter, classes.collect(), &matching, |(handle, object)| {
            let preview = object.values.handles().take(PREVIEWED).map(|attribute| {
                json!([
                    self.attribute_name(attribute.into()),
                    self.value_of(object, attribute.into(), PREVIEW_BYTES)
                ])
            });
            json!({
                "handle": handle,
                "name": object.name,
                "class": self.class_of(object),
                "registrar": object.registrar,
                "updates": object.updates,
                "values": Vec::from_iter(preview),
            })
        })
    }

    /// Null until the tap has seen it.
    pub fn object(&self, handle: ObjectInstanceHandle, acquaintances: &[Acquaintance]) -> Option<Value> {
        let (fdd, object) = (self.model.fdd(), self.objects.get(&handle)?);
        let attributes = fdd.attributes_of(object.class, &fdd.object_class(object.class)?.slots).into_iter().map(|attribute| {
            let receivers = acquaintances.iter().filter(|it| it.in_scope.contains(&attribute));
            json!({
                "name": self.attribute_name(attribute),
                "type": self.model.attribute_data_type(attribute),
                "value": self.value_of(object, attribute, ATTRIBUTE_BYTES),
                "owner": acquaintances.iter().find(|it| it.owns.contains(&attribute)).map(|it| &it.federate),
                "receivers": Vec::from_iter(receivers.map(|it| &it.federate)),
            })
        });
        Some(
            json!({ "name": object.name, "class": self.class_of(object), "attributes": Vec::from_iter(attributes) }),
        )
    }

    /// The latest first.
    pub fn interactions(&self, filter: &Filter) -> Value {
        let fdd = self.model.fdd();
        let classes = self
            .interactions
            .iter()
            .filter_map(|(&class, recent)| Some((&*fdd.interaction_class(class)?.name, recent)));
        let classes = Vec::from_iter(classes);
        let all = classes.iter().flat_map(|&(class, recent)| recent.iter().map(move |it| (class, it)));
        let mut matching = Vec::from_iter(all.filter(|(class, it)| filter.admits(class, &it.sender)));
        matching.sort_by_key(|(_, it)| Reverse(it.serial));
        let counts = classes.iter().map(|(class, recent)| (*class, recent.len())).collect();
        self.page(filter, counts, &matching, |(class, it)| {
            let values = it.values.handles().map(ParameterHandle).map(|parameter| {
                let value = it
                    .values
                    .describe(parameter.0, PARAMETER_BYTES, |bytes| self.decoder.parameter(parameter, bytes));
                json!([fdd.parameter(parameter).map(|it| &it.name), value])
            });
            json!({
                "seen": it.seen.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
                "class": class,
                "sender": it.sender,
                "target": it.target,
                "time": it.time.as_ref().map(ToString::to_string),
                "tag": (!it.tag.is_empty()).then(|| describe(&Decoded::guess(&it.tag), PREVIEW_BYTES)),
                "values": Vec::from_iter(values),
            })
        })
    }

    fn page<T>(
        &self,
        filter: &Filter,
        classes: Vec<(&str, usize)>,
        matching: &[T],
        row: impl Fn(&T) -> Value,
    ) -> Value {
        let pages = matching.len().div_ceil(PAGE_ROWS).max(1);
        let page = filter.page.min(pages - 1);
        json!({
            "classes": classes,
            "matching": matching.len(),
            "page": page,
            "pages": pages,
            "skipped": self.skipped,
            "rows": Vec::from_iter(matching.iter().skip(page * PAGE_ROWS).take(PAGE_ROWS).map(row)),
        })
    }

    fn class_of(&self, object: &Object) -> &str {
        self.model.fdd().object_class(object.class).map_or("", |class| &class.name)
    }

    fn attribute_name(&self, attribute: AttributeHandle) -> &str {
        self.model.fdd().attribute(attribute).map_or("", |it| &it.name)
    }

    fn value_of(&self, object: &Object, attribute: AttributeHandle, limit: usize) -> Option<String> {
        object.values.describe(attribute.0, limit, |bytes| self.decoder.attribute(attribute, bytes))
    }
}
