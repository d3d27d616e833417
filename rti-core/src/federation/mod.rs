//! The authority: a deterministic state machine that takes frames in and gives frames out. It
//! trusts no link, so a bad frame ends one connection and changes nothing.

mod advisories;
mod archive;
mod declaration;
mod deletion;
mod executive;
mod host;
mod inspection;
mod lanes;
mod member;
mod membership;
mod mom;
mod names;
mod objects;
mod overlap;
mod ownership;
mod queue;
mod reach;
mod regions;
mod release;
mod restore;
mod retraction;
mod routing;
mod save;
mod scope;
mod synchronization;
mod time;
mod time_choice;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::archive::SaveStore;
pub use self::executive::{Executive, ExecutiveOptions, Limits, Peer};
use self::host::Out;
pub use self::host::{ConnectionId, Host, Traffic};
use self::member::Member;
use self::names::Names;
use self::objects::Objects;
use self::overlap::RegionIndex;
use self::restore::Restore;
use self::routing::Routes;
use self::save::{Save, SavePoint};
use self::synchronization::Point;
use crate::model::{Fdd, ObjectModel, Switches};
use crate::protocol::wire::{Answer, Request, Uplink};
use crate::protocol::*;

/// One federation execution. What is skipped here is derived, or belongs to connections.
#[derive(Serialize, Deserialize)]
struct Federation {
    name: String,
    model: ObjectModel,
    #[serde(skip)]
    fdd: Arc<Fdd>,
    #[serde(skip)]
    timeline: Timeline,
    /// Only those that belong to the federation count here.
    switches: Switches,
    members: Map<FederateHandle, Member>,
    #[serde(skip)]
    handles: Map<ConnectionId, FederateHandle>,
    last_federate: u32,
    points: BTreeMap<String, Point>,
    names: Names,
    objects: Objects,
    #[serde(skip)]
    regions: RegionIndex,
    #[serde(skip)]
    reaches: reach::Reaches,
    #[serde(skip)]
    buffers: routing::Buffers,
    #[serde(skip)]
    routes: Routes,
    #[serde(skip)]
    loans: lanes::Loans,
    /// Counts timestamp-order messages, so that those of one sender keep their order.
    last_sequence: u64,
    /// Something has happened that may allow a grant.
    time_has_changed: bool,
    /// Current unless time has changed.
    #[serde(skip)]
    laggard: Option<time::Laggard>,
    last_save: Option<SavePoint>,
    #[serde(skip)]
    taps: Vec<inspection::Tap>,
    mom: mom::Mom,
    #[serde(skip)]
    checkpoint: Checkpoint,
    #[serde(skip)]
    store: Option<Arc<dyn SaveStore>>,
}

/// The save or the restore that is scheduled or under way.
#[derive(Default)]
enum Checkpoint {
    #[default]
    None,
    Save(Box<Save>),
    Restore(Box<Restore>),
}

impl Federation {
    fn new(name: &str, model: ObjectModel, timeline: Timeline, store: Option<Arc<dyn SaveStore>>) -> Self {
        Self {
            name: name.to_owned(),
            fdd: model.fdd().clone(),
            switches: model.fdd().switches,
            model,
            timeline,
            members: Map::default(),
            handles: Map::default(),
            last_federate: 0,
            points: BTreeMap::new(),
            names: Names::default(),
            objects: Objects::default(),
            regions: RegionIndex::default(),
            reaches: Default::default(),
            buffers: Default::default(),
            routes: Routes::default(),
            loans: lanes::Loans::default(),
            last_sequence: 0,
            time_has_changed: false,
            laggard: None,
            last_save: None,
            taps: Vec::new(),
            mom: mom::Mom::default(),
            checkpoint: Checkpoint::None,
            store,
        }
    }

    /// Serves a member's call. What has crossed another message on its way is ignored, not refused.
    fn call(&mut self, caller: FederateHandle, call: &Call, out: &mut Out) -> Result<Answer> {
        if let Some(change) = self.members[&caller].declarations.apply(&self.fdd, call)? {
            self.declared(caller, change, out);
            return Ok(Answer::Reply(Reply::None));
        }
        let reply = match (call, call.group()) {
            (Call::RegisterObjectInstance { class, name }, _) => {
                return self.register(caller, *class, name, &[], out);
            }
            (Call::RegisterObjectInstanceWithRegions { class, pairs, name }, _) => {
                return self.register(caller, *class, name, pairs, out);
            }
            (Call::ReserveObjectInstanceName { name }, _) => return self.reserve_name(caller, name, out),
            (Call::ReserveMultipleObjectInstanceNames { names }, _) => {
                return self.reserve_names(caller, names, out);
            }
            (_, ServiceGroup::Federation) => self.federation_service(caller, call, out)?.into(),
            (_, ServiceGroup::Declaration | ServiceGroup::Object) => {
                self.object_service(caller, call, out)?.into()
            }
            (_, ServiceGroup::Ownership) => self.ownership_service(caller, call, out)?,
            (_, ServiceGroup::Time) => self.time_service(caller, call, out)?,
            (_, ServiceGroup::DataDistribution) => self.region_service(caller, call, out)?.into(),
            (_, ServiceGroup::Support) => self.support_service(caller, call, out)?,
        };
        Ok(Answer::Reply(reply))
    }

