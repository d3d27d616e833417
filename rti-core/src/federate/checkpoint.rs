//! Save and restore as one federate sees them (4.16 to 4.32).

use serde_bytes::ByteBuf;

use super::inbox::{Frames, needs_no_membership};
use super::{Federate, Member, Step};
use crate::protocol::wire::{self, Request, Uplink};
use crate::protocol::*;

/// How far the federate is through a save or a restore. Meanwhile its state stands still: it may
/// provide nothing new, and other callbacks wait.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Active,
    InstructedToSave,
    Saving,
    Saved,
    RestoreBegun,
    Restoring,
    Restored,
}

/// This belongs to the connection, and is not saved.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub phase: Phase,
    /// Counts the saves and restores that it has been told of, so that the executive can tell a
    /// late call for an aborted one from a call for the next.
    episode: u32,
}

impl Phase {
    fn is_saving(self) -> bool {
        matches!(self, Self::InstructedToSave | Self::Saving | Self::Saved)
    }

    fn is_restoring(self) -> bool {
        matches!(self, Self::RestoreBegun | Self::Restoring | Self::Restored)
    }

    fn refuse_save(self) -> Result<()> {
        ensure!(!self.is_saving(), SaveInProgress, "the federation is being saved");
        Ok(())
    }

    fn refuse_restore(self) -> Result<()> {
        ensure!(!self.is_restoring(), RestoreInProgress, "the federation is being restored");
        Ok(())
    }
}

/// Whether a callback is invoked during a save or a restore. These are never saved.
pub(super) fn passes_checkpoints(callback: &Callback) -> bool {
    needs_no_membership(callback)
        || matches!(
            callback,
            Callback::InitiateFederateSave { .. }
                | Callback::FederationSaved {}
                | Callback::FederationNotSaved { .. }
                | Callback::FederationSaveStatusResponse { .. }
                | Callback::RequestFederationRestoreSucceeded { .. }
                | Callback::RequestFederationRestoreFailed { .. }
                | Callback::FederationRestoreBegun {}
                | Callback::InitiateFederateRestore { .. }
                | Callback::FederationRestored {}
                | Callback::FederationNotRestored { .. }
                | Callback::FederationRestoreStatusResponse { .. }
        )
}

impl Member {
    /// Refuses what the standard forbids during a save or a restore.
    #[cold]
    pub(super) fn check_phase(&self, call: &Call) -> Result<()> {
        let phase = self.progress.phase;
        match call {
            Call::JoinFederationExecution { .. }
            | Call::ResignFederationExecution { .. }
            | Call::AbortFederationSave {}
            | Call::AbortFederationRestore {} => Ok(()),
            Call::FederateSaveBegun {}
            | Call::FederateSaveComplete { .. }
            | Call::QueryFederationSaveStatus {} => phase.refuse_restore(),
            Call::FederateRestoreComplete { .. } | Call::QueryFederationRestoreStatus {} => {
                phase.refuse_save()
            }
            Call::SendInteraction { class, .. } => {
                let (in_save, in_restore) = self.passes_checkpoint(*class);
                phase.refuse_save().or_else(|error| if in_save { Ok(()) } else { Err(error) })?;
                phase.refuse_restore().or_else(|error| if in_restore { Ok(()) } else { Err(error) })
            }
            _ if call.group() == ServiceGroup::Support && !self.is_stateful_support(call) => Ok(()),
            _ => phase.refuse_save().and(phase.refuse_restore()),
        }
    }

    fn is_stateful_support(&self, call: &Call) -> bool {
        match call {
            Call::GetAutomaticResignDirective {} | Call::SetAutomaticResignDirective { .. } => {
                self.edition == Edition::Ieee2025
            }
            _ => matches!(
                call,
                Call::GetDimensionHandleSet { .. }
                    | Call::GetRangeBounds { .. }
                    | Call::SetRangeBounds { .. }
                    | Call::GetSwitch { .. }
                    | Call::SetSwitch { .. }
            ),
        }
    }

