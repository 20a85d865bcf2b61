//! Executes XBoard's commands on the search thread.

use std::sync::Arc;
use std::time::Instant;

use shogi_core::{Color, Game, Move, Rules, Square, Strictness};
use shogi_notation::xboard::read_fen;
use shogi_variants::{AnyPosition, Variant};

use super::clock::Clock;
use super::highlight::{highlight, square_named};
use super::text::write_thinking;
use super::variants::describe;
use super::{Host, read_move, variant_named, write_move, write_result};
use crate::protocols::{HostedEngine, Purpose, Task, excerpt};
use crate::transcript::Transcript;
use crate::{Analysis, Limits};

/// The GUI's moves are refused after this many plies, since each position is kept.
const MAX_PLIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Only record the moves.
    Force,
    Play(Color),
    Analyse,
}

#[derive(Debug)]
pub(super) struct Server {
    engine: HostedEngine,
    variant: Variant,
    /// `None` after a bad position or variant, until a good one.
    transcript: Option<Transcript>,
    mode: Mode,
    clock: Clock,
    posts: bool,
    ponders: bool,
    /// The reply that the engine expects to its last move, while that move is the last.
    expected: Option<Move>,
    lifted: Option<Square>,
    last_answer: Option<Instant>,
}

impl Server {
    pub fn new(host: Arc<dyn Host>) -> Server {
        let variant = Variant::shogi();
        Server {
            engine: HostedEngine::new(host),
            transcript: Some(Transcript::new(variant.start())),
            variant,
            mode: Mode::Play(Color::White),
            clock: Clock::default(),
            posts: false,
            ponders: false,
            expected: None,
            lifted: None,
            last_answer: None,
        }
    }

    /// Executes a command that arrived at `asked`, and moves if it is then the engine's turn.
    pub fn execute(&mut self, command: &str, rest: &str, asked: Instant, task: &Task) {
        let done = match command {
            "usermove" => return self.user_move(rest, asked, task),
            "go" => return self.go(asked, task),
            "level" => self.clock.set_level(rest).ok_or("bad time control"),
            "st" => self.clock.set_move_time(rest).ok_or("bad time"),
            "sd" => self.clock.set_depth(rest).ok_or("bad depth"),
            "time" => self.clock.set_left(rest).ok_or("bad time"),
            "variant" => self.set_variant(rest).ok_or("unknown variant"),
            "undo" => self.take_back(1).ok_or("no move to take back"),
            "remove" => self.take_back(2).ok_or("no move to take back"),
            _ => self.execute_infallible(command, rest).ok_or("unknown command"),
        };
        if let Err(why) = done {
            self.engine.send(&format!("Error ({why}): {}", excerpt(&format!("{command} {rest}"))));
        }
    }

