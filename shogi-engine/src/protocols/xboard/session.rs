//! Receives XBoard's commands. Urgent ones take effect at once; the rest queue behind the search.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;
use std::{fmt, io};

use shogi_notation::xboard::Coordinates;

use super::Host;
use super::features::features;
use super::server::{Server, report_error};
use crate::Search;
use crate::protocols::built_in::BuiltIn;
use crate::protocols::hosted::HostedEngine;
use crate::protocols::worker::{Task, Worker};
use crate::protocols::{MAX_LINE_BYTES, lines};
use crate::searcher::excerpt;

/// Commands that need no reply and change nothing.
const IGNORED: [&str; 17] = [
    "", ".", "xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics",
    "draw", "otim", "put", "hover", "bk", "white", "black",
];

/// Commands that cancel the running search, so that it makes no move.
const INTERRUPTING: [&str; 9] =
    ["new", "variant", "setboard", "force", "result", "undo", "remove", "analyze", "playother"];

/// An engine as a GUI sees it over the XBoard protocol.
///
/// It searches on a thread of its own, so [`handle`](Session::handle) returns while the search
/// goes on. Dropping the session stops the search.
pub struct Session {
    host: Arc<dyn Host>,
    worker: Worker<Server>,
    /// The answer to `protover`.
    features: Vec<String>,
}

impl Session {
    /// A session for the built-in engine, with all of its options. It has loaded nothing yet.
    ///
    /// # Errors
    ///
    /// If the platform cannot start a thread.
    pub fn new(host: impl Host) -> io::Result<Session> {
        let host: Arc<dyn Host> = Arc::new(host);
        let engine = BuiltIn::new(Arc::clone(&host), report_error);
        Session::start(HostedEngine::new(host, Box::new(engine)))
    }

    /// A session for any engine, like [USI's](crate::usi::Session::with_search). XBoard's `memory`
    /// and `cores` set the options `USI_Hash` and `Threads`, if the engine has them.
    ///
    /// # Errors
    ///
    /// If the platform cannot start a thread.
    pub fn with_search(
        host: impl Host,
        search: impl Search + Send + 'static,
    ) -> io::Result<Session> {
        Session::start(HostedEngine::new(Arc::new(host), Box::new(search)))
    }

    fn start(engine: HostedEngine) -> io::Result<Session> {
        let (host, features) = (Arc::clone(&engine.host), features(&engine));
        Ok(Session { worker: Worker::spawn(Server::new(engine))?, host, features })
    }

    /// Handles the lines of `input` up to `quit`. If the input ends first, this
    /// [finishes](Session::finish) the session.
    pub fn run(mut self, input: impl BufRead) {
        if lines(input).try_for_each(|line| self.handle(&line)).is_continue() {
            self.finish();
        }
    }

    /// Acts on one line from the GUI, and returns `Break` after `quit`. A bad line gets an `Error` line.
    ///
    /// If 4,096 lines or 16 MB wait behind a search, this blocks until they are done.
    pub fn handle(&mut self, line: &str) -> ControlFlow<()> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match command {
            _ if line.len() > MAX_LINE_BYTES => {
                self.host.send(&format!("Error (line too long): {}", excerpt(line)));
            }
            "quit" => {
                self.worker.tasks().for_each(Task::stop);
                return ControlFlow::Break(());
            }
            "protover" => {
                self.features.iter().for_each(|line| self.host.send(line));
                self.pass_on(command, rest);
            }
            "?" => self.worker.tasks().filter(|task| !task.is_endless()).for_each(Task::stop),
            _ if IGNORED.contains(&command) => {}
            // A GUI that has rejected `usermove` sends the move alone.
            _ if line.parse::<Coordinates>().is_ok() => self.pass_on("usermove", line),
            _ => self.pass_on(command, rest.trim_start()),
        }
        if self.worker.is_alive() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Ends the session when the input has ended. A running search still makes its move.
    pub fn finish(mut self) {
        self.worker.tasks().filter(|task| task.is_endless()).for_each(Task::cancel);
        self.worker.wait();
    }

    fn pass_on(&mut self, command: &str, rest: &str) {
        let asked = Instant::now();
        let interrupts = INTERRUPTING.contains(&command);
        self.worker.tasks().filter(|task| interrupts || task.is_endless()).for_each(Task::cancel);
        self.worker.admit(command.len() + rest.len());
        let (command, rest) = (command.to_owned(), rest.to_owned());
        self.worker.start(Task::limited(), move |server, task| {
            server.execute(&command, &rest, asked, task)
        });
        self.worker.start(Task::endless(), Server::think_in_background);
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
