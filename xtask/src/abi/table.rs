//! Tab-separated tables with one heading row.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;

/// Cells by their column's heading.
pub type Row = HashMap<String, String>;

pub fn read(directory: &Path, name: &str) -> Result<Vec<Row>> {
    let path = directory.join(name).with_extension("tsv");
    let text = files::read(&path)?;
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let headings: Vec<_> = lines.next().into_iter().flatten().collect();
    let rows: Vec<Row> = lines.map(|cells| headings.iter().cloned().zip(cells).collect()).collect();
    ensure!(!rows.is_empty(), "{} has no rows", path.display());
    ensure!(rows.iter().all(|row| row.len() == headings.len()), "{} has a short row", path.display());
    Ok(rows)
}
