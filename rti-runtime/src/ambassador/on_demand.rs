//! The editions before 2010 have no Connect service and no standard time type. Their ambassador keeps what
//! `connect` was given, and opens its link when a service names a federation execution.

use std::env;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Ambassador, CallbackModel, Courier, FederateAmbassador, State};
use crate::{
    AdditionalSettingsResult, Call, Callback, Configuration, ConfigurationResult, Edition, Error, ErrorKind,
    Result, Time, TimeClass,
};

/// What outlasts a link.
#[derive(Default)]
pub(super) struct OnDemand {
    orders: Option<Orders>,
    time_class: Option<TimeClass>,
    /// The server that a federation's name gave for the link.
    url: Option<String>,
}

#[derive(Clone)]
struct Orders {
    handler: SharedHandler,
    model: CallbackModel,
    configuration: Configuration,
}

#[derive(Clone)]
struct SharedHandler(Arc<Mutex<dyn FederateAmbassador>>);

impl FederateAmbassador for SharedHandler {
    #[inline]
    fn callback(&mut self, rti: &Ambassador, callback: &Callback<'_>) -> Result<()> {
        // These editions have no such callbacks, and a federate that waits for another must not wait for ever.
        match callback {
            Callback::ConnectionLost { description } => {
                Err(error!(NotConnected, "the connection was lost: {description}"))
            }
            // It has joined again since.
            Callback::FederateResigned { .. } if rti.get_time_implementation_name().is_ok() => Ok(()),
            Callback::FederateResigned { reason } => {
                Err(error!(FederateNotExecutionMember, "the federate was resigned: {reason}"))
            }
            _ => self.0.lock().callback(rti, callback),
        }
    }
}

impl Ambassador {
    /// Before 2010: says in which class the federate passes and gets times and intervals, by that class's final
    /// time. That is a number, or the class's encoding, or no bytes if the class is unknown. The encodings in
    /// common use, or the one that `PARTITA_TIME` names, are converted to and from the federation's type.
    ///
    /// False for any other class, whose encodings then pass as they are.
    pub fn use_time_class(&self, final_time: &Time) -> Result<bool> {
        let class = match variable("PARTITA_TIME").as_deref() {
            Some("custom") if matches!(final_time, Time::Custom(_)) => None,
            None | Some("custom") => TimeClass::of(final_time, None),
            Some(name) => {
                let unknown = |_| {
                    let choices = "HLAfloat64BE, HLAfloat64LE, HLAinteger64BE, HLAinteger64LE or custom";
                    error!(RtiInternalError, "PARTITA_TIME is {name:?}, but must be {choices}")
                };
                TimeClass::of(final_time, Some(name.parse().map_err(unknown)?))
            }
        };
        let is_mapped = class.is_some();
        self.set_time_class(class);
        Ok(is_mapped)
    }

    /// Before 2010: says that the federate's time class is the [custom type](crate::add_time_library) of this
    /// name. A federation that it is the first to join gets that type, if its creator named none.
    pub fn use_custom_time(&self, name: &str) {
        self.set_time_class(Some(TimeClass::custom(name)));
    }

    fn set_time_class(&self, class: Option<TimeClass>) {
        let mut state = self.shared.state.lock();
        if let Some(connection) = &mut state.connection {
            connection.federate.set_time_class(class.clone());
        }
        state.on_demand.time_class = class;
    }

    pub(super) fn connect_later(
        &self,
        handler: impl FederateAmbassador,
        model: CallbackModel,
        mut configuration: Configuration,
    ) -> Result<ConfigurationResult> {
        let model = match variable("PARTITA_CALLBACKS").as_deref() {
            None => model,
            Some("evoked") => CallbackModel::Evoked,
            Some("immediate") => CallbackModel::Immediate,
            Some(other) => {
                let choices = "evoked or immediate";
                return Err(error!(
                    RtiInternalError,
                    "PARTITA_CALLBACKS is {other:?}, but must be {choices}"
                ));
            }
        };
        configuration.address = with_openrti_arguments(&configuration.address);
        let orders = Orders { handler: SharedHandler(Arc::new(Mutex::new(handler))), model, configuration };
        let mut state = self.shared.state.lock();
        if state.on_demand.is_ordered() {
            return Err(error!(AlreadyConnected, "the federate is already connected"));
        }
        state.on_demand.orders = Some(orders);
        Ok(ConfigurationResult {
            configuration_used: false,
            address_used: false,
            additional_settings: AdditionalSettingsResult::Ignored,
            message: "the link opens when a service names a federation execution".to_owned(),
        })
    }

