//! The benchmark's command line, which `cargo xtask bench` reads too.

use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The workloads to run; by default, all
    pub workloads: Vec<String>,
    /// The interfaces to run them through; by default, all
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub interface: Vec<String>,
    /// small, usual, large or a number
    #[arg(long, value_delimiter = ',', default_value = "small,usual,large")]
    pub size: Vec<String>,
    /// How long to measure each figure
    #[arg(long, default_value_t = 0.2)]
    pub seconds: f64,
    /// How many times to run each case, for the median
    #[arg(long, default_value = "1")]
    pub runs: NonZeroUsize,
    /// An installed OpenRTI, to time as well at every size but the large one
    #[arg(long, value_name = "DIR")]
    pub peer: Option<PathBuf>,
    /// An installed Partita, to time in place of a new build
    #[arg(long, value_name = "DIR")]
    pub prefix: Option<PathBuf>,
    /// Add to the last results, and do not start afresh
    #[arg(long)]
    pub keep: bool,
}
