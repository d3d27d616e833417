//! Jobs that touch each of many objects once.

use anyhow::{Result, ensure};

use crate::federate::Federate;
use crate::heard::Expectation;
use crate::order::Event::{self, *};
use crate::order::Service::*;

const VALUE_BYTES: usize = 64;

/// From the first registration to the last discovery, and from the first deletion to the last removal.
pub async fn register(f: &Federate) -> Result<()> {
    f.join().await;
    let things = f.things(10, VALUE_BYTES).await;
    f.populate(things, 0).await;
    f.register(things, f.plan.size).await;
    if !f.leads() {
        f.report_job("time");
    }
    f.report_memory().await?;
    if f.leads() {
        f.mark();
        for object in 0..f.plan.size {
            f.give(Delete.order().on(object)).await;
        }
        return Ok(());
    }
    finish(f, Removal, "delete").await
}

/// From just before a federate connects until it has discovered everything.
pub async fn late_join(f: &Federate) -> Result<()> {
    if f.leads() {
        f.join().await;
        let things = f.things(10, VALUE_BYTES).await;
        f.give(things.to(PublishGroup)).await;
        f.register(things, f.plan.size).await;
        // The RTI must have taken in the registrations before the clock starts.
        f.give(things.to(PublishGroup)).await;
        f.pump_for(f.plan.settling * f.plan.size as f64 / 10_000.0).await;
        f.meet().await;
        return Ok(());
    }
    f.meet().await;
    f.mark();
    f.join().await;
    f.give(f.things(10, VALUE_BYTES).await.to(SubscribeGroup)).await;
    finish(f, Discovery, "time").await
}

/// One federate acquires an attribute of each object, and the owner releases each when asked.
pub async fn ownership(f: &Federate) -> Result<()> {
    f.join().await;
    let things = f.things(1, VALUE_BYTES).await;
    f.give(things.to(PublishGroup)).await;
    f.populate(things, f.plan.size).await;
    if !f.leads() {
        f.mark();
    }
    for object in 0..f.plan.size {
        if f.leads() {
            f.until(ReleaseRequest, object as u64 + 1).await?;
        }
        f.give(things.to(if f.leads() { Release } else { Acquire }).on(object)).await;
    }
    if f.leads() { Ok(()) } else { finish(f, Acquisition, "time").await }
}

/// Both federates know every object. One is deleted after the save, and is updated after the restore.
pub async fn save(f: &Federate) -> Result<()> {
    f.join().await;
    f.heard().expectation = Expectation::every(VALUE_BYTES);
    let things = f.things(1, VALUE_BYTES).await;
    f.populate(things, f.plan.size).await;
    for (count, request, part, name) in
        [(1, RequestSave, Save, "time"), (2, RequestRestore, Restore, "restore")]
    {
        if f.leads() {
            f.mark();
            f.give_with(request.order(), "bench").await;
        }
        f.pump_until(Initiation, count).await;
        f.give(part.order()).await;
        f.pump_until(Completion, count).await;
        if f.leads() {
            f.report_job(name);
            f.give(things.to(if part == Save { Delete } else { Update }).stamped(f.stamp(1))).await;
        } else {
            f.pump_until(if part == Save { Removal } else { Message }, 1).await;
        }
        f.meet().await;
    }
    f.report_memory().await
}

/// Waits for one such event for each object, and reports the time.
async fn finish(f: &Federate, event: Event, figure: &str) -> Result<()> {
    f.pump_until(event, f.plan.size as u64).await;
    f.report_job(figure);
    f.pump().await;
    ensure!(f.count(event) == f.plan.size as u64, "{event:?} came {} times", f.count(event));
    Ok(())
}
