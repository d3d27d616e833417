//! The generated part of `docs/conformance.md`.

use anyhow::{Context, Result};
use partita::Edition;

use crate::catalogue::{BEYOND_A_CALLER, CALLBACKS, EDITIONS, Entry, SERVICES};
use crate::drivers::year;
use crate::frame::{Basis, ErrorKind, Reached};
use crate::report::Run;
use crate::runner::Record;

const MARKER: &str = "<!-- `cargo xtask conformance --update` writes the rest of this page. -->\n";

/// Replaces what follows the marker with what these runs reached.
pub fn update(page: &str, runs: &[Run]) -> Result<String> {
    let (prose, _) = page.split_once(MARKER).with_context(|| format!("the page lacks the line {MARKER}"))?;
    let mut page = format!(
        "{prose}{MARKER}\n### Services\n\n| Service | Exceptions reached | A scenario |\n|---|---|---|\n"
    );
    for service in SERVICES.iter() {
        let example = example(service, runs, |reached| reached.services.contains(service.name));
        page += &format!("| {} | {} | {example} |\n", heading(service), exceptions(service, runs));
    }
    page += "\n### Callbacks\n\n| Callback | A scenario |\n|---|---|\n";
    for callback in CALLBACKS.iter() {
        let example = example(callback, runs, |reached| reached.callbacks.contains(callback.name));
        page += &format!("| {} | {example} |\n", heading(callback));
    }
    page +=
        "\n### Exceptions that the suite does not reach\n\n| Service | Exception | Why |\n|---|---|---|\n";
    for (service, kind, reason) in BEYOND_A_CALLER {
        let service = SERVICES.iter().find(|entry| entry.name == *service).map_or("Any", |entry| entry.title);
        page += &format!("| {service} | {} | It {reason}. |\n", kind.name(Edition::Ieee2025));
    }
    Ok(page)
}

fn heading(entry: &Entry) -> String {
    format!("{}{}", entry.title, if entry.only == Some(Edition::Ieee2010) { ", 2010 only" } else { "" })
}

fn exceptions(service: &Entry, runs: &[Run]) -> String {
    let reached = |kind: ErrorKind, edition| {
        let pair = (service.name, kind.name(edition).to_owned());
        let mut records = runs.iter().filter(|run| run.edition == edition).flat_map(|run| &run.records);
        !service.raises(kind, edition) || records.any(|record| record.reached.exceptions.contains(&pair))
    };
    let listed = service.exceptions.iter().filter(|(kind, _)| !service.is_beyond_a_caller(*kind));
    let words = listed.map(|&(kind, only)| {
        let name = match kind {
            ErrorKind::NotConnected => "C",
            ErrorKind::FederateNotExecutionMember => "M",
            ErrorKind::SaveInProgress => "S",
            ErrorKind::RestoreInProgress => "R",
            _ => kind.name(only.unwrap_or(Edition::Ieee2025)),
        };
        let edition = only.map(|edition| format!(" ({})", year(edition))).unwrap_or_default();
        let gap =
            if EDITIONS.iter().all(|&edition| reached(kind, edition)) { "" } else { " **(not reached)**" };
        format!("{name}{edition}{gap}")
    });
    Vec::from_iter(words).join(", ")
}

/// A scenario that reached it: one that cites its clause, if there is one.
fn example(entry: &Entry, runs: &[Run], reaches: impl Fn(&Reached) -> bool) -> String {
    let cites = |record: &Record| match record.case.scenario.basis {
        Basis::Standard(clauses) => {
            clauses.split(", ").any(|clause| entry.title.ends_with(&format!("({clause})")))
        }
        Basis::Partita => false,
    };
    let runs = runs.iter().filter(|run| EDITIONS.contains(&run.edition) || entry.only == Some(run.edition));
    let records = runs.flat_map(|run| &run.records).filter(|record| reaches(&record.reached));
    let best =
        records.min_by_key(|record| (!cites(record), record.reached.services.len(), record.case.name()));
    best.map_or("**not reached**".into(), |record| format!("`{}`", record.case.name()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_kept_and_gaps_are_shown() {
        let page = update(&format!("Prose.\n{MARKER}stale"), &[]).unwrap();
        assert!(page.starts_with("Prose.\n") && !page.contains("stale"));
        assert!(
            page.contains("| List Federation Executions (4.7) | C **(not reached)** | **not reached** |")
        );
        assert!(update("No marker.", &[]).is_err());
    }
}
