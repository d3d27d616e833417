//! The four formats, as people save them, and the look-ups.

use partita_core::model::{
    AttributeHandle, DataType, Dimension, Edition, Fdd, InteractionClassHandle, ObjectClassHandle,
    ObjectModel, OrderType, ParameterHandle, ResignAction, Switches, TransportationTypeHandle,
};

use crate::{FED, XML_2000, XML_2010, XML_2025, attribute, class, create, module, objects, xml};

#[test]
fn every_format_gives_the_same_classes() {
    for text in [FED, XML_2000, XML_2010, XML_2025] {
        let model = create(&[text]).unwrap();
        let fdd = model.fdd();
        let [vessel, tug] = ["Vessel", "Vessel.Tug"].map(|name| fdd.object_class_named(name).unwrap());
        assert_eq!(fdd.object_lineage(tug).collect::<Vec<_>>(), [tug, vessel, ObjectClassHandle::ROOT]);
        assert_eq!(fdd.object_class(tug).unwrap().name, "HLAobjectRoot.Vessel.Tug");
        assert_eq!(fdd.object_class(vessel).unwrap().children, [tug]);

        let all = ["HLAprivilegeToDeleteObject", "Position", "Détail", "Pull"];
        let all @ [privilege, position, _, pull] = all.map(|name| fdd.attribute_named(tug, name).unwrap());
        assert_eq!(privilege, AttributeHandle::PRIVILEGE_TO_DELETE);
        assert_eq!(all.map(|attribute| fdd.slot(tug, attribute).unwrap()), [0, 1, 2, 3]);
        assert_eq!(fdd.attributes_of(tug, &fdd.object_class(tug).unwrap().slots), all);
        assert_eq!((fdd.slot(vessel, pull), fdd.attribute_named(vessel, "Pull")), (None, None));
        let delivery = |handle| fdd.attribute(handle).map(|row| (row.order, row.transportation)).unwrap();
        assert_eq!(delivery(position), (OrderType::TimeStamp, TransportationTypeHandle::BEST_EFFORT));
        assert_eq!(delivery(pull), (OrderType::Receive, TransportationTypeHandle::RELIABLE));

        let [signal, mayday] =
            ["Signal", "Signal.Mayday"].map(|name| fdd.interaction_class_named(name).unwrap());
        let [words, souls] = ["Text", "Souls"].map(|name| fdd.parameter_named(mayday, name).unwrap());
        assert!(fdd.has_parameter(mayday, words) && fdd.has_parameter(signal, words));
        assert!(fdd.has_parameter(mayday, souls) && !fdd.has_parameter(signal, souls));
        assert_eq!(fdd.interaction_class(signal).unwrap().order, OrderType::TimeStamp);

        // Only 2025 gives dimensions to a whole class and its subclasses.
        let east = vec![fdd.dimension_named("East").unwrap()];
        let inherited = if text == XML_2025 { east.clone() } else { Vec::new() };
        assert_eq!(fdd.attribute_dimensions(tug, position), east);
        assert_eq!(fdd.attribute_dimensions(tug, pull), inherited);
        assert_eq!(fdd.object_class(tug).unwrap().dimensions, east);
        assert_eq!(fdd.interaction_class(signal).unwrap().dimensions, east);
        assert_eq!(fdd.interaction_class(mayday).unwrap().dimensions, inherited);
        let directed = if text == XML_2025 { vec![signal] } else { Vec::new() };
        assert_eq!(fdd.object_class(tug).unwrap().directed_interactions, directed);
    }
}

#[test]
fn every_xml_format_gives_the_other_tables() {
    for text in [XML_2000, XML_2010, XML_2025] {
        let model = create(&[text]).unwrap();
        let fdd = model.fdd();
        let east = fdd.dimension(fdd.dimension_named("East").unwrap()).unwrap();
        assert_eq!((east.upper_bound, east.default_range.clone()), (100, Some(10..20)));
        assert!(fdd.switches.auto_provide);
        let position = fdd.attribute_named(fdd.object_class_named("Vessel").unwrap(), "Position").unwrap();
        let data_type = model.data_type(model.attribute_data_type(position).unwrap());
        assert!(
            matches!(data_type, Some(DataType::Simple { representation, .. }) if representation == "HLAfloat64BE")
        );
        let words = fdd.parameter_named(fdd.interaction_class_named("Signal").unwrap(), "Text").unwrap();
        assert_eq!(model.parameter_data_type(words), Some("HLAunicodeString"));
        let Some(DataType::Enumerated { enumerators, .. }) = model.data_type("Flag") else { panic!() };
        assert_eq!(enumerators["Red"], ["1", "2"]);
    }
    let model = create(&[XML_2025]).unwrap();
    let fdd = model.fdd();
    let expected = Switches {
        auto_provide: true,
        allow_relaxed_ddm: true,
        automatic_resign_action: ResignAction::DeleteObjects,
        ..Switches::default()
    };
    assert_eq!(fdd.switches, expected);
    assert_eq!((fdd.update_rate("Slow"), fdd.update_rate("Fast")), (Some(0.5), None));
    assert!(!fdd.transportation(fdd.transportation_named("Radio").unwrap()).unwrap().reliable);
}

