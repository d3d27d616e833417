//! Service and exception reports.

use serde_json::{Value, json};

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(services_and_callbacks_are_reported, "11.5").field_case("F23").needs(&[Need::LocalComponent]),
    standard!(the_fdd_can_turn_service_reports_on, "11.5"),
    standard!(a_service_in_anothers_name_is_reported, "11.5"),
    standard!(exceptions_are_reported, "11.6"),
    standard!(nobody_gets_service_reports_and_causes_them, "11.5"),
    standard!(a_region_picks_a_service_group, "11.4.1"),
    standard!(hla4_arguments_are_typed, "11.5.1").since(Edition::Ieee2025),
    partita!(arguments_take_the_form_that_ivct_parses).field_case("F23").until(Edition::Ieee2010),
    partita!(a_superclass_brings_no_report_of_reports),
    partita!(service_reports_go_to_a_file).since(Edition::Ieee2025),
];

const INVOCATION: &str = "HLAfederate.HLAreport.HLAreportServiceInvocation";

fn reported(stage: &Stage) -> (Manager, Federate) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    manager.follow(INVOCATION);
    manager.set_reporting(&a, "Service", true);
    (manager, a)
}

/// A service as the edition names it, from the API's method.
fn service(manager: &Manager, method: &str) -> Bytes {
    let (first, rest) = method.split_at(1);
    text(&if manager.is_2025() { first.to_uppercase() + rest } else { method.into() })
}

/// Waits for the next report of a service, past those of others.
#[track_caller]
pub(super) fn invocation(manager: &Manager, target: &Federate, method: &str) -> Report {
    let mut reports = std::iter::repeat_with(|| manager.report_on(target, "ServiceInvocation"));
    reports.find(|report| report["HLAservice"] == service(manager, method)).unwrap()
}

/// An `HLAargument`'s type and value.
fn typed(reader: &mut Reader) -> (i32, Value) {
    let (kind, _name, value) = (reader.number(), reader.text(), reader.text());
    (kind, serde_json::from_str(&value).unwrap())
}

fn services_and_callbacks_are_reported(stage: &Stage) {
    let (manager, a) = reported(stage);
    let note = a.interaction("Note");
    a.fails(InteractionClassNotPublished).send_interaction(note, NO_VALUES, "", None);
    a.publish_interaction_class(note);
    a.disable_callbacks();
    a.enable_callbacks();
    a.advance(3);
    a.resign();

    let mut reports = Vec::<Report>::new();
    while reports.last().is_none_or(|it| it["HLAservice"] != service(&manager, "resignFederationExecution")) {
        reports.push(manager.report_on(&a, "ServiceInvocation"));
    }
    for (serial, report) in reports.iter().enumerate() {
        assert_eq!(report["HLAserialNumber"], number(serial as i32));
    }
    let mut rest = reports.iter();
    let mut find = |method| rest.find(|it| it["HLAservice"] == service(&manager, method)).expect(method);
    find("getInteractionClassHandle");
    let failure = find("sendInteraction");
    assert_eq!(failure["HLAsuccessIndicator"], boolean(false));
    assert!(read(&failure["HLAexception"], Reader::text).contains("InteractionClassNotPublished"));
    for method in [
        "publishInteractionClass",
        "disableCallbacks",
        "enableCallbacks",
        "timeAdvanceRequest",
        "timeAdvanceGrant",
    ] {
        let report = find(method);
        assert_eq!((&report["HLAsuccessIndicator"], &report["HLAexception"]), (&boolean(true), &empty()));
    }
    find("evokeCallback");
}

fn the_fdd_can_turn_service_reports_on(stage: &Stage) {
    stage.create([stage.fom_with(&["serviceReporting"])], Timeline::INTEGER);
    let manager = Manager::join(stage);
    manager
        .fails(FederateServiceInvocationsAreBeingReportedViaMom)
        .subscribe_interaction_class(manager.mom_class(INVOCATION), true);
    manager.set_reporting(&manager, "Service", false);
    manager.follow(INVOCATION);
    let a = stage.joined("a");
    assert_eq!(invocation(&manager, &a, "joinFederationExecution")["HLAserialNumber"], number(0));

    manager.set_reporting(&a, "Service", false);
    manager.drain();
    a.advance(1);
    manager.has_no(INVOCATION);
}

fn a_service_in_anothers_name_is_reported(stage: &Stage) {
    let (manager, a) = reported(stage);
    manager.order(&a, "HLAservice.HLAenableAsynchronousDelivery", &[]);
    assert_eq!(invocation(&manager, &a, "enableAsynchronousDelivery")["HLAsuccessIndicator"], boolean(true));
}

