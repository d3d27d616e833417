//! The switches table.

use serde::{Deserialize, Serialize};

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
