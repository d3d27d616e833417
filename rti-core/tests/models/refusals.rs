//! Bad files get an error with the file, the line and the cause.

use partita_core::model::ModelErrorKind::{
    self, ErrorReadingFom, ErrorReadingMim, InconsistentFom, InvalidFom, InvalidMim,
};
use partita_core::model::{Edition, ObjectModel, limits};

use crate::{FED, XML_2000, XML_2010, XML_2025, attribute, class, create, module, objects};

#[track_caller]
fn assert_refused(content: impl Into<Vec<u8>>, kind: ModelErrorKind, line: u32, cause: &str) {
    let error = ObjectModel::create(Edition::Ieee2010, None, &[module("é.xml", content)]).unwrap_err();
    assert_eq!(error.kind, kind, "{error}");
    assert!(
        error.message.starts_with(&format!("é.xml:{line}: ")) && error.message.contains(cause),
        "{error}"
    );
}

#[test]
fn malformed_xml() {
    let refused = |text: &str, line, cause| assert_refused(text, ErrorReadingFom, line, cause);
    refused("", 1, "empty");
    refused("\nname,type", 2, "neither XML nor FED");
    refused("<?xml version='1.0'?>", 1, "no objectModel");
    refused("<html/>", 1, "not objectModel");
    refused("<objectModel/>\n<objectModel/>", 2, "second root");
    refused("<objectModel/>\nend", 2, "outside the root");
    refused("<objectModel>\n<objects>\n", 2, "ends before");
    refused("<objectModel>\n<objects a=b/></objectModel>", 2, "not well-formed");
    refused(&XML_2010.replace("Tug</name>", "Tug</nam>"), 22, "not well-formed");
    refused(&XML_2010.replace("&amp;", "&"), 12, "not well-formed");
}

#[test]
fn malformed_fed() {
    let refused = |text: &str, line, cause| assert_refused(text, ErrorReadingFom, line, cause);
    refused(";; nothing", 1, "no (FED");
    refused("(DIF HLA-OMT v1.3)", 1, "begins with (FED");
    refused(&FED.replace("Souls)", "Souls"), 2, "never closed");
    refused(&FED.replace("Pull reliable receive)", "Pull reliable receive"), 15, "never closed");
    refused(&FED.replace("Souls)", "Souls))"), 20, "closes nothing");
    refused(&FED.replace("attribute Pull", "atribute Pull"), 14, "misspelt");
    refused(&FED.replace("Souls", "Souls Aboard"), 20, "\"Aboard\" is not expected");
    refused(&FED.replace("Souls", "\"Souls"), 20, "quotation mark");
}

#[test]
fn invalid_values() {
    for (text, from, to, line, cause) in [
        (FED, "Pull reliable", "Pull pigeon", 14, "transportation \"pigeon\""),
        (FED, "Pull reliable receive", "Pull reliable soon", 14, "order \"soon\""),
        (FED, "timestamp Chart)", "timestamp Map)", 11, "space \"Map\""),
        (XML_2000, "\"Enabled\"", "\"Maybe\"", 30, "\"Maybe\""),
        (XML_2010, ">TimeStamp<", ">Soon<", 18, "order \"Soon\""),
        (XML_2010, "<name>Pull</name>", "", 23, "attribute has no name"),
        (XML_2010, "Tug", "Tug.Boat", 21, "has a dot"),
        (XML_2010, "Tug", "Tug\nBoat", 22, "line break"),
        (XML_2010, ">100<", ">-1<", 45, "upperBound \"-1\""),
        (XML_2010, "[10..20)", "[20..10)", 45, "value \"[20..10)\""),
        (XML_2010, "[10..20)", "100", 45, "past its upper bound"),
        (XML_2010, "0.5", "0,5", 56, "rate \"0,5\""),
        (XML_2010, "0.5", "NaN", 56, "rate \"NaN\""),
        (XML_2010, "DeleteObjects", "Scuttle", 53, "\"Scuttle\""),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_refused(text.replace(from, to).replace('\n', line_end), InvalidFom, line, cause);
        }
    }
}

#[test]
fn a_name_in_an_encoding_that_the_file_does_not_state() {
    for (text, line) in [(FED, 12), (XML_2010, 20)] {
        assert_refused(
            text.chars().map(|c| c as u8).collect::<Vec<_>>(),
            InvalidFom,
            line,
            "save the file as UTF-8",
        );
    }
}

