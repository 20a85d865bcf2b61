//! Carrying out USI commands, on the worker's thread.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Instant;

use shogi_core::Rules;
use shogi_variants::AnyPosition;

use super::go::Go;
use super::info::{with_moves, write_info};
use super::position::read_position;
use crate::Analysis;
use crate::mate::{Solver, Verdict};
use crate::protocols::{Host, HostedEngine, Purpose, Setting, Task};
use crate::transcript::Transcript;

/// Options that USI reserves for output that this engine does not give.
const IGNORED_OPTIONS: [&str; 2] = ["USI_ShowCurrLine", "USI_ShowRefutations"];

#[derive(Debug)]
pub(super) struct Server {
    engine: HostedEngine,
    /// `None` after a bad `position`: any move might then be illegal on the GUI's board.
    transcript: Option<Transcript>,
    last_answer: Option<Instant>,
}

impl Server {
    pub fn new(host: Arc<dyn Host>) -> Server {
        let engine = HostedEngine::new(host);
        let transcript = Some(Transcript::new(engine.variant().start()));
        Server { engine, transcript, last_answer: None }
    }

    /// `text` is `name N [value V]`. A value may have spaces in it.
    pub fn set_option(&mut self, text: &str) {
        let (_, rest) = split_at_word(text, "name").unwrap_or(("", text));
        let (name, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
        if IGNORED_OPTIONS.iter().any(|ignored| ignored.eq_ignore_ascii_case(name)) {
            return;
        }
        let before = self.start();
        match self.engine.set(name, value) {
            Ok(Setting::Variant | Setting::VariantFile) if self.start() != before => {
                self.engine.new_game();
                self.transcript = Some(Transcript::new(self.start()));
            }
            Ok(_) => {}
            Err(why) => self.report_error(why),
        }
    }

    pub fn get_ready(&mut self) {
        self.load_book();
        self.engine.prepare(Purpose::Play);
        self.engine.send("readyok");
    }

    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    pub fn set_position(&mut self, text: &str) {
        let read = read_position(text, &self.start());
        self.transcript =
            read.map_err(|why| self.report_error(format_args!("bad position: {why}"))).ok();
    }

    pub fn lose_position(&mut self) {
        self.transcript = None;
    }

    /// Answers a `go` that came at `asked`.
    pub fn go(&mut self, go: &Go, asked: Instant, task: &Task) {
        // A script may queue several searches, and each then has its full time.
        let began = self.last_answer.map_or(asked, |last| last.max(asked));
        let answer =
            if go.mate { self.solve(go, began, task) } else { self.search(go, began, task) };
        if task.claim_answer() {
            self.engine.send(&answer);
            self.last_answer = Some(Instant::now());
        }
    }

    fn search(&mut self, go: &Go, began: Instant, task: &Task) -> String {
        self.load_book();
        let Some(transcript) = &self.transcript else {
            self.report_error("there is no valid position to search");
            return "bestmove resign".to_owned();
        };
        let game = self.engine.game(transcript);
        let host = self.engine.host();
        let engine =
            self.engine.for_search(if go.infinite { Purpose::Analyse } else { Purpose::Play });
        let mut limits = go.limits(game.position().side_to_move(), began.elapsed());
        // With no legal move among `searchmoves`, any move is a better answer than resigning.
        limits.only.retain(|&mv| game.position().validate(mv).is_ok());
        let mut reported = Analysis::default();
        let mut report = |analysis: &Analysis| {
            if (&analysis.lines, analysis.nodes) != (&reported.lines, reported.nodes) {
                write_info(analysis).for_each(|line| host.send(&line));
                reported.clone_from(analysis);
            }
        };
        let analysis = engine.search_with(&game, limits, &task.control, &mut report);
        report(&analysis);
        match (analysis.best_move, analysis.ponder_move()) {
            _ if analysis.declaration_wins => "bestmove win".to_owned(),
            (Some(best), Some(reply)) => format!("bestmove {best} ponder {reply}"),
            (Some(best), None) => format!("bestmove {best}"),
            (None, _) => "bestmove resign".to_owned(),
        }
    }

    fn solve(&mut self, go: &Go, began: Instant, task: &Task) -> String {
        let Some(transcript) = &self.transcript else {
            self.report_error("there is no valid position to solve");
            return "checkmate timeout".to_owned();
        };
        let Some(position) = transcript.position().as_standard() else {
            return "checkmate notimplemented".to_owned();
        };
        let solver = Solver::with_hash_megabytes(self.engine.hash_megabytes());
        let limits = go.limits(position.side_to_move(), began.elapsed());
        match solver.solve_with(position, limits, &task.control).verdict {
            Verdict::Mate(moves) => with_moves("checkmate".to_owned(), &moves),
            Verdict::NoMate => "checkmate nomate".to_owned(),
            Verdict::Unknown => "checkmate timeout".to_owned(),
        }
    }

    fn load_book(&mut self) {
        if let Err(why) = self.engine.load_book() {
            self.report_error(why);
        }
    }

    fn start(&self) -> AnyPosition {
        self.engine.variant().start()
    }

    fn report_error(&self, why: impl Display) {
        self.engine.send(&format!("info string {why}"));
    }
}

/// The text before and after the first whole `word`, trimmed.
pub(crate) fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices(word).find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let is_whole = [before.chars().next_back(), after.chars().next()]
            .into_iter()
            .all(|neighbour| neighbour.is_none_or(char::is_whitespace));
        is_whole.then_some((before.trim(), after.trim()))
    })
}
