//! A [`Federate`] on a link: moves frames both ways without ever blocking, and keeps the flow accounts.

mod line;

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

use line::Line;
pub(super) use line::Outage;
use parking_lot::Condvar;
use partita_core::federate::{Federate, Outcome};
use rustix::event::PollFlags;

use super::attendant::Alarm;
use super::callbacks::{CallbackModel, Courier};
use super::lanes::Lanes;
use super::lookout::{Interest, Lookout, Post};
use crate::connect::Link;
use crate::link::channel;
use crate::link::frame::{
    self, Frame, Inbox, PREFIX_BYTES, REPORT_STEP_BYTES, ROOMY_BYTES, Signal, WINDOW_BYTES, malformed,
};
use crate::link::socket;
use crate::{Call, Edition, Result, Violation};

/// Over TCP, sends that are closer than this are a burst.
const BURST_GAP: Duration = Duration::from_micros(20);
const BURST_BYTES: usize = 64 << 10;
/// How long the tail of a burst may wait for more.
const TAIL_DELAY: Duration = Duration::from_micros(250);
const LONG_MESSAGE_BYTES: usize = 8 << 10;
/// How soon the attendant tries again on a link that was full.
const RETRY_DELAY: Duration = Duration::from_millis(1);
/// How long closing waits for a server that does not respond.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

/// Where a TCP link is in a burst of sends.
#[derive(Clone, Copy, PartialEq)]
enum Burst {
    None,
    /// A message went out alone at this moment.
    Possible(Instant),
    /// Messages are being gathered, and the alarm is set.
    Gathering,
}

pub(super) struct Connection {
    pub federate: Federate,
    pub model: CallbackModel,
    /// Absent while a callback runs.
    pub courier: Option<Box<Courier>>,
    /// Counts callbacks.
    pub delivered: u64,

    link: Link,
    /// Present at a port.
    line: Option<Box<Line>>,
    lanes: Option<Lanes>,
    inbox: Inbox,
    /// A long message that goes from the ring straight into its own buffer, and the bytes that it lacks.
    long_message: Option<(Vec<u8>, usize)>,
    /// Why the connection was lost.
    lost: Option<String>,
    /// The bytes at the front of the federate's outbound buffer that have been written.
    flushed: usize,
    /// The link had no room for all of the rest, so a thread may be waiting for it.
    was_full: bool,
    burst: Burst,
    /// The latest read found no more than it took.
    drained: bool,

    /// Totals for flow control; see [`Signal`].
    written: u64,
    credit: u64,
    received: u64,
    reported: u64,
    /// What was received when the line last said so.
    acknowledged: u64,
    /// The latest echo that was asked for, and the latest that came.
    echoes: (u64, u64),
    deadlock: Option<String>,

    /// Absent while a thread waits on the link.
    lookout: Option<Box<Lookout>>,
    lookout_wants_space: bool,
    post: Arc<Post>,
    pub followers: Arc<Condvar>,
    /// Something has changed that another thread may be waiting for.
    news: bool,

    pub alarm: Arc<Alarm>,
    alarm_is_set: bool,
    /// Counts reads that found bytes.
    pub reads: u64,
    pub attendant_watches_socket: bool,
}

impl Connection {
    pub fn new(
        edition: Edition,
        mut link: Link,
        courier: Box<Courier>,
        model: CallbackModel,
    ) -> io::Result<Self> {
        let line = link.line.take().map(Line::new);
        let post = Arc::new(Post::new(&link.channel, line.as_ref().and_then(|line| line.datagram_socket()))?);
        let mut federate = Federate::new(edition);
        federate.set_time_library(Arc::new(crate::time_library::Added));
        let lanes = link.channel.ring.as_ref().map(|ring| Lanes::new(ring.segment.clone(), &mut federate));
        Ok(Connection {
            federate,
            model,
            courier: Some(courier),
            delivered: 0,
            link,
            line,
            lanes,
            inbox: Inbox::default(),
            long_message: None,
            lost: None,
            flushed: 0,
            was_full: false,
            burst: Burst::None,
            drained: true,
            written: 0,
            credit: WINDOW_BYTES,
            received: 0,
            reported: 0,
            acknowledged: 0,
            echoes: (0, 0),
            deadlock: None,
            lookout: Some(Lookout::new(post.clone())),
            lookout_wants_space: false,
            post,
            followers: Arc::default(),
            news: false,
            alarm: Arc::new(Alarm::new()?),
            alarm_is_set: false,
            reads: 0,
            attendant_watches_socket: false,
        })
    }

    pub fn socket(&self) -> Arc<OwnedFd> {
        self.link.channel.socket.clone()
    }

    #[inline]
    pub fn is_tcp(&self) -> bool {
        self.link.channel.ring.is_none()
    }

