//! Expands the templates that `java-binding/README.md` describes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

pub type Row = BTreeMap<String, String>;
pub type Tables = BTreeMap<String, Vec<Row>>;

/// The rows whose columns a template can name, outermost first.
#[derive(Clone)]
pub struct Scope<'a> {
    pub tables: &'a Tables,
    pub rows: Vec<&'a Row>,
}

impl<'a> Scope<'a> {
    pub fn expand(&self, template: &str) -> Result<String> {
        let mut text = String::new();
        self.expand_lines(&template.lines().collect::<Vec<_>>(), &mut text)?;
        Ok(text)
    }

    fn expand_lines<'t>(&self, mut lines: Lines<'t>, text: &mut String) -> Result<()> {
        while let Some((line, rest)) = lines.split_first() {
            lines = rest;
            let Some((keyword, argument)) = directive(line) else {
                *text += &self.substitute(line)?;
                text.push('\n');
                continue;
            };
            let (body, otherwise, after) =
                split_block(rest).with_context(|| format!("`{line}` has no #end"))?;
            match keyword {
                "if" => self.expand_lines(if self.holds(argument)? { body } else { otherwise }, text)?,
                "each" => {
                    for row in self.table(argument)? {
                        self.with(row).expand_lines(body, text)?;
                    }
                }
                "for" => {
                    for item in self.value(argument)?.split_whitespace().zip(1..).map(item_row) {
                        self.with(&item).expand_lines(body, text)?;
                    }
                }
                _ => bail!("`{line}` is out of place"),
            }
            lines = after;
        }
        Ok(())
    }

    pub fn with<'b>(&'b self, row: &'b Row) -> Scope<'b> {
        Scope { tables: self.tables, rows: self.rows.iter().copied().chain([row]).collect() }
    }

    /// The rows of a table that this edition has.
    pub fn table(&self, name: &str) -> Result<Vec<&'a Row>> {
        let year = self.value("Year").unwrap_or_default();
        let limit = |row: &'a Row, column| row.get(column).filter(|limit| !limit.is_empty());
        let applies = |row: &&'a Row| {
            limit(row, "Since").is_none_or(|since| *since <= year)
                && limit(row, "Until").is_none_or(|until| *until >= year)
        };
        Ok(self
            .tables
            .get(name)
            .with_context(|| format!("no table {name}"))?
            .iter()
            .filter(applies)
            .collect())
    }

    /// Replaces each `$Column$` by its value.
    pub fn substitute(&self, line: &str) -> Result<String> {
        let pieces = line.split('$').enumerate();
        pieces
            .map(|(index, piece)| if index % 2 == 0 { Ok(piece.to_owned()) } else { self.value(piece) })
            .collect()
    }

    /// A column's name in lower case gives its value with a small first letter.
    fn value(&self, column: &str) -> Result<String> {
        let find = |column: &str| self.rows.iter().rev().find_map(|row| row.get(column));
        let lowered = || find(&capitalized(column)).map(|value| with_first(value, char::to_ascii_lowercase));
        find(column).cloned().or_else(lowered).with_context(|| format!("no column {column}"))
    }

    /// Years hold in those editions. A column holds unless it is empty, or has the year of a later edition.
    pub fn holds(&self, condition: &str) -> Result<bool> {
        let is_year = |text: &str| text.parse::<u16>().is_ok_and(|number| number >= 1998);
        let year = self.value("Year")?;
        if condition.split(' ').all(is_year) {
            return Ok(condition.split(' ').any(|named| named == year));
        }
        let value = self.value(condition)?;
        Ok(if is_year(&value) { value <= year } else { !value.is_empty() })
    }
}

fn item_row((item, number): (&str, u32)) -> Row {
    Row::from([("Item".into(), item.into()), ("ItemNumber".into(), number.to_string())])
}

pub fn capitalized(name: &str) -> String {
    with_first(name, char::to_ascii_uppercase)
}

fn with_first(name: &str, change: fn(&char) -> char) -> String {
    let mut characters = name.chars();
    characters.next().iter().map(change).chain(characters).collect()
}

fn directive(line: &str) -> Option<(&str, &str)> {
    let directive = line.trim().strip_prefix("// #")?;
    Some(directive.split_once(' ').unwrap_or((directive, "")))
}

