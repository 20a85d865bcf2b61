//! An engine's process in a match, whose lines can be traced on standard error.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use shogi_engine::SearchError;
use shogi_engine::client::{self, Heard, Link};

pub struct Process {
    process: client::Process,
    /// The prefix of this engine's lines on standard error, if they are traced.
    label: Option<String>,
}

impl Process {
    pub fn spawn(command: &[OsString], label: Option<String>) -> io::Result<Process> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments);
        command.stderr(if label.is_some() { Stdio::inherit() } else { Stdio::null() });
        match client::Process::spawn(command) {
            Ok(process) => Ok(Process { process, label }),
            // The caller names the program.
            Err(SearchError::Spawn { cause, .. }) => Err(io::Error::other(cause)),
            Err(why) => Err(io::Error::other(why)),
        }
    }

    fn trace(&self, direction: char, line: &str) {
        if let Some(label) = &self.label {
            let seconds = self.now().as_secs_f64();
            let _ = writeln!(io::stderr(), "{seconds:.3} {label} {direction} {line}");
        }
    }
}

impl Link for Process {
    fn send(&mut self, line: &str) {
        self.trace('<', line);
        self.process.send(line);
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        let heard = self.process.receive(timeout);
        if let Heard::Line(line) = &heard {
            self.trace('>', line);
        }
        heard
    }

    fn now(&self) -> Duration {
        self.process.now()
    }
}
