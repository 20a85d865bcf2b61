//! The connection to the server, with tracing and interrupts.

use std::io::{self, Write};
use std::time::Duration;

use shogi_engine::client::{Heard, Link};
use shogi_engine::csa::Socket;

use super::login::Credentials;
use crate::interrupt;

/// The longest wait between two checks for an interrupt.
const INTERRUPT_CHECK: Duration = Duration::from_millis(100);

/// A socket that counts as closed after an interrupt.
pub struct ServerLink {
    socket: Socket,
    /// What to hide in the trace, if lines are traced.
    trace: Option<Credentials>,
}

impl ServerLink {
    pub fn new(socket: Socket, trace: Option<Credentials>) -> ServerLink {
        ServerLink { socket, trace }
    }

    fn trace(&self, direction: char, line: &str) {
        if let Some(credentials) = &self.trace {
            let line = credentials.redact(line).replace(char::is_control, " ");
            let _ = writeln!(io::stderr(), "{:.3} {direction} {line}", self.now().as_secs_f64());
        }
    }
}

impl Link for ServerLink {
    fn send(&mut self, line: &str) {
        self.socket.send(line);
        self.trace('<', line);
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        if interrupt::is_requested() {
            return Heard::Closed;
        }
        let heard = self.socket.receive(timeout.min(INTERRUPT_CHECK));
        if let Heard::Line(line) = &heard {
            self.trace('>', line);
        }
        heard
    }

    fn now(&self) -> Duration {
        self.socket.now()
    }
}
