//! The standard's encoder classes. A driver builds these elements, numbered in this order.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::federate::Federate;
use crate::meter::{Meter, report};
use crate::order::Order;
use crate::order::Service::*;

/// Appends an element's encoding, by the workload's size.
type Encoding = fn(&mut Vec<u8>, usize);

const ELEMENTS: [(&str, Encoding); 7] = [
    ("record", |out, _| record(out)),
    ("float", |out, _| put(out, 1.5f64.to_be_bytes())),
    // An HLAunicodeString.
    ("string", |out, size| array(out, size, |out| put(out, [0, b'w']))),
    ("opaque", |out, size| array(out, 10 * size, |out| out.push(b'b'))),
    ("floats", |out, size| array(out, 10 * size, |out| put(out, 1.5f64.to_be_bytes()))),
    ("records", |out, size| array(out, size, record)),
    // Its discriminant is an octet, and its other alternative a 32-bit float.
    ("variant", |out, _| {
        out.push(2);
        record(out);
    }),
];

fn put<const SIZE: usize>(out: &mut Vec<u8>, bytes: [u8; SIZE]) {
    out.resize(out.len().next_multiple_of(SIZE), 0);
    out.extend(bytes);
}

fn array(out: &mut Vec<u8>, count: usize, element: impl Fn(&mut Vec<u8>)) {
    put(out, (count as u32).to_be_bytes());
    (0..count).for_each(|_| element(out));
}

fn record(out: &mut Vec<u8>) {
    out.resize(out.len().next_multiple_of(8), 0);
    out.push(1);
    put(out, 2i32.to_be_bytes());
    (0..6).for_each(|axis| put(out, f64::from(axis).to_be_bytes()));
    put(out, 3i16.to_le_bytes());
    put(out, 7u32.to_be_bytes());
    out.extend(b"marking");
}

const VARIANT: usize = ELEMENTS.len() - 1;

pub async fn encoders(f: &Federate) -> Result<()> {
    time(f, 0..VARIANT).await
}

pub async fn variant(f: &Federate) -> Result<()> {
    time(f, VARIANT..ELEMENTS.len()).await
}

async fn time(f: &Federate, elements: Range<usize>) -> Result<()> {
    for number in elements {
        let (name, encode) = ELEMENTS[number];
        let mut bytes = Vec::new();
        encode(&mut bytes, f.plan.size);
        let checksum = bytes.iter().zip(1..).map(|(&byte, position)| u64::from(byte) * position).sum();
        f.give(Order { size: f.plan.size as u32, ..Element.order().on(number) }).await;
        ensure!(f.heard().encoding == (checksum, bytes.len() as u64), "the {name} has the wrong encoding");

        let batch = (20_000 / bytes.len() as u64).max(1);
        for (service, verb) in [(Encode, "encode"), (Decode, "decode"), (BuildAndEncode, "build")] {
            let (mut meter, mut done) = (Meter::new(f.plan.warm_up / 8.0, f.plan.seconds / 8.0), 0);
            while meter.goes_on(done) {
                f.give(service.order().stamped(batch)).await;
                done += batch;
            }
            report(&format!("{verb}_{name}"), 1e9 / meter.rate(), "ns");
        }
    }
    Ok(())
}
