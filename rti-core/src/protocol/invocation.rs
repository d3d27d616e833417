//! A service or a callback as the management object model reports it (11.5). Names and arguments
//! come from the tables; only where the standard's differ from those is a service named here.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantNames;

use super::depiction::{self, Depict, NULL, RETRACTION_RETURN, TIME_QUERY_RETURN};
use super::*;

/// A longer argument is shown as null, so that a report always fits a frame.
const ARGUMENT_BYTES: usize = 16 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// The API's method, by which the older editions report it.
    pub method: String,
    /// The service's title in upper camel case, by which HLA 4 does.
    pub title: String,
    pub group: ServiceGroup,
    pub is_callback: bool,
    pub supplied: Vec<Argument>,
    /// All that was returned, as HLA 4 has it.
    pub returned: Argument,
    /// The same one by one, in the plain form.
    pub returned_parts: Vec<String>,
    pub error: Option<Error>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Argument {
    /// Its `HLAargumentType`.
    pub kind: u32,
    pub name: String,
    pub json: String,
    /// Absent if only HLA 4 has the argument.
    pub plain: Option<String>,
}

impl Argument {
    fn new(name: &str, kind: u32, value: &Value) -> Self {
        let json = value.to_string();
        if json.len() > ARGUMENT_BYTES {
            return Self::null(name);
        }
        let kind = if value.is_null() { NULL } else { kind };
        Self { kind, name: name.to_owned(), json, plain: Some(depiction::plain(value)) }
    }

    fn of<T: Depict + ?Sized>(name: &str, value: &T) -> Self {
        Self::new(name, T::KIND, &value.depict())
    }

    fn null(name: &str) -> Self {
        Self::new(name, NULL, &Value::Null)
    }
}

/// A field of a call or a callback.
trait Field {
    fn supply(&self, name: &str, arguments: &mut Vec<Argument>);
}

impl<T: Depict> Field for T {
    fn supply(&self, name: &str, arguments: &mut Vec<Argument>) {
        arguments.push(Argument::of(name, self));
    }
}

impl Field for Receipt<'_> {
    fn supply(&self, _: &str, arguments: &mut Vec<Argument>) {
        arguments.extend([
            Argument::of("sent_order", &self.sent_order),
            Argument::of("transportation", &self.transportation),
            Argument::of("producer", &self.producer),
            Argument::of("time", &self.time),
            Argument::of("received_order", &self.received_order),
            Argument::of("retraction", &self.retraction),
            Argument::of("regions", &self.regions),
        ]);
    }
}

macro_rules! define_arguments {
    ($type:ident, $($variant:ident { $($field:ident),* })*) => {
        impl $type<'_> {
            fn arguments(&self) -> Vec<Argument> {
                let mut arguments = Vec::new();
                match self {
                    $(Self::$variant { $($field),* } => { $($field.supply(stringify!($field), &mut arguments);)* })*
                }
                arguments
            }
        }
    };
}

macro_rules! define_call_arguments {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        define_arguments!(Call, $($variant { $($field),* })*);
    };
}
crate::for_each_call!(define_call_arguments);

macro_rules! define_callback_arguments {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        define_arguments!(Callback, $($variant { $($field),* })*);
    };
}
crate::for_each_callback!(define_callback_arguments);

