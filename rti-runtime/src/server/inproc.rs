//! The `inproc` server. The calling thread runs the executive itself; the server's thread keeps the executive's
//! timers, moves backlogs and closes connections, and runs only while there is one.

use std::io;
use std::thread::JoinHandle;

use parking_lot::Mutex;

use super::doors::this_host;
use super::{Caller, Server, ServerHandle, ServerOptions};
use crate::link::channel::Channel;
use crate::{Credentials, fork, guest};

/// Federation executions outlive the connections, for as long as the process runs.
static RESIDENT: Mutex<Resident> = Mutex::new(Resident::Absent);

enum Resident {
    Absent,
    Resting(Box<Server>),
    Serving { handle: ServerHandle, thread: JoinHandle<Box<Server>>, connections: usize },
}

/// One federate's way into the executive.
pub(crate) struct InProcess {
    handle: ServerHandle,
    key: super::hub::Key,
}

impl InProcess {
    pub fn attach() -> io::Result<(Channel, InProcess)> {
        let handle = enter()?;
        match handle.attach(&Caller::resident(this_host()), Credentials::none()) {
            Ok((channel, key)) => Ok((channel, InProcess { handle, key })),
            Err(error) => {
                leave();
                Err(error)
            }
        }
    }

    /// As [`fork::Inherited::disown`]: a child's `inproc` is a server of its own.
    pub unsafe fn disown() {
        // SAFETY: the caller's contract.
        unsafe { fork::replace(&RESIDENT, Resident::Absent) }
    }

    /// Handles whole frames, all of them.
    pub fn write(&self, frames: &[u8]) -> io::Result<usize> {
        let (outcome, needs_attention) = self.handle.0.hub.lock().take(self.key, frames);
        if needs_attention {
            self.handle.wake();
        }
        outcome.map(|()| frames.len())
    }
}

impl Drop for InProcess {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<ServerHandle> {
    let mut resident = RESIDENT.lock();
    if let Resident::Serving { handle, connections, .. } = &mut *resident {
        *connections += 1;
        return Ok(handle.clone());
    }
    let mut server = match std::mem::replace(&mut *resident, Resident::Absent) {
        Resident::Resting(server) => server,
        _ => Box::new(Server::bind(ServerOptions::default())?),
    };
    server.patience = None;
    let handle = server.handle();
    handle.0.stop.store(false, std::sync::atomic::Ordering::Relaxed);
    let thread = guest::spawn("partita-inproc", move || {
        if let Err(error) = server.serve() {
            tracing::error!("the server failed: {error}");
        }
        server
    })?;
    *resident = Resident::Serving { handle: handle.clone(), thread, connections: 1 };
    Ok(handle)
}

fn leave() {
    let mut resident = RESIDENT.lock();
    if let Resident::Serving { connections, .. } = &mut *resident
        && *connections > 1
    {
        *connections -= 1;
    } else if let Resident::Serving { handle, thread, .. } =
        std::mem::replace(&mut *resident, Resident::Absent)
    {
        handle.stop();
        *resident = thread.join().map_or(Resident::Absent, Resident::Resting);
    }
}
