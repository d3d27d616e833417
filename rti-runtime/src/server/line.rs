//! The server's end of a [line](crate::link::line).

use std::net::IpAddr;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use crate::link::datagrams::Datagrams;
use crate::link::line::Terms;
use crate::security::Caller;

/// A proxy closes both connections whether the federate ended or the proxy cut it off. One that lives is back
/// within this time.
const PROXY_GRACE: Duration = Duration::from_millis(750);

pub(super) enum Lifeline {
    /// None has come, so only the federate's return would show that it lives.
    Absent,
    /// It is direct if no proxy or NAT is in between.
    Open {
        socket: OwnedFd,
        is_direct: bool,
    },
    Closed {
        is_direct: bool,
    },
    /// It failed, or belonged to an earlier connection.
    Cut,
}

pub(super) struct Line {
    pub terms: Terms,
    /// Who opened it.
    pub caller: Caller,
    /// Where the present connection comes from. Datagrams from elsewhere are ignored.
    pub host: IpAddr,
    pub lifeline: Lifeline,
    pub datagrams: Option<Datagrams>,
    /// When and why the connection broke, until the line is resumed.
    pub outage: Option<(Instant, String)>,
}

impl Line {
    /// If it is broken, when it stops waiting to be resumed.
    pub fn expiry(&self) -> Option<Instant> {
        let patience = match self.lifeline {
            Lifeline::Closed { is_direct: true } => Duration::ZERO,
            Lifeline::Closed { .. } | Lifeline::Absent => PROXY_GRACE,
            Lifeline::Open { .. } | Lifeline::Cut => Duration::MAX,
        };
        self.outage.as_ref()?.0.checked_add(patience.min(self.terms.resume_window))
    }

    pub fn was_closed(&self) -> bool {
        matches!(self.lifeline, Lifeline::Closed { .. } | Lifeline::Absent)
    }
}
