//! The HLA 1.3 FED format: forms in parentheses, with positional properties and keywords in any case.

use rustc_hash::FxHashMap;

use super::{Document, FED_NAME, FED_SPACE};
use crate::model::error::{Fault, Place, quoted};
use crate::model::{Edition, limits, names};

pub(super) fn parse(text: &str, source: u32) -> Result<Document<'_>, Fault> {
    let mut parser = Parser {
        text,
        offset: 0,
        document: Document::new(Edition::Hla13, source),
        forms: Vec::new(),
        spaces: FxHashMap::default(),
        space: "",
        expanded: 0,
    };
    parser.forms()?;
    Ok(parser.document)
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Fed,
    Spaces,
    Space,
    Dimension,
    Objects,
    ObjectClass,
    Attribute,
    Interactions,
    InteractionClass,
    Parameter,
    /// The federation's name, the version, and CERTI's security levels.
    Ignored,
}

impl Form {
    fn within(outer: Option<Self>, keyword: &str) -> Option<Self> {
        Some(match (outer, keyword.to_ascii_lowercase().as_str()) {
            (None, "fed") => Self::Fed,
            (Some(Self::Fed), "federation" | "fedversion" | "federate") | (Some(_), "sec_level") => {
                Self::Ignored
            }
            (Some(Self::Fed), "spaces") => Self::Spaces,
            (Some(Self::Fed), "objects") => Self::Objects,
            (Some(Self::Fed), "interactions") => Self::Interactions,
            (Some(Self::Spaces), "space") => Self::Space,
            (Some(Self::Space), "dimension") => Self::Dimension,
            (Some(Self::Objects | Self::ObjectClass), "class") => Self::ObjectClass,
            (Some(Self::ObjectClass), "attribute") => Self::Attribute,
            (Some(Self::Interactions | Self::InteractionClass), "class") => Self::InteractionClass,
            (Some(Self::InteractionClass), "parameter") => Self::Parameter,
            _ => return None,
        })
    }

    /// The element that it becomes, and how many words may follow its keyword.
    fn shape(self) -> (&'static str, usize) {
        match self {
            Self::Fed => ("objectModel", 0),
            Self::Spaces => ("dimensions", 0),
            Self::Space => ("space", 1),
            Self::Dimension => ("dimension", 1),
            Self::Objects => ("objects", 0),
            Self::ObjectClass => ("objectClass", 1),
            Self::Attribute => ("attribute", 4),
            Self::Interactions => ("interactions", 0),
            Self::InteractionClass => ("interactionClass", 4),
            Self::Parameter => ("parameter", 1),
            Self::Ignored => ("", usize::MAX),
        }
    }
}

enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
}

struct Open<'a> {
    form: Form,
    keyword: &'a str,
    offset: usize,
    words: usize,
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    document: Document<'a>,
    forms: Vec<Open<'a>>,
    /// The full names of each space's dimensions, by the space's name in lower case.
    spaces: FxHashMap<String, Vec<String>>,
    /// The space that was opened last.
    space: &'a str,
    /// Bytes of full dimension names so far. Each use of a space repeats all of its own.
    expanded: usize,
}

impl<'a> Parser<'a> {
    fn forms(&mut self) -> Result<(), Fault> {
        while let Some((token, offset)) = self.token()? {
            match token {
                Token::Open => self.open(offset)?,
                Token::Word(word) => self.word(word, offset)?,
                Token::Close => match self.forms.pop() {
                    None => return Err(self.unreadable(offset, "this parenthesis closes nothing")),
                    Some(Open { form: Form::Space, .. }) => {}
                    Some(_) => self.document.close(),
                },
            }
        }
        match self.forms.last() {
            Some(open) => {
                Err(self
                    .unreadable(open.offset, format!("the parenthesis of ({} is never closed", open.keyword)))
            }
            None if self.document.nodes.is_empty() => Err(self.unreadable(0, "the file has no (FED form")),
            None => Ok(()),
        }
    }

