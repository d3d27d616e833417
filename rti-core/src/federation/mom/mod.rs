//! The management object model (clause 11). The executive reports what it knows at once, and asks
//! a federate for what only that one counts. Each subscriber gets its own edition's encodings.

mod attributes;
mod encoding;
mod hla13;
mod instances;
mod invocations;
mod orders;
mod parameters;
mod reports;

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::attributes::{FederateConditions, FederationConditions, Stopwatch};
use self::encoding::Bytes;
use self::orders::Order;
use super::host::{ConnectionId, Traffic};
use super::{Federation, Member, Out};
use crate::model::{ObjectModel, Slots};
use crate::protocol::message::{Header, Kind};
use crate::protocol::mom::{Account, Directive, SERVICE_REPORT};
use crate::protocol::regions::Ranges;
use crate::protocol::wire::{self, Downlink};
use crate::protocol::*;

const RTI_VERSION: &str = concat!("Partita ", env!("CARGO_PKG_VERSION"));

/// What the MOM keeps of a federation.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Mom {
    object: ObjectInstanceHandle,
    /// The interaction classes to which the RTI subscribes, and their subclasses.
    subscribed: Slots,
    /// A federate knows a MOM object. Until then, nothing is spent on conditional attributes.
    is_watched: bool,
    shown: FederationConditions,
    /// Some federate has a report period.
    is_timed: bool,
    /// No periodic update is due before this.
    #[serde(skip)]
    due: Duration,
}

/// What the MOM keeps of a federate.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Managed {
    object: ObjectInstanceHandle,
    /// The modules that it joined with: its own designator, and the place among the federation's.
    modules: Vec<(String, usize)>,
    shown: FederateConditions,
    period: Duration,
    #[serde(skip)]
    pub link: Link,
}

/// What belongs to a federate's connection, and so outlasts a restore.
#[derive(Default)]
pub(super) struct Link {
    due: Option<Duration>,
    stopwatch: Stopwatch,
    /// The attributes that wait for its counts.
    asked: Slots,
    /// The directives that it has not answered, and the orders that must come after those.
    unanswered: usize,
    waiting: VecDeque<(InteractionClassHandle, Order)>,
    serial: u64,
    file: Option<String>,
    /// The file took no more, which has been reported.
    is_file_closed: bool,
}

/// A report's parameters, by name.
type Parameters = Vec<(&'static str, Bytes)>;

/// Whom a report is about.
#[derive(Clone, Copy)]
enum Subject {
    Federation,
    Federate(FederateHandle),
    Invocation(FederateHandle, ServiceGroup),
}

impl Mom {
    #[inline]
    pub fn subscribes_to(&self, class: InteractionClassHandle) -> bool {
        self.subscribed.contains(class.0)
    }

    #[inline]
    pub fn is_timed(&self) -> bool {
        self.is_timed
    }
}

impl Member {
    fn direct(&self, out: &mut Out, directive: Directive) {
        direct(self.connection, out, directive);
    }

    /// Sends it a message from the RTI.
    fn post(
        &self,
        header: Header,
        regions: Option<Vec<ConveyedRegion>>,
        values: &[(u32, Bytes)],
        out: &mut Out,
    ) {
        // A frame past the limit would cost the subscriber its connection.
        if values.iter().map(|(_, value)| value.len()).sum::<usize>() < MAX_MESSAGE_BYTES / 2 {
            let regions = regions.filter(|_| self.switches.convey_region_designator_sets);
            let values = values.iter().map(|(handle, value)| (*handle, value.as_slice()));
            out.write(self.connection, Traffic::Reliable, |frame| {
                header.write(frame, None, regions, &[], values)
            });
        }
    }
}

impl Federation {
    pub(super) fn after_request(&mut self, caller: FederateHandle, out: &mut Out) {
        // The request may have been made for a directive, and then no thread waits for the answer.
        let member = &self.members[&caller];
        if member.mom.link.unanswered > 0 {
            member.direct(out, Directive::Attend);
        }
        self.observe(out);
    }

    pub(super) fn take_account(&mut self, sender: FederateHandle, account: Account, out: &mut Out) {
        match account {
            Account::Done => self.answered(sender, out),
            Account::Failed(class, error) => self.report_mom_exception(sender, class, &error, false, out),
            Account::Counted(None, census) => self.update_counts(sender, &census, out),
            Account::Counted(Some(class), census) => {
                self.report_counts(sender, class, &census, out);
                self.answered(sender, out);
            }
            Account::Invoked(invocation) => self.report_invocation(sender, &invocation, out),
            Account::Connected(connected) => self.open_report_file(sender, &connected, out),
        }
    }

    /// Sends a report to its subscribers, with the parameters of each one's edition.
    fn report(
        &self,
        name: &str,
        subject: Subject,
        out: &mut Out,
        parameters: impl Fn(Edition) -> Parameters,
    ) {
        let (branch, federate) = match subject {
            Subject::Federation => ("HLAfederation", None),
            Subject::Federate(federate) | Subject::Invocation(federate, _) => ("HLAfederate", Some(federate)),
        };
        let name = format!("HLAmanager.{branch}.HLAreport.{name}");
        let Some(class) = self.fdd.interaction_class_named(&name) else { return };
        let region = self.region_of(subject);
        let ranges = region.as_ref().map(|region| Ranges::from_slice(&region.ranges));
        let header = rti_header(Kind::Interaction).about(ObjectInstanceHandle(0), class);
        for member in self.members.values() {
            // Through a superclass, a federate could otherwise get the report of its getting a report.
            if (member.switches.service_reporting && name == SERVICE_REPORT)
                || member.declarations.received_class(&self.fdd, class).is_none()
                || ObjectModel::standard(member.edition).fdd().interaction_class_named(&name).is_none()
                || !self.interaction_reaches(class, ranges.as_ref(), member)
            {
                continue;
            }
            let subject = federate.map(|federate| ("HLAfederate", encoding::handle(federate)));
            let value = |(parameter, value): (&str, Bytes)| {
                let is_text = member.edition == Edition::Hla13;
                let value = if is_text { self.parameter_as_text(&name, parameter, &value)? } else { value };
                Some((self.fdd.parameter_named(class, parameter)?.0, value))
            };
            let values: Vec<_> =
                subject.into_iter().chain(parameters(member.edition)).filter_map(value).collect();
            member.post(header, region.clone().map(|region| vec![region]), &values, out);
        }
    }

    /// The point at which the RTI sends what is about a federate (11.4.1). No federate's own region
    /// has the serial number 0.
    fn region_of(&self, subject: Subject) -> Option<ConveyedRegion> {
        let (federate, group) = match subject {
            Subject::Federation => return None,
            Subject::Federate(federate) => (federate, None),
            Subject::Invocation(federate, group) => (federate, Some(group)),
        };
        let point = |name, at: u64| Some((self.fdd.dimension_named(name)?, RangeBounds::from(at..at + 1)));
        let group = group.and_then(|group| point("HLAserviceGroup", group as u64));
        let mut ranges: Vec<_> = point("HLAfederate", federate.0.into()).into_iter().chain(group).collect();
        ranges.sort_unstable_by_key(|&(dimension, _)| dimension);
        Some(ConveyedRegion { handle: RegionHandle::new(federate, 0), ranges })
    }
}

fn direct(connection: ConnectionId, out: &mut Out, directive: Directive) {
    out.encode(connection, Traffic::Urgent, wire::NOTICE, &Downlink::Mom(directive));
}

fn rti_header(kind: Kind) -> Header {
    Header::new(kind, FederateHandle::RTI, TransportationTypeHandle::RELIABLE)
}
