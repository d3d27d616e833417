//! Joining, object models, the MOM, and doing nothing.

use std::process;

use anyhow::{Result, ensure};

use crate::federate::Federate;
use crate::meter::{cpu_seconds, report};
use crate::model::Format;
use crate::order::Event::{Discovery, Message};
use crate::order::Service::*;

/// From the creator's connect until it has joined, and then until the others have.
pub async fn join(f: &Federate) -> Result<()> {
    let (started, joined) = (&f.board.progress[0], &f.board.progress[1]);
    if f.leads() {
        f.mark();
        f.join().await;
        f.report_job("time");
        started.set(0);
        joined.set(0);
    }
    f.meet().await;
    if !f.leads() {
        if started.increment() == 1 {
            f.mark();
        }
        f.join().await;
        if joined.increment() == f.plan.roles as u64 - 1 {
            f.report_job("others");
        }
    }
    Ok(())
}

/// Two federates load a model, and look up and declare each class. One registers an object of each.
pub async fn classes(f: &Federate) -> Result<()> {
    if f.leads() {
        f.mark();
    }
    f.join().await;
    let attributes = Vec::from_iter((0..10).map(|number| (format!("A{number}"), 8)));
    for class in 0..f.plan.size {
        let group = f.group(&format!("Thing{class}"), &attributes).await;
        for &service in if f.leads() { &[PublishGroup, Register][..] } else { &[SubscribeGroup] } {
            f.give(group.to(service)).await;
        }
    }
    if !f.leads() {
        f.pump_until(Discovery, f.plan.size as u64).await;
        f.report_job("time");
    }
    f.report_memory().await
}

/// A manager asks for attributes of every federate, again and again.
pub async fn mom(f: &Federate) -> Result<()> {
    let federates = f.plan.roles as u64;
    f.join().await;
    f.meet().await;
    if !f.leads() {
        return f.serve(0.05).await;
    }
    let [class, handle, kind] = if f.plan.format == Format::Fed {
        ["Manager.Federate", "FederateHandle", "FederateType"]
    } else {
        ["HLAmanager.HLAfederate", "HLAfederateHandle", "HLAfederateType"]
    };
    let group = f.group(class, &[(handle, 0), (kind, 0)]).await;
    f.give(group.to(SubscribeGroup)).await;
    f.until(Discovery, federates).await?;
    f.pump_for(0.01).await;
    let (mut meter, mut reflections) = (f.meter(), f.count(Message));
    while meter.goes_on(reflections) {
        reflections += federates;
        f.give(group.to(RequestValues)).await;
        f.until(Message, reflections).await?;
    }
    ensure!(f.count(Discovery) == federates, "the MOM has {} federates", f.count(Discovery));
    report("rate", meter.rate(), "reflections/s");
    Ok(())
}

/// The share of a core that a waiting federate's process takes, and the server.
pub async fn idle(f: &Federate) -> Result<()> {
    let seconds = 5.0 * f.plan.seconds;
    f.join().await;
    f.meet().await;
    f.pump_for(f.plan.warm_up).await;
    let processes = [("federate", process::id()), ("server", f.plan.server)];
    let before = processes.map(|(_, process)| cpu_seconds(process));
    // The others stay out of the next meeting until the clocks are read.
    f.pump_for(if f.leads() { seconds } else { 1.1 * seconds }).await;
    for ((name, process), before) in processes.into_iter().zip(before).filter(|_| f.leads()) {
        report(name, (cpu_seconds(process)? - before?) / seconds * 100.0, "%");
    }
    Ok(())
}
