//! HLA 1.3's `Manager` classes are the MIM's `HLAmanager` classes under other names, so that a federation has one
//! management object model whatever its federates' editions.

use super::names::{INTERACTION_ROOT, OBJECT_ROOT, Root};
use super::{AttributeHandle, Fdd, InteractionClassHandle, ObjectClassHandle, ParameterHandle};

pub(super) const MANAGER: &str = "HLAmanager";

/// The MIM's names, without their prefix, that differ by more than that in HLA 1.3.
const RENAMED: &[(&str, &str)] = &[
    ("FDDID", "FEDid"),
    ("GALT", "LBTS"),
    ("LITS", "MinNextEventTime"),
    ("exception", "ExceptionDescription"),
    ("logicalTime", "FederateTime"),
    ("nextMessageRequest", "NextEventRequest"),
    ("nextMessageRequestAvailable", "NextEventRequestAvailable"),
    ("objectInstanceCounts", "ObjectCounts"),
    ("objectInstancesReflected", "ObjectsReflected"),
    ("objectInstancesThatCanBeDeleted", "ObjectsOwned"),
    ("objectInstancesUpdated", "ObjectsUpdated"),
    ("ownedInstanceAttributeList", "OwnedAttributeList"),
    ("publishObjectClassAttributes", "PublishObjectClass"),
    ("reportObjectClassPublication", "ReportObjectPublication"),
    ("reportObjectClassSubscription", "ReportObjectSubscription"),
    ("reportObjectInstanceInformation", "ReportObjectInformation"),
    ("reportObjectInstancesReflected", "ReportObjectsReflected"),
    ("reportObjectInstancesThatCanBeDeleted", "ReportObjectsOwned"),
    ("reportObjectInstancesUpdated", "ReportObjectsUpdated"),
    ("requestObjectInstanceInformation", "RequestObjectInformation"),
    ("requestObjectInstancesReflected", "RequestObjectsReflected"),
    ("requestObjectInstancesThatCanBeDeleted", "RequestObjectsOwned"),
    ("requestObjectInstancesUpdated", "RequestObjectsUpdated"),
    ("sendOrder", "OrderingType"),
    ("setExceptionReporting", "SetExceptionLogging"),
    ("timeStamp", "FederationTime"),
    ("transportation", "TransportationType"),
    ("unpublishObjectClassAttributes", "UnpublishObjectClass"),
    ("unsubscribeObjectClassAttributes", "UnsubscribeObjectClass"),
];

/// Whether a qualified name is that of `HLAmanager`, or of a class below it.
pub(super) fn is_managed(class: &str) -> bool {
    class.split('.').nth(1) == Some(MANAGER)
}

