//! Time management. Every federate regulates and is constrained.

use anyhow::{Result, ensure};

use super::streams::burst;
use crate::federate::Federate;
use crate::heard::Expectation;
use crate::meter::report;
use crate::order::Event::{Discovery, Enabled, Grant, Message};
use crate::order::Order;
use crate::order::Service::{self, *};

const LOOKAHEAD: f64 = 0.5;
const VALUE_BYTES: usize = 64;
/// How far beyond its time a federate asks for the next message.
const HORIZON: f64 = 1000.0;
const EVENTS_OF_EACH_FEDERATE: u64 = 16;

fn in_timestamp_order(size: usize, is_consecutive: bool) -> Expectation {
    Expectation { is_in_timestamp_order: true, is_consecutive, ..Expectation::every(size) }
}

async fn enable_time(f: &Federate) -> Result<()> {
    f.meet().await;
    f.give(Constrain.order()).await;
    f.until(Enabled, 1).await?;
    f.give(Regulate.order().at(LOOKAHEAD)).await;
    f.until(Enabled, 2).await?;
    f.meet().await;
    Ok(())
}

/// Returns the time that was granted.
async fn advance(f: &Federate, service: Service, time: f64) -> Result<f64> {
    let grants = f.count(Grant);
    f.give(service.order().at(time)).await;
    f.until(Grant, grants + 1).await?;
    Ok(f.heard().granted)
}

/// Lock step, with time advance requests.
pub async fn steps(f: &Federate) -> Result<()> {
    f.join().await;
    step(f, None).await
}

/// The same, with an update in timestamp order from each federate to all the others in each step.
pub async fn tso(f: &Federate) -> Result<()> {
    f.join().await;
    f.heard().expectation = in_timestamp_order(VALUE_BYTES, true);
    let things = f.things(1, VALUE_BYTES).await;
    for service in [PublishGroup, Register, SubscribeGroup] {
        f.give(things.to(service)).await;
    }
    f.pump_until(Discovery, f.plan.roles as u64 - 1).await;
    f.settle().await;
    step(f, Some(things.to(Update))).await
}

async fn step(f: &Federate, update: Option<Order>) -> Result<()> {
    enable_time(f).await?;
    let (others, neighbour) = (f.plan.roles as u64 - 1, &f.board.progress[(f.role + 1) % f.plan.roles]);
    let (mut meter, mut step) = (f.meter(), 0);
    while !f.leads() || meter.goes_on(step) {
        if let Some(update) = update {
            f.give(update.stamped(f.stamp(step + 1)).at(step as f64 + LOOKAHEAD)).await;
        }
        step += 1;
        f.board.progress[f.role].set(step);
        let granted = advance(f, Advance, step as f64).await?;
        ensure!(
            granted == step as f64 && neighbour.get() >= step,
            "step {step} was granted {granted}, or early"
        );
        ensure!(update.is_none() || f.count(Message) == step * others, "step {step} had the wrong updates");
    }
    report("rate", meter.rate(), "steps/s");
    Ok(())
}

/// Two federates answer each other's interaction, and advance by next message requests.
pub async fn nmr(f: &Federate) -> Result<()> {
    const GAP: f64 = 5.0;
    f.join().await;
    let send = f.exchange(f.plan.size, in_timestamp_order(f.plan.size, true)).await;
    enable_time(f).await?;
    let (mut meter, mut trips, mut now) = (f.meter(), 0, 0.0);
    while !f.leads() || meter.goes_on(trips) {
        let sent = trips + u64::from(f.leads());
        if sent > 0 {
            now += GAP;
            f.give(send.stamped(f.stamp(sent)).at(now)).await;
        }
        (trips, now) = (trips + 1, now + GAP);
        let granted = advance(f, NextMessage, now + HORIZON).await?;
        ensure!(
            granted == now && f.count(Message) == trips,
            "the event at {now} led to a grant at {granted}"
        );
    }
    report("rate", meter.rate(), "trips/s");
    Ok(())
}

/// PHOLD: each event causes one at another federate, chosen at random, after an exponential delay.
pub async fn phold(f: &Federate) -> Result<()> {
    let roles = f.plan.roles;
    f.join().await;
    f.heard().expectation = in_timestamp_order(VALUE_BYTES, false);
    let mut others = Vec::new();
    for role in 0..roles {
        let send = f.interaction(role, VALUE_BYTES).await;
        f.give(send.to(if role == f.role { SubscribeInteraction } else { PublishInteraction })).await;
        others.extend((role != f.role).then_some(send));
    }
    f.settle().await;
    enable_time(f).await?;

    let mut random = fastrand::Rng::with_seed(f.role as u64);
    let (mut meter, mut sent, mut now) = (f.meter(), 0, 0.0);
    while !f.leads() || meter.goes_on(f.board.progress[..roles].iter().map(|slot| slot.get()).sum()) {
        let handled = f.count(Message);
        while sent < EVENTS_OF_EACH_FEDERATE + handled {
            let delay = LOOKAHEAD - 10.0 * (1.0 - random.f64()).ln();
            f.give(others[random.usize(..others.len())].at(now + delay)).await;
            sent += 1;
        }
        f.board.progress[f.role].set(handled);
        now = advance(f, NextMessage, now + HORIZON).await?;
        ensure!(f.heard().message_time == now, "the grant at {now} came without its event");
    }
    report("rate", meter.rate(), "events/s");
    Ok(())
}

/// Interactions with shuffled timestamps are queued, and then one advance delivers them all.
pub async fn queue(f: &Federate) -> Result<()> {
    let messages = f.plan.size as u64;
    f.join().await;
    let send = f.exchange(VALUE_BYTES, in_timestamp_order(VALUE_BYTES, false)).await;
    let times = super::shuffled(if f.leads() { f.plan.size } else { 0 });
    enable_time(f).await?;
    if f.leads() {
        f.mark();
        burst(f, &mut 0, messages, |sequence| send.at(times[sequence as usize - 1] as f64 + 1.0)).await;
    }
    f.give(Advance.order().at(messages as f64)).await;
    f.pump_until(Grant, 1).await;
    if !f.leads() {
        ensure!(f.count(Message) == messages, "the grant came after {} messages", f.count(Message));
        f.report_job("time");
    }
    f.report_memory().await
}
