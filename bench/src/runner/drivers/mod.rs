//! The drivers that are written in Rust. Both turn orders into the same calls.

mod fedpro;
mod rust;

use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use parking_lot::{Mutex, RwLock};
use partita::*;
use partita_workloads::order::{Event, Order, Service};
use partita_workloads::{Ear, Role};
use smallvec::SmallVec;

pub fn rust(directory: &Path, role: usize) -> Result<()> {
    drive::<Ambassador>(Role::begin(directory, role))
}

pub fn fedpro(directory: &Path, role: usize) -> Result<()> {
    drive::<fedpro::Session>(Role::begin(directory, role))
}

trait Port: Sized {
    fn open(address: &str, model: CallbackModel, listener: Arc<Listener>) -> Result<Self>;
    fn close(self) -> Result<()>;
    fn invoke(&mut self, call: &Call) -> Result<Reply>;
    /// A call whose result is not needed.
    fn post(&mut self, call: &Call, is_in_burst: bool) -> Result<()>;
    /// With no `maximum`, one callback.
    fn evoke(&mut self, minimum: Duration, maximum: Option<Duration>) -> Result<()>;
}

/// A class, and some of its attributes or parameters with the sizes of their values.
struct Group<Class, Member> {
    class: Class,
    members: Vec<(Member, usize)>,
}

impl<Class, Member: Copy> Group<Class, Member> {
    fn handles(&self) -> List<'static, Member> {
        self.members.iter().map(|member| member.0).collect()
    }

    #[inline]
    fn values<'a>(&self, payload: &'a mut Vec<u8>, stamp: u64) -> SmallVec<[(Member, &'a [u8]); 16]> {
        payload.resize(self.members.iter().fold(payload.len().max(8), |most, member| most.max(member.1)), 0);
        payload[..8].copy_from_slice(&stamp.to_le_bytes());
        self.members.iter().map(|&(handle, size)| (handle, &payload[..size])).collect()
    }
}

/// What callbacks need.
struct Listener {
    ear: Ear,
    objects: Mutex<Vec<ObjectInstanceHandle>>,
    interactions: RwLock<Vec<Group<InteractionClassHandle, ParameterHandle>>>,
}

impl Listener {
    /// Returns the stamp of the answer, or zero.
    #[inline]
    fn hear(&self, callback: &Callback) -> u64 {
        use Callback::*;

        let event = match callback {
            ReflectAttributeValues { values, receipt, .. } => return self.message(values, receipt),
            ReceiveInteraction { values, receipt, .. }
            | ReceiveDirectedInteraction { values, receipt, .. } => {
                return self.message(values, receipt);
            }
            TimeAdvanceGrant { time: Time::Float(time) } => return self.ear.hear(Event::Grant, 0, 0, *time),
            DiscoverObjectInstance { object, .. } => {
                self.objects.lock().push(*object);
                Event::Discovery
            }
            RemoveObjectInstance { .. } => Event::Removal,
            TimeRegulationEnabled { .. } | TimeConstrainedEnabled { .. } => Event::Enabled,
            RequestAttributeOwnershipRelease { .. } => Event::ReleaseRequest,
            AttributeOwnershipAcquisitionNotification { .. } => Event::Acquisition,
            AttributesInScope { .. } => Event::InScope,
            AttributesOutOfScope { .. } => Event::OutOfScope,
            InitiateFederateSave { .. } | InitiateFederateRestore { .. } => Event::Initiation,
            FederationSaved {} | FederationRestored {} => Event::Completion,
            _ => return 0,
        };
        self.ear.hear(event, 0, 0, 0.0)
    }

    #[inline]
    fn message<H: Copy + From<u32> + Into<u32>>(&self, values: &Values<H>, receipt: &Receipt) -> u64 {
        let (stamp, bytes) = values.iter().fold((0, 0), |(stamp, bytes), (_, value)| {
            (value.first_chunk().map_or(stamp, |head| u64::from_le_bytes(*head)), bytes + value.len() as u64)
        });
        let time = match (&receipt.time, receipt.received_order) {
            (Some(Time::Float(time)), OrderType::TimeStamp) => *time,
            _ => 0.0,
        };
        self.ear.hear(Event::Message, stamp, bytes, time)
    }
}

