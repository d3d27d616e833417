//! Connections, and the federation executions that they create, join and destroy (4.5 to 4.10).

mod inquiries;
mod recovery;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::host::{Buffers, ConnectionId, Host, Out};
use super::time_choice::TimeChoice;
use super::{Federation, Member, SaveStore, membership::Candidate};
use crate::model::{ModelErrorKind, ObjectModel, STANDARD_MIM};
use crate::protocol::message::Message;
use crate::protocol::wire::{self, Answer, Request};
use crate::protocol::*;

#[derive(Clone, Default)]
pub struct ExecutiveOptions {
    /// The time types that federations may use beyond the standard two.
    pub time_library: Option<Arc<dyn TimeLibrary>>,
    /// Without it, every save fails.
    pub store: Option<Arc<dyn SaveStore>>,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// Federation executions that exist at once.
    pub executions: usize,
    /// Federates that are joined to one execution at once.
    pub federates: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { executions: 10_000, federates: 10_000 }
    }
}

/// Who is at the other end of a connection.
#[derive(Clone, Debug, Default)]
pub struct Peer {
    pub host: String,
}

type FederationId = u64;

struct Connection {
    peer: Peer,
    /// The federation that it last joined. That knows whether it is still a member.
    federation: Option<FederationId>,
    /// The federation executions that it may inspect.
    opened: BTreeSet<String>,
}

/// Every federation execution of one server.
pub struct Executive {
    state: State,
    buffers: Buffers,
}

#[derive(Default)]
struct State {
    options: ExecutiveOptions,
    connections: Map<ConnectionId, Connection>,
    federations: Map<FederationId, Federation>,
    names: BTreeMap<String, FederationId>,
    time_choices: Map<FederationId, TimeChoice>,
    last_federation: FederationId,
    /// The federations that have had a frame since they last settled.
    unsettled: Vec<FederationId>,
    /// The federations with periodic MOM updates.
    timed: Vec<FederationId>,
    /// The federation that a panic would now leave half changed.
    at_work: Option<FederationId>,
}

impl Executive {
    pub fn new(options: ExecutiveOptions) -> Self {
        Self { state: State { options, ..State::default() }, buffers: Buffers::default() }
    }

    pub fn connect(&mut self, connection: ConnectionId, peer: Peer) {
        self.state
            .connections
            .insert(connection, Connection { peer, federation: None, opened: BTreeSet::new() });
    }

    /// Takes one frame. After a violation, the host must [`disconnect`](Self::disconnect).
    #[inline]
    pub fn receive(
        &mut self,
        from: ConnectionId,
        frame: &[u8],
        host: &mut dyn Host,
    ) -> Result<(), Violation> {
        let outcome = self.take(from, frame, host);
        self.state.at_work = None;
        outcome
    }

    #[inline]
    fn take(&mut self, from: ConnectionId, frame: &[u8], host: &mut dyn Host) -> Result<(), Violation> {
        let (state, out) = (&mut self.state, &mut Out { host, buffers: &mut self.buffers });
        match frame.split_first().ok_or(Violation::Malformed)? {
            (&wire::EXCHANGE, rest) => {
                let (ticket, request) = wire::decode(rest)?;
                if let Request::Inquire(inquiry) = request {
                    state.inquire(from, inquiry, out);
                    return Ok(());
                }
                // A request comes after the grants that earlier frames allow.
                if let Some((federation, _)) = state.membership(from) {
                    federation.settle(out);
                    federation.withdraw_routes_for(&request, out);
                }
                out.answer(from, ticket, |out| state.serve(from, request, out));
                if let Some((federation, caller)) = state.membership(from) {
                    federation.after_request(caller, out);
                }
                Ok(())
            }
            // What a federate sent before it learned that it was resigned is dropped.
            (&wire::NOTICE, rest) => {
                let notice = wire::decode(rest)?;
                state
                    .membership(from)
                    .map_or(Ok(()), |(federation, sender)| federation.notice(sender, notice, out))
            }
            _ => {
                let message = Message::parse(frame)?;
                state
                    .membership(from)
                    .map_or(Ok(()), |(federation, sender)| federation.route(sender, &message, out))
            }
        }
    }

    /// Ends a connection. A federate that is still joined is lost, for the given reason.
    pub fn disconnect(&mut self, connection: ConnectionId, reason: &str, host: &mut dyn Host) {
        if let Some((federation, federate)) = self.state.membership(connection) {
            federation.lose(federate, reason, &mut Out { host, buffers: &mut self.buffers });
        }
        self.state.at_work = None;
        self.state.close_taps(connection, &mut Out { host, buffers: &mut self.buffers });
        self.state.connections.swap_remove(&connection);
    }

