//! The values of the MOM's attributes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::RTI_VERSION;
use super::encoding::{self, Bytes, array, handles, number, opaque, text};
use crate::federation::{Checkpoint, Federation};
use crate::protocol::mom::Census;
use crate::protocol::*;

pub(super) const STATE: &str = "HLAfederateState";
pub(super) const REPORT_FILE: &str = "HLAreportServiceFile";
const TIME_STATE: &str = "HLAtimeManagerState";

/// A federate's switches, by the name of their attribute and their parameter.
pub(super) const SWITCHES: [(&str, Switch); 9] = [
    ("HLAsendServiceReportsToFile", Switch::SendServiceReportsToFile),
    ("HLAserviceReporting", Switch::ServiceReporting),
    ("HLAexceptionReporting", Switch::ExceptionReporting),
    ("HLAobjectClassRelevanceAdvisory", Switch::ObjectClassRelevanceAdvisory),
    ("HLAattributeRelevanceAdvisory", Switch::AttributeRelevanceAdvisory),
    ("HLAattributeScopeAdvisory", Switch::AttributeScopeAdvisory),
    ("HLAinteractionRelevanceAdvisory", Switch::InteractionRelevanceAdvisory),
    ("HLAconveyRegionDesignatorSets", Switch::ConveyRegionDesignatorSets),
    ("HLAconveyProducingFederate", Switch::ConveyProducingFederate),
];

/// The periodic attributes that the executive knows by itself.
const TIMES: [&str; 4] = ["HLAlogicalTime", "HLAlookahead", "HLAGALT", "HLALITS"];
const TIMES_SPENT: [&str; 2] = ["HLAtimeGrantedTime", "HLAtimeAdvancingTime"];

type Counter = fn(&Census) -> u64;

/// The periodic attributes that the federate must be asked for.
const COUNTS: [(&str, Counter); 15] = [
    ("HLAROlength", |it| it.in_receive_order),
    ("HLATSOlength", |it| it.in_timestamp_order),
    ("HLAreflectionsReceived", |it| it.tally.reflections_received.total()),
    ("HLAupdatesSent", |it| it.tally.updates),
    ("HLAinteractionsReceived", |it| it.tally.interactions_received.total()),
    ("HLAinteractionsSent", |it| it.tally.interactions_sent.total()),
    ("HLAdirectedInteractionsReceived", |it| it.tally.directed_received.total()),
    ("HLAdirectedInteractionsSent", |it| it.tally.directed_sent.total()),
    ("HLAobjectInstancesThatCanBeDeleted", |it| it.deletable.total()),
    ("HLAobjectInstancesUpdated", |it| it.tally.updated.total()),
    ("HLAobjectInstancesReflected", |it| it.tally.reflected.total()),
    ("HLAobjectInstancesDeleted", |it| it.tally.deleted),
    ("HLAobjectInstancesRemoved", |it| it.tally.removed),
    ("HLAobjectInstancesRegistered", |it| it.tally.registered),
    ("HLAobjectInstancesDiscovered", |it| it.tally.discovered),
];

pub(super) fn is_counted(name: &str) -> bool {
    COUNTS.iter().any(|&(other, _)| other == name)
}

pub(super) fn is_periodic(name: &str) -> bool {
    is_counted(name) || TIMES.contains(&name) || TIMES_SPENT.contains(&name)
}

/// `queued` is the number of timestamp-order messages that the executive still holds.
pub(super) fn count(name: &str, census: &Census, queued: usize) -> Option<Bytes> {
    let (_, counter) = COUNTS.iter().find(|&&(other, _)| other == name)?;
    Some(number(counter(census).saturating_add(if name == "HLATSOlength" { queued as u64 } else { 0 })))
}

/// A federate's conditional attributes, which are all enumerators.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FederateConditions {
    is_constrained: bool,
    is_regulating: bool,
    is_advancing: bool,
    state: u8,
    asynchronous_delivery: bool,
    switches: crate::model::Switches,
}

impl FederateConditions {
    pub fn is_advancing(self) -> bool {
        self.is_advancing
    }

    pub fn get(mut self, name: &str) -> Option<u8> {
        Some(match name {
            "HLAtimeConstrained" => self.is_constrained.into(),
            "HLAtimeRegulating" => self.is_regulating.into(),
            "HLAasynchronousDelivery" => self.asynchronous_delivery.into(),
            "HLAautomaticResignAction" => self.switches.automatic_resign_action as u8,
            STATE => self.state,
            TIME_STATE => self.is_advancing.into(),
            _ => (*SWITCHES.iter().find(|&&(other, _)| other == name)?.1.of(&mut self.switches)).into(),
        })
    }
}

/// What changes whenever one of the federation's conditional attributes does.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FederationConditions {
    /// The latest handle, and the number joined.
    members: (u32, usize),
    modules: usize,
    /// Another edition's MIM adds to the FDD, and is no module.
    mims: usize,
    auto_provide: bool,
    last_save: Option<(String, Option<Time>)>,
    next_save: Option<(String, Option<Time>)>,
}

impl FederationConditions {
    pub fn changes_since(&self, old: &Self) -> Vec<&'static str> {
        let changes: [(bool, &[&str]); 6] = [
            (self.members != old.members, &["HLAfederatesInFederation"]),
            (self.modules != old.modules, &["HLAFOMmoduleDesignatorList", "HLAcurrentFDD"]),
            (self.mims != old.mims, &["HLAcurrentFDD"]),
            (self.auto_provide != old.auto_provide, &["HLAautoProvide"]),
            (self.last_save != old.last_save, &["HLAlastSaveName", "HLAlastSaveTime"]),
            (self.next_save != old.next_save, &["HLAnextSaveName", "HLAnextSaveTime"]),
        ];
        changes
            .into_iter()
            .filter(|&(has_changed, _)| has_changed)
            .flat_map(|(_, names)| names)
            .copied()
            .collect()
    }
}

