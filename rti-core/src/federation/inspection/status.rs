//! The federates of a federation and where each stands.

use crate::federation::{Checkpoint, Federation, Host};
use crate::protocol::inspection::*;
use crate::protocol::*;

impl Federation {
    pub(super) fn status(&self, host: &dyn Host) -> FederationStatus {
        let (now, regulators) = (host.coarse_now(), self.regulators());
        let furthest = (0..self.members.len()).filter_map(|index| Some(self.wait_of(index)?.needed)).max();
        let federates = self.members.iter().enumerate().map(|(index, (&handle, member))| {
            let temporal = &member.temporal;
            let blockers = self.wait_of(index).map(|wait| wait.blockers(&regulators)).unwrap_or_default();
            let idle = blockers.into_iter().filter(|it| it.member.temporal.advance.is_none());
            FederateStatus {
                name: member.name.to_string(),
                handle,
                federate_type: member.federate_type.clone(),
                edition: edition_name(member.edition).to_owned(),
                host: member.host.clone(),
                regulating: temporal.is_regulating(),
                constrained: temporal.is_constrained(),
                time: (&temporal.time).into(),
                lookahead: temporal.lookahead().ok().as_ref().map(Moment::from),
                request: temporal.advance.as_ref().map(|advance| AdvanceRequest {
                    service: super::time::service_name(advance.kind).to_owned(),
                    time: (&advance.time).into(),
                }),
                seconds_in_state: member.vitals.seconds_in_state(now),
                holds_back: temporal.advance.is_none()
                    && member.output_bound(None).is_some_and(|bound| Some(bound) < furthest),
                held_back_by: idle.map(|it| it.member.name.to_string()).collect(),
                queued_messages: member.queue.len() as u64,
                backlog_bytes: host.backlog(member.connection),
                responding: member.vitals.silence(now).is_none(),
                activity: member.vitals.pulse.as_ref().map(|pulse| pulse.activity.clone()),
            }
        });
        let points = self.points.iter().map(|(label, point)| PointStatus {
            label: label.clone(),
            achieved: self.names_of(point.achieved.iter().copied()),
            awaited: self.names_of(point.waiting.iter().copied()),
        });
        let classes = self.fdd.object_classes().filter(|(_, class)| !super::is_management(&class.name));
        FederationStatus {
            name: self.name.clone(),
            time_implementation: self.timeline.name().to_owned(),
            modules: self.model.modules().map(|(designator, _)| designator.to_owned()).collect(),
            objects: classes.map(|(class, _)| self.objects.count_at(class) as u64).sum(),
            federates: federates.collect(),
            synchronization_points: points.collect(),
            save: self.save().map(|save| save.point.label.clone()),
            restore: match &self.checkpoint {
                Checkpoint::Restore(restore) => Some(restore.label.clone()),
                _ => None,
            },
        }
    }

    pub(super) fn acquaintances(&self, handle: ObjectInstanceHandle) -> Result<Vec<Acquaintance>> {
        let gone = || error!(ObjectInstanceNotKnown, "{:?} has no object instance {handle}", self.name);
        let object = self.objects.all.get(&handle).ok_or_else(gone)?;
        let acquaintances = object.known.iter().map(|known| Acquaintance {
            federate: self.name_of(known.federate),
            known_class: self.fdd.class_name(known.class).to_owned(),
            owns: self.fdd.attributes_of(object.class, &known.owned),
            in_scope: self.fdd.attributes_of(object.class, &known.scope),
        });
        Ok(acquaintances.collect())
    }
}

fn edition_name(edition: Edition) -> &'static str {
    match edition {
        Edition::Hla13 => "1.3",
        Edition::Ieee2000 => "1516-2000",
        Edition::Ieee2010 => "1516-2010",
        Edition::Ieee2025 => "1516-2025",
    }
}
