//! A server as a process, and federates of this process that are put into a chosen state.

use std::ops::{Deref, Range};
use std::process::Output;
use std::sync::mpsc;
use std::time::Duration;

use partita::inspection::Inspector;
use partita::*;
use serde_json::Value;

use crate::support::*;

pub const FEDERATION: &str = "Airspace";

pub struct Stage {
    _server: Process,
    pub place: Place,
    pub address: String,
    pub banner: String,
}

impl Stage {
    pub fn new() -> Stage {
        Stage::with(&[])
    }

    pub fn with(arguments: &[&str]) -> Stage {
        Stage::at(Place::new(), arguments)
    }

    pub fn at(place: Place, arguments: &[&str]) -> Stage {
        let mut command =
            place.partita(&["serve", "--listen", "127.0.0.1:0", "--log", "error", "--save-dir", "saves"]);
        let (server, banner) = start(command.args(arguments).current_dir(place.path()));
        let address =
            banner.split_whitespace().find_map(|word| word.strip_prefix("tcp://")).unwrap().to_owned();
        Stage { _server: server, place, address, banner }
    }

    pub fn join(&self, name: &str) -> Actor {
        Actor::join(&self.address, FEDERATION, name)
    }

    pub fn inspector(&self) -> Inspector {
        Inspector::connect(&self.address).unwrap()
    }

    /// What a tool that succeeds prints.
    pub fn tool(&self, arguments: &[&str]) -> String {
        let output = self.place.partita(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.tool(&[arguments, &["--json"]].concat())).unwrap()
    }
}

/// The one line that a tool prints as it fails.
pub fn complaint(output: Output) -> String {
    let text = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), text.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{text}");
    text
}

/// A federate that evokes only when it is told to.
pub struct Actor {
    rti: Ambassador,
    callbacks: mpsc::Receiver<Callback<'static>>,
}

impl Deref for Actor {
    type Target = Ambassador;

    fn deref(&self) -> &Ambassador {
        &self.rti
    }
}

impl Actor {
    pub fn join(configuration: impl Into<Configuration>, federation: &str, name: &str) -> Actor {
        let (rti, (sender, callbacks)) = (Ambassador::new(Edition::Ieee2025), mpsc::channel());
        let keep = move |_: &Ambassador, callback: &Callback| {
            sender.send(callback.clone().into_owned()).unwrap();
            Ok(())
        };
        rti.connect(keep, CallbackModel::Evoked, configuration).unwrap();
        let model =
            Module { designator: "Airspace.xml".into(), content: include_bytes!("Airspace.xml").into() };
        _ = rti.create_federation_execution(federation, &[model], None, "");
        rti.join_federation_execution(name.to_owned(), "test", federation, &[]).unwrap();
        Actor { rti, callbacks }
    }

    /// Evokes up to a callback of this name.
    pub fn expect(&self, name: &str) -> Callback<'static> {
        let mut found = None;
        await_condition(|| {
            loop {
                let has_more = self.evoke_callback(Duration::from_millis(20)).unwrap();
                found = self.callbacks.try_iter().find(|callback| callback.name() == name);
                if found.is_some() || !has_more {
                    return found.is_some();
                }
            }
        });
        found.unwrap()
    }

    /// Evokes all that the executive has sent so far.
    pub fn drain(&self) -> Vec<Callback<'static>> {
        self.list_federation_executions().unwrap();
        let mut callbacks = Vec::new();
        await_condition(|| {
            self.evoke_multiple_callbacks(Duration::ZERO, Duration::MAX).unwrap();
            callbacks.extend(self.callbacks.try_iter());
            callbacks.extract_if(.., |it| it.name() == "ReportFederationExecutions").count() > 0
        });
        callbacks
    }

    pub fn regulating(self, lookahead: f64) -> Actor {
        self.enable_time_regulation(lookahead).unwrap();
        self.expect("TimeRegulationEnabled");
        self
    }

    pub fn constrained(self) -> Actor {
        self.enable_time_constrained().unwrap();
        self.expect("TimeConstrainedEnabled");
        self
    }

    pub fn advance(&self, time: f64) {
        self.time_advance_request(time).unwrap();
        self.expect("TimeAdvanceGrant");
    }

    pub fn class(&self, name: &str) -> ObjectClassHandle {
        self.get_object_class_handle(name).unwrap()
    }

    pub fn attributes(&self, names: &[&str]) -> Vec<AttributeHandle> {
        let aircraft = self.class("Vehicle.Aircraft");
        names.iter().map(|name| self.get_attribute_handle(aircraft, *name).unwrap()).collect()
    }

    pub fn publish(&self, class: &str, attributes: &[&str]) {
        self.publish_object_class_attributes(self.class(class), self.attributes(attributes)).unwrap();
    }

    pub fn subscribe(&self, class: &str, attributes: &[&str]) {
        self.subscribe_object_class_attributes(self.class(class), self.attributes(attributes), true, "")
            .unwrap();
    }

    pub fn aircraft(&self, name: &str) -> ObjectInstanceHandle {
        self.publish("Vehicle.Aircraft", &["Position", "Callsign"]);
        self.reserve_object_instance_name(name).unwrap();
        self.expect("ObjectInstanceNameReservationSucceeded");
        self.register_object_instance(self.class("Vehicle.Aircraft"), name.to_owned()).unwrap()
    }

    pub fn update(&self, object: ObjectInstanceHandle, attribute: &str, value: &[u8]) {
        self.update_attribute_values(object, &[(self.attributes(&[attribute])[0], value)], b"", None)
            .unwrap();
    }

    pub fn alert(&self) -> InteractionClassHandle {
        self.get_interaction_class_handle("Alert").unwrap()
    }

    pub fn send_alert(&self, text: &str, time: Option<f64>) -> Option<MessageRetractionHandle> {
        let parameter = self.get_parameter_handle(self.alert(), "Text").unwrap();
        self.send_interaction(self.alert(), &[(parameter, &ascii(text)[..])], b"", time.map(Time::from))
            .unwrap()
    }

    pub fn sector(&self, range: Range<u64>) -> RegionHandle {
        let sector = self.get_dimension_handle("Sector").unwrap();
        let region = self.create_region(&[sector]).unwrap();
        self.set_range_bounds(region, sector, range).unwrap();
        self.commit_region_modifications(&[region]).unwrap();
        region
    }

    pub fn position_in(&self, range: Range<u64>) -> [AttributeRegions; 1] {
        [AttributeRegions { attributes: self.attributes(&["Position"]), regions: vec![self.sector(range)] }]
    }
}

pub fn ascii(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()
}
