//! A federate that does its duties, and checks what it is sent.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use partita::*;
use partita_soak::{FEDERATION, Menu, attribute, declarations, fdd, interaction_class, module};

use crate::process::until;

/// The tags of the streams whose messages are numbered: in receive order, in timestamp order, and sent back.
pub const PLAIN: &[u8] = b"plain";
pub const TIMED: &[u8] = b"timed";
pub const ECHO: &[u8] = b"echo";

/// The most callbacks that one player takes before the others have their turn.
const BATCH: usize = 200;

pub struct Player {
    pub rti: Ambassador,
    pub handle: FederateHandle,
    pub menu: Menu,
    /// The object instances that it knows, with their producers.
    pub objects: HashMap<ObjectInstanceHandle, Option<FederateHandle>>,
    /// The next number in each sender's stream.
    pub heard: HashMap<(FederateHandle, Vec<u8>), u64>,
    pub sent: HashMap<&'static [u8], u64>,
    /// It subscribed before every stream began.
    pub hears_all: bool,
    /// It asks for the next step of time as soon as it has one, does what callbacks ask, and checks the streams.
    pub keeps_time: bool,
    pub is_advancing: bool,
    pub is_saving: bool,
    /// How often each callback has come.
    counts: HashMap<&'static str, u64>,
    callbacks: Receiver<Callback<'static>>,
}

/// `None` if the call met a save or a restore.
pub fn unless_saving<T>(result: partita::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::SaveInProgress | ErrorKind::RestoreInProgress) => {
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}

/// `None` if the RTI refused the call with one of the standard's exceptions for it.
pub fn unless_refused<T>(result: partita::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if !matches!(error.kind(), ErrorKind::RtiInternalError | ErrorKind::NotConnected) => {
            Ok(None)
        }
        result => Ok(Some(result?)),
    }
}

impl Player {
    pub fn connect(address: &str, seed: u64) -> Result<Self> {
        let (rti, (sender, callbacks)) = (Ambassador::new(Edition::Ieee2025), mpsc::channel());
        let keep = move |_: &Ambassador, callback: &Callback| {
            // Nobody listens once the player is being dropped.
            let _ = sender.send(callback.clone().into_owned());
            Ok(())
        };
        rti.connect(keep, CallbackModel::Evoked, address)?;
        Ok(Self {
            rti,
            handle: FederateHandle::default(),
            menu: Menu::new(seed),
            objects: HashMap::new(),
            heard: HashMap::new(),
            sent: HashMap::new(),
            hears_all: false,
            keeps_time: false,
            is_advancing: false,
            is_saving: false,
            counts: HashMap::new(),
            callbacks,
        })
    }

    /// Two federates that keep time and hear everything, one on each link, in a new execution.
    pub fn residents(addresses: &[String; 2]) -> Result<[Self; 2]> {
        let mut residents = [Self::connect(&addresses[0], 0)?, Self::connect(&addresses[1], 1)?];
        residents[0].rti.create_federation_execution(FEDERATION, &[module()], None, "")?;
        for (resident, name) in residents.iter_mut().zip(["near", "far"]) {
            resident.join(FEDERATION, name)?;
            resident.hears_all = true;
            resident.keep_time()?;
        }
        Ok(residents)
    }

    /// Joins, declares and registers an object instance.
    pub fn join(&mut self, federation: &str, name: &str) -> partita::Result<()> {
        self.handle = self.rti.join_federation_execution(name.to_owned(), "any", federation, &[])?;
        self.menu.note_reply(&self.handle.into());
        declarations().iter().try_for_each(|call| self.call(call).map(drop))
    }

    pub fn call(&mut self, call: &Call) -> partita::Result<Reply> {
        let reply = self.rti.call(call)?;
        self.menu.note_reply(&reply);
        if let Reply::Object(object) = reply {
            self.objects.entry(object).or_insert(Some(self.handle));
        }
        Ok(reply)
    }

    pub fn keep_time(&mut self) -> Result<()> {
        self.rti.enable_asynchronous_delivery()?;
        self.rti.enable_time_regulation(1.0)?;
        until("it regulates", || self.attend().map(|_| self.count("TimeRegulationEnabled") > 0))?;
        self.rti.enable_time_constrained()?;
        (self.keeps_time, self.is_advancing) = (true, true);
        Ok(())
    }

    pub fn count(&self, callback: &str) -> u64 {
        self.counts.get(callback).copied().unwrap_or(0)
    }

    pub fn has_heard(&self, sender: FederateHandle, stream: &[u8]) -> u64 {
        self.heard.get(&(sender, stream.into())).copied().unwrap_or(0)
    }

    /// Sends the next message of a stream, unless a save is in the way. It has at least 8 bytes.
    pub fn send(&mut self, stream: &'static [u8], bytes: usize) -> Result<()> {
        let (class, number) = (interaction_class("Event"), self.sent.entry(stream).or_default());
        let mut value = vec![*number as u8; bytes];
        value[..8].copy_from_slice(&number.to_le_bytes());
        let values = [(fdd().parameter_named(class, "Where").context("the model has changed")?, &value[..])];
        let time = (stream == TIMED).then_some(Time::Float(self.menu.now + 3.0));
        *number +=
            u64::from(unless_saving(self.rti.send_interaction(class, &values, stream, time))?.is_some());
        Ok(())
    }

