//! Writing a recording. Each chunk goes to the file whole, so a crash leaves a file that opens.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufWriter;
use std::time::{Instant, SystemTime};

use anyhow::Result;
use mcap::records::{MessageHeader, Metadata};
use mcap::write::NoSeek;
use mcap::{Attachment, WriteOptions, Writer};
use partita::inspection::{Event, Sent, Subject};
use partita::model::{ObjectModel, STANDARD_MIM};
use partita::{ObjectClassHandle, ObjectInstanceHandle};
use rustc_hash::FxHashMap;
use serde_bytes::Bytes;

use super::format::{self, Message, Notice, Region};
use super::names::Names;

/// MCAP numbers its channels in 16 bits. Any further classes share one.
const MOST_CHANNELS: usize = 60_000;

pub struct Recorder {
    mcap: Writer<NoSeek<BufWriter<File>>>,
    file: File,
    /// The start, also in nanoseconds since 1970. Setting the clock later changes nothing.
    start: (Instant, u64),
    last_time: u64,
    sequence: u32,
    model: Option<ObjectModel>,
    classes: FxHashMap<ObjectInstanceHandle, ObjectClassHandle>,
    notice_channel: u16,
    /// By whether the class is an object class, and its handle.
    channels: FxHashMap<(bool, u32), u16>,
    buffer: Vec<u8>,
}

impl Recorder {
    pub fn new(file: File, federation: &str) -> Result<Self> {
        let options = WriteOptions::new()
            .library(format!("partita {}", partita::VERSION))
            .disable_seeking(true)
            // Each chunk has its own.
            .calculate_data_section_crc(false);
        let mut mcap = options.create(NoSeek::new(BufWriter::new(file.try_clone()?)))?;
        let metadata =
            [(format::VERSION_KEY, &*format::VERSION.to_string()), (format::FEDERATION_KEY, federation)]
                .map(|(key, value)| (key.to_owned(), value.to_owned()));
        mcap.write_metadata(&Metadata { name: format::METADATA.into(), metadata: metadata.into() })?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        Ok(Self {
            notice_channel: mcap.add_channel(
                0,
                format::NOTICE_TOPIC,
                format::NOTICE_ENCODING,
                &BTreeMap::new(),
            )?,
            mcap,
            file,
            start: (Instant::now(), now),
            last_time: 0,
            sequence: 0,
            model: None,
            classes: FxHashMap::default(),
            channels: FxHashMap::default(),
            buffer: Vec::new(),
        })
    }

    pub fn write(&mut self, event: Event<'_>) -> Result<()> {
        // No two are equal, so a tool that sorts by time keeps the order.
        self.last_time = (self.start.1 + self.start.0.elapsed().as_nanos() as u64).max(self.last_time + 1);
        self.buffer.clear();
        let notice = match event {
            Event::Message(sent) => return self.write_message(&sent),
            Event::Model { model, time_implementation } => self.attach(model, time_implementation)?,
            Event::Joined { federate, name, federate_type } => {
                Notice::Joined { federate: federate.0, name, federate_type }
            }
            Event::Resigned { federate } => Notice::Resigned { federate: federate.0 },
            Event::Registered { object, class, name, federate } => {
                self.classes.insert(object, class);
                Notice::Registered { object: object.0, class: class.0, name, federate: federate.0 }
            }
            Event::Removed { object } => {
                self.classes.remove(&object);
                Notice::Removed { object: object.0 }
            }
            Event::Retracted { retraction } => Notice::Retracted { retraction: retraction.0 },
            Event::Restored => Notice::Restored,
            Event::Skipped { messages } => Notice::Skipped { messages },
            Event::Destroyed => Notice::Destroyed,
        };
        serde_json::to_writer(&mut self.buffer, &notice)?;
        self.write_buffer(self.notice_channel)
    }

