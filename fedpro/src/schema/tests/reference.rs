//! Holds the tables against those of the standard's schema, in `$PARTITA_SHARED/fedpro`.
//!
//! A sample of each message, with every field set, is built from the reference alone. Reading it and writing it
//! again must give the same bytes, and the names must agree.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::{env, fs};

use partita::protocol::*;
use prost::encoding::{bytes, double, uint32};
use strum::VariantArray;

use super::super::field::Field;
use super::*;

struct Row {
    name: String,
    number: u32,
    is_repeated: bool,
    kind: String,
}

struct Reference(BTreeMap<String, Vec<Row>>);

fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(format!("{}/fedpro/{name}", env::var("PARTITA_SHARED").unwrap())).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

impl Reference {
    fn load() -> Self {
        let mut messages = BTreeMap::<_, Vec<_>>::new();
        for row in table("messages.tsv") {
            let (name, is_repeated, kind) = (row[1].clone(), row[3] == "repeated", row[4].clone());
            let field = row[2].parse().ok().map(|number| Row { name, number, is_repeated, kind });
            messages.entry(row[0].clone()).or_default().extend(field);
        }
        Self(messages)
    }

    /// A string holds its field's name, and a number or a handle its field's number.
    fn sample(&self, row: &Row) -> Vec<u8> {
        let (mut out, number) = (Vec::new(), row.number);
        let wide = ["Region", "Retraction", "LogicalTime"].iter().any(|part| row.kind.contains(part));
        for _ in 0..1 + usize::from(row.is_repeated) {
            match (row.kind.as_str(), self.0.get(&row.kind).map(Vec::as_slice)) {
                ("string" | "bytes", _) => bytes::encode(number, &Vec::from(&*row.name), &mut out),
                ("double", _) => double::encode(number, &1.5, &mut out),
                ("uint32", _) => uint32::encode(number, &number, &mut out),
                (_, None) => uint32::encode(number, &1, &mut out),
                (_, Some([only])) if only.name == "data" => {
                    let data = &u64::from(number).to_be_bytes()[if wide { 0 } else { 4 }..];
                    bytes::encode(number, &[&[0x0a, data.len() as u8], data].concat(), &mut out);
                }
                ("FomModule", Some([file, ..])) => bytes::encode(number, &self.sample(file), &mut out),
                (_, Some(rows)) => {
                    bytes::encode(
                        number,
                        &Vec::from_iter(rows.iter().flat_map(|row| self.sample(row))),
                        &mut out,
                    );
                }
            }
        }
        out
    }

    /// Our variant's name is in the message's, and our fields have its fields' types and words.
    fn compare(&self, member: &Row, variant: &str, fields: &[(&str, &str)]) {
        let message = member.kind.replace("SaveNot", "Save").replace("RestoreNotComplete", "RestoreComplete");
        let message = message.replace("NameAndRegions", "Regions").to_lowercase();
        let stem = variant.strip_suffix("Switch").unwrap_or(variant).to_lowercase();
        assert!(message.starts_with(&stem), "{} is read as {variant}", member.kind);
        let rows = &self.0[&member.kind];
        assert_eq!(fields.len(), rows.len(), "{}", member.kind);
        for (&(name, kind), row) in fields.iter().zip(rows) {
            assert_eq!(kind, format!("{}{}", if row.is_repeated { "repeated " } else { "" }, row.kind));
            if rows.iter().filter(|other| other.kind == row.kind).count() > 1 {
                let theirs = row.name.to_lowercase();
                let word = if name == "name" { "federatename" } else { name };
                assert!(
                    word.split('_').all(|word| theirs.contains(word)),
                    "{name} is {}.{}",
                    member.kind,
                    row.name
                );
            }
        }
    }
}

