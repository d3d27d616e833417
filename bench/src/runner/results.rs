//! The figures, their table, and the gaps between them and the goals.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Result, bail};
use partita_workloads::workloads::{self, Kind, WORKLOADS, Workload};

use crate::interfaces::{self, BASELINE, INTERFACES, Interface, Link};

/// Partita is at least this much faster than the peer, and no interface this much slower than the baseline.
const FACTOR: f64 = 2.0;
/// The most that ten times the size may cost.
const GROWTH: f64 = 12.0;

pub struct Figure {
    pub workload: &'static Workload,
    pub interface: &'static Interface,
    pub size: usize,
    pub name: String,
    pub value: f64,
    pub unit: String,
}

impl Figure {
    /// Reads its fields in order, with white space between them.
    pub fn parse(line: &str) -> Result<Self> {
        let [workload, interface, size, name, value, unit] = Vec::from_iter(line.split_whitespace())[..]
        else {
            bail!("{line:?} is not a figure")
        };
        Ok(Self {
            workload: workloads::named(workload)?,
            interface: interfaces::named(interface)?,
            size: size.parse()?,
            name: name.to_owned(),
            value: value.parse()?,
            unit: unit.to_owned(),
        })
    }

    /// Higher is better.
    pub fn speed(&self) -> f64 {
        if self.unit.ends_with("/s") { self.value } else { self.value.recip() }
    }

    /// It is a time or a rate, and not a use of memory or CPU.
    pub fn is_speed(&self) -> bool {
        !["MiB", "%"].contains(&self.unit.as_str())
    }

    fn row(&self) -> (&str, &str, usize) {
        (self.workload.name, &self.name, self.size)
    }

    fn label(&self) -> String {
        format!("{}.{}, {} {}", self.workload.name, self.name, self.size, self.workload.measure)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", rounded(self.value), self.unit)
    }
}

/// Each run has the same figures, though not always in the same order.
pub fn medians(mut runs: Vec<Vec<Figure>>) -> Vec<Figure> {
    let mut figures = runs.pop().unwrap_or_default();
    for figure in &mut figures {
        let others = runs.iter().flatten().filter(|other| other.name == figure.name);
        let mut values = Vec::from_iter(others.map(|other| other.value).chain([figure.value]));
        values.sort_by(f64::total_cmp);
        figure.value = values[values.len() / 2];
    }
    figures
}

/// To three digits.
pub fn rounded(value: f64) -> String {
    let (value, suffix) = match value {
        1e6.. => (value / 1e6, "M"),
        1e4.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    let decimals = [100.0, 10.0, 0.1].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}{suffix}")
}

/// In the order of the workloads, and within one as they came.
#[derive(Default)]
pub struct Results(pub Vec<Figure>);

impl Results {
    pub fn read(path: &Path) -> Result<Self> {
        fs::read_to_string(path)?.lines().map(Figure::parse).collect::<Result<_>>().map(Self)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let line = |Figure { workload, interface, size, name, value, unit }: &Figure| {
            format!("{}\t{}\t{size}\t{name}\t{value}\t{unit}\n", workload.name, interface.name)
        };
        Ok(fs::write(path, self.0.iter().map(line).collect::<String>())?)
    }

    pub fn add(&mut self, figures: Vec<Figure>) {
        for figure in figures {
            match self
                .0
                .iter_mut()
                .find(|it| it.row() == figure.row() && it.interface.name == figure.interface.name)
            {
                Some(old) => *old = figure,
                None => self.0.push(figure),
            }
        }
        self.0.sort_by_key(|it| (WORKLOADS.iter().position(|other| other.name == it.workload.name), it.size));
    }

    /// The same figure through another interface, or at another size.
    pub fn like(&self, figure: &Figure, interface: &str, size: usize) -> Option<&Figure> {
        let row = (figure.workload.name, figure.name.as_str(), size);
        self.0.iter().find(|other| other.row() == row && other.interface.name == interface)
    }