#[test]
fn the_mom_dimensions_of_2000_are_the_mims() {
    let model = create(&[XML_2000]).unwrap();
    assert_eq!(
        model.fdd().dimension_named("Federate").unwrap(),
        model.fdd().dimension_named("HLAfederate").unwrap()
    );
    assert_eq!(create(&[XML_2010]).unwrap().fdd().dimension_named("Federate"), None);
}

#[test]
fn a_fed_dimension_belongs_to_its_space() {
    let model =
        create(&[r#"(Fed (SPACES (Space "A" (dimension x) (dimension y)) (space B (dimension x))))"#])
            .unwrap();
    let fdd = model.fdd();
    let y = fdd.dimension(fdd.dimension_named("y").unwrap()).unwrap();
    assert_eq!((y.name.as_str(), y.space.as_deref()), ("A.y", Some("A")));
    assert_eq!(y.upper_bound, Dimension::FED_UPPER_BOUND);
    assert_ne!(fdd.dimension_named("A.x").unwrap(), fdd.dimension_named("B.x").unwrap());
    assert_eq!(fdd.dimension_named("x"), None);
}

#[test]
fn default_ranges() {
    for (value, range) in
        [("3", Some(3..4)), ("[3)", Some(3..4)), ("[2..99)", Some(2..9)), ("Excluded", None), ("", None)]
    {
        let row = format!("<name>D</name><upperBound>9</upperBound><value>{value}</value>");
        let model =
            create(&[&xml(2010, &format!("<dimensions><dimension>{row}</dimension></dimensions>"))]).unwrap();
        assert_eq!(model.fdd().dimensions().last().unwrap().1.default_range, range, "{value}");
    }
}

#[test]
fn a_file_is_the_same_however_it_is_saved() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for text in [FED, XML_2000, XML_2010, XML_2025] {
        let marked = format!("\u{feff}{}", text.replace("UTF-8", "UTF-16"));
        let mut saved = vec![
            ("byte-order mark", format!("\u{feff}{text}").into_bytes()),
            ("CRLF", text.replace('\n', "\r\n").into_bytes()),
            ("CR", text.replace('\n', "\r").into_bytes()),
            ("blank lines", format!("\n\n{text}\n\n\x1a").into_bytes()),
            ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
            ("two marks", utf16(&format!("\u{feff}{marked}"), u16::to_le_bytes)),
            ("UTF-8 that says UTF-16", text.replace("UTF-8", "UTF-16").into_bytes()),
        ];
        if text != FED {
            saved.extend([
                ("UTF-16LE, no mark", utf16(&marked[3..], u16::to_le_bytes)),
                ("UTF-16BE, no mark", utf16(&marked[3..], u16::to_be_bytes)),
                ("Latin-1", text.replace("UTF-8", "ISO-8859-1").chars().map(|c| c as u8).collect()),
                ("character references", text.replace('é', "&#233;").into_bytes()),
                ("CDATA", text.replace(">Tug<", "> <![CDATA[T]]><!-- -->ug\n<").into_bytes()),
            ]);
        }
        let expected = create(&[text]).unwrap();
        for (how, bytes) in saved {
            let model = ObjectModel::create(Edition::Ieee2010, None, &[module("modèle", bytes)]);
            assert_eq!(model.unwrap_or_else(|error| panic!("{how}: {error}")).fdd(), expected.fdd(), "{how}");
        }
    }
}

#[test]
fn undecodable_bytes_in_a_comment_are_harmless() {
    let text = b";; \xe9t\xe9\n(FED (objects (class ObjectRoot (class Buoy))))";
    let model = ObjectModel::create(Edition::Hla13, None, &[module("a", text)]).unwrap();
    assert!(model.fdd().object_class_named("Buoy").is_some());
}

#[test]
fn a_namespace_prefix_and_a_tools_extensions_change_nothing() {
    let prefixed = XML_2025.replace("</", "\0").replace('<', "<h:").replace('\0', "</h:");
    let prefixed = prefixed.replace("<h:?", "<?").replace("xmlns=", "xmlns:h=");
    let extended =
        XML_2025.replace("<name>Tug", "<tool:name><name>Other</name></tool:name><colour/><name>Tug");
    for text in [prefixed, extended] {
        assert_eq!(create(&[&text]).unwrap().fdd(), create(&[XML_2025]).unwrap().fdd());
    }
}

#[test]
fn roots_may_be_absent_or_spelt_as_in_hla_13() {
    let buoy = class("Buoy", &attribute("Light"));
    let expected = create(&[&objects(2010, &buoy)]).unwrap();
    for classes in [buoy.clone(), class("ObjectRoot", &(attribute("privilegeToDelete") + &buoy))] {
        assert_eq!(
            create(&[&xml(2010, &format!("<objects>{classes}</objects>"))]).unwrap().fdd(),
            expected.fdd()
        );
    }
    let fdd = expected.fdd();
    let handle = fdd.object_class_named("Buoy").unwrap();
    for name in ["HLAobjectRoot.Buoy", "ObjectRoot.Buoy", "objectRoot.Buoy"] {
        assert_eq!(fdd.object_class_named(name), Some(handle));
    }
    for name in
        ["", ".", "buoy", "Buoy.", ".Buoy", "HLAobjectRoot.", "HLAobjectRoot.HLAobjectRoot", "Buoy.Light"]
    {
        assert_eq!(fdd.object_class_named(name), None, "{name}");
    }
    assert_eq!(fdd.object_class_named("HLAobjectRoot"), Some(ObjectClassHandle::ROOT));
    assert_eq!(fdd.interaction_class_named("InteractionRoot"), Some(InteractionClassHandle::ROOT));
    assert_eq!(fdd.attribute_named(handle, "privilegeToDelete"), Some(AttributeHandle::PRIVILEGE_TO_DELETE));
}

#[test]
fn no_handle_makes_a_look_up_panic() {
    let model = create(&[XML_2010]).unwrap();
    for (fdd, number) in
        [(&**model.fdd(), 0), (model.fdd(), 9999), (model.fdd(), u32::MAX), (&Fdd::default(), 1)]
    {
        assert!(fdd.object_class(number.into()).is_none() && fdd.interaction_class(number.into()).is_none());
        assert!(fdd.dimension(number.into()).is_none() && fdd.transportation(number.into()).is_none());
        assert_eq!(fdd.slot(number.into(), AttributeHandle(1)), None);
        assert_eq!(fdd.slot(ObjectClassHandle::ROOT, number.into()), None);
        assert!(!fdd.has_parameter(number.into(), ParameterHandle(1)));
        assert!(!fdd.has_parameter(InteractionClassHandle::ROOT, number.into()));
        assert_eq!(fdd.attribute_named(number.into(), "HLAprivilegeToDeleteObject"), None);
        assert_eq!(
            fdd.object_lineage(number.into()).count() + fdd.interaction_lineage(number.into()).count(),
            0
        );
    }
}

#[test]
fn written_xml_loads_to_the_same_model() {
    for (edition, text) in [(Edition::Ieee2010, XML_2010), (Edition::Ieee2025, XML_2025)] {
        let text = text.replace("Souls", "Souls &amp; &lt;pets>");
        let model = ObjectModel::create(edition, None, &[module("a", text)]).unwrap();
        let again = ObjectModel::create(edition, None, &[module("b", model.fdd_xml(edition))]).unwrap();
        assert_eq!(again.fdd(), model.fdd());
        assert!(model.data_types().all(|(name, data_type)| again.data_type(name) == Some(data_type)));
        assert_eq!(again.fdd_xml(edition), model.fdd_xml(edition));

        let mim = ObjectModel::create(edition, Some(&module("mim", model.mim_xml())), &[]).unwrap();
        assert_eq!(mim.fdd(), ObjectModel::create(edition, None, &[]).unwrap().fdd());
    }
}

#[test]
fn a_model_survives_the_wire_and_a_save() {
    let model = create(&[XML_2010]).unwrap();
    let fdd: Fdd = postcard::from_bytes(&postcard::to_stdvec(model.fdd()).unwrap()).unwrap();
    assert_eq!(&fdd, &**model.fdd());
    assert_eq!(fdd.object_class_named("Vessel").unwrap(), model.fdd().object_class_named("Vessel").unwrap());

    let restored: ObjectModel = postcard::from_bytes(&postcard::to_stdvec(&model).unwrap()).unwrap();
    assert_eq!(restored.modules().collect::<Vec<_>>(), [("0", XML_2010)]);
    for text in [XML_2025.into(), XML_2010.replace("Pull", "Push")] {
        let extend =
            |model: &ObjectModel| model.extended(&[module("b", &*text)]).map(|new| new.fdd().clone());
        assert_eq!(extend(&restored), extend(&model));
    }
}
