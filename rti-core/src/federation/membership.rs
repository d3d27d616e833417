//! Joining and resigning (4.9, 4.10).

use std::sync::Arc;

use super::host::{ConnectionId, Out};
use super::{Federation, Member};
use crate::model::Slots;
use crate::protocol::declarations::FIRST_SLOT;
use crate::protocol::wire::{Downlink, Joined};
use crate::protocol::*;

/// A federate that asks to join.
pub(super) struct Candidate<'a> {
    pub connection: ConnectionId,
    pub edition: Edition,
    pub name: Option<String>,
    pub federate_type: &'a str,
    pub host: &'a str,
}

impl Federation {
    pub(super) fn member_named(&self, name: &str) -> Option<FederateHandle> {
        self.members.iter().find(|(_, member)| *member.name == *name).map(|(&handle, _)| handle)
    }

    pub(super) fn check_federate_handle(&self, federate: FederateHandle) -> Result<()> {
        let was_given_out = (1..=self.last_federate).contains(&federate.0) || federate == FederateHandle::RTI;
        ensure!(was_given_out, InvalidFederateHandle, "no federate ever had the handle {federate}");
        Ok(())
    }

    /// Sends a callback to a federate, unless that is the RTI or has resigned.
    pub(super) fn tell(&self, federate: FederateHandle, out: &mut Out, callback: &Callback) {
        if let Some(member) = self.members.get(&federate) {
            member.tell(out, callback);
        }
    }

    pub(super) fn join(&mut self, candidate: Candidate, modules: &[Module], out: &mut Out) -> Result<Joined> {
        self.refuse_during_save()?;
        self.refuse_during_restore()?;
        let is_save_due = self.save().is_some_and(|save| save.point.time.is_none());
        ensure!(!is_save_due, SaveInProgress, "{} is about to be saved", self.name);
        let handle = FederateHandle(self.last_federate + 1);
        ensure!(
            handle <= FederateHandle::LAST,
            RtiInternalError,
            "{} has used up its federate handles",
            self.name
        );
        let name = match candidate.name.clone().filter(|name| !name.is_empty()) {
            Some(name) => name,
            None => {
                // Before 2010, the type is all that a federate can be known by.
                let by_type = Some(candidate.federate_type)
                    .filter(|it| candidate.edition < Edition::Ieee2010 && !it.is_empty());
                let numbered =
                    by_type.map_or(format!("HLAfederate{handle}"), |name| format!("{name}-{handle}"));
                let names = std::iter::successors(Some(numbered), |name| Some(format!("{name}_")));
                by_type
                    .map(str::to_owned)
                    .into_iter()
                    .chain(names)
                    .find(|name| self.member_named(name).is_none())
                    .unwrap_or_default()
            }
        };
        ensure!(
            self.member_named(&name).is_none(),
            FederateNameAlreadyInUse,
            "{name:?} has joined {}",
            self.name
        );
        self.extend_model(candidate.edition, modules, out)?;

        let mut switches = self.switches_for_joiner();
        if candidate.edition == Edition::Hla13 {
            (switches.object_class_relevance_advisory, switches.interaction_relevance_advisory) =
                (true, true);
            (switches.attribute_relevance_advisory, switches.attribute_scope_advisory) = (false, false);
        }
        self.last_federate = handle.0;
        self.members.insert(handle, Member::new(handle, &name, &candidate, switches, &self.timeline));
        self.handles.insert(candidate.connection, handle);
        self.routes.clear();
        self.reaches.clear();
        self.members[&handle].vitals.since = out.host.coarse_now();
        self.show(out, |it| it.joined(handle));
        self.update_traces(!modules.is_empty(), out);
        self.announce_open_points(handle, out);
        self.manage(handle, modules, out);
        let time_implementation = self.timeline.name().to_owned();
        let leaves_producer_open = self.model.leaves_producer_open();
        Ok(Joined {
            handle,
            name,
            time_implementation,
            time_class: None,
            fdd: self.fdd.clone(),
            switches,
            leaves_producer_open,
        })
    }

