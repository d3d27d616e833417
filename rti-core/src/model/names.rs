//! Names that the editions spell differently.

use super::OrderType;

pub(super) struct Root {
    pub name: &'static str,
    /// HLA 1.3 ignores case.
    pub hla13: &'static str,
}

impl Root {
    pub fn is(&self, name: &str) -> bool {
        name == self.name || name.eq_ignore_ascii_case(self.hla13)
    }
}

pub(super) const OBJECT_ROOT: Root = Root { name: "HLAobjectRoot", hla13: "ObjectRoot" };
pub(super) const INTERACTION_ROOT: Root = Root { name: "HLAinteractionRoot", hla13: "InteractionRoot" };

pub(super) const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";
pub(super) const HLA13_PRIVILEGE: &str = "privilegeToDelete";

/// Whether `name` is one of the spellings of the privilege to delete that are in use.
pub(super) fn is_privilege(name: &str) -> bool {
    [PRIVILEGE, "HLAprivilegeToDelete"].contains(&name) || name.eq_ignore_ascii_case(HLA13_PRIVILEGE)
}

pub(super) const RELIABLE: &str = "HLAreliable";
pub(super) const BEST_EFFORT: &str = "HLAbestEffort";
const HLA13_TRANSPORTATIONS: [(&str, &str); 2] = [(RELIABLE, "reliable"), (BEST_EFFORT, "best_effort")];

/// The standard transportation that `name` means in any edition.
pub(crate) fn standard_transportation(name: &str) -> Option<&'static str> {
    HLA13_TRANSPORTATIONS
        .into_iter()
        .find(|(standard, hla13)| name.eq_ignore_ascii_case(standard) || name.eq_ignore_ascii_case(hla13))
        .map(|(standard, _)| standard)
}

pub(crate) fn transportation_in_hla13(name: &str) -> Option<&'static str> {
    HLA13_TRANSPORTATIONS.into_iter().find(|(standard, _)| name == *standard).map(|(_, hla13)| hla13)
}

impl OrderType {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Receive => "Receive",
            Self::TimeStamp => "TimeStamp",
        }
    }

    pub(crate) fn in_any_case(name: &str) -> Option<Self> {
        [Self::Receive, Self::TimeStamp].into_iter().find(|order| order.name().eq_ignore_ascii_case(name))
    }
}

/// The MIM's name for a dimension of the 1516-2000 MOM.
pub(super) fn mom_dimension(name: &str) -> Option<&'static str> {
    match name {
        "Federate" => Some("HLAfederate"),
        "ServiceGroup" => Some("HLAserviceGroup"),
        _ => None,
    }
}
