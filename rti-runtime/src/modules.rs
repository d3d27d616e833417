//! Reads FOM modules in the federate's process, so that the server opens no path.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use crate::{Error, ErrorKind, Module, Result};

/// Real modules are a few megabytes at most.
const MAX_MODULE_BYTES: u64 = 64 << 20;

/// Reads the FOM module that a path or a `file:` URL designates.
pub fn read_module(designator: &str) -> Result<Module> {
    read(designator, ErrorKind::CouldNotOpenFom)
}

/// Reads each of the FOM modules, as [`read_module`] does.
pub fn read_modules(designators: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Module>> {
    designators.into_iter().map(|designator| read_module(designator.as_ref())).collect()
}

/// Reads a user's MIM.
pub fn read_mim(designator: &str) -> Result<Module> {
    if designator == "HLAstandardMIM" {
        return Err(error!(DesignatorIsHlaStandardMim, "a MIM of your own cannot be called {designator:?}"));
    }
    read(designator, ErrorKind::CouldNotOpenMim)
}

fn read(designator: &str, failure: ErrorKind) -> Result<Module> {
    // OpenRTI's federates may pass the text itself.
    if let Some(text) = designator.strip_prefix("data:,") {
        return Ok(Module { designator: "data:".to_owned(), content: text.into() });
    }
    match content(designator) {
        Ok(content) => Ok(Module { designator: designator.to_owned(), content }),
        Err(error) => Err(Error::new(failure, format!("cannot read {designator:?}: {error}"))),
    }
}

fn content(designator: &str) -> io::Result<Vec<u8>> {
    let file = File::open(path(designator)?)?;
    let mut content = Vec::with_capacity(file.metadata()?.len().min(MAX_MODULE_BYTES) as usize + 1);
    file.take(MAX_MODULE_BYTES + 1).read_to_end(&mut content)?;
    if content.len() as u64 > MAX_MODULE_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_MODULE_BYTES >> 20)));
    }
    Ok(content)
}

fn path(designator: &str) -> io::Result<PathBuf> {
    let url = match designator.split_once(':') {
        Some((scheme, url)) if scheme.eq_ignore_ascii_case("file") => url,
        Some((scheme, url)) if url.starts_with("//") && scheme.chars().all(char::is_alphanumeric) => {
            return Err(io::Error::other("only paths and file: URLs are read"));
        }
        _ => return Ok(designator.into()),
    };
    // People write `file://` before a relative path too, so only `localhost` counts as a host.
    let path = url.strip_prefix("//").unwrap_or(url);
    let path = path.strip_prefix("localhost").filter(|path| path.starts_with('/')).unwrap_or(path);
    Ok(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_data_url_is_its_own_content() {
        assert_eq!(read_module("data:,(FED) ; 100%").unwrap().content, b"(FED) ; 100%");
    }

    #[test]
    fn paths_and_file_urls_name_the_same_file() {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("é 100%.xml"), "model").unwrap();
        let directory = directory.path().display();
        let mut designators =
            vec![format!("{directory}/é 100%.xml"), format!("file://{directory}/é 100%.xml")];
        for prefix in ["file:", "file://", "FILE://localhost"] {
            designators.push(format!("{prefix}{directory}/%C3%A9%20100%25.xml"));
        }
        for (module, designator) in read_modules(&designators).unwrap().into_iter().zip(designators) {
            assert_eq!(module, Module { designator, content: b"model".to_vec() });
        }
    }

    #[test]
    fn failures_name_the_designator_and_the_cause() {
        let directory = tempfile::tempdir().unwrap();
        let huge = directory.path().join("huge.xml");
        File::create(&huge).unwrap().set_len(MAX_MODULE_BYTES + 1).unwrap();
        let cases = [
            ("missing.xml", "No such file"),
            (directory.path().to_str().unwrap(), "directory"),
            (huge.to_str().unwrap(), "64 MiB"),
            ("http://localhost/fom.xml", "only paths"),
        ];
        for (designator, cause) in cases {
            let error = read_module(designator).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::CouldNotOpenFom);
            assert!(error.message().contains(designator) && error.message().contains(cause), "{error}");
        }
        assert_eq!(read_mim("missing.xml").unwrap_err().kind(), ErrorKind::CouldNotOpenMim);
        assert_eq!(read_mim("HLAstandardMIM").unwrap_err().kind(), ErrorKind::DesignatorIsHlaStandardMim);
    }
}
