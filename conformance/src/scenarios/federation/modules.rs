//! FOM modules at create and at join, and a user's MIM.

use std::fs::File;

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_missing_or_malformed_module_is_refused, "4.5, 4.9"),
    standard!(conflicting_modules_create_nothing, "4.1.4"),
    standard!(a_refused_join_adds_nothing, "4.1.4"),
    standard!(scaffolding_needs_a_full_definition, "4.1.4").until(Edition::Ieee2010),
    standard!(a_class_cannot_gain_members, "4.1.4").until(Edition::Ieee2010),
    standard!(a_name_has_one_handle_whatever_the_order, "4.1.4, 10.1.1").field_case("F07"),
    standard!(an_added_subclass_is_promoted, "4.1.4, 5.1.3"),
    standard!(added_classes_outlast_their_federate, "4.1.4"),
    standard!(data_types_may_come_from_a_later_module, "4.1.4").field_case("F08"),
    standard!(every_class_has_the_privilege_to_delete, "7.1.3").since(Edition::Ieee2000).field_case("F09"),
    standard!(a_bad_mim_is_refused, "4.5"),
    partita!(a_users_mim_extends_the_standard_one),
    partita!(a_module_may_be_a_file_url),
    partita!(a_module_may_be_inside_a_jar).field_case("F10").needs(&[Need::Java]),
    partita!(a_fault_in_a_module_is_located),
];

fn ship(stage: &Stage) -> Module {
    stage.module("Ship", &objects(&object_class("Ship", &["Draught", "Flag"])))
}

fn radio(stage: &Stage) -> Module {
    let tables = objects(&object_class("Mast", &["Height"]))
        + &interactions(&interaction_class("Radio", &[], &["Speech"]));
    stage.module("Radio", &tables)
}

/// Modules that each disagree with the test FOM in one table.
fn conflicts(stage: &Stage) -> [Module; 3] {
    let rate = "<updateRates><updateRate><name>Slow</name><rate>5.0</rate></updateRate></updateRates>";
    [
        stage.module("Transportation", &interactions(&interaction_class("Chatter", &[], &["Text"]))),
        stage.module("Dimension", &dimension_table("X", 7, "Excluded")),
        stage.module("Rate", rate),
    ]
}

fn create(stage: &Stage, modules: impl Into<Vec<Module>>, mim: Option<Module>) -> Request {
    request().create_federation_execution(stage.federation(), modules.into(), mim, Timeline::INTEGER)
}

fn join(stage: &Stage, federate: &Federate, modules: impl Into<Vec<Module>>) -> Request {
    request().join_federation_execution(federate.name(), "tester", stage.federation(), modules.into())
}

fn joined_with(stage: &Stage, name: &str, modules: impl Into<Vec<Module>>) -> Federate {
    let federate = stage.connected(name);
    federate.invoke::<FederateHandle>(join(stage, &federate, modules));
    federate.settle();
    federate
}

fn absent(stage: &Stage) -> Module {
    module(stage.directory().join("Absent.xml").to_string_lossy())
}

fn malformed(stage: &Stage) -> Module {
    stage.file("Malformed.xml", "<?xml version=\"1.0\"?>\n<objectModel>\n<objects></interactions>")
}

/// The standard does not say which of its exceptions for a bad module fits which fault.
#[track_caller]
fn assert_refused(federate: &Federate, request: Request) {
    let names = [InconsistentFom, InvalidFom, ErrorReadingFom].map(|kind| kind.name(federate.edition()));
    let outcome = federate.perform(request);
    assert!(matches!(&outcome, Outcome::Raised(raised) if names.contains(&&*raised.name)), "{outcome:?}");
}

fn a_missing_or_malformed_module_is_refused(stage: &Stage) {
    let b = stage.connected("b");
    b.refuses(CouldNotOpenFom, [create(stage, [stage.fom(), absent(stage)], None)]);
    b.refuses(ErrorReadingFom, [create(stage, [stage.fom(), malformed(stage)], None)]);
    stage.joined("a");
    b.refuses(CouldNotOpenFom, [join(stage, &b, [absent(stage)])]);
    b.refuses(ErrorReadingFom, [join(stage, &b, [malformed(stage)])]);
    stage.join(&b);
}

fn conflicting_modules_create_nothing(stage: &Stage) {
    let a = stage.connected("a");
    a.refuses(InconsistentFom, conflicts(stage).map(|conflict| create(stage, [stage.fom(), conflict], None)));
    a.fails(FederationExecutionDoesNotExist).destroy_federation_execution(stage.federation());
}

