//! The receiving half of a real link: a thread that reads lines, so that a wait can time out.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Heard, lines};

/// How many lines may wait unread. After that, the other side's writes block.
const BACKLOG: usize = 64;

#[derive(Debug)]
pub(super) struct Inbox(Receiver<String>);

impl Inbox {
    /// The thread ends with the input, or at the first line after the inbox is dropped.
    pub fn spawn(input: impl Read + Send + 'static) -> io::Result<Inbox> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new()
            .spawn(move || lines(BufReader::new(input)).try_for_each(|line| sender.send(line)))?;
        Ok(Inbox(receiver))
    }

    pub fn receive(&self, timeout: Duration) -> Heard {
        match self.0.recv_timeout(timeout) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        }
    }

    /// Throws away the lines that wait, so that the other side can write again.
    pub fn discard(&self) {
        self.0.try_iter().take(BACKLOG).for_each(drop);
    }
}
