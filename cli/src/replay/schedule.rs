//! When each recorded message is sent, and how logical time advances.
//!
//! The replayer regulates with no lookahead, and stays at the earliest timestamp that it has yet to send.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use partita::inspection::{Event, Subject};
use partita::{FederateHandle, ObjectInstanceHandle, Time};
use rustc_hash::FxHashMap;

use super::stage::{Message, Stage};
use super::survey::Survey;
use crate::recording::Recording;
use crate::terminal;

/// Each with its speed.
#[derive(Clone, Copy)]
pub enum Clock {
    /// Messages keep their order and their spacing.
    Recorded(f64),
    /// Those in timestamp order are sorted as a constrained federate got them.
    Logical(f64),
}

pub struct Schedule<'a> {
    survey: &'a Survey,
    stage: &'a mut Stage,
    clock: Clock,
    /// When the first message went, and where it stood on the clock.
    origin: Option<(Instant, f64)>,
    /// How many messages have been read.
    read: u64,
    floors: &'a [(u64, Time)],
    federates: FxHashMap<FederateHandle, String>,
    /// By timestamp, then the sender's name, then as sent. A deletion that had no timestamp comes last.
    held: BTreeMap<(Time, bool, String), Vec<Message<'static>>>,
    /// The others are known to have reached this time.
    reached: Option<Time>,
}

impl<'a> Schedule<'a> {
    pub fn new(survey: &'a Survey, clock: Clock, stage: &'a mut Stage) -> Self {
        let (federates, held) = (FxHashMap::default(), BTreeMap::new());
        Self {
            survey,
            stage,
            clock,
            origin: None,
            read: 0,
            floors: &survey.floors,
            federates,
            held,
            reached: None,
        }
    }

    pub fn play(mut self, mut recording: Recording) -> Result<()> {
        // The survey has told how the file ends. If it is still being recorded, what has come since is left out.
        let _ = recording.read(&terminal::byte_bar(), |at, event| {
            let is_past_end = match &event {
                Event::Restored => true,
                Event::Message(_) => self.read == self.survey.messages,
                Event::Registered { name, .. } => !self.survey.names.contains_key(name),
                _ => false,
            };
            if is_past_end { Ok(false) } else { self.event(at, event).map(|()| true) }
        })?;
        self.floors = &[];
        self.release()
    }

    fn event(&mut self, at: Duration, event: Event<'_>) -> Result<()> {
        let is_paced = matches!(event, Event::Message(_))
            || (self.read > 0 && matches!(event, Event::Registered { .. }));
        if let (Clock::Recorded(speed), true) = (self.clock, is_paced) {
            self.pace(at.as_secs_f64(), speed)?;
        }
        match event {
            Event::Joined { federate, name, .. } => drop(self.federates.insert(federate, name)),
            Event::Registered { object, class, name, .. } => {
                let is_name_reused = self.survey.reuses.contains_key(&object);
                self.stage.register(object, class, name, is_name_reused)?;
            }
            Event::Removed { object } if self.stage.is_alive(object) => {
                self.take(Message::deletion(object), None)?
            }
            Event::Message(sent) => {
                self.read += 1;
                if self.read.is_multiple_of(256) {
                    self.stage.member.attend(Duration::ZERO)?;
                }
                if sent.retraction.is_none_or(|handle| !self.survey.retracted.contains(&handle)) {
                    let sender = sent.sender;
                    self.take(sent.into(), Some(sender))?;
                }
                if self.floors.first().is_some_and(|(number, _)| *number < self.read) {
                    self.floors = &self.floors[1..];
                }
                self.release()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, mut message: Message<'_>, sender: Option<FederateHandle>) -> Result<()> {
        if let Subject::Delete(object) = message.subject
            && let Some(&reuse) = self.survey.reuses.get(&object)
        {
            // In timestamp order it frees the name only if the replayer can pass its time before it needs that.
            message.is_ordered &= self.survey.floor_from(reuse) > message.time.as_ref();
            if !message.is_ordered {
                self.send_held_about(object)?;
            }
        }
        let was_ordered = message.is_ordered;
        self.stage.admit(&mut message);
        match (self.clock, &message.time) {
            (Clock::Logical(_), Some(time)) if message.is_ordered => {
                let sender =
                    sender.and_then(|sender| self.federates.get(&sender)).cloned().unwrap_or_default();
                let is_last = !was_ordered;
                self.held.entry((time.clone(), is_last, sender)).or_default().push(message.into_owned());
                Ok(())
            }
            _ => self.stage.send(message),
        }
    }

    /// For an object instance whose deletion cannot wait for them.
    fn send_held_about(&mut self, object: ObjectInstanceHandle) -> Result<()> {
        let held = self.held.values_mut();
        held.flat_map(|messages| messages.extract_if(.., move |it| it.object() == Some(object)))
            .try_for_each(|message| self.stage.send(message))
    }

    /// Sends the held messages that no later one can precede, and lets the others advance.
    fn release(&mut self) -> Result<()> {
        let floor = self.floors.first().map(|(_, time)| time);
        while let Some(entry) =
            self.held.first_entry().filter(|it| floor.is_none_or(|floor| it.key().0 < *floor))
        {
            let ((time, ..), messages) = entry.remove_entry();
            self.step(time)?;
            messages.into_iter().try_for_each(|message| self.stage.send(message))?;
        }
        floor.map_or(Ok(()), |floor| self.stage.member.advance(floor))
    }

    fn step(&mut self, time: Time) -> Result<()> {
        let Clock::Logical(speed) = self.clock else { return Ok(()) };
        if self.reached.as_ref().is_none_or(|reached| *reached < time) {
            self.stage.member.advance(&time)?;
            self.stage.member.await_others(&time)?;
            match time {
                Time::Integer(time) => self.pace(time as f64, speed)?,
                Time::Float(time) => self.pace(time, speed)?,
                Time::Custom(_) => {}
            }
            self.reached = Some(time);
        }
        Ok(())
    }

    fn pace(&mut self, position: f64, speed: f64) -> Result<()> {
        if speed.is_infinite() {
            return Ok(());
        }
        let (start, first) = *self.origin.get_or_insert_with(|| (Instant::now(), position));
        let due = Duration::try_from_secs_f64(((position - first) / speed).max(0.0)).unwrap_or(Duration::MAX);
        self.stage.member.pause(due.saturating_sub(start.elapsed()))
    }
}
