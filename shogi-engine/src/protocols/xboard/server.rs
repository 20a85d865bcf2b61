//! Executes XBoard's commands on the search thread.

use std::sync::Arc;
use std::time::Instant;

use shogi_core::{Color, Localize, Move, Reason, Rules, Square};
use shogi_notation::usi::GameResult;
use shogi_variants::{AnyPosition, Variant};

use super::clock::Clock;
use super::highlight::{highlight, square_named};
use super::text::{read_position, write_thinking};
use super::variants::describe;
use super::{Host, read_move, variant_named, write_move, write_points, write_result};
use crate::protocols::hosted::HostedEngine;
use crate::protocols::worker::Task;
use crate::searcher::excerpt;
use crate::transcript::Transcript;
use crate::{Analysis, Limits, Purpose, Request, SearchError};

/// The GUI's moves are refused after this many plies, since each position is kept.
const MAX_PLIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Only record the moves.
    Force,
    Play(Color),
    Analyse,
}

pub(super) struct Server {
    engine: HostedEngine,
    variant: Variant,
    /// What `new` sets up. For a GUI that is chess, as the protocol says. A script that skips the
    /// handshake gets shogi.
    default_variant: Variant,
    /// Whether the game has yet to show its variant, by a name, a position or a move.
    is_unnamed: bool,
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
    pub fn new(engine: HostedEngine) -> Server {
        let variant = Variant::shogi();
        Server {
            engine,
            transcript: Some(Transcript::new(variant.start())),
            default_variant: variant.clone(),
            variant,
            is_unnamed: true,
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
            self.engine
                .host
                .send(&format!("Error ({why}): {}", excerpt(&format!("{command} {rest}"))));
        }
    }

