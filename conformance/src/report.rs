//! What a run comes to: a table, and JUnit XML.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::runner::{Record, Verdict};

/// The records of one target.
pub struct Run {
    pub target: String,
    pub edition: partita::Edition,
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Tally {
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut tally = Self::default();
        for record in records {
            match record.verdict {
                Verdict::Passed => tally.passed += 1,
                Verdict::Failed(_) => tally.failed += 1,
                Verdict::Skipped(_) => tally.skipped += 1,
            }
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}

/// One record, in words. A failure has its clause.
pub fn describe(target: &str, record: &Record) -> String {
    let name = record.case.name();
    match &record.verdict {
        Verdict::Passed => format!("passed  {target} {name} ({} ms)", record.duration.as_millis()),
        Verdict::Skipped(reason) => format!("skipped {target} {name}: {reason}"),
        Verdict::Failed(cause) => {
            format!(
                "FAILED  {target} {name} ({})\n    {}",
                record.case.basis(),
                printable(cause).replace('\n', "\n    ")
            )
        }
    }
}

/// A row for each group and, if there are several, for each target. Then the reasons for skipping.
pub fn table(runs: &[Run]) -> String {
    let records = || runs.iter().flat_map(|run| &run.records);
    let row = |name: &str, tally: Tally| {
        format!("{name:<24}{:>8}{:>8}{:>8}\n", tally.passed, tally.failed, tally.skipped)
    };
    let heading = |name: &str| format!("\n{name:<24}{:>8}{:>8}{:>8}\n", "passed", "failed", "skipped");

    let (mut groups, mut reasons) = (Vec::new(), BTreeMap::<&str, usize>::new());
    for record in records() {
        if !groups.contains(&record.case.group) {
            groups.push(record.case.group);
        }
        if let Verdict::Skipped(reason) = &record.verdict {
            *reasons.entry(reason).or_default() += 1;
        }
    }
    let mut text = heading("group");
    text.extend(
        groups.iter().map(|&group| row(group, Tally::of(records().filter(|r| r.case.group == group)))),
    );
    if runs.len() > 1 {
        text += &heading("driver/link");
        text.extend(runs.iter().map(|run| row(&run.target, Tally::of(&run.records))));
    }
    text += "\n";
    text.extend(reasons.iter().map(|(reason, count)| format!("{count} skipped: {}\n", printable(reason))));
    text
}

pub fn junit(runs: &[Run], output: impl Write) -> io::Result<()> {
    let mut writer = Writer::new_with_indent(output, b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").write_inner_content(|writer| {
        runs.iter().try_for_each(|run| {
            let tally = Tally::of(&run.records);
            let counts =
                [("tests", run.records.len()), ("failures", tally.failed), ("skipped", tally.skipped)];
            let counts = counts.map(|(name, count)| (name, count.to_string()));
            let suite = writer.create_element("testsuite").with_attribute(("name", &*run.target));
            suite
                .with_attributes(counts.iter().map(|(name, count)| (*name, count.as_str())))
                .write_inner_content(|writer| run.records.iter().try_for_each(|r| test_case(writer, run, r)))
                .map(drop)
        })
    })?;
    writeln!(writer.get_mut())?;
    writer.get_mut().flush()
}

fn test_case(writer: &mut Writer<impl Write>, run: &Run, record: &Record) -> io::Result<()> {
    let element = writer.create_element("testcase").with_attributes([
        ("classname", &*format!("{}.{}", run.target, record.case.group)),
        ("name", record.case.scenario.name),
        ("time", &format!("{:.3}", record.duration.as_secs_f64())),
    ]);
    match &record.verdict {
        Verdict::Passed => element.write_empty(),
        Verdict::Skipped(reason) => element.write_inner_content(|writer| {
            writer
                .create_element("skipped")
                .with_attribute(("message", &*printable(reason)))
                .write_empty()
                .map(drop)
        }),
        Verdict::Failed(cause) => element.write_inner_content(|writer| {
            let failure = writer.create_element("failure").with_attribute(("message", &*record.case.basis()));
            failure.write_text_content(BytesText::new(&printable(cause))).map(drop)
        }),
    }
    .map(drop)
}

/// An RTI's words may hold anything, and neither XML nor a terminal takes control characters as text.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| (c.is_control() && !"\n\t".contains(c)) || "\u{fffe}\u{ffff}".contains(c),
        "\u{fffd}",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Case;

    fn run() -> Run {
        let case = Case::select(&["a_callback_may_send_but_not_evoke".into()]).unwrap()[0];
        let verdicts =
            [Verdict::Passed, Verdict::Failed("<a> \u{1b}".into()), Verdict::Skipped("\"b\"".into())];
        let record =
            |verdict| Record { case, verdict, duration: Default::default(), reached: Default::default() };
        Run {
            target: "c/tcp".into(),
            edition: partita::Edition::Ieee2010,
            records: verdicts.map(record).into(),
        }
    }

    #[test]
    fn junit_has_the_counts_and_the_clause_and_keeps_text_as_text() {
        let mut xml = Vec::new();
        junit(&[run()], &mut xml).unwrap();
        let xml = String::from_utf8(xml).unwrap();
        assert!(xml.contains(r#"<testsuite name="c/tcp" tests="3" failures="1" skipped="1">"#), "{xml}");
        assert!(
            xml.contains("<failure message=\"IEEE 1516.1-2010, 10.41\">&lt;a&gt; \u{fffd}</failure>"),
            "{xml}"
        );
        assert!(xml.contains(r#"<skipped message="&quot;b&quot;"/>"#), "{xml}");
    }

    #[test]
    fn the_table_counts_by_group_and_gives_reasons() {
        let table = table(&[run()]);
        assert!(
            table.lines().any(|line| line.split_whitespace().eq(["ambassador", "1", "1", "1"])),
            "{table}"
        );
        assert!(table.ends_with("1 skipped: \"b\"\n"), "{table}");
    }
}
