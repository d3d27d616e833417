//! The XML formats: 1516-2000, 2010 and 2025.
//!
//! Published models break the schemas, so the reader asks only for well-formed XML. It reads no DTD and
//! expands no entity but XML's own five.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use super::{Document, Prose};
use crate::model::Edition;
use crate::model::error::{Fault, Place, quoted};

/// The encoding that a file states, by its first bytes or its declaration (XML 1.0, appendix F).
pub(super) fn encoding(bytes: &[u8]) -> &'static Encoding {
    let mut reader = Reader::from_reader(bytes.trim_ascii_start());
    match reader.read_event() {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Ok(Event::Decl(declaration)) => declaration.encoder().map_or(UTF_8, Encoding::output_encoding),
        _ => reader.decoder().encoding(),
    }
}

pub(super) fn parse(text: &str, source: u32, prose: Prose) -> Result<Document<'_>, Fault> {
    let mut builder =
        Builder { document: Document::new(Edition::Ieee2010, source), prefix: "", ignored: 0, prose };
    let mut reader = Reader::from_str(text);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let place = builder.document.place(reader.error_position() as usize);
            place.unreadable(format!("the XML is not well-formed: {:.300}", error.to_string()))
        })?;
        // Slices of the text outlive the event, and need no second check for UTF-8.
        let markup = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        let inside = |before: usize, length: usize| markup.get(before..before + length).unwrap_or_default();
        match event {
            Event::Start(tag) => builder.start(inside(1, tag.len()), tag.name().0.len(), start)?,
            Event::Empty(tag) => {
                builder.start(inside(1, tag.len()), tag.name().0.len(), start)?;
                builder.end();
            }
            Event::End(_) => builder.end(),
            Event::Eof => return builder.finish(start),
            _ if builder.ignored > 0 => {}
            Event::Text(_) => builder.text(markup.into(), start)?,
            Event::CData(data) => builder.text(inside("<![CDATA[".len(), data.len()).into(), start)?,
            Event::GeneralRef(_) => builder.text(builder.resolve(markup, start)?, start)?,
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
    }
}

struct Builder<'a> {
    document: Document<'a>,
    /// The root's namespace prefix. Elements with another one are a tool's extensions.
    prefix: &'a str,
    /// How many of the open elements have content that is not kept.
    ignored: usize,
    prose: Prose,
}

impl<'a> Builder<'a> {
    /// `tag` is a name of `name_length` bytes, then the attributes.
    fn start(&mut self, tag: &'a str, name_length: usize, offset: usize) -> Result<(), Fault> {
        if self.ignored > 0 {
            self.ignored += 1;
            return self.document.check_nesting(self.ignored, offset);
        }
        let name = tag.get(..name_length).unwrap_or_default();
        // Names are too short for a search to pay for its set-up.
        let colon = name.bytes().position(|byte| byte == b':');
        let (prefix, local) = colon.map_or(("", name), |colon| (&name[..colon], &name[colon + 1..]));
        let is_root = self.document.unclosed.is_empty();
        if is_root {
            let place = self.document.place(offset);
            if !self.document.nodes.is_empty() {
                return Err(place.unreadable("the XML is not well-formed: it has a second root element"));
            }
            if local != "objectModel" {
                return Err(
                    place.unreadable(format!("the root element is {}, not objectModel", quoted(name)))
                );
            }
            self.prefix = prefix;
        }
        if !prefix.is_empty() && prefix != self.prefix {
            self.ignored = 1;
            return Ok(());
        }
        if self.skips(local) {
            self.ignored = 1;
            return self.document.leaf(local, "", offset);
        }
        self.document.open(local, offset)?;
        if tag.len() > name_length {
            self.attributes(tag, name_length, offset, is_root)?;
        }
        Ok(())
    }

    fn attributes(&mut self, tag: &'a str, from: usize, offset: usize, is_root: bool) -> Result<(), Fault> {
        let place = self.document.place(offset);
        let text = |bytes: &'a [u8]| std::str::from_utf8(bytes).unwrap_or_default();
        // The check for duplicates takes quadratic time.
        for attribute in Attributes::new(tag, from).with_checks(false) {
            let attribute = attribute.map_err(|error| {
                place.unreadable(format!("the XML is not well-formed: in this tag, {error}"))
            })?;
            let (key, Cow::Borrowed(value)) = (text(attribute.key.0), attribute.value) else { continue };
            let value = text(value);
            if is_root {
                let declares = if self.prefix.is_empty() {
                    key == "xmlns"
                } else {
                    key.strip_prefix("xmlns:") == Some(self.prefix)
                };
                // Drafts of the 2025 edition end in 202X.
                if declares && value.contains("1516-202") {
                    self.document.edition = Edition::Ieee2025;
                }
            }
            if is_root && self.prose != Prose::Kept {
                // These identify a 1516-2000 model.
            } else if self.skips(key) {
                self.document.leaf(key, "", offset)?;
            } else {
                self.document.leaf(key, self.resolve(value, offset)?, offset)?;
                if key == "name" && self.document.edition == Edition::Ieee2010 && self.in_class() {
                    self.document.edition = Edition::Ieee2000;
                }
            }
        }
        Ok(())
    }

    fn skips(&self, tag: &str) -> bool {
        self.prose != Prose::Kept && is_prose(tag)
    }

    /// A bad reference in prose is no reason to refuse a file, so with prose it stays as it was written.
    fn resolve(&self, text: &'a str, offset: usize) -> Result<Cow<'a, str>, Fault> {
        match resolve(text, self.document.place(offset)) {
            Err(_) if self.prose == Prose::Kept => Ok(text.into()),
            resolved => resolved,
        }
    }

    fn in_class(&self) -> bool {
        self.document.innermost().is_some_and(|open| matches!(open.tag(), "objectClass" | "interactionClass"))
    }

    fn end(&mut self) {
        match self.ignored {
            0 if self.prose == Prose::SkippedWithDataTypes => self.document.close_without_data_types(),
            0 => self.document.close(),
            _ => self.ignored -= 1,
        }
    }

    fn text(&mut self, text: Cow<'a, str>, offset: usize) -> Result<(), Fault> {
        if self.document.unclosed.is_empty() {
            // Old editors end a file with Control-Z or NULs.
            if let Some(stray) = text.find(|c: char| !c.is_whitespace() && !c.is_control()) {
                let cause = format!("{} stands outside the root element", quoted(text.trim()));
                return Err(self.document.place(offset + stray).unreadable(cause));
            }
        }
        self.document.append_text(text);
        Ok(())
    }

    fn finish(self, offset: usize) -> Result<Document<'a>, Fault> {
        if let Some(open) = self.document.innermost() {
            let cause = format!("the file ends before this {} element does", quoted(open.tag()));
            return Err(open.place().unreadable(cause));
        }
        if self.document.nodes.is_empty() {
            return Err(self.document.place(offset).unreadable("the file has no objectModel element"));
        }
        Ok(self.document)
    }
}

fn is_prose(tag: &str) -> bool {
    matches!(tag, "semantics" | "modelIdentification" | "serviceUtilization" | "notes" | "description")
}

fn resolve(text: &str, place: Place) -> Result<Cow<'_, str>, Fault> {
    unescape(text).map_err(|error| match error {
        EscapeError::UnrecognizedEntity(_, name) => place.unreadable(format!(
            "the entity {} is not one of XML's own five, and no DTD is read; write its text in its place",
            quoted(&name)
        )),
        _ => place.unreadable(format!("the XML is not well-formed: {} has a bad reference", quoted(text))),
    })
}
