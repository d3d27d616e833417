//! How long one message takes.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::board::nanoseconds;
use crate::federate::Federate;
use crate::heard::Expectation;
use crate::order::Event::Message;
use crate::order::Service::{ConnectImmediate, Update};

/// An interaction's round trip. Each side answers once its evoke has returned.
pub async fn ping(f: &Federate) -> Result<()> {
    f.join().await;
    let send = f.exchange(f.plan.size, Expectation::every(f.plan.size)).await;
    let (mut meter, mut trips) = (f.meter(), 0);
    while !f.leads() {
        trips += 1;
        f.until(Message, trips).await?;
        f.give(send.stamped(f.stamp(trips))).await;
    }
    while meter.goes_on(trips) {
        let start = nanoseconds();
        trips += 1;
        f.give(send.stamped(f.stamp(trips))).await;
        f.until(Message, trips).await?;
        meter.add_latency(nanoseconds() - start);
    }
    meter.report_latency();
    Ok(())
}

/// The same under `HLA_IMMEDIATE`, where each side answers within its callback.
pub async fn immediate(f: &Federate) -> Result<()> {
    f.join_with(ConnectImmediate).await;
    let send =
        f.exchange(f.plan.size, Expectation { is_answered: true, ..Expectation::every(f.plan.size) }).await;
    if !f.leads() {
        return f.serve(0.01).await;
    }
    f.give(send.stamped(f.stamp(1))).await;
    let mut meter = f.meter();
    while meter.goes_on(f.count(Message)) {
        f.pump_for(0.01).await;
        let arrivals = std::mem::take(&mut f.heard().arrivals);
        arrivals.windows(2).for_each(|pair| meter.add_latency(pair[1] - pair[0]));
    }
    // The last answers are let through, so that none meets a resignation.
    f.heard().expectation.is_answered = false;
    let answered = f.count(Message);
    f.sleep_until(|| f.count(Message) > answered);
    meter.report_latency();
    Ok(())
}

/// One way, for an update about every millisecond from a federate that then sleeps outside the RTI.
pub async fn paced(f: &Federate) -> Result<()> {
    f.join().await;
    f.heard().expectation = Expectation::every(f.plan.size);
    let things = f.things(1, f.plan.size).await;
    f.populate(things, 1).await;
    let (mut meter, mut updates) = (f.meter(), 0);
    // When the receiver got the last update.
    let arrival = &f.board.progress[1];
    while !f.leads() {
        updates += 1;
        f.until(Message, updates).await?;
        arrival.set(nanoseconds());
    }
    while meter.goes_on(updates) {
        let start = nanoseconds();
        updates += 1;
        f.give(things.to(Update).stamped(f.stamp(updates))).await;
        thread::sleep(Duration::from_millis(1));
        while arrival.get() < start {
            f.pump().await;
        }
        meter.add_latency(arrival.get() - start);
    }
    meter.report_latency();
    Ok(())
}