impl Invocation {
    /// `None` for a call that is no service of the standard's.
    pub fn of_call(call: &Call, result: Result<&Reply, &Error>) -> Option<Self> {
        let mut it = Self::new(call.name(), call.group(), call.arguments(), result);
        match *call {
            Call::GetTimeImplementationName {} => return None,
            Call::FederateSaveComplete { successfully: false } => {
                it.method = method("FederateSaveNotComplete")
            }
            Call::FederateRestoreComplete { successfully: false } => {
                it.method = method("FederateRestoreNotComplete");
            }
            Call::UnpublishObjectClass { .. } | Call::UnsubscribeObjectClass { .. } => {
                it.title += "Attributes";
                it.supplied.push(Argument::null("attributes"));
            }
            Call::RequestInstanceAttributeValueUpdate { .. }
            | Call::RequestClassAttributeValueUpdate { .. } => {
                it.rename("RequestAttributeValueUpdate");
            }
            Call::UnconditionalAttributeOwnershipDivestiture { .. }
            | Call::AttributeOwnershipAcquisitionIfAvailable { .. }
            | Call::AttributeOwnershipReleaseDenied { .. }
            | Call::AttributeOwnershipDivestitureIfWanted { .. } => it.keep_for_hla4("tag"),
            Call::GetSwitch { switch } => it.name_after("Get", switch),
            Call::SetSwitch { switch, enabled } => {
                it.name_after(if enabled { "Enable" } else { "Disable" }, switch);
                let method = std::mem::take(&mut it.method);
                it.rename(&format!("Set{switch:?}Switch"));
                if switch <= Switch::InteractionRelevanceAdvisory {
                    it.method = method;
                    it.keep_for_hla4("enabled");
                }
            }
            _ => {}
        }
        for argument in &mut it.supplied {
            match &*argument.name {
                "active" => *argument = Argument::of("passive", &(argument.json == "false")),
                "update_rate" | "time_implementation" | "federates"
                    if ["\"\"", "[]"].contains(&&*argument.json) =>
                {
                    *argument = Argument::null(&argument.name);
                }
                _ => {}
            }
        }
        Some(it)
    }

    pub fn of_callback(callback: &Callback) -> Self {
        use Callback::*;
        let mut it = Self::new(callback.name(), group(callback), callback.arguments(), Ok(&Reply::None));
        it.is_callback = true;
        // A service that the APIs split by its success indicator, and whether it has a reason too.
        let split = match callback {
            SynchronizationPointRegistrationSucceeded { .. }
            | SynchronizationPointRegistrationFailed { .. } => {
                Some(("ConfirmSynchronizationPointRegistration", true))
            }
            FederationSaved {} | FederationNotSaved { .. } => Some(("FederationSaved", true)),
            FederationRestored {} | FederationNotRestored { .. } => Some(("FederationRestored", true)),
            RequestFederationRestoreSucceeded { .. } | RequestFederationRestoreFailed { .. } => {
                Some(("ConfirmFederationRestorationRequest", false))
            }
            ObjectInstanceNameReservationSucceeded { .. } | ObjectInstanceNameReservationFailed { .. } => {
                Some(("ObjectInstanceNameReserved", false))
            }
            MultipleObjectInstanceNameReservationSucceeded { .. }
            | MultipleObjectInstanceNameReservationFailed { .. } => {
                Some(("MultipleObjectInstanceNamesReserved", false))
            }
            AttributeIsNotOwned { .. } | AttributeIsOwnedByRti { .. } => {
                it.title = "InformAttributeOwnership".into();
                let owner = matches!(callback, AttributeIsOwnedByRti { .. }).then_some(FederateHandle::RTI);
                it.supplied.push(Argument::of("owner", &owner));
                None
            }
            RequestDivestitureConfirmation { .. } | AttributeOwnershipUnavailable { .. } => {
                it.keep_for_hla4("tag");
                None
            }
            RemoveObjectInstance { .. } => {
                it.supplied.retain(|argument| !["transportation", "regions"].contains(&&*argument.name));
                None
            }
            ReceiveDirectedInteraction { .. } => {
                it.supplied.retain(|argument| argument.name != "regions");
                None
            }
            _ => None,
        };
        if let Some((title, has_reason)) = split {
            let succeeded = !it.title.ends_with("Failed") && !it.title.starts_with("FederationNot");
            let reason = it.supplied.pop_if(|argument| argument.name == "reason");
            it.title = title.into();
            it.supplied.push(Argument::of("successfully", &succeeded));
            it.supplied.extend(has_reason.then(|| reason.unwrap_or_else(|| Argument::null("reason"))));
        }
        it
    }

