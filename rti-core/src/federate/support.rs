//! The support services (clause 10).

use super::{Member, Step};
use crate::model::{InteractionClass, ObjectClass};
use crate::protocol::*;

impl Member {
    pub(super) fn support_service(&mut self, call: &Call) -> Result<Step> {
        match *call {
            Call::GetAutomaticResignDirective {} => Step::done(self.switches.automatic_resign_action),
            Call::SetAutomaticResignDirective { action } => {
                self.switches.automatic_resign_action = action;
                Ok(Step::Ask)
            }
            Call::GetSwitch { switch } => Step::done(*switch.of(&mut self.switches)),
            Call::SetSwitch { switch, enabled } => self.set_switch(switch, enabled).map(|()| Step::Ask),
            Call::GetFederateHandle { .. }
            | Call::GetFederateName { .. }
            | Call::NormalizeFederateHandle { .. } => Ok(Step::Ask),
            Call::GetUpdateRateValueForAttribute { object, attribute } => {
                self.known_slots(object, &[attribute]).map(|_| Step::Ask)
            }
            Call::SetRangeBounds { region, dimension, bounds } => {
                Step::done(self.set_range_bounds(region, dimension, bounds)?)
            }
            _ => self.look_up(call).or_else(|error| self.look_up_loosely(call).ok_or(error)).map(Step::Done),
        }
    }

    fn look_up(&self, call: &Call) -> Result<Reply> {
        if let Some(reply) = (self.edition == Edition::Hla13).then(|| self.look_up_in_hla13(call)).flatten() {
            return Ok(reply);
        }
        let fdd = &*self.fdd;
        let not_found = |what: &str, name: &str| error!(NameNotFound, "{what} {name:?}");
        Ok(match *call {
            Call::GetObjectClassHandle { ref name } => fdd
                .object_class_named(name)
                .ok_or_else(|| not_found("the FOM has no object class", name))?
                .into(),
            Call::GetObjectClassName { class } => self.valid_class(class)?.name.clone().into(),
            Call::GetKnownObjectClassHandle { object } => self.known(object)?.class.into(),
            Call::GetObjectInstanceHandle { ref name } => self.object_named(name)?.into(),
            Call::GetObjectInstanceName { object } => self.known(object)?.name(object).into_owned().into(),
            Call::GetAttributeHandle { class, ref name } => {
                let owner = &self.valid_class(class)?.name;
                let missing = || not_found(&format!("{owner} has no attribute"), name);
                fdd.attribute_named(class, name).ok_or_else(missing)?.into()
            }
            Call::GetAttributeName { class, attribute } => {
                self.valid_attribute(class, attribute)?.to_owned().into()
            }
            Call::GetUpdateRateValue { ref name } => {
                fdd.designated_rate(name)?.map_or(0.0, |(_, rate)| rate).into()
            }
            Call::GetInteractionClassHandle { ref name } => {
                let missing = || not_found("the FOM has no interaction class", name);
                fdd.interaction_class_named(name).ok_or_else(missing)?.into()
            }
            Call::GetInteractionClassName { class } => self.valid_interaction(class)?.name.clone().into(),
            Call::GetParameterHandle { class, ref name } => {
                let owner = &self.valid_interaction(class)?.name;
                let missing = || not_found(&format!("{owner} has no parameter"), name);
                fdd.parameter_named(class, name).ok_or_else(missing)?.into()
            }
            Call::GetParameterName { class, parameter } => {
                self.valid_parameter(class, parameter)?.to_owned().into()
            }
            Call::GetOrderType { ref name } => {
                let found = OrderType::in_any_case(name).filter(|order| order.name() == name);
                found
                    .ok_or_else(|| error!(InvalidOrderName, "{name:?} is neither Receive nor TimeStamp"))?
                    .into()
            }
            Call::GetOrderName { order } => order.name().to_owned().into(),
            Call::GetTransportationTypeHandle { ref name } => {
                let missing =
                    || error!(InvalidTransportationName, "the FOM has no transportation type {name:?}");
                fdd.transportation_named(name).ok_or_else(missing)?.into()
            }
            Call::GetTransportationTypeName { transportation } => {
                fdd.transportation_name(transportation)?.to_owned().into()
            }
            Call::GetAvailableDimensionsForClassAttribute { class, attribute } => {
                self.valid_attribute(class, attribute)?;
                fdd.attribute_dimensions(class, attribute).into()
            }
            Call::GetAvailableDimensionsForObjectClass { class } => {
                self.valid_class(class)?.dimensions.clone().into()
            }
            Call::GetAvailableDimensionsForInteractionClass { class } => {
                self.valid_interaction(class)?.dimensions.clone().into()
            }
            Call::GetDimensionHandle { ref name } => {
                fdd.dimension_named(name).ok_or_else(|| not_found("the FOM has no dimension", name))?.into()
            }
            Call::GetDimensionName { dimension } => fdd.defined_dimension(dimension)?.name.clone().into(),
            Call::GetDimensionUpperBound { dimension } => {
                fdd.defined_dimension(dimension)?.upper_bound.into()
            }
            Call::GetDimensionHandleSet { region } => self.dimensions_of(region)?.into(),
            Call::GetRangeBounds { region, dimension } => self.range_bounds(region, dimension)?.into(),
            Call::NormalizeServiceGroup { group } => (group as u64).into(),
            Call::NormalizeObjectClassHandle { class } => {
                self.valid_class(class).map(|_| u64::from(class.0))?.into()
            }
            Call::NormalizeInteractionClassHandle { class } => {
                self.valid_interaction(class).map(|_| u64::from(class.0))?.into()
            }
            Call::NormalizeObjectInstanceHandle { object } => {
                let is_valid = (1..ObjectInstanceHandle::END).contains(&object.0);
                ensure!(is_valid, InvalidObjectInstanceHandle, "{object} is no object instance handle");
                u64::from(object.0).into()
            }
            Call::GetTimeImplementationName {} => {
                self.time_class.as_deref().unwrap_or(self.timeline.name()).to_owned().into()
            }
            _ => return Err(error!(RtiInternalError, "{} is not a look-up", call.name())),
        })
    }

