//! A port that federates connect to: TCP, and UDP of the same number for best-effort messages.

use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;

use socket2::{Domain, Socket, Type};
use tracing::warn;

/// All the federates share the UDP socket. The system may grant less.
const DATAGRAM_BUFFER_BYTES: usize = 4 << 20;
/// How often the system is asked for a port before one that is free only for TCP will do.
const PICKS: usize = 8;

pub(super) struct Port {
    pub listener: TcpListener,
    pub datagrams: Option<Arc<UdpSocket>>,
}

impl Port {
    /// `[::]` serves IPv4 too, unless one of `all` the server's addresses does on that port.
    pub fn open(address: SocketAddr, all: &[SocketAddr], wants_datagrams: bool) -> io::Result<Port> {
        let only_ipv6 = all.iter().any(|other| other.is_ipv4() && other.port() == address.port());
        let mut picks = if address.port() == 0 { PICKS } else { 1 };
        loop {
            let socket = bind(address, Type::STREAM, only_ipv6)?;
            socket.listen(1)?;
            let listener = TcpListener::from(socket);
            let address = listener.local_addr()?;
            picks -= 1;
            match wants_datagrams.then(|| open_udp(address, only_ipv6)).transpose() {
                Ok(datagrams) => return Ok(Port { listener, datagrams }),
                Err(_) if picks > 0 => {}
                Err(error) => {
                    warn!("cannot use UDP at {address}, so best-effort messages go over TCP: {error}");
                    return Ok(Port { listener, datagrams: None });
                }
            }
        }
    }
}

fn open_udp(address: SocketAddr, only_ipv6: bool) -> io::Result<Arc<UdpSocket>> {
    let socket = bind(address, Type::DGRAM, only_ipv6)?;
    socket.set_nonblocking(true)?;
    socket.set_recv_buffer_size(DATAGRAM_BUFFER_BYTES)?;
    Ok(Arc::new(socket.into()))
}

fn bind(address: SocketAddr, kind: Type, only_ipv6: bool) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(only_ipv6)?;
    }
    // For UDP it would let another program share the port.
    socket.set_reuse_address(kind == Type::STREAM)?;
    socket.bind(&address.into())?;
    Ok(socket)
}