    fn open(&mut self, offset: usize) -> Result<(), Fault> {
        let Some((Token::Word(keyword), _)) = self.token()? else {
            return Err(self.unreadable(offset, "no keyword follows this parenthesis; is it one too many?"));
        };
        let outer = self.forms.last();
        if outer.is_none() && !self.document.nodes.is_empty() {
            let cause =
                format!("{} follows the end of the (FED form; count the parentheses", quoted(keyword));
            return Err(self.unreadable(offset, cause));
        }
        let Some(form) = Form::within(outer.map(|open| open.form), keyword) else {
            let keyword = quoted(keyword);
            let cause = match outer {
                None => format!("a FED file begins with (FED, not with {keyword}"),
                Some(open) => format!(
                    "{keyword} cannot stand inside ({}: it is misspelt, or a parenthesis is never closed",
                    open.keyword
                ),
            };
            return Err(self.unreadable(offset, cause));
        };
        self.forms.push(Open { form, keyword, offset, words: 0 });
        // A space has no element: its dimensions are rows of the one table.
        if form == Form::Space {
            self.space = "";
            return Ok(());
        }
        self.document.open(form.shape().0, offset)
    }

    fn word(&mut self, word: &'a str, offset: usize) -> Result<(), Fault> {
        let Some(open) = self.forms.last_mut().filter(|open| open.words < open.form.shape().1) else {
            return Err(self.unreadable(offset, format!("{} is not expected here", quoted(word))));
        };
        open.words += 1;
        let place = self.document.place(offset);
        match (open.form, open.words) {
            (Form::Ignored, _) => Ok(()),
            _ if word.len() > limits::NAME_BYTES => {
                let limit = limits::NAME_BYTES;
                Err(place.invalid(format!("{} is longer than the limit of {limit} bytes", quoted(word))))
            }
            (Form::Space, _) => {
                self.space = word;
                self.spaces.entry(word.to_lowercase()).or_default();
                Ok(())
            }
            (Form::Dimension, _) => {
                let name = format!("{}.{word}", self.space);
                let Some(dimensions) = self.spaces.get_mut(&self.space.to_lowercase()) else {
                    return Err(place.invalid("this dimension's space has no name"));
                };
                expand(&mut self.expanded, &name, place)?;
                dimensions.push(name.clone());
                self.document.leaf("name", name, offset)?;
                self.document.leaf(FED_SPACE, self.space, offset)?;
                self.document.leaf(FED_NAME, word, offset)
            }
            (_, 1) => self.document.leaf("name", word, offset),
            (_, 2) => {
                let transportation = names::standard_transportation(word).ok_or_else(|| {
                    place.invalid(format!("transportation {} is not reliable or best_effort", quoted(word)))
                })?;
                self.document.leaf("transportation", transportation, offset)
            }
            (_, 3) => self.document.leaf("order", word, offset),
            _ => {
                let dimensions = self.spaces.get(&word.to_lowercase()).ok_or_else(|| {
                    place.invalid(format!("the space {} is not declared under (spaces", quoted(word)))
                })?;
                self.document.open("dimensions", offset)?;
                for name in dimensions {
                    expand(&mut self.expanded, name, place)?;
                    self.document.leaf("dimension", name.clone(), offset)?;
                }
                self.document.close();
                Ok(())
            }
        }
    }

    /// The next token, and where it starts.
    fn token(&mut self) -> Result<Option<(Token<'a>, usize)>, Fault> {
        let is_blank = |c: char| c.is_whitespace() || c.is_control();
        let mut rest = self.text[self.offset..].trim_start_matches(is_blank);
        while rest.starts_with(';') {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start_matches(is_blank);
        }
        let start = self.text.len() - rest.len();
        let (token, length) = match rest.chars().next() {
            None => return Ok(None),
            Some('(') => (Token::Open, 1),
            Some(')') => (Token::Close, 1),
            Some('"') => match rest[1..].find(['"', '\n']).filter(|&end| rest[1 + end..].starts_with('"')) {
                Some(end) => (Token::Word(&rest[1..=end]), end + 2),
                None => return Err(self.unreadable(start, "this quotation mark is never closed")),
            },
            Some(_) => {
                let end = rest.find(|c| is_blank(c) || matches!(c, '(' | ')' | ';')).unwrap_or(rest.len());
                (Token::Word(&rest[..end]), end)
            }
        };
        self.offset = start + length;
        Ok(Some((token, start)))
    }

    fn unreadable(&self, offset: usize, cause: impl ToString) -> Fault {
        self.document.place(offset).unreadable(cause)
    }
}

fn expand(expanded: &mut usize, name: &str, place: Place) -> Result<(), Fault> {
    *expanded += name.len();
    if *expanded > limits::MODULE_BYTES {
        let limit = limits::MODULE_BYTES >> 20;
        return Err(place
            .unreadable(format!("the spaces, written out at each use, are over the limit of {limit} MiB")));
    }
    Ok(())
}
