//! Names that the editions spell differently.

pub(super) struct Root {
    pub name: &'static str,
    /// HLA 1.3 ignores case.
    hla13: &'static str,
}

impl Root {
    pub fn is(&self, name: &str) -> bool {
        name == self.name || name.eq_ignore_ascii_case(self.hla13)
    }
}

pub(super) const OBJECT_ROOT: Root = Root { name: "HLAobjectRoot", hla13: "ObjectRoot" };
pub(super) const INTERACTION_ROOT: Root = Root { name: "HLAinteractionRoot", hla13: "InteractionRoot" };

pub(super) const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

/// Whether `name` is one of the spellings of the privilege to delete that are in use.
pub(super) fn is_privilege(name: &str) -> bool {
    [PRIVILEGE, "HLAprivilegeToDelete"].contains(&name) || name.eq_ignore_ascii_case("privilegeToDelete")
}
