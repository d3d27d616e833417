//! The objects and recent interactions of a federation, kept from a tap for as long as a page asks for them.

mod views;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;
use partita::inspection::{Event, Inspector, Pace, Sent, Subject, Tap};
use partita::model::{Decoder, ObjectModel};
use partita::{
    Error, ErrorKind, FederateHandle, InteractionClassHandle, ObjectClassHandle, ObjectInstanceHandle,
    Result, Time,
};

pub use self::views::Filter;
use super::Source;
use super::values::Kept;

/// How long a tap stays open after the last request.
const LINGER: Duration = Duration::from_secs(15);
const KEPT_BYTES: usize = 256 << 20;
/// For each class, so that frequent interactions do not push out rare ones.
const KEPT_INTERACTIONS: usize = 100;
const TAG_BYTES: usize = 256;
/// The events taken under one lock.
const BATCH: usize = 4096;

#[derive(Default)]
pub struct Feeds(Mutex<HashMap<String, Weak<Mutex<Feed>>>>);

pub struct Feed {
    model: ObjectModel,
    decoder: Decoder,
    federates: HashMap<FederateHandle, Arc<str>>,
    objects: BTreeMap<ObjectInstanceHandle, Object>,
    interactions: BTreeMap<InteractionClassHandle, VecDeque<Interaction>>,
    last_serial: u64,
    skipped: u64,
    room: usize,
    used: Instant,
}

struct Object {
    name: String,
    class: ObjectClassHandle,
    registrar: Arc<str>,
    updates: u64,
    values: Kept,
}

struct Interaction {
    serial: u64,
    seen: SystemTime,
    sender: Arc<str>,
    target: Option<String>,
    time: Option<Time>,
    tag: Vec<u8>,
    values: Kept,
}

impl Feeds {
    pub fn of(&self, federation: &str, source: &Source) -> Result<Arc<Mutex<Feed>>> {
        let mut feeds = self.0.lock();
        feeds.retain(|_, feed| feed.strong_count() > 0);
        if let Some(feed) = feeds.get(federation).and_then(Weak::upgrade) {
            feed.lock().used = Instant::now();
            return Ok(feed);
        }
        let failed = |cause: String| {
            Error::new(ErrorKind::RtiInternalError, format!("cannot watch {federation:?}: {cause}"))
        };
        let mut tap = Inspector::connect(source.configuration())?.tap(federation, Pace::Skip)?;
        let Some(Event::Model { model, .. }) = tap.next(LINGER)? else {
            return Err(failed("the server sent no object model".to_owned()));
        };
        let mut feed = Feed::new(model);
        // So that the first answer already has the first page.
        feed.take_batch(&mut tap)?;
        let feed = Arc::new(Mutex::new(feed));
        feeds.insert(federation.to_owned(), Arc::downgrade(&feed));
        let followed = feed.clone();
        // After a failure the next request opens a new tap, and meets the cause if that lasts.
        let follow = move || _ = follow(&followed, tap);
        thread::Builder::new()
            .name("console-feed".into())
            .spawn(follow)
            .map_err(|error| failed(error.to_string()))?;
        Ok(feed)
    }
}

fn follow(feed: &Mutex<Feed>, mut tap: Tap) -> Result<()> {
    while feed.lock().used.elapsed() < LINGER {
        if let Some(event) = tap.next(Duration::from_secs(1))? {
            let mut feed = feed.lock();
            feed.take(event)?;
            feed.take_batch(&mut tap)?;
        }
    }
    Ok(())
}

impl Feed {
    fn new(model: ObjectModel) -> Self {
        Self {
            decoder: Decoder::new(&model),
            model,
            federates: HashMap::new(),
            objects: BTreeMap::new(),
            interactions: BTreeMap::new(),
            last_serial: 0,
            skipped: 0,
            room: KEPT_BYTES,
            used: Instant::now(),
        }
    }

    fn take_batch(&mut self, tap: &mut Tap) -> Result<()> {
        for _ in 0..BATCH {
            let Some(event) = tap.next(Duration::ZERO)? else { break };
            self.take(event)?;
        }
        Ok(())
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Model { model, .. } => (self.decoder, self.model) = (Decoder::new(&model), model),
            Event::Joined { federate, name, .. } => drop(self.federates.insert(federate, name.into())),
            Event::Registered { object, class, name, federate } => {
                let registrar = self.federate_name(federate);
                self.objects
                    .insert(object, Object { name, class, registrar, updates: 0, values: Kept::default() });
            }
            Event::Removed { object } => {
                self.room += self.objects.remove(&object).map_or(0, |it| it.values.bytes())
            }
            Event::Message(sent) => self.take_message(&sent),
            Event::Restored => *self = Self { used: self.used, ..Self::new(self.model.clone()) },
            Event::Skipped { messages } => self.skipped += messages,
            Event::Destroyed => {
                return Err(Error::new(ErrorKind::FederationExecutionDoesNotExist, "it has been destroyed"));
            }
            Event::Resigned { federate } => drop(self.federates.remove(&federate)),
            Event::Retracted { .. } => {}
        }
        Ok(())
    }

    fn take_message(&mut self, sent: &Sent) {
        let (class, target) = match sent.subject {
            Subject::Update(object) => {
                if let Some(object) = self.objects.get_mut(&object) {
                    object.updates += 1;
                    object.values.update(&sent.values, &mut self.room);
                }
                return;
            }
            Subject::Delete(_) => return,
            Subject::Interaction(class) => (class, None),
            Subject::Directed(class, object) => (class, self.objects.get(&object).map(|it| it.name.clone())),
        };
        let (sender, mut values) = (self.federate_name(sent.sender), Kept::default());
        let recent = self.interactions.entry(class).or_default();
        if recent.len() == KEPT_INTERACTIONS {
            self.room += recent.pop_front().map_or(0, |it| it.values.bytes());
        }
        values.update(&sent.values, &mut self.room);
        self.last_serial += 1;
        let (time, tag) = (sent.time.clone(), sent.tag[..sent.tag.len().min(TAG_BYTES)].to_vec());
        recent.push_back(Interaction {
            serial: self.last_serial,
            seen: SystemTime::now(),
            sender,
            target,
            time,
            tag,
            values,
        });
    }

    fn federate_name(&self, federate: FederateHandle) -> Arc<str> {
        self.federates.get(&federate).cloned().unwrap_or_else(|| "(resigned)".into())
    }
}
