//! The encoders, against bytes that are written out here.

use Element::*;

use crate::frame::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(records_are_padded, "IEEE 1516.2-2010, 4.13.9").field_case("F25"),
    standard!(only_variable_arrays_have_a_count, "IEEE 1516.2-2010, 4.13.9").field_case("F25"),
    standard!(a_boundary_comes_from_the_members, "IEEE 1516.2-2010, 4.13.9").field_case("F25"),
    standard!(unicode_strings_count_utf16_units, "IEEE 1516.2-2010, 4.13.6").field_case("F26"),
];

fn records_are_padded(stage: &Stage) {
    check(stage, FixedRecord(vec![Octet(7), Float64Be(1.0)]), "07 00000000000000 3ff0000000000000");
    check(stage, FixedRecord(vec![Integer32Be(-2), Octet(7)]), "fffffffe 07");
}

fn only_variable_arrays_have_a_count(stage: &Stage) {
    check(stage, FixedArray(vec![Integer32Be(1), Integer32Be(2)]), "00000001 00000002");
    check(stage, VariableArray(vec![Integer32Be(1), Integer32Be(2)]), "00000002 00000001 00000002");
    check(stage, VariableArray(vec![Float64Be(1.0)]), "00000001 00000000 3ff0000000000000");
}

fn a_boundary_comes_from_the_members(stage: &Stage) {
    let octets = FixedArray(vec![Octet(2), Octet(3), Octet(4), Octet(5)]);
    check(stage, FixedRecord(vec![Octet(1), octets]), "01 02030405");
    let record = |number| FixedRecord(vec![Integer32Be(number), Octet(9)]);
    check(stage, FixedArray(vec![record(1), record(2)]), "00000001 09 000000 00000002 09");
}

fn unicode_strings_count_utf16_units(stage: &Stage) {
    check(stage, UnicodeString("".into()), "00000000");
    check(stage, UnicodeString("aé\u{1f680}".into()), "00000004 0061 00e9 d83d de80");
}

/// The element encodes as these bytes, and so does a blank one once it has decoded them.
#[track_caller]
fn check(stage: &Stage, element: Element, hexadecimal: &str) {
    let digits = hexadecimal.replace(' ', "");
    let byte = |index| u8::from_str_radix(&digits[index..index + 2], 16).unwrap();
    let bytes = Vec::from_iter((0..digits.len()).step_by(2).map(byte));
    let federate = stage.unconnected("a");
    let decode = Request::Encode { element: blank(&element), decoding: Some(bytes.clone()) };
    assert_eq!(federate.perform(Request::Encode { element, decoding: None }), Outcome::Bytes(bytes.clone()));
    assert_eq!(federate.perform(decode), Outcome::Bytes(bytes));
}

fn blank(element: &Element) -> Element {
    match element {
        Octet(_) => Octet(0),
        Integer32Be(_) => Integer32Be(0),
        Float64Be(_) => Float64Be(0.0),
        UnicodeString(_) => UnicodeString("blank".into()),
        FixedRecord(fields) => FixedRecord(fields.iter().map(blank).collect()),
        FixedArray(items) => FixedArray(items.iter().map(blank).collect()),
        VariableArray(items) => VariableArray(vec![blank(&items[0])]),
    }
}
