//! Reading a recording from its start, as the events that a tap gave. The index is not needed, since a file that
//! was cut short has none.

use std::fs::File;
use std::io::{BufReader, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use mcap::McapError;
use mcap::records::Record;
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};
use partita::inspection::{Event, Sent, Subject};
use partita::model::{Edition, ObjectModel};
use partita::{ConveyedRegion, Module, RangeBounds};
use rustc_hash::FxHashSet;

use super::format::{self, Message, Notice};
use super::names::Translation;
use crate::terminal;

/// A damaged length may ask for anything, so memory grows only as bytes really come.
const READ_BYTES: usize = 1 << 20;
/// Above the largest message.
const RECORD_BYTES: usize = 2 * partita::MAX_MESSAGE_BYTES;

pub struct Recording {
    path: PathBuf,
    file: File,
    /// The name of the federation execution, once it has been read.
    pub federation: Option<String>,
    /// The modules that have been read, of which the first is a MIM if `has_own_mim`.
    pub modules: Vec<Module>,
    pub has_own_mim: bool,
    /// How many of the modules the model holds.
    merged: usize,
    model: Option<ObjectModel>,
    is_model_given: bool,
    translation: Translation,
    notice_channels: FxHashSet<u16>,
}

/// How the file ended.
#[must_use]
pub enum Ending {
    Whole,
    CutShort(PathBuf),
    Damaged(anyhow::Error),
}

