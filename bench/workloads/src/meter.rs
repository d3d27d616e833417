//! Turns clock readings into figures, which go to the runner as lines of `name value unit`.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::board::nanoseconds;

const SLICES: u64 = 5;

pub fn report(name: &str, value: f64, unit: &str) {
    println!("{name} {value} {unit}");
}

/// Measures a steady state, as the median of a few slices of time.
pub struct Meter {
    /// When the warm-up ends, and when the measurement does.
    start: u64,
    end: u64,
    /// When this slice began, and how much was done by then.
    slice: Option<(u64, u64)>,
    rates: Vec<f64>,
    latencies: Vec<u64>,
}

impl Meter {
    pub fn new(warm_up: f64, seconds: f64) -> Self {
        let start = nanoseconds() + (warm_up * 1e9) as u64;
        Self { start, end: start + (seconds * 1e9) as u64, slice: None, rates: vec![], latencies: vec![] }
    }

    /// Takes the number of operations so far.
    #[inline]
    pub fn goes_on(&mut self, done: u64) -> bool {
        let now = nanoseconds();
        match self.slice {
            None if now >= self.start && done > 0 => self.slice = Some((now, done)),
            Some((began, before)) if now - began >= (self.end - self.start) / SLICES && done > before => {
                self.rates.push((done - before) as f64 * 1e9 / (now - began) as f64);
                self.slice = Some((now, done));
                return now < self.end;
            }
            _ => {}
        }
        true
    }

    #[inline]
    pub fn add_latency(&mut self, nanoseconds: u64) {
        if self.slice.is_some() {
            self.latencies.push(nanoseconds);
        }
    }

    /// Operations a second.
    pub fn rate(mut self) -> f64 {
        self.rates.sort_by(f64::total_cmp);
        self.rates[self.rates.len() / 2]
    }

    pub fn report_latency(mut self) {
        self.latencies.sort_unstable();
        for (name, percent) in [("median", 50), ("p99", 99)] {
            report(name, self.latencies[self.latencies.len() * percent / 100] as f64 / 1e3, "µs");
        }
    }
}

pub fn peak_mebibytes(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak memory")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

pub fn cpu_seconds(process: u32) -> Result<f64> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both outputs are valid.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    ensure!(is_read, "cannot read the CPU time of process {process}");
    Ok(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}
