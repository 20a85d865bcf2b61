//! Lines to and from a CSA server, with the empty lines that keep the connection alive.

use std::time::Duration;

use super::Error;
use crate::protocols::{Heard, Link};

/// How long the server has for a line that it owes, such as the answer to a login.
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(60);
/// A server may forfeit a client that sends empty lines more often.
const MIN_KEEP_ALIVE: Duration = Duration::from_secs(30);
/// The longest single wait, so that a link never has to compute with a huge timeout.
const MAX_WAIT: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub struct Connection<L> {
    link: L,
    keep_alive: Duration,
    last_sent: Duration,
}

impl<L: Link> Connection<L> {
    pub fn new(link: L, keep_alive: Option<Duration>) -> Connection<L> {
        let keep_alive = keep_alive.map_or(Duration::MAX, |time| time.max(MIN_KEEP_ALIVE));
        Connection { last_sent: link.now(), link, keep_alive }
    }

    pub fn now(&self) -> Duration {
        self.link.now()
    }

    /// The moment at which `timeout` runs out.
    pub fn deadline(&self, timeout: Duration) -> Duration {
        self.now().saturating_add(timeout)
    }

    pub fn send(&mut self, line: &str) {
        self.link.send(line);
        self.last_sent = self.link.now();
    }

    /// The next line, if one arrives within `timeout`. It may also give up earlier.
    pub fn poll(&mut self, timeout: Duration) -> Result<Option<String>, Error> {
        if self.time_to_keep_alive().is_zero() {
            self.send("");
        }
        match self.link.receive(timeout.min(self.time_to_keep_alive()).min(MAX_WAIT)) {
            Heard::Line(line) => Ok(Some(line)),
            Heard::Nothing => Ok(None),
            Heard::Closed => Err(Error::Closed),
        }
    }

    /// The next line, which must arrive before `deadline`. With `Duration::MAX` there is no limit.
    pub fn receive(&mut self, deadline: Duration) -> Result<String, Error> {
        loop {
            let timeout = deadline.saturating_sub(self.now());
            if timeout.is_zero() {
                return Err(Error::ServerTimeout);
            }
            if let Some(line) = self.poll(timeout)? {
                return Ok(line);
            }
        }
    }

    fn time_to_keep_alive(&self) -> Duration {
        self.keep_alive.saturating_sub(self.now().saturating_sub(self.last_sent))
    }
}