    pub(super) fn checkpoint_service(&mut self, call: &Call) -> Result<Step> {
        let Progress { phase, episode } = &mut self.progress;
        match call {
            Call::FederateSaveBegun {} => {
                ensure!(*phase == Phase::InstructedToSave, SaveNotInitiated, "no save waits to be begun");
                *phase = Phase::Saving;
            }
            Call::FederateSaveComplete { .. } => {
                ensure!(*phase == Phase::Saving, FederateHasNotBegunSave, "the federate is not saving");
                *phase = Phase::Saved;
            }
            Call::FederateRestoreComplete { .. } => {
                ensure!(*phase == Phase::Restoring, RestoreNotRequested, "the federate is not restoring");
                *phase = Phase::Restored;
            }
            Call::AbortFederationSave {} => {
                ensure!(phase.is_saving(), SaveNotInProgress, "no save has been initiated")
            }
            Call::AbortFederationRestore {} => {
                ensure!(phase.is_restoring(), RestoreNotInProgress, "no restore has begun");
            }
            Call::RequestFederationSave { time: Some(time), .. } => {
                let is_early = self.temporal.is_regulating()
                    && self.temporal.check_timestamp(&self.timeline.admit(time)?).is_err();
                ensure!(
                    !is_early,
                    LogicalTimeAlreadyPassed,
                    "{time} is before the federate's time plus its lookahead"
                );
                return Ok(Step::Ask);
            }
            _ => return Ok(Step::Ask),
        }
        Ok(Step::Request(Request::Checkpoint(*episode, call.clone().into_owned()).into()))
    }

    pub(super) fn admit_checkpoint(&mut self, callback: &Callback) {
        let Progress { phase, episode } = &mut self.progress;
        match callback {
            Callback::InitiateFederateSave { .. } => {
                (*phase, *episode) = (Phase::InstructedToSave, *episode + 1)
            }
            Callback::FederationRestoreBegun {} => (*phase, *episode) = (Phase::RestoreBegun, *episode + 1),
            Callback::InitiateFederateRestore { .. } => *phase = Phase::Restoring,
            Callback::FederationSaved {}
            | Callback::FederationNotSaved { .. }
            | Callback::FederationRestored {}
            | Callback::FederationNotRestored { .. } => *phase = Phase::Active,
            _ => {}
        }
    }
}

impl Federate {
    /// Fails during a save or a restore, as enabling and disabling callbacks must (10.43, 10.44).
    pub fn check_not_saving(&self) -> Result<()> {
        let phase = self.member.as_ref().map(|member| member.progress.phase).unwrap_or_default();
        phase.refuse_save().and(phase.refuse_restore())
    }

    /// Sends the executive this federate's part of a save: its state, and its undelivered callbacks.
    pub(super) fn send_snapshot(&mut self) {
        let Some(member) = &self.member else { return };
        let mut snapshot = Vec::new();
        wire::append(&mut snapshot, &(member, self.inbox.saved_frames()));
        let snapshot = super::check_size(snapshot.len()).is_ok().then(|| ByteBuf::from(snapshot));
        self.outbox.notice(&Uplink::Snapshot(member.progress.episode, snapshot));
    }

    /// The federate is waiting for `federationRestored`, so nothing of the old state is in use.
    pub(super) fn take_snapshot(&mut self, snapshot: &[u8]) -> Result<(), Violation> {
        let Some(old) = &mut self.member else { return Ok(()) };
        let (mut member, frames): (Member, Frames) = old.timeline.reading(|| wire::decode(snapshot))?;
        (member.edition, member.progress) = (old.edition, old.progress);
        member.time_class.clone_from(&old.time_class);
        (member.fdd, member.timeline) = (old.fdd.clone(), old.timeline.clone());
        **old = member;
        self.inbox.restore(frames);
        Ok(())
    }
}
