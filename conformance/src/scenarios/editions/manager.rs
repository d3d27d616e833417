//! The management object models of HLA 1.3 and IEEE 1516-2000, each managing a federate of HLA 4.

use Edition::*;

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(hla13_reads_managed_objects_as_text).since(Ieee2025),
    partita!(hla13_gets_reports_as_text).since(Ieee2025),
    partita!(hla13_invokes_services_by_text).since(Ieee2025),
    partita!(hla13_is_alerted_to_failures).since(Ieee2025),
    partita!(hla13_gets_service_reports).since(Ieee2025),
    partita!(a_fed_files_manager_is_the_rtis).since(Ieee2025),
    partita!(ieee2000_has_its_own_classes_and_attributes).since(Ieee2025),
];

/// A federate of HLA 1.3, and the one that it manages.
struct Manager {
    federate: Federate,
    target: Federate,
}

fn text(value: &[u8]) -> String {
    let text = value.strip_suffix(&[0]).expect("a value ends in a zero byte");
    String::from_utf8(text.into()).expect("a value is text")
}

impl Manager {
    fn new(stage: &Stage) -> Self {
        Self { target: stage.joined("target"), federate: stage.joined_as("manager", Hla13) }
    }

    fn class(&self, name: &str) -> InteractionClassHandle {
        self.federate.get_interaction_class_handle(format!("Manager.Federate.{name}"))
    }

    fn send(&self, name: &str, parameters: &[(&str, &str)]) {
        let (class, target) = (self.class(name), self.target.handle().to_string());
        let parameters = parameters.iter().copied().chain([("Federate", target.as_str())]);
        let values = parameters
            .map(|(name, value)| (self.federate.get_parameter_handle(class, name), format!("{value}\0")));
        self.federate.publish_interaction_class(class);
        self.federate.send_interaction(class, Vec::from_iter(values), "", None);
    }

    fn follow(&self, report: &str) {
        self.federate.listen(self.class(&format!("Report.{report}")));
    }

    /// Those parameters of the next such report.
    fn report<const N: usize>(&self, report: &str, names: [&str; N]) -> [String; N] {
        let wanted = self.class(&format!("Report.{report}"));
        let values =
            eventually!(self.federate, ReceiveInteraction { class, values, .. } if class == wanted => values);
        let value = |name| text(values.get(self.federate.get_parameter_handle(wanted, name)).expect(name));
        assert_eq!(value("Federate"), self.target.handle().to_string());
        names.map(value)
    }
}

/// Asks for attributes of a class, and returns those of the instance whose first one is wanted.
fn attributes<const N: usize>(
    federate: &Federate,
    class: &str,
    names: [&str; N],
    is_wanted: impl Fn(&[u8]) -> bool,
) -> [Vec<u8>; N] {
    let class = federate.get_object_class_handle(class);
    let handles = names.map(|name| federate.get_attribute_handle(class, name));
    federate.subscribe(class, handles);
    federate.request_class_attribute_value_update(class, handles, "");
    let values = eventually!(federate, ReflectAttributeValues { values, .. }
        if values.len() == N && values.get(handles[0]).is_some_and(&is_wanted) => values);
    handles.map(|handle| values.get(handle).expect("each was reflected").to_vec())
}

fn hla13_reads_managed_objects_as_text(stage: &Stage) {
    let Manager { federate, target } = Manager::new(stage);
    target.regulate(2);
    target.advance(7);
    let names = [
        "FederateHandle",
        "FederateType",
        "TimeRegulating",
        "TimeConstrained",
        "FederateState",
        "TimeManagerState",
        "FederateTime",
        "Lookahead",
        "FEDid",
    ];
    let (handle, fom) = (target.handle().to_string(), stage.fom().designator);
    let values = attributes(&federate, "Manager.Federate", names, |value| text(value) == handle);
    assert_eq!(
        values.map(|it| text(&it)),
        [&handle, "tester", "True", "False", "Running", "Idle", "7", "2", &fom]
    );

    let names = ["FederationName", "FederatesInFederation", "LastSaveTime"];
    let values = attributes(&federate, "objectroot.manager.federation", names, |_| true);
    assert_eq!(
        values.map(|it| text(&it)),
        [stage.federation(), &format!("{handle},{}", federate.handle()), ""]
    );

    let class = target.class("HLAmanager.HLAfederate");
    assert_eq!(federate.get_object_class_name(class), "ObjectRoot.Manager.Federate");
    assert_eq!(federate.get_attribute_name(class, target.get_attribute_handle(class, "HLAGALT")), "LBTS");
}

