//! Acting on the MOM interactions that federates send (11.3). Those about one federate take effect
//! in the order in which they arrive, whether the executive or that federate carries them out.

use std::time::Duration;

use super::Subject;
use super::encoding::{read_boolean, read_handle, read_text};
use super::parameters::Received;
use crate::federation::{Federation, Out};
use crate::model::{Fdd, Slots};
use crate::protocol::message::Message;
use crate::protocol::mom::{Directive, Ownership};
use crate::protocol::*;

/// The most interactions that wait for one federate, which may be paused.
const BACKLOG: usize = 10_000;

pub(super) enum Order {
    Invoke(Call<'static>),
    Adjust(Vec<Call<'static>>),
    Count,
    Query(Query),
    SetTiming(Duration),
    SetOwnership(Ownership),
    Resign(ResignAction),
}

/// What the executive can report by itself.
#[derive(Clone, Copy)]
pub(super) enum Query {
    Publications,
    Subscriptions,
    Instance(ObjectInstanceHandle),
    Module(usize),
    /// In 2000 these two are asked about a federate.
    Points,
    PointStatus,
}

impl Federation {
    /// The class at or above `class` to which the RTI subscribes: a MIM's leaf that is not a report.
    pub(super) fn predefined_interaction(
        &self,
        class: InteractionClassHandle,
    ) -> Option<InteractionClassHandle> {
        self.fdd.interaction_lineage(class).find(|&class| {
            let name = self.fdd.interaction_name(class);
            let is_leaf = |mim: &Fdd| {
                let class = mim.interaction_class_named(name).and_then(|class| mim.interaction_class(class));
                class.is_some_and(|class| class.children.is_empty())
            };
            !name.contains(".HLAreport.") && self.model.standard_fdds().any(is_leaf)
        })
    }

    #[cold]
    pub(in crate::federation) fn hear(&mut self, sender: FederateHandle, message: &Message, out: &mut Out) {
        let Some(class) = self.predefined_interaction(message.header.class()) else { return };
        let (fdd, timeline, edition) =
            (self.fdd.clone(), self.timeline.clone(), self.members[&sender].edition);
        let values = match edition {
            Edition::Hla13 => match self.parameters_from_text(class, &message.values()) {
                Ok(values) => values,
                Err(error) => return self.report_mom_exception(sender, class, &error, true, out),
            },
            _ => message.values(),
        };
        let received = Received { fdd: &fdd, timeline: &timeline, edition, class, values };
        let name = fdd.interaction_name(class);
        let leaf = name.rsplit('.').next().unwrap_or_default();
        let mut subject = sender;
        let result = if name.contains(".HLAfederation.") {
            self.serve_federation(leaf, &received, out)
        } else {
            received.get("HLAfederate", read_handle).and_then(|federate| {
                subject = federate;
                self.take_order(federate, class, received.order(leaf)?, sender, out)
            })
        };
        if let Err(error) = result {
            self.report_mom_exception(subject, class, &error, error.kind() == ErrorKind::CouldNotDecode, out);
        }
        self.observe(out);
    }

    fn serve_federation(&mut self, leaf: &str, received: &Received, out: &mut Out) -> Result<()> {
        match leaf {
            "HLAsetSwitches" => {
                let enabled = received.get("HLAautoProvide", read_boolean)?;
                self.switches.auto_provide = enabled;
                for member in self.members.values_mut() {
                    member.switches.auto_provide = enabled;
                    member.direct(out, Directive::SetAutoProvide(enabled));
                }
            }
            "HLArequestSynchronizationPoints" => self.report_points(Subject::Federation, out),
            "HLArequestSynchronizationPointStatus" => {
                self.report_point_status(
                    Subject::Federation,
                    received.optional("HLAsyncPointName", read_text)?.as_deref(),
                    out,
                );
            }
            "HLArequestFOMmoduleData" => self.report_module(None, received.module()?, out)?,
            _ => self.report_mim(out),
        }
        Ok(())
    }

    fn take_order(
        &mut self,
        federate: FederateHandle,
        class: InteractionClassHandle,
        order: Order,
        sender: FederateHandle,
        out: &mut Out,
    ) -> Result<()> {
        let absent = || error!(FederateNotExecutionMember, "no joined federate has the handle {federate}");
        let member = self.members.get_mut(&federate).ok_or_else(absent)?;
        // This alone is imposed, since it is the way to be rid of a federate that does nothing.
        if let Order::Resign(action) = order {
            let connection = member.connection;
            let reason = format!("{} resigned it through the MOM", self.members[&sender].name);
            self.resign(federate, action, out)?;
            super::direct(connection, out, Directive::Resign(reason));
            return Ok(());
        }
        let link = &mut member.mom.link;
        ensure!(
            link.unanswered + link.waiting.len() < BACKLOG,
            RtiInternalError,
            "{BACKLOG} MOM interactions already wait for {}",
            member.name
        );
        link.waiting.push_back((class, order));
        self.carry_out(federate, out);
        Ok(())
    }

    pub(super) fn answered(&mut self, federate: FederateHandle, out: &mut Out) {
        let link = &mut self.members[&federate].mom.link;
        link.unanswered = link.unanswered.saturating_sub(1);
        self.carry_out(federate, out);
    }

    fn carry_out(&mut self, federate: FederateHandle, out: &mut Out) {
        while let link = &mut self.members[&federate].mom.link
            && let is_idle = link.unanswered == 0
            && let Some((class, order)) =
                link.waiting.pop_front_if(|(_, order)| is_idle || order.is_directive())
        {
            link.unanswered += usize::from(order.is_directive());
            let member = &self.members[&federate];
            let mut result = Ok(());
            match order {
                // Only HLA 1.3 lets a federate say at which time it begins to regulate.
                Order::Invoke(Call::EnableTimeRegulationAt { lookahead, .. })
                    if member.edition != Edition::Hla13 =>
                {
                    member.direct(out, Directive::Invoke(class, Call::EnableTimeRegulation { lookahead }));
                }
                Order::Invoke(call) => member.direct(out, Directive::Invoke(class, call)),
                Order::Adjust(calls) => member.direct(out, Directive::Adjust(class, calls)),
                Order::Count => member.direct(out, Directive::Count(Some(class))),
                Order::Query(query) => result = self.answer_query(federate, query, out),
                Order::SetTiming(period) => self.set_period(federate, period),
                Order::SetOwnership(change) => result = self.set_ownership(federate, change, out),
                Order::Resign(_) => {}
            }
            if let Err(error) = result {
                self.report_mom_exception(federate, class, &error, false, out);
            }
        }
    }

    /// Moves ownership without a callback to the old owner or the new.
    fn set_ownership(&mut self, federate: FederateHandle, change: Ownership, out: &mut Out) -> Result<()> {
        let (handle, member) = (change.object, &self.members[&federate]);
        let unknown = || error!(ObjectInstanceNotKnown, "{} knows no object instance {handle}", member.name);
        let object = self.objects.all.get(&handle).ok_or_else(unknown)?;
        let class = object.known_by(federate).ok_or_else(unknown)?.class;
        let slots = Slots::one(self.fdd.defined_slot(class, change.attribute)?);
        let owner = object.owners().find(|owner| owner.owned.intersects(&slots)).map(|owner| owner.federate);
        let name = self.fdd.attribute_names(class, &slots);
        ensure!(owner != Some(FederateHandle::RTI), AttributeAlreadyOwned, "the RTI owns {name}");
        ensure!(
            !change.is_owned || slots.is_subset(member.declarations.published_slots(class)),
            AttributeNotPublished,
            "{} does not publish {name}",
            member.name
        );
        if (owner == Some(federate)) == change.is_owned {
            return Ok(());
        }
        if let Some(owner) = owner {
            self.disown(owner, handle, &slots);
            self.members[&owner]
                .direct(out, Directive::SetOwnership(Ownership { is_owned: false, ..change }));
        }
        if change.is_owned {
            self.assign(federate, handle, &slots);
            self.members[&federate].direct(out, Directive::SetOwnership(change));
        }
        self.refresh(handle, None, out);
        Ok(())
    }
}

impl Order {
    fn is_directive(&self) -> bool {
        matches!(self, Self::Invoke(_) | Self::Adjust(_) | Self::Count)
    }
}
