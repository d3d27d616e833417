//! What the runner tells the federates of one run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::model::Format;

const FILE: &str = "plan.json";

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub workload: String,
    pub size: usize,
    pub roles: usize,
    pub address: String,
    /// The start of each federation's name.
    pub federation: String,
    pub modules: Vec<PathBuf>,
    pub format: Format,
    /// The server's process.
    pub server: u32,
    /// How long to measure, and how long to run before that.
    pub seconds: f64,
    pub warm_up: f64,
    /// How long to wait for declarations, on an RTI where they take effect after the call.
    pub settling: f64,
    /// Whether the federates resign after the last round, which is not timed, or just end.
    pub resigns: bool,
}

impl Plan {
    pub fn write(&self, directory: &Path) -> Result<()> {
        Board::create(directory)?;
        Ok(fs::write(directory.join(FILE), serde_json::to_vec(self)?)?)
    }

    pub(crate) fn read(directory: &Path) -> Result<Self> {
        Ok(serde_json::from_slice(&fs::read(directory.join(FILE))?)?)
    }
}
