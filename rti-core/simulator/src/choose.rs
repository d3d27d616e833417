//! Random calls. Most are legal, so that the federation gets somewhere.

use fastrand::Rng;
use partita_core::protocol::*;
use strum::VariantArray;

use crate::fom::{self, ATTRIBUTE_NAMES, CHAT, CLASS_NAMES, Fom, INTERACTION_NAMES, Mask, NOISE, PRIVILEGE};
use crate::view::{Advance, Mode, Object, View};
use crate::world::{FEDERATION, World};

type Choice = fn(&mut Chooser) -> Option<Call<'static>>;

/// The kinds of call, with their usual weights.
pub const GROUPS: [(Choice, u32); 10] = [
    (|it| it.declaration(), 12),
    (|it| it.object(), 12),
    (|it| it.message(), 24),
    (|it| it.ownership(), 16),
    (|it| it.time_mode(), 5),
    (|it| it.advance(), 16),
    (|it| it.region(), 14),
    (|it| it.support(), 6),
    (|it| it.federation(), 3),
    (|it| it.checkpoint(), 1),
];

const ACTIONS: [ResignAction; 6] = [
    ResignAction::UnconditionallyDivestAttributes,
    ResignAction::DeleteObjects,
    ResignAction::CancelPendingOwnershipAcquisitions,
    ResignAction::DeleteObjectsThenDivest,
    ResignAction::CancelThenDeleteThenDivest,
    ResignAction::NoAction,
];

pub struct Chooser<'a> {
    pub rng: Rng,
    pub world: &'a World<'a>,
    pub fom: &'static Fom,
    pub edition: Edition,
    pub view: &'a View,
}