    fn extend_model(&mut self, edition: Edition, modules: &[Module], out: &mut Out) -> Result<()> {
        let mut extended = self.model.with_mim_of(edition);
        if !modules.is_empty() {
            extended = Some(extended.as_ref().unwrap_or(&self.model).extended(modules)?);
        }
        let Some(model) = extended else { return Ok(()) };
        self.model = model;
        self.show(out, Self::model_event);
        if !Arc::ptr_eq(&self.fdd, self.model.fdd()) {
            self.fdd = self.model.fdd().clone();
            self.members
                .values()
                .for_each(|member| out.notice(member.connection, &Downlink::Fdd(self.fdd.clone())));
        }
        Ok(())
    }

    /// The federation's own switches are fixed once it has had a member; the rest follow the FDD.
    fn switches_for_joiner(&mut self) -> crate::model::Switches {
        let mut switches = self.fdd.switches;
        if self.last_federate == 0 {
            self.switches = switches;
            // A FOM from before HLA 4 keeps the grants that it was written for.
            self.switches.non_regulated_grant |= !self.model.has_hla4_module();
        }
        for &switch in
            <Switch as strum::VariantArray>::VARIANTS.iter().filter(|it| it.belongs_to_federation())
        {
            *switch.of(&mut switches) = *switch.of(&mut self.switches);
        }
        switches
    }

    pub(super) fn resign(
        &mut self,
        federate: FederateHandle,
        action: ResignAction,
        out: &mut Out,
    ) -> Result<()> {
        // The last member takes every object instance with it, whatever its action (4.10). HLA 1.3 makes no such
        // exception, and always cancels acquisitions.
        let is_hla13 = self.members[&federate].edition == Edition::Hla13;
        for (&handle, object) in self.objects.all.iter().filter(|_| is_hla13 || self.members.len() > 1) {
            let describe = |slots: &Slots| {
                format!("{} of {}", self.fdd.attribute_names(object.class, slots), object.name(handle))
            };
            let wanted = object.wanted_by(federate);
            ensure!(
                is_hla13 || action.cancels() || wanted.is_empty(),
                OwnershipAcquisitionPending,
                "acquiring {}",
                describe(&wanted)
            );
            let owned = object.owned_by(federate);
            let is_deleted = object.is_doomed() || (action.deletes() && owned.contains(FIRST_SLOT));
            ensure!(
                action.divests() || is_deleted || owned.is_empty(),
                FederateOwnsAttributes,
                "{action:?} would leave the federate owning {}",
                describe(owned)
            );
        }
        self.report_resignation(federate, action, out);
        self.remove_member(federate, action.deletes(), out);
        self.leave_save(federate, SaveFailureReason::FederateResigned, out);
        self.fail_restore(RestoreFailureReason::FederateResigned, out);
        Ok(())
    }

    /// Resigns a federate whose connection has ended (4.4).
    pub(super) fn lose(&mut self, federate: FederateHandle, reason: &str, out: &mut Out) {
        self.withdraw_routes(out);
        self.report_lost(federate, reason, out);
        self.expel(federate, out);
    }

    /// Resigns a federate by its automatic resign directive. What that leaves is cancelled and divested.
    pub(super) fn expel(&mut self, federate: FederateHandle, out: &mut Out) {
        let action = self.members[&federate].switches.automatic_resign_action;
        self.remove_member(federate, action.deletes(), out);
        self.leave_save(federate, SaveFailureReason::RtiDetectedFailure, out);
        self.fail_restore(RestoreFailureReason::RtiDetectedFailure, out);
    }

    fn remove_member(&mut self, federate: FederateHandle, deletes: bool, out: &mut Out) {
        let Some(member) = self.members.shift_remove(&federate) else { return };
        self.handles.swap_remove(&member.connection);
        self.routes.clear();
        self.reaches.clear();
        self.dismiss(&member.mom, out);
        self.names.release_all(federate);
        for (&region, specification) in &member.declarations.regions.specifications {
            self.regions.remove(region, &specification.ranges);
        }
        let known = self.objects.all.iter().filter(|(_, object)| object.known_by(federate).is_some());
        let mut known: Vec<_> =
            known.map(|(&handle, object)| (handle, object.owned_by(federate).contains(FIRST_SLOT))).collect();
        known.sort_unstable();
        for (object, may_delete) in known {
            if deletes && may_delete && !self.objects.all[&object].is_doomed() {
                self.delete_for(federate, object, out);
            } else {
                self.forget(federate, object, out);
            }
        }
        self.advise_after_resignation(&member.declarations, out);
        self.leave_points(federate, out);
        self.show(out, |_| inspection::Event::Resigned { federate });
        self.time_has_changed = true;
    }
}
