//! Socket options, and who is at the other end.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::net::{IpAddr, SocketAddr, TcpStream, UdpSocket};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;
use socket2::{SockRef, TcpKeepalive};

/// How long a host may stay silent before its connection counts as lost.
pub(crate) const DEFAULT_KEEP_ALIVE: Duration = Duration::from_secs(30);

/// The kernel answers keep-alive probes, so a federate that is paused in a debugger stays connected.
/// `TCP_USER_TIMEOUT` is left alone, because it would also end a paused federate whose window has filled.
pub(crate) fn tune(stream: &TcpStream, keep_alive: Duration) -> io::Result<()> {
    stream.set_nodelay(true)?;
    if keep_alive.is_zero() {
        return Ok(());
    }
    // The kernel counts in seconds, and allows 32,767 for either span.
    let seconds = keep_alive.as_secs().clamp(2, 6 * 16_000);
    let (interval, retries) = ((seconds / 6).max(1), (seconds - 1).min(4));
    let probes = TcpKeepalive::new()
        .with_time(Duration::from_secs(seconds - retries * interval))
        .with_interval(Duration::from_secs(interval))
        .with_retries(retries as u32);
    SockRef::from(stream).set_tcp_keepalive(&probes)
}

pub(crate) fn connect(
    address: &SocketAddr,
    timeout: Duration,
    keep_alive: Duration,
) -> io::Result<TcpStream> {
    let stream = TcpStream::connect_timeout(address, timeout.max(Duration::from_millis(1)))?;
    crate::fork::close_in_children(&stream);
    tune(&stream, keep_alive).map(|()| stream)
}

/// The same text at both ends of a connection, unless a proxy or a NAT is in between.
pub(crate) fn endpoint_name(address: SocketAddr) -> String {
    format!("{} {}", address.ip().to_canonical(), address.port())
}

/// Waits for one of `events`, or for the socket to fail. False at the deadline.
pub(crate) fn wait(socket: impl AsFd, events: PollFlags, deadline: Instant) -> bool {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        if poll(&mut [PollFd::new(&socket, events)], Some(left)) {
            return true;
        }
        if left.is_zero() {
            return false;
        }
    }
}

/// Whether any descriptor is ready. A signal ends the wait early.
pub(crate) fn poll(descriptors: &mut [PollFd], timeout: Option<Duration>) -> bool {
    let timeout = timeout.and_then(|timeout| timeout.try_into().ok());
    !matches!(rustix::event::poll(descriptors, timeout.as_ref()), Ok(0) | Err(Errno::INTR))
}

/// Only one of this host's own addresses can be bound.
pub(crate) fn is_this_host(address: IpAddr) -> bool {
    address.to_canonical().is_loopback() || UdpSocket::bind((address, 0)).is_ok()
}

pub(crate) fn this_user() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub(crate) fn unix_peer_user(socket: impl AsFd) -> io::Result<u32> {
    Ok(rustix::net::sockopt::socket_peercred(socket)?.uid.as_raw())
}

/// The user who owns the other end, if that is in this host's network namespace.
pub(crate) fn tcp_peer_user(stream: &TcpStream) -> Option<u32> {
    let (local, peer) = (stream.local_addr().ok()?, stream.peer_addr().ok()?);
    if !is_this_host(peer.ip()) {
        return None;
    }
    ["/proc/net/tcp", "/proc/net/tcp6"]
        .into_iter()
        .filter_map(|table| File::open(table).ok())
        .flat_map(|table| BufReader::new(table).lines().map_while(Result::ok))
        .find_map(|row| owner(&row, peer, local))
}

/// The owner in a row of the kernel's table, if the row is the open socket from `from` to `to`.
fn owner(row: &str, from: SocketAddr, to: SocketAddr) -> Option<u32> {
    let fields: Vec<&str> = row.split_whitespace().collect();
    let [_, local, remote, _, _, _, _, user, _, inode, ..] = fields[..] else { return None };
    let is =
        |field, address: SocketAddr| endpoint(field) == Some((address.ip().to_canonical(), address.port()));
    // A socket that was closed has no inode, and shows user 0 whoever made it.
    if is(local, from) && is(remote, to) && inode != "0" { user.parse().ok() } else { None }
}

/// The table prints an address as 32-bit words in the host's byte order.
fn endpoint(field: &str) -> Option<(IpAddr, u16)> {
    let (address, port) = field.split_once(':')?;
    let mut bytes = Vec::new();
    for start in (0..address.len()).step_by(8) {
        bytes.extend(u32::from_str_radix(address.get(start..start + 8)?, 16).ok()?.to_ne_bytes());
    }
    let address = match <[u8; 4]>::try_from(&bytes[..]) {
        Ok(octets) => IpAddr::from(octets),
        Err(_) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?),
    };
    Some((address.to_canonical(), u16::from_str_radix(port, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn the_owner_of_a_loopback_peer_is_known_while_it_is_open() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, _) = listener.accept().unwrap();
        assert_eq!(tcp_peer_user(&accepted), Some(this_user()));
        assert_eq!(tcp_peer_user(&client), Some(this_user()));
    }

    #[test]
    #[cfg(target_endian = "little")]
    fn rows_name_their_owner_unless_closed() {
        let (from, to) = ("127.0.0.1:40000".parse().unwrap(), "127.0.0.1:8989".parse().unwrap());
        let row = |address: &str, user: u32, inode: u32| {
            format!(
                "3: {address}:9C40 {address}:231D 01 00000000:00000000 00:00000000 00000000 {user} 0 {inode} 1"
            )
        };
        assert_eq!(owner(&row("0100007F", 1234, 77), from, to), Some(1234));
        assert_eq!(owner(&row("0000000000000000FFFF00000100007F", 1234, 77), from, to), Some(1234));
        assert_eq!(owner(&row("0100007F", 1234, 77), to, from), None);
        assert_eq!(owner(&row("0100007F", 0, 0), from, to), None);
    }
}
