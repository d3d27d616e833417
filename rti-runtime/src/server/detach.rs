//! Cuts a server that starts by itself loose from the federate that started it.

use std::mem::MaybeUninit;
use std::path::Path;
use std::{env, fs, io, process, ptr};

use rustix::fs::OFlags;

use super::RuntimeDirectory;

/// Goes on in a child, in a session of its own, with no inherited descriptor, signal state or working
/// directory. The parent exits, so the federate has nothing left to reap. Standard error stays open until
/// [`log_to_runtime_directory`].
///
/// # Safety
///
/// The process must have one thread, and own no descriptor but the standard three.
pub unsafe fn detach() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let descriptors: Vec<i32> = names.filter_map(|name| name.parse().ok()).collect();
    let mut no_signals = MaybeUninit::uninit();
    // SAFETY: the caller promises that nothing owns these descriptors, and that there is no other thread to be
    // lost in the fork. `sigemptyset` initialises the set.
    let child = unsafe {
        for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > libc::STDERR_FILENO) {
            libc::close(descriptor);
        }
        for signal in (1..=libc::SIGRTMAX()).filter(|&signal| signal != libc::SIGPIPE) {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(no_signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, no_signals.as_ptr(), ptr::null_mut());
        libc::fork()
    };
    match child {
        0 => {}
        -1 => return Err(io::Error::last_os_error()),
        _ => process::exit(0),
    }
    rustix::process::setsid()?;
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
    env::set_current_dir("/")
}

/// Sends standard error to `partita.log`. The end of the old one tells the federate that the server listens.
pub fn log_to_runtime_directory(directory: &Path) -> io::Result<()> {
    let log = RuntimeDirectory::open(directory)?.create("partita.log", OFlags::TRUNC | OFlags::APPEND)?;
    Ok(rustix::stdio::dup2_stderr(log)?)
}