    /// One of the support services that an ambassador serves by itself, with its times in seconds.
    pub fn of_ambassador(title: &str, seconds: &[f64], result: Result<&Reply, &Error>) -> Self {
        let supplied = ["minimum", "maximum"].iter().zip(seconds).map(|(name, it)| Argument::of(name, it));
        Self::new(title, ServiceGroup::Support, supplied.collect(), result)
    }

    fn new(name: &str, group: ServiceGroup, supplied: Vec<Argument>, result: Result<&Reply, &Error>) -> Self {
        let (returned, returned_parts) = returned(result.unwrap_or(&Reply::None));
        let (title, error) = (title(name), result.err().cloned());
        Self {
            method: method(&title),
            title,
            group,
            is_callback: false,
            supplied,
            returned,
            returned_parts,
            error,
        }
    }

    fn keep_for_hla4(&mut self, name: &str) {
        self.supplied.iter_mut().filter(|argument| argument.name == name).for_each(|it| it.plain = None);
    }

    fn rename(&mut self, name: &str) {
        self.title = title(name);
        self.method = method(&self.title);
    }

    /// Each switch has services of its own.
    fn name_after(&mut self, verb: &str, switch: Switch) {
        self.rename(&format!("{verb}{switch:?}Switch"));
        self.supplied.remove(0);
    }
}

/// The standard writes abbreviations in capitals.
fn title(variant: &str) -> String {
    let abbreviations = ["Galt", "Lits", "Rti", "Ddm"];
    abbreviations.iter().fold(variant.to_owned(), |title, short| title.replace(short, &short.to_uppercase()))
}

fn method(title: &str) -> String {
    let mut method = title.to_owned();
    method.get_mut(..1).map(str::make_ascii_lowercase);
    method
}

/// The table of callbacks is in the order of the groups.
fn group(callback: &Callback) -> ServiceGroup {
    let begun_by = |name: &&str| match *name {
        "StartRegistrationForObjectClass" => Some(ServiceGroup::Declaration),
        "ObjectInstanceNameReservationSucceeded" => Some(ServiceGroup::Object),
        "RequestAttributeOwnershipAssumption" => Some(ServiceGroup::Ownership),
        "TimeRegulationEnabled" => Some(ServiceGroup::Time),
        _ => None,
    };
    let mut earlier = Callback::VARIANTS.iter().rev().skip_while(|&&name| name != callback.name());
    earlier.find_map(begun_by).unwrap_or(ServiceGroup::Federation)
}

fn returned(reply: &Reply) -> (Argument, Vec<String>) {
    const NAME: &str = "returned";
    macro_rules! simple {
        ($($variant:ident)*) => {
            match reply {
                $(Reply::$variant(value) => Argument::of(NAME, value),)*
                Reply::None | Reply::Retraction(None) => return (Argument::null(NAME), Vec::new()),
                Reply::Retraction(Some(handle)) => {
                    let record = json!({ "retractionHandleIsValid": true, "handle": handle.depict() });
                    return (Argument::new(NAME, RETRACTION_RETURN, &record), vec![handle.to_string()]);
                }
                Reply::TimeQuery(time) => {
                    let record = json!({ "timeIsValid": time.is_some(), "time": time.depict() });
                    let parts = vec![time.is_some().to_string(), depiction::plain(&time.depict())];
                    return (Argument::new(NAME, TIME_QUERY_RETURN, &record), parts);
                }
            }
        };
    }
    let argument = simple!(
        Bool Number Rate Text Federate ObjectClass Attribute Attributes InteractionClass Parameter Dimension
        Dimensions Transportation Object Region Bounds Order ResignAction Time Interval Ranges
    );
    let parts = Vec::from_iter(argument.plain.clone());
    (argument, parts)
}