fn exceptions_are_reported(stage: &Stage) {
    const EXCEPTION: &str = "HLAfederate.HLAreport.HLAreportException";
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    manager.follow(EXCEPTION);
    a.fails(TimeRegulationIsNotEnabled).query_lookahead();
    manager.has_no(EXCEPTION);

    manager.set_reporting(&a, "Exception", true);
    a.query_logical_time();
    a.fails(TimeRegulationIsNotEnabled).disable_time_regulation();
    a.fails(NameNotFound).get_federate_handle("nobody");
    // The frame's own round trips are failed calls too.
    let round_trip = service(&manager, "destroyFederationExecution");
    let mut reports = std::iter::repeat_with(|| manager.report_on(&a, "Exception"))
        .filter(|report| report["HLAservice"] != round_trip);
    for (method, exception) in
        [("disableTimeRegulation", "TimeRegulationIsNotEnabled"), ("getFederateHandle", "NameNotFound")]
    {
        let report = reports.next().unwrap();
        assert_eq!(report["HLAservice"], service(&manager, method));
        assert!(read(&report["HLAexception"], Reader::text).contains(exception));
    }
    manager.set_reporting(&a, "Exception", false);
    for callback in manager.drain() {
        let ReceiveInteraction { values, .. } = &callback else { continue };
        assert!(values.iter().any(|(_, value)| value == &round_trip[..]), "{callback:?}");
    }
    a.fails(TimeRegulationIsNotEnabled).query_lookahead();
    manager.has_no(EXCEPTION);
}

fn nobody_gets_service_reports_and_causes_them(stage: &Stage) {
    let (manager, a) = reported(stage);
    let (class, dimension) = (manager.mom_class(INVOCATION), a.dimension("HLAserviceGroup"));
    let region = a.create_region([dimension]);
    a.set_range_bounds(region, dimension, 0..1);
    a.commit_region_modifications([region]);
    for active in [true, false] {
        a.fails(FederateServiceInvocationsAreBeingReportedViaMom).subscribe_interaction_class(class, active);
        a.fails(FederateServiceInvocationsAreBeingReportedViaMom).subscribe_interaction_class_with_regions(
            class,
            [region],
            active,
        );
    }
    let interaction = manager.order_reporting(&manager, "Service", true);
    manager.complaint(&interaction, false);
    if manager.is_2025() {
        manager.fails(ReportServiceInvocationsAreSubscribed).set_switch(Switch::ServiceReporting, true);
        assert!(!manager.get_switch(Switch::ServiceReporting));
    }
}

fn a_region_picks_a_service_group(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("a"));
    let (dimension, point) =
        (manager.dimension("HLAserviceGroup"), manager.normalize_service_group(ServiceGroup::Time));
    let region = manager.create_region([dimension]);
    manager.set_range_bounds(region, dimension, point..point + 1);
    manager.commit_region_modifications([region]);
    manager.subscribe_interaction_class_with_regions(manager.mom_class(INVOCATION), [region], true);
    manager.set_reporting(&a, "Service", true);
    a.publish_interaction_class(a.interaction("Note"));
    a.reserve("name");
    a.time_advance_request(1);
    next!(a, TimeAdvanceGrant { .. });
    for method in ["timeAdvanceRequest", "timeAdvanceGrant"] {
        assert_eq!(manager.report_on(&a, "ServiceInvocation")["HLAservice"], service(&manager, method));
    }
    manager.quiet();
}

fn hla4_arguments_are_typed(stage: &Stage) {
    const NULL: (i32, Value) = (34, Value::Null);
    let (manager, a) = reported(stage);
    let arguments = |method, group: i16| {
        let report = invocation(&manager, &a, method);
        assert_eq!(report["HLAserviceType"], group.to_be_bytes(), "{method}");
        (
            read(&report["HLAsuppliedArguments"], |it| it.array(typed)),
            read(&report["HLAreturnedArgument"], typed),
        )
    };
    let (note, parameter) = (a.interaction("Note"), a.parameter("Note", "Text"));
    let (supplied, (kind, class)) = arguments("getInteractionClassHandle", 6);
    assert_eq!((supplied, kind), (vec![(53, json!("HLAinteractionRoot.Note"))], 27));
    let (_, (_, parameter_text)) = arguments("getParameterHandle", 6);

    a.subscribe_interaction_class(note, false);
    assert_eq!(
        arguments("subscribeInteractionClass", 1),
        (vec![(27, class.clone()), (6, json!(true))], NULL)
    );
    a.publish_interaction_class(note);
    a.send_interaction(note, [(parameter, "abc")], "tag", None);
    let values = json!({ parameter_text.as_str().unwrap(): "YWJj" });
    assert_eq!(
        arguments("sendInteraction", 2),
        (vec![(27, class), (40, values), (60, json!("dGFn")), NULL], NULL)
    );

    a.reserve("say \"hi\"");
    assert_eq!(arguments("objectInstanceNameReserved", 2).0, [(53, json!("say \"hi\"")), (6, json!(true))]);
    a.set_switch(Switch::AttributeScopeAdvisory, true);
    assert_eq!(arguments("setAttributeScopeAdvisorySwitch", 6), (vec![(6, json!(true))], NULL));
    a.query_galt();
    assert_eq!(arguments("queryGALT", 4).1.0, 58);
    a.resign_federation_execution(ResignAction::DeleteObjects);
    assert_eq!(arguments("resignFederationExecution", 0).0, [(44, json!("DELETE_OBJECTS"))]);
}

