//! What a federate's program can tell from its calls and callbacks alone. This is written from the
//! standard, and shares no code with the core.

use std::collections::{BTreeMap, BTreeSet};

use partita_core::protocol::*;

use crate::fom::{Mask, PRIVILEGE, bits};

/// A region's range in each of the two dimensions that it has.
pub type Extent = [Option<RangeBounds>; 2];

#[derive(Clone, Default)]
pub struct View {
    pub handle: FederateHandle,
    pub name: String,
    pub directive: ResignAction,
    /// What it has published explicitly, and with the implicit privilege to delete.
    pub explicit: [Mask; 2],
    pub published: [Mask; 2],
    pub published_interactions: [bool; 3],
    /// It publishes the MOM's interaction that resigns a federate.
    pub may_expel: bool,
    pub subscribed: [Subscription; 2],
    /// Bit 0 stands for the interaction.
    pub subscribed_interactions: [Subscription; 3],
    pub regions: BTreeMap<RegionHandle, Region>,
    pub objects: BTreeMap<ObjectInstanceHandle, Object>,
    /// The MOM's object instances that it knows.
    pub managed: BTreeSet<ObjectInstanceHandle>,
    pub reserved: BTreeSet<String>,
    pub announced: BTreeSet<String>,
    /// The points that it has achieved, with the number of the last message that anyone had sent by then.
    pub achieved: BTreeMap<String, u32>,
    pub clock: Clock,
    /// Its recent timestamp-order messages, with their numbers.
    pub retractable: Vec<(MessageRetractionHandle, u32)>,
    /// What it must receive, or must not.
    pub expectations: Vec<Expectation>,
    /// What it has received, by message number.
    pub received: BTreeMap<u32, Mask>,
    /// The last receive-order message from each sender.
    pub last_from: BTreeMap<FederateHandle, u32>,
}

#[derive(Clone, Default)]
pub struct Region {
    pub dimensions: [bool; 2],
    pub pending: Extent,
    pub committed: Option<Extent>,
}

/// The attributes used with the default region, and with each other.
#[derive(Clone, Default)]
pub struct Subscription {
    pub default: Mask,
    pub regions: BTreeMap<RegionHandle, Mask>,
}

impl Subscription {
    pub fn all(&self) -> Mask {
        self.regions.values().fold(self.default, |all, mask| all | mask)
    }
}

#[derive(Clone, Default)]
pub struct Object {
    pub class: usize,
    pub owned: Mask,
    pub divesting: Mask,
    pub confirmable: Mask,
    pub acquiring: Mask,
    pub cancelling: Mask,
    pub willing: Mask,
    pub regions: BTreeMap<RegionHandle, Mask>,
    /// Its own timestamped deletions that have not come yet.
    pub deletions: Vec<(MessageRetractionHandle, f64)>,
    /// The same for removals that a flush has delivered.
    pub removals: Vec<(MessageRetractionHandle, f64)>,
}

impl Object {
    pub fn wanted(&self) -> Mask {
        self.acquiring | self.cancelling | self.willing
    }

    pub fn answer(&mut self, mask: Mask) {
        assert_eq!(mask & !self.wanted(), 0, "an answer to no request");
        for request in [&mut self.acquiring, &mut self.cancelling, &mut self.willing] {
            *request &= !mask;
        }
    }

