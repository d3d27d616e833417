//! The table of workloads.

mod encoders;
mod federation;
mod latency;
mod objects;
mod regions;
mod streams;
mod time;

use anyhow::{Context, Result};

use crate::Play;
use crate::federate::Federate;
use crate::heard::Expectation;
use crate::model::{Format, Model};
use crate::order::{Order, Service};

pub const MOST_ROLES: usize = 1024;

pub struct Workload {
    pub name: &'static str,
    /// What its size counts.
    pub measure: &'static str,
    /// Small, usual, and ten times the usual.
    pub sizes: [usize; 3],
    pub kind: Kind,
    pub needs: Option<Feature>,
    /// By its size.
    pub roles: fn(usize) -> usize,
    pub model: fn(usize) -> Source,
    pub(crate) play: fn(&Federate) -> Play<'_>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It runs for a time, and gives a rate or a latency.
    Steady,
    /// It does an amount of work that follows its size, and gives the time for that.
    Job,
}

/// What not every interface has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Immediate,
    Modules,
    UpdateRates,
    Directed,
    Encoders,
    /// The variant record among the encoders.
    Variants,
    Regions,
    /// Many update regions for one attribute.
    RegionSets,
    Ownership,
    Saves,
    Mom,
}

pub enum Source {
    Generated(Model),
    /// The name of a set of real models in the reference data.
    Published(fn(Format) -> &'static str),
}

macro_rules! workload {
    ($name:literal, $kind:ident, $sizes:expr, $measure:literal, $play:path $(, $field:ident: $value:expr)*) => {
        Workload {
            $($field: $value,)*
            ..Workload {
                name: $name,
                measure: $measure,
                sizes: $sizes,
                kind: Kind::$kind,
                needs: None,
                roles: |_| 2,
                model: |_| Source::Generated(Model::USUAL),
                play: |federate| Box::pin($play(federate)),
            }
        }
    };
}

const BYTES: [usize; 3] = [16, 64, 640];
const FEDERATES: [usize; 3] = [2, 8, 80];
const OBJECTS: [usize; 3] = [100, 10_000, 100_000];
const MANY_OBJECTS: [usize; 3] = [1000, 100_000, 1_000_000];
const MESSAGES: [usize; 3] = [1000, 50_000, 500_000];
const REGIONAL: Source = Source::Generated(Model { has_regions: true, ..Model::USUAL });

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = {
    use Feature::*;
    use Source::*;
    &[
        workload!("ping", Steady, BYTES, "bytes", latency::ping),
        workload!("immediate", Steady, BYTES, "bytes", latency::immediate, needs: Some(Immediate)),
        workload!("paced", Steady, BYTES, "bytes", latency::paced),
        workload!("update", Steady, BYTES, "bytes", streams::update),
        workload!("attributes", Steady, [2, 10, 100], "attributes", streams::attributes,
            model: |attributes| Generated(Model { attributes, ..Model::USUAL })),
        workload!("bulk", Steady, [4 << 10, 64 << 10, 640 << 10], "bytes", streams::update),
        workload!("fanout", Steady, [2, 4, 40], "receivers", streams::fanout, roles: |size| size + 1),
        workload!("reduced", Steady, OBJECTS, "objects", streams::reduced, needs: Some(UpdateRates),
            model: |_| Generated(Model { is_reliable: false, ..Model::USUAL })),
        workload!("directed", Steady, OBJECTS, "objects", streams::directed, needs: Some(Directed),
            model: |_| Generated(Model { is_directed: true, ..Model::USUAL })),
        workload!("rpr", Steady, OBJECTS, "entities", streams::rpr, model: |_| Published(|format| match format {
            Format::Fed => "rpr-2.0-fed",
            Format::Ieee2000 => "rpr-2.0-2000",
            Format::Ieee2010 | Format::Ieee2025 => "rpr-2.0-single",
        })),
        workload!("backlog", Job, MESSAGES, "messages", streams::backlog),
        workload!("lockstep", Steady, [2, 2, 20], "federates", time::steps, roles: |size| size),
        workload!("steps", Steady, [8, 32, 320], "federates", time::steps, roles: |size| size),
        workload!("tso", Steady, FEDERATES, "federates", time::tso, roles: |size| size),
        workload!("nmr", Steady, BYTES, "bytes", time::nmr),
        workload!("phold", Steady, FEDERATES, "federates", time::phold, roles: |size| size,
            model: |interactions| Generated(Model { interactions, ..Model::USUAL })),
        workload!("queue", Job, MESSAGES, "messages", time::queue),
        workload!("register", Job, MANY_OBJECTS, "objects", objects::register),
        workload!("latejoin", Job, MANY_OBJECTS, "objects", objects::late_join),
        workload!("ownership", Job, OBJECTS, "objects", objects::ownership, needs: Some(Ownership)),
        workload!("save", Job, MANY_OBJECTS, "objects", objects::save, needs: Some(Saves)),
        workload!("regions", Job, OBJECTS, "regions", regions::of_many_objects, needs: Some(Regions),
            model: |_| REGIONAL),
        workload!("footprint", Job, OBJECTS, "regions", regions::of_one_object, needs: Some(RegionSets),
            model: |_| REGIONAL),
        workload!("join", Job, [1, 2, 20], "federates", federation::join, roles: |size| size),
        workload!("netn", Job, [1, 2, 20], "federates", federation::join, roles: |size| size, needs: Some(Modules),
            model: |_| Published(|format| if format == Format::Ieee2025 { "netn-4" } else { "netn-4-evolved" })),
        workload!("classes", Job, [10, 1000, 10_000], "classes", federation::classes,
            model: |classes| Generated(Model { classes, ..Model::USUAL })),
        workload!("mom", Steady, FEDERATES, "federates", federation::mom, roles: |size| size, needs: Some(Mom)),
        workload!("idle", Steady, [1, 2, 20], "federates", federation::idle, roles: |size| size),
        workload!("encoders", Steady, [4, 100, 1000], "elements", encoders::encoders, roles: |_| 1,
            needs: Some(Encoders)),
        workload!("variant", Steady, [1; 3], "record", encoders::variant, roles: |_| 1, needs: Some(Variants)),
    ]
};

pub fn named(name: &str) -> Result<&'static Workload> {
    WORKLOADS.iter().find(|workload| workload.name == name).with_context(|| {
        format!("{name:?} is not among {}", Vec::from_iter(WORKLOADS.iter().map(|it| it.name)).join(", "))
    })
}

