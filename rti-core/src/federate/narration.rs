//! Calls and callbacks in words, with names in place of handles and values decoded, for a trace.

use std::fmt::{self, Debug, Display, Formatter};

use super::{Federate, Member};
use crate::model::{Decoded, Decoder, Fdd};
use crate::protocol::inspection::{Names, short};
use crate::protocol::wire::Uplink;
use crate::protocol::*;

/// Of a longer value or tag, only the length is given.
const VALUE_BYTES: usize = 4 << 10;

/// The names that a federate would not otherwise have.
#[derive(Default)]
pub(super) struct Roster {
    decoder: Option<Decoder>,
    federates: Map<FederateHandle, String>,
    /// The federate has forgotten an object instance by the time that its end is told.
    objects: Map<ObjectInstanceHandle, String>,
}

impl Roster {
    pub fn extend(&mut self, Names { model, federates }: Names) {
        self.decoder = model.as_ref().map(Decoder::new).or(self.decoder.take());
        self.federates.extend(federates);
    }
}

impl Federate {
    /// Has the executive send the names, and keep them up to date for as long as the federate is joined.
    pub fn ask_for_names(&mut self) {
        *self.roster = Roster::default();
        self.outbox.notice(&Uplink::WantNames);
    }

    pub fn awaits_names(&self) -> bool {
        self.member.is_some() && self.roster.decoder.is_none()
    }

    pub fn name(&self) -> Option<&str> {
        Some(&self.member.as_ref()?.name)
    }

    /// For a call that has just ended.
    pub fn narrate_call(&mut self, call: &Call, result: Result<&Reply, &Error>) -> String {
        let text = self.narrator().narrate(call.name(), |narrator, f| call.arguments_in_words(narrator, f));
        let text = match result {
            Ok(Reply::None) => text,
            Ok(reply) => format!("{text} -> {}", self.narrator().words(reply)),
            Err(error) => format!("{text} throws {error}"),
        };
        match (call, result) {
            (
                Call::RegisterObjectInstance { .. } | Call::RegisterObjectInstanceWithRegions { .. },
                Ok(&Reply::Object(object)),
            ) => {
                self.remember(object);
            }
            (
                Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object },
                Ok(_),
            ) => {
                self.roster.objects.swap_remove(object);
            }
            _ => {}
        }
        text
    }

    /// For a callback that is about to be invoked.
    pub fn narrate_callback(&mut self, callback: &Callback) -> String {
        let text =
            self.narrator().narrate(callback.name(), |narrator, f| callback.arguments_in_words(narrator, f));
        match callback {
            Callback::DiscoverObjectInstance { object, .. } => self.remember(*object),
            Callback::RemoveObjectInstance { object, .. } => drop(self.roster.objects.swap_remove(object)),
            _ => {}
        }
        text
    }

    fn remember(&mut self, object: ObjectInstanceHandle) {
        let name = self.narrator().object_name(object);
        self.roster.objects.extend(name.map(|name| (object, name)));
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator { member: self.member.as_deref(), roster: &self.roster }
    }
}

struct Narrator<'a> {
    member: Option<&'a Member>,
    roster: &'a Roster,
}

impl Narrator<'_> {
    fn narrate(&self, service: &str, arguments: impl Fn(&Self, &mut Formatter) -> fmt::Result) -> String {
        let (initial, rest) = service.split_at(1);
        format!("{}{rest}({})", initial.to_lowercase(), fmt::from_fn(|f| arguments(self, f)))
    }

    fn words(&self, value: &(impl Words + ?Sized)) -> impl Display {
        fmt::from_fn(move |f| value.write(self, f))
    }

    fn fields(&self, f: &mut Formatter, fields: &[(&str, &dyn Words)]) -> fmt::Result {
        join(f, fields.iter().filter(|(_, value)| !value.is_absent()), |f, (name, value)| {
            write!(f, "{name}: {}", self.words(*value))
        })
    }

    fn fdd(&self) -> Option<&Fdd> {
        Some(&self.member?.fdd)
    }

    fn object_name(&self, handle: ObjectInstanceHandle) -> Option<String> {
        let known = self.member.and_then(|member| member.objects.get(&handle));
        known.map(|object| object.name(handle).into()).or_else(|| self.roster.objects.get(&handle).cloned())
    }

    fn values<'v, H: Words>(
        &'v self,
        f: &mut Formatter,
        values: impl Iterator<Item = (H, &'v [u8])>,
        decode: impl Fn(&'v Decoder, H, &'v [u8]) -> Decoded<'v>,
    ) -> fmt::Result {
        f.write_str("{")?;
        join(f, values, |f, (handle, bytes)| {
            write!(f, "{}: ", self.words(&handle))?;
            match &self.roster.decoder {
                Some(decoder) if bytes.len() <= VALUE_BYTES => {
                    Display::fmt(&decode(decoder, handle, bytes), f)
                }
                _ => bytes.write(self, f),
            }
        })?;
        f.write_str("}")
    }
}

fn join<T>(
    f: &mut Formatter,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Formatter, T) -> fmt::Result,
) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { ", " }).and_then(|()| write(f, item))
    })
}

