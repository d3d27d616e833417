//! Random calls of every service, for the soak's federates and the fuzzer's seeds.

use std::sync::LazyLock;

use fastrand::Rng;
use partita::model::{Fdd, ObjectModel};
use partita::*;

pub const FEDERATION: &str = "world";
/// How many handles of each kind a [`Menu`] remembers.
const MEMORY: usize = 6;

pub fn module() -> Module {
    let content = include_str!("../../rti-core/simulator/src/world.xml").into();
    Module { designator: "world.xml".into(), content }
}

/// That of an execution which an HLA 4 federate has created with [`module`].
pub fn fdd() -> &'static Fdd {
    static MODEL: LazyLock<ObjectModel> =
        LazyLock::new(|| ObjectModel::create(Edition::Ieee2025, None, &[module()]).unwrap());
    MODEL.fdd()
}

pub fn object_class(name: &str) -> ObjectClassHandle {
    fdd().object_class_named(name).unwrap()
}

pub fn attribute(name: &str) -> AttributeHandle {
    fdd().attribute_named(object_class("Unit.Tank"), name).unwrap()
}

pub fn interaction_class(name: &str) -> InteractionClassHandle {
    fdd().interaction_class_named(name).unwrap()
}

/// Makes calls whose arguments are plausible, from what one federate has lately seen. Many of them fail.
pub struct Menu {
    pub rng: Rng,
    /// The latest time that was granted.
    pub now: f64,
    federates: Vec<FederateHandle>,
    objects: Vec<ObjectInstanceHandle>,
    regions: Vec<RegionHandle>,
    retractions: Vec<MessageRetractionHandle>,
}

impl Menu {
    pub fn new(seed: u64) -> Self {
        let (federates, objects, regions, retractions) = Default::default();
        Self { rng: Rng::with_seed(seed), now: 0.0, federates, objects, regions, retractions }
    }

    pub fn note_reply(&mut self, reply: &Reply) {
        match *reply {
            Reply::Federate(federate) => remember(&mut self.federates, federate),
            Reply::Object(object) => remember(&mut self.objects, object),
            Reply::Region(region) => remember(&mut self.regions, region),
            Reply::Retraction(Some(retraction)) => remember(&mut self.retractions, retraction),
            _ => {}
        }
    }

    pub fn note_callback(&mut self, callback: &Callback) {
        match *callback {
            Callback::DiscoverObjectInstance { object, .. }
            | Callback::RequestAttributeOwnershipRelease { object, .. }
            | Callback::RequestDivestitureConfirmation { object, .. } => remember(&mut self.objects, object),
            Callback::RemoveObjectInstance { object, .. } => self.objects.retain(|&other| other != object),
            Callback::TimeAdvanceGrant { time: Time::Float(time) }
            | Callback::FlushQueueGrant { time: Time::Float(time), .. }
            | Callback::TimeRegulationEnabled { time: Time::Float(time) }
            | Callback::TimeConstrainedEnabled { time: Time::Float(time) } => self.now = time,
            _ => {}
        }
    }

    fn among<T: Copy + Default>(rng: &mut Rng, choices: &[T]) -> T {
        rng.choice(choices).copied().unwrap_or_default()
    }