struct Driver<P> {
    port: P,
    listener: Arc<Listener>,
    modules: Vec<String>,
    groups: Vec<Group<ObjectClassHandle, AttributeHandle>>,
    regions: Vec<RegionHandle>,
    axes: Vec<DimensionHandle>,
    payload: Vec<u8>,
}

fn drive<P: Port>(role: &Role) -> Result<()> {
    let next = || role.next().map(|order| order.get());
    while let Some(order) = next() {
        let model = match order.service {
            Service::Connect => CallbackModel::Evoked,
            Service::ConnectImmediate => CallbackModel::Immediate,
            other => bail!("{other:?} needs a connection"),
        };
        let (objects, interactions, modules, groups, regions, axes, payload) = Default::default();
        let listener = Arc::new(Listener { ear: role.ear(), objects, interactions });
        let port = P::open(text(&order)?, model, listener.clone())?;
        let mut driver = Driver { port, listener, modules, groups, regions, axes, payload };
        while let Some(order) = next().filter(|order| order.service != Service::Disconnect) {
            driver.perform(&order)?;
        }
        driver.port.close()?;
    }
    Ok(())
}

fn text(order: &Order) -> Result<&str> {
    // SAFETY: an order's text ends with a zero, and lasts until the next order.
    Ok(unsafe { CStr::from_ptr(order.text) }.to_str()?)
}

impl<P: Port> Driver<P> {
    #[inline]
    fn perform(&mut self, order: &Order) -> Result<()> {
        let (tag, time) = (Tag::default(), (order.time != 0.0).then_some(Time::Float(order.time)));
        let object = || self.listener.objects.lock()[order.object as usize];
        match order.service {
            Service::Evoke => self.port.evoke(Duration::from_millis(100), None),
            Service::EvokeMany => self.port.evoke(seconds(order.time), Some(seconds(order.time + 0.01))),
            Service::Update => {
                let values = self.groups[order.group as usize].values(&mut self.payload, order.stamp);
                let call =
                    Call::UpdateAttributeValues { object: object(), values: values[..].into(), tag, time };
                self.port.post(&call, order.is_in_burst)
            }
            Service::Send | Service::SendDirected => {
                let interaction = &self.listener.interactions.read()[order.interaction as usize];
                let values = interaction.values(&mut self.payload, order.stamp);
                let (class, values) = (interaction.class, values[..].into());
                let call = match order.service {
                    Service::Send => Call::SendInteraction { class, values, tag, time },
                    _ => Call::SendDirectedInteraction { class, object: object(), values, tag, time },
                };
                self.port.post(&call, order.is_in_burst)
            }
            Service::Advance => {
                self.port.post(&Call::TimeAdvanceRequest { time: Time::Float(order.time) }, true)
            }
            Service::NextMessage => {
                self.port.post(&Call::NextMessageRequest { time: Time::Float(order.time) }, true)
            }
            _ => self.perform_with_result(order),
        }
    }

    /// The orders that add to a list, or take several calls.
    fn perform_with_result(&mut self, order: &Order) -> Result<()> {
        let (name, size) = (Text::from(text(order)?), order.size as usize);
        match order.service {
            Service::Module => self.modules.push(name.into()),
            Service::Group => {
                let class = self.port.invoke(&Call::GetObjectClassHandle { name })?.try_into()?;
                self.groups.push(Group { class, members: Vec::new() });
            }
            Service::Attribute => {
                let Group { class, members } = self.groups.last_mut().context("no group")?;
                let handle = self.port.invoke(&Call::GetAttributeHandle { class: *class, name })?;
                members.push((handle.try_into()?, size));
            }
            Service::Interaction => {
                let class = self.port.invoke(&Call::GetInteractionClassHandle { name })?.try_into()?;
                self.listener.interactions.write().push(Group { class, members: Vec::new() });
            }
            Service::Parameter => {
                let mut interactions = self.listener.interactions.write();
                let Group { class, members } = interactions.last_mut().context("no interaction")?;
                let handle = self.port.invoke(&Call::GetParameterHandle { class: *class, name })?;
                members.push((handle.try_into()?, size));
            }
            Service::Register => {
                let class = self.groups[order.group as usize].class;
                let object = self.port.invoke(&Call::RegisterObjectInstance { class, name: None })?;
                self.listener.objects.lock().push(object.try_into()?);
            }
            Service::CreateRegion => {
                for name in &["X", "Y"][self.axes.len()..] {
                    let axis = self.port.invoke(&Call::GetDimensionHandle { name: (*name).into() })?;
                    self.axes.push(axis.try_into()?);
                }
                let region = self.port.invoke(&Call::CreateRegion { dimensions: self.axes[..].into() })?;
                self.regions.push(region.try_into()?);
            }
            Service::MoveRegion => {
                let region = self.regions[order.region as usize];
                for (&dimension, lower) in self.axes.iter().zip([order.x, order.y]) {
                    let bounds = (lower.into()..(lower + order.size).into()).into();
                    self.port.post(&Call::SetRangeBounds { region, dimension, bounds }, true)?;
                }
                self.port.invoke(&Call::CommitRegionModifications { regions: [region][..].into() })?;
            }
            Service::Save => {
                self.port.invoke(&Call::FederateSaveBegun {})?;
                self.port.invoke(&Call::FederateSaveComplete { successfully: true })?;
            }
            _ => drop(self.port.invoke(&self.call(order, name)?)?),
        }
        Ok(())
    }