/// An argument, or a part of one.
trait Words {
    fn write(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result;

    /// An optional argument that was not given.
    fn is_absent(&self) -> bool {
        false
    }
}

macro_rules! words {
    ($($($type:ty),+ => |$it:ident, $narrator:pat_param, $f:ident| $body:expr;)*) => {$($(
        impl Words for $type {
            fn write(&self, $narrator: &Narrator, $f: &mut Formatter) -> fmt::Result {
                let $it = self;
                $body
            }
        }
    )+)*};
}

/// A handle that names nothing is given as its number.
fn named(f: &mut Formatter, handle: impl Display, name: Option<impl Display>) -> fmt::Result {
    match name {
        Some(name) => name.fmt(f),
        None => write!(f, "#{handle}"),
    }
}

words! {
    bool, u64, f64, str, String, OrderType, ResignAction, Switch, ServiceGroup, SaveStatus, RestoreStatus,
    SaveFailureReason, RestoreFailureReason, SynchronizationPointFailureReason, FederationExecutionInformation,
    FederationExecutionMember => |it, _, f| Debug::fmt(it, f);
    Time, Interval => |it, _, f| Display::fmt(it, f);
    Module => |it, _, f| Debug::fmt(&it.designator, f);
    RangeBounds => |it, _, f| write!(f, "[{}, {})", it.lower, it.upper);
    [u8] => |it, _, f| match it.len() {
        0..=VALUE_BYTES => Display::fmt(&Decoded::guess(it), f),
        length => write!(f, "({length} bytes)"),
    };
    ObjectClassHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(short(&fdd.object_class(*it)?.name))));
    InteractionClassHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(short(&fdd.interaction_class(*it)?.name))));
    AttributeHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(&fdd.attribute(*it)?.name)));
    ParameterHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(&fdd.parameter(*it)?.name)));
    DimensionHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(&fdd.dimension(*it)?.name)));
    TransportationTypeHandle => |it, names, f| named(f, it, names.fdd().and_then(|fdd| Some(&fdd.transportation(*it)?.name)));
    ObjectInstanceHandle => |it, names, f| named(f, it, names.object_name(*it));
    FederateHandle => |it, names, f| {
        let name = names.roster.federates.get(it).map(String::as_str);
        named(f, it, name.or((*it == FederateHandle::RTI).then_some("RTI")))
    };
    RegionHandle, MessageRetractionHandle => |it, names, f| write!(f, "{}#{}", names.words(&it.federate()), it.serial());
    AttributeRegions => |it, names, f| write!(f, "{} in {}", names.words(&it.attributes), names.words(&it.regions));
    ConveyedRegion => |it, names, f| write!(f, "{} {}", names.words(&it.handle), names.words(&it.ranges));
    (DimensionHandle, RangeBounds) => |it, names, f| write!(f, "{} {}", names.words(&it.0), names.words(&it.1));
    FederateSaveStatus => |it, names, f| write!(f, "{}: {:?}", names.words(&it.federate), it.status);
    FederateRestoreStatus => |it, names, f| write!(f, "{}: {:?}", names.words(&it.pre_restore), it.status);
    Values<'_, AttributeHandle> => |it, names, f| names.values(f, it.iter(), Decoder::attribute);
    Values<'_, ParameterHandle> => |it, names, f| names.values(f, it.iter(), Decoder::parameter);
    Receipt<'_> => |it, names, f| {
        let Receipt { producer, transportation, sent_order, received_order, time, retraction, regions } = it;
        let fields: [(_, &dyn Words); _] = [
            ("producer", producer),
            ("transportation", transportation),
            ("sent_order", sent_order),
            ("received_order", received_order),
            ("time", time),
            ("retraction", retraction),
            ("regions", regions),
        ];
        write!(f, "{{{}}}", fmt::from_fn(|f| names.fields(f, &fields)))
    };
}

impl<T: Words> Words for [T] {
    fn write(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result {
        write!(f, "[{}]", fmt::from_fn(|f| join(f, self.iter(), |f, it| it.write(narrator, f))))
    }
}

impl<T: Words> Words for Vec<T> {
    fn write(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result {
        self.as_slice().write(narrator, f)
    }
}

impl<T: Words + ToOwned + ?Sized> Words for std::borrow::Cow<'_, T> {
    fn write(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result {
        T::write(self, narrator, f)
    }
}

impl<T: Words> Words for Option<T> {
    fn write(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result {
        match self {
            Some(value) => value.write(narrator, f),
            None => f.write_str("none"),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

macro_rules! define_reply_words {
    ($($variant:ident($type:ty),)*) => {
        words! {
            Reply => |it, names, f| match it {
                Reply::None => Ok(()),
                $(Reply::$variant(value) => value.write(names, f),)*
            };
        }
    };
}
for_each_reply!(define_reply_words);

macro_rules! define_arguments_in_words {
    ($type:ident, $($variant:ident { $($field:ident),* })*) => {
        impl $type<'_> {
            fn arguments_in_words(&self, narrator: &Narrator, f: &mut Formatter) -> fmt::Result {
                match self {
                    $(Self::$variant { $($field),* } => narrator.fields(f, &[$((stringify!($field), $field)),*]),)*
                }
            }
        }
    };
}

macro_rules! define_call_words {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        define_arguments_in_words!(Call, $($variant { $($field),* })*);
    };
}
crate::for_each_call!(define_call_words);

macro_rules! define_callback_words {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        define_arguments_in_words!(Callback, $($variant { $($field),* })*);
    };
}
crate::for_each_callback!(define_callback_words);