    pub fn is_lost(&self) -> bool {
        self.lost.is_some()
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        match &self.lost {
            None => Ok(()),
            Some(reason) => Err(error!(NotConnected, "{reason}")),
        }
    }

    #[cold]
    pub fn lose(&mut self, cause: &io::Error) {
        if self.lost.is_none() {
            let reason = format!("lost the server at {}: {cause}", self.link.address);
            self.federate.connection_lost(&reason);
            self.lost = Some(reason);
            // If the fault was found here, this is how the server learns of it. It may be shut already.
            let _ = rustix::net::shutdown(&self.link.channel.socket, rustix::net::Shutdown::Both);
            self.close_lifeline();
            self.wake_everyone();
        }
    }

    /// Sends what the federate has, and waits until the server has dealt with it and closed its end.
    pub fn close(mut self: Box<Self>) {
        self.say_goodbye();
        let socket = self.socket();
        let mut deadline = Instant::now() + CLOSE_TIMEOUT;
        while !self.is_lost() && !self.is_flushed() && Instant::now() < deadline {
            let before = self.progress();
            self.flush();
            if self.progress() > before {
                deadline = Instant::now() + CLOSE_TIMEOUT;
            } else {
                std::thread::sleep(RETRY_DELAY);
            }
        }
        if !self.is_lost()
            && !self.is_broken()
            && rustix::net::shutdown(&socket, rustix::net::Shutdown::Write).is_ok()
        {
            while socket::wait(&socket, PollFlags::IN, deadline) && channel::discard(&socket).is_ok() {}
        }
    }
}

/// Receiving.
impl Connection {
    /// Takes in one frame. False if none has arrived.
    #[inline]
    pub fn receive(&mut self) -> bool {
        self.take_in(true)
    }

    /// Whether a callback is ready. It spends no system call on a socket that was empty a moment ago.
    #[inline]
    pub fn has_callback(&mut self) -> bool {
        self.take_in_until(Federate::has_callback)
    }

    #[inline]
    pub fn has_more_frames_than(&mut self, count: usize) -> bool {
        self.take_in_until(|federate| federate.queued_frames() > count)
    }

    #[inline]
    fn take_in_until(&mut self, is_enough: impl Fn(&Federate) -> bool) -> bool {
        while !is_enough(&self.federate) {
            if !self.take_in(!self.is_tcp() || !self.drained) {
                return false;
            }
        }
        true
    }

    #[inline]
    fn take_in(&mut self, may_read: bool) -> bool {
        self.lost.is_none()
            && self.try_take_in(may_read).unwrap_or_else(|error| {
                self.lose(&error);
                true
            })
    }

    fn try_take_in(&mut self, may_read: bool) -> io::Result<bool> {
        let (frame, length) = loop {
            if self.lanes.as_mut().is_some_and(|lanes| lanes.receive(&mut self.federate, self.received)) {
                self.news = true;
                return Ok(true);
            }
            if let Some(found) = frame::first(self.inbox.unread())? {
                break found;
            }
            if !self.is_tcp() && (self.long_message.is_some() || self.begin_long_message()) {
                return self.continue_long_message();
            }
            if !may_read || !self.read()? {
                return self.take_datagrams(may_read);
            }
        };
        match frame {
            Frame::Message(_) if length > ROOMY_BYTES => {
                self.federate.receive(self.inbox.take_huge(length)).map_err(blame)?;
                (self.received, self.news) = (self.received + length as u64, true);
                return Ok(true);
            }
            Frame::Message(message) => {
                let mut buffer = self.federate.buffer();
                buffer.extend_from_slice(message);
                self.federate.receive(buffer).map_err(blame)?;
            }
            Frame::Signal(Signal::Credit(credit)) => {
                (self.credit, self.deadlock) = (credit, None);
                self.acknowledge(credit.saturating_sub(WINDOW_BYTES));
            }
            Frame::Signal(Signal::Echo(number)) => self.echoes.1 = number,
            Frame::Signal(Signal::Datagram(number, frames)) => {
                self.settle_datagrams(number, frames.to_vec())?
            }
            Frame::Signal(Signal::Knock) => self.open_to_datagrams()?,
            Frame::Signal(Signal::Deadlock(reason)) => self.deadlock = Some(reason.to_owned()),
            Frame::Signal(Signal::Closing(reason)) => return Err(io::Error::other(reason)),
            Frame::Signal(_) => return Err(malformed("it sent a federate's signal")),
        }
        self.inbox.consume(length);
        self.received += length as u64;
        self.news = true;
        Ok(true)
    }

