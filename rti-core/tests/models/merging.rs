//! Modules at create and at join, and the MIM.

use std::sync::Arc;

use partita_core::model::{
    AttributeHandle, DataType, Edition, ModelErrorKind, ObjectClassHandle, ObjectModel, OrderType,
    TransportationTypeHandle,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{XML_2010, XML_2025, attribute, class, create, module, objects, xml};

#[test]
fn the_mim_alone_has_the_constant_handles_and_its_editions_mom() {
    for edition in [Edition::Hla13, Edition::Ieee2000, Edition::Ieee2010, Edition::Ieee2025] {
        let model = ObjectModel::create(edition, None, &[]).unwrap();
        let fdd = model.fdd();
        assert_eq!((model.mim_designator(), model.modules().count()), ("HLAstandardMIM", 0));
        assert_eq!(fdd.transportation_named("HLAreliable"), Some(TransportationTypeHandle::RELIABLE));
        assert_eq!(fdd.transportation_named("HLAbestEffort"), Some(TransportationTypeHandle::BEST_EFFORT));
        assert_eq!(fdd.dimensions().count(), if edition == Edition::Ieee2025 { 5 } else { 2 });
        let federate = fdd.object_class_named("HLAmanager.HLAfederate").unwrap();
        let privilege = fdd.attribute_named(federate, "HLAprivilegeToDeleteObject").unwrap();
        assert_eq!(
            (privilege, fdd.slot(federate, privilege)),
            (AttributeHandle::PRIVILEGE_TO_DELETE, Some(0))
        );
        let name = fdd.attribute_named(federate, "HLAfederateName").unwrap();
        assert_eq!(fdd.attribute_dimensions(federate, name), [fdd.dimension_named("HLAfederate").unwrap()]);
    }
}

#[test]
fn a_federate_of_another_edition_brings_its_mom() {
    let (old, new) = ("HLAconveyProducingFederate", "HLAdirectedInteractionsSent");
    for (creator, joiner, added) in
        [(Edition::Ieee2010, Edition::Ieee2025, new), (Edition::Ieee2025, Edition::Hla13, old)]
    {
        let model = ObjectModel::create(creator, None, &[module("a", XML_2010)]).unwrap();
        assert!(model.with_mim_of(creator).is_none());
        let both = model.with_mim_of(joiner).unwrap();
        let federate = model.fdd().object_class_named("HLAmanager.HLAfederate").unwrap();
        assert!(model.fdd().attribute_named(federate, added).is_none());
        assert!(both.fdd().attribute_named(federate, added).is_some());
        for (handle, before) in model.fdd().attributes() {
            let after = both.fdd().attribute(handle).unwrap();
            assert_eq!((&after.name, after.slot), (&before.name, before.slot));
        }
        assert!(both.with_mim_of(joiner).is_none() && both.with_mim_of(creator).is_none());
        assert_eq!(both.mim_xml(), model.mim_xml());
    }
}

#[test]
fn a_users_mim_extends_the_standard_one() {
    let mim = module("mine.xml", objects(2010, &attribute("Serial")));
    let model = ObjectModel::create(Edition::Ieee2010, Some(&mim), &[module("a", XML_2010)]).unwrap();
    let fdd = model.fdd();
    assert!(fdd.attribute_named(fdd.object_class_named("Vessel.Tug").unwrap(), "Serial").is_some());
    assert!(fdd.object_class_named("HLAmanager.HLAfederation").is_some());
    assert_eq!((model.mim_designator(), model.mim_xml().into_bytes()), ("mine.xml", mim.content));
    assert_eq!(model.modules().collect::<Vec<_>>(), [("a", XML_2010)]);
    assert!(model.with_mim_of(Edition::Ieee2025).is_none());
}

#[test]
fn a_copy_of_the_mom_changes_none_of_it() {
    let copy = |name| format!("<attribute><name>{name}</name><order>TimeStamp</order></attribute>");
    let mom = class("HLAmanager", &class("HLAfederate", &(copy("HLAfederateName") + &copy("HLAFDDID"))));
    let model = create(&[&objects(2010, &mom)]).unwrap();
    let fdd = model.fdd();
    let federate = fdd.object_class_named("HLAmanager.HLAfederate").unwrap();
    let order = |name| fdd.attribute(fdd.attribute_named(federate, name).unwrap()).unwrap().order;
    assert_eq!([order("HLAfederateName"), order("HLAFDDID")], [OrderType::Receive, OrderType::TimeStamp]);
}

#[test]
fn scaffolding_and_references_resolve_in_any_order() {
    let draught = "<attribute><name>Draught</name><dimensions><dimension>East</dimension></dimensions>\
                   <transportation>Radio</transportation></attribute>";
    let barge = objects(2010, &class("Vessel", &class("Barge", draught)));
    for modules in [[&barge, XML_2010], [XML_2010, &barge]] {
        let model = create(&modules).unwrap();
        let fdd = model.fdd();
        let class = fdd.object_class_named("Vessel.Barge").unwrap();
        assert_eq!(fdd.object_class(class).unwrap().slots.len(), 4);
        let draught = fdd.attribute(fdd.attribute_named(class, "Draught").unwrap()).unwrap();
        assert_eq!(Some(draught.transportation), fdd.transportation_named("Radio"));
    }
}

#[test]
fn a_repeated_module_adds_nothing() {
    let model = create(&[XML_2010]).unwrap();
    let same = model.extended(&[module("copy", XML_2010)]).unwrap();
    let alike = model.extended(&[module("edited", XML_2010.replace("Afloat", "Moored"))]).unwrap();
    assert!(Arc::ptr_eq(same.fdd(), model.fdd()) && Arc::ptr_eq(alike.fdd(), model.fdd()));
    assert_eq!((same.modules().count(), alike.modules().count()), (1, 2));
}

#[test]
fn modules_must_agree_on_the_fdd() {
    let model = create(&[XML_2010]).unwrap();
    let rule = "only a 1516-2025 module may change a class's members";
    for (from, to, message) in [
        ("Pull", "Push", format!("b:21: {rule}: HLAobjectRoot.Vessel.Tug has the attribute Push here, but Pull in 0:21")),
        ("<parameter><name>Souls</name></parameter>", "<sharing/>", format!("b:37: {rule}: HLAinteractionRoot.Signal.Mayday lacks the parameter Souls here, but has it in 0:37")),
        (">TimeStamp<", ">Receive<", "b:18: the order of attribute HLAobjectRoot.Vessel.Position is Receive here, but TimeStamp in 0:18".into()),
        (">HLAbestEffort<", ">Radio<", "b:17: the transportation of attribute".into()),
        ("<dimension>East</dimension>", "", "b:16: the dimension list of attribute".into()),
        (">100<", ">101<", "b:45: the upper bound of dimension East is 101 here, but 100 in 0:45".into()),
        ("[10..20)", "Excluded", "b:45: the default range of dimension East is Excluded here, but [10..20)".into()),
        (">No<", ">Yes<", "b:48: whether the transportation Radio is reliable".into()),
        ("\"true\"", "\"false\"", "b:51: the switch autoProvide is false here, but true in 0:51".into()),
        ("DeleteObjects", "NoAction", "b:53: the switch automaticResignAction is NoAction here".into()),
        ("0.5", "0.25", "b:56: the update rate Slow is 0.25 here, but 0.5".into()),
        // Federates may already rely on the default.
        ("Pull</name>", "Pull</name><order>TimeStamp</order>", "b:23: the order of attribute".into()),
    ] {
        let error = model.extended(&[module("b", XML_2010.replace(from, to))]).unwrap_err();
        assert_eq!(error.kind, ModelErrorKind::InconsistentFom);
        assert!(error.message.starts_with(&message), "{error}");
    }
}

#[test]
fn data_types_may_disagree_and_the_first_stays() {
    let model = create(&[XML_2010, &XML_2010.replace("HLAfloat64BE", "HLAfloat32BE").replace("Red", "Blue")])
        .unwrap();
    assert!(model.data_types().eq(create(&[XML_2010]).unwrap().data_types()));
}

#[test]
fn a_failed_join_adds_nothing() {
    let model = create(&[XML_2010]).unwrap();
    let buoy = module("buoy", objects(2010, &class("Buoy", &attribute("Light"))));
    assert!(model.extended(&[buoy.clone(), module("broken", "<objectModel>")]).is_err());
    assert_eq!(model.fdd_xml(Edition::Ieee2010), create(&[XML_2010]).unwrap().fdd_xml(Edition::Ieee2010));
    assert!(model.extended(&[buoy]).unwrap().fdd().object_class_named("Buoy").is_some());
}

#[test]
fn a_2025_module_extends_classes_and_types_in_any_order() {
    let types = "<dataTypes><enumeratedDataTypes><enumeratedData><name>Flag</name>\
        <enumerator><name>Blue</name><value>3</value></enumerator></enumeratedData></enumeratedDataTypes>\
        <variantRecordDataTypes><variantRecordData><name>Hoist</name><alternative><enumerator>Blue</enumerator>\
        <name>Count</name><dataType>HLAcount</dataType></alternative></variantRecordData></variantRecordDataTypes>\
        </dataTypes>";
    let vessel = class("Vessel", &attribute("Cargo"));
    let extension = xml(2025, &format!("<objects>{}</objects>{types}", class("HLAobjectRoot", &vessel)));
    for modules in [[XML_2010, XML_2025, &extension], [&extension, XML_2025, XML_2010]] {
        let model = create(&modules).unwrap();
        let tug = model.fdd().object_class_named("Vessel.Tug").unwrap();
        assert!(model.fdd().attribute_named(tug, "Cargo").is_some());
        let Some(DataType::Enumerated { representation, enumerators }) = model.data_type("Flag") else {
            panic!()
        };
        assert_eq!(representation, "HLAoctet");
        assert!(enumerators.keys().eq(["Red", "Blue"]));
        let Some(DataType::VariantRecord { discriminant, alternatives, .. }) = model.data_type("Hoist")
        else {
            panic!()
        };
        assert_eq!(discriminant.name, "Kind");
        assert!(alternatives.keys().eq(["Red", "Blue"]));
    }
}

#[test]
fn the_nearest_declaration_of_a_name_is_found() {
    let model =
        create(&[&objects(2010, &class("A", &(attribute("X") + &class("B", &attribute("X")))))]).unwrap();
    let fdd = model.fdd();
    for name in ["A", "A.B"] {
        let class = fdd.object_class_named(name).unwrap();
        assert_eq!(fdd.attribute(fdd.attribute_named(class, "X").unwrap()).unwrap().class, class);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1516), cases: 24, ..ProptestConfig::default() })]
    /// Each join adds one attribute somewhere in a tree.
    #[test]
    fn handles_and_slots_never_change(paths in vec(vec("[AB]", 0..4), 1..14)) {
        let mut model = create(&[]).unwrap();
        for (step, path) in paths.iter().enumerate() {
            let name = format!("X{step}");
            let classes = path.iter().rfold(attribute(&name), |inner, name| class(name, &format!("<sharing/>{inner}")));
            let next = model.extended(&[module(&name, objects(2025, &classes))]).unwrap();
            let (before, after) = (model.fdd(), next.fdd());
            prop_assert!(before.attributes().all(|(handle, row)| after.attribute(handle) == Some(row)));
            prop_assert!(before.object_classes().all(|(handle, row)| after.object_class_named(&row.name) == Some(handle)));

            let (_, added) = after.attributes().last().unwrap();
            let inherits = |class, from: ObjectClassHandle| after.object_lineage(class).any(|class| class == from);
            let taken: Vec<_> = before
                .attributes()
                .filter(|(_, row)| inherits(row.class, added.class) || inherits(added.class, row.class))
                .map(|(_, row)| row.slot)
                .collect();
            prop_assert_eq!(Some(added.slot), (0..).find(|slot| !taken.contains(slot)));
            for (class, _) in after.object_classes() {
                for (handle, row) in after.attributes() {
                    prop_assert_eq!(after.slot(class, handle), inherits(class, row.class).then_some(row.slot));
                }
            }
            model = next;
        }
    }
}
