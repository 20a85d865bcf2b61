//! An engine as a child process.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::SearchError;
use crate::protocols::inbox::Inbox;
use crate::protocols::{Heard, Link};
use crate::searcher::excerpt;

/// How long an engine has to exit before it is killed.
const EXIT_TIME: Duration = Duration::from_secs(2);
const EXIT_POLL: Duration = Duration::from_millis(2);
/// How long an engine may be silent before it is checked for a crash.
const CRASH_POLL: Duration = Duration::from_millis(100);

/// The pipes of a child process, as a [`Link`].
///
/// Dropping it closes the child's input, and kills the child if it still runs two seconds later.
///
/// On Unix the child runs in a process group of its own, so Ctrl-C does not reach it. The whole
/// group is killed when this is dropped, and also when your program ends in any other way. That
/// includes the engine behind a wrapper script.
#[derive(Debug)]
pub struct Process {
    child: Child,
    /// `None` once the engine's input is closed.
    outgoing: Option<Sender<String>>,
    incoming: Inbox,
    started: Instant,
    /// When the child was first seen to have exited with an error.
    crashed: Option<Instant>,
    /// Dropped last, once the child has had its time to exit.
    _watchdog: Option<Watchdog>,
}

impl Process {
    /// Runs `command` with its standard input and output as pipes. Standard error stays as the
    /// command has it, which by default is this program's own.
    ///
    /// # Errors
    ///
    /// [`SearchError::Spawn`] if the program cannot be started.
    pub fn spawn(mut command: Command) -> Result<Process, SearchError> {
        Process::start(&mut command).map_err(|why| SearchError::Spawn {
            program: excerpt(&command.get_program().to_string_lossy()),
            cause: why.to_string(),
        })
    }

    /// Each pipe has a thread, so that an engine that stops reading or writing blocks nobody.
    fn start(command: &mut Command) -> io::Result<Process> {
        let _watchdog = Watchdog::guard(command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (outgoing, to_write) = mpsc::channel::<String>();
        let threads = thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())))
            .and_then(|_| Inbox::spawn(output));
        let incoming = threads.inspect_err(|_| kill(&mut child))?;
        Ok(Process {
            child,
            outgoing: Some(outgoing),
            incoming,
            started: Instant::now(),
            crashed: None,
            _watchdog,
        })
    }

    /// Whether the child has failed, and its last lines have had time to arrive. A process that it
    /// started may still hold its output open. A clean exit may be that of a launcher.
    fn has_crashed(&mut self) -> bool {
        if self.crashed.is_none() && matches!(self.child.try_wait(), Ok(Some(it)) if !it.success())
        {
            self.crashed = Some(Instant::now());
        }
        self.crashed.is_some_and(|when| when.elapsed() >= CRASH_POLL)
    }
}

impl Link for Process {
    fn send(&mut self, line: &str) {
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(format!("{line}\n"));
        }
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        let began = Instant::now();
        loop {
            let left = timeout.saturating_sub(began.elapsed());
            match self.incoming.receive(left.min(CRASH_POLL)) {
                Heard::Nothing if self.has_crashed() => return Heard::Closed,
                Heard::Nothing if left > CRASH_POLL => {}
                heard => return heard,
            }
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
            self.incoming.discard();
            thread::sleep(EXIT_POLL);
        }
        kill(&mut self.child);
    }
}

fn kill(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

/// A shell that leads the engine's process group, and kills the group when its own input closes.
/// The system closes that pipe however this program ends, so it needs no signal handler.
#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    /// Makes `command` join a new watchdog's group. Without a shell, only the child is killed.
    #[cfg(unix)]
    fn guard(command: &mut Command) -> Option<Watchdog> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]);
        shell.env_clear().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = Watchdog(shell.process_group(0).spawn().ok()?);
        command.process_group(watchdog.0.id().try_into().ok()?);
        Some(watchdog)
    }

    #[cfg(not(unix))]
    fn guard(_: &mut Command) -> Option<Watchdog> {
        None
    }
}

impl Drop for Watchdog {
    /// `wait` closes the shell's input first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
