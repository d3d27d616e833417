//! Saving a federation (4.16 to 4.23).
//!
//! Once every federate has completed, all of them stand still. The executive then takes its own
//! state, and asks each for the rest: the request follows every frame that the save must include.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::host::Traffic;
use super::{Checkpoint, Federation, Member, Out, archive};
use crate::protocol::wire::{self, Downlink};
use crate::protocol::*;

/// A save's label, and its timestamp if it has one.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavePoint {
    pub label: String,
    pub time: Option<Time>,
}

/// A save that has been requested. It is in progress once it has instructed a federate.
pub(super) struct Save {
    pub point: SavePoint,
    pub instructed: Map<FederateHandle, SaveStatus>,
    has_failed: bool,
    /// The executive's state, once it has been taken, and the federates' as they come in.
    state: Option<Vec<u8>>,
    pub snapshots: Map<FederateHandle, ByteBuf>,
}

impl Federation {
    #[inline]
    pub(super) fn save(&self) -> Option<&Save> {
        if let Checkpoint::Save(save) = &self.checkpoint { Some(save) } else { None }
    }

    #[inline]
    pub(super) fn is_saving(&self, index: usize) -> bool {
        self.save()
            .zip(self.members.get_index(index))
            .is_some_and(|(save, (it, _))| save.instructed.contains_key(it))
    }

    fn save_mut(&mut self) -> Option<&mut Save> {
        if let Checkpoint::Save(save) = &mut self.checkpoint { Some(save) } else { None }
    }

    pub(super) fn refuse_during_save(&self) -> Result<()> {
        match self.save().filter(|save| !save.instructed.is_empty()) {
            Some(save) => {
                Err(error!(SaveInProgress, "{} is being saved as {:?}", self.name, save.point.label))
            }
            None => Ok(()),
        }
    }

    pub(super) fn request_save(
        &mut self,
        caller: FederateHandle,
        label: &str,
        time: Option<&Time>,
    ) -> Result<()> {
        self.refuse_during_save()?;
        self.refuse_during_restore()?;
        let time = time.map(|time| self.timeline.admit(time)).transpose()?;
        if let Some((time, (index, _, member))) = time.as_ref().zip(self.members.get_full(&caller))
            && member.temporal.check_timestamp(time).and(member.temporal.require_regulating()).is_err()
        {
            let undefined =
                || error!(FederateUnableToUseTime, "the federate is not regulating and has no GALT");
            let galt = self.galt(index).ok_or_else(undefined)?;
            ensure!(*time > galt, LogicalTimeAlreadyPassed, "{time} is not later than GALT, which is {galt}");
        }
        let point = SavePoint { label: label.to_owned(), time };
        let (instructed, snapshots) = Default::default();
        self.checkpoint =
            Checkpoint::Save(Save { point, instructed, has_failed: false, state: None, snapshots }.into());
        self.time_has_changed = true;
        Ok(())
    }

    pub(super) fn instruct_to_save(&mut self, index: usize, out: &mut Out) {
        let (Checkpoint::Save(save), Some((&federate, member))) =
            (&mut self.checkpoint, self.members.get_index_mut(index))
        else {
            return;
        };
        if !save.instructed.contains_key(&federate) {
            save.instructed.insert(federate, SaveStatus::InstructedToSave);
            member.episode += 1;
            let SavePoint { label, time } = &save.point;
            member.tell(out, &Callback::InitiateFederateSave { label: label.into(), time: time.clone() });
        }
    }

    /// The federates that are not constrained save when all the others have been told to. So do those of HLA 1.3,
    /// which need not be advancing, if the save has no time.
    pub(super) fn instruct_the_rest(&mut self, out: &mut Out) {
        let Some(save) = self.save() else { return };
        let is_awaited = |member: &Member| {
            member.temporal.is_constrained()
                && (member.edition != Edition::Hla13 || save.point.time.is_some())
        };
        if self.members.iter().all(|(it, member)| !is_awaited(member) || save.instructed.contains_key(it)) {
            (0..self.members.len()).for_each(|index| self.instruct_to_save(index, out));
        }
    }

