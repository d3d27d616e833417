//! Data distribution. Half the regions are for updates and half for a subscriber, and each overlaps one of
//! the other kind. Every update region then moves away, and every subscription region follows it. Each move is
//! committed by itself.

use anyhow::{Result, ensure};

use crate::federate::Federate;
use crate::model::EXTENT;
use crate::order::Event::{Discovery, InScope, OutOfScope};
use crate::order::Order;
use crate::order::Service::*;

/// Each update region has an object of its own.
pub async fn of_many_objects(f: &Federate) -> Result<()> {
    play(f, f.plan.size.div_ceil(2)).await
}

/// All the update regions belong to one object.
pub async fn of_one_object(f: &Federate) -> Result<()> {
    play(f, 1).await
}

async fn play(f: &Federate, objects: usize) -> Result<()> {
    let regions = f.plan.size.div_ceil(2);
    // A region's two places are cells of a square grid.
    let (cells, columns) = (super::shuffled(2 * regions), (2 * regions).isqrt() + 1);
    let pitch = EXTENT / columns as u32;
    let place = |region: usize, turn: usize| {
        let cell = cells[2 * region + turn];
        let [x, y] = [cell % columns, cell / columns].map(|index| index as u32 * pitch);
        Order { region: region as u32, x, y, size: pitch / 2, ..MoveRegion.order() }
    };
    let move_all = async || {
        f.mark();
        for region in 0..regions {
            f.give(place(region, 1)).await;
        }
    };

    f.join().await;
    let things = f.things(1, 8).await;
    f.give(things.to(if f.leads() { PublishGroup } else { EnableScopeAdvisories })).await;
    f.meet().await;
    if f.leads() {
        f.register(things, objects).await;
    } else {
        f.meet().await;
    }
    for region in 0..regions {
        f.give(CreateRegion.order()).await;
        f.give(place(region, 0)).await;
        let service = if f.leads() { Associate } else { SubscribeRegion };
        f.give(Order { region: region as u32, ..things.to(service).on(region % objects) }).await;
    }
    if f.leads() {
        f.meet().await;
        f.meet().await;
        move_all().await;
    } else {
        f.pump_until(Discovery, objects as u64).await;
        f.report_job("time");
        f.meet().await;
        f.pump_until(OutOfScope, objects as u64).await;
        f.report_job("move_updates");

        let before = f.count(InScope);
        move_all().await;
        f.pump_until(InScope, before + objects as u64).await;
        f.report_job("move_subscriptions");
        let counts = [f.count(Discovery), f.count(OutOfScope), f.count(InScope) - before];
        ensure!(counts == [objects as u64; 3], "the discoveries and changes of scope were {counts:?}");
    }
    f.report_memory().await
}