fn a_refused_join_adds_nothing(stage: &Stage) {
    let (a, b) = (stage.joined("a"), stage.connected("b"));
    b.refuses(InconsistentFom, conflicts(stage).map(|conflict| join(stage, &b, [ship(stage), conflict])));
    b.refuses(FederateNameAlreadyInUse, [join(stage, &a, [ship(stage)])]);
    a.fails(NameNotFound).get_federate_handle("b");
    stage.join(&b);
    for federate in [&a, &b] {
        federate.fails(NameNotFound).get_object_class_handle("HLAobjectRoot.Ship");
    }
}

fn scaffolding_needs_a_full_definition(stage: &Stage) {
    let ferry = objects(&scaffold("objectClass", "Ship", &object_class("Ferry", &["Decks"])));
    let (a, ferry) = (stage.connected("a"), stage.module("Ferry", &ferry));
    assert_refused(&a, create(stage, [stage.fom(), ferry.clone()], None));
    stage.create([stage.fom(), ferry, ship(stage)], Timeline::INTEGER);
    stage.join(&a);
    assert_eq!(a.attribute("Ship.Ferry", "Flag"), a.attribute("Ship", "Flag"));
}

fn a_class_cannot_gain_members(stage: &Stage) {
    stage.create([stage.fom(), ship(stage)], Timeline::INTEGER);
    let a = stage.connected("a");
    let attribute = stage.module("Attribute", &objects(&object_class("Ship", &["Draught", "Flag", "Crew"])));
    let parameter =
        stage.module("Parameter", &interactions(&interaction_class("Note", &[], &["Text", "Ink"])));
    a.refuses(InconsistentFom, [join(stage, &a, [attribute]), join(stage, &a, [parameter])]);
}

fn a_name_has_one_handle_whatever_the_order(stage: &Stage) {
    let [a] = stage.federates();
    let old =
        |f: &Federate| (f.class("Unit.Tank"), f.attribute("Unit", "Speed"), f.parameter("Note", "Text"));
    let before = old(&a);
    let b = joined_with(stage, "b", [ship(stage), radio(stage)]);
    let c = joined_with(stage, "c", [radio(stage), stage.fom(), ship(stage)]);

    let new = |f: &Federate| {
        (f.class("Ship"), f.attributes("Ship", ["Draught", "Flag"]), f.parameter("Radio", "Speech"))
    };
    let (class, [draught, flag], _) = new(&b);
    let object = b.register(class, [draught, flag]);
    for federate in [&a, &c] {
        assert_eq!((old(federate), new(federate)), (before, new(&b)));
        federate.subscribe(class, [draught, flag]);
        federate.discovers(object, class);
    }
    b.update_attribute_values(object, [(draught, "deep"), (flag, "red")], "", None);
    for federate in [&a, &c] {
        let values = next!(federate, ReflectAttributeValues { values, .. } => values);
        assert_eq!(values, [(draught, "deep"), (flag, "red")].into_iter().collect());
    }
}

fn an_added_subclass_is_promoted(stage: &Stage) {
    let [a] = stage.federates();
    let h = a.handles();
    a.subscribe(h.unit, [h.name]);
    a.listen(h.note);
    let tables = objects(&scaffold("objectClass", "Unit", &object_class("Drone", &["Rotors"])))
        + &interactions(&scaffold("interactionClass", "Note", &interaction_class("Memo", &[], &["Topic"])));
    let b = joined_with(stage, "b", [stage.module("Drone", &tables)]);
    let rotors = b.attribute("Unit.Drone", "Rotors");
    let object = b.register(b.class("Unit.Drone"), [h.name, rotors]);
    a.discovers(object, h.unit);
    b.update(object, [h.name, rotors]);
    a.reflects(object, [h.name]);
    b.emit(b.interaction("Note.Memo"));
    a.receives(h.note);
}

fn added_classes_outlast_their_federate(stage: &Stage) {
    stage.create([stage.fom()], Timeline::INTEGER);
    let a = joined_with(stage, "a", [ship(stage)]);
    let class = a.class("Ship");
    a.resign();
    assert_eq!(stage.joined("b").class("Ship"), class);
}

fn data_types_may_come_from_a_later_module(stage: &Stage) {
    let user = objects(&object_class("Ship", &["Draught"])).replace("HLAopaqueData", "Fathoms");
    let types = "<dataTypes><simpleDataTypes><simpleData><name>Fathoms</name>\
                 <representation>HLAfloat64BE</representation></simpleData></simpleDataTypes></dataTypes>";
    stage.create([stage.module("User", &user), stage.fom(), stage.module("Types", types)], "");
    let [a] = stage.federates();
    assert_eq!(a.get_attribute_name(a.class("Ship"), a.attribute("Ship", "Draught")), "Draught");
}

