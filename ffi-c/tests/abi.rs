//! The header is current and complete, and the ABI only grows. `PARTITA_UPDATE_ABI=1` rewrites the header, and
//! adds to the baseline what is new.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use partita::*;
use strum::{VariantArray, VariantNames};

const HEADER: &str = "../include/partita.h";
const BASELINE: &str = "abi.txt";
/// The structs that may get members at the end: they carry their size, or only the library makes them.
const GROWING: [&str; 4] =
    ["partita_callbacks", "partita_connect_options", "partita_receipt", "partita_time_library"];

fn generate() -> String {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .with_src("../rti-runtime/src/time_library/table.rs")
        .generate()
        .unwrap()
        .write(&mut header);
    String::from_utf8(header).unwrap()
}

fn is_update() -> bool {
    env::var_os("PARTITA_UPDATE_ABI").is_some()
}

/// One line for each constant, type, member and function. Members are numbered, which with their types fixes
/// a struct's layout.
fn facts(header: &str) -> BTreeSet<String> {
    let (mut facts, mut code) = (BTreeSet::new(), Vec::new());
    for line in header.lines().map(str::trim) {
        if line.starts_with("#define") && !line.contains("PARTITA_ABI_REVISION") && !line.ends_with("_H") {
            facts.insert(line.to_owned());
        } else if !line.is_empty() && !line.starts_with(['#', '/']) && !line.contains("extern \"C\"") {
            code.push(line);
        }
    }
    let mut members: Option<Vec<String>> = None;
    for statement in code.join(" ").split_terminator(';').map(str::trim) {
        if let Some(first) = statement.strip_prefix("typedef struct { ") {
            members = Some(vec![first.to_owned()]);
        } else if let Some(name) = statement.strip_prefix("} ") {
            let members = members.take().unwrap();
            if !GROWING.contains(&name) {
                facts.insert(format!("struct {name}: {} members", members.len()));
            }
            facts.extend(
                members.iter().enumerate().map(|(at, member)| format!("struct {name}[{at:02}]: {member}")),
            );
        } else if let Some(members) = &mut members {
            members.push(statement.to_owned());
        } else {
            facts.insert(statement.to_owned());
        }
    }
    facts
}

fn snake_case(name: &str) -> String {
    let words =
        name.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
    words.skip(1).collect::<String>().to_lowercase()
}

#[test]
fn the_header_is_current() {
    let header = generate();
    if is_update() {
        fs::write(HEADER, &header).unwrap();
    }
    assert!(fs::read_to_string(HEADER).unwrap() == header, "run this test with PARTITA_UPDATE_ABI=1");
}

#[test]
fn the_abi_only_grows() {
    let facts = facts(&generate());
    let baseline: BTreeSet<_> = fs::read_to_string(BASELINE).unwrap().lines().map(str::to_owned).collect();
    let broken: Vec<_> = baseline.difference(&facts).collect();
    assert!(broken.is_empty(), "compiled programs rely on {broken:#?}");
    if is_update() {
        return fs::write(BASELINE, facts.iter().flat_map(|fact| [fact, "\n"]).collect::<String>()).unwrap();
    }
    let new: Vec<_> = facts.difference(&baseline).collect();
    assert!(new.is_empty(), "raise PARTITA_ABI_REVISION, and run with PARTITA_UPDATE_ABI=1, to add {new:#?}");
}

#[test]
fn each_kind_of_break_loses_a_fact() {
    let header = generate();
    let before = facts(&header);
    for (old, new) in [
        ("PARTITA_ORDER_RECEIVE 1", "PARTITA_ORDER_RECEIVE 3"),
        ("uint64_t partita_region_handle", "uint32_t partita_region_handle"),
        ("partita_retract(", "partita_withdraw("),
        ("double seconds", "float seconds"),
        ("} partita_time;", "bool exact;\n} partita_time;"),
        ("void (*federation_saved)", "void (*early)(void *context);\nvoid (*federation_saved)"),
    ] {
        assert!(!before.is_subset(&facts(&header.replace(old, new))), "{new}");
    }
    let grown = header.replace("} partita_callbacks;", "void (*late)(void *context);\n} partita_callbacks;");
    assert!(before.is_subset(&facts(&grown)));
}

#[test]
fn every_service_and_callback_is_there() {
    let header = generate();
    for service in Call::VARIANTS {
        assert!(header.contains(&format!(" partita_{}(", snake_case(service))), "{service}");
    }
    for callback in Callback::VARIANTS {
        assert!(header.contains(&format!("(*{})", snake_case(callback))), "{callback}");
    }
}

#[test]
fn constants_have_the_numbers_that_cross_as_they_are() {
    let header = generate();
    let defines = header.lines().filter_map(|line| line.strip_prefix("#define PARTITA_")?.split_once(' '));
    let constants: BTreeMap<_, u32> = defines.map(|(name, value)| (name, value.parse().unwrap())).collect();
    macro_rules! check {
        ($($prefix:literal: $values:expr,)*) => {$(
            for &value in $values {
                let name = format!("{}_{}", $prefix, snake_case(&format!("{value:?}")).to_uppercase());
                assert_eq!(constants.get(name.as_str()), Some(&(value as u32)), "{name}");
            }
        )*};
    }
    use AdditionalSettingsResult::*;
    use ResignAction::*;
    check! {
        "ERROR": ErrorKind::VARIANTS,
        "GROUP": ServiceGroup::VARIANTS,
        "SWITCH": Switch::VARIANTS,
        "SYNCHRONIZATION": SynchronizationPointFailureReason::VARIANTS,
        "SAVE_STATUS": SaveStatus::VARIANTS,
        "SAVE_FAILURE": SaveFailureReason::VARIANTS,
        "RESTORE_STATUS": RestoreStatus::VARIANTS,
        "RESTORE_FAILURE": RestoreFailureReason::VARIANTS,
        "SETTINGS": &[Ignored, FailedToParse, Applied],
        "RESIGN": &[
            UnconditionallyDivestAttributes,
            DeleteObjects,
            CancelPendingOwnershipAcquisitions,
            DeleteObjectsThenDivest,
            CancelThenDeleteThenDivest,
            NoAction,
        ],
    }
    let retraction = MessageRetractionHandle(3 << constants["SERIAL_BITS"] | 5);
    assert_eq!((retraction.federate(), retraction.serial()), (FederateHandle(3), 5));
    assert_eq!(constants["ORDER_RECEIVE"], OrderType::Receive as u32);
    assert_eq!(constants["ORDER_TIMESTAMP"], OrderType::TimeStamp as u32);
    assert_eq!(constants["TRANSPORTATION_RELIABLE"], TransportationTypeHandle::RELIABLE.0);
    assert_eq!(constants["TRANSPORTATION_BEST_EFFORT"], TransportationTypeHandle::BEST_EFFORT.0);
}
