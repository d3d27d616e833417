//! What one federate knows. It checks the frequent calls by itself, so they need no round trip,
//! and what it sees changes only as its callbacks are invoked.

mod checkpoint;
mod delivery;
mod edition;
mod hla13;
mod inbox;
mod inspection;
mod lanes;
mod member;
mod mom;
mod narration;
mod objects;
mod ownership;
mod preview;
mod regions;
mod send;
mod support;
mod time;

use std::sync::Arc;

use serde::Serialize;

pub use self::delivery::Delivery;
pub use self::hla13::Idleness;
use self::inbox::Inbox;
pub use self::lanes::Parcel;
use self::member::Member;
use crate::protocol::wire::{self, Answer, Downlink, Request};
use crate::protocol::*;

/// What became of a call that passed the federate's own checks.
#[derive(Debug)]
pub enum Outcome {
    Done(Reply),
    /// The executive must answer; see [`Federate::take_reply`].
    Pending(Ticket),
}

/// What a service needs next.
enum Step {
    Done(Reply),
    /// The executive gets the call itself.
    Ask,
    /// The executive gets something else in its place.
    Request(Box<Request<'static>>),
}

impl Step {
    #[inline]
    fn done(value: impl Into<Reply>) -> Result<Self> {
        Ok(Self::Done(value.into()))
    }
}

/// A call that waits for the executive.
struct Waiting {
    ticket: Ticket,
    call: Call<'static>,
    /// It named something that the FDD lacks, and is tried again with the latest FDD.
    catching_up: bool,
}

/// The federate's side of one connection: calls and frames in, frames and callbacks out.
pub struct Federate {
    edition: Edition,
    time_library: Option<Arc<dyn TimeLibrary>>,
    time_class: Option<TimeClass>,
    wants_producer: bool,
    member: Option<Box<Member>>,
    outbox: Outbox,
    inbox: Inbox,
    is_probed: bool,
    roster: Box<narration::Roster>,
    last_ticket: u32,
    waiting: Vec<Waiting>,
    replies: Vec<(Ticket, Result<Reply>)>,
    /// Why the connection was lost.
    lost: Option<String>,
    managed: mom::Managed,
    routes: lanes::Routes,
}

impl Federate {
    pub fn new(edition: Edition) -> Self {
        Self {
            edition,
            time_library: None,
            time_class: None,
            wants_producer: false,
            member: None,
            outbox: Outbox::default(),
            inbox: Inbox::default(),
            is_probed: false,
            roster: Box::default(),
            last_ticket: 0,
            waiting: Vec::new(),
            replies: Vec::new(),
            lost: None,
            managed: mom::Managed::default(),
            routes: lanes::Routes::default(),
        }
    }

    /// Lets the federate join federations that use the library's time types.
    pub fn set_time_library(&mut self, library: Arc<dyn TimeLibrary>) {
        self.time_library = Some(library);
    }