    fn call<'a>(&self, order: &Order, text: Text<'a>) -> Result<Call<'a>> {
        use Call::*;

        let class = || self.groups[order.group as usize].class;
        let attributes = || self.groups[order.group as usize].handles();
        let interaction = || self.listener.interactions.read()[order.interaction as usize].class;
        let object = || self.listener.objects.lock()[order.object as usize];
        let pairs = || {
            let regions = vec![self.regions[order.region as usize]];
            vec![AttributeRegions { attributes: attributes().into(), regions }].into()
        };
        let (tag, active) = (Tag::default(), true);
        Ok(match order.service {
            Service::Create => CreateFederationExecution {
                federation: text,
                modules: read_modules(&self.modules)?.into(),
                mim: None,
                time_implementation: Timeline::FLOAT.into(),
            },
            Service::Join => JoinFederationExecution {
                name: None,
                federate_type: "bench".into(),
                federation: text,
                modules: List::default(),
            },
            Service::Resign => ResignFederationExecution { action: ResignAction::DeleteObjectsThenDivest },
            Service::PublishGroup => {
                PublishObjectClassAttributes { class: class(), attributes: attributes() }
            }
            Service::SubscribeGroup => SubscribeObjectClassAttributes {
                class: class(),
                attributes: attributes(),
                active,
                update_rate: text,
            },
            Service::PublishInteraction => PublishInteractionClass { class: interaction() },
            Service::SubscribeInteraction => SubscribeInteractionClass { class: interaction(), active },
            Service::Delete => DeleteObjectInstance { object: object(), tag, time: None },
            Service::RequestValues => {
                RequestClassAttributeValueUpdate { class: class(), attributes: attributes(), tag }
            }
            Service::Constrain => EnableTimeConstrained {},
            Service::Regulate => EnableTimeRegulation { lookahead: Interval::Float(order.time) },
            Service::Acquire => {
                AttributeOwnershipAcquisition { object: object(), attributes: attributes(), tag }
            }
            Service::Release => {
                AttributeOwnershipDivestitureIfWanted { object: object(), attributes: attributes(), tag }
            }
            Service::EnableScopeAdvisories => {
                SetSwitch { switch: Switch::AttributeScopeAdvisory, enabled: true }
            }
            Service::Associate => AssociateRegionsForUpdates { object: object(), pairs: pairs() },
            Service::SubscribeRegion => SubscribeObjectClassAttributesWithRegions {
                class: class(),
                pairs: pairs(),
                active,
                update_rate: text,
            },
            Service::RequestSave => RequestFederationSave { label: text, time: None },
            Service::RequestRestore => RequestFederationRestore { label: text },
            Service::Restore => FederateRestoreComplete { successfully: true },
            Service::PublishDirected => PublishObjectClassDirectedInteractions {
                class: class(),
                interactions: vec![interaction()].into(),
            },
            Service::SubscribeDirected => SubscribeObjectClassDirectedInteractions {
                class: class(),
                interactions: vec![interaction()].into(),
                universally: true,
            },
            other => bail!("this interface has no {other:?}"),
        })
    }
}
