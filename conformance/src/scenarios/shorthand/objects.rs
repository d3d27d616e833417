//! Declaring, sending and receiving, in the test FOM.

use super::*;

/// The handles of the test FOM's classes that have no dimensions.
#[derive(Clone, Copy)]
pub struct Handles {
    pub unit: ObjectClassHandle,
    pub tank: ObjectClassHandle,
    pub heavy: ObjectClassHandle,
    pub truck: ObjectClassHandle,
    pub privilege: AttributeHandle,
    /// Of `unit`, in receive order.
    pub name: AttributeHandle,
    /// Of `unit`, in timestamp order.
    pub position: AttributeHandle,
    /// Of `unit`, in timestamp order.
    pub speed: AttributeHandle,
    /// Of `unit`, best-effort.
    pub noise: AttributeHandle,
    /// Of `tank`.
    pub turret: AttributeHandle,
    /// In timestamp order.
    pub signal: InteractionClassHandle,
    /// Below `signal`.
    pub alarm: InteractionClassHandle,
    /// Below `alarm`.
    pub fire: InteractionClassHandle,
    /// In receive order.
    pub note: InteractionClassHandle,
}

/// The callbacks about some attributes of an instance.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    InScope,
    OutOfScope,
    Provide,
    UpdatesOn,
    UpdatesOff,
    Offered,
    AskedToConfirm,
    AskedToRelease,
    Acquired,
    Unavailable,
    Cancelled,
}

impl Notice {
    /// The instance, the attributes, and the tag or update rate.
    fn read(self, callback: Callback) -> Option<(ObjectInstanceHandle, Vec<AttributeHandle>, String)> {
        match (self, callback) {
            (InScope, AttributesInScope { object, attributes })
            | (OutOfScope, AttributesOutOfScope { object, attributes })
            | (UpdatesOff, TurnUpdatesOffForObjectInstance { object, attributes })
            | (Cancelled, ConfirmAttributeOwnershipAcquisitionCancellation { object, attributes }) => {
                Some((object, attributes.into(), String::new()))
            }
            (UpdatesOn, TurnUpdatesOnForObjectInstance { object, attributes, update_rate }) => {
                Some((object, attributes.into(), update_rate.unwrap_or_default()))
            }
            (Provide, ProvideAttributeValueUpdate { object, attributes, tag })
            | (Offered, RequestAttributeOwnershipAssumption { object, attributes, tag })
            | (AskedToConfirm, RequestDivestitureConfirmation { object, attributes, tag })
            | (AskedToRelease, RequestAttributeOwnershipRelease { object, attributes, tag })
            | (Acquired, AttributeOwnershipAcquisitionNotification { object, attributes, tag })
            | (Unavailable, AttributeOwnershipUnavailable { object, attributes, tag }) => {
                Some((object, attributes.into(), String::from_utf8_lossy(&tag).into()))
            }
            _ => None,
        }
    }
}

/// Federates that all publish and subscribe to a unit's name, position and speed, and a unit that
/// the first has registered and the rest have discovered.
#[track_caller]
pub fn shared_unit<const N: usize>(stage: &Stage) -> ([Federate; N], Handles, ObjectInstanceHandle) {
    let federates = stage.federates::<N>();
    let h = federates[0].handles();
    for federate in &federates {
        federate.publish_object_class_attributes(h.unit, [h.name, h.position, h.speed]);
        federate.subscribe(h.unit, [h.name, h.position, h.speed]);
    }
    let object = federates[0].register_object_instance(h.unit, None);
    for federate in &federates[1..] {
        federate.discovers(object, h.unit);
    }
    (federates, h, object)
}

impl Federate {
    #[track_caller]
    pub fn handles(&self) -> Handles {
        let names = ["HLAprivilegeToDeleteObject", "Name", "Position", "Speed", "Noise", "Turret"];
        let [privilege, name, position, speed, noise, turret] = self.attributes("Unit.Tank", names);
        Handles {
            unit: self.class("Unit"),
            tank: self.class("Unit.Tank"),
            heavy: self.class("Unit.Tank.Heavy"),
            truck: self.class("Unit.Truck"),
            privilege,
            name,
            position,
            speed,
            noise,
            turret,
            signal: self.interaction("Signal"),
            alarm: self.interaction("Signal.Alarm"),
            fire: self.interaction("Signal.Alarm.Fire"),
            note: self.interaction("Note"),
        }
    }

    /// Subscribes actively, and waits until that has taken effect.
    #[track_caller]
    pub fn subscribe(&self, class: ObjectClassHandle, attributes: impl Into<Vec<AttributeHandle>>) {
        self.subscribe_object_class_attributes(class, attributes.into(), true, "");
        self.settle();
    }

    /// The same, for an interaction class.
    #[track_caller]
    pub fn listen(&self, class: InteractionClassHandle) {
        self.subscribe_interaction_class(class, true);
        self.settle();
    }

    /// Publishes the attributes and registers an instance.
    #[track_caller]
    pub fn register(
        &self,
        class: ObjectClassHandle,
        attributes: impl Into<Vec<AttributeHandle>>,
    ) -> ObjectInstanceHandle {
        self.publish_object_class_attributes(class, attributes.into());
        self.settle();
        self.register_object_instance(class, None)
    }

