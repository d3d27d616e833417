//! What a federate of an edition before 2010 passes and sees: its own time class, its own names, and nothing
//! that its API cannot express.

use super::{Federate, Member, Outcome};
use crate::model::names;
use crate::protocol::edition::Quantity;
use crate::protocol::wire::Request;
use crate::protocol::*;
use crate::{for_each_call, for_each_callback};

/// Changes times and intervals in place.
trait Convert {
    fn convert(&mut self, value: &mut impl Quantity);
}

/// A field that may hold a time or an interval.
trait Timed {
    fn visit(&mut self, convert: &mut impl Convert);
}

impl<Q: Quantity> Timed for Q {
    #[inline]
    fn visit(&mut self, convert: &mut impl Convert) {
        convert.convert(self);
    }
}

impl Timed for Option<Time> {
    #[inline]
    fn visit(&mut self, convert: &mut impl Convert) {
        self.iter_mut().for_each(|time| convert.convert(time));
    }
}

/// The tables give these names to every field of time, but for a message's receipt.
macro_rules! visit_field {
    (time, $field:ident, $convert:ident) => {
        $field.visit($convert)
    };
    (lookahead, $field:ident, $convert:ident) => {
        $field.visit($convert)
    };
    ($other:ident, $field:ident, $convert:ident) => {
        let _ = $field;
    };
}

macro_rules! timed {
    ($enum:ident $($variant:ident { $($field:ident)* })*) => {
        impl Timed for $enum<'_> {
            #[inline]
            fn visit(&mut self, convert: &mut impl Convert) {
                match self {
                    $(Self::$variant { $($field),* } => { $(visit_field!($field, $field, convert);)* })*
                }
            }
        }
    };
}

macro_rules! timed_call {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        timed!(Call $($variant { $($field)* })*);
    };
}
for_each_call!(timed_call);

macro_rules! timed_callback {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        timed!(Callback $($variant { $($field)* })*);
    };
}
for_each_callback!(timed_callback);

struct Inward<'a> {
    class: &'a TimeClass,
    timeline: &'a Timeline,
    failure: Option<Error>,
}

impl Convert for Inward<'_> {
    fn convert(&mut self, value: &mut impl Quantity) {
        match self.class.inward(value, self.timeline) {
            Ok(converted) => *value = converted,
            Err(error) => self.failure = Some(error),
        }
    }
}

impl Convert for &TimeClass {
    #[inline]
    fn convert(&mut self, value: &mut impl Quantity) {
        self.outward(value);
    }
}

impl Federate {
    /// Says in which class the federate passes and gets times. A federation that it creates has that class's type,
    /// as does one that it is the first to join, if the creator knew no class.
    pub fn set_time_class(&mut self, class: Option<TimeClass>) {
        self.time_class = class;
    }

    /// [`Self::call`], for a federate that has a time class.
    pub(super) fn call_in_time_class(&mut self, call: &Call) -> Result<Outcome> {
        let converted;
        let call = match (&self.time_class, &self.member) {
            (Some(class), Some(member)) if !class.passes_into(&member.timeline) => {
                let mut inward = Inward { class, timeline: &member.timeline, failure: None };
                let mut copy = call.clone();
                copy.visit(&mut inward);
                converted = inward.failure.map_or(Ok(copy), Err)?;
                &converted
            }
            _ => call,
        };
        let mut outcome = self.call_in_standard_time(call)?;
        if let Outcome::Done(reply) = &mut outcome {
            self.adapt_reply(reply);
        }
        Ok(outcome)
    }

    /// How a call goes to the executive.
    pub(super) fn request_for<'a>(&self, call: Call<'a>) -> Request<'a> {
        match (&self.time_class, &call) {
            (Some(class), Call::CreateFederationExecution { .. } | Call::JoinFederationExecution { .. }) => {
                Request::InTime(self.edition, call, class.implementation().to_owned())
            }
            _ => Request::Call(self.edition, call),
        }
    }

    #[inline]
    pub(super) fn adapt_reply(&self, reply: &mut Reply) {
        match (&self.time_class, reply) {
            (Some(class), Reply::Time(time) | Reply::TimeQuery(Some(time))) => class.outward(time),
            (Some(class), Reply::Interval(interval)) => class.outward(interval),
            _ => {}
        }
    }

    pub(super) fn adapt_callback(&self, callback: &mut Callback) {
        match callback {
            Callback::FederationNotSaved { reason: reason @ SaveFailureReason::Aborted } => {
                *reason = SaveFailureReason::RtiDetectedFailure;
            }
            Callback::FederationNotRestored { reason: reason @ RestoreFailureReason::Aborted } => {
                *reason = RestoreFailureReason::RtiDetectedFailure;
            }
            _ => self.time_class.iter().for_each(|mut class| callback.visit(&mut class)),
        }
    }

    /// A transportation type that a newer FOM adds shows as the standard one that is as reliable.
    #[inline]
    pub(super) fn adapt_receipt(&self, receipt: &mut Receipt) {
        self.time_class.iter().for_each(|mut class| receipt.time.visit(&mut class));
        if receipt.transportation > TransportationTypeHandle::BEST_EFFORT {
            let added =
                self.member.as_ref().and_then(|member| member.fdd.transportation(receipt.transportation));
            receipt.transportation = match added {
                Some(added) if !added.reliable => TransportationTypeHandle::BEST_EFFORT,
                _ => TransportationTypeHandle::RELIABLE,
            };
        }
    }
}

