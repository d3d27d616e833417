//! The one rule of admission, for every protocol, and the threads on which the authorizer runs.

use std::io;
use std::net::TcpStream;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};
use std::time::Instant;

use crossbeam::channel::{self, Receiver, Sender};
use mio::Waker;
use tracing::warn;

use super::{Authorizer, Credentials, Denial};
use crate::link::socket;
use crate::{Operation, Result, guest};

/// The most questions that may wait for the authorizer, in each of its two queues.
const QUEUE_LENGTH: usize = 4096;
const THREADS_PER_QUEUE: usize = 2;

/// Where a connection comes from.
#[derive(Clone, Debug)]
pub struct Caller {
    pub(crate) host: String,
    standing: Standing,
    /// Nobody on the network can read it.
    is_private: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Standing {
    Stranger,
    /// The server's user, on a port. A proxy or an SSH tunnel of that user's looks the same.
    Owner,
    /// The server's user at `local`, or the server's own process.
    Resident,
}

impl Caller {
    pub(crate) fn resident(host: String) -> Caller {
        Caller { host, standing: Standing::Resident, is_private: true }
    }

    /// A process on this host. `is_local` tells the address `local` from the socket that stands in for a port.
    pub(crate) fn nearby(host: String, user: Option<u32>, is_local: bool) -> Caller {
        let standing = match user == Some(socket::this_user()) {
            true if is_local => Standing::Resident,
            true => Standing::Owner,
            false => Standing::Stranger,
        };
        Caller { host, standing, is_private: true }
    }

    /// The same caller, once it is known to speak TLS.
    pub fn over_tls(self) -> Caller {
        Caller { is_private: true, ..self }
    }

    /// Whether this connection may carry on what `first` began.
    pub fn is_as_safe_as(&self, first: &Caller) -> bool {
        self.standing >= first.standing && self.is_private >= first.is_private
    }
}

/// Whether the other end of a connection is this user's, on this host.
pub fn is_this_user(stream: &TcpStream) -> bool {
    socket::tcp_peer_user(stream) == Some(socket::this_user())
}

pub(crate) struct Gate {
    trusted_network: bool,
    /// Present if there is an authorizer. Its threads end when the last of these is dropped.
    queues: Option<Queues>,
}

/// Two, so that guesses at a password do not keep admitted federates from joining.
struct Queues {
    connecting: Sender<Question>,
    connected: Sender<Question>,
}

type Verdict = Result<(), Denial>;

struct Question {
    /// Gone if the federate has left meanwhile.
    credentials: Weak<Credentials>,
    operation: Operation,
    answer: Sender<Verdict>,
}

impl Gate {
    /// `waker` is woken at each verdict.
    pub fn new(
        trusted_network: bool,
        authorizer: Option<Arc<dyn Authorizer>>,
        waker: &Arc<Waker>,
    ) -> io::Result<Gate> {
        let Some(authorizer) = authorizer else { return Ok(Gate { trusted_network, queues: None }) };
        let queue = || -> io::Result<_> {
            let (sender, questions) = channel::bounded(QUEUE_LENGTH);
            for _ in 0..THREADS_PER_QUEUE {
                let (authorizer, questions, waker) = (authorizer.clone(), questions.clone(), waker.clone());
                guest::spawn("partita-auth", move || answer(&*authorizer, questions, &waker))?;
            }
            Ok(sender)
        };
        Ok(Gate { trusted_network, queues: Some(Queues { connecting: queue()?, connected: queue()? }) })
    }

    pub fn identify(&self, stream: &TcpStream) -> io::Result<Caller> {
        let address = stream.peer_addr()?.ip().to_canonical();
        // Finding the user takes a search of the kernel's tables.
        let user_matters = self.queues.is_none() && !self.trusted_network;
        let is_owner = user_matters && is_this_user(stream);
        let standing = if is_owner { Standing::Owner } else { Standing::Stranger };
        Ok(Caller { host: address.to_string(), standing, is_private: address.is_loopback() })
    }

    pub fn has_authorizer(&self) -> bool {
        self.queues.is_some()
    }

    /// Whether the caller is admitted with no credentials, and with nobody being asked.
    pub fn trusts(&self, caller: &Caller) -> bool {
        match self.queues {
            None => self.trusted_network || caller.standing >= Standing::Owner,
            Some(_) => caller.standing == Standing::Resident,
        }
    }