    /// Ends the chunk, and hands it to the system.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.mcap.flush()?)
    }

    /// Adds the index, and waits for the disk.
    pub fn finish(mut self) -> Result<()> {
        self.mcap.finish()?;
        self.mcap.into_inner().into_inner().into_inner().map_err(|error| error.into_error())?;
        if self.file.metadata()?.is_file() {
            self.file.sync_all()?;
        }
        Ok(())
    }

    fn attach(&mut self, model: ObjectModel, time_implementation: String) -> Result<Notice> {
        let has_own_mim = model.mim_designator() != STANDARD_MIM;
        let mim = (has_own_mim && self.model.is_none()).then(|| model.mim_xml());
        let attached = Vec::from_iter(self.model.iter().flat_map(ObjectModel::modules));
        let new = model.modules().filter(|module| !attached.contains(module));
        for (designator, text) in
            mim.as_deref().map(|text| (model.mim_designator(), text)).into_iter().chain(new)
        {
            // The text is now UTF-8, whatever its declaration says, and a byte-order mark overrules that.
            let mark = if text.is_ascii() { "" } else { "\u{feff}" };
            self.mcap.attach(&Attachment {
                log_time: self.last_time,
                create_time: 0,
                name: designator.into(),
                media_type: if text.trim_start().starts_with('<') { "application/xml" } else { "text/plain" }
                    .into(),
                data: [mark, text].concat().into_bytes().into(),
            })?;
        }
        let (edition, names) = (model.edition().into(), Names::of(model.fdd()));
        self.model = Some(model);
        Ok(Notice::Model { edition, has_own_mim, time_implementation, names })
    }

    fn write_message(&mut self, sent: &Sent<'_>) -> Result<()> {
        let class_of = |object| (true, self.classes.get(&object).map_or(0, |class| class.0));
        let (subject, class) = match sent.subject {
            Subject::Update(object) => (format::Subject::Update { object: object.0 }, class_of(object)),
            Subject::Delete(object) => (format::Subject::Delete { object: object.0 }, class_of(object)),
            Subject::Interaction(class) => {
                (format::Subject::Interaction { class: class.0 }, (false, class.0))
            }
            Subject::Directed(class, object) => {
                (format::Subject::Directed { class: class.0, object: object.0 }, (false, class.0))
            }
        };
        let regions = sent.regions.iter().map(|region| Region {
            handle: region.handle.0,
            ranges: region
                .ranges
                .iter()
                .map(|(dimension, range)| (dimension.0, range.lower, range.upper))
                .collect(),
        });
        let message = Message {
            subject,
            sender: sent.sender.0,
            transportation: sent.transportation.0,
            time: sent.time.as_ref().map(Into::into),
            retraction: sent.retraction.map(Into::into),
            regions: regions.collect(),
            tag: Bytes::new(sent.tag),
            values: sent.values.iter().map(|(handle, value)| (handle, Bytes::new(value))).collect(),
        };
        postcard::to_io(&message, &mut self.buffer)?;
        let channel = match self.channels.get(&class) {
            Some(&channel) => channel,
            None => self.add_channel(class)?,
        };
        self.write_buffer(channel)
    }

    fn add_channel(&mut self, (is_object_class, class): (bool, u32)) -> Result<u16> {
        let fdd = self.model.as_ref().filter(|_| self.channels.len() < MOST_CHANNELS).map(ObjectModel::fdd);
        let topic = fdd.and_then(|fdd| match is_object_class {
            true => Some(fdd.object_class(class.into())?.name.as_str()),
            false => Some(fdd.interaction_class(class.into())?.name.as_str()),
        });
        let channel =
            self.mcap.add_channel(0, topic.unwrap_or("other"), format::MESSAGE_ENCODING, &BTreeMap::new())?;
        self.channels.insert((is_object_class, class), channel);
        Ok(channel)
    }

    fn write_buffer(&mut self, channel_id: u16) -> Result<()> {
        self.sequence = self.sequence.wrapping_add(1);
        let (sequence, time) = (self.sequence, self.last_time);
        let header = MessageHeader { channel_id, sequence, log_time: time, publish_time: time };
        Ok(self.mcap.write_to_known_channel(&header, &self.buffer)?)
    }
}
