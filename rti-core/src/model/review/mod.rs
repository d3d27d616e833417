//! Everything that is wrong or doubtful in a set of files, for the person who edits them.
//!
//! The RTI stops at the first fault. Here its element is hidden and the merge is tried again, so the same code
//! finds the next. `doubts` looks for what loads and is probably not meant, and `som` compares a SOM.

mod doubts;
mod som;

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashSet;

use super::error::{Fault, Place};
use super::link::link;
use super::merge::merge;
use super::read::{self, Document, Prose};
use super::tables::Tables;
use super::{Edition, Fdd, ModelError, ModelErrorKind, Module, ObjectModel};

/// Each costs one more merge.
const MOST_FAULTS: usize = 50;
/// Each is a comparison with every known name.
const MOST_SUGGESTIONS: usize = 200;
/// Characters of a long line that are shown on each side of a place.
const EXCERPT: usize = 100;

#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    pub passage: Passage,
    pub message: String,
    /// What it contradicts, which the message names too.
    pub earlier: Option<Passage>,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The RTI would refuse the model, or a name that the SOM's federate looks up.
    Error,
    Warning,
}

/// A place in a file.
#[derive(Clone, Debug)]
pub struct Passage {
    pub designator: String,
    pub line: usize,
    /// The line, without its indentation and cut if it is long.
    pub text: String,
}

/// The findings in a `mim` and `modules`, as one call would load them, and in the modules of a `som`, which must
/// fit them. They are in the order of the files and their lines. The error is for a file that is no object model at all.
pub fn review(mim: Option<&Module>, modules: &[Module], som: &[Module]) -> Result<Vec<Finding>, ModelError> {
    let mut seen = FxHashSet::default();
    let fom: Vec<&Module> =
        mim.into_iter().chain(modules).filter(|module| seen.insert(&module.content)).collect();
    let decoded: Vec<_> =
        fom.iter().copied().chain(som).map(|module| (module, read::decode(&module.content))).collect();
    let files = decoded.iter().map(|(module, text)| File {
        designator: &module.designator,
        text: text.trim_start_matches('\u{feff}'),
        line_starts: OnceCell::new(),
    });
    let mut report = Report { files: files.collect(), findings: Vec::new(), suggestions: Cell::new(0) };
    let mut documents = (0..decoded.len()).map(|index| report.parse(index)).collect::<Result<Vec<_>, _>>()?;
    let som_documents = documents.split_off(fom.len());

    let is_whole = documents.iter().all(Option::is_some);
    let edition =
        documents.iter().flatten().map(|document| document.edition).fold(Edition::Ieee2010, Edition::max);
    let merged = report.merge_all(&mut documents, edition, is_whole).filter(|_| is_whole);
    if report.findings.is_empty() {
        // The limits on a whole model are checked only there.
        ObjectModel::create(edition, mim, modules)?;
    }
    if let Some((tables, fdd)) = merged {
        doubts::find(&Vec::from_iter(documents.iter().flatten()), &tables, &mut report);
        som_documents
            .iter()
            .flatten()
            .for_each(|document| som::compare(document, &tables, &fdd, &mut report));
    }
    report.findings.sort_by_key(|(place, _)| (place.source, place.offset));
    Ok(report.findings.into_iter().map(|(_, finding)| finding).collect())
}

struct File<'a> {
    designator: &'a str,
    text: &'a str,
    line_starts: OnceCell<Vec<usize>>,
}

struct Report<'a> {
    files: Vec<File<'a>>,
    findings: Vec<(Place, Finding)>,
    suggestions: Cell<usize>,
}