fn hla13_gets_reports_as_text(stage: &Stage) {
    let manager = Manager::new(stage);
    let (target, h, signal) =
        (&manager.target, manager.target.handles(), manager.target.interaction("Signal"));
    let object = target.register(h.unit, [h.name]);
    target.update(object, [h.name]);
    target.subscribe_interaction_class(signal, false);
    let reports = [
        "ReportObjectsOwned",
        "ReportUpdatesSent",
        "ReportInteractionSubscription",
        "ReportObjectInformation",
    ];
    reports.iter().for_each(|report| manager.follow(report));

    manager.send("Request.RequestObjectsOwned", &[]);
    assert_eq!(manager.report("ReportObjectsOwned", ["ObjectCounts"]), [format!("{}/1", h.unit)]);
    manager.send("Request.RequestUpdatesSent", &[]);
    let sent = [(); 2].map(|()| manager.report("ReportUpdatesSent", ["TransportationType", "UpdateCounts"]));
    assert_eq!(sent, [["Reliable", &format!("{}/1", h.unit)], ["Best effort", ""]]);
    manager.send("Request.RequestSubscriptions", &[]);
    assert_eq!(
        manager.report("ReportInteractionSubscription", ["InteractionClassList"]),
        [format!("{signal}/Passive")]
    );
    let name = target.get_object_instance_name(object);
    manager.send("Request.RequestObjectInformation", &[("ObjectInstance", &name)]);
    let information =
        manager.report("ReportObjectInformation", ["ObjectInstance", "OwnedAttributeList", "KnownClass"]);
    assert_eq!(information, [name, format!("{},{}", h.privilege, h.name), h.unit.to_string()]);
}

fn hla13_invokes_services_by_text(stage: &Stage) {
    let manager = Manager::new(stage);
    let (target, h) = (&manager.target, manager.target.handles());
    let (class, list) = (h.unit.to_string(), format!("{}, {}", h.name, h.speed));
    manager.send("Service.PublishObjectClass", &[("ObjectClass", &class), ("AttributeList", &list)]);
    manager.send("Service.EnableTimeRegulation", &[("FederationTime", "0"), ("Lookahead", "2.000000")]);
    next!(target, TimeRegulationEnabled { .. });
    assert_eq!(target.query_lookahead(), 2.into());
    assert!(target.owns(target.register_object_instance(h.unit, None), h.speed));
    manager.send("Service.NextEventRequest", &[("FederationTime", "9")]);
    target.granted(9);
    manager.send(
        "Service.ResignFederationExecution",
        &[("ResignAction", "DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES")],
    );
    next!(target, FederateResigned { .. });
}

fn hla13_is_alerted_to_failures(stage: &Stage) {
    let manager = Manager::new(stage);
    manager.follow("Alert");
    manager.send("Service.DisableTimeRegulation", &[]);
    let [severity, description] = manager.report("Alert", ["AlertSeverity", "AlertDescription"]);
    assert_eq!(severity, "RTI exception");
    assert!(description.contains("DisableTimeRegulation: TimeRegulationWasNotEnabled"), "{description}");

    manager.send("Adjust.SetExceptionLogging", &[("LoggingState", "true")]);
    manager.send("Service.EnableTimeConstrained", &[]);
    next!(manager.target, TimeConstrainedEnabled { .. });
    manager.target.fails(InvalidLogicalTime).next_message_request(-1);
    let [description] = manager.report("Alert", ["AlertDescription"]);
    assert!(description.starts_with("nextEventRequest: InvalidFederationTime"), "{description}");

    // A value that cannot be read is the sender's failure.
    manager.send("Adjust.SetTiming", &[("ReportPeriod", "soon")]);
    let itself = Manager { target: manager.federate.clone(), ..manager };
    let [description] = itself.report("Alert", ["AlertDescription"]);
    assert!(description.ends_with("the parameter ReportPeriod cannot be \"soon\""), "{description}");
}

