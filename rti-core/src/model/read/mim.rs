//! The standard MIMs of all editions, from the one table in `mim.txt`, which explains its form.

use super::Document;
use crate::model::Edition;
use crate::model::error::{Fault, Place};

const TABLE: &str = include_str!("mim.txt");

pub(in crate::model) fn standard(edition: Edition) -> Result<Document<'static>, Fault> {
    let is_2025 = edition == Edition::Ieee2025;
    let marks = [
        ("2025", is_2025),
        ("2010", !is_2025),
        ("2000", edition <= Edition::Ieee2000),
        ("1.3", edition == Edition::Hla13),
    ];
    let pick = |value: &'static str| match value.split_once('|') {
        Some((old, new)) => [old, new][usize::from(is_2025)],
        None => value,
    };
    let mut document = Document::new(edition.xml(), Place::STANDARD_MIM);
    document.open("objectModel", 0)?;
    let mut forms: Vec<Form> = Vec::new();
    let mut skipped_level = usize::MAX;
    for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let level = (line.len() - line.trim_ascii_start().len()) / 2;
        let mut words = line.split_ascii_whitespace().peekable();
        if level > skipped_level {
            continue;
        }
        if marks.iter().any(|(mark, applies)| words.next_if_eq(mark).is_some() && !applies) {
            skipped_level = level;
            continue;
        }
        skipped_level = usize::MAX;
        let Some(keyword) = words.next() else { continue };
        if keyword == "form" {
            forms.extend(Form::new(words));
            continue;
        }
        while document.unclosed.len() > level + 1 {
            document.close();
        }
        let form = forms.iter().find(|form| form.keyword == keyword);
        document.open(form.map_or(keyword, |form| form.tag), 0)?;
        let (columns, defaults) = form.map_or((&[][..], &[][..]), |form| (&form.columns, &form.defaults));
        let mut columns = columns.iter();
        let given = words.filter_map(|word| word.split_once('=').or_else(|| Some((*columns.next()?, word))));
        // The first property with a tag is the one that counts.
        for (tag, value) in given.chain(defaults.iter().copied()) {
            document.leaf(tag, pick(value), 0)?;
        }
    }
    while !document.unclosed.is_empty() {
        document.close();
    }
    Ok(document)
}

struct Form {
    keyword: &'static str,
    tag: &'static str,
    columns: Vec<&'static str>,
    defaults: Vec<(&'static str, &'static str)>,
}

impl Form {
    fn new(mut words: impl Iterator<Item = &'static str> + Clone) -> Option<Self> {
        Some(Self {
            keyword: words.next()?,
            tag: words.next()?,
            columns: words.clone().filter(|word| !word.contains('=')).collect(),
            defaults: words.filter_map(|word| word.split_once('=')).collect(),
        })
    }
}
