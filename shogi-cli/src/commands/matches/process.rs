//! An engine as a child process.

use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use shogi_engine::matches::{Heard, Link};

use crate::console;

/// How many lines may wait unread, before the engine's writes block.
const BACKLOG: usize = 256;
/// How long an engine has to exit before it is killed.
const EXIT_TIME: Duration = Duration::from_secs(2);
const EXIT_POLL: Duration = Duration::from_millis(5);

/// Each pipe has a thread, so that an engine that stops reading or writing cannot block us.
pub struct Process {
    child: Child,
    /// `None` once the engine's input is closed.
    outgoing: Option<Sender<String>>,
    incoming: Receiver<String>,
    started: Instant,
    /// The prefix of this engine's lines on standard error, if they are traced.
    label: Option<String>,
}

impl Process {
    pub fn spawn(command: &[OsString], label: Option<String>) -> io::Result<Process> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let errors = if label.is_some() { Stdio::inherit() } else { Stdio::null() };
        let mut child = (Command::new(program).args(arguments))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors)
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (outgoing, to_write) = mpsc::channel::<String>();
        let (read, incoming) = mpsc::sync_channel(BACKLOG);
        let process =
            Process { child, outgoing: Some(outgoing), incoming, started: Instant::now(), label };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            console::lines(BufReader::new(output)).try_for_each(|it| read.send(it))
        })?;
        Ok(process)
    }

    fn trace(&self, direction: char, line: &str) {
        if let Some(label) = &self.label {
            let _ = writeln!(
                io::stderr(),
                "{:.3} {label} {direction} {line}",
                self.now().as_secs_f64()
            );
        }
    }
}

impl Link for Process {
    fn send(&mut self, line: &str) {
        self.trace('<', line);
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(format!("{line}\n"));
        }
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        match self.incoming.recv_timeout(timeout) {
            Ok(line) => {
                self.trace('>', &line);
                Heard::Line(line)
            }
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        }
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.outgoing = None;
        let deadline = Instant::now() + EXIT_TIME;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            self.incoming.try_iter().take(BACKLOG).for_each(drop);
            thread::sleep(EXIT_POLL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
