//! A descriptor that the server keeps back, so that it can still tell a federate that it has run out of them.

use std::io;
use std::os::fd::OwnedFd;

use rustix::event::{EventfdFlags, eventfd};
use rustix::io::Errno;

/// The most that one more federate takes, while it is admitted and afterwards.
const FOR_A_FEDERATE: usize = 4;

#[derive(Default)]
pub(super) struct Reserve(Option<OwnedFd>);

impl Reserve {
    /// Takes it back, if it was spent and a descriptor is free.
    pub fn refill(&mut self) {
        self.0 = self.0.take().or_else(|| any_descriptor().ok());
    }

    /// True if this failure was for want of a descriptor, and one is free now.
    pub fn relieve(&mut self, failure: &io::Error) -> bool {
        matches!(Errno::from_io_error(failure), Some(Errno::MFILE | Errno::NFILE)) && self.0.take().is_some()
    }

    pub fn check_room_for_a_federate(&mut self) -> io::Result<()> {
        self.refill();
        let probes: Result<Vec<_>, _> = (0..FOR_A_FEDERATE).map(|_| any_descriptor()).collect();
        probes.map(drop).map_err(|error| io::Error::other(format!("it has run out of descriptors: {error}")))
    }
}

fn any_descriptor() -> rustix::io::Result<OwnedFd> {
    eventfd(0, EventfdFlags::CLOEXEC)
}