    pub fn lose(&mut self, mask: Mask) {
        let mask = mask & self.owned;
        self.owned &= !mask;
        self.divesting &= !mask;
        self.confirmable &= !mask;
        self.regions.values_mut().for_each(|associated| *associated &= !mask);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advance {
    Time,
    TimeAvailable,
    NextMessage,
    NextMessageAvailable,
    FlushQueue,
}

impl Advance {
    pub const ALL: [Self; 5] =
        [Self::Time, Self::TimeAvailable, Self::NextMessage, Self::NextMessageAvailable, Self::FlushQueue];

    pub fn call(self, time: Time) -> Call<'static> {
        match self {
            Self::Time => Call::TimeAdvanceRequest { time },
            Self::TimeAvailable => Call::TimeAdvanceRequestAvailable { time },
            Self::NextMessage => Call::NextMessageRequest { time },
            Self::NextMessageAvailable => Call::NextMessageRequestAvailable { time },
            Self::FlushQueue => Call::FlushQueueRequest { time },
        }
    }

    pub fn is_exhaustive(self) -> bool {
        matches!(self, Self::Time | Self::NextMessage)
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Time | Self::TimeAvailable)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Off,
    Pending,
    On,
}

#[derive(Clone, Default)]
pub struct Clock {
    pub time: f64,
    /// Requests and timestamps may not be earlier. It is ahead of the time only after a flush in HLA 4.
    pub optimistic: f64,
    pub lookahead: f64,
    pub regulating: Mode,
    pub constrained: Mode,
    pub asynchronous: bool,
    pub advance: Option<(Advance, f64)>,
    /// The last grant ruled out more messages at its time.
    pub exhausted: bool,
    /// The timestamp, sender and number of the last message in the present advance.
    pub last_message: Option<(f64, String, u32)>,
}

impl Clock {
    pub fn is_settled(&self) -> bool {
        self.advance.is_none() && self.regulating != Mode::Pending && self.constrained != Mode::Pending
    }
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub message: u32,
    pub sender: FederateHandle,
    /// Absent for an interaction.
    pub object: Option<ObjectInstanceHandle>,
    pub due: Mask,
    pub forbidden: Mask,
    /// It has no timestamp, and the receiver has not been constrained since, so nothing that its
    /// sender did later may overtake it.
    pub is_prompt: bool,
}

impl View {
    pub fn publish(&mut self, class: usize, mask: Mask) {
        if self.published[class] == 0 && mask != 0 {
            self.published[class] = PRIVILEGE;
        }
        self.explicit[class] |= mask;
        self.published[class] |= mask;
    }

    pub fn unpublish(&mut self, class: usize, mask: Mask) {
        self.explicit[class] &= !mask;
        self.published[class] &= if self.explicit[class] == 0 { 0 } else { !mask };
        let published = self.published[class];
        self.objects.values_mut().filter(|it| it.class == class).for_each(|object| object.lose(!published));
    }

    /// The class as which it would discover an instance of `class`.
    pub fn discovery_class(&self, class: usize) -> Option<usize> {
        (0..=class).rev().find(|&class| self.subscribed[class].all() != 0)
    }

    pub fn received_class(&self, class: usize) -> Option<usize> {
        let lineage: &[usize] = [&[0][..], &[1, 0], &[2]][class];
        lineage.iter().copied().find(|&class| self.subscribed_interactions[class].all() != 0)
    }

    fn extent(&self, region: &RegionHandle) -> Extent {
        self.regions[region].committed.expect("a region in use is committed")
    }

    /// Which of `mask`, sent by `sender` with `regions`, reach one of this federate's subscriptions.
    pub fn reach(
        &self,
        subscription: &Subscription,
        mask: Mask,
        sender: &Self,
        regions: &BTreeMap<RegionHandle, Mask>,
    ) -> Mask {
        const DEFAULT: Extent = [Some(RangeBounds { lower: 0, upper: u64::MAX }); 2];
        let reaches = |bit: Mask| {
            let using = |(_, mask): &(&RegionHandle, &Mask)| **mask & bit != 0;
            let heard = subscription.regions.iter().filter(using).map(|(region, _)| self.extent(region));
            let mut heard = heard.chain((subscription.default & bit != 0).then_some(DEFAULT));
            let sent = regions.iter().filter(using).map(|(region, _)| sender.extent(region));
            let sent = sent.clone().chain(sent.clone().next().is_none().then_some(DEFAULT));
            heard.any(|heard| sent.clone().any(|sent| overlap(sent, heard)))
        };
        bits(mask).filter(|&bit| reaches(bit)).sum()
    }

    pub fn void(&mut self, is_void: impl Fn(&Expectation) -> bool) {
        self.expectations.retain(|expectation| !is_void(expectation));
    }

    pub fn forget(&mut self, object: ObjectInstanceHandle) {
        self.objects.remove(&object);
        self.void(|expectation| expectation.object == Some(object));
    }

    /// Timestamped deletions take effect with its time, or when it leaves its role in time (6.14).
    pub fn expire_deletions(&mut self) {
        let any_due = |deletions: &[(_, f64)], role| {
            deletions.iter().any(|it| it.1 <= self.clock.time || role != Mode::On)
        };
        let is_due = |it: &Object| {
            any_due(&it.deletions, self.clock.regulating) || any_due(&it.removals, self.clock.constrained)
        };
        let due = self.objects.iter().filter(|(_, object)| is_due(object));
        for object in due.map(|(&object, _)| object).collect::<Vec<_>>() {
            self.forget(object);
        }
    }
}

fn overlap(a: Extent, b: Extent) -> bool {
    let mut common = a.into_iter().zip(b).filter_map(|(a, b)| a.zip(b)).peekable();
    common.peek().is_some() && common.all(|(a, b)| a.lower < b.upper && b.lower < a.upper)
}