impl Order {
    #[inline]
    fn to(self, service: Service) -> Self {
        Self { service, ..self }
    }

    #[inline]
    fn on(self, object: usize) -> Self {
        Self { object: object as u32, ..self }
    }

    #[inline]
    fn stamped(self, stamp: u64) -> Self {
        Self { stamp, ..self }
    }

    #[inline]
    fn at(self, time: f64) -> Self {
        Self { time, ..self }
    }
}

impl Expectation {
    /// Each sender's messages, whole and in sequence.
    fn every(size: usize) -> Self {
        Self { is_consecutive: true, bytes: Some(|size, _| size as u64), size, ..Self::default() }
    }
}

/// The steps that most workloads start with.
impl Federate {
    /// The first attributes of the first class.
    async fn things(&self, attributes: usize, size: usize) -> Order {
        self.group("Thing0", &Vec::from_iter((0..attributes).map(|n| (format!("A{n}"), size)))).await
    }

    /// Role 0 registers objects, and the others discover them.
    async fn populate(&self, group: Order, objects: usize) {
        self.give(group.to(if self.leads() { Service::PublishGroup } else { Service::SubscribeGroup })).await;
        self.settle().await;
        self.register(group, objects).await;
        self.meet().await;
    }

    async fn register(&self, group: Order, objects: usize) {
        if !self.leads() {
            return self.pump_until(crate::order::Event::Discovery, objects as u64).await;
        }
        self.mark();
        for _ in 0..objects {
            self.give(group.to(Service::Register)).await;
        }
    }

    /// Every role publishes and subscribes to one interaction class. Returns the order that sends it.
    async fn exchange(&self, size: usize, expectation: Expectation) -> Order {
        let send = self.interaction(0, size).await;
        self.heard().expectation = expectation;
        self.give(send.to(Service::PublishInteraction)).await;
        self.give(send.to(Service::SubscribeInteraction)).await;
        self.settle().await;
        send
    }
}

/// The numbers below `count`, in an order that is the same in every run.
fn shuffled(count: usize) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..count);
    fastrand::Rng::with_seed(1).shuffle(&mut numbers);
    numbers
}