    pub fn interfaces(&self) -> Vec<&'static Interface> {
        INTERFACES.iter().filter(|it| self.0.iter().any(|figure| figure.interface.name == it.name)).collect()
    }

    /// A Markdown table, and then the gaps.
    pub fn report(&self) -> String {
        let names = Vec::from_iter(self.interfaces().iter().map(|interface| interface.name));
        let line = |label: &str, cells: Vec<String>| {
            let cells =
                cells.iter().zip(&names).map(|(cell, name)| format!(" {cell:>0$} |", name.len().max(6)));
            format!("| {label:54} |{}\n", cells.collect::<String>())
        };
        let mut text = line("Figure", names.iter().map(|name| name.to_string()).collect());
        text += &line("---", vec!["---:".to_owned(); names.len()]);
        for (index, figure) in self.0.iter().enumerate() {
            if self.0[..index].iter().all(|earlier| earlier.row() != figure.row()) {
                let cell = |name| self.like(figure, name, figure.size).map(|it| rounded(it.value));
                let cells = names.iter().map(|name| cell(name).unwrap_or_default()).collect();
                text += &line(&format!("{}, {}", figure.label(), figure.unit), cells);
            }
        }
        let mut gaps = Vec::from_iter(self.0.iter().flat_map(|figure| self.gaps(figure)).flatten());
        gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
        if !gaps.is_empty() {
            text += "\nShort of the goals, the worst first:\n";
        }
        gaps.iter().fold(text, |text, (_, gap)| format!("{text}- {gap}\n"))
    }

    /// Each with the factor by which it misses its goal.
    fn gaps(&self, figure: &Figure) -> [Option<(f64, String)>; 3] {
        let Figure { workload, interface, size, .. } = *figure;
        let beside = |name, size| self.like(figure, name, size).map(|other| other.speed() / figure.speed());
        let gap = |factor: f64, text: String| {
            (factor > 1.0).then(|| (factor, format!("{}: {text}", figure.label())))
        };

        let behind_peer = interface.rival.filter(|_| figure.is_speed()).and_then(|rival| {
            let ratio = beside(rival, size)?;
            gap(FACTOR / ratio, format!("{rival} is only {ratio:.2} times as fast as {}", interface.name))
        });
        let is_held_to_baseline = interface.link == Link::Local && figure.is_speed();
        let behind_baseline = beside(BASELINE, size).filter(|_| is_held_to_baseline).and_then(|ratio| {
            gap(ratio / FACTOR, format!("{} is {ratio:.2} times as slow as {BASELINE}", interface.name))
        });
        let is_growing =
            workload.kind == Kind::Job && workload.measure != "federates" && interface.rival.is_none();
        let overgrown = beside(interface.name, size / 10).filter(|_| is_growing).and_then(|ratio| {
            gap(ratio / GROWTH, format!("through {}, {ratio:.1} times the cost of a tenth", interface.name))
        });
        [behind_peer, behind_baseline, overgrown]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_names_each_missed_goal_and_no_other() {
        let lines = [
            "update cpp-2010 64 rate 3000000 messages/s",
            "update rust 64 rate 1600000 messages/s",
            "update java-2010 64 rate 1000000 messages/s",
            "update tls 64 rate 1000 messages/s",
            "update openrti-2010 64 rate 2500000 messages/s",
            "register c 100 time 1 ms",
            "register c 1000 time 15 ms",
            "register c 100 server 2 MiB",
            "register c 1000 server 20 MiB",
        ];
        let mut results = Results::default();
        results.add(lines.map(|line| Figure::parse(line).unwrap()).into());
        let report = results.report();
        assert_eq!(
            Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("- "))),
            [
                "update.rate, 64 bytes: cpp-2010 is only 1.20 times as fast as openrti-2010",
                "update.rate, 64 bytes: java-2010 is 3.00 times as slow as cpp-2010",
                "register.time, 1000 objects: through c, 15.0 times the cost of a tenth",
            ]
        );
    }
}