    /// Fails only if the command is unknown.
    fn execute_infallible(&mut self, command: &str, rest: &str) -> Option<()> {
        match command {
            "new" => self.new_game(),
            "setboard" => self.set_board(rest),
            "force" | "result" | "exit" => self.mode = Mode::Force,
            "analyze" => self.mode = Mode::Analyse,
            "playother" => self.mode = self.mover().map_or(Mode::Force, |it| Mode::Play(!it)),
            "post" | "nopost" => self.posts = command == "post",
            "hard" | "easy" => self.ponders = command == "hard",
            "memory" => self.set_option("Hash", rest),
            "cores" => self.set_option("Threads", rest),
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                self.set_option(name, value.trim());
            }
            "ping" => {
                // XBoard pings before it starts the clocks.
                self.get_ready();
                self.engine.send(&format!("pong {}", excerpt(rest)));
            }
            "lift" => self.lift(rest),
            "hint" => self.hint(),
            _ => return None,
        }
        Some(())
    }

    fn mover(&self) -> Option<Color> {
        Some(self.transcript.as_ref()?.position().side_to_move())
    }

    fn set_start(&mut self, start: Option<AnyPosition>) {
        (self.transcript, self.expected, self.lifted) = (start.map(Transcript::new), None, None);
    }

    fn new_game(&mut self) {
        self.engine.new_game();
        self.clock.new_game();
        self.variant = Variant::shogi();
        self.set_start(Some(self.variant.start()));
        if self.mode != Mode::Analyse {
            self.mode = Mode::Play(Color::White);
        }
    }

    fn set_variant(&mut self, name: &str) -> Option<()> {
        let variant = variant_named(name);
        self.set_start(variant.as_ref().map(Variant::start));
        self.variant = variant?;
        describe(&self.variant).iter().for_each(|line| self.engine.send(line));
        Some(())
    }

    fn set_board(&mut self, fen: &str) {
        let with_setup = |setup| self.variant.start().with_setup(&setup, Strictness::Lenient).ok();
        self.set_start(read_fen(fen).ok().and_then(with_setup));
        if self.transcript.is_none() {
            self.engine.send("tellusererror Illegal position");
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if let Err(why) = self.engine.set(name, value) {
            self.engine.send(&format!("Error (bad option): {why}"));
        }
    }

    fn take_back(&mut self, plies: usize) -> Option<()> {
        self.expected = None;
        self.transcript.as_mut()?.undo(plies)
    }

    fn lift(&mut self, name: &str) {
        let Some(position) = self.transcript.as_ref().map(Transcript::position) else { return };
        // A piece in hand has no square, and gets no marks.
        if let Some(square) = square_named(position.size(), name) {
            self.engine.send(&highlight(position, square, self.lifted.replace(square)));
        }
    }

    fn hint(&self) {
        if let Some((transcript, mv)) = self.transcript.as_ref().zip(self.expected) {
            self.engine.send(&format!("Hint: {}", write_move(transcript.position(), mv)));
        }
    }

    fn get_ready(&mut self) {
        if let Err(why) = self.engine.load_book() {
            self.engine.send(&format!("tellusererror {why}"));
        }
        self.engine.prepare(Purpose::Play);
    }

    fn user_move(&mut self, text: &str, asked: Instant, task: &Task) {
        let played =
            self.transcript.as_mut().filter(|transcript| transcript.plies() < MAX_PLIES).and_then(
                |transcript| transcript.play(read_move(transcript.position(), text).ok()?).ok(),
            );
        if played.is_none() {
            return self.engine.send(&format!("Illegal move: {}", excerpt(text)));
        }
        (self.expected, self.lifted) = (None, None);
        if self.mover().map(Mode::Play) == Some(self.mode) && !self.claim_result() {
            self.think(asked, task);
        }
    }

    fn go(&mut self, asked: Instant, task: &Task) {
        let Some(mover) = self.mover() else {
            return self.engine.send("tellusererror Illegal position");
        };
        self.mode = Mode::Play(mover);
        self.think(asked, task);
    }

    fn think(&mut self, asked: Instant, task: &Task) {
        // A script may queue several moves, and each then has its full time.
        let began = self.last_answer.map_or(asked, |last| last.max(asked));
        self.get_ready();
        let Some(transcript) = &self.transcript else { return };
        let (game, plies) = (self.engine.game(transcript), transcript.plies());
        let limits = self.clock.limits(plies, began.elapsed());
        let analysis = self.search(&game, limits, Purpose::Play, task);
        if !task.claim_answer() {
            return;
        }
        self.clock.spend(plies, began.elapsed());
        self.last_answer = Some(Instant::now());
        let declared = game.declaration().ok().filter(|_| analysis.declaration_wins);
        match (declared.or(game.outcome()), analysis.best_move) {
            (Some(outcome), _) => self.engine.send(&write_result(outcome)),
            (None, Some(mv)) => self.make(mv, analysis.ponder_move()),
            (None, None) => self.engine.send("resign"),
        }
    }

    fn make(&mut self, mv: Move, expected: Option<Move>) {
        let Some(transcript) = &mut self.transcript else { return };
        // Each step of a move goes on a line of its own.
        for step in write_move(transcript.position(), mv).split_inclusive(',') {
            self.engine.send(&format!("move {step}"));
        }
        transcript.play(mv).expect("the search gives a legal move");
        self.expected = expected;
        self.claim_result();
    }

    /// Tells the GUI if the last move has ended the game.
    fn claim_result(&self) -> bool {
        let ended = self.transcript.as_ref().and_then(|it| it.ending(self.engine.regulations()));
        ended.inspect(|&outcome| self.engine.send(&write_result(outcome))).is_some()
    }

    /// Analyses or ponders, if the mode calls for that, until `task` is stopped.
    pub fn think_in_background(&mut self, task: &Task) {
        let Some(transcript) = self.transcript.as_ref().filter(|_| task.is_wanted()) else {
            return;
        };
        let mut game = match self.mode {
            Mode::Analyse => self.engine.game(transcript),
            Mode::Play(_) if self.ponders && self.expected.is_some() => {
                self.engine.game(transcript)
            }
            _ => return,
        };
        if self.mode == Mode::Analyse {
            self.search(&game, Limits::infinite(), Purpose::Analyse, task);
        } else if self.expected.is_some_and(|mv| game.play(mv).is_ok()) {
            // The next search finds this one's work in the table.
            self.engine.for_search(Purpose::Play).search_with(
                &game,
                Limits::infinite(),
                &task.control,
                |_| {},
            );
        }
    }

    fn search(
        &mut self,
        game: &Game<AnyPosition>,
        limits: Limits,
        purpose: Purpose,
        task: &Task,
    ) -> Analysis {
        let (host, posts) = (self.engine.host(), self.posts || purpose == Purpose::Analyse);
        self.engine.for_search(purpose).search_with(game, limits, &task.control, |progress| {
            if posts && task.is_wanted() {
                write_thinking(game.position(), progress).iter().for_each(|line| host.send(line));
            }
        })
    }
}