    fn word(&mut self, choices: &[&'static str]) -> &'static str {
        Self::among(&mut self.rng, choices)
    }

    fn text(&mut self, (service, argument): Place) -> &'static str {
        self.word(match (service, argument) {
            (_, "federation") => &[FEDERATION],
            (_, "time_implementation") => &[""],
            (_, "update_rate") => &["", "", "Slow"],
            ("GetFederateHandle", _) => &["near"],
            ("GetObjectClassHandle", _) => &["Unit"],
            ("GetAttributeHandle", _) => &["Position"],
            ("GetInteractionClassHandle", _) => &["Event"],
            ("GetParameterHandle", _) => &["Where"],
            ("GetDimensionHandle", _) => &["X"],
            ("GetOrderType", _) => &["TimeStamp"],
            ("GetTransportationTypeHandle", _) => &["HLAreliable"],
            ("GetUpdateRateValue", _) => &["Slow"],
            _ => &["alpha", "bravo", "charlie"],
        })
    }
}

fn remember<T: PartialEq>(memory: &mut Vec<T>, item: T) {
    memory.retain(|other| *other != item);
    memory.insert(0, item);
    memory.truncate(MEMORY);
}

/// A service, and one of its arguments.
type Place = (&'static str, &'static str);

trait Pick {
    fn pick(menu: &mut Menu, place: Place) -> Self;
}

macro_rules! picks {
    ($($type:ty = |$menu:pat_param, $place:pat_param| $value:expr;)*) => {$(
        impl Pick for $type {
            fn pick($menu: &mut Menu, $place: Place) -> Self {
                $value
            }
        }
    )*};
}

picks! {
    bool = |menu, _| menu.rng.u8(..4) != 0;
    u8 = |menu, _| menu.rng.u8(..);
    u64 = |menu, _| menu.rng.u64(..3);
    String = |menu, place| menu.text(place).into();
    Text<'_> = |menu, place| menu.text(place).into();
    Module = |_, _| module();
    Time = |menu, _| Time::Float(menu.now + f64::from(menu.rng.u8(1..5)));
    Interval = |menu, _| f64::from(menu.rng.u8(..3)).into();
    RangeBounds = |menu, _| (menu.rng.u64(..4)..menu.rng.u64(4..=8)).into();
    FederateHandle = |menu, _| Menu::among(&mut menu.rng, &menu.federates);
    ObjectInstanceHandle = |menu, _| Menu::among(&mut menu.rng, &menu.objects);
    RegionHandle = |menu, _| Menu::among(&mut menu.rng, &menu.regions);
    MessageRetractionHandle = |menu, _| menu.retractions.first().copied().unwrap_or_default();
    ObjectClassHandle = |menu, _| object_class(menu.word(&["Unit", "Unit", "Unit.Tank"]));
    AttributeHandle = |menu, _| attribute(menu.word(&["Position", "Position", "Marking", "Noise"]));
    InteractionClassHandle = |menu, (service, _)| interaction_class(menu.word(
        if service.contains("Directed") { &["Order"] } else { &["Event", "Event.Blast", "Chat"] }
    ));
    ParameterHandle = |_, _| fdd().parameter_named(interaction_class("Event"), "Where").unwrap();
    DimensionHandle = |menu, _| fdd().dimension_named(menu.word(&["X", "X", "Y"])).unwrap();
    TransportationTypeHandle =
        |menu, _| fdd().transportation_named(menu.word(&["HLAreliable", "HLAbestEffort"])).unwrap();
    OrderType = |menu, _| if menu.rng.bool() { OrderType::Receive } else { OrderType::TimeStamp };
    ResignAction = |_, _| ResignAction::CancelThenDeleteThenDivest;
    ServiceGroup = |menu, _| ServiceGroup::from_repr(menu.rng.u32(..=ServiceGroup::Support as u32)).unwrap();
    Switch = |menu, _| Switch::from_repr(menu.rng.u32(..=Switch::ExceptionReporting as u32)).unwrap();
    AttributeRegions = |menu, place| AttributeRegions {
        attributes: Pick::pick(menu, place),
        regions: Pick::pick(menu, place),
    };
    Values<'_, AttributeHandle> =
        |menu, place| Values::from_iter([(AttributeHandle::pick(menu, place), b"value")]);
    Values<'_, ParameterHandle> =
        |menu, place| Option::pick(menu, place).into_iter().map(|it: ParameterHandle| (it, b"value")).collect();
}

impl<T: Pick> Pick for Option<T> {
    fn pick(menu: &mut Menu, place: Place) -> Self {
        menu.rng.bool().then(|| T::pick(menu, place))
    }
}

impl<T: Pick> Pick for Vec<T> {
    fn pick(menu: &mut Menu, place: Place) -> Self {
        (0..Menu::among(&mut menu.rng, &[0, 1, 1, 1, 1, 2])).map(|_| T::pick(menu, place)).collect()
    }
}

impl<T: Pick + Clone> Pick for List<'_, T> {
    fn pick(menu: &mut Menu, place: Place) -> Self {
        Vec::pick(menu, place).into()
    }
}

macro_rules! define_services {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        /// Makes a call of each service.
        pub const SERVICES: &[fn(&mut Menu) -> Call<'static>] = &[$(
            |_menu| Call::$variant { $($field: Pick::pick(_menu, (stringify!($variant), stringify!($field)))),* }
        ),*];
    };
}
for_each_call!(define_services);

/// How most federates begin, once they have joined.
pub fn declarations() -> Vec<Call<'static>> {
    let (class, event) = (object_class("Unit"), interaction_class("Event"));
    let attributes = List::from(["Position", "Marking", "Noise"].map(attribute).to_vec());
    let interactions = List::from(vec![interaction_class("Order")]);
    vec![
        Call::PublishObjectClassAttributes { class, attributes: attributes.clone() },
        Call::SubscribeObjectClassAttributes { class, attributes, active: true, update_rate: "".into() },
        Call::PublishInteractionClass { class: event },
        Call::SubscribeInteractionClass { class: event, active: true },
        Call::PublishObjectClassDirectedInteractions { class, interactions: interactions.clone() },
        Call::SubscribeObjectClassDirectedInteractions { class, interactions, universally: true },
        Call::RegisterObjectInstance { class, name: None },
    ]
}