    fn set_switch(&mut self, switch: Switch, enabled: bool) -> Result<()> {
        use ErrorKind::*;
        ensure!(
            !switch.belongs_to_federation(),
            RtiInternalError,
            "a federate cannot set the {switch:?} switch"
        );
        let complaints = match switch {
            Switch::ObjectClassRelevanceAdvisory => {
                Some([ObjectClassRelevanceAdvisorySwitchIsOff, ObjectClassRelevanceAdvisorySwitchIsOn])
            }
            Switch::AttributeRelevanceAdvisory => {
                Some([AttributeRelevanceAdvisorySwitchIsOff, AttributeRelevanceAdvisorySwitchIsOn])
            }
            Switch::AttributeScopeAdvisory => {
                Some([AttributeScopeAdvisorySwitchIsOff, AttributeScopeAdvisorySwitchIsOn])
            }
            Switch::InteractionRelevanceAdvisory => {
                Some([InteractionRelevanceAdvisorySwitchIsOff, InteractionRelevanceAdvisorySwitchIsOn])
            }
            _ => None,
        };
        let value = switch.of(&mut self.switches);
        let must_change = matches!(self.edition, Edition::Ieee2000 | Edition::Ieee2010);
        if let Some(kinds) = complaints.filter(|_| *value == enabled && must_change) {
            let state = if enabled { "on" } else { "off" };
            return Err(Error::new(
                kinds[usize::from(enabled)],
                format!("the {switch:?} switch is already {state}"),
            ));
        }
        *value = enabled;
        Ok(())
    }

    fn object_named(&self, name: &str) -> Result<ObjectInstanceHandle> {
        let generated = ObjectInstanceHandle::from_generated_name(name)
            .filter(|handle| self.objects.get(handle).is_some_and(|known| known.name(*handle) == name));
        generated.or_else(|| self.names.get(name).copied()).ok_or_else(|| {
            error!(ObjectInstanceNotKnown, "the federate knows no object instance named {name:?}")
        })
    }

    fn valid_class(&self, class: ObjectClassHandle) -> Result<&ObjectClass> {
        self.fdd
            .defined_class(class)
            .map_err(|error| Error::new(ErrorKind::InvalidObjectClassHandle, error.message()))
    }

    fn valid_interaction(&self, class: InteractionClassHandle) -> Result<&InteractionClass> {
        let invalid = |error: Error| Error::new(ErrorKind::InvalidInteractionClassHandle, error.message());
        self.fdd.defined_interaction(class).map_err(invalid)
    }

    fn valid_attribute(&self, class: ObjectClassHandle, handle: AttributeHandle) -> Result<&str> {
        self.valid_class(class)?;
        let invalid = || error!(InvalidAttributeHandle, "no attribute has the handle {handle}");
        let attribute = self.fdd.attribute(handle).ok_or_else(invalid)?;
        self.fdd.defined_slot(class, handle).map(|_| attribute.name.as_str())
    }

    fn valid_parameter(&self, class: InteractionClassHandle, handle: ParameterHandle) -> Result<&str> {
        self.valid_interaction(class)?;
        let invalid = || error!(InvalidParameterHandle, "no parameter has the handle {handle}");
        let parameter = self.fdd.parameter(handle).ok_or_else(invalid)?;
        if self.fdd.has_parameter(class, handle) {
            Ok(&parameter.name)
        } else {
            Err(self.fdd.undefined_parameter(class, handle))
        }
    }
}
