//! What must be known of a whole recording before its first message is sent.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use partita::inspection::{Event, Sent, Subject};
use partita::model::{Fdd, ObjectModel};
use partita::{
    AttributeHandle, InteractionClassHandle, MessageRetractionHandle, ObjectClassHandle,
    ObjectInstanceHandle, Time, Timeline,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::recording::{Ending, Recording};
use crate::terminal;

/// Its handles are those of `model`.
pub struct Survey {
    pub model: ObjectModel,
    pub time_implementation: String,
    pub publications: Publications,
    /// The last object instance to have each name.
    pub names: FxHashMap<String, ObjectInstanceHandle>,
    /// The object instances whose name a later one takes, with the number of messages before it does.
    pub reuses: FxHashMap<ObjectInstanceHandle, u64>,
    pub retracted: FxHashSet<MessageRetractionHandle>,
    /// The earliest timestamp from each message on: that of the first entry whose number is not below the
    /// message's. Both rise.
    pub floors: Vec<(u64, Time)>,
    pub messages: u64,
    /// Logical time cannot go back, so a replay ends there.
    pub ends_at_restore: bool,
}

#[derive(Default)]
pub struct Publications {
    pub attributes: BTreeMap<ObjectClassHandle, BTreeSet<AttributeHandle>>,
    pub interactions: BTreeSet<InteractionClassHandle>,
    pub directed: BTreeSet<(ObjectClassHandle, InteractionClassHandle)>,
}

impl Survey {
    pub fn of(recording: &mut Recording) -> Result<(Self, Ending)> {
        let (mut survey, mut classes) = (None::<Self>, FxHashMap::default());
        let ending = recording.read(&terminal::byte_bar(), |_, event| {
            match (event, &mut survey) {
                (Event::Model { model, .. }, Some(survey)) => survey.model = model,
                (Event::Model { model, time_implementation }, None) => {
                    survey = Some(Self::new(model, time_implementation))
                }
                (Event::Registered { object, class, name, .. }, Some(survey)) => {
                    classes.insert(object, class);
                    survey.publications.attributes.entry(class).or_default();
                    if let Some(earlier) = survey.names.insert(name, object) {
                        survey.reuses.insert(earlier, survey.messages);
                    }
                }
                (Event::Removed { object }, _) => drop(classes.remove(&object)),
                (Event::Retracted { retraction }, Some(survey)) => drop(survey.retracted.insert(retraction)),
                (Event::Message(sent), Some(survey)) => {
                    survey.add(&sent, |object| classes.get(&object).copied())
                }
                (Event::Restored, Some(survey)) => {
                    survey.ends_at_restore = true;
                    return Ok(false);
                }
                _ => {}
            }
            Ok(true)
        })?;
        let survey = survey.context("the recording has no object model")?;
        let time = survey.time_implementation.as_str();
        ensure!(
            [Timeline::INTEGER, Timeline::FLOAT].contains(&time),
            "the recording has the time type {time:?}, and only the two standard ones can be replayed"
        );
        Ok((survey, ending))
    }

    /// The earliest timestamp from the message of this number on.
    pub fn floor_from(&self, message: u64) -> Option<&Time> {
        self.floors.get(self.floors.partition_point(|(number, _)| *number < message)).map(|(_, time)| time)
    }

    fn new(model: ObjectModel, time_implementation: String) -> Self {
        Self {
            model,
            time_implementation,
            publications: Publications::default(),
            names: FxHashMap::default(),
            reuses: FxHashMap::default(),
            retracted: FxHashSet::default(),
            floors: Vec::new(),
            messages: 0,
            ends_at_restore: false,
        }
    }

    fn add(&mut self, sent: &Sent<'_>, class_of: impl Fn(ObjectInstanceHandle) -> Option<ObjectClassHandle>) {
        if let Some(time) = sent.time.as_ref().filter(|_| sent.retraction.is_some()) {
            while self.floors.pop_if(|(_, floor)| *floor >= *time).is_some() {}
            self.floors.push((self.messages, time.clone()));
        }
        self.messages += 1;
        let Publications { attributes, interactions, directed } = &mut self.publications;
        match sent.subject {
            Subject::Update(object) => {
                if let Some(published) = class_of(object).and_then(|class| attributes.get_mut(&class)) {
                    published.extend(sent.values.iter().map(|(attribute, _)| AttributeHandle(attribute)));
                }
            }
            Subject::Interaction(class) if is_management(self.model.fdd(), class) => {}
            Subject::Interaction(class) => drop(interactions.insert(class)),
            Subject::Directed(class, object) => {
                directed.extend(class_of(object).map(|target| (target, class)))
            }
            Subject::Delete(_) => {}
        }
    }
}

/// Such an interaction names the recorded federates, and would act on whichever now have their handles.
pub fn is_management(fdd: &Fdd, class: InteractionClassHandle) -> bool {
    let branch = fdd.interaction_class(class).and_then(|class| class.name.split('.').nth(1));
    branch.is_some_and(|name| name == "HLAmanager" || name.eq_ignore_ascii_case("Manager"))
}
