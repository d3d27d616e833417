//! The reports that answer requests, and those of faults (11.3).

use std::collections::BTreeMap;

use super::encoding::{self, Bytes, array, handle, handles, number, record, text};
use super::orders::Query;
use super::{Parameters, Subject};
use crate::federation::{Federation, Out};
use crate::model::Slots;
use crate::protocol::mom::{Census, Counts, INSTANCES};
use crate::protocol::*;

/// An exception as a subscriber's edition names it, with its message.
pub(super) fn describe(error: &Error, edition: Edition) -> String {
    format!("{}: {}", error.kind().name(edition), error.message())
}

impl Federation {
    pub(super) fn report_mom_exception(
        &self,
        federate: FederateHandle,
        class: InteractionClassHandle,
        error: &Error,
        is_parameter_error: bool,
        out: &mut Out,
    ) {
        self.alert(federate, &self.fdd.interaction_class_in_hla13(class).unwrap_or_default(), error, out);
        self.report("HLAreportMOMexception", Subject::Federate(federate), out, |edition| {
            vec![
                ("HLAservice", text(self.fdd.interaction_name(class))),
                ("HLAexception", text(&describe(error, edition))),
                ("HLAparameterError", number(is_parameter_error)),
            ]
        });
    }

    pub(in crate::federation) fn report_lost(&self, federate: FederateHandle, reason: &str, out: &mut Out) {
        let member = &self.members[&federate];
        self.report("HLAreportFederateLost", Subject::Federate(federate), out, |_| {
            vec![
                ("HLAfederateName", text(&member.name)),
                ("HLAtimeStamp", encoding::time(Some(&member.temporal.time))),
                ("HLAfaultDescription", text(reason)),
            ]
        });
    }

    pub(super) fn answer_query(&self, federate: FederateHandle, query: Query, out: &mut Out) -> Result<()> {
        match query {
            Query::Publications => self.report_publications(federate, out),
            Query::Subscriptions => self.report_subscriptions(federate, out),
            Query::Instance(object) => self.report_instance(federate, object, out),
            Query::Points => self.report_points(Subject::Federate(federate), out),
            Query::PointStatus => self.report_point_status(Subject::Federate(federate), None, out),
            Query::Module(indicator) => self.report_module(Some(federate), indicator, out)?,
        }
        Ok(())
    }

    fn report_publications(&self, federate: FederateHandle, out: &mut Out) {
        let declarations = &self.members[&federate].declarations;
        let rows = declarations.published.iter().map(|(&class, publication)| {
            vec![("HLAobjectClass", handle(class)), self.attribute_list(class, &publication.slots)]
        });
        self.report_rows("HLAreportObjectClassPublication", federate, rows.collect(), Vec::new(), out);
        self.report("HLAreportInteractionPublication", Subject::Federate(federate), out, |_| {
            vec![("HLAinteractionClassList", handles(declarations.published_interactions.iter().copied()))]
        });
        let directed = declarations.published_directed.iter();
        self.report_directed("HLAreportDirectedInteractionPublication", federate, directed, out);
    }

    fn report_subscriptions(&self, federate: FederateHandle, out: &mut Out) {
        let (declarations, mut rows) = (&self.members[&federate].declarations, Vec::new());
        for (&class, subscription) in &declarations.subscribed {
            for active in [true, false] {
                let all = &subscription.all;
                let slots = if active { all.active.clone() } else { &all.slots - &all.active };
                // The default rate, which drops nothing, is the highest.
                let hertz =
                    |name: &Option<&String>| name.and_then(|it| self.fdd.update_rate(it)).unwrap_or(f64::MAX);
                let rates = slots.iter().map(|slot| subscription.rates.get(&slot));
                let Some(rate) = rates.max_by(|a, b| hertz(a).total_cmp(&hertz(b))) else { continue };
                rows.push(vec![
                    ("HLAobjectClass", handle(class)),
                    ("HLAactive", number(active)),
                    ("HLAmaxUpdateRate", text(rate.map_or("HLAdefault", |name| name))),
                    self.attribute_list(class, &slots),
                ]);
            }
        }
        self.report_rows("HLAreportObjectClassSubscription", federate, rows, Vec::new(), out);
        self.report("HLAreportInteractionSubscription", Subject::Federate(federate), out, |_| {
            let subscriptions = declarations.subscribed_interactions.iter();
            let pairs =
                subscriptions.map(|(&class, it)| record([handle(class), number(!it.all.active.is_empty())]));
            vec![("HLAinteractionClassList", array(pairs))]
        });
        let directed = declarations.subscribed_directed.keys();
        self.report_directed("HLAreportDirectedInteractionSubscription", federate, directed, out);
    }

