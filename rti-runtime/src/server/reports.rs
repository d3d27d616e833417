//! HLA 4's service report files. Their names are random, and owe nothing to what a federate says.

use std::fs::{DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

/// A file takes no record that would make it larger.
const FILE_BYTES: u64 = 1 << 30;

/// Returns the path of a new, empty file that only this user can read.
pub(super) fn create(directory: &Path) -> Result<String, String> {
    let create = || {
        DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
        let file = tempfile::Builder::new().prefix("services-").suffix(".json").tempfile_in(directory)?;
        let path = file.path().to_str().ok_or_else(|| io::Error::other("its name is not UTF-8"))?.to_owned();
        file.keep()?;
        Ok(path)
    };
    create().map_err(|error: io::Error| format!("cannot make a file in {directory:?}: {error}"))
}

pub(super) fn append(path: &str, text: &str) -> Result<(), String> {
    // Under `inproc`, this is a thread of the host's, in the middle of an update.
    let _whole = crate::guest::Uncancellable::begin();
    let append = || {
        let mut file = OpenOptions::new().append(true).open(path)?;
        if file.metadata()?.len() + text.len() as u64 > FILE_BYTES {
            return Err(io::Error::other(format!("the limit is {} MiB", FILE_BYTES >> 20)));
        }
        file.write_all(text.as_bytes())
    };
    append().map_err(|error| format!("cannot write {path:?}: {error}"))
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_file_is_private_and_stops_at_its_limit() {
        let root = tempfile::tempdir().unwrap();
        let path = create(&root.path().join("reports")).unwrap();
        append(&path, "one").and(append(&path, "two")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "onetwo");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0);

        File::options().write(true).open(&path).unwrap().set_len(FILE_BYTES - 1).unwrap();
        assert!(append(&path, "no").unwrap_err().contains("the limit is 1024 MiB"));
        assert!(create(Path::new(&path)).unwrap_err().contains("cannot make a file"));
    }
}