#[test]
fn calls_and_their_responses() {
    let reference = Reference::load();
    let (requests, responses) = (&reference.0["CallRequest"], &reference.0["CallResponse"]);
    assert_eq!((requests.len(), responses.len()), (calls::LAST as usize, calls::LAST as usize + 1));
    for member in requests {
        let (sample, mut written) = (reference.sample(member), Vec::new());
        let (request, context) = (Request::parse(&sample).unwrap(), Context::new(Timeline::INTEGER, &open));
        assert_eq!(request.service.is_connect(), member.kind.starts_with("Connect"));
        if request.service.is_connect() {
            request.connect(&context).unwrap().write(&mut written);
        } else if request.service.is_disconnect() {
            write_disconnect(&mut written);
        } else {
            let call = request.call(&context).unwrap();
            reference.compare(member, call.name(), &calls::describe(member.number, &call));
            check_fixed_arguments(&member.kind, &call);
            write_call(&call, &mut written);
        }
        assert_eq!(written, sample, "{}", member.kind);

        let response = responses.iter().find(|response| response.number == member.number + 1).unwrap();
        let (sample, mut written) = (reference.sample(response), Vec::new());
        if let Response::Returned(reply, time) = Response::read(&sample, &context).unwrap() {
            request.service.write_reply(&reply, &time.unwrap_or_default(), &mut written);
            assert_eq!(written, sample, "{}", response.kind);
        }
    }
}

fn check_fixed_arguments(message: &str, call: &Call) {
    let shown = format!("{call:?}");
    for (part, argument) in [
        ("Passively", "active: false"),
        ("Universally", "universally: true"),
        ("NotComplete", "successfully: false"),
    ] {
        assert_eq!(message.contains(part), shown.contains(argument), "{message} is read as {shown}");
    }
    if let Call::GetSwitch { switch } | Call::SetSwitch { switch, .. } = call {
        assert!(message[3..].eq_ignore_ascii_case(&format!("{switch:?}SwitchRequest")), "{message}");
    }
}

#[test]
fn callbacks() {
    let reference = Reference::load();
    assert_eq!(reference.0["CallbackRequest"].len(), callbacks::LAST as usize);
    let mut shown = String::new();
    for member in &reference.0["CallbackRequest"] {
        let (sample, mut written) = (reference.sample(member), Vec::new());
        let context = Context::for_client(Timeline::INTEGER);
        let callback = read_callback(&sample, &context).unwrap();
        reference.compare(member, callback.name(), &callbacks::describe(member.number, &callback));
        write_callback(&callback, &mut written);
        assert_eq!(written, sample, "{}", member.kind);
        shown += &format!("{callback:?}");
    }
    // The records that have two fields of one type.
    for record in [
        r#"name: "federationExecutionName", time_implementation: "logicalTimeImplementationName""#,
        r#"name: "federateName", federate_type: "federateType""#,
        "pre_restore: FederateHandle(1), post_restore: FederateHandle(2)",
        "lower: 1, upper: 2",
    ] {
        assert!(shown.contains(record), "{record}");
    }
}

#[test]
fn enumerations() {
    /// Returns how many values there are.
    fn check<T: for<'a> Field<'a> + Debug>() -> usize {
        let kind = <T as Field>::TYPE;
        let values = Vec::from_iter(table("enums.tsv").into_iter().filter(|row| row[0] == kind));
        let read = |number: u32| {
            let mut message = Vec::new();
            uint32::encode(1, &number, &mut message);
            T::read(&message, 1, &Context::for_client("")).map(|value| format!("{value:?}").to_uppercase())
        };
        for row in &values {
            let ours = read(row[2].parse().unwrap()).unwrap();
            assert!(row[1].replace('_', "").contains(&ours), "{} is read as {ours}", row[1]);
        }
        assert!(read(values.len() as u32).is_err());
        values.len()
    }
    let counts = [
        check::<OrderType>(),
        check::<ResignAction>(),
        check::<ServiceGroup>(),
        check::<SynchronizationPointFailureReason>(),
        check::<SaveStatus>(),
        check::<SaveFailureReason>(),
        check::<RestoreStatus>(),
        check::<RestoreFailureReason>(),
    ];
    assert_eq!(counts, [2, 6, 7, 2, 4, 6, 6, 5]);
}

#[test]
fn clients_know_the_names_of_exceptions() {
    let known = table("exceptions.tsv");
    for (edition, column) in [(Edition::Ieee2025, 2), (Edition::Ieee2010, 4)] {
        // The first exists only in 2010, and no server raises it. Those from the second on are HLA 1.3's.
        let (local, hla13) =
            (ErrorKind::InvalidLocalSettingsDesignator, ErrorKind::FederateWasNotAskedToReleaseAttribute);
        for kind in ErrorKind::VARIANTS.iter().filter(|&&kind| kind != local && kind < hla13) {
            let name = kind.name(edition);
            assert!(known.iter().any(|row| row[0] == name && row[column] == "="), "{name} in {edition:?}");
        }
    }
}
