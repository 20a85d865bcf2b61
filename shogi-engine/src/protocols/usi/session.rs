//! Reading USI commands, and acting at once on those that cannot wait for a search.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;
use std::{fmt, io};

use super::go::Go;
use super::server::{Server, split_at_word};
use crate::Control;
use crate::protocols::{Host, MAX_LINE_BYTES, NAME, OPTIONS, Task, Worker, excerpt};

const AUTHOR: &str = "the shogi-engine contributors";

const COMMANDS: [&str; 12] = [
    "usi",
    "isready",
    "setoption",
    "usinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "gameover",
    "quit",
    "debug",
    "register",
];
/// The commands that can be left waiting behind a search.
const QUEUED: [&str; 5] = ["setoption", "usinewgame", "position", "go", "gameover"];

/// The engine as a GUI sees it over USI.
///
/// It searches on a thread of its own, so [`handle`](Session::handle) returns while the search
/// goes on. Dropping the session stops the search, which still gives its answer.
pub struct Session {
    host: Arc<dyn Host>,
    worker: Worker<Server>,
    /// The last `go ponder`, until its `ponderhit`.
    pondering: Option<Go>,
}

impl Session {
    /// A session that has loaded nothing yet.
    ///
    /// # Errors
    ///
    /// If the platform cannot start a thread.
    pub fn new(host: impl Host) -> io::Result<Session> {
        let host: Arc<dyn Host> = Arc::new(host);
        Ok(Session {
            worker: Worker::spawn(Server::new(Arc::clone(&host)))?,
            host,
            pondering: None,
        })
    }

    /// Acts on one line from the GUI, and breaks after `quit`. A bad line gets an `info string`.
    ///
    /// If 4,096 lines or 16 MB wait behind a search, this blocks until they are done. A search that
    /// only the GUI could end is stopped first.
    pub fn handle(&mut self, line: &str) -> ControlFlow<()> {
        let line = line.trim_start_matches('\u{feff}');
        let command = line.split_whitespace().find(|word| COMMANDS.contains(word));
        let rest = command.and_then(|it| split_at_word(line, it)).map_or("", |(_, rest)| rest);
        let rest = &rest[..rest.floor_char_boundary(MAX_LINE_BYTES)];
        if command.is_some_and(|it| QUEUED.contains(&it)) {
            self.worker.admit(rest.len());
        }
        if line.len() > MAX_LINE_BYTES {
            self.host.send(&format!("info string a line is longer than {MAX_LINE_BYTES} bytes"));
            match command {
                Some("position") => self.worker.run(Server::lose_position),
                Some("go") => self.go(Go::read(rest)),
                _ => {}
            }
            return ControlFlow::Continue(());
        }
        let rest = rest.to_owned();
        match command {
            Some("usi") => self.introduce(),
            Some("isready") => self.get_ready(),
            Some("setoption") => self.worker.run(move |server| server.set_option(&rest)),
            Some("usinewgame") => self.new_game(),
            Some("position") => self.worker.run(move |server| server.set_position(&rest)),
            Some("go") => self.go(Go::read(&rest)),
            Some("ponderhit") => self.ponder_hit(&rest),
            Some("stop") => self.stop(),
            Some("gameover") => {
                self.stop();
                // Clearing a large table now keeps it off the clock of the next game.
                self.new_game();
            }
            Some("quit") => {
                self.stop();
                return ControlFlow::Break(());
            }
            Some(_) => {}
            None if line.trim().is_empty() => {}
            None => self.host.send(&format!("info string unknown command: {}", excerpt(line))),
        }
        if self.worker.is_alive() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Ends the session when the input has ended. A search with limits runs to them; one that
    /// only the GUI could end is stopped.
    pub fn finish(mut self) {
        self.stop_endless();
        self.worker.wait();
    }

    fn introduce(&self) {
        self.host.send(&format!("id name {NAME}"));
        self.host.send(&format!("id author {AUTHOR}"));
        OPTIONS.iter().for_each(|option| self.host.send(&option.to_usi()));
        self.host.send("usiok");
    }

    fn get_ready(&mut self) {
        if self.worker.tasks().any(|task| !task.control.is_stopped()) {
            self.host.send("readyok");
        } else {
            self.worker.run(Server::get_ready);
            self.worker.wait();
        }
    }

    fn new_game(&mut self) {
        self.stop_endless();
        self.worker.run(Server::new_game);
    }

    fn go(&mut self, go: Go) {
        let asked = Instant::now();
        self.stop_endless();
        let task = if go.mate {
            if go.is_limited() && !go.infinite { Task::limited() } else { Task::endless() }
        } else if go.ponder {
            self.pondering = Some(go.clone());
            Task::held(Control::pondering())
        } else if go.infinite {
            Task::held(Control::new())
        } else {
            Task::limited()
        };
        self.worker.start(task, move |server, task| server.go(&go, asked, task));
    }

    fn ponder_hit(&mut self, clocks: &str) {
        let Some(earlier) = self.pondering.take() else { return };
        let Some(task) = self.worker.tasks().last() else { return };
        let mut go = earlier.clone();
        go.add(clocks);
        if go == earlier && (go.is_limited() || go.infinite) {
            task.control.ponder_hit();
            if !go.infinite {
                task.release();
            }
        } else {
            // A search cannot take new limits. The next one finds this one's work in the table.
            task.cancel();
            go.ponder = false;
            self.go(go);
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
