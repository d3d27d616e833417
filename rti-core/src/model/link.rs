//! From the tables to the FDD, once all the modules of a call are merged: references become handles,
//! absent properties take their defaults, and new attributes get slots.

use super::error::{Fault, Place, quoted};
use super::fdd::sorted;
use super::names::{self, INTERACTION_ROOT, RELIABLE};
use super::switches::SWITCHES;
use super::tables::{Class, DefaultRange, Delivery, DimensionRow, Name, Setting, Table, Tables, Tree};
use super::{
    Attribute, AttributeHandle, Dimension, DimensionHandle, Fdd, InteractionClass, InteractionClassHandle,
    ObjectClass, OrderType, Parameter, Slots, Switches, Transportation, TransportationTypeHandle, limits,
};

/// `previous` is the FDD of the tables before these modules, whose slots stay.
pub(super) fn link(tables: &mut Tables, previous: &Fdd) -> Result<Fdd, Fault> {
    let classes = tables.objects.classes.iter().chain(&tables.interactions.classes);
    if let Some(class) = classes.into_iter().find(|class| !class.defined) {
        return Err(class.place.inconsistent(format!(
            "{} has only a name and subclasses, so it is scaffolding, and no module defines it; add the \
             module that does, or give the class a sharing element",
            class.name
        )));
    }
    let mut fdd = Fdd { switches: switches(tables), ..Fdd::default() };
    for (name, row) in &mut tables.dimensions {
        fdd.dimensions.push(dimension(name, row)?);
    }
    for (name, (place, reliable)) in &mut tables.transportations {
        let reliable = reliable.settle(*place, || true).1;
        fdd.transportations.push(Transportation { name: name.to_string(), reliable });
    }
    let rates = tables.update_rates.iter().filter_map(|(name, rate)| Some((name.to_string(), *rate.get()?)));
    fdd.update_rates = rates.collect();

    let mut linker =
        Linker { dimensions: &tables.dimensions, transportations: &tables.transportations, inherited: 0 };
    linker.interactions(&mut tables.interactions, &mut fdd)?;
    linker.attributes(&mut tables.objects, previous, &mut fdd)?;
    linker.objects(&tables.objects, &tables.interactions, previous, &mut fdd)?;
    Ok(fdd)
}

fn switches(tables: &Tables) -> Switches {
    let automatic_resign_action = tables.automatic_resign_action.get().copied().unwrap_or_default();
    let mut switches = Switches { automatic_resign_action, ..Switches::default() };
    for (switch, setting) in SWITCHES.iter().zip(&tables.switches) {
        *(switch.field)(&mut switches) = setting.get() == Some(&true);
    }
    switches
}

fn dimension(name: &str, row: &mut DimensionRow) -> Result<Dimension, Fault> {
    let unstated =
        if row.space.is_some() { Dimension::FED_UPPER_BOUND } else { Dimension::DEFAULT_UPPER_BOUND };
    let upper_bound = row.upper_bound.settle(row.place, || unstated).1;
    let (place, value) = row.value.settle(row.place, || DefaultRange(None));
    let default_range = value.0.as_ref().map(|range| range.start..range.end.min(upper_bound));
    if default_range.as_ref().is_some_and(|range| range.is_empty()) {
        let cause =
            format!("the default range {value:?} of dimension {name} is past its upper bound, {upper_bound}");
        return Err(place.invalid(cause));
    }
    let [space, alias] = [&row.space, &row.alias].map(|note| note.as_deref().map(String::from));
    Ok(Dimension { name: name.into(), upper_bound, default_range, space, alias })
}

fn handle<H: From<u32>>(index: usize) -> H {
    H::from(index as u32 + 1)
}

fn handles<H: From<u32>>(indices: &Table<usize>) -> Vec<H> {
    indices.values().copied().map(handle).collect()
}

struct Linker<'a> {
    dimensions: &'a Table<DimensionRow>,
    transportations: &'a Table<(Place, Setting<bool>)>,
    /// The count that [`limits::INHERITED`] bounds.
    inherited: usize,
}

