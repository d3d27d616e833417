//! What the executive keeps of one joined federate.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::host::{ConnectionId, Out};
use super::inspection::Vitals;
use super::membership::Candidate;
use super::mom::Managed;
use super::queue::Queue;
use super::retraction::SentMessages;
use crate::model::Switches;
use crate::protocol::declarations::Declarations;
use crate::protocol::temporal::{Bound, Deletions, Temporal};
use crate::protocol::*;

#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    #[serde(skip)]
    pub connection: ConnectionId,
    /// Counts the saves and restores that its connection has been told of.
    #[serde(skip)]
    pub episode: u32,
    #[serde(skip)]
    pub vitals: Vitals,
    pub edition: Edition,
    pub name: Arc<str>,
    pub federate_type: String,
    pub host: String,
    pub switches: Switches,
    pub declarations: Declarations,
    /// The classes whose registration it was last advised to start.
    pub relevant_classes: BTreeSet<ObjectClassHandle>,
    /// The interactions that it was last advised to turn on.
    pub relevant_interactions: BTreeSet<InteractionClassHandle>,
    /// Object instance handles that it may give out by itself.
    pub lease: Range<u32>,
    pub lease_size: u32,
    /// When a slot whose update rate is reduced may next be reflected.
    #[serde(skip)]
    pub throttled: instances::Instances<BTreeMap<u32, Duration>>,
    pub temporal: Temporal,
    /// While it is constrained, no message may come before this.
    pub horizon: Bound,
    /// The time at which its pending regulation begins.
    pub regulating_from: Option<Time>,
    pub queue: Queue,
    pub sent: SentMessages,
    pub deletions: Deletions,
    pub mom: Managed,
}

impl Member {
    pub fn new(
        handle: FederateHandle,
        name: &str,
        candidate: &Candidate,
        switches: Switches,
        timeline: &Timeline,
    ) -> Self {
        Self {
            connection: candidate.connection,
            episode: 0,
            vitals: Vitals::default(),
            edition: candidate.edition,
            name: name.into(),
            federate_type: candidate.federate_type.to_owned(),
            host: candidate.host.to_owned(),
            switches,
            declarations: Declarations::new(handle),
            relevant_classes: BTreeSet::new(),
            relevant_interactions: BTreeSet::new(),
            lease: 0..0,
            lease_size: 0,
            throttled: Default::default(),
            temporal: Temporal::new(timeline),
            horizon: Bound::closed(timeline.initial()),
            regulating_from: None,
            queue: Queue::default(),
            sent: SentMessages::new(candidate.edition),
            deletions: Deletions::default(),
            mom: Managed::default(),
        }
    }

    #[inline]
    pub fn tell(&self, out: &mut Out, callback: &Callback) {
        out.callback(self.connection, callback);
    }
}