impl Chooser<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn errs(&mut self) -> bool {
        self.rng.u8(..24) == 0
    }

    /// Some of `mask`, or now and then any attributes at all.
    fn some(&mut self, mask: Mask) -> Mask {
        let part = mask & self.rng.u8(..);
        match self.rng.u8(..24) {
            0 => self.rng.u8(..32),
            1..10 => mask,
            _ if part == 0 => mask,
            _ => part,
        }
    }

    fn attributes(&mut self, mask: Mask) -> List<'static, AttributeHandle> {
        self.fom.handles(self.some(mask)).into()
    }

    /// A known object with some attributes of a kind, or now and then any handle.
    fn object_with(&mut self, of: impl Fn(&Object) -> Mask) -> Option<(ObjectInstanceHandle, Mask)> {
        if self.errs() {
            let object = self.rng.choice(self.world.facts.classes.keys()).copied().unwrap_or_default();
            return Some((object, self.rng.u8(..32)));
        }
        let fitting: Vec<_> =
            self.view.objects.iter().map(|(&it, object)| (it, of(object))).filter(|it| it.1 != 0).collect();
        self.rng.choice(fitting)
    }

    fn about(
        &mut self,
        of: impl Fn(&Object) -> Mask,
    ) -> Option<(ObjectInstanceHandle, List<'static, AttributeHandle>)> {
        let (object, mask) = self.object_with(of)?;
        Some((object, self.attributes(mask)))
    }

    fn class(&mut self) -> (usize, ObjectClassHandle) {
        let class = self.rng.usize(..2);
        (class, self.fom.classes[class])
    }

    fn tag(&self) -> Tag<'static> {
        (self.world.last_message + 1).to_le_bytes().to_vec().into()
    }

    fn span(&mut self) -> f64 {
        f64::from(self.rng.u8(..4)) * if self.world.uses_floats && self.rng.bool() { 0.5 } else { 1.0 }
    }

    fn timestamp(&mut self) -> Option<Time> {
        let clock = &self.view.clock;
        let from = clock.advance.map_or(clock.optimistic, |(_, requested)| requested) + clock.lookahead;
        let time = from + self.span() - if self.errs() { 2.0 } else { 0.0 };
        (self.rng.u8(..3) != 0).then(|| self.world.time(time))
    }

    fn name(&mut self) -> String {
        format!("name{}", self.rng.u8(..5))
    }

    fn regions(&mut self) -> Option<Vec<RegionHandle>> {
        let errs = self.errs();
        let usable = self.view.regions.iter().filter(|(_, region)| errs || region.committed.is_some());
        let most = if self.rng.u8(..4) == 0 { usize::MAX } else { self.rng.usize(1..3) };
        let mut regions: Vec<_> = usable.map(|(&region, _)| region).collect();
        self.rng.shuffle(&mut regions);
        regions.truncate(most);
        (!regions.is_empty()).then_some(regions)
    }

    fn pairs(&mut self, mask: Mask) -> Option<List<'static, AttributeRegions>> {
        Some(
            vec![AttributeRegions { regions: self.regions()?, attributes: self.attributes(mask).to_vec() }]
                .into(),
        )
    }

    fn federate(&mut self) -> FederateHandle {
        FederateHandle(self.rng.u32(..=self.world.nodes.len() as u32))
    }

    fn declaration(&mut self) -> Option<Call<'static>> {
        let (index, class) = self.class();
        let (attributes, active) = (self.attributes(fom::available(index)), self.rng.u8(..4) != 0);
        let (interaction, directed) = (self.pick(&self.fom.interactions), vec![self.fom.directed]);
        let update_rate = self.pick(&["", "", "", "Slow"]).into();
        Some(match self.rng.u8(..32) {
            0..6 => Call::PublishObjectClassAttributes { class, attributes },
            6..12 => Call::SubscribeObjectClassAttributes { class, attributes, active, update_rate },
            12..16 => Call::PublishInteractionClass { class: interaction },
            16..20 => Call::SubscribeInteractionClass { class: interaction, active },
            20..22 => Call::PublishObjectClassDirectedInteractions { class, interactions: directed.into() },
            22..24 => Call::SubscribeObjectClassDirectedInteractions {
                class,
                interactions: directed.into(),
                universally: active,
            },
            24 => Call::UnpublishObjectClass { class },
            25 => Call::UnpublishObjectClassAttributes { class, attributes },
            26 => Call::UnsubscribeObjectClass { class },
            27 => Call::UnsubscribeObjectClassAttributes { class, attributes },
            28 => Call::UnpublishInteractionClass { class: interaction },
            29 => Call::UnsubscribeInteractionClass { class: interaction },
            30 => Call::UnpublishObjectClassDirectedInteractions {
                class,
                interactions: active.then_some(directed),
            },
            _ => Call::UnsubscribeObjectClassDirectedInteractions {
                class,
                interactions: active.then_some(directed),
            },
        })
    }

    fn reserved_name(&mut self) -> Option<String> {
        if self.errs() { Some(self.name()) } else { self.rng.choice(&self.view.reserved).cloned() }
    }

    fn object(&mut self) -> Option<Call<'static>> {
        let ((index, class), tag, chat) = (self.class(), self.tag(), self.fom.interactions[CHAT]);
        let transportation = TransportationTypeHandle(self.rng.u32(1..3));
        let noise = self.fom.handles(NOISE).into();
        Some(match self.rng.u8(..24) {
            0..6 => Call::RegisterObjectInstance { class, name: self.reserved_name() },
            6..8 => Call::ReserveObjectInstanceName { name: self.name().into() },
            8 => Call::ReserveMultipleObjectInstanceNames { names: vec![self.name(), self.name()].into() },
            9 => Call::ReleaseObjectInstanceName { name: self.reserved_name()?.into() },
            10 => Call::ReleaseMultipleObjectInstanceNames { names: vec![self.reserved_name()?].into() },
            11..14 => Call::DeleteObjectInstance {
                object: self.object_with(|it| it.owned & PRIVILEGE)?.0,
                tag,
                time: self.timestamp(),
            },
            14..16 => Call::LocalDeleteObjectInstance {
                object: self.object_with(|it| Mask::from(it.owned == 0))?.0,
            },
            16 => {
                let (object, attributes) = self.about(|it| fom::available(it.class))?;
                Call::RequestInstanceAttributeValueUpdate { object, attributes, tag }
            }
            17 => Call::RequestClassAttributeValueUpdate {
                class,
                attributes: self.attributes(fom::available(index)),
                tag,
            },
            18 => {
                let object = self.object_with(|it| it.owned & NOISE)?.0;
                Call::RequestAttributeTransportationTypeChange { object, attributes: noise, transportation }
            }
            19 => Call::ChangeDefaultAttributeTransportationType { class, attributes: noise, transportation },
            20 => Call::QueryAttributeTransportationType {
                object: self.object_with(|_| 1)?.0,
                attribute: self.pick(&self.fom.attributes),
            },
            21 => Call::RequestInteractionTransportationTypeChange { class: chat, transportation },
            _ => Call::QueryInteractionTransportationType { federate: self.federate(), class: chat },
        })
    }

    fn message(&mut self) -> Option<Call<'static>> {
        let (tag, time, index) = (self.tag(), self.timestamp(), self.rng.usize(..3));
        let class = self.fom.interactions[index];
        let parameters = &self.fom.parameters[..[1, 2, 0][index]];
        let values = parameters.iter().map(|&parameter| (parameter, &tag)).collect();
        Some(match self.rng.u8(..16) {
            0..7 => {
                let (object, attributes) = self.about(|it| it.owned)?;
                let values = attributes.iter().map(|&attribute| (attribute, &tag)).collect();
                Call::UpdateAttributeValues { object, values, tag, time }
            }
            7 => {
                let object = self.object_with(|_| 1)?.0;
                Call::SendDirectedInteraction {
                    class: self.fom.directed,
                    object,
                    values: Values::default(),
                    tag,
                    time,
                }
            }
            8 | 9 => {
                Call::Retract { retraction: self.view.retractable.iter().nth_back(self.rng.usize(..2))?.0 }
            }
            _ if !self.view.published_interactions[index] && !self.errs() => return None,
            10..13 => Call::SendInteraction { class, values, tag, time },
            _ => {
                Call::SendInteractionWithRegions { class, values, regions: self.regions()?.into(), tag, time }
            }
        })
    }

    fn ownership(&mut self) -> Option<Call<'static>> {
        let (tag, published, service) = (self.tag(), self.view.published, self.rng.u8(..20));
        let (object, attributes) = self.about(|it| match service {
            0..4 => published[it.class] & !it.owned,
            4..6 => published[it.class] & !(it.owned | it.wanted()),
            6..9 => it.owned & !it.divesting,
            9..12 => it.confirmable,
            12 => it.divesting,
            13 => it.acquiring,
            14..18 => it.owned,
            _ => fom::available(it.class),
        })?;
        Some(match service {
            0..4 => Call::AttributeOwnershipAcquisition { object, attributes, tag },
            4..6 => Call::AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag },
            6..9 => Call::NegotiatedAttributeOwnershipDivestiture { object, attributes, tag },
            9..12 => Call::ConfirmDivestiture { object, attributes, tag },
            12 => Call::CancelNegotiatedAttributeOwnershipDivestiture { object, attributes },
            13 => Call::CancelAttributeOwnershipAcquisition { object, attributes },
            14 => Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, tag },
            15 => Call::AttributeOwnershipReleaseDenied { object, attributes, tag },
            16 | 17 => Call::AttributeOwnershipDivestitureIfWanted { object, attributes, tag },
            18 => Call::QueryAttributeOwnership { object, attributes },
            _ => Call::IsAttributeOwnedByFederate { object, attribute: *attributes.first()? },
        })
    }

    fn time_mode(&mut self) -> Option<Call<'static>> {
        let span = self.span();
        let lookahead =
            if self.world.uses_floats { Interval::Float(span) } else { Interval::Integer(span as i64) };
        let (clock, order) = (&self.view.clock, self.pick(&[OrderType::Receive, OrderType::TimeStamp]));
        let (index, class) = self.class();
        Some(match self.rng.u8(..20) {
            0..5 if clock.regulating == Mode::Off => Call::EnableTimeRegulation { lookahead },
            0..2 => Call::ModifyLookahead { lookahead },
            5..10 if clock.constrained == Mode::Off => Call::EnableTimeConstrained {},
            10 => Call::DisableTimeRegulation {},
            11 => Call::DisableTimeConstrained {},
            12 => Call::EnableAsynchronousDelivery {},
            13 => Call::DisableAsynchronousDelivery {},
            14 => {
                let (object, attributes) = self.about(|it| it.owned)?;
                Call::ChangeAttributeOrderType { object, attributes, order }
            }
            15 => Call::ChangeDefaultAttributeOrderType {
                class,
                attributes: self.attributes(fom::available(index)),
                order,
            },
            16 => Call::ChangeInteractionOrderType { class: self.pick(&self.fom.interactions), order },
            17 => Call::QueryLookahead {},
            18 => Call::QueryLogicalTime {},
            _ if self.rng.bool() => Call::QueryGalt {},
            _ => Call::QueryLits {},
        })
    }

    fn advance(&mut self) -> Option<Call<'static>> {
        let clock = &self.view.clock;
        let time = clock.optimistic + self.span() * if self.rng.u8(..8) == 0 { 4.0 } else { 1.0 };
        (clock.is_settled() || self.errs()).then(|| self.pick(&Advance::ALL).call(self.world.time(time)))
    }

    /// The next step that a region needs before it can be used.
    pub fn finish_region(&mut self) -> Option<Call<'static>> {
        let (&region, unfinished) =
            self.view.regions.iter().find(|(_, it)| it.committed != Some(it.pending))?;
        Some(match (0..2).find(|&axis| unfinished.dimensions[axis] && unfinished.pending[axis].is_none()) {
            Some(axis) => self.move_region(region, axis),
            None => Call::CommitRegionModifications { regions: vec![region].into() },
        })
    }

    fn move_region(&mut self, region: RegionHandle, axis: usize) -> Call<'static> {
        let lower = self.rng.u64(..8);
        let bounds = RangeBounds { lower, upper: self.rng.u64(lower + 1..=(lower + 4).min(8)) };
        Call::SetRangeBounds { region, dimension: self.fom.dimensions[axis], bounds }
    }

    pub fn create_region(&mut self) -> Call<'static> {
        let axes = self.pick(&[(0, 2), (0, 2), (0, 2), (0, 2), (0, 1), (0, 1), (1, 2), (0, 0)]);
        Call::CreateRegion { dimensions: self.fom.dimensions[axes.0..axes.1].to_vec().into() }
    }

    fn region(&mut self) -> Option<Call<'static>> {
        if let Some(call) = self.finish_region().filter(|_| !self.errs()) {
            return Some(call);
        }
        let Some(&region) = self.rng.choice(self.view.regions.keys()) else {
            return Some(self.create_region());
        };
        let ((index, class), active, tag) = (self.class(), self.rng.bool(), self.tag());
        let (interaction, all) = (self.pick(&self.fom.interactions), fom::available(index));
        Some(match self.rng.u8(..24) {
            0 | 1 => self.create_region(),
            2..7 => {
                self.move_region(region, usize::from(!self.view.regions[&region].dimensions[0] || active))
            }
            7 => Call::DeleteRegion { region },
            8..10 => {
                let pairs = self.pairs(self.view.published[index])?;
                Call::RegisterObjectInstanceWithRegions { class, pairs, name: self.reserved_name() }
            }
            10..14 => {
                let (object, mask) =
                    self.object_with(|it| if it.owned == 0 { fom::available(it.class) } else { it.owned })?;
                let pairs = self.pairs(mask)?;
                if self.rng.u8(..4) == 0 {
                    Call::UnassociateRegionsForUpdates { object, pairs }
                } else {
                    Call::AssociateRegionsForUpdates { object, pairs }
                }
            }
            14..17 => Call::SubscribeObjectClassAttributesWithRegions {
                class,
                pairs: self.pairs(all)?,
                active,
                update_rate: "".into(),
            },
            17 => Call::UnsubscribeObjectClassAttributesWithRegions { class, pairs: self.pairs(all)? },
            18 | 19 => Call::SubscribeInteractionClassWithRegions {
                class: interaction,
                regions: self.regions()?.into(),
                active,
            },
            20 => Call::UnsubscribeInteractionClassWithRegions {
                class: interaction,
                regions: self.regions()?.into(),
            },
            21 => Call::RequestAttributeValueUpdateWithRegions { class, pairs: self.pairs(all)?, tag },
            22 => Call::GetDimensionHandleSet { region },
            _ => Call::GetRangeBounds { region, dimension: self.fom.dimensions[0] },
        })
    }

    fn support(&mut self) -> Option<Call<'static>> {
        let fom = self.fom;
        let (class, attribute, federate) = (self.class().1, self.pick(&fom.attributes), self.federate());
        let (interaction, dimension) = (self.pick(&fom.interactions), self.pick(&fom.dimensions));
        let (switch, service) = (self.pick(Switch::VARIANTS), self.rng.u8(..44));
        let object = if service < 10 { self.object_with(|_| 1)?.0 } else { ObjectInstanceHandle(0) };
        Some(match service {
            0..6 => Call::GetKnownObjectClassHandle { object },
            6 => Call::GetObjectInstanceName { object },
            7 => Call::GetObjectInstanceHandle { name: self.name().into() },
            8 => Call::GetUpdateRateValueForAttribute { object, attribute },
            9 => Call::NormalizeObjectInstanceHandle { object },
            10 => Call::GetAutomaticResignDirective {},
            11 => Call::SetAutomaticResignDirective { action: self.pick(&ACTIONS) },
            12 => Call::GetFederateHandle { name: self.view.name.clone().into() },
            13 => Call::GetFederateName { federate },
            14 => Call::GetObjectClassHandle { name: self.pick(&CLASS_NAMES).into() },
            15 => Call::GetObjectClassName { class },
            16 => Call::GetAttributeHandle { class, name: self.pick(&ATTRIBUTE_NAMES).into() },
            17 => Call::GetAttributeName { class, attribute },
            18 => Call::GetUpdateRateValue { name: "Slow".into() },
            19 => Call::GetInteractionClassHandle { name: self.pick(&INTERACTION_NAMES).into() },
            20 => Call::GetInteractionClassName { class: interaction },
            21 => Call::GetParameterHandle { class: interaction, name: "Where".into() },
            22 => Call::GetParameterName { class: interaction, parameter: fom.parameters[0] },
            23 => Call::GetOrderType { name: "TimeStamp".into() },
            24 => Call::GetOrderName { order: OrderType::Receive },
            25 => Call::GetTransportationTypeHandle { name: "HLAreliable".into() },
            26 => Call::GetTransportationTypeName {
                transportation: TransportationTypeHandle(self.rng.u32(..3)),
            },
            27 => Call::GetAvailableDimensionsForClassAttribute { class, attribute },
            28 => Call::GetAvailableDimensionsForObjectClass { class },
            29 => Call::GetAvailableDimensionsForInteractionClass { class: interaction },
            30 => Call::GetDimensionHandle { name: "X".into() },
            31 => Call::GetDimensionName { dimension },
            32 => Call::GetDimensionUpperBound { dimension },
            33 => Call::NormalizeFederateHandle { federate },
            34 => Call::NormalizeServiceGroup { group: self.pick(ServiceGroup::VARIANTS) },
            35 => Call::NormalizeObjectClassHandle { class },
            36 => Call::NormalizeInteractionClassHandle { class: interaction },
            37 => Call::GetTimeImplementationName {},
            38 => Call::GetSwitch { switch },
            _ => Call::SetSwitch {
                switch: self.pick(&Switch::VARIANTS[..Switch::AutoProvide as usize]),
                enabled: self.rng.bool(),
            },
        })
    }

    fn federation(&mut self) -> Option<Call<'static>> {
        let (tag, point) = (self.tag(), self.world.calls);
        Some(match self.rng.u8(..25) {
            0..3 => Call::RegisterFederationSynchronizationPoint {
                label: format!("all{point}").into(),
                tag,
                federates: List::default(),
            },
            3..6 => {
                let federates = vec![self.federate(), self.view.handle].into();
                Call::RegisterFederationSynchronizationPoint {
                    label: format!("some{}", point % 2).into(),
                    tag,
                    federates,
                }
            }
            6..18 => {
                let label = self.rng.choice(&self.view.announced)?.clone().into();
                Call::SynchronizationPointAchieved { label, successfully: !self.errs() }
            }
            18 => Call::ListFederationExecutions {},
            19 => Call::ListFederationExecutionMembers {
                federation: self.pick(&[FEDERATION, "elsewhere"]).into(),
            },
            20 => Call::DestroyFederationExecution { federation: FEDERATION.into() },
            21 => self.expulsion()?,
            22 => {
                let (class, attributes) = (self.fom.managed.0, vec![self.fom.managed.1].into());
                match self.view.managed.first() {
                    Some(&object) => Call::QueryAttributeOwnership { object, attributes },
                    None => Call::SubscribeObjectClassAttributes {
                        class,
                        attributes,
                        active: true,
                        update_rate: "".into(),
                    },
                }
            }
            _ => Call::ResignFederationExecution { action: self.pick(&ACTIONS) },
        })
    }

    /// Resigns a federate through the MOM. Only in HLA 4 is it told.
    fn expulsion(&mut self) -> Option<Call<'static>> {
        let (class, [federate, action]) = self.fom.expulsion;
        if !self.view.may_expel {
            return Some(Call::PublishInteractionClass { class });
        }
        // Handles must not change while the order is on its way.
        let is_told = |&(node, _): &(usize, &View)| {
            let node = &self.world.nodes[node];
            node.federate.edition() == Edition::Ieee2025
                && node.pending.is_none()
                && self.world.saves.is_empty()
        };
        let (_, target) = self.rng.choice(self.world.members().filter(is_told).collect::<Vec<_>>())?;
        let handle = [4u32.to_be_bytes(), target.handle.0.to_be_bytes()].concat();
        // The MIM of 2010 numbers the actions from 1.
        let directive = (ResignAction::CancelThenDeleteThenDivest as u32
            + u32::from(self.edition < Edition::Ieee2025))
        .to_be_bytes()
        .to_vec();
        let values = [(federate, handle), (action, directive)].into_iter().collect();
        (self.fom.creator == Edition::Ieee2025).then(|| Call::SendInteraction {
            class,
            values,
            tag: Tag::default(),
            time: None,
        })
    }

    pub fn checkpoint(&mut self) -> Option<Call<'static>> {
        let label = self.pick(&["one", "one", "two"]).into();
        Some(match self.rng.u8(..12) {
            0..4 => Call::RequestFederationSave { label, time: self.timestamp().filter(|_| self.rng.bool()) },
            4..8 => Call::RequestFederationRestore { label },
            8 => Call::QueryFederationSaveStatus {},
            9 => Call::QueryFederationRestoreStatus {},
            10 => Call::AbortFederationSave {},
            _ => Call::AbortFederationRestore {},
        })
    }
}
