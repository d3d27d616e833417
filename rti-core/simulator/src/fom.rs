//! The simulated federations' object model. Sets of its attributes are bit masks.

use std::sync::LazyLock;

use partita_core::model::ObjectModel;
use partita_core::protocol::*;

/// A set of [`Fom::attributes`].
pub type Mask = u8;

pub const PRIVILEGE: Mask = 1;
/// The one attribute whose transportation type is not always reliable.
pub const NOISE: Mask = 1 << 3;
pub const ATTRIBUTE_NAMES: [&str; 5] =
    ["HLAprivilegeToDeleteObject", "Position", "Marking", "Noise", "Turret"];
/// A class, then its subclass.
pub const CLASS_NAMES: [&str; 2] = ["Unit", "Unit.Tank"];
/// A class, its subclass, and one that is not always reliable.
pub const INTERACTION_NAMES: [&str; 3] = ["Event", "Event.Blast", "Chat"];
pub const CHAT: usize = 2;

const SWITCHES: [&[&str]; 4] = [
    &["nonRegulatedGrant"],
    &["nonRegulatedGrant", "autoProvide", "attributeScopeAdvisory", "conveyRegionDesignatorSets"],
    &["attributeRelevanceAdvisory", "objectClassRelevanceAdvisory", "interactionRelevanceAdvisory"],
    &["nonRegulatedGrant", "delaySubscriptionEvaluation", "advisoriesUseKnownClass"],
];

/// Every combination of a creator's edition and a switches table.
pub static FOMS: LazyLock<Vec<Fom>> = LazyLock::new(|| {
    let editions = [Edition::Ieee2010, Edition::Ieee2025];
    editions.into_iter().flat_map(|edition| SWITCHES.map(|switches| Fom::new(edition, switches))).collect()
});

pub struct Fom {
    pub creator: Edition,
    pub module: Module,
    pub non_regulated_grant: bool,
    pub classes: [ObjectClassHandle; 2],
    pub attributes: [AttributeHandle; 5],
    pub interactions: [InteractionClassHandle; 3],
    pub directed: InteractionClassHandle,
    /// That of the first interaction class, then that of its subclass.
    pub parameters: [ParameterHandle; 2],
    pub dimensions: [DimensionHandle; 2],
    /// A class whose instances the RTI owns, and one of its attributes.
    pub managed: (ObjectClassHandle, AttributeHandle),
    /// The MOM's interaction that resigns a federate, and its parameters.
    pub expulsion: (InteractionClassHandle, [ParameterHandle; 2]),
}

impl Fom {
    fn new(creator: Edition, switches: &[&str]) -> Self {
        let table: String = switches.iter().map(|switch| format!("<{switch} isEnabled=\"true\"/>")).collect();
        let text = include_str!("world.xml").replace("<switches/>", &format!("<switches>{table}</switches>"));
        let module = Module { designator: "world.xml".into(), content: text.into() };
        let model = ObjectModel::create(creator, None, std::slice::from_ref(&module)).unwrap();
        let fdd = model.fdd();
        let interaction = |name| fdd.interaction_class_named(name).unwrap();
        let classes = CLASS_NAMES.map(|name| fdd.object_class_named(name).unwrap());
        let expulsion = interaction("HLAmanager.HLAfederate.HLAservice.HLAresignFederationExecution");
        let managed = fdd.object_class_named("HLAmanager.HLAfederate").unwrap();
        Self {
            managed: (managed, fdd.attribute_named(managed, "HLAtimeManagerState").unwrap()),
            creator,
            module,
            non_regulated_grant: fdd.switches.non_regulated_grant,
            classes,
            attributes: ATTRIBUTE_NAMES.map(|name| fdd.attribute_named(classes[1], name).unwrap()),
            interactions: INTERACTION_NAMES.map(interaction),
            directed: interaction("Order"),
            parameters: ["Where", "Yield"]
                .map(|name| fdd.parameter_named(interaction("Event.Blast"), name).unwrap()),
            dimensions: ["X", "Y"].map(|name| fdd.dimension_named(name).unwrap()),
            expulsion: (
                expulsion,
                ["HLAfederate", "HLAresignAction"].map(|it| fdd.parameter_named(expulsion, it).unwrap()),
            ),
        }
    }

    pub fn mask(&self, attributes: impl IntoIterator<Item = AttributeHandle>) -> Mask {
        let bit =
            |attribute| self.attributes.iter().position(|&other| other == attribute).map_or(0, |it| 1 << it);
        attributes.into_iter().map(bit).fold(0, |mask, bit| mask | bit)
    }

    pub fn set(&self, attributes: &[AttributeHandle]) -> Mask {
        self.mask(attributes.iter().copied())
    }

    pub fn handles(&self, mask: Mask) -> Vec<AttributeHandle> {
        bits(mask).map(|bit| self.attributes[bit.trailing_zeros() as usize]).collect()
    }

    pub fn class(&self, class: ObjectClassHandle) -> usize {
        self.classes.iter().position(|&other| other == class).expect("a class of the simulation")
    }

    pub fn interaction(&self, class: InteractionClassHandle) -> Option<usize> {
        self.interactions.iter().position(|&other| other == class)
    }
}

/// The attributes that a class has.
pub fn available(class: usize) -> Mask {
    [0b01111, 0b11111][class]
}

/// Each attribute of a set, as a set of its own.
pub fn bits(mask: Mask) -> impl Iterator<Item = Mask> {
    (0..5).map(|index| 1 << index).filter(move |bit| mask & bit != 0)
}
