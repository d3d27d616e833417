//! Managers of 2010 and 2025 in one federation.

use super::reporting::invocation;
use super::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(each_subscriber_gets_its_own_editions_reports).since(Edition::Ieee2025),
    partita!(each_manager_uses_its_own_editions_numbers).since(Edition::Ieee2025),
];

/// The older one creates the federation, so the newer MIM arrives after the first MOM objects.
fn old_and_new(stage: &Stage) -> [Manager; 2] {
    let old = Manager::of(stage.joined_as("old", Edition::Ieee2010));
    [old, Manager::of(stage.joined("new"))]
}

fn each_subscriber_gets_its_own_editions_reports(stage: &Stage) {
    let ([old, new], a) = (old_and_new(stage), stage.joined("a"));
    let object = new.watch(&old, &["HLAautomaticResignAction"]);
    assert_eq!(new.fetch_value(object, "HLAautomaticResignAction"), number(4));

    new.follow("HLAfederate.HLAreport.HLAreportUpdatesSent");
    assert_eq!(old.query(&a, "UpdatesSent", &[])["HLAtransportation"], text("HLAreliable"));
    assert_eq!(
        new.report_on(&a, "UpdatesSent")["HLAtransportation"],
        opaque(&new.reliable().0.to_be_bytes())
    );

    for manager in [&old, &new] {
        manager.follow("HLAfederate.HLAreport.HLAreportServiceInvocation");
    }
    old.set_reporting(&a, "Service", true);
    a.is_attribute_owned_by_federate(
        a.register(a.class("Unit"), [a.attribute("Unit", "Name")]),
        a.attribute("Unit", "Name"),
    );
    let [plain, typed] = [&old, &new].map(|manager| invocation(manager, &a, "isAttributeOwnedByFederate"));
    assert_eq!(texts(&plain["HLAreturnedArguments"]), ["true"]);
    assert_eq!(read(&typed["HLAreturnedArgument"], |it| (it.number(), it.text(), it.text())).2, "true");
    assert!(!plain.contains_key("HLAserviceType") && !typed.contains_key("HLAreturnedArguments"));

    for (manager, namespace) in [(&old, "IEEE1516-2010"), (&new, "IEEE1516-2025")] {
        let fdd = manager.fetch_value(manager.watch_federation(&["HLAcurrentFDD"]), "HLAcurrentFDD");
        let mim = &manager.query_federation("MIMdata", &[])["HLAMIMdata"];
        assert!([&fdd, mim].iter().all(|xml| read(xml, Reader::text).contains(namespace)));
    }
}

fn each_manager_uses_its_own_editions_numbers(stage: &Stage) {
    let [old, new] = old_and_new(stage);
    let (unit, name) = (old.class("Unit"), old.attribute("Unit", "Name"));
    old.subscribe(unit, [name]);
    // Both mean "delete objects"; the other edition reads them as something that keeps the object.
    for (manager, delete_objects) in [(&old, 2), (&new, 1)] {
        let a = stage.joined("a");
        let object = a.register(unit, [name]);
        old.discovers(object, unit);
        manager.order(
            &a,
            "HLAservice.HLAresignFederationExecution",
            &[("HLAresignAction", number(delete_objects))],
        );
        old.removes(object);
        next!(a, FederateResigned { reason } if reason.contains(manager.name()));
    }
}