    /// Works out the grants that the frames since the last call allow. Returns the time on the
    /// host's clock at which it must be called again even if no frame comes.
    #[inline]
    pub fn settle(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let out = &mut Out { host, buffers: &mut self.buffers };
        while let Some(id) = self.state.unsettled.pop() {
            if let Some(federation) = self.state.federations.get_mut(&id) {
                self.state.at_work = Some(id);
                federation.settle(out);
                if federation.mom.is_timed() && !self.state.timed.contains(&id) {
                    self.state.timed.push(id);
                }
            }
        }
        let mut deadline = None;
        self.state.timed.retain(|id| {
            self.state.at_work = Some(*id);
            let next = self.state.federations.get_mut(id).and_then(|it| it.update_periodically(out));
            deadline = deadline.into_iter().chain(next).min();
            next.is_some()
        });
        self.state.at_work = None;
        deadline
    }

    /// The name under which a connection has joined.
    pub fn federate_name(&self, connection: ConnectionId) -> Option<&str> {
        Some(&self.member(connection)?.1.name)
    }

    /// The bytes in a connection's timestamp-order queue.
    pub fn withheld_bytes(&self, connection: ConnectionId) -> usize {
        self.member(connection).map_or(0, |(_, member)| member.queue.bytes())
    }

    /// Whether nothing can leave the receiver's timestamp-order queue until `other` asks to advance.
    pub fn is_held_back_by(&self, receiver: ConnectionId, other: ConnectionId) -> bool {
        let members = self.member(receiver).zip(self.member(other)).filter(|_| receiver != other);
        members.is_some_and(|((ours, receiver), (theirs, other))| {
            ours == theirs && receiver.is_held_back_by(other)
        })
    }

    fn member(&self, connection: ConnectionId) -> Option<(FederationId, &Member)> {
        let id = self.state.connections.get(&connection)?.federation?;
        let federation = self.state.federations.get(&id)?;
        Some((id, &federation.members[federation.handles.get(&connection)?]))
    }
}

impl State {
    /// The federation that a connection has joined, which is then due to settle, and its handle there.
    #[inline]
    fn membership(&mut self, connection: ConnectionId) -> Option<(&mut Federation, FederateHandle)> {
        let id = self.connections.get(&connection)?.federation?;
        let federation = self.federations.get_mut(&id)?;
        let handle = *federation.handles.get(&connection)?;
        self.at_work = Some(id);
        if self.unsettled.last() != Some(&id) {
            self.unsettled.push(id);
        }
        Some((federation, handle))
    }

    fn serve(&mut self, from: ConnectionId, request: Request, out: &mut Out) -> Result<Answer> {
        if let Some(operation) = Operation::of(&request) {
            out.host.authorize(from, &operation)?;
        }
        let (request, preferred_time) = match request {
            Request::InTime(edition, call, time) => (Request::Call(edition, call), Some(time)),
            request => (request, None),
        };
        match request {
            Request::CatchUp => {}
            Request::Call(
                edition,
                Call::CreateFederationExecution { federation, modules, mim, time_implementation },
            ) => {
                // Reading the modules touches no federation, not even the caller's own.
                self.at_work = None;
                let (choice, time) =
                    TimeChoice::new(edition, &time_implementation, preferred_time.as_deref());
                self.create(edition, &federation, &modules, mim.as_ref(), time)?;
                self.time_choices.insert(self.last_federation, choice);
            }
            Request::Call(_, Call::DestroyFederationExecution { federation }) => {
                self.destroy(&federation, out)?
            }
            Request::Call(_, Call::ListFederationExecutions {}) => out.callback(from, &self.list()),
            Request::Call(_, Call::ListFederationExecutionMembers { federation }) => {
                out.callback(from, &self.list_members(federation));
            }
            Request::Call(
                edition,
                Call::JoinFederationExecution { name, federate_type, federation, modules },
            ) => {
                ensure!(self.membership(from).is_none(), FederateAlreadyExecutionMember, "already joined");
                let (id, limit) = (self.find(&federation)?, self.options.limits.federates);
                ensure!(
                    self.federations[&id].members.len() < limit,
                    RtiInternalError,
                    "{federation:?} has reached the limit of {limit} joined federates"
                );
                self.at_work = Some(id);
                let unknown = || error!(NotConnected, "the executive has no connection {from}");
                let connection = self.connections.get_mut(&from).ok_or_else(unknown)?;
                let host = &connection.peer.host;
                let candidate =
                    Candidate { connection: from, edition, name, federate_type: &federate_type, host };
                if let Some(time) = self.time_choices[&id].offer(preferred_time.as_deref()) {
                    self.federations[&id].timeline =
                        Timeline::named(time, self.options.time_library.as_deref())?;
                    self.federations[&id].show(out, Federation::model_event);
                }
                self.federations[&id].withdraw_routes(out);
                let mut joined = self.federations[&id].join(candidate, &modules, out)?;
                joined.time_class = self.time_choices[&id].join(edition);
                connection.federation = Some(id);
                self.unsettled.push(id);
                return Ok(Answer::Joined(joined.into()));
            }
            request => {
                let not_joined = || error!(FederateNotExecutionMember, "the federate is not joined");
                let (federation, caller) = self.membership(from).ok_or_else(not_joined)?;
                match request {
                    Request::Call(_, Call::ResignFederationExecution { action }) => {
                        federation.resign(caller, action, out)?;
                        self.connections[&from].federation = None;
                    }
                    Request::Inquire(_) => {}
                    Request::Call(_, call) => return federation.call(caller, &call, out),
                    Request::Checkpoint(episode, call) => {
                        federation.checkpoint_service(caller, episode, &call, out)?
                    }
                    Request::Commit(regions) => federation.commit_regions(caller, regions, out)?,
                    Request::CatchUp | Request::InTime(..) => {}
                }
            }
        }
        Ok(Answer::Reply(Reply::None))
    }

