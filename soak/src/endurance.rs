//! One execution lasts throughout, with two residents, and guests that come, call any service, and go. Beside it,
//! short executions are created, restored and destroyed: a restore would also sweep away what has leaked.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use partita::*;
use partita_soak::{FEDERATION, SERVICES, attribute, fdd, interaction_class, module, object_class};

use crate::Plan;
use crate::gauge::{ALLOWANCE_KIB, gauges};
use crate::player::{Player, TIMED, attend_all, check_both_run, unless_refused, warm_up};
use crate::process::{Server, note_progress, until};

const GUESTS: usize = 3;
/// How many calls a guest makes, on average.
const STAY: u32 = 300;
const SIDE: &str = "side";
const SAMPLES: u32 = 120;
const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

struct Trial {
    server: Server,
    rng: Rng,
    residents: [Player; 2],
    guests: Vec<Player>,
    /// How often each service succeeded.
    successes: BTreeMap<&'static str, u64>,
    calls: u64,
}

pub fn run(plan: &Plan) -> Result<()> {
    let server = Server::start()?;
    let (mut gauges, residents) = (gauges(server.process.id()), Player::residents(&server.addresses)?);
    let (rng, guests, successes) = (Rng::with_seed(plan.seed), Vec::new(), BTreeMap::new());
    let mut trial = Trial { server, rng, residents, guests, successes, calls: 0 };
    trial.watch_everything()?;
    if !plan.quick {
        warm_up(&mut trial.residents)?;
    }

    let (length, start) = (Duration::from_secs(plan.size(3, 1800).into()), Instant::now());
    let samples = plan.size(4, SAMPLES);
    for sample in 1..=samples {
        trial.side_execution(plan)?;
        while start.elapsed() < length * sample / samples {
            trial.step()?;
            plan.rest();
        }
        trial.clear_out()?;
        gauges.iter_mut().try_for_each(|gauge| gauge.sample())?;
    }

    let names = SERVICES.iter().map(|service| service(&mut trial.residents[0].menu).name());
    let missing: Vec<_> =
        names.filter(|name| !trial.successes.contains_key(name) && !Call::is_only_in_hla13(name)).collect();
    println!(
        "{} calls in {:.0?}, of which {} succeeded, with {} joins; services that never succeeded: {missing:?}",
        trial.calls,
        start.elapsed(),
        trial.successes.values().sum::<u64>(),
        trial.successes.get("JoinFederationExecution").unwrap_or(&0),
    );
    gauges.iter().try_for_each(|gauge| gauge.judge((!plan.quick).then_some(ALLOWANCE_KIB)))?;
    ensure!(plan.quick || missing.is_empty(), "not every service was reached");
    Ok(())
}

impl Trial {
    /// The first resident discovers every object instance, and the second hears the MOM's reports.
    fn watch_everything(&mut self) -> Result<()> {
        let [janitor, manager] = self.residents.each_ref().map(|resident| &resident.rti);
        for class in ["Unit", "Unit.Tank"].map(object_class) {
            let attributes = [PRIVILEGE, "Position"].map(attribute);
            janitor.publish_object_class_attributes(class, &attributes)?;
            janitor.subscribe_object_class_attributes(class, &attributes, true, "")?;
        }
        let federates = object_class("HLAmanager.HLAfederate");
        let state = fdd().attribute_named(federates, "HLAtimeManagerState").context("the MIM has changed")?;
        manager.subscribe_object_class_attributes(federates, &[state], true, "")?;
        for report in ["HLAreportServiceInvocation", "HLAreportException", "HLAreportFederateLost"] {
            let class = interaction_class(&format!("HLAmanager.HLAfederate.HLAreport.{report}"));
            manager.subscribe_interaction_class(class, true)?;
        }
        Ok(())
    }

    fn count(&mut self, service: &'static str) {
        *self.successes.entry(service).or_default() += 1;
    }

