//! Events as JSON Lines, with names in place of handles.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};
use partita::inspection::{Event, Sent, Subject};
use partita::model::{Decoded, Decoder, Fdd, ObjectModel};
use partita::{FederateHandle, InteractionClassHandle, ObjectClassHandle, ObjectInstanceHandle, Time};
use rustc_hash::FxHashMap;

use crate::terminal;

pub struct Printer<W> {
    out: W,
    /// The classes to print; all events if there is none.
    filter: Vec<String>,
    model: Option<(ObjectModel, Decoder)>,
    federates: FxHashMap<FederateHandle, String>,
    objects: FxHashMap<ObjectInstanceHandle, (String, ObjectClassHandle)>,
}

/// The members of one JSON object, in order. An absent one is left out.
struct Line<'a>(Vec<(&'a str, Decoded<'a>)>);

impl<W: Write> Printer<W> {
    pub fn new(out: W, filter: Vec<String>) -> Self {
        Self { out, filter, model: None, federates: FxHashMap::default(), objects: FxHashMap::default() }
    }

    /// `at` counts from 1970.
    pub fn print(&mut self, at: Duration, event: Event<'_>) -> Result<()> {
        match &event {
            Event::Model { model, .. } => self.model = Some((model.clone(), Decoder::new(model))),
            Event::Joined { federate, name, .. } => drop(self.federates.insert(*federate, name.clone())),
            Event::Registered { object, class, name, .. } => {
                drop(self.objects.insert(*object, (name.clone(), *class)))
            }
            _ => {}
        }
        if let Some(Line(members)) = self.line(at, &event) {
            let json = serde_json::to_string(&Decoded::Record(members))?;
            writeln!(self.out, "{}", terminal::safe_json(json))?;
        }
        if let Event::Removed { object } = event {
            self.objects.remove(&object);
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// A join may add a class, so only now can a name in the filter be called wrong.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some(fdd) = self.model.as_ref().map(|(model, _)| model.fdd()) else { return Ok(()) };
        let classes = || {
            let objects = fdd.object_classes().map(|(_, class)| &class.name);
            objects.chain(fdd.interaction_classes().map(|(_, class)| &class.name))
        };
        match self.filter.iter().find(|name| !classes().any(|class| is_within(class, name))) {
            Some(name) => bail!("the object model has no class {name:?}"),
            None => Ok(()),
        }
    }

    fn line<'a>(&'a self, at: Duration, event: &'a Event<'_>) -> Option<Line<'a>> {
        let (model, decoder) = self.model.as_ref()?;
        let fdd: &Fdd = model.fdd();
        let begin = |event| {
            Line(vec![("at", Decoded::Float64(at.as_micros() as f64 / 1e6))]).text("event", Some(event))
        };
        let federate = |handle| self.federates.get(handle).map(String::as_str);
        let line = match event {
            Event::Message(sent) => return self.message(fdd, decoder, begin, sent),
            Event::Registered { object, federate: registrar, .. } => {
                return self.about(fdd, begin("registered").text("federate", federate(registrar)), *object);
            }
            Event::Removed { object } => return self.about(fdd, begin("removed"), *object),
            Event::Skipped { messages } => {
                return Some(begin("skipped").with("messages", Some(number(*messages))));
            }
            Event::Model { time_implementation, .. } => {
                let modules =
                    model.modules().map(|(designator, _)| Decoded::Text(designator.into())).collect();
                let line = begin("model").with("modules", Some(Decoded::Array(modules)));
                line.text("time_implementation", Some(time_implementation))
            }
            Event::Joined { name, federate_type, .. } => {
                begin("joined").text("federate", Some(name)).text("type", Some(federate_type))
            }
            Event::Resigned { federate: handle } => begin("resigned").text("federate", federate(handle)),
            Event::Retracted { retraction } => begin("retracted")
                .text("federate", federate(&retraction.federate()))
                .with("serial", Some(number(retraction.serial()))),
            Event::Restored => begin("restored"),
            Event::Destroyed => begin("destroyed"),
        };
        self.filter.is_empty().then_some(line)
    }

    fn message<'a>(
        &'a self,
        fdd: &'a Fdd,
        decoder: &'a Decoder,
        begin: impl Fn(&'a str) -> Line<'a>,
        sent: &'a Sent<'_>,
    ) -> Option<Line<'a>> {
        let begin =
            |event| begin(event).text("federate", self.federates.get(&sent.sender).map(String::as_str));
        let interaction = |line: Line<'a>, class: InteractionClassHandle| {
            let name = &fdd.interaction_class(class)?.name;
            self.admits(name).then(|| line.text("class", Some(name)))
        };
        let line = match sent.subject {
            Subject::Update(object) => self.about(fdd, begin("update"), object)?,
            Subject::Delete(object) => self.about(fdd, begin("delete"), object)?,
            Subject::Interaction(class) => interaction(begin("interaction"), class)?,
            Subject::Directed(class, object) => {
                let name = self.objects.get(&object).map(|(name, _)| name.as_str());
                interaction(begin("interaction").text("object", name), class)?
            }
        };
        let values = sent.values.iter().filter_map(|(handle, bytes)| match sent.subject {
            Subject::Update(_) => {
                Some((&*fdd.attribute(handle.into())?.name, decoder.attribute(handle.into(), bytes)))
            }
            _ => Some((&*fdd.parameter(handle.into())?.name, decoder.parameter(handle.into(), bytes))),
        });
        let regions = sent.regions.iter().map(|region| {
            let ranges = region.ranges.iter().filter_map(|(dimension, range)| {
                Some((
                    &*fdd.dimension(*dimension)?.name,
                    Decoded::Array(vec![number(range.lower), number(range.upper)]),
                ))
            });
            Decoded::Record(ranges.collect())
        });
        let time = sent.time.as_ref().map(|time| match time {
            Time::Integer(time) => number(*time),
            Time::Float(time) => Decoded::Float64(*time),
            Time::Custom(time) => Decoded::Bytes(time.bytes(), None),
        });
        let has_values = !matches!(sent.subject, Subject::Delete(_));
        Some(
            line.with("values", has_values.then(|| Decoded::Record(values.collect())))
                .with("tag", (!sent.tag.is_empty()).then(|| Decoded::guess(sent.tag)))
                .with("time", time)
                .text("order", Some(if sent.retraction.is_some() { "TimeStamp" } else { "Receive" }))
                .with("serial", sent.retraction.map(|retraction| number(retraction.serial())))
                .text("transportation", fdd.transportation(sent.transportation).map(|row| row.name.as_str()))
                .with("regions", (!sent.regions.is_empty()).then(|| Decoded::Array(regions.collect()))),
        )
    }

    fn about<'a>(&'a self, fdd: &'a Fdd, line: Line<'a>, object: ObjectInstanceHandle) -> Option<Line<'a>> {
        let (name, class) = self.objects.get(&object)?;
        let class = &fdd.object_class(*class)?.name;
        self.admits(class).then(|| line.text("object", Some(name)).text("class", Some(class)))
    }

    fn admits(&self, class: &str) -> bool {
        self.filter.is_empty() || self.filter.iter().any(|name| is_within(class, name))
    }
}

/// Whether `name` is one or more whole levels of the qualified name `class`.
fn is_within(class: &str, name: &str) -> bool {
    class.match_indices(name).any(|(at, _)| {
        let (before, after) = (&class[..at], &class[at + name.len()..]);
        (before.is_empty() || before.ends_with('.')) && (after.is_empty() || after.starts_with('.'))
    })
}

fn number(value: impl Into<i128>) -> Decoded<'static> {
    Decoded::Integer(value.into())
}

impl<'a> Line<'a> {
    fn with(mut self, name: &'a str, value: Option<Decoded<'a>>) -> Self {
        self.0.extend(value.map(|value| (name, value)));
        self
    }

    fn text(self, name: &'a str, text: Option<&'a str>) -> Self {
        self.with(name, text.map(|text| Decoded::Text(text.into())))
    }
}
