//! The management object model (clause 11). What is sent and expected is encoded here, from the MIM.

pub mod attributes;
pub mod editions;
mod manager;
pub mod reporting;
pub mod requests;
pub mod services;

use self::manager::*;
use crate::scenarios::shorthand::*;

type Bytes = Vec<u8>;

fn number(value: i32) -> Bytes {
    value.to_be_bytes().into()
}

fn boolean(value: bool) -> Bytes {
    number(value.into())
}

fn text(text: &str) -> Bytes {
    let units: Vec<u16> = text.encode_utf16().collect();
    number(units.len() as i32).into_iter().chain(units.into_iter().flat_map(u16::to_be_bytes)).collect()
}

fn opaque(bytes: &[u8]) -> Bytes {
    [&number(bytes.len() as i32), bytes].concat()
}

/// An `HLAinteger64Time`, or its interval.
fn ticks(ticks: i64) -> Bytes {
    opaque(&ticks.to_be_bytes())
}

/// An empty array, which also stands for an undefined value.
fn empty() -> Bytes {
    number(0)
}

/// Takes a value apart, element by element.
struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn take(&mut self, length: usize) -> &[u8] {
        self.at += length;
        self.bytes.get(self.at - length..self.at).expect("the value is too short for its data type")
    }

    fn number(&mut self) -> i32 {
        self.at = self.at.next_multiple_of(4);
        i32::from_be_bytes(self.take(4).try_into().unwrap())
    }

    fn text(&mut self) -> String {
        let length = self.number() as usize;
        let (units, _) = self.take(2 * length).as_chunks();
        String::from_utf16(&Vec::from_iter(units.iter().copied().map(u16::from_be_bytes))).unwrap()
    }

    fn handle<H: Handle>(&mut self, federate: &Federate) -> H {
        let length = self.number() as usize;
        federate.decode(self.take(length))
    }

    fn array<T>(&mut self, mut element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.number()).map(|_| element(self)).collect()
    }
}

/// Reads a whole value.
#[track_caller]
fn read<'a, T>(bytes: &'a [u8], take: impl FnOnce(&mut Reader<'a>) -> T) -> T {
    let mut reader = Reader { bytes, at: 0 };
    let value = take(&mut reader);
    assert_eq!(reader.at, bytes.len(), "the value is too long for its data type");
    value
}

fn texts(bytes: &[u8]) -> Vec<String> {
    read(bytes, |it| it.array(Reader::text))
}

/// Creates the federation with `Signal` as a directed interaction of `Unit`, in HLA 4.
fn create_with_directed_signal(stage: &Stage) {
    let directed = "<directedInteraction><name>HLAinteractionRoot.Signal</name></directedInteraction>";
    let text = format!(
        "<objectModel xmlns=\"http://standards.ieee.org/IEEE1516-2025\">\
         <modelIdentification><name>Directed</name><type>FOM</type></modelIdentification>{}</objectModel>",
        objects(&scaffold("objectClass", "Unit", directed))
    );
    stage.create([stage.fom(), stage.file("Directed.xml", text)], Timeline::INTEGER);
}