    /// Fails only if the command is unknown.
    fn execute_infallible(&mut self, command: &str, rest: &str) -> Option<()> {
        match command {
            "new" => self.new_game(),
            "protover" if self.engine.search.plays(&Variant::chess()) => {
                self.default_variant = Variant::chess();
            }
            "protover" => {}
            "setboard" => self.set_board(rest),
            "force" | "exit" => self.mode = Mode::Force,
            "result" => self.end_game(rest),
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
                self.engine.host.send(&format!("pong {}", excerpt(rest)));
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
        self.engine.search.new_game().unwrap_or_else(|why| self.report_error(why));
        self.clock.new_game();
        (self.variant, self.is_unnamed) = (self.default_variant.clone(), true);
        self.set_start(Some(self.variant.start()));
        if self.mode != Mode::Analyse {
            self.mode = Mode::Play(Color::White);
        }
    }

    fn end_game(&mut self, text: &str) {
        if let Mode::Play(color) = std::mem::replace(&mut self.mode, Mode::Force) {
            let result = match [color, !color].map(|it| text.starts_with(write_points(Some(it)))) {
                [true, _] => GameResult::Win,
                [_, true] => GameResult::Lose,
                _ => GameResult::Draw,
            };
            self.engine.search.game_over(result).unwrap_or_else(|why| self.report_error(why));
        }
    }

    fn set_variant(&mut self, name: &str) -> Option<()> {
        let variant = variant_named(name).filter(|variant| self.engine.search.plays(variant));
        self.set_start(variant.as_ref().map(Variant::start));
        self.is_unnamed = false;
        self.variant = variant?;
        describe(&self.variant).iter().for_each(|line| self.engine.host.send(line));
        Some(())
    }

    /// Where no variant was named, switches between shogi and chess if only the other `fits`.
    fn infer_variant(&mut self, fits: impl Fn(&Variant) -> bool) {
        if self.is_unnamed
            && let Some(fitting) = [self.variant.clone(), Variant::shogi(), Variant::chess()]
                .into_iter()
                .find(|it| fits(it) && self.engine.search.plays(it))
        {
            self.set_start(Some(fitting.start()));
            (self.variant, self.is_unnamed) = (fitting, false);
        }
    }

    fn set_board(&mut self, fen: &str) {
        self.infer_variant(|variant| read_position(variant, fen).is_some());
        self.set_start(read_position(&self.variant, fen));
        if self.transcript.is_none() {
            self.engine.host.send("tellusererror Illegal position");
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if let Err(why) = self.engine.set_option(name, value) {
            let why = why.display(self.engine.host.language());
            self.engine.host.send(&format!("Error (bad option): {why}"));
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
            self.engine.host.send(&highlight(position, square, self.lifted.replace(square)));
        }
    }

    fn hint(&self) {
        if let Some((transcript, mv)) = self.transcript.as_ref().zip(self.expected) {
            self.engine.host.send(&format!("Hint: {}", write_move(transcript.position(), mv)));
        }
    }

    fn get_ready(&mut self) {
        self.engine.ensure_prepared().unwrap_or_else(|why| self.report_error(why));
    }

    fn user_move(&mut self, text: &str, asked: Instant, task: &Task) {
        if self.transcript.is_some() {
            self.infer_variant(|variant| read_move(&variant.start(), text).is_ok());
        }
        let played =
            self.transcript.as_mut().filter(|transcript| transcript.plies() < MAX_PLIES).and_then(
                |transcript| transcript.play(read_move(transcript.position(), text).ok()?).ok(),
            );
        if played.is_none() {
            return self.engine.host.send(&format!("Illegal move: {}", excerpt(text)));
        }
        (self.expected, self.lifted) = (None, None);
        if self.mover().map(Mode::Play) == Some(self.mode) && !self.claim_result() {
            self.think(asked, task);
        }
    }

    fn go(&mut self, asked: Instant, task: &Task) {
        let Some(mover) = self.mover() else {
            return self.engine.host.send("tellusererror Illegal position");
        };
        (self.mode, self.is_unnamed) = (Mode::Play(mover), false);
        self.think(asked, task);
    }

    fn think(&mut self, asked: Instant, task: &Task) {
        // A script may queue several moves, and each then has its full time.
        let began = self.last_answer.map_or(asked, |last| last.max(asked));
        self.get_ready();
        let Some(transcript) = &mut self.transcript else { return };
        let plies = transcript.plies();
        let game = transcript.game(self.engine.settings.regulations);
        let request = Request::new(game, self.clock.limits(plies, began.elapsed()));
        let found = search(&mut self.engine, request, self.posts, task);
        let declared = game.declaration().ok().filter(|it| it.winner.is_some());
        let outcome = game.outcome().or(declared);
        if !task.claim_answer() {
            return;
        }
        self.clock.spend(plies, began.elapsed());
        self.last_answer = Some(Instant::now());
        let analysis = found.map_err(|why| self.report_error(why)).unwrap_or_default();
        match (outcome, analysis.best_move) {
            (Some(outcome), _) => self.engine.host.send(&write_result(outcome)),
            (None, Some(mv)) => self.make(mv, analysis.ponder_move()),
            (None, None) => self.engine.host.send("resign"),
        }
    }

    fn make(&mut self, mv: Move, expected: Option<Move>) {
        let Some(transcript) = &mut self.transcript else { return };
        // Each step of a move goes on a line of its own.
        for step in write_move(transcript.position(), mv).split_inclusive(',') {
            self.engine.host.send(&format!("move {step}"));
        }
        transcript.play(mv).expect("the best move has been checked");
        self.expected = expected;
        self.claim_result();
    }

    /// Tells the GUI if the last move has ended the game, and returns whether it claimed that.
    fn claim_result(&mut self) -> bool {
        let regulations = self.engine.settings.regulations;
        let ended = self.transcript.as_mut().and_then(|it| it.ending(regulations));
        let Some(outcome) = ended else { return false };
        // XBoard counts xiangqi's moves and chases in its own way, and punishes a false claim.
        let is_disputed = self.variant.definition().perpetual_chase_loses
            && !matches!(
                outcome.reason,
                Reason::Checkmate | Reason::NoMoves | Reason::InsufficientMaterial
            );
        match (is_disputed, outcome.winner) {
            (false, _) => self.engine.host.send(&write_result(outcome)),
            (true, None) => self.engine.host.send("offer draw"),
            (true, Some(_)) => {}
        }
        !is_disputed
    }

    /// Analyses or ponders, if the mode calls for that, until `task` is stopped.
    pub fn think_in_background(&mut self, task: &Task) {
        let guess = match self.mode {
            _ if !task.is_wanted() => return,
            Mode::Analyse => None,
            Mode::Play(_) if self.ponders && self.expected.is_some() => self.expected,
            _ => return,
        };
        self.get_ready();
        let Some(transcript) = &mut self.transcript else { return };
        if guess.is_some_and(|mv| transcript.play(mv).is_err()) {
            return;
        }
        // The search for the next move finds the pondering's work in the engine's table.
        let game = transcript.game(self.engine.settings.regulations);
        let mut request = Request::new(game, Limits::infinite());
        request.purpose = if guess.is_some() { Purpose::Play } else { Purpose::Analyse };
        let found = search(&mut self.engine, request, false, task);
        transcript.undo(guess.iter().len());
        found.map(drop).unwrap_or_else(|why| self.report_error(why));
    }

    fn report_error(&self, why: SearchError) {
        report_error(&*self.engine.host, &why);
    }
}

pub(super) fn report_error(host: &dyn Host, why: &SearchError) {
    let message = why.display(host.language()).to_string().replace(char::is_control, " ");
    host.send(&format!("tellusererror {message}"));
}

/// Searches, and shows the thinking if the GUI `posts` it or is analysing.
fn search(
    engine: &mut HostedEngine,
    request: Request<'_>,
    posts: bool,
    task: &Task,
) -> Result<Analysis, SearchError> {
    let (host, position) = (Arc::clone(&engine.host), request.game.position());
    let posts = posts || request.purpose == Purpose::Analyse;
    let mut reported = Analysis::default();
    let mut report = |analysis: &Analysis| {
        let is_new = (&analysis.lines, analysis.depth) != (&reported.lines, reported.depth);
        if posts && task.is_wanted() && is_new {
            write_thinking(position, analysis).iter().for_each(|line| host.send(line));
            reported.clone_from(analysis);
        }
    };
    let analysis = engine.think(request.with_control(task.control.clone()), &mut report)?;
    report(&analysis);
    Ok(analysis)
}
