//! Getting the content of the object models that a client gives.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path};

use partita::{Error, ErrorKind, Module, Result};
use zip::ZipArchive;

use crate::schema::Source;

/// The most that the zipped and named modules of one call may come to.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;

/// Opens the modules of one call.
pub(crate) struct Opener<'a> {
    /// In canonical form.
    directory: Option<&'a Path>,
    bytes_left: Cell<usize>,
    looks_like_java: Cell<bool>,
}

impl<'a> Opener<'a> {
    #[inline]
    pub fn new(directory: Option<&'a Path>) -> Self {
        Self { directory, bytes_left: Cell::new(MAX_UNPACKED_BYTES), looks_like_java: Cell::new(false) }
    }

    /// Whether a module came zipped or as a true URL, as only Pitch's Java client sends them.
    pub fn looks_like_java(&self) -> bool {
        self.looks_like_java.get()
    }

    pub fn open(&self, source: Source) -> Result<Module> {
        match source {
            Source::File { name, content } => Ok(Module { designator: name.into(), content: content.into() }),
            Source::Zip(archive) => {
                self.looks_like_java.set(true);
                self.unzip(archive).map_err(|error| {
                    Error::new(ErrorKind::ErrorReadingFom, format!("cannot unpack a zipped module: {error}"))
                })
            }
            // The service has an exception for this designator.
            Source::Url(name @ "HLAstandardMIM") => {
                Ok(Module { designator: name.into(), content: Vec::new() })
            }
            Source::Url(url) => {
                self.looks_like_java
                    .update(|so_far| so_far || url.starts_with("file:") || url.contains("://"));
                let content = self.find(url).map_err(|error| {
                    Error::new(ErrorKind::CouldNotOpenFom, format!("cannot open {url:?}: {error}"))
                })?;
                Ok(Module { designator: url.into(), content })
            }
        }
    }

    fn unzip(&self, archive: &[u8]) -> io::Result<Module> {
        let mut archive = ZipArchive::new(Cursor::new(archive))?;
        if archive.len() != 1 {
            return Err(io::Error::other(format!("it holds {} entries, and must hold one", archive.len())));
        }
        let entry = archive.by_index(0)?;
        Ok(Module { designator: entry.name().into(), content: self.read(entry)? })
    }

    fn find(&self, url: &str) -> io::Result<Vec<u8>> {
        let Some(directory) = self.directory else {
            return Err(io::Error::other("the client sent only its name, and the server has no `--fom-dir`"));
        };
        let name = Path::new(url.strip_prefix("file:").unwrap_or(url));
        let is_below = name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        // One answer for every miss, so that a client learns nothing about the files outside.
        let path = (is_below && !url.contains("://"))
            .then(|| directory.join(name).canonicalize().ok())
            .flatten()
            .filter(|path| path.starts_with(directory) && path.is_file())
            .ok_or_else(|| {
                io::Error::other("the server's `--fom-dir` holds no file of that relative name")
            })?;
        self.read(File::open(path)?)
    }

    /// Counts what is read, whatever size an archive claims.
    fn read(&self, source: impl Read) -> io::Result<Vec<u8>> {
        let (mut content, left) = (Vec::new(), self.bytes_left.get());
        source.take(left as u64 + 1).read_to_end(&mut content)?;
        self.bytes_left.set(left.checked_sub(content.len()).ok_or_else(|| {
            io::Error::other(format!("the call's modules pass the limit of {} MiB", MAX_UNPACKED_BYTES >> 20))
        })?);
        Ok(content)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// Written as a stream, so that the sizes come after the data.
    fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = ZipWriter::new_stream(Vec::new());
        for (name, content) in entries {
            writer.start_file(*name, SimpleFileOptions::default()).unwrap();
            writer.write_all(content).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    #[test]
    fn a_zipped_module_has_its_entrys_name() {
        let module = Opener::new(None).open(Source::Zip(&zipped(&[("Chat.xml", b"<a/>")]))).unwrap();
        assert_eq!(module, Module { designator: "Chat.xml".into(), content: b"<a/>".into() });
    }

    #[test]
    fn bad_archives_are_refused() {
        for archive in [b"PK".into(), zipped(&[]), zipped(&[("a", b"a"), ("b", b"b")])] {
            let error = Opener::new(None).open(Source::Zip(&archive)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::ErrorReadingFom);
        }
    }

    #[test]
    fn the_modules_of_a_call_share_the_limit() {
        let (opener, archive) = (Opener::new(None), zipped(&[("a", &[0; 5000])]));
        opener.bytes_left.set(10_000);
        assert!(opener.open(Source::Zip(&archive)).is_ok() && opener.open(Source::Zip(&archive)).is_ok());
        assert!(opener.open(Source::Zip(&archive)).unwrap_err().message().contains("limit of 64 MiB"));
    }

    #[test]
    fn only_files_below_the_directory_are_opened() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        let (directory, outside) = (root.join("foms"), root.join("outside.xml"));
        fs::create_dir_all(directory.join("more")).unwrap();
        fs::write(directory.join("more/A.xml"), "inside").unwrap();
        fs::write(&outside, "outside").unwrap();
        std::os::unix::fs::symlink(&outside, directory.join("link.xml")).unwrap();

        let opener = Opener::new(Some(&directory));
        for url in ["more/A.xml", "./more/A.xml", "file:more/A.xml"] {
            assert_eq!(opener.open(Source::Url(url)).unwrap().content, b"inside");
        }
        let absolute = outside.to_str().unwrap();
        for url in ["../outside.xml", absolute, &format!("file://{absolute}"), "link.xml", "more", "", "a\0"]
        {
            assert_eq!(
                opener.open(Source::Url(url)).unwrap_err().kind(),
                ErrorKind::CouldNotOpenFom,
                "{url}"
            );
        }
        assert!(Opener::new(None).open(Source::Url(absolute)).unwrap_err().message().contains("--fom-dir"));
    }
}
