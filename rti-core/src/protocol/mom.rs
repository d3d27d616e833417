//! What a federate and the executive tell each other for the management object model (clause 11).

use serde::{Deserialize, Serialize};

use super::invocation::Invocation;
use super::*;

pub(crate) const SERVICE_REPORT: &str = "HLAmanager.HLAfederate.HLAreport.HLAreportServiceInvocation";

/// Stands in the class field of the RTI's update of `HLAfederateState`, which is reflected even
/// during a save or a restore.
pub(crate) const STATE_UPDATE: InteractionClassHandle = InteractionClassHandle(1);

/// What the executive has a federate do. A class is that of the interaction that asked for it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Directive {
    /// Answered by [`Account::Done`].
    Invoke(InteractionClassHandle, Call<'static>),
    /// The same for setting switches, which does not count as invoking a service.
    Adjust(InteractionClassHandle, Vec<Call<'static>>),
    /// Answered by [`Account::Counted`]. Without a class, it is for the federate's MOM object.
    Count(Option<InteractionClassHandle>),
    /// Nothing. Being urgent, it has the federate take in the answers before it.
    Attend,
    SetOwnership(Ownership),
    SetAutoProvide(bool),
    /// The federate is no longer joined, for this reason.
    Resign(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ownership {
    pub object: ObjectInstanceHandle,
    pub attribute: AttributeHandle,
    pub is_owned: bool,
}

/// What a federate tells the executive.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Account {
    /// The calls that a directive asked for have ended.
    Done,
    Failed(InteractionClassHandle, Error),
    Counted(Option<InteractionClassHandle>, Box<Census>),
    Invoked(Box<Invocation>),
    /// Its service reports go to a file from now on.
    Connected(Connected),
}

/// How a federate connected, with which its service report file begins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Connected {
    pub is_immediate: bool,
    pub configuration_name: String,
    pub address: String,
}

/// A count for each transportation type and class.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts(Vec<Vec<u64>>);

impl Counts {
    /// More handles than any FDD has.
    const LIMIT: usize = 1 << 24;

    #[inline]
    pub fn add(&mut self, transportation: TransportationTypeHandle, class: impl Into<u32>) {
        let (row, column) = (transportation.0 as usize, class.into() as usize);
        match self.0.get_mut(row).and_then(|counts| counts.get_mut(column)) {
            Some(count) => *count += 1,
            None => self.add_first(row, column),
        }
    }

    #[cold]
    fn add_first(&mut self, row: usize, column: usize) {
        if row.max(column) < Self::LIMIT {
            self.0.resize_with(self.0.len().max(row + 1), Vec::new);
            self.0[row].resize(column + 1, 0);
            self.0[row][column] = 1;
        }
    }

    /// The classes whose count is not zero.
    pub fn by_class(&self, transportation: TransportationTypeHandle) -> impl Iterator<Item = (u32, u64)> {
        let counts = self.0.get(transportation.0 as usize).into_iter().flatten().copied();
        (0..).zip(counts).filter(|&(_, count)| count != 0)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().flatten().copied().fold(0, u64::saturating_add)
    }
}

/// The row of the [`Counts`] that count object instances, which have no transportation type.
pub(crate) const INSTANCES: TransportationTypeHandle = TransportationTypeHandle(0);

/// What a federate has done since it joined. Classes are the registered and the sent ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// An update that uses two transportation types counts once here, and twice in `updates_sent`.
    pub updates: u64,
    pub updates_sent: Counts,
    pub reflections_received: Counts,
    pub interactions_sent: Counts,
    pub interactions_received: Counts,
    pub directed_sent: Counts,
    pub directed_received: Counts,
    pub updated: Counts,
    pub reflected: Counts,
    pub registered: u64,
    pub discovered: u64,
    pub deleted: u64,
    pub removed: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Census {
    pub tally: Tally,
    pub deletable: Counts,
    /// The messages that wait for their callback.
    pub in_receive_order: u64,
    pub in_timestamp_order: u64,
}