    /// A new federate, unless a save keeps it out.
    fn admit(&mut self, federation: &str) -> Result<Option<Player>> {
        let mut guest = Player::connect(&self.server.addresses[self.rng.usize(..2)], self.rng.u64(..))?;
        let joined = unless_refused(guest.join(federation, ""))?;
        Ok(joined.map(|()| self.count("JoinFederationExecution")).map(|()| guest))
    }

    /// It resigns, or else drops its connection.
    fn dismiss(&mut self, guest: &Player) -> Result<()> {
        if self.rng.bool() {
            guest.rti.resign_federation_execution(ResignAction::CancelThenDeleteThenDivest)?;
            self.count("ResignFederationExecution");
        }
        guest.rti.abandon();
        Ok(())
    }

    /// One random call, or the next step of a save or a restore, which would otherwise take long to come up.
    fn improvise(&mut self, player: &mut Player, may_restore: bool) -> Result<()> {
        let call = match self.rng.u8(..16) {
            0 => Call::FederateSaveBegun {},
            1 => Call::FederateSaveComplete { successfully: true },
            2 => Call::FederateRestoreComplete { successfully: true },
            3 => Call::TimeAdvanceRequest { time: Time::Float(player.menu.now + 1.0) },
            _ => SERVICES[self.rng.usize(..SERVICES.len())](&mut player.menu),
        };
        match call {
            Call::ResignFederationExecution { .. } => return Ok(()),
            Call::RequestFederationRestore { .. } if !may_restore => return Ok(()),
            _ if Call::is_only_in_hla13(call.name()) => return Ok(()),
            _ => self.calls += 1,
        }
        if unless_refused(player.call(&call)).with_context(|| format!("in {call:?}"))?.is_some() {
            self.count(call.name());
        }
        player.attend().map(drop)
    }

    fn step(&mut self) -> Result<()> {
        note_progress();
        if self.guests.len() < GUESTS {
            let guest = self.admit(FEDERATION)?;
            self.guests.extend(guest);
        }
        for _ in 0..20 {
            let Some(index) = self.rng.choice(0..self.guests.len()) else { break };
            let mut guest = self.guests.swap_remove(index);
            self.improvise(&mut guest, false)?;
            if self.rng.u32(..STAY) == 0 {
                self.dismiss(&guest)?;
            } else {
                self.guests.push(guest);
            }
        }
        self.residents.iter_mut().try_for_each(|resident| resident.send(TIMED, 64))?;
        attend_all(&mut self.residents)
    }

    /// The guests leave, and the object instances that they leave behind are deleted, as an application must.
    fn clear_out(&mut self) -> Result<()> {
        std::mem::take(&mut self.guests).iter().try_for_each(|guest| self.dismiss(guest))?;
        check_both_run(&mut self.residents)?;
        let residents = self.residents.each_ref().map(|resident| Some(resident.handle));
        until("the guests' objects are gone", || {
            attend_all(&mut self.residents)?;
            let janitor = &mut self.residents[0];
            let orphans = janitor.objects.iter().filter(|(_, producer)| !residents.contains(producer));
            let orphans: Vec<_> = orphans.map(|(object, _)| *object).collect();
            for &object in &orphans {
                if janitor.covet(object, PRIVILEGE)?
                    && unless_refused(janitor.rti.delete_object_instance(object, b"", None))?.is_some()
                {
                    janitor.objects.remove(&object);
                }
            }
            Ok(orphans.is_empty())
        })
    }

    fn side_execution(&mut self, plan: &Plan) -> Result<()> {
        self.residents[1].rti.create_federation_execution(SIDE, &[module()], None, "")?;
        self.count("CreateFederationExecution");
        let mut pair = Vec::from_iter(self.admit(SIDE)?.into_iter().chain(self.admit(SIDE)?));
        for index in 0..2 * STAY as usize {
            self.improvise(&mut pair[index % 2], true)?;
            if index % 20 == 0 {
                plan.rest();
            }
        }
        pair.iter().try_for_each(|player| self.dismiss(player))?;
        let destroy = || unless_refused(self.residents[0].rti.destroy_federation_execution(SIDE));
        until("the side execution is destroyed", || Ok(destroy()?.is_some()))?;
        self.count("DestroyFederationExecution");
        Ok(())
    }
}
