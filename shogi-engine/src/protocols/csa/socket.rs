//! A TCP connection as a link.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocols::{Heard, Link, lines};

/// How long to wait for an address to accept the connection, and for a write to go out.
const TIMEOUT: Duration = Duration::from_secs(30);
/// How many lines may wait unread, before the server's writes block.
const BACKLOG: usize = 64;

/// A TCP connection to a server. Dropping it closes the connection.
#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    incoming: Receiver<String>,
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
        let reader = BufReader::new(stream.try_clone()?);
        let (sender, incoming) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new().spawn(move || lines(reader).try_for_each(|it| sender.send(it)))?;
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
        match self.incoming.recv_timeout(timeout) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        }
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