#[test]
fn undefined_references() {
    let refused = |text: String, line, cause| assert_refused(text, InconsistentFom, line, cause);
    refused(XML_2010.replace("<name>East", "<name>West"), 33, "no module defines the dimension \"East\"");
    refused(XML_2010.replace(">HLAreliable<", ">Pigeon<"), 20, "the transportation \"Pigeon\"");
    refused(
        XML_2025.replace("Root.Signal", "Root.Horn"),
        12,
        "the interaction class \"HLAinteractionRoot.Horn\"",
    );
    refused(objects(2010, &class("A", &class("B", ""))), 1, "HLAobjectRoot.A has only a name");
}

#[test]
fn a_bad_mim_has_its_own_errors() {
    for (text, kind) in
        [("<objectModel>".into(), ErrorReadingMim), (XML_2010.replace("0.5", "x"), InvalidMim)]
    {
        assert_eq!(
            ObjectModel::create(Edition::Ieee2025, Some(&module("mim", text)), &[]).unwrap_err().kind,
            kind
        );
    }
}

#[test]
fn entities_are_never_expanded() {
    let doctype = "<!DOCTYPE objectModel [<!ENTITY boat 'Tug'><!ENTITY outside SYSTEM 'absent.txt'>]>\n";
    for entity in ["&boat;", "&outside;"] {
        let text = format!("{doctype}{}", objects(2010, &class(entity, "")));
        assert_refused(text, ErrorReadingFom, 2, "no DTD is read");
        let prose = objects(2010, &class("Tug", &format!("<semantics>{entity}</semantics>")));
        assert!(create(&[&format!("{doctype}{prose}")]).is_ok());
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for text in [FED, XML_2000, XML_2025] {
        for end in 0..text.trim_end().len() {
            let cut = module("cut", &text.as_bytes()[..end]);
            assert!(ObjectModel::create(Edition::Ieee2010, None, &[cut]).is_err(), "{end}");
        }
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| {
        objects(2010, &(0..depth).fold(String::new(), |inner, _| class("C", &format!("<sharing/>{inner}"))))
    };
    // Around the classes stand the model, the table and the root; inside them, their properties.
    let deepest = create(&[&nested(limits::NESTING - 4)]).unwrap();
    assert!(create(&[&deepest.fdd_xml(Edition::Ieee2010)]).is_ok());
    assert_refused(nested(limits::NESTING - 3), ErrorReadingFom, 1, "200 levels");
    assert_refused(
        format!("<objectModel><notes>{}", "<a>".repeat(100_000)),
        ErrorReadingFom,
        1,
        "200 levels",
    );
    assert_refused(
        format!("(FED (objects {}", "(class C ".repeat(100_000)),
        ErrorReadingFom,
        1,
        "200 levels",
    );
}

#[test]
fn sizes_are_limited() {
    let long = "N".repeat(limits::NAME_BYTES);
    assert!(create(&[&objects(2010, &class("A", &attribute(&long)))]).is_ok());
    assert_refused(objects(2010, &class("A", &attribute(&format!("{long}N")))), InvalidFom, 1, "1024 bytes");
    assert_refused(objects(2010, &class(&long, "")), InvalidFom, 1, "1024 bytes");

    let forms = |keyword, count| (0..count).map(|n| format!("({keyword} N{n})")).collect::<String>();
    let wide = format!("(FED (objects (class A {} {})))", forms("attribute", 4000), forms("class", 1000));
    assert_refused(wide, InvalidFom, 1, "inherited ones included");
    assert_refused(
        format!("(FED (objects {}))", forms("class", limits::CLASSES)),
        InvalidFom,
        1,
        "65536 classes",
    );

    let space = format!("(space {} {})", &long[..1000], forms("dimension", 1000));
    let uses = format!("(attribute A reliable receive {})", &long[..1000]).repeat(100);
    assert_refused(
        format!("(FED (spaces {space}) (objects (class A {uses})))"),
        ErrorReadingFom,
        1,
        "64 MiB",
    );

    let refusal = |modules: &[_]| ObjectModel::create(Edition::Ieee2010, None, modules).unwrap_err().message;
    assert!(refusal(&[module("big", vec![0; limits::MODULE_BYTES + 1])]).contains("64 MiB"));
    assert!(refusal(&vec![module("many", FED); limits::MODULES + 1]).contains("1000 modules"));
}
