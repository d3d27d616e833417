//! Saves on disk: a folder for each federation name, and a file for each label.

use std::env;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, PathBuf};

use partita_core::federation::SaveStore;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// The directory that holds a server's saves. It is made at the first save.
#[derive(Clone, Debug)]
pub struct SaveDirectory(PathBuf);

impl SaveDirectory {
    pub fn new(path: impl Into<PathBuf>) -> io::Result<Self> {
        path::absolute(path.into()).map(Self)
    }

    /// `PARTITA_SAVE_DIR`, or else `partita/saves` in the user's data directory.
    pub fn from_environment() -> Option<Self> {
        data_directory("PARTITA_SAVE_DIR", "saves").map(Self)
    }

    fn folder(&self, federation: &str) -> PathBuf {
        self.0.join(file_name(federation))
    }

    fn file(&self, federation: &str, label: &str) -> PathBuf {
        self.folder(federation).join(file_name(label) + ".save")
    }
}

/// What a variable names, or else `partita/FOLDER` in the user's data directory.
pub(super) fn data_directory(variable: &str, folder: &str) -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    let data = || set("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")));
    path::absolute(set(variable).or_else(|| Some(data()?.join("partita").join(folder)))?).ok()
}

/// A name that a person can recognize, and that no other text shares on any file system.
pub fn file_name(text: &str) -> String {
    let readable =
        text.chars().take(40).map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
    let digest = format!("{:x}", Sha256::digest(text));
    format!("{}-{}", readable.collect::<String>(), &digest[..32])
}

impl SaveStore for SaveDirectory {
    fn write(&self, federation: &str, label: &str, bytes: &[u8]) -> Result<(), String> {
        let (folder, path) = (self.folder(federation), self.file(federation, label));
        let write = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
            let mut file = NamedTempFile::new_in(&folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            // The new names must outlast a power cut too.
            folder.ancestors().take(2).try_for_each(|directory| File::open(directory)?.sync_all())
        };
        write().map_err(|error: io::Error| format!("cannot write {path:?}: {error}"))
    }

    fn read(&self, federation: &str, label: &str) -> Result<Vec<u8>, String> {
        let path = self.file(federation, label);
        fs::read(&path).map_err(|error| format!("cannot read {path:?}: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_label_stays_inside_the_directory_and_apart_from_the_others() {
        let root = tempfile::tempdir().unwrap();
        let store = SaveDirectory::new(root.path().join("saves")).unwrap();
        let long = "x".repeat(5000);
        let labels = ["", ".", "..", "../up", "/abs", "a b", "a_b", "A_B", "nul\0", "é", &long, &long[1..]];
        for label in labels {
            store.write("../fed", label, label.as_bytes()).unwrap();
        }
        for label in labels {
            assert_eq!(store.read("../fed", label).unwrap(), label.as_bytes());
        }
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
        assert_eq!(fs::read_dir(store.folder("../fed")).unwrap().count(), labels.len());
        assert!(store.read("other", "a b").unwrap_err().contains("cannot read"));
    }
}
