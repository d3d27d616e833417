//! A socket that never blocks, with or without TLS.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use rustix::net::SendFlags;
use rustls::ServerConnection;

pub(super) struct Pipe {
    socket: Socket,
    /// Driven by hand, because `rustls::Stream` stops reading while it cannot write.
    tls: Option<Box<ServerConnection>>,
    /// A byte that was read to tell the protocol, and is read again.
    peeked: Option<u8>,
}

struct Socket(Arc<TcpStream>);

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::net::send(&self.0, bytes, SendFlags::NOSIGNAL)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pipe {
    pub fn new(socket: Arc<TcpStream>, tls: Option<ServerConnection>) -> Self {
        Self { socket: Socket(socket), tls: tls.map(Box::new), peeked: None }
    }

    pub fn is_secure(&self) -> bool {
        self.tls.is_some()
    }

    pub fn peek(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.read_exact(&mut byte)?;
        Ok(*self.peeked.insert(byte[0]))
    }

    pub fn close(&mut self) {
        if let Some(tls) = &mut self.tls {
            tls.send_close_notify();
        }
        // The peer may be gone, and then there is nobody to tell.
        let _ = self.flush();
        let _ = self.socket.0.shutdown(std::net::Shutdown::Write);
    }
}

impl Read for Pipe {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if let Some(first) = into.first_mut()
            && let Some(byte) = self.peeked.take()
        {
            *first = byte;
            return Ok(1);
        }
        let Some(tls) = &mut self.tls else { return (&*self.socket.0).read(into) };
        loop {
            match tls.reader().read(into) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                outcome => return outcome,
            }
            tls.read_tls(&mut &*self.socket.0)?;
            let processed = tls.process_new_packets();
            // Handshake messages and alerts go out at once. What does not fit is left to `flush`.
            while tls.wants_write() && tls.write_tls(&mut self.socket).is_ok() {}
            processed
                .map_err(|error| io::Error::new(ErrorKind::InvalidData, format!("TLS failed: {error}")))?;
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        match &mut self.tls {
            Some(tls) => tls.writer().write(bytes),
            None => self.socket.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        while let Some(tls) = self.tls.as_mut().filter(|tls| tls.wants_write()) {
            tls.write_tls(&mut self.socket)?;
        }
        Ok(())
    }
}
