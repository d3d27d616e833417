//! How many receive-order messages pass in a second.

use anyhow::{Result, ensure};

use crate::board::nanoseconds;
use crate::federate::Federate;
use crate::heard::{Expectation, PROGRESS_STEP};
use crate::meter::report;
use crate::model::REDUCED_RATE;
use crate::order::Event::{Discovery, Message};
use crate::order::Order;
use crate::order::Service::*;

const VALUE_BYTES: usize = 64;
const BURST: u64 = 256;

pub async fn update(f: &Federate) -> Result<()> {
    updates(f, 1, f.plan.size).await
}

pub async fn attributes(f: &Federate) -> Result<()> {
    updates(f, f.plan.size, 16).await
}

pub async fn fanout(f: &Federate) -> Result<()> {
    updates(f, 1, VALUE_BYTES).await
}

async fn updates(f: &Federate, attributes: usize, size: usize) -> Result<()> {
    f.join().await;
    let things = f.things(attributes, size).await;
    f.populate(things, 1).await;
    stream(f, Expectation::every(attributes * size), |_| things.to(Update)).await
}

/// Role 0 sends flat out, at most 50,000 messages or 64 MiB ahead of the slowest receiver. A message counts
/// once, when every receiver has it.
async fn stream(f: &Federate, expectation: Expectation, message: impl Fn(u64) -> Order) -> Result<()> {
    f.heard().expectation = Expectation { shows_progress: true, ..expectation };
    f.meet().await;
    if !f.leads() {
        return f.serve(0.001).await;
    }
    let window = ((64 << 20) / expectation.size as u64).clamp(4 * PROGRESS_STEP, 50_000);
    let received = || f.board.progress[1..f.plan.roles].iter().map(|slot| slot.get()).min().unwrap_or(0);
    let (mut meter, mut sent) = (f.meter(), 0);
    while meter.goes_on(received()) {
        if sent > received() + window {
            f.pump().await;
        } else {
            burst(f, &mut sent, BURST.min(window / 4), &message).await;
        }
    }
    while received() + PROGRESS_STEP <= sent {
        f.pump().await;
    }
    report("rate", meter.rate(), "messages/s");
    Ok(())
}

pub async fn burst(f: &Federate, sent: &mut u64, count: u64, message: impl Fn(u64) -> Order) {
    for left in (0..count).rev() {
        *sent += 1;
        f.give(Order { is_in_burst: left > 0, ..message(*sent).stamped(f.stamp(*sent)) }).await;
    }
}

/// Best-effort updates of each object in turn, to a subscriber that wants a few a second.
pub async fn reduced(f: &Federate) -> Result<()> {
    let objects = f.plan.size;
    f.join().await;
    f.heard().expectation = Expectation { is_consecutive: false, ..Expectation::every(VALUE_BYTES) };
    let things = f.things(1, VALUE_BYTES).await;
    f.give_with(things.to(if f.leads() { PublishGroup } else { SubscribeGroup }), "Reduced").await;
    f.settle().await;
    f.register(things, objects).await;
    f.meet().await;

    let (mut meter, mut sent) = (f.meter(), 0);
    while f.leads() && (meter.goes_on(sent) || sent < objects as u64) {
        burst(f, &mut sent, BURST, |sequence| things.to(Update).on(sequence as usize % objects)).await;
    }
    f.meet().await;
    if f.leads() {
        report("rate", meter.rate(), "messages/s");
    } else {
        f.pump_until(Message, objects as u64).await;
        let seconds = (nanoseconds() - f.board.mark.get()) as f64 / 1e9;
        let (reflected, most) = (f.count(Message), objects as f64 * (seconds * REDUCED_RATE + 1.0));
        ensure!(reflected as f64 <= most, "{reflected} updates passed in {seconds} s");
    }
    Ok(())
}

/// An interaction to each object in turn.
pub async fn directed(f: &Federate) -> Result<()> {
    let objects = f.plan.size;
    f.join().await;
    let things = f.things(1, VALUE_BYTES).await;
    let send = f.interaction(0, VALUE_BYTES).await;
    f.give(send.to(if f.leads() { PublishDirected } else { SubscribeDirected })).await;
    f.populate(things, objects).await;
    stream(f, Expectation::every(VALUE_BYTES), |sequence| {
        send.to(SendDirected).on(sequence as usize % objects)
    })
    .await
}

const RPR_CLASSES: [&str; 3] = ["Platform.GroundVehicle", "Platform.Aircraft", "Lifeform.Human"];

/// What a DIS gateway sends of an entity, with the sizes of the encodings. An update has the first few.
const RPR_ATTRIBUTES: [(&str, usize); 14] = [
    ("Spatial", 84),
    ("ArticulatedParametersArray", 44),
    ("DamageState", 4),
    ("FlamesPresent", 1),
    ("SmokePlumePresent", 1),
    ("Immobilized", 1),
    ("PowerPlantOn", 1),
    ("EntityType", 8),
    ("EntityIdentifier", 6),
    ("AlternateEntityType", 8),
    ("ForceIdentifier", 1),
    ("Marking", 12),
    ("CamouflageType", 4),
    ("IsConcealed", 1),
];
/// Movement, movement with a turret, a change of appearance, and a heartbeat.
const RPR_MIXES: [usize; 4] = [1, 2, 7, 14];

fn rpr_mix(sequence: u64) -> usize {
    match sequence % 101 {
        0..80 => 0,
        80..92 => 1,
        92..96 => 2,
        _ => 3,
    }
}

/// An exercise on the RPR FOM. The entities are updated in no order.
pub async fn rpr(f: &Federate) -> Result<()> {
    const ENTITY: &str = "BaseEntity.PhysicalEntity";
    let entities = f.plan.size;
    f.join().await;
    let mut mixes = Vec::new();
    for attributes in RPR_MIXES {
        mixes.push(f.group(ENTITY, &RPR_ATTRIBUTES[..attributes]).await);
    }
    let mut classes = Vec::new();
    for class in RPR_CLASSES {
        classes.push(f.group(&format!("{ENTITY}.{class}"), &RPR_ATTRIBUTES).await);
    }
    for class in &classes {
        f.give(class.to(if f.leads() { PublishGroup } else { SubscribeGroup })).await;
    }
    f.settle().await;
    if f.leads() {
        for class in classes.iter().cycle().take(entities) {
            f.give(class.to(Register)).await;
        }
    } else {
        f.pump_until(Discovery, entities as u64).await;
    }

    let bytes =
        |_, sequence| RPR_ATTRIBUTES[..RPR_MIXES[rpr_mix(sequence)]].iter().map(|it| it.1 as u64).sum();
    let turns = super::shuffled(entities);
    let expectation = Expectation { bytes: Some(bytes), ..Expectation::every(VALUE_BYTES) };
    stream(f, expectation, |sequence| {
        mixes[rpr_mix(sequence)].to(Update).on(turns[sequence as usize % entities])
    })
    .await
}

/// Interactions pile up for a federate that is not evoking, and are then delivered.
pub async fn backlog(f: &Federate) -> Result<()> {
    let (messages, sent) = (f.plan.size as u64, &f.board.progress[0]);
    f.join().await;
    let send = f.exchange(VALUE_BYTES, Expectation::every(VALUE_BYTES)).await;
    if f.leads() {
        f.mark();
        burst(f, &mut 0, messages, |_| send).await;
        sent.set(messages);
    } else {
        f.sleep_until(|| sent.get() == messages);
        f.pump_until(Message, messages).await;
        f.report_job("time");
    }
    f.report_memory().await
}