fn every_class_has_the_privilege_to_delete(stage: &Stage) {
    const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";
    let [a] = stage.federates();
    let privilege = a.get_attribute_handle(a.get_object_class_handle("HLAobjectRoot"), PRIVILEGE);
    for class in ["Unit", "Unit.Tank.Heavy", "Track", "HLAmanager.HLAfederate"] {
        assert_eq!(a.attribute(class, PRIVILEGE), privilege);
        assert_eq!(a.get_attribute_name(a.class(class), privilege), PRIVILEGE);
    }
    let object = a.register(a.class("Track"), [privilege]);
    a.delete_object_instance(object, "", None);
}

fn a_bad_mim_is_refused(stage: &Stage) {
    let a = stage.connected("a");
    let with = |mim| [create(stage, [stage.fom()], Some(mim))];
    a.refuses(DesignatorIsHlaStandardMim, with(module("HLAstandardMIM")));
    a.refuses(CouldNotOpenMim, with(absent(stage)));
    a.refuses(ErrorReadingMim, with(malformed(stage)));
    a.fails(FederationExecutionDoesNotExist).destroy_federation_execution(stage.federation());
}

fn a_users_mim_extends_the_standard_one(stage: &Stage) {
    let site = objects(&scaffold("objectClass", "HLAmanager", &object_class("Site", &["Operator"])));
    let a = stage.connected("a");
    a.invoke::<()>(create(stage, [stage.fom()], Some(stage.module("SiteMim", &site))));
    a.invoke::<FederateHandle>(join(stage, &a, []));
    let operator = a.attribute("HLAmanager.Site", "Operator");
    assert_ne!(operator, a.attribute("HLAmanager.HLAfederate", "HLAfederateName"));
}

fn a_module_may_be_a_file_url(stage: &Stage) {
    let path = stage.module("Café ship", &objects(&object_class("Bâteau", &["Mât"]))).designator;
    let url = format!("file://{}", path.replace(' ', "%20").replace('é', "%C3%A9"));
    stage.create([stage.fom(), module(url)], "");
    let [a] = stage.federates();
    assert_eq!(a.get_attribute_name(a.class("Bâteau"), a.attribute("Bâteau", "Mât")), "Mât");
}

fn a_module_may_be_inside_a_jar(stage: &Stage) {
    let path = stage.directory().join("federate.jar");
    let mut jar = zip::ZipWriter::new(File::create(&path).unwrap());
    for (name, packed) in [("Exercise.xml", stage.fom()), ("Ship.xml", ship(stage))] {
        jar.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut File::open(&packed.designator).unwrap(), &mut jar).unwrap();
        std::fs::remove_file(&packed.designator).unwrap();
    }
    jar.finish().unwrap();
    let inside = |name| module(format!("jar:file:{}!/{name}", path.display()));
    stage.create([inside("Exercise.xml")], "");
    let a = stage.connected("a");
    a.fails(CouldNotOpenFom).join_federation_execution(
        None,
        "tester",
        stage.federation(),
        [inside("Absent.xml")],
    );
    a.join_federation_execution(None, "tester", stage.federation(), [inside("Ship.xml")]);
    assert_eq!(a.get_attribute_name(a.class("Ship"), a.attribute("Ship", "Flag")), "Flag");
    assert_eq!(a.get_object_class_name(a.class("Unit")), "HLAobjectRoot.Unit");
}

fn a_fault_in_a_module_is_located(stage: &Stage) {
    let a = stage.connected("a");
    let message =
        |kind, module| a.fails(kind).invoke::<()>(create(stage, [stage.fom(), module], None)).message;
    let [conflict, ..] = conflicts(stage);
    for (message, parts) in [
        (message(ErrorReadingFom, malformed(stage)), ["Malformed.xml", "3"]),
        (message(InconsistentFom, conflict), ["Transportation.xml", "Chatter"]),
    ] {
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    let sideways = objects(&object_class("Ship", &["Flag"])).replace("Receive", "Sideways");
    let sideways = stage.module("Order", &sideways);
    assert!(message(InvalidFom, sideways.clone()).contains("Sideways"));
    a.refuses(InvalidMim, [create(stage, [stage.fom()], Some(sideways.clone()))]);
    stage.joined("b");
    a.refuses(InvalidFom, [join(stage, &a, [sideways])]);
}