/// IVCT strips the braces, splits at commas, and compares with each handle's `toString()`.
fn arguments_take_the_form_that_ivct_parses(stage: &Stage) {
    let (manager, a) = reported(stage);
    let supplied = |method| texts(&invocation(&manager, &a, method)["HLAsuppliedArguments"]);
    let (unit, [name, speed]) = (a.class("Unit"), a.attributes("Unit", ["Name", "Speed"]));
    let note = a.interaction("Note");
    a.publish_object_class_attributes(unit, set([name, speed]));
    assert_eq!(supplied("publishObjectClassAttributes"), [unit.to_string(), format!("{{{name}, {speed}}}")]);
    a.subscribe_object_class_attributes(unit, [name], false, "");
    assert_eq!(
        supplied("subscribeObjectClassAttributes"),
        [&unit.to_string(), &format!("{{{name}}}"), "true", "null"]
    );

    let own = a.register_object_instance(unit, None);
    let registration = invocation(&manager, &a, "registerObjectInstance");
    assert_eq!(texts(&registration["HLAsuppliedArguments"])[0], unit.to_string());
    assert_eq!(texts(&registration["HLAreturnedArguments"]), [own.to_string()]);
    a.update_attribute_values(own, [(name, "{a,b}")], "", None);
    assert_eq!(supplied("updateAttributeValues")[..2], [own.to_string(), format!("{{{name}, e2EsYn0=}}")]);

    let other = manager.register(unit, [name]);
    manager.update_attribute_values(other, [(name, "x")], "", None);
    a.listen(note);
    manager.publish_interaction_class(note);
    manager.emit(note);
    eventually!(a, ReceiveInteraction { .. });
    assert_eq!(supplied("discoverObjectInstance")[..2], [other.to_string(), unit.to_string()]);
    assert_eq!(supplied("reflectAttributeValues")[..2], [other.to_string(), format!("{{{name}, eA==}}")]);
    assert_eq!(supplied("receiveInteraction")[0], note.to_string());

    a.set_switch(Switch::AttributeScopeAdvisory, true);
    assert!(supplied("enableAttributeScopeAdvisorySwitch").is_empty());
    a.request_instance_attribute_value_update(other, [name], "");
    assert_eq!(supplied("requestAttributeValueUpdate")[0], other.to_string());
    let version = manager.fetch_value(manager.watch_federation(&["HLARTIversion"]), "HLARTIversion");
    assert!(read(&version, Reader::text).starts_with("Partita "));
}

fn a_superclass_brings_no_report_of_reports(stage: &Stage) {
    let (manager, a) = reported(stage);
    a.subscribe_interaction_class(manager.mom_class("HLAfederate.HLAreport"), true);
    a.query_logical_time();
    invocation(&manager, &a, "queryLogicalTime");
    a.quiet();
}

fn service_reports_go_to_a_file(stage: &Stage) {
    let (manager, a) = (Manager::join(stage), stage.joined("../a"));
    manager.follow(INVOCATION);
    let object = manager.watch(&a, &["HLAreportServiceFile"]);
    assert_eq!(manager.fetch_value(object, "HLAreportServiceFile"), empty());
    let switches = ["HLAserviceReporting", "HLAsendServiceReportsToFile"].map(|name| (name, boolean(true)));
    manager.order(&a, "HLAadjust.HLAsetSwitches", &switches);
    let path = read(&manager.value(object, "HLAreportServiceFile"), Reader::text);
    assert!(!path.contains(".."), "{path}");

    a.fails(NameNotFound).get_federate_handle("line\nbreak");
    manager.has_no(INVOCATION);
    a.set_switch(Switch::SendServiceReportsToFile, false);
    a.query_galt();
    invocation(&manager, &a, "queryGALT");
    a.set_switch(Switch::SendServiceReportsToFile, true);
    a.query_logical_time();
    manager.is_up_to_date(object);

    let content = std::fs::read_to_string(&path).unwrap();
    let records: Vec<Value> = content.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records[0]["Configuration"]["CallbackModel"], "HLA_EVOKED");
    assert_eq!(records[0]["HLAmanager.HLAfederation"]["HLAfederationName"], stage.federation());
    assert_eq!(records[0]["HLAmanager.HLAfederate"]["HLAfederateName"], "../a");
    let find = |service: &str| records.iter().find(|record| record["HLAservice"] == service);
    let failure = find("GetFederateHandle").unwrap();
    assert_eq!(failure["HLAsuppliedArguments"][0]["HLAargumentValue"], "line\nbreak");
    assert_eq!(
        (&failure["HLAsuccessIndicator"], &failure["HLAreturnedArgument"]),
        (&json!(false), &json!([null]))
    );
    assert_eq!(find("QueryLogicalTime").unwrap()["HLAreturnedArgument"][0]["HLAargumentType"], 31);
    assert_eq!(find("QueryGALT"), None);
}