    fn find(&self, name: &str) -> Result<FederationId> {
        let missing = || error!(FederationExecutionDoesNotExist, "no federation execution is named {name:?}");
        self.names.get(name).copied().ok_or_else(missing)
    }

    fn create(
        &mut self,
        edition: Edition,
        name: &str,
        modules: &[Module],
        mim: Option<&Module>,
        time_implementation: &str,
    ) -> Result<()> {
        if let Some(id) = self.names.get(name) {
            // Federates ignore that it exists, so a broken file would go unnoticed unless it came first.
            return Err(match self.federations[id].model.extended(modules) {
                Err(broken) if broken.kind == ModelErrorKind::ErrorReadingFom => broken.into(),
                _ => error!(FederationExecutionAlreadyExists, "{name:?} exists already"),
            });
        }
        let limit = self.options.limits.executions;
        ensure!(
            self.names.len() < limit,
            RtiInternalError,
            "the server has reached its limit of {limit} federation executions"
        );
        ensure!(
            mim.is_none_or(|mim| mim.designator != STANDARD_MIM),
            DesignatorIsHlaStandardMim,
            "a MIM of one's own may not be called {STANDARD_MIM}"
        );
        let timeline = Timeline::named(time_implementation, self.options.time_library.as_deref())?;
        let federation = Federation::new(
            name,
            ObjectModel::create(edition, mim, modules)?,
            timeline,
            self.options.store.clone(),
        );
        self.last_federation += 1;
        self.names.insert(name.to_owned(), self.last_federation);
        self.federations.insert(self.last_federation, federation);
        Ok(())
    }

    fn destroy(&mut self, name: &str, out: &mut Out) -> Result<()> {
        let id = self.find(name)?;
        let members: Vec<&str> = self.federations[&id].members.values().map(|member| &*member.name).collect();
        ensure!(
            members.is_empty(),
            FederatesCurrentlyJoined,
            "still joined to {name:?}: {}",
            members.join(", ")
        );
        self.federations[&id].show(out, |_| inspection::Event::Destroyed);
        self.names.remove(name);
        self.federations.swap_remove(&id);
        self.time_choices.swap_remove(&id);
        Ok(())
    }

    fn list(&self) -> Callback<'static> {
        let describe = |(name, id): (&String, &FederationId)| FederationExecutionInformation {
            name: name.clone(),
            time_implementation: self.federations[id].timeline.name().to_owned(),
        };
        Callback::ReportFederationExecutions { executions: self.names.iter().map(describe).collect() }
    }

    fn list_members<'a>(&self, federation: Text<'a>) -> Callback<'a> {
        let Ok(id) = self.find(&federation) else {
            return Callback::ReportFederationExecutionDoesNotExist { federation };
        };
        let members = self.federations[&id].members.values().map(|member| FederationExecutionMember {
            name: member.name.to_string(),
            federate_type: member.federate_type.clone(),
        });
        Callback::ReportFederationExecutionMembers { federation, members: members.collect() }
    }
}
