//! Where HLA 1.3 differs. Each of its services becomes one or more of HLA 4's, of which only the first can
//! fail, so the executive needs to know little of it.

mod declarations;
mod regions;
mod spaces;
mod tick;

use serde::{Deserialize, Serialize};

use self::regions::SpaceRegion;
pub use self::tick::Idleness;
use super::{Member, Outbox, Step};
use crate::protocol::wire::{Request, Uplink};
use crate::protocol::*;

/// What only a federate of HLA 1.3 has.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Hla13 {
    /// By token, which is the handle that the federate has.
    regions: Map<RegionHandle, SpaceRegion>,
    /// The lookahead that it gave last. It has one whether or not it regulates.
    lookahead: Option<Interval>,
    /// How many messages it had sent at its last idle tick.
    #[serde(skip)]
    sent_at_tick: u64,
}

impl Member {
    pub(super) fn hla13_service(&mut self, call: &Call, outbox: &mut Outbox) -> Result<Step> {
        if let Some(reply) = self.look_up_space(call)? {
            return Ok(Step::Done(reply));
        }
        match *call {
            Call::ResignFederationExecution { .. } => Ok(Step::Ask),
            Call::RegisterObjectInstance { class, name: Some(ref name) } if name.is_empty() => {
                self.prepare_request(Call::RegisterObjectInstance { class, name: None }, outbox)
            }
            Call::AttributeOwnershipDivestitureIfWanted { object, ref attributes, .. } => {
                self.check_release_response(object, attributes).map(|()| Step::Ask)
            }
            Call::EnableTimeRegulation { ref lookahead }
            | Call::EnableTimeRegulationAt { ref lookahead, .. }
            | Call::ModifyLookahead { ref lookahead } => {
                let is_dormant =
                    matches!(call, Call::ModifyLookahead { .. }) && !self.temporal.is_regulating();
                let step =
                    if is_dormant { Step::Done(Reply::None) } else { self.time_service(call, outbox)? };
                self.hla13.lookahead = Some(self.timeline.admit_lookahead(lookahead)?);
                Ok(step)
            }
            Call::QueryLookahead {} if !self.temporal.is_regulating() => {
                let initial = self.timeline.initial();
                let lookahead = self.hla13.lookahead.clone().or_else(|| initial.since(&initial));
                Step::done(lookahead.ok_or_else(|| error!(RtiInternalError, "the time type has no zero"))?)
            }
            Call::Retract { retraction } if !self.temporal.is_regulating() => Err(error!(
                InvalidMessageRetractionHandle,
                "event {retraction} cannot be retracted, since the federate is not time-regulating"
            )),
            _ => match call.group() {
                ServiceGroup::Declaration => self.replace_declaration(call, outbox),
                ServiceGroup::DataDistribution => self.space_region_service(call, outbox),
                _ => self.standard_service(call, outbox),
            },
        }
    }

    /// What the federate has registered, in the terms in which the executive was asked.
    pub(super) fn as_registered<'a>(&self, call: &Call<'a>) -> Result<Call<'a>> {
        let given = |name: &Option<String>| name.clone().filter(|name| !name.is_empty());
        Ok(match *call {
            Call::RegisterObjectInstance { class, ref name } if self.edition == Edition::Hla13 => {
                Call::RegisterObjectInstance { class, name: given(name) }
            }
            Call::RegisterObjectInstanceWithRegions { class, ref pairs, ref name }
                if self.edition == Edition::Hla13 =>
            {
                let pairs = self.pairs_by_extent(pairs)?.into();
                Call::RegisterObjectInstanceWithRegions { class, pairs, name: given(name) }
            }
            _ => call.clone(),
        })
    }

    /// A negotiated divestiture needs no confirmation: it ends as the federate is told of an acquirer. Until
    /// then the federate may update, so the executive cannot end it sooner.
    pub(super) fn divest_as_notified(&mut self, callback: &Callback, outbox: &mut Outbox) {
        if let Callback::RequestDivestitureConfirmation { object, ref attributes, .. } = *callback {
            self.divest_attributes(object, attributes);
            let (attributes, tag) = (List::Borrowed(&**attributes), Tag::default());
            let call = Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, tag };
            outbox.notice(&Uplink::Unanswered(Request::Call(self.edition, call)));
        }
    }

    /// Checks and applies a call that stands for the federate's own, or for its last part.
    fn prepare_request(&mut self, call: Call, outbox: &mut Outbox) -> Result<Step> {
        Ok(match self.standard_service(&call, outbox)? {
            Step::Ask => Step::Request(Request::Call(self.edition, call.into_owned()).into()),
            step => step,
        })
    }

    /// The same for an earlier part, which is sent at once. The last part's answer covers it.
    fn send_ahead(&mut self, call: Call, outbox: &mut Outbox) -> Result<()> {
        if let Step::Request(request) = self.prepare_request(call, outbox)? {
            outbox.notice(&Uplink::Unanswered(*request));
        }
        Ok(())
    }

    /// Adds, and then withdraws, so that nothing that stays is seen to go in between.
    fn replace(&mut self, addition: Call, withdrawal: Option<Call>, outbox: &mut Outbox) -> Result<Step> {
        let Some(withdrawal) = withdrawal else { return self.prepare_request(addition, outbox) };
        self.send_ahead(addition, outbox)?;
        self.prepare_request(withdrawal, outbox)
    }
}
