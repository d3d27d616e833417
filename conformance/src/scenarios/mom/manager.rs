//! A federate that manages others. Classes are named from below `HLAmanager`.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;

use super::*;

pub const FEDERATE: &str = "HLAmanager.HLAfederate";
pub const FEDERATION: &str = "HLAmanager.HLAfederation";
const MOM_EXCEPTION: &str = "HLAfederate.HLAreport.HLAreportMOMexception";

/// A report's parameters, by name.
pub type Report = BTreeMap<String, Bytes>;
pub type Parameters<'a> = &'a [(&'a str, Bytes)];

pub struct Manager {
    federate: Federate,
    /// Values that have been reflected, and not looked at yet.
    reflected: RefCell<BTreeMap<(ObjectInstanceHandle, AttributeHandle), VecDeque<Bytes>>>,
}

impl Deref for Manager {
    type Target = Federate;

    fn deref(&self) -> &Federate {
        &self.federate
    }
}

impl Manager {
    #[track_caller]
    pub fn join(stage: &Stage) -> Self {
        Self::of(stage.joined("manager"))
    }

    #[track_caller]
    pub fn of(federate: Federate) -> Self {
        let manager = Self { federate, reflected: RefCell::default() };
        manager.follow(MOM_EXCEPTION);
        manager
    }

    pub fn is_2025(&self) -> bool {
        self.edition() == Edition::Ieee2025
    }

    /// A handle as the MOM carries it.
    pub fn wrap(&self, handle: impl Handle) -> Bytes {
        opaque(&self.encode(handle))
    }

    pub fn wrap_all<H: Handle>(&self, handles: &[H]) -> Bytes {
        handles.iter().fold(number(handles.len() as i32), |mut bytes, &handle| {
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            [bytes, self.wrap(handle)].concat()
        })
    }

    /// A list of handles, sorted.
    #[track_caller]
    pub fn unwrap_all<H: Handle + Ord>(&self, bytes: &[u8]) -> Vec<H> {
        set(read(bytes, |it| it.array(|it| it.handle(self))))
    }

    #[track_caller]
    pub fn mom_class(&self, name: &str) -> InteractionClassHandle {
        self.interaction(&format!("HLAmanager.{name}"))
    }

    #[track_caller]
    pub fn follow(&self, name: &str) {
        self.subscribe_interaction_class(self.mom_class(name), true);
    }

    #[track_caller]
    pub fn send(&self, name: &str, parameters: Parameters) {
        self.publish_interaction_class(self.mom_class(name));
        self.send_published(name, parameters);
    }

    #[track_caller]
    pub fn send_published(&self, name: &str, parameters: Parameters) {
        let class = self.mom_class(name);
        let values = parameters.iter().map(|(name, value)| (self.get_parameter_handle(class, *name), value));
        self.send_interaction(class, Vec::from_iter(values), "", None);
    }

    /// Sends an interaction about a federate, named from below `HLAfederate`.
    #[track_caller]
    pub fn order(&self, target: &Federate, name: &str, parameters: Parameters) {
        let target = [("HLAfederate", self.wrap(target.handle()))];
        self.send(&format!("HLAfederate.{name}"), &[&target, parameters].concat());
    }

    /// The same, which must succeed. Returns once a later request has been answered.
    #[track_caller]
    pub fn effect(&self, target: &Federate, name: &str, parameters: Parameters) {
        self.order(target, name, parameters);
        self.query(target, "ObjectInstancesReflected", &[]);
        self.has_no(MOM_EXCEPTION);
    }

    /// Invokes a service in a federate's name.
    #[track_caller]
    pub fn make(&self, target: &Federate, service: &str, parameters: Parameters) {
        self.effect(target, &format!("HLAservice.HLA{service}"), parameters);
    }

    /// Sends `HLArequestWHAT`, and waits for the first `HLAreportWHAT`.
    #[track_caller]
    pub fn query(&self, target: &Federate, what: &str, parameters: Parameters) -> Report {
        self.follow(&format!("HLAfederate.HLAreport.HLAreport{what}"));
        self.order(target, &format!("HLArequest.HLArequest{what}"), parameters);
        self.report_on(target, what)
    }

    /// The same, about the federation.
    #[track_caller]
    pub fn query_federation(&self, what: &str, parameters: Parameters) -> Report {
        let report = format!("HLAfederation.HLAreport.HLAreport{what}");
        self.follow(&report);
        self.send(&format!("HLAfederation.HLArequest.HLArequest{what}"), parameters);
        self.report(&report)
    }

    /// Waits for the next `HLAreportWHAT`, which must be about this federate.
    #[track_caller]
    pub fn report_on(&self, target: &Federate, what: &str) -> Report {
        let mut report = self.report(&format!("HLAfederate.HLAreport.HLAreport{what}"));
        assert_eq!(report.remove("HLAfederate"), Some(self.wrap(target.handle())), "the subject of {what}");
        report
    }

    #[track_caller]
    pub fn report(&self, name: &str) -> Report {
        let wanted = self.mom_class(name);
        let (values, tag, receipt) = eventually!(
            self,
            ReceiveInteraction { class, values, tag, receipt } if class == wanted => (values, tag, receipt)
        );
        assert!(tag.is_empty() && receipt.time.is_none(), "the RTI gives neither a tag nor a timestamp");
        values.iter().map(|(handle, value)| (self.get_parameter_name(wanted, handle), value.into())).collect()
    }

    /// Takes all callbacks so far. None may be this report.
    #[track_caller]
    pub fn has_no(&self, name: &str) {
        let unwanted = self.mom_class(name);
        for callback in self.drain() {
            if let ReceiveInteraction { class, values, .. } = &callback
                && *class == unwanted
            {
                let readable = |(_, value): (_, &[u8])| String::from_utf8_lossy(value).replace('\0', "");
                panic!("unexpected {name}: {:?}", Vec::from_iter(values.iter().map(readable)));
            }
            self.keep(&callback);
        }
    }

    /// Waits for the complaint about an interaction, and returns its exception.
    #[track_caller]
    pub fn complaint(&self, interaction: &str, is_parameter_error: bool) -> String {
        let report = self.report(MOM_EXCEPTION);
        assert_eq!(report["HLAservice"], text(&format!("HLAinteractionRoot.HLAmanager.{interaction}")));
        assert_eq!(report["HLAparameterError"], boolean(is_parameter_error), "for {interaction}");
        read(&report["HLAexception"], Reader::text)
    }

    /// Turns `HLAserviceReporting` or `HLAexceptionReporting` on or off, as the edition does.
    #[track_caller]
    pub fn order_reporting(&self, target: &Federate, kind: &str, enabled: bool) -> String {
        let (name, parameter) = match self.is_2025() {
            true => ("HLAadjust.HLAsetSwitches".into(), format!("HLA{}Reporting", kind.to_lowercase())),
            false => (format!("HLAadjust.HLAset{kind}Reporting"), "HLAreportingState".into()),
        };
        self.order(target, &name, &[(&parameter, boolean(enabled))]);
        format!("HLAfederate.{name}")
    }

    #[track_caller]
    pub fn set_reporting(&self, target: &Federate, kind: &str, enabled: bool) {
        self.order_reporting(target, kind, enabled);
        self.query(target, "ObjectInstancesReflected", &[]);
    }

    #[track_caller]
    fn subscribe_to(&self, class: &str, names: &[&str]) -> ObjectClassHandle {
        let class = self.class(class);
        let attributes = Vec::from_iter(names.iter().map(|&name| self.get_attribute_handle(class, name)));
        self.subscribe_object_class_attributes(class, attributes, true, "");
        class
    }

    #[track_caller]
    pub fn watch_federation(&self, names: &[&str]) -> ObjectInstanceHandle {
        let wanted = self.subscribe_to(FEDERATION, names);
        eventually!(self, DiscoverObjectInstance { object, class, .. } if class == wanted => object)
    }

    /// Subscribes to attributes of every federate's object, and returns the target's.
    #[track_caller]
    pub fn watch(&self, target: &Federate, names: &[&str]) -> ObjectInstanceHandle {
        let wanted = self.subscribe_to(FEDERATE, &[names, &["HLAfederateName"]].concat());
        loop {
            let object =
                eventually!(self, DiscoverObjectInstance { object, class, .. } if class == wanted => object);
            if self.fetch_value(object, "HLAfederateName") == text(target.name()) {
                return object;
            }
        }
    }

    /// Requests an attribute's present value.
    #[track_caller]
    pub fn fetch_value(&self, object: ObjectInstanceHandle, name: &str) -> Bytes {
        let attribute = self.get_attribute_handle(self.get_known_object_class_handle(object), name);
        self.request_instance_attribute_value_update(object, [attribute], "");
        self.value(object, name)
    }

    /// Waits for an attribute's next value.
    #[track_caller]
    pub fn value(&self, instance: ObjectInstanceHandle, name: &str) -> Bytes {
        let key = (instance, self.get_attribute_handle(self.get_known_object_class_handle(instance), name));
        loop {
            if let Some(value) = self.reflected.borrow_mut().entry(key).or_default().pop_front() {
                return value;
            }
            let is_wanted =
                |it: &Callback| matches!(it, ReflectAttributeValues { object, .. } if *object == instance);
            self.keep(&self.first_matching(name, |callback| Some(callback).filter(is_wanted)));
        }
    }

    /// Nothing has been reflected of an object that has not been looked at.
    #[track_caller]
    pub fn is_up_to_date(&self, instance: ObjectInstanceHandle) {
        self.has_no(MOM_EXCEPTION);
        let reflected = self.reflected.borrow();
        let mut unread =
            reflected.iter().filter(|((object, _), values)| *object == instance && !values.is_empty());
        assert_eq!(unread.next(), None, "an update that nothing called for");
    }

    pub fn forget_values(&self, instance: ObjectInstanceHandle) {
        self.reflected.borrow_mut().retain(|(object, _), _| *object != instance);
    }

    fn keep(&self, callback: &Callback) {
        if let ReflectAttributeValues { object, values, .. } = callback {
            for (attribute, value) in values.iter() {
                self.reflected.borrow_mut().entry((*object, attribute)).or_default().push_back(value.into());
            }
        }
    }
}