    #[track_caller]
    pub fn reserve(&self, reserved: &str) {
        if self.edition() == Edition::Hla13 {
            return;
        }
        self.reserve_object_instance_name(reserved);
        eventually!(self, ObjectInstanceNameReservationSucceeded { name } if name == reserved);
    }

    /// Updates attributes without a timestamp.
    #[track_caller]
    pub fn update(&self, object: ObjectInstanceHandle, attributes: impl Into<Vec<AttributeHandle>>) {
        let values = Vec::from_iter(attributes.into().into_iter().map(|attribute| (attribute, "value")));
        self.update_attribute_values(object, values, "", None);
    }

    /// Publishes a class and sends an interaction of it, without parameters or a timestamp.
    #[track_caller]
    pub fn emit(&self, class: InteractionClassHandle) {
        self.publish_interaction_class(class);
        self.settle();
        self.send_interaction(class, self.payload(class), "", None);
    }

    /// A value for a class of the test FOM, so that an RTI which loses empty interactions fails only the
    /// scenario about that.
    #[track_caller]
    pub fn payload(&self, class: InteractionClassHandle) -> Values<'static, ParameterHandle> {
        let parameter = |name| self.attempt().get_parameter_handle(class, name).ok();
        parameter("Text")
            .or_else(|| parameter("Size"))
            .map(|parameter| (parameter, "x"))
            .into_iter()
            .collect()
    }

    #[track_caller]
    pub fn owns(&self, object: ObjectInstanceHandle, attribute: AttributeHandle) -> bool {
        self.is_attribute_owned_by_federate(object, attribute)
    }

    /// Asks the RTI who owns an attribute.
    #[track_caller]
    pub fn owner(
        &self,
        instance: ObjectInstanceHandle,
        attribute: AttributeHandle,
    ) -> Option<FederateHandle> {
        self.settle();
        self.query_attribute_ownership(instance, [attribute]);
        let (object, attributes, owner) = self.first_matching("the owner", |callback| match callback {
            InformAttributeOwnership { object, attributes, owner } => Some((object, attributes, Some(owner))),
            AttributeIsNotOwned { object, attributes } => Some((object, attributes, None)),
            _ => None,
        });
        assert_eq!((object, &*attributes), (instance, &[attribute][..]));
        owner
    }

    /// Takes attributes from their owner, which must release them.
    #[track_caller]
    pub fn take_from<const N: usize>(
        &self,
        owner: &Federate,
        object: ObjectInstanceHandle,
        attributes: [AttributeHandle; N],
    ) {
        self.attribute_ownership_acquisition(object, attributes, "");
        owner.told(AskedToRelease, object, attributes);
        assert_eq!(owner.attribute_ownership_divestiture_if_wanted(object, attributes, ""), set(attributes));
        self.told(Acquired, object, attributes);
    }

    /// The next callback is this discovery. Returns the instance's name.
    #[track_caller]
    pub fn discovers(&self, instance: ObjectInstanceHandle, known_class: ObjectClassHandle) -> String {
        let (found, name) =
            next!(self, DiscoverObjectInstance { object, class, name, .. } => ((object, class), name));
        assert_eq!(found, (instance, known_class), "{}: the discovered instance and class", self.name());
        name.into()
    }

    /// The next callback is a reflection of just these attributes.
    #[track_caller]
    pub fn reflects(
        &self,
        instance: ObjectInstanceHandle,
        attributes: impl Into<Vec<AttributeHandle>>,
    ) -> Receipt<'static> {
        let (object, values, receipt) =
            next!(self, ReflectAttributeValues { object, values, receipt, .. } => (object, values, receipt));
        let reflected = set(values.iter().map(|(attribute, _)| attribute));
        assert_eq!((object, reflected), (instance, set(attributes.into())), "{}: a reflection", self.name());
        receipt
    }

    /// The next callback is an interaction of this class.
    #[track_caller]
    pub fn receives(&self, received_class: InteractionClassHandle) -> Receipt<'static> {
        next!(self, ReceiveInteraction { class, receipt, .. } if class == received_class => receipt)
    }

    /// The next callback is this removal.
    #[track_caller]
    pub fn removes(&self, instance: ObjectInstanceHandle) -> Receipt<'static> {
        next!(self, RemoveObjectInstance { object, receipt, .. } if object == instance => receipt)
    }

    /// Waits for a notice about just these attributes, which the RTI may spread over several
    /// callbacks (7.1.5). Returns its tag or update rate.
    #[track_caller]
    pub fn told(
        &self,
        notice: Notice,
        instance: ObjectInstanceHandle,
        attributes: impl Into<Vec<AttributeHandle>>,
    ) -> String {
        let expected = set(attributes.into());
        let description = format!("{notice:?} for {expected:?} of {instance:?}");
        let (mut named, mut text) = (Vec::new(), String::new());
        while named.len() < expected.len() {
            let attributes;
            (_, attributes, text) = self.first_matching(&description, |callback| {
                notice.read(callback).filter(|&(object, ..)| object == instance)
            });
            named.extend(attributes);
        }
        assert_eq!(set(named), expected, "{}: {description}", self.name());
        text
    }
}
