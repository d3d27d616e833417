//! The files that the tools write. None replaces a user's file unless it is told to.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// Fails if writing to `path` would lose a file.
pub fn check_free(path: &Path, force: bool) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => bail!("{path:?} is a directory"),
        Ok(found) if found.is_file() && !force => {
            bail!("{path:?} exists; name another file, or pass --force")
        }
        _ => Ok(()),
    }
}

/// Writes a whole file, which appears in one step.
pub fn write(path: &Path, content: &[u8], force: bool) -> Result<()> {
    open(path, content, force).map(drop)
}

/// Makes a file that begins with `content`, and leaves it open at its end.
pub fn open(path: &Path, content: &[u8], force: bool) -> Result<File> {
    check_free(path, force)?;
    let open = || -> io::Result<File> {
        let old = fs::metadata(path).ok();
        // A pipe or a device is written to, not replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let mut file = File::options().write(true).open(path)?;
            return file.write_all(content).map(|()| file);
        }
        let path = path.canonicalize().or_else(|_| path::absolute(path))?;
        let directory = path.parent().unwrap_or(&path);
        // The error would otherwise name the temporary file.
        fs::metadata(directory)?;
        let permissions = old.map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let mut new: NamedTempFile =
            tempfile::Builder::new().permissions(permissions).tempfile_in(directory)?;
        new.write_all(content)?;
        new.as_file().sync_all()?;
        Ok(if force { new.persist(path) } else { new.persist_noclobber(path) }?)
    };
    open().with_context(|| format!("cannot write {path:?}"))
}
