//! A joined federate's state, and the way from each service to the code that checks it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checkpoint::{Phase, Progress};
use super::hla13::Hla13;
use super::inbox::Inbox;
use super::objects::{Object, Reservation};
use super::regions::Template;
use super::{Outbox, Step};
use crate::model::{Fdd, Switches};
use crate::protocol::declarations::{Change, Declarations};
use crate::protocol::temporal::{Deletions, Temporal};
use crate::protocol::wire::{Answer, Joined};
use crate::protocol::*;

#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub edition: Edition,
    pub handle: FederateHandle,
    pub name: String,
    #[serde(skip)]
    pub fdd: Arc<Fdd>,
    #[serde(skip)]
    pub timeline: Timeline,
    /// As in [`Joined`].
    #[serde(skip)]
    pub time_class: Option<String>,
    #[serde(skip)]
    pub progress: Progress,
    pub switches: Switches,
    /// Synchronization points that it has not achieved yet.
    pub announced: BTreeSet<String>,
    pub declarations: Declarations,
    pub changing_interactions: BTreeSet<InteractionClassHandle>,
    pub objects: instances::Instances<Object>,
    /// The known object instances whose names were not generated.
    pub names: Map<Arc<str>, ObjectInstanceHandle>,
    /// Those that it has asked the executive to forget for it. A discovery that comes up before the
    /// acknowledgement is one that the executive has since undone.
    pub forgetting: Set<ObjectInstanceHandle>,
    pub reservations: Map<String, Reservation>,
    /// Object instance handles that it may give out by itself.
    pub lease: Range<u32>,
    pub deletions: Deletions,
    /// Others' deletions that a flush has delivered ahead of their time, by retraction handle (6.15).
    pub removals: Deletions,
    pub temporal: Temporal,
    pub last_retraction: u64,
    pub templates: Map<RegionHandle, Template>,
    pub last_region: u64,
    pub tally: mom::Tally,
    pub hla13: Hla13,
    /// The regions that came with the latest message.
    #[serde(skip)]
    pub conveyed: Vec<ConveyedRegion>,
}

impl Member {
    pub fn new(edition: Edition, joined: Joined, timeline: Timeline) -> Self {
        Self {
            edition,
            handle: joined.handle,
            name: joined.name,
            fdd: joined.fdd,
            progress: Progress::default(),
            switches: joined.switches,
            announced: BTreeSet::new(),
            declarations: Declarations::new(joined.handle),
            changing_interactions: BTreeSet::new(),
            objects: Default::default(),
            names: Map::default(),
            forgetting: Set::default(),
            reservations: Map::default(),
            lease: 0..0,
            deletions: Deletions::default(),
            removals: Deletions::default(),
            temporal: Temporal::new(&timeline),
            timeline,
            time_class: joined.time_class,
            last_retraction: 0,
            templates: Map::default(),
            last_region: 0,
            tally: mom::Tally::default(),
            hla13: Hla13::default(),
            conveyed: Vec::new(),
        }
    }

    #[inline]
    pub fn call(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        if self.progress.phase != Phase::Active {
            self.check_phase(call)?;
        }
        match *call {
            Call::UpdateAttributeValues { object, ref values, ref tag, ref time } => {
                self.update(object, values, tag, time.as_ref(), outbox)
            }
            Call::SendInteraction { class, ref values, ref tag, ref time } => {
                self.interact(class, Target::Everywhere, values, tag, time.as_ref(), outbox)
            }
            Call::SendInteractionWithRegions { class, ref values, ref regions, ref tag, ref time }
                if self.edition != Edition::Hla13 =>
            {
                self.interact(class, Target::Regions(regions), values, tag, time.as_ref(), outbox)
            }
            Call::SendDirectedInteraction { class, object, ref values, ref tag, ref time } => {
                self.interact(class, Target::Object(object), values, tag, time.as_ref(), outbox)
            }
            Call::DeleteObjectInstance { object, ref tag, ref time } => {
                self.delete(object, tag, time.as_ref(), outbox)
            }
            _ => self.call_by_group(call, outbox),
        }
    }

    fn call_by_group(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        self.check_reporting(call)?;
        if self.edition == Edition::Hla13 {
            return self.hla13_service(call, outbox);
        }
        self.standard_service(call, outbox)
    }

    #[inline]
    pub fn standard_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        match call.group() {
            ServiceGroup::Federation => self.federation_service(call),
            ServiceGroup::Declaration => self.declare(call),
            ServiceGroup::Object => self.object_service(call, outbox),
            ServiceGroup::Ownership => self.ownership_service(call),
            ServiceGroup::Time => self.time_service(call, outbox),
            ServiceGroup::DataDistribution => self.region_service(call, outbox),
            ServiceGroup::Support => self.support_service(call),
        }
    }

    /// Applies what only the executive's answer could settle.
    pub fn finish(&mut self, call: &Call, answer: Result<Answer>, inbox: &mut Inbox) -> Result<Reply> {
        if let (Call::ConfirmDivestiture { object, attributes, .. }, Err(_)) = (call, &answer) {
            self.await_confirmation_request(*object, attributes);
        }
        let reply = match answer? {
            Answer::Reply(reply) => reply,
            Answer::Registered(object, lease) => {
                return self.finish_registration(&self.as_registered(call)?, object, lease);
            }
            Answer::Reserved(names) => {
                self.finish_reservation(names);
                Reply::None
            }
            Answer::Joined(_) => {
                return Err(error!(RtiInternalError, "{} was answered as a join", call.name()));
            }
        };
        match (call, &reply) {
            (Call::ConfirmDivestiture { object, attributes, .. }, _) => {
                self.divest_attributes(*object, attributes)
            }
            (Call::AttributeOwnershipDivestitureIfWanted { object, .. }, Reply::Attributes(divested)) => {
                self.divest_attributes(*object, divested);
            }
            (Call::Retract { retraction }, _) => drop(self.deletions.retract(retraction.serial())),
            (Call::QueryLits {}, Reply::TimeQuery(lits)) => {
                return Ok(self.least_incoming(lits.clone(), inbox).into());
            }
            _ => {}
        }
        Ok(reply)
    }

    fn federation_service(&mut self, call: &Call) -> Result<Step> {
        match call {
            Call::JoinFederationExecution { .. } => {
                return Err(error!(FederateAlreadyExecutionMember, "already joined as {:?}", self.name));
            }
            Call::ResignFederationExecution { action } => self.check_resignation(*action)?,
            Call::SynchronizationPointAchieved { label, .. } => ensure!(
                self.announced.remove(&**label),
                SynchronizationPointLabelNotAnnounced,
                "{label:?} has not been announced to this federate, or it has achieved it already"
            ),
            _ => return self.checkpoint_service(call),
        }
        Ok(Step::Ask)
    }

    pub fn declare(&mut self, call: &Call) -> Result<Step> {
        match call {
            Call::UnpublishObjectClass { class } => self.check_unpublishing(*class, None)?,
            Call::UnpublishObjectClassAttributes { class, attributes } => {
                self.check_unpublishing(*class, Some(attributes))?;
            }
            _ => {}
        }
        match self.declarations.apply(&self.fdd, call)? {
            Some(Change::Unpublished(class, slots)) => self.divest_class(class, &slots),
            Some(_) => {}
            None => return Err(error!(RtiInternalError, "{} is not a declaration", call.name())),
        }
        Ok(Step::Ask)
    }
}

/// Whom an interaction is for.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Everywhere,
    Regions(&'a [RegionHandle]),
    Object(ObjectInstanceHandle),
}
