//! A directory of links, which give the loader a library under a name that it lacks.

use std::ffi::OsString;
use std::fs::{self, DirBuilder};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, symlink};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxBuildHasher;

/// Each link's name and target. The same links always have the same directory, so it need never be removed:
/// `partita run` is gone once the program has started.
#[derive(Default)]
pub struct Links(pub Vec<(OsString, PathBuf)>);

impl Links {
    pub fn make(&self) -> Result<PathBuf> {
        let parent = path::absolute(partita::server::runtime_directory())?;
        let directory = parent.join(format!("links-{:016x}", FxBuildHasher.hash_one(&self.0)));
        let make = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&directory)?;
            // Whoever can write there chooses the code that the program runs.
            ensure!(
                is_private(&parent)? && is_private(&directory)?,
                "others can change it; set PARTITA_RUNTIME_DIR"
            );
            self.0.iter().try_for_each(|(name, target)| match symlink(target, directory.join(name)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
                linked => Ok(linked?),
            })
        };
        make().with_context(|| format!("cannot make links in {directory:?}"))?;
        Ok(directory)
    }
}

fn is_private(directory: &Path) -> io::Result<bool> {
    let is_ours = |file: &fs::Metadata| [0, rustix::process::geteuid().as_raw()].contains(&file.uid());
    let (link, found) = (fs::symlink_metadata(directory)?, fs::metadata(directory)?);
    let is_sticky = found.mode() & 0o1000 != 0;
    Ok(is_ours(&link) && is_ours(&found) && (found.mode() & 0o002 == 0 || is_sticky))
}
