//! What a process holds, and whether that grows.

use std::fs;

use anyhow::{Context, Result, ensure};
use rustix::process::Pid;

use crate::process::until;

/// What the allocator's whims may add between two medians, while messages are short.
pub const ALLOWANCE_KIB: u64 = 512;

/// The lanes between the two federates that stay may open late, and each takes two mappings.
const LATE_HANDLES: [u64; 3] = [0, 0, 4];

pub struct Gauge {
    name: &'static str,
    process: Pid,
    private_kib: Vec<u64>,
    /// Descriptors, threads and mappings of shared memory.
    handles: Vec<[u64; 3]>,
}

/// For the server, and for this process, which has the federates that stay.
pub fn gauges(server: Pid) -> [Gauge; 2] {
    [("server", server), ("federates", rustix::process::getpid())].map(|(name, process)| Gauge {
        name,
        process,
        private_kib: Vec::new(),
        handles: Vec::new(),
    })
}

impl Gauge {
    pub fn sample(&mut self) -> Result<()> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process))?;
        let private =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.split_whitespace().next());
        self.private_kib.push(private.context("the process has ended")?.parse()?);
        self.handles.push(self.count_handles()?);
        Ok(())
    }

    fn count_handles(&self) -> Result<[u64; 3]> {
        let entries = |folder| fs::read_dir(format!("/proc/{}/{folder}", self.process)).map(Iterator::count);
        let mappings = fs::read_to_string(format!("/proc/{}/maps", self.process))?.matches("/memfd:").count();
        Ok([entries("fd")?, entries("task")?, mappings].map(|count| count as u64))
    }

    /// Holds the last quarter of the samples against the second. The first is for warming up.
    pub fn judge(&self, allowance_kib: Option<u64>) -> Result<()> {
        let quarter = self.private_kib.len() / 4;
        let medians = [0, 1, 2, 3].map(|index| {
            let mut samples = self.private_kib[index * quarter..][..quarter].to_vec();
            samples.sort_unstable();
            samples[quarter / 2]
        });
        let early =
            [0, 1, 2].map(|kind| self.handles[..quarter].iter().map(|it| it[kind]).max().unwrap_or(0));
        let mut now = early;
        let settled = until("what was opened is closed", || {
            now = self.count_handles()?;
            Ok((0..now.len()).all(|kind| now[kind] <= early[kind] + LATE_HANDLES[kind]))
        });
        println!(
            "{}: KiB in each quarter {medians:?}; descriptors, threads and shared mappings {early:?}, then {now:?}",
            self.name
        );
        let is_flat = allowance_kib.is_none_or(|allowance| medians[3] <= medians[1] + allowance);
        ensure!(is_flat, "the memory of the {} has grown", self.name);
        settled
    }
}
