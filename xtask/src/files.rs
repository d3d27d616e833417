//! File operations that leave an up-to-date file alone, so that builds stay incremental.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The entries of a directory, sorted; none if it does not exist.
pub fn list(directory: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let directory = directory.as_ref();
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("could not list {}", directory.display()))?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The files and links at or below `path`, sorted.
pub fn walk(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let path = path.as_ref();
    if path.is_file() || path.is_symlink() {
        return Ok(vec![path.to_owned()]);
    }
    Ok(list(path)?.iter().map(walk).collect::<Result<Vec<_>>>()?.concat())
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found == *extension))
}

pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    fs::read_to_string(path).with_context(|| format!("could not read {}", path.display()))
}

pub fn write(path: impl AsRef<Path>, text: &str) -> Result<()> {
    let path = path.as_ref();
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    replace(path, |fresh| fs::write(fresh, text))
}

/// Copies a file, with its modification time, or a link.
pub fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let (from, to) = (from.as_ref(), to.as_ref());
    if let Ok(target) = fs::read_link(from) {
        return link(target, to);
    }
    let source = fs::metadata(from).with_context(|| format!("could not read {}", from.display()))?;
    let modified = source.modified()?;
    if fs::symlink_metadata(to)
        .is_ok_and(|old| old.len() == source.len() && old.modified().ok() == Some(modified))
    {
        return Ok(());
    }
    replace(to, |fresh| {
        fs::copy(from, fresh)?;
        fs::File::open(fresh)?.set_modified(modified)
    })
}

pub fn copy_tree(from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
    let from = from.as_ref();
    walk(from)?.iter().try_for_each(|file| copy(file, to.as_ref().join(file.strip_prefix(from)?)))
}

/// Makes `path` a symbolic link to `target`.
pub fn link(target: impl AsRef<Path>, path: impl AsRef<Path>) -> Result<()> {
    if fs::read_link(&path).is_ok_and(|old| old == target.as_ref()) {
        return Ok(());
    }
    replace(path.as_ref(), |fresh| symlink(target, fresh))
}

/// Renames a new file over the old one, which a running program may have mapped.
fn replace(path: &Path, create: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let fresh = path.with_added_extension(format!("{}.new", std::process::id()));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| create(&fresh))
        .and_then(|()| fs::rename(&fresh, path))
        .with_context(|| format!("could not write {}", path.display()))
}