impl Member {
    /// Federates written for OpenRTI give the end of a class's name, if only one class has it, and a member's name
    /// after its class's. Before 2010 those are found too.
    pub(super) fn look_up_loosely(&self, call: &Call) -> Option<Reply> {
        let fdd = &*self.fdd;
        let object_class = |name| {
            let classes = fdd.object_classes().map(|(handle, class)| (handle, &*class.name));
            fdd.object_class_named(name).or_else(|| self.only_one_ending_in(name, classes))
        };
        let interaction_class = |name| {
            let classes = fdd.interaction_classes().map(|(handle, class)| (handle, &*class.name));
            fdd.interaction_class_named(name).or_else(|| self.only_one_ending_in(name, classes))
        };
        Some(match *call {
            _ if self.edition >= Edition::Ieee2010 => return None,
            Call::GetObjectClassHandle { ref name } => object_class(name)?.into(),
            Call::GetInteractionClassHandle { ref name } => interaction_class(name)?.into(),
            Call::GetAttributeHandle { class, ref name } => {
                let (owner, name) = name.rsplit_once('.')?;
                fdd.attribute_named(object_class(owner)?, name)
                    .filter(|&it| fdd.slot(class, it).is_some())?
                    .into()
            }
            Call::GetParameterHandle { class, ref name } => {
                let (owner, name) = name.rsplit_once('.')?;
                fdd.parameter_named(interaction_class(owner)?, name)
                    .filter(|&it| fdd.has_parameter(class, it))?
                    .into()
            }
            _ => return None,
        })
    }

    fn only_one_ending_in<'a, H>(&self, end: &str, classes: impl Iterator<Item = (H, &'a str)>) -> Option<H> {
        let end = format!(".{end}");
        let mut found = classes.filter(|(_, name)| {
            let own = name.len().checked_sub(end.len()).and_then(|start| name.get(start..));
            own.is_some_and(|own| {
                own == end || (self.edition == Edition::Hla13 && own.eq_ignore_ascii_case(&end))
            })
        });
        found.next().filter(|_| found.next().is_none()).map(|(handle, _)| handle)
    }

    /// The look-ups by name, and of names, as HLA 1.3 has them: it ignores case, and has spellings of its own.
    /// `None` leaves the call to the other editions' rules.
    pub(super) fn look_up_in_hla13(&self, call: &Call) -> Option<Reply> {
        let fdd = &*self.fdd;
        Some(match *call {
            Call::GetObjectClassHandle { ref name } => {
                let (own, managed) = (fdd.object_class_in_any_case(name), fdd.manager_object_class(name));
                prefer(name, own, managed)?.into()
            }
            Call::GetObjectClassName { class } => fdd.object_class_in_hla13(class)?.into(),
            Call::GetAttributeHandle { class, ref name } => {
                fdd.manager_attribute(class, name).or_else(|| fdd.attribute_in_any_case(class, name))?.into()
            }
            Call::GetAttributeName { class, attribute } => {
                fdd.slot(class, attribute).and_then(|_| fdd.attribute_in_hla13(attribute))?.into()
            }
            Call::GetInteractionClassHandle { ref name } => {
                let (own, managed) =
                    (fdd.interaction_class_in_any_case(name), fdd.manager_interaction_class(name));
                prefer(name, own, managed)?.into()
            }
            Call::GetInteractionClassName { class } => fdd.interaction_class_in_hla13(class)?.into(),
            Call::GetParameterHandle { class, ref name } => {
                fdd.manager_parameter(class, name).or_else(|| fdd.parameter_in_any_case(class, name))?.into()
            }
            Call::GetParameterName { class, parameter } if fdd.has_parameter(class, parameter) => {
                fdd.parameter_in_hla13(parameter)?.into()
            }
            Call::GetOrderType { ref name } => OrderType::in_any_case(name)?.into(),
            Call::GetOrderName { order } => order.name().to_ascii_lowercase().into(),
            Call::GetTransportationTypeHandle { ref name } => {
                fdd.transportation_named(names::standard_transportation(name)?)?.into()
            }
            Call::GetTransportationTypeName { transportation } => {
                names::transportation_in_hla13(&fdd.transportation(transportation)?.name)?.to_owned().into()
            }
            _ => return None,
        })
    }
}

/// A class of the user's may be called `Manager`, but a FOM that was converted from a FED file often has copies of
/// the classes below it, which the RTI does not serve.
fn prefer<H>(name: &str, own: Option<H>, managed: Option<H>) -> Option<H> {
    let is_manager = name.rsplit('.').next().is_some_and(|leaf| leaf.eq_ignore_ascii_case("Manager"));
    if is_manager { own.or(managed) } else { managed.or(own) }
}
