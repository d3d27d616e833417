use std::collections::BTreeSet;

use partita::{FederateHandle, Module, Time, Timeline};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantNames;

use super::*;

#[cfg(feature = "shared")]
mod reference;

fn open(source: Source) -> Result<Module> {
    Ok(match source {
        Source::File { name, content } => Module { designator: name.into(), content: content.into() },
        _ => Module { designator: "elsewhere".into(), content: Vec::new() },
    })
}

#[test]
fn every_callback_and_all_but_two_services_have_a_message() {
    let context = Context::new(Timeline::FLOAT, &open);
    let callbacks =
        (1..=callbacks::LAST).map(|number| callbacks::read(number, &[], &context).unwrap().unwrap().name());
    assert_eq!(BTreeSet::from_iter(callbacks), Callback::VARIANTS.iter().copied().collect());

    // A lone module cannot be empty, so these have an empty URL.
    let body = |number| match number {
        6 | 7 => &[0x12, 2, 0x1a, 0][..],
        10 | 11 => &[0x1a, 2, 0x1a, 0],
        _ => &[],
    };
    let calls =
        (6..=calls::LAST).map(|number| calls::read(number, body(number), &context).unwrap().unwrap().name());
    let calls = BTreeSet::from_iter(calls);
    let missing = Vec::from_iter(
        Call::VARIANTS.iter().copied().filter(|name| !calls.contains(name) && !Call::is_only_in_hla13(name)),
    );
    assert_eq!(missing, ["GetAvailableDimensionsForClassAttribute", "GetTimeImplementationName"]);
}

#[test]
fn results_have_what_clients_insist_on() {
    let response = |service, reply: Reply| {
        let mut out = Vec::new();
        Service(service).write_reply(&reply, "T", &mut out);
        out
    };
    assert_eq!(response(64, Reply::Retraction(None)), [0x8a, 4, 0]);
    assert_eq!(
        response(15, FederateHandle(9).into()),
        b"\x82\x01\x0d\x0a\x0b\x0a\x06\x0a\x04\0\0\0\x09\x12\x01T"
    );
    assert_eq!(response(100, None::<Time>.into()), b"\xaa\x06\x0e\x0a\x0c\x12\x0a\x0a\x08\0\0\0\0\0\0\0\0");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    /// Small bytes are mostly valid keys and lengths, so many of these get deep into a message.
    #[test]
    fn any_call_that_is_read_is_written_as_the_same_call(
        number in 6..=calls::LAST,
        body in prop::collection::vec(prop::sample::select(&[0, 1, 2, 4, 6, 8, 0x0a, 0x10, 0x12, 0x1a, 0x80][..]), 0..9),
    ) {
        let (context, mut written) = (Context::new(Timeline::INTEGER, &open), Vec::new());
        if let Ok(call) = (Request { service: Service(number), body: &body }).call(&context) {
            prop_assert!(write_call(&call, &mut written));
            let context = Context::new(Timeline::INTEGER, &open);
            prop_assert_eq!(Request::parse(&written)?.call(&context)?, call);
        }
    }
}
