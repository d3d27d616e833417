//! Writes the workloads' object model, in the format that each edition reads.

use serde::{Deserialize, Serialize};

/// The upper bound of the dimensions X and Y.
pub const EXTENT: u32 = 1_000_000;
/// The update rate `Reduced`, in hertz.
pub const REDUCED_RATE: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Format {
    Fed,
    Ieee2000,
    Ieee2010,
    Ieee2025,
}

impl Format {
    pub fn object_root(self) -> &'static str {
        if self == Self::Fed { "ObjectRoot" } else { "HLAobjectRoot" }
    }

    pub fn interaction_root(self) -> &'static str {
        if self == Self::Fed { "InteractionRoot" } else { "HLAinteractionRoot" }
    }
}

/// Object classes `Thing0`, ... with attributes `A0`, ..., and interaction classes `Event0`, ... with the
/// parameter `Data`. All are in timestamp order.
#[derive(Clone, Copy)]
pub struct Model {
    pub classes: usize,
    pub attributes: usize,
    pub interactions: usize,
    pub is_reliable: bool,
    /// The attributes have the dimensions X and Y.
    pub has_regions: bool,
    /// `Event0` may be directed at the objects. It needs HLA 4's format.
    pub is_directed: bool,
}

impl Model {
    pub const USUAL: Self = Self {
        classes: 1,
        attributes: 10,
        interactions: 1,
        is_reliable: true,
        has_regions: false,
        is_directed: false,
    };

    pub fn write(&self, format: Format) -> String {
        match format {
            Format::Fed => self.fed(),
            Format::Ieee2000 => self.ieee_2000(),
            Format::Ieee2010 | Format::Ieee2025 => self.modular(),
        }
    }

    fn fed(&self) -> String {
        let space = only_if(self.has_regions, " Map");
        let attributes = repeat(self.attributes, |n| format!("(attribute A{n} reliable timestamp{space})"));
        let classes = repeat(self.classes, |n| format!("(class Thing{n}\n{attributes})"));
        let events =
            repeat(self.interactions, |n| format!("(class Event{n} reliable timestamp (parameter Data))"));
        format!(
            "(FED (Federation bench) (FEDversion v1.3) (spaces (space Map (dimension X) (dimension Y)))\n\
             (objects (class ObjectRoot (attribute privilegeToDelete reliable timestamp)\n{classes}))\n\
             (interactions (class InteractionRoot reliable receive\n{events})))\n"
        )
    }

    fn ieee_2000(&self) -> String {
        let delivery = r#"transportation="HLAreliable" order="TimeStamp""#;
        let dimensions = only_if(self.has_regions, r#" dimensions="X Y""#);
        let attributes =
            repeat(self.attributes, |n| format!(r#"<attribute name="A{n}" {delivery}{dimensions}/>"#));
        let classes =
            repeat(self.classes, |n| format!(r#"<objectClass name="Thing{n}">{attributes}</objectClass>"#));
        let events = repeat(self.interactions, |n| {
            format!(
                r#"<interactionClass name="Event{n}" {delivery}><parameter name="Data"/></interactionClass>"#
            )
        });
        let axes =
            ["X", "Y"].map(|name| format!(r#"<dimension name="{name}" upperBound="{EXTENT}"/>"#)).concat();
        format!(
            r#"<?xml version="1.0"?>
<objectModel DTDversion="1516.2" name="bench" type="FOM">
<objects><objectClass name="HLAobjectRoot">
<attribute name="HLAprivilegeToDeleteObject" {delivery}/>
{classes}</objectClass></objects>
<interactions><interactionClass name="HLAinteractionRoot" {delivery}>{events}</interactionClass></interactions>
<dimensions>{axes}</dimensions>
</objectModel>
"#
        )
    }

    /// HLA 4 reads the format of 2010 too, so its own is used only where that is needed.
    fn modular(&self) -> String {
        let year = if self.is_directed { 2025 } else { 2010 };
        let shared = "<sharing>PublishSubscribe</sharing>";
        let delivery = |is_reliable| {
            let transportation = if is_reliable { "HLAreliable" } else { "HLAbestEffort" };
            format!("{shared}<transportation>{transportation}</transportation><order>TimeStamp</order>")
        };
        let (of_attributes, of_events) = (delivery(self.is_reliable), delivery(true));
        let dimensions = only_if(
            self.has_regions,
            "<dimensions><dimension>X</dimension><dimension>Y</dimension></dimensions>",
        );
        let directed = only_if(
            self.is_directed,
            "<directedInteraction><name>HLAinteractionRoot.Event0</name></directedInteraction>",
        );
        let data = "<dataType>HLAopaqueData</dataType>";
        let attributes = repeat(self.attributes, |n| {
            format!("<attribute><name>A{n}</name>{data}{dimensions}{of_attributes}</attribute>")
        });
        let classes = repeat(self.classes, |n| {
            format!("<objectClass><name>Thing{n}</name>{shared}{directed}\n{attributes}</objectClass>")
        });
        let events = repeat(self.interactions, |n| {
            let parameter = format!("<parameter><name>Data</name>{data}</parameter>");
            format!("<interactionClass><name>Event{n}</name>{of_events}{parameter}</interactionClass>")
        });
        let bounds = format!("<upperBound>{EXTENT}</upperBound><value>Excluded</value>");
        let axes =
            ["X", "Y"].map(|name| format!("<dimension><name>{name}</name>{bounds}</dimension>")).concat();
        format!(
            r#"<?xml version="1.0"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-{year}">
<objects><objectClass><name>HLAobjectRoot</name>{classes}</objectClass></objects>
<interactions><interactionClass><name>HLAinteractionRoot</name>{events}</interactionClass></interactions>
<dimensions>{axes}</dimensions>
<updateRates><updateRate><name>Reduced</name><rate>{REDUCED_RATE}</rate></updateRate></updateRates>
</objectModel>
"#
        )
    }
}

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn only_if(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}