    /// Decides a connection. With a pass, the authorizer has the last word, and has been asked for it.
    pub fn screen(&self, caller: &Caller, credentials: Credentials) -> Result<Option<Box<Pass>>, Denial> {
        credentials.check_size()?;
        match &self.queues {
            None if self.trusts(caller) => Ok(None),
            None => Err(Denial::Failed(
                "it admits only its own user on its own host; start it with --passwords or --trusted-network \
                 to admit others"
                    .to_owned(),
            )),
            Some(_) if self.trusts(caller) && credentials.is_none() => Ok(None),
            Some(_) if !caller.is_private && !self.trusted_network => {
                Err(Denial::Unauthorized("it needs credentials, and takes them only over TLS".to_owned()))
            }
            Some(Queues { connecting, connected }) => {
                let credentials = Arc::new(credentials);
                let asked = Some(ask(connecting, &credentials, Operation::Rti));
                Ok(Some(Box::new(Pass { credentials, queue: connected.clone(), asked })))
            }
        }
    }
}

fn ask(
    queue: &Sender<Question>,
    credentials: &Arc<Credentials>,
    operation: Operation,
) -> (Operation, Receiver<Verdict>) {
    let (answer, verdict) = channel::bounded(1);
    let question =
        Question { credentials: Arc::downgrade(credentials), operation: operation.clone(), answer };
    if let Err(refusal) = queue.try_send(question) {
        // The channel is new, and so has room.
        let _ = refusal.into_inner().answer.send(Err(Denial::Failed("the authorizer is busy".to_owned())));
    }
    (operation, verdict)
}

fn answer(authorizer: &dyn Authorizer, questions: Receiver<Question>, waker: &Waker) {
    for Question { credentials, operation, answer } in questions {
        let Some(credentials) = credentials.upgrade() else { continue };
        let verdict =
            panic::catch_unwind(AssertUnwindSafe(|| authorizer.authorize(&credentials, &operation)))
                .unwrap_or_else(|_| Err(Denial::Failed("the authorizer failed".to_owned())));
        // The federate may have left, and the server too.
        let _ = (answer.send(verdict), waker.wake());
    }
}

/// The credentials of a connection whose operations the authorizer decides, and its one open question.
pub(crate) struct Pass {
    credentials: Arc<Credentials>,
    queue: Sender<Question>,
    asked: Option<(Operation, Receiver<Verdict>)>,
}

impl Pass {
    /// Asks about the request in this frame, if it needs authorization.
    pub fn preview(&mut self, frame: &[u8]) {
        self.asked =
            Operation::in_frame(frame).map(|operation| ask(&self.queue, &self.credentials, operation));
    }

    pub fn is_waiting(&self) -> bool {
        self.asked.as_ref().is_some_and(|(_, verdict)| verdict.is_empty())
    }

    /// Takes the verdict. None by the deadline, or one about anything else, is a refusal.
    pub fn verdict(&mut self, operation: &Operation, deadline: Instant) -> Verdict {
        let asked = self.asked.take().filter(|(asked, _)| asked == operation);
        asked
            .and_then(|(_, verdict)| verdict.recv_deadline(deadline).ok())
            .unwrap_or_else(|| Err(Denial::Failed("the authorizer did not answer in time".to_owned())))
    }

    /// The verdict on a request that was [previewed](Self::preview), as the service's exception.
    pub fn authorize(&mut self, operation: &Operation, host: &str) -> Result<()> {
        self.verdict(operation, Instant::now()).map_err(|denial| {
            warn!(host, reason = denial.to_string(), "refused to let a federate {operation}");
            denial.later(operation)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    struct OnePassword;

    impl Authorizer for OnePassword {
        fn authorize(&self, credentials: &Credentials, _: &Operation) -> Verdict {
            let is_right = *credentials == Credentials::password("right");
            is_right.then_some(()).ok_or_else(|| Denial::Unauthorized("wrong".to_owned()))
        }
    }

    #[test]
    fn the_rule_of_admission() {
        use Standing::*;

        let poll = mio::Poll::new().unwrap();
        let waker = Arc::new(Waker::new(poll.registry(), mio::Token(0)).unwrap());
        // For each caller, whether it gets in with no password, a wrong one and the right one.
        let admitted = |trusted_network, authorizer| {
            let gate = Gate::new(trusted_network, authorizer, &waker).unwrap();
            let callers = [(Resident, true), (Owner, true), (Stranger, true), (Stranger, false)];
            let row = |(standing, is_private)| {
                let caller = Caller { host: String::new(), standing, is_private };
                let deadline = Instant::now() + Duration::from_secs(60);
                let verdict = |credentials| match gate.screen(&caller, credentials)? {
                    Some(mut pass) => pass.verdict(&Operation::Rti, deadline),
                    None => Ok(()),
                };
                let shown =
                    [Credentials::none(), Credentials::password("wrong"), Credentials::password("right")];
                String::from_iter(
                    shown.map(|credentials| if verdict(credentials).is_ok() { 'y' } else { '-' }),
                )
            };
            callers.map(row).join(" ")
        };
        assert_eq!(admitted(false, None), "yyy yyy --- ---");
        assert_eq!(admitted(true, None), "yyy yyy yyy yyy");
        assert_eq!(admitted(false, Some(Arc::new(OnePassword))), "y-y --y --y ---");
        assert_eq!(admitted(true, Some(Arc::new(OnePassword))), "y-y --y --y --y");
    }
}
