//! A TCP connection as a link.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use crate::protocols::inbox::Inbox;
use crate::protocols::{Heard, Link};

/// How long to wait for an address to accept the connection, and for a write to go out.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A TCP connection to a server. Dropping it closes the connection.
#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    incoming: Inbox,
    opened: Instant,
}

impl Socket {
    /// Connects to the first of the addresses that accepts. CSA servers usually use port 4081.
    ///
    /// # Errors
    ///
    /// If the name has no address, or none accepts the connection within 30 seconds.
    pub fn connect(address: impl ToSocketAddrs) -> io::Result<Socket> {
        let mut failure = io::Error::new(io::ErrorKind::NotFound, "the host has no address");
        for address in address.to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, TIMEOUT) {
                Ok(stream) => return Socket::new(stream),
                Err(why) => failure = why,
            }
        }
        Err(failure)
    }

    fn new(stream: TcpStream) -> io::Result<Socket> {
        // The clock runs while a move is on its way, so it must not wait for more data.
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        let incoming = Inbox::spawn(stream.try_clone()?)?;
        Ok(Socket { stream, incoming, opened: Instant::now() })
    }
}

impl Link for Socket {
    fn send(&mut self, line: &str) {
        if self.stream.write_all(format!("{line}\n").as_bytes()).is_err() {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        self.incoming.receive(timeout)
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        // This also ends the thread that reads.
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