impl<'a> Report<'a> {
    fn parse(&mut self, index: usize) -> Result<Option<Document<'a>>, ModelError> {
        let File { designator, text, .. } = self.files[index];
        let fault = match read::parse(text, index as u32, Prose::Skipped) {
            Ok(document) => return Ok(Some(document)),
            Err(fault) => fault,
        };
        let is_fed = text.trim_start().starts_with(['(', ';']) && text.to_ascii_lowercase().contains("fed");
        if !is_fed && !text.contains("objectModel") {
            let Passage { line, .. } = self.passage(fault.place);
            return Err(ModelError {
                kind: fault.kind,
                message: format!("{designator}:{line}: {}", fault.cause),
            });
        }
        let hint = match fault.kind {
            ModelErrorKind::InvalidFom => "correct it; the rest of the file was not read",
            _ if is_fed => "check the words and parentheses up to here; the rest of the file was not read",
            _ => {
                "look here and just above for a tag that is not closed, or a bare < or &; the rest was not read"
            }
        };
        self.refuse(fault, hint);
        Ok(None)
    }

    /// The model without the elements at fault, unless those are too many. References are followed only if the
    /// documents are all there is.
    fn merge_all(
        &mut self,
        documents: &mut [Option<Document<'a>>],
        edition: Edition,
        is_whole: bool,
    ) -> Option<(Tables, Fdd)> {
        let standard = read::mim::standard(edition).ok()?;
        let mut hidden_names = FxHashSet::default();
        for _ in 0..MOST_FAULTS {
            let mut tables = Tables::default();
            let merged = [&standard]
                .into_iter()
                .chain(documents.iter().flatten())
                .try_for_each(|document| merge(&mut tables, document));
            let fault = match merged {
                Ok(()) if !is_whole => return None,
                Ok(()) => match link(&mut tables.clone(), &Fdd::default()) {
                    Ok(fdd) => return Some((tables, fdd)),
                    Err(fault) => fault,
                },
                Err(fault) => fault,
            };
            let document = documents.get_mut(fault.place.source as usize).and_then(Option::as_mut);
            let hidden = document.and_then(|document| document.hide(fault.place.offset));
            // The absence of a hidden element is no fault of the user's.
            let mut words = fault.cause.split([' ', '.', '"', ',', ';']);
            let is_echo = fault.kind == ModelErrorKind::InconsistentFom
                && words.any(|word| hidden_names.contains(word));
            if !is_echo {
                let hint = hint(&fault, hidden.as_ref().map_or("", |(tag, _)| tag));
                self.refuse(fault, hint);
            }
            hidden_names.extend(Some(hidden?.1).filter(|name| !name.is_empty()));
        }
        None
    }

    fn refuse(&mut self, fault: Fault, hint: &str) {
        self.add(Severity::Error, fault.place, fault.cause, hint);
        if let Some(earlier) = fault.earlier.map(|earlier| self.passage(earlier))
            && let Some((_, finding)) = self.findings.last_mut()
        {
            finding.message += &match earlier.line {
                0 => format!(" in {}", earlier.designator),
                line => format!(" in {}:{line}", earlier.designator),
            };
            finding.earlier = Some(earlier).filter(|earlier| earlier.line > 0);
        }
    }

    fn warn(&mut self, place: Place, message: String, hint: &str) {
        self.add(Severity::Warning, place, message, hint);
    }

    fn add(&mut self, severity: Severity, place: Place, message: String, hint: &str) {
        let finding =
            Finding { severity, passage: self.passage(place), message, earlier: None, hint: hint.into() };
        self.findings.push((place, finding));
    }

    /// A hint that names the most similar of the `known` names, or else `otherwise`.
    fn suggest<'k>(&self, name: &str, known: impl IntoIterator<Item = &'k str>, otherwise: &str) -> String {
        if self.suggestions.replace(self.suggestions.get() + 1) >= MOST_SUGGESTIONS || name.len() > 100 {
            return otherwise.into();
        }
        let (name, most) = (name.to_lowercase(), (name.len() / 4).clamp(1, 3));
        let near = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= most);
        let best = near.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known)).min();
        match best.filter(|(distance, _)| *distance <= most) {
            Some((_, known)) => format!("did you mean {known}?"),
            None => otherwise.into(),
        }
    }

    /// Line 0 for the standard MIM, which has no text.
    fn passage(&self, place: Place) -> Passage {
        let Some(File { designator, text, line_starts }) = self.files.get(place.source as usize) else {
            return Passage { designator: super::STANDARD_MIM.into(), line: 0, text: String::new() };
        };
        let starts = line_starts.get_or_init(|| [0].into_iter().chain(read::line_starts(text)).collect());
        let offset = text.floor_char_boundary(place.offset as usize);
        let line = starts.partition_point(|&start| start <= offset);
        let (start, end) = (starts[line - 1], starts.get(line).copied().unwrap_or(text.len()));
        let reach = if end - start > 3 * EXCERPT { EXCERPT } else { usize::MAX };
        let before = text[start..offset].char_indices().rev().nth(reach).map_or(start, |(at, _)| start + at);
        let after = text[offset..end].char_indices().nth(reach).map_or(end, |(at, _)| offset + at);
        let cut = |is_cut| if is_cut { "..." } else { "" };
        let text = [cut(before > start), text[before..after].trim(), cut(after < end)].concat();
        Passage { designator: (*designator).into(), line, text }
    }
}

/// `tag` is that of the element at fault.
fn hint(fault: &Fault, tag: &str) -> &'static str {
    match (fault.kind, fault.earlier, tag) {
        (_, Some(_), _) => "make the two agree, or leave one of the modules out",
        (ModelErrorKind::InconsistentFom, _, "objectClass" | "interactionClass") => {
            "check this module together with those that it builds on"
        }
        (ModelErrorKind::InconsistentFom, ..) => "correct the name, or add the module that defines it",
        (.., "order" | "upperBound" | "value" | "rate" | "reliable") => {
            "correct the value, or leave the property out"
        }
        _ => "correct it, or take it out",
    }
}