    /// Turns the Convey Producing Federate switch on where the FOM does not set it.
    pub fn set_wants_producer(&mut self, wants_producer: bool) {
        self.wants_producer = wants_producer;
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn is_joined(&self) -> bool {
        self.member.is_some()
    }

    /// Invokes a service. One that fails changes nothing.
    #[inline]
    pub fn call(&mut self, call: &Call) -> Result<Outcome> {
        if self.time_class.is_some() {
            self.call_in_time_class(call)
        } else {
            self.call_in_standard_time(call)
        }
    }

    #[inline]
    fn call_in_standard_time(&mut self, call: &Call) -> Result<Outcome> {
        let outcome = self.attempt(call);
        if self.is_reported() {
            self.report_outcome(call, &outcome);
        }
        outcome
    }

    #[inline]
    fn attempt(&mut self, call: &Call) -> Result<Outcome> {
        let (step, catching_up) = match self.begin(call) {
            Ok(Step::Done(reply)) => return Ok(Outcome::Done(reply)),
            Ok(step) => (step, false),
            Err(error) if may_be_new_to_the_fdd(error.kind()) => {
                (Step::Request(Request::CatchUp.into()), true)
            }
            Err(error) => return Err(error),
        };
        self.last_ticket = self.last_ticket.wrapping_add(1);
        let ticket = Ticket(self.last_ticket);
        self.ask(ticket, call, step)?;
        let call = with_modules(call, |modules| {
            modules
                .iter()
                .map(|it| Module { designator: it.designator.clone(), content: Vec::new() })
                .collect()
        });
        self.waiting.push(Waiting { ticket, call: call.into_owned(), catching_up });
        Ok(Outcome::Pending(ticket))
    }

    /// The result of a pending call, once its answer has been received.
    pub fn take_reply(&mut self, ticket: Ticket) -> Option<Result<Reply>> {
        let index = self.replies.iter().position(|&(other, _)| other == ticket)?;
        let mut result = self.replies.swap_remove(index).1;
        result.iter_mut().for_each(|reply| self.adapt_reply(reply));
        Some(result)
    }

    /// The frames to send, each after its length in 4 little-endian bytes. They are only appended to.
    #[inline]
    pub fn outbound(&mut self) -> &mut Vec<u8> {
        &mut self.outbox.0
    }

    /// An empty buffer for the next frame.
    #[inline]
    pub fn buffer(&mut self) -> Vec<u8> {
        self.inbox.buffer()
    }

    /// Takes one frame from the executive.
    #[inline]
    pub fn receive(&mut self, frame: Vec<u8>) -> Result<(), Violation> {
        match frame.split_first().ok_or(Violation::Malformed)? {
            (&wire::EXCHANGE, rest) => self.take_answer(wire::decode(rest)?)?,
            (&wire::NOTICE, rest) => self.take_notice(wire::decode(rest)?)?,
            _ => {
                self.inbox.push(frame);
                return Ok(());
            }
        }
        self.inbox.recycle(frame);
        Ok(())
    }

    /// The size of the frames that have been received but not delivered.
    #[inline]
    pub fn queued_bytes(&self) -> usize {
        self.inbox.bytes()
    }

    /// Fails every pending call and every later one, and queues `connectionLost` after the
    /// callbacks that have arrived.
    pub fn connection_lost(&mut self, reason: &str) {
        if self.lost.is_some() {
            return;
        }
        self.lost = Some(reason.to_owned());
        let failures = self.waiting.drain(..).map(|waiting| (waiting.ticket, Err(not_connected(reason))));
        self.replies.extend(failures);
        self.inbox.push_callback(&Callback::ConnectionLost { description: reason.into() });
    }

    #[inline]
    fn begin(&mut self, call: &Call) -> Result<Step> {
        if let Some(reason) = &self.lost {
            return Err(not_connected(reason));
        }
        match (call, &mut self.member) {
            (
                Call::CreateFederationExecution { .. }
                | Call::DestroyFederationExecution { .. }
                | Call::ListFederationExecutions {}
                | Call::ListFederationExecutionMembers { .. },
                _,
            )
            | (Call::JoinFederationExecution { .. }, None) => Ok(Step::Ask),
            (_, Some(member)) => member.call(call, &mut self.outbox),
            (_, None) => Err(not_joined()),
        }
    }

    fn ask(&mut self, ticket: Ticket, call: &Call, step: Step) -> Result<()> {
        let start = self.outbox.0.len();
        match step {
            Step::Request(request) => self.outbox.request(ticket, &request),
            _ => self.outbox.request(ticket, &self.request_for(with_modules(call, List::Borrowed))),
        }
        if let Err(error) = check_size(self.outbox.0.len() - start) {
            self.outbox.0.truncate(start);
            return Err(error);
        }
        Ok(())
    }

    fn take_answer(&mut self, (ticket, answer): (Ticket, Result<Answer>)) -> Result<(), Violation> {
        let index = self.waiting.iter().position(|waiting| waiting.ticket == ticket);
        let mut waiting = self.waiting.remove(index.ok_or(Violation::Unexpected("an answer to no request"))?);
        let step =
            if waiting.catching_up { self.begin(&waiting.call) } else { self.finish(&waiting.call, answer) };
        waiting.catching_up = false;
        let result = match step {
            Ok(Step::Done(reply)) => Some(Ok(reply)),
            Ok(step) => self.ask(ticket, &waiting.call, step).err().map(Err),
            Err(error) => Some(Err(error)),
        };
        match result {
            Some(result) => self.conclude(ticket, &waiting.call, result),
            None => self.waiting.push(waiting),
        }
        Ok(())
    }

    fn finish(&mut self, call: &Call, answer: Result<Answer>) -> Result<Step> {
        match (answer, &mut self.member) {
            (Ok(Answer::Joined(mut joined)), _) => {
                joined.switches.convey_producing_federate |=
                    self.wants_producer && joined.leaves_producer_open;
                let handle = joined.handle;
                let timeline = Timeline::named(&joined.time_implementation, self.time_library.as_deref());
                let timeline = timeline.inspect_err(|_| self.outbox.notice(&wire::Uplink::CannotJoin))?;
                self.member = Some(Box::new(Member::new(self.edition, *joined, timeline)));
                Step::done(handle)
            }
            (Ok(Answer::Reply(reply)), _) if matches!(call, Call::ResignFederationExecution { .. }) => {
                self.leave();
                Step::done(reply)
            }
            (answer, Some(member)) => member.finish(call, answer, &mut self.inbox).map(Step::Done),
            (Ok(Answer::Reply(reply)), None) => Step::done(reply),
            (answer, None) => answer.and(Err(not_joined())),
        }
    }

    fn take_notice(&mut self, notice: Downlink) -> Result<(), Violation> {
        let Some(member) = &mut self.member else { return Ok(()) };
        if !matches!(notice, Downlink::Retract(..)) {
            self.inbox.sweep();
        }
        match notice {
            Downlink::Fdd(fdd) => member.fdd = fdd,
            Downlink::Retract(retraction, passels) => self.inbox.retract(retraction, passels),
            Downlink::Names(names) => self.roster.extend(*names),
            Downlink::Probe => self.is_probed = true,
            Downlink::SendSnapshot => self.send_snapshot(),
            Downlink::TakeSnapshot(snapshot) => self.take_snapshot(&snapshot)?,
            Downlink::Mom(directive) => self.obey(directive),
            Downlink::Route(epoch, subject, route) => self.routes.lend(epoch, subject, route),
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.member = None;
        self.routes.clear();
        self.managed.is_introduced = false;
        self.inbox.drop_federation_callbacks();
    }
}

/// Frames on their way to the executive.
#[derive(Default)]
struct Outbox(Vec<u8>, lanes::Omission);

impl Outbox {
    #[inline]
    fn frame(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.0.len() + 4;
        self.0.extend_from_slice(&[0; 4]);
        write(&mut self.0);
        let length = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    #[inline]
    fn notice(&mut self, notice: &wire::Uplink) {
        self.encode(wire::NOTICE, notice);
    }

    fn request(&mut self, ticket: Ticket, request: &Request) {
        self.encode(wire::EXCHANGE, &(ticket, request));
    }

    #[inline]
    fn encode(&mut self, kind: u8, value: &impl Serialize) {
        self.frame(|out| wire::encode(out, kind, value));
    }
}

#[inline]
fn check_size(bytes: usize) -> Result<()> {
    // The rest of the largest frame is left for headers and regions.
    const LIMIT: usize = MAX_MESSAGE_BYTES - (1 << 20);
    ensure!(bytes <= LIMIT, RtiInternalError, "the call carries {bytes} bytes, and the limit is {LIMIT}");
    Ok(())
}

/// A copy of a call, with `replace` for its modules, which are too large to copy.
fn with_modules<'a>(call: &'a Call, replace: impl FnOnce(&'a [Module]) -> List<'a, Module>) -> Call<'a> {
    match call {
        Call::CreateFederationExecution { federation, modules, mim, time_implementation } => {
            Call::CreateFederationExecution {
                federation: federation.clone(),
                modules: replace(modules),
                mim: mim.clone(),
                time_implementation: time_implementation.clone(),
            }
        }
        Call::JoinFederationExecution { name, federate_type, federation, modules } => {
            Call::JoinFederationExecution {
                name: name.clone(),
                federate_type: federate_type.clone(),
                federation: federation.clone(),
                modules: replace(modules),
            }
        }
        _ => call.clone(),
    }
}

/// Whether a module that another federate has just brought could make this error go away.
fn may_be_new_to_the_fdd(kind: ErrorKind) -> bool {
    use ErrorKind::*;
    matches!(
        kind,
        NameNotFound
            | ObjectClassNotDefined
            | AttributeNotDefined
            | InteractionClassNotDefined
            | InteractionParameterNotDefined
            | InvalidObjectClassHandle
            | InvalidAttributeHandle
            | InvalidInteractionClassHandle
            | InvalidParameterHandle
            | InvalidDimensionHandle
            | InvalidTransportationName
            | InvalidTransportationTypeHandle
            | InvalidUpdateRateDesignator
    )
}

fn not_connected(reason: &str) -> Error {
    error!(NotConnected, "the connection was lost: {reason}")
}

fn not_joined() -> Error {
    error!(FederateNotExecutionMember, "the federate has not joined a federation execution")
}
