//! The course of one federation: random calls and faults, and then an end in which all that was
//! asked for must come about.

use partita_core::protocol::*;

use crate::choose::{Chooser, GROUPS};
use crate::fom;
use crate::view::{Advance, Mode, View};
use crate::world::{FEDERATION, Node, Phase, World};

/// The calls that a federation makes before its end begins.
pub const CALLS: u32 = 300;
/// More regions than the executive compares one by one.
const MANY_REGIONS: usize = 20;

impl World<'_> {
    pub fn play(&mut self) {
        let size = self.rng.usize(2..=12).min(self.rng.usize(2..=12));
        let time_implementation = if self.uses_floats { Timeline::FLOAT } else { Timeline::INTEGER }.into();
        let (federation, modules) = (FEDERATION.into(), vec![self.fom.module.clone()].into());
        let creator = self.connect(self.fom.creator);
        self.complete(
            creator,
            Call::CreateFederationExecution { federation, modules, mim: None, time_implementation },
        );
        for _ in 1..size {
            self.connect_any();
        }
        (0..size).for_each(|node| self.set_up(node));

        // Each federation stresses a few kinds of call, and leaves some out.
        let weights =
            GROUPS.map(|(_, weight)| weight * [0, 1, 1, 1, 4][self.rng.usize(..5)] + u32::from(weight > 20));
        let (lag, crashes) = (self.rng.u32(1..6), self.rng.u32(..3));
        let repeats = self.rng.u8(..4) == 0;
        let end = self.calls + CALLS * if repeats { 2 } else { 1 };
        while self.calls < end {
            let node = self.rng.usize(..self.nodes.len());
            if !self.nodes[node].is_connected {
                continue;
            }
            if self.rng.u32(..1500) < crashes {
                self.crash(node);
                self.connect_any();
            } else if repeats && self.rng.u8(..3) != 0 {
                self.repeat(node);
            } else {
                self.step(node, lag, &weights);
            }
        }
        self.finish();
    }

    fn connect_any(&mut self) {
        let edition = [self.fom.creator, Edition::Ieee2010, Edition::Ieee2025][self.rng.usize(..3)];
        self.connect(edition);
    }

    /// Makes a call, and carries frames until it has returned.
    fn complete(&mut self, node: usize, call: Call<'static>) {
        self.call(node, call);
        while self.nodes[node].pending.is_some() {
            assert!(self.carry_up(node) || self.carry_down(node), "a call was never answered");
        }
    }

    fn join(&mut self) -> Call<'static> {
        let name = (self.rng.u8(..4) != 0).then(|| format!("federate{}", self.rng.u8(..40)));
        Call::JoinFederationExecution {
            name,
            federate_type: "any".into(),
            federation: FEDERATION.into(),
            modules: List::default(),
        }
    }

    /// Most federates start as real ones do, so that the random calls have something to work on.
    fn set_up(&mut self, node: usize) {
        let (fom, join) = (self.fom, self.join());
        self.complete(node, join);
        let (index, interaction) = (self.rng.usize(..2), fom.interactions[self.rng.usize(..2)]);
        let (class, attributes) = (fom.classes[index], List::from(fom.handles(fom::available(index))));
        let lookahead = self.rng.i64(0..3);
        let calls = [
            Call::PublishObjectClassAttributes { class, attributes: attributes.clone() },
            Call::SubscribeObjectClassAttributes { class, attributes, active: true, update_rate: "".into() },
            Call::PublishInteractionClass { class: interaction },
            Call::SubscribeInteractionClass { class: fom.interactions[0], active: true },
            Call::RegisterObjectInstance { class, name: None },
            Call::PublishInteractionClass { class: fom.expulsion.0 },
            Call::EnableTimeConstrained {},
            Call::EnableTimeRegulation {
                lookahead: if self.uses_floats { (lookahead as f64).into() } else { lookahead.into() },
            },
        ];
        for call in calls {
            if self.rng.u8(..4) != 0 {
                self.complete(node, call);
            }
        }
        for _ in 0..if self.rng.u8(..40) == 0 { MANY_REGIONS } else { 0 } {
            let mut next = self.choose(node, |it| Some(it.create_region()));
            while let Some(call) = next {
                self.complete(node, call);
                next = self.choose(node, |it| it.finish_region());
            }
        }
    }

    fn choose(
        &mut self,
        node: usize,
        choice: fn(&mut Chooser) -> Option<Call<'static>>,
    ) -> Option<Call<'static>> {
        let rng = self.rng.fork();
        let call = choice(&mut Chooser {
            rng,
            world: self,
            fom: self.fom,
            edition: self.nodes[node].federate.edition(),
            view: self.nodes[node].view.as_ref()?,
        });
        self.last_message += 1;
        call
    }

    fn step(&mut self, node: usize, lag: u32, weights: &[u32]) {
        while self.rng.u32(..=lag) < 2 && self.carry_up(node) {}
        if self.rng.bool() {
            self.settle();
        }
        while self.rng.u32(..8) >= lag && self.carry_down(node) {}
        while self.rng.u32(..8) >= lag && self.evoke(node) {}
        if self.nodes[node].pending.is_some() {
            return;
        }
        let call = match self.nodes[node].phase {
            _ if self.nodes[node].view.is_none() => (self.rng.u8(..4) == 0).then(|| self.join()),
            Phase::Active => self.choose_any(node, weights),
            _ if self.rng.u8(..60) == 0 => self.choose(node, |it| it.checkpoint()),
            _ if self.rng.u8(..30) == 0 => self.choose_any(node, weights),
            phase => next_in_checkpoint(phase, self.rng.u8(..60) != 0),
        };
        if let Some(call) = call {
            self.call(node, call);
        }
    }

    /// Sends a message like the last, mostly once the executive has caught up, which is when lanes are used.
    fn repeat(&mut self, node: usize) {
        while self.rng.u8(..16) != 0 && (self.carry_up(node) || self.carry_down(node)) {}
        let Node { last_sent, pending, view, .. } = &self.nodes[node];
        let number = (self.last_message + 1).to_le_bytes();
        let (tag, time) = (number.to_vec().into(), None);
        let call = match last_sent.as_ref().filter(|_| pending.is_none() && view.is_some()) {
            Some(&Call::UpdateAttributeValues { object, ref values, .. }) => {
                let values = values.iter().map(|(attribute, _)| (attribute, number)).collect();
                Call::UpdateAttributeValues { object, values, tag, time }
            }
            Some(&Call::SendInteraction { class, ref values, .. }) => {
                let values = values.iter().map(|(parameter, _)| (parameter, number)).collect();
                Call::SendInteraction { class, values, tag, time }
            }
            _ => return,
        };
        self.last_message += 1;
        self.call(node, call);
    }

    fn choose_any(&mut self, node: usize, weights: &[u32]) -> Option<Call<'static>> {
        let mut lot = self.rng.u32(..weights.iter().sum::<u32>());
        let group =
            weights.iter().position(|&weight| lot.checked_sub(weight).map(|rest| lot = rest).is_none())?;
        self.choose(node, GROUPS[group].0)
    }

    /// Lets every member make the call that `next` picks for it, until it picks none.
    fn until_done(&mut self, what: &str, next: impl Fn(&mut Self, usize) -> Option<Call<'static>>) {
        for _ in 0..1000 {
            self.quiesce();
            let before = self.calls;
            for node in self.members().map(|(node, _)| node).collect::<Vec<_>>() {
                let call = match self.nodes[node].phase {
                    Phase::Active => next(self, node),
                    phase => next_in_checkpoint(phase, true),
                };
                call.into_iter().for_each(|call| self.call(node, call));
            }
            if self.calls == before {
                return;
            }
        }
        panic!("{what} never ends");
    }

    fn view(&self, node: usize) -> &View {
        self.nodes[node].view.as_ref().unwrap()
    }

    fn finish(&mut self) {
        // An order to expel a federate is lost if its sender crashes.
        self.quiesce();
        for node in self.connected() {
            if self.nodes[node].is_doomed && self.nodes[node].view.is_some() {
                self.crash(node);
                self.connect_any();
            }
        }
        self.until_done("a save or a restore", |_, _| None);
        self.check_grants();
        self.finish_time();
        self.until_done("disabling the constraint", |world, node| {
            (world.view(node).clock.constrained == Mode::On).then_some(Call::DisableTimeConstrained {})
        });
        self.until_done("synchronizing", |world, node| {
            let label = world.view(node).announced.first()?.clone().into();
            Some(Call::SynchronizationPointAchieved { label, successfully: true })
        });
        for (node, view) in self.members() {
            assert_eq!(self.nodes[node].phase, Phase::Active, "{node} is still saving or restoring");
            assert!(view.clock.is_settled(), "{node} still waits for a grant");
            assert!(view.achieved.is_empty(), "{node} still waits at {:?}", view.achieved);
            let lost = view.expectations.iter().find(|expectation| expectation.due != 0);
            assert!(lost.is_none(), "{node} never received {lost:?}");
            self.check_objects(node, view);
        }
        for node in self.connected() {
            self.complete(
                node,
                Call::ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest },
            );
        }
        self.quiesce();
        assert!(self.nodes.iter().all(|node| node.federate.queued_bytes() == 0), "frames were left behind");
        let destroy = Call::DestroyFederationExecution { federation: FEDERATION.into() };
        self.complete(self.connected()[0], destroy);
        assert!(self.is_destroyed, "a member is left");
    }

    /// In HLA 4, a constrained federate may be made to wait for a regulating one.
    fn stands_still(&self, node: usize) -> bool {
        self.nodes[node].federate.edition() == Edition::Ieee2025
            && !self.fom.non_regulated_grant
            && self.members().all(|(other, view)| other == node || view.clock.regulating == Mode::Off)
    }

    /// A request that every other federate has promised to stay beyond has been granted (promise 4).
    fn check_grants(&self) {
        let has_promised = |view: &View, time: f64| {
            let clock = &view.clock;
            let base = clock
                .advance
                .filter(|(kind, _)| kind.is_exact())
                .map_or(clock.time, |(_, requested)| requested);
            clock.regulating == Mode::Off || base + clock.lookahead > time
        };
        let is_saving = self.members().any(|(node, _)| self.nodes[node].phase != Phase::Active);
        for (node, view) in self.members().filter(|(node, _)| !is_saving && !self.stands_still(*node)) {
            if let Some((kind, time)) = view.clock.advance {
                let is_blocked =
                    self.members().any(|(other, view)| other != node && !has_promised(view, time));
                assert!(is_blocked || time >= self.last_save_time, "{node} could be granted {kind:?} {time}");
            }
        }
    }

    /// Everyone asks for a time beyond all that has been mentioned, and must get there.
    fn finish_time(&mut self) {
        let latest =
            |(_, view): (usize, &View)| view.clock.advance.map_or(view.clock.optimistic, |(_, time)| time);
        let end = self.members().map(latest).fold(self.last_save_time, f64::max).ceil() + 20.0;
        self.until_done("advancing", |world, node| {
            let clock = &world.view(node).clock;
            if clock.constrained == Mode::On && world.stands_still(node) {
                return Some(Call::DisableTimeConstrained {});
            }
            // One that begins to regulate now is put beyond the others, who must then follow it.
            let end = world.members().map(|(_, view)| view.clock.time).fold(end, f64::max);
            let is_due = clock.is_settled() && !(clock.time == end && clock.exhausted);
            let kind = if world.rng.bool() { Advance::Time } else { Advance::NextMessage };
            is_due.then(|| kind.call(world.time(end)))
        });
        for (node, view) in self.members() {
            assert!(
                view.clock.is_settled() && view.clock.time >= end,
                "{node} is stuck at {}",
                view.clock.time
            );
        }
    }

    /// What is in scope has been discovered, what was deleted is gone, and no acquisition waits in vain.
    fn check_objects(&self, node: usize, view: &View) {
        for (object, known) in &view.objects {
            assert!(!self.facts.deleted.contains(object), "{node} still knows {object}");
            let owners = self.members().filter_map(|(_, view)| view.objects.get(object));
            let (owned, divesting) =
                owners.fold((0, 0), |(owned, divesting), it| (owned | it.owned, divesting | it.divesting));
            assert_eq!(known.acquiring & !owned, 0, "{node} was not given what nobody owns of {object}");
            assert_eq!(known.willing & !divesting, 0, "{node} had no answer about {object}");
            assert_eq!(known.cancelling, 0, "{node} had no answer to its cancellation for {object}");
        }
        for (_, owner) in self.members() {
            for (object, known) in
                owner.objects.iter().filter(|(object, _)| !view.objects.contains_key(object))
            {
                // An object whose deletion is pending is discovered only by constrained federates.
                if self
                    .members()
                    .any(|(_, it)| it.objects.get(object).is_some_and(|it| !it.deletions.is_empty()))
                {
                    continue;
                }
                // The registrar may have crashed before it learned the handle.
                let class = self.facts.classes.get(object).and_then(|&class| view.discovery_class(class));
                let Some(class) = class else { continue };
                let in_scope = view.reach(&view.subscribed[class], known.owned, owner, &known.regions);
                assert_eq!(in_scope, 0, "{node} never discovered {object}");
            }
        }
    }
}

fn next_in_checkpoint(phase: Phase, successfully: bool) -> Option<Call<'static>> {
    match phase {
        Phase::InstructedToSave => Some(Call::FederateSaveBegun {}),
        Phase::Saving => Some(Call::FederateSaveComplete { successfully }),
        Phase::Restoring(_) => Some(Call::FederateRestoreComplete { successfully }),
        _ => None,
    }
}