impl Linker<'_> {
    fn interactions(&mut self, tree: &mut Tree, fdd: &mut Fdd) -> Result<(), Fault> {
        let mut sizes = vec![1; tree.classes.len()];
        for (index, class) in tree.classes.iter().enumerate().rev() {
            if let Some(parent) = class.parent {
                sizes[parent] += sizes[index];
            }
        }
        let mut starts = vec![0; tree.classes.len()];
        let mut heritable: Vec<Vec<DimensionHandle>> = Vec::new();
        for (index, class) in tree.classes.iter_mut().enumerate() {
            let mut next = starts[index] + 1;
            for &child in class.children.values() {
                starts[child] = next;
                next += sizes[child];
            }
            let (order, transportation, own) = self.delivery(&mut class.delivery, class.place)?;
            let passed_on =
                self.class_dimensions(class, class.parent.map(|parent| &heritable[parent][..]))?;
            let dimensions = sorted([&passed_on[..], &own].concat());
            self.count(dimensions.len(), class)?;
            heritable.push(passed_on);
            fdd.interaction_classes.push(InteractionClass {
                name: class.name.to_string(),
                parent: class.parent.map(handle),
                children: handles(&class.children),
                order,
                transportation,
                dimensions,
                declared_parameters: handles(&class.members),
                subtree: starts[index]..next,
            });
        }
        let parameters = tree.members.iter();
        fdd.parameters = parameters
            .map(|member| Parameter { name: member.name.to_string(), class: handle(member.class) })
            .collect();
        Ok(())
    }

    /// New attributes get their slots with their classes.
    fn attributes(&self, tree: &mut Tree, previous: &Fdd, fdd: &mut Fdd) -> Result<(), Fault> {
        for (index, member) in tree.members.iter_mut().enumerate() {
            let (order, transportation, dimensions) = self.delivery(&mut member.delivery, member.place)?;
            fdd.attributes.push(Attribute {
                name: member.name.to_string(),
                class: handle(member.class),
                slot: previous.attributes.get(index).map_or(0, |attribute| attribute.slot),
                order,
                transportation,
                dimensions,
            });
        }
        Ok(())
    }

    fn objects(
        &mut self,
        tree: &Tree,
        interactions: &Tree,
        previous: &Fdd,
        fdd: &mut Fdd,
    ) -> Result<(), Fault> {
        // For each class that was there before, the slots that it or a subclass uses.
        let mut taken: Vec<Slots> = previous.object_classes.iter().map(|class| class.slots.clone()).collect();
        for index in (0..taken.len()).rev() {
            if let Some(parent) = tree.classes[index].parent {
                let (above, below) = taken.split_at_mut(index);
                above[parent] |= &below[0];
            }
        }
        for (index, class) in tree.classes.iter().enumerate() {
            let parent = class.parent.map(|parent| &fdd.object_classes[parent]);
            let mut slots = parent.map_or(Slots::EMPTY, |parent| parent.slots.clone());
            let mut attributes = parent.map_or(Vec::new(), |parent| parent.attributes.clone());
            let class_dimensions =
                self.class_dimensions(class, parent.map(|parent| &parent.class_dimensions[..]))?;
            let mut dimensions =
                [parent.map_or(&[][..], |parent| &parent.dimensions), &class_dimensions].concat();
            let mut directed = parent.map_or(Vec::new(), |parent| parent.directed_interactions.clone());
            for (name, (place, _)) in &class.directed_interactions {
                directed.push(interaction_class(interactions, name, *place)?);
            }
            let used = taken.get(index).map_or_else(|| slots.clone(), |taken| taken | &slots);
            let mut free = 0;
            for &member in class.members.values() {
                let attribute = &mut fdd.attributes[member];
                if member >= previous.attributes.len() {
                    while used.contains(free) {
                        free += 1;
                    }
                    attribute.slot = free;
                    free += 1;
                }
                let slot = attribute.slot as usize;
                slots.insert(attribute.slot);
                attributes.resize(attributes.len().max(slot + 1), AttributeHandle(0));
                attributes[slot] = handle(member);
                dimensions.extend(&attribute.dimensions);
            }
            let (dimensions, directed_interactions) = (sorted(dimensions), sorted(directed));
            // The 2010 format repeats a class's dimensions on each attribute.
            let repeated = class_dimensions.len() * class.members.len();
            self.count(attributes.len() + dimensions.len() + directed_interactions.len() + repeated, class)?;
            fdd.object_classes.push(ObjectClass {
                name: class.name.to_string(),
                parent: class.parent.map(handle),
                children: handles(&class.children),
                slots,
                dimensions,
                directed_interactions,
                class_dimensions,
                attributes,
            });
        }
        Ok(())
    }

    fn count(&mut self, entries: usize, class: &Class) -> Result<(), Fault> {
        self.inherited += entries;
        if self.inherited > limits::INHERITED {
            return Err(class.place.invalid(format!(
                "with {}, the classes have more than the limit of {} attributes, dimensions and directed \
                 interactions, inherited ones included",
                class.name,
                limits::INHERITED
            )));
        }
        Ok(())
    }

    fn delivery(
        &self,
        delivery: &mut Delivery,
        owner: Place,
    ) -> Result<(OrderType, TransportationTypeHandle, Vec<DimensionHandle>), Fault> {
        let order = delivery.order.settle(owner, || OrderType::Receive).1;
        let (place, name) = delivery.transportation.settle(owner, || RELIABLE.into());
        let find = |name: &str| self.transportations.get_index_of(name);
        let transportation = find(name)
            .or_else(|| find(names::standard_transportation(name)?))
            .ok_or_else(|| undefined("transportation", name, *place))?;
        let dimensions = match &delivery.dimensions.0 {
            Some((place, names)) => names.iter().map(|name| self.dimension(name, *place)).collect(),
            None => Ok(Vec::new()),
        };
        Ok((order, handle(transportation), sorted(dimensions?)))
    }

    fn class_dimensions(
        &self,
        class: &Class,
        inherited: Option<&[DimensionHandle]>,
    ) -> Result<Vec<DimensionHandle>, Fault> {
        let mut dimensions = inherited.unwrap_or_default().to_vec();
        for (name, place) in &class.dimensions {
            dimensions.push(self.dimension(name, *place)?);
        }
        Ok(sorted(dimensions))
    }

    fn dimension(&self, name: &Name, place: Place) -> Result<DimensionHandle, Fault> {
        self.dimensions.get_index_of(name).map(handle).ok_or_else(|| undefined("dimension", name, place))
    }
}

fn interaction_class(tree: &Tree, name: &str, place: Place) -> Result<InteractionClassHandle, Fault> {
    let mut path = name.split('.').peekable();
    path.next_if(|first| INTERACTION_ROOT.is(first));
    path.try_fold(0, |class, name| tree.classes[class].children.get(name).copied())
        .map(handle)
        .ok_or_else(|| undefined("interaction class", name, place))
}

fn undefined(noun: &str, name: &str, place: Place) -> Fault {
    place.inconsistent(format!("no module defines the {noun} {}", quoted(name)))
}
