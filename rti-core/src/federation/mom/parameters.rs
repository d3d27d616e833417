//! Reading the MOM interactions that federates send, in the encodings of the sender's edition.

use std::time::Duration;

use super::attributes::SWITCHES;
use super::encoding::*;
use super::orders::{Order, Query};
use crate::model::Fdd;
use crate::protocol::*;

/// By their numbers in HLA 4. Before, each is one higher.
const RESIGN_ACTIONS: [ResignAction; 6] = [
    ResignAction::UnconditionallyDivestAttributes,
    ResignAction::DeleteObjects,
    ResignAction::CancelPendingOwnershipAcquisitions,
    ResignAction::DeleteObjectsThenDivest,
    ResignAction::CancelThenDeleteThenDivest,
    ResignAction::NoAction,
];

pub(super) struct Received<'a> {
    pub fdd: &'a Fdd,
    pub timeline: &'a Timeline,
    pub edition: Edition,
    pub class: InteractionClassHandle,
    pub values: Values<'a, ParameterHandle>,
}

impl Received<'_> {
    pub fn optional<T>(&self, name: &str, read: impl FnOnce(&[u8]) -> Option<T>) -> Result<Option<T>> {
        let value = self.fdd.parameter_named(self.class, name).and_then(|it| self.values.get(it));
        let malformed = || error!(CouldNotDecode, "the parameter {name} is not a value of its data type");
        value.map(|value| read(value).ok_or_else(malformed)).transpose()
    }

    pub fn get<T>(&self, name: &str, read: impl FnOnce(&[u8]) -> Option<T>) -> Result<T> {
        self.optional(name, read)?.ok_or_else(|| error!(CouldNotDecode, "the parameter {name} is missing"))
    }

    /// What an interaction under `HLAfederate`, named by its leaf, asks for.
    pub fn order(&self, leaf: &str) -> Result<Order> {
        let switch = |switch| {
            let enabled = self.get("HLAreportingState", read_boolean)?;
            Ok(Order::Adjust(vec![Call::SetSwitch { switch, enabled }]))
        };
        Ok(match leaf {
            "HLAsetTiming" => {
                let seconds = self.get("HLAreportPeriod", |it| read_number(it)?.try_into().ok())?;
                Order::SetTiming(Duration::from_secs(seconds))
            }
            "HLAmodifyAttributeState" => Order::SetOwnership(mom::Ownership {
                object: self.object()?,
                attribute: self.get("HLAattribute", read_handle)?,
                is_owned: self.get("HLAattributeState", read_boolean)?,
            }),
            "HLAsetServiceReporting" => return switch(Switch::ServiceReporting),
            "HLAsetExceptionReporting" => return switch(Switch::ExceptionReporting),
            "HLAsetSwitches" => Order::Adjust(self.switches()?),
            "HLArequestPublications" => Order::Query(Query::Publications),
            "HLArequestSubscriptions" => Order::Query(Query::Subscriptions),
            "HLArequestObjectInstanceInformation" => Order::Query(Query::Instance(self.object()?)),
            "HLArequestFOMmoduleData" => Order::Query(Query::Module(self.module()?)),
            "HLArequestSynchronizationPoints" => Order::Query(Query::Points),
            "HLArequestSynchronizationPointStatus" => Order::Query(Query::PointStatus),
            _ if leaf.starts_with("HLArequest") && !leaf.ends_with("Change") => Order::Count,
            "HLAresignFederationExecution" => {
                Order::Resign(self.get("HLAresignAction", |it| self.resign_action(it))?)
            }
            _ => Order::Invoke(self.service(leaf)?),
        })
    }

    pub fn module(&self) -> Result<usize> {
        self.get("HLAFOMmoduleIndicator", |it| read_number(it)?.try_into().ok())
    }

    fn switches(&self) -> Result<Vec<Call<'static>>> {
        let mut calls = Vec::new();
        for (name, switch) in SWITCHES {
            calls.extend(
                self.optional(name, read_boolean)?.map(|enabled| Call::SetSwitch { switch, enabled }),
            );
        }
        let action = self.optional("HLAautomaticResignAction", |it| self.resign_action(it))?;
        calls.extend(action.map(|action| Call::SetAutomaticResignDirective { action }));
        ensure!(!calls.is_empty(), CouldNotDecode, "no switch is among the parameters");
        Ok(calls)
    }

    fn service(&self, leaf: &str) -> Result<Call<'static>> {
        use Call::*;
        let class = || self.get::<ObjectClassHandle>("HLAobjectClass", read_handle);
        let interaction = || self.get::<InteractionClassHandle>("HLAinteractionClass", read_handle);
        let some_attributes = || self.optional("HLAattributeList", read_handles::<AttributeHandle>);
        let attributes = || self.get("HLAattributeList", read_handles::<AttributeHandle>).map(List::Owned);
        let some_interactions = || self.optional("HLAinteractionClassList", read_handles);
        let interactions =
            || self.get("HLAinteractionClassList", read_handles::<InteractionClassHandle>).map(List::Owned);
        let active = || self.optional("HLAactive", read_boolean).map(|active| active.unwrap_or(true));
        let successfully = || self.get("HLAsuccessIndicator", read_boolean);
        let time = || self.get("HLAtimeStamp", |it| self.time(it)?);
        let lookahead =
            || self.get("HLAlookahead", |it| Interval::decode(self.timeline.name(), read_opaque(it)?).ok());
        let transportation = || self.get("HLAtransportation", |it| self.transportation(it));
        let order = || self.get("HLAsendOrder", |it| self.order_type(it));
        Ok(match leaf {
            "HLAsynchronizationPointAchieved" => SynchronizationPointAchieved {
                label: self.get("HLAlabel", read_text)?.into(),
                successfully: true,
            },
            "HLAfederateSaveBegun" => FederateSaveBegun {},
            "HLAfederateSaveComplete" => FederateSaveComplete { successfully: successfully()? },
            "HLAfederateRestoreComplete" => FederateRestoreComplete { successfully: successfully()? },
            "HLApublishObjectClassAttributes" => {
                PublishObjectClassAttributes { class: class()?, attributes: attributes()? }
            }
            "HLAunpublishObjectClassAttributes" => match some_attributes()? {
                Some(attributes) => {
                    UnpublishObjectClassAttributes { class: class()?, attributes: attributes.into() }
                }
                None => UnpublishObjectClass { class: class()? },
            },
            "HLApublishInteractionClass" => PublishInteractionClass { class: interaction()? },
            "HLAunpublishInteractionClass" => UnpublishInteractionClass { class: interaction()? },
            "HLApublishObjectClassDirectedInteractions" => {
                PublishObjectClassDirectedInteractions { class: class()?, interactions: interactions()? }
            }
            "HLAunpublishObjectClassDirectedInteractions" => UnpublishObjectClassDirectedInteractions {
                class: class()?,
                interactions: some_interactions()?,
            },
            "HLAsubscribeObjectClassAttributes" => SubscribeObjectClassAttributes {
                class: class()?,
                attributes: attributes()?,
                active: active()?,
                update_rate: Text::default(),
            },
            "HLAunsubscribeObjectClassAttributes" => match some_attributes()? {
                Some(attributes) => {
                    UnsubscribeObjectClassAttributes { class: class()?, attributes: attributes.into() }
                }
                None => UnsubscribeObjectClass { class: class()? },
            },
            "HLAsubscribeInteractionClass" => {
                SubscribeInteractionClass { class: interaction()?, active: active()? }
            }
            "HLAunsubscribeInteractionClass" => UnsubscribeInteractionClass { class: interaction()? },
            "HLAsubscribeObjectClassDirectedInteractions" => SubscribeObjectClassDirectedInteractions {
                class: class()?,
                interactions: interactions()?,
                universally: false,
            },
            "HLAunsubscribeObjectClassDirectedInteractions" => UnsubscribeObjectClassDirectedInteractions {
                class: class()?,
                interactions: some_interactions()?,
            },
            "HLAdeleteObjectInstance" => DeleteObjectInstance {
                object: self.object()?,
                tag: self.get("HLAtag", |it| read_opaque(it).map(Vec::from))?.into(),
                time: self.optional("HLAtimeStamp", |it| self.time(it))?.flatten(),
            },
            "HLAlocalDeleteObjectInstance" => LocalDeleteObjectInstance { object: self.object()? },
            "HLArequestAttributeTransportationTypeChange" | "HLAchangeAttributeTransportationType" => {
                RequestAttributeTransportationTypeChange {
                    object: self.object()?,
                    attributes: attributes()?,
                    transportation: transportation()?,
                }
            }
            "HLArequestInteractionTransportationTypeChange" | "HLAchangeInteractionTransportationType" => {
                RequestInteractionTransportationTypeChange {
                    class: interaction()?,
                    transportation: transportation()?,
                }
            }
            "HLAunconditionalAttributeOwnershipDivestiture" => UnconditionalAttributeOwnershipDivestiture {
                object: self.object()?,
                attributes: attributes()?,
                tag: Tag::default(),
            },
            "HLAenableTimeRegulation" => match self.optional("HLAtimeStamp", |it| self.time(it))?.flatten() {
                Some(time) => EnableTimeRegulationAt { time, lookahead: lookahead()? },
                None => EnableTimeRegulation { lookahead: lookahead()? },
            },
            "HLAdisableTimeRegulation" => DisableTimeRegulation {},
            "HLAenableTimeConstrained" => EnableTimeConstrained {},
            "HLAdisableTimeConstrained" => DisableTimeConstrained {},
            "HLAtimeAdvanceRequest" => TimeAdvanceRequest { time: time()? },
            "HLAtimeAdvanceRequestAvailable" => TimeAdvanceRequestAvailable { time: time()? },
            "HLAnextMessageRequest" => NextMessageRequest { time: time()? },
            "HLAnextMessageRequestAvailable" => NextMessageRequestAvailable { time: time()? },
            "HLAflushQueueRequest" => FlushQueueRequest { time: time()? },
            "HLAenableAsynchronousDelivery" => EnableAsynchronousDelivery {},
            "HLAdisableAsynchronousDelivery" => DisableAsynchronousDelivery {},
            "HLAmodifyLookahead" => ModifyLookahead { lookahead: lookahead()? },
            "HLAchangeAttributeOrderType" => ChangeAttributeOrderType {
                object: self.object()?,
                attributes: attributes()?,
                order: order()?,
            },
            "HLAchangeInteractionOrderType" => {
                ChangeInteractionOrderType { class: interaction()?, order: order()? }
            }
            _ => return Err(error!(RtiInternalError, "{leaf} stands for no service")),
        })
    }

    fn object(&self) -> Result<ObjectInstanceHandle> {
        self.get("HLAobjectInstance", read_handle)
    }

    /// An empty array is no time.
    fn time(&self, bytes: &[u8]) -> Option<Option<Time>> {
        let bytes = Some(read_opaque(bytes)?).filter(|bytes| !bytes.is_empty());
        bytes.map(|bytes| Time::decode(self.timeline.name(), bytes)).transpose().ok()
    }

    fn resign_action(&self, bytes: &[u8]) -> Option<ResignAction> {
        enumerator(&RESIGN_ACTIONS, i32::from(self.edition < Edition::Ieee2025), bytes)
    }

    fn order_type(&self, bytes: &[u8]) -> Option<OrderType> {
        enumerator(
            &[OrderType::Receive, OrderType::TimeStamp],
            i32::from(self.edition == Edition::Ieee2025),
            bytes,
        )
    }

    fn transportation(&self, bytes: &[u8]) -> Option<TransportationTypeHandle> {
        match self.edition {
            Edition::Ieee2025 => read_handle(bytes),
            _ => self.fdd.transportation_named(&read_text(bytes)?),
        }
    }
}

fn enumerator<T: Copy>(all: &[T], first: i32, bytes: &[u8]) -> Option<T> {
    all.get(usize::try_from(read_number(bytes)?.checked_sub(first)?).ok()?).copied()
}
