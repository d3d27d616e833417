//! Values, by their data types.

use std::sync::LazyLock;

use partita_core::model::{Decoded, Decoder, ObjectModel};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static MODEL: LazyLock<ObjectModel> = LazyLock::new(|| super::create(&[include_str!("types.xml")]).unwrap());
static DECODER: LazyLock<Decoder> = LazyLock::new(|| Decoder::new(&MODEL));

fn decode(data_type: &str, hex: &str) -> String {
    let hex = hex.replace(' ', "");
    let bytes: Vec<u8> =
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
    DECODER
        .decode(data_type, &bytes)
        .map_or_else(|error| format!("error: {error}"), |value| value.to_string())
}

fn check(cases: &[(&str, &str, &str)]) {
    for (data_type, hex, expected) in cases {
        assert_eq!(decode(data_type, hex), *expected, "{data_type} {hex}");
    }
}

#[test]
fn the_standards_encodings() {
    check(&[
        ("HLAinteger16BE", "fffe", "-2"),
        ("HLAinteger32LE", "01020000", "513"),
        ("HLAinteger64BE", "8000000000000000", "-9223372036854775808"),
        ("HLAoctet", "ff", "255"),
        ("HLAfloat32BE", "3dcccccd", "0.1"),
        ("HLAfloat64LE", "000000000000f83f", "1.5"),
        ("HLAfloat32BE", "7fc00000", r#""NaN""#),
        ("Count64", "ffffffffffffffff", "18446744073709551615"),
        ("HLAboolean", "00000001", "true"),
        ("HLAASCIIstring", "00000002 6869", r#""hi""#),
        ("HLAunicodeString", "00000003 00e9 d83d dea2", r#""é🚢""#),
        ("HLAopaqueData", "00000002 00ff 0000", r#"{"hex":"00ff"}"#),
        ("Rank", "02", r#""Mate""#),
        ("Rank", "09", "9"),
        ("Grid", "0001 0002 0003 0004", "[1,2,3,4]"),
        ("Sample", "07 00000000000000 3ff8000000000000 01", r#"{"Zone":7,"Depth":1.5,"Rank":"Cadet"}"#),
        (
            "Samples",
            "00000002 00000000  01 00000000000000 0000000000000000 01 00000000000000 \
             02 00000000000000 0000000000000000 02",
            r#"[{"Zone":1,"Depth":0.0,"Rank":"Cadet"},{"Zone":2,"Depth":0.0,"Rank":"Mate"}]"#,
        ),
        ("Samples", "00000000", "[]"),
        ("Duty", "02 000000 0005", r#"{"Rank":"Mate","Watch":5}"#),
        ("Duty", "03 000000 00000006", r#"{"Rank":"Captain","Ship":6}"#),
        ("Duty", "04", r#"{"Rank":"Passenger"}"#),
        ("Duty", "09 000000 08", r#"{"Rank":9,"Code":8}"#),
        ("OpenDuty", "01 000000 00000002 0005", r#"{"Rank":"Cadet","Watch":5}"#),
        ("OpenDuty", "09 000000 00000002 0005", r#"{"Rank":9,"alternative":{"hex":"0005"}}"#),
    ]);
}

#[test]
fn rprs_encodings() {
    check(&[
        ("Callsign", "616200", r#""ab""#),
        ("Callsign", "6162", r#""ab""#),
        ("Callsigns", "616200 00 6300", r#"["ab","","c"]"#),
        ("MarkingArray4", "54310000", r#""T1""#),
        ("MarkingArray4", "01020300", r#"{"hex":"01020300"}"#),
        ("Datum", "00000001 aa 000000 07", r#"{"Value":{"hex":"aa"},"Next":7}"#),
        ("Extended", "01 000000 00000004 0005 ffff", r#"{"Rank":"Cadet","Watch":5}"#),
        ("Antenna", "01 00 0001 0002 0003 0004 09", r#"{"Order":1,"Coefficients":[1,2,3,4],"System":9}"#),
    ]);
}

#[test]
fn bytes_that_do_not_fit_get_the_reason() {
    check(&[
        ("HLAinteger32BE", "0001", "error: the bytes end too soon: 4 are wanted at offset 0"),
        ("HLAinteger16BE", "0001 0002", "error: the value ends after 2 of the 4 bytes"),
        ("HLAASCIIstring", "ffffffff", "error: the bytes end too soon: 4294967295 are wanted at offset 4"),
        ("Extended", "01 000000 00000001 0005", "error: the bytes end too soon: 2 are wanted at offset 8"),
        ("Tokens", "7fffffff", "error: the value has far more parts than bytes"),
        ("Circle", "00", "error: the data types nest deeper than 64 levels"),
        ("Sparse", "00", "error: \"Sparse\" has an encoding of its own"),
        ("Lost", "00", "error: no module defines the data type \"Nowhere\""),
    ]);
}

#[test]
fn an_attribute_falls_back_on_its_bytes() {
    let fdd = MODEL.fdd();
    let attribute = |name| fdd.attribute_named(fdd.object_class_named("Crew").unwrap(), name).unwrap();
    assert_eq!(DECODER.attribute(attribute("Rank"), &[3]).to_string(), r#""Captain""#);
    assert_eq!(DECODER.attribute(attribute("Untyped"), &[3]).to_string(), r#"{"hex":"03"}"#);
    assert_eq!(
        DECODER.attribute(attribute("Rank"), &[3, 1]).to_string(),
        r#"{"hex":"0301","error":"the value ends after 1 of the 2 bytes"}"#
    );
    assert_eq!(Decoded::guess(b"tag\0").to_string(), r#""tag""#);
    assert_eq!(Decoded::guess(b"\0\0").to_string(), r#"{"hex":"0000"}"#);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1516), cases: 100, ..ProptestConfig::default() })]
    #[test]
    fn any_bytes_give_json_or_an_error(
        bytes in prop::collection::vec(prop_oneof![4 => Just(0u8), 2 => 1..5u8, 1 => any::<u8>()], 0..40)
    ) {
        for (name, _) in MODEL.data_types() {
            if let Ok(value) = DECODER.decode(name, &bytes) {
                prop_assert!(serde_json::from_str::<serde_json::Value>(&value.to_string()).is_ok());
            }
        }
    }
}
