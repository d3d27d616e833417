use std::collections::BTreeSet;

use partita::model::{Edition, Fdd, Module, ObjectModel};

use crate::Outcome;
use crate::support::Place;

const HARBOURS: [&str; 4] = [
    include_str!("../../../rti-core/tests/models/harbour.fed"),
    include_str!("../../../rti-core/tests/models/harbour-2000.xml"),
    include_str!("../../../rti-core/tests/models/harbour-2010.xml"),
    include_str!("../../../rti-core/tests/models/harbour-2025.xml"),
];

/// A 2010 module. The first of `classes` is on line 3.
fn module(classes: &str, tables: &str) -> String {
    format!(
        "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'><switches/>\n\
         <objects><objectClass><name>HLAobjectRoot</name>\n{classes}\n</objectClass></objects>{tables}</objectModel>"
    )
}

fn class(name: &str, content: &str) -> String {
    format!("<objectClass><name>{name}</name>{content}</objectClass>")
}

fn attribute(name: &str, data_type: &str, order: &str) -> String {
    format!(
        "<attribute><name>{name}</name><dataType>{data_type}</dataType>\
         <transportation>HLAreliable</transportation><order>{order}</order></attribute>"
    )
}

fn ship(order: &str) -> String {
    class("Ship", &attribute("Speed", "HLAfloat64BE", order))
}

pub fn load(edition: Edition, mim: Option<Vec<u8>>, files: Vec<Vec<u8>>) -> ObjectModel {
    let module = |content| Module { designator: "module".into(), content };
    let modules: Vec<_> = files.into_iter().map(module).collect();
    ObjectModel::create(edition, mim.map(module).as_ref(), &modules).unwrap()
}

/// Every name of a model, with the properties that every format has.
pub fn names(model: &ObjectModel) -> BTreeSet<String> {
    let fdd: &Fdd = model.fdd();
    let transportation = |handle| &fdd.transportation(handle).unwrap().name;
    let mut names: BTreeSet<_> = fdd.object_classes().map(|(_, class)| class.name.clone()).collect();
    for (handle, row) in fdd.attributes() {
        let (class, data_type) =
            (&fdd.object_class(row.class).unwrap().name, model.attribute_data_type(handle));
        names.insert(format!(
            "{class}/{} {:?} {} {data_type:?}",
            row.name,
            row.order,
            transportation(row.transportation)
        ));
    }
    for (_, row) in fdd.interaction_classes() {
        names.insert(format!("{} {:?} {}", row.name, row.order, transportation(row.transportation)));
    }
    for (handle, row) in fdd.parameters() {
        let class = &fdd.interaction_class(row.class).unwrap().name;
        names.insert(format!("{class}/{} {:?}", row.name, model.parameter_data_type(handle)));
    }
    names.extend(
        fdd.dimensions().map(|(_, row)| format!("{} {} {:?}", row.name, row.upper_bound, row.default_range)),
    );
    names.extend(fdd.transportations().map(|(_, row)| format!("{row:?}")));
    names.extend(fdd.update_rates().map(|rate| format!("{rate:?}")));
    names.insert(format!("{} {:?}", fdd.switches.auto_provide, fdd.switches.automatic_resign_action));
    names
}

#[test]
fn check_lists_every_error_with_its_line_and_a_hint() {
    let place = Place::new();
    let tug = class("Tug", "<attribute><name>Pull</name><dimensions>Nowhere</dimensions></attribute>");
    place.write("a.xml", module(&ship("Receive"), ""));
    let classes = [ship("TimeStamp"), class("Buoy", &attribute("Light", "HLAboolean", "Soon")), tug];
    place.write("b.xml", module(&classes.join("\r\n"), ""));
    let outcome = place.run("fom check a.xml b.xml").prints(&[
        "b.xml:3: error: the order of attribute HLAobjectRoot.Ship.Speed is TimeStamp here, but Receive in a.xml:3\n",
        "b.xml:4: error: order \"Soon\" is not Receive or TimeStamp\n      4 | <objectClass><name>Buoy</name>",
        "b.xml:5: error: no module defines the dimension \"Nowhere\"",
        "   hint: make the two agree",
        "3 errors",
    ]);
    assert_eq!((outcome.status, &*outcome.err), (Some(1), ""));
}

#[test]
fn doubts_are_warnings_and_leave_the_status_alone() {
    let place = Place::new();
    let tug = class("Tug", &attribute("Speed", "HLAfloat46BE", "Receive"));
    let content = format!(
        "{}\n<atribute/>\n{tug}\n<attribute><name>Flag</name></attribute>",
        attribute("Speed", "NA", "Receive")
    );
    place
        .write("a.xml", module(&class("Ship", &content), ""))
        .write("clean.xml", module(&ship("Receive"), ""));
    place.run("fom check a.xml").succeeds().prints(&[
        "a.xml:4: warning: \"atribute\" has no place in this objectClass",
        "did you mean attribute?",
        "a.xml:5: warning: the attribute HLAobjectRoot.Ship.Tug.Speed hides",
        "did you mean HLAfloat64BE?",
        "a.xml:6: warning: the attribute HLAobjectRoot.Ship.Flag has no order or transportation",
        "0 errors, 4 warnings",
    ]);
    assert_eq!(
        place.run("fom check clean.xml").succeeds().out,
        "0 errors, 0 warnings: the RTI would load this model\n"
    );
}

