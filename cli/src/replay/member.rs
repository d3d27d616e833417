//! The replayer as a federate. It holds up no synchronization point or save.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, bail, ensure};
use partita::{
    Ambassador, Callback, CallbackModel, Edition, ErrorKind, Interval, IntoOwned, ResignAction, Switch, Time,
};

use super::survey::Survey;
use crate::interrupt::Interrupt;
use crate::recording::Recording;
use crate::target::plain;

/// The longest that a signal goes unnoticed.
const SLICE: Duration = Duration::from_millis(50);
/// A shorter pause is not worth the wait, and is made up for by a later one.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);

/// The user ended the replay.
#[derive(Debug)]
pub struct Interrupted;

pub struct Member {
    pub rti: Ambassador,
    /// Its logical time, if it regulates.
    pub time: Option<Time>,
    callbacks: Receiver<Callback<'static>>,
    interrupt: Interrupt,
    /// The federation execution, if the replayer made it.
    created: Option<String>,
    has_subscriber: bool,
    /// A save or a restore is in progress.
    is_suspended: bool,
}

impl Member {
    pub fn join(address: &str, federation: &str, recording: &Recording, survey: &Survey) -> Result<Self> {
        let rti =
            Ambassador::new(survey.model.edition().max(match survey.publications.directed.is_empty() {
                true => Edition::Ieee2010,
                false => Edition::Ieee2025,
            }));
        let (sender, callbacks) = mpsc::channel();
        let keep = move |_: &Ambassador, callback: &Callback| {
            // The receiver lives as long as anything evokes.
            let _ = sender.send(callback.clone().into_owned());
            Ok(())
        };
        rti.connect(keep, CallbackModel::Evoked, address).map_err(plain)?;
        let (mim, modules) = recording.modules.split_at(usize::from(recording.has_own_mim));
        let time = survey.time_implementation.as_str();
        let created = match rti.create_federation_execution(federation, modules, mim.first().cloned(), time) {
            Err(error) if error.kind() == ErrorKind::FederationExecutionAlreadyExists => None,
            created => Some(created.map(|()| federation.to_owned()).map_err(plain)?),
        };
        let joined = rti.join_federation_execution(None, "partita replay", federation, modules);
        joined
            .map_err(plain)
            .with_context(|| format!("cannot join {federation} with the recording's FOM"))?;
        let live = rti.get_time_implementation_name()?;
        ensure!(live == time, "{federation} has the time type {live}, but the recording has {time}");
        for switch in [Switch::ObjectClassRelevanceAdvisory, Switch::InteractionRelevanceAdvisory] {
            if !rti.get_switch(switch)? {
                rti.set_switch(switch, true)?;
            }
        }
        let interrupt = Interrupt::catch()?;
        Ok(Self {
            rti,
            time: None,
            callbacks,
            interrupt,
            created,
            has_subscriber: false,
            is_suspended: false,
        })
    }

    pub fn leave(self) -> Result<()> {
        self.rti.resign_federation_execution(ResignAction::CancelThenDeleteThenDivest)?;
        if let Some(federation) = self.created {
            // It stays for any others that have joined.
            let _ = self.rti.destroy_federation_execution(federation);
        }
        Ok(self.rti.disconnect()?)
    }

    /// `first` is the earliest timestamp that will be sent.
    pub fn regulate(&mut self, first: &Time) -> Result<()> {
        self.rti.enable_time_regulation(match first {
            Time::Integer(_) => Interval::Integer(0),
            _ => Interval::Float(0.0),
        })?;
        let now = self.await_callback(|callback| match callback {
            Callback::TimeRegulationEnabled { time } => Ok(Some(time)),
            _ => Ok(None),
        })?;
        ensure!(
            now <= *first,
            "the federation has reached the time {now}, and the recording begins at {first}; start the replay \
             first, with --wait"
        );
        self.time = Some(now);
        Ok(())
    }

    /// Afterwards it may still send at `time`.
    pub fn advance(&mut self, time: &Time) -> Result<()> {
        if self.time.as_ref().is_some_and(|now| now < time) {
            self.rti.time_advance_request_available(time.clone())?;
            self.time = Some(time.clone());
            self.await_named("TimeAdvanceGrant")?;
        }
        Ok(())
    }

    /// Waits as a constrained federate would. It is not one, since in HLA 4 that may wait for ever if nobody
    /// else regulates.
    pub fn await_others(&mut self, time: &Time) -> Result<()> {
        let mut pause = Duration::from_micros(20);
        while self.rti.query_galt()?.is_some_and(|galt| galt < *time) {
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(5));
            self.attend(Duration::ZERO)?;
        }
        Ok(())
    }

    pub fn await_subscriber(&mut self, delay: Duration) -> Result<()> {
        while !self.has_subscriber {
            self.attend(SLICE)?;
        }
        self.pause(delay)
    }

    pub fn pause(&mut self, duration: Duration) -> Result<()> {
        let start = Instant::now();
        while let Some(rest) = duration.checked_sub(start.elapsed()).filter(|rest| *rest >= SHORTEST_PAUSE) {
            self.attend(rest.min(SLICE))?;
        }
        Ok(())
    }

    /// Deals with the callbacks that come within `patience`, and waits out a save.
    pub fn attend(&mut self, patience: Duration) -> Result<()> {
        let mut callback = self.next(patience)?;
        while callback.is_some() || self.is_suspended {
            callback = self.next(if self.is_suspended { SLICE } else { Duration::ZERO })?;
        }
        Ok(())
    }

    pub fn await_named(&mut self, name: &str) -> Result<()> {
        self.await_callback(|callback| Ok((callback.name() == name).then_some(())))
    }

    pub fn await_callback<T>(
        &mut self,
        mut pick: impl FnMut(Callback<'static>) -> Result<Option<T>>,
    ) -> Result<T> {
        let mut picked = None;
        loop {
            if let Some(callback) = self.next(SLICE)?.filter(|_| picked.is_none()) {
                picked = pick(callback)?;
            }
            if let Some(picked) = picked.take_if(|_| !self.is_suspended) {
                return Ok(picked);
            }
        }
    }

    fn next(&mut self, patience: Duration) -> Result<Option<Callback<'static>>> {
        ensure!(!self.interrupt.has_come(), Interrupted);
        self.rti.evoke_callback(patience)?;
        let Ok(callback) = self.callbacks.try_recv() else { return Ok(None) };
        match &callback {
            Callback::ConnectionLost { description } => bail!("{description}"),
            Callback::FederateResigned { reason } => bail!("the replayer was resigned: {reason}"),
            Callback::StartRegistrationForObjectClass { .. } | Callback::TurnInteractionsOn { .. } => {
                self.has_subscriber = true;
            }
            Callback::AnnounceSynchronizationPoint { label, .. } => {
                self.rti.synchronization_point_achieved(&**label, true)?;
            }
            Callback::InitiateFederateSave { .. } => {
                self.is_suspended = true;
                self.rti.federate_save_begun()?;
                self.rti.federate_save_complete(true)?;
            }
            Callback::FederationRestoreBegun {} => self.is_suspended = true,
            // It has kept no place in the recording to go back to.
            Callback::InitiateFederateRestore { .. } => self.rti.federate_restore_complete(false)?,
            Callback::FederationSaved {}
            | Callback::FederationNotSaved { .. }
            | Callback::FederationNotRestored { .. } => {
                self.is_suspended = false;
            }
            _ => {}
        }
        Ok(Some(callback))
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}
