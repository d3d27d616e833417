//! The server is killed while a federation saves again and again under one label. Every federate is told, and a
//! new server restores at least what was reported as saved.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use partita::*;
use partita_soak::object_class;
use rustix::process::{Signal, WaitId, WaitIdOptions, waitid};

use crate::Plan;
use crate::player::{Player, attend_all, check_both_run};
use crate::process::{Server, until};

const LABEL: &str = "latest";
/// The kill comes within this time of the first save's end.
const LONGEST_LIFE: Duration = Duration::from_millis(60);
const PROMISE: Duration = Duration::from_secs(1);

pub fn run(plan: &Plan) -> Result<()> {
    let (rounds, mut rng) = (plan.size(3, 100), Rng::with_seed(plan.seed));
    let (mut saves, mut dying, mut slowest) = (0, Duration::ZERO, Duration::ZERO);
    for round in 0..rounds {
        let outcome = kill(LONGEST_LIFE.mul_f64(rng.f64()));
        let (saved, [ended_after, told_after]) = outcome.with_context(|| format!("at kill {round}"))?;
        restore(&saved).with_context(|| format!("after kill {round}"))?;
        (saves, dying, slowest) = (saves + saved.len(), dying.max(ended_after), slowest.max(told_after));
        plan.rest();
    }
    println!("{rounds} kills amid {saves} saves; the server ended within {dying:.0?}");
    println!("every federate had connectionLost within {slowest:.0?} of that");
    ensure!(plan.quick || slowest < PROMISE, "that is longer than {PROMISE:?}");
    Ok(())
}

/// One object instance for each save that was reported complete; how long the server took to end, and then the
/// last federate to be told.
fn kill(life: Duration) -> Result<(Vec<ObjectInstanceHandle>, [Duration; 2])> {
    let server = Server::start()?;
    let mut savers = Player::residents(&server.addresses)?;
    // These make no call, and so must be told without one.
    let (told, news) = mpsc::channel();
    let bystanders = [(); 2].map(|()| Ambassador::new(Edition::Ieee2010));
    for (bystander, address) in bystanders.iter().zip(&server.addresses) {
        let told = told.clone();
        let tell = move |_: &Ambassador, callback: &Callback| {
            // Nobody listens if the trial has failed.
            let _ = told.send(matches!(callback, Callback::ConnectionLost { .. }));
            Ok(())
        };
        bystander.connect(tell, CallbackModel::Immediate, address)?;
    }

    let mut objects = Vec::new();
    save(&mut savers, &mut objects)?;
    let (dying, ended) = thread::scope(|scope| {
        let killer = scope.spawn(|| {
            thread::sleep(life);
            let now = Instant::now();
            server.process.signal(Signal::KILL)?;
            // A process that is waiting for a busy disk ends only after that.
            waitid(WaitId::Pid(server.process.id()), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
            Ok((now.elapsed(), Instant::now()))
        });
        let failure = loop {
            if let Err(failure) = save(&mut savers, &mut objects) {
                break failure;
            }
        };
        ensure!(format!("{failure:#}").contains("lost the server"), failure);
        killer.join().expect("the killer does not panic")
    })?;
    for saver in &mut savers {
        until("a saver is told", || {
            // Each of its calls fails by now.
            drop(saver.attend());
            Ok(saver.count("ConnectionLost") == 1)
        })?;
    }
    for _ in &bystanders {
        ensure!(news.recv_timeout(60 * PROMISE)?, "a bystander had another callback");
    }
    objects.truncate(savers.iter().map(|saver| saver.count("FederationSaved")).max().unwrap_or(0) as usize);
    Ok((objects, [dying, ended.elapsed()]))
}

fn save(savers: &mut [Player; 2], objects: &mut Vec<ObjectInstanceHandle>) -> Result<()> {
    objects.push(savers[0].rti.register_object_instance(object_class("Unit"), None)?);
    savers[0].rti.request_federation_save(LABEL, None)?;
    until("it is saved", || {
        attend_all(savers)?;
        Ok(savers.iter().all(|saver| saver.count("FederationSaved") == objects.len() as u64))
    })
}

fn restore(objects: &[ObjectInstanceHandle]) -> Result<()> {
    let server = Server::start()?;
    let mut heirs = Player::residents(&server.addresses)?;
    until("both are constrained", || {
        attend_all(&mut heirs).map(|()| heirs.iter().all(|heir| heir.count("TimeConstrainedEnabled") == 1))
    })?;
    heirs[0].rti.request_federation_restore(LABEL)?;
    until("it is restored", || {
        attend_all(&mut heirs)?;
        ensure!(heirs[0].count("RequestFederationRestoreFailed") == 0, "the save was refused");
        Ok(heirs.iter().all(|heir| heir.count("FederationRestored") == 1))
    })?;
    check_both_run(&mut heirs)?;
    for heir in &heirs {
        objects.iter().try_for_each(|&object| heir.rti.get_object_instance_name(object).map(drop))?;
    }
    Ok(())
}