    pub(super) fn set_save_status(
        &mut self,
        caller: FederateHandle,
        status: SaveStatus,
        succeeded: bool,
        out: &mut Out,
    ) {
        let Some(save) = self.save_mut() else { return };
        let Some(current) = save.instructed.get_mut(&caller) else { return };
        *current = status;
        save.has_failed |= !succeeded;
        self.take_state(out);
    }

    fn take_state(&mut self, out: &mut Out) {
        let Some(save) = self.save().filter(|save| save.state.is_none()) else { return };
        if !self
            .members
            .keys()
            .all(|it| save.instructed.get(it) == Some(&SaveStatus::WaitingForFederationToSave))
        {
            return;
        }
        if save.has_failed {
            return self.end_save(Some(SaveFailureReason::FederateReportedFailure), out);
        }
        let point = Some(save.point.clone());
        let (previous, mut state) = (std::mem::replace(&mut self.last_save, point), Vec::new());
        wire::append(&mut state, self);
        self.last_save = previous;
        if let Some(save) = self.save_mut() {
            save.state = Some(state);
        }
        for member in self.members.values() {
            out.encode(member.connection, Traffic::Urgent, wire::NOTICE, &Downlink::SendSnapshot);
        }
    }

    /// Takes one federate's part, which is absent if it was too large, and stores the whole.
    pub(super) fn add_snapshot(&mut self, sender: FederateHandle, snapshot: Option<ByteBuf>, out: &mut Out) {
        let Checkpoint::Save(save) = &mut self.checkpoint else { return };
        let (Some(state), label) = (&save.state, &save.point.label) else { return };
        let stored = match snapshot {
            None => {
                Err(format!("the state of {} is over {MAX_MESSAGE_BYTES} bytes", self.members[&sender].name))
            }
            Some(snapshot) => {
                save.snapshots.insert(sender, snapshot);
                if save.snapshots.len() < self.members.len() {
                    return;
                }
                let archive = archive::pack(self.timeline.name(), state, &save.snapshots);
                let store = self.store.as_ref().ok_or("the server keeps no saves".to_owned());
                store.and_then(|store| store.write(&self.name, label, &archive))
            }
        };
        match &stored {
            Ok(()) => self.last_save = Some(save.point.clone()),
            Err(cause) => out.host.warn(&format!("{:?} was not saved as {label:?}: {cause}", self.name)),
        }
        self.end_save(stored.err().map(|_| SaveFailureReason::RtiUnableToSave), out);
    }

    pub(super) fn end_save(&mut self, failure: Option<SaveFailureReason>, out: &mut Out) {
        let Some(save) = self.save() else { return };
        let result =
            failure.map_or(Callback::FederationSaved {}, |reason| Callback::FederationNotSaved { reason });
        save.instructed.keys().for_each(|&federate| self.tell(federate, out, &result));
        self.checkpoint = Checkpoint::None;
        self.time_has_changed = true;
    }

    /// Once every federate has completed, it is too late (4.21).
    pub(super) fn abort_save(&mut self, caller: FederateHandle, out: &mut Out) {
        if self.save().is_some_and(|save| save.instructed.contains_key(&caller) && save.state.is_none()) {
            self.end_save(Some(SaveFailureReason::Aborted), out);
        }
    }

    pub(super) fn leave_save(&mut self, federate: FederateHandle, reason: SaveFailureReason, out: &mut Out) {
        if self.members.is_empty() || self.save().is_some_and(|save| save.instructed.contains_key(&federate))
        {
            self.end_save(Some(reason), out);
        } else {
            self.take_state(out);
        }
    }

    pub(super) fn save_statuses(&self) -> Callback<'static> {
        let status = |&federate: &FederateHandle| {
            let status = self.save().and_then(|save| save.instructed.get(&federate).copied());
            FederateSaveStatus { federate, status: status.unwrap_or(SaveStatus::NoSaveInProgress) }
        };
        Callback::FederationSaveStatusResponse { statuses: self.members.keys().map(status).collect() }
    }
}
