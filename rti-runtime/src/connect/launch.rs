//! Finds the `partita` program and has it start the local server.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::link::socket::this_user;

/// Returns once the server listens, or has found that another has the directory.
///
/// The program detaches itself. Doing that here would mean forking the host, which may be huge and threaded.
pub(super) fn start_server(directory: &Path) -> io::Result<()> {
    let program = env::var_os("PARTITA_PROGRAM").filter(|program| !program.is_empty()).map(PathBuf::from);
    let program = program.or_else(beside_this_library).unwrap_or_else(|| "partita".into());
    let is_needed = |name: &OsStr| {
        ["PATH", "LD_LIBRARY_PATH", "HOME", "XDG_DATA_HOME"].iter().any(|needed| name == *needed)
            || (name.as_bytes().starts_with(b"PARTITA_") && !name.as_bytes().starts_with(b"PARTITA_PASSWORD"))
    };
    let mut command = Command::new(&program);
    for (name, _) in env::vars_os().filter(|(name, _)| !is_needed(name)) {
        command.env_remove(name);
    }
    command.args(["serve", "--on-demand"]).env("PARTITA_RUNTIME_DIR", directory);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(|error| {
        io::Error::other(format!(
            "no server runs, and {program:?} cannot be started: {error}; put the partita program beside the \
             library or on PATH, or name it in PARTITA_PROGRAM"
        ))
    })?;
    let mut complaint = Vec::new();
    let heard = child.stderr.take().map(|mut stderr| stderr.read_to_end(&mut complaint));
    // The host may ignore SIGCHLD or reap children itself, and then there is no status to get.
    let failure = child.wait().ok().filter(|status| !status.success());
    heard.transpose()?;
    let complaint = String::from_utf8_lossy(&complaint);
    match (complaint.trim(), failure) {
        ("", None) => Ok(()),
        ("", Some(status)) => Err(io::Error::other(format!("{program:?} did not start a server ({status})"))),
        (complaint, _) => Err(io::Error::other(format!("{program:?} did not start a server: {complaint}"))),
    }
}

/// Looks in this library's directory and in the `bin` of its installation. Cargo puts tests and examples one
/// directory below programs.
fn beside_this_library() -> Option<PathBuf> {
    let library = this_library()?;
    // The library's file may have been replaced or removed since it was loaded.
    let owners = [0, this_user(), fs::metadata(&library).map_or(0, |file| file.uid())];
    let directory = library.parent()?;
    ["partita", "../bin/partita", "../../bin/partita", "../partita"]
        .map(|name| directory.join(name))
        .into_iter()
        .find(
            // These places may be open to all, like /tmp, so a stranger's file or link is passed over.
            |path| match (fs::symlink_metadata(path), fs::metadata(path)) {
                (Ok(link), Ok(file)) => {
                    file.is_file()
                        && file.mode() & 0o111 != 0
                        && [link, file].iter().all(|it| owners.contains(&it.uid()))
                }
                _ => false,
            },
        )
}

/// The file that holds this code. Unlike the loader's, the kernel's path is absolute and free of links.
fn this_library() -> Option<PathBuf> {
    let here = (this_library as *const ()).addr();
    fs::read("/proc/self/maps").ok()?.split(|&byte| byte == b'\n').find_map(|row| {
        let range = row.split(|&byte| byte == b' ').next()?;
        let (start, end) = str::from_utf8(range).ok()?.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let path = &row[row.iter().position(|&byte| byte == b'/')?..];
        range.contains(&here).then(|| OsStr::from_bytes(path).into())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_that_is_linked_in_finds_its_executable() {
        assert_eq!(super::this_library(), std::env::current_exe().ok());
    }
}