    /// In 2000 alone, only a joined federate may evoke, enable or disable callbacks.
    #[inline]
    pub(super) fn require_membership(&self, state: &State) -> Result<()> {
        let is_joined =
            || state.connection.as_ref().is_some_and(|connection| connection.federate.is_joined());
        if self.edition() == Edition::Ieee2000 && !is_joined() {
            return Err(error!(
                FederateNotExecutionMember,
                "the federate has not joined a federation execution"
            ));
        }
        Ok(())
    }

    /// What an evoke gives for a callback that failed.
    #[cold]
    pub(super) fn failure_of(&self, callback: &Callback, failure: &Error) -> Error {
        match callback {
            Callback::ConnectionLost { .. } | Callback::FederateResigned { .. }
                if self.edition() < Edition::Ieee2010 =>
            {
                error!(RtiInternalError, "{}", failure.message())
            }
            _ => error!(RtiInternalError, "the federate's callback failed: {failure}"),
        }
    }

    /// Drops the handler, with no lock held, once no link has it.
    pub(super) fn forget_orders(&self) {
        let orders = self.shared.state.lock().on_demand.orders.take();
        drop(orders);
    }

    /// Opens the link if a call needs it. OpenRTI's federates name a federation by a URL that also names its
    /// server: for those, returns the call with the bare name.
    pub(super) fn link_for<'a>(&self, call: &Call<'a>) -> Result<Option<Call<'a>>> {
        let mut call = call.clone();
        let (Call::CreateFederationExecution { federation, .. }
        | Call::DestroyFederationExecution { federation }
        | Call::JoinFederationExecution { federation, .. }) = &mut call
        else {
            return Ok(None);
        };
        let Some((url, name)) = split_url(federation) else { return self.link_to(None).map(|()| None) };
        self.link_to(Some(url))?;
        *federation = name.to_owned().into();
        Ok(Some(call))
    }

    fn link_to(&self, url: Option<&str>) -> Result<()> {
        let state = self.shared.state.lock();
        let Some(Orders { handler, model, mut configuration }) = state.on_demand.orders.clone() else {
            return Ok(());
        };
        let live = state.connection.as_ref().filter(|connection| !connection.is_lost());
        let elsewhere =
            url.filter(|_| url != state.on_demand.url.as_deref() && variable("PARTITA_ADDRESS").is_none());
        match (live, elsewhere) {
            (Some(_), None) => return Ok(()),
            (Some(connection), Some(url)) if connection.federate.is_joined() => {
                return Err(error!(
                    RtiInternalError,
                    "the federate has joined by another address than {url}"
                ));
            }
            _ => {}
        }
        let is_moving = live.is_some();
        drop(state);
        if is_moving {
            self.close_link()?;
        }
        if let Some(url) = url {
            configuration.address = url.to_owned();
        }
        match self.connect_courier(Courier::new(Box::new(handler)), model, &configuration) {
            // Another thread's call was first.
            Err(error) if error.kind() == ErrorKind::AlreadyConnected => {}
            result => drop(result?),
        }
        let mut state = self.shared.state.lock();
        state.on_demand.url = url.map(str::to_owned);
        let class = state.on_demand.time_class.clone();
        state.connection.iter_mut().for_each(|connection| connection.federate.set_time_class(class.clone()));
        Ok(())
    }
}

impl OnDemand {
    pub fn is_ordered(&self) -> bool {
        self.orders.is_some()
    }
}

pub(super) fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

fn split_url(federation: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = federation.split_once("://")?;
    let name = rest.rsplit_once('/').map(|(_, name)| name).or((scheme == "thread").then_some(rest))?;
    ["rti", "thread", "tcp", "tls"]
        .contains(&scheme)
        .then(|| (&federation[..federation.len() - name.len()], name))
}

/// Rewrites the lines that are OpenRTI's arguments to `createRTIambassador` as settings.
fn with_openrti_arguments(settings: &str) -> String {
    let lines = settings.lines().map(|line| match line.split_once('=') {
        Some(("protocol", "thread")) => "crcHost=inproc".to_owned(),
        Some(("url" | "address" | "host" | "hostname", value)) => format!("crcHost={value}"),
        Some(("port" | "service", value)) => format!("crcPort={value}"),
        _ => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_federations_url_names_its_server() {
        assert_eq!(split_url("rti://sim:14321/Harbour"), Some(("rti://sim:14321/", "Harbour")));
        assert_eq!(split_url("thread:///Harbour"), Some(("thread:///", "Harbour")));
        assert_eq!(split_url("thread://Harbour"), Some(("thread://", "Harbour")));
        assert_eq!(["Harbour", "ports/Harbour", "urn://a/b"].map(split_url), [None; 3]);
    }

    #[test]
    fn openrti_arguments_become_settings() {
        let settings = with_openrti_arguments("protocol=rti\naddress=sim\nport=4000");
        assert_eq!(settings, "protocol=rti\ncrcHost=sim\ncrcPort=4000");
    }
}
