//! Plays scenarios, several at a time.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use crate::drivers::year;
use crate::frame::{Basis, Edition, Need, Reached, Scenario, Skipped, Stage};
use crate::scenarios::{GROUPS, SINCE_2010};
use crate::site::{Link, Site, Target};

/// A scenario in its group.
#[derive(Clone, Copy)]
pub struct Case {
    pub group: &'static str,
    pub scenario: &'static Scenario,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed(String),
    Skipped(String),
}

pub struct Record {
    pub case: Case,
    pub verdict: Verdict,
    pub duration: Duration,
    pub reached: Reached,
}

impl Case {
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS
            .iter()
            .flat_map(|&(group, scenarios)| scenarios.iter().map(move |scenario| Self { group, scenario }))
    }

    /// Those that any filter picks, or all. A filter is a group, a field case, or part of a name.
    pub fn select(filters: &[String]) -> Result<Vec<Self>> {
        let picks = |case: &Self, filter: &str| match GROUPS.iter().any(|(group, _)| *group == filter) {
            true => case.group == filter,
            false => case.scenario.field_case == Some(filter) || case.name().contains(filter),
        };
        for filter in filters {
            ensure!(Self::all().any(|case| picks(&case, filter)), "no scenario or group matches {filter:?}");
        }
        let picked = |case: &Self| filters.is_empty() || filters.iter().any(|filter| picks(case, filter));
        Ok(Self::all().filter(picked).collect())
    }

    pub fn name(&self) -> String {
        format!("{}/{}", self.group, self.scenario.name)
    }

    /// What says that the scenario is right.
    pub fn basis(&self) -> String {
        match self.scenario.basis {
            Basis::Standard(clause) if clause.starts_with("IEEE") || clause.starts_with("HLA 1.3") => {
                clause.into()
            }
            Basis::Standard(clause) => {
                format!("IEEE 1516.1-{}, {clause}", year(self.scenario.first_edition.max(Edition::Ieee2010)))
            }
            Basis::Partita => "Partita's own promise".into(),
        }
    }

    pub fn applies_to(&self, target: &Target) -> bool {
        let first = if SINCE_2010.contains(&self.group) { Edition::Ieee2010 } else { Edition::Hla13 };
        (self.scenario.first_edition.max(first)..=self.scenario.last_edition).contains(&target.driver.edition)
    }

    fn obstacle(&self, target: &Target) -> Option<&'static str> {
        if self.scenario.basis == Basis::Partita && target.link == Link::Given {
            return Some("it is not required by the standard");
        }
        self.scenario.needs.iter().find_map(|need| match need {
            Need::OwnProcess if target.link == Link::Inproc => Some("it needs a process for each federate"),
            Need::OwnServer if !target.has_server() => Some("it needs a server of its own"),
            Need::FederateProtocol if target.link != Link::Fedpro => Some("it needs the Federate Protocol"),
            Need::LocalComponent if target.link == Link::Fedpro => {
                Some("it needs the RTI in its own process")
            }
            Need::Cxx if !target.driver.is_cxx() => Some("it needs a C++ API"),
            Need::Java if !target.driver.is_java() => Some("it needs a Java API"),
            _ => None,
        })
    }
}

/// Returns a record for each case, in order. `done` sees each as it ends.
pub fn run(
    target: &Target,
    cases: &[Case],
    jobs: usize,
    done: impl Fn(&Record) + Sync,
) -> Result<Vec<Record>> {
    let site = Site::open(target.clone())?;
    let (next, records) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(&case) = cases.get(index)
                {
                    let start = Instant::now();
                    let (verdict, reached) = play(&site, case)
                        .unwrap_or_else(|error| (Verdict::Failed(format!("{error:#}")), Reached::default()));
                    let record = Record { case, verdict, duration: start.elapsed(), reached };
                    done(&record);
                    records.lock().push((index, record));
                }
            });
        }
    });
    let mut records = records.into_inner();
    records.sort_by_key(|(index, _)| *index);
    Ok(records.into_iter().map(|(_, record)| record).collect())
}

fn play(shared: &Arc<Site>, case: Case) -> Result<(Verdict, Reached)> {
    if let Some(reason) = case.obstacle(&shared.target) {
        return Ok((Verdict::Skipped(reason.into()), Reached::default()));
    }
    let own_server = case.scenario.needs.contains(&Need::OwnServer);
    let stage = Stage::new(if own_server { Site::open(shared.target.clone())? } else { shared.clone() })?;
    let verdict = match catch(|| (case.scenario.play)(&stage)) {
        Verdict::Failed(cause) => Verdict::Failed(format!("{cause}\n{}", stage.output()).trim_end().into()),
        verdict => match catch(|| stage.clear()) {
            Verdict::Failed(cause) => Verdict::Failed(format!("while leaving: {cause}\n{}", stage.output())),
            _ => verdict,
        },
    };
    let reached = if verdict == Verdict::Passed { stage.reached() } else { Reached::default() };
    Ok((verdict, reached))
}

thread_local! {
    /// Present while a scenario plays on this thread, to take the place and the words of its panic.
    static FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn catch(play: impl FnOnce()) -> Verdict {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            FAILURE.with_borrow_mut(|failure| match (failure, panic.location()) {
                (Some(failure), Some(place)) => {
                    let words = panic.payload_as_str().unwrap_or_default();
                    *failure = format!("{}:{}: {words:.2000}", place.file(), place.line());
                }
                _ => usual(panic),
            });
        }));
    });
    FAILURE.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(play));
    let failure = FAILURE.take().unwrap_or_default();
    match result.map_err(|payload| payload.downcast::<Skipped>()) {
        Ok(()) => Verdict::Passed,
        Err(Ok(skipped)) => Verdict::Skipped(skipped.0),
        Err(Err(_)) => Verdict::Failed(failure),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::frame::skip;

    #[test]
    fn a_panic_fails_with_its_place_and_a_skip_keeps_its_reason() {
        assert_eq!(catch(|| {}), Verdict::Passed);
        assert_eq!(catch(|| skip("no encoders")), Verdict::Skipped("no encoders".into()));
        let (verdict, line) = (catch(|| panic!("wrong")), line!());
        assert_eq!(verdict, Verdict::Failed(format!("{}:{line}: wrong", file!())));
    }

    #[test]
    fn filters_pick_groups_field_cases_and_names() {
        let names =
            |filter: &str| Vec::from_iter(Case::select(&[filter.into()]).unwrap().iter().map(Case::name));
        assert!(names("ambassador").iter().all(|name| name.starts_with("ambassador/")));
        assert_eq!(names("any_thread_may"), ["ambassador/any_thread_may_call"]);
        assert!(names("F27").contains(&"ambassador/any_thread_may_call".into()));
        assert!(Case::select(&["no such thing".into()]).is_err());
    }

    #[test]
    fn names_are_unique() {
        let mut names = BTreeSet::new();
        Case::all().for_each(|case| assert!(names.insert(case.name()), "{} comes twice", case.name()));
    }
}
