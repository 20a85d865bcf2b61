//! Receives USI commands. Urgent ones take effect at once; the rest queue behind the search.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use shogi_notation::sfen::PositionLine;
use shogi_notation::usi::{Command, Go, ParseUsiError, Reply};

use super::complaint::Complaint;
use super::go::{is_limited, with_later_limits};
use super::server::{Order, Server, report_error};
use crate::protocols::built_in::BuiltIn;
use crate::protocols::hosted::HostedEngine;
use crate::protocols::worker::{Task, Worker};
use crate::protocols::{Host, MAX_LINE_BYTES, lines};
use crate::searcher::excerpt;
use crate::{Control, Search};

/// An engine as a GUI sees it over USI.
///
/// It searches on a thread of its own, so [`handle`](Session::handle) returns while the search
/// goes on. Dropping the session stops the search, which still gives its answer.
pub struct Session {
    host: Arc<dyn Host>,
    worker: Worker<Server>,
    /// The answer to `usi`.
    greeting: Vec<String>,
    /// The last `go ponder`, until its `ponderhit`.
    pondering: Option<Order>,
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

    /// A session for any engine. It adds the options that every engine needs to the engine's own,
    /// reads positions and clocks, holds the answer back while pondering, and declares an entering
    /// king when that wins. If the search fails, an `info string` says why, and the engine resigns.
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
        let id = [Reply::Name(engine.search.name()), Reply::Author(engine.search.author())];
        let options = engine.options().cloned().map(Reply::Option);
        let greeting = id.into_iter().chain(options).chain([Reply::UsiOk]);
        Ok(Session {
            host: Arc::clone(&engine.host),
            greeting: greeting.map(|reply| reply.to_string()).collect(),
            worker: Worker::spawn(Server::new(engine))?,
            pondering: None,
        })
    }

    /// Handles the lines of `input` up to `quit`. If the input ends first, this
    /// [finishes](Session::finish) the session.
    pub fn run(mut self, input: impl BufRead) {
        if lines(input).try_for_each(|line| self.handle(&line)).is_continue() {
            self.finish();
        }
    }

    /// Acts on one line from the GUI, and returns `Break` after `quit`. A bad line gets an
    /// `info string`.
    ///
    /// If 4,096 lines or 16 MB wait behind a search, this blocks until they are done. A search that
    /// only the GUI could end is stopped first.
    pub fn handle(&mut self, line: &str) -> ControlFlow<()> {
        if line.len() > MAX_LINE_BYTES {
            self.refuse_overlong(&line[..line.floor_char_boundary(MAX_LINE_BYTES)]);
            return ControlFlow::Continue(());
        }
        match line.parse() {
            Ok(command) => self.execute(line, command)?,
            Err(why @ ParseUsiError::Position(_)) => self.set_position(line, Err(why)),
            Err(_) if line.trim_start_matches('\u{feff}').trim().is_empty() => {}
            Err(_) => report_error(&*self.host, &Complaint::UnknownCommand(excerpt(line))),
        }
        if self.worker.is_alive() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Ends the session when the input has ended. A search with limits runs to them; one that
    /// only the GUI could end is stopped.
    pub fn finish(mut self) {
        self.stop_endless();
        self.worker.wait();
    }

    fn execute(&mut self, line: &str, command: Command) -> ControlFlow<()> {
        match command {
            Command::Usi => self.greeting.iter().for_each(|line| self.host.send(line)),
            Command::IsReady => self.get_ready(),
            Command::SetOption { name, value } => {
                self.queue(line, move |server| {
                    server.set_option(&name, &value.unwrap_or_default())
                });
            }
            Command::NewGame => {
                self.stop_endless();
                self.queue(line, Server::new_game);
            }
            Command::Position(position) => self.set_position(line, Ok(position)),
            Command::Go(go) => self.go(line, go),
            Command::PonderHit(limits) => self.ponder_hit(&limits),
            Command::Stop => self.stop(),
            Command::GameOver(result) => {
                self.stop();
                self.queue(line, move |server| server.game_over(result));
            }
            Command::Quit => {
                self.stop();
                return ControlFlow::Break(());
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// The GUI waits for an answer to `go`, and must get no move for a position that was cut.
    fn refuse_overlong(&mut self, start: &str) {
        report_error(&*self.host, &Complaint::LineTooLong);
        match start.parse() {
            Ok(Command::Go(go)) => self.go(start, go),
            Ok(Command::Position(_)) | Err(ParseUsiError::Position(_)) => {
                self.queue(start, Server::lose_position);
            }
            _ => {}
        }
    }

    fn queue(&mut self, line: &str, job: impl FnOnce(&mut Server) + Send + 'static) {
        self.worker.admit(line.len());
        self.worker.run(job);
    }

    fn get_ready(&mut self) {
        if self.worker.tasks().any(|task| !task.control.is_stopped()) {
            self.host.send(&Reply::ReadyOk.to_string());
        } else {
            self.worker.run(Server::get_ready);
            self.worker.wait();
        }
    }

    fn set_position(&mut self, line: &str, parsed: Result<PositionLine, ParseUsiError>) {
        let text = line.to_owned();
        self.queue(line, move |server| server.set_position(&text, parsed));
    }

    fn go(&mut self, line: &str, go: Go) {
        self.worker.admit(line.len());
        let (line, began) = (line.to_owned(), Instant::now());
        self.start_search(Order { line, go, began, pondered: Duration::ZERO });
    }

    fn start_search(&mut self, order: Order) {
        self.stop_endless();
        let go = &order.go;
        let task = if go.mate.is_some() {
            if is_limited(go) && !go.infinite { Task::limited() } else { Task::endless() }
        } else if go.ponder {
            self.pondering = Some(order.clone());
            Task::held(Control::pondering())
        } else if go.infinite {
            Task::held(Control::new())
        } else {
            Task::limited()
        };
        self.worker.start(task, move |server, task| server.go(order, task));
    }

    fn ponder_hit(&mut self, limits: &Go) {
        let Some(earlier) = self.pondering.take() else { return };
        let Some(task) = self.worker.tasks().last() else { return };
        let mut go = with_later_limits(&earlier.go, limits);
        if go == earlier.go && (is_limited(&go) || go.infinite) {
            task.control.ponder_hit();
            if !go.infinite {
                task.release();
            }
        } else {
            // A search cannot take new limits. The next one finds this one's work in the table.
            task.cancel();
            go.ponder = false;
            let (began, pondered) = (Instant::now(), earlier.began.elapsed());
            self.start_search(Order { go, began, pondered, ..earlier });
        }
    }

    fn stop(&mut self) {
        self.pondering = None;
        self.worker.tasks().for_each(Task::stop);
    }

    fn stop_endless(&mut self) {
        self.pondering = None;
        self.worker.tasks().filter(|task| task.is_endless()).for_each(Task::stop);
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
