//! A proxy on loopback, for TCP and UDP, that does to traffic what networks do.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use partita::Configuration;
use socket2::SockRef;

use crate::support::Execution;

/// What to send on in place of a datagram, given its number in its direction and the one before it.
pub type Meddler = fn(usize, Vec<u8>, &[u8]) -> Vec<Vec<u8>>;

/// It carries the datagrams of one federate. Dropping it closes its port, and resets its connections.
pub struct Relay {
    listener: Arc<TcpListener>,
    pub state: Arc<State>,
}

pub struct State {
    /// A connection is reset once it has carried this much one way, and what was on its way is lost.
    pub lifetime_bytes: AtomicUsize,
    /// New connections are accepted, and lead nowhere.
    pub is_dark: AtomicBool,
    pub meddler: Mutex<Meddler>,
    pub connections: AtomicUsize,
    /// The datagrams towards the server and from it that were long enough to hold a message.
    pub datagrams: [AtomicUsize; 2],
    open: Mutex<Vec<Arc<TcpStream>>>,
    is_closed: AtomicBool,
}

impl Relay {
    pub fn to(execution: &Execution) -> Relay {
        let server = execution.server.as_ref().unwrap().addresses()[0];
        let bind = |_| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            Some((UdpSocket::bind(listener.local_addr().unwrap()).ok()?, Arc::new(listener)))
        };
        let (near, listener) = (0..100).find_map(bind).unwrap();
        let state = Arc::new(State {
            lifetime_bytes: usize::MAX.into(),
            is_dark: false.into(),
            meddler: Mutex::new(|_, datagram, _| vec![datagram]),
            connections: 0.into(),
            datagrams: <_>::default(),
            open: Mutex::default(),
            is_closed: false.into(),
        });
        let (shared, door) = (state.clone(), listener.clone());
        thread::spawn(move || {
            door.incoming().map_while(Result::ok).for_each(|near| shared.bridge(near, server))
        });
        let far = UdpSocket::bind("127.0.0.1:0").unwrap();
        let ends = Arc::new([(near, Mutex::new(None)), (far, Mutex::new(Some(server)))]);
        for direction in 0..2 {
            let (state, ends) = (state.clone(), ends.clone());
            thread::spawn(move || state.pass_datagrams(&ends, direction));
        }
        Relay { listener, state }
    }

    /// The execution as it is reached through this relay.
    pub fn view(&self, execution: &Execution) -> Execution {
        let (start, _) = execution.address.address.rsplit_once(':').unwrap();
        let address = format!("{start}:{}", self.listener.local_addr().unwrap().port());
        execution.at(Configuration { address, ..execution.address.clone() })
    }

    /// Resets every connection, as a firewall does.
    pub fn reset(&self) {
        self.state.open.lock().drain(..).for_each(|stream| reset(&stream));
    }

    /// Closes every connection in order, as a proxy that restarts does.
    pub fn close(&self) {
        self.state.open.lock().drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.is_closed.store(true, Ordering::SeqCst);
        SockRef::from(&self.listener).shutdown(Shutdown::Both).unwrap();
        self.reset();
    }
}

fn reset(stream: &TcpStream) {
    // It may be reset already.
    let _ = rustix::net::connect_unspec(stream);
}

impl State {
    fn bridge(self: &Arc<Self>, near: TcpStream, server: SocketAddr) {
        self.connections.fetch_add(1, Ordering::SeqCst);
        let (near, mut open) = (Arc::new(near), self.open.lock());
        open.push(near.clone());
        if self.is_dark.load(Ordering::SeqCst) {
            return;
        }
        let Ok(far) = TcpStream::connect(server).map(Arc::new) else { return reset(&near) };
        open.push(far.clone());
        for (from, to) in [(near.clone(), far.clone()), (far, near)] {
            let state = self.clone();
            thread::spawn(move || state.pass_bytes(&from, &to));
        }
    }

    fn pass_bytes(&self, mut from: &TcpStream, mut to: &TcpStream) {
        let (mut buffer, mut carried) = (vec![0; 20_000], 0);
        to.set_nodelay(true).unwrap();
        loop {
            let count = match from.read(&mut buffer) {
                Ok(0) => return drop(to.shutdown(Shutdown::Write)),
                Ok(count) => count,
                Err(_) => break,
            };
            let left = self.lifetime_bytes.load(Ordering::SeqCst).saturating_sub(carried);
            carried += count;
            if to.write_all(&buffer[..count.min(left)]).is_err() || count > left {
                break;
            }
        }
        [from, to].into_iter().for_each(reset);
    }

    fn pass_datagrams(&self, ends: &[(UdpSocket, Mutex<Option<SocketAddr>>); 2], direction: usize) {
        let ((from, source), (to, target)) = (&ends[direction], &ends[1 - direction]);
        from.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        let (mut buffer, mut previous, mut number) = ([0; 2000], Vec::new(), 0);
        while !self.is_closed.load(Ordering::SeqCst) {
            let Ok((length, sender)) = from.recv_from(&mut buffer) else { continue };
            *source.lock() = Some(sender);
            self.datagrams[direction].fetch_add(usize::from(length > 100), Ordering::SeqCst);
            for datagram in (*self.meddler.lock())(number, buffer[..length].to_vec(), &previous) {
                to.send_to(&datagram, target.lock().unwrap()).unwrap();
            }
            (previous, number) = (buffer[..length].to_vec(), number + 1);
        }
    }
}