    /// The doorbell has rung, which is also how the server tells that a lane has opened or closed.
    pub fn note_lanes(&mut self, offer: Option<(OwnedFd, usize)>) {
        if let Some(lanes) = &mut self.lanes {
            offer.inspect(|(memory, index)| lanes.accept(memory, *index));
            lanes.tidy();
        }
    }

    #[inline]
    fn begin_long_message(&mut self) -> bool {
        let Some((start, missing)) = self.inbox.long_message(LONG_MESSAGE_BYTES) else { return false };
        let mut buffer = self.federate.buffer();
        buffer.reserve_exact(start.len() + missing);
        buffer.extend_from_slice(start);
        self.inbox.consume(PREFIX_BYTES + buffer.len());
        self.long_message = Some((buffer, missing));
        true
    }

    fn continue_long_message(&mut self) -> io::Result<bool> {
        while let Some((buffer, missing @ 1..)) = &mut self.long_message {
            match self.link.channel.read_into(buffer, *missing)?.bytes {
                0 => return Ok(false),
                count => *missing -= count,
            }
        }
        let Some((buffer, _)) = self.long_message.take() else { return Ok(false) };
        self.received += (PREFIX_BYTES + buffer.len()) as u64;
        self.news = true;
        self.federate.receive(buffer).map_err(blame).map(|()| true)
    }

    fn read(&mut self) -> io::Result<bool> {
        if self.is_broken() {
            return Ok(false);
        }
        let intake = match self.link.channel.read(&mut self.inbox) {
            Ok(intake) => intake,
            Err(error) => return self.suspend(error).map(|()| false),
        };
        self.drained = intake.drained;
        if intake.bytes > 0 {
            self.note_read();
        }
        Ok(intake.bytes > 0)
    }

    #[inline]
    fn note_read(&mut self) {
        self.reads += 1;
        // Otherwise every message would wake the attendant too.
        if std::mem::take(&mut self.attendant_watches_socket) {
            self.alarm.set(Duration::ZERO);
        }
    }
}

fn blame(violation: Violation) -> io::Error {
    malformed(format!("it sent {violation}"))
}

/// Sending.
impl Connection {
    /// Invokes a service. Follow it with [`Connection::send`].
    #[inline]
    pub fn call(&mut self, call: &Call) -> Result<Outcome> {
        match &mut self.lanes {
            Some(lanes) => lanes.call(&mut self.federate, call, self.written),
            None => self.federate.call(call),
        }
    }

    #[inline]
    pub fn has_credit(&self) -> bool {
        self.written < self.credit
    }

    /// How a send that waits for credit ends, once that is known.
    pub fn verdict(&mut self) -> Option<Result<()>> {
        if self.has_credit() || self.is_lost() {
            return Some(self.check());
        }
        self.deadlock.take().map(|reason| Err(error!(RtiInternalError, "{reason}")))
    }

    pub fn report_stall(&mut self, takes_callbacks: bool) {
        Signal::Stalled { takes_callbacks }.encode(self.federate.outbound());
    }

    /// Asks for a [`Signal::Echo`], and returns its number.
    pub fn ask_for_echo(&mut self) -> u64 {
        self.echoes.0 += 1;
        Signal::Echo(self.echoes.0).encode(self.federate.outbound());
        self.flush_for_wait();
        self.echoes.0
    }

    pub fn has_echo(&self, number: u64) -> bool {
        self.echoes.1 >= number
    }

    #[inline]
    pub fn is_flushed(&mut self) -> bool {
        self.federate.outbound().is_empty() && !self.was_full
    }

    /// Sends what a call left, at once or with the rest of its burst. False if the caller must wait for room.
    #[inline]
    pub fn send(&mut self, may_gather: bool) -> bool {
        // A call can make a callback deliverable.
        self.offer_callbacks();
        if self.is_flushed() {
            return true;
        }
        if may_gather && self.is_tcp() {
            return self.send_in_burst();
        }
        self.flush();
        self.is_flushed()
    }

    fn send_in_burst(&mut self) -> bool {
        if matches!(self.burst, Burst::Possible(sent) if sent.elapsed() < BURST_GAP) {
            self.burst = Burst::Gathering;
            self.set_alarm(TAIL_DELAY);
        }
        if self.burst == Burst::Gathering && self.federate.outbound().len() < BURST_BYTES {
            return true;
        }
        self.flush();
        if self.burst != Burst::Gathering {
            self.burst = Burst::Possible(Instant::now());
        }
        self.is_flushed()
    }

    /// A thread that is about to wait ends the burst. True if that changed what a waiter may be waiting for.
    #[inline]
    pub fn flush_for_wait(&mut self) -> bool {
        self.burst = Burst::None;
        // Frames that give no callback count as consumed too, and their sender may be waiting to hear it.
        self.report_consumption();
        if self.is_flushed() {
            return false;
        }
        self.flush();
        self.is_flushed()
    }

