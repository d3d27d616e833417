//! A child process that does not outlive the run.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, pidfd_open, pidfd_send_signal, waitid,
};
use tempfile::NamedTempFile;

/// Ends its process when it is dropped.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A driver's process.
pub struct Process {
    child: Mutex<Owned>,
    /// Readable once the process has ended.
    descriptor: std::os::fd::OwnedFd,
    output: NamedTempFile,
    reusable: AtomicBool,
    pub ambassadors: AtomicUsize,
}

impl Process {
    pub fn start(mut command: Command, reusable: bool) -> Result<Self> {
        let output = NamedTempFile::new()?;
        let appender = || OpenOptions::new().append(true).open(output.path());
        command.stdin(Stdio::piped()).stdout(appender()?).stderr(appender()?);
        let child = Owned(command.spawn().with_context(|| format!("cannot start {command:?}"))?);
        let descriptor = pidfd_open(Pid::from_child(&child.0), PidfdFlags::empty())?;
        Ok(Self { child: child.into(), descriptor, output, reusable: reusable.into(), ambassadors: 0.into() })
    }

    pub fn invite(&self, port: u16) -> Result<()> {
        let child = self.child.lock();
        let mut input = child.0.stdin.as_ref().context("the driver has ended")?;
        input.write_all(format!("{port}\n").as_bytes()).context("the driver has ended")
    }

    /// Waits until `other` is readable, which gives true, or the process has ended.
    pub fn wait_for(&self, other: impl AsFd, patience: Duration) -> Result<bool> {
        let mut descriptors =
            [PollFd::new(&other, PollFlags::IN), PollFd::new(&self.descriptor, PollFlags::IN)];
        let patience = Timespec::try_from(patience)?;
        rustix::io::retry_on_intr(|| poll(&mut descriptors, Some(&patience)))?;
        Ok(!descriptors[0].revents().is_empty())
    }

    /// Closes its input, and requires that it then ends well.
    pub fn exit(&self, patience: Duration) -> Result<()> {
        self.reusable.store(false, Relaxed);
        self.child.lock().0.stdin = None;
        ensure!(self.wait_for(&self.descriptor, patience)?, "the process did not end");
        let status = self.child.lock().0.wait()?;
        ensure!(status.success(), "the process ended with {status}");
        Ok(())
    }

    pub fn kill(&self) {
        self.reusable.store(false, Relaxed);
        let mut child = self.child.lock();
        _ = child.0.kill();
        _ = child.0.wait();
    }

    /// Returns once it has stopped.
    pub fn pause(&self) -> io::Result<()> {
        pidfd_send_signal(&self.descriptor, Signal::STOP)?;
        let options = WaitIdOptions::STOPPED | WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        rustix::io::retry_on_intr(|| waitid(WaitId::PidFd(self.descriptor.as_fd()), options))?;
        Ok(())
    }

    pub fn resume(&self) -> io::Result<()> {
        Ok(pidfd_send_signal(&self.descriptor, Signal::CONT)?)
    }

    /// Readies it for another scenario, if it is fit for one.
    pub fn recycle(&self) -> bool {
        self.reusable.load(Relaxed)
            && self.ambassadors.load(Relaxed) == 0
            && matches!(self.child.lock().0.try_wait(), Ok(None))
            && self.output.as_file().set_len(0).is_ok()
    }

    /// What it has printed, and how it ended if that was not asked for.
    pub fn output(&self) -> String {
        let mut text =
            String::from_utf8_lossy(&std::fs::read(self.output.path()).unwrap_or_default()).into_owned();
        if let (true, Ok(Some(status))) = (self.reusable.load(Relaxed), self.child.lock().0.try_wait()) {
            text += &format!("a driver ended with {status}\n");
        }
        text
    }
}
