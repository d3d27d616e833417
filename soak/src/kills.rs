//! Federates are killed at random moments. The others go on, and nothing is left of the dead.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fastrand::Rng;
use partita::{ErrorKind, ObjectInstanceHandle, ResignAction};
use partita_soak::FEDERATION;
use rustix::process::Signal;

use crate::gauge::{ALLOWANCE_KIB, gauges};
use crate::player::{PLAIN, Player, attend_all, check_both_run, warm_up};
use crate::process::{Server, until};
use crate::victim::Activity::{self, *};
use crate::{Plan, victim};

const NAME: &str = "victim";
const LONGEST_LIFE: Duration = Duration::from_millis(20);
/// Each link may keep buffers for a few long messages. To leak one for each kill would take ten times this.
const LONG_ALLOWANCE_KIB: u64 = 32 << 10;

pub fn run(plan: &Plan) -> Result<()> {
    let (server, mut rng) = (Server::start()?, Rng::with_seed(plan.seed));
    let [local, tcp] = &server.addresses;
    let short: &[Activity] = &[Join, Write, Transfer, Save, Advance];
    // Messages take direct lanes only while no receiver is on TCP. Long ones come last, since a small leak could
    // hide in the memory that they leave free.
    let stages = [
        (local, short, plan.size(10, 420), ALLOWANCE_KIB),
        (tcp, short, plan.size(10, 420), ALLOWANCE_KIB),
        (tcp, &[WriteLong], plan.size(4, 160), LONG_ALLOWANCE_KIB),
    ];
    for (other, activities, rounds, allowance) in stages {
        let mut survivors = Player::residents(&[local.clone(), other.clone()])?;
        if !plan.quick {
            warm_up(&mut survivors)?;
        }
        let prize =
            survivors[0].objects_of(survivors[0].handle).into_iter().next().context("it has no object")?;
        let (mut gauges, mut slowest) = (gauges(server.process.id()), Duration::ZERO);
        for round in 0..rounds as usize {
            let (activity, address) =
                (activities[round / 2 % activities.len()], &server.addresses[round % 2]);
            let resigned_after =
                kill(&mut survivors, prize, address, activity, LONGEST_LIFE.mul_f64(rng.f64()))
                    .and_then(|()| recover(&mut survivors, prize))
                    .with_context(|| format!("at kill {round}: {activity:?} on {address}"))?;
            slowest = slowest.max(resigned_after);
            plan.rest();
            gauges.iter_mut().try_for_each(|gauge| gauge.sample())?;
        }
        println!("{rounds} kills in {activities:?}, each resigned within {slowest:.0?}");
        report(&survivors[0]);
        gauges.iter().try_for_each(|gauge| gauge.judge((!plan.quick).then_some(allowance)))?;
        for survivor in &survivors {
            survivor.rti.resign_federation_execution(ResignAction::CancelThenDeleteThenDivest)?;
        }
        survivors[0].rti.destroy_federation_execution(FEDERATION)?;
    }
    Ok(())
}

fn report(survivor: &Player) {
    println!(
        "a survivor had {} messages, {} grants, {} acquisitions, {} saves, and {} saves that a kill cut short",
        survivor.count("ReceiveInteraction"),
        survivor.count("TimeAdvanceGrant"),
        survivor.count("AttributeOwnershipAcquisitionNotification"),
        survivor.count("FederationSaved"),
        survivor.count("FederationNotSaved"),
    );
}

/// The survivors deal with the victim throughout, so the kill comes from another thread.
fn kill(
    survivors: &mut [Player; 2],
    prize: ObjectInstanceHandle,
    address: &str,
    activity: Activity,
    life: Duration,
) -> Result<()> {
    let (mut process, is_ready) = (victim::start(address, NAME, activity)?, AtomicBool::new(false));
    thread::scope(|scope| {
        let killer = scope.spawn(|| {
            process.read_line()?;
            is_ready.store(true, Ordering::Relaxed);
            thread::sleep(life);
            process.check_alive()?;
            process.signal(Signal::KILL)
        });
        until("the victim is killed", || {
            if is_ready.load(Ordering::Relaxed) {
                survivors[0].covet(prize, "Position")?;
                survivors.iter_mut().try_for_each(|survivor| survivor.send(PLAIN, 1000))?;
            }
            attend_all(survivors).map(|()| killer.is_finished())
        })?;
        killer.join().expect("the killer does not panic")
    })
}

/// Says how long the victim stayed a member after its end.
fn recover(survivors: &mut [Player; 2], prize: ObjectInstanceHandle) -> Result<Duration> {
    let killed = Instant::now();
    until("the victim is resigned", || {
        attend_all(survivors)?;
        Ok(survivors[0]
            .rti
            .get_federate_handle(NAME)
            .is_err_and(|error| error.kind() == ErrorKind::NameNotFound))
    })?;
    let resigned_after = killed.elapsed();
    check_both_run(survivors)?;
    until("its object is gone, and the attribute is back", || {
        attend_all(survivors)?;
        Ok(survivors[0].covet(prize, "Position")? && survivors.iter().all(|it| it.objects.len() == 2))
    })?;
    // What the victim sent for a time to come may still be queued, so only older streams are forgotten.
    for survivor in survivors.iter_mut() {
        let latest = survivor.heard.keys().map(|(sender, _)| sender.0).max().unwrap_or(0);
        survivor.heard.retain(|(sender, _), _| sender.0 <= 2 || sender.0 + 20 > latest);
    }
    Ok(resigned_after)
}
