//! Routing spaces. A dimension named `space.dimension` belongs to that space, as all of a FED file's do. Any
//! other is a space by itself.

use crate::federate::Member;
use crate::model::Dimension;
use crate::protocol::*;

/// The name of a dimension's space, and its own name there.
fn names(dimension: &Dimension) -> (&str, &str) {
    let name = &*dimension.name;
    let in_fed = || Some((dimension.space.as_deref()?, dimension.alias.as_deref()?));
    in_fed().or_else(|| name.split_once('.')).unwrap_or((name, name))
}

impl Member {
    /// `None` for another service.
    pub(super) fn look_up_space(&self, call: &Call) -> Result<Option<Reply>> {
        let fdd = &*self.fdd;
        Ok(Some(match *call {
            Call::GetRoutingSpaceHandle { ref name } => {
                let missing = || error!(NameNotFound, "the FOM has no routing space {name:?}");
                self.members_of(name).next().ok_or_else(missing)?.0.into()
            }
            Call::GetRoutingSpaceName { space } => self.space_name(space)?.to_owned().into(),
            Call::GetSpaceDimensionHandle { space, ref name } => {
                let space = self.space_name(space)?;
                let found = self.members_of(space).find(|(_, other)| other.eq_ignore_ascii_case(name));
                found
                    .ok_or_else(|| error!(NameNotFound, "the space {space} has no dimension {name:?}"))?
                    .0
                    .into()
            }
            Call::GetSpaceDimensionName { space, dimension } => {
                let space = self.space_name(space)?;
                let missing = || {
                    error!(
                        InvalidDimensionHandle,
                        "the space {space} has no dimension with the handle {dimension}"
                    )
                };
                self.members_of(space)
                    .find(|&(other, _)| other == dimension)
                    .ok_or_else(missing)?
                    .1
                    .to_owned()
                    .into()
            }
            Call::GetAttributeRoutingSpaceHandle { class, attribute } => {
                fdd.defined_slots(class, &[attribute])?;
                self.space_of(&fdd.attribute_dimensions(class, attribute)).into()
            }
            Call::GetInteractionRoutingSpaceHandle { class } => {
                self.space_of(&fdd.defined_interaction(class)?.dimensions).into()
            }
            Call::GetDimensionHandleSet { region } => self.space_region(region)?.dimensions.clone().into(),
            _ => return Ok(None),
        }))
    }

    /// Lowest first.
    pub(super) fn space_dimensions(&self, space: SpaceHandle) -> Result<Vec<DimensionHandle>> {
        Ok(self.members_of(self.space_name(space)?).map(|(dimension, _)| dimension).collect())
    }

    fn space_name(&self, space: SpaceHandle) -> Result<&str> {
        let first = self.fdd.dimension(space).filter(|_| self.space_of(&[space]) == space);
        let missing = || error!(SpaceNotDefined, "no routing space has the handle {space}");
        first.map(|first| names(first).0).ok_or_else(missing)
    }

    /// The space of the first of some dimensions, or the invalid handle.
    fn space_of(&self, dimensions: &[DimensionHandle]) -> SpaceHandle {
        let dimension = dimensions.first().and_then(|&first| self.fdd.dimension(first));
        dimension.and_then(|dimension| self.members_of(names(dimension).0).next()).unwrap_or_default().0
    }

    fn members_of<'a>(&'a self, space: &'a str) -> impl Iterator<Item = (DimensionHandle, &'a str)> {
        self.fdd.dimensions().filter_map(move |(handle, dimension)| {
            let (its_space, name) = names(dimension);
            its_space.eq_ignore_ascii_case(space).then_some((handle, name))
        })
    }
}