fn hla13_gets_service_reports(stage: &Stage) {
    let manager = Manager::new(stage);
    manager.follow("ReportServiceInvocation");
    manager.send("Adjust.SetServiceReporting", &[("ReportingState", "True")]);
    manager.send("Service.TimeAdvanceRequest", &[("FederationTime", "4")]);
    next!(manager.target, TimeAdvanceGrant { .. });
    let names = ["Service", "Initiator", "SuccessIndicator", "SuppliedArgument1", "SuppliedArgument2"];
    let reports = std::iter::repeat_with(|| manager.report("ReportServiceInvocation", names));
    let reports = Vec::from_iter(reports.filter(|[service, ..]| service.starts_with("time")).take(2));
    assert_eq!(
        reports,
        [["timeAdvanceRequest", "FED", "True", "4", ""], ["timeAdvanceGrant", "RTI", "True", "4", ""]]
    );
}

fn a_fed_files_manager_is_the_rtis(stage: &Stage) {
    let fed = "(FED (Federation Staff) (FEDversion v1.3) (spaces (space Hyper (dimension x)))
        (objects (class ObjectRoot (attribute privilegeToDelete reliable timestamp)
          (class Manager (class Federate
            (attribute FederateHandle best_effort receive Hyper)
            (attribute FEDid best_effort receive Hyper)
            (attribute Mood reliable receive)))))
        (interactions (class InteractionRoot reliable receive)))";
    stage.create([stage.file("Staff.fed", fed)], "");
    let Manager { federate, target } = Manager::new(stage);
    let class = federate.get_object_class_handle("Manager.Federate");
    assert_eq!(class, target.class("HLAmanager.HLAfederate"));
    assert_eq!(federate.get_attribute_handle(class, "mood"), target.get_attribute_handle(class, "Mood"));
    let own = federate.handle().to_string();
    let [_, fed] =
        attributes(&federate, "Manager.Federate", ["FederateHandle", "FEDid"], |it| text(it) == own);
    assert!(text(&fed).ends_with("Staff.fed"));
}

fn ieee2000_has_its_own_classes_and_attributes(stage: &Stage) {
    let unicode = |text: &str| {
        let units = text.encode_utf16().flat_map(u16::to_be_bytes);
        Vec::from_iter((text.encode_utf16().count() as u32).to_be_bytes().into_iter().chain(units))
    };
    let array_of = |count: u32, elements: &[u8]| [&count.to_be_bytes(), elements].concat();
    let (target, manager) = (stage.joined("target"), stage.joined_as("manager", Ieee2000));
    let values = attributes(&manager, "HLAmanager.HLAfederation", ["HLAFDDID"], |_| true);
    assert_eq!(values, [unicode(&stage.fom().designator)]);

    let class = |name: &str| manager.interaction(&format!("HLAmanager.HLAfederate.{name}"));
    let send = |name: &str, parameters: &[(&str, Vec<u8>)]| {
        let subject = ("HLAfederate", array_of(4, &target.handle().0.to_be_bytes()));
        let parameters = parameters.iter().chain([&subject]);
        let values = parameters.map(|(it, value)| (manager.get_parameter_handle(class(name), *it), value));
        manager.publish_interaction_class(class(name));
        manager.send_interaction(class(name), Vec::from_iter(values), "", None);
    };
    let (note, report) = (target.interaction("Note"), class("HLAreport.HLAreportSynchronizationPoints"));
    target.publish_interaction_class(note);
    target.register_federation_synchronization_point("noon", "", []);
    manager.listen(report);
    send("HLArequest.HLArequestSynchronizationPoints", &[]);
    let values = eventually!(manager, ReceiveInteraction { class, values, .. } if class == report => values);
    let points = values.get(manager.get_parameter_handle(report, "HLAsyncPoints"));
    assert_eq!(points, Some(&*array_of(1, &unicode("noon"))));

    let change = [
        ("HLAinteractionClass", array_of(4, &note.0.to_be_bytes())),
        ("HLAtransportation", unicode("HLAbestEffort")),
    ];
    send("HLAservice.HLAchangeInteractionTransportationType", &change);
    let changed = eventually!(target, ConfirmInteractionTransportationTypeChange { transportation, .. } => transportation);
    assert_eq!(changed, target.best_effort());
}
