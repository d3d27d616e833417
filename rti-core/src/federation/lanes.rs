//! Lending routes to senders, so that their messages in receive order can take direct lanes.
//!
//! A route says what [`routing`](super::routing) would do. All are withdrawn before anything
//! happens that could change one.

use super::host::{ConnectionId, Traffic};
use super::{Federation, Out};
use crate::protocol::lanes::{Route, Subject};
use crate::protocol::wire::{self, Downlink, Request};
use crate::protocol::*;

/// With more receivers, the copies and wakes are better left to the executive.
const MAX_RECEIVERS: usize = 4;

type Plan = Route<ConnectionId>;

/// What has been asked for since routes were last withdrawn, whether or not it could be lent.
#[derive(Default)]
pub(super) struct Loans {
    senders: Set<ConnectionId>,
    objects: Set<ObjectInstanceHandle>,
}

impl Federation {
    pub(super) fn lend_route(&mut self, sender: FederateHandle, subject: Subject, out: &mut Out) {
        let connection = self.members[&sender].connection;
        self.loans.senders.insert(connection);
        let plan = match subject {
            _ if self.switches.delay_subscription_evaluation || self.is_watched() => None,
            Subject::Object(object) => self.plan_updates(sender, object),
            Subject::Class(class) => self.plan_interactions(sender, class),
        };
        let Some(plan) = plan.filter(|plan| plan.receivers.len() <= MAX_RECEIVERS) else { return };
        let Some(epoch) = out.host.route_epoch(connection) else { return };
        let open = |(receiver, scope)| Some((out.host.open_lane(connection, receiver)?, scope));
        if let Some(receivers) = plan.receivers.into_iter().map(open).collect() {
            let route = Route { class: plan.class, owned: plan.owned, receivers };
            // A sender that never evokes must hear of it too.
            out.encode(connection, Traffic::Urgent, wire::NOTICE, &Downlink::Route(epoch, subject, route));
        }
    }

    fn plan_updates(&mut self, sender: FederateHandle, handle: ObjectInstanceHandle) -> Option<Plan> {
        let object = self.objects.all.get(&handle)?;
        self.loans.objects.insert(handle);
        let owner = object.known_by(sender).filter(|_| object.deletions.is_empty())?;
        let mut receivers = Vec::new();
        for known in
            object.known.iter().filter(|it| it.federate != sender && it.scope.intersects(&owner.owned))
        {
            let Some(member) = self.members.get(&known.federate) else { continue };
            let subscription = member.declarations.subscribed.get(&known.class);
            let reduces_rate = subscription.is_some_and(|subscription| !subscription.rates.is_empty());
            if reduces_rate || (member.switches.convey_region_designator_sets && owner.carriage.is_some()) {
                return None;
            }
            receivers.push((member.connection, known.scope.clone()));
        }
        Some(Route { class: object.class, owned: owner.owned.clone(), receivers })
    }

    fn plan_interactions(&self, sender: FederateHandle, class: InteractionClassHandle) -> Option<Plan> {
        self.members[&sender].declarations.require_published_interaction(&self.fdd, class).ok()?;
        if self.mom.subscribes_to(class) {
            return None;
        }
        let receivers = self.members.iter().filter(|&(&handle, member)| {
            handle != sender
                && member.declarations.received_class(&self.fdd, class).is_some()
                && self.interaction_reaches(class, None, member)
        });
        let receivers = receivers.map(|(_, it)| (it.connection, Default::default()));
        Some(Route { receivers: receivers.collect(), ..Route::default() })
    }

    pub(super) fn withdraw_routes(&mut self, out: &mut Out) {
        if !self.loans.senders.is_empty() {
            self.loans.objects.clear();
            self.loans.senders.drain(..).for_each(|sender| out.host.raise_route_epoch(sender));
        }
    }

    /// What an object instance's routes depend on is about to change.
    #[inline]
    pub(super) fn withdraw_routes_of(&mut self, object: ObjectInstanceHandle, out: &mut Out) {
        if self.loans.objects.contains(&object) {
            self.withdraw_routes(out);
        }
    }

    /// Time services are spared: programs call them at every step, and they change a route only by way
    /// of an object instance.
    pub(super) fn withdraw_routes_for(&mut self, request: &Request, out: &mut Out) {
        if !matches!(request, Request::Call(_, call) if call.group() == ServiceGroup::Time) {
            self.withdraw_routes(out);
        }
    }
}