    pub fn alarm_rang(&mut self) {
        self.alarm_is_set = false;
        if self.burst == Burst::Gathering {
            self.flush();
            self.burst = Burst::Possible(Instant::now());
        }
    }

    fn set_alarm(&mut self, delay: Duration) {
        if !std::mem::replace(&mut self.alarm_is_set, true) {
            self.alarm.set(delay);
        }
    }

    /// Writes as much as fits.
    fn flush(&mut self) {
        if self.line.is_some() && self.lost.is_none() {
            return self.flush_line();
        }
        let outbound = self.federate.outbound();
        let rest = &outbound[self.flushed..];
        let written = match &self.link.in_process {
            _ if rest.is_empty() || self.lost.is_some() => Ok(rest.len()),
            Some(executive) => executive.write(rest),
            None => self.link.channel.write(rest),
        };
        let count = match written {
            Ok(count) => count,
            Err(error) => return self.fail(error),
        };
        self.link.channel.publish();
        self.written += count as u64;
        self.flushed += count;
        if self.flushed == outbound.len() {
            self.flushed = 0;
            outbound.clear();
            if outbound.capacity() > ROOMY_BYTES {
                outbound.shrink_to_fit();
            }
            if std::mem::take(&mut self.was_full) {
                self.announce();
            }
        } else {
            self.was_full = true;
        }
    }

    /// What the server sent last still counts, and may say why it closed.
    #[cold]
    fn fail(&mut self, error: io::Error) {
        while self.receive() {}
        self.suspend(error).unwrap_or_else(|error| self.lose(&error));
        self.flush();
    }
}

/// Sharing the link between threads.
impl Connection {
    /// A thread that has taken in frames or callbacks calls this before it goes back to its program.
    #[inline]
    pub fn leave(&mut self) {
        self.report_consumption();
        if !self.is_flushed() && self.burst != Burst::Gathering {
            self.flush();
            if !self.is_flushed() && (self.lookout.is_some() || !self.lookout_wants_space) {
                self.set_alarm(RETRY_DELAY);
            }
        }
        // A follower may have to take over as the lookout.
        self.followers.notify_all();
        self.spread_news();
    }

    #[inline]
    fn report_consumption(&mut self) {
        if let Some(lanes) = &mut self.lanes {
            lanes.release(&self.federate);
        }
        let consumed = self.received.saturating_sub(self.federate.queued_bytes() as u64);
        let must_acknowledge =
            self.line.is_some() && self.received >= self.acknowledged + 2 * REPORT_STEP_BYTES;
        if consumed >= self.reported + REPORT_STEP_BYTES {
            self.reported = consumed;
            Signal::Consumed(consumed).encode(self.federate.outbound());
        } else if !must_acknowledge {
            return;
        }
        if self.line.is_some() {
            self.acknowledged = self.received;
            Signal::Received(self.received).encode(self.federate.outbound());
        }
    }

    #[inline]
    pub fn spread_news(&mut self) {
        if self.news {
            self.announce();
        }
    }

    /// Wakes a thread that waits for a callback, if one is ready.
    #[inline]
    pub fn offer_callbacks(&mut self) {
        let someone_may_wait = self.lookout.is_none() || self.is_lost() || self.is_broken();
        if someone_may_wait && self.courier.is_some() && self.federate.has_callback() {
            self.announce();
        }
    }

    /// Makes every waiting thread look again.
    #[inline]
    pub fn announce(&mut self) {
        self.news = false;
        self.followers.notify_all();
        if self.lookout.is_none() {
            self.post.interrupt();
        }
    }

    pub fn wake_everyone(&mut self) {
        self.announce();
        self.alarm.set(Duration::ZERO);
    }

    /// `None` if another thread watches the link, or there is no link to watch.
    pub fn take_lookout(&mut self) -> Option<(Box<Lookout>, Interest)> {
        if self.is_lost() || self.is_broken() {
            return None;
        }
        let wants_space = !self.is_flushed();
        let Some(lookout) = self.lookout.take() else {
            if wants_space && !self.lookout_wants_space {
                self.post.interrupt();
            }
            return None;
        };
        self.lookout_wants_space = wants_space;
        let mut mark = self.link.channel.ring.as_ref().map(|ring| ring.mark(wants_space)).unwrap_or_default();
        mark.lanes = self.lanes.as_ref().and_then(Lanes::total_read);
        Some((lookout, Interest { mark, wants_space }))
    }

    pub fn return_lookout(&mut self, lookout: Box<Lookout>) {
        // A line that was resumed meanwhile has a new one.
        if lookout.is_at(&self.post) {
            self.lookout = Some(lookout);
        }
    }
}