impl Recording {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            file: File::open(path).with_context(|| format!("cannot read {path:?}"))?,
            federation: None,
            modules: Vec::new(),
            has_own_mim: false,
            merged: 0,
            model: None,
            is_model_given: false,
            translation: Translation::default(),
            notice_channels: FxHashSet::default(),
        })
    }

    /// Makes the events use the handles of `model`, and not those of the recording's own.
    pub fn in_terms_of(self, model: ObjectModel) -> Self {
        Self { model: Some(model), is_model_given: true, ..self }
    }

    /// Shows `each` every event with its time since 1970, until that returns false. Its errors pass unchanged.
    pub fn read(
        &mut self,
        progress: &ProgressBar,
        mut each: impl FnMut(Duration, Event<'_>) -> Result<bool>,
    ) -> Result<Ending> {
        let options = LinearReaderOptions::default().with_prevalidate_chunk_crcs(true);
        let mut mcap = LinearReader::new_with_options(options.with_record_length_limit(RECORD_BYTES));
        progress.set_length(self.file.metadata()?.len());
        let mut input = BufReader::new(self.file.try_clone()?);
        let mut has_events = false;
        let failure = loop {
            let event = match mcap.next_event() {
                None => break None,
                Some(Ok(LinearReadEvent::ReadRequest(wanted))) => {
                    let read = input.read(mcap.insert(wanted.min(READ_BYTES)));
                    let read = read.with_context(|| format!("cannot read {:?}", self.path))?;
                    mcap.notify_read(read);
                    progress.inc(read as u64);
                    continue;
                }
                Some(Ok(LinearReadEvent::Record { opcode, data })) => {
                    match mcap::parse_record(opcode, data) {
                        Ok(record) => record,
                        Err(error) => break Some(error.into()),
                    }
                }
                Some(Err(error)) => break Some(error.into()),
            };
            match self.take(&event) {
                Ok(None) => {}
                Ok(Some((time, event))) => {
                    has_events = true;
                    if !each(time, event)? {
                        break None;
                    }
                }
                Err(error) => break Some(error),
            }
        };
        let path = &self.path;
        let cause = failure.as_ref().and_then(anyhow::Error::downcast_ref);
        match (cause, has_events) {
            (Some(McapError::UnexpectedEof), true) => Ok(Ending::CutShort(path.clone())),
            (Some(McapError::BadMagic | McapError::UnexpectedEof), false) if self.federation.is_none() => {
                bail!("{path:?} is not a recording")
            }
            (Some(McapError::UnexpectedEof), false) => bail!("{path:?} was cut short before its first event"),
            _ => match failure
                .map(|error| anyhow!("{}", error.to_string().lines().next().unwrap_or_default()))
            {
                Some(error) if has_events => {
                    Ok(Ending::Damaged(error.context(format!("the rest of {path:?} is damaged"))))
                }
                Some(error) => Err(error.context(format!("cannot read {path:?}"))),
                None if has_events => Ok(Ending::Whole),
                None => bail!("{path:?} is an MCAP file, but holds no recording of a federation"),
            },
        }
    }

    fn take<'a>(&mut self, record: &'a Record<'_>) -> Result<Option<(Duration, Event<'a>)>> {
        match record {
            Record::Metadata(record) if record.name == format::METADATA => {
                let version = record.metadata.get(format::VERSION_KEY).map_or("", String::as_str);
                ensure!(
                    version == format::VERSION.to_string(),
                    "it has version {version:?} of the format, which needs a later release of Partita"
                );
                self.federation = record.metadata.get(format::FEDERATION_KEY).cloned();
            }
            Record::Attachment { header, data, .. } => {
                self.modules.push(Module { designator: header.name.clone(), content: data.to_vec() });
            }
            Record::Channel(channel) if channel.message_encoding != format::MESSAGE_ENCODING => {
                self.notice_channels.insert(channel.id);
            }
            Record::Message { header, data } => {
                ensure!(self.federation.is_some(), "it is an MCAP file, but not a recording of a federation");
                let event = match self.notice_channels.contains(&header.channel_id) {
                    true => self.notice(serde_json::from_slice(data)?)?,
                    false => Event::Message(self.message(postcard::from_bytes(data)?)?),
                };
                return Ok(Some((Duration::from_nanos(header.log_time), event)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn notice(&mut self, notice: Notice) -> Result<Event<'static>> {
        Ok(match notice {
            Notice::Model { edition, has_own_mim, time_implementation, names } => {
                self.has_own_mim = has_own_mim && !self.modules.is_empty();
                let model = self.extend_model(edition.into())?;
                self.translation = names.translate(model.fdd());
                Event::Model { model, time_implementation }
            }
            Notice::Joined { federate, name, federate_type } => {
                Event::Joined { federate: federate.into(), name, federate_type }
            }
            Notice::Resigned { federate } => Event::Resigned { federate: federate.into() },
            Notice::Registered { object, class, name, federate } => {
                let class = self.translation.object_classes.get(class)?;
                Event::Registered { object: object.into(), class, name, federate: federate.into() }
            }
            Notice::Removed { object } => Event::Removed { object: object.into() },
            Notice::Retracted { retraction } => Event::Retracted { retraction: retraction.into() },
            Notice::Restored => Event::Restored,
            Notice::Skipped { messages } => Event::Skipped { messages },
            Notice::Destroyed => Event::Destroyed,
        })
    }

    fn extend_model(&mut self, edition: Edition) -> Result<ObjectModel> {
        let new = &self.modules[mem::replace(&mut self.merged, self.modules.len())..];
        let mut model = match &self.model {
            Some(model) if self.is_model_given => return Ok(model.clone()),
            Some(model) => model.extended(new)?,
            None => {
                let (mim, modules) = new.split_at(usize::from(self.has_own_mim));
                ObjectModel::create(edition, mim.first(), modules)?
            }
        };
        // Federates of any edition may have joined, and used their own MOM.
        for edition in [Edition::Ieee2010, Edition::Ieee2025, Edition::Ieee2000, Edition::Hla13] {
            model = model.with_mim_of(edition).unwrap_or(model);
        }
        Ok(self.model.insert(model).clone())
    }

    fn message<'a>(&self, message: Message<'a>) -> Result<Sent<'a>> {
        let Translation { attributes, interaction_classes, parameters, dimensions, transportations, .. } =
            &self.translation;
        let subject = match message.subject {
            format::Subject::Update { object } => Subject::Update(object.into()),
            format::Subject::Delete { object } => Subject::Delete(object.into()),
            format::Subject::Interaction { class } => Subject::Interaction(interaction_classes.get(class)?),
            format::Subject::Directed { class, object } => {
                Subject::Directed(interaction_classes.get(class)?, object.into())
            }
        };
        let value = |(handle, value): (u32, _)| match subject {
            Subject::Update(_) => Ok((attributes.get(handle)?.0, value)),
            _ => Ok((parameters.get(handle)?.0, value)),
        };
        let region = |region: format::Region| {
            let range = |(dimension, lower, upper): (u32, _, _)| {
                Ok((dimensions.get(dimension)?, RangeBounds { lower, upper }))
            };
            let ranges = region.ranges.into_iter().map(range).collect::<Result<_>>()?;
            Ok(ConveyedRegion { handle: region.handle.into(), ranges })
        };
        Ok(Sent {
            subject,
            sender: message.sender.into(),
            values: message.values.into_iter().map(value).collect::<Result<_>>()?,
            tag: message.tag,
            time: message.time.map(Into::into),
            retraction: message.retraction.map(Into::into),
            transportation: transportations.get(message.transportation)?,
            regions: message.regions.into_iter().map(region).collect::<Result<_>>()?,
        })
    }
}

impl Ending {
    /// For when all that could be read has been used.
    pub fn report(self) -> Result<()> {
        match self {
            Self::Whole => {}
            Self::CutShort(path) => {
                terminal::note(format_args!(
                    "{path:?} was cut short, and was read up to its last whole chunk"
                ));
            }
            Self::Damaged(error) => return Err(error),
        }
        Ok(())
    }
}