    /// Takes the callbacks that are ready and answers them. Gives them back too.
    pub fn attend(&mut self) -> Result<Vec<Callback<'static>>> {
        self.attend_for(Duration::ZERO)
    }

    pub fn attend_for(&mut self, wait: Duration) -> Result<Vec<Callback<'static>>> {
        let (mut callbacks, mut has_more) = (Vec::new(), true);
        while has_more && callbacks.len() < BATCH {
            has_more = self.rti.evoke_callback(if callbacks.is_empty() { wait } else { Duration::ZERO })?;
            let Ok(callback) = self.callbacks.try_recv() else { break };
            self.note(&callback)?;
            unless_refused(self.answer(&callback))?;
            callbacks.push(callback);
        }
        if self.keeps_time && !self.is_advancing {
            self.is_advancing = unless_saving(self.rti.time_advance_request(self.menu.now + 1.0))?.is_some();
        }
        Ok(callbacks)
    }

    fn note(&mut self, callback: &Callback) -> Result<()> {
        *self.counts.entry(callback.name()).or_default() += 1;
        self.menu.note_callback(callback);
        match callback {
            Callback::ConnectionLost { description } => bail!("{description}"),
            Callback::DiscoverObjectInstance { object, producer, .. } => {
                self.objects.insert(*object, *producer);
            }
            Callback::RemoveObjectInstance { object, .. } => _ = self.objects.remove(object),
            Callback::TimeAdvanceGrant { .. } | Callback::TimeConstrainedEnabled { .. } => {
                self.is_advancing = false
            }
            // A constrained federate is saved with an advance pending, and so restored.
            Callback::FederationRestored {} if self.keeps_time => {
                let Time::Float(now) = self.rti.query_logical_time()? else {
                    bail!("the time type has changed")
                };
                (self.menu.now, self.is_advancing) = (now, true);
            }
            Callback::InitiateFederateSave { .. } => self.is_saving = true,
            Callback::FederationSaved {} | Callback::FederationNotSaved { .. } => self.is_saving = false,
            Callback::ReceiveInteraction { values, tag, receipt, .. }
                if [PLAIN, TIMED, ECHO].contains(&&**tag) =>
            {
                self.hear(values, tag, receipt)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn hear(&mut self, values: &Values<ParameterHandle>, stream: &[u8], receipt: &Receipt) -> Result<()> {
        let (_, value) = values.iter().next().context("a message has lost its value")?;
        let (number, filling) = value.split_first_chunk().context("a message was cut short")?;
        let (number, sender) = (u64::from_le_bytes(*number), receipt.producer.context("it has no sender")?);
        ensure!(filling == vec![number as u8; filling.len()], "message {number} of {sender} is damaged");
        if let (OrderType::TimeStamp, Some(Time::Float(time))) = (receipt.received_order, &receipt.time) {
            ensure!(*time >= self.menu.now, "a message for {time} came at {}", self.menu.now);
        }
        let first = if self.hears_all { 0 } else { number };
        let next = self.heard.entry((sender, stream.into())).or_insert(first);
        ensure!(number == *next || !self.keeps_time, "message {number} of {sender} came in place of {next}");
        *next += 1;
        Ok(())
    }

    fn answer(&self, callback: &Callback) -> partita::Result<()> {
        let rti = &self.rti;
        match callback {
            Callback::InitiateFederateSave { .. } if self.keeps_time => {
                rti.federate_save_begun().and_then(|()| rti.federate_save_complete(true))
            }
            Callback::InitiateFederateRestore { .. } if self.keeps_time => {
                rti.federate_restore_complete(true)
            }
            Callback::AnnounceSynchronizationPoint { label, .. } if self.keeps_time => {
                rti.synchronization_point_achieved(&**label, true)
            }
            Callback::RequestAttributeOwnershipRelease { object, attributes, .. } if self.keeps_time => {
                rti.attribute_ownership_divestiture_if_wanted(*object, &**attributes, b"").map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Asks for an attribute that it does not own. True if it does.
    pub fn covet(&self, object: ObjectInstanceHandle, name: &str) -> Result<bool> {
        let owns =
            unless_refused(self.rti.is_attribute_owned_by_federate(object, attribute(name)))? == Some(true);
        if !owns {
            unless_refused(self.rti.attribute_ownership_acquisition(object, &[attribute(name)], b""))?;
        }
        Ok(owns)
    }

    /// The object instances that a federate registered.
    pub fn objects_of(&self, producer: FederateHandle) -> HashSet<ObjectInstanceHandle> {
        self.objects.iter().filter(|(_, by)| **by == Some(producer)).map(|(object, _)| *object).collect()
    }
}

pub fn attend_all(players: &mut [Player]) -> Result<()> {
    players.iter_mut().try_for_each(|player| player.attend().map(drop))
}

/// Fills what each link keeps for resuming until it is acknowledged. With light traffic, that would take most of a
/// trial, and look like a leak.
pub fn warm_up(pair: &mut [Player; 2]) -> Result<()> {
    for _ in 0..200 {
        pair.iter_mut().try_for_each(|player| player.send(PLAIN, 20 << 10))?;
        check_both_run(pair)?;
    }
    Ok(())
}

/// Each of the two gets a message from the other in both orders, for which time must move.
pub fn check_both_run(pair: &mut [Player; 2]) -> Result<()> {
    until("no save is under way", || attend_all(pair).map(|()| pair.iter().all(|player| !player.is_saving)))?;
    for stream in [PLAIN, TIMED] {
        pair.iter_mut().try_for_each(|player| player.send(stream, 8))?;
    }
    until("each has heard the other", || {
        attend_all(pair)?;
        let has_all = |(to, from): (usize, usize)| {
            pair[from]
                .sent
                .iter()
                .all(|(stream, &sent)| pair[to].has_heard(pair[from].handle, stream) == sent)
        };
        Ok([(0, 1), (1, 0)].into_iter().all(has_all))
    })
}
