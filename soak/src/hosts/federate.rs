//! The federate of one host. It sends in every step of time, and fails on a message that is missing, repeated or
//! out of order.

use std::collections::HashMap;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use partita::*;
use partita_soak::{FEDERATION, attribute, interaction_class, module, object_class};

use super::{HOSTS, LEAVERS};

/// What each step sends, in this order. The second is in timestamp order, and the third best-effort.
const PLAIN: u8 = 0;
const TIMED: u8 = 1;
const CHAT: u8 = 2;

/// Of any length from a few bytes to several packets.
fn tag(kind: u8, host: usize, step: u64) -> Vec<u8> {
    let length = if kind == CHAT { 100 } else { (step as usize * 7919 + host * 1009) % 97 };
    let filling =
        (0..length * if step % 16 == host as u64 && kind != CHAT { 60 } else { 1 }).map(|at| at as u8);
    [kind, host as u8].into_iter().chain(step.to_le_bytes()).chain(filling).collect()
}

/// For each kind and each host, the latest step that was heard of.
#[derive(Default)]
struct Record {
    heard: HashMap<(u8, usize), u64>,
    chats: u64,
}

impl Record {
    fn latest(&self, kind: u8, host: usize) -> u64 {
        self.heard.get(&(kind, host)).copied().unwrap_or(0)
    }

    fn note(&mut self, received: &[u8], time: Option<&Time>, now: u64) -> Result<()> {
        let (&[kind, host], rest) = received.split_first_chunk().context("a tag is short")?;
        let (host, step) = (host.into(), u64::from_le_bytes(*rest.first_chunk().context("a tag is short")?));
        let latest = self.latest(kind, host);
        ensure!(received == tag(kind, host, step), "a message of host {host} was changed");
        let is_in_place = match kind {
            // It may be lost, but comes after its step's reliable message and before the next step's.
            CHAT => step > latest && step == self.latest(PLAIN, host),
            TIMED => step == latest + 1 && step == now + 1 && time == Some(&Time::Float(step as f64)),
            _ => step == latest + 1,
        };
        ensure!(is_in_place, "at {now}, message {step} of kind {kind} from host {host} came after {latest}");
        self.heard.insert((kind, host), step);
        self.chats += u64::from(kind == CHAT);
        Ok(())
    }
}

/// Reports each step on standard error, as `step TIME CHATS OBJECTS`, until it has lost its connection.
pub fn run(number: usize, address: &str) -> Result<()> {
    let (rti, (sender, callbacks)) = (Ambassador::new(Edition::Ieee2025), mpsc::channel());
    let keep = move |_: &Ambassador, callback: &Callback| {
        // Nobody listens once the federate has failed.
        let _ = sender.send(callback.clone().into_owned());
        Ok(())
    };
    let model = if number.is_multiple_of(2) { CallbackModel::Immediate } else { CallbackModel::Evoked };
    rti.connect(keep, model, address)?;
    let next = || loop {
        if model == CallbackModel::Immediate {
            break callbacks.recv().map_err(anyhow::Error::from);
        } else if let Ok(callback) = callbacks.try_recv() {
            break Ok(callback);
        }
        rti.evoke_callback(Duration::from_secs(60))?;
    };
    match rti.create_federation_execution(FEDERATION, &[module()], None, "") {
        Err(error) if error.kind() == ErrorKind::FederationExecutionAlreadyExists => {}
        outcome => outcome?,
    }
    rti.join_federation_execution(format!("host{number}"), "host", FEDERATION, &[])?;
    rti.set_automatic_resign_directive(ResignAction::DeleteObjects)?;
    rti.enable_time_regulation(Interval::Float(1.0))?;
    while !matches!(next()?, Callback::TimeRegulationEnabled { .. }) {}
    rti.enable_time_constrained()?;
    while !matches!(next()?, Callback::TimeConstrainedEnabled { .. }) {}
    let (event, chat, unit) = (interaction_class("Event"), interaction_class("Chat"), object_class("Unit"));
    for class in [event, chat] {
        rti.publish_interaction_class(class)?;
        rti.subscribe_interaction_class(class, true)?;
    }
    rti.publish_object_class_attributes(unit, [attribute("Marking")].as_slice())?;
    rti.subscribe_object_class_attributes(unit, [attribute("Marking")].as_slice(), true, "")?;
    // Its object tells the others that it is ready.
    rti.register_object_instance(unit, None)?;

    let (mut record, mut objects, mut now) = (Record::default(), 1, 0);
    loop {
        match next()? {
            Callback::DiscoverObjectInstance { .. } if objects + 1 < HOSTS => {
                objects += 1;
                continue;
            }
            Callback::DiscoverObjectInstance { .. } => objects += 1,
            Callback::RemoveObjectInstance { .. } => {
                objects -= 1;
                continue;
            }
            Callback::ReceiveInteraction { tag, receipt, .. } => {
                record.note(&tag, receipt.time.as_ref(), now)?;
                continue;
            }
            Callback::TimeAdvanceGrant { .. } => now += 1,
            Callback::ConnectionLost { description } => {
                eprintln!("{description}");
                loop {
                    thread::park();
                }
            }
            _ => continue,
        }
        let is_behind = |&host: &usize| record.latest(TIMED, host) != now || record.latest(PLAIN, host) < now;
        let mut others = (1..=HOSTS).filter(|&host| host != number && !LEAVERS.contains(&host));
        if let Some(host) = others.find(is_behind) {
            bail!("{now} was granted without a message of host {host}");
        }
        eprintln!("step {now} {} {objects}", record.chats);

        let (step, time) = (now + 1, Time::Float((now + 1) as f64));
        let send =
            |class, kind, time| rti.send_interaction(class, Values::default(), tag(kind, number, step), time);
        let outcome = send(event, PLAIN, None).and(send(event, TIMED, Some(time.clone()))).and_then(|_| {
            // As a simulation computes between its calls.
            thread::sleep(Duration::from_millis(3));
            send(chat, CHAT, None)?;
            thread::sleep(Duration::from_millis(3));
            rti.time_advance_request(time)
        });
        match outcome {
            Err(error) if error.kind() == ErrorKind::NotConnected => {}
            outcome => outcome?,
        }
    }
}
