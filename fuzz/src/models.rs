//! FED and XML files. A zero byte and a form feed part one module from the next.

use std::slice;

use partita_core::model::{Decoder, Edition, Module, ObjectModel};

const SEPARATOR: &[u8] = b"\0\x0c";

pub fn run(input: &[u8]) {
    let module = |content: &[u8]| Module { designator: "module".into(), content: content.into() };
    let modules = match input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        Some(end) => vec![module(&input[..end]), module(&input[end + SEPARATOR.len()..])],
        None => vec![module(input)],
    };
    let edition = if input.len().is_multiple_of(2) { Edition::Ieee2010 } else { Edition::Ieee2025 };
    let Ok(model) = ObjectModel::create(edition, None, &modules) else { return };

    // Data types may refer to themselves, or be huge.
    let decoder = Decoder::new(&model);
    model
        .data_types()
        .for_each(|(name, _)| drop(decoder.decode(name, &[0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0])));

    // The MOM hands out the merged model as a module, with which another execution can be created.
    let written = module(model.fdd_xml(edition).as_bytes());
    let again = ObjectModel::create(edition, None, slice::from_ref(&written)).unwrap();
    assert_eq!(again.fdd().attributes().count(), model.fdd().attributes().count());
    assert_eq!(again.fdd().parameters().count(), model.fdd().parameters().count());
}

pub fn seeds() -> Vec<Vec<u8>> {
    let files = [
        include_str!("../../rti-core/tests/models/harbour.fed"),
        include_str!("../../rti-core/tests/models/harbour-2000.xml"),
        include_str!("../../rti-core/tests/models/harbour-2010.xml"),
        include_str!("../../rti-core/tests/models/harbour-2025.xml"),
        include_str!("../../rti-core/tests/models/types.xml"),
        include_str!("../../examples/airfield/Airfield.xml"),
    ];
    let mut seeds = Vec::from(files.map(Vec::from));
    seeds.extend(files.windows(2).map(|pair| [pair[0].as_bytes(), pair[1].as_bytes()].join(SEPARATOR)));
    seeds.push("\u{feff}".encode_utf16().chain(files[0].encode_utf16()).flat_map(u16::to_le_bytes).collect());
    seeds
}
