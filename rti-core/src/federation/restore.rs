//! Restoring a federation (4.24 to 4.32). The running state stays in use until every federate has
//! completed, so a restore that fails harms nothing.

use std::sync::Arc;

use super::archive::{self, Snapshots};
use super::host::Traffic;
use super::{Checkpoint, Federation, Out};
use crate::protocol::wire::{self, Downlink};
use crate::protocol::*;

pub(super) struct Restore {
    pub label: String,
    saved: Federation,
    snapshots: Snapshots,
    /// For each member, the saved federate that it becomes.
    roles: Map<FederateHandle, FederateHandle>,
    pub completed: Set<FederateHandle>,
    has_failed: bool,
    /// A save that was scheduled, and is again if the restore fails.
    displaced: Checkpoint,
}

impl Federation {
    pub(super) fn refuse_during_restore(&self) -> Result<()> {
        match &self.checkpoint {
            Checkpoint::Restore(restore) => {
                Err(error!(RestoreInProgress, "{} is being restored from {:?}", self.name, restore.label))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn request_restore(
        &mut self,
        caller: FederateHandle,
        label: &str,
        out: &mut Out,
    ) -> Result<()> {
        self.refuse_during_save()?;
        let mut restore = match self.prepare_restore(label) {
            Ok(restore) => restore,
            Err(cause) => {
                out.host.warn(&format!("{:?} cannot be restored from {label:?}: {cause}", self.name));
                self.tell(caller, out, &Callback::RequestFederationRestoreFailed { label: label.into() });
                return Ok(());
            }
        };
        self.tell(caller, out, &Callback::RequestFederationRestoreSucceeded { label: label.into() });
        for (handle, member) in &mut self.members {
            let federate = restore.roles[handle];
            let name = (*restore.saved.members[&federate].name).into();
            member.episode += 1;
            member.tell(out, &Callback::FederationRestoreBegun {});
            member.tell(out, &Callback::InitiateFederateRestore { label: label.into(), name, federate });
        }
        restore.displaced = std::mem::take(&mut self.checkpoint);
        self.checkpoint = Checkpoint::Restore(restore.into());
        Ok(())
    }

    fn prepare_restore(&self, label: &str) -> Result<Restore, String> {
        self.refuse_during_restore().map_err(|error| error.message().to_owned())?;
        let bytes = self.store.as_ref().ok_or("the server keeps no saves")?.read(&self.name, label)?;
        let (saved, snapshots) = archive::unpack(&bytes, &self.timeline)?;
        // The federates hold handles from both executions, and each must mean what it did.
        if !self.fdd.extends(saved.model.fdd()) && !saved.model.fdd().extends(&self.fdd) {
            return Err("it was saved with other FOM modules, or with the modules in another order".into());
        }
        let roles = self.cast(&saved).ok_or_else(|| {
            format!(
                "it was saved with the federate types {:?}, but {:?} have joined",
                saved.census(),
                self.census()
            )
        })?;
        Ok(Restore {
            label: label.to_owned(),
            saved,
            snapshots,
            roles,
            completed: Set::default(),
            has_failed: false,
            displaced: Checkpoint::None,
        })
    }

    fn census(&self) -> Vec<&str> {
        let mut types: Vec<&str> = self.members.values().map(|member| &*member.federate_type).collect();
        types.sort_unstable();
        types
    }

    /// Pairs the members with saved federates of their type, namesakes first (4.25).
    fn cast(&self, saved: &Self) -> Option<Map<FederateHandle, FederateHandle>> {
        let (mut roles, mut free) = (Map::default(), saved.members.iter().collect::<Vec<_>>());
        for by_name in [true, false] {
            for (&handle, member) in &self.members {
                let found = free.iter().position(|(_, role)| {
                    role.federate_type == member.federate_type && (!by_name || role.name == member.name)
                });
                if let Some(found) = found.filter(|_| !roles.contains_key(&handle)) {
                    roles.insert(handle, *free.remove(found).0);
                }
            }
        }
        (free.is_empty() && roles.len() == self.members.len()).then_some(roles)
    }

    pub(super) fn complete_restore(&mut self, caller: FederateHandle, succeeded: bool, out: &mut Out) {
        let Checkpoint::Restore(restore) = &mut self.checkpoint else { return };
        restore.completed.insert(caller);
        restore.has_failed |= !succeeded;
        if restore.completed.len() < self.members.len() {
            return;
        }
        if restore.has_failed {
            return self.fail_restore(RestoreFailureReason::FederateReportedFailure, out);
        }
        if let Checkpoint::Restore(restore) = std::mem::take(&mut self.checkpoint) {
            self.become_saved(*restore, out);
        }
    }

    fn become_saved(&mut self, Restore { saved, mut snapshots, roles, .. }: Restore, out: &mut Out) {
        let old = std::mem::replace(self, saved);
        if old.fdd.extends(self.model.fdd()) {
            self.model = old.model;
        }
        self.fdd = self.model.fdd().clone();
        (self.timeline, self.store) = (old.timeline, old.store);
        self.last_federate = self.last_federate.max(old.last_federate);
        self.time_has_changed = true;
        for (handle, was) in old.members {
            let federate = roles[&handle];
            let member = &mut self.members[&federate];
            (member.connection, member.episode) = (was.connection, was.episode);
            (member.edition, member.host) = (was.edition, was.host);
            member.mom.link = was.mom.link;
            member.vitals = was.vitals;
            self.handles.insert(member.connection, federate);
            for (&region, specification) in &member.declarations.regions.specifications {
                self.regions.insert(region, &specification.ranges);
            }
            if !Arc::ptr_eq(&self.fdd, &old.fdd) {
                out.notice(member.connection, &Downlink::Fdd(self.fdd.clone()));
            }
            let snapshot = Downlink::TakeSnapshot(snapshots.swap_remove(&federate).unwrap_or_default());
            out.encode(member.connection, Traffic::Urgent, wire::NOTICE, &snapshot);
            member.tell(out, &Callback::FederationRestored {});
        }
        self.claim_predefined(out);
        self.show_restored(old.taps, out);
        self.update_traces(true, out);
    }

    pub(super) fn fail_restore(&mut self, reason: RestoreFailureReason, out: &mut Out) {
        if let Checkpoint::Restore(restore) = &mut self.checkpoint {
            let displaced = std::mem::take(&mut restore.displaced);
            self.checkpoint = if self.members.is_empty() { Checkpoint::None } else { displaced };
            self.time_has_changed = true;
            self.members
                .values()
                .for_each(|member| member.tell(out, &Callback::FederationNotRestored { reason }));
        }
    }

    pub(super) fn restore_statuses(&self) -> Callback<'static> {
        let status = |&pre_restore: &FederateHandle| {
            let (post_restore, status) = match &self.checkpoint {
                Checkpoint::Restore(restore) if restore.completed.contains(&pre_restore) => {
                    (restore.roles[&pre_restore], RestoreStatus::WaitingForFederationToRestore)
                }
                Checkpoint::Restore(restore) => (restore.roles[&pre_restore], RestoreStatus::Restoring),
                _ => (FederateHandle::default(), RestoreStatus::NoRestoreInProgress),
            };
            FederateRestoreStatus { pre_restore, post_restore, status }
        };
        Callback::FederationRestoreStatusResponse { statuses: self.members.keys().map(status).collect() }
    }
}