type Lines<'a> = &'a [&'a str];

/// The lines up to `#else`, those from there to `#end`, and the rest.
fn split_block<'a>(lines: Lines<'a>) -> Option<(Lines<'a>, Lines<'a>, Lines<'a>)> {
    let (mut depth, mut middle) = (0, None);
    for (index, line) in lines.iter().enumerate() {
        match directive(line).map(|(keyword, _)| keyword) {
            Some("else") if depth == 0 => middle = Some(index),
            Some("end") if depth == 0 => {
                let otherwise = middle.map_or(&[][..], |middle| &lines[middle + 1..index]);
                return Some((&lines[..middle.unwrap_or(index)], otherwise, &lines[index + 1..]));
            }
            Some("end") => depth -= 1,
            Some("if" | "each" | "for") => depth += 1,
            _ => {}
        }
    }
    None
}

/// Reads `[name]` sections, each with a heading row, whose columns are separated by `|`.
pub fn parse_tables(text: &str) -> Tables {
    let mut tables = Tables::new();
    let (mut name, mut columns) = ("", Vec::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        let cells = line.split('|').map(|cell| cell.trim().to_owned());
        if let Some(section) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            (name, columns) = (section, Vec::new());
        } else if columns.is_empty() {
            columns = cells.collect();
        } else {
            let row = columns.iter().cloned().zip(cells.chain(std::iter::repeat(String::new())));
            tables.entry(name.to_owned()).or_default().push(row.collect());
        }
    }
    tables
}

/// Gives each top-level type a file of its own, with the package and the imports. Returns paths and texts.
pub fn split_types(source: &str) -> Result<Vec<(String, String)>> {
    let (mut files, mut header, mut body) = (Vec::new(), String::new(), String::new());
    let (mut package, mut name) = (String::new(), None);
    for line in source.lines().skip_while(|line| !line.starts_with("package ")) {
        if let Some(declared) = line.strip_prefix("package ") {
            package = declared.trim_end_matches(';').replace('.', "/");
            header = format!("{line}\n\n");
        } else if line.starts_with("import ") {
            header += &format!("{line}\n");
        } else {
            body += &format!("{line}\n");
            if line.starts_with(char::is_alphabetic) {
                let mut words = line.split([' ', '<']);
                name = words.find(|word| ["class", "interface", "enum"].contains(word)).and(words.next());
            }
            if line.ends_with('}') && !line.starts_with([' ', '/']) {
                let name = name.take().with_context(|| format!("no type is declared in {body}"))?;
                files.push((format!("{package}/{name}.java"), format!("{header}\n{}", body.trim_start())));
                body.clear();
            }
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_conditions_follow_the_edition() {
        let tables = parse_tables("[e]\nYear\n2010\n2025\n[t]\nKind | Since | Copy\nAb | | 2025\nCd | 2025");
        let template = "// #each t\n// #if Copy\n$Kind$\n// #else\n$kind$$Year$\n// #end\n// #end";
        let expand = |edition| Scope { tables: &tables, rows: vec![&tables["e"][edition]] }.expand(template);
        assert_eq!(expand(0).unwrap(), "ab2010\n");
        assert_eq!(expand(1).unwrap(), "Ab\ncd2025\n");
    }

    #[test]
    fn a_cell_can_be_a_list_and_a_condition_can_name_several_years() {
        let tables = parse_tables("[e]\nYear | Words\n2000 | a b");
        let template = "// #if 1998 2000\n// #for Words\n$Item$$ItemNumber$\n// #end\n// #end";
        assert_eq!(
            Scope { tables: &tables, rows: vec![&tables["e"][0]] }.expand(template).unwrap(),
            "a1\nb2\n"
        );
    }

    #[test]
    fn mistakes_are_named() {
        let scope = Scope { tables: &Tables::new(), rows: Vec::new() };
        let failure = |template| scope.expand(template).unwrap_err().to_string();
        assert_eq!(failure("$Typo$"), "no column Typo");
        assert_eq!(failure("// #each t\n// #end"), "no table t");
        assert_eq!(failure("// #if 2010"), "`// #if 2010` has no #end");
    }
}