#[test]
fn a_files_text_stays_text_and_colour_needs_a_terminal() {
    let place = Place::new();
    place.write("a.xml", module(&ship("\x1b[2J"), ""));
    let outcome = place.run("fom check a.xml").prints(&[r"<order>\u{1b}[2J"]);
    assert!(!outcome.out.contains('\x1b'));
    Outcome::of(place.tool("fom check a.xml").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
        .prints(&["\x1b[31m"]);
}

#[test]
fn a_som_fits_unless_it_uses_a_name_that_the_fom_lacks() {
    let place = Place::new();
    place.write("fom.xml", module(&ship("Receive"), ""));
    place.write("fits.xml", module(&(ship("TimeStamp") + &class("Idle", "<sharing>Neither</sharing>")), ""));
    place.write("misfit.xml", module(&class("Ship", &attribute("Sped", "HLAfloat64BE", "Receive")), ""));
    place.run("fom check fom.xml --som fits.xml").succeeds().prints(&[
        "fits.xml:3: warning: HLAobjectRoot.Ship.Speed has the order TimeStamp here, but Receive in the FOM",
        "warning: the FOM has no class HLAobjectRoot.Idle",
        "the SOM fits",
    ]);
    let outcome = place.run("fom check fom.xml --som misfit.xml").prints(&[
        "misfit.xml:3: error: the FOM has no attribute HLAobjectRoot.Ship.Sped",
        "did you mean Speed?",
    ]);
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn each_format_converts_to_both_with_the_same_model() {
    let place = Place::new();
    for harbour in HARBOURS {
        for (year, edition) in [(2010, Edition::Ieee2010), (2025, Edition::Ieee2025)] {
            let xml = place.write("in", harbour).run(&format!("fom convert in --to {year}")).succeeds().out;
            assert!(xml.contains(&format!("IEEE1516-{year}")) && !xml.contains("HLAmanager"));
            let [before, after] = [harbour, &xml].map(|text| load(edition, None, vec![text.into()]));
            assert_eq!(names(&before), names(&after));
            let (fdd, vessel) = (after.fdd(), after.fdd().object_class_named("Vessel").unwrap());
            assert_eq!(
                fdd.attribute_dimensions(vessel, fdd.attribute_named(vessel, "Position").unwrap()).len(),
                1
            );
            assert_eq!(before.data_type("Flag"), after.data_type("Flag"));
            assert_eq!(
                place.write("in", &xml).run(&format!("fom convert in --to {year}")).succeeds().out,
                xml
            );
        }
    }
    let outcome =
        place.write("in", HARBOURS[3]).run("fom convert in --to 2010").prints(&["Afloat &amp; under way."]);
    assert!(outcome.err.contains("left out: directed interactions"));
}

#[test]
fn of_a_fed_files_manager_classes_only_the_users_additions_stay() {
    let fed =
        "(FED (objects (class ObjectRoot (class Manager (class Federation (attribute FederationName reliable receive))
        (class Federate (attribute LBTS reliable receive) (attribute Site reliable receive))))))";
    let xml =
        Place::new().write("in", fed).run("fom convert in").succeeds().prints(&["HLAfederate", "Site"]).out;
    assert!(!xml.contains("LBTS") && !xml.contains("ederation"), "{xml}");
    let [before, after] = [fed, &xml].map(|text| names(&load(Edition::Ieee2025, None, vec![text.into()])));
    assert_eq!(before, after);
}

#[test]
fn merging_keeps_descriptions_and_each_modules_notes() {
    let place = Place::new();
    let note = |text| format!("<notes><note><label>N1</label><semantics>{text}</semantics></note></notes>");
    let about = |text| format!("<sharing>Publish</sharing><semantics notes='N1'>{text}</semantics>");
    place.write("a.xml", module(&class("Ship", &about("Afloat")), &note("first")));
    place.write("b.xml", module(&class("Ship", &class("Tug", &about("Strong"))), &note("second")));
    let merged = place.run("fom merge b.xml a.xml").succeeds().prints(&[
        "IEEE1516-2010",
        r#"<semantics notes="N1">Strong<"#,
        r#"<semantics notes="N1_2">Afloat<"#,
        "<label>N1_2</label>\n      <semantics>first<",
    ]);
    assert_eq!(merged.out.matches("<name>Ship</name>").count(), 1);
    place.run("fom merge b.xml").refuses("scaffolding");

    place.run("fom convert b.xml a.xml -o new/").succeeds();
    place.run("fom check new/a.xml new/b.xml").succeeds();
    assert!(place.run("fom convert b.xml").succeeds().err.contains("as given this does not load"));
}

#[test]
fn no_file_is_replaced_unless_that_is_asked_for() {
    let place = Place::new();
    place.write("a.xml", HARBOURS[2]).write("bad.xml", "<objectModel>");
    for line in ["fom convert a.xml -o a.xml", "fom merge a.xml -o a.xml", "fom convert a.xml -o ."] {
        place.run(line).refuses("--force");
    }
    place.run("fom convert bad.xml -o a.xml --force").refuses("bad.xml:1: ");
    assert_eq!(place.read("a.xml"), HARBOURS[2].as_bytes());
    place.run("fom convert a.xml -o a.xml --force").succeeds();
    assert!(String::from_utf8(place.read("a.xml")).unwrap().contains("IEEE1516-2025"));
}

#[test]
fn what_is_no_model_gets_one_line() {
    let place = Place::new();
    place.write("empty", "").write("page", "<html/>").write("program", b"\x7fELF\x02\x01\n\xff");
    for command in ["check", "merge", "convert"] {
        for (file, cause) in [
            ("empty", "empty"),
            ("page", "not objectModel"),
            ("program", "neither"),
            ("absent", "No such"),
            (".", "directory"),
        ] {
            place.run(&format!("fom {command} {file}")).refuses(cause);
        }
    }
}
