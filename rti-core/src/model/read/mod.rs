//! Every format is read into one shape: a tree with the tags of the 2010 and 2025 files.

mod fed;
pub(super) mod mim;
mod xml;

use std::borrow::Cow;

use super::error::{Fault, Place, quoted};
use super::{Edition, limits};

/// A file's text. Bytes that its encoding lacks become U+FFFD, which a comment may hold and a name may not.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    xml::encoding(bytes).decode(bytes).0
}

/// Where each line but the first begins. Lines end in LF, CRLF or CR.
pub(super) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let text = text.as_bytes();
    (1..=text.len())
        .filter(|&at| text[at - 1] == b'\n' || (text[at - 1] == b'\r' && text.get(at) != Some(&b'\n')))
}

/// Whether a document holds the text for people, which is most of a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prose {
    Skipped,
    /// Nor does it hold the data types, which are most of the rest. They are checked all the same.
    SkippedWithDataTypes,
    Kept,
}

pub(super) fn parse(text: &str, source: u32, prose: Prose) -> Result<Document<'_>, Fault> {
    let content = text.trim_start();
    let start = Place { source, offset: (text.len() - content.len()) as u32 };
    match content.chars().next() {
        Some('<') => xml::parse(text, source, prose),
        Some('(' | ';') => fed::parse(text, source),
        Some(_) => Err(start.unreadable(format!(
            "the file is neither XML nor FED: it begins with {}",
            quoted(content.lines().next().unwrap_or_default())
        ))),
        None => Err(start.unreadable("the file is empty")),
    }
}

/// Tags for what only a FED file says. No XML name has a space.
pub(super) const FED_SPACE: &str = "fed space";
pub(super) const FED_NAME: &str = "fed name";

/// One file. An XML attribute is a child like any other, which makes the 2000 format the same as the later ones.
pub(super) struct Document<'a> {
    pub edition: Edition,
    source: u32,
    /// In document order.
    nodes: Vec<Node<'a>>,
    unclosed: Vec<usize>,
    /// How many nodes it no longer holds.
    dropped: usize,
}

struct Node<'a> {
    tag: &'a str,
    text: Cow<'a, str>,
    offset: u32,
    /// The index after the last descendant.
    end: u32,
}

impl<'a> Document<'a> {
    fn new(edition: Edition, source: u32) -> Self {
        Self { edition, source, nodes: Vec::new(), unclosed: Vec::new(), dropped: 0 }
    }

    /// A reader returns only a document that has one.
    pub fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    /// Hides the element or property at `offset`, and gives it as it was; `None` if it cannot go.
    pub fn hide(&mut self, offset: u32) -> Option<(&'a str, String)> {
        let mut index = self.nodes.iter().position(|node| node.offset == offset && !node.tag.is_empty())?;
        if self.nodes[index].tag == "name" {
            index = self.nodes[..index].iter().rposition(|node| node.end as usize > index)?;
        }
        let name = Element { document: self, index }.get("name").to_owned();
        (index > 0).then(|| (std::mem::take(&mut self.nodes[index].tag), name))
    }

    fn place(&self, offset: usize) -> Place {
        Place { source: self.source, offset: offset as u32 }
    }

    fn open(&mut self, tag: &'a str, offset: usize) -> Result<(), Fault> {
        self.check_nesting(1, offset)?;
        self.leaf(tag, "", offset)?;
        self.unclosed.push(self.nodes.len() - 1);
        Ok(())
    }

    fn check_nesting(&self, deeper: usize, offset: usize) -> Result<(), Fault> {
        if self.unclosed.len() + deeper > limits::NESTING {
            let cause = format!("the file nests deeper than the limit of {} levels", limits::NESTING);
            return Err(self.place(offset).unreadable(cause));
        }
        Ok(())
    }

    fn leaf(&mut self, tag: &'a str, text: impl Into<Cow<'a, str>>, offset: usize) -> Result<(), Fault> {
        if self.nodes.len() + self.dropped == limits::ELEMENTS {
            let cause = format!("the file has more than the limit of {} elements", limits::ELEMENTS);
            return Err(self.place(offset).unreadable(cause));
        }
        let end = self.nodes.len() as u32 + 1;
        self.nodes.push(Node { tag, text: text.into(), offset: offset as u32, end });
        Ok(())
    }

    fn append_text(&mut self, text: Cow<'a, str>) {
        let Some(&index) = self.unclosed.last() else { return };
        let held = &mut self.nodes[index].text;
        if !held.is_empty() {
            held.to_mut().push_str(&text);
        } else if !text.trim_ascii_start().is_empty() {
            *held = text;
        }
    }

    fn close(&mut self) {
        if let Some(index) = self.unclosed.pop() {
            self.nodes[index].end = self.nodes.len() as u32;
        }
    }

    /// Closes the innermost element, and forgets it if it is part of a data type.
    fn close_without_data_types(&mut self) {
        match self.unclosed[..] {
            [_, section, _, .., index] if self.nodes[section].tag == "dataTypes" => {
                self.dropped += self.nodes.len() - index;
                self.nodes.truncate(index);
                self.unclosed.pop();
            }
            _ => self.close(),
        }
    }

    fn innermost(&self) -> Option<Element<'_>> {
        self.unclosed.last().map(|&index| Element { document: self, index })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'d> {
    document: &'d Document<'d>,
    index: usize,
}

impl<'d> Element<'d> {
    fn node(self) -> &'d Node<'d> {
        &self.document.nodes[self.index]
    }

    pub fn tag(self) -> &'d str {
        self.node().tag
    }

    pub fn text(self) -> &'d str {
        self.node().text.trim()
    }

    pub fn place(self) -> Place {
        self.document.place(self.node().offset as usize)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index| (index < self.node().end as usize).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.node().end as usize))
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn first(self, tag: &str) -> Option<Self> {
        self.all(tag).next()
    }

    /// The `row` children of every `table` child.
    pub fn rows(self, table: &str, row: &str) -> impl Iterator<Item = Self> {
        self.all(table).flat_map(move |table| table.all(row))
    }

    /// A property's text; empty if it is absent.
    pub fn get(self, tag: &str) -> &'d str {
        self.first(tag).map_or("", Self::text)
    }

    /// A property that has a value: neither empty nor the standard's `NA`.
    pub fn given(self, tag: &str) -> Option<Self> {
        self.first(tag).filter(|property| !matches!(property.text(), "" | "NA"))
    }

    /// The value of the property `tag`, if it is given. `expected` says what `parse` takes.
    pub fn parsed<T>(
        self,
        tag: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        self.given(tag).map(|property| property.parse(expected, parse)).transpose()
    }

    pub fn parse<T>(self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Fault> {
        parse(self.text()).ok_or_else(|| {
            self.place().invalid(format!("{} {} is not {expected}", self.tag(), quoted(self.text())))
        })
    }

    /// The name of something that federates look up.
    pub fn name(self) -> Result<&'d str, Fault> {
        let name = self.get("name");
        let problem = if name.is_empty() {
            return Err(self.place().invalid(format!("this {} has no name", self.tag())));
        } else if name.len() > limits::NAME_BYTES {
            &format!("is longer than the limit of {} bytes", limits::NAME_BYTES)
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            "has bytes that the file's encoding lacks; save the file as UTF-8, or name its encoding in \
             the XML declaration"
        } else if name.contains(char::is_control) {
            "has a line break or another control character"
        } else {
            return Ok(name);
        };
        let place = self.first("name").unwrap_or(self).place();
        Err(place.invalid(format!("the {} name {} {problem}", self.tag(), quoted(name))))
    }
}