    fn federation_service(&mut self, caller: FederateHandle, call: &Call, out: &mut Out) -> Result<()> {
        match call {
            Call::RegisterFederationSynchronizationPoint { label, tag, federates } => {
                self.register_point(caller, label, tag, federates, out)?;
            }
            Call::SynchronizationPointAchieved { label, successfully } => {
                self.achieve_point(caller, label, *successfully, out);
            }
            Call::RequestFederationSave { label, time } => self.request_save(caller, label, time.as_ref())?,
            Call::QueryFederationSaveStatus {} => self.tell(caller, out, &self.save_statuses()),
            Call::RequestFederationRestore { label } => self.request_restore(caller, label, out)?,
            Call::QueryFederationRestoreStatus {} => self.tell(caller, out, &self.restore_statuses()),
            _ => return Err(unserved(call)),
        }
        Ok(())
    }

    /// A federate's part in a save or a restore, unless that has ended and another has begun.
    fn checkpoint_service(
        &mut self,
        caller: FederateHandle,
        episode: u32,
        call: &Call,
        out: &mut Out,
    ) -> Result<()> {
        match *call {
            _ if episode != self.members[&caller].episode => {}
            Call::FederateSaveBegun {} => self.set_save_status(caller, SaveStatus::Saving, true, out),
            Call::FederateSaveComplete { successfully } => {
                self.set_save_status(caller, SaveStatus::WaitingForFederationToSave, successfully, out);
            }
            Call::AbortFederationSave {} => self.abort_save(caller, out),
            Call::FederateRestoreComplete { successfully } => {
                self.complete_restore(caller, successfully, out)
            }
            Call::AbortFederationRestore {} => self.fail_restore(RestoreFailureReason::Aborted, out),
            _ => return Err(unserved(call)),
        }
        Ok(())
    }

    fn support_service(&mut self, caller: FederateHandle, call: &Call, out: &mut Out) -> Result<Reply> {
        Ok(match *call {
            Call::SetAutomaticResignDirective { action } => {
                self.members[&caller].switches.automatic_resign_action = action;
                Reply::None
            }
            Call::SetSwitch { switch, enabled } if !switch.belongs_to_federation() => {
                self.set_switch(caller, switch, enabled, out);
                Reply::None
            }
            Call::GetFederateHandle { ref name } => {
                let missing = || error!(NameNotFound, "no federate named {name:?} has joined {}", self.name);
                self.member_named(name).ok_or_else(missing)?.into()
            }
            Call::GetFederateName { federate } => {
                self.check_federate_handle(federate)?;
                let resigned = || error!(FederateHandleNotKnown, "federate {federate} is no longer joined");
                self.members.get(&federate).ok_or_else(resigned)?.name.to_string().into()
            }
            Call::NormalizeFederateHandle { federate } => {
                self.check_federate_handle(federate).map(|()| u64::from(federate.0))?.into()
            }
            Call::GetUpdateRateValueForAttribute { object, attribute } => {
                self.update_rate(object, attribute).into()
            }
            _ => return Err(unserved(call)),
        })
    }

    fn notice(&mut self, sender: FederateHandle, notice: Uplink, out: &mut Out) -> Result<(), Violation> {
        if !matches!(
            notice,
            Uplink::Register { .. } | Uplink::Advance(..) | Uplink::WantRoute(_) | Uplink::Pulse(_)
        ) {
            self.withdraw_routes(out);
        }
        match notice {
            Uplink::Register { object, class, name, pairs } => {
                self.register_leased(sender, object, class, name.as_deref(), &pairs, out)?;
            }
            Uplink::Advance(kind, time) => {
                self.members[&sender].temporal.request_advance(kind, self.timeline.admit(&time)?)?;
                self.members[&sender].vitals.since = out.host.coarse_now();
                self.note_request(sender);
                self.observe_federate(sender, out);
            }
            Uplink::WantNames => self.begin_trace(sender, out),
            Uplink::Pulse(pulse) => self.members[&sender].vitals.take_pulse(pulse),
            Uplink::Undiscovered(object) => self.delete_locally(sender, object, out),
            Uplink::Snapshot(episode, _) if episode != self.members[&sender].episode => {}
            Uplink::Snapshot(_, snapshot) => self.add_snapshot(sender, snapshot, out),
            Uplink::Mom(account) => self.take_account(sender, account, out),
            Uplink::Unanswered(Request::Call(_, call)) => drop(self.call(sender, &call, out)?),
            Uplink::Unanswered(Request::Commit(regions)) => self.commit_regions(sender, regions, out)?,
            Uplink::Unanswered(_) => return Err(Violation::Unexpected("a request that needs an answer")),
            Uplink::CannotJoin => self.expel(sender, out),
            Uplink::WantRoute(subject) => self.lend_route(sender, subject, out),
        }
        Ok(())
    }
}

fn unserved(call: &Call) -> Error {
    error!(RtiInternalError, "the executive does not serve {}", call.name())
}