/// Whether a FED file's class below the root, with these subclasses, is `HLAmanager` and no class of the user's.
pub(super) fn is_manager<'a>(name: &str, mut subclasses: impl Iterator<Item = &'a str>) -> bool {
    name.eq_ignore_ascii_case("Manager")
        && subclasses.any(|name| ["Federate", "Federation"].iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// HLA 1.3's name for a subclass or a member of `class`, which is qualified. A user's own names stay.
pub(super) fn in_hla13(class: &str, name: &str) -> String {
    let is_in_mim = is_managed(class) || (name == MANAGER && !class.contains('.'));
    match name.strip_prefix("HLA").filter(|_| is_in_mim) {
        None => name.to_owned(),
        Some("reportingState") if class.ends_with(".HLAsetExceptionReporting") => "LoggingState".to_owned(),
        Some(stem) => match RENAMED.iter().find(|(other, _)| *other == stem) {
            Some((_, renamed)) => (*renamed).to_owned(),
            None => {
                let mut name = stem.to_owned();
                name.get_mut(..1).map(str::make_ascii_uppercase);
                name
            }
        },
    }
}

/// Whether HLA 1.3 writes `written` for the MIM's subclass or member `name` of `class`.
pub(super) fn is_written(class: &str, name: &str, written: &str) -> bool {
    name.starts_with("HLA") && in_hla13(class, name).eq_ignore_ascii_case(written)
}

fn class_in_hla13(root: &Root, qualified: &str) -> String {
    let below_root = qualified.match_indices('.').map(|(dot, _)| {
        in_hla13(&qualified[..dot], qualified[dot + 1..].split('.').next().unwrap_or_default())
    });
    std::iter::once(root.hla13.to_owned()).chain(below_root).collect::<Vec<_>>().join(".")
}

/// Follows HLA 1.3's name for a class at or below `Manager`, from the root.
fn find_class<'a, H: Copy + From<u32> + 'a>(
    root: &Root,
    written: &str,
    class: impl Fn(H) -> Option<(&'a str, &'a [H])>,
) -> Option<H> {
    let mut path = written.split('.').peekable();
    path.next_if(|first| root.is(first));
    path.peek().filter(|first| first.eq_ignore_ascii_case("Manager"))?;
    path.try_fold(H::from(1), |parent, written| {
        let (parent_name, children) = class(parent)?;
        let named = |is: &dyn Fn(&str) -> bool| {
            let leaf = |child| class(child).and_then(|(name, _)| name.rsplit('.').next());
            children.iter().copied().find(|&child| leaf(child).is_some_and(is))
        };
        named(&|name| is_written(parent_name, name, written))
            .or_else(|| named(&|name| name.eq_ignore_ascii_case(written)))
    })
}

/// Look-ups by HLA 1.3's names for the management object model, and of its names for anything.
impl Fdd {
    pub(crate) fn manager_object_class(&self, written: &str) -> Option<ObjectClassHandle> {
        find_class(&OBJECT_ROOT, written, |class| {
            self.object_class(class).map(|it| (&*it.name, &*it.children))
        })
    }

    pub(crate) fn manager_interaction_class(&self, written: &str) -> Option<InteractionClassHandle> {
        let class = |class| self.interaction_class(class).map(|it| (&*it.name, &*it.children));
        find_class(&INTERACTION_ROOT, written, class)
    }

    pub(crate) fn manager_attribute(
        &self,
        class: ObjectClassHandle,
        written: &str,
    ) -> Option<AttributeHandle> {
        let class = self.object_class(class).filter(|class| is_managed(&class.name))?;
        class.attributes.iter().copied().find(|&handle| {
            self.attribute(handle).is_some_and(|attribute| is_written(&class.name, &attribute.name, written))
        })
    }

    pub(crate) fn manager_parameter(
        &self,
        class: InteractionClassHandle,
        written: &str,
    ) -> Option<ParameterHandle> {
        let lineage = self.interaction_lineage(class).filter_map(|class| self.interaction_class(class));
        lineage.filter(|class| is_managed(&class.name)).find_map(|class| {
            class.declared_parameters.iter().copied().find(|&handle| {
                self.parameter(handle)
                    .is_some_and(|parameter| is_written(&class.name, &parameter.name, written))
            })
        })
    }

    pub(crate) fn object_class_in_hla13(&self, class: ObjectClassHandle) -> Option<String> {
        Some(class_in_hla13(&OBJECT_ROOT, &self.object_class(class)?.name))
    }

    pub(crate) fn interaction_class_in_hla13(&self, class: InteractionClassHandle) -> Option<String> {
        Some(class_in_hla13(&INTERACTION_ROOT, &self.interaction_class(class)?.name))
    }

    pub(crate) fn attribute_in_hla13(&self, attribute: AttributeHandle) -> Option<String> {
        if attribute == AttributeHandle::PRIVILEGE_TO_DELETE {
            return Some(super::names::HLA13_PRIVILEGE.to_owned());
        }
        let attribute = self.attribute(attribute)?;
        Some(in_hla13(&self.object_class(attribute.class)?.name, &attribute.name))
    }

    pub(crate) fn parameter_in_hla13(&self, parameter: ParameterHandle) -> Option<String> {
        let parameter = self.parameter(parameter)?;
        Some(in_hla13(&self.interaction_class(parameter.class)?.name, &parameter.name))
    }
}
