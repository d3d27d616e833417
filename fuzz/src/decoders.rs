//! The encoded values that the Rust code reads: those of a model's data types, times, intervals, passwords and the
//! MOM's parameters. `cxx/encoders.cpp` is the target for the C++ encoders.

use std::sync::LazyLock;

use partita::model::{Decoded, Decoder, ObjectModel};
use partita::*;
use partita_soak::fdd;

use crate::scene::{HONEST, Scene, UNRULY};

static TYPES: LazyLock<(Vec<String>, Decoder)> = LazyLock::new(|| {
    let content = include_str!("../../rti-core/tests/models/types.xml").into();
    let module = Module { designator: "types.xml".into(), content };
    let model = ObjectModel::create(Edition::Ieee2025, None, &[module]).unwrap();
    (model.data_types().map(|(name, _)| name.into()).collect(), Decoder::new(&model))
});

/// The rest is read as a value of every type. If the first byte is the number of an interaction class, it is also
/// sent as that class's parameters, each after its length.
pub fn run(input: &[u8]) {
    let Some((&first, mut rest)) = input.split_first() else { return };
    let (types, decoder) = &*TYPES;
    for value in types.iter().filter_map(|name| decoder.decode(name, rest).ok()).chain([Decoded::guess(rest)])
    {
        std::hint::black_box(value.to_string());
    }
    for implementation in [Timeline::INTEGER, Timeline::FLOAT] {
        if let Ok(time) = Time::decode(implementation, rest) {
            assert_eq!(Time::decode(implementation, &time.encode()).unwrap().encode(), time.encode());
        }
        if let Ok(span) = Interval::decode(implementation, rest) {
            assert_eq!(Interval::decode(implementation, &span.encode()).unwrap().encode(), span.encode());
        }
    }
    if let Some(password) = (Credentials { data: rest.into(), ..Credentials::password("") }).to_password() {
        assert_eq!(Credentials::password(&password).to_password(), Some(password));
    }

    let class = InteractionClassHandle(first.into());
    if fdd().interaction_class(class).is_none() {
        return;
    }
    let values = parameters(class).map_while(|parameter| {
        let (&length, after) = rest.split_first()?;
        let value;
        (value, rest) = after.split_at(after.len().min(length.into()));
        Some((parameter, value))
    });
    let mut scene = Scene::new();
    scene.call(UNRULY, &Call::PublishInteractionClass { class });
    scene.call(
        UNRULY,
        &Call::SendInteraction { class, values: values.collect(), tag: Tag::default(), time: None },
    );
    scene.call(HONEST, &Call::QueryGalt {});
    scene.check();
}

fn parameters(class: InteractionClassHandle) -> impl Iterator<Item = ParameterHandle> {
    fdd().parameters().map(|(parameter, _)| parameter).filter(move |&it| fdd().has_parameter(class, it))
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![[&[0], &Credentials::password("pässword").data[..]].concat()];
    seeds.push([vec![0], Time::Float(1.5).encode()].concat());
    for (class, _) in fdd().interaction_classes() {
        // The handle 1, as an array of four bytes.
        let values = [8, 0, 0, 0, 4, 0, 0, 0, 1].repeat(parameters(class).count());
        seeds.extend(u8::try_from(class.0).map(|first| [vec![first], values].concat()));
    }
    seeds
}
