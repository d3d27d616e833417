//! The switches table.

use serde::{Deserialize, Serialize};

use super::Edition::{self, Ieee2010, Ieee2025};
use super::ResignAction;

/// The initial settings that the modules give. A switch that no module sets is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches {
    pub auto_provide: bool,
    pub convey_region_designator_sets: bool,
    pub convey_producing_federate: bool,
    pub attribute_scope_advisory: bool,
    pub attribute_relevance_advisory: bool,
    pub object_class_relevance_advisory: bool,
    pub interaction_relevance_advisory: bool,
    pub service_reporting: bool,
    pub exception_reporting: bool,
    pub delay_subscription_evaluation: bool,
    pub non_regulated_grant: bool,
    pub allow_relaxed_ddm: bool,
    pub advisories_use_known_class: bool,
    pub send_service_reports_to_file: bool,
    pub automatic_resign_action: ResignAction,
}

/// A switch that is on or off.
pub(super) struct Switch {
    pub tag: &'static str,
    /// The one schema that has it, unless both do.
    pub only: Option<Edition>,
    pub field: fn(&mut Switches) -> &mut bool,
}

const fn switch(tag: &'static str, only: Option<Edition>, field: fn(&mut Switches) -> &mut bool) -> Switch {
    Switch { tag, only, field }
}

/// In the schemas' order.
pub(super) const SWITCHES: [Switch; 14] = [
    switch("autoProvide", None, |s| &mut s.auto_provide),
    switch("conveyRegionDesignatorSets", None, |s| &mut s.convey_region_designator_sets),
    switch("conveyProducingFederate", Some(Ieee2010), |s| &mut s.convey_producing_federate),
    switch("attributeScopeAdvisory", None, |s| &mut s.attribute_scope_advisory),
    switch("attributeRelevanceAdvisory", None, |s| &mut s.attribute_relevance_advisory),
    switch("objectClassRelevanceAdvisory", None, |s| &mut s.object_class_relevance_advisory),
    switch("interactionRelevanceAdvisory", None, |s| &mut s.interaction_relevance_advisory),
    switch("serviceReporting", None, |s| &mut s.service_reporting),
    switch("exceptionReporting", None, |s| &mut s.exception_reporting),
    switch("delaySubscriptionEvaluation", None, |s| &mut s.delay_subscription_evaluation),
    switch("nonRegulatedGrant", Some(Ieee2025), |s| &mut s.non_regulated_grant),
    switch("allowRelaxedDDM", Some(Ieee2025), |s| &mut s.allow_relaxed_ddm),
    switch("advisoriesUseKnownClass", Some(Ieee2025), |s| &mut s.advisories_use_known_class),
    switch("sendServiceReportsToFile", Some(Ieee2025), |s| &mut s.send_service_reports_to_file),
];

/// How many of [`SWITCHES`] stand before the automatic resign action.
pub(super) const BEFORE_RESIGN_ACTION: usize = 11;