/// The time that a federate has spent granted and advancing since each was last updated.
#[derive(Default)]
pub(super) struct Stopwatch {
    since: Duration,
    spent: [Duration; 2],
}

impl Stopwatch {
    pub fn start(&mut self, now: Duration) {
        self.since = now;
    }

    pub fn lap(&mut self, was_advancing: bool, now: Duration) {
        self.spent[usize::from(was_advancing)] += now.saturating_sub(std::mem::replace(&mut self.since, now));
    }

    /// Returns both, and begins again with those that are about to be updated.
    pub fn take(&mut self, wanted: &[&str]) -> [Duration; 2] {
        let spent = self.spent;
        for (time, _) in self.spent.iter_mut().zip(TIMES_SPENT).filter(|(_, name)| wanted.contains(name)) {
            *time = Duration::ZERO;
        }
        spent
    }
}

impl Federation {
    pub(super) fn federate_conditions(&self, federate: FederateHandle) -> FederateConditions {
        let member = &self.members[&federate];
        FederateConditions {
            is_constrained: member.temporal.is_constrained(),
            is_regulating: member.temporal.is_regulating(),
            is_advancing: member.temporal.advance.is_some(),
            state: match &self.checkpoint {
                Checkpoint::Save(save) if save.instructed.contains_key(&federate) => 3,
                Checkpoint::Restore(_) => 5,
                _ => 1,
            },
            asynchronous_delivery: member.temporal.asynchronous_delivery,
            switches: member.switches,
        }
    }

    pub(super) fn federation_conditions(&self) -> FederationConditions {
        FederationConditions {
            members: (self.last_federate, self.members.len()),
            modules: self.model.modules().count(),
            mims: self.model.standard_fdds().len(),
            auto_provide: self.switches.auto_provide,
            last_save: self.last_save.as_ref().map(|it| (it.label.clone(), it.time.clone())),
            next_save: self.save().map(|it| (it.point.label.clone(), it.point.time.clone())),
        }
    }

    /// A static or conditional attribute of a federate's object.
    pub(super) fn federate_value(&self, federate: FederateHandle, name: &str) -> Option<Bytes> {
        let member = &self.members[&federate];
        Some(match name {
            "HLAfederateHandle" => encoding::handle(federate),
            "HLAfederateName" => text(&member.name),
            "HLAfederateType" => text(&member.federate_type),
            "HLAfederateHost" => text(&member.host),
            "HLARTIversion" => text(RTI_VERSION),
            "HLAFDDID" => self.fdd_designator(),
            "HLAFOMmoduleDesignatorList" => array(member.mom.modules.iter().map(|(it, _)| text(it))),
            REPORT_FILE => text(member.mom.link.file.as_deref().unwrap_or_default()),
            _ => number(self.federate_conditions(federate).get(name)?),
        })
    }

    /// Before 2010 a federation has one FOM, for which the first module stands.
    fn fdd_designator(&self) -> Bytes {
        text(self.model.modules().next().map_or("", |(designator, _)| designator))
    }

    pub(super) fn periodic_value(
        &self,
        federate: FederateHandle,
        name: &str,
        spent: [Duration; 2],
    ) -> Option<Bytes> {
        let (index, _, member) = self.members.get_full(&federate)?;
        Some(match name {
            "HLAlogicalTime" => encoding::time(Some(&member.temporal.time)),
            "HLAlookahead" => opaque(&member.temporal.lookahead().map(|it| it.encode()).unwrap_or_default()),
            "HLAGALT" => encoding::time(self.galt(index).as_ref()),
            "HLALITS" => encoding::time(self.lits(index).as_ref()),
            _ => number(spent[TIMES_SPENT.iter().position(|&other| other == name)?].as_millis()),
        })
    }

    pub(super) fn federation_value(&self, name: &str, edition: Edition) -> Option<Bytes> {
        let (last, next) = (self.last_save.as_ref(), self.save().map(|save| &save.point));
        Some(match name {
            "HLAfederationName" => text(&self.name),
            "HLAfederatesInFederation" => handles(self.members.keys().copied()),
            "HLARTIversion" => text(RTI_VERSION),
            "HLAFDDID" => self.fdd_designator(),
            "HLAMIMdesignator" => text(self.model.mim_designator()),
            "HLAFOMmoduleDesignatorList" => array(self.model.modules().map(|(it, _)| text(it))),
            "HLAcurrentFDD" => text(&self.model.fdd_xml(edition)),
            "HLAtimeImplementationName" => text(self.timeline.name()),
            "HLAlastSaveName" => text(last.map_or("", |save| &save.label)),
            "HLAlastSaveTime" => encoding::time(last.and_then(|save| save.time.as_ref())),
            "HLAnextSaveName" => text(next.map_or("", |save| &save.label)),
            "HLAnextSaveTime" => encoding::time(next.and_then(|save| save.time.as_ref())),
            "HLAautoProvide" => number(self.switches.auto_provide),
            "HLAadvisoriesUseKnownClass" => number(self.switches.advisories_use_known_class),
            "HLAdelaySubscriptionEvaluation" => number(self.switches.delay_subscription_evaluation),
            "HLAnonRegulatedGrant" => number(self.switches.non_regulated_grant),
            "HLAallowRelaxedDDM" => number(self.switches.allow_relaxed_ddm),
            _ => return None,
        })
    }
}
