//! The runtime directory, where this user's federates find their default server.

use std::fs::{DirBuilder, File, TryLockError};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use rustix::fs::{AtFlags, Mode, OFlags};

use crate::connect::ask;
use crate::link::handshake::Greeting;
use crate::link::socket::{self, this_user};

const SOCKET: &str = "partita.sock";
const LOCK: &str = "partita.lock";
/// The longest path of a Unix socket.
const MAX_SOCKET_PATH: usize = 107;
const MAKE_WAY_TIMEOUT: Duration = Duration::from_secs(5);

/// `PARTITA_RUNTIME_DIR`, or else `/tmp/partita-UID`.
pub fn runtime_directory() -> PathBuf {
    env::var_os("PARTITA_RUNTIME_DIR")
        .filter(|path| !path.is_empty())
        .map_or_else(default_directory, PathBuf::from)
}

/// `XDG_RUNTIME_DIR` and `TMPDIR` differ between a desktop, `ssh` and `cron`, which would split one user's
/// federates between servers.
fn default_directory() -> PathBuf {
    format!("/tmp/partita-{}", this_user()).into()
}

pub(crate) struct RuntimeDirectory {
    path: PathBuf,
    handle: File,
}

impl RuntimeDirectory {
    /// Makes it if it is missing.
    pub fn open(path: &Path) -> io::Result<RuntimeDirectory> {
        let open = || {
            let path = path::absolute(path)?;
            DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
            // Anyone could have made the default one first.
            let status = fs::symlink_metadata(&path)?;
            let is_private = status.is_dir() && status.uid() == this_user() && status.mode() & 0o022 == 0;
            if path == default_directory() && !is_private {
                return Err(io::Error::other(
                    "it is not this user's alone; remove it, or set PARTITA_RUNTIME_DIR",
                ));
            }
            Ok(RuntimeDirectory { handle: File::open(&path)?, path })
        };
        open()
            .map_err(|error| io::Error::other(format!("cannot use the runtime directory {path:?}: {error}")))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn socket_path(&self) -> PathBuf {
        let path = self.path.join(SOCKET);
        if path.as_os_str().len() <= MAX_SOCKET_PATH {
            return path;
        }
        format!("/proc/self/fd/{}/{SOCKET}", self.handle.as_raw_fd()).into()
    }

    pub fn connect(&self) -> io::Result<UnixStream> {
        let stream = UnixStream::connect(self.socket_path())?;
        match socket::unix_peer_user(&stream)? {
            user if user == this_user() => Ok(stream),
            user => Err(io::Error::other(format!("the server there belongs to user {user}"))),
        }
    }

    /// Opens a file in it for writing, never through a link.
    pub(super) fn create(&self, name: &str, flags: OFlags) -> io::Result<File> {
        let flags = flags | OFlags::WRONLY | OFlags::CREATE | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        match rustix::fs::openat(&self.handle, name, flags, Mode::RUSR | Mode::WUSR) {
            Ok(file) => Ok(file.into()),
            Err(error) => Err(io::Error::other(format!("cannot write {:?}: {error}", self.path.join(name)))),
        }
    }

    /// `None` if another server has it. Of servers that start at the same instant, the lock picks one.
    pub(super) fn claim(self, may_displace: bool) -> io::Result<Option<(Claim, UnixListener)>> {
        let lock = self.create(LOCK, OFlags::empty())?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) if may_displace && self.displace() && lock.try_lock().is_ok() => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        // A server that was killed leaves its socket behind. Any other trouble shows when binding.
        let _ = rustix::fs::unlinkat(&self.handle, SOCKET, AtFlags::empty());
        let listener = UnixListener::bind(self.socket_path())
            .map_err(|error| io::Error::other(format!("cannot listen in {:?}: {error}", self.path)))?;
        Ok(Some((Claim { inode: self.socket_inode(), directory: self, _lock: lock }, listener)))
    }

    /// Asks the present server to leave, and waits until it has. It hangs up after it has let go of the lock.
    fn displace(&self) -> bool {
        let deadline = Instant::now() + MAKE_WAY_TIMEOUT;
        self.connect().is_ok_and(|stream| {
            ask(&stream, &Greeting::MakeWay, deadline).is_ok()
                && socket::wait(&stream, rustix::event::PollFlags::IN, deadline)
        })
    }

    fn socket_inode(&self) -> Option<u64> {
        fs::symlink_metadata(self.path.join(SOCKET)).ok().map(|status| status.ino())
    }
}

/// Makes a server the local one, until it is dropped.
pub(super) struct Claim {
    directory: RuntimeDirectory,
    inode: Option<u64>,
    _lock: File,
}

impl Claim {
    /// Whether federates can still find the socket.
    pub fn is_in_place(&self) -> bool {
        self.directory.socket_inode() == self.inode
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.is_in_place() {
            // If it stays, the next server removes it.
            let _ = rustix::fs::unlinkat(&self.directory.handle, SOCKET, AtFlags::empty());
        }
    }
}
