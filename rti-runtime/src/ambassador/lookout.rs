//! Waits on a link, with no lock held.

use std::io;
use std::net::UdpSocket;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags};

use crate::link::channel::Channel;
use crate::link::patience::Patience;
use crate::link::ring::{Mark, Watch};
use crate::link::socket;

/// What the lookout waits for, besides bytes to read.
#[derive(Clone, Copy)]
pub(super) struct Interest {
    pub mark: Mark,
    pub wants_space: bool,
}

/// What the lookout watches, and through which another thread interrupts it.
pub(super) enum Post {
    Ring { watch: Watch, interrupted: AtomicBool },
    Tcp { sockets: Sockets, interrupt: OwnedFd },
}

/// The connection, and the socket for datagrams.
pub(super) struct Sockets(Arc<OwnedFd>, Option<Arc<UdpSocket>>);

impl Post {
    pub fn new(channel: &Channel, datagrams: Option<Arc<UdpSocket>>) -> io::Result<Post> {
        Ok(match &channel.ring {
            Some(ring) => Post::Ring { watch: ring.watch(), interrupted: AtomicBool::new(false) },
            None => Post::Tcp {
                sockets: Sockets(channel.socket.clone(), datagrams),
                interrupt: rustix::event::eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            },
        })
    }

    /// Ends the current wait, or else the next one.
    pub fn interrupt(&self) {
        match self {
            Post::Ring { watch, interrupted } => {
                interrupted.store(true, Ordering::SeqCst);
                watch.rouse();
            }
            // It fails only if the counter is full, and then the wait ends anyway.
            Post::Tcp { interrupt, .. } => drop(rustix::io::write(interrupt, &1u64.to_ne_bytes())),
        }
    }

    fn has_news(&self, interest: Interest) -> bool {
        match self {
            Post::Ring { watch, interrupted } => {
                watch.has_news(interest.mark)
                    || (interrupted.load(Ordering::SeqCst) && interrupted.swap(false, Ordering::SeqCst))
            }
            Post::Tcp { sockets, interrupt } => poll(sockets, interrupt, interest, Some(Duration::ZERO)),
        }
    }

    fn sleep(&self, interest: Interest, timeout: Option<Duration>) {
        match self {
            Post::Ring { watch, .. } => {
                watch.doze(interest.mark);
                if !self.has_news(interest) {
                    watch.sleep(interest.mark, timeout);
                }
                watch.rise();
            }
            Post::Tcp { sockets, interrupt } => drop(poll(sockets, interrupt, interest, timeout)),
        }
    }
}

fn poll(
    Sockets(socket, datagrams): &Sockets,
    interrupt: &OwnedFd,
    interest: Interest,
    timeout: Option<Duration>,
) -> bool {
    let events = if interest.wants_space { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
    let third = datagrams.as_ref().map_or(socket.as_fd(), AsFd::as_fd);
    let mut descriptors = [
        PollFd::new(socket, events),
        PollFd::new(interrupt, PollFlags::IN),
        PollFd::new(&third, PollFlags::IN),
    ];
    let ready = socket::poll(&mut descriptors[..2 + usize::from(datagrams.is_some())], timeout);
    if !descriptors[1].revents().is_empty() {
        // It fails only if the counter is clear already.
        let _ = rustix::io::read(interrupt, &mut [0; 8]);
    }
    ready
}

/// The right to wait on the link, which one thread has at a time.
pub(super) struct Lookout {
    post: Arc<Post>,
    patience: Patience,
}

impl Lookout {
    pub fn new(post: Arc<Post>) -> Box<Lookout> {
        Box::new(Lookout { post, patience: Patience::default() })
    }

    pub fn is_at(&self, post: &Arc<Post>) -> bool {
        Arc::ptr_eq(&self.post, post)
    }

    /// It may return early.
    pub fn wait(&mut self, interest: Interest, now: Instant, deadline: Option<Instant>) {
        if !self.patience.poll(now, deadline, || self.post.has_news(interest)) {
            self.post
                .sleep(interest, deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())));
        }
    }
}