    fn report_directed<'a>(
        &self,
        name: &str,
        federate: FederateHandle,
        pairs: impl Iterator<Item = &'a (ObjectClassHandle, InteractionClassHandle)>,
        out: &mut Out,
    ) {
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        pairs.for_each(|&(class, interaction)| by_class.entry(class).or_default().push(interaction));
        let rows = by_class.into_iter().map(|(class, interactions)| {
            vec![("HLAobjectClass", handle(class)), ("HLAinteractionClassList", handles(interactions))]
        });
        self.report_rows(name, federate, rows.collect(), vec![("HLAinteractionClassList", array([]))], out);
    }

    /// One report for each row, or else the NULL response.
    fn report_rows(
        &self,
        name: &str,
        federate: FederateHandle,
        mut rows: Vec<Parameters>,
        null: Parameters,
        out: &mut Out,
    ) {
        let count = rows.len();
        rows.extend((count == 0).then_some(null));
        for mut row in rows {
            row.push(("HLAnumberOfClasses", number(count)));
            self.report(name, Subject::Federate(federate), out, |_| row.clone());
        }
    }

    fn attribute_list(&self, class: ObjectClassHandle, slots: &Slots) -> (&'static str, Bytes) {
        ("HLAattributeList", handles(self.fdd.attributes_of(class, slots)))
    }

    fn report_instance(&self, federate: FederateHandle, instance: ObjectInstanceHandle, out: &mut Out) {
        let object = self.objects.all.get(&instance);
        let known = object.and_then(|object| Some((object.class, object.known_by(federate)?)));
        self.report("HLAreportObjectInstanceInformation", Subject::Federate(federate), out, |_| {
            let owned =
                known.map(|(class, known)| self.fdd.attributes_of(class, &known.owned)).unwrap_or_default();
            let mut parameters = vec![
                ("HLAobjectInstance", handle(instance)),
                ("HLAownedInstanceAttributeList", handles(owned)),
            ];
            if let Some((class, known)) = known {
                parameters
                    .extend([("HLAregisteredClass", handle(class)), ("HLAknownClass", handle(known.class))]);
            }
            parameters
        });
    }

    /// Answers one of the requests for what a federate counts.
    pub(super) fn report_counts(
        &self,
        federate: FederateHandle,
        request: InteractionClassHandle,
        Census { tally, deletable, .. }: &Census,
        out: &mut Out,
    ) {
        const OF_INSTANCES: &str = "HLAobjectInstanceCounts";
        let Some((_, what)) = self.fdd.interaction_name(request).rsplit_once(".HLArequest") else { return };
        let (counts, parameter): (&Counts, _) = match what {
            "ObjectInstancesThatCanBeDeleted" => (deletable, OF_INSTANCES),
            "ObjectInstancesUpdated" => (&tally.updated, OF_INSTANCES),
            "ObjectInstancesReflected" => (&tally.reflected, OF_INSTANCES),
            "UpdatesSent" => (&tally.updates_sent, "HLAupdateCounts"),
            "ReflectionsReceived" => (&tally.reflections_received, "HLAreflectCounts"),
            "InteractionsSent" => (&tally.interactions_sent, "HLAinteractionCounts"),
            "InteractionsReceived" => (&tally.interactions_received, "HLAinteractionCounts"),
            "DirectedInteractionsSent" => (&tally.directed_sent, "HLAinteractionCounts"),
            "DirectedInteractionsReceived" => (&tally.directed_received, "HLAinteractionCounts"),
            _ => return,
        };
        let (name, subject) = (format!("HLAreport{what}"), Subject::Federate(federate));
        let list = |transportation| {
            let pairs =
                counts.by_class(transportation).map(|(class, count)| record([handle(class), number(count)]));
            (parameter, array(pairs))
        };
        if parameter == OF_INSTANCES {
            return self.report(&name, subject, out, |_| vec![list(INSTANCES)]);
        }
        for (transportation, defined) in self.fdd.transportations() {
            self.report(&name, subject, out, |edition| {
                let designator =
                    if edition == Edition::Ieee2025 { handle(transportation) } else { text(&defined.name) };
                vec![("HLAtransportation", designator), list(transportation)]
            });
        }
    }

    /// One of a federate's modules or of the federation's, counted from 0 along its designator list.
    pub(super) fn report_module(
        &self,
        federate: Option<FederateHandle>,
        indicator: usize,
        out: &mut Out,
    ) -> Result<()> {
        let index = match federate {
            Some(federate) => self.members[&federate].mom.modules.get(indicator).map(|&(_, index)| index),
            None => Some(indicator),
        };
        let missing =
            || error!(NameNotFound, "HLAFOMmoduleDesignatorList has no module {indicator}; the first is 0");
        let (_, data) = index.and_then(|index| self.model.modules().nth(index)).ok_or_else(missing)?;
        self.report(
            "HLAreportFOMmoduleData",
            federate.map_or(Subject::Federation, Subject::Federate),
            out,
            |_| vec![("HLAFOMmoduleIndicator", number(indicator)), ("HLAFOMmoduleData", text(data))],
        );
        Ok(())
    }

    pub(super) fn report_mim(&self, out: &mut Out) {
        self.report("HLAreportMIMdata", Subject::Federation, out, |edition| {
            vec![("HLAMIMdata", text(&self.model.mim_xml_for(edition)))]
        });
    }

    pub(super) fn report_points(&self, subject: Subject, out: &mut Out) {
        self.report("HLAreportSynchronizationPoints", subject, out, |_| {
            vec![("HLAsyncPoints", array(self.points.keys().map(|label| text(label))))]
        });
    }

    /// The request has no label before 2025, and then stands for every point.
    pub(super) fn report_point_status(&self, subject: Subject, label: Option<&str>, out: &mut Out) {
        const MOVING: u8 = 2;
        const WAITING_FOR_THE_REST: u8 = 3;
        let labels = match label {
            None if !self.points.is_empty() => self.points.keys().map(String::as_str).collect(),
            _ => vec![label.unwrap_or_default()],
        };
        for label in labels {
            let statuses = self.points.get(label).into_iter().flat_map(|point| {
                let moving = point.waiting.iter().map(|&federate| (federate, MOVING));
                moving.chain(point.achieved.iter().map(|&federate| (federate, WAITING_FOR_THE_REST)))
            });
            let list = array(statuses.map(|(federate, status)| record([handle(federate), number(status)])));
            self.report("HLAreportSynchronizationPointStatus", subject, out, |_| {
                vec![("HLAsyncPointName", text(label)), ("HLAsyncPointFederates", list.clone())]
            });
        }
    }
}
